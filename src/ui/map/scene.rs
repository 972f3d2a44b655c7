//! What the map shows, in the order in which it is drawn. Views decide only how.

use glam::{Vec2, Vec3};

use super::lighting::{self, Limits};
use crate::content::{Content, Entry, Id, Item, Passage, Region, Terrain};
use crate::game::{Awareness, Figure, KnownCell, Lantern, Observation};
use crate::gfx::{Color, Light, LightField, Rect, Sprite};
use crate::ui::context::UiTile;
use crate::ui::widgets::{Icon, palette};
use crate::world::{Direction, Pos};

/// The part of the floor that the camera sees.
#[derive(Default)]
pub struct Scene {
    /// Tiles.
    pub below: Vec<Appearance>,
    /// Multiplies all that is below it.
    pub light: LightField,
    /// Objects, then characters. They take a tint from the light, but stand out in any.
    pub above: Vec<Appearance>,
    cells: Rect,
}

/// One thing in one cell.
#[derive(Clone, Copy)]
pub struct Appearance {
    pub pos: Pos,
    /// How far from its cell it is drawn, in cells.
    pub offset: Vec2,
    pub icon: Icon,
    pub in_sight: bool,
    /// The light where it is.
    pub light: Vec3,
    pub form: AppearanceKind,
}

#[derive(Clone, Copy)]
pub enum AppearanceKind {
    /// Fills its cell. `open` says which of [`Direction::ALL`] lead to open ground.
    Wall { terrain: Id<Terrain>, region: Id<Region>, background: Color, open: [bool; 8] },
    /// Fills its cell. `banks` says which of [`Direction::STRAIGHT`] lead to other ground,
    /// `unlike` which lead to other terrain, if only shallower water, and
    /// `shaded` whether there is a wall to the north. What is `directional` must not be flipped.
    /// What `glows` is drawn again, above the light.
    Ground {
        terrain: Id<Terrain>,
        region: Id<Region>,
        plain_floor: bool,
        background: Color,
        banks: [bool; 4],
        unlike: [bool; 4],
        shaded: bool,
        directional: bool,
        glows: bool,
    },
    /// A cell that has never been seen, next to known ground. It is drawn as blank floor that fades
    /// into the dark, so that a shadow there has the shape of a shadow and not of a cell.
    Fringe { region: Id<Region>, background: Color },
    /// Hangs in the air, over ground whose own colour is `background`.
    Vapour { burns: bool, background: Color },
    /// Lies on the ground.
    Object { faces_left: bool },
    /// Stands on the ground. Only an enemy has an `awareness`. A blow makes it `flash` white.
    Figure {
        faces_left: bool,
        flash: u8,
        awareness: Option<Awareness>,
        worn: [Option<Id<Item>>; 2],
    },
}

/// How far the lantern is from where it will land, in cells.
#[derive(Clone, Copy, Default)]
pub struct Flight {
    pub ground: Vec2,
    pub height: f32,
}

impl Flight {
    /// How far from there it is drawn.
    pub fn offset(self) -> Vec2 {
        self.ground - Vec2::Y * self.height
    }
}

/// How far an animation has moved things from where the observation has them.
pub trait Animator {
    /// How far a figure still is from the cell that it is walking to.
    fn stride(&self, _: &Figure) -> Vec2 {
        Vec2::ZERO
    }

    /// A figure's offset in cells, with any lunge, and how white it flashes.
    fn figure(&self, _: &Figure) -> (Vec2, u8) {
        (Vec2::ZERO, 0)
    }

    fn lantern(&self) -> Flight {
        Flight::default()
    }

    /// The limits of a cell's light, given what they will settle to.
    fn limits(&self, _: Pos, settled: Limits) -> Limits {
        settled
    }

    /// What a cell held before the action, while something is still flying there.
    fn earlier(&self, _: Pos) -> Option<&KnownCell> {
        None
    }

    /// The brief lights of missiles, blasts and flares.
    fn flashes(&self) -> impl Iterator<Item = Light> {
        std::iter::empty()
    }

