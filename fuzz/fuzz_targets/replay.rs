//! A replay.
#![no_main]

use deepwick::store::Replay;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (_folder, path) = deepwick_fuzz::file("run.replay", bytes);
    assert!(Replay::open(&path).is_ok() || Replay::verify(&path).is_err());
});
