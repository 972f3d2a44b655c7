//! Saves of each format that has been released. Their fixtures are never written again.

use std::fs;
use std::path::{Path, PathBuf};

use deepwick::bot::{Bot, PlayStyle};
use deepwick::content::{Disguise, Gift, Item, Monster, Piece, Region, Row, Terrain};
use deepwick::game::{Action, Ending, Game};
use deepwick::store::{Autosaver, Replay, Save};
use serde_json::{Value, json};

use super::{files, fixture, new_home, play, restored, stored, with_a_run};
use crate::CONTENT;

/// The fixture of release 0.1, and every scene of its format.
fn first_release() -> Vec<PathBuf> {
    let scenes = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenes")).unwrap();
    let mut paths: Vec<PathBuf> = scenes.map(|entry| entry.unwrap().path()).collect();
    paths.push(fixture("1.save"));
    paths.retain(|path| fs::read(path).unwrap().starts_with(b"deepwick save 1 "));
    assert!(paths.len() >= 9);
    paths
}

fn json_of(path: &Path) -> Value {
    serde_json::from_str(fs::read_to_string(path).unwrap().lines().nth(1).unwrap()).unwrap()
}

fn cells_of(grid: &Value) -> Vec<&Value> {
    let stretches: Vec<(usize, usize)> = serde_json::from_value(grid["stretches"].clone()).unwrap();
    stretches.into_iter().flat_map(|(value, length)| vec![&grid["values"][value]; length]).collect()
}

/// Compares each field of `old`, but for those that are named.
fn assert_kept(old: &Value, new: &Value, except: &[&str], path: &Path) {
    for (field, value) in old.as_object().unwrap() {
        assert!(except.contains(&field.as_str()) || new[field] == *value, "{path:?}: {field}");
    }
}

/// Opening a save looks round, so a cell that is in sight may be known better than it was.
fn assert_same_floor(old: &Value, game: &Game, path: &Path) {
    let (new, seen) = (stored(game), game.observe());
    for grid in ["cells", "memory"] {
        assert_eq!(old[grid]["size"], new[grid]["size"]);
        let cells = cells_of(&old[grid]).into_iter().zip(cells_of(&new[grid]));
        for ((old, new), known) in cells.zip(seen.cells.values()) {
            let same_terrain = old["terrain"] == new["terrain"] || old["terrain"].is_null();
            assert!(old == new || known.in_sight && same_terrain, "{path:?}: {old} became {new}");
        }
    }
}

#[test]
fn a_save_of_the_first_release_opens_whole() {
    for path in &first_release() {
        let (save, whole) = (Save::read(&CONTENT, path).unwrap(), json_of(path));
        let (old, new) = (&whole["game"], stored(&save.game));
        assert_eq!(json!(save.messages), whole["messages"]);
        assert_kept(old, &new, &["kit", "actors", "items", "cells", "memory"], path);
        assert_same_floor(old, &save.game, path);

        assert_kept(&old["kit"], &new["hero"], &["lantern", "raised", "gloom"], path);
        let lantern = if old["kit"]["lantern"] == "shuttered" { "shuttered" } else { "open" };
        assert_eq!((&new["hero"]["lantern"], &new["hero"]["gloom"]), (&json!(lantern), &json!(0)));

        let pairs = |list: &str| {
            let (old, new) = (old[list].as_array().unwrap(), new[list].as_array().unwrap());
            assert_eq!(old.len(), new.len(), "{path:?}: {list}");
            old.iter().zip(new)
        };
        for (before, after) in pairs("actors") {
            assert_kept(before, after, &["last_seen"], path);
            assert!([&before["last_seen"], &old["turn"]].contains(&&after["last_seen"]));
        }
        for (before, after) in pairs("items") {
            assert_kept(before, after, &["shunned"], path);
            assert_eq!(before["shunned"], after["unwanted"]);
        }
    }
}

#[test]
fn the_gifts_and_gear_of_the_first_release_keep_their_worth() {
    let seen = Save::read(&CONTENT, &fixture("1.save")).unwrap().game.observe();
    assert_eq!((seen.depth, seen.player.health, seen.oil, seen.gold), (8, 31, 591, 117));
    let stats = seen.player.stats;
    // These are the numbers of release 0.1.
    assert!(stats.full_health >= 46 && stats.defence >= 4, "{stats:?}");
    assert!(stats.damage.least >= 8 && stats.damage.most >= 11, "{stats:?}");
}

