//! The list of scores.
#![no_main]

use deepwick::store::read_scores;
use deepwick_fuzz::{file, launch, now_and_then};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (folder, path) = file("scores.jsonl", bytes);
    let (scores, _) = read_scores(&path).unwrap();
    assert!(scores.is_sorted_by(|better, worse| better.score >= worse.score));
    if !scores.is_empty() && now_and_then(bytes, 50) {
        launch(folder.path(), "f4 end");
    }
});
