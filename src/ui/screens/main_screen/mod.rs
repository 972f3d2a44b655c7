//! The game itself: the title, a run, and the menus over them.

mod backdrop;
mod dialogs;
mod draw;
mod menu;
mod navigation;
mod options;
mod runs;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;
use std::time::Duration;

use super::play::Play;
use super::{Request, Screen};
use crate::fault::Fault;
use crate::store::{Autosaver, Save, Tone, WriteFailure, WriteStatus};
use crate::ui::context::Context;
use crate::ui::input::{Hotspot, Intent};
use crate::ui::text::truncated;
use crate::ui::widgets::Painter;
use crate::window::Input;
use crate::world::Rng;
use backdrop::Backdrop;
use menu::Menu;

/// Keys that come this soon after a run has ended were meant for the fight.
const ENDING_DELAY: Duration = Duration::from_millis(700);
/// The most notices that wait on the title screen for a run to start.
const MAX_NOTICES: usize = 30;

/// The title needs the run that Continue opens, and to know whether there is another.
const TITLE_RUNS: usize = 2;

/// Where the game opens.
pub enum Start {
    Title,
    Seed(u64),
    /// A run that is played on, and not saved.
    Save(Box<Save>),
}

/// The title screen or a run, and any menus over it.
pub struct MainScreen {
    play: Option<Play>,
    /// From the bottom up, each with its selected row. The title and an ending are menus too.
    menus: Vec<(Menu, usize)>,
    /// When the run ended.
    ended: Duration,
    /// When Confirm or a click last chose a row. A second one soon after is taken as a slip.
    chosen: Option<Duration>,
    /// Messages that the title shows, until there is a run's log to take them.
    notices: Vec<(String, Tone)>,
    /// The autosavers of earlier runs that still have something to write.
    old_autosavers: Vec<Autosaver>,
    /// Why runs that had ended before this start could still not be recorded.
    unfinished: Vec<Fault>,
    backdrop: LazyCell<Backdrop>,
    seeds: Rng,
}

impl MainScreen {
    /// New runs get their seeds from `entropy`. `faults` are those that were met in starting up.
    pub fn new(start: Start, entropy: u64, faults: &[Fault], context: &Context) -> Self {
        let mut screen = Self {
            play: None,
            menus: Vec::new(),
            ended: Duration::ZERO,
            chosen: None,
            notices: Vec::new(),
            old_autosavers: Vec::new(),
            unfinished: Vec::new(),
            backdrop: LazyCell::new(Backdrop::new),
            seeds: Rng::new(entropy, 0),
        };
        match start {
            Start::Title => {
                screen.report(faults);
                let found = screen.find_saved_runs(TITLE_RUNS, context);
                screen.menus.push((Menu::Title(found), 0));
            }
            Start::Seed(seed) => {
                // The search finishes any run whose ending is not yet recorded.
                screen.report(faults);
                screen.find_saved_runs(0, context);
                screen.enter(Play::new(seed, context));
            }
            Start::Save(save) => {
                screen.enter(Play::from_save(*save, context));
                screen.report(faults);
            }
        }
        screen
    }

    fn is_living(&self) -> bool {
        self.play.as_ref().is_some_and(Play::is_living)
    }

    /// What a key asks for if it is the letter of a row, and the pack is on top.
    fn pack_letter(&self, input: Input) -> Option<Intent> {
        let (Input::Key(key) | Input::Repeat(key)) = input else { return None };
        self.play.as_ref().filter(|_| self.menus.is_empty())?.pack_letter(key)
    }

    fn report(&mut self, faults: &[Fault]) {
        for fault in faults {
            self.tell(fault.to_string(), Tone::Bad);
        }
    }
}

impl Screen for MainScreen {
    fn handle(
        &mut self,
        input: Input,
        hotspot: Option<Hotspot>,
        context: &Context,
    ) -> Vec<Request> {
        self.old_autosavers.retain(|autosaver| autosaver.status() != WriteStatus::default());
        match (self.menus.last(), input) {
            (Some((Menu::Ending, _)), _) if context.now < self.ended + ENDING_DELAY => Vec::new(),
            (Some(&(Menu::Capture(command), _)), Input::Key(key)) => {
                self.capture(command, key, context)
            }
            _ => {
                match self.pack_letter(input).or(Intent::from_input(input, hotspot, context.keys()))
                {
                    Some(intent) => self.handle_intent(intent, context),
                    None => Vec::new(),
                }
            }
        }
    }

    /// Updates the title when another copy of the game releases a run.
    fn advance(&mut self, context: &Context) -> Vec<Request> {
        if matches!(self.menus.first(), Some((Menu::Title(found), _)) if found.is_out_of_date()) {
            self.menus[0] = (Menu::Title(self.find_saved_runs(TITLE_RUNS, context)), 0);
        }
        Vec::new()
    }

    fn flush(&self) -> Vec<WriteFailure> {
        let failures = self.autosavers().filter_map(|autosaver| autosaver.flush().failure);
        failures.chain(self.unfinished.iter().cloned().map(WriteFailure::Ending)).collect()
    }

    fn tell(&mut self, text: String, tone: Tone) {
        match &mut self.play {
            Some(play) => play.say(text, tone),
            None => {
                self.notices.retain(|notice| notice.1 == Tone::Bad && notice.0 != text);
                self.notices.truncate(MAX_NOTICES - 1);
                self.notices.push((truncated(&text), tone));
            }
        }
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.draw_all(painter);
    }

    fn title(&self) -> String {
        match self.play.as_ref().map(Play::seen) {
            Some(seen) => format!(
                "Deepwick - floor {}, health {}/{}",
                seen.depth, seen.player.health, seen.player.stats.full_health
            ),
            None => "Deepwick".into(),
        }
    }

    fn text(&self, context: &Context) -> String {
        let under = self.play.as_ref().map_or(draw::NAME.into(), |play| play.text(context.keys()));
        let over = self.dialog(context).map(|dialog| format!("\n{dialog}"));
        under + &over.unwrap_or_default() + &self.warning().unwrap_or_default()
    }
}
