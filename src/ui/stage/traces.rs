//! Where monsters were last seen, so that a sleeper can be crept up on with the lantern shuttered.

use glam::ivec2;

use crate::game::{Awareness, Event, Figure, Observation};
use crate::gfx::{Camera, Style};
use crate::ui::{Painter, palette};

/// The turns for which the place of one that was awake is worth showing.
const FRESH: u32 = 3;

pub struct Trace {
    pub monster: Figure,
    /// The turn on which it is forgotten, if it was not asleep.
    until: Option<u32>,
}

/// Adds the monsters that an action has hidden, and drops the traces that it has made stale.
pub fn follow(
    traces: &mut Vec<Trace>,
    before: &Observation,
    after: &Observation,
    events: &[Event],
) {
    traces.extend(before.monsters.iter().map(|monster| {
        let until = (monster.awareness != Awareness::Asleep).then_some(after.turn + FRESH);
        Trace { monster: monster.clone(), until }
    }));
    traces.retain(|trace| {
        before.depth == after.depth
            && !after.cells[trace.monster.pos].in_sight
            && trace.until.is_none_or(|until| after.turn < until)
            && after.monsters.iter().all(|monster| monster.id != trace.monster.id)
            && !events
                .iter()
                .any(|event| matches!(*event, Event::Died(_, pos) if pos == trace.monster.pos))
    });
}

pub fn draw(painter: &mut Painter, camera: &Camera, traces: &[Trace]) {
    for trace in traces {
        let rect = camera.cell_rect(trace.monster.pos);
        painter.list.ellipse_outline(rect.inset(rect.w / 8), (rect.w / 16).max(1), palette::FAINT);
        // A badge is drawn in the top right corner of its tile.
        let sign = if trace.until.is_some() { "mark/suspicious" } else { "mark/asleep" };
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

    let (mut game, mut traces) = (crate::game::tests::scene(&["@...1"], &["listener"]), Vec::new());
    let places = [Lantern::Shuttered, Lantern::Open].map(|setting| {
        let (before, events) = (game.observe(), game.apply(Action::Shine(setting)).unwrap());
        follow(&mut traces, &before, &game.observe(), &events);
        traces.iter().map(|trace| trace.monster.pos.x).collect::<Vec<_>>()
    });
    assert_eq!(places, [vec![4], vec![]]);
}
