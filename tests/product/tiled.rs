//! Tiled maps.

use std::io::Write;
use std::time::Duration;

use base64::Engine;
use deepwick::gfx::{Camera, DrawList, Frame, Renderer, ivec2};
use deepwick::maps::TileMap;
use proptest::prelude::*;

use crate::maps::{open, sketch};

/// The four tiles of `set.png`, then the whole image as one tile of 8 pixels, number 9.
const SETS: &str = r#"<tileset firstgid="1" name="small" tilewidth="4" tileheight="4"><image source="Art/set.png"/>
<tile id="1" type="hedge"><properties><property name="Blocks" type="bool" value="true"/></properties></tile>
<tile id="3"><animation><frame tileid="3" duration="100"/><frame tileid="0" duration="50"/></animation></tile></tileset>
<tileset firstgid="9" source="Art/big.tsx"></tileset>"#;
const BIG: (&str, &str) = (
    "Art/big.tsx",
    r#"<tileset name="big" tilewidth="8" tileheight="8"><image source="set.png" trans="00ff00"/></tileset>"#,
);

fn document(body: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map version=\"1.8\" orientation=\"orthogonal\" width=\"3\" height=\"2\" tilewidth=\"4\" tileheight=\"4\">\n{SETS}\n{body}</map>"
    )
}

fn layer(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer name="l" width="3" height="2" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

fn read(text: &str) -> Result<TileMap, String> {
    open(&[("a.tmx", text), BIG])
}

fn drawn(body: &str) -> String {
    sketch(&read(&document(body)).unwrap())
}

fn zlib_layer(bytes: &[u8]) -> String {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    let data = base64::engine::general_purpose::STANDARD.encode(encoder.finish().unwrap());
    format!(
        "<layer width=\"3\" height=\"2\"><data encoding=\"base64\" compression=\"zlib\">\n {data}\n</data></layer>"
    )
}

#[test]
fn layers_stack_and_can_be_hidden_faded_grouped_and_moved() {
    let ground = layer("", "1,2,3,4,0,5");
    assert_eq!(drawn(&ground), "rgb w.?");
    assert_eq!(
        drawn(&zlib_layer(&[1_u32, 2, 3, 4, 0, 5].map(u32::to_le_bytes).concat())),
        "rgb w.?"
    );
    assert_eq!(drawn(&(ground.clone() + &layer("", "3,0,0,0,3,0"))), "bgb wb?");
    assert_eq!(drawn(&(ground.clone() + &layer("visible=\"0\"", "3,0,0,0,3,0"))), "rgb w.?");
    assert_eq!(drawn(&(ground.clone() + &layer("opacity=\"0.5\"", "3,0,3,0,0,0"))), "+gb w.?");
    assert_eq!(
        drawn(&format!(
            "<group offsetx=\"-4\" tintcolor=\"#ff0000\">{}</group>",
            layer("", "4,0,0,0,0,4")
        )),
        "r... ..r."
    );
}

#[test]
fn a_tall_tile_stands_on_its_cell_with_its_flips_and_colour_key() {
    let [horizontal, vertical, diagonal] = [1_u32 << 31, 1 << 30, 1 << 29];
    for (flags, picture) in [
        (0, "r.. bw."),
        (horizontal, ".r. wb."),
        (vertical, "bw. r.."),
        (diagonal, "rb. .w."),
        (diagonal | horizontal, "br. w.."),
    ] {
        assert_eq!(drawn(&layer("", &format!("0,0,0,{},0,0", 9 | flags))), picture);
    }
}

#[test]
fn margins_and_spacing_are_skipped() {
    let set = r#"<tileset firstgid="20" tilewidth="2" tileheight="2" margin="1" spacing="2" tilerendersize="grid"><image source="Art/set.png"/></tileset>"#;
    assert_eq!(drawn(&(set.to_owned() + &layer("", "20,21,22,23,24,0"))), "rgb w?.");
}

#[test]
fn tile_objects_are_drawn_and_shapes_are_marks() {
    let objects = r#"<objectgroup><object gid="2" x="4" y="8" width="8" height="4"/><object gid="1" x="0" y="0" rotation="90"/>
        <object name="start" x="5" y="1"><point/></object></objectgroup>"#;
    let map = read(&document(objects)).unwrap();
    assert_eq!(sketch(&map), "r.. .gg");
    assert_eq!(map.marks, [("start".to_owned(), ivec2(5, 1))]);
    assert_eq!(
        (map.describe(ivec2(2, 1)).as_str(), map.blocks(ivec2(0, 0))),
        ("small tile 1, type hedge, blocks", false)
    );
}

#[test]
fn an_infinite_map_is_as_large_as_its_chunks() {
    let chunk = r#"<layer width="3" height="2"><data encoding="csv"><chunk x="-16" y="32" width="2" height="1">1,2</chunk></data></layer>"#;
    let map = read(&document(chunk).replace("<map ", "<map infinite=\"1\" ")).unwrap();
    assert!(map.cells == ivec2(16, 16) && sketch(&map).starts_with("rg.."));
}

#[test]
fn animated_tiles_follow_their_frames() {
    let map = read(&document(&layer("", "4,0,0,0,0,0"))).unwrap();
    let corner_at = |millis| {
        let (mut frame, mut list) = (Frame::new(ivec2(4, 4)), DrawList::new(ivec2(4, 4)));
        let camera = Camera::new(list.bounds(), map.cell_size);
        map.draw(&mut list, &camera, |animation| animation.frame(Duration::from_millis(millis)));
        Renderer::new().render(&list, frame.target());
        frame.pixels()[0]
    };
    assert_eq!([99, 100, 150].map(corner_at), [0xff_ffff, 0xff_0000, 0xff_ffff]);
}

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let clean = document(&layer("", "\n1,2,3,\n4,0,0\n"));
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace("layer", "Layer").replace("width", "WIDTH").replace("csv", "CSV"),
        clean.replace('\n', "\n\n\t").replace('"', "'"),
    ] {
        assert_eq!(sketch(&read(&saved).unwrap()), "rgb w..");
    }
}

