//! The whole situation in plain sentences.

use super::{lantern, light, one, sentence, state, statuses};
use crate::content::{Passage, with_article};
use crate::game::{Lantern, Observation};
use crate::world::{Direction, Pos, distance};

/// One line for each thing that matters, the most pressing first.
pub fn situation(seen: &Observation) -> Vec<String> {
    let content = &*seen.content;
    let (player, here) = (&seen.player, seen.player.pos);
    let states: String = statuses(player).map(|status| format!(", {status}")).collect();
    let beam = match seen.lantern {
        Lantern::Hooded(way) => format!(" to the {}", way.name()),
        _ => String::new(),
    };
    let lies =
        seen.lantern_at.map_or(String::new(), |pos| format!(", and lies {}", bearing(here, pos)));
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
            "Your lantern is {}{beam}{lies}. You are {}{states}.",
            lantern(seen.lantern),
            light(seen.here().light)
        ),
    ];
    let warnings = [
        (seen.here().marked, "A blow is about to land on your cell."),
        (seen.here().fire, "You are standing in fire."),
        (seen.exposure > seen.here().light, "Whatever saw the lantern open still sees you."),
        (seen.by_hearth, "You are by a hearth."),
        (seen.watched()[here], "You can be noticed where you stand."),
        (seen.enemies().next().is_none(), "No monster is in sight."),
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

/// The nearest gate, lock, vine or door that is known and that only light or darkness will open.
pub fn still_shut(seen: &Observation) -> Option<String> {
    let here = seen.player.pos;
    let shut = seen.cells.positions().filter_map(|pos| Some((pos, seen.terrain(pos)?))).filter(
        |(_, it)| {
            it.passage == Passage::Solid && it.unlocked.or(it.in_beam).or(it.in_dark).is_some()
        },
    );
    let (pos, terrain) = shut.min_by_key(|&(pos, _)| distance(pos, here))?;
    Some(format!("The {} {} is still shut.", terrain.name, bearing(here, pos)))
}

/// Where one cell is from another, in steps.
pub fn bearing(from: Pos, to: Pos) -> String {
    let way = to - from;
    let legs = [(way.y, ["north", "south"]), (way.x, ["west", "east"])]
        .into_iter()
        .filter(|leg| leg.0 != 0);
    let legs: Vec<String> = legs
        .map(|(steps, names)| format!("{} {}", steps.abs(), names[usize::from(steps > 0)]))
        .collect();
    if legs.is_empty() { "underfoot".into() } else { legs.join(" and ") }
}
