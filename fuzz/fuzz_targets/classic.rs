//! An `.area` and its `.map` files.
#![no_main]

use deepwick_fuzz::{Folder, view};

libfuzzer_sys::fuzz_target!(|input: &str| {
    if let Some(folder) = Folder::new(input, &["a.map", "a.area", "b c.map"]) {
        view(&folder.path("a.map"));
        view(&folder.path("a.area"));
    }
});
