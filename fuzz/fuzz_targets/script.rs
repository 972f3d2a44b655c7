//! The words of `--keys`.
#![no_main]

use deepwick::ui::Script;

libfuzzer_sys::fuzz_target!(|words: &str| {
    if let Ok(script) = words.parse::<Script>() {
        assert!(script.inputs(8.0).count() <= 100_000);
    }
});
