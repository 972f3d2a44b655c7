//! Bringing the JSON of an older save up to date, so that the rules know only the present shape.
//! Whatever is missing or of the wrong type is left for the reader of that shape to refuse.

use serde_json::{Map, Value};

/// JSON takes many times its size in memory. Release 0.1 writes about 20 KB.
const MAX_MIB: usize = 4;

/// The second line of a save of format 1, as format 2 has it.
pub(super) fn from_format_1(body: &str) -> Result<Value, String> {
    if body.len() > MAX_MIB << 20 {
        return Err(format!("too large for format 1; expected at most {MAX_MIB} MiB"));
    }
    let mut save: Value =
        serde_json::from_str(body).map_err(|error| super::json_problem(&error))?;
    if let Some(save) = save.as_object_mut() {
        // A replay of format 1 cannot be added to.
        save.insert("bookmark".into(), Value::Null);
    }
    if let Some(game) = save.get_mut("game").and_then(Value::as_object_mut) {
        migrate_game(game);
    }
    Ok(save)
}

fn migrate_game(game: &mut Map<String, Value>) {
    rename(game, "kit", "hero");
    if let Some(hero) = game.get_mut("hero").and_then(Value::as_object_mut) {
        hero.remove("raised");
        if hero.get("lantern").is_some_and(|lantern| lantern == "flaring") {
            hero.insert("lantern".into(), "open".into());
        }
        hero.entry("lantern_at").or_insert(Value::Null);
        hero.entry("glanced").or_insert(false.into());
        // It measured time in the dark, and now counts turns without oil.
        hero.insert("gloom".into(), 0.into());
    }
    for actor in objects_in(game, "actors") {
        rename(actor, "rival", "other_target");
        actor.entry("other_target").or_insert(Value::Null);
        actor.entry("wary").or_insert(false.into());
        actor.entry("route").or_insert(Value::Null);
    }
    for item in objects_in(game, "items") {
        rename(item, "shunned", "unwanted");
    }
}

fn rename(object: &mut Map<String, Value>, old: &str, new: &str) {
    if let Some(value) = object.remove(old) {
        object.insert(new.into(), value);
    }
}

fn objects_in<'a>(
    object: &'a mut Map<String, Value>,
    list: &str,
) -> impl Iterator<Item = &'a mut Map<String, Value>> {
    let values = object.get_mut(list).and_then(Value::as_array_mut);
    values.into_iter().flatten().filter_map(Value::as_object_mut)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn old_fields_are_renamed_or_dropped_and_new_ones_are_added() {
        let old = json!({"bookmark": {"length": 9}, "part": 1, "game": {
            "kit": {"lantern": "flaring", "raised": "open", "gloom": 139, "oil": 7},
            "actors": [{"id": 0}, {"id": 1, "rival": 2}],
            "items": [{"shunned": true}],
        }});
        let new = json!({"bookmark": null, "part": 1, "game": {
            "hero": {"lantern": "open", "lantern_at": null, "glanced": false, "gloom": 0, "oil": 7},
            "actors": [
                {"id": 0, "other_target": null, "wary": false, "route": null},
                {"id": 1, "other_target": 2, "wary": false, "route": null},
            ],
            "items": [{"unwanted": true}],
        }});
        assert_eq!(from_format_1(&old.to_string()), Ok(new));
    }

    #[test]
    fn json_of_another_shape_passes_through_and_too_much_is_refused() {
        for odd in ["7", r#"{"game":[]}"#, r#"{"game":{"kit":1,"actors":[2],"items":{}}}"#] {
            assert!(from_format_1(odd).is_ok());
        }
        assert!(from_format_1(&" ".repeat(5 << 20)).unwrap_err().contains("too large"));
    }
}
