//! `.map` files of `TileID:TypeID` cells, and the `.area` files that arrange them.

mod area;
mod cells;
mod paths;

use std::path::{Path, PathBuf};

use glam::IVec2;

use super::model::{ChunkedGrid, Layer, LayerContent, MapCell, MapTile, TileMap};
use crate::fault::Fault;
use crate::files;
use crate::gfx::{Color, Image, Rect, Sprite, ivec2};
use crate::world::Grid;
pub(super) use area::open_area;

/// Reads one map by itself. It names no tileset, so it takes that of an area beside it.
pub(super) fn open_map(path: &Path, side: i32) -> Result<TileMap, Fault> {
    let mosaic = ChunkedGrid::whole(cells::read(path)?);
    let (tiles, warnings) = match area::tileset_beside(path) {
        Some((tileset, guess)) => (cut(&files::read_image(&tileset)?, side), Vec::from_iter(guess)),
        None => (
            placeholder_tiles(side),
            vec![Fault::new(
                path,
                "no .area beside it names a tileset, so tiles are plain colours",
            )],
        ),
    };
    Ok(assemble(mosaic, &[path.into()], tiles, side, warnings))
}

/// `paths` are those of the mosaic's pieces.
fn assemble(
    mosaic: ChunkedGrid,
    paths: &[PathBuf],
    tiles: Vec<MapTile>,
    side: i32,
    mut warnings: Vec<Fault>,
) -> TileMap {
    let stray = |piece: &Grid<MapCell>| {
        let beyond = |cell: &&MapCell| cell.drawn && !(0..tiles.len() as i32).contains(&cell.tile);
        piece.values().iter().find(beyond).map(|cell| cell.tile)
    };
    warnings.extend(mosaic.pieces.iter().zip(paths).find_map(|(piece, path)| {
        let (tile, count) = (stray(piece)?, tiles.len());
        Some(Fault::new(path, format!("TileID {tile} is beyond the tileset's {count} tiles of {side} pixels, and is drawn pink")))
    }));
    TileMap {
        cells: mosaic.layout.size() * mosaic.piece_size,
        cell_size: IVec2::splat(side),
        warnings,
        marks: Vec::new(),
        tiles,
        layers: vec![Layer {
            content: LayerContent::Cells(mosaic),
            offset: IVec2::ZERO,
            tint: Color::WHITE,
        }],
        reversed: [false; 2],
        overhang: 0,
    }
}

/// The whole tiles of a tileset, row by row.
fn cut(image: &Image, side: i32) -> Vec<MapTile> {
    let size = IVec2::splat(side);
    let tile = |slot: IVec2| MapTile {
        animation: Some(Sprite::new(image, Rect::at(slot * side, size)).into()),
        size,
        offset: IVec2::ZERO,
        label: String::new(),
    };
    Rect::sized(image.size() / side).points().map(tile).collect()
}

/// A different plain colour for each of the first 4,096 TileIDs.
fn placeholder_tiles(side: i32) -> Vec<MapTile> {
    let color = |at: IVec2| {
        Color::hex(((at.x as u32 + 1).wrapping_mul(0x9e37_79b9) >> 8 & 0x7f_7f7f) + 0x30_3030)
    };
    let image = Image::from_fn(ivec2(4096, 1), color).expect("a small image");
    cut(&image, 1).into_iter().map(|tile| MapTile { size: IVec2::splat(side), ..tile }).collect()
}

/// The value that comes most often. Of several, it is the one that comes first.
fn most_common<T: Copy + Eq + std::hash::Hash>(
    values: impl Iterator<Item = T> + Clone,
) -> Option<T> {
    let mut counts = std::collections::HashMap::<T, usize>::new();
    values.clone().for_each(|value| *counts.entry(value).or_default() += 1);
    values.min_by_key(|value| std::cmp::Reverse(counts[value]))
}
