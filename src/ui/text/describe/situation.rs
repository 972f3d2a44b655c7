//! The whole situation in plain sentences.

use super::{lantern, light, one, sentence, state, statuses};
use crate::content::with_article;
use crate::game::Observation;

use crate::world::{Direction, Pos};

/// One line for each thing that matters, the most pressing first.
pub fn situation(seen: &Observation) -> Vec<String> {
    let content = &*seen.content;
    let (player, here) = (&seen.player, seen.player.pos);
    let states: String = statuses(player).map(|status| format!(", {status}")).collect();
    let mut lines = vec![
        format!(
            "Floor {}, turn {}, seed {}. Health {}/{}, oil {}, gold {}.",
            seen.depth,
            seen.turn,
            seen.seed,
            player.health,
            player.stats.full_health,
            seen.oil,
            seen.gold
        ),
        format!(
            "Your lantern is {}. You are {}{states}.",
            lantern(seen.lantern),
            light(seen.here().light)
        ),
    ];
    let warnings = [
        (seen.here().marked, "A blow is about to land on your cell."),
        (seen.here().fire, "You are standing in fire."),
        (seen.watched()[here], "You can be noticed where you stand."),
        (seen.monsters.is_empty(), "No monster is in sight."),
    ];
    lines.extend(warnings.into_iter().filter(|warning| warning.0).map(|warning| warning.1.into()));
    let monsters = seen.monsters.iter().map(|monster| {
        let (name, place) = (with_article(&content[monster.kind].name), bearing(here, monster.pos));
        format!(
            "{name} is {place}, {}, with health {}/{}",
            state(monster),
            monster.health,
            monster.stats.full_health
        )
    });
    let items = seen
        .items_in_sight()
        .into_iter()
        .map(|(pos, item)| format!("you see {} {}", one(content, item), bearing(here, pos)));
    let places = seen.cells.positions().filter_map(|pos| {
        Some(format!(
            "you have found the {} {}",
            content[seen.cells[pos].landmark(content)?].name,
            bearing(here, pos)
        ))
    });
    lines.extend(
        monsters
            .chain(items)
            .chain(places)
            .chain(ways(seen))
            .map(|line| sentence(&line).trim_end().into()),
    );
    lines
}

/// Which steps can be taken, and which of them would do harm.
fn ways(seen: &Observation) -> impl Iterator<Item = String> {
    let here = seen.player.pos;
    let solid = |pos| seen.is_solid(pos);
    let open = Direction::ALL
        .into_iter()
        .filter(move |way| seen.is_ground(here + *way) && !way.cuts_corner(here, solid));
    [(false, "you can step"), (true, "there is danger one step")].into_iter().filter_map(
        move |(harmful, words)| {
            let ways = open.clone().filter(|&way| seen.is_harmful(here + way) == harmful);
            let names: Vec<&str> = ways.map(Direction::name).collect();
            (!names.is_empty()).then(|| format!("{words} {}", names.join(", ")))
        },
    )
}

/// Where one cell is from another, in steps.
fn bearing(from: Pos, to: Pos) -> String {
    let way = to - from;
    let legs = [(way.y, ["north", "south"]), (way.x, ["west", "east"])]
        .into_iter()
        .filter(|leg| leg.0 != 0);
    let legs: Vec<String> = legs
        .map(|(steps, names)| format!("{} {}", steps.abs(), names[usize::from(steps > 0)]))
        .collect();
    if legs.is_empty() { "underfoot".into() } else { legs.join(" and ") }
}
