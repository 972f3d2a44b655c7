//! The handles by which the interface asks for a tile.

use crate::content::{Disguise, Id, Item, Monster, Terrain};
use crate::game::ApparentItem;

/// A tile of the [`Art`](super::Art). It stays valid when the art is reloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileId {
    Terrain(Id<Terrain>),
    Monster(Id<Monster>),
    Item(Id<Item>),
    Disguise(Id<Disguise>),
    Ui(UiTile),
}

/// A picture that the interface itself asks for, and not a row of the content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiTile {
    Panel,
    Player,
    Victor,
    Fallen,
    Shrine,
    Fire,
    Smoke,
    Slash,
    Bolt,
    Asleep,
    Suspicious,
    Health,
    Oil,
    Gloom,
    Gift,
    Blank,
    LanternShuttered,
    LanternOpen,
    LanternFlaring,
    Hood,
    SetDown,
    TakeBack,
    Throw,
    Work,
    EmptyHanded,
    HeroShuttered,
    HeroHooded,
    Danger,
    Watched,
    GroundLantern,
    GroundLanternHooded,
    GroundLanternDark,
    LogoD,
    LogoE,
    LogoP,
    LogoW,
    LogoI,
    LogoC,
    LogoK,
}

impl UiTile {
    /// Each with its name in the atlas, in the order of the enum.
    pub(super) const NAMES: &[(Self, &str)] = &[
        (Self::Panel, "panel"),
        (Self::Player, "player"),
        (Self::Victor, "victor"),
        (Self::Fallen, "fallen"),
        (Self::Shrine, "shrine"),
        (Self::Fire, "fire"),
        (Self::Smoke, "smoke"),
        (Self::Slash, "slash"),
        (Self::Bolt, "bolt"),
        (Self::Asleep, "mark/asleep"),
        (Self::Suspicious, "mark/suspicious"),
        (Self::Health, "icon/health"),
        (Self::Oil, "icon/oil"),
        (Self::Gloom, "icon/gloom"),
        (Self::Gift, "icon/gift"),
        (Self::Blank, "icon/blank"),
        (Self::LanternShuttered, "icon/shuttered"),
        (Self::LanternOpen, "icon/open"),
        (Self::LanternFlaring, "icon/flaring"),
        (Self::Hood, "icon/beam"),
        (Self::SetDown, "icon/set-down"),
        (Self::TakeBack, "icon/take-back"),
        (Self::Throw, "icon/throw"),
        (Self::Work, "icon/work"),
        (Self::EmptyHanded, "player/empty-handed"),
        (Self::HeroShuttered, "player/shuttered"),
        (Self::HeroHooded, "player/hooded"),
        (Self::Danger, "mark/danger"),
        (Self::Watched, "mark/watched"),
        (Self::GroundLantern, "lantern"),
        (Self::GroundLanternHooded, "lantern/hooded"),
        (Self::GroundLanternDark, "lantern/dark"),
        (Self::LogoD, "logo/d"),
        (Self::LogoE, "logo/e"),
        (Self::LogoP, "logo/p"),
        (Self::LogoW, "logo/w"),
        (Self::LogoI, "logo/i"),
        (Self::LogoC, "logo/c"),
        (Self::LogoK, "logo/k"),
    ];
}

impl From<UiTile> for TileId {
    fn from(symbol: UiTile) -> Self {
        Self::Ui(symbol)
    }
}

impl From<Id<Monster>> for TileId {
    fn from(kind: Id<Monster>) -> Self {
        Self::Monster(kind)
    }
}

impl From<Id<Terrain>> for TileId {
    fn from(kind: Id<Terrain>) -> Self {
        Self::Terrain(kind)
    }
}

impl From<ApparentItem> for TileId {
    fn from(item: ApparentItem) -> Self {
        match item {
            ApparentItem::Known(kind) => Self::Item(kind),
            ApparentItem::Unknown(look) => Self::Disguise(look),
        }
    }
}

#[test]
fn every_symbol_is_listed_in_order_and_has_a_built_in_tile() {
    let art = super::Art::built_in(&crate::game::tests::CONTENT);
    for (index, &(symbol, name)) in UiTile::NAMES.iter().enumerate() {
        assert_eq!(symbol as usize, index);
        assert!(art.tile(symbol.into()).is_some(), "{name}");
    }
}
