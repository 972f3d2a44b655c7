//! The mapping between a grid of cells and the screen.

use glam::{IVec2, Vec2};

use super::Rect;

/// Shows part of a grid in a viewport.
///
/// Cells are a whole number of pixels, and the camera scrolls by whole pixels, so neighbouring
/// cells always meet without a seam. World positions are in cells: `(2.5, 0.5)` is the middle of
/// cell `(2, 0)`.
///
/// ```
/// use deepwick::gfx::{Camera, Rect, ivec2, vec2};
///
/// let camera = Camera::new(Rect::new(0, 0, 320, 160), ivec2(32, 32))
///     .centred_on(vec2(20.5, 0.5))
///     .clamped_to(ivec2(80, 45));
/// assert_eq!(camera.cell_rect(ivec2(20, 0)), Rect::new(144, 0, 32, 32));
/// assert_eq!(camera.cell_at(ivec2(150, 5)), ivec2(20, 0));
/// assert_eq!(camera.visible_cells(), Rect::new(15, 0, 11, 5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    viewport: Rect,
    cell: IVec2,
    /// How many pixels of the world lie to the left of the viewport, and above it.
    scroll: IVec2,
}

impl Camera {
    /// A camera with cell `(0, 0)` at the top left. Cells are at least one pixel.
    pub fn new(viewport: Rect, cell_size: IVec2) -> Self {
        Self { viewport, cell: cell_size.max(IVec2::ONE), scroll: IVec2::ZERO }
    }

    /// The same camera with `world` at the viewport's top left corner.
    pub fn starting_at(self, world: Vec2) -> Self {
        Self { scroll: self.to_pixels(world), ..self }
    }

    /// The same camera with `world` in the middle of the viewport.
    pub fn centred_on(self, world: Vec2) -> Self {
        Self { scroll: self.to_pixels(world).saturating_sub(self.viewport.size() / 2), ..self }
    }

    /// The same camera, looking `pixels` further to the right and down.
    pub fn scrolled_by(self, pixels: IVec2) -> Self {
        Self { scroll: self.scroll.saturating_add(pixels), ..self }
    }

    /// The same camera, showing nothing outside a map of `cells`. A smaller map is centred.
    pub fn clamped_to(self, cells: IVec2) -> Self {
        let slack = cells.saturating_mul(self.cell).saturating_sub(self.viewport.size());
        let within = self.scroll.min(slack).max(IVec2::ZERO);
        Self { scroll: IVec2::select(slack.cmplt(IVec2::ZERO), slack / 2, within), ..self }
    }

    /// The part of the screen that shows the world.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// The size of a cell on the screen.
    pub fn cell_size(&self) -> IVec2 {
        self.cell
    }

    /// The pixel at which a world position shows.
    pub fn to_screen(&self, world: Vec2) -> IVec2 {
        self.to_pixels(world).saturating_add(self.origin())
    }

    /// The world position that shows at the top left corner of a pixel.
    pub fn to_world(&self, pixel: IVec2) -> Vec2 {
        pixel.saturating_sub(self.origin()).as_vec2() / self.cell.as_vec2()
    }

    /// The pixels of a cell.
    #[inline]
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        Rect::at(cell.saturating_mul(self.cell).saturating_add(self.origin()), self.cell)
    }

    /// The cell under a pixel.
    pub fn cell_at(&self, pixel: IVec2) -> IVec2 {
        pixel.saturating_sub(self.origin()).div_euclid(self.cell)
    }

    /// The cells of which any part is in the viewport.
    pub fn visible_cells(&self) -> Rect {
        if self.viewport.is_empty() {
            return Rect::default();
        }
        let last = self.cell_at(self.viewport.max() - 1);
        Rect::between(self.cell_at(self.viewport.min()), last.saturating_add(IVec2::ONE))
    }

    /// Where the world's origin is on the screen.
    #[inline]
    fn origin(&self) -> IVec2 {
        self.viewport.min().saturating_sub(self.scroll)
    }

    fn to_pixels(self, world: Vec2) -> IVec2 {
        (world * self.cell.as_vec2() + 0.5).floor().as_ivec2()
    }
}
