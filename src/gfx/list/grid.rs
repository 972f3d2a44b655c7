//! A whole layer of tiles or text cells in one call. The tiles of a row share their clipping and
//! their bands, so those are worked out once.

use glam::{IVec2, ivec2};

use super::command::{Area, BAND_HEIGHT, Command};
use super::stamp::{Stamp, Stretch};
use super::{DrawList, bands_of};
use crate::gfx::{Camera, Paint, Rect, Sprite, Target};

impl DrawList {
    /// Stretches a sprite over each cell that `camera` shows, and clips them to its viewport. `tile`
    /// gives the sprite and paint of a cell, if it has one.
    ///
    /// The pixels are those of [`sprite_in`](Self::sprite_in) for each cell, and the list is built
    /// a little faster.
    ///
    /// ```
    /// use deepwick::gfx::{Camera, Color, DrawList, Image, Sprite, Style, ivec2};
    ///
    /// let grass = Sprite::from(Image::from_fn(ivec2(16, 16), |_| Color::hex(0x306020))?);
    /// let mut list = DrawList::new(ivec2(640, 480));
    /// let camera = Camera::new(list.bounds(), ivec2(32, 32));
    /// list.tiles(&camera, |cell| (cell.y >= 10).then_some((&grass, Style::PLAIN)));
    /// assert_eq!(list.len(), 20 * 5);
    /// # Ok::<(), deepwick::gfx::ImageError>(())
    /// ```
    pub fn tiles<'a, P: Into<Paint>>(
        &mut self,
        camera: &Camera,
        mut tile: impl FnMut(IVec2) -> Option<(&'a Sprite, P)>,
    ) {
        self.clipped(camera.viewport(), |list| {
            let (cells, size) = (list.cells_in_clip(camera), camera.cell_size());
            if let Some(grid) = list.even_grid(camera, cells) {
                list.add_grid(grid, |list, cell| {
                    tile(cell)
                        .and_then(|(sprite, paint)| list.command_for(sprite, size, paint.into()))
                });
            } else {
                for (cell, (sprite, paint)) in
                    cells.points().filter_map(|cell| Some((cell, tile(cell)?)))
                {
                    list.sprite_in(sprite, camera.cell_rect(cell), paint);
                }
            }
        });
    }

    /// The cells of `camera` that touch the clip.
    pub(in crate::gfx) fn cells_in_clip(&self, camera: &Camera) -> Rect {
        let clip = self.clip();
        if clip.is_empty() {
            return Rect::default();
        }
        Rect::between(
            camera.cell_at(clip.min()),
            camera.cell_at(clip.max() - 1).saturating_add(IVec2::ONE),
        )
    }

    /// Where `cells` lie on the target, unless a scale makes them uneven or they are huge.
    pub(in crate::gfx) fn even_grid(&self, camera: &Camera, cells: Rect) -> Option<Grid> {
        let first = self.to_pixels(camera.cell_rect(cells.min()));
        let unscaled = self.transform.is_none_or(|transform| transform.scale == 1.0);
        let across = cells.size().saturating_sub(IVec2::ONE).saturating_mul(first.size());
        let shown = [first, first.offset(across)].iter().all(|&cell| self.visible(cell).is_some());
        (unscaled && shown && first.size().max_element() <= Target::MAX_SIDE)
            .then_some(Grid { cells, first })
    }

    /// The command for a sprite stretched to `size`, which is still to be given its place.
    #[inline(always)]
    pub(in crate::gfx) fn command_for(
        &mut self,
        sprite: &Sprite,
        size: IVec2,
        paint: Paint,
    ) -> Option<Command> {
        let (orientation, sampling) = (paint.style.orientation, paint.sampling);
        let key = Stamp::quick_key(sprite, size, orientation, sampling);
        let index = match self.stamp_index.guess(key) {
            Some(index) => index,
            None if sprite.view().is_empty() => return None,
            None => self.list_stamp(key, sprite, sampling, Stretch::new(size, orientation)),
        };
        Some(paint.command(index))
    }

    /// Adds the command that `command_at` gives for each cell. It may draw within the cell itself.
    #[inline(always)]
    pub(in crate::gfx) fn add_grid(
        &mut self,
        Grid { cells, first }: Grid,
        mut command_at: impl FnMut(&mut Self, IVec2) -> Option<Command>,
    ) {
        let (mut row, clip) = (std::mem::take(&mut self.row), self.clip);
        for (y, top) in
            (cells.y..cells.bottom()).zip((first.y..clip.bottom()).step_by(first.h as usize))
        {
            let (mut left, mut width) = (first.x, 0);
            for x in cells.x..cells.right() {
                if let Some(command) = command_at(self, ivec2(x, y)) {
                    let (from, to) = (left.max(clip.x), (left + first.w).min(clip.x + clip.w));
                    let area = Area { left: from as u16, right: to as u16, top: 0, bottom: 0 };
                    row.push(Command { area, origin: [left as i16, 0], ..command });
                    width += to - from;
                }
                left += first.w;
            }
            for piece in bands_of(Rect { y: top, h: first.h, ..clip }.intersect(clip)) {
                let (bin, above) =
                    (&mut self.bins[piece.y as usize / BAND_HEIGHT], piece.y % BAND_HEIGHT as i32);
                let Area { top: first_row, bottom, .. } = Area::of(Rect { y: above, ..piece });
                let origin_y = (top - piece.y + above) as i16;
                bin.pixels += (width * piece.h) as usize;
                bin.commands.extend(row.iter().map(|command| Command {
                    area: Area { top: first_row, bottom, ..command.area },
                    origin: [command.origin[0], origin_y],
                    ..*command
                }));
            }
            self.len += row.len();
            row.clear();
        }
        self.row = row;
    }
}

/// Cells of one size, which all touch the clip.
#[derive(Clone, Copy)]
pub(in crate::gfx) struct Grid {
    cells: Rect,
    /// Where the top left one is, in pixels of the target.
    first: Rect,
}
