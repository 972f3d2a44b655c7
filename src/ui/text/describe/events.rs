//! The words for each event, and for why a journey stops.

use super::{bonus, deed, effects, one, sentence, stack, status};
use crate::content::{Class, Content, Power, with_article};
use crate::game::travel::Stop;
use crate::game::{Cause, Creature, Event};
use crate::store::Tone;
use crate::ui::input::{Command, Keymap};

/// What the log says of an event. Those that are only to be seen have no words.
pub fn event(content: &Content, event: Event, keys: &Keymap) -> Option<(String, Tone)> {
    use Tone::{Bad, Good, Notable, Plain};
    let name = |creature: Creature| &content[creature.kind].name;
    let verb = |power: Option<&Power>| power.map_or(String::new(), |power| power.verb.clone());
    let (text, tone) = match event {
        Event::Hurt { victim, damage, cause, .. } => wound(content, victim, damage, cause),
        Event::Missed { attacker, target } if attacker.id.is_hero() => {
            (format!("you miss the {}", name(target)), Plain)
        }
        Event::Missed { attacker, target } if target.id.is_hero() => {
            (format!("the {} misses you", name(attacker)), Plain)
        }
        Event::Missed { attacker, target } => {
            (format!("the {} misses the {}", name(attacker), name(target)), Plain)
        }
        Event::Swung { .. } | Event::Flew { .. } => return None,
        Event::Sneaked => ("you strike by surprise".into(), Good),
        Event::Healed { creature, amount } if creature.id.is_hero() => {
            (format!("you regain {amount} health"), Good)
        }
        Event::Healed { creature, amount } => {
            (format!("the {} regains {amount} health", name(creature)), Plain)
        }
        Event::Died { creature } if creature.id.is_hero() => ("you die".into(), Bad),
        Event::Died { creature } => (format!("the {} dies", name(creature)), Good),
        Event::Afflicted { creature, status: held } if creature.id.is_hero() => {
            (format!("you are {}", status(held)), Notable)
        }
        Event::Afflicted { creature, status: held } => {
            (format!("the {} is {}", name(creature), status(held)), Plain)
        }
        Event::Spotted { monster } => (format!("you see {}", with_article(name(monster))), Notable),
        Event::Noticed { monster, target } if target.id.is_hero() => {
            (format!("the {} comes for you", name(monster)), Notable)
        }
        Event::Noticed { monster, target } => {
            (format!("the {} turns on the {}", name(monster), name(target)), Notable)
        }
        Event::Menaced { monster, from } => (
            format!(
                "{} stirs in the dark to the {}, about to attack",
                with_article(name(monster)),
                from.name()
            ),
            Bad,
        ),
        Event::Invoked { cause, .. } => {
            (format!("the {} {}", cause.name(content), verb(cause.power(content))), Bad)
        }
        Event::Burst { monster } => (
            format!("the {} {}", name(monster), verb(content[monster.kind].on_death.as_ref())),
            Bad,
        ),
        Event::BadlyHurt => ("you are badly hurt".into(), Bad),
        Event::Struggled(held) => (format!("you are {}, and lose the turn", status(held)), Plain),
        Event::Found(terrain) => {
            (format!("the light shows {}", with_article(&content[terrain].name)), Notable)
        }
        Event::Worked { work, terrain, oil } => {
            let price = if oil > 0 { format!(" with {oil} oil") } else { String::new() };
            (format!("you {}{price}", deed(content, work, terrain)), Plain)
        }
        Event::GateOpened => ("a gate grinds open".into(), Good),
        Event::Flared { .. } => {
            (format!("you flare the lantern with {} oil", content.rules.flare.oil), Notable)
        }
        Event::LanternLeft { from, to } if from == to => ("you set the lantern down".into(), Plain),
        Event::LanternLeft { .. } => (
            format!("you throw the lantern, and {} oil spills", content.rules.lantern.throw_oil),
            Plain,
        ),
        Event::LanternTaken => ("you take the lantern back".into(), Plain),
        Event::LanternLost { oil } => {
            (format!("you leave the lantern behind, and fill your spare with {oil} oil"), Bad)
        }
        Event::Lured { monster } => {
            (format!("the {} has eyes only for the lantern", name(monster)), Good)
        }
        Event::Fell { monster, .. } => (format!("the {} falls", name(monster)), Good),
        Event::Joined { follower } => {
            (format!("the {} falls in behind you. Bring him to the stairs", name(follower)), Good)
        }
        Event::Rescued { follower } => {
            (format!("the {} thanks you, and makes for the surface", name(follower)), Good)
        }
        Event::TookOff(item) => (format!("you put away the {}", content[item].name), Plain),
        Event::Took { item, count } => match item.class(content) {
            Class::Oil => (format!("you pour in {count} oil"), Good),
            Class::Gold => (format!("you pocket {count} gold"), Plain),
            Class::Flame => (
                "you lift the First Flame, and the whole mine wakes. Run for the way out".into(),
                Notable,
            ),
            _ => (format!("taken: {}", stack(content, item, count)), Good),
        },
        Event::Underfoot(item) if item.class(content).slot().is_some() => (
            format!(
                "here lies {}. Press {} to take it",
                one(content, item),
                keys.label(Command::PickUp)
            ),
            Plain,
        ),
        Event::Underfoot(item) => (format!("here lies {}", one(content, item)), Plain),
        Event::Used(item) => {
            let item = &content[item];
            match (item.class, &item.power) {
                (Class::Potion | Class::Scroll, Some(power)) => {
                    (format!("the {} {}", item.name, effects(content, &power.effects)), Plain)
                }
                _ if item.is_made_to_throw() => (format!("you throw the {}", item.name), Plain),
                _ => (format!("you use the {}", item.name), Plain),
            }
        }
        Event::Wore(item) => (format!("you take up the {}", content[item].name), Plain),
        Event::Dropped(item) => (format!("you let go of the {}", item.name(content)), Plain),
        Event::Gifted(gift) => {
            (format!("you gain {}: {}", content[gift].name, bonus(&content[gift].bonus)), Good)
        }
        Event::Drained(amount) => (format!("you lose {amount} oil"), Bad),
        Event::OilLow => ("your oil is running low. Find more, or press on".into(), Bad),
        Event::OilOut => (
            "your lantern gutters out. Shades will come, and each carries a little oil".into(),
            Bad,
        ),
        Event::Hunted => ("something is coming for you".into(), Bad),
        Event::Descended(floor) => {
            let region = &content[floor.region];
            let arrival =
                if region.floors.least == floor.depth { region.arrival.as_str() } else { "" };
            return Some((format!("You climb down to floor {}. {arrival}", floor.depth), Notable));
        }
        Event::Mapped => ("the floor is laid bare".into(), Notable),
        Event::Escaped => ("you climb into daylight".into(), Notable),
    };
    Some((sentence(&text), tone))
}

