//! A save, and the turns that follow from it.
#![no_main]

use deepwick::bot::{Bot, PlayStyle};
use deepwick::store::Save;
use deepwick_fuzz::{CONTENT, file, launch, now_and_then};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let body = bytes.trim_ascii();
    // Only format 1 calls the hero `kit`.
    let head = match body.first() {
        Some(b'{') if body.windows(5).any(|word| word == b"\"kit\"") => {
            format!("deepwick save 1 {:016x}\n", xxh3_64(body))
        }
        Some(b'{') => format!("deepwick save 2 {:016x}\n", xxh3_64_with_seed(body, 2)),
        _ => String::new(),
    };
    let (folder, path) = file("saves/run.save", &[head.as_bytes(), body].concat());
    let Ok(Save { mut game, .. }) = Save::read(&CONTENT, &path) else { return };
    let mut bot = Bot::new(PlayStyle::Random, xxh3_64(body));
    for _ in 0..30 {
        let seen = game.observe();
        assert_eq!(seen.watched().size(), seen.cells.size());
        let _ = game.apply(bot.decide(&seen));
    }
    if now_and_then(body, 20) {
        launch(folder.path(), "enter v esc i esc g esc x");
    }
});
