//! `.area` and `.map` files, `check`, and walking a map.

use std::fs;
use std::path::{Path, PathBuf};

use deepwick::app::{App, Config};
use deepwick::files::write_png;
use deepwick::gfx::{Frame, ivec2};
use deepwick::maps::{self, TileMap};
use deepwick::window::Input;
use proptest::prelude::*;
use tempfile::TempDir;

use crate::commands::{fails, pack};
use crate::{deepwick, golden, press};

/// The colours of the four tiles of `set.png`, and the letters that stand for them.
pub const INKS: [(u32, char); 6] = [
    (0xff_0000, 'r'),
    (0x00_ff00, 'g'),
    (0x00_00ff, 'b'),
    (0xff_ffff, 'w'),
    (0, '.'),
    (0xff_40c0, '?'),
];

/// A game's folder with `Art/set.png`, two tiles by two of 4 pixels, and other files.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::Builder::new().prefix("mon jeu é").tempdir().unwrap();
    for (name, text) in files.iter().chain(&[("Art/set.png", "")]) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut set = Frame::new(ivec2(8, 8));
    set.pixels_mut()
        .iter_mut()
        .enumerate()
        .for_each(|(at, pixel)| *pixel = INKS[at / 32 * 2 + at % 8 / 4].0);
    write_png(&folder.path().join("Art/set.png"), &set).unwrap();
    folder
}

/// The map's picture, as a letter for every fourth pixel.
pub fn sketch(map: &TileMap) -> String {
    let picture = map.picture();
    let letter = |pixel: &u32| INKS.iter().find(|ink| ink.0 == *pixel).map_or('+', |ink| ink.1);
    let rows = picture.pixels().chunks(picture.size().x as usize).step_by(4);
    rows.map(|row| row.iter().step_by(4).map(letter).collect::<String>())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Opens the first of `files`. Faults lose their folder.
pub fn open(files: &[(&str, &str)]) -> Result<TileMap, String> {
    let folder = folder(files);
    let opened = maps::open(&folder.path().join(files[0].0), 4);
    opened.map_err(|fault| fault.to_string().replace(&format!("{}/", folder.path().display()), ""))
}

const A: (&str, &str) = ("maps/a.map", "0:1 1:2\n2:0 3:7\n");
const B: (&str, &str) = ("maps/b.map", "2:1 2:1\n2:1 2:1\n");
const AREA: &str = "Art/set.png\n2\nmaps/a.map maps/b.map\nmaps/b.map maps/a.map\n";
const PICTURE: &str = "rgbb .wbb bbrg bb.w";

#[test]
fn an_area_arranges_its_maps() {
    let map = open(&[("maps/1.area", AREA), A, B]).unwrap();
    assert_eq!((sketch(&map).as_str(), map.warnings.len()), (PICTURE, 0));
    assert_eq!(
        [ivec2(0, 0), ivec2(3, 2), ivec2(1, 1)].map(|pos| map.describe(pos)),
        ["tile 0, type 1", "tile 1, type 2, blocks", "tile 3, type 7"]
    );
}

#[test]
fn an_area_reads_the_same_however_it_was_saved_and_wherever_it_is() {
    let forms: [fn(&str) -> String; 6] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r"),
        |text| format!("\n\n{}", text.replace(' ', "\t ").replace('\n', " \n\n")),
        |text| text.to_uppercase(),
        |text| text.replace("maps/", ".\\maps\\"),
        |text| text.trim_end().into(),
    ];
    for form in forms {
        for place in ["maps/1.area", "1.AREA", "maps/old/1.area"] {
            let map = open(&[(place, &form(AREA)), (A.0, &form(A.1)), B]).unwrap();
            assert_eq!(sketch(&map), PICTURE);
        }
    }
    let spaced = AREA.replace("maps/b", "my maps/b é").replace('\n', " ") + "surplus.map";
    assert_eq!(
        sketch(&open(&[("maps/1.area", &spaced), A, ("my maps/b é.map", B.1)]).unwrap()),
        PICTURE
    );
}

#[test]
fn odd_maps_are_put_up_with_and_named() {
    let area = "Art/set.png 2 maps/long.map maps/b.map maps/b.map maps/short.map";
    let map = open(&[
        ("maps/1.area", area),
        B,
        ("maps/long.map", "0:1 4:1\n-1:1 0:1\n1:1 1:1"),
        ("maps/short.map", "3:1 99:1"),
    ])
    .unwrap();
    assert_eq!(sketch(&map), "r?bb ?rbb bbw? bb..");
    let warnings: Vec<String> = map.warnings.iter().map(ToString::to_string).collect();
    let expected = [
        "long.map: 2x3 cells among maps of 2x2, so it is cut",
        "short.map: 2x1 cells",
        "long.map: TileID 4 is beyond",
    ];
    assert!(
        warnings.len() == 3
            && warnings.iter().zip(expected).all(|(said, part)| said.contains(part)),
        "{warnings:?}"
    );
}

