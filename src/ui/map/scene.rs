//! What the map shows, in the order in which it is drawn. Views decide only how.

use glam::{Vec2, ivec2};

use crate::content::{Content, Entry, Id, Passage, Region, Terrain};
use crate::game::{Awareness, Figure, KnownCell, Lantern, Observation};
use crate::gfx::{Color, LightMap, Rect, Sample};
use crate::ui::context::UiTile;
use crate::ui::widgets::{Icon, palette};
use crate::world::{Direction, Pos};

/// The part of the floor that the camera sees.
#[derive(Default)]
pub struct Scene {
    /// Tiles.
    pub below: Vec<Appearance>,
    /// Multiplies all that is below it.
    pub light: LightMap,
    /// The cells at the edge of what is known, each with the light at its corners.
    pub frontier: Vec<(Pos, [Color; 4])>,
    /// Objects, then characters. They carry their own tint, so that they stand out in any light.
    pub above: Vec<Appearance>,
}

/// One thing in one cell.
#[derive(Clone, Copy)]
pub struct Appearance {
    pub pos: Pos,
    /// How far from its cell it is drawn, in cells.
    pub offset: Vec2,
    pub icon: Icon,
    pub in_sight: bool,
    /// Whether its cell is bare ground.
    pub bare: bool,
    pub form: AppearanceKind,
}

#[derive(Clone, Copy)]
pub enum AppearanceKind {
    /// Fills its cell. `open` says which of [`Direction::ALL`] lead to open ground.
    Wall { terrain: Id<Terrain>, region: Id<Region>, background: Color, open: [bool; 8] },
    /// Fills its cell. `banks` says which of [`Direction::STRAIGHT`] lead to other ground, and
    /// `shaded` whether there is a wall to the north. What is `directional` must not be flipped.
    Ground {
        terrain: Id<Terrain>,
        region: Id<Region>,
        plain_floor: bool,
        background: Color,
        banks: [bool; 4],
        shaded: bool,
        directional: bool,
    },
    /// Hangs in the air, over ground that is `background` once it is lit.
    Vapour { tint: Color, background: Color },
    /// Lies on ground that is `background` once it is lit.
    Object { tint: Color, background: Color, faces_left: bool },
    /// Stands on the ground. Only an enemy has an `awareness`. A blow makes it `flash` white.
    Figure { faces_left: bool, tint: Color, flash: u8, awareness: Option<Awareness> },
}

/// How far an animation has moved things from where the observation has them.
pub trait Animator {
    /// A figure's offset in cells, and how white it flashes.
    fn figure(&self, _: &Figure) -> (Vec2, u8) {
        (Vec2::ZERO, 0)
    }

    /// The offset in cells of the lantern, while it flies to where it lies.
    fn lantern(&self) -> Vec2 {
        Vec2::ZERO
    }

    /// The light in a cell in sight, given what it will settle to.
    fn light(&self, _: Pos, settled: Color) -> Color {
        settled
    }
}

/// Everything where it belongs.
pub struct NoAnimation;

impl Animator for NoAnimation {}

impl Scene {
    /// Shows `cells` of what the player knows, in place of what it showed.
    pub fn show(&mut self, seen: &Observation, cells: Rect, animator: &impl Animator) {
        // The light at the edge of the view blends with the cells just past it.
        let cells = cells.inset(-1).intersect(Rect::sized(seen.cells.size()));
        self.below.clear();
        self.below.extend(cells.points().filter_map(|pos| tile(seen, pos)));
        self.light.fill(cells, |pos| sample(seen, pos, animator));
        self.frontier.clear();

        self.above.clear();
        let holds_any = |&pos: &Pos| {
            seen.cells[pos].item.is_some() || seen.cells[pos].fire || seen.cells[pos].smoke
        };
        self.above.extend(cells.points().filter(holds_any).flat_map(|pos| objects(seen, pos)));
        self.above.extend(seen.lantern_at.map(|pos| lantern(seen, pos, animator)));
        let figures = seen.monsters.iter().chain([&seen.player]);
        self.above.extend(figures.map(|figure| character(seen, figure, animator)));
    }

    /// Makes what is shown fade into the dark where it meets what has never been seen.
    pub fn fade(&mut self, seen: &Observation) {
        self.frontier.extend(self.below.iter().filter_map(|tile| frontier(seen, tile.pos)));
    }
}

fn is_wall(terrain: &Entry<Terrain>) -> bool {
    terrain.opaque && terrain.passage == Passage::Solid
}

/// Whether it is a bridge of light, whole or faded, under which a chasm goes on.
fn is_bridge(content: &Content, terrain: &Terrain) -> bool {
    terrain.follows_light() && terrain.in_dark.map_or(terrain, |dark| &content[dark]).deadly
}

fn is_bare(seen: &Observation, cell: &KnownCell) -> bool {
    !cell.fire
        && !cell.smoke
        && cell.terrain.is_none_or(|terrain| terrain == seen.content.rules.terrain.floor)
}

