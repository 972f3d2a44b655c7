//! A content table: the one that a first line such as `# items.toml` names, or else `pieces.toml`.
#![no_main]

use std::path::Path;

use deepwick::game::content::check;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let name = text.lines().next().unwrap_or_default().trim_start_matches("# ");
    check(Path::new(name), text).or_else(|| check(Path::new("pieces.toml"), text)).unwrap().ok();
});
