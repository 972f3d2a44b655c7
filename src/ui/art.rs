//! The tiles in use: the built-in atlas, under a pack if there is one.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::fault::Fault;
use crate::files;
use crate::gfx::{Animation, Atlas, Color, IVec2, Image, Orientation, Sprite};

/// A tile's name in parts, such as `wall`, `mine`, `front`, `2`. Empty parts are left out.
pub(super) type TileName = [&'static str; 4];

pub(super) type Tile = Rc<Animation>;

type Query = ([*const str; 4], bool);

pub(crate) struct Art {
    atlas: Atlas,
    /// A cell must be a multiple of this for every pixel of the art to be the same size.
    grain: i32,
    /// A white disc that fades to nothing at its rim, for shadows and glows.
    pub(super) haze: Sprite,
    /// Each name that has been asked for, and whether exactly. Every cell asks in every frame, so
    /// a name is known by where its parts are, which is quicker than by what they say.
    found: RefCell<FxHashMap<Query, Option<Tile>>>,
}

impl Art {
    /// The built-in art, which is drawn 16 pixels square and doubled.
    pub fn built_in() -> Self {
        let image = Image::decode_built_in(include_bytes!("../../assets/tiles.png"))
            .expect("built-in tiles");
        let atlas =
            Atlas::parse(&image, include_str!("../../assets/tiles.txt")).expect("their index");
        Self { atlas, grain: 16, haze: haze(), found: RefCell::default() }
    }

    /// The built-in art under the pack in `folder`.
    pub fn with_pack(folder: &Path) -> Result<Self, Fault> {
        let pack = files::read_atlas(&folder.join("tiles.txt"))?;
        let mut art = Self::built_in();
        art.atlas.overlay(pack);
        Ok(Self { grain: 32, ..art })
    }

    /// Every name that the atlas has, or has a variant of.
    pub fn names(&self) -> BTreeSet<String> {
        let lineage = |name: &str| {
            name.match_indices('/')
                .map(|(end, _)| &name[..end])
                .chain([name])
                .map(String::from)
                .collect::<Vec<_>>()
        };
        self.atlas.names().flat_map(|(name, _)| lineage(name)).collect()
    }

    /// The side of a cell that is nearest to `wanted` and keeps the art even.
    pub(super) fn cell_side(&self, wanted: i32) -> i32 {
        ((wanted + self.grain / 2) / self.grain).max(1) * self.grain
    }

    /// The tile of this name, or the closest of which it is a variant.
    pub(super) fn nearest(&self, name: TileName) -> Option<Tile> {
        self.find(name, false)
    }

    /// The same, for a name in one part.
    pub(super) fn named(&self, id: &'static str) -> Option<Tile> {
        self.nearest([id, "", "", ""])
    }

    /// The tile of exactly this name.
    pub(super) fn exact(&self, name: TileName) -> Option<Tile> {
        self.find(name, true)
    }

    fn find(&self, parts: TileName, exact: bool) -> Option<Tile> {
        let search = || {
            let name =
                parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
            if exact { self.atlas.get(&name) } else { self.atlas.nearest(&name) }
                .cloned()
                .map(Rc::new)
        };
        let [a, b, c, d] = parts;
        self.found.borrow_mut().entry(([a, b, c, d], exact)).or_insert_with(search).clone()
    }
}

fn haze() -> Sprite {
    const SIDE: i32 = 64;
    let image = Image::from_fn(IVec2::splat(SIDE), |at| {
        let inside =
            (SIDE * SIDE - (at * 2 + 1 - SIDE).length_squared()).max(0) * 255 / (SIDE * SIDE);
        Color::WHITE.with_alpha((inside * inside / 255) as u8)
    });
    image.expect("a small image").into()
}

/// Figures are drawn facing right.
pub(super) fn facing(left: bool) -> Orientation {
    if left { Orientation::UPRIGHT.flipped_x() } else { Orientation::UPRIGHT }
}