#[test]
fn a_map_by_itself_borrows_a_tileset_and_may_be_one_line() {
    assert_eq!(sketch(&open(&[A, ("maps/1.area", AREA)]).unwrap()), "rg .w");
    let alone = open(&[("a.map", &"1:1 ".repeat(1600))]).unwrap();
    assert_eq!((alone.cells, alone.warnings.len()), (ivec2(40, 40), 1));
}

#[test]
fn whatever_an_area_leaves_out_is_named() {
    let area = "Art/set.png 2 maps/b.map maps/b.map maps/b.map maps/a.map\nmaps/c.map";
    let map = open(&[("maps/1.area", area), (A.0, "0:1 0:1 0:1"), B]).unwrap();
    let [misfit, surplus] = &map.warnings[..] else { panic!("{:?}", map.warnings) };
    assert!(misfit.to_string().ends_with("so it is cut and left partly empty"));
    let said = "1.area:2: 2 by 2 maps end before maps/c.map, so the rest is ignored";
    assert!(surplus.to_string().ends_with(said));
}

#[test]
fn a_map_by_itself_takes_the_area_that_names_it_and_owns_up_to_a_guess() {
    let folder = folder(&[
        ("0.area", "maps/b.map 1 old/my a.map"),
        ("1.area", "Art/set.png 2 lost.map maps/my a.map"),
        ("old/my a.map", A.1),
        ("maps/my a.map", A.1),
        B,
    ]);
    let check = |map| {
        let output = deepwick(&folder.path().join("maps"), &["check", map, "--tile-size", "4"]);
        String::from_utf8(output.stdout).unwrap()
    };
    assert_eq!(check("my a.map"), "my a.map: a map of 2x2 cells, 8x8 pixels, 1 layer\n");
    fs::remove_file(folder.path().join("0.area")).unwrap();
    let said = "b.map: no .area beside it names it, so it has the tileset of ../1.area\n";
    assert!(check("b.map").ends_with(said));
}

#[test]
fn a_cut_image_is_refused_with_its_name_and_cause() {
    let folder = folder(&[]);
    let whole = include_bytes!("../gfx/images/baseline.jpg");
    fs::write(folder.path().join("a.jpg"), &whole[..whole.len() - 40]).unwrap();
    fails(folder.path(), &["check", "a.jpg"], 1, "a.jpg: not a readable image (it ends early)");
}

#[test]
fn each_error_names_its_file_and_line() {
    let wide = "0:1 ".repeat(4097);
    for (area, map, error) in [
        (AREA, "0:1 0:1\n\n0:1\n0:1 0:1", "maps/a.map:3: a row of 1 cells among rows of 2"),
        (AREA, "0:1\n0:1 0:1\n0:1 0:1", "maps/a.map:1: a row of 1 cells among rows of 2"),
        (AREA, "0:1 0:1\n0:10:1", "maps/a.map:2: a cell is not TileID:TypeID"),
        (AREA, " \n", "maps/a.map: no cells"),
        (AREA, &wide, "maps/a.map:1: too large"),
        (AREA, &"0:1\n".repeat(4097), "maps/a.map:4097: too large"),
        ("Art/set.png\n2\nmaps/a.map", A.1, "maps/1.area: 1 maps where 4 are needed"),
        ("Art/set.png\n1\n\nmaps/c.map", A.1, "maps/1.area:4: no map named maps/c.map"),
        ("Art/set.png\n1000\nmaps/c.map", A.1, "maps/1.area:3: no map named maps/c.map"),
        ("Art/set.png\n1001\n", A.1, "maps/1.area:2: 1001 maps along a side"),
        ("set.gif\n1\nmaps/a.map", A.1, "maps/1.area:1: no tileset named set.gif"),
        ("maps/a.map\n1\nmaps/a.map", A.1, "maps/a.map: not a readable image"),
        ("", A.1, "maps/1.area: it is empty"),
    ] {
        let said = open(&[("maps/1.area", area), (A.0, map), B]).unwrap_err();
        assert!(said.starts_with(error), "{said}");
    }
}

#[test]
fn a_map_that_is_named_many_times_is_held_once() {
    let (area, map) = (
        format!("Art/set.png 100 {}", "maps/a.map MAPS\\A.MAP ".repeat(5000)),
        "1:1 ".repeat(1600),
    );
    let folder = folder(&[("maps/1.area", &area), (A.0, &map)]);
    let heap = allocation_counter::measure(|| {
        assert_eq!(maps::open(&folder.path().join("maps/1.area"), 4).unwrap().cells.x, 4000)
    });
    assert!(heap.bytes_max < 1 << 20, "{heap:?}");
    fails(
        folder.path(),
        &["map", "maps/1.area", "--shot", "a.png"],
        1,
        "maps/1.area: a picture of 64000x64000 pixels; expected at most",
    );
}