    /// See [`Clock::flicker`](crate::ui::widgets::Clock::flicker).
    fn flicker(&self) -> Option<(f32, f32)> {
        None
    }

    /// Whether a cell burns, as far as the animation has got.
    fn burns(&self, seen: &Observation, pos: Pos) -> bool {
        self.earlier(pos).unwrap_or(&seen.cells[pos]).fire
    }
}

/// Everything where it belongs.
pub struct NoAnimation;

impl Animator for NoAnimation {}

impl Scene {
    /// Shows `cells` of what the player knows, in place of what it showed.
    pub fn show(&mut self, seen: &Observation, cells: Rect, animator: &impl Animator) {
        // What is in the next cells may reach into view.
        let cells = cells.inset(-1).intersect(Rect::sized(seen.cells.size()));
        self.below.clear();
        self.below.extend(cells.points().filter_map(|pos| tile(seen, pos)));
        self.cells = cells;
        self.above.clear();
        self.above.extend(cells.points().flat_map(|pos| objects(seen, pos, animator)));
        self.above.extend(seen.lantern_at.map(|pos| lantern(seen, pos, animator)));
        let figures = seen.monsters.iter().chain([&seen.player]);
        self.above.extend(figures.map(|figure| character(seen, figure, animator)));
    }

    /// Lights what is shown. `relief` gives the art of a tile whose bumps catch the light.
    pub fn light<'a>(
        &mut self,
        seen: &Observation,
        animator: &impl Animator,
        relief: impl Fn(&Appearance) -> Option<&'a Sprite>,
    ) {
        lighting::update(&mut self.light, seen, self.cells, animator, |pos| {
            let found = self.below.binary_search_by_key(&[pos.y, pos.x], |it| [it.pos.y, it.pos.x]);
            relief(&self.below[found.ok()?])
        });
        for thing in self.below.iter_mut().chain(&mut self.above) {
            thing.light = self.light.light_at(thing.pos.as_vec2() + thing.offset + 0.5);
        }
    }
}

/// Whether a cell of the floor that has never been seen lies next to ground that light crosses.
pub fn is_fringe(seen: &Observation, pos: Pos) -> bool {
    let is_open = |&way: &Direction| seen.terrain(pos + way).is_some_and(|next| !next.opaque);
    seen.cells.contains(pos) && Direction::ALL.iter().any(is_open)
}

/// A wall that touches no known ground is not shown.
pub fn touches_ground(seen: &Observation, pos: Pos) -> bool {
    Direction::ALL.iter().any(|&way| seen.terrain(pos + way).is_some_and(|next| !is_wall(next)))
}

pub fn is_wall(terrain: &Entry<Terrain>) -> bool {
    terrain.opaque && terrain.passage == Passage::Solid
}

/// Whether it is a bridge of light, whole or faded, under which a chasm goes on.
fn is_bridge(content: &Content, terrain: &Terrain) -> bool {
    terrain.follows_light() && terrain.in_dark.map_or(terrain, |dark| &content[dark]).deadly
}

fn tile(seen: &Observation, pos: Pos) -> Option<Appearance> {
    let cell = &seen.cells[pos];
    let (Some(terrain), region) = (cell.terrain, seen.region) else {
        let background = seen.content[seen.content.rules.terrain.floor].background.into();
        let form = AppearanceKind::Fringe { region: seen.region, background };
        return is_fringe(seen, pos).then(|| Appearance::at(pos, Icon::BLANK, false, form));
    };
    let (content, next) = (&seen.content, |way| seen.terrain(pos + way));
    let row = &content[terrain];
    let (mut icon, background) = (Icon::of(content, terrain), Color::from(row.background));
    let form = if is_wall(row) {
        let open = Direction::ALL.map(|way| next(way).is_some_and(|next| !is_wall(next)));
        if !open.contains(&true) {
            return None;
        }
        let tint = content[region].wall_tint.into();
        icon.color = icon.color.times(tint);
        AppearanceKind::Wall { terrain, region, background: background.times(tint), open }
    } else {
        let differs = |next: &Entry<Terrain>| {
            !(std::ptr::eq(next, row)
                || next.wet && row.wet
                || row.deadly && is_bridge(content, next))
        };
        let banks = Direction::STRAIGHT.map(|way| next(way).is_some_and(differs));
        let is_unlike =
            |next: &Entry<Terrain>| differs(next) || row.wet && !std::ptr::eq(next, row);
        AppearanceKind::Ground {
            unlike: Direction::STRAIGHT.map(|way| next(way).is_some_and(is_unlike)),
            terrain,
            region,
            plain_floor: terrain == content.rules.terrain.floor,
            background,
            banks,
            shaded: next(Direction::North).is_some_and(is_wall),
            directional: row.mirror.is_some(),
            glows: row.glow.is_some() && cell.in_sight,
        }
    };
    Some(Appearance::at(pos, icon, cell.in_sight, form))
}

