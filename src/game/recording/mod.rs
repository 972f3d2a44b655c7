//! What the player saw, as a replay stores it, with content named by id.
//!
//! Later releases read this form. So a field that is added here or to an [`Event`] needs
//! `#[serde(default)]`, and no stored name may change or go. Whatever is added to an
//! [`Observation`] fails to compile until it is stored too, and to an event, until it is bounded.

mod cells;
mod figure;
mod limits;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ApparentItem, Ending, Event, Lantern, LightLevel, Observation, Offer};
use crate::content::{Content, Gift, Id, Item, Region};
use crate::world::Pos;
use cells::StoredCells;
use figure::StoredFigure;

/// What one action led to, in a form that serde can read and write within [`Content::with_names`].
///
/// The cells' contents are stored as changes. The rest is whole, and compresses to what has changed.
#[derive(Serialize, Deserialize)]
pub struct RecordedStep {
    seed: u64,
    depth: i32,
    region: Id<Region>,
    scored: bool,
    flame: bool,
    gifted: bool,
    offer: Option<Offer>,
    ending: Option<Ending>,
    gifts: Vec<Id<Gift>>,
    worn: [Option<Id<Item>>; 3],
    pack: Vec<(ApparentItem, i32)>,
    gold: i32,
    gloom: i32,
    burn: i32,
    by_hearth: bool,
    lantern: Lantern,
    lantern_at: Option<Pos>,
    exposure: LightLevel,
    #[serde(default)]
    glanced: bool,
    turn: u32,
    oil: i32,
    player: StoredFigure,
    monsters: Vec<StoredFigure>,
    events: Vec<Event>,
    cells: StoredCells,
}

impl Observation {
    /// As a replay shows it: the same, but for the colour of the light, which is rounded.
    pub fn as_recorded(mut self) -> Self {
        self.cells = self.cells.map(|&cell| cells::rounded(cell));
        self
    }
}

impl RecordedStep {
    /// The step that leads to `after`. Without a `before` of the same floor, it stands alone.
    pub fn of(before: Option<&Observation>, after: &Observation, events: Vec<Event>) -> Self {
        let Observation {
            content: _,
            seed,
            turn,
            depth,
            region,
            scored,
            ref cells,
            ref player,
            ref monsters,
            lantern,
            lantern_at,
            exposure,
            glanced,
            by_hearth,
            oil,
            burn,
            gold,
            gloom,
            flame,
            ref pack,
            worn,
            ref gifts,
            gifted,
            ref offer,
            ending,
        } = *after;
        Self {
            seed,
            depth,
            region,
            scored,
            flame,
            gifted,
            offer: offer.clone(),
            ending,
            gifts: gifts.clone(),
            worn,
            pack: pack.clone(),
            gold,
            gloom,
            burn,
            by_hearth,
            lantern,
            lantern_at,
            exposure,
            glanced,
            turn,
            oil,
            player: StoredFigure(player.clone()),
            monsters: monsters.iter().cloned().map(StoredFigure).collect(),
            events,
            cells: StoredCells::of(before.map(|before| &before.cells), cells),
        }
    }

    /// The observation and the events again, or what about them no run could have. `before` is
    /// what [`of`](Self::of) was given.
    pub fn restore(
        self,
        content: &Arc<Content>,
        before: Option<Observation>,
    ) -> Result<(Observation, Vec<Event>), String> {
        let impossible = |part| format!("no run could have its {part}");
        let cells = self.cells.restore(before.map(|before| before.cells));
        let seen = Observation {
            content: Arc::clone(content),
            seed: self.seed,
            turn: self.turn,
            depth: self.depth,
            region: self.region,
            scored: self.scored,
            cells: cells.ok_or_else(|| impossible("cells"))?,
            player: self.player.0,
            monsters: self.monsters.into_iter().map(|monster| monster.0).collect(),
            lantern: self.lantern,
            lantern_at: self.lantern_at,
            exposure: self.exposure,
            glanced: self.glanced,
            by_hearth: self.by_hearth,
            oil: self.oil,
            burn: self.burn,
            gold: self.gold,
            gloom: self.gloom,
            flame: self.flame,
            pack: self.pack,
            worn: self.worn,
            gifts: self.gifts,
            gifted: self.gifted,
            offer: self.offer,
            ending: self.ending,
        };
        match limits::impossible_part(&seen, &self.events) {
            Some(part) => Err(impossible(part)),
            None => Ok((seen, self.events)),
        }
    }
}
