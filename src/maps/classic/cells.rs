//! The rows of a `.map`.

use std::path::Path;

use glam::ivec2;

use super::most_common;
use crate::fault::Fault;
use crate::files;
use crate::maps::MAX_MAP_SIDE;
use crate::maps::model::MapCell;
use crate::world::Grid;

/// The side of a classic map, which is sometimes written on one line.
const CLASSIC_SIDE: usize = 40;

pub(super) fn read(path: &Path) -> Result<Grid<MapCell>, Fault> {
    let text = files::read_text(path)?;
    let limit = MAX_MAP_SIDE as usize;
    // The shape is settled first, so that nothing is allocated for a map that is too large.
    let rows = text.lines().zip(1..).filter(|(row, _)| !row.trim().is_empty());
    let widths: Vec<usize> =
        rows.clone().take(limit + 1).map(|(row, _)| row.split_whitespace().count()).collect();
    if let Some(((_, line), _)) = rows
        .clone()
        .zip(&widths)
        .enumerate()
        .find(|&(y, (_, &width))| y == limit || width > limit)
        .map(|found| found.1)
    {
        return Err(Fault::at(
            path,
            line,
            format!("too large; expected at most {limit} cells a side"),
        ));
    }
    let width = most_common(widths.iter().copied())
        .ok_or_else(|| Fault::new(path, "no cells; expected rows of TileID:TypeID"))?;

    let mut cells = Vec::with_capacity(widths.iter().sum());
    for ((row, line), &count) in rows.zip(&widths) {
        for word in row.split_whitespace() {
            let malformed =
                || Fault::at(path, line, format!("a cell is not TileID:TypeID: {:.20}", word));
            cells.push(cell(word).ok_or_else(malformed)?);
        }
        if count != width {
            return Err(Fault::at(
                path,
                line,
                format!("a row of {count} cells among rows of {width}"),
            ));
        }
    }
    let width = if widths == [CLASSIC_SIDE * CLASSIC_SIDE] { CLASSIC_SIDE } else { width };
    Ok(Grid::from_rows(ivec2(width as i32, (cells.len() / width) as i32), cells))
}

fn cell(word: &str) -> Option<MapCell> {
    let (tile, kind) = word.split_once(':')?;
    let (tile, kind) = (tile.parse().ok()?, kind.parse().ok()?);
    Some(MapCell { tile, kind, drawn: kind != 0, blocks: kind == 2, ..MapCell::default() })
}
