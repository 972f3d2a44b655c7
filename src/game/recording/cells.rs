//! The cells as a step stores them: the contents that have changed, and all of the light. The
//! lantern lights much the same pattern at each step, so the whole compresses better than a change.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::limits::MAX_SIDE;
use crate::content::{Id, Terrain};
use crate::game::{ApparentItem, KnownCell, LightLevel};
use crate::world::Grid;

/// The base of the digits in which light is written.
const BASE: u32 = 32;

/// Each list goes row by row: how many cells to skip, and then the values of the next cells.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredCells {
    size: IVec2,
    contents: Vec<(usize, Vec<Contents>)>,
    /// A cell that is skipped is out of sight. The others have the four digits of a [`Light`].
    light: Vec<(usize, String)>,
}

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

/// One digit for being in sight and the two levels of light, and one each for red, green and blue.
/// Rounding the colour to these makes a replay a sixth smaller.
#[derive(Clone, Copy, Default, PartialEq)]
struct Light([u32; 4]);

impl StoredCells {
    /// With no `before`, the changes are from a floor of which nothing is known.
    pub fn of(before: Option<&Grid<KnownCell>>, after: &Grid<KnownCell>) -> Self {
        let old = |index| before.map_or(KnownCell::default(), |before| before.values()[index]);
        let cells = after.values().iter().map(|&cell| split(cell)).enumerate();
        let changed = cells.clone().filter(|&(index, (new, _))| new != split(old(index)).0);
        let lit = cells.filter(|&(_, (_, light))| light != Light::default());
        let light = runs(lit.map(|(index, (_, light))| (index, light)));
        Self {
            size: after.size(),
            contents: runs(changed.map(|(index, (contents, _))| (index, contents))),
            light: light.into_iter().map(|(skipped, run)| (skipped, write_light(&run))).collect(),
        }
    }

    /// The cells again, or `None` if what is stored does not fit the grid.
    pub fn restore(self, before: Option<Grid<KnownCell>>) -> Option<Grid<KnownCell>> {
        if self.size.clamp(IVec2::ONE, IVec2::splat(MAX_SIDE)) != self.size {
            return None;
        }
        let mut cells = before.unwrap_or_else(|| Grid::new(self.size, KnownCell::default()));
        if cells.size() != self.size {
            return None;
        }
        for cell in cells.values_mut() {
            *cell = join(split(*cell).0, Light::default());
        }
        change_runs(&mut cells, self.contents, |_, contents| join(contents, Light::default()))?;
        let light = self.light.iter().map(|(skipped, run)| Some((*skipped, read_light(run)?)));
        change_runs(&mut cells, light.collect::<Option<_>>()?, |cell, light| {
            join(split(cell).0, light)
        })?;
        Some(cells)
    }
}

/// A cell as it comes back from being stored.
pub(super) fn rounded(cell: KnownCell) -> KnownCell {
    let (contents, light) = split(cell);
    join(contents, light)
}

#[inline]
fn split(cell: KnownCell) -> (Contents, Light) {
    let KnownCell { terrain, item, wanted, in_sight, light, ambient, glow, fire, smoke, marked } =
        cell;
    let number = |level| match level {
        LightLevel::Dark => 0,
        LightLevel::Dim => 1,
        LightLevel::Lit => 2,
    };
    let sight = u32::from(in_sight) * 9 + number(light) * 3 + number(ambient);
    let [red, green, blue] = glow.map(|channel| (u32::from(channel) * (BASE - 1) + 127) / 255);
    (Contents { terrain, item, wanted, fire, smoke, marked }, Light([sight, red, green, blue]))
}

#[inline]
fn join(contents: Contents, Light([sight, red, green, blue]): Light) -> KnownCell {
    let Contents { terrain, item, wanted, fire, smoke, marked } = contents;
    let level = |number| [LightLevel::Dark, LightLevel::Dim, LightLevel::Lit][number as usize % 3];
    let (in_sight, light, ambient) = (sight >= 9, level(sight / 3), level(sight));
    let glow = [red, green, blue].map(|digit| (digit * 255 / (BASE - 1)) as u8);
    KnownCell { terrain, item, wanted, in_sight, light, ambient, glow, fire, smoke, marked }
}

fn write_light(run: &[Light]) -> String {
    run.iter().flat_map(|light| light.0).filter_map(|digit| char::from_digit(digit, BASE)).collect()
}

fn read_light(run: &str) -> Option<Vec<Light>> {
    let digits: Vec<u32> = run.chars().map(|digit| digit.to_digit(BASE)).collect::<Option<_>>()?;
    let (cells, rest) = digits.as_chunks();
    rest.is_empty().then(|| cells.iter().copied().map(Light).collect())
}

/// Groups values that are given in the order of their cells.
fn runs<T>(values: impl Iterator<Item = (usize, T)>) -> Vec<(usize, Vec<T>)> {
    let (mut runs, mut next) = (Vec::<(usize, Vec<T>)>::new(), 0);
    for (index, value) in values {
        match runs.last_mut() {
            Some((_, run)) if index == next => run.push(value),
            _ => runs.push((index - next, vec![value])),
        }
        next = index + 1;
    }
    runs
}

/// `None` if a run goes past the last cell.
fn change_runs<T>(
    cells: &mut Grid<KnownCell>,
    runs: Vec<(usize, Vec<T>)>,
    changed: impl Fn(KnownCell, T) -> KnownCell,
) -> Option<()> {
    let mut rest = cells.values_mut();
    for (skipped, values) in runs {
        let run;
        (run, rest) = rest.get_mut(skipped..)?.split_at_mut_checked(values.len())?;
        for (cell, value) in run.iter_mut().zip(values) {
            *cell = changed(*cell, value);
        }
    }
    Some(())
}
