//! The `tiles.txt` index of a pack.
#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use deepwick::gfx::{Atlas, Image};

static SHEET: LazyLock<Image> =
    LazyLock::new(|| Image::decode(include_bytes!("../../assets/tiles.png")).unwrap());

libfuzzer_sys::fuzz_target!(|index: &str| {
    match Atlas::parse(&SHEET, index) {
        Ok(pack) => {
            let mut atlas = pack.clone();
            atlas.overlay(pack.clone());
            for (name, _) in pack.names() {
                let size = atlas.nearest(name).unwrap().frame(Duration::from_secs(1)).size();
                assert!(size.x > 0 && size.x == size.y);
            }
        }
        Err(error) => assert!((1..=index.lines().count()).contains(&error.line)),
    }
});
