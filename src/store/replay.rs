//! The replay format: two lines of heading, a line for each action, and a closing line.
//!
//! Each action's line ends in a checksum of the game after it and of every byte before it. So a
//! replay is checked by recording its actions afresh, and comparing the two line by line.

use std::path::Path;
use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::json_problem;
use crate::content::Content;
use crate::fault::Fault;
use crate::files;
use crate::game::{Action, Edition, Game, Snapshot};

const VERSION: u32 = 1;
const HEADING_LINES: usize = 2;

#[derive(Serialize, Deserialize)]
struct Heading<G> {
    edition: Edition,
    seed: u64,
    /// Where the replay starts, if that is not the start of the run.
    from: Option<G>,
}

/// How far a replay has got: enough to carry it on without reading it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Bookmark {
    edition: Edition,
    /// The bytes before the closing line.
    pub length: u64,
    digest: u64,
}

impl Bookmark {
    fn start(edition: Edition) -> Self {
        Self { edition, length: 0, digest: 0 }
    }

    fn advance(&mut self, line: &[u8]) {
        self.length += line.len() as u64;
        self.digest = xxh3_64_with_seed(line, self.digest);
    }

    /// Whether this program can carry on the replay at `path` from here.
    pub fn can_continue(&self, content: &Content, path: &Path) -> bool {
        let (bytes, mut reached) =
            (files::read(path).unwrap_or_default(), Self::start(Edition::of(content)));
        bytes.split_inclusive(|&byte| byte == b'\n').any(|line| {
            reached.advance(line);
            reached == *self
        })
    }

    /// The line that shows that nothing has been cut off.
    pub fn closing_line(&self) -> String {
        format!("end {:016x}\n", self.digest)
    }
}

/// Writes a run down as it is played.
pub struct Recorder {
    pub(super) bookmark: Bookmark,
    /// The lines that nobody has taken yet.
    pub(super) lines: String,
}

impl Recorder {
    /// Starts at the beginning of the run of `seed`.
    pub fn new(content: &Content, seed: u64) -> Self {
        Self::starting(content, seed, None)
    }

    pub(super) fn starting(content: &Content, seed: u64, from: Option<&Game>) -> Self {
        let mut recorder =
            Self { bookmark: Bookmark::start(Edition::of(content)), lines: String::new() };
        let heading = Heading { edition: Edition::of(content), seed, from: from.map(Snapshot::of) };
        recorder.add(format!("{}{VERSION}\n", Replay::SIGNATURE));
        recorder.add(
            content.with_names(|| serde_json::to_string(&heading)).expect("a game is plain data")
                + "\n",
        );
        recorder
    }

    /// Adds an action that was not refused, and `game` as it left it.
    pub fn record(&mut self, action: Action, game: &Game) {
        let action = serde_json::to_string(&action).expect("an action is plain data");
        let checksum = xxh3_64_with_seed(action.as_bytes(), self.bookmark.digest ^ game.checksum());
        self.add(format!("{} {action} {:08x}\n", game.turn(), checksum as u32));
    }

    /// Writes the replay to a file.
    pub fn write(self, path: &Path) -> Result<(), Fault> {
        std::fs::write(path, self.lines + &self.bookmark.closing_line())
            .map_err(|error| Fault::unwritable(path, error))
    }

    fn add(&mut self, line: String) {
        self.bookmark.advance(line.as_bytes());
        self.lines += &line;
    }
}

/// A recorded run that has been played through, and found to match its record at every turn.
#[derive(Clone, Debug)]
pub struct Replay {
    /// Every action, in order.
    pub actions: Vec<Action>,
    /// The game at the start and on arriving at each floor, with the actions that came before.
    pub floors: Vec<(usize, Game)>,
    /// The game after the last action.
    pub last: Game,
}

/// A replay that has been read.
#[derive(Clone, Debug)]
pub enum OpenedReplay {
    /// It was made under these rules, and can be watched.
    Playable(Box<Replay>),
    /// It was made under others.
    Old(OldReplay),
}

/// A replay of other rules. It holds only actions, which would lead to another run here.
#[derive(Clone, Debug)]
pub struct OldReplay {
    /// The rules that it was made under.
    pub edition: Edition,
    /// The seed of its run.
    pub seed: u64,
    /// Each action's turn and the action, as they were written.
    pub actions: Vec<String>,
}

impl OldReplay {
    /// Checks the lines against the closing line, which needs no rules.
    fn read(path: &Path, text: &str, edition: Edition, seed: u64) -> Result<Self, Fault> {
        let (mut reached, mut actions) = (Bookmark::start(edition.clone()), Vec::new());
        let mut lines = numbered_lines(text).enumerate().peekable();
        while let Some((index, (line, number))) = lines.next() {
            if lines.peek().is_none() && line == reached.closing_line().trim_end() {
                return Ok(Self { edition, seed, actions });
            }
            reached.advance(format!("{line}\n").as_bytes());
            match line.rsplit_once(' ') {
                _ if index < HEADING_LINES => {}
                Some((action, _)) if lines.peek().is_some() => actions.push(action.into()),
                _ => {
                    let problem = "made under other rules, and changed or cut short; expected a closing line that matches the rest";
                    return Err(Fault::at(path, number, problem));
                }
            }
        }
        Err(Fault::new(path, "cut short; expected a closing line"))
    }
}

