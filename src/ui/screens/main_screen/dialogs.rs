//! What each menu says.

use super::{MainScreen, Menu, options};
use crate::content::Content;
use crate::game::{Cause, Ending, Observation};
use crate::store::{SavedRun, Score, WriteFailure};
use crate::ui::context::{Context, TileId, UiTile};
use crate::ui::input::{Command, Keymap};
use crate::ui::text::describe;
use crate::ui::widgets::{Dialog, DialogRow, Hint, palette};

const MOTTO: &str = "Twelve floors down, the First Flame still burns.";
const LOCKED: &str = "A run is open in another copy of the game, or is still being saved. It shows here as soon as it is free.";
/// How many notices the title screen has room for. All of them go to the next run's log.
const NOTICES_SHOWN: usize = 2;

impl MainScreen {
    /// The menu that is on top.
    pub(super) fn dialog(&self, context: &Context) -> Option<Dialog> {
        let &(ref menu, selected) = self.menus.last()?;
        let keys = context.keys();
        let play = self.play.as_ref();
        let commands = menu
            .commands()
            .into_iter()
            .map(|(command, does)| DialogRow::new(capitalized(does), keys.label(command)));
        let list = |heading, columns, rows: Vec<DialogRow>| {
            let dialog = Dialog::new(heading, palette::GOLD, columns)
                .hints([keys.hint(Command::Cancel, "close")]);
            if rows.is_empty() {
                dialog.text("There are none yet.", palette::FAINT)
            } else {
                dialog.rows(rows, selected)
            }
        };
        let question = |heading, text: &str, [yes, no]: [&str; 2]| {
            let hints = [keys.hint(Command::Confirm, yes), keys.hint(Command::Cancel, no)];
            Dialog::new(heading, palette::DANGER, 52).text(text, palette::TEXT).hints(hints)
        };
        Some(match menu {
            Menu::Title(saved) => {
                let columns = if self.notices.is_empty() { 48 } else { 90 };
                let mut dialog = Dialog::new("", palette::GOLD, columns)
                    .text(MOTTO, palette::BRIGHT)
                    .gap()
                    .rows(commands, selected);
                if let Some(run) = saved.runs.first() {
                    dialog = dialog.gap().text(describe_run(run), palette::FAINT);
                }
                if saved.locked() > 0 {
                    dialog = dialog.gap().text(LOCKED, palette::GOLD);
                }
                for (text, tone) in self.notices.iter().take(NOTICES_SHOWN) {
                    dialog = dialog.gap().text(text, palette::of_tone(*tone));
                }
                dialog
            }
            Menu::Ending => ending(play?.seen())?.gap().rows(commands, selected),
            Menu::Pause => Dialog::new("Paused", palette::GOLD, 30).rows(commands, selected),
            Menu::Help => help(&context.content, keys),
            Menu::Situation => list(
                "Around you",
                76,
                describe::situation(play?.seen())
                    .into_iter()
                    .map(|line| DialogRow::new(line, ""))
                    .collect(),
            ),
            Menu::Character => list("You", 72, character(play?.seen())),
            Menu::Messages => {
                let messages = play?.run_view.log.latest(usize::MAX);
                list(
                    "Messages",
                    90,
                    messages
                        .map(|it| {
                            DialogRow::new(it.to_string(), "").color(palette::of_tone(it.tone))
                        })
                        .collect(),
                )
            }
            Menu::Scores(scores) => {
                list("High scores", 84, scores.iter().zip(1..).map(score).collect())
            }
            Menu::Runs(found) => {
                let rows =
                    found.runs.iter().map(|run| DialogRow::new(describe_run(run), "")).collect();
                let dialog = list("Saved runs", 64, rows);
                match found.locked().saturating_sub(usize::from(self.is_living())) {
                    0 => dialog,
                    count => dialog.text(
                        format!("Open in another copy of the game: {count}."),
                        palette::FAINT,
                    ),
                }
            }
            Menu::Abandon(seed) => question(
                "Abandon this run?",
                "It ends here, and cannot be continued.",
                [
                    if seed.is_some() { "yes, the same seed again" } else { "yes, a new run" },
                    "no, carry on",
                ],
            ),
            Menu::Unsaved(failure) => question(
                "Quit without saving?",
                match failure {
                    WriteFailure::Ending(_) => {
                        "The end of the run could not be recorded. The next start will try again."
                    }
                    _ => "The latest turns could not be saved, and would be lost.",
                },
                ["quit anyway", "stay"],
            ),
            Menu::Reveal => question(
                "Reveal the floor?",
                &format!(
                    "This run would never be scored. For help, press {}.",
                    keys.label(Command::Help)
                ),
                ["yes, give up the score", "no, carry on"],
            ),
            Menu::ResetKeys => question(
                "Put every key back?",
                "All your changes to the keys would be lost.",
                ["yes, put them back", "no, keep mine"],
            ),
            Menu::Options => options::settings(context, selected),
            Menu::Keys => options::keys(keys, selected),
            &Menu::Capture(command) => options::capture(keys, command),
            &Menu::Conflict(command, key) => options::conflict(keys, command, key),
        })
    }
}

