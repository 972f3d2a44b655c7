//! Finding a place over the map for each piece of the interface.

use glam::{IVec2, ivec2};

use crate::game::Observation;
use crate::gfx::{Align, Camera, Rect};
use crate::ui::context::Theme;
use crate::ui::map::Panes;

/// Where a piece would like to be. It slides from there towards the opposite edge.
#[derive(Clone, Copy)]
pub enum Anchor {
    Top(Align),
    Bottom(Align),
}

/// What is on the screen so far.
pub struct Space {
    /// Where pieces may go.
    pub room: Rect,
    /// A cell that is being looked at.
    pub cursor: Option<Rect>,
    gap: i32,
    pieces: Vec<Rect>,
    player: Rect,
    /// The player with the next cells, on which the next step depends.
    surroundings: Rect,
    monsters: Vec<Rect>,
}

impl Space {
    pub fn new(theme: &Theme, camera: &Camera, seen: &Observation) -> Self {
        let (panes, gap) = (Panes::new(theme), 2 * theme.art_pixel());
        let player = camera.cell_rect(seen.player.pos);
        Self {
            room: panes.clear.inset(2 * gap),
            cursor: None,
            gap,
            pieces: vec![panes.strip],
            player,
            surroundings: player.inset(-player.w.min(2 * theme.icon())),
            monsters: seen.monsters.iter().map(|monster| camera.cell_rect(monster.pos)).collect(),
        }
    }

    pub fn take(&mut self, rect: Rect) -> Rect {
        self.pieces.push(rect);
        rect
    }

    /// Takes `rect`, or the nearest place above it that no piece has.
    pub fn take_above(&mut self, mut rect: Rect) -> Rect {
        while self.covers(rect) {
            rect.y -= self.gap;
        }
        self.take(rect)
    }

    /// Whether a piece lies over any of `rect`.
    pub fn covers(&self, rect: Rect) -> bool {
        self.pieces.iter().any(|&piece| overlap(piece, rect))
    }

    /// Whether `rect` lies over a figure, the cursor or the cells next to the player.
    pub fn would_hide(&self, rect: Rect) -> bool {
        self.subjects().any(|subject| overlap(subject, rect))
    }

    /// Takes a place that hides nothing, if there is one. One that is against an edge or another
    /// piece is better than one that has slid past a figure.
    pub fn place(&mut self, size: IVec2, anchors: &[Anchor]) -> Option<Rect> {
        let subjects: Vec<Rect> = self.subjects().collect();
        let mut docked = anchors.iter().filter_map(|&anchor| self.slide(size, anchor, &[]));
        let rect = docked
            .find(|&rect| !self.would_hide(rect))
            .or_else(|| self.first_clear_of(size, anchors, &subjects))?;
        Some(self.take(rect))
    }

    /// Takes a place for what has to be shown. It may hide monsters, and failing that the cursor.
    /// Only in a window that is too small for it does it hide the player or another piece.
    pub fn insist(&mut self, size: IVec2, anchors: &[Anchor]) -> Rect {
        self.place(size, anchors).unwrap_or_else(|| {
            let spared = [self.player, self.cursor.unwrap_or(self.player), self.surroundings];
            let found = (0..=spared.len())
                .rev()
                .find_map(|count| self.first_clear_of(size, anchors, &spared[..count]));
            self.take(found.unwrap_or(self.at(size, anchors[0])))
        })
    }

    fn subjects(&self) -> impl Iterator<Item = Rect> {
        self.monsters.iter().copied().chain(self.cursor).chain([self.surroundings])
    }

    fn first_clear_of(&self, size: IVec2, anchors: &[Anchor], subjects: &[Rect]) -> Option<Rect> {
        let places = anchors.iter().filter_map(|&anchor| {
            let rect = self.slide(size, anchor, subjects)?;
            Some((rect, rect.y.abs_diff(self.at(size, anchor).y)))
        });
        places.min_by_key(|place| place.1).map(|place| place.0)
    }

    fn at(&self, size: IVec2, anchor: Anchor) -> Rect {
        let spare = self.room.size() - size;
        let (align, y) = match anchor {
            Anchor::Top(align) => (align, 0),
            Anchor::Bottom(align) => (align, spare.y),
        };
        let x = match align {
            Align::Left => 0,
            Align::Centre => spare.x / 2,
            Align::Right => spare.x,
        };
        Rect::at(self.room.min() + ivec2(x, y), size)
    }

    /// The nearest place to `anchor` that is clear of the pieces and of `subjects`.
    fn slide(&self, size: IVec2, anchor: Anchor, subjects: &[Rect]) -> Option<Rect> {
        let mut rect = self.at(size, anchor);
        while let Some(other) = self.pieces.iter().chain(subjects).find(|&&it| overlap(it, rect)) {
            rect.y = match anchor {
                Anchor::Top(_) => other.bottom() + self.gap,
                Anchor::Bottom(_) => other.y - self.gap - rect.h,
            };
        }
        (self.room.intersect(rect) == rect).then_some(rect)
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    !a.intersect(b).is_empty()
}
