//! Light and shadow over a grid of walls, at 16 by 16 samples to a cell whatever the zoom.
//!
//! `sources` casts the `shadows` of each light. `cells` then works out what changes slowly, once for
//! each cell. `ground` and `wall` work out the samples of each cell that has changed, into the `store`.
//!
//! All of it is sums, products, quotients and roots, which every processor rounds alike.

mod cells;
mod draw;
mod edges;
mod ground;
mod input;
mod relief;
mod shadows;
mod sources;
mod store;
mod wall;

use glam::{IVec2, Vec2, Vec3, ivec2};

use super::hash::{hash_all, word};
use super::render::dispatch_blending;
use super::{Rect, SimdLevel};
use cells::{BOUNCES, Cell, Cells, fill_points};
use ground::Ground;
pub use input::{Body, Cone, Form, Light, Surface, brightness};
use input::{bounded, is_in_range};
use relief::{FLAT, Reliefs};
use shadows::Reach;
use sources::{Sources, square};
use store::Store;
use wall::{READ_AT, Wall};

/// The samples along the side of a cell.
const SAMPLES: usize = 16;
/// The stored level that multiplies the art by 1.
const ONE: f32 = 64.0;
/// Where the middle of a cell is.
const MIDDLE: f32 = 0.5;

/// Coloured lights with soft shadows, over a grid. Keep it from frame to frame: it works out only
/// what has changed.
///
/// Draw the ground and the walls, then the field, and then whatever should stand above the light.
///
/// ```
/// use deepwick::gfx::{Camera, Color, DrawList, Form, Light, LightField, Surface, ivec2, vec2};
///
/// let mut list = DrawList::new(ivec2(640, 480));
/// let camera = Camera::new(list.bounds(), ivec2(32, 32));
/// list.fill(list.bounds(), Color::hex(0x606060));
///
/// let mut field = LightField::default();
/// field.lights.push(Light::point(vec2(2.5, 5.5), 9.0, Color::hex(0xffd090).light(4.0)));
/// field.update(camera.visible_cells(), |cell| {
///     let form = if cell == ivec2(4, 5) { Form::Wall } else { Form::Ground };
///     Surface::new(form, Color::hex(0x405080).light(1.0))
/// });
/// list.light_field(&field, &camera);
/// assert!(field.light_at(vec2(3.5, 5.5)).x > 10.0 * field.light_at(vec2(6.5, 5.5)).x);
/// ```
#[derive(Clone)]
pub struct LightField {
    /// One that is not finite, or is over 100,000 cells from (0, 0), is left out.
    pub lights: Vec<Light>,
    /// What casts shadows besides the walls.
    pub bodies: Vec<Body>,
    /// If there is one, the lights show in full only on what can be seen from here.
    pub eye: Option<Vec2>,
    /// The share of them that shows elsewhere. The default is 0.
    pub unseen: f32,
    /// Whether light passes the corners of walls, as sight does in symmetric shadowcasting. Shadows
    /// then agree with such a field of view.
    pub cut_corners: bool,
    /// The share of light that bounces into the next few cells. The default is 0.2.
    pub bounce: f32,
    /// The instruction set. It does not change a sample.
    pub simd: SimdLevel,
    /// The cells that have samples.
    shown: Rect,
    cells: Cells,
    sources: Sources,
    reliefs: Reliefs,
    store: Store,
}

impl LightField {
    /// The most cells along a side of the view. Those past it are not lit.
    pub const MAX_SIDE: i32 = 256;

