//! Descriptions of an item, a monster and a cell.

use super::{
    bonus, deed, effects, lantern, light, list, power, sentence, series, state, statuses, traits,
};
use crate::content::{Class, Content, Effect, Faction, Id, Monster, with_article};
use crate::game::{ApparentItem, Figure, Lantern, Observation, Odds, Work};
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

fn on_hit(content: &Content, whose: &str, done: &[Effect]) -> Option<String> {
    (!done.is_empty()).then(|| format!("{whose} hit {}", effects(content, done)))
}

/// What an item does.
pub fn item(content: &Content, item: ApparentItem) -> String {
    let Some(kind) = item.kind().map(|kind| &content[kind]) else {
        return "You will know what it is once you have used one.".into();
    };
    sentences([
        Some(bonus(&kind.bonus)),
        on_hit(content, "a", &kind.on_hit),
        kind.power.as_ref().map(|own| power(content, own)),
        kind.ammo.map(|ammo| format!("each shot takes {}", with_article(&content[ammo].name))),
        (kind.oil > 0).then(|| format!("takes {} oil", kind.oil)),
    ]) + &kind.note
}

/// How an item compares with what is worn in its place, or else how many are held.
pub fn comparison(item: ApparentItem, seen: &Observation) -> String {
    let content = &*seen.content;
    let (Some(kind), Some(place)) = (item.kind(), item.class(content).slot()) else {
        return match seen.held().find(|held| held.1 == item) {
            _ if matches!(item.class(content), Class::Gold | Class::Oil | Class::Flame) => {
                String::new()
            }
            Some((.., count)) => format!("You have {count}."),
            None => "You have none.".into(),
        };
    };
    let Some(worn) = seen.worn[place] else { return "You have none of its kind on.".into() };
    if worn == kind {
        return "You are using one already.".into();
    }
    let (kind, worn) = (&content[kind], &content[worn]);
    let changes =
        kind.bonus.numbers().zip(worn.bonus.numbers()).filter(|(new, old)| new.0 != old.0);
    let changes = changes.map(|((new, words), (old, _))| format!("{:+}{words}", new - old));
    let lost = traits(worn.bonus.traits)
        .chain(on_hit(content, "a", &worn.on_hit))
        .map(|what| format!("no longer {what}"));
    let gained = traits(kind.bonus.traits).chain(on_hit(content, "a", &kind.on_hit));
    format!("In place of your {}: {}.", worn.name, list(changes.chain(gained).chain(lost)))
}

/// The odds both ways.
fn fight(figure: &Figure, player: &Figure) -> String {
    let odds = |Odds { percent, damage }| format!("{percent}% of the time, for {damage}");
    let turns = |turns| if turns == 1 { "one turn".into() } else { format!("{turns} turns") };
    let ours = figure.struck.fewest_blows(figure.health);
    sentences([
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
    ])
}

/// The factions that a kind of monster fights, besides the hero's.
fn feuds(content: &Content, kind: Id<Monster>) -> Option<String> {
    let faction = |kind: Id<Monster>| content[kind].faction.unwrap_or(content.rules.wild_faction);
    let (own, hero) = (faction(kind), faction(content.rules.hero));
    let foes = content.ids::<Faction>().filter(|&it| it != hero && content.are_enemies(own, it));
    let foes = series(foes.map(|foe| format!("the {}", content[foe].name)).collect())?;
    Some(format!("it sides with the {}, and fights {foes}", content[own].name))
}

fn monster(content: &Content, figure: &Figure, player: &Figure) -> Description {
    let kind = &content[figure.kind];
    let pace = match kind.speed {
        ..100 => Some("slow until it is wounded"),
        100 => None,
        _ => Some("fast"),
    };
    let lure = if figure.gullible { "would" } else { "would not" };
    let nature = sentences([
        on_hit(content, "its", &kind.on_hit),
        Some(list(pace.map(String::from).into_iter().chain(traits(kind.traits)))),
        kind.power
            .as_ref()
            .map(|own| format!("when it {}, that {}", own.verb, power(content, own))),
        kind.on_death.as_ref().map(|last| format!("its death {}", power(content, last))),
        Some(format!("a lantern on the ground {lure} lure it")),
        feuds(content, figure.kind),
    ]);
    let states = list(std::iter::once(state(figure).into()).chain(statuses(figure)));
    Description {
        icon: Some(Icon::of(content, figure.kind)),
        title: sentence(&format!(
            "{}: {states}, health {}/{}",
            kind.name, figure.health, figure.stats.full_health
        )),
        text: match figure.hostile {
            true => format!("{}\n{nature}{}", fight(figure, player), kind.note),
            false => format!("A friend. A step that way changes places.\n{}", kind.note),
        },
    }
}

fn ground_lantern(setting: Lantern) -> Description {
    let does = match setting {
        Lantern::Open => "It draws monsters that see it.",
        Lantern::Hooded(_) => "Its beam stays where it is.",
        Lantern::Shuttered => "It gives no light.",
    };
    Description {
        icon: Some(Icon::lantern(setting)),
        title: format!("Your lantern, {}.", lantern(setting)),
        text: format!("{does} Take it back from the next cell, or by stepping onto it."),
    }
}

/// What is known of one cell, and of what is on it.
pub fn cell(seen: &Observation, pos: Pos) -> Description {
    let content = &*seen.content;
    if let Some(figure) = seen.monster_at(pos) {
        return monster(content, figure, &seen.player);
    }
    if seen.lantern_at == Some(pos) {
        return ground_lantern(seen.lantern);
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
        (seen.watched()[pos], "you would be noticed here"),
    ];
    let hazards = sentences(hazards.map(|(holds, words)| holds.then(|| words.into())));
    let place = sentence(&format!(
        "{}, {}",
        content[terrain].name,
        if known.in_sight { light(known.light) } else { "remembered" }
    ));
    let ground = sentences([
        content[terrain].power.as_ref().map(|trap| format!("it {}", power(content, trap))),
        Work::on(&content[terrain], known.fire).map(|work| match work.oil(&content[terrain]) {
            0 => format!("you can {}", deed(content, work, terrain)),
            oil => format!("you can {} for {oil} oil", deed(content, work, terrain)),
        }),
    ]) + &content[terrain].note;
    match known.item {
        Some(lying) => Description {
            icon: Some(Icon::of(content, lying)),
            title: sentence(lying.name(content)),
            text: format!("{} {}\n{hazards}{place}", item(content, lying), comparison(lying, seen)),
        },
        None => Description {
            icon: Some(Icon::of(content, terrain)),
            title: place,
            text: hazards + &ground,
        },
    }
}
