//! A replay.
#![no_main]

use deepwick::store::Replay;
use deepwick_fuzz::CONTENT;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (_folder, path) = deepwick_fuzz::file("run.replay", bytes);
    assert!(Replay::open(&CONTENT, &path).is_ok() || Replay::verify(&CONTENT, &path).is_err());
});
