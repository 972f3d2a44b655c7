//! The chances of a blow.

use crate::content::{Dice, Status, Trait};
use crate::game::LightLevel;
use crate::game::actor::Actor;
use crate::game::state::State;
use crate::world::distance;

/// The most that a surprise multiplies a blow by.
const MOST_SNEAK: i32 = 20;

/// The chances of one blow. The same value is shown to the player and rolled by the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    /// The chance of landing, in percent.
    pub percent: i32,
    /// What it then takes off, with every value as likely as another.
    pub damage: Dice,
}

impl Odds {
    /// The fewest such blows that could take off `health`, if any could.
    pub fn fewest_blows(self, health: i32) -> Option<i32> {
        (self.percent > 0 && self.damage.most > 0)
            .then(|| (health + self.damage.most - 1) / self.damage.most)
    }

    /// What a hundred such blows take off on average.
    pub fn per_hundred(self) -> i32 {
        self.percent * (self.damage.least + self.damage.most) / 2
    }
}

/// The odds of the next blow that `attacker` could strike at `target`.
pub(in crate::game) fn of_blow(state: &State, attacker: &Actor, target: &Actor) -> Odds {
    let (content, rules) = (&*state.content, &state.content.rules);
    let (ours, theirs) = (attacker.stats(content), target.stats(content));
    if ours.damage.most == 0 {
        return Odds { percent: 0, damage: ours.damage };
    }
    // A monster's status may run out before it has come within reach. The hero's odds are for now.
    let steps = distance(attacker.pos, target.pos) - 1 - i32::from(ours.traits.has(Trait::Reach));
    let wait =
        if attacker.id.is_hero() { 0 } else { steps.max(0) * 100 / ours.pace(&theirs).max(1) };
    let will_be =
        |status| attacker.statuses.iter().any(|held| held.0 == status && i32::from(held.1) > wait);

    let might = if will_be(Status::Mighty) { rules.might } else { 0 };
    let damage = |each: &dyn Fn(i32) -> i32| Dice {
        least: each(ours.damage.least + might),
        most: each(ours.damage.most + might),
    };
    if target.is_unaware() {
        let times = (rules.sneak_multiplier + ours.bonus.sneak).clamp(1, MOST_SNEAK);
        return Odds { percent: 100, damage: damage(&|blow| blow * times) };
    }
    let mut percent = rules.hit_percent + ours.bonus.accuracy;
    if attacker.id.is_hero()
        && state.lighting.level(target.pos) == LightLevel::Dark
        && !attacker.is(Status::NightEyed)
    {
        percent -= rules.dark_penalty;
    }
    let by_hearth =
        target.id.is_hero() && ours.traits.has(Trait::Shy) && state.is_by_hearth(target.pos);
    if by_hearth || will_be(Status::Dazzled) {
        percent -= rules.dazzle_penalty;
    }
    Odds { percent: percent.clamp(5, 100), damage: damage(&|blow| (blow - theirs.defence).max(1)) }
}
