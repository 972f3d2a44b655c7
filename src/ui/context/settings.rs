//! What each setting means. `assets/settings.toml` describes them to the player.

use std::ops::RangeInclusive;
use std::path::Path;

use clap::ValueEnum;

use crate::fault::Fault;
use crate::store::settings::{self, SettingEntry, Value};
use crate::ui::input::{Command, Keymap};
use crate::window::Key;

pub const ZOOMS: RangeInclusive<i32> = 50..=400;
pub const TEXT_SIZES: RangeInclusive<i32> = 80..=160;
pub const VOLUMES: RangeInclusive<i32> = 0..=100;

/// The views that a player can choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ViewKind {
    /// Letters and symbols.
    Glyph,
    /// Pictures.
    #[default]
    Tile,
    /// Plain coloured blocks.
    Block,
}

impl ViewKind {
    /// The view that comes `steps` after this one, wrapping round.
    pub(crate) fn cycled(self, steps: i32) -> Self {
        let all = Self::value_variants();
        all[(self as i32 + steps).rem_euclid(all.len() as i32) as usize]
    }

    pub(crate) fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }
}

/// Everything that a player can set. Sizes are in percent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub view: ViewKind,
    pub zoom: i32,
    pub text_size: i32,
    /// Whether the interface uses the outline font in place of the pixel font.
    pub smooth_font: bool,
    pub volume: i32,
    pub mute: bool,
    pub reduced_motion: bool,
    pub hints_seen: Vec<String>,
    pub keys: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            view: ViewKind::default(),
            zoom: 100,
            text_size: 100,
            smooth_font: false,
            volume: 60,
            mute: false,
            reduced_motion: false,
            hints_seen: Vec::new(),
            keys: Keymap::default(),
        }
    }
}

impl Settings {
    /// The settings in a file, and its mistakes. What is mistaken keeps its default.
    pub fn read(path: &Path) -> (Self, Vec<Fault>) {
        let (entries, mut faults) = match settings::read(path) {
            Ok(read) => read,
            Err(fault) => {
                return (Self::default(), vec![fault.and("none of the settings was read")]);
            }
        };
        let (settings, mistakes) = Self::from_entries(path, &entries);
        faults.extend(mistakes);
        faults.sort_by_key(Fault::line);
        faults.truncate(Fault::MOST_LISTED);
        (settings, faults)
    }

    /// The settings that `entries` give, and their mistakes. An entry that would leave an essential
    /// command with no key is dropped, and the rest are read again.
    pub fn from_entries(path: &Path, entries: &[SettingEntry]) -> (Self, Vec<Fault>) {
        let mut entries = Vec::from_iter(entries);
        let mut dropped = Vec::new();
        loop {
            let mut settings = Self::default();
            let mut done = Vec::new();
            let mut faults = Vec::new();
            // The entry that left an essential command with no key. A later one may give it another.
            let mut culprit = None;
            for (index, entry) in entries.iter().enumerate() {
                match settings.apply(entry, &done) {
                    Ok(()) => done.push(entry.name.as_str()),
                    Err(_) if faults.len() == Fault::MOST_LISTED => {}
                    Err(Mistake::Value(problem)) => faults.push(entry.fault(path, problem)),
                    Err(Mistake::Name) => {
                        faults.push(entry.fault(path, unknown_name_advice(&entry.name)))
                    }
                }
                culprit = settings
                    .keys
                    .essential_without_key()
                    .map(|command| culprit.unwrap_or((index, command)));
            }
            let Some((index, command)) = culprit else {
                return (settings, [faults, dropped].concat());
            };
            let problem =
                format!("that leaves {} with no key; expected it to keep one", command.name());
            let faulty = entries[index];
            dropped.push(faulty.fault(path, problem));
            entries.retain(|entry| entry.name != faulty.name);
        }
    }

    /// Every setting, by its name in the file.
    pub fn entries(&self) -> impl Iterator<Item = (String, Value)> {
        let plain: [(&str, Value); _] = [
            ("view", self.view.name().into()),
            ("zoom", i64::from(self.zoom).into()),
            ("text-size", i64::from(self.text_size).into()),
            ("smooth-font", self.smooth_font.into()),
            ("volume", i64::from(self.volume).into()),
            ("mute", self.mute.into()),
            ("reduced-motion", self.reduced_motion.into()),
            ("hints-seen", self.hints_seen.iter().collect()),
        ];
        let keys = |command| self.keys.keys(command).iter().map(|&key| key_name(key)).collect();
        let bound = Command::all().map(move |command| (key_entry(command), keys(command)));
        plain.into_iter().map(|(name, value)| (name.into(), value)).chain(bound)
    }

