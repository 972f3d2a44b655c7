//! The interface that goes with the map.

use super::{Panes, RunView, panel};
use crate::ui::widgets::{Hint, Painter};

impl<G> RunView<G> {
    pub fn draw_panel(&self, painter: &mut Painter) {
        panel::draw(painter, Panes::new(painter.theme).panel, &self.seen);
    }

    /// Draws the log under a row of `hints`.
    pub fn draw_log(&self, painter: &mut Painter, hints: &[Hint]) {
        let layout = Panes::new(painter.theme);
        painter.panel(layout.log);
        painter.column(layout.log.inset(painter.theme.margin()), |column| {
            column.hints(hints);
            column.rule();
            self.log.draw(column.painter, column.rest);
        });
    }
}
