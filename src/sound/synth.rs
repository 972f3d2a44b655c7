//! Turns layers into samples: an oscillator, then a filter, then an envelope.

use std::f32::consts::{PI, TAU};

use super::SAMPLE_RATE;
use crate::world::Rng;

const RATE: f32 = SAMPLE_RATE as f32;

/// What a layer is made of. Noise has no pitch of its own, so there the pitch tunes the filter.
#[derive(Clone, Copy)]
pub enum Wave {
    /// A pure tone.
    Sine,
    /// A tone with a faint overtone out of tune with it, as struck metal has.
    Bell,
    /// A sawtooth with only its first few harmonics left.
    Reed,
    /// The noise below the pitch.
    Rumble,
    /// The noise around the pitch.
    Breath,
}

/// One strand of a sound.
#[derive(Clone, Copy)]
pub struct SoundLayer {
    wave: Wave,
    /// The pitch at the start and at the end, in hertz.
    sweep: [f32; 2],
    /// The milliseconds of silence, of rising and of dying away.
    envelope: [u16; 3],
    /// Roughly the peak amplitude.
    level: f32,
}

/// A row of the table, with the fields in the order that [`SoundLayer`] has them.
pub const fn layer(wave: Wave, sweep: [u16; 2], envelope: [u16; 3], level: f32) -> SoundLayer {
    SoundLayer { wave, sweep: [sweep[0] as f32, sweep[1] as f32], envelope, level }
}

/// The sum of `layers`, which is the same every time.
pub fn render(layers: &[SoundLayer]) -> Vec<f32> {
    let mut sum = Vec::new();
    let mut rng = Rng::new(0, 0);
    for layer in layers {
        let [delay, attack, decay] = layer.envelope.map(samples_in);
        let length = attack + decay;
        sum.resize(sum.len().max(delay + length), 0.0);

        // Equal ratios of pitch sound like equal steps.
        let [mut pitch, last] = layer.sweep;
        let glide = (last / pitch).powf(1.0 / length as f32);
        let mut oscillator = Oscillator::default();
        for (age, sample) in sum[delay..][..length].iter_mut().enumerate() {
            let wave = oscillator.next(layer.wave, pitch, &mut rng);
            *sample += wave * envelope(age, attack, decay) * layer.level;
            pitch *= glide;
        }
    }
    sum
}

fn samples_in(milliseconds: u16) -> usize {
    usize::from(milliseconds) * SAMPLE_RATE as usize / 1000
}

/// Rises from 0 to 1 and falls back. It is flat at both ends, so that neither clicks.
fn envelope(age: usize, attack: usize, decay: usize) -> f32 {
    match age.checked_sub(attack) {
        None => (age as f32 / attack as f32 * PI / 2.0).sin().powi(2),
        Some(past) => (1.0 - past as f32 / decay as f32).powi(3),
    }
}

#[derive(Default)]
struct Oscillator {
    /// Cycles so far. It is wide, so that it need not wrap under an overtone that does not.
    cycles: f64,
    filter: Filter,
    /// A band of noise keeps a hiss far above it, which this takes off.
    muffle: Filter,
}

impl Oscillator {
    fn next(&mut self, wave: Wave, pitch: f32, rng: &mut Rng) -> f32 {
        self.cycles += f64::from(pitch / RATE);
        let phase = |overtone: f64| (self.cycles * overtone).fract() as f32;
        let sine = |overtone| (phase(overtone) * TAU).sin();
        // A lower filter passes less of the noise, and this makes up the loss.
        let mut noise = || rng.bits() as i32 as f32 / i32::MAX as f32 * (RATE / pitch).sqrt() / 3.0;
        match wave {
            Wave::Sine => sine(1.0),
            Wave::Bell => 0.85 * sine(1.0) + 0.15 * sine(2.76),
            Wave::Reed => self.filter.next(2.0 * phase(1.0) - 1.0, 4.0 * pitch).low,
            Wave::Rumble => self.filter.next(noise(), pitch).low,
            Wave::Breath => {
                self.muffle.next(self.filter.next(noise(), pitch).band, 2.0 * pitch).low
            }
        }
    }
}

/// A state-variable filter, which keeps steady while its cutoff moves. It is stable below 9 kHz.
#[derive(Clone, Copy, Default)]
struct Filter {
    low: f32,
    band: f32,
}

impl Filter {
    const DAMPING: f32 = 0.7;

    fn next(&mut self, input: f32, cutoff: f32) -> Self {
        let step = 2.0 * (PI * cutoff / RATE).sin();
        self.low += step * self.band;
        self.band += step * (input - self.low - Self::DAMPING * self.band);
        *self
    }
}
