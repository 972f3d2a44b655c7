//! A first pass over Tiled's XML. The `tiled` crate trusts sizes, inflates without bound, knows no
//! line numbers, and is strict about much that is never drawn. So it is given only what this pass
//! has checked and written out again.

use std::io::Read;
use std::path::Path;

use base64::Engine;
use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use super::tag::{MAX_VALUE, Tag};
use crate::fault::Fault;
use crate::maps::{CELL_SIDES, MAX_CELLS, MAX_MAP_SIDE};

const MAX_NESTING: usize = 32;
const MAX_FILES: usize = 256;
const MAX_TILESETS: usize = 256;
/// The most `tile` and `frame` elements.
const MAX_LISTED: usize = 1 << 18;
const MAX_LAYERS: usize = 256;
const MAX_OBJECTS: usize = 100_000;
/// The farthest that a position or a size may be from 0, in pixels.
const REACH: i32 = 1 << 22;
/// Goes before a map's own tilesets, and takes the cells that the `tiled` crate would leave empty
/// because they are in none. No other tileset has tiles without a size.
const NO_TILESET: &str =
    r#"tileset firstgid="1" tilewidth="0" tileheight="0" tilecount="0" columns="1""#;

/// Counts what all the files of one map have asked for.
#[derive(Default)]
pub(super) struct Validator {
    files: usize,
    tilesets: usize,
    tiles: usize,
    layers: usize,
    objects: usize,
    cells: usize,
    infinite: bool,
    /// How the current layer's data is written.
    encoding: String,
    compression: String,
}

/// An element that has not ended yet.
#[derive(Default)]
struct OpenElement {
    name: String,
    /// The cells that it has, if it is a layer, its data or a chunk.
    cells: usize,
    /// Its text, if that is cells.
    data: Option<String>,
    offset: usize,
}

impl Validator {
    /// The same document as the `tiled` crate needs it, or the first thing wrong with it.
    pub fn validate(&mut self, path: &Path, text: &str) -> Result<Vec<u8>, Fault> {
        let (mut reader, mut writer) = (Reader::from_str(text), Writer::new(Vec::new()));
        reader.expand_empty_elements(true).trim_text(true);
        let mut open = vec![OpenElement::default()];
        loop {
            let rest = text.get(reader.buffer_position()..).unwrap_or_default();
            let offset = text.len() - rest.trim_start().len();
            let fault = |problem: String| Fault::at_byte(path, text, offset, problem);
            let not_xml = |error: quick_xml::Error| fault(format!("not XML: {error}"));
            let mut write = |event: Event| writer.write_event(event).map_err(not_xml);
            let (event, depth) = (reader.read_event().map_err(not_xml)?, open.len());
            let parent = &mut open[depth - 1];
            match event {
                Event::Start(element) => {
                    if depth > MAX_NESTING || parent.data.is_some() {
                        return Err(fault(format!(
                            "nested too deeply; expected at most {MAX_NESTING} levels, and none in a layer's data"
                        )));
                    }
                    let mut tag = Tag::read(&element).map_err(fault)?;
                    let mut own =
                        OpenElement { name: tag.name.clone(), offset, ..OpenElement::default() };
                    if !self.element(&mut tag, &mut own, parent).map_err(fault)? {
                        reader.read_to_end(element.name()).map_err(not_xml)?;
                    } else if depth > 1 && tag.name == "tileset" && !tag.text("source").is_empty() {
                        // The `tiled` crate would take this one's end tag for the map's.
                        reader.read_to_end(element.name()).map_err(not_xml)?;
                        write(Event::Empty(tag.checked().map_err(fault)?))?;
                    } else {
                        write(Event::Start(tag.checked().map_err(fault)?))?;
                        if own.name == "map" {
                            write(Event::Empty(BytesStart::from_content(NO_TILESET, 7)))?;
                        }
                        open.push(own);
                    }
                }
                Event::Text(_) | Event::CData(_) => match &mut parent.data {
                    Some(data) => *data += &String::from_utf8_lossy(&event),
                    None if parent.name == "property" && event.len() <= MAX_VALUE => write(event)?,
                    None => {}
                },
                Event::End(_) => {
                    let OpenElement { name, data, cells, offset } = open.pop().unwrap_or_default();
                    if let Some(data) = data {
                        let data = self
                            .data(data, cells)
                            .map_err(|problem| Fault::at_byte(path, text, offset, problem))?;
                        write(Event::Text(BytesText::from_escaped(data)))?;
                    }
                    write(Event::End(BytesEnd::new(name)))?;
                    if open.len() <= 1 {
                        return Ok(writer.into_inner());
                    }
                }
                Event::Eof => {
                    return Err(Fault::at_byte(
                        path,
                        text,
                        text.trim_end().len(),
                        "it ends early; expected a whole Tiled XML file",
                    ));
                }
                _ => {}
            }
        }
    }

