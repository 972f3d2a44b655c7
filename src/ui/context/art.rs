//! The tiles in use: the built-in atlas, under a pack if there is one. Every name is looked up
//! once, when the art is loaded, so drawing only indexes tables.

use std::array;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use super::{TileId, UiTile};
use crate::content::{Content, Disguise, Id, Item, Monster, Region, Terrain};
use crate::fault::Fault;
use crate::files;
use crate::game::Awareness;
use crate::gfx::{Animation, Atlas, Color, IVec2, Image, Sprite};

/// `None` where the atlas has no such tile.
type Slot = Option<Animation>;

/// The tables are indexed by the rows of the content.
pub struct Art {
    atlas: Atlas,
    /// A cell's side must be a multiple of this for every pixel of the art to be the same size.
    cell_step: i32,
    /// A white disc that fades to nothing at its rim, for shadows and glows.
    pub haze: Sprite,
    terrain: Vec<TerrainTiles>,
    /// The variants of bare floor in each region.
    floors: Vec<[Slot; 8]>,
    /// For each region, the variants of each kind of [`Decor`].
    decor: Vec<[Vec<Animation>; 5]>,
    /// Each item as the hero wears it, with the lantern and without.
    worn: Vec<[Slot; 2]>,
    monsters: Vec<Slot>,
    items: Vec<Slot>,
    disguises: Vec<Slot>,
    symbols: Vec<Slot>,
    badges: [(Awareness, Slot); 6],
}

struct TerrainTiles {
    icon: Slot,
    /// The variants of it as something that lies on the floor.
    variants: [Slot; 4],
    /// Its border with other ground.
    shore: Slot,
    /// It for each set of sides on which it ends, if it has those pictures.
    joined: Option<Vec<Animation>>,
    /// It as a wall, in each region.
    walls: Vec<WallTiles>,
}

struct WallTiles {
    fronts: [Slot; 4],
    tops: [Slot; 4],
    rims: [Slot; Rim::NAMES.len()],
}

/// The side of a wall that shows.
#[derive(Clone, Copy)]
pub enum WallFace {
    Front,
    Top,
}

/// Something that dresses a room, and does nothing.
#[derive(Clone, Copy)]
pub enum Decor {
    /// On the front of a wall.
    Wall,
    /// On the floor at the foot of one.
    Foot,
    Floor,
    /// Runs from west to east.
    Track,
    /// The east end of that.
    TrackEnd,
}

impl Decor {
    /// Their names in the atlas, with the numbers of their variants, in the order of the enum.
    const NAMES: [(&str, Range<usize>); 5] =
        [("wall", 0..16), ("foot", 0..16), ("floor", 0..16), ("track", 0..2), ("track", 2..3)];
}

/// An edge or a corner at which a wall meets open ground.
#[derive(Clone, Copy)]
pub enum Rim {
    West,
    East,
    North,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl Rim {
    /// Their names in the atlas, in the order of the enum.
    const NAMES: [&str; 7] = ["w", "e", "n", "ne", "se", "sw", "nw"];
}

const BADGES: [(Awareness, &str); 6] = [
    (Awareness::Lured, "mark/lured"),
    (Awareness::Asleep, "mark/asleep"),
    (Awareness::Wandering, "mark/wandering"),
    (Awareness::Suspicious, "mark/suspicious"),
    (Awareness::Hunting, "mark/hunting"),
    (Awareness::Fleeing, "mark/fleeing"),
];

impl Art {
    /// The built-in art, which is drawn 16 pixels square and doubled.
    pub fn built_in(content: &Content) -> Self {
        let atlas = built_in_atlas();
        Self::resolve(content, atlas.clone(), &atlas, 16)
    }

    /// The built-in art under the pack in `folder`.
    pub fn with_pack(content: &Content, folder: &Path) -> Result<Self, Fault> {
        let pack = files::read_atlas(&folder.join("tiles.txt"))?;
        let mut atlas = built_in_atlas();
        atlas.overlay(pack.clone());
        Ok(Self::resolve(content, atlas, &pack, 32))
    }

    /// Looks up every name. A missing variant falls back to its parent, but a missing overlay
    /// (a rim, a shore or a badge) is left out. Decor, joined and worn things are taken only from
    /// `trimmings`, as one atlas's would not fit another's floors and hero.
    fn resolve(content: &Content, atlas: Atlas, trimmings: &Atlas, cell_step: i32) -> Self {
        let nearest = |name: &str| atlas.nearest(name).cloned();
        let exact = |name: &str| atlas.get(name).cloned();
        let regions: Vec<_> =
            content.ids::<Region>().map(|region| content[region].id.as_str()).collect();

        let wall = |id: &str, region: &str| WallTiles {
            fronts: array::from_fn(|variant| nearest(&format!("{id}/{region}/front/{variant}"))),
            tops: array::from_fn(|variant| {
                // A pack with two tops does not get the built-in third and fourth among them.
                let name = |variant: usize| format!("{id}/{region}/top/{variant}");
                trimmings.get(&name(variant)).cloned().or_else(|| nearest(&name(variant % 2)))
            }),
            rims: Rim::NAMES.map(|rim| exact(&format!("{id}/{region}/edge/{rim}"))),
        };
        let terrain = |id: &str| TerrainTiles {
            icon: nearest(id),
            variants: array::from_fn(|variant| nearest(&format!("{id}/{variant}"))),
            shore: exact(&format!("{id}/edge")),
            joined: (0..16)
                .map(|sides| trimmings.get(&format!("{id}/joined/{sides}")).cloned())
                .collect(),
            walls: regions.iter().map(|region| wall(id, region)).collect(),
        };
        let floor =
            |region: &str| array::from_fn(|variant| nearest(&format!("floor/{region}/{variant}")));
        let disguise = |kind: Id<Disguise>| {
            nearest(content[kind].sprite.as_deref().unwrap_or(content[kind].id.as_str()))
        };

        let decor = |region: &str| {
            Decor::NAMES.map(|(kind, variants)| {
                let named = |variant| trimmings.get(&format!("decor/{region}/{kind}/{variant}"));
                variants.map_while(named).cloned().collect()
            })
        };
        let worn = |kind: Id<Item>| {
            let name = |pose| format!("worn/{}{pose}", content[kind].id);
            ["", "/empty-handed"].map(|pose| trimmings.nearest(&name(pose)).cloned())
        };

        Self {
            decor: regions.iter().map(|region| decor(region)).collect(),
            worn: content.ids().map(worn).collect(),
            terrain: content
                .ids::<Terrain>()
                .map(|kind| terrain(content[kind].id.as_str()))
                .collect(),
            floors: regions.iter().map(|region| floor(region)).collect(),
            monsters: content
                .ids::<Monster>()
                .map(|kind| nearest(content[kind].id.as_str()))
                .collect(),
            items: content.ids::<Item>().map(|kind| nearest(content[kind].id.as_str())).collect(),
            disguises: content.ids::<Disguise>().map(disguise).collect(),
            symbols: UiTile::NAMES.iter().map(|(_, name)| nearest(name)).collect(),
            badges: BADGES.map(|(awareness, name)| (awareness, exact(name))),
            haze: haze(),
            cell_step,
            atlas,
        }
    }

