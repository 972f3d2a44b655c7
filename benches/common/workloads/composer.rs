//! Makes a scene's art and lays it out.

use std::ops::Range;
use std::rc::Rc;

use deepwick::gfx::{Color, Contents, Font, IVec2, LightMap, Rect, Sample, Typeface, ivec2};

use super::TILE;
use super::art::{Art, Kind, Random, Texture};
use super::scene::{Cell, Layer, Placed, Scene, View};
use super::video::Video;

/// Some of a scene's sprites, by number.
pub type Set = Range<u32>;

/// How many sprites to scatter.
#[derive(Clone, Copy)]
pub enum Amount {
    Count(usize),
    /// As many as have this many times the area of the frame.
    Depth(f32),
}

/// A scene in the making.
pub struct Composer {
    pub scene: Scene,
    pub random: Random,
    /// That of the art made from now on.
    pub texture: Texture,
    seed: u64,
}

impl Composer {
    pub fn compose(size: IVec2, seed: u64, recipe: fn(&mut Self)) -> Scene {
        let scene = Scene {
            size,
            art: Vec::new(),
            sprites: Vec::new(),
            font: None,
            layers: Vec::new(),
            motion: None,
            grid: None,
            contents: Contents::Backdrop,
        };
        let mut composer = Self { scene, random: Random::new(seed), texture: Texture::Noise, seed };
        recipe(&mut composer);
        composer.scene.go_to(0);
        composer.scene
    }

    pub fn add(&mut self, layer: Layer) {
        self.scene.layers.push(layer);
    }

    /// Notes that the layers hide all that the frame held.
    pub fn covers_frame(&mut self) {
        self.scene.contents = Contents::Unknown;
    }

    /// `usual` for seed 0, and otherwise odd sides near it.
    pub fn odd_size(&mut self, usual: IVec2) -> IVec2 {
        if self.seed == 0 { usual } else { (usual * 3 / 4 + self.random.point(usual / 2)) | 1 }
    }

    pub fn add_art(&mut self, art: Art) {
        self.scene.sprites.push(View { art: self.scene.art.len(), area: Rect::sized(art.size) });
        self.scene.art.push(art);
    }

    pub fn add_random_art(&mut self, kind: Kind, size: IVec2) {
        let art = Art::random(kind, self.texture, size, &mut self.random);
        self.add_art(art);
    }

    /// 64 sprites of one kind and size, or as many large ones as fit in a megabyte.
    pub fn alike(&mut self, kind: Kind, size: IVec2) -> Set {
        let count = ((1 << 18) / size.element_product()).clamp(1, 64);
        self.set(count as usize, |this, _| this.add_random_art(kind, size))
    }

    pub fn squares(&mut self, kind: Kind, side: i32) -> Set {
        self.alike(kind, IVec2::splat(side))
    }

    /// Sprites of every kind.
    pub fn mixed(&mut self, count: usize, size: fn(&mut Random) -> IVec2) -> Set {
        self.set(count, |this, index| {
            let size = size(&mut this.random);
            this.add_random_art([Kind::Opaque, Kind::Cutout, Kind::Soft][index % 3], size);
        })
    }

    /// 1,024 sprites of 8 to 64 pixels, in one picture of 2048x2048.
    pub fn sheet(&mut self, kinds: &[Kind]) -> Set {
        const SLOT: i32 = 64;
        const COLUMNS: i32 = 32;
        let mut pieces = Vec::new();
        let set = self.set((COLUMNS * COLUMNS) as usize, |this, index| {
            let size = this.random.point(IVec2::splat(SLOT - 7)) + 8;
            let corner = ivec2(index as i32 % COLUMNS, index as i32 / COLUMNS) * SLOT;
            let kind = kinds[index % kinds.len()];
            pieces.push(Art::random(kind, this.texture, size, &mut this.random));
            let view = View { art: this.scene.art.len(), area: Rect::at(corner, size) };
            this.scene.sprites.push(view);
        });
        self.scene.art.push(Art::from_fn(IVec2::splat(SLOT * COLUMNS), |at| {
            let (piece, at) = (&pieces[(at.y / SLOT * COLUMNS + at.x / SLOT) as usize], at % SLOT);
            if at.cmplt(piece.size).all() { piece.pixel(at) } else { Color::CLEAR }
        }));
        set
    }

