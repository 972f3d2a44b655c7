//! `deepwick check`: reads a file as the game would, and says what it is or what is wrong.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::summary::Summary;
use crate::content::{Content, ContentLayer, FILES};
use crate::fault::Fault;
use crate::game::{Edition, Observation};
use crate::store::{OldReplay, OpenedReplay, Replay, Save, read_scores};
use crate::ui::context::{Art, Settings};
use crate::{files, maps};

/// The most unknown names that are listed for one pack.
const MAX_UNKNOWN_NAMES: usize = 500;

pub(super) fn check(path: &Path, tile_size: i32) -> Result<Summary, Vec<Fault>> {
    let in_folder = FILES.iter().map(|file| path.join(file)).filter(|file| file.exists());
    let tables: Vec<PathBuf> = match ContentLayer::table_of(path) {
        Some(_) => vec![path.into()],
        None if path.join("tiles.txt").exists() => Vec::new(),
        None => in_folder.collect(),
    };
    if tables.is_empty() {
        other_file(path, tile_size).map_err(|fault| vec![fault])
    } else {
        content(path, &tables)
    }
}

/// Loads `tables` together with the built-in content, as the game would.
fn content(path: &Path, tables: &[PathBuf]) -> Result<Summary, Vec<Fault>> {
    let mut layer = ContentLayer::default();
    for table in tables {
        layer = layer.with(table, files::read_text(table).map_err(|fault| vec![fault])?);
    }
    let rows = layer.count_rows();
    Content::load(&[ContentLayer::built_in().without_copies_in(&layer), layer])?;
    match (tables.len(), rows) {
        (_, 0) => Err(vec![Fault::new(path, "it is empty; expected a table for each id")]),
        (1, _) => Ok(Summary::new(path, format!("a table of {rows} rows"))),
        (count, _) => Ok(Summary::new(path, format!("{count} tables of {rows} rows in all"))),
    }
}

fn other_file(path: &Path, tile_size: i32) -> Result<Summary, Fault> {
    if maps::is_map(path) {
        let map = maps::open(path, tile_size)?;
        return Ok(Summary::new(path, map.to_string()).with_warnings(map.warnings));
    }
    match files::extension(path).as_str() {
        _ if path.is_dir() => pack(path, &path.join("tiles.txt")),
        extension if extension == "replay" || starts_with(path, Replay::SIGNATURE) => {
            Ok(match Replay::open(&Content::built_in(), path)? {
                OpenedReplay::Playable(playable) => replay(path, &playable),
                OpenedReplay::Old(old) => old_replay(path, &old),
            })
        }
        extension
            if matches!(extension, "save" | "backup") || starts_with(path, Save::SIGNATURE) =>
        {
            Ok(Summary::new(
                path,
                format!(
                    "a save of {}",
                    describe_run(&Save::read(&Content::built_in(), path)?.game.observe())
                ),
            ))
        }
        "jsonl" => {
            let (scores, faults) = read_scores(path)?;
            match faults.into_iter().next() {
                Some(fault) => Err(fault),
                None => Ok(Summary::new(path, format!("a list of {} scores", scores.len()))),
            }
        }
        "txt" => pack(path, path),
        "ttf" | "otf" | "ttc" => {
            let face = files::read_typeface(path)?;
            Ok(Summary::new(path, format!("a font, {}", face.name().unwrap_or("with no name"))))
        }
        "png" | "bmp" | "gif" | "jpg" | "jpeg" | "tga" => {
            let size = files::read_image(path)?.size();
            Ok(Summary::new(path, format!("an image of {}x{} pixels", size.x, size.y)))
        }
        "toml" => match Settings::read(path).1.into_iter().next() {
            Some(fault) => Err(fault),
            None => Ok(Summary::new(path, "settings")),
        },
        _ => Err(Fault::new(
            path,
            "not a kind of file that the game reads; expected a map, tiles.txt, a font, an image, a content table, settings, a save, a replay or scores",
        )),
    }
}

fn replay(path: &Path, replay: &Replay) -> Summary {
    let (run, count) = (describe_run(&replay.last), replay.actions());
    let mut heading = format!("a replay of {run}, with {count} actions");
    if replay.edition != Edition::of(&replay.last.content) {
        heading += &format!("; it can be watched, and {} can verify it", replay.edition.release());
    }
    Summary::new(path, heading)
}

pub(super) fn verified_replay(path: &Path, replay: &Replay) -> Summary {
    let (run, count) = (describe_run(&replay.last), replay.actions());
    Summary::new(path, format!("a replay of {run}; all {count} actions match"))
}

/// A summary, and then every action.
pub(super) fn old_replay(path: &Path, old: &OldReplay) -> Summary {
    let (seed, count, release) = (old.seed, old.actions.len(), old.edition.release());
    let heading = format!(
        "a replay of seed {seed}, with {count} actions; it was made under other rules, and {release} can show it"
    );
    let mut summary = Summary::new(path, heading);
    for action in &old.actions {
        summary.add_detail(path, format!("turn {action}"));
    }
    summary
}

fn describe_run(seen: &Observation) -> String {
    let fate =
        seen.ending.map_or("alive".into(), |ending| ending.words(&seen.content).to_lowercase());
    format!("seed {}, floor {}, turn {}, {fate}", seen.seed, seen.depth, seen.turn)
}

/// Saves and replays are known by their first words, because `--record` takes any name.
fn starts_with(path: &Path, signature: &str) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
        && files::decode_text(&start).starts_with(signature)
}

/// `path` is what the user named: the `index` or its folder.
fn pack(path: &Path, index: &Path) -> Result<Summary, Fault> {
    let pack = files::read_atlas(index)?;
    let known = Art::built_in(&Content::built_in()).names();
    let mut warnings = Vec::new();
    for (name, line) in
        pack.names().filter(|(name, _)| !known.contains(*name)).take(MAX_UNKNOWN_NAMES)
    {
        let closest = known.iter().map(|other| (strsim::osa_distance(name, other), other)).min();
        let hint = closest
            .filter(|&(distance, _)| distance <= 1 + name.len() / 5)
            .map(|(_, other)| format!("; did you mean {other:?}?"));
        warnings.push(Fault::at(
            index,
            line,
            format!("the game has no tile named {name:?}{}", hint.unwrap_or_default()),
        ));
    }
    let roots = known.iter().filter(|name| !name.contains('/'));
    let given = |root: &str| pack.names().any(|(name, _)| name.split('/').next() == Some(root));
    let lacking: Vec<&str> = roots.map(String::as_str).filter(|root| !given(root)).collect();
    let heading = format!("a pack of {} tiles", pack.names().count());
    let mut summary = Summary::new(path, heading).with_warnings(warnings);
    if !lacking.is_empty() {
        let names = lacking.join(" ");
        summary
            .add_detail(index, format!("it lacks these, which keep their built-in art: {names}"));
    }
    Ok(summary)
}