fn wound(content: &Content, victim: Creature, damage: i32, cause: Cause) -> (String, Tone) {
    let (whom, tone) = match victim.id.is_hero() {
        true => ("you".into(), Tone::Bad),
        false => (format!("the {}", content[victim.kind].name), Tone::Plain),
    };
    let text = match cause {
        Cause::Monster(kind) if kind == content.rules.hero => {
            format!("you hit {whom} for {damage}")
        }
        Cause::Fire if victim.id.is_hero() => format!("you burn for {damage}"),
        Cause::Fire => format!("{whom} burns for {damage}"),
        Cause::Poison => format!("poison takes {damage} from {whom}"),
        _ => format!("the {} hits {whom} for {damage}", cause.name(content)),
    };
    (text, tone)
}

/// Why a journey has stopped.
pub fn stop(content: &Content, stop: Stop) -> String {
    match stop {
        Stop::Threat(kind) => format!("You stop because of the {}.", content[kind].name),
        Stop::InTheWay(kind) => format!("The {} is in the way.", content[kind].name),
        Stop::BesideFlame => "You stop: the next step would lift the Flame.".into(),
        Stop::Harm => "You stop: you are in harm's way.".into(),
        Stop::Explored => "There is nothing left to explore that you can safely reach.".into(),
        Stop::NotFound => "You have not found the way on yet.".into(),
        Stop::NoWay => "You have not found a safe way there.".into(),
        Stop::Arrived => "You have arrived.".into(),
        Stop::Rested => "You are rested.".into(),
        Stop::TooDark => "You heal only in bright light.".into(),
    }
}
