//! The real program: its files, its messages and its exit status.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use deepwick::app::{App, Config};
use deepwick::files::{read_image, write_png};
use deepwick::gfx::{Frame, ivec2};
use tempfile::tempdir;

use crate::{deepwick, in_glyphs, pixels_of, played, scene, seed};

pub fn fails(folder: &Path, arguments: &[&str], status: i32, message: &str) {
    let output = deepwick(folder, arguments);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(status) && said.contains(message),
        "{arguments:?}: {:?} {said}",
        output.status
    );
}

/// Writes a pack of two slots, all of one colour.
pub fn pack(folder: &Path, color: u32, index: impl AsRef<[u8]>) {
    let mut image = Frame::new(ivec2(68, 34));
    image.pixels_mut().fill(color);
    write_png(&folder.join("tiles.png"), &image).unwrap();
    fs::write(folder.join("tiles.txt"), index).unwrap();
}

#[test]
fn shot_writes_the_frame_from_any_folder_and_nothing_else() {
    let folder = tempdir().unwrap();
    let output = deepwick(
        folder.path(),
        &[
            "shot", "a.png", "--seed", "3", "--size", "400x300", "--scale", "2", "--keys", "x f2",
            "--text",
        ],
    );
    let mut app = played(&seed(3), ivec2(400, 300), 2.0, "x f2");
    assert!(pixels_of(read_image(&folder.path().join("a.png")).unwrap()) == app.settle().pixels());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), app.text());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn bad_files_exit_with_1_and_bad_usage_with_2() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("bad.ttf"), "not a font").unwrap();
    fs::File::create(folder.join("huge.ttf")).unwrap().set_len(65 << 20).unwrap();
    pack(folder, 0, "wall 0 0\nfloor 9 0\n");
    fails(folder, &["shot", "a.png", "--font", "bad.ttf"], 1, "bad.ttf: not a readable font");
    fails(folder, &["shot", "a.png", "--font", "huge.ttf"], 1, "huge.ttf: too large");
    fails(folder, &["shot", "a.png", "--font", "none.ttf"], 1, "none.ttf: cannot be read");
    fails(
        folder,
        &["shot", "a.png", "--tiles", "."],
        1,
        "tiles.txt:2: slot 9 0 is outside the image",
    );
    fails(folder, &["shot", "none/a.png"], 1, "a.png: cannot be written");
    fails(folder, &["shot", "a.png", "--keys", "rihgt"], 2, "no key is named");
    fails(folder, &["shot", "a.png", "--scale", "nan"], 2, "expected a number");
    fails(folder, &["shot", "a.png", "--size", "16000x16000"], 2, "expected at most");
    fails(folder, &["--seed", "18446744073709551616"], 2, "--seed");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_shot() {
    fails(tempdir().unwrap().path(), &[], 1, "there is no X display");
}

#[test]
fn a_closed_pipe_is_not_a_failure() {
    let folder = tempdir().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_deepwick"));
    let output = command
        .current_dir(&folder)
        .args(["shot", "a.png", "--text"])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn another_font_changes_the_picture() {
    let folder = tempdir().unwrap();
    let font = folder.path().join("serif.ttf");
    fs::write(&font, dejavu::serif::regular()).unwrap();
    let mut serif =
        played(&Config { font: Some(font), ..in_glyphs(scene("start")) }, ivec2(800, 600), 1.0, "");
    let chosen = serif.settle().pixels().to_vec();
    crate::press(&mut serif, "o down*6 right esc");
    assert!(serif.settle().pixels() == chosen, "the font setting overrides --font");
    crate::golden::all_match([crate::golden::compare("serif", &mut serif)]);
}

#[test]
fn a_bad_pack_leaves_the_window_in_the_glyph_view_and_says_why() {
    let folder = tempdir().unwrap();
    pack(folder.path(), 0, "wall\n");
    let mut app = App::new(&Config {
        tiles: Some(folder.path().into()),
        tolerate_bad_pack: true,
        ..scene("start")
    })
    .unwrap();
    assert!(app.text().contains("tiles.txt:1: a name without both its numbers"));
    let map = ..1600 * 700;
    assert!(
        app.settle().pixels()[map]
            == played(&in_glyphs(scene("start")), App::SIZE, 1.0, "").settle().pixels()[map]
    );
}

#[test]
fn an_index_reads_the_same_however_it_was_saved() {
    let clean = "wall 0 0\nplayer 1 0\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let picture = |index: &[u8]| {
        let folder = tempfile::Builder::new().prefix("mes tuiles é").tempdir().unwrap();
        pack(folder.path(), 0x00_ff00, index);
        let config = Config { tiles: Some(folder.path().into()), ..scene("start") };
        played(&config, ivec2(640, 480), 1.0, "").settle().pixels().to_vec()
    };
    let expected = picture(clean.as_bytes());
    assert!(expected != picture(b""));
    for saved in [
        "\u{feff}wall 0 0\r\nplayer 1 0\r\n".as_bytes(),
        b"wall 0 0\rplayer 1 0",
        b"\n WALL\t0\t0 \n\nPlayer 1 0",
        &utf16,
    ] {
        assert!(picture(saved) == expected, "{saved:?}");
    }
}

#[test]
fn f5_shows_an_artists_change_and_keeps_the_old_art_if_it_is_broken() {
    let folder = tempdir().unwrap();
    pack(folder.path(), 0x00_ff00, "player 0 0");
    let mut app = played(
        &Config { tiles: Some(folder.path().into()), ..scene("start") },
        ivec2(640, 480),
        1.0,
        "",
    );
    let mut blue_after = |index: &str| {
        pack(folder.path(), 0x00_00ff, index);
        crate::press(&mut app, "f5");
        // The lantern's halo adds a little red and green.
        app.settle().pixels().iter().filter(|&&pixel| pixel & 0xc0_c080 == 0x80).count()
    };
    let on_the_map_and_a_button = 32 * 32 + 16 * 16;
    let water = blue_after("player");
    let more = ["player 0 0", "player"].map(|index| blue_after(index) - water);
    assert_eq!(more, [on_the_map_and_a_button; 2]);
}
