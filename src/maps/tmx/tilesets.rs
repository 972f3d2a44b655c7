//! Turns the tiles that a Tiled map uses into the model's, each once.

use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;
use tiled::{FillMode, PropertyValue, TileRenderSize, Tileset};

use super::ReadFile;
use crate::fault::Fault;
use crate::gfx::{Animation, Color, Image, Orientation, Rect, Sprite};
use crate::maps::model::{MapCell, MapTile};

/// The most pixels in all of a map's images.
const MAX_PIXELS: i32 = 2 * Image::MAX_PIXELS;
/// The most cells by which a tile may reach out of its own.
const MAX_OVERHANG: i32 = 256;
/// The most different tiles that a map may use, with any that its tilesets lack.
const MAX_TILES: usize = 1 << 20;

pub(super) struct Tilesets<'a> {
    map: &'a Path,
    source: ReadFile<'a>,
    cell_size: IVec2,
    images: FxHashMap<(PathBuf, Option<Color>), Image>,
    pixels: i32,
    /// By a tileset's address and a tile's id: the model's cell for it.
    known: FxHashMap<(usize, u32), MapCell>,
    tiles: Vec<MapTile>,
    overhang: i32,
    /// The pink square that every missing tile shares, and a warning about the first.
    stray: Option<(MapCell, Fault)>,
}

impl<'a> Tilesets<'a> {
    pub fn new(map: &'a Path, source: ReadFile<'a>, cell_size: IVec2) -> Self {
        let (images, known) = Default::default();
        Self {
            map,
            source,
            cell_size,
            images,
            pixels: 0,
            known,
            tiles: Vec::new(),
            overhang: 0,
            stray: None,
        }
    }

    /// A cell that shows one tile. `flips` are Tiled's: diagonal, horizontal and vertical.
    pub fn cell(&mut self, set: &Tileset, id: u32, flips: [bool; 3]) -> Result<MapCell, Fault> {
        let key = (std::ptr::from_ref(set).addr(), id);
        let cell = match self.known.get(&key) {
            Some(&cell) => cell,
            None if self.known.len() == MAX_TILES => {
                let problem = format!("too many different tiles; expected at most {MAX_TILES}");
                return Err(Fault::new(self.map, problem));
            }
            None => {
                let cell = self.load(set, id)?;
                *self.known.entry(key).or_insert(cell)
            }
        };
        let steps = [Orientation::transposed, Orientation::flipped_x, Orientation::flipped_y];
        let turns = steps.into_iter().zip(flips).filter(|step| step.1);
        Ok(MapCell {
            orientation: turns.fold(Orientation::UPRIGHT, |so_far, step| step.0(so_far)),
            ..cell
        })
    }

    /// A cell that shows a whole image.
    pub fn picture(&mut self, image: &tiled::Image, label: &str) -> Result<MapCell, Fault> {
        let sprite = Sprite::from(self.image(image)?);
        Ok(self.add(MapTile {
            size: sprite.size(),
            animation: Some(sprite.into()),
            offset: IVec2::ZERO,
            label: label.into(),
        }))
    }

    pub fn tile(&self, cell: MapCell) -> &MapTile {
        &self.tiles[cell.tile as usize]
    }

    pub fn overhang(&self) -> i32 {
        self.overhang
    }

    pub fn finish(self) -> (Vec<MapTile>, Option<Fault>) {
        (self.tiles, self.stray.map(|(_, warning)| warning))
    }

    fn add(&mut self, tile: MapTile) -> MapCell {
        self.tiles.push(tile);
        MapCell { tile: self.tiles.len() as i32 - 1, drawn: true, ..MapCell::default() }
    }

    fn missing(&mut self, set: &Tileset, id: u32) -> MapCell {
        if let Some((cell, _)) = self.stray {
            return cell;
        }
        let problem = match set.tile_width {
            0 => format!("no tileset has the gid {}, so it is drawn pink", id + 1),
            _ => format!("the tileset {:?} has no tile {id}, so it is drawn pink", set.name),
        };
        let cell = self.add(MapTile {
            animation: None,
            size: self.cell_size,
            offset: IVec2::ZERO,
            label: "missing tile".into(),
        });
        self.stray.insert((cell, Fault::new(self.map, problem))).0
    }