    /// `done` names the entries that have been applied already.
    fn apply(
        &mut self,
        SettingEntry { name, value, .. }: &SettingEntry,
        done: &[&str],
    ) -> Result<(), Mistake> {
        let flag = || value.as_bool().ok_or_else(|| String::from("expected true or false"));
        match name.as_str() {
            name if done.contains(&name) => {
                return Err(Mistake::Value("set twice; expected it once".into()));
            }
            "view" => self.view = view(value)?,
            "zoom" => self.zoom = number(value, ZOOMS)?,
            "text-size" => self.text_size = number(value, TEXT_SIZES)?,
            "smooth-font" => self.smooth_font = flag()?,
            "volume" => self.volume = number(value, VOLUMES)?,
            "mute" => self.mute = flag()?,
            "reduced-motion" => self.reduced_motion = flag()?,
            "hints-seen" => self.hints_seen = words(value)?,
            name => {
                let command = Command::all()
                    .find(|command| name.strip_prefix("keys.") == Some(command.name()));
                self.bind(command.ok_or(Mistake::Name)?, value, done)?;
            }
        }
        Ok(())
    }

    fn bind(&mut self, command: Command, value: &Value, done: &[&str]) -> Result<(), String> {
        let keys: Vec<Key> =
            words(value)?.iter().map(|word| word.parse()).collect::<Result<_, _>>()?;
        if keys.len() > Keymap::MAX_KEYS {
            return Err(format!("too many keys; expected at most {}", Keymap::MAX_KEYS));
        }
        for &key in &keys {
            if let Some(other) =
                self.keys.owner(key).filter(|&other| done.contains(&key_entry(other).as_str()))
            {
                return Err(format!(
                    "{key} is given to {} too; expected one command for a key",
                    other.name()
                ));
            }
        }
        self.keys.bind(command, keys);
        Ok(())
    }
}

/// What is wrong with an entry. The search for a name that was meant is slow, so it is left to
/// whoever reports the mistake.
enum Mistake {
    Name,
    Value(String),
}

impl From<String> for Mistake {
    fn from(problem: String) -> Self {
        Self::Value(problem)
    }
}

/// A key's name as the settings file spells it.
fn key_name(key: Key) -> String {
    match key {
        Key::Char(character) if character != ' ' => character.into(),
        named => named.to_string().to_lowercase(),
    }
}

fn key_entry(command: Command) -> String {
    format!("keys.{}", command.name())
}

fn unknown_name_advice(name: &str) -> String {
    let known = Settings::default().entries().map(|entry| entry.0).collect::<Vec<_>>();
    // A setting that is typed at the end of the file falls into the table of keys.
    let bare = |name: &str| name.trim_start_matches("keys.").chars().take(40).collect::<String>();
    let closest = known.iter().min_by_key(|other| strsim::osa_distance(&bare(name), &bare(other)));
    match closest.map_or("", String::as_str) {
        closest if closest == bare(name) => {
            "not a command; expected this setting above the line [keys]".into()
        }
        closest => format!("no such setting; expected a name such as {closest}"),
    }
}

fn view(value: &Value) -> Result<ViewKind, String> {
    value.as_str().and_then(|name| ViewKind::from_str(name, true).ok()).ok_or_else(|| {
        let names: Vec<String> =
            ViewKind::value_variants().iter().map(|view| view.name()).collect();
        format!("expected one of {names:?}")
    })
}

fn number(value: &Value, range: RangeInclusive<i32>) -> Result<i32, String> {
    let number = value.as_integer().and_then(|number| number.try_into().ok());
    number
        .filter(|number| range.contains(number))
        .ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), range.end()))
}

/// One string, or a list of them.
fn words(value: &Value) -> Result<Vec<String>, String> {
    let all = value.as_array().map_or(vec![value], |list| list.iter().collect());
    let words = all.into_iter().map(|word| word.as_str().map(String::from));
    words
        .collect::<Option<_>>()
        .ok_or("expected text in quotes, or a list such as [\"a\", \"b\"]".into())
}

#[test]
fn the_template_holds_the_defaults_and_names_every_plain_setting() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/settings.toml");
    assert_eq!(Settings::read(&path), (Settings::default(), Vec::new()));
    let named = settings::read(&path).unwrap().0.len() + Command::all().count();
    assert_eq!(named, Settings::default().entries().count());
}

#[test]
fn a_players_own_keys_win_over_the_defaults_of_other_commands() {
    use crate::ui::input::Verb;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::write(&path, "[keys]\nflare = '4'\nrest = ['C', '7']\n").unwrap();
    let (Settings { keys, .. }, faults) = Settings::read(&path);
    let commands = ['4', 'C', '7'].map(|key| keys.command(Key::Char(key)).unwrap());
    assert_eq!(commands, [Command::Verb(Verb::Flare), Command::Rest, Command::Rest]);
    assert!(faults.is_empty() && keys.keys(Command::Verb(Verb::Hood)).is_empty());
}
