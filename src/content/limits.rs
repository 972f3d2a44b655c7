//! The bounds on each sort of number in the tables. Within them, no sum in the rules overflows and
//! no turn stalls. A field names one with `#[serde(deserialize_with = "...")]`.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// The largest amount of health, damage or oil in one row, and the most that bonuses add up to.
pub const MOST_AMOUNT: i32 = 1000;

pub fn between<'de, D: Deserializer<'de>, const LEAST: i32, const MOST: i32>(
    input: D,
) -> Result<i32, D::Error> {
    match i64::deserialize(input)? {
        number if (LEAST.into()..=MOST.into()).contains(&number) => Ok(number as i32),
        number => {
            Err(D::Error::custom(format!("{number}; expected a number from {LEAST} to {MOST}")))
        }
    }
}

macro_rules! bounds {
    ($($(#[$doc:meta])* $name:ident: $least:expr, $most:expr;)*) => {
        $($(#[$doc])* pub fn $name<'de, D: Deserializer<'de>>(input: D) -> Result<i32, D::Error> {
            between::<D, { $least }, { $most }>(input)
        })*
    };
}

bounds! {
    /// Health, damage, oil, turns or a weight.
    amount: 0, MOST_AMOUNT;
    /// The same, where there has to be some.
    positive: 1, MOST_AMOUNT;
    /// The same, where it may be taken away.
    signed: -MOST_AMOUNT, MOST_AMOUNT;
    /// A total over a whole run.
    total: 0, 10_000;
    percent: 0, 100;
    /// A range or a radius.
    cells: 0, 30;
    /// How many of a thing a floor has.
    count: 0, 100;
}
