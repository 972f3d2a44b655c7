//! A light field, one sample at a time, with no tables kept and nothing skipped.

use deepwick::gfx::{Body, Form, IVec2, Light, Rect, Vec2, Vec3, brightness, ivec2, vec2};
use glam::FloatExt;

/// A grid, outside which is void.
#[derive(Clone, Debug)]
pub struct Stage {
    pub size: IVec2,
    pub cells: Vec<Place>,
    pub lights: Vec<Light>,
    pub bodies: Vec<Body>,
    pub eye: Option<Vec2>,
    pub unseen: f32,
    pub cut_corners: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub form: Form,
    pub ambient: Vec3,
    pub least: Vec3,
    pub most: f32,
    /// Whether its art is [`height`].
    pub bumpy: bool,
}

/// The grey level of the bumpy tile.
pub fn height(at: IVec2) -> u8 {
    (40 + (at.x.rem_euclid(16) * 7 + at.y.rem_euclid(16) * 13) % 5 * 12) as u8
}

/// For each quarter of a cell from a light, the light that goes in each of 512 directions.
pub struct Table(Vec2, Vec<Vec<u32>>);

fn direction(offset: Vec2) -> usize {
    let on_square = offset * (1.0 / offset.abs().max_element().max(1.0 / 1024.0));
    let eighths = if offset.x.abs() >= offset.y.abs() {
        if offset.x > 0.0 { 1.0 + on_square.y } else { 5.0 - on_square.y }
    } else if offset.y > 0.0 {
        3.0 - on_square.x
    } else {
        7.0 + on_square.x
    };
    ((eighths * 64.0) as usize).min(511)
}

fn blur(ring: &[u32]) -> Vec<u32> {
    (0..512)
        .map(|at| ((ring[(at + 511) % 512] + ring[(at + 1) % 512]) / 2 + ring[at]).div_ceil(2))
        .collect()
}

/// Whether the wall with this corner stops a direction, between two rings.
fn stops(corner: Vec2, cut: bool, ring: usize, way: usize) -> bool {
    let turned = |point: Vec2| (0..way / 128).fold(point, |point, _| -point.perp());
    let min = turned(corner).min(turned(corner + 1.0));
    let (near, far) =
        if cut { (min.x + 0.5, min.x + 0.5 + 1.0 / 1024.0) } else { (min.x, min.x + 1.0) };
    let (inner, outer) =
        (((ring as f32 - 1.0) / 4.0).max(near).max(1.0 / 1024.0), (ring as f32 / 4.0).min(far));
    let slopes = [min.y / inner, min.y / outer, (min.y + 1.0) / inner, (min.y + 1.0) / outer];
    let edges = slopes.map(|slope| ((slope.clamp(-1.0, 1.0) + 1.0) * 64.0 + 0.5) as usize);
    inner < outer && (edges[0].min(edges[1])..edges[2].max(edges[3])).contains(&(way % 128))
}

