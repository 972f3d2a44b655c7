//! Exact pictures of each view, scale and screen. `ACCEPT=1 cargo test golden` takes new ones.

use std::path::Path;

use deepwick::app::{App, Config};
use deepwick::files::{read_image, write_png};
use deepwick::gfx::{Frame, IVec2, ivec2};
use deepwick::ui::ViewKind;

use crate::{pixels_of, played, seed};

const SMALL: IVec2 = ivec2(800, 600);
const EXPLORED: &str = "x*3";

/// Compares the settled picture with `tests/golden/NAME.png`. If they differ, it writes the actual
/// picture and one with each differing pixel in pink, and says where.
pub fn compare(name: &str, app: &mut App) -> Result<(), String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.png"));
    let actual = app.settle();
    let expected = read_image(&path).ok().filter(|image| image.size() == actual.size());
    let expected = expected.map(pixels_of).unwrap_or_default();
    if expected == actual.pixels() {
        return Ok(());
    }
    if std::env::var_os("ACCEPT").is_some() {
        return write_png(&path, actual).map_err(|fault| fault.to_string());
    }
    let mut diff = Frame::new(actual.size());
    for (index, (out, &pixel)) in diff.pixels_mut().iter_mut().zip(actual.pixels()).enumerate() {
        *out = if expected.get(index) == Some(&pixel) { pixel >> 2 & 0x3f_3f3f } else { 0xff_40c0 };
    }
    let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    write_png(&out.with_extension("actual.png"), actual).unwrap();
    write_png(&out.with_extension("diff.png"), &diff).unwrap();
    Err(format!("{name} differs: see {}.actual.png and .diff.png", out.display()))
}

pub fn all_match(results: impl IntoIterator<Item = Result<(), String>>) {
    let failures: Vec<String> = results.into_iter().filter_map(Result::err).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn each_view_at_each_scale() {
    let views = [("glyph", ViewKind::Glyph), ("tile", ViewKind::Tile), ("block", ViewKind::Block)];
    all_match(views.into_iter().flat_map(|(name, view)| {
        [100, 125, 150, 200].map(|percent| {
            let mut app = played(
                &Config { view: Some(view), ..seed(3) },
                SMALL,
                percent as f32 / 100.0,
                EXPLORED,
            );
            compare(&format!("{name}-{percent}"), &mut app)
        })
    }));
}

#[test]
fn each_screen() {
    let screens = [
        ("title", Config::default(), SMALL, ""),
        ("full-size", seed(5), App::SIZE, "x*8 3"),
        ("revealed", seed(3), App::SIZE, "f1 f2 f2"),
        ("help", seed(3), SMALL, "?"),
        ("shrine", seed(11), SMALL, "x x down"),
        ("pack", seed(3), SMALL, "i"),
        ("aim", seed(3), SMALL, "i enter left left"),
        ("fire", seed(3), SMALL, "i enter left left enter 1 ."),
        ("look", seed(3), SMALL, "x*3 v"),
        ("pause", seed(3), SMALL, "esc"),
        ("abandon", seed(3), SMALL, "R"),
        ("death", seed(3), SMALL, "x*3 .*3000"),
    ];
    all_match(
        screens
            .map(|(name, config, size, keys)| compare(name, &mut played(&config, size, 1.0, keys))),
    );
}
