//! The whole window: the title, a run or its ending, the top menu, and any warning over them.

use glam::{IVec2, ivec2};

use super::{ENDING_DELAY, MainScreen, Menu};
use crate::game::Ending;
use crate::gfx::{Color, Rect, Style};
use crate::store::WriteStatus;
use crate::ui::context::UiTile;
use crate::ui::input::Hotspot;
use crate::ui::widgets::{Painter, card, palette};

pub const NAME: &str = "DEEPWICK";
const LOGO: [UiTile; 8] = [
    UiTile::LogoD,
    UiTile::LogoE,
    UiTile::LogoE,
    UiTile::LogoP,
    UiTile::LogoW,
    UiTile::LogoI,
    UiTile::LogoC,
    UiTile::LogoK,
];

impl MainScreen {
    pub(super) fn draw_all(&mut self, painter: &mut Painter) {
        let bounds = painter.list.bounds();
        let ending = self.play.as_ref().and_then(|play| play.seen().ending);
        // The last blow is seen before the ending covers it.
        let fade = ending.map_or(0.0, |_| painter.clock.progress(self.ended, ENDING_DELAY));
        let below_entrance = Rect::between(ivec2(0, bounds.h * 12 / 25), bounds.max());
        let mut area = bounds;
        // A run finds the warning a place that hides nobody, unless a menu would dim it there.
        let mut warning = self.warning();
        match &mut self.play {
            None => {
                self.backdrop.draw_night(painter);
                let name = logo(painter);
                area = if self.notices.is_empty() {
                    below_entrance
                } else {
                    Rect::between(ivec2(0, name.bottom()), bounds.max())
                };
            }
            Some(_) if ending == Some(Ending::Won) && fade == 1.0 => {
                area = below_entrance;
                self.backdrop.draw_dawn(painter, self.ended);
            }
            Some(play) => {
                play.draw(painter, warning.take_if(|_| self.menus.is_empty()));
                if ending.is_some() {
                    let [top, bottom] = [palette::FRONTIER, palette::HEALTH]
                        .map(|dark| Color::WHITE.mix(dark, (fade * 255.0) as u8));
                    painter.list.light(bounds, [top, top, bottom, bottom]);
                }
            }
        }
        match self.menus.last().map(|open| &open.0).zip(self.dialog(painter.context)) {
            Some((Menu::Ending, _)) if fade < 1.0 => {}
            Some((menu, dialog)) if menu.can_close() => dialog.draw_over(painter),
            Some((_, dialog)) => {
                painter.cover(Color::CLEAR, Hotspot::Panel);
                dialog.draw(painter, area);
            }
            None => {}
        }
        self.draw_warning(painter, warning);
    }

    pub(super) fn warning(&self) -> Option<String> {
        let failure = self.write_status().failure?;
        Some(format!("{failure}. Play goes on, and saving resumes when it can."))
    }

    fn draw_warning(&self, painter: &mut Painter, warning: Option<String>) {
        let waiting =
            matches!(self.menus.first(), Some((Menu::Title(found), _)) if found.locked() > 0);
        if waiting || self.write_status() != WriteStatus::default() {
            painter.clock.poll_soon();
        }
        if let Some(warning) = warning {
            let width = painter.theme.size.x;
            painter.without_hotspots(|painter| {
                card(painter, width, Rect::sized, |column| {
                    column.text(&[(&warning, palette::DANGER)])
                })
            });
        }
    }
}

/// The name, with a candle for its I. Returns where it is.
fn logo(painter: &mut Painter) -> Rect {
    let size = painter.theme.size;
    let side = (size.x / 10).min(size.y / 5).max(16) / 16 * 16;
    let rect = Rect::new(
        (size.x - side * LOGO.len() as i32) / 2,
        size.y / 12,
        side * LOGO.len() as i32,
        side,
    );
    let haze = &painter.context.art.haze;
    painter.list.sprite_in(
        haze,
        rect.centred(ivec2(rect.w * 3 / 2, side * 3)),
        Style::tinted(Color::BLACK).opacity(220),
    );
    for (id, place) in LOGO.into_iter().zip(0..) {
        let letter = Rect::at(rect.min() + ivec2(place * side, 0), IVec2::splat(side));
        if id == UiTile::LogoI {
            let halo = letter.offset(ivec2(0, -side / 3)).inset(-side * 3 / 4);
            painter.glow(halo, palette::FIRE, 110);
        }
        painter.picture(id, letter, Style::PLAIN);
    }
    rect
}
