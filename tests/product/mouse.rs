//! The game by mouse alone.

use deepwick::app::{App, Config};
use deepwick::gfx::{Frame, IVec2, ivec2};
use deepwick::ui::ViewKind;
use deepwick::window::Input;

use crate::sessions::shows;
use crate::{played, press, scene};

/// The middle of the cursor, found by its top edge: the longest white line.
fn cursor(frame: &Frame) -> IVec2 {
    let mut longest = (0, IVec2::ZERO);
    for (row, y) in frame.pixels().chunks(frame.size().x as usize).zip(0..) {
        let mut x = 0;
        for stretch in row.chunk_by(|a, b| a == b) {
            if stretch[0] == 0xff_fcf0 && stretch.len() as i32 > longest.0 {
                longest = (stretch.len() as i32, ivec2(x, y));
            }
            x += stretch.len() as i32;
        }
    }
    longest.1 + longest.0 / 2
}

#[test]
fn the_pointer_finds_the_cell_that_it_is_over_in_every_view_zoom_and_scale() {
    for view in [ViewKind::Glyph, ViewKind::Tile, ViewKind::Block] {
        for (zoom, scale) in ["", "wheel:1", "wheel:-1"]
            .into_iter()
            .flat_map(|zoom| [1.0, 1.25, 2.0].map(|scale| (zoom, scale)))
        {
            let config = Config { view: Some(view), ..scene("room") };
            let mut app = played(&config, ivec2(1400, 900), scale, &format!("enter {zoom} v"));
            for _ in 0..12 {
                if !app.text().contains("Singed scroll.") {
                    press(&mut app, "tab");
                }
            }
            shows(&app, "Singed scroll.");
            let at = cursor(app.settle());
            press(&mut app, "esc");
            app.handle_after_pause(Input::Hover(at));
            shows(&app, "Singed scroll.");
            app.handle_after_pause(Input::Press(at));
            shows(&app, "You see a singed scroll 2 north and 3 east.");
        }
    }
}

#[test]
fn a_click_on_a_hint_or_a_row_does_what_its_key_does() {
    let text = |config: &Config, keys: &str| played(config, App::SIZE, 1.0, keys).text();
    for (config, clicks, keys) in [
        (&Config::default(), "click:800,640", "enter"),
        (&scene("start"), "click:500,887", "x"),
        (&scene("start"), "click:727,845", "3"),
        (&scene("start"), "click:727,845 click:727,845", "3 3"),
        (&scene("start"), "click:803,845 click:40,272", "4 left"),
        (&scene("start"), "click:879,845 click:600,300", "5 5"),
        (&scene("start"), "click:955,845", "6"),
        (&scene("start"), "click:1107,845", "@"),
        (&scene("start"), "click:1240,845", "8"),
        (&scene("start"), "click:1570,25", "m"),
        (&scene("start"), "click:895,887", "M"),
        (&scene("start"), "i click:5,5", "i esc"),
        (&scene("start"), "? click:440,455", "1"),
        (&scene("start"), "i click:800,364 click:480,617", "i down enter"),
        (&scene("start"), "o click:900,367", "o left"),
    ] {
        assert_eq!(text(config, clicks), text(config, keys), "{clicks}");
    }
}

#[test]
fn a_click_on_a_message_opens_the_history() {
    let text = |config: &Config, keys: &str| played(config, App::SIZE, 1.0, keys).text();
    assert_eq!(text(&scene("start"), "tab click:40,785"), text(&scene("start"), "tab M"));
}

#[test]
fn pointing_at_a_verb_shows_its_preview() {
    shows(&played(&scene("start"), App::SIZE, 1.0, "hover:575,845"), "You would be in the dark.");
}
