//! Writing a run down.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lines::{Digest, Heading};
use super::packing::{MAX_UNPACKED, Packer, cost};
use super::{Replay, START, VERSION};
use crate::content::Content;
use crate::fault::Fault;
use crate::files;
use crate::game::{Action, Edition, Event, Game, Observation, RecordedStep, Snapshot};

/// How far a replay has got: enough to carry it on without unpacking it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::store) struct Bookmark {
    edition: Edition,
    /// The bytes before the closing line.
    length: u64,
    digest: Digest,
    /// What its steps count towards the limit on a replay.
    unpacked: usize,
}

impl Bookmark {
    fn start(content: &Content) -> Self {
        Self { edition: Edition::of(content), length: 0, digest: Digest::default(), unpacked: 0 }
    }

    fn advance(&mut self, line: &[u8]) {
        self.length += line.len() as u64;
        self.digest.add(line);
    }

    /// Whether the replay is so long that the rest of the run should go into another.
    pub fn is_full(&self) -> bool {
        self.unpacked > MAX_UNPACKED / 2
    }

    /// Whether this program can carry on the replay at `path` from here.
    pub fn can_continue(&self, content: &Content, path: &Path) -> bool {
        let mut reached = Self::start(content);
        if self.edition != reached.edition || self.is_full() {
            return false;
        }
        files::read(path).unwrap_or_default().split_inclusive(|&byte| byte == b'\n').any(|line| {
            reached.advance(line);
            (reached.length, reached.digest) == (self.length, self.digest)
        })
    }
}

/// Writes a run down as it is played. It plays each action on its own copy of the game, so it can
/// work on another thread and be sent nothing but actions.
pub struct Recorder {
    game: Game,
    /// The section that is being written, and the last that it holds of what was seen.
    section: Option<(Packer, Observation)>,
    bookmark: Bookmark,
    /// The lines that are not yet in a file.
    lines: String,
}

impl Recorder {
    /// Starts at the beginning of the run of `seed`.
    pub fn new(content: &Arc<Content>, seed: u64) -> Self {
        Self::starting(Game::new(content, seed), None)
    }

    /// Starts a replay at `game`, which needs its snapshot as `from` unless it is a new run.
    pub(in crate::store) fn starting(game: Game, from: Option<Snapshot>) -> Self {
        let (content, checksum) = (Arc::clone(game.content()), game.checksum());
        let heading = Heading { edition: Edition::of(&content), seed: game.observe().seed, from };
        let heading = content.with_names(|| serde_json::to_string(&heading));
        let mut recorder = Self::continuing(game, Bookmark::start(&content));
        recorder.add_line(format!("{}{VERSION}\n", Replay::SIGNATURE));
        recorder.add_line(heading.expect("a game is plain data") + "\n");
        recorder.add_step(START, Vec::new(), checksum);
        recorder
    }

    /// Carries on the replay that has led to `game`.
    pub(in crate::store) fn continuing(game: Game, bookmark: Bookmark) -> Self {
        Self { game, section: None, bookmark, lines: String::new() }
    }

    /// Adds an action that was not refused, and `game` as it left it.
    pub fn record(&mut self, action: Action, game: &Game) {
        self.add_action(action, game.checksum());
    }

    /// The same, with only that game's checksum. If the copy ever differs, `--verify` shows it.
    pub(in crate::store) fn add_action(&mut self, action: Action, checksum: u64) {
        let events = self.game.apply(action).unwrap_or_default();
        let action = self.game.content().with_names(|| serde_json::to_string(&action));
        self.add_step(&action.expect("an action is plain data"), events, checksum);
    }

    /// Writes the replay to a file.
    pub fn write(self, path: &Path) -> Result<(), Fault> {
        std::fs::write(path, self.unwritten()).map_err(|error| Fault::unwritable(path, error))
    }

    pub(in crate::store) fn game(&self) -> &Game {
        &self.game
    }

    pub(in crate::store) fn bookmark(&self) -> &Bookmark {
        &self.bookmark
    }

    /// How many bytes of the replay are in its file, not counting the closing line.
    pub(in crate::store) fn written(&self) -> u64 {
        self.bookmark.length - self.lines.len() as u64
    }

    /// All that follows those.
    pub(in crate::store) fn unwritten(&self) -> String {
        format!("{}{}", self.lines, self.bookmark.digest.closing_line())
    }

    pub(in crate::store) fn mark_written(&mut self) {
        self.lines.clear();
    }

    fn add_step(&mut self, action: &str, events: Vec<Event>, checksum: u64) {
        let seen = self.game.observe();
        let (mut packer, before) = match self.section.take() {
            Some((packer, before)) if before.depth == seen.depth && !packer.is_full() => {
                (packer, Some(before))
            }
            _ => (Packer::new(), None),
        };
        let step = RecordedStep::of(before.as_ref(), &seen, events);
        let json = seen.content.with_names(|| serde_json::to_vec(&step)).expect("it is plain data");
        let packed = packer.pack(&json);
        self.bookmark.unpacked += cost(json.len(), &seen);
        let start = format!("{} {action} {}", seen.turn, packed.word());
        self.add_line(format!("{start} {}\n", self.bookmark.digest.seal(&start, checksum)));
        self.section = Some((packer, seen));
    }

    fn add_line(&mut self, line: String) {
        self.bookmark.advance(line.as_bytes());
        self.lines += &line;
    }
}
