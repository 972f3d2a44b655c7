//! The map as plain text.

use super::scene::NoAnimation;
use super::scene::Scene;
use crate::game::Observation;
use crate::gfx::Rect;

/// The rows of the map that have anything in them, in glyphs.
pub fn text_map(seen: &Observation) -> Vec<String> {
    let mut scene = Scene::default();
    scene.show(seen, Rect::sized(seen.cells.size()), &NoAnimation);
    let mut glyphs = seen.cells.map(|_| ' ');
    scene.below.iter().chain(&scene.above).for_each(|thing| glyphs[thing.pos] = thing.icon.glyph);
    let rows = glyphs.values().chunks(glyphs.size().x as usize);
    rows.map(|row| String::from_iter(row).trim_end().to_owned())
        .filter(|row| !row.is_empty())
        .collect()
}
