//! Authored tile maps. `.area`, `.map` and Tiled's `.tmx` are all read into one [`TileMap`].

mod classic;
mod draw;
mod model;
mod tmx;

use std::path::Path;

pub use model::TileMap;

use crate::fault::Fault;
use crate::files;

/// The least and the most pixels along the side of a cell.
pub(crate) const CELL_SIDES: std::ops::RangeInclusive<i32> = 4..=1024;
/// The most cells along the side of one map.
const MAX_MAP_SIDE: i32 = 4096;
/// The most cells held, over all layers, or over all the different maps of an area.
const MAX_CELLS: usize = 1 << 24;

/// Whether `path` is named like a map.
pub(crate) fn is_map(path: &Path) -> bool {
    matches!(files::extension(path).as_str(), "area" | "map" | "tmx")
}

/// Reads a map. `.area` and `.map` files do not record their `tile_size`; a `.tmx` ignores it.
pub fn open(path: &Path, tile_size: i32) -> Result<TileMap, Fault> {
    let tile_size = tile_size.clamp(*CELL_SIDES.start(), *CELL_SIDES.end());
    match files::extension(path).as_str() {
        "area" => classic::open_area(path, tile_size),
        "map" => classic::open_map(path, tile_size),
        "tmx" => tmx::open(path, &files::read),
        _ => Err(Fault::new(path, "not a map; expected a name that ends in .area, .map or .tmx")),
    }
}

/// The pithead above the mine, which the title screen shows.
pub(crate) fn pithead() -> TileMap {
    let read = |path: &Path| {
        Ok(match files::extension(path).as_str() {
            "tmx" => include_bytes!("../../assets/maps/pithead.tmx").to_vec(),
            _ => include_bytes!("../../assets/maps/pithead.png").to_vec(),
        })
    };
    tmx::open(Path::new("maps/pithead.tmx"), &read).expect("the built-in map")
}
