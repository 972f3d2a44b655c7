//! The lines of a replay in any format: two of heading, one for each step, and a closing line with
//! a digest of all the others.

use std::iter::Zip;
use std::ops::RangeFrom;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Replay, VERSION};
use crate::fault::Fault;
use crate::game::Edition;
use crate::store::json_problem;

/// The second line.
#[derive(Serialize, Deserialize)]
pub(super) struct Heading<G> {
    pub edition: Edition,
    pub seed: u64,
    /// Where the replay starts, if that is not the start of the run.
    pub from: Option<G>,
}

/// A digest of the lines so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Digest(u64);

impl Digest {
    /// Adds a line with its line feed.
    pub fn add(&mut self, line: &[u8]) {
        self.0 = xxh3_64_with_seed(line, self.0);
    }

    /// The line that shows that nothing has been changed or cut off.
    pub fn closing_line(self) -> String {
        format!("end {:016x}\n", self.0)
    }

    /// The last word of the next line. It covers every byte before it, and the state of the game.
    pub fn seal(self, start_of_line: &str, game_checksum: u64) -> String {
        let seal = xxh3_64_with_seed(start_of_line.as_bytes(), self.0 ^ game_checksum);
        format!("{:08x}", seal as u32)
    }
}

/// Reads a replay's lines in order, whatever an editor has done to the space between them.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    path: &'a Path,
    rest: Zip<std::str::Lines<'a>, RangeFrom<usize>>,
    /// The number of the last line that was read, and the last turn that a line named.
    number: usize,
    turn: u32,
    pub digest: Digest,
}

impl<'a> Lines<'a> {
    pub fn new(path: &'a Path, text: &'a str) -> Self {
        Self { path, rest: text.lines().zip(1..), number: 1, turn: 0, digest: Digest::default() }
    }

    /// A problem with the last line that was read.
    pub fn fault(&self, problem: impl std::fmt::Display) -> Fault {
        Fault::at(self.path, self.number, problem)
    }

    /// Reads the first line.
    pub fn format(&mut self) -> Result<u32, Fault> {
        let version = self.next().and_then(|line| line.strip_prefix(Replay::SIGNATURE));
        match version.and_then(|version| version.parse().ok()) {
            Some(known @ 1..=VERSION) => Ok(known),
            Some(other) => Err(self.fault(format!(
                "from another version of the game (format {other}); expected format 1 to {VERSION}"
            ))),
            None => Err(self.fault("not a replay; expected `deepwick replay` and a version")),
        }
    }

    /// Reads the second line.
    pub fn heading<G: DeserializeOwned>(&mut self) -> Result<Heading<G>, Fault> {
        serde_json::from_str(self.next().unwrap_or_default())
            .map_err(|error| self.fault(format!("a damaged heading: {}", json_problem(&error))))
    }

    /// The next step's line, or `None` after a closing line that matches the rest and ends the file.
    pub fn step(&mut self) -> Result<Option<&'a str>, Fault> {
        let digest = self.digest;
        let Some(line) = self.next() else {
            let turn = self.turn;
            return Err(self.fault(format!("cut short after turn {turn}; expected a closing line")));
        };
        if !line.starts_with("end ") {
            let turn = line.split(' ').next().and_then(|turn| turn.parse().ok());
            self.turn = turn.unwrap_or(self.turn);
            Ok(Some(line))
        } else if line != digest.closing_line().trim_end() {
            Err(self.fault("changed or cut short; expected a closing line that matches the rest"))
        } else if self.next().is_some() {
            Err(self.fault("text after the closing line; expected none"))
        } else {
            Ok(None)
        }
    }

    fn next(&mut self) -> Option<&'a str> {
        let (line, number) = self.rest.find(|(line, _)| !line.trim().is_empty())?;
        self.number = number;
        self.digest.add([line.trim(), "\n"].concat().as_bytes());
        Some(line.trim())
    }
}
