//! The lines of the character sheet.

use super::{bonus, item};
use crate::content::Bonus;
use crate::game::{ApparentItem, Observation};
use crate::ui::widgets::Icon;

/// The hero's numbers, each after its name.
pub fn numbers(seen: &Observation) -> Vec<(&'static str, String)> {
    let (rules, stats) = (&seen.content.rules, &seen.player.stats);
    let Bonus { accuracy, sneak, stealth, mending, .. } = stats.bonus;
    let [lit, unlit] =
        [0, rules.dark_penalty].map(|less| (rules.hit_percent + accuracy - less).clamp(5, 100));
    let [in_light, by_hearth] =
        [0, rules.hearth_mending].map(|more| (rules.mending + mending + more).max(0));
    let oil = match seen.burn {
        0 => "none, with the Flame".into(),
        burn => format!(
            "{} a turn, enough for {} turns",
            f64::from(burn) / 100.0,
            seen.oil * 100 / burn
        ),
    };
    let stealth = match stealth {
        0 => "0".into(),
        1.. => format!("{stealth:+}: noticed from less far"),
        _ => format!("{stealth}: noticed from farther"),
    };
    vec![
        ("Health", format!("{}/{}", seen.player.health, stats.full_health)),
        ("Damage", stats.damage.to_string()),
        ("Chance to hit", format!("{lit}%, or {unlit}% at what is unlit")),
        (
            "A surprise blow",
            format!("always lands, for damage x{}", (rules.sneak_multiplier + sneak).max(1)),
        ),
        ("Defence", format!("{} off each blow", stats.defence)),
        ("Stealth", stealth),
        ("Healing in bright light", format!("{in_light} in 100 turns, {by_hearth} by a hearth")),
        ("Oil use", oil),
    ]
}

/// Each worn thing and each gift, with what it gives.
pub fn belongings(seen: &Observation) -> Vec<(Icon, String)> {
    let content = &*seen.content;
    let worn = seen.worn.iter().flatten().map(|&kind| {
        let known = ApparentItem::Known(kind);
        (Icon::of(content, known), format!("{}: {}", content[kind].name, item(content, known)))
    });
    let firsts =
        seen.gifts.iter().enumerate().filter(|(at, gift)| !seen.gifts[..*at].contains(gift));
    let gifts = firsts.map(|(_, &gift)| {
        let (name, gives) = (&content[gift].name, bonus(&content[gift].bonus));
        let text = match seen.gifts.iter().filter(|&&other| other == gift).count() {
            1 => format!("{name}: {gives}."),
            count => format!("{name} x{count}: {gives}, each."),
        };
        (Icon::GIFT, text)
    });
    worn.chain(gifts).collect()
}