    /// Checks an element, and says whether it bears on what is drawn or what blocks.
    fn element(
        &mut self,
        tag: &mut Tag,
        own: &mut OpenElement,
        parent: &OpenElement,
    ) -> Result<bool, String> {
        let (sides, reach) = (1..=MAX_MAP_SIDE, -REACH..=REACH);
        if parent.name.is_empty() && own.name != "map" {
            count(&mut self.files, 1, MAX_FILES, "tilesets and templates")?;
        }
        match (parent.name.as_str(), own.name.as_str()) {
            ("", "map") => {
                tag.only("orientation", "orthogonal", "maps")?;
                self.infinite = tag.text("infinite") == "1";
                for (name, range) in [
                    ("width", &sides),
                    ("height", &sides),
                    ("tilewidth", &CELL_SIDES),
                    ("tileheight", &CELL_SIDES),
                ] {
                    tag.whole(name, range)?;
                }
            }
            ("map" | "group", name @ ("layer" | "objectgroup" | "imagelayer" | "group")) => {
                count(&mut self.layers, 1, MAX_LAYERS, "layers")?;
                tag.only("mode", "normal", "blend modes")?;
                tag.optional(&["offsetx", "offsety"], &(-REACH / 64..=REACH / 64))?;
                if tag.text("repeatx") == "1" || tag.text("repeaty") == "1" {
                    return Err("repeating image layers are not drawn".into());
                }
                if name == "layer" && !self.infinite {
                    own.cells =
                        (tag.whole("width", &sides)? * tag.whole("height", &sides)?) as usize;
                }
            }
            ("layer", "data") => {
                [self.encoding, self.compression] =
                    ["encoding", "compression"].map(|name| tag.text(name).to_lowercase());
                tag.keep(&[]);
                tag.set("encoding", &self.encoding);
                if !self.compression.is_empty() {
                    tag.set("compression", &self.compression);
                }
                if !matches!(self.encoding.as_str(), "csv" | "base64") {
                    return Err(
                        "layers in the XML encoding are not read; expected CSV or Base64".into()
                    );
                }
                count(&mut self.cells, parent.cells, MAX_CELLS, "cells")?;
                (own.cells, own.data) = (parent.cells, (!self.infinite).then(String::new));
            }
            ("data", "chunk") => {
                // The `tiled` crate keeps every block of 16 by 16 that a chunk touches.
                let (mut cells, mut kept) = (1, 1);
                for (start, length) in [("x", "width"), ("y", "height")] {
                    let start = tag.whole(start, &(-MAX_MAP_SIDE..=MAX_MAP_SIDE))?;
                    let length = tag.whole(length, &sides)? as usize;
                    cells *= length;
                    kept *= (start.rem_euclid(16) as usize + length).next_multiple_of(16);
                }
                count(&mut self.cells, kept, MAX_CELLS, "cells")?;
                (own.cells, own.data) = (cells, Some(String::new()));
            }
            ("objectgroup" | "template", "object") => {
                count(
                    &mut self.objects,
                    usize::from(parent.name != "template"),
                    MAX_OBJECTS,
                    "objects",
                )?;
                tag.optional(&["x", "y", "width", "height"], &reach)?;
            }
            ("" | "map" | "template", "tileset") => {
                count(
                    &mut self.tilesets,
                    usize::from(parent.name == "map"),
                    MAX_TILESETS,
                    "tilesets",
                )?;
                if !parent.name.is_empty() {
                    tag.whole("firstgid", &(1..=i32::MAX))?;
                }
                if parent.name.is_empty() || tag.text("source").is_empty() {
                    tag.whole("tilewidth", &sides).and(tag.whole("tileheight", &sides))?;
                    tag.optional(&["margin", "spacing"], &(0..=MAX_MAP_SIDE))?;
                    // Tiles are counted from the image itself, as Tiled does.
                    tag.set("tilecount", "0").set("columns", "1");
                } else {
                    tag.keep(&["firstgid", "source"]);
                }
            }
            ("tileset", "tile") | ("animation", "frame") => {
                count(&mut self.tiles, 1, MAX_LISTED, "tiles and frames listed")?;
                let needed: &[_] =
                    if own.name == "tile" { &["id"] } else { &["tileid", "duration"] };
                needed.iter().try_for_each(|name| tag.whole(name, &(0..=i32::MAX)).map(drop))?;
            }
            ("tileset", "tileoffset") => {
                tag.whole("x", &(-4096..=4096)).and(tag.whole("y", &(-4096..=4096)))?;
            }
            ("tileset" | "tile" | "imagelayer", "image") => {
                match (tag.text("source"), tag.text("format")) {
                    // Tiled writes this for an image layer that has no image yet.
                    ("", "") if parent.name == "imagelayer" => return Ok(false),
                    ("", _) => {
                        return Err("images inside the file are not read; expected a source".into());
                    }
                    _ => _ = tag.set("width", "0").set("height", "0"),
                }
            }
            ("properties", "property") if tag.text("name").eq_ignore_ascii_case("blocks") => {
                tag.set("name", "blocks").keep(&["name", "value"]);
            }
            ("object", "text") => tag.keep(&[]),
            ("", "template") | ("tile", "animation") => {}
            (
                "tileset" | "tile" | "layer" | "objectgroup" | "imagelayer" | "group" | "object",
                "properties",
            ) => {}
            ("", other) => {
                return Err(format!(
                    "<{other:.20}> at the top; expected Tiled's <map>, <tileset> or <template>"
                ));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Checks that a layer's data has as many cells as the layer, and gives it back tidied.
    fn data(&self, mut text: String, expected: usize) -> Result<String, String> {
        if self.encoding == "base64" {
            text.retain(|c| !c.is_whitespace());
        }
        let found = match self.encoding.as_str() {
            "csv" => match text.split(',').find(|cell| cell.trim().parse::<u32>().is_err()) {
                Some(cell) => return Err(format!("a cell is not a number: {:.20}", cell.trim())),
                None => text.split(',').count(),
            },
            _ => {
                let damaged =
                    |error: &dyn std::fmt::Display| format!("the layer's data is damaged: {error}");
                let bytes = base64::engine::general_purpose::STANDARD
                    .decode(&text)
                    .map_err(|error| damaged(&error))?;
                let plain: Box<dyn Read> = match self.compression.as_str() {
                    "" => Box::new(&bytes[..]),
                    "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&bytes[..])),
                    "gzip" => Box::new(flate2::bufread::GzDecoder::new(&bytes[..])),
                    "zstd" => Box::new(
                        zstd::Decoder::with_buffer(&bytes[..]).map_err(|error| damaged(&error))?,
                    ),
                    other => {
                        return Err(format!(
                            "{other:.20} compression; expected zlib, gzip or zstd"
                        ));
                    }
                };
                let mut bounded = plain.take(expected as u64 * 4 + 4);
                std::io::copy(&mut bounded, &mut std::io::sink())
                    .map_err(|error| damaged(&error))? as usize
                    / 4
            }
        };
        match found.cmp(&expected) {
            std::cmp::Ordering::Less => Err(format!("{found} cells where {expected} are needed")),
            std::cmp::Ordering::Greater => {
                Err(format!("more than the {expected} cells that are needed"))
            }
            std::cmp::Ordering::Equal => Ok(text),
        }
    }
}

fn count(total: &mut usize, more: usize, limit: usize, what: &str) -> Result<(), String> {
    *total += more;
    if *total > limit { Err(format!("too many {what}; expected at most {limit}")) } else { Ok(()) }
}