#[test]
fn what_is_not_drawn_or_is_too_large_is_refused_by_name() {
    let plain = document("");
    for (text, error) in [
        (plain.replace("orthogonal", "isometric"), "a.tmx:2: isometric maps are not drawn"),
        (
            plain.replace("width=\"3\"", "width=\"99999\""),
            "a.tmx:2: width=\"99999\"; expected a number from 1 to 4096",
        ),
        (plain.replace("big.tsx", "none.tsx"), "Art/none.tsx: cannot be read"),
        (plain.replace("</map>", ""), "a.tmx:6: it ends early"),
        (document(&layer("mode=\"multiply\"", "")), "a.tmx:7: multiply blend modes are not drawn"),
        (document(&layer("", "1,2")), "a.tmx:7: 2 cells where 6 are needed"),
        (document(&layer("", "1,x")), "a.tmx:7: a cell is not a number: x"),
        (document(&zlib_layer(&vec![0; 1 << 22])), "a.tmx:7: more than the 6 cells"),
        (document(&"<group>".repeat(40)), "a.tmx:7: nested too deeply"),
        (document(&"<group/>".repeat(300)), "a.tmx:7: too many layers"),
        (
            document(r#"<objectgroup><object id="5" gid="1" rotation="30"/></objectgroup>"#),
            "a.tmx: object 5: rotated objects are not drawn",
        ),
        (
            document(r#"<objectgroup><object id="5"><text>Hi</text></object></objectgroup>"#),
            "a.tmx: object 5: text objects are not drawn",
        ),
        (document(&layer("opacity=\"0,5\"", "")), "a.tmx:7: opacity=\"0,5\"; expected a number"),
        (
            document(&layer("tintcolor=\"red\"", "")),
            "a.tmx:7: tintcolor=\"red\"; expected a colour",
        ),
        (
            document(&format!("<group name=\"{}\"/>", "n".repeat(1025))),
            "a.tmx:7: name=\"nnnnnnnnnnnnnnnnnnnn\"; expected at most 1024 bytes",
        ),
        (
            document(&r#"<tileset firstgid="9" source="Art/big.tsx"/>"#.repeat(255)),
            "a.tmx:7: too many tilesets; expected at most 256",
        ),
        (
            plain.replace(
                "<frame ",
                &(r#"<frame tileid="0" duration="1"/>"#.repeat(1 << 18) + "<frame "),
            ),
            "a.tmx:5: too many tiles and frames listed",
        ),
        (plain.replace("<tile id=\"3\"", "<tile"), "a.tmx:5: id=\"\"; expected a number"),
        (
            plain.replace("name=\"small\"", "fillmode=\"fit\""),
            "a.tmx:3: fillmode=\"fit\"; expected stretch",
        ),
        ("<html/>".into(), "a.tmx:1: <html> at the top"),
        ("{\"height\": 2}".into(), "a.tmx:1: it ends early"),
    ] {
        let said = read(&text).unwrap_err();
        assert!(said.starts_with(error), "{said}");
    }
}

#[test]
fn what_has_no_bearing_on_the_picture_cannot_spoil_it() {
    let ground = layer("", "1,2,3,4,0,0");
    for body in [
        layer("xmlns:my=\"urn:my\" my:width=\"9\"", "1,2,3,4,0,0"),
        ground.replace(
            "<data",
            r#"<properties><property name="sky" type="color" value=""/></properties><data"#,
        ),
        ground.clone() + r#"<imagelayer><image source=""/></imagelayer>"#,
        zlib_layer(&[1_u32, 2, 3, 4, 0, 0].map(u32::to_le_bytes).concat())
            .replace("\n e", "\n e\n "),
    ] {
        assert_eq!(drawn(&body), "rgb w..");
    }
}

#[test]
fn blocks_is_true_unless_it_says_otherwise() {
    for (rest, blocks) in [
        (r#"value=""/>"#, true),
        (r#"type="int" value="2"/>"#, true),
        (r#"type="float" value="0"/>"#, false),
        (r#"type="bool" value="False"/>"#, false),
        (">no</property>", false),
    ] {
        let data = format!("<properties><property name=\"BLOCKS\" {rest}</properties><data");
        let map = read(&document(&layer("", "1,0,0,0,0,0").replace("<data", &data))).unwrap();
        assert_eq!(map.blocks(ivec2(0, 0)), blocks, "{rest}");
    }
}

#[test]
fn a_cell_in_no_tileset_and_a_layer_with_parallax_are_warned_of() {
    let text = document(&layer("parallaxx=\"0.5\"", "1,2,0,0,0,0"));
    let map = read(&text.replace("firstgid=\"1\"", "firstgid=\"2\"")).unwrap();
    assert_eq!(sketch(&map), "?r. ...");
    let [stray, parallax] = &map.warnings[..] else { panic!("{:?}", map.warnings) };
    assert!(stray.to_string().ends_with("no tileset has the gid 1, so it is drawn pink"));
    assert!(parallax.to_string().ends_with("the layer \"l\" is drawn without its parallax"));
}

#[test]
fn chunks_are_limited_by_their_span_and_by_the_blocks_that_they_touch() {
    let infinite = |chunks: &str| {
        let layer =
            format!(r#"<layer width="3" height="2"><data encoding="csv">{chunks}</data></layer>"#);
        read(&document(&layer).replace("<map ", "<map infinite=\"1\" "))
    };
    let dot = |x: i32| format!(r#"<chunk x="{x}" y="0" width="1" height="1">1</chunk>"#);
    assert_eq!(infinite(&(dot(-16) + &dot(4079))).unwrap().cells, ivec2(4096, 16));
    let said = infinite(&(dot(-16) + &dot(4080))).unwrap_err();
    assert_eq!(said, "a.tmx: its chunks span 4112x16 cells; expected at most 4096 a side");
    let thin =
        format!(r#"<chunk x="15" y="0" width="2" height="4096">{}0</chunk>"#, "0,".repeat(8191));
    assert!(infinite(&thin.repeat(129)).unwrap_err().starts_with("a.tmx:7: too many cells"));
}

#[test]
fn a_tile_may_reach_256_cells() {
    let moved = |by: i32| {
        let offset = format!(r#"<tileoffset x="{by}" y="0"/><image "#);
        read(&document(&layer("", "1,0,0,0,0,0")).replace("<image ", &offset))
    };
    assert!(moved(1020).is_ok());
    assert!(moved(1021).unwrap_err().ends_with("expected it to reach at most 256 cells"));
}

#[test]
fn a_map_may_not_use_millions_of_different_tiles() {
    let gids: Vec<u8> = (1..=1025 * 1024_u32).flat_map(u32::to_le_bytes).collect();
    let layer = zlib_layer(&gids);
    let text = document(&layer).replace(r#"width="3" height="2""#, r#"width="1025" height="1024""#);
    assert_eq!(
        read(&text).unwrap_err(),
        "a.tmx: too many different tiles; expected at most 1048576"
    );
}

#[test]
fn objects_do_not_each_hold_the_notes_of_their_template() {
    let points = "1,1 ".repeat(5000);
    let template = format!(r#"<template><object><polygon points="{points}"/></object></template>"#);
    let objects = r#"<object template="a.tx"/>"#.repeat(1000);
    let text = document(&format!("<objectgroup>{objects}</objectgroup>"));
    let heap = allocation_counter::measure(|| {
        assert_eq!(open(&[("a.tmx", &text), BIG, ("a.tx", &template)]).unwrap().marks.len(), 1000)
    });
    assert!(heap.bytes_max < 2 << 20, "{heap:?}");
}

#[test]
fn a_template_that_names_itself_is_refused() {
    let object = r#"<object template="a.tx"/>"#;
    let said = open(&[
        ("a.tmx", &document(&format!("<objectgroup>{object}</objectgroup>"))),
        BIG,
        ("a.tx", &format!("<template>{object}</template>")),
    ]);
    assert!(said.unwrap_err().contains("too many tilesets and templates"));
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn any_edit_gives_a_map_or_a_fault(edits in proptest::collection::vec((any::<prop::sample::Index>(), "|0|-1|4096|4294967295|1e30|NaN|chunk|data|layer|tile|object|image|\\PC{1,2}"), 1..3)) {
        let objects = r#"<objectgroup offsetx="1"><object gid="9" x="4" y="8" width="8" height="4" rotation="180"/></objectgroup>"#;
        let text = document(&(layer("opacity=\"1\"", "1,2,9,4,0,5") + objects));
        let mut words: Vec<&str> = text.split_inclusive(['"', '<', ' ', ',']).flat_map(|part| <[&str; 2]>::from(part.split_at(part.len() - 1))).collect();
        for (place, word) in &edits {
            let index = place.index(words.len() / 2) * 2;
            words[index] = word;
        }
        match read(&words.concat()) {
            Ok(map) => {
                let mut list = DrawList::new(ivec2(64, 64));
                let camera = Camera::new(list.bounds(), map.cell_size * 16);
                map.draw(&mut list, &camera, |animation| animation.frame(Duration::ZERO));
                prop_assert!(list.len() <= 7);
            }
            Err(fault) => prop_assert!(fault.contains(": "), "{}", fault),
        }
    }
}
