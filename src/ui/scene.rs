//! What the map shows, in the order in which it is drawn. Views decide only how.

use glam::{Vec2, ivec2};

use super::painter::Icon;
use super::palette;
use crate::game::content::{Kind, Monster, Passage, Terrain};
use crate::game::{Awareness, Figure, Known, Observation, Seen};
use crate::gfx::{Color, LightMap, Rect, Sample};
use crate::world::{Direction, Pos};

/// The part of the floor that the camera sees.
#[derive(Default)]
pub(super) struct Scene {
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
pub(super) struct Appearance {
    pub pos: Pos,
    /// How far from its cell it is drawn, in cells.
    pub offset: Vec2,
    pub icon: Icon,
    pub in_sight: bool,
    /// Whether its cell is bare ground.
    pub bare: bool,
    pub form: Form,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// Fills its cell, and meets `open` ground in the ways of [`Direction::ALL`] that are marked.
    Wall { region: &'static str, background: Color, open: [bool; 8] },
    /// Fills its cell. It meets other ground in the ways of [`Direction::STRAIGHT`] that `banks`
    /// marks, and is `shaded` by a wall to the north.
    Ground { region: &'static str, background: Color, banks: [bool; 4], shaded: bool },
    /// Hangs in the air, over ground that is `background` once it is lit.
    Vapour { tint: Color, background: Color },
    /// Lies on ground that is `background` once it is lit.
    Object { tint: Color, background: Color },
    /// Stands on the ground. The player has no `awareness`. A blow makes it `flash` white.
    Figure { faces_left: bool, tint: Color, flash: u8, awareness: Option<Awareness> },
}

/// How far an animation has moved things from where the observation has them.
pub(super) trait Pose {
    /// A figure's offset in cells, and how white it flashes.
    fn figure(&self, _: &Figure) -> (Vec2, u8) {
        (Vec2::ZERO, 0)
    }

    /// The light in a cell in sight, given what it will settle to.
    fn light(&self, _: Pos, settled: Color) -> Color {
        settled
    }
}

/// Everything where it belongs.
pub(super) struct AtRest;

impl Pose for AtRest {}

impl Scene {
    /// Shows `cells` of what the player knows, in place of what it showed.
    pub fn show(&mut self, seen: &Observation, cells: Rect, pose: &impl Pose) {
        // The light at the edge of the view blends with the cells just past it.
        let cells = cells.inset(-1).intersect(Rect::sized(seen.cells.size()));
        self.below.clear();
        self.below.extend(cells.points().filter_map(|pos| tile(seen, pos)));
        self.light.fill(cells, |pos| sample(seen, pos, pose));
        self.frontier.clear();

        self.above.clear();
        let holds_any = |&pos: &Pos| {
            seen.cells[pos].item.is_some() || seen.cells[pos].fire || seen.cells[pos].smoke
        };
        self.above.extend(cells.points().filter(holds_any).flat_map(|pos| objects(seen, pos)));
        let figures = seen.monsters.iter().chain([&seen.player]);
        self.above.extend(figures.map(|figure| character(seen, figure, pose)));
    }

    /// Makes what is shown fade into the dark where it meets what has never been seen.
    pub fn fade(&mut self, seen: &Observation) {
        self.frontier.extend(self.below.iter().filter_map(|tile| frontier(seen, tile.pos)));
    }
}

impl From<Seen> for Icon {
    fn from(item: Seen) -> Self {
        match item {
            Seen::Known(kind) => {
                Self { id: kind.id(), glyph: kind.glyph, color: kind.color.into() }
            }
            Seen::Unknown(look) => {
                let id = look.row().sprite.as_deref().unwrap_or(look.id());
                Self { id, glyph: look.glyph, color: look.color.into() }
            }
        }
    }
}

impl From<Kind<Monster>> for Icon {
    fn from(kind: Kind<Monster>) -> Self {
        Self { id: kind.id(), glyph: kind.glyph, color: kind.color.into() }
    }
}

impl From<Kind<Terrain>> for Icon {
    fn from(kind: Kind<Terrain>) -> Self {
        Self { id: kind.id(), glyph: kind.glyph, color: kind.color.into() }
    }
}

fn is_wall(terrain: &Terrain) -> bool {
    terrain.opaque && terrain.passage == Passage::Solid
}

fn is_bare(cell: &Known) -> bool {
    !cell.fire && !cell.smoke && cell.terrain.is_none_or(|terrain| terrain.id() == "floor")
}

fn terrain_at(seen: &Observation, pos: Pos) -> Option<&'static Terrain> {
    seen.cells.get(pos)?.terrain.map(Kind::row)
}

fn tile(seen: &Observation, pos: Pos) -> Option<Appearance> {
    let cell = &seen.cells[pos];
    let (terrain, region) = (cell.terrain?, seen.region.id());
    let next = |way| terrain_at(seen, pos + way);
    let (mut icon, background) = (Icon::from(terrain), Color::from(terrain.background));
    let form = if is_wall(&terrain) {
        let open = Direction::ALL.map(|way| next(way).is_some_and(|next| !is_wall(next)));
        let tint = open.contains(&true).then(|| seen.region.wall_tint.into())?;
        icon.color = icon.color.times(tint);
        Form::Wall { region, background: background.times(tint), open }
    } else {
        let differs =
            |next: &Terrain| !(std::ptr::eq(next, terrain.row()) || next.wet && terrain.wet);
        let banks = Direction::STRAIGHT.map(|way| next(way).is_some_and(differs));
        Form::Ground {
            region,
            background,
            banks,
            shaded: next(Direction::North).is_some_and(is_wall),
        }
    };
    Some(Appearance {
        pos,
        offset: Vec2::ZERO,
        icon,
        in_sight: cell.in_sight,
        bare: is_bare(cell),
        form,
    })
}

/// A cell's corners darken where they touch what has never been seen.
fn frontier(seen: &Observation, pos: Pos) -> Option<(Pos, [Color; 4])> {
    let unknown =
        |x, y| seen.cells.get(pos + ivec2(x, y)).is_none_or(|cell| cell.terrain.is_none());
    let dark = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
        .map(|(x, y)| unknown(x, 0) || unknown(0, y) || unknown(x, y));
    let corners = || dark.map(|dark| if dark { palette::FRONTIER } else { Color::WHITE });
    // What is in sight has to be made out, however little is known round it.
    (dark.contains(&true) && !(seen.cells[pos].in_sight && dark == [true; 4]))
        .then(|| (pos, corners()))
}

fn objects(seen: &Observation, pos: Pos) -> impl Iterator<Item = Appearance> {
    let cell = &seen.cells[pos];
    let background =
        || cell.terrain.map_or(Color::BLACK, |it| it.background.into()).times(lighting(cell));
    let vapour = |id, glyph, color, tint| {
        (Icon { id, glyph, color }, Form::Vapour { tint, background: background() })
    };
    let item = cell.item.map(|item| {
        let tint = if cell.in_sight { standing_out(cell) } else { palette::MEMORY };
        (item.into(), Form::Object { tint, background: background() })
    });
    let fire = cell.fire.then(|| vapour("fire", '▲', palette::FIRE, Color::WHITE));
    let smoke =
        cell.smoke.then(|| vapour("smoke", '░', palette::SMOKE, lighting(cell).with_alpha(190)));
    let (in_sight, bare) = (cell.in_sight, is_bare(cell));
    let appear =
        move |(icon, form)| Appearance { pos, offset: Vec2::ZERO, icon, in_sight, bare, form };
    [fire, smoke, item].into_iter().flatten().map(appear)
}

fn character(seen: &Observation, figure: &Figure, pose: &impl Pose) -> Appearance {
    let Figure { id, kind, pos, faces_left, awareness, .. } = *figure;
    let ((offset, flash), tint) = (pose.figure(figure), standing_out(&seen.cells[pos]));
    let form = Form::Figure {
        faces_left,
        tint,
        flash,
        awareness: (id != seen.player.id).then_some(awareness),
    };
    Appearance {
        pos,
        offset,
        icon: kind.into(),
        in_sight: true,
        bare: is_bare(&seen.cells[pos]),
        form,
    }
}

fn sample(seen: &Observation, pos: Pos, pose: &impl Pose) -> Sample {
    let cell = &seen.cells[pos];
    match cell.terrain {
        None => Sample::Sealed(Color::WHITE),
        Some(_) if !cell.in_sight => Sample::Sealed(lighting(cell)),
        Some(terrain) if terrain.opaque => Sample::Wall(pose.light(pos, lighting(cell))),
        Some(_) => Sample::Open(pose.light(pos, lighting(cell))),
    }
}

pub(super) fn lighting(cell: &Known) -> Color {
    if cell.in_sight { lit_by(cell.glow) } else { palette::MEMORY }
}

/// The ambient light gives way to a glow, which so keeps its own colour where it is strongest.
fn lit_by(glow: [u8; 3]) -> Color {
    let strength = glow.into_iter().max().unwrap_or(0);
    palette::AMBIENT.mix(Color::BLACK, strength / 4 * 3).plus(glow.into())
}

/// The tint of something that has to be made out however dark its cell is.
fn standing_out(cell: &Known) -> Color {
    lit_by(cell.glow).mix(Color::WHITE, 215)
}
