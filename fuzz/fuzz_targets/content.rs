//! A layer of content over the built-in one, and play on it if it loads. Each table starts with a
//! line such as `# items.toml`.
#![no_main]

use deepwick::bot::{Bot, PlayStyle};
use deepwick::content::{Content, ContentLayer};
use deepwick::game::{Blueprint, FloorId, Game, Snapshot};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let text = format!("\n{text}");
    let tables = text.split("\n# ").filter_map(|part| part.split_once('\n'));
    let layer =
        tables.fold(ContentLayer::default(), |layer, (name, table)| layer.with(name, table));
    let Ok(content) = Content::load(&[ContentLayer::built_in(), layer]) else { return };
    let seed = content.hash();
    let floor = FloorId::at(&content, 1 + (seed % content.rules.floors as u64) as i32).unwrap();
    let mut game = Game::starting_on(&content, seed, Blueprint::generate(&content, seed, floor));
    let mut bots = [PlayStyle::Adaptive, PlayStyle::Random].map(|style| Bot::new(style, seed));
    for step in 0..120 {
        if !game.is_over() {
            let _ = game.apply(bots[step / 20 % 2].decide(&game.observe()));
        }
    }
    Snapshot::of(&game).restore(&content).unwrap();
});
