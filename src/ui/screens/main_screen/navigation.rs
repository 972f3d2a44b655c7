//! What each intent does in the menus, and the way from one menu to the next.

use super::{MainScreen, Menu, options};
use crate::sound::Sound;
use crate::ui::context::Context;
use crate::ui::input::{Command, Intent, Keymap, ListAction, navigate_list};
use crate::ui::screens::Request;
use crate::ui::screens::play::REACTION_TIME;
use crate::window::Key;

impl MainScreen {
    pub(super) fn handle_intent(&mut self, intent: Intent, context: &Context) -> Vec<Request> {
        if let Intent::Do(command) = intent
            && let Some(requests) = self.navigate(command, context)
        {
            return requests;
        }
        if self.menus.is_empty() {
            self.in_play(intent, context)
        } else {
            self.in_menu(intent, context)
        }
    }

    /// Opens a menu, or closes it if it is the one that is open.
    pub(super) fn toggle(&mut self, menu: Menu, selected: usize) {
        if self.menus.pop_if(|open| open.0.is_same_as(&menu)).is_none() {
            self.menus.retain(|open| !open.0.is_same_as(&menu));
            self.menus.push((menu, selected));
        }
    }

    /// Does a command that works both in menus and in play. `None` if it is not one of those.
    fn navigate(&mut self, command: Command, context: &Context) -> Option<Vec<Request>> {
        let living = self.is_living();
        let seed = self.play.as_ref().map(|play| play.seen().seed);
        match (command, &self.play) {
            (Command::Help, _) => self.toggle(Menu::Help, 0),
            (Command::Options, _) => self.toggle(Menu::Options, 0),
            (Command::Describe, Some(_)) => self.toggle(Menu::Situation, 0),
            (Command::Character, Some(_)) => self.toggle(Menu::Character, 0),
            (Command::Messages, Some(play)) => {
                let newest = play.run_view.log.latest(usize::MAX).len().saturating_sub(1);
                self.toggle(Menu::Messages, newest);
            }
            (Command::SavedRuns, _) => {
                let found = self.find_saved_runs(usize::MAX, context);
                self.toggle(Menu::Runs(found), 0);
            }
            (Command::Scores, _) => self.toggle_scores(context),
            (Command::Reveal, Some(play)) if living && play.seen().scored => {
                self.toggle(Menu::Reveal, 0)
            }
            (Command::Reveal, Some(_)) if living => return Some(self.reveal(context)),
            (Command::NewRun, _) if living => self.toggle(Menu::Abandon(None), 0),
            (Command::SameSeed, _) if living => self.toggle(Menu::Abandon(seed), 0),
            (Command::NewRun, _) => return Some(self.start_run(None, context)),
            (Command::SameSeed, Some(_)) => return Some(self.start_run(seed, context)),
            (Command::Quit, _) if !self.menus.is_empty() => return Some(self.quit()),
            (Command::Cancel, _) if self.menus.last().is_some_and(|open| open.0.can_close()) => {
                self.close_menu()
            }
            (Command::Cancel, Some(play)) if living && !play.is_asking() => {
                self.toggle(Menu::Pause, 0)
            }
            _ => return Request::for_command(command, context).map(|request| vec![request]),
        }
        Some(Vec::new())
    }

    fn in_play(&mut self, intent: Intent, context: &Context) -> Vec<Request> {
        let Some(play) = &mut self.play else { return Vec::new() };
        let requests = play.handle(intent, context);
        if !play.is_living() {
            self.ended = context.now;
            self.menus = vec![(Menu::Ending, 0)];
        }
        requests
    }

    fn in_menu(&mut self, intent: Intent, context: &Context) -> Vec<Request> {
        let count = self.dialog(context).map_or(0, |dialog| dialog.count());
        let Some((menu, selected)) = self.menus.last_mut() else { return Vec::new() };
        if matches!(intent, Intent::Do(Command::Confirm) | Intent::Choose(_)) {
            if menu.is_irreversible()
                && self.chosen.is_some_and(|chosen| context.now < chosen + REACTION_TIME)
            {
                return Vec::new();
            }
            self.chosen = Some(context.now);
        }
        let before = *selected;
        let action = navigate_list(selected, count, intent);
        let mut requests = Vec::new();
        if *selected != before {
            requests.push(Request::PlaySound(Sound::Select));
        }
        requests.extend(match action {
            ListAction::Chosen(row) => self.choose(row, context),
            ListAction::Adjusted(row, way) if matches!(menu, Menu::Options) => {
                options::adjust(row, way, context)
            }
            ListAction::Adjusted(..) => Vec::new(),
            ListAction::Nothing if intent == Intent::Do(Command::Confirm) => {
                self.choose(0, context)
            }
            ListAction::Nothing => self.run_from_help(intent, context),
        });
        requests
    }

    /// Does what a row of the top menu stands for.
    fn choose(&mut self, row: usize, context: &Context) -> Vec<Request> {
        let Some((menu, _)) = self.menus.last() else { return Vec::new() };
        match (menu, menu.commands().get(row).map(|row| row.0)) {
            (Menu::Title(saved) | Menu::Runs(saved), None | Some(Command::Confirm))
                if row < saved.runs.len() =>
            {
                self.resume_run(&saved.runs[row].clone(), context);
            }
            (_, Some(Command::Confirm)) => return self.start_run(None, context),
            (_, Some(command)) => return self.navigate(command, context).unwrap_or_default(),
            (&Menu::Abandon(seed), _) => return self.start_run(seed, context),
            (Menu::Unsaved(_), _) => return vec![Request::Quit],
            (Menu::Reveal, _) => return self.reveal(context),
            (Menu::ResetKeys, _) => {
                self.close_menu();
                return vec![Request::change_settings(context, |it| it.keys = Keymap::default())];
            }
            (Menu::Options, _) if row == options::KEYS_ROW => self.toggle(Menu::Keys, 0),
            (Menu::Options, _) if row == options::HINTS_ROW => {
                return vec![Request::change_settings(context, |it| it.hints_seen.clear())];
            }
            (Menu::Options, _) => return options::adjust(row, 1, context),
            (Menu::Keys, _) => match Command::all().nth(row) {
                Some(command) => self.toggle(Menu::Capture(command), 0),
                None => self.toggle(Menu::ResetKeys, 0),
            },
            (&Menu::Conflict(command, key), _) => {
                self.close_menu();
                return options::rebind(command, key, context);
            }
            _ => self.close_menu(),
        }
        Vec::new()
    }

    /// Any command can be given from the help page, which then closes.
    fn run_from_help(&mut self, intent: Intent, context: &Context) -> Vec<Request> {
        if let (Some((Menu::Help, _)), Intent::Do(_)) = (self.menus.last(), intent) {
            self.close_menu();
            if self.is_living() {
                self.menus.clear();
                return self.in_play(intent, context);
            }
        }
        Vec::new()
    }

    /// Takes the key that was pressed for `command`.
    pub(super) fn capture(
        &mut self,
        command: Command,
        key: Key,
        context: &Context,
    ) -> Vec<Request> {
        self.close_menu();
        match context.keys().owner(key) {
            Some(Command::Cancel) if command != Command::Cancel => {}
            Some(owner) if owner != command => self.toggle(Menu::Conflict(command, key), 0),
            _ => return options::rebind(command, key, context),
        }
        Vec::new()
    }

    fn reveal(&mut self, context: &Context) -> Vec<Request> {
        self.menus.clear();
        self.play.as_mut().map(|play| play.reveal(context)).unwrap_or_default()
    }

    fn close_menu(&mut self) {
        self.menus.pop();
    }
}
