//! The words for each event.

use super::{bonus, effects, sentence, stack, status};
use crate::game::content::{Class, RULES, Region, one};
use crate::game::{Cause, Event};
use crate::store::Tone;
use crate::ui::input::{Command, Keymap};

/// What the log says of an event. Those that are only to be seen have no words.
pub fn event(event: Event, keys: &Keymap) -> Option<(String, Tone)> {
    use Tone::{Bad, Good, Notable, Plain};
    let (text, tone) = match event {
        Event::Hurt(victim, n, Cause::Monster(by), _) if by.is_player() => {
            (format!("you hit the {} for {n}", victim.name()), Plain)
        }
        Event::Hurt(victim, n, Cause::Fire, _) if victim.is_player() => {
            (format!("you burn for {n}"), Bad)
        }
        Event::Hurt(victim, n, Cause::Fire, _) => {
            (format!("the {} burns for {n}", victim.name()), Plain)
        }
        Event::Hurt(victim, n, Cause::Poison, _) if victim.is_player() => {
            (format!("poison takes {n} from you"), Bad)
        }
        Event::Hurt(victim, n, Cause::Poison, _) => {
            (format!("poison takes {n} from the {}", victim.name()), Plain)
        }
        Event::Hurt(victim, n, by, _) if victim.is_player() => {
            (format!("the {} hits you for {n}", by.name()), Bad)
        }
        Event::Hurt(victim, n, by, _) => {
            (format!("the {} hits the {} for {n}", by.name(), victim.name()), Plain)
        }
        Event::Missed(by, victim, _) if by.is_player() => {
            (format!("you miss the {}", victim.name()), Plain)
        }
        Event::Missed(by, _, _) => (format!("the {} misses you", by.name()), Plain),
        Event::Swung(..) | Event::Flew(..) => return None,
        Event::Sneaked => ("you strike by surprise".into(), Good),
        Event::Healed(kind, n, _) if kind.is_player() => (format!("you regain {n} health"), Good),
        Event::Healed(kind, n, _) => (format!("the {} regains {n} health", kind.name()), Plain),
        Event::Died(kind, _) if kind.is_player() => ("you die".into(), Bad),
        Event::Died(kind, _) => (format!("the {} dies", kind.name()), Good),
        Event::Afflicted(kind, held) if kind.is_player() => {
            (format!("you are {}", status(held)), Notable)
        }
        Event::Afflicted(kind, held) => (format!("the {} is {}", kind.name(), status(held)), Plain),
        Event::Spotted(kind) => (format!("you see {}", one(kind.name())), Notable),
        Event::Noticed(kind) => (format!("the {} comes for you", kind.name()), Notable),
        Event::Menaced(kind, way) => (
            format!(
                "{} stirs in the dark to the {}, about to attack",
                one(kind.name()),
                way.name()
            ),
            Bad,
        ),
        Event::Invoked(cause) => {
            (format!("the {} {}", cause.name(), cause.power().map_or("", |power| &power.verb)), Bad)
        }
        Event::Burst(kind) => (
            format!(
                "the {} {}",
                kind.name(),
                kind.row().on_death.as_ref().map_or("", |power| &power.verb)
            ),
            Bad,
        ),
        Event::Faltering => ("you are badly hurt".into(), Bad),
        Event::Struggled(held) => (format!("you are {}, and lose the turn", status(held)), Plain),
        Event::Found(terrain) => (format!("the light shows {}", one(terrain.name())), Notable),
        Event::Worked(terrain) if terrain.glow.is_some() => {
            (format!("you light the brazier with {} oil", RULES.brazier_oil), Good)
        }
        Event::Worked(_) => ("you smash your way through".into(), Plain),
        Event::Took(item, n) => match item.class() {
            Class::Oil => (format!("you pour in {n} oil"), Good),
            Class::Gold => (format!("you pocket {n} gold"), Plain),
            Class::Flame => (
                "you lift the First Flame, and the whole mine wakes. Run for the way out".into(),
                Notable,
            ),
            _ => (format!("taken: {}", stack(item, n)), Good),
        },
        Event::Underfoot(item) if item.class().slot().is_some() => (
            format!("here lies {}. Press {} to take it", item.one(), keys.label(Command::PickUp)),
            Plain,
        ),
        Event::Underfoot(item) => (format!("here lies {}", item.one()), Plain),
        Event::Used(item) => match (item.class, &item.power) {
            (Class::Potion | Class::Scroll, Some(power)) => {
                (format!("the {} {}", item.name(), effects(&power.effects)), Plain)
            }
            _ if item.is_made_to_throw() => (format!("you throw the {}", item.name()), Plain),
            _ => (format!("you use the {}", item.name()), Plain),
        },
        Event::Wore(item) => (format!("you take up the {}", item.name()), Plain),
        Event::Dropped(item) => (format!("you let go of the {}", item.name()), Plain),
        Event::Gifted(gift) => (format!("you gain {}: {}", gift.name(), bonus(&gift.bonus)), Good),
        Event::Drained(n) => (format!("you lose {n} oil"), Bad),
        Event::OilLow => (
            format!(
                "your oil is running low. {} shutters the lantern, which saves it",
                keys.label(Command::SwitchLantern)
            ),
            Bad,
        ),
        Event::OilOut => ("your lantern gutters out".into(), Bad),
        Event::GloomGathers => {
            ("something has sensed you in the dark. Bright light will put it off".into(), Bad)
        }
        Event::Hunted => ("something is coming for you".into(), Bad),
        Event::Descended(depth) => {
            let region = Region::of(depth);
            let arrival =
                if region.floors.least == depth { region.row().arrival.as_str() } else { "" };
            return Some((format!("You climb down to floor {depth}. {arrival}"), Notable));
        }
        Event::Mapped => ("the floor is laid bare".into(), Notable),
        Event::Escaped => ("you climb into daylight".into(), Notable),
    };
    Some((sentence(&text), tone))
}
