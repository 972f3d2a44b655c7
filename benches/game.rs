//! `cargo bench --bench game`: the time of a turn and of a new floor, over whole runs.

#[path = "common/timing.rs"]
#[expect(dead_code, reason = "nothing here is timed in turns")]
mod timing;

use std::time::Instant;

use deepwick::bot::{Bot, PlayStyle};
use deepwick::content::Content;
use deepwick::game::{Action, Game};

fn main() {
    if !timing::selected("game") {
        return;
    }
    let content = Content::built_in();
    let (mut turns, mut floors) = (Vec::new(), Vec::new());
    for seed in 0..20 {
        let (mut game, mut bot) = (Game::new(&content, seed), Bot::new(PlayStyle::Adaptive, seed));
        let mut seen = game.observe();
        while seen.ending.is_none() && seen.turn < 20_000 {
            let (action, start) = (bot.decide(&seen), Instant::now());
            let done = game.apply(action).is_ok();
            seen = game.observe();
            let ms = start.elapsed().as_secs_f64() * 1e3;
            match action {
                Action::Descend if done => floors.push(ms),
                Action::Shine(_) => {}
                _ => turns.push(ms),
            }
        }
    }
    println!("| what | samples | median ms | 99th percentile ms |\n| --- | --- | --- | --- |");
    for (name, samples) in [("a turn", &mut turns), ("a new floor", &mut floors)] {
        let [median, tail] = [50, 99].map(|percent| timing::percentile(samples, percent));
        println!("| {name} | {} | {median:.3} | {tail:.3} |", samples.len());
    }
}
