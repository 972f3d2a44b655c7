//! Draws the monsters and the items that are found on a floor.

use crate::content::{Class, Content, Id, Item, Monster};
use crate::game::{FloorId, Stack};
use crate::world::Rng;

/// One of the monsters that live on a floor and pass `test`, if any do.
pub fn monster(
    content: &Content,
    floor: FloorId,
    test: impl Fn(&Monster) -> bool,
    rng: &mut Rng,
) -> Option<Id<Monster>> {
    let natives = content.rows::<Monster>().filter(|(_, kind)| {
        test(kind) && kind.floors.is_some_and(|it| it.range().contains(&floor.depth))
    });
    rng.weighted(natives.map(|(id, kind)| (id, kind.weight)))
}

/// An item of one of `classes`, after what comes with it. One with no weight is drawn only when
/// there is no other.
pub fn items(content: &Content, floor: FloorId, classes: &[Class], rng: &mut Rng) -> Vec<Stack> {
    let mut found = content
        .rows::<Item>()
        .filter(|(_, item)| classes.contains(&item.class) && item.first_floor <= floor.depth);
    let chosen = rng
        .weighted(found.clone().map(|(id, item)| (id, item.weight)))
        .or_else(|| Some(found.next()?.0));
    let kinds = chosen.and_then(|item| content[item].comes_with).into_iter().chain(chosen);
    kinds.map(|kind| Stack { kind, count: rng.range(content[kind].count.range()) }).collect()
}
