//! Adding sprites that stay on the pixel grid: at their own size, stretched and repeated.

use glam::{IVec2, ivec2};

use super::DrawList;
use super::command::{Command, Op};
use super::stamp::{Mapping, Stamp, Stretch};
use crate::gfx::style::Effect;
use crate::gfx::{Blend, Color, Orientation, Paint, Rect, Sampling, Sprite, Style, Target};

impl DrawList {
    /// Draws a sprite at its own size, with its pivot on `at`.
    #[inline(always)]
    pub fn sprite(&mut self, sprite: &Sprite, at: IVec2, paint: impl Into<Paint>) {
        let paint = paint.into();
        self.sprite_in(sprite, sprite.turned_at(at, paint.style.orientation), paint);
    }

    /// Stretches a sprite over `rect`. To scale it about its pivot, see
    /// [`sprite_posed`](Self::sprite_posed).
    #[inline(always)]
    pub fn sprite_in(&mut self, sprite: &Sprite, rect: Rect, paint: impl Into<Paint>) {
        self.stretch(sprite, self.to_pixels(rect), paint.into());
    }

    /// Fills `rect` with copies of a sprite side by side, of which one has its top left corner on
    /// `origin`. Moving the origin scrolls the pattern.
    pub fn repeat(&mut self, sprite: &Sprite, rect: Rect, origin: IVec2, paint: impl Into<Paint>) {
        let paint = paint.into();
        let size = paint.style.orientation.swap(sprite.size());
        let Rect { x, y, .. } = self.to_pixels(Rect::at(origin, size));
        // Every copy has the same size in pixels, wherever the origin is.
        let transform = self.transform.unwrap_or_default();
        let first = Rect::new(x, y, transform.thickness(size.x), transform.thickness(size.y));
        self.clipped(rect, |list| list.repeat_over_clip(sprite, first, paint));
    }

    /// Stretches a sprite over `rect`, which is in pixels of the target.
    ///
    /// This is inlined into the caller's loop, so it handles only the usual case itself: a stamp
    /// that the list has already, and is not clipped.
    #[inline(always)]
    pub(super) fn stretch(&mut self, sprite: &Sprite, rect: Rect, paint: Paint) {
        let (orientation, sampling) = (paint.style.orientation, paint.sampling);
        let key = Stamp::quick_key(sprite, rect.size(), orientation, sampling);
        match self.stamp_index.guess(key) {
            Some(index) if self.holds(rect) => self.add(rect, rect.min(), paint.command(index)),
            _ => {
                // Made afresh, so that the usual case need not write them to memory.
                let whole = Stretch::new(rect.size(), orientation);
                self.stretch_any(sprite, rect.min(), whole, sampling, paint.command(0));
            }
        }
    }

    /// The same for any case. `command` lacks its index.
    #[cold]
    fn stretch_any(
        &mut self,
        sprite: &Sprite,
        corner: IVec2,
        whole: Stretch,
        sampling: Sampling,
        command: Command,
    ) {
        let Some(area) = self.visible(Rect::at(corner, whole.size)) else { return };
        if sprite.view().is_empty() {
            return;
        }
        let (origin, index) = if whole.size.max_element() <= Target::MAX_SIDE {
            let key = Stamp::quick_key(sprite, whole.size, whole.orientation, sampling);
            (corner, self.list_stamp(key, sprite, sampling, whole))
        } else {
            let mapping = Mapping::Stretch(Stretch { skipped: area.min() - corner, ..whole });
            (area.min(), self.add_stamp(sprite.clone(), sampling, mapping))
        };
        self.add(area, origin, Command { index, ..command });
    }

    /// Stretches a sprite that is drawn only here over `rect`, and makes no copy of it. `command`
    /// lacks its index.
    pub(in crate::gfx) fn stretch_once(&mut self, sprite: Sprite, rect: Rect, command: Command) {
        let rect = self.to_pixels(rect);
        if let Some(area) = self.visible(rect) {
            let whole = Stretch::new(rect.size(), Orientation::UPRIGHT);
            let mapping = Mapping::Stretch(Stretch { skipped: area.min() - rect.min(), ..whole });
            let index = self.add_stamp(sprite, Sampling::Nearest, mapping);
            self.add(area, area.min(), Command { index, ..command });
        }
    }

