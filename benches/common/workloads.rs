//! The standard workloads, described so that any renderer can draw them.

use deepwick::gfx::{
    Camera, Color, Contents, DrawList, Font, IVec2, Image, LightMap, Rect, Sample, Sprite, Style,
    Typeface, ivec2,
};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Every workload.
pub const NAMES: [&str; 12] = [
    "opaque",
    "tint",
    "cutout",
    "alpha",
    "alpha-tint",
    "glyphs",
    "scaled-1.5",
    "scaled-2",
    "scaled-3",
    "frame",
    "lit-frame",
    "scatter",
];
/// The sizes at which they are measured.
pub const SIZES: [IVec2; 2] = [ivec2(1600, 900), ivec2(3840, 2160)];
/// The side of a tile, and of a cell of light.
pub const TILE: i32 = 32;

/// What a sprite's alpha is like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Opaque,
    /// A blob that covers about half of the sprite.
    Cutout,
    Soft,
}

/// A sprite's pixels, for peers to load in their own way.
pub struct Art {
    pub kind: Kind,
    pub size: IVec2,
    pub pixels: Vec<Color>,
}

/// One thing to draw.
#[derive(Clone, Copy)]
pub enum Draw {
    Sprite { art: usize, rect: Rect, tint: Color },
    Cell { at: IVec2, character: char, color: Color, background: Color },
}

/// One frame.
pub struct Workload {
    pub art: Vec<Art>,
    pub draws: Vec<Draw>,
    pub font: Font,
    /// Multiplies the finished picture.
    pub light: Option<LightMap>,
    /// `Backdrop` where the draws do not cover the frame, so that nobody pays for clearing it.
    pub contents: Contents,
    pub sprites: Vec<Sprite>,
    size: IVec2,
    random: Pcg32,
}

impl Workload {
    /// The workload of one of [`NAMES`].
    pub fn new(name: &str, size: IVec2) -> Self {
        let face = Typeface::from_bytes(dejavu::sans_mono::regular()).expect("a valid font");
        let cell = if name == "glyphs" { ivec2(20, 20) } else { ivec2(10, 20) };
        let mut it = Self {
            art: Vec::new(),
            draws: Vec::new(),
            font: Font::in_cells(&face, 16.0, cell),
            light: None,
            contents: Contents::Unknown,
            sprites: Vec::new(),
            size,
            random: Pcg32::new(1, 1),
        };
        match name {
            "opaque" => it.tiles(Kind::Opaque, TILE, 100, 0),
            "tint" => it.tiles(Kind::Opaque, TILE, 100, 100),
            "cutout" => it.tiles(Kind::Cutout, TILE, 100, 0),
            "alpha" => it.tiles(Kind::Soft, TILE, 100, 0),
            "alpha-tint" => it.tiles(Kind::Soft, TILE, 100, 100),
            "glyphs" => it.cells(IVec2::ZERO, size / cell),
            "scaled-1.5" => it.tiles(Kind::Opaque, TILE * 3 / 2, 100, 0),
            "scaled-2" => it.tiles(Kind::Opaque, TILE * 2, 100, 0),
            "scaled-3" => it.tiles(Kind::Opaque, TILE * 3, 100, 0),
            "frame" | "lit-frame" => {
                it.tiles(Kind::Opaque, TILE, 100, 40);
                it.tiles(Kind::Cutout, TILE, 10, 0);
                it.cells(ivec2(size.x - 510, 10), ivec2(50, 30));
                it.light = (name == "lit-frame").then(|| lamps(size));
            }
            "scatter" => it.scatter(),
            _ => panic!("no workload is named {name}"),
        }
        if !matches!(name, "opaque" | "tint" | "glyphs" | "frame" | "lit-frame") {
            it.contents = Contents::Backdrop;
        }
        it
    }