    /// Works out the light on the cells in `view`. `surface` is asked about those, a few round them,
    /// and those between them and each light that reaches them.
    ///
    /// Reset any list that holds the field first, or its samples have to be copied.
    pub fn update<'a>(&mut self, view: Rect, mut surface: impl FnMut(IVec2) -> Surface<'a>) {
        let view = view.intersect(Rect::new(-1 << 17, -1 << 17, 1 << 18, 1 << 18));
        self.shown = Rect::at(view.min(), view.size().min(IVec2::splat(Self::MAX_SIDE)));
        if self.shown.is_empty() {
            return;
        }
        // A wall needs the ground round it, which needs the fill round that, which needs the bounce.
        let (shaded, filled) = (self.shown.inset(-1), self.shown.inset(-2));
        let lit = filled.inset(-BOUNCES);
        let reaches = |at: Vec2, radius: f32| !square(at, radius).intersect(lit).is_empty();
        let lights = self.lights.iter().filter_map(|light| light.checked());
        let lights = lights.filter(|light| reaches(light.at, light.radius));
        let eye = self.eye.filter(|&eye| is_in_range(eye));
        let places = lights
            .clone()
            .map(|light| light.at)
            .chain(eye.filter(|&eye| reaches(eye, Light::MAX_RADIUS)));
        let widen = |area: Rect, next: Rect| {
            Rect::between(area.min().min(next.min()), area.max().max(next.max()))
        };
        self.cells.area = places.map(|at| square(at, 1.0)).fold(lit, widen);

        self.reliefs.begin_frame();
        self.cells.all.clear();
        self.cells.all.extend(self.cells.area.points().map(|at| {
            let Surface { form, ambient, least, most, relief } = surface(at);
            let relief = relief.filter(|_| shaded.contains(at)).map(|it| self.reliefs.index_of(it));
            let (ambient, least) = (bounded(ambient), bounded(least));
            Cell {
                form,
                ambient,
                least,
                most,
                relief,
                sight: Reach::All,
                seen: 1.0,
                ..Cell::default()
            }
        }));
        (self.sources.cut_corners, self.sources.simd) = (self.cut_corners, self.simd);
        self.sources.unseen = bounded(Vec3::splat(self.unseen)).x.min(1.0);
        self.sources.cast(lights, &self.bodies, eye, &mut self.cells, lit);
        self.cells.find_fill(filled, bounded(Vec3::splat(self.bounce)).x);
        self.store.make_room(shaded.size());
        shaded.points().for_each(|at| self.shade_ground(at));
        self.shown.points().for_each(|at| self.shade_wall(at));
    }

    /// The light at a place in view, to tint what stands there. It is 0 elsewhere.
    pub fn light_at(&self, place: Vec2) -> Vec3 {
        let sample = (place * SAMPLES as f32).floor().as_ivec2();
        let (cell, within) = (sample >> 4, (sample & 15_i32).to_array().map(|n| n as usize));
        if self.form(cell).is_none_or(|form| form == Form::Void) {
            return Vec3::ZERO;
        }
        let [_, red, green, blue] = self.store.line(cell, within, [0, 0])[0].to_be_bytes();
        let root = Vec3::from([red, green, blue].map(f32::from)) / ONE;
        root * root
    }

    fn form(&self, cell: IVec2) -> Option<Form> {
        self.shown.contains(cell).then(|| self.cells.all[self.cells.index(cell)].form)
    }

    fn shade_ground(&mut self, at: IVec2) {
        let (index, Self { cells, sources, reliefs, store, simd, .. }) =
            (self.cells.index(at), self);
        let cell = &cells.all[index];
        if cell.form != Form::Ground {
            return;
        }
        let (around, (art, slopes)) = (cells.around(at), relief_of(cell, reliefs));
        let (forms, fill) = (forms_of(around), fill_points(around));
        let fills =
            fill.as_flattened().iter().flat_map(|it| [word([it.x, it.y]), word([it.z, it.w])]);
        let key = hash_all(
            [word(at.to_array()), art, forms_key(forms), sources.key(cell)]
                .into_iter()
                .chain(fills),
        );
        store.update(at, key, |out, pitch| {
            let ground = Ground {
                at,
                forms,
                fill,
                slopes,
                sight: sources.sight(cell),
                unseen: sources.unseen,
            };
            dispatch_blending!(simd.0, simd => ground.shade(simd, sources.on(cell), out, pitch));
        });
        cells.all[index].key = key;
    }

    fn shade_wall(&mut self, at: IVec2) {
        let Self { cells, reliefs, store, simd, .. } = self;
        let cell = &cells.all[cells.index(at)];
        if !cell.form.stops_light() {
            return;
        }
        let (around, (art, slopes), ambient) =
            (cells.around(at), relief_of(cell, reliefs), cell.ambient);
        let forms = forms_of(around);
        let own = [art, forms_key(forms), word([ambient.x, ambient.y]), ambient.z.to_bits().into()];
        let key =
            hash_all(own.into_iter().chain(around.into_iter().flatten().map(|next| next.key)));
        if store.holds(at, key) {
            return;
        }
        let mut near = [[[0; SAMPLES]; 3]; 3];
        for (x, y) in
            (0..9).map(|index| (index % 3, index / 3)).filter(|&(x, y)| forms[y][x] == Form::Ground)
        {
            let first = [x, y].map(|side| [SAMPLES - 1 - READ_AT, 0, READ_AT][side]);
            let next = at + ivec2(x as i32, y as i32) - 1;
            near[y][x] = store.line(next, first, [x, y].map(|side| usize::from(side == 1)));
        }
        let wall = Wall { forms, ambient, slopes, near };
        store.update(
            at,
            key,
            |out, pitch| dispatch_blending!(simd.0, simd => wall.shade(simd, out, pitch)),
        );
    }
}

fn forms_of(around: [&[Cell; 3]; 3]) -> [[Form; 3]; 3] {
    around.map(|row| row.each_ref().map(|cell| cell.form))
}

fn forms_key(forms: [[Form; 3]; 3]) -> u64 {
    forms.as_flattened().iter().fold(0, |key, &form| key << 2 | form as u64)
}

/// The hash of a cell's art, and its slopes.
fn relief_of<'a>(cell: &Cell, reliefs: &'a Reliefs) -> (u64, &'a relief::Slopes) {
    cell.relief.map(|index| &reliefs.all[index as usize]).map_or((0, &FLAT), |it| (it.0, &it.1))
}

impl Default for LightField {
    fn default() -> Self {
        Self {
            lights: Vec::new(),
            bodies: Vec::new(),
            eye: None,
            unseen: 0.0,
            cut_corners: false,
            bounce: 0.2,
            simd: SimdLevel::default(),
            shown: Rect::default(),
            cells: Cells::default(),
            sources: Sources::default(),
            reliefs: Reliefs::default(),
            store: Store::default(),
        }
    }
}

impl std::fmt::Debug for LightField {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LightField").field("lights", &self.lights).finish_non_exhaustive()
    }
}
