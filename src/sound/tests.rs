//! What every sound has to be.

use std::f32::consts::TAU;

use super::{SAMPLE_RATE, Sound};

const RATE: f32 = SAMPLE_RATE as f32;

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn seconds(sound: Sound) -> f32 {
    sound.samples().len() as f32 / RATE
}

fn norm(values: impl Iterator<Item = f32>) -> f32 {
    values.map(|value| value * value).sum::<f32>().sqrt()
}

/// The strength of each semitone from 55 Hz up, in each 50 ms, scaled so that loudness is ignored.
fn spectrogram(sound: Sound) -> Vec<f32> {
    let strength = |slice: &[f32], semitone: u8| {
        let turn = TAU * 55.0 * (f32::from(semitone) / 12.0).exp2() / RATE;
        let along = |wave: fn(f32) -> f32| {
            slice.iter().enumerate().map(|(at, x)| x * wave(turn * at as f32)).sum::<f32>()
        };
        along(f32::sin).hypot(along(f32::cos))
    };
    let slices = sound.samples().chunks(SAMPLE_RATE as usize / 20);
    let cells: Vec<_> = slices.flat_map(|slice| (0..72).map(move |n| strength(slice, n))).collect();
    let whole = norm(cells.iter().copied());
    cells.iter().map(|cell| cell / whole).collect()
}

#[test]
fn the_list_of_all_sounds_is_in_order() {
    assert!(Sound::ALL.iter().enumerate().all(|(index, &sound)| sound as usize == index));
}

#[test]
fn each_sound_is_audible_but_quiet_and_short() {
    for sound in Sound::ALL {
        assert!(sound.samples().iter().all(|sample| sample.is_finite()), "{sound:?}");
        let peak = peak(sound.samples());
        assert!((0.03..0.6).contains(&peak), "{sound:?} peaks at {peak}");
        assert!((0.04..=1.5).contains(&seconds(sound)), "{sound:?}");
    }
}

#[test]
fn the_commonest_sounds_are_very_soft_and_short() {
    for sound in [Sound::Step, Sound::Select] {
        assert!(peak(sound.samples()) < 0.08 && seconds(sound) < 0.08, "{sound:?}");
    }
}

#[test]
fn no_sound_starts_or_ends_with_a_click() {
    for sound in Sound::ALL {
        let samples = sound.samples();
        assert!(peak(&samples[..5]) < 0.001, "{sound:?} starts abruptly");
        assert!(peak(&samples[samples.len() - 48..]) < 0.001, "{sound:?} ends abruptly");
    }
}

#[test]
fn no_sound_is_shrill() {
    for sound in Sound::ALL {
        // A wave's slope grows with its frequency, so this is the mean frequency by power.
        let slope = norm(sound.samples().windows(2).map(|pair| pair[1] - pair[0]));
        let hertz = slope / norm(sound.samples().iter().copied()) * RATE / TAU;
        assert!(hertz < 2000.0, "{sound:?} centres on {hertz} Hz");
    }
}

#[test]
fn no_two_sounds_are_alike() {
    let pictures = Sound::ALL.map(|sound| (sound, spectrogram(sound)));
    for (index, (first, ours)) in pictures.iter().enumerate() {
        for (second, theirs) in &pictures[..index] {
            let likeness: f32 = ours.iter().zip(theirs).map(|(a, b)| a * b).sum();
            assert!(likeness < 0.9, "{first:?} and {second:?} have a likeness of {likeness}");
        }
    }
}