    /// Describes the frame to this project's renderer.
    pub fn build(&self, list: &mut DrawList) {
        list.reset(self.size);
        for draw in &self.draws {
            match *draw {
                Draw::Sprite { art, rect, tint } => {
                    list.sprite_in(&self.sprites[art], rect, Style::tinted(tint));
                }
                Draw::Cell { at, character, color, background } => {
                    list.cell(&self.font, at, character, color, background);
                }
            }
        }
        if let Some(light) = &self.light {
            list.light_map(light, &Camera::new(list.bounds(), IVec2::splat(TILE)));
        }
    }

    /// 64 new sprites in random order on `filled` percent of a grid, `tinted` percent tinted.
    fn tiles(&mut self, kind: Kind, side: i32, filled: i32, tinted: i32) {
        let first = self.art.len();
        (0..64).for_each(|_| self.add_art(kind, IVec2::splat(TILE)));
        // Renderers disagree on how to sample a scaled tile that is cut off, so there are none.
        let grid = if side == TILE { (self.size + side - 1) / side } else { self.size / side };
        for cell in Rect::sized(grid).points() {
            if self.below(100) < filled {
                let (art, tint) = (first + self.below(64) as usize, self.tint(tinted));
                let rect = Rect::at(cell * side, IVec2::splat(side));
                self.draws.push(Draw::Sprite { art, rect, tint });
            }
        }
    }

    fn cells(&mut self, corner: IVec2, grid: IVec2) {
        for cell in Rect::sized(grid).points() {
            let character = char::from(b'!' + self.below(94) as u8);
            let (color, background) = (self.color(), self.color());
            let at = corner + cell * self.font.cell_size();
            self.draws.push(Draw::Cell { at, character, color, background });
        }
    }

    fn scatter(&mut self) {
        for index in 0..192 {
            let size = ivec2(5 + self.below(96), 5 + self.below(96));
            self.add_art([Kind::Opaque, Kind::Cutout, Kind::Soft][index % 3], size);
        }
        for _ in 0..10_000 {
            let (art, tint) = (self.below(192) as usize, self.tint(30));
            let at = ivec2(self.below(self.size.x + 50), self.below(self.size.y + 50)) - 50;
            self.draws.push(Draw::Sprite { art, rect: Rect::at(at, self.art[art].size), tint });
        }
    }

    fn add_art(&mut self, kind: Kind, size: IVec2) {
        let (lobes, phase) = (2.0 + self.below(4) as f32, self.below(63) as f32 / 10.0);
        let mut pixel = |at: IVec2| {
            let from_centre = (at.as_vec2() + 0.5) / size.as_vec2() - 0.5;
            let edge = 0.395 + 0.08 * (from_centre.to_angle() * lobes + phase).sin();
            self.color().with_alpha(match kind {
                Kind::Opaque => 255,
                Kind::Cutout => 255 * u8::from(from_centre.length() < edge),
                Kind::Soft => (250.0 - 340.0 * from_centre.length()) as u8,
            })
        };
        let pixels: Vec<Color> = Rect::sized(size).points().map(&mut pixel).collect();
        let image = Image::from_fn(size, |at| pixels[(at.y * size.x + at.x) as usize]);
        self.sprites.push(image.expect("a small image").into());
        self.art.push(Art { kind, size, pixels });
    }

    fn tint(&mut self, percent: i32) -> Color {
        if self.below(100) < percent { self.color() } else { Color::WHITE }
    }

    fn color(&mut self) -> Color {
        Color::hex(self.random.next_u32())
    }

    fn below(&mut self, limit: i32) -> i32 {
        (self.random.next_u32() % limit as u32) as i32
    }
}

/// Smooth light of many colours, never white.
fn lamps(size: IVec2) -> LightMap {
    let mut light = LightMap::default();
    light.fill(Rect::sized((size + TILE - 1) / TILE), |cell| {
        let wave =
            |x: f32, y: f32| (150.0 + 100.0 * (x * cell.x as f32 + y * cell.y as f32).sin()) as u8;
        Sample::Open(Color::rgb(wave(0.21, 0.13), wave(-0.11, 0.17), wave(0.07, -0.23)))
    });
    light
}
