//! An `.area`: a tileset, a number N, and the paths of N by N maps.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use glam::IVec2;

use super::paths::{self, FileFinder};
use super::{assemble, cells, cut, most_common};
use crate::fault::Fault;
use crate::files;
use crate::maps::MAX_CELLS;
use crate::maps::model::{ChunkedGrid, TileMap};
use crate::world::Grid;

/// The most maps along a side.
const MAX_MAPS: usize = 1000;
/// The most cells along a side.
const MAX_SIDE: i32 = 65_536;

pub(in crate::maps) fn open_area(path: &Path, side: i32) -> Result<TileMap, Fault> {
    let text = files::read_text(path)?;
    let mut names = Names::new(path, &text);
    let tileset = names.tileset()?;
    let (count, line) = names.next_word().ok_or_else(|| {
        Fault::new(path, "it ends early; expected the number of maps along a side")
    })?;
    let count: usize =
        count.parse().ok().filter(|count| (1..=MAX_MAPS).contains(count)).ok_or_else(|| {
            Fault::at(
                path,
                line,
                format!("{count:.20} maps along a side; expected a number from 1 to {MAX_MAPS}"),
            )
        })?;
    let needed = count * count;

    let (mut paths, mut pieces, mut layout) = (Vec::new(), Vec::new(), Vec::new());
    let (mut by_path, mut held) = (HashMap::new(), 0);
    for so_far in 0..needed {
        let (name, line) = names
            .next_path()
            .ok_or_else(|| Fault::new(path, format!("{so_far} maps where {needed} are needed")))?;
        let map = names
            .finder
            .find(name)
            .ok_or_else(|| Fault::at(path, line, format!("no map named {name:.200}")))?;
        let piece = *by_path.entry(map.clone()).or_insert(pieces.len());
        if piece == pieces.len() {
            pieces.push(cells::read(&map)?);
            paths.push(map);
            held += pieces[piece].values().len();
        }
        if held > MAX_CELLS {
            return Err(Fault::at(
                path,
                line,
                format!("too large; expected at most {MAX_CELLS} cells in all its different maps"),
            ));
        }
        layout.push(piece as u32);
    }

    let size = most_common(layout.iter().map(|&piece| pieces[piece as usize].size()))
        .unwrap_or(IVec2::ONE);
    if size.max_element() * count as i32 > MAX_SIDE {
        return Err(Fault::at(
            path,
            line,
            format!("too large; expected at most {MAX_SIDE} cells a side"),
        ));
    }
    let misfits = pieces.iter().map(Grid::size).zip(&paths).filter(|&(own, _)| own != size);
    let warnings = misfits.map(|(own, path)| {
        let fate = match (own.cmpgt(size).any(), own.cmplt(size).any()) {
            (true, true) => "cut and left partly empty",
            (true, false) => "cut",
            (false, _) => "left partly empty",
        };
        Fault::new(
            path,
            format!(
                "{}x{} cells among maps of {}x{}, so it is {fate}",
                own.x, own.y, size.x, size.y
            ),
        )
    });
    let surplus = names.next_path().map(|(name, line)| {
        let problem =
            format!("{count} by {count} maps end before {name:.200}, so the rest is ignored");
        Fault::at(path, line, problem)
    });
    let warnings = warnings.chain(surplus).collect();
    let mosaic = ChunkedGrid {
        pieces,
        layout: Grid::from_rows(IVec2::splat(count as i32), layout),
        piece_size: size,
    };
    Ok(assemble(mosaic, &paths, cut(&files::read_image(&tileset)?, side), side, warnings))
}

/// The tileset of an area in the folder of `map` or the one above: one that names it, if any does.
/// Any other is a guess, and comes with a warning.
pub(super) fn tileset_beside(map: &Path) -> Option<(PathBuf, Option<Fault>)> {
    let (folder, own) = (map.parent()?, map.canonicalize().ok());
    let near = [folder, &paths::above(folder)].map(|folder| paths::list(folder).into_values());
    let mut areas: Vec<PathBuf> =
        near.into_iter().flatten().filter(|path| files::extension(path) == "area").collect();
    areas.sort();
    let candidates = areas.iter().filter_map(|area| {
        let text = files::read_text(area).ok()?;
        let mut names = Names::new(area, &text);
        let tileset = names.tileset().ok()?;
        names.next_word();
        let maps =
            std::iter::from_fn(|| names.next_path().map(|(name, _)| names.finder.find(name)));
        // Looking for a file that is not there is slow, so an area that lacks many is given up.
        let mut missing = 0;
        let maps = maps.take_while(|map| {
            missing += usize::from(map.is_none());
            missing < MAX_MAPS
        });
        let maps: HashSet<PathBuf> = maps.flatten().collect();
        let guess = maps.iter().all(|other| other.canonicalize().ok() != own).then(|| {
            Fault::new(
                map,
                format!("no .area beside it names it, so it has the tileset of {}", area.display()),
            )
        });
        Some((tileset, guess))
    });
    candidates.min_by_key(|(_, guess)| guess.is_some())
}

/// The words of an area, each with its line.
struct Names<'a> {
    area: &'a Path,
    lines: std::str::Lines<'a>,
    /// What is left of the current line, and its number.
    rest: &'a str,
    line: usize,
    finder: FileFinder,
}

impl<'a> Names<'a> {
    /// The most words in one path.
    const MAX_WORDS: usize = 16;

    fn new(area: &'a Path, text: &'a str) -> Self {
        Self { area, lines: text.lines(), rest: "", line: 0, finder: FileFinder::new(area) }
    }

    fn tileset(&mut self) -> Result<PathBuf, Fault> {
        let (name, line) = self
            .next_path()
            .ok_or_else(|| Fault::new(self.area, "it is empty; expected the path of a tileset"))?;
        self.finder
            .find(name)
            .ok_or_else(|| Fault::at(self.area, line, format!("no tileset named {name:.200}")))
    }

    fn next_word(&mut self) -> Option<(&'a str, usize)> {
        self.take(|_, _| true)
    }

    /// White space ends a path, unless only the longer path names a file.
    fn next_path(&mut self) -> Option<(&'a str, usize)> {
        self.take(|finder, name| finder.find(name).is_some())
    }

    /// The fewest words of a line that `suit`, or else one.
    fn take(&mut self, suit: impl Fn(&mut FileFinder, &str) -> bool) -> Option<(&'a str, usize)> {
        while self.rest.is_empty() {
            (self.rest, self.line) = (self.lines.next()?.trim(), self.line + 1);
        }
        let rest = self.rest;
        let ends = || {
            rest.split_whitespace()
                .map(|word| word.as_ptr().addr() - rest.as_ptr().addr() + word.len())
        };
        let end = ends()
            .take(Self::MAX_WORDS)
            .find(|&end| suit(&mut self.finder, &rest[..end]))
            .or_else(|| ends().next())?;
        self.rest = rest[end..].trim_start();
        Some((&rest[..end], self.line))
    }
}
