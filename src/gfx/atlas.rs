//! Named tiles, cut from one image by a text index: `tiles.png` and `tiles.txt`.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use glam::{IVec2, ivec2};

use super::{Animation, Image, Rect, Sprite};

/// Tiles by name.
///
/// Each line of the index is `name column row`, and further `column row` pairs are animation
/// frames. A tile is 32 pixels square, in a slot with a 1-pixel border; a line `tile-size N` sets
/// another size for the lines below it. `wall/front` is a variant of `wall`. Blank lines and lines
/// that start with `#` are skipped, and names are read in lower case.
///
/// ```
/// use deepwick::gfx::{Atlas, Color, Image, ivec2};
///
/// let image = Image::from_fn(ivec2(102, 34), |_| Color::WHITE)?;
/// let atlas = Atlas::parse(&image, "wall 0 0\ntorch 1 0  2 0")?;
/// assert!(atlas.get("wall/mossy").is_none());
/// assert!(atlas.nearest("wall/mossy").is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    tiles: BTreeMap<String, Tile>,
}

#[derive(Clone, Debug)]
struct Tile {
    animation: Animation,
    line: usize,
}

/// A mistake in an atlas's index.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct AtlasError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there, and what was expected.
    pub problem: String,
}

impl Atlas {
    /// How long each frame of an animated tile shows.
    pub const FRAME_TIME: Duration = Duration::from_millis(250);

    /// The most tiles and frames in one index.
    pub const MAX_FRAMES: usize = 65_536;

    /// The most characters in a name, or in any other word of an index.
    const MAX_WORD: usize = 100;

    /// Cuts `image` into the tiles that `index` names.
    pub fn parse(image: &Image, index: &str) -> Result<Self, AtlasError> {
        let mut atlas = Self::default();
        let (mut side, mut frames) = (32, 0);
        for (text, line) in index.lines().zip(1..) {
            let fault = |problem| AtlasError { line, problem };
            let words = text.split_whitespace().take_while(|word| !word.starts_with('#'));
            if let Some(word) = words.clone().find(|word| word.chars().count() > Self::MAX_WORD) {
                let most = Self::MAX_WORD;
                return Err(fault(format!(
                    "{word:.20}... is too long; expected at most {most} characters"
                )));
            }
            // One frame too many is enough to refuse the line.
            let words: Vec<&str> = words.take(1 + 2 * (Self::MAX_FRAMES + 1)).collect();
            match words[..] {
                [] => {}
                [key, size] if key.eq_ignore_ascii_case("tile-size") => {
                    side = size.parse().ok().filter(|side| (1..=1024).contains(side)).ok_or_else(
                        || fault(format!("a tile size of {size:?}; expected 1 to 1024")),
                    )?;
                }
                [name, ref slots @ ..] => {
                    frames += slots.len() / 2;
                    if frames > Self::MAX_FRAMES {
                        let most = Self::MAX_FRAMES;
                        return Err(fault(format!("too many tiles; expected at most {most}")));
                    }
                    let tile =
                        Tile { animation: cut_frames(image, side, slots).map_err(fault)?, line };
                    if let Some(first) = atlas.tiles.insert(name.to_lowercase(), tile) {
                        let first = first.line;
                        return Err(fault(format!("{name:?} is already named on line {first}")));
                    }
                }
            }
        }
        Ok(atlas)
    }

    /// Lays `pack` over this atlas. A name in the pack replaces all its variants here.
    pub fn overlay(&mut self, pack: Self) {
        let replaced: BTreeSet<&str> = pack.names().map(|(name, _)| name).collect();
        self.tiles
            .retain(|name, _| !name_and_parents(name).any(|parent| replaced.contains(parent)));
        self.tiles.extend(pack.tiles);
    }

    /// The tile of exactly this name.
    pub fn get(&self, name: &str) -> Option<&Animation> {
        self.tiles.get(name).map(|tile| &tile.animation)
    }

    /// The tile of this name, or else the closest one of which it is a variant.
    pub fn nearest(&self, name: &str) -> Option<&Animation> {
        name_and_parents(name).find_map(|name| self.get(name))
    }

    /// Every name in alphabetical order, with the line of the index that gives it.
    pub fn names(&self) -> impl Iterator<Item = (&str, usize)> {
        self.tiles.iter().map(|(name, tile)| (name.as_str(), tile.line))
    }
}

/// `a/b/c`, then `a/b`, then `a`.
fn name_and_parents(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| Some(name.rsplit_once('/')?.0))
}

fn cut_frames(image: &Image, side: i32, slots: &[&str]) -> Result<Animation, String> {
    const SHAPE: &str = "a name without both its numbers; expected `name column row`";
    let (pairs, []) = slots.as_chunks::<2>() else { return Err(SHAPE.into()) };
    let number = |word: &str| match word.parse::<u32>() {
        Ok(n) => Ok(n.min(Image::MAX_SIDE as u32) as i32),
        Err(_) => Err(format!("{word:?} is not a whole number; expected `name column row`")),
    };
    let frame = |&[column, row]: &[&str; 2]| {
        let corner = ivec2(number(column)?, number(row)?) * (side + 2) + 1;
        let view = Rect::at(corner, IVec2::splat(side));
        if view.max().cmpgt(image.size()).any() {
            let slots = (image.size() + 1) / (side + 2);
            return Err(format!(
                "slot {column} {row} is outside the image, which has {} columns and {} rows",
                slots.x, slots.y
            ));
        }
        Ok((Sprite::new(image, view), Atlas::FRAME_TIME))
    };
    let frames = pairs.iter().map(frame).collect::<Result<Vec<_>, String>>()?;
    Animation::new(frames).ok_or_else(|| SHAPE.into())
}
