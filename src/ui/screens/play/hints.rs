//! The key hints in the strip, and those that come and go above it.

use super::Play;
use super::prompts::{Prompt, TargetPurpose};
use crate::game::Action;
use crate::ui::input::{Command, Hotspot, Keymap, Verb, work_at_hand};
use crate::ui::text::describe;
use crate::ui::widgets::Hint;

impl Play {
    /// The keys that matter now.
    pub(super) fn hints(&self, keys: &Keymap) -> Vec<Hint> {
        let (does, next) = match self.prompt {
            Some(Prompt::Verb(verb, action)) => return self.verb_hints(verb, action, keys),
            Some(Prompt::Cell(TargetPurpose::Use(_) | TargetPurpose::Throw(_), _)) => {
                ("let fly", "next target")
            }
            Some(Prompt::Cell(_, cursor)) if self.seen().enemies().any(|it| it.pos == cursor) => {
                ("attack", "next thing")
            }
            Some(Prompt::Cell(..)) => ("go there", "next thing"),
            _ => return self.standing_hints(keys),
        };
        vec![
            keys.hint(Command::Confirm, does),
            keys.hint(Command::NextTarget, next),
            keys.hint(Command::Cancel, "back"),
        ]
    }

    /// These never come or go, so that they stay under the pointer.
    fn standing_hints(&self, keys: &Keymap) -> Vec<Hint> {
        use Command::{Cancel, Explore, Help, Look, Map, Messages, Pack, Rest, Stairs, Wait};
        let seen = self.seen();
        let plain = |command: Command| keys.hint(command, command.does());
        let stairs = match (self.is_on_stairs(), seen.flame) {
            (true, true) => "climb out",
            (true, false) => "go down",
            (false, _) => "stairs",
        };
        let mut hints = Vec::from([Explore, Rest, Wait, Pack, Look, Map].map(plain));
        hints.extend([keys.hint(Messages, "log"), keys.hint(Stairs, stairs)]);
        hints.extend([plain(Help), keys.hint(Cancel, "menu")]);
        hints
    }

    /// The keys for what is in sight or at hand.
    pub(super) fn passing_hints(&self, keys: &Keymap) -> Vec<Hint> {
        let (seen, mut hints) = (self.seen(), Vec::new());
        if matches!(self.prompt, Some(Prompt::Verb(..) | Prompt::Cell(..))) {
            return hints;
        }
        if seen.enemies().next().is_some() {
            hints.push(keys.hint(Command::NextTarget, "attack"));
            hints.push(keys.hint(Command::Fire, Command::Fire.does()));
        }
        let underfoot = match (seen.here().item, &seen.offer) {
            _ if seen.lantern_at == Some(seen.player.pos) => None,
            (Some(_), _) => Some("pick up"),
            (None, Some(_)) => Some("pray"),
            (None, None) => None,
        };
        let work = work_at_hand(seen).first().and_then(|&(way, _, oil)| {
            let deed = describe::work_towards(seen, way)?;
            Some(if oil > 0 { format!("{deed} ({oil} oil)") } else { deed })
        });
        hints.extend(underfoot.map(|does| keys.hint(Command::PickUp, does)));
        hints.extend(work.map(|deed| keys.hint(Command::Verb(Verb::Work), deed)));
        hints
    }

    fn verb_hints(&self, verb: Verb, action: Action, keys: &Keymap) -> Vec<Hint> {
        let (does, next, steer) = match action {
            Action::Flare => ("flare", None, None),
            Action::SetDown => ("set it down", None, None),
            Action::ThrowLantern(_) => ("throw", Some("next target"), Some("move the aim")),
            Action::Work(_) => ("do it", Some("next cell"), Some("choose a cell")),
            _ => ("hood", Some("turn"), Some("hood that way")),
        };
        let [again, confirm] = [Command::Verb(verb), Command::Confirm].map(|it| keys.label(it));
        let commit =
            Hint { key: format!("{again} or {confirm}"), ..keys.hint(Command::Confirm, does) };
        let steer = steer.map(|does| Hint {
            key: "Arrows".into(),
            does: does.into(),
            hotspot: Hotspot::Panel,
        });
        let next = next.map(|does| keys.hint(Command::NextTarget, does));
        [Some(commit), next, steer, Some(keys.hint(Command::Cancel, "back"))]
            .into_iter()
            .flatten()
            .collect()
    }
}
