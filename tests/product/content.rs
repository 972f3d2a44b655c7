//! The content tables.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use deepwick::game::content::{
    self, Class, Disguise, Item, Kind, Monster, Piece, RULES, Region, Terrain,
};
use deepwick::gfx::{Atlas, DrawList, Frame, Image, Renderer, Style, Typeface, ivec2};

/// Checks that each has a glyph and a picture, and shares neither with another of the list.
fn each_is_its_own(things: impl Iterator<Item = (&'static str, char)>) {
    let image = Image::decode(include_bytes!("../../assets/tiles.png")).unwrap();
    let atlas = Atlas::parse(&image, include_str!("../../assets/tiles.txt")).unwrap();
    let face = Typeface::from_bytes(dejavu::sans_mono::regular()).unwrap();
    let (mut glyphs, mut pictures, mut faults) = (HashSet::new(), HashSet::new(), Vec::new());
    for (id, glyph) in things {
        let (mut frame, mut list) = (Frame::new(ivec2(32, 32)), DrawList::new(ivec2(32, 32)));
        atlas
            .get(id)
            .inspect(|tile| list.sprite(tile.frame(Duration::ZERO), ivec2(0, 0), Style::PLAIN));
        Renderer::new().render(&list, frame.target());
        if list.is_empty() || !pictures.insert(frame.pixels().to_vec()) {
            faults.push(format!("{id} has no sprite of its own"));
        }
        if !face.draws(glyph) || !glyphs.insert(glyph) {
            faults.push(format!("{id} has no glyph of its own"));
        }
    }
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn every_monster_item_and_terrain_has_a_glyph_and_a_sprite_of_its_own() {
    let monsters = Kind::<Monster>::all().map(|kind| (kind.id(), kind.glyph));
    let items = Kind::<Item>::all().map(|kind| (kind.id(), kind.glyph));
    each_is_its_own(
        monsters.chain(items).chain(Kind::<Terrain>::all().map(|kind| (kind.id(), kind.glyph))),
    );
}

#[test]
fn the_tables_fit_together() {
    for depth in 1..=RULES.floors {
        assert!(
            Kind::<Piece>::all().filter(|piece| piece.floors.range().contains(&depth)).count()
                > Region::of(depth).pieces
        );
        assert!(
            Kind::<Monster>::all()
                .any(|kind| kind.floors.is_some_and(|floors| floors.range().contains(&depth)))
        );
    }
    for class in [Class::Potion, Class::Scroll] {
        assert!(
            Kind::<Disguise>::all().filter(|look| look.class == class).count()
                >= Kind::<Item>::all().filter(|item| item.class == class).count()
        );
    }
    assert_eq!(
        Kind::<Terrain>::all().map(|terrain| terrain.mark).collect::<HashSet<_>>().len(),
        Kind::<Terrain>::all().count()
    );
}

#[test]
fn a_mistake_in_a_table_is_reported_with_its_file_and_line() {
    let monsters = include_str!("../../assets/content/monsters.toml");
    let pieces = include_str!("../../assets/content/pieces.toml");
    let regions = include_str!("../../assets/content/regions.toml");
    for (file, text, right, wrong, at, cause) in [
        ("regions.toml", regions, "gold = ", "gold = -", "gold = -", "expected u16"),
        ("regions.toml", regions, "grass = ", "grass = -", "grass = -", "expected u16"),
        ("monsters.toml", monsters, "sight = 7", "sihgt = 7", "sihgt", "unknown field `sihgt`"),
        (
            "monsters.toml",
            monsters,
            "damage = [2, 5]",
            "damage = [5, 2]",
            "[5, 2]",
            "runs backwards",
        ),
        ("monsters.toml", monsters, "\"timid\"", "\"timmid\"", "timmid", "unknown variant"),
        (
            "monsters.toml",
            monsters,
            "escort = \"rust-crab\"",
            "escort = \"crab\"",
            "\"crab\"",
            "expected an id from monsters.toml",
        ),
        ("pieces.toml", pieces, "#1=.=1#", "#1=Z=1#", "[bunkhouse]", "row 2 of its map has 'Z'"),
        (
            "pieces.toml",
            pieces,
            "+..o..#",
            "+..o..# #1=.=1#",
            "[bunkhouse]",
            "row 3 of its map is not as long",
        ),
        ("pieces.toml", pieces, "#######", "███████", "[bunkhouse]", "row 1 of its map has '█'"),
    ] {
        assert!(content::check(Path::new(file), text).unwrap().is_ok());
        let text = text.replacen(right, wrong, 1);
        let line = 1 + text.lines().position(|line| line.contains(at)).unwrap();
        let said = content::check(Path::new(file), &text).unwrap().unwrap_err().to_string();
        assert!(
            said.starts_with(&format!("{file}:{line}: ")) && said.contains(cause),
            "{line}: {said}"
        );
    }
}

#[test]
fn a_table_past_a_mebibyte_is_refused_unread() {
    let folder = crate::maps::folder(&[("pieces.toml", &"#".repeat((1 << 20) + 1))]);
    let said = "pieces.toml: too large; expected at most 1 MiB";
    crate::commands::fails(folder.path(), &["check", "pieces.toml"], 1, said);
}

#[test]
fn a_table_with_more_rows_than_the_game_can_name_is_refused() {
    let rows =
        |count| (0..count).map(|id| format!("[gift-{id}]\nbonus = {{}}\n")).collect::<String>();
    let check =
        |count| deepwick::game::content::check("gifts.toml".as_ref(), &rows(count)).unwrap();
    assert_eq!(check(255), Ok(255));
    assert!(check(256).unwrap_err().to_string().contains("at most 255"));
}