    /// Every name that the atlas has, or has a variant of.
    pub fn names(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for (name, _) in self.atlas.names() {
            names.extend(name.match_indices('/').map(|(end, _)| name[..end].to_owned()));
            names.insert(name.to_owned());
        }
        names
    }

    /// The side of a cell that is nearest to `wanted` and keeps the art's pixels equal.
    pub fn cell_side(&self, wanted: i32) -> i32 {
        ((wanted + self.cell_step / 2) / self.cell_step).max(1) * self.cell_step
    }

    pub fn tile(&self, id: TileId) -> Option<&Animation> {
        let slot = match id {
            TileId::Terrain(kind) => &self.of_terrain(kind).icon,
            TileId::Monster(kind) => &self.monsters[kind.index()],
            TileId::Item(kind) => &self.items[kind.index()],
            TileId::Disguise(kind) => &self.disguises[kind.index()],
            TileId::Ui(symbol) => &self.symbols[symbol as usize],
        };
        slot.as_ref()
    }

    /// Bare floor, in one of 8 variants.
    pub fn floor(&self, region: Id<Region>, variant: usize) -> Option<&Animation> {
        self.floors[region.index()][variant].as_ref()
    }

    /// Terrain that lies on the floor, in one of 4 variants.
    pub fn feature(&self, terrain: Id<Terrain>, variant: usize) -> Option<&Animation> {
        self.of_terrain(terrain).variants[variant].as_ref()
    }

    /// Terrain that runs on into the next cells, but `ends` to the north, east, south or west.
    pub fn joined(&self, terrain: Id<Terrain>, ends: [bool; 4]) -> Option<&Animation> {
        let sides = ends.iter().rev().fold(0, |sides, &ends| sides * 2 + usize::from(ends));
        Some(&self.of_terrain(terrain).joined.as_ref()?[sides])
    }

    /// Whether terrain has pictures that have to match those of the next cells.
    pub fn joins(&self, terrain: Id<Terrain>) -> bool {
        self.shore(terrain).is_some() || self.of_terrain(terrain).joined.is_some()
    }

    /// Decor in any variant, if the region has some.
    pub fn decor(&self, region: Id<Region>, decor: Decor, variant: usize) -> Option<&Animation> {
        let variants = &self.decor[region.index()][decor as usize];
        variants.get(variant.checked_rem(variants.len())?)
    }

    /// What goes over the hero who wears an item.
    pub fn worn(&self, item: Id<Item>, empty_handed: bool) -> Option<&Animation> {
        self.worn[item.index()][usize::from(empty_handed)].as_ref()
    }

    pub fn shore(&self, terrain: Id<Terrain>) -> Option<&Animation> {
        self.of_terrain(terrain).shore.as_ref()
    }

    /// A wall's front or top, in one of 4 variants.
    pub fn wall(
        &self,
        terrain: Id<Terrain>,
        region: Id<Region>,
        face: WallFace,
        variant: usize,
    ) -> Option<&Animation> {
        let wall = self.of_wall(terrain, region);
        match face {
            WallFace::Front => wall.fronts[variant].as_ref(),
            WallFace::Top => wall.tops[variant].as_ref(),
        }
    }

    pub fn rim(&self, terrain: Id<Terrain>, region: Id<Region>, rim: Rim) -> Option<&Animation> {
        self.of_wall(terrain, region).rims[rim as usize].as_ref()
    }

    /// The sign over a monster in this state, if it has one.
    pub fn badge(&self, awareness: Awareness) -> Option<&Animation> {
        let (_, slot) = self.badges.iter().find(|(state, _)| *state == awareness)?;
        slot.as_ref()
    }

    fn of_terrain(&self, terrain: Id<Terrain>) -> &TerrainTiles {
        &self.terrain[terrain.index()]
    }

    fn of_wall(&self, terrain: Id<Terrain>, region: Id<Region>) -> &WallTiles {
        &self.of_terrain(terrain).walls[region.index()]
    }
}

fn built_in_atlas() -> Atlas {
    let image = Image::decode_built_in(include_bytes!("../../../assets/tiles.png"))
        .expect("built-in tiles");
    Atlas::parse(&image, include_str!("../../../assets/tiles.txt")).expect("their index")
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