#[test]
fn check_goes_on_after_a_fault_and_lists_what_a_pack_lacks_or_misspells() {
    let folder = folder(&[("maps/1.area", AREA), A, B, ("bad.map", "x")]);
    pack(folder.path(), 0, "wall 0 0\njakcal 1 0\nteapot 1 0");
    let output = deepwick(
        folder.path(),
        &["check", "bad.map", "maps/1.area", "tiles.txt", "--tile-size", "4"],
    );
    let (out, errors) =
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(errors, "bad.map:1: a cell is not TileID:TypeID: x\n");
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!(
        lines[..2],
        ["maps/1.area: a map of 4x4 cells, 16x16 pixels, 1 layer", "tiles.txt: a pack of 3 tiles"]
    );
    assert_eq!(
        lines[2..4],
        [
            "tiles.txt:2: the game has no tile named \"jakcal\"; did you mean \"jackal\"?",
            "tiles.txt:3: the game has no tile named \"teapot\""
        ]
    );
    assert!(lines[4].contains(" jackal ") && !lines[4].contains(" wall"), "{out}");
}

fn viewer(path: PathBuf, tile_size: i32) -> App {
    let mut app = App::map(path, tile_size, &Config::default()).unwrap().0;
    app.handle(Input::Resize(ivec2(800, 600), 1.0));
    app
}

#[test]
fn blocking_tiles_stop_the_figure_and_a_failed_reload_keeps_the_map() {
    let folder = folder(&[("a.map", "0:1 0:1 0:2")]);
    let path = folder.path().join("a.map");
    let mut app = viewer(path.clone(), 16);
    press(&mut app, "right up");
    assert!(app.text().starts_with("figure 1,0"));
    fs::write(&path, "0:1 oops").unwrap();
    press(&mut app, "f5 left left");
    assert!(app.text().starts_with("figure 0,0") && app.text().contains("a.map:1: a cell is not"));
    fs::write(&path, "0:1 0:1 0:1").unwrap();
    press(&mut app, "f5 right*5");
    assert!(app.text().starts_with("figure 2,0") && !app.text().contains("Not reloaded"));
}

#[test]
fn the_pointer_finds_its_cell_in_each_camera_mode() {
    let folder = folder(&[("a.map", &"5:1 ".repeat(1600))]);
    let mut app = viewer(folder.path().join("a.map"), 16);
    let mut cell_after = |keys: &str, inputs: &[Input]| {
        press(&mut app, keys);
        inputs.iter().for_each(|&input| app.handle(input));
        app.text().lines().nth(1).unwrap().to_owned()
    };
    assert_eq!(cell_after("hover:432,300", &[]), "cell 21,20: tile 5, type 1");
    assert_eq!(cell_after("c hover:70,40", &[]), "cell 22,21: tile 5, type 1");
    assert_eq!(cell_after("+ +", &[]), "cell 21,20: tile 5, type 1");
    assert_eq!(cell_after("c left", &[]), "cell 19,20: tile 5, type 1");
    let drag = [
        Input::Press(ivec2(70, 40)),
        Input::Hover(ivec2(198, 104)),
        Input::Release(ivec2(198, 104)),
    ];
    assert_eq!(cell_after("", &drag), "cell 19,20: tile 5, type 1");
    assert_eq!(cell_after("hover:70,40", &[]), "cell 17,19: tile 5, type 1");
}

#[test]
fn golden_shipped_maps() {
    let shipped = |name: &str, keys: &str| {
        let mut app =
            viewer(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/maps").join(name), 16);
        press(&mut app, keys);
        golden::compare(&name.replace('.', "-"), &mut app)
    };
    golden::all_match([shipped("pithead.tmx", "up*9 hover:300,100"), shipped("quarry.area", "o")]);
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn any_text_gives_a_map_or_a_fault_that_names_a_file(
        area in "(Art/set.png [12] )?((Art/set.png|maps/a.map|maps/a.map|[0-9]{1,3}|\\.\\.|\\PC)[ \n\r\t]){0,6}",
        map in "((-?[0-9]{1,11}:[0-3]|[0-4]:1|[0-4]:2|\\PC)[ \n]){0,4}",
    ) {
        for first in [0, 1] {
            let mut files = [("maps/1.area", area.as_str()), (A.0, map.as_str())];
            files.swap(0, first);
            match open(&files) {
                Ok(map) => prop_assert_eq!(map.picture().size(), map.cells * 4),
                Err(fault) => prop_assert!(fault.starts_with("maps/"), "{}", fault),
            }
        }
    }

    #[test]
    fn any_input_leaves_the_figure_on_open_ground(inputs in proptest::collection::vec(crate::interface::any_input(), 12)) {
        let folder = folder(&[("a.map", "0:2 0:1 0:2\n0:2 0:1 0:2")]);
        let mut app = viewer(folder.path().join("a.map"), 16);
        inputs.into_iter().for_each(|input| app.handle(input));
        app.settle();
        prop_assert!(app.text().starts_with("figure 1,"));
    }
}
