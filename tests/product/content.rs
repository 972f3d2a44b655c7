//! The content tables: how they load, what is refused, and that nothing which loads can panic.

use std::collections::HashSet;
use std::fs;
use std::sync::Arc;
use std::time::Duration;

use deepwick::bot::{Bot, PlayStyle};
use deepwick::content::{Class, Content, ContentLayer, Disguise, FILES, Item, Monster, Terrain};
use deepwick::game::{Blueprint, FloorId, Game, Snapshot};
use deepwick::gfx::{
    Atlas, DrawList, Frame, Image, Renderer, Style as SpriteStyle, Typeface, ivec2,
};
use deepwick::world::Rng;
use rayon::prelude::*;

use crate::commands::fails;
use crate::{CONTENT, deepwick};

fn built_in(file: &str) -> String {
    fs::read_to_string(format!("{}/assets/content/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn over_built_in(layer: ContentLayer) -> Result<Arc<Content>, String> {
    Content::load(&[ContentLayer::built_in(), layer])
        .map_err(|faults| faults.iter().map(|it| format!("{it}\n")).collect())
}

#[test]
fn every_monster_item_and_terrain_has_a_glyph_and_a_sprite_of_its_own() {
    let image = Image::decode(include_bytes!("../../assets/tiles.png")).unwrap();
    let atlas = Atlas::parse(&image, include_str!("../../assets/tiles.txt")).unwrap();
    let face = Typeface::from_bytes(dejavu::sans_mono::regular()).unwrap();
    let monsters = CONTENT.rows::<Monster>().map(|(_, row)| (&row.id, row.glyph));
    let items = CONTENT.rows::<Item>().map(|(_, row)| (&row.id, row.glyph));
    let terrain = CONTENT.rows::<Terrain>().map(|(_, row)| (&row.id, row.glyph));
    let (mut glyphs, mut pictures, mut faults) = (HashSet::new(), HashSet::new(), Vec::new());
    for (id, glyph) in monsters.chain(items).chain(terrain) {
        let (mut frame, mut list) = (Frame::new(ivec2(32, 32)), DrawList::new(ivec2(32, 32)));
        if let Some(tile) = atlas.get(id) {
            list.sprite(tile.frame(Duration::ZERO), ivec2(0, 0), SpriteStyle::PLAIN);
        }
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
fn every_floor_has_monsters_and_every_potion_and_scroll_a_disguise() {
    for depth in 1..=CONTENT.rules.floors {
        assert!(
            CONTENT
                .rows::<Monster>()
                .any(|(_, it)| it.floors.is_some_and(|floors| floors.range().contains(&depth)))
        );
    }
    for class in [Class::Potion, Class::Scroll] {
        let looks = CONTENT.rows::<Disguise>().filter(|(_, look)| look.class == class);
        assert!(
            looks.count() >= CONTENT.rows::<Item>().filter(|(_, item)| item.class == class).count()
        );
    }
}

#[test]
fn a_layer_adds_rows_and_changes_only_the_fields_that_it_gives() {
    let twin = |id, other| {
        format!(
            "[{id}]\nglyph = 'x'\ncolor = [1, 2, 3]\nnote = ''\nsight = 3\nhealth = 3\ndamage = [1, 1]\ndefence = 0\nescort = '{other}'\n"
        )
    };
    let monsters = twin("castor", "pollux") + &twin("pollux", "castor") + "[goblin]\nhealth = 99\n";
    let content = over_built_in(
        ContentLayer::default().with("Monsters.TOML", monsters).with("rules.toml", "might = 9"),
    )
    .unwrap();
    let find = |id| content.find::<Monster>(id).unwrap();
    assert_eq!(
        (content[find("castor")].escort, content[find("pollux")].escort),
        (Some(find("pollux")), Some(find("castor")))
    );
    assert_eq!(
        (content[find("goblin")].health, content[find("goblin")].glyph, content.rules.might),
        (99, 'g', 9)
    );
    assert!(CONTENT[CONTENT.find::<Monster>("goblin").unwrap()].health < 99 && content != *CONTENT);
}

#[test]
fn a_mistake_is_reported_with_its_own_file_and_line() {
    // Each mistake is on the last line.
    for (file, text, cause) in [
        ("monsters.toml", "[goblin]\nhealth = ", "expected"),
        ("monsters.toml", "[goblin]\nsihgt = 7", "unknown field `sihgt`"),
        ("monsters.toml", "[goblin]\ndamage = [5, 2]", "runs backwards"),
        ("monsters.toml", "[goblin]\nhealth = 0", "expected a number from 1 to 1000"),
        ("monsters.toml", "[goblin]\ntraits = ['timmid']", "unknown variant"),
        ("monsters.toml", "[goblin]\nescort = 'crab'", "expected an id from monsters.toml"),
        ("monsters.toml", "[goblin]\ngear = ['gold']", "goblin.gear: expected weapons"),
        ("monsters.toml", "[player]\nsight = 0", "player.sight: expected the hero to see"),
        ("monsters.toml", "[Goblin]", "not an id"),
        ("monsters.toml", "[newt]", "missing field"),
        ("items.toml", "[gold]\ncount = [0, 3]", "gold.count: expected at least 1"),
        ("rules.toml", "gloom_limit = 0", "expected a number from 1"),
        ("rules.toml", "hero = 'nobody'", "expected an id from monsters.toml"),
        ("rules.toml", "starting_oil = 9999", "no more than oil_capacity"),
        ("regions.toml", "[mine]\ngold = -1", "expected a number from 0"),
        ("regions.toml", "[mine]\npatches = { wall = 9 }", "so that the floor can be crossed"),
        ("terrain.toml", "[floor]\npassage = 'solid'", "as it is the floor of the rules"),
        (
            "terrain.toml",
            "[spike-trap]\npower = { aim = 'bolt', effects = ['teleport'] }",
            "expected a delay",
        ),
        ("pieces.toml", "[new]\nfloors = [1, 2]\nmap = '#█#'", "row 1 has '█'"),
        ("pieces.toml", "[new]\nfloors = [1, 2]\nmap = \"##\\n#\"", "row 2 is not as long"),
    ] {
        let text = format!("# mine\n\n{text}");
        let said = over_built_in(ContentLayer::default().with(file, &text)).unwrap_err();
        let place = format!("{file}:{}: ", text.lines().count());
        assert!(said.starts_with(&place) && said.contains(cause), "{text}\n{said}");
    }
    let said =
        over_built_in(ContentLayer::default().with("rules.toml", "floors = 13")).unwrap_err();
    assert!(said.contains("regions.toml:1: no region has floor 13"), "{said}");
}

#[test]
fn check_takes_an_edited_copy_whole_and_anything_less_as_a_layer() {
    let monsters = built_in("monsters.toml");
    let folder = crate::maps::folder(&[
        ("copy/monsters.toml", &format!("\u{feff}{}", monsters.replace('\n', "\r\n"))),
        ("no-hero/monsters.toml", &monsters.replace("[player]", "[nobody]")),
        ("layer/monsters.toml", "[goblin]\nhealth = 3\nfaction = 'goats'"),
        ("layer/factions.toml", "[goats]"),
        ("bad/rules.toml", &built_in("rules.toml").replace("gloom_limit = ", "gloom_limit = 0 #")),
        ("huge/pieces.toml", &"#".repeat((1 << 20) + 1)),
        ("empty/items.toml", "# nothing"),
    ]);
    for sound in ["copy/monsters.toml", "layer"] {
        assert!(deepwick(folder.path(), &["check", sound]).status.success(), "{sound}");
    }
    for (file, said) in [
        ("no-hero/monsters.toml", "\"player\", expected an id from monsters.toml"),
        ("layer/monsters.toml", "layer/monsters.toml:3: invalid value: string \"goats\""),
        ("bad/rules.toml", "expected a number from 1 to 1000"),
        ("huge/pieces.toml", "pieces.toml: too large; expected at most 1 MiB"),
        ("empty/items.toml", "items.toml: it is empty"),
    ] {
        fails(folder.path(), &["check", file], 1, said);
    }
}

#[test]
fn a_table_with_more_rows_than_the_game_can_name_is_refused() {
    let room = 255 - CONTENT.ids::<deepwick::content::Gift>().count();
    let rows =
        |count| (0..count).map(|id| format!("[gift-{id}]\nbonus = {{}}\n")).collect::<String>();
    let load = |count| over_built_in(ContentLayer::default().with("gifts.toml", rows(count)));
    assert!(load(room).is_ok());
    assert!(load(room + 1).unwrap_err().contains("at most 255"));
}

/// Changes one line of a table: a number becomes an extreme, a word or an effect becomes another
/// from the tables, or a field is copied from another row.
fn mutate(lines: &mut Vec<String>, all: &str, rng: &mut Rng) {
    let at = rng.below(lines.len() as i32) as usize;
    let line = lines[at].clone();
    let spans = |text: &str, open: &str, close: char| -> Vec<(usize, usize)> {
        let ends = |(start, _): (usize, &str)| {
            Some((start, start + open.len() + text[start + open.len()..].find(close)? + 1))
        };
        text.match_indices(open).filter_map(ends).collect()
    };
    let mut swap = |open: &str, close: char, rng: &mut Rng| {
        if let (Some(old), Some(new)) =
            (rng.pick(&spans(&line, open, close)), rng.pick(&spans(all, open, close)))
        {
            lines[at].replace_range(old.0..old.1, &all[new.0..new.1]);
        }
    };
    match rng.below(5) {
        0 => swap(" \"", '"', rng),
        1 => swap("[{ ", '}', rng),
        2 => {
            let other = lines[rng.below(lines.len() as i32) as usize].clone();
            let field = other.split('=').next().unwrap_or_default();
            if other.contains('=') && line.starts_with(field) {
                lines[at] = other
            } else {
                lines.insert(at, other)
            }
        }
        _ => {
            let digits: Vec<usize> =
                line.match_indices(|c: char| c.is_ascii_digit()).map(|it| it.0).collect();
            let Some(digit) = rng.pick(&digits) else { return };
            let start =
                line[..digit].trim_end_matches(|c: char| c.is_ascii_digit() || c == '-').len();
            let end =
                line.len() - line[digit..].trim_start_matches(|c: char| c.is_ascii_digit()).len();
            let extremes =
                ["0", "0", "1", "-1", "9", "30", "100", "255", "400", "1000", "-1000", "10000"];
            lines[at].replace_range(start..end, rng.pick(&extremes).unwrap());
        }
    }
}

/// The built-in tables after up to `tries` changes, of which those that do not load are undone.
fn strange_content(rng: &mut Rng, tries: usize) -> Arc<Content> {
    let mut texts: Vec<String> = FILES.iter().map(|file| built_in(file)).collect();
    let (all, mut content) = (texts.concat(), Arc::clone(&CONTENT));
    for _ in 0..tries {
        let (mut changed, table) = (texts.clone(), rng.below(FILES.len() as i32) as usize);
        let mut lines: Vec<String> = texts[table].lines().map(String::from).collect();
        (0..3).for_each(|_| mutate(&mut lines, &all, rng));
        changed[table] = lines.join("\n");
        let layer = FILES
            .iter()
            .zip(&changed)
            .fold(ContentLayer::default(), |layer, (file, text)| layer.with(file, text));
        if let Ok(loaded) = Content::load(&[layer]) {
            (texts, content) = (changed, loaded);
        }
    }
    content
}

/// `CONTENT_CASES=2000` tries more.
#[test]
fn no_content_that_loads_can_panic_the_game_or_spoil_its_save() {
    let cases = std::env::var("CONTENT_CASES").map_or(8, |count| count.parse().unwrap());
    (0..cases).into_par_iter().for_each(|seed: u64| {
        let content = strange_content(&mut Rng::new(seed, 0), 200);
        assert!(content != *CONTENT);
        for depth in 1..=content.rules.floors.min(12) {
            let blueprint =
                Blueprint::generate(&content, seed, FloorId::at(&content, depth).unwrap());
            let mut game = Game::starting_on(&content, seed, blueprint);
            let mut bots = [PlayStyle::Adaptive, PlayStyle::Adaptive, PlayStyle::Random]
                .map(|style| Bot::new(style, seed));
            for step in 0..240 {
                let seen = game.observe();
                assert_eq!(seen.watched().size(), seen.cells.size());
                if game.apply(bots[step / 20 % 3].decide(&seen)).is_ok() && game.is_over() {
                    break;
                }
            }
            let stored =
                content.with_names(|| serde_json::to_string(&Snapshot::of(&game))).unwrap();
            let read: Snapshot = content.with_names(|| serde_json::from_str(&stored)).unwrap();
            assert_eq!(
                read.restore(&content).map(|it| it.checksum()),
                Ok(game.checksum()),
                "seed {seed}"
            );
        }
    });
}
