//! A first pass over Tiled's XML. The `tiled` crate trusts sizes, inflates without bound, knows no
//! line numbers, and wants attributes that older files lack. This pass makes up for all four.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use base64::Engine;
use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use crate::fault::Fault;
use crate::maps::{CELL_SIDES, MAX_CELLS, MAX_MAP_SIDE};

const MAX_NESTING: usize = 32;
const MAX_ATTRIBUTES: usize = 64;
const MAX_FILES: usize = 256;
const MAX_LAYERS: usize = 256;
const MAX_OBJECTS: usize = 100_000;
/// The farthest that a position or a size may be from 0, in pixels.
const REACH: i32 = 1 << 22;

/// Counts what all the files of one map have asked for.
#[derive(Default)]
pub(super) struct Vetter {
    files: usize,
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
struct Open {
    name: Vec<u8>,
    /// The cells that it has, if it is a layer, its data or a chunk.
    cells: usize,
    /// Its text, if that is cells.
    data: Option<String>,
    offset: usize,
}

impl Vetter {
    /// The same document as the `tiled` crate needs it, or the first thing wrong with it.
    pub fn vet(&mut self, path: &Path, text: &str) -> Result<Vec<u8>, Fault> {
        count(&mut self.files, 1, MAX_FILES, "tilesets and templates")
            .map_err(|problem| Fault::new(path, problem))?;
        let (mut reader, mut writer) = (Reader::from_str(text), Writer::new(Vec::new()));
        let (mut open, mut rooted) = (vec![Open::default()], false);
        loop {
            let offset = reader.buffer_position() + 1;
            let fault = |problem: String| Fault::at_byte(path, text, offset, problem);
            let not_xml = |error: quick_xml::Error| fault(format!("not XML: {error}"));
            let mut write = |event: Event| writer.write_event(event).map_err(not_xml);
            let (event, depth) = (reader.read_event().map_err(not_xml)?, open.len());
            let (mut ends, parent) =
                (matches!(event, Event::Empty(_) | Event::End(_)), &mut open[depth - 1]);
            let end = match event {
                Event::Start(element) | Event::Empty(element) => {
                    if depth > MAX_NESTING || parent.data.is_some() {
                        return Err(fault(format!(
                            "nested too deeply; expected at most {MAX_NESTING} levels, and none in a layer's data"
                        )));
                    }
                    let mut own = Open {
                        name: element.local_name().as_ref().into(),
                        offset,
                        ..Open::default()
                    };
                    // The `tiled` crate takes the end tag of a tileset that has a source for the map's.
                    if !ends
                        && own.name == b"tileset"
                        && !Tag(&element).text("source").map_err(fault)?.is_empty()
                    {
                        reader.read_to_end(element.name()).map_err(not_xml)?;
                        ends = true;
                    }
                    let element = self.element(element, &mut own, parent).map_err(fault)?;
                    write(if ends { Event::Empty(element) } else { Event::Start(element) })?;
                    open.push(own);
                    rooted = true;
                    None
                }
                Event::Text(_) | Event::CData(_) => {
                    match &mut parent.data {
                        Some(data) => *data += &String::from_utf8_lossy(&event),
                        None => write(event)?,
                    }
                    None
                }
                Event::End(_) => Some(event),
                Event::Eof if depth == 1 && rooted => {
                    return Ok(writer.into_inner());
                }
                Event::Eof => {
                    return Err(Fault::at_byte(
                        path,
                        text,
                        text.trim_end().len(),
                        "it ends early; expected a whole Tiled XML file",
                    ));
                }
                _ => None,
            };
            if let Some(Open { data: Some(data), cells, offset, .. }) = open.pop_if(|_| ends) {
                self.data(data.trim(), cells)
                    .map_err(|problem| Fault::at_byte(path, text, offset, problem))?;
                write(Event::Text(BytesText::from_escaped(data)))?;
            }
            end.map_or(Ok(()), write)?;
        }
    }