impl Appearance {
    /// What it is multiplied by, if it stands above the light.
    pub fn tint(&self) -> Color {
        if self.in_sight { lighting::readable_tint(self.light) } else { palette::MEMORY }
    }

    fn at(pos: Pos, icon: Icon, in_sight: bool, form: AppearanceKind) -> Self {
        Self { pos, offset: Vec2::ZERO, icon, in_sight, light: Vec3::ZERO, form }
    }
}

fn objects(
    seen: &Observation,
    pos: Pos,
    animator: &impl Animator,
) -> impl Iterator<Item = Appearance> {
    let in_sight = seen.cells[pos].in_sight;
    let cell = animator.earlier(pos).unwrap_or(&seen.cells[pos]);
    let vapour = |symbol, glyph, color| {
        let background = seen.terrain(pos).map_or(Color::BLACK, |it| it.background.into());
        let form = AppearanceKind::Vapour { burns: symbol == UiTile::Fire, background };
        (Icon::symbol(symbol, glyph, color), form)
    };
    let item = cell
        .item
        .map(|item| (Icon::of(&seen.content, item), AppearanceKind::Object { faces_left: false }));
    let fire = cell.fire.then(|| vapour(UiTile::Fire, '▲', palette::FIRE));
    let smoke = cell.smoke.then(|| vapour(UiTile::Smoke, '░', palette::SMOKE));
    [fire, smoke, item]
        .into_iter()
        .flatten()
        .map(move |(icon, form)| Appearance::at(pos, icon, in_sight, form))
}

/// It shows wherever it lies, in sight or not.
fn lantern(seen: &Observation, pos: Pos, animator: &impl Animator) -> Appearance {
    let faces_left = matches!(seen.lantern, Lantern::Hooded(way) if way.offset().x < 0);
    let lying = Appearance::at(
        pos,
        Icon::lantern(seen.lantern),
        true,
        AppearanceKind::Object { faces_left },
    );
    Appearance { offset: animator.lantern().offset(), ..lying }
}

fn character(seen: &Observation, figure: &Figure, animator: &impl Animator) -> Appearance {
    let Figure { id, kind, pos, mut faces_left, awareness, .. } = *figure;
    let ((offset, flash), mut icon) = (animator.figure(figure), Icon::of(&seen.content, kind));
    let mut worn = [None; 2];
    if id.is_hero() {
        let [weapon, armour, _] = seen.worn;
        worn = [armour, weapon];
        match seen.lantern {
            _ if seen.lantern_at.is_some() => icon.tile = UiTile::EmptyHanded.into(),
            Lantern::Shuttered => icon.tile = UiTile::HeroShuttered.into(),
            Lantern::Hooded(way) => {
                icon.tile = UiTile::HeroHooded.into();
                faces_left = way.offset().x < 0 || way.offset().x == 0 && faces_left;
            }
            Lantern::Open => {}
        }
    }
    let awareness = figure.hostile.then_some(awareness);
    let form = AppearanceKind::Figure { faces_left, flash, awareness, worn };
    Appearance { offset, ..Appearance::at(pos, icon, true, form) }
}
