//! The settings, and changes to them. A file that could be read can still be read afterwards.
#![no_main]

use deepwick::store::settings::read;
use deepwick_fuzz::{file, launch, now_and_then};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (folder, path) = file("settings.toml", bytes);
    let faultless = || read(&path).is_ok_and(|(_, faults)| faults.is_empty());
    if faultless() && now_and_then(bytes, 4) {
        launch(folder.path(), "f2 o end enter enter !");
        assert!(faultless());
    }
});
