//! The game's sounds, synthesised from a table, a mixer for them, and the speaker.
//!
//! ```
//! use deepwick::sound::{Mixer, Sound, Voice};
//!
//! let mut mixer = Mixer::default();
//! mixer.add(Voice::new(Sound::Coin, 80));
//! let mut buffer = [0.0; 480];
//! while !mixer.is_silent() {
//!     mixer.fill(&mut buffer);
//! }
//! ```

#[cfg(all(feature = "sound", target_os = "linux"))]
mod alsa;
mod mixer;
#[cfg(feature = "sound")]
mod playback;
mod speaker;
mod synth;
mod table;

use std::sync::OnceLock;

pub use mixer::{Mixer, Voice};
pub use speaker::Speaker;

/// Samples in a second. Most devices run at this rate, so nothing is resampled.
pub const SAMPLE_RATE: u32 = 48_000;

/// Something that the player can hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    /// A foot on stone.
    Step,
    /// A foot in water.
    Splash,
    /// A hinge creaks, and wood knocks.
    Door,
    /// A blow lands.
    Hit,
    /// A blow cuts the air.
    Miss,
    /// The player is wounded.
    Hurt,
    /// A monster falls.
    Kill,
    /// A missile is loosed.
    Shoot,
    /// An explosion.
    Blast,
    /// Something catches fire.
    Ignite,
    /// An item goes into the pack.
    Pickup,
    /// Coins clink.
    Coin,
    /// Liquid leaves a flask.
    Pour,
    /// A spell shimmers.
    Magic,
    /// The player gains something lasting.
    Gift,
    /// The lantern's shutter closes.
    Shutter,
    /// The lantern's shutter opens.
    Open,
    /// The lantern blazes.
    Flare,
    /// A monster notices the player.
    Alert,
    /// Danger is near.
    Warning,
    /// Steps lead down.
    Stairs,
    /// The run is lost.
    Death,
    /// The run is won.
    Victory,
    /// A choice in a menu.
    Select,
}

impl Sound {
    /// Every sound, in order.
    pub const ALL: [Self; 24] = {
        use Sound::*;
        [
            Step, Splash, Door, Hit, Miss, Hurt, Kill, Shoot, Blast, Ignite, Pickup, Coin, Pour,
            Magic, Gift, Shutter, Open, Flare, Alert, Warning, Stairs, Death, Victory, Select,
        ]
    };

    /// The sound in mono at [`SAMPLE_RATE`], within -1 to 1. The first call synthesises it.
    pub fn samples(self) -> &'static [f32] {
        static MADE: [OnceLock<Vec<f32>>; Sound::ALL.len()] = [const { OnceLock::new() }; _];
        MADE[self as usize].get_or_init(|| synth::render(table::layers(self)))
    }
}

#[cfg(test)]
mod tests;