    fn element<'a>(
        &mut self,
        element: BytesStart<'a>,
        own: &mut Open,
        parent: &Open,
    ) -> Result<BytesStart<'a>, String> {
        if let Some((count, attribute)) = element
            .attributes()
            .enumerate()
            .find(|(count, attribute)| *count == MAX_ATTRIBUTES || attribute.is_err())
        {
            return Err(attribute.map_or_else(
                |error| format!("not XML: {error}"),
                |_| format!("too many attributes; expected at most {count}"),
            ));
        }
        let tag = Tag(&element);
        let (sides, reach) = (1..=MAX_MAP_SIDE, -REACH..=REACH);
        match own.name.as_slice() {
            b"map" if self.files == 1 && self.layers == 0 && parent.name.is_empty() => {
                tag.only("orientation", "orthogonal", "maps")?;
                self.infinite = tag.text("infinite")? == "1";
                for (name, range) in [
                    ("width", &sides),
                    ("height", &sides),
                    ("tilewidth", &CELL_SIDES),
                    ("tileheight", &CELL_SIDES),
                ] {
                    tag.required(name, range)?;
                }
            }
            name @ (b"layer" | b"objectgroup" | b"imagelayer" | b"group")
                if parent.name != b"tile" =>
            {
                count(&mut self.layers, 1, MAX_LAYERS, "layers")?;
                tag.only("mode", "normal", "blend modes")?;
                tag.optional(&["offsetx", "offsety"], &(-REACH / 64..=REACH / 64))?;
                if tag.text("repeatx")? == "1" || tag.text("repeaty")? == "1" {
                    return Err("repeating image layers are not drawn".into());
                }
                if name == b"layer" && !self.infinite {
                    own.cells = self.size(tag)?;
                }
            }
            b"chunk" if self.infinite => {
                tag.optional(&["x", "y"], &(-MAX_MAP_SIDE..=MAX_MAP_SIDE))?;
                (own.cells, own.data) = (self.size(tag)?, Some(String::new()));
            }
            b"data" if parent.name == b"image" => {
                return Err("images inside the file are not read; expected a source".into());
            }
            b"data" => {
                (self.encoding, self.compression) =
                    (tag.text("encoding")?, tag.text("compression")?);
                if !matches!(self.encoding.as_str(), "csv" | "base64") {
                    return Err(
                        "layers in the XML encoding are not read; expected CSV or Base64".into()
                    );
                }
                (own.cells, own.data) = (parent.cells, (!self.infinite).then(String::new));
            }
            b"object" => {
                count(&mut self.objects, 1, MAX_OBJECTS, "objects")?;
                tag.optional(&["x", "y", "width", "height"], &reach)?;
            }
            b"tileoffset" => tag.optional(&["x", "y"], &(-4096..=4096))?,
            // Tiles are counted from the image itself, as Tiled does, so these values are not used.
            b"tileset" if tag.text("source")?.is_empty() => {
                tag.required("tilewidth", &sides).and(tag.required("tileheight", &sides))?;
                tag.optional(&["margin", "spacing"], &(0..=MAX_MAP_SIDE))?;
                return tag.with(&[("tilecount", "0"), ("columns", "1")]);
            }
            b"image" => return tag.with(&[("width", "0"), ("height", "0")]),
            _ => {}
        }
        Ok(element)
    }

    fn size(&mut self, tag: Tag) -> Result<usize, String> {
        let sides = 1..=MAX_MAP_SIDE;
        let cells = (tag.required("width", &sides)? * tag.required("height", &sides)?) as usize;
        // The `tiled` crate keeps a chunk in blocks of 16 by 16.
        let kept = if self.infinite { cells.max(256) } else { cells };
        count(&mut self.cells, kept, MAX_CELLS, "cells").map(|()| cells)
    }

    /// Checks that a layer's data has as many cells as the layer, and keeps none of it.
    fn data(&self, text: &str, expected: usize) -> Result<(), String> {
        let found = match self.encoding.as_str() {
            "csv" => match text.split(',').find(|cell| cell.trim().parse::<u32>().is_err()) {
                Some(cell) => return Err(format!("a cell is not a number: {:.20}", cell.trim())),
                None => text.split(',').count(),
            },
            _ => {
                let damaged =
                    |error: &dyn std::fmt::Display| format!("the layer's data is damaged: {error}");
                let bytes = base64::engine::general_purpose::STANDARD
                    .decode(text)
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
            std::cmp::Ordering::Equal => Ok(()),
        }
    }
}

fn count(total: &mut usize, more: usize, limit: usize, what: &str) -> Result<(), String> {
    *total += more;
    if *total > limit { Err(format!("too many {what}; expected at most {limit}")) } else { Ok(()) }
}

#[derive(Clone, Copy)]
struct Tag<'a, 'b>(&'a BytesStart<'b>);

impl<'b> Tag<'_, 'b> {
    /// An attribute, or nothing if it is absent.
    fn text(self, name: &str) -> Result<String, String> {
        let attribute =
            self.0.try_get_attribute(name).map_err(|error| format!("not XML: {error}"))?;
        Ok(attribute
            .map(|attribute| String::from_utf8_lossy(&attribute.value).into_owned())
            .unwrap_or_default())
    }

    fn only(self, name: &str, drawn: &str, what: &str) -> Result<(), String> {
        match self.text(name)? {
            value if value.is_empty() || value == drawn => Ok(()),
            value => Err(format!("{value:.20} {what} are not drawn; expected {drawn}")),
        }
    }

    fn required(self, name: &str, range: &RangeInclusive<i32>) -> Result<i32, String> {
        let (text, (least, most)) = (self.text(name)?, (*range.start(), *range.end()));
        let number =
            text.parse::<f64>().ok().filter(|number| (least.into()..=most.into()).contains(number));
        number.map(|number| number as i32).ok_or_else(|| {
            format!("{name}=\"{text:.20}\"; expected a number from {least} to {most}")
        })
    }

    fn optional(self, names: &[&str], range: &RangeInclusive<i32>) -> Result<(), String> {
        names.iter().try_for_each(|name| {
            if self.text(name)?.is_empty() { Ok(()) } else { self.required(name, range).map(drop) }
        })
    }

    /// The same element with some attributes set.
    fn with(self, values: &[(&str, &str)]) -> Result<BytesStart<'b>, String> {
        let mut element = self.0.clone();
        element.clear_attributes().extend_attributes(values.iter().copied());
        for attribute in self.0.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| format!("not XML: {error}"))?;
            if values.iter().all(|(name, _)| name.as_bytes() != attribute.key.as_ref()) {
                // The writer puts every value in double quotes.
                let value = String::from_utf8_lossy(&attribute.value).replace('"', "&quot;");
                element.push_attribute((attribute.key.as_ref(), value.as_bytes()));
            }
        }
        Ok(element)
    }
}
