//! A preview tells the truth.

use super::*;
use crate::game::Reaction;
use crate::world::Direction;

const HALL: [&str; 7] = [
    "1....#...2.",
    "..T......#.",
    "....'@\\....",
    ".#..b.%..3.",
    "......./...",
    "..4......f.",
    "...........",
];
const MONSTERS: [&str; 4] = ["goblin", "kobold", "jackal", "giant-white-rat"];

fn actions() -> impl Iterator<Item = Action> {
    let settings =
        Direction::ALL.map(Lantern::Hooded).into_iter().chain([Lantern::Open, Lantern::Shuttered]);
    let throws = crate::world::cells_in(ivec2(0, 0), ivec2(10, 6)).map(Action::ThrowLantern);
    settings
        .map(Action::Shine)
        .chain(Direction::ALL.map(Action::Work))
        .chain([Action::Flare, Action::SetDown])
        .chain(throws)
}

/// The hall, all known, with monsters that stay where they are.
fn hall() -> Game {
    let mut game = scene(&HALL, &MONSTERS)
        .tough()
        .awake()
        .with_status(Status::NightEyed, 99)
        .lit(Lantern::Shuttered)
        .mapped();
    (1..=4).for_each(|number| game.actor(number).statuses.push((Status::Stuck, 99)));
    game
}

#[test]
fn the_light_the_price_and_the_answers_are_as_previewed() {
    let (before, mut reactions) = (hall().observe(), Vec::new());
    for action in actions() {
        let mut game = hall();
        let (Some(preview), Ok(_)) = (before.preview(action), game.apply(action)) else { continue };
        let after = game.observe();
        assert_eq!(
            (before.oil - after.oil - after.turn as i32, after.lantern_at),
            (preview.oil, preview.lantern_at),
            "{action:?}"
        );
        for pos in preview.light.positions().filter(|&pos| before.is_ground(pos)) {
            assert_eq!(preview.light[pos], game.state.lighting.level(pos), "{action:?} at {pos}");
        }
        for monster in &before.monsters {
            let actor = &game.state.actors[monster.id];
            let foreseen = preview.reactions.iter().find(|it| it.0 == monster.id).map(|it| it.1);
            if foreseen == Some(Reaction::Tempted) {
                assert!(awareness::sees_lure(&game.state, actor));
                continue;
            }
            let happened = match actor.awareness {
                _ if actor.is(Status::Stunned) => Some(Reaction::Stunned),
                _ if actor.is(Status::Dazzled) => Some(Reaction::Dazzled),
                Awareness::Lured => Some(Reaction::Lured),
                Awareness::Wandering => None,
                // It has come to the noise of a fight or to a neighbour.
                _ if !awareness::perceives(&game.state, actor, game.body()) => continue,
                // It has noticed another monster, or the flare's glare, which no preview promises.
                _ if actor.target != Some(ActorId::HERO) || action == Action::Flare => continue,
                _ => Some(Reaction::Notices),
            };
            assert_eq!(foreseen, happened, "{action:?} and the {}", CONTENT[monster.kind].id);
            reactions.extend(happened);
        }
    }
    let all = [Reaction::Notices, Reaction::Lured, Reaction::Dazzled, Reaction::Stunned];
    assert_eq!(all.map(|reaction| reactions.contains(&reaction)), [true; 4]);
}
