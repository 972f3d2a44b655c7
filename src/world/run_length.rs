//! A grid as it is stored: its few different values, and the stretches of each.

use glam::IVec2;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Grid;

/// The most cells along the side of a stored grid.
const MAX_SIDE: i32 = 256;

#[derive(Serialize, Deserialize)]
struct Packed<T> {
    size: IVec2,
    values: Vec<T>,
    /// Each is a place in `values`, and for how many cells that holds, row by row.
    stretches: Vec<(u16, u32)>,
}

impl<T: Serialize + PartialEq> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut values: Vec<&T> = Vec::new();
        let stretches = self.values().chunk_by(T::eq).map(|stretch| {
            let index =
                values.iter().position(|&value| *value == stretch[0]).unwrap_or_else(|| {
                    values.push(&stretch[0]);
                    values.len() - 1
                });
            (index as u16, stretch.len() as u32)
        });
        Packed { size: self.size(), stretches: stretches.collect(), values }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de> + Clone> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Packed { size, values, stretches } = Packed::<T>::deserialize(deserializer)?;
        let covered: u64 = stretches.iter().map(|&(_, length)| u64::from(length)).sum();
        if size.clamp(IVec2::ONE, IVec2::splat(MAX_SIDE)) != size
            || covered != size.element_product() as u64
            || stretches.iter().any(|&(index, _)| usize::from(index) >= values.len())
        {
            let expected =
                format!("expected one value for each cell, and at most {MAX_SIDE} a side");
            return Err(D::Error::custom(format!("a grid that does not add up; {expected}")));
        }
        let cells = stretches.into_iter().flat_map(|(index, length)| {
            std::iter::repeat_n(values[usize::from(index)].clone(), length as usize)
        });
        Ok(Self::from_rows(size, cells.collect()))
    }
}
