//! The cells that one action changed. They are stored in three layers, because the lantern's light
//! changes in the same pattern at each step, whatever it falls on, and so compresses well alone.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::limits::MAX_SIDE;
use crate::content::{Id, Terrain};
use crate::game::{ApparentItem, KnownCell, LightLevel};
use crate::world::Grid;

#[derive(Serialize, Deserialize)]
pub(super) struct CellChanges {
    size: IVec2,
    contents: Runs<Contents>,
    /// Three digits: whether the cell is in sight, its light, and its light without the lantern.
    sight: Runs<u8>,
    /// What is added to the red, green and blue of the light, wrapping round.
    glow: Runs<[i8; 3]>,
}

/// Row by row: how many cells to skip, and then a value for each of the next cells.
#[derive(Serialize, Deserialize)]
struct Runs<T>(Vec<(usize, Vec<T>)>);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Contents {
    terrain: Option<Id<Terrain>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<ApparentItem>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    wanted: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fire: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    smoke: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    marked: bool,
}

/// One cell, split into its layers.
struct Layers {
    contents: Contents,
    sight: u8,
    glow: [u8; 3],
}

impl CellChanges {
    /// With no `before`, the changes are from a floor of which nothing is known.
    pub fn between(before: Option<&Grid<KnownCell>>, after: &Grid<KnownCell>) -> Self {
        let changed = after.values().iter().enumerate().filter_map(|(index, &new)| {
            let old = before.map_or(KnownCell::default(), |before| before.values()[index]);
            (old != new).then(|| (index, Layers::of(old), Layers::of(new)))
        });
        let changed: Vec<(usize, Layers, Layers)> = changed.collect();
        Self {
            size: after.size(),
            contents: Runs::of(&changed, |old, new| {
                (old.contents != new.contents).then_some(new.contents)
            }),
            sight: Runs::of(&changed, |old, new| (old.sight != new.sight).then_some(new.sight)),
            glow: Runs::of(&changed, |old, new| {
                let added = |channel: usize| new.glow[channel].wrapping_sub(old.glow[channel]);
                (old.glow != new.glow).then(|| [0, 1, 2].map(added).map(u8::cast_signed))
            }),
        }
    }

    /// The cells after the changes, or `None` if these do not fit the grid.
    pub fn apply(self, before: Option<Grid<KnownCell>>) -> Option<Grid<KnownCell>> {
        if self.size.clamp(IVec2::ONE, IVec2::splat(MAX_SIDE)) != self.size {
            return None;
        }
        let mut cells = before.unwrap_or_else(|| Grid::new(self.size, KnownCell::default()));
        if cells.size() != self.size {
            return None;
        }
        self.contents.apply(&mut cells, |cell, contents| cell.contents = contents)?;
        self.sight.apply(&mut cells, |cell, sight| cell.sight = sight)?;
        self.glow.apply(&mut cells, |cell, added| {
            cell.glow = [0, 1, 2].map(|it| cell.glow[it].wrapping_add_signed(added[it]));
        })?;
        Some(cells)
    }
}

impl<T> Runs<T> {
    fn of(
        changed: &[(usize, Layers, Layers)],
        change: impl Fn(&Layers, &Layers) -> Option<T>,
    ) -> Self {
        let (mut runs, mut next) = (Vec::<(usize, Vec<T>)>::new(), 0);
        for (index, old, new) in changed {
            let Some(value) = change(old, new) else { continue };
            match runs.last_mut() {
                Some((_, values)) if *index == next => values.push(value),
                _ => runs.push((index - next, vec![value])),
            }
            next = index + 1;
        }
        Self(runs)
    }

    fn apply(self, cells: &mut Grid<KnownCell>, change: impl Fn(&mut Layers, T)) -> Option<()> {
        let mut rest = cells.values_mut();
        for (skipped, values) in self.0 {
            let run;
            (run, rest) = rest.get_mut(skipped..)?.split_at_mut_checked(values.len())?;
            for (cell, value) in run.iter_mut().zip(values) {
                let mut layers = Layers::of(*cell);
                change(&mut layers, value);
                *cell = layers.cell()?;
            }
        }
        Some(())
    }
}

impl Layers {
    fn of(cell: KnownCell) -> Self {
        let KnownCell {
            terrain,
            item,
            wanted,
            in_sight,
            light,
            ambient,
            glow,
            fire,
            smoke,
            marked,
        } = cell;
        let digit = |level| match level {
            LightLevel::Dark => 0,
            LightLevel::Dim => 1,
            LightLevel::Lit => 2,
        };
        Self {
            contents: Contents { terrain, item, wanted, fire, smoke, marked },
            sight: u8::from(in_sight) * 100 + digit(light) * 10 + digit(ambient),
            glow,
        }
    }

    /// `None` if a digit of `sight` stands for nothing.
    fn cell(self) -> Option<KnownCell> {
        let Self { contents: Contents { terrain, item, wanted, fire, smoke, marked }, sight, glow } =
            self;
        let levels = [LightLevel::Dark, LightLevel::Dim, LightLevel::Lit];
        let in_sight = *[false, true].get(usize::from(sight / 100))?;
        let light = *levels.get(usize::from(sight / 10 % 10))?;
        let ambient = *levels.get(usize::from(sight % 10))?;
        Some(KnownCell {
            terrain,
            item,
            wanted,
            in_sight,
            light,
            ambient,
            glow,
            fire,
            smoke,
            marked,
        })
    }
}