fn capitalized(text: &str) -> String {
    describe::sentence(text).trim_end_matches(['.', ' ']).into()
}

fn describe_run(SavedRun { seen, .. }: &SavedRun) -> String {
    format!(
        "Floor {}, health {}/{}, turn {}, seed {}",
        seen.depth, seen.player.health, seen.player.stats.full_health, seen.turn, seen.seed
    )
}

fn character(seen: &Observation) -> Vec<DialogRow> {
    let numbers =
        describe::numbers(seen).into_iter().map(|(name, value)| DialogRow::new(name, value));
    let owned = describe::belongings(seen)
        .into_iter()
        .map(|(icon, text)| DialogRow::new(text, "").icon(icon));
    numbers.chain(owned).collect()
}

fn score((score, rank): (&Score, usize)) -> DialogRow {
    let Score { date, seed, depth, fate, won, .. } = score;
    let (place, color) = if *won {
        (String::new(), palette::GOOD)
    } else {
        (format!(" on floor {depth}"), palette::TEXT)
    };
    DialogRow::new(format!("{rank:>2}. {fate}{place}. {date}, seed {seed}"), score.score)
        .color(color)
}

fn help(content: &Content, keys: &Keymap) -> Dialog {
    let rules = [
        format!(
            "Fetch the First Flame from floor {}, and carry it to the way out. Walk into a monster to strike it. Point at anything to learn about it, and click to go there.",
            content.rules.floors
        ),
        format!(
            "Oil burns at one rate, open or shuttered, and when it is gone hunters come. A flare takes {}, a throw {}, and kindling a flame some more. You heal only in bright light.",
            content.rules.flare.oil, content.rules.lantern.throw_oil
        ),
        format!(
            "Monsters go to the light: leave it somewhere, and strike from the dark for {} times the harm. The beam dazzles. Dotted cells are watched, and red ones about to be hit.",
            content.rules.sneak_multiplier
        ),
    ];
    let mut dialog = Dialog::new("How to play", palette::GOLD, 84);
    for rule in rules {
        dialog = dialog.text(rule, palette::TEXT).gap();
    }
    let is_step = |command: &Command| matches!(command, Command::Move(_) | Command::Wait);
    let compass = Command::all()
        .filter(is_step)
        .map(|command| Hint { key: keys.labels(command), ..keys.hint(command, command.does()) });
    let others = Command::all()
        .filter(|command| !is_step(command))
        .map(|command| keys.hint(command, command.does()));
    dialog.table(compass.collect(), 3).gap().table(others.collect(), 3)
}

/// How the run ended, if it has.
fn ending(seen: &Observation) -> Option<Dialog> {
    let (ending, turns) = (seen.ending?, seen.turn);
    let (killer, advice) = match ending {
        Ending::Killed(Cause::Monster(kind)) => {
            (Some(TileId::Monster(kind)), seen.content[kind].note.as_str())
        }
        Ending::Killed(Cause::Trap(kind)) => {
            (Some(TileId::Terrain(kind)), seen.content[kind].note.as_str())
        }
        Ending::Killed(Cause::Item(kind)) => (Some(TileId::Item(kind)), ""),
        Ending::Killed(Cause::Fire) => (Some(UiTile::Fire.into()), "Water puts it out."),
        Ending::Killed(Cause::Poison) | Ending::Won | Ending::GaveUp => (None, ""),
    };
    let dialog = match ending {
        Ending::Won => Dialog::new("The First Flame sees the sky", palette::GOLD, 62).emblems([]),
        _ => Dialog::new("Your light goes out", palette::DANGER, 62)
            .emblems([UiTile::Fallen.into()].into_iter().chain(killer)),
    };
    let place =
        if ending == Ending::Won { String::new() } else { format!(" on floor {}", seen.depth) };
    let score = if seen.scored { format!("Score {}", seen.score()) } else { "Unscored".into() };
    Some(
        dialog
            .text(
                format!("{}{place}, after {turns} turns.", ending.words(&seen.content)),
                palette::BRIGHT,
            )
            .text(advice, palette::FAINT)
            .gap()
            .text(format!("{score}. Seed {}.", seen.seed), palette::GOLD),
    )
}
