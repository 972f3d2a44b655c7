//! The interface that lies over the map. The strip stays put, and every other piece takes a place
//! in which it hides nobody.

mod buttons;
mod cards;
mod messages;
mod minimap;
mod notes;
mod pointers;
mod space;
mod status;
mod strip;

pub use notes::Note;

use super::{Panes, RunView};
use crate::ui::widgets::{Hint, Painter};
use crate::world::Pos;
use pointers::Pointers;
use space::Space;

/// What a screen adds to the interface.
#[derive(Default)]
pub struct Hud {
    /// The keys that go along the bottom of the strip.
    pub hints: Vec<Hint>,
    /// The keys that matter only just now, which go above it.
    pub passing_hints: Vec<Hint>,
    /// The most important first.
    pub notes: Vec<Note>,
    pub cursor: Option<Pos>,
    /// Whether the map shows all of the floor, and so needs all of the room.
    pub whole: bool,
    /// Whether the run is only watched, so that its buttons and cards do nothing.
    pub watched: bool,
}

impl<G> RunView<G> {
    /// Pieces that answer to the mouse are placed before the notes, so that a note that one of
    /// them brings up cannot push it from under the mouse.
    pub fn draw_hud(&self, painter: &mut Painter, hud: Hud) {
        let (seen, panes) = (&self.seen, Panes::new(painter.theme));
        // Places are chosen for where the camera stops, so that nothing hops about while it pans.
        let camera = self.resting_camera(hud.whole, painter.context);
        let mut space = Space::new(painter.theme, &camera, seen);
        let cursor = hud.cursor.map(|pos| camera.cell_rect(pos));
        if !painter.has_pointer() {
            space.cursor = cursor;
        }

        strip::frame(painter, &panes);
        let mut hints = strip::hints(painter, &panes, hud.hints);
        hints.extend(hud.passing_hints);
        notes::hints(painter, &mut space, &hints);
        let mut pointers = Pointers::new(&camera, seen);
        clickable_unless(hud.watched, painter, |painter| {
            strip::controls(painter, &panes, &mut space, seen);
            if !hud.whole {
                status::draw(painter, &mut space, seen);
                if panes.wide {
                    minimap::draw(painter, &mut space, seen);
                }
                cards::draw(painter, &mut space, seen);
            }
            pointers.draw(painter, &mut space);
        });

        space.cursor = cursor;
        hud.notes.iter().for_each(|note| note.draw(painter, &mut space));
        messages::draw(painter, &mut space, &self.log);
        clickable_unless(hud.watched, painter, |painter| pointers.draw(painter, &mut space));
    }
}

fn clickable_unless(watched: bool, painter: &mut Painter, draw: impl FnOnce(&mut Painter)) {
    if watched { painter.without_hotspots(draw) } else { draw(painter) }
}
