//! Each rule as a small scene.

use glam::ivec2;

use super::content::{Kind, Monster, Terrain};
use super::*;
use crate::world::Direction::*;
use crate::world::Grid;

/// A game from a picture, in the glyphs of the content tables. `.` is floor.
fn scene<const N: usize>(rows: [&str; N]) -> Game {
    let glyphs = Grid::from_fn(ivec2(rows[0].len() as i32, N as i32), |pos| {
        char::from(rows[pos.y as usize].as_bytes()[pos.x as usize])
    });
    let terrain = glyphs.map(|&glyph| {
        Kind::<Terrain>::all().find(|kind| kind.glyph == glyph).unwrap_or(Kind::named("floor"))
    });
    let monster = |pos| {
        Kind::<Monster>::all()
            .find(|kind| kind.glyph == glyphs[pos] && kind.glyph != '@')
            .map(|kind| Actor::new(kind, pos))
    };
    let start = glyphs.find(|&glyph| glyph == '@').next().unwrap();
    Game::on(1, Floor::new(1, terrain), start, glyphs.positions().filter_map(monster).collect())
}

#[test]
fn a_diagonal_step_cannot_cut_a_corner() {
    let mut game = scene(["@#", ".."]);
    assert_eq!(game.apply(Action::Step(SouthEast)), Err(Refusal::Blocked));
    assert_eq!(game.turn, 0);
}

#[test]
fn bumping_attacks_until_the_monster_dies() {
    let mut game = scene(["@r"]);
    let died = (0..9).any(|_| {
        game.apply(Action::Step(East))
            .unwrap()
            .contains(&Event::Died(Kind::named("giant-white-rat")))
    });
    assert!(died && game.observe().monsters.is_empty());
    assert_eq!(game.observe().player.pos, ivec2(0, 0));
}

#[test]
fn a_monster_chases_round_a_corner_and_kills() {
    let mut game = scene(["@...g", ".####", ".####"]);
    game.apply(Action::Step(South)).unwrap();
    game.actors[1].hunting = 9;
    (0..200).for_each(|_| _ = game.apply(Action::Wait));
    assert_eq!(game.observe().killer, Some(Kind::named("goblin")));
    assert_eq!(game.apply(Action::Wait), Err(Refusal::Over));
}

#[test]
fn cells_out_of_sight_are_remembered() {
    let mut game = scene(["@...", ".###", ".###"]);
    (0..2).for_each(|_| _ = game.apply(Action::Step(South)));
    assert_eq!(
        game.observe().cells[ivec2(3, 0)],
        Known { terrain: Some(Kind::named("floor")), in_sight: false }
    );
}

#[test]
fn stairs_lead_to_the_same_floor_however_the_last_was_played() {
    let floors = [0, 5].map(|waits| {
        let mut game = scene(["@>"]);
        assert_eq!(game.apply(Action::Descend), Err(Refusal::NoStairs));
        (0..waits).for_each(|_| _ = game.apply(Action::Wait));
        game.apply(Action::Step(East)).unwrap();
        assert_eq!(game.apply(Action::Descend), Ok(vec![Event::Descended(2)]));
        game.floor.terrain
    });
    assert_eq!(floors[0], floors[1]);
}