fn tile(seen: &Observation, pos: Pos) -> Option<Appearance> {
    let cell = &seen.cells[pos];
    let (terrain, region) = (cell.terrain?, seen.region);
    let (content, next) = (&seen.content, |way| seen.terrain(pos + way));
    let row = &content[terrain];
    let (mut icon, background) = (Icon::of(content, terrain), Color::from(row.background));
    let form = if is_wall(row) {
        let open = Direction::ALL.map(|way| next(way).is_some_and(|next| !is_wall(next)));
        // A wall that touches no known ground is not drawn.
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
        AppearanceKind::Ground {
            terrain,
            region,
            plain_floor: terrain == content.rules.terrain.floor,
            background,
            banks,
            shaded: next(Direction::North).is_some_and(is_wall),
            directional: row.mirror.is_some(),
        }
    };
    Some(Appearance {
        pos,
        offset: Vec2::ZERO,
        icon,
        in_sight: cell.in_sight,
        bare: is_bare(seen, cell),
        form,
    })
}

/// A cell's corners darken where they touch what has never been seen.
fn frontier(seen: &Observation, pos: Pos) -> Option<(Pos, [Color; 4])> {
    let unknown =
        |x, y| seen.cells.get(pos + ivec2(x, y)).is_none_or(|cell| cell.terrain.is_none());
    let dark = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
        .map(|(x, y)| unknown(x, 0) || unknown(0, y) || unknown(x, y));
    // A cell in sight must stay visible, even if nothing round it is known.
    let isolated = seen.cells[pos].in_sight && dark == [true; 4];
    if isolated || !dark.contains(&true) {
        return None;
    }
    Some((pos, dark.map(|dark| if dark { palette::FRONTIER } else { Color::WHITE })))
}

fn objects(seen: &Observation, pos: Pos) -> impl Iterator<Item = Appearance> {
    let cell = &seen.cells[pos];
    let background =
        || seen.terrain(pos).map_or(Color::BLACK, |it| it.background.into()).times(lighting(cell));
    let vapour = |symbol, glyph, color, tint| {
        (
            Icon::symbol(symbol, glyph, color),
            AppearanceKind::Vapour { tint, background: background() },
        )
    };
    let item = cell.item.map(|item| {
        let tint = if cell.in_sight { readable_tint(cell) } else { palette::MEMORY };
        let form = AppearanceKind::Object { tint, background: background(), faces_left: false };
        (Icon::of(&seen.content, item), form)
    });
    let fire = cell.fire.then(|| vapour(UiTile::Fire, '▲', palette::FIRE, Color::WHITE));
    let smoke = cell
        .smoke
        .then(|| vapour(UiTile::Smoke, '░', palette::SMOKE, lighting(cell).with_alpha(190)));
    let (in_sight, bare) = (cell.in_sight, is_bare(seen, cell));
    let appear =
        move |(icon, form)| Appearance { pos, offset: Vec2::ZERO, icon, in_sight, bare, form };
    [fire, smoke, item].into_iter().flatten().map(appear)
}

/// It shows wherever it lies, in sight or not.
fn lantern(seen: &Observation, pos: Pos, animator: &impl Animator) -> Appearance {
    let faces_left = matches!(seen.lantern, Lantern::Hooded(way) if way.offset().x < 0);
    Appearance {
        pos,
        offset: animator.lantern(),
        icon: Icon::lantern(seen.lantern),
        in_sight: true,
        bare: is_bare(seen, &seen.cells[pos]),
        form: AppearanceKind::Object { tint: Color::WHITE, background: palette::OIL, faces_left },
    }
}

fn character(seen: &Observation, figure: &Figure, animator: &impl Animator) -> Appearance {
    let Figure { id, kind, pos, faces_left, awareness, .. } = *figure;
    let (offset, flash) = animator.figure(figure);
    let tint = readable_tint(&seen.cells[pos]);
    let form = AppearanceKind::Figure {
        faces_left,
        tint,
        flash,
        awareness: figure.hostile.then_some(awareness),
    };
    let mut icon = Icon::of(&seen.content, kind);
    if id.is_hero() && seen.lantern_at.is_some() {
        icon.tile = UiTile::EmptyHanded.into();
    }
    Appearance { pos, offset, icon, in_sight: true, bare: is_bare(seen, &seen.cells[pos]), form }
}

fn sample(seen: &Observation, pos: Pos, animator: &impl Animator) -> Sample {
    let cell = &seen.cells[pos];
    match seen.terrain(pos) {
        None => Sample::Sealed(Color::WHITE),
        Some(_) if !cell.in_sight => Sample::Sealed(lighting(cell)),
        Some(terrain) if terrain.opaque => Sample::Wall(animator.light(pos, lighting(cell))),
        Some(_) => Sample::Open(animator.light(pos, lighting(cell))),
    }
}

pub fn lighting(cell: &KnownCell) -> Color {
    if cell.in_sight { lit_by(cell.glow) } else { palette::MEMORY }
}

/// Ambient light fades as a glow grows, so that a strong glow keeps its own colour.
fn lit_by(glow: [u8; 3]) -> Color {
    let strength = glow.into_iter().max().unwrap_or(0);
    palette::AMBIENT.mix(Color::BLACK, strength / 4 * 3).plus(glow.into())
}

/// The tint of something that has to be made out however dark its cell is.
fn readable_tint(cell: &KnownCell) -> Color {
    lit_by(cell.glow).mix(Color::WHITE, 215)
}