impl Table {
    fn new(stage: &Stage, light: &Light, bodies: &[Body]) -> Self {
        let (at, rings) = (light.at, (light.radius * 4.0) as usize + 1);
        let is_wall = |&cell: &IVec2| stage.stops_light(cell) && cell != at.floor().as_ivec2();
        let walls: Vec<IVec2> = Rect::sized(stage.size).points().filter(is_wall).collect();
        let let_out = |way: usize| {
            let Some(cone) = light.cone else { return 255 };
            let way = (0..way / 128)
                .fold(vec2(1.0, ((way % 128) as f32 + 0.5) / 64.0 - 1.0), |it, _| it.perp());
            let [outer, inner] = [2.0, 3.0].map(|parts| (cone.spread / parts).cos());
            u32::from(
                ((way.normalize().dot(cone.towards.normalize()) - outer) / (inner - outer) * 255.0)
                    as u8,
            )
        };
        let (mut open, mut shade): (Vec<u32>, _) = ((0..512).map(let_out).collect(), vec![0; 512]);
        let ring = |ring: usize| {
            if ring > 0 {
                open = blur(&open);
            }
            shade = blur(&shade).iter().map(|shade| shade * 240 / 256).collect();
            let crossing = |wall: &&IVec2| {
                ((wall.as_vec2() + 0.5 - at).abs().max_element() - ring as f32 / 4.0).abs() < 1.5
            };
            for wall in walls.iter().filter(crossing) {
                (0..512)
                    .filter(|&way| stops(wall.as_vec2() - at, stage.cut_corners, ring, way))
                    .for_each(|way| open[way] = 0);
            }
            for body in bodies {
                let offset = body.at - at;
                let starts = ((offset.abs().max_element() * 4.0) as usize).min(rings - 1) == ring;
                if starts && offset.length() > body.radius && offset.length() < light.radius {
                    let aside = offset.perp() * (body.radius / offset.length());
                    let (first, last) = (direction(offset - aside), direction(offset + aside));
                    (0..(last + 512 - first) % 512)
                        .for_each(|step| shade[(first + step) % 512] = 205);
                }
            }
            open.iter().zip(&shade).map(|(open, shade)| open * (256 - shade) / 256).collect()
        };
        Self(at, (0..rings).map(ring).collect())
    }

    fn at_middle(&self, cell: IVec2) -> f32 {
        let samples = Rect::new(7, 7, 2, 2).points();
        samples.map(|sample| self.at(cell, (sample.as_vec2() + 0.5) / 16.0)).sum::<f32>() / 4.0
    }

    fn at(&self, cell: IVec2, within: Vec2) -> f32 {
        let offset = cell.as_vec2() - self.0 + within;
        let ring = ((offset.abs().max_element() * 4.0) as usize).min(self.1.len() - 1);
        self.1[ring][direction(offset)] as f32 / 255.0
    }
}

/// A stage with its shadows cast.
pub struct Lit<'a> {
    stage: &'a Stage,
    /// For each light, with the shadows of bodies and without.
    tables: Vec<[Table; 2]>,
    sight: Option<Table>,
    /// For each cell, what is added at its middle, and what its direct light is multiplied by.
    fills: Vec<(Vec3, f32)>,
}

const MIDDLE: Vec2 = Vec2::splat(0.5);

impl Stage {
    pub fn place(&self, at: IVec2) -> Place {
        let void = Place {
            form: Form::Void,
            ambient: Vec3::ZERO,
            least: Vec3::ZERO,
            most: 0.0,
            bumpy: false,
        };
        if Rect::sized(self.size).contains(at) {
            self.cells[(at.y * self.size.x + at.x) as usize]
        } else {
            void
        }
    }

    fn stops_light(&self, at: IVec2) -> bool {
        matches!(self.place(at).form, Form::Wall | Form::Block)
    }

    fn is_ground(&self, at: IVec2) -> bool {
        self.place(at).form == Form::Ground
    }

    pub fn lit(&self) -> Lit<'_> {
        let tables = self
            .lights
            .iter()
            .map(|light| [&self.bodies[..], &[]].map(|bodies| Table::new(self, light, bodies)))
            .collect();
        let sight = self.eye.map(|eye| Table::new(self, &Light::point(eye, 16.0, Vec3::ONE), &[]));
        let mut lit = Lit { stage: self, tables, sight, fills: Vec::new() };
        lit.fills = Rect::sized(self.size).points().map(|cell| lit.fill(cell)).collect();
        lit
    }
}

/// Starts at `first`, and eases to `last` over `length` samples.
fn ease(first: f32, last: f32, length: f32, sample: i32) -> f32 {
    let along = ((sample as f32 + 0.5) / length).min(1.0);
    first + (last - first) * along * (2.0 - along)
}

/// How many samples lie between one and each of the sides that `way` points to.
fn depth(sample: IVec2, way: IVec2) -> IVec2 {
    IVec2::select(way.cmpgt(IVec2::ZERO), 15 - sample, sample)
}