    /// `first` is where one copy lies, in pixels of the target.
    fn repeat_over_clip(&mut self, sprite: &Sprite, first: Rect, paint: Paint) {
        /// A smaller pattern is repeated within its stamp, up to this size.
        const SMALLEST_TILE: IVec2 = ivec2(64, 32);
        if sprite.view().is_empty() || self.clip.is_empty() {
            return;
        }
        let huge = first.size().max_element() > Target::MAX_SIDE;
        let copies = if huge { IVec2::ONE } else { (SMALLEST_TILE - 1) / first.size() + 1 };
        let (size, clip) = (first.size() * copies, self.clip);
        let before =
            (clip.min().as_i64vec2() - first.min().as_i64vec2()).rem_euclid(first.size().into());
        let corner = clip.min() - before.as_ivec2();
        let counts = (clip.size().as_i64vec2() + before - 1) / size.as_i64vec2() + 1;
        let tiles =
            Rect::sized(counts.as_ivec2()).points().map(|n| Rect::at(corner + n * size, size));
        if copies == IVec2::ONE {
            return tiles.for_each(|tile| self.stretch(sprite, tile, paint));
        }
        let stretch = Stretch { copies, ..Stretch::new(first.size(), paint.style.orientation) };
        let key = Stamp::key(sprite, paint.sampling, &Mapping::Stretch(stretch));
        let command = paint.command(self.list_stamp(key, sprite, paint.sampling, stretch));
        for tile in tiles {
            self.add(tile.intersect(clip), tile.min(), command);
        }
    }

    /// Finds or adds a stamp that may be drawn again, and gives its index.
    pub(super) fn list_stamp(
        &mut self,
        key: u64,
        sprite: &Sprite,
        sampling: Sampling,
        stretch: Stretch,
    ) -> u32 {
        self.stamp_index.get_or_add(key, || {
            let mapping = Mapping::Stretch(stretch);
            self.stamps.push(Stamp { key, sprite: sprite.clone(), sampling, mapping, lasts: true });
            self.stamps.len() as u32 - 1
        })
    }

    /// Adds a stamp for one use, and gives its index.
    pub(super) fn add_stamp(
        &mut self,
        sprite: Sprite,
        sampling: Sampling,
        mapping: Mapping,
    ) -> u32 {
        let key = Stamp::key(&sprite, sampling, &mapping);
        self.stamps.push(Stamp { key, sprite, sampling, mapping, lasts: false });
        self.stamps.len() as u32 - 1
    }
}

impl Paint {
    /// The command that draws the stamp of this index.
    #[inline(always)]
    pub(super) fn command(self, index: u32) -> Command {
        let Style { tint, blend, .. } = self.style;
        let (white, solid) = (tint == Color::WHITE, tint.alpha() == 255);
        let (op, tint, extra) = match (self.effect, blend) {
            (None, Blend::Over) if white => (Op::Plain, tint, 0),
            (None, Blend::Over) if solid => (Op::Tint, tint, 0),
            (None, Blend::Over) => (Op::Fade, tint, 0),
            (None, Blend::Add) if white => (Op::Add, tint, 0),
            (None, Blend::Add) => (Op::TintAdd, tint, 0),
            (None, Blend::Onto(base)) if solid => (Op::Onto, tint, base.to_hex()),
            (None, Blend::Onto(base)) => (Op::FadeOnto, tint, base.to_hex()),
            (Some(Effect::Multiply), _) if white => (Op::Multiply, tint, 0),
            (Some(Effect::Multiply), _) => (Op::TintMultiply, tint, 0),
            (Some(Effect::Flash(flash)), _) => {
                let rest = !flash.alpha();
                let faded = flash.times(Color::WHITE.with_alpha(tint.alpha()));
                (
                    if solid { Op::Flash } else { Op::FadeFlash },
                    tint.times(Color::rgb(rest, rest, rest)),
                    faded.to_texel(),
                )
            }
        };
        Command::new(op, index, tint, extra)
    }
}