impl Replay {
    /// The words with which every replay starts.
    pub const SIGNATURE: &str = "deepwick replay ";

    /// Reads one, whatever an editor has done to its line endings and its spacing.
    pub fn open(content: &Arc<Content>, path: &Path) -> Result<OpenedReplay, Fault> {
        let text = files::read_text(path)?;
        let mut lines = numbered_lines(&text);
        let heading = read_heading::<IgnoredAny>(path, &mut lines)?.0;
        if heading.edition == Edition::of(content) {
            return Ok(OpenedReplay::Playable(Box::new(Self::play(content, path, &text)?.0)));
        }
        OldReplay::read(path, &text, heading.edition, heading.seed).map(OpenedReplay::Old)
    }

    /// Reads one, and fails unless every byte is as it was recorded.
    pub fn verify(content: &Arc<Content>, path: &Path) -> Result<Self, Fault> {
        let bytes = files::read(path)?;
        let (replay, recorded) = Self::play(content, path, &files::decode_text(&bytes))?;
        if recorded.as_bytes() == bytes {
            return Ok(replay);
        }
        let same = recorded.bytes().zip(bytes).take_while(|(ours, theirs)| ours == theirs).count();
        let problem = "every turn matches, but its line endings, spacing or encoding were changed; expected the bytes that were recorded";
        Err(Fault::at_byte(path, &recorded, same, problem))
    }

    /// The replay, and the text that recording it afresh gives.
    fn play(content: &Arc<Content>, path: &Path, text: &str) -> Result<(Self, String), Fault> {
        // Under other rules the snapshot may name unknown things, so the edition is read without it.
        let (Heading::<IgnoredAny> { edition, .. }, number) =
            read_heading(path, &mut numbered_lines(text))?;
        if edition != Edition::of(content) {
            let problem = format!(
                "made under other rules, so only {} can verify it; expected {}",
                edition.release(),
                Edition::of(content)
            );
            return Err(Fault::at(path, number, problem));
        }
        let mut lines = numbered_lines(text);
        let heading: Heading<Snapshot> = content.with_names(|| read_heading(path, &mut lines))?.0;
        let from = heading.from.map(|snapshot| snapshot.restore(content)).transpose();
        let from = from
            .map_err(|problem| Fault::at(path, number, format!("a damaged heading: {problem}")))?;
        let mut recorder = Recorder::starting(content, heading.seed, from.as_ref());
        let last = from.unwrap_or_else(|| Game::new(content, heading.seed));
        let mut replay = Self { actions: Vec::new(), floors: vec![(0, last.clone())], last };
        while let Some((line, number)) = lines.next() {
            if line == recorder.bookmark.closing_line().trim_end() {
                return match lines.next() {
                    Some((_, number)) => {
                        Err(Fault::at(path, number, "text after the closing line; expected none"))
                    }
                    None => Ok((replay, recorder.lines + &recorder.bookmark.closing_line())),
                };
            }
            let next = replay.last.turn() + 1;
            replay.play_line(line, &mut recorder).map_err(|(turn, problem)| {
                Fault::at(path, number, format!("turn {} differs: {problem}", turn.unwrap_or(next)))
            })?;
        }
        let problem =
            format!("cut short after turn {}; expected a closing line", replay.last.turn());
        Err(Fault::at(path, text.lines().count(), problem))
    }

    /// Does the action on `line`. A failure has the turn, if the action could be done.
    fn play_line(
        &mut self,
        line: &str,
        recorder: &mut Recorder,
    ) -> Result<(), (Option<u32>, String)> {
        let action = line.split(' ').nth(1).and_then(|action| serde_json::from_str(action).ok());
        let action = action
            .ok_or((None, "expected an action, or the closing line with its checksum".into()))?;
        self.last
            .apply(action)
            .map_err(|refusal| (None, format!("its action is refused. {refusal}")))?;
        let start = recorder.lines.len();
        recorder.record(action, &self.last);
        let expected = recorder.lines[start..].trim_end();
        if line != expected {
            return Err((Some(self.last.turn()), format!("expected `{expected}`")));
        }
        self.actions.push(action);
        if self.floors.last().is_some_and(|(_, arrival)| arrival.depth() != self.last.depth()) {
            self.floors.push((self.actions.len(), self.last.clone()));
        }
        Ok(())
    }
}

/// The lines that are not blank, each with its number.
fn numbered_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty())
}

/// The heading, and the number of its last line.
fn read_heading<'a, G: DeserializeOwned>(
    path: &Path,
    lines: &mut impl Iterator<Item = (&'a str, usize)>,
) -> Result<(Heading<G>, usize), Fault> {
    let (first, number) = lines.next().unwrap_or(("", 1));
    match first.strip_prefix(Replay::SIGNATURE).and_then(|version| version.parse().ok()) {
        Some(VERSION) => {}
        Some(other) => {
            let problem = format!(
                "from another version of the game (format {other}); expected format {VERSION}"
            );
            return Err(Fault::at(path, number, problem));
        }
        None => {
            return Err(Fault::at(
                path,
                number,
                "not a replay; expected `deepwick replay` and a version",
            ));
        }
    }
    let (second, number) = lines.next().unwrap_or(("", number));
    let damaged =
        |error| Fault::at(path, number, format!("a damaged heading: {}", json_problem(&error)));
    Ok((serde_json::from_str(second).map_err(damaged)?, number))
}