impl Lit<'_> {
    /// What the art is multiplied by at a sample, where 64 is 1.
    pub fn level(&self, cell: IVec2, sample: IVec2) -> Vec3 {
        let light = match self.stage.place(cell).form {
            Form::Void => Vec3::ZERO,
            Form::Ground => self.ground(cell, sample),
            Form::Wall | Form::Block => self.wall(cell, sample),
        };
        (light * self.edges(cell, sample) * 64.0).round().min(Vec3::splat(255.0))
    }

    fn slopes(&self, cell: IVec2, sample: IVec2) -> Vec2 {
        let sum = |at| 4 * i32::from(height(at));
        let mean = Rect::new(0, 0, 16, 16).points().map(sum).sum::<i32>() / 256;
        let slope = |way| {
            ((sum(sample + way) - sum(sample - way)) as f32 / (mean + 40) as f32).clamp(-0.45, 0.45)
        };
        vec2(slope(IVec2::X), slope(IVec2::Y)) * f32::from(self.stage.place(cell).bumpy)
    }

    fn direct(
        &self,
        cell: IVec2,
        within: Vec2,
        slopes: Vec2,
        passing: impl Fn(&[Table; 2]) -> f32,
    ) -> Vec3 {
        let given = |(light, tables): (&Light, &[Table; 2])| {
            let offset = cell.as_vec2() - light.at + within;
            let left = (1.0 - offset.length_squared() / light.radius.powi(2)).max(0.0);
            let relief = 1.0 + slopes.dot(offset) / offset.abs().max_element().max(1.0 / 1024.0);
            light.amount * left * left / (1.0 + 0.07 * offset.length_squared())
                * relief
                * passing(tables)
        };
        let all: Vec3 = self.stage.lights.iter().zip(&self.tables).map(given).sum();
        all * f32::from(!self.stage.stops_light(cell))
    }

    fn seen(&self, cell: IVec2, within: Vec2) -> f32 {
        self.sight.as_ref().map_or(1.0, |sight| sight.at(cell, within).lerp(1.0, self.stage.unseen))
    }

    fn bounced(&self, cell: IVec2, times: u32) -> Vec3 {
        if times == 0 {
            return self.direct(cell, MIDDLE, Vec2::ZERO, |tables| tables[1].at_middle(cell));
        }
        let ways = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        let from =
            ways.map(|way| if self.stage.stops_light(cell + way) { cell } else { cell + way });
        from.map(|cell| self.bounced(cell, times - 1)).into_iter().sum::<Vec3>() / 5.0
    }

    fn fill(&self, cell: IVec2) -> (Vec3, f32) {
        let Place { ambient, least, most, .. } = self.stage.place(cell);
        let seen = self
            .sight
            .as_ref()
            .map_or(1.0, |sight| sight.at_middle(cell).lerp(1.0, self.stage.unseen));
        let bounced = self.bounced(cell, 2) * 0.2 * seen;
        let cast = brightness(self.bounced(cell, 0) * seen + bounced);
        let room = (most - brightness(ambient)).max(0.0);
        let gain = if cast > room { room / cast } else { 1.0 };
        let lacking = 1.0 - (brightness(ambient) + cast * gain) / brightness(least);
        (ambient + bounced * gain + least * lacking.max(0.0), gain)
    }

    fn ground(&self, cell: IVec2, sample: IVec2) -> Vec3 {
        let within = (sample.as_vec2() + 0.5) / 16.0;
        let (way, outwards) =
            ((within - 0.5).signum().as_ivec2(), (within * 2.0 - 1.0).map(|it| it * it));
        let (mut added, mut gain) = (Vec3::ZERO, 0.0);
        // Each of the four nearest points has the mean fill of the ground that meets there.
        for point in Rect::new(0, 0, 2, 2).points() {
            let (across, down) = (cell + way * point.with_y(0), cell + way * point.with_x(0));
            let joined = self.stage.is_ground(across) || self.stage.is_ground(down);
            let meeting =
                [Some(cell), Some(across), Some(down), joined.then_some(cell + way * point)];
            let meeting: Vec<_> =
                meeting.into_iter().flatten().filter(|&it| self.stage.is_ground(it)).collect();
            let share = Vec2::select(point.cmpeq(IVec2::ONE), outwards, 1.0 - outwards)
                .element_product()
                / meeting.len() as f32;
            for fill in
                meeting.iter().map(|at| self.fills[(at.y * self.stage.size.x + at.x) as usize])
            {
                (added, gain) = (added + fill.0 * share, gain + fill.1 * share);
            }
        }
        let direct = self
            .direct(cell, within, self.slopes(cell, sample), |tables| tables[0].at(cell, within));
        (direct * self.seen(cell, within) * gain + added).map(f32::sqrt)
    }

    fn wall(&self, cell: IVec2, sample: IVec2) -> Vec3 {
        let Place { form, ambient, .. } = self.stage.place(cell);
        let (face, slopes) = (|depth| ease(1.0, 0.8, 16.0, depth), self.slopes(cell, sample) / 2.0);
        let top =
            |depth| if form == Form::Block { face(depth) } else { ease(1.0, 0.0, 22.0, depth) };
        let is_ground = |way| self.stage.is_ground(cell + way);
        let mut light = ambient.map(f32::sqrt);
        for way in Rect::new(-1, -1, 3, 3).points().filter(|&way| is_ground(way)) {
            let depth = depth(sample, way);
            let weight = match (way.x, way.y) {
                (0, 1) => face(depth.y) * (1.0 - slopes.y),
                (0, _) => top(depth.y) * (1.0 + slopes.y),
                (_, 0) => top(depth.x) * (1.0 - slopes.x * way.x as f32),
                _ if is_ground(way.with_x(0)) || is_ground(way.with_y(0)) => 0.0,
                _ => top(depth.x) * top(depth.y) * (1.0 - slopes.x * way.x as f32),
            };
            let read = ivec2(
                [11, sample.x, 4][(way.x + 1) as usize],
                [11, sample.y, 4][(way.y + 1) as usize],
            );
            light = light.max(self.level(cell + way, read) / 64.0 * weight);
        }
        light
    }

    fn edges(&self, cell: IVec2, sample: IVec2) -> f32 {
        let (is_ground, is_void) =
            (self.stage.is_ground(cell), |way| self.stage.place(cell + way).form == Form::Void);
        let to_void = |depth| {
            if is_ground { ease(0.0, 1.0, 8.0, depth).powi(2) } else { ease(0.0, 1.0, 9.0, depth) }
        };
        let mut factor = 1.0;
        for way in Rect::new(-1, -1, 3, 3).points().filter(|&way| way != IVec2::ZERO) {
            let depth = depth(sample, way);
            let inwards = depth.dot(way.abs());
            factor *= if way.x != 0 && way.y != 0 {
                let alone = is_void(way) && !is_void(way.with_x(0)) && !is_void(way.with_y(0));
                1.0 - f32::from(alone) * (1.0 - to_void(depth.x)) * (1.0 - to_void(depth.y))
            } else if is_void(way) {
                to_void(inwards)
            } else if !is_ground || !self.stage.stops_light(cell + way) {
                1.0
            } else if way == IVec2::NEG_Y {
                ease(0.5, 1.0, 6.0, inwards)
            } else {
                ease(0.7, 1.0, 4.0, inwards)
            };
        }
        factor
    }
}

/// A channel of the art under a stored level of light.
pub fn exposed(art: u8, level: u8) -> u8 {
    let lit = ((u32::from(art) * u32::from(level) + 32) / 64).min(488);
    ((256 * lit - lit * lit / 4 + 128) / 256) as u8
}
