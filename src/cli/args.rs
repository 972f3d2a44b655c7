//! The command line, as clap reads it.

use std::ops::Range;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::app::{App, Config};
use crate::bot::PlayStyle;
use crate::gfx::{IVec2, ivec2};
use crate::maps::CELL_SIDES;
use crate::ui::{Script, ViewKind};

/// A roguelike about light. With no command, it opens the game's window.
///
/// DEEPWICK_HOME names one folder for saves, replays, scores and settings. Otherwise they go in the
/// system's usual places.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Subcommand)]
pub(super) enum CliCommand {
    /// Plays keys with no window, lets animations end, and writes the frame
    Shot {
        /// The PNG file to write
        out: PathBuf,
        /// Characters, or up down left right home end pgup pgdn enter esc space tab f1..f12
        /// kp1..kp9 click:X,Y hover:X,Y wheel:N, with spaces between. right*20 repeats
        #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
        keys: Script,
        /// Goes on from this save, which is only read
        #[arg(long, value_name = "FILE", conflicts_with = "seed")]
        save: Option<PathBuf>,
        /// Also prints what the player sees, as plain text
        #[arg(long)]
        text: bool,
        #[command(flatten)]
        game: GameArgs,
    },
    /// Opens a .area, .map or .tmx to walk or pan
    Map {
        /// The map
        file: PathBuf,
        /// Writes the whole map at 1:1 in place of opening a window
        #[arg(long, value_name = "OUT.png")]
        shot: Option<PathBuf>,
        #[command(flatten)]
        tiles: TileArgs,
        #[command(flatten)]
        display: DisplayArgs,
    },
    /// Plays whole runs with no window, on all cores, and prints a summary
    Bot {
        /// How to play
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        style: PlayStyle,
        /// The seeds from A up to, but not including, B
        #[arg(long, value_name = "A..B", default_value = "0..100", value_parser = seeds)]
        seeds: Range<u64>,
        /// Prints a line of JSON for each run in place of the summary
        #[arg(long)]
        json: bool,
        /// Also writes the replay of the first seed's run
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
    },
    /// Shows a recorded run, with pause, step, speed and a jump to any floor
    Replay {
        /// The replay
        file: PathBuf,
        /// Checks every turn and every byte, with no window
        #[arg(long)]
        verify: bool,
        #[command(flatten)]
        look: GraphicsArgs,
    },
    /// Reads each file, and prints a summary or the fault
    Check {
        /// Maps, packs (tiles.txt or its folder), fonts, images, content tables, settings, saves,
        /// replays or scores
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        tiles: TileArgs,
    },
}

#[derive(Args)]
pub(super) struct TileArgs {
    /// The side of a tile in pixels, for .area and .map files
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = tile_size)]
    pub tile_size: i32,
}

#[derive(Args)]
pub(super) struct GameArgs {
    /// Goes straight into the run of this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    pub look: GraphicsArgs,
}

#[derive(Args)]
pub(super) struct GraphicsArgs {
    /// How the map is drawn [default: as in the settings, or tile]
    #[arg(long, value_enum, ignore_case = true)]
    view: Option<ViewKind>,
    /// A folder with tiles.png and tiles.txt, laid over the built-in art
    #[arg(long, value_name = "DIR")]
    tiles: Option<PathBuf>,
    #[command(flatten)]
    pub display: DisplayArgs,
}

#[derive(Args)]
pub(super) struct DisplayArgs {
    /// The size in logical pixels, made smaller if the screen is [default: 1600x900]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<IVec2>,
    /// The hiDPI factor, from 0.25 to 8 [default: the screen's, or 1 with no window]
    #[arg(long, value_name = "F", value_parser = scale)]
    pub scale: Option<f32>,
    /// A TrueType or OpenType font, in place of the one in the settings
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
}

impl GameArgs {
    pub fn config(&self) -> Config {
        Config { seed: self.seed, ..self.look.config() }
    }
}

impl GraphicsArgs {
    pub fn config(&self) -> Config {
        Config { view: self.view, tiles: self.tiles.clone(), ..self.display.config() }
    }
}

impl DisplayArgs {
    pub fn config(&self) -> Config {
        Config { font: self.font.clone(), ..Config::default() }
    }

    pub fn size(&self) -> IVec2 {
        self.size.unwrap_or(App::SIZE)
    }
}

fn size(text: &str) -> Result<IVec2, &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=16_384).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(w, h)| Some(ivec2(side(w)?, side(h)?)));
    size.ok_or("expected a width and a height from 1 to 16384, such as 1600x900")
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.25..=8.0).contains(scale))
        .ok_or("expected a number from 0.25 to 8")
}

fn tile_size(text: &str) -> Result<i32, String> {
    let size = text.parse().ok().filter(|size| CELL_SIDES.contains(size));
    size.ok_or_else(|| {
        format!("expected a number from {} to {}", CELL_SIDES.start(), CELL_SIDES.end())
    })
}

fn seeds(text: &str) -> Result<Range<u64>, &'static str> {
    let range =
        text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected a first seed and a greater one, such as 0..100")
}
