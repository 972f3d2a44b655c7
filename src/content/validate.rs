//! The checks that look across fields and tables. Single numbers are bounded in `limits`.

use super::merged::Merged;
use super::{
    Class, Content, Effect, Entry, Id, Item, Monster, Passage, Power, Region, Row, Spot, Terrain,
    rules,
};
use crate::fault::Fault;

pub(super) fn content(content: &Content, merged: &Merged) -> Result<(), Vec<Fault>> {
    let mut checker = Checker { content, merged, faults: Vec::new() };
    checker.rules();
    content.rows().for_each(|(_, monster)| checker.monster(monster));
    content.rows().for_each(|(_, item)| checker.item(item));
    content.rows().for_each(|(id, terrain)| checker.terrain(id, terrain));
    content.rows().for_each(|(_, region)| checker.region(region));
    checker.faults.truncate(Fault::MOST_LISTED);
    if checker.faults.is_empty() { Ok(()) } else { Err(checker.faults) }
}

struct Checker<'a> {
    content: &'a Content,
    merged: &'a Merged<'a>,
    faults: Vec<Fault>,
}

impl Checker<'_> {
    /// Notes a fault in a field of a row, unless what is `expected` of it `holds`.
    fn expect<T: Row>(&mut self, row: &Entry<T>, field: &str, holds: bool, expected: &str) {
        if !holds {
            self.faults.push(self.merged.fault(
                T::FILE,
                &[&row.id, field],
                format!("expected {expected}"),
            ));
        }
    }

    /// The same, for a rule.
    fn expect_rule(&mut self, path: &[&str], holds: bool, expected: &str) {
        if !holds {
            self.faults.push(self.merged.fault(rules::FILE, path, format!("expected {expected}")));
        }
    }

    fn rules(&mut self) {
        let (content, rules) = (self.content, &self.content.rules);
        if let Some(depth) = (1..=rules.floors).find(|&depth| content.region_at(depth).is_none()) {
            let problem = format!(
                "no region has floor {depth}; expected one for each of {} floors",
                rules.floors
            );
            self.faults.push(self.merged.fault(Region::FILE, &[], problem));
        }
        let hero = &content[rules.hero];
        self.expect(hero, "sight", hero.sight >= 2, "the hero to see at least 2 cells");
        self.expect(hero, "speed", hero.speed >= 50, "the hero to have a speed of at least 50");
        self.expect_rule(
            &["starting_oil"],
            rules.starting_oil <= rules.oil_capacity,
            "no more than oil_capacity",
        );
        self.expect_rule(
            &["starting_kit"],
            rules.starting_kit.len() <= rules.pack_slots.into(),
            "no more things than pack_slots",
        );
        self.expect_rule(
            &["throw"],
            rules.throw.is_aimed() && rules.throw.range > 0,
            "a bolt or a beam with a range",
        );

        let terrain = &rules.terrain;
        for (role, id) in [
            ("floor", terrain.floor),
            ("door", terrain.door),
            ("secret_door", terrain.secret_door),
            ("stairs", terrain.stairs),
            ("way_out", terrain.way_out),
            ("shrine", terrain.shrine),
            ("spent_shrine", terrain.spent_shrine),
            ("rubble", terrain.rubble),
            ("water", terrain.water),
        ] {
            let walkable = is_safe_ground(&content[id])
                && (role == "secret_door" || content[id].disguise.is_none());
            self.expect(
                &content[id],
                "passage",
                walkable,
                &format!("open, harmless ground, as it is the {role} of the rules"),
            );
        }
        let wall = &content[terrain.wall];
        self.expect(
            wall,
            "passage",
            wall.passage == Passage::Solid,
            "solid, as it is the wall of the rules",
        );
        self.expect_rule(&["terrain", "water"], content[terrain.water].wet, "wet terrain");
        self.expect_rule(
            &["items", "oil"],
            content[rules.items.oil].class == Class::Oil,
            "an item of class oil",
        );
        let is_flame = |item: &Item| item.class == Class::Flame && item.first_floor <= rules.floors;
        if !content.rows::<Item>().any(|(_, item)| is_flame(item)) {
            let problem =
                "nothing to fetch; expected an item of class flame that is found on the last floor";
            self.faults.push(self.merged.fault(Item::FILE, &[], problem.into()));
        }
    }

    fn monster(&mut self, monster: &Entry<Monster>) {
        let wearable = monster.gear.iter().all(|&item| self.content[item].class.slot().is_some());
        self.expect(monster, "gear", wearable, "weapons, armour and lenses");
        self.expect(
            monster,
            "group",
            (1..=9).contains(&monster.group.least) && monster.group.most <= 9,
            "1 to 9",
        );
        self.expect(monster, "on_hit", monster.on_hit.len() <= MOST_EFFECTS, TOO_MANY_EFFECTS);
        self.expect(monster, "thanks", monster.thanks.len() <= MOST_EFFECTS, TOO_MANY_EFFECTS);
        self.power(monster, "power", monster.power.as_ref());
        self.power(monster, "on_death", monster.on_death.as_ref());
        self.expect(
            monster,
            "on_death",
            monster.on_death.as_ref().is_none_or(|power| power.delay == 0),
            "no delay",
        );
    }

    fn item(&mut self, item: &Entry<Item>) {
        self.expect(item, "count", item.count.least >= 1, "at least 1");
        self.expect(item, "on_hit", item.on_hit.len() <= MOST_EFFECTS, TOO_MANY_EFFECTS);
        self.power(item, "power", item.power.as_ref());
    }

    fn terrain(&mut self, id: Id<Terrain>, terrain: &Entry<Terrain>) {
        self.expect(
            terrain,
            "mark",
            !Spot::is_reserved(terrain.mark),
            "a mark that stands for no item or monster",
        );
        let twin = self
            .content
            .rows::<Terrain>()
            .find(|(other, row)| *other != id && row.mark == terrain.mark);
        let expected =
            twin.map(|(_, twin)| format!("a mark of its own, and {} has this one", twin.id));
        self.expect(terrain, "mark", expected.is_none(), &expected.unwrap_or_default());
        // A trap that struck at once would be unfair, and two could throw a creature to and fro for ever.
        let warns = |trap: &Power| trap.delay > 0 || trap.is_only_noise();
        self.expect(
            terrain,
            "power",
            terrain.power.as_ref().is_none_or(warns),
            "a delay, unless it only makes noise",
        );
        self.expect(
            terrain,
            "power",
            terrain.power.as_ref().is_none_or(|it| it.effects.len() <= MOST_EFFECTS),
            TOO_MANY_EFFECTS,
        );
    }

    fn region(&mut self, region: &Entry<Region>) {
        let content = self.content;
        let is_way =
            |id: Id<Terrain>| is_safe_ground(&content[id]) && content[id].disguise.is_none();
        let expected = "open, harmless ground, so that the floor can be crossed";
        self.expect(
            region,
            "guards",
            region.guards.len() <= 9 && !region.guards.contains(&content.rules.hero),
            "at most 9, and not the hero",
        );
        self.expect(region, "shallow", is_way(region.shallow), expected);
        self.expect(region, "patches", region.patches.keys().copied().all(is_way), expected);
    }

    fn power<T: Row>(&mut self, row: &Entry<T>, field: &str, power: Option<&Power>) {
        let Some(power) = power else { return };
        self.expect(row, field, power.effects.len() <= MOST_EFFECTS, TOO_MANY_EFFECTS);
        let summons_hero = power.effects.contains(&Effect::Summon(self.content.rules.hero));
        self.expect(row, field, !summons_hero, "it to summon something other than the hero");
    }
}

const MOST_EFFECTS: usize = 16;
const TOO_MANY_EFFECTS: &str = "at most 16 effects";

fn is_safe_ground(terrain: &Terrain) -> bool {
    terrain.passage == Passage::Open && !terrain.harmful() && !terrain.follows_light()
}
