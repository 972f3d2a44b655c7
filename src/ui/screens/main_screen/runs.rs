//! Starting, resuming and leaving runs, and what is stored about them.

use super::{MainScreen, Menu};
use crate::store::{Autosaver, SavedRun, SavedRuns, Tone, WriteFailure, WriteStatus, read_scores};
use crate::ui::context::Context;
use crate::ui::input::Command;
use crate::ui::screens::play::Play;
use crate::ui::screens::{Request, Screen};

/// The most scores in the table.
const MAX_SCORES: usize = 100;

impl MainScreen {
    /// Starts the run of `seed`, or of a random one. A living run is given up first.
    pub(super) fn start_run(&mut self, seed: Option<u64>, context: &Context) -> Vec<Request> {
        let mut requests = Vec::new();
        let mut abandoned_on = None;
        if let Some(play) = self.play.as_mut().filter(|play| play.is_living()) {
            requests = play.give_up(context);
            abandoned_on = Some(play.seen().depth);
        }
        let seed = seed.unwrap_or_else(|| self.seeds.bits().into());
        self.enter(Play::new(seed, context));
        if let Some(depth) = abandoned_on {
            let key = context.keys().label(Command::Scores);
            let text =
                format!("You gave up the last run on floor {depth}. Press {key} for the scores.");
            self.tell(text, Tone::Plain);
        }
        requests
    }

    pub(super) fn resume_run(&mut self, saved: &SavedRun, context: &Context) {
        match saved.resume() {
            Ok(run) => self.enter(Play::resume(run, context)),
            Err(fault) => self.report(&[fault]),
        }
    }

    /// Shows `play`, in place of the title or the last run.
    pub(super) fn enter(&mut self, mut play: Play) {
        for (text, tone) in self.notices.drain(..) {
            play.say(text, tone);
        }
        if let Some(autosaver) = self.play.replace(play).and_then(|old| old.autosaver) {
            self.old_autosavers.push(autosaver);
        }
        self.menus = if self.is_living() { Vec::new() } else { vec![(Menu::Ending, 0)] };
    }

    /// Waits for the saves, and asks before quitting if any has failed.
    pub(super) fn quit(&mut self) -> Vec<Request> {
        let serious = |failure: &WriteFailure| !matches!(failure, WriteFailure::Replay(_));
        let Some(failure) = self.flush().into_iter().find(serious) else {
            return vec![Request::Quit];
        };
        self.toggle(Menu::Unsaved(failure), 0);
        Vec::new()
    }

    /// The runs that can be continued. The player is told of any that cannot.
    pub(super) fn find_saved_runs(&mut self, limit: usize, context: &Context) -> SavedRuns {
        let found = context
            .home
            .as_ref()
            .map(|home| home.saved_runs(&context.content, limit))
            .unwrap_or_default();
        self.report(&found.faults);
        self.unfinished.clone_from(&found.unfinished);
        found
    }

    /// Opens or closes the table of scores. The run that has just ended is selected.
    pub(super) fn toggle_scores(&mut self, context: &Context) {
        let ended = self.play.as_ref().filter(|play| !play.is_living());
        let autosaver = ended.and_then(|play| play.autosaver.as_ref());
        if let Some(autosaver) = autosaver {
            autosaver.flush();
        }
        let (mut scores, faults) = match context.home.as_ref().map(|home| home.scores()) {
            Some(path) if path.exists() => {
                read_scores(&path).unwrap_or_else(|fault| (Vec::new(), vec![fault]))
            }
            _ => (Vec::new(), Vec::new()),
        };
        scores.truncate(MAX_SCORES);
        let latest =
            autosaver.and_then(|it| scores.iter().position(|score| score.run == it.name()));
        self.report(&faults);
        self.toggle(Menu::Scores(scores), latest.unwrap_or(0));
    }

    pub(super) fn autosavers(&self) -> impl Iterator<Item = &Autosaver> {
        self.play.iter().flat_map(|play| &play.autosaver).chain(&self.old_autosavers)
    }

    pub(super) fn write_status(&self) -> WriteStatus {
        self.autosavers().map(Autosaver::status).fold(WriteStatus::default(), WriteStatus::combine)
    }
}