    /// A grid that starts `offset` before the frame and covers it, with `tinted` percent tinted.
    pub fn grid(&mut self, set: Set, side: i32, offset: IVec2, tinted: i32) -> Vec<Placed> {
        let cells = Rect::sized((self.scene.size + offset + side - 1) / side);
        let tile = |cell: IVec2| Placed {
            sprite: self.pick(&set),
            rect: Rect::at(cell * side - offset, IVec2::splat(side)),
            tint: self.random.tint(tinted),
        };
        cells.points().map(tile).collect()
    }

    /// Sprites centred on random pixels, so that some cross each edge of the frame.
    pub fn scatter(&mut self, set: Set, amount: Amount, tinted: i32) -> Vec<Placed> {
        let size_of = |scene: &Scene, sprite: u32| scene.sprites[sprite as usize].area.size();
        let count = match amount {
            Amount::Count(count) => count,
            Amount::Depth(depth) => {
                let area = |sprite| size_of(&self.scene, sprite).element_product() as f32;
                let mean = set.clone().map(area).sum::<f32>() / set.len() as f32;
                (depth * self.scene.size.element_product() as f32 / mean).round() as usize
            }
        };
        let place = |_| {
            let sprite = self.pick(&set);
            let size = size_of(&self.scene, sprite);
            let rect = Rect::at(self.place() - size / 2, size);
            Placed { sprite, rect, tint: self.random.tint(tinted) }
        };
        (0..count).map(place).collect()
    }

    /// A random pixel of the frame.
    pub fn place(&mut self) -> IVec2 {
        self.random.point(self.scene.size)
    }

    /// Adds a grid of random characters in random colours.
    pub fn console(&mut self, corner: IVec2, grid: IVec2, cell_size: IVec2) {
        let face = Typeface::from_bytes(dejavu::sans_mono::regular()).expect("a valid font");
        self.scene.font = Some(Rc::new(Font::in_cells(&face, 16.0, cell_size)));
        let cell = |cell: IVec2| Cell {
            at: corner + cell * cell_size,
            character: char::from(b'!' + self.random.below(94) as u8),
            color: self.random.color(),
            background: self.random.color(),
        };
        let cells = Rect::sized(grid).points().map(cell).collect();
        self.add(Layer::Cells(cells));
    }

    /// Makes the scene a picture of `size` that is new in each frame.
    pub fn video(&mut self, size: IVec2, rect: Rect, sharp: bool) {
        let video = Video::new(size, rect, sharp, &mut self.random);
        self.scene.motion = Some(Rc::new(move |frame| Layer::Video(video.at(frame))));
    }

    /// Adds smooth light of many colours, never white.
    pub fn lamps(&mut self) {
        let mut light = LightMap::default();
        light.fill(Rect::sized((self.scene.size + TILE - 1) / TILE), |cell| {
            let wave = |x: f32, y: f32| {
                (150.0 + 100.0 * (x * cell.x as f32 + y * cell.y as f32).sin()) as u8
            };
            Sample::Open(Color::rgb(wave(0.21, 0.13), wave(-0.11, 0.17), wave(0.07, -0.23)))
        });
        self.add(Layer::Light(Rc::new(light)));
    }

    fn set(&mut self, count: usize, mut add: impl FnMut(&mut Self, usize)) -> Set {
        let first = self.scene.sprites.len() as u32;
        (0..count).for_each(|index| add(self, index));
        first..self.scene.sprites.len() as u32
    }

    fn pick(&mut self, set: &Set) -> u32 {
        set.start + self.random.below(set.len() as i32) as u32
    }
}
