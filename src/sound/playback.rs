//! The thread that owns the sound device, and runs it only while there is something to hear.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::{Mixer, SAMPLE_RATE, Sound, Voice};

/// The back ends to try. miniaudio's own list ends in one that runs a timer to play nothing.
const BACKENDS: [Backend; 7] = {
    use Backend::*;
    [Wasapi, CoreAudio, Sndio, Audio4, Oss, PulseAudio, Alsa]
};
/// How many times a device is opened, if each one breaks, as it does when its server restarts.
const MAX_OPENS: usize = 4;
/// How often a running device is checked on.
const POLL_INTERVAL: Duration = Duration::from_millis(40);
/// How long the device runs on after the last sample, since stopping discards what it holds.
const DRAIN_TIME: Duration = Duration::from_millis(200);
/// A device that has not finished a sound this long after its start counts as broken.
const STALL_TIMEOUT: Duration = Duration::from_secs(4);

/// Plays each sound and volume in `requests`, on a thread that nothing waits for.
pub fn spawn(requests: Receiver<(Sound, u8)>) {
    // Failure closes the queue, which leaves the game silent.
    let _ = thread::Builder::new().name("sound".into()).spawn(move || {
        #[cfg(target_os = "linux")]
        super::alsa::silence_errors();
        serve(&requests)
    });
}

/// Returns when the queue closes or there is no device to be had.
fn serve(requests: &Receiver<(Sound, u8)>) -> Option<()> {
    let next = || requests.recv().ok().map(|(sound, volume)| Voice::new(sound, volume));
    for _ in 0..MAX_OPENS {
        let mut voice = next()?;
        let mut output = Output::open().ok()?;
        while output.run(voice, requests).is_some() {
            voice = next()?;
        }
    }
    None
}

/// The default device, and the mixer that feeds it.
struct Output {
    device: Device<f32>,
    mixer: Arc<Mutex<Mixer>>,
}

impl Output {
    fn open() -> MaResult<Self> {
        let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
        let mixer = Arc::<Mutex<Mixer>>::default();
        let source = Arc::clone(&mixer);
        let device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(1)
            .sample_rate(SampleRate::try_from(SAMPLE_RATE)?)
            .with_callback(move |_, buffer| lock(&source).fill(buffer))?;
        Ok(Self { device, mixer })
    }

    /// Plays `first` and all that overlaps it, then stops, since a running device never sleeps.
    /// Gives `None` if the device breaks or the queue closes.
    fn run(&mut self, first: Voice, requests: &Receiver<(Sound, u8)>) -> Option<()> {
        lock(&self.mixer).add(first);
        self.device.device_start().ok()?;
        let (mut last_start, mut last_heard) = (Instant::now(), Instant::now());
        while last_heard.elapsed() < DRAIN_TIME {
            match requests.recv_timeout(POLL_INTERVAL) {
                Ok((sound, volume)) => {
                    let voice = Voice::new(sound, volume);
                    lock(&self.mixer).add(voice);
                    (last_start, last_heard) = (Instant::now(), Instant::now());
                }
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) if lock(&self.mixer).is_silent() => {}
                Err(RecvTimeoutError::Timeout) if last_start.elapsed() > STALL_TIMEOUT => {
                    return None;
                }
                Err(RecvTimeoutError::Timeout) => last_heard = Instant::now(),
            }
        }
        self.device.device_stop().ok()
    }
}

/// A mixer is valid between any two of its steps, so a poisoned lock is as good as any.
fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}
