//! `deepwick check`: reads a file as the game would, and says what it is or what is wrong.

use std::path::Path;

use crate::fault::Fault;
use crate::game::content;
use crate::ui::Art;
use crate::{files, maps};

/// A one-line summary, and what was odd but no fault.
pub(super) fn check(path: &Path, tile_size: i32) -> Result<(String, Vec<Fault>), Fault> {
    if maps::is_map(path) {
        let map = maps::open(path, tile_size)?;
        return Ok((map.to_string(), map.warnings));
    }
    match files::extension(path).as_str() {
        _ if path.is_dir() => pack(&path.join("tiles.txt")),
        "txt" => pack(path),
        "ttf" | "otf" | "ttc" => {
            let face = files::read_typeface(path)?;
            Ok((format!("a font, {}", face.name().unwrap_or("with no name")), Vec::new()))
        }
        "png" | "bmp" | "gif" | "jpg" | "jpeg" | "tga" => {
            let size = files::read_image(path)?.size();
            Ok((format!("an image of {}x{} pixels", size.x, size.y), Vec::new()))
        }
        "toml" => {
            let rows = content::check(path, &files::read_text(path)?);
            let rows =
                rows.ok_or_else(|| Fault::new(path, "not named like a table in assets/content"))??;
            Ok((format!("a table of {rows} rows"), Vec::new()))
        }
        _ => Err(Fault::new(
            path,
            "not a kind of file that the game reads; expected a map, tiles.txt, a font, an image or a content table",
        )),
    }
}

fn pack(index: &Path) -> Result<(String, Vec<Fault>), Fault> {
    let pack = files::read_atlas(index)?;
    let known = Art::built_in().names();
    let mut notes = Vec::new();
    for (name, line) in pack.names().filter(|(name, _)| !known.contains(*name)) {
        let closest = known.iter().map(|other| (strsim::osa_distance(name, other), other)).min();
        let hint = closest
            .filter(|&(distance, _)| distance <= 1 + name.len() / 5)
            .map(|(_, other)| format!("; did you mean {other:?}?"));
        notes.push(Fault::at(
            index,
            line,
            format!("the game has no tile named {name:?}{}", hint.unwrap_or_default()),
        ));
    }
    let roots = known.iter().filter(|name| !name.contains('/'));
    let given = |root: &str| pack.names().any(|(name, _)| name.split('/').next() == Some(root));
    let lacking: Vec<&str> = roots.map(String::as_str).filter(|root| !given(root)).collect();
    let summary = format!("a pack of {} tiles", pack.names().count());
    if !lacking.is_empty() {
        notes.push(Fault::new(
            index,
            format!("it lacks these, which keep their built-in art: {}", lacking.join(" ")),
        ));
    }
    Ok((summary, notes))
}
