//! Other layouts and the lock keys. Keys are pressed by their place on the board, as a hand does.

use crate::GAME;
use crate::desktop::Desktop;

const SHIFT: u8 = 50;
const ALT_GR: u8 = 108;
const CAPS_LOCK: u8 = 66;
const NUM_LOCK: u8 = 77;

/// Presses each chord of key codes under a layout, and expects what `keys` gives.
fn types(layout: &str, chords: &[&[u8]], keys: &str) {
    let desktop = Desktop::new("1280x1024", &[]);
    // The first fake key swaps the server's keyboard for the fake one, with its own layout.
    desktop.chord(&[SHIFT]);
    assert!(
        desktop
            .command("setxkbmap")
            .arg(layout)
            .status()
            .expect("setxkbmap is installed")
            .success()
    );
    let (_process, window) = desktop.launch(&GAME);
    chords.iter().for_each(|chord| desktop.chord(chord));
    desktop.shows(window, &GAME, keys);
}

#[test]
fn azerty_binds_by_the_character() {
    // A and W are where QWERTY has Q and Z. Digits, the full stop and `?` need Shift.
    let chords: [&[u8]; _] = [&[24], &[52], &[SHIFT, 59], &[SHIFT, 12], &[SHIFT, 58]];
    types("fr", &chords, "a w . 3 ?");
}

#[test]
fn alt_gr_types_its_own_character() {
    // On the Hungarian board, `>` is AltGr with the key of Y, which alone would take a step.
    types("hu", &[&[ALT_GR, 52], &[52]], "> y");
}

#[test]
fn caps_lock_changes_no_command() {
    let chords: [&[u8]; _] = [&[CAPS_LOCK], &[43], &[27], &[SHIFT, 27]];
    types("us", &chords, "h r R");
}

#[test]
fn a_numpad_key_is_one_step_with_num_lock_off_or_on() {
    for layout in ["us", "fr"] {
        let chords: [&[u8]; _] =
            [&[83], &[80], &[89], &[84], &[NUM_LOCK], &[83], &[80], &[89], &[84]];
        types(layout, &chords, "kp4 kp8 kp3 kp5 kp4 kp8 kp3 kp5");
    }
}
