//! What every kind of map becomes.

use glam::IVec2;

use crate::fault::Fault;
use crate::gfx::{Animation, Color, Orientation, Rect};
use crate::world::{Grid, Pos};

/// Layers of tiles on one grid.
#[derive(Debug)]
pub struct TileMap {
    /// The number of columns and rows.
    pub cells: IVec2,
    /// The size of a cell in pixels.
    pub cell_size: IVec2,
    /// Mistakes in the files that did not stop them from loading.
    pub warnings: Vec<Fault>,
    /// Named points, in pixels.
    pub marks: Vec<(String, IVec2)>,
    pub(super) tiles: Vec<MapTile>,
    pub(super) layers: Vec<Layer>,
    /// Whether columns, and rows, are drawn from the last to the first.
    pub(super) reversed: [bool; 2],
    /// The most cells by which a tile reaches out of its own.
    pub(super) overhang: i32,
}

/// One picture of a tileset.
#[derive(Debug)]
pub(super) struct MapTile {
    /// `None` for one that the tileset lacks, which is drawn as a pink square.
    pub animation: Option<Animation>,
    /// Its size on the map. It stands on the bottom left corner of its cell, moved by `offset`.
    pub size: IVec2,
    pub offset: IVec2,
    /// What the status line calls it.
    pub label: String,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MapCell {
    /// An index into the map's tiles. One that is out of range is drawn as a pink square.
    pub tile: i32,
    /// The TypeID, in the formats that have one.
    pub kind: i32,
    pub orientation: Orientation,
    pub drawn: bool,
    pub blocks: bool,
}

#[derive(Debug)]
pub(super) struct Layer {
    pub content: LayerContent,
    pub offset: IVec2,
    /// Its alpha is the layer's opacity.
    pub tint: Color,
}

#[derive(Debug)]
pub(super) enum LayerContent {
    Cells(ChunkedGrid),
    Objects(Vec<Object>),
}

/// A grid made of equal pieces. A piece that is used many times is held once.
#[derive(Debug)]
pub(super) struct ChunkedGrid {
    pub pieces: Vec<Grid<MapCell>>,
    /// Which piece is where. One of another size is cut, or leaves cells empty.
    pub layout: Grid<u32>,
    pub piece_size: IVec2,
}

/// A tile at any place and size.
#[derive(Debug)]
pub(super) struct Object {
    pub cell: MapCell,
    pub rect: Rect,
    pub opacity: u8,
}

impl ChunkedGrid {
    pub fn whole(cells: Grid<MapCell>) -> Self {
        Self {
            piece_size: cells.size().max(IVec2::ONE),
            layout: Grid::new(IVec2::ONE, 0),
            pieces: vec![cells],
        }
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&MapCell> {
        let piece = *self.layout.get(pos.div_euclid(self.piece_size))?;
        self.pieces[piece as usize].get(pos.rem_euclid(self.piece_size))
    }
}

impl TileMap {
    /// The pixels of the whole map, with any layer that is moved past its edge.
    pub fn bounds(&self) -> Rect {
        let offsets = || self.layers.iter().map(|layer| layer.offset);
        let min = offsets().fold(IVec2::ZERO, IVec2::min);
        let max = offsets().fold(IVec2::ZERO, IVec2::max);
        Rect::between(min, self.cells * self.cell_size + max)
    }

    /// Whether a walker cannot enter a cell. The outside of the map blocks.
    pub fn blocks(&self, pos: Pos) -> bool {
        !Rect::sized(self.cells).contains(pos) || self.stack(pos).any(|cell| cell.blocks)
    }

    /// Whether anything is drawn on a cell.
    pub fn is_drawn(&self, pos: Pos) -> bool {
        self.stack(pos).any(|cell| cell.drawn)
    }

    /// The topmost tile of a cell, and its type.
    pub fn describe(&self, pos: Pos) -> String {
        let Some(cell) = self.stack(pos).max_by_key(|cell| cell.drawn) else {
            return "empty".into();
        };
        let what = match self.tile(cell).filter(|tile| cell.drawn && !tile.label.is_empty()) {
            Some(tile) => tile.label.clone(),
            None if cell.tile < 0 && !cell.drawn => "empty".into(),
            None => format!("tile {}, type {}", cell.tile, cell.kind),
        };
        if self.blocks(pos) { what + ", blocks" } else { what }
    }

    #[inline]
    pub(super) fn tile(&self, cell: &MapCell) -> Option<&MapTile> {
        self.tiles.get(usize::try_from(cell.tile).ok()?)
    }

    /// What is on a cell, from the bottom up. An object is on each cell whose middle it covers.
    fn stack(&self, pos: Pos) -> impl Iterator<Item = &MapCell> {
        let middle = pos.saturating_mul(self.cell_size).saturating_add(self.cell_size / 2);
        self.layers.iter().flat_map(move |layer| {
            let (cell, objects) = match &layer.content {
                LayerContent::Cells(mosaic) => (mosaic.get(pos), &[][..]),
                LayerContent::Objects(objects) => (None, &objects[..]),
            };
            let covering = objects
                .iter()
                .filter(move |object| object.rect.offset(layer.offset).contains(middle));
            cell.into_iter().chain(covering.map(|object| &object.cell))
        })
    }
}

impl std::fmt::Display for TileMap {
    /// A one-line summary.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (cells, pixels, layers) = (self.cells, self.bounds(), self.layers.len());
        let plural = if layers == 1 { "" } else { "s" };
        write!(
            f,
            "a map of {}x{} cells, {}x{} pixels, {layers} layer{plural}",
            cells.x, cells.y, pixels.w, pixels.h
        )
    }
}
