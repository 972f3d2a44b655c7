//! Sprite sheets: an image cut into a grid by cell size, margin and spacing.

use glam::{IVec2, ivec2};

use super::{Image, Rect, Sprite};

/// An image cut into cells of one size, numbered from 0 in reading order. Cheap to clone.
///
/// ```
/// use deepwick::gfx::{Color, Image, Sheet, ivec2};
///
/// let image = Image::from_fn(ivec2(54, 52), |_| Color::WHITE)?;
/// let sheet = Sheet::spaced(&image, ivec2(16, 24), ivec2(1, 1), ivec2(2, 2))?;
/// assert_eq!((sheet.columns(), sheet.rows()), (3, 2));
/// assert_eq!(sheet.get(4).unwrap().size(), ivec2(16, 24));
/// assert!(sheet.at(ivec2(3, 0)).is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    image: Image,
    cell: IVec2,
    margin: IVec2,
    spacing: IVec2,
    /// The number of columns and of rows, each at least 1.
    grid: IVec2,
}

/// Why an image cannot be cut into cells.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SheetError {
    /// The cell size is empty.
    #[error("cells of {}x{} pixels; expected at least 1 a side", .0.x, .0.y)]
    CellSize(IVec2),
    /// The margin is negative.
    #[error("a margin of {}x{} pixels; expected 0 or more", .0.x, .0.y)]
    Margin(IVec2),
    /// The spacing is negative.
    #[error("a spacing of {}x{} pixels; expected 0 or more", .0.x, .0.y)]
    Spacing(IVec2),
    /// The image has no room for even one cell.
    #[error(
        "no cell of {}x{} pixels fits in an image of {}x{} after a margin of {}x{}",
        .cell.x, .cell.y, .image.x, .image.y, .margin.x, .margin.y
    )]
    NoCell {
        /// The size of the image.
        image: IVec2,
        /// The size of a cell.
        cell: IVec2,
        /// The margin.
        margin: IVec2,
    },
}

impl Sheet {
    /// Cuts `image` into cells that touch each other, starting at its top left corner.
    pub fn new(image: &Image, cell: IVec2) -> Result<Self, SheetError> {
        Self::spaced(image, cell, IVec2::ZERO, IVec2::ZERO)
    }

    /// Cuts `image` into cells that start `margin` from its top left corner, `spacing` apart.
    ///
    /// Every whole cell counts, so the image need not have a margin at its right and bottom.
    pub fn spaced(
        image: &Image,
        cell: IVec2,
        margin: IVec2,
        spacing: IVec2,
    ) -> Result<Self, SheetError> {
        if cell.min_element() < 1 {
            return Err(SheetError::CellSize(cell));
        }
        if margin.min_element() < 0 {
            return Err(SheetError::Margin(margin));
        }
        if spacing.min_element() < 0 {
            return Err(SheetError::Spacing(spacing));
        }
        let after_first = (image.size() - margin).saturating_sub(cell);
        if after_first.min_element() < 0 {
            return Err(SheetError::NoCell { image: image.size(), cell, margin });
        }
        let grid = after_first / cell.saturating_add(spacing) + 1;
        Ok(Self { image: image.clone(), cell, margin, spacing, grid })
    }

    /// The width and height of each cell.
    pub fn cell_size(&self) -> IVec2 {
        self.cell
    }

    /// How many cells are in a row.
    pub fn columns(&self) -> i32 {
        self.grid.x
    }

    /// How many rows there are.
    pub fn rows(&self) -> i32 {
        self.grid.y
    }

    /// How many cells there are. It is at least 1.
    pub fn count(&self) -> usize {
        self.grid.element_product() as usize
    }

    /// The cell with this number, if there is one.
    pub fn get(&self, index: usize) -> Option<Sprite> {
        (index < self.count()).then(|| self.numbered(index))
    }

    /// The cell in column `place.x` and row `place.y`, if there is one.
    pub fn at(&self, place: IVec2) -> Option<Sprite> {
        Rect::sized(self.grid).contains(place).then(|| Sprite::new(&self.image, self.rect(place)))
    }

    /// Every cell, in reading order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Sprite> + DoubleEndedIterator + Clone {
        (0..self.count()).map(|index| self.numbered(index))
    }

    /// Whether the grid accounts for the whole image: what is left after the last column and the
    /// last row is nothing, a margin or one spacing. If not, one of the numbers may be wrong.
    pub fn fits_exactly(&self) -> bool {
        let left = self.image.size() - self.rect(self.grid - 1).max();
        (left.cmpeq(IVec2::ZERO) | left.cmpeq(self.margin) | left.cmpeq(self.spacing)).all()
    }

    fn numbered(&self, index: usize) -> Sprite {
        let index = index as i32;
        Sprite::new(&self.image, self.rect(ivec2(index % self.grid.x, index / self.grid.x)))
    }

    fn rect(&self, place: IVec2) -> Rect {
        Rect::at(self.margin + place * self.cell.saturating_add(self.spacing), self.cell)
    }
}
