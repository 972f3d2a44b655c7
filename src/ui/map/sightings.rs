//! Where monsters were last seen, so that a sleeper can be crept up on with the lantern shuttered.

use glam::ivec2;

use crate::game::{Awareness, Event, Figure, Observation};
use crate::gfx::{Camera, Style};
use crate::ui::context::UiTile;
use crate::ui::widgets::{Painter, palette};

/// The turns for which the place of one that was awake is worth showing.
const SHOWN_FOR_TURNS: u32 = 3;

pub struct LastSeen {
    pub monster: Figure,
    /// The turn on which it is forgotten, if it was not asleep.
    until: Option<u32>,
}

/// Adds the monsters that an action has hidden, and drops the sightings that it has made stale.
pub fn update(
    sightings: &mut Vec<LastSeen>,
    before: &Observation,
    after: &Observation,
    events: &[Event],
) {
    sightings.extend(before.monsters.iter().map(|monster| {
        let until =
            (monster.awareness != Awareness::Asleep).then_some(after.turn + SHOWN_FOR_TURNS);
        LastSeen { monster: monster.clone(), until }
    }));
    sightings.retain(|sighting| {
        before.depth == after.depth
            && !after.cells[sighting.monster.pos].in_sight
            && sighting.until.is_none_or(|until| after.turn < until)
            && after.monsters.iter().all(|monster| monster.id != sighting.monster.id)
            && !events
                .iter()
                .any(|event| matches!(*event, Event::Died { creature } if creature.id == sighting.monster.id))
    });
}

pub fn draw(painter: &mut Painter, camera: &Camera, sightings: &[LastSeen]) {
    for sighting in sightings {
        let rect = camera.cell_rect(sighting.monster.pos);
        painter.list.ellipse_outline(rect.inset(rect.w / 8), (rect.w / 16).max(1), palette::FAINT);
        // A badge is drawn in the top right corner of its tile.
        let sign = if sighting.until.is_some() { UiTile::Suspicious } else { UiTile::Asleep };
        painter.picture(
            sign,
            rect.offset(rect.size() * ivec2(-9, 9) / 32),
            Style::PLAIN.opacity(210),
        );
    }
}

#[test]
fn a_sleeper_that_the_dark_hides_is_traced_until_it_is_seen_again() {
    use crate::game::{Action, Lantern};

    let mut game = crate::game::tests::scene(&["@...1"], &["listener"]);
    let mut sightings = Vec::new();
    let places = [Lantern::Shuttered, Lantern::Open].map(|setting| {
        let (before, events) = (game.observe(), game.apply(Action::Shine(setting)).unwrap());
        update(&mut sightings, &before, &game.observe(), &events);
        sightings.iter().map(|sighting| sighting.monster.pos.x).collect::<Vec<_>>()
    });
    assert_eq!(places, [vec![4], vec![]]);
}