    fn load(&mut self, set: &Tileset, id: u32) -> Result<MapCell, Fault> {
        let Some(still) = self.sprite(set, id)? else { return Ok(self.missing(set, id)) };
        let data = set.get_tile(id);
        let mut frames = Vec::new();
        for frame in data.iter().filter_map(|data| data.animation.as_ref()).flatten() {
            frames.extend(
                self.sprite(set, frame.tile_id)?
                    .zip(Some(Duration::from_millis(frame.duration.into()))),
            );
        }
        let (size, offset) = self.placement(set, still.size());
        let reach = size.max_element() + offset.abs().max_element();
        let overhang = if (size, offset) == (self.cell_size, IVec2::ZERO) && size.x == size.y {
            0
        } else {
            (reach - 1) / self.cell_size.min_element() + 1
        };
        if overhang > MAX_OVERHANG {
            return Err(Fault::new(
                self.map,
                format!(
                    "tile {id} of {:?} is too large; expected it to reach at most {MAX_OVERHANG} cells",
                    set.name
                ),
            ));
        }
        self.overhang = self.overhang.max(overhang);

        let class = data.as_ref().map(|data| &data.user_type).filter(|class| !class.is_empty());
        let label =
            format!("{:.40} tile {id}, type {:.40}", set.name, class.map_or("none", |class| class));
        let animation = Some(Animation::new(frames).unwrap_or_else(|| still.into()));
        let blocks = data.and_then(|data| blocks(&data.properties)).or(blocks(&set.properties));
        Ok(MapCell {
            blocks: blocks == Some(true),
            ..self.add(MapTile { animation, size, offset, label })
        })
    }

    /// The size and offset on the map of a tile whose picture is `natural`.
    fn placement(&self, set: &Tileset, natural: IVec2) -> (IVec2, IVec2) {
        let (offset, cell) = (ivec2(set.offset_x, set.offset_y), self.cell_size);
        match (set.tile_render_size, set.fill_mode) {
            (TileRenderSize::Tile, _) => (natural, offset),
            (TileRenderSize::Grid, FillMode::Stretch) => (cell, offset * cell / natural),
            (TileRenderSize::Grid, _) => {
                let size = (natural.as_vec2() * (cell.as_vec2() / natural.as_vec2()).min_element())
                    .round()
                    .as_ivec2();
                (size, offset * size / natural + (cell - size) / ivec2(2, -2))
            }
        }
    }

    fn sprite(&mut self, set: &Tileset, id: u32) -> Result<Option<Sprite>, Fault> {
        if let Some(sheet) = &set.image {
            let image = self.image(sheet)?;
            let size = ivec2(set.tile_width as i32, set.tile_height as i32);
            let (margin, spacing) = (set.margin as i32, set.spacing as i32);
            let slots = ((image.size() - margin + spacing) / (size + spacing)).max(IVec2::ZERO);
            let view = |id: i32| {
                Rect::at(ivec2(id % slots.x, id / slots.x) * (size + spacing) + margin, size)
            };
            return Ok(
                (id < slots.element_product() as u32).then(|| Sprite::new(&image, view(id as i32)))
            );
        }
        let tile = set.get_tile(id);
        let Some((own, part)) =
            tile.as_ref().and_then(|tile| Some((tile.image.as_ref()?, tile.image_rect)))
        else {
            return Ok(None);
        };
        let image = self.image(own)?;
        let part = part
            .map(|part| Rect::new(part.x, part.y, part.width, part.height))
            .filter(|part| !part.is_empty());
        Ok(Some(Sprite::new(&image, part.unwrap_or(Rect::sized(image.size()))))
            .filter(|sprite| sprite.size().x > 0))
    }

    fn image(&mut self, file: &tiled::Image) -> Result<Image, Fault> {
        let key = file.transparent_colour.map(|key| Color::rgb(key.red, key.green, key.blue));
        let name = (file.source.clone(), key);
        if let Some(image) = self.images.get(&name) {
            return Ok(image.clone());
        }
        let unreadable = |error| Fault::new(&file.source, error);
        let bytes = (self.source)(&file.source)?;
        self.pixels += Image::measure(&bytes).map_err(unreadable)?.element_product();
        if self.pixels > MAX_PIXELS {
            return Err(Fault::new(
                self.map,
                format!("its images are too large; expected at most {MAX_PIXELS} pixels in all"),
            ));
        }
        let image = Image::decode(&bytes).map_err(unreadable)?;
        let image = key.map(|key| image.keyed(key)).unwrap_or(image);
        Ok(self.images.entry(name).or_insert(image).clone())
    }
}

/// The `blocks` property, if there is one. It is true unless it says otherwise.
pub(super) fn blocks(properties: &tiled::Properties) -> Option<bool> {
    // The first pass leaves only this property, with its name in lower case and its value as text.
    let PropertyValue::StringValue(text) = properties.get("blocks")? else { return None };
    let no = ["false", "no"].iter().any(|no| text.trim().eq_ignore_ascii_case(no));
    Some(!no && text.trim().parse() != Ok(0.0))
}
