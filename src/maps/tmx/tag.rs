//! The name and attributes of one XML element, as they are checked and then written out again.

use std::ops::RangeInclusive;

use quick_xml::events::BytesStart;
use tiled::{Color, FillMode, ObjectAlignment, TileRenderSize};

const MAX_ATTRIBUTES: usize = 64;
/// The most bytes in a value. Each object made from a template has a copy of the template's.
pub(super) const MAX_VALUE: usize = 1024;

pub(super) struct Tag {
    pub name: String,
    attributes: Vec<(String, String)>,
}

impl Tag {
    /// Names are read in lower case. Attributes of other namespaces are dropped, because the `tiled`
    /// crate would take them for Tiled's own.
    pub fn read(element: &BytesStart) -> Result<Self, String> {
        let not_xml = |error: quick_xml::Error| format!("not XML: {error}");
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).to_ascii_lowercase();
        let mut attributes = Vec::new();
        for (count, attribute) in element.attributes().enumerate() {
            if count == MAX_ATTRIBUTES {
                return Err(format!("too many attributes; expected at most {count}"));
            }
            let attribute = attribute.map_err(|error| not_xml(error.into()))?;
            let name = attribute.key.as_ref();
            if name.iter().all(u8::is_ascii_alphabetic) {
                attributes.push((text(name), attribute.unescape_value().map_err(not_xml)?.into()));
            }
        }
        Ok(Self { name: text(element.local_name().as_ref()), attributes })
    }

    /// An attribute, or nothing if it is absent.
    pub fn text(&self, name: &str) -> &str {
        self.attributes.iter().find(|(other, _)| other == name).map_or("", |(_, value)| value)
    }

    pub fn set(&mut self, name: &str, value: &str) -> &mut Self {
        self.attributes.retain(|(other, _)| other != name);
        self.attributes.push((name.into(), value.into()));
        self
    }

    /// Drops every other attribute.
    pub fn keep(&mut self, names: &[&str]) {
        self.attributes.retain(|(name, _)| names.contains(&name.as_str()));
    }

    pub fn only(&self, name: &str, drawn: &str, what: &str) -> Result<(), String> {
        match self.text(name) {
            value if value.is_empty() || value == drawn => Ok(()),
            value => Err(format!("{value:.20} {what} are not drawn; expected {drawn}")),
        }
    }

    /// A whole number that must be there.
    pub fn whole(&self, name: &str, range: &RangeInclusive<i32>) -> Result<i32, String> {
        let number = self.text(name).parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.outside(name, range))
    }

    /// Numbers that may be absent, or have fractions.
    pub fn optional(&self, names: &[&str], range: &RangeInclusive<i32>) -> Result<(), String> {
        let within =
            |number| (f64::from(*range.start())..=f64::from(*range.end())).contains(&number);
        let sound = |text: &str| text.is_empty() || text.parse().is_ok_and(within);
        let stray = names.iter().find(|name| !sound(self.text(name)));
        stray.map_or(Ok(()), |name| Err(self.outside(name, range)))
    }

    fn outside(&self, name: &str, range: &RangeInclusive<i32>) -> String {
        let (text, least, most) = (self.text(name), range.start(), range.end());
        format!("{name}=\"{text:.20}\"; expected a number from {least} to {most}")
    }

    /// The element to write, if each value has the form that its name calls for.
    pub fn checked(&self) -> Result<BytesStart<'_>, String> {
        for (name, value) in &self.attributes {
            let expected = match name.as_str() {
                _ if value.len() > MAX_VALUE => &format!("at most {MAX_VALUE} bytes"),
                "id" | "gid" | "visible" | "margin" | "spacing"
                    if value.parse::<u32>().is_err() =>
                {
                    "a whole number"
                }
                "opacity" | "rotation" | "parallaxx" | "parallaxy"
                    if !value.parse().is_ok_and(f32::is_finite) =>
                {
                    "a number such as 0.5"
                }
                "trans" | "tintcolor" if value.parse::<Color>().is_err() => {
                    "a colour such as #ff00ff"
                }
                "objectalignment" if value.parse::<ObjectAlignment>().is_err() => {
                    "a place such as topleft"
                }
                "tilerendersize" if value.parse::<TileRenderSize>().is_err() => "tile or grid",
                "fillmode" if value.parse::<FillMode>().is_err() => {
                    "stretch or preserve-aspect-fit"
                }
                _ => continue,
            };
            return Err(format!("{name:.20}=\"{value:.20}\"; expected {expected}"));
        }
        let attributes =
            self.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        Ok(BytesStart::new(&self.name).with_attributes(attributes))
    }
}
