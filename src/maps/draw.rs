//! Draws the part of a map that a camera sees.

use std::time::Duration;

use glam::{IVec2, Vec2, Vec2Swizzles, ivec2};

use super::model::{LayerContent, MapCell, TileMap};
use crate::gfx::{
    Animation, Camera, Color, DrawList, Frame, Rect, Renderer, Sprite, Style, Target,
};

const PINK: Color = Color::hex(0xff_40c0);

impl TileMap {
    /// Draws what `camera` sees. Its cells must be a whole multiple of the map's. `frame` chooses
    /// the sprite of an animated tile.
    pub fn draw(
        &self,
        list: &mut DrawList,
        camera: &Camera,
        frame: impl Fn(&Animation) -> &Sprite,
    ) {
        let zoom = camera.cell_size().x / self.cell_size.x;
        let put = |list: &mut DrawList, cell: &MapCell, rect: Rect, tint: Color| match self
            .tile(cell)
            .and_then(|tile| tile.animation.as_ref())
        {
            _ if rect.intersect(camera.viewport()).is_empty() => {}
            Some(animation) => list.sprite_in(
                frame(animation),
                rect,
                Style::tinted(tint).oriented(cell.orientation),
            ),
            None => list.fill(rect, PINK),
        };
        list.clipped(camera.viewport(), |list| {
            for layer in self.layers.iter().filter(|layer| layer.tint.alpha() > 0) {
                let camera = camera.scrolled_by(-layer.offset * zoom);
                match &layer.content {
                    LayerContent::Cells(mosaic) => self.in_order(&camera).for_each(|pos| {
                        if let Some(cell) = mosaic.get(pos).filter(|cell| cell.drawn) {
                            put(
                                list,
                                cell,
                                self.footprint(cell, camera.cell_rect(pos), zoom),
                                layer.tint,
                            );
                        }
                    }),
                    LayerContent::Objects(objects) => {
                        for object in objects {
                            let rect =
                                Rect::at(object.rect.min() * zoom, object.rect.size() * zoom);
                            let tint = layer.tint.times(Color::WHITE.with_alpha(object.opacity));
                            put(
                                list,
                                &object.cell,
                                rect.offset(camera.to_screen(Vec2::ZERO)),
                                tint,
                            );
                        }
                    }
                }
            }
        });
    }

    /// The whole map at 1:1, over black, as far as a [`Frame`] reaches.
    pub fn picture(&self) -> Frame {
        // Drawing a strip at a time keeps the draw list small.
        const STRIP: i32 = 256;
        let bounds = self.bounds();
        let mut frame = Frame::new(bounds.size());
        let width = frame.size().x;
        let (mut list, mut renderer) = (DrawList::new(IVec2::ZERO), Renderer::new());
        for (pixels, strip) in frame.pixels_mut().chunks_mut((width * STRIP) as usize).zip(0..) {
            let size = ivec2(width, pixels.len() as i32 / width);
            list.reset(size);
            let camera = Camera::new(list.bounds(), self.cell_size)
                .scrolled_by(bounds.min() + ivec2(0, strip * STRIP));
            self.draw(&mut list, &camera, |animation| animation.frame(Duration::ZERO));
            renderer.render(&list, Target::new(pixels, size, width as usize).expect("whole rows"));
        }
        frame
    }

    /// The cells whose tiles can show, in the order in which they are drawn.
    fn in_order(&self, camera: &Camera) -> impl Iterator<Item = IVec2> {
        let cells = camera.visible_cells().inset(-self.overhang).intersect(Rect::sized(self.cells));
        let reversed = self.reversed.into();
        cells
            .points()
            .map(move |pos| IVec2::select(reversed, cells.min() + cells.max() - 1 - pos, pos))
    }

    /// Where the tile of the cell that shows at `rect` goes.
    #[inline]
    fn footprint(&self, cell: &MapCell, rect: Rect, zoom: i32) -> Rect {
        let Some(tile) = self.tile(cell) else { return rect };
        let size = if cell.orientation.swaps_axes() { tile.size.yx() } else { tile.size } * zoom;
        Rect::at(ivec2(rect.x, rect.bottom() - size.y) + tile.offset * zoom, size)
    }
}
