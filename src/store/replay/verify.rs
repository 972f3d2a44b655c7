//! `--verify`: playing a replay's actions again, and comparing each step with its record.

use std::path::Path;
use std::sync::Arc;

use serde::de::IgnoredAny;

use super::lines::{Digest, Heading, Lines};
use super::reader::{Reader, StepLine};
use super::{Replay, START, VERSION};
use crate::content::Content;
use crate::fault::Fault;
use crate::files;
use crate::game::{Edition, Event, Game, Snapshot};

impl Replay {
    /// Reads one, and fails unless these rules lead to all that it shows, and every byte is as it
    /// was recorded.
    pub fn verify(content: &Arc<Content>, path: &Path) -> Result<Self, Fault> {
        let bytes = files::read(path)?;
        let text = files::decode_text(&bytes);
        let mut lines = Lines::new(path, &text);
        let mut game = starting_game(content, &mut lines)?;
        let (mut reader, mut is_start) = (Reader::new(content), true);
        while let (digest, Some(line)) = (lines.digest, lines.step()?) {
            let differs = |turn, problem| lines.fault(format!("turn {turn} differs: {problem}"));
            let next_turn = game.turn() + u32::from(!is_start);
            let line = StepLine::parse(line).map_err(|problem| differs(next_turn, problem))?;
            let events = match is_start && line.action == START {
                true => Vec::new(),
                false => play(&mut game, line.action).map_err(|it| differs(next_turn, it))?,
            };
            compare(&game, &events, line, digest, &mut reader)
                .map_err(|problem| differs(game.turn(), problem))?;
            is_start = false;
        }
        let replay = reader.finish(Edition::of(content)).map_err(|problem| lines.fault(problem))?;
        check_spacing(path, &text, &bytes)?;
        Ok(replay)
    }
}

/// Reads the heading.
fn starting_game(content: &Arc<Content>, lines: &mut Lines) -> Result<Game, Fault> {
    let format = lines.format()?;
    // Under other rules the snapshot may name unknown things, so the edition is read without it.
    let mut ahead = lines.clone();
    let Heading::<IgnoredAny> { edition, .. } = ahead.heading()?;
    if edition != Edition::of(content) {
        return Err(ahead.fault(format!(
            "made under other rules, so only {} can verify it; expected {}",
            edition.release(),
            Edition::of(content)
        )));
    }
    if format != VERSION {
        return Err(lines.fault(format!("format {format} cannot be verified; expected {VERSION}")));
    }
    let heading: Heading<Snapshot> = content.with_names(|| lines.heading())?;
    let from = heading.from.map(|snapshot| snapshot.restore(content)).transpose();
    let from = from.map_err(|problem| lines.fault(format!("a damaged heading: {problem}")))?;
    Ok(from.unwrap_or_else(|| Game::new(content, heading.seed)))
}

fn play(game: &mut Game, action: &str) -> Result<Vec<Event>, String> {
    let action = game.content().with_names(|| serde_json::from_str(action));
    game.apply(action.map_err(|_| "expected an action")?)
        .map_err(|refusal| format!("its action is refused. {refusal}"))
}

/// What was seen is compared unpacked, since another version of zstd may pack it differently.
fn compare(
    game: &Game,
    events: &[Event],
    line: StepLine,
    digest: Digest,
    reader: &mut Reader,
) -> Result<(), String> {
    let expected = digest.seal(line.sealed, game.checksum());
    if line.seal != expected {
        return Err(format!("expected the checksum {expected}"));
    }
    let (seen, recorded_events) = reader.add(line.packed)?;
    if *seen != game.observe().as_recorded() || recorded_events != events {
        return Err("it shows something else; expected what its action leads to".into());
    }
    Ok(())
}

/// Fails unless `bytes` are the lines of `text`, each with one line feed and no other space.
fn check_spacing(path: &Path, text: &str, bytes: &[u8]) -> Result<(), Fault> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let recorded: String = lines.flat_map(|line| [line, "\n"]).collect();
    if recorded.as_bytes() == bytes {
        return Ok(());
    }
    let same = recorded.bytes().zip(bytes).take_while(|(ours, theirs)| ours == *theirs).count();
    let problem = "every turn matches, but its line endings, spacing or encoding were changed; expected the bytes that were recorded";
    Err(Fault::at_byte(path, &recorded, same, problem))
}
