//! A Tiled map, with a tileset and a template.
#![no_main]

use deepwick_fuzz::{Folder, view};

libfuzzer_sys::fuzz_target!(|input: &str| {
    if let Some(folder) = Folder::new(input, &["a.tmx", "a.tsx", "a.tx"]) {
        view(&folder.path("a.tmx"));
    }
});
