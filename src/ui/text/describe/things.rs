//! Descriptions of an item, a monster and a cell.

use super::{bonus, effects, light, list, power, sentence, state, statuses, traits};
use crate::game::content::{Class, Effect, RULES, one};
use crate::game::{Figure, Observation, Odds, Seen};
use crate::ui::widgets::Icon;
use crate::world::Pos;

/// What there is to say about a cell.
pub struct Description {
    pub icon: Option<Icon>,
    pub title: String,
    pub text: String,
}

fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().map(|part| sentence(&part)).collect()
}

fn on_hit(whose: &str, done: &[Effect]) -> Option<String> {
    (!done.is_empty()).then(|| format!("{whose} hit {}", effects(done)))
}

/// What an item does.
pub fn item(item: Seen) -> String {
    let Some(kind) = item.kind() else {
        return "You will know what it is once you have used one.".into();
    };
    sentences([
        Some(bonus(&kind.bonus)),
        on_hit("a", &kind.on_hit),
        kind.power.as_ref().map(power),
        kind.ammo.map(|ammo| format!("each shot takes {}", one(ammo.name()))),
        (kind.oil > 0).then(|| format!("takes {} oil", kind.oil)),
    ]) + &kind.note
}

/// How an item compares with what is worn in its place, or else how many are held.
pub fn comparison(item: Seen, seen: &Observation) -> String {
    let (Some(kind), Some(place)) = (item.kind(), item.class().slot()) else {
        return match seen.pack.iter().find(|held| held.0 == item) {
            _ if matches!(item.class(), Class::Gold | Class::Oil | Class::Flame) => String::new(),
            Some((_, count)) => format!("You have {count}."),
            None => "You have none.".into(),
        };
    };
    let Some(worn) = seen.worn[place] else { return "You have none of its kind on.".into() };
    if worn == kind {
        return "You are using one already.".into();
    }
    let changes =
        kind.bonus.numbers().zip(worn.bonus.numbers()).filter(|(new, old)| new.0 != old.0);
    let changes = changes.map(|((new, words), (old, _))| format!("{:+}{words}", new - old));
    let lost = traits(worn.bonus.traits)
        .chain(on_hit("a", &worn.on_hit))
        .map(|what| format!("no longer {what}"));
    let gained = traits(kind.bonus.traits).chain(on_hit("a", &kind.on_hit));
    format!("In place of your {}: {}.", worn.name(), list(changes.chain(gained).chain(lost)))
}

fn monster(figure: &Figure, player: &Figure) -> Description {
    let kind = figure.kind;
    let odds = |Odds { percent, damage }| format!("{percent}% of the time, for {damage}");
    let turns = |turns| if turns == 1 { "one turn".into() } else { format!("{turns} turns") };
    let pace = match kind.speed {
        ..100 => Some("slow"),
        100 => None,
        _ => Some("fast"),
    };
    let ours = figure.struck.fewest_blows(figure.health);
    let fight = sentences([
        figure.turns_to_kill(player).map(|soonest| {
            format!(
                "it hits you {}, and could kill you in {}",
                odds(figure.strikes),
                turns(soonest)
            )
        }),
        Some(format!(
            "{}you hit it {}{}",
            if figure.unaware { "by surprise, " } else { "" },
            odds(figure.struck),
            if ours == Some(1) { ", and could kill it with one blow" } else { "" }
        )),
    ]);
    let nature = sentences([
        on_hit("its", &kind.on_hit),
        Some(list(pace.map(String::from).into_iter().chain(traits(kind.traits)))),
        kind.power.as_ref().map(|own| format!("when it {}, that {}", own.verb, power(own))),
        kind.on_death.as_ref().map(|last| format!("its death {}", power(last))),
    ]);
    let states = list(std::iter::once(state(figure).into()).chain(statuses(figure)));
    Description {
        icon: Some(kind.into()),
        title: sentence(&format!(
            "{}: {states}, health {}/{}",
            kind.name(),
            figure.health,
            figure.full_health
        )),
        text: format!("{fight}\n{nature}{}", kind.note),
    }
}

/// What is known of one cell, and of what is on it.
pub fn cell(seen: &Observation, pos: Pos) -> Description {
    if let Some(figure) = seen.monster_at(pos) {
        return monster(figure, &seen.player);
    }
    let Some((known, terrain)) = seen.cells.get(pos).and_then(|cell| Some((cell, cell.terrain?)))
    else {
        return Description {
            icon: None,
            title: "You have not seen there.".into(),
            text: String::new(),
        };
    };
    let hazards = [
        (known.marked, "a blow is about to land here"),
        (known.fire, "it is on fire"),
        (known.smoke, "it is full of smoke"),
        (!seen.monsters.is_empty() && seen.watched()[pos], "you would be noticed here"),
    ];
    let hazards = sentences(hazards.map(|(holds, words)| holds.then(|| words.into())));
    let place = sentence(&format!(
        "{}, {}",
        terrain.name(),
        if known.in_sight { light(known.light) } else { "remembered" }
    ));
    let ground = sentences([
        terrain.power.as_ref().map(|trap| format!("it {}", power(trap))),
        terrain.kindled.map(|_| format!("lighting it takes {} oil", RULES.brazier_oil)),
    ]) + &terrain.note;
    match known.item {
        Some(lying) => Description {
            icon: Some(lying.into()),
            title: sentence(lying.name()),
            text: format!("{} {}\n{hazards}{place}", item(lying), comparison(lying, seen)),
        },
        None => Description { icon: Some(terrain.into()), title: place, text: hazards + &ground },
    }
}