/// The hero is given health to spare, so that the test does not depend on the balance.
#[test]
fn a_bot_plays_on_from_each_save_of_the_first_release_to_a_new_floor() {
    for path in first_release() {
        let mut game = Save::read(&CONTENT, &path).unwrap().game;
        let (depth, mut bot) = (game.depth(), Bot::new(PlayStyle::Diver, 1));
        for _ in 0..5000 {
            let seen = game.observe();
            if seen.depth > depth || seen.ending.is_some() {
                break;
            }
            if seen.player.health < seen.player.stats.full_health {
                let mut healed = stored(&game);
                healed["actors"][0]["health"] = 1000.into();
                game = restored(healed).unwrap();
            }
            let _ = game.apply(bot.decide(&game.observe()));
        }
        let won = game.observe().ending == Some(Ending::Won);
        assert!(game.depth() > depth || won, "{path:?}: turn {}", game.turn());
    }
}

#[test]
fn a_run_of_the_first_release_goes_on_in_a_new_part_and_the_new_format() {
    let (_folder, home) = new_home();
    for (folder, extension) in [("saves", "save"), ("replays", "replay")] {
        fs::create_dir_all(home.data.join(folder)).unwrap();
        let copy = home.data.join(format!("{folder}/old.{extension}"));
        fs::copy(fixture(&format!("1.{extension}")), copy).unwrap();
    }
    let mut run = home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap();
    assert!(run.notice.is_none());
    play(&mut run.save.game, &mut run.autosaver, &[Action::SwapRows(0, 1)]);
    drop(run);
    let [new, old] = &files(&home, "replays", "")[..] else { panic!("two parts") };
    assert!(new.ends_with("old-part-2.replay"));
    assert!(fs::read(old).unwrap() == fs::read(fixture("1.replay")).unwrap());
    let rest = Replay::verify(&CONTENT, new).unwrap();
    assert_eq!((rest.actions(), rest.last.turn), (1, 3838));
    assert!(fs::read(home.data.join("saves/old.save")).unwrap().starts_with(b"deepwick save 2 "));
}

/// Release 0.1 takes any number above 1 there for a newer version, and leaves the file alone.
#[test]
fn a_save_starts_with_the_words_that_the_first_release_knows() {
    let (_folder, _, save) = with_a_run();
    let text = fs::read_to_string(save).unwrap();
    let (head, body) = text.trim().split_once('\n').unwrap();
    let checksum = xxhash_rust::xxh3::xxh3_64_with_seed(body.as_bytes(), 2);
    assert_eq!(head, format!("deepwick save 2 {checksum:016x}"));
}

#[test]
fn a_save_of_format_1_whose_version_became_2_is_called_damaged() {
    let (_folder, _, save) = with_a_run();
    let text = fs::read_to_string(fixture("1.save")).unwrap();
    fs::write(&save, text.replacen("save 1", "save 2", 1)).unwrap();
    assert!(Save::read(&CONTENT, &save).unwrap_err().to_string().contains(":1: damaged"));
}

#[test]
fn a_save_of_format_2_opens_whole() {
    let path = &fixture("2.save");
    let (game, whole) = (Save::read(&CONTENT, path).unwrap().game, json_of(path));
    let (old, new) = (&whole["game"], stored(&game));
    assert_kept(old, &new, &["hero", "actors", "cells", "memory"], path);
    assert_kept(&old["hero"], &new["hero"], &[], path);
    assert_same_floor(old, &game, path);
    for (index, actor) in old["actors"].as_array().unwrap().iter().enumerate() {
        assert_kept(actor, &new["actors"][index], &["last_seen"], path);
    }
}

/// Saves and replays name content by these, so none may ever go.
#[test]
fn every_id_of_the_first_release_is_still_there() {
    fn missing<T: Row>(ids: &str) -> Vec<&str> {
        ids.split_whitespace().filter(|id| CONTENT.find::<T>(id).is_none()).collect()
    }
    let list = fs::read_to_string(fixture("1.ids.txt")).unwrap();
    let gone = list.lines().flat_map(|line| match line.split_once(':').unwrap() {
        ("disguises", ids) => missing::<Disguise>(ids),
        ("gifts", ids) => missing::<Gift>(ids),
        ("items", ids) => missing::<Item>(ids),
        ("monsters", ids) => missing::<Monster>(ids),
        ("pieces", ids) => missing::<Piece>(ids),
        ("regions", ids) => missing::<Region>(ids),
        ("terrain", ids) => missing::<Terrain>(ids),
        (other, _) => panic!("no table is called {other}"),
    });
    assert_eq!(gone.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_summary_leaves_out_the_empty_rows_of_the_pack() {
    let (_folder, home) = new_home();
    let mut made = stored(&Game::new(&CONTENT, 3));
    made["hero"]["pack"] = json!([{"kind": "bow", "count": 0}, {"kind": "arrow", "count": 2}]);
    let mut game = restored(made).unwrap();
    let mut autosaver = Autosaver::begin(&home, &game);
    play(&mut game, &mut autosaver, &[Action::GiveUp]);
    drop(autosaver);
    let summary = fs::read_to_string(&files(&home, "summaries", "")[0]).unwrap();
    assert!(summary.contains("Pack   arrow x2\n"), "{summary}");
}
