//! Every screen, measured: its text is whole, clear of other text, and legible.

use std::collections::BTreeSet;
use std::time::Duration;

use glam::{IVec2, ivec2};

use super::{MainScreen, Start};
use crate::content::{Class, Item};
use crate::game::tests::{CONTENT, hunted};
use crate::ui::context::{Context, Settings};
use crate::ui::input::Script;
use crate::ui::screens::play::Play;
use crate::ui::screens::{Request, Screen};
use crate::ui::text::MessageLog;
use crate::ui::widgets::testing::{contrast, luminance};
use crate::ui::widgets::{Clock, testing};

/// The keys that reach each screen from a crowded room, or with `None`, the title.
const SCREENS: &[Option<&str>] = &[
    Some(">"),
    None,
    Some(""),
    Some("f2"),
    Some("v"),
    Some("v tab*3"),
    Some("m tab"),
    Some("i"),
    Some("i end"),
    Some("i down*2 t"),
    Some("3"),
    Some("4"),
    Some("6"),
    Some("5 5 left m"),
    Some("6 left*5 6"),
    Some("@"),
    Some("?"),
    Some("e"),
    Some(". . M"),
    Some("esc"),
    Some("R"),
    Some("f1"),
    Some("f4"),
    Some("o"),
    Some("o end enter end"),
    Some("o end enter enter"),
    Some("o end enter enter x"),
    Some(".*40"),
];

/// The longest names and descriptions, more monsters than have cards, and a full pack.
fn crowded(keys: Option<&str>, context: &mut Context) -> MainScreen {
    let mut screen = MainScreen::new(Start::Title, 1, &[], context);
    let Some(keys) = keys else { return screen };
    let rows = ["4444444444", ".!.?.*.&..", "..@.1.2.3.", "..........", "5555555555"];
    let monsters =
        ["drowned-foreman", "spore-mother", "ash-warden", "giant-white-rat", "goblin-archer"];
    let items = CONTENT
        .rows::<Item>()
        .map(|(_, item)| item)
        .filter(|item| matches!(item.class, Class::Armour | Class::Wand | Class::Lens));
    let game = items
        .take(12)
        .fold(hunted(&rows, &monsters).wearing("miser-lens"), |game, item| game.with(&item.id, 2));
    let game = if keys == ">" { game.at_the_way_out() } else { game };
    screen.enter(Play::from_game(game, MessageLog::default()));
    for input in keys.parse::<Script>().unwrap().inputs(1.0) {
        context.now += Duration::from_secs(1);
        for request in screen.handle(input, None, context) {
            if let Request::ChangeSettings(new) = request {
                context.edit_settings(|old| *old = new);
            }
        }
    }
    screen
}

#[test]
fn no_text_is_cut_off_or_overlaps_at_any_size() {
    let sizes = [
        (800, 600),
        (1024, 768),
        (1280, 720),
        (1366, 768),
        (1600, 900),
        (900, 1400),
        (3840, 2160),
        (5120, 1440),
    ];
    let mut context = testing::context(IVec2::ONE);
    let fonts = [(80, false), (100, false), (160, false), (100, true), (160, true)];
    for (size, (text_size, smooth_font)) in
        sizes.into_iter().flat_map(|size| fonts.map(|font| (IVec2::from(size), font)))
    {
        for &keys in SCREENS {
            context.edit_settings(|settings| {
                *settings = Settings { text_size, smooth_font, ..Default::default() }
            });
            context.resize(size, 1.0);
            let mut screen = crowded(keys, &mut context);
            let written = testing::lay_out(&context, |painter| screen.draw(painter));
            assert!(written.len() > 2);
            for (index, block) in written.iter().enumerate() {
                let under = written[..index]
                    .iter()
                    .find(|other| !other.rect.intersect(block.rect).is_empty());
                assert!(
                    block.whole && under.is_none(),
                    "{size} at {text_size}%, smooth {smooth_font}, {keys:?}: {block:?} over {under:?}"
                );
            }
        }
    }
}

#[test]
fn all_text_has_a_contrast_of_four_and_a_half_with_every_pixel_behind_it() {
    for &keys in SCREENS {
        let mut context = testing::context(ivec2(1280, 800));
        let mut screen = crowded(keys, &mut context);
        let (frame, written) =
            testing::paint(&context, Clock::SETTLED, |painter| screen.draw(painter));
        let bare = testing::paint_without_text(&context, |painter| screen.draw(painter));
        for block in written {
            assert!(
                !testing::pixels_in(&frame, block.rect).eq(testing::pixels_in(&bare, block.rect)),
                "{block:?}"
            );
            for behind in testing::pixels_in(&bare, block.rect).collect::<BTreeSet<u32>>() {
                for color in &block.colors {
                    let ratio = contrast(luminance(color.to_hex()), luminance(behind));
                    assert!(ratio >= 4.5, "{keys:?}: {:?} has {ratio} on {behind:06x}", block.text);
                }
            }
        }
    }
}
