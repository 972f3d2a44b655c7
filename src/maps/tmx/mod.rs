//! Tiled's orthogonal maps, read by the `tiled` crate.

mod layers;
mod tag;
mod tilesets;
mod validate;

use std::io::Cursor;
use std::path::Path;

use glam::ivec2;
use tiled::{Loader, RenderOrder, ResourceReader};

use super::TileMap;
use crate::fault::Fault;
use crate::files;
use layers::Builder;
use validate::Validator;

/// Gives the bytes of a file.
type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>, Fault>;

pub(super) fn open(path: &Path, source: ReadFile) -> Result<TileMap, Fault> {
    let mut loader = Loader::with_reader(Reader { source, validator: Validator::default() });
    let map = loader.load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, path } => {
            err.downcast().map_or_else(|other| Fault::new(path, other), |fault| *fault)
        }
        other => Fault::new(path, other),
    })?;
    let mut builder = Builder::new(&map, source)?;
    builder.add_layers()?;
    let Builder { layers, marks, cells, tilesets, parallax, .. } = builder;
    let reversed = match map.render_order {
        RenderOrder::RightDown => [false, false],
        RenderOrder::RightUp => [false, true],
        RenderOrder::LeftDown => [true, false],
        RenderOrder::LeftUp => [true, true],
    };
    let cell_size = ivec2(map.tile_width as i32, map.tile_height as i32);
    let (overhang, (tiles, stray)) = (tilesets.overhang(), tilesets.finish());
    Ok(TileMap {
        cells: cells.size(),
        cell_size,
        warnings: stray.into_iter().chain(parallax).collect(),
        marks,
        tiles,
        layers,
        reversed,
        overhang,
    })
}

/// Validates each map, tileset and template on its way to the `tiled` crate.
struct Reader<'a> {
    source: ReadFile<'a>,
    validator: Validator,
}

impl ResourceReader for Reader<'_> {
    type Resource = Cursor<Vec<u8>>;
    type Error = Fault;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, Fault> {
        let text = files::decode_text(&(self.source)(path)?);
        self.validator.validate(path, &text).map(Cursor::new)
    }
}
