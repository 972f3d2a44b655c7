//! Sums the sounds that are playing.

use super::Sound;

/// The most sounds that play at once.
const VOICES: usize = 12;
/// The amplitude up to which the limiter changes nothing.
const KNEE: f32 = 0.6;

/// One playing of a sound.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    sound: Sound,
    /// The samples that are still to come.
    rest: &'static [f32],
    gain: f32,
}

impl Voice {
    /// `sound` at a volume from 0 to 100, above which it gets no louder.
    ///
    /// This may have to synthesise the sound, so call it before locking a shared [`Mixer`].
    pub fn new(sound: Sound, volume: u8) -> Self {
        // With the square, half the volume sounds about half as loud.
        let gain = (f32::from(volume.min(100)) / 100.0).powi(2);
        Self { sound, rest: sound.samples(), gain }
    }

    fn is_in_step_with(&self, other: &Self) -> bool {
        self.sound == other.sound && self.rest.len() == other.rest.len()
    }
}

/// The voices that are playing.
#[derive(Debug, Default)]
pub struct Mixer {
    voices: Vec<Voice>,
}

impl Mixer {
    /// Starts `voice`. A full mixer drops the voice nearest its end, which has all but died away.
    pub fn add(&mut self, voice: Voice) {
        if voice.gain == 0.0 {
            return;
        }
        // Copies that start together would be heard as one sound, much too loud.
        if let Some(twin) = self.voices.iter_mut().find(|other| other.is_in_step_with(&voice)) {
            twin.gain = twin.gain.max(voice.gain);
        } else if self.voices.len() < VOICES {
            self.voices.push(voice);
        } else if let Some(ending) = self.voices.iter_mut().min_by_key(|other| other.rest.len()) {
            *ending = voice;
        }
    }

    /// Whether every voice has ended.
    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    /// Overwrites `buffer` with the next samples, within -1 to 1. It never allocates.
    pub fn fill(&mut self, buffer: &mut [f32]) {
        buffer.fill(0.0);
        self.voices.retain_mut(|voice| {
            for (sum, sample) in buffer.iter_mut().zip(voice.rest) {
                *sum += sample * voice.gain;
            }
            voice.rest = voice.rest.get(buffer.len()..).unwrap_or_default();
            !voice.rest.is_empty()
        });
        for sample in buffer {
            *sample = limit(*sample);
        }
    }
}

/// Bends what lies beyond the knee towards 1, with no corner that would crackle.
fn limit(sample: f32) -> f32 {
    let excess = (sample.abs() - KNEE).max(0.0);
    let bent = excess / (1.0 + excess / (1.0 - KNEE));
    (sample.abs().min(KNEE) + bent).copysign(sample)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All that `voices` play when they start together.
    fn mix(voices: &[(Sound, u8)]) -> Vec<f32> {
        let mut mixer = Mixer::default();
        voices.iter().for_each(|&(sound, volume)| mixer.add(Voice::new(sound, volume)));
        let (mut heard, mut buffer) = (Vec::new(), [9.0; 333]);
        while !mixer.is_silent() {
            mixer.fill(&mut buffer);
            heard.extend(buffer);
        }
        heard
    }

    #[test]
    fn a_lone_sound_plays_unchanged_and_then_the_mixer_is_silent() {
        let heard = mix(&[(Sound::Door, 100)]);
        let (sound, after) = heard.split_at(Sound::Door.samples().len());
        assert_eq!(sound, Sound::Door.samples());
        assert!(after.len() < 333 && after.iter().all(|&sample| sample == 0.0));
    }

    #[test]
    fn different_sounds_add_up() {
        let heard = mix(&[(Sound::Coin, 100), (Sound::Step, 100)]);
        assert_eq!(heard[500], Sound::Coin.samples()[500] + Sound::Step.samples()[500]);
    }

    #[test]
    fn volume_runs_from_silence_to_a_hundred() {
        let at = |volume| mix(&[(Sound::Hit, volume)]);
        assert!(at(0).is_empty());
        assert_eq!(at(50)[500], at(100)[500] / 4.0);
        assert_eq!(at(255), at(100));
    }

    #[test]
    fn copies_that_start_together_play_once_at_the_loudest_volume() {
        let copies = [(Sound::Alert, 30), (Sound::Alert, 80), (Sound::Alert, 50)];
        assert_eq!(mix(&copies), mix(&[(Sound::Alert, 80)]));
    }

    #[test]
    fn a_flood_of_sounds_is_bounded_in_voices_and_in_amplitude() {
        let (mut mixer, mut buffer) = (Mixer::default(), [0.0; 8]);
        for _ in 0..200 {
            mixer.add(Voice::new(Sound::Blast, 100));
            mixer.fill(&mut buffer);
        }
        assert_eq!(mixer.voices.len(), VOICES);
        let mut buffer = [0.0; 4800];
        mixer.fill(&mut buffer);
        assert!(buffer.iter().any(|sample| sample.abs() > KNEE));
        assert!(buffer.iter().all(|sample| sample.abs() < 1.0));
    }

    #[test]
    fn a_full_mixer_gives_up_the_voice_nearest_its_end() {
        let mut mixer = Mixer::default();
        Sound::ALL[..=VOICES].iter().for_each(|&sound| mixer.add(Voice::new(sound, 100)));
        let playing = |sound| mixer.voices.iter().any(|voice| voice.sound == sound);
        assert!(playing(Sound::ALL[VOICES]) && !playing(Sound::Step));
    }

    #[test]
    fn the_limiter_rises_smoothly_and_alike_on_both_sides() {
        for step in 0..1000 {
            let sample = step as f32 / 100.0;
            let rise = limit(sample + 0.01) - limit(sample);
            assert!(rise > 0.0 && rise < 0.0101, "at {sample}");
            assert_eq!(limit(-sample), -limit(sample));
        }
    }
}
