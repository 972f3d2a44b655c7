//! Flattens Tiled's tree of layers into the model's list.

use glam::{IVec2, Vec2, ivec2, vec2};
use tiled::{ChunkData, DrawOrder, LayerType, ObjectAlignment, ObjectShape, TileLayer};

use super::ReadFile;
use super::tilesets::{Tilesets, blocks};
use crate::fault::Fault;
use crate::gfx::{Color, Rect};
use crate::maps::model::{ChunkedGrid, Layer, LayerContent, MapCell, Object};
use crate::maps::{MAX_CELLS, MAX_MAP_SIDE};
use crate::world::Grid;

pub(super) struct Builder<'a> {
    map: &'a tiled::Map,
    /// The cells of the map, as Tiled numbers them. An infinite map may start anywhere.
    pub cells: Rect,
    pub tilesets: Tilesets<'a>,
    pub layers: Vec<Layer>,
    pub marks: Vec<(String, IVec2)>,
    /// A warning about the first layer whose parallax is left out.
    pub parallax: Option<Fault>,
}

/// What a layer takes from the groups that it is in.
#[derive(Clone, Copy)]
struct Inherited {
    offset: Vec2,
    tint: Color,
    opacity: f32,
    blocks: bool,
}

impl<'a> Builder<'a> {
    pub fn new(map: &'a tiled::Map, source: ReadFile<'a>) -> Result<Self, Fault> {
        let mut grids = Vec::new();
        tile_layers(&mut map.layers(), &mut grids);
        let chunk = ivec2(ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
        let mut chunks: Vec<IVec2> = Vec::new();
        for layer in &grids {
            if let TileLayer::Infinite(layer) = layer {
                chunks.extend(layer.chunks().map(|(place, _)| IVec2::from(place)));
            }
        }
        let cells = match (
            chunks.iter().copied().reduce(IVec2::min),
            chunks.iter().copied().reduce(IVec2::max),
        ) {
            (Some(min), Some(max)) => Rect::between(min * chunk, (max + 1) * chunk),
            _ => Rect::new(0, 0, map.width as i32, map.height as i32),
        };
        if cells.size().max_element() > MAX_MAP_SIDE {
            let Rect { w, h, .. } = cells;
            return Err(Fault::new(
                &map.source,
                format!("its chunks span {w}x{h} cells; expected at most {MAX_MAP_SIDE} a side"),
            ));
        }
        if cells.size().element_product() as usize * grids.len() > MAX_CELLS {
            return Err(Fault::new(
                &map.source,
                format!("too many cells; expected at most {MAX_CELLS}"),
            ));
        }
        let tilesets = Tilesets::new(
            &map.source,
            source,
            ivec2(map.tile_width as i32, map.tile_height as i32),
        );
        Ok(Self { map, cells, tilesets, layers: Vec::new(), marks: Vec::new(), parallax: None })
    }

    pub fn add_layers(&mut self) -> Result<(), Fault> {
        let plain =
            Inherited { offset: Vec2::ZERO, tint: Color::WHITE, opacity: 1.0, blocks: false };
        self.map.layers().try_for_each(|layer| self.add(layer, plain))
    }

    /// A hidden layer is kept with no opacity, because it may still block.
    fn add(&mut self, layer: tiled::Layer, outer: Inherited) -> Result<(), Fault> {
        let tint =
            layer.tint_color.map_or(Color::WHITE, |c| Color::rgba(c.red, c.green, c.blue, c.alpha));
        let own = Inherited {
            offset: outer.offset + vec2(layer.offset_x, layer.offset_y),
            tint: outer.tint.times(tint),
            opacity: if layer.visible { outer.opacity * layer.opacity } else { 0.0 },
            blocks: blocks(&layer.properties).unwrap_or(outer.blocks),
        };
        if own.opacity > 0.0 && (layer.parallax_x, layer.parallax_y) != (1.0, 1.0) {
            let problem = format!("the layer {:?} is drawn without its parallax", layer.name);
            self.parallax.get_or_insert(Fault::new(&self.map.source, problem));
        }
        let content = match layer.layer_type() {
            LayerType::Group(group) => {
                return group.layers().try_for_each(|layer| self.add(layer, own));
            }
            LayerType::Tiles(tiles) => {
                LayerContent::Cells(ChunkedGrid::whole(self.grid(&tiles, own)?))
            }
            LayerType::Objects(group) => {
                let mut objects: Vec<tiled::Object> =
                    group.objects().filter(|object| object.visible).collect();
                if group.draw_order == DrawOrder::TopDown {
                    objects.sort_by(|a, b| a.y.total_cmp(&b.y));
                }
                let placed =
                    objects.iter().filter_map(|object| self.object(object, own).transpose());
                LayerContent::Objects(placed.collect::<Result<_, _>>()?)
            }
            LayerType::Image(picture) => {
                let Some(image) = &picture.image else { return Ok(()) };
                let cell = self.tilesets.picture(image, &layer.name)?;
                let rect = Rect::at(self.to_map(Vec2::ZERO), self.tilesets.tile(cell).size);
                LayerContent::Objects(vec![Object { cell, rect, opacity: u8::MAX }])
            }
        };
        let tint = own.tint.times(Color::WHITE.with_alpha(byte(own.opacity)));
        self.layers.push(Layer { content, offset: nearest(own.offset), tint });
        Ok(())
    }

    fn grid(&mut self, layer: &TileLayer, own: Inherited) -> Result<Grid<MapCell>, Fault> {
        let mut cells = Vec::with_capacity(self.cells.size().element_product() as usize);
        for pos in self.cells.points() {
            cells.push(match layer.get_tile(pos.x, pos.y) {
                None => MapCell { tile: -1, ..MapCell::default() },
                Some(tile) => {
                    let cell = self.tilesets.cell(
                        tile.get_tileset(),
                        tile.id(),
                        [tile.flip_d, tile.flip_h, tile.flip_v],
                    )?;
                    MapCell { blocks: cell.blocks || own.blocks, ..cell }
                }
            });
        }
        Ok(Grid::from_rows(self.cells.size(), cells))
    }

    /// A tile object. Shapes are the editor's notes: they are not drawn, and named ones are marks.
    fn object(&mut self, object: &tiled::Object, own: Inherited) -> Result<Option<Object>, Fault> {
        let refuse =
            |what| Err(Fault::new(&self.map.source, format!("object {}: {what}", object.id())));
        let place = vec2(object.x, object.y);
        let (tile, size) = match (object.get_tile(), &object.shape) {
            (Some(tile), &ObjectShape::Rect { width, height }) => (tile, vec2(width, height)),
            (_, ObjectShape::Text { .. }) if own.opacity > 0.0 => {
                return refuse("text objects are not drawn; hide it or its layer");
            }
            _ => {
                self.marks.push((object.name.clone(), self.to_map(place + own.offset)));
                return Ok(None);
            }
        };
        if object.rotation % 90.0 != 0.0 {
            return refuse("rotated objects are not drawn, except by quarter turns");
        }
        let set = tile.get_tileset();
        let cell = self.tilesets.cell(set, tile.id(), [tile.flip_d, tile.flip_h, tile.flip_v])?;
        let model = self.tilesets.tile(cell);
        let size = Vec2::select(size.cmpgt(Vec2::ZERO), size, model.size.as_vec2());
        let corner = model.offset.as_vec2() * size / model.size.as_vec2().max(Vec2::ONE)
            - size * anchor(set.object_alignment);
        let quarters = (object.rotation / 90.0).rem_euclid(4.0) as i32;
        let [a, b] = [corner, corner + size]
            .map(|point| place + (0..quarters).fold(point, |point, _| point.perp()));
        let cell = MapCell {
            orientation: cell.orientation.turned(quarters),
            blocks: blocks(&object.properties).unwrap_or(cell.blocks || own.blocks),
            ..cell
        };
        let rect = Rect::between(self.to_map(a.min(b)), self.to_map(a.max(b)));
        Ok(Some(Object { cell, rect, opacity: byte(object.opacity) }))
    }

    /// A position in Tiled's pixels as one in the model's.
    fn to_map(&self, point: Vec2) -> IVec2 {
        nearest(point)
            - self.cells.min() * ivec2(self.map.tile_width as i32, self.map.tile_height as i32)
    }
}

fn tile_layers<'a>(
    layers: &mut dyn Iterator<Item = tiled::Layer<'a>>,
    found: &mut Vec<TileLayer<'a>>,
) {
    for layer in layers {
        match layer.layer_type() {
            LayerType::Group(group) => tile_layers(&mut group.layers(), found),
            LayerType::Tiles(tiles) => found.push(tiles),
            LayerType::Objects(_) | LayerType::Image(_) => {}
        }
    }
}

/// The point of a tile object that its position names, as a fraction of its size.
fn anchor(alignment: ObjectAlignment) -> Vec2 {
    use ObjectAlignment::*;
    let across = match alignment {
        Unspecified | TopLeft | Left | BottomLeft => 0.0,
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
    };
    let down = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        Unspecified | BottomLeft | Bottom | BottomRight => 1.0,
    };
    vec2(across, down)
}

fn nearest(point: Vec2) -> IVec2 {
    const FARTHEST: f32 = (1 << 24) as f32;
    (point + 0.5).floor().clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST)).as_ivec2()
}

fn byte(fraction: f32) -> u8 {
    (fraction * 255.0).round() as u8
}
