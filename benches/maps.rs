//! `cargo bench --bench maps`: opening and drawing a small area and a huge one, both of ten maps.

#[path = "common/timing.rs"]
mod timing;

use std::fs;
use std::time::Duration;

use deepwick::app::{App, Config};
use deepwick::maps;
use deepwick::window::{Input, Key};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if !timing::selected("maps") {
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("set.png"), include_bytes!("../assets/maps/pithead.png"))?;
    for map in 0..10_u32 {
        let cell =
            |index: u32| format!("{}:1 ", (index + map * 1600).wrapping_mul(0x9e37_79b9) >> 26);
        fs::write(
            folder.path().join(format!("{map}.map")),
            (0..1600).map(cell).collect::<String>(),
        )?;
    }
    let sides = [3, 100];
    let paths = sides.map(|side| folder.path().join(format!("{side}.area")));
    let mut apps = Vec::new();
    for (side, path) in sides.iter().zip(&paths) {
        let names: String =
            (0..side * side).map(|index| format!("{}.map\n", index * 7 % 10)).collect();
        fs::write(path, format!("set.png\n{side}\n{names}"))?;
        apps.push((App::map(path.clone(), 16, &Config::default())?.0, Key::Left));
    }

    let opening = timing::medians(2, || {}, |index| drop(maps::open(&paths[index], 16)));
    let step = |index: usize| {
        let (app, key) = &mut apps[index];
        *key = if *key == Key::Left { Key::Right } else { Key::Left };
        app.handle(Input::Key(*key));
        assert!(!app.frame(Duration::ZERO).damage.is_empty());
    };
    let frames = timing::medians(2, || {}, step);
    println!("| area | open ms | scrolling frame ms |\n| --- | --- | --- |");
    for (index, side) in sides.iter().enumerate() {
        println!("| {side}x{side} maps | {:.2} | {:.3} |", opening[index], frames[index]);
    }
    Ok(())
}
