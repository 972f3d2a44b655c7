//! Hands sounds to the thread that plays them, so that the game never waits for a device.

use std::cell::OnceCell;
use std::sync::mpsc::{self, SyncSender};

use super::Sound;

/// How many sounds may wait for the device. More would be stale by the time they played.
const BACKLOG: usize = 16;

/// Plays sounds. With no device, or without the `sound` feature, it is silent and says nothing.
///
/// Dropping it cuts off what is playing, and does not wait for the device to close.
#[derive(Default)]
pub struct Speaker {
    queue: OnceCell<SyncSender<(Sound, u8)>>,
}

impl Speaker {
    /// A speaker that has no thread and no device until its first audible sound.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts `sound` at a volume from 0 to 100, and returns at once.
    pub fn play(&self, sound: Sound, volume: u8) {
        if volume > 0 {
            // A full or closed queue means a slow or missing device, and the game goes on.
            let _ = self.queue.get_or_init(connect).try_send((sound, volume));
        }
    }
}

/// A queue to a new playback thread. If there can be no such thread, the queue is closed.
fn connect() -> SyncSender<(Sound, u8)> {
    let (queue, requests) = mpsc::sync_channel(BACKLOG);
    #[cfg(feature = "sound")]
    super::playback::spawn(requests);
    #[cfg(not(feature = "sound"))]
    drop(requests);
    queue
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_muted_game_starts_no_thread() {
        let speaker = Speaker::new();
        speaker.play(Sound::Blast, 0);
        assert!(speaker.queue.get().is_none());
    }

    #[test]
    fn a_stuck_or_missing_device_does_not_block_the_game() {
        let (queue, requests) = mpsc::sync_channel(BACKLOG);
        let speaker = Speaker { queue: queue.into() };
        (0..100).for_each(|_| speaker.play(Sound::Step, 50));
        assert_eq!(requests.try_iter().count(), BACKLOG);
        drop(requests);
        speaker.play(Sound::Step, 50);
    }
}
