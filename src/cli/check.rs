//! `deepwick check`: reads a file as the game would, and says what it is or what is wrong.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::fault::Fault;
use crate::game::{Game, content};
use crate::store::{OldReplay, Opened, Replay, Save, read_scores};
use crate::ui::Art;
use crate::ui::settings::Settings;
use crate::{files, maps};

/// The most unknown names that are listed for one pack.
const MOST_STRANGERS: usize = 500;

/// A one-line summary, and what was odd but no fault.
pub(super) fn check(path: &Path, tile_size: i32) -> Result<(String, Vec<Fault>), Fault> {
    if maps::is_map(path) {
        let map = maps::open(path, tile_size)?;
        return Ok((map.to_string(), map.warnings));
    }
    match files::extension(path).as_str() {
        _ if path.is_dir() => pack(&path.join("tiles.txt")),
        extension if extension == "replay" || signed(path, Replay::SIGNATURE) => {
            Ok(match Replay::open(path)? {
                Opened::Playable(playable) => (replay(&playable), Vec::new()),
                Opened::Old(old) => old_replay(path, &old),
            })
        }
        extension if matches!(extension, "save" | "backup") || signed(path, Save::SIGNATURE) => {
            Ok((format!("a save of {}", run(&Save::read(path)?.game)), Vec::new()))
        }
        "jsonl" => {
            let (scores, faults) = read_scores(path)?;
            let summary = format!("a list of {} scores", scores.len());
            faults.into_iter().next().map_or(Ok((summary, Vec::new())), Err)
        }
        "txt" => pack(path),
        "ttf" | "otf" | "ttc" => {
            let face = files::read_typeface(path)?;
            Ok((format!("a font, {}", face.name().unwrap_or("with no name")), Vec::new()))
        }
        "png" | "bmp" | "gif" | "jpg" | "jpeg" | "tga" => {
            let size = files::read_image(path)?.size();
            Ok((format!("an image of {}x{} pixels", size.x, size.y), Vec::new()))
        }
        "toml" => match content::check(path, &files::read_text(path)?) {
            Some(rows) => Ok((format!("a table of {} rows", rows?), Vec::new())),
            None => {
                let mistake = Settings::read(path).1.into_iter().next();
                mistake.map_or(Ok(("settings".into(), Vec::new())), Err)
            }
        },
        _ => Err(Fault::new(
            path,
            "not a kind of file that the game reads; expected a map, tiles.txt, a font, an image, a content table, settings, a save, a replay or scores",
        )),
    }
}

pub(super) fn replay(replay: &Replay) -> String {
    format!("a replay of {}; all {} actions match", run(&replay.last), replay.actions.len())
}

/// A summary, and then every action.
pub(super) fn old_replay(path: &Path, old: &OldReplay) -> (String, Vec<Fault>) {
    let (seed, count, release) = (old.seed, old.actions.len(), old.edition.release());
    let summary = format!(
        "a replay of seed {seed}, with {count} actions; it was made under other rules, and {release} can show it"
    );
    (summary, old.actions.iter().map(|action| Fault::new(path, format!("turn {action}"))).collect())
}

fn run(game: &Game) -> String {
    let seen = game.observe();
    let fate = seen.ending.map_or("alive".into(), |ending| ending.to_string().to_lowercase());
    format!("seed {}, floor {}, turn {}, {fate}", seen.seed, seen.depth, seen.turn)
}

/// Saves and replays are known by their first words, because `--record` takes any name.
fn signed(path: &Path, signature: &str) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
        && files::decode_text(&start).starts_with(signature)
}

fn pack(index: &Path) -> Result<(String, Vec<Fault>), Fault> {
    let pack = files::read_atlas(index)?;
    let known = Art::built_in().names();
    let mut notes = Vec::new();
    for (name, line) in pack.names().filter(|(name, _)| !known.contains(*name)).take(MOST_STRANGERS)
    {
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
