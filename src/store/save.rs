//! The save format: a line with a version and a checksum, then one line of JSON.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::replay::Bookmark;
use super::{json_problem, migration};
use crate::content::Content;
use crate::fault::Fault;
use crate::files;
use crate::game::{Game, Snapshot};

const VERSION: u32 = 2;

/// A whole run at one turn.
#[derive(Clone, Debug)]
pub struct Save {
    /// The run.
    pub game: Game,
    /// What the player has been told, oldest first.
    pub messages: Vec<Message>,
    /// Which part of its replay is being written, and how far that has got if it can be added to.
    pub(super) part: u32,
    pub(super) bookmark: Option<Bookmark>,
}

/// A save's second line.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    game: Snapshot,
    messages: Vec<Message>,
    part: u32,
    bookmark: Option<Bookmark>,
}

/// One line of the message log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// The words.
    pub text: String,
    /// What sort of news it is.
    pub tone: Tone,
    /// How many times running it was said.
    pub times: u32,
}

/// A sort of news.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Plain,
    Notable,
    Good,
    Bad,
}

impl std::fmt::Display for Message {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)?;
        if self.times > 1 { write!(f, " (x{})", self.times) } else { Ok(()) }
    }
}

/// Why a save cannot be opened.
pub(super) enum OpenError {
    /// It is not as it was written, so its backup takes its place.
    Damaged(Fault),
    /// It is whole, and this program does not understand it. A later one may.
    Unsupported(Fault),
}

impl From<OpenError> for Fault {
    fn from((OpenError::Damaged(fault) | OpenError::Unsupported(fault)): OpenError) -> Self {
        fault
    }
}

impl From<Game> for Save {
    /// The save of a run that has no messages and no replay.
    fn from(game: Game) -> Self {
        Self { game, messages: Vec::new(), part: 1, bookmark: None }
    }
}

impl Save {
    /// The words with which every save starts.
    pub const SIGNATURE: &str = "deepwick save ";

    /// Reads one.
    pub fn read(content: &Arc<Content>, path: &Path) -> Result<Self, Fault> {
        Ok(Self::open(content, path)?)
    }

    pub(super) fn open(content: &Arc<Content>, path: &Path) -> Result<Self, OpenError> {
        let text = files::read_text(path).map_err(OpenError::Damaged)?;
        let damaged = |line, problem| OpenError::Damaged(Fault::at(path, line, problem));
        let (head, body) = text.trim().split_once('\n').unwrap_or((&text, ""));
        let head = head.strip_prefix(Self::SIGNATURE).and_then(|rest| rest.split_once(' '));
        let Some((Ok(version), checksum)) =
            head.map(|(version, sum)| (version.parse::<u32>(), sum.trim()))
        else {
            return Err(damaged(
                1,
                "damaged, or not a save; expected `deepwick save`, a version and a checksum",
            ));
        };
        // A later format puts its own version into its checksum, so it matches none of these.
        let written_as = (1..=VERSION).find(|&known| checksum == checksum_of(known, body.trim()));
        if written_as.is_some_and(|known| known != version) {
            return Err(damaged(1, "damaged: its version does not match its checksum"));
        }
        if version > VERSION {
            let problem = format!(
                "from a newer version of the game (format {version}); expected format 1 to {VERSION}"
            );
            return Err(OpenError::Unsupported(Fault::at(path, 1, problem)));
        }
        if written_as.is_none() {
            return Err(damaged(2, "damaged: it does not match its checksum"));
        }
        Self::parse(content, version, body).map_err(|problem| {
            OpenError::Unsupported(Fault::at(
                path,
                2,
                format!("perhaps from a newer version of the game: {problem}"),
            ))
        })
    }

    fn parse(content: &Arc<Content>, version: u32, body: &str) -> Result<Self, String> {
        let migrated = if version == 1 { Some(migration::from_format_1(body)?) } else { None };
        let body = content.with_names(|| match migrated {
            Some(migrated) => serde_json::from_value(migrated),
            None => serde_json::from_str(body),
        });
        let Body { game, messages, part, bookmark } = body.map_err(|error| json_problem(&error))?;
        Ok(Self { game: game.restore(content)?, messages, part, bookmark })
    }

    pub fn text(&self) -> String {
        let body = Body {
            game: Snapshot::of(&self.game),
            messages: self.messages.clone(),
            part: self.part,
            bookmark: self.bookmark.clone(),
        };
        let body = self
            .game
            .content()
            .with_names(|| serde_json::to_string(&body))
            .expect("a save is plain data");
        format!("{}{VERSION} {}\n{body}\n", Self::SIGNATURE, checksum_of(VERSION, &body))
    }
}

fn checksum_of(version: u32, body: &str) -> String {
    let checksum = match version {
        1 => xxh3_64(body.as_bytes()),
        _ => xxh3_64_with_seed(body.as_bytes(), version.into()),
    };
    format!("{checksum:016x}")
}
