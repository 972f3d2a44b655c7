//! Upright sprites: on grids, in a game's frame, and at random places.

use deepwick::gfx::{IVec2, ivec2};

use super::{Workload, row};
use crate::workloads::TILE;
use crate::workloads::art::Kind::{self, Cutout, Opaque, Soft};
use crate::workloads::art::{Random, Texture};
use crate::workloads::composer::Amount::{self, Count, Depth};
use crate::workloads::composer::{Composer, Set};
use crate::workloads::scene::{Filter, Layer};

const ON_GRID: IVec2 = IVec2::ZERO;
pub const OFF_GRID: IVec2 = ivec2(7, 13);
const SPARSE: Amount = Depth(0.5);
const DENSE: Amount = Depth(4.0);
const CELL: IVec2 = ivec2(12, 20);
const SMALL: IVec2 = ivec2(13, 21);
const MEDIUM: IVec2 = ivec2(47, 33);

pub const WORKLOADS: &[Workload] = &[
    row("tiles-32", |c| tiles(c, Opaque, 32, ON_GRID, 0)),
    row("tiles-32-off", |c| tiles(c, Opaque, 32, OFF_GRID, 0)),
    row("tiles-16", |c| tiles(c, Opaque, 16, ON_GRID, 0)),
    row("tiles-16-off", |c| tiles(c, Opaque, 16, OFF_GRID, 0)),
    row("tiles-tinted", |c| tiles(c, Opaque, 32, ON_GRID, 100)),
    row("tiles-cutout", |c| tiles(c, Cutout, 32, OFF_GRID, 0)),
    row("tiles-soft", |c| tiles(c, Soft, 32, OFF_GRID, 0)),
    row("tiles-soft-tinted", |c| tiles(c, Soft, 32, OFF_GRID, 100)),
    row("scaled-1.5", |c| scaled_tiles(c, 48)),
    row("scaled-3", |c| scaled_tiles(c, 96)),
    row("console", console),
    row("layer-16", |c| layer(c, 16, ON_GRID)),
    row("layer-32-off", |c| layer(c, 32, OFF_GRID)),
    row("layer-console", |c| {
        console(c);
        c.scene.grid = Some((c.scene.size + CELL - 1) / CELL);
    }),
    row("frame", game_frame),
    row("lit-frame", |c| {
        game_frame(c);
        c.lamps();
    }),
    row("scatter", |c| {
        let set = c.mixed(192, |random| random.point(IVec2::splat(96)) + 5);
        let placed = c.scatter(set, Count(10_000), 30);
        c.add(Layer::Sprites(placed));
    }),
    row("particles-8", |c| squares(c, Soft, 8, Count(50_000))),
    row("cutout-16", |c| squares(c, Cutout, 16, Count(20_000))),
    row("cutout-32", |c| squares(c, Cutout, 32, Count(10_000))),
    row("soft-128", |c| squares(c, Soft, 128, Count(500))),
    row("opaque-8-sparse", |c| squares(c, Opaque, 8, SPARSE)),
    row("opaque-odd-sparse", |c| odd(c, Opaque, MEDIUM, SPARSE)),
    row("opaque-64-dense", |c| squares(c, Opaque, 64, DENSE)),
    row("opaque-256-sparse", |c| squares(c, Opaque, 256, SPARSE)),
    row("cutout-odd-dense", |c| odd(c, Cutout, SMALL, DENSE)),
    row("cutout-64-sparse", |c| squares(c, Cutout, 64, SPARSE)),
    row("cutout-256-dense", |c| squares(c, Cutout, 256, DENSE)),
    row("soft-odd-sparse", |c| odd(c, Soft, SMALL, SPARSE)),
    row("soft-odd-dense", |c| odd(c, Soft, MEDIUM, DENSE)),
    row("mixed-sparse", |c| scattered(c, SPARSE, |c| c.mixed(96, any_size))),
    row("mixed-dense", |c| scattered(c, DENSE, |c| c.mixed(96, any_size))),
    row("sheet-sparse", |c| scattered(c, SPARSE, |c| c.sheet(&[Cutout]))),
    row("sheet-dense", |c| scattered(c, DENSE, |c| c.sheet(&[Opaque, Cutout, Soft]))),
];

fn tiles(c: &mut Composer, kind: Kind, side: i32, offset: IVec2, tinted: i32) {
    let set = c.squares(kind, side);
    let tiles = c.grid(set, side, offset, tinted);
    c.add(Layer::Sprites(tiles));
    if kind == Opaque {
        c.covers_frame();
    }
}

/// Opaque tiles that are drawn by one call.
fn layer(c: &mut Composer, side: i32, offset: IVec2) {
    tiles(c, Opaque, side, offset, 0);
    c.scene.grid = Some((c.scene.size + offset + side - 1) / side);
}

fn scaled_tiles(c: &mut Composer, side: i32) {
    c.texture = Texture::Waves;
    let set = c.squares(Opaque, TILE);
    let tiles = c.grid(set, side, ON_GRID, 0);
    c.add(Layer::Stretched(Filter::Nearest, tiles));
    c.covers_frame();
}

fn console(c: &mut Composer) {
    c.console(IVec2::ZERO, (c.scene.size + CELL - 1) / CELL, CELL);
    c.covers_frame();
}

/// A floor that is partly tinted, figures on a tenth of it, and a panel of text.
fn game_frame(c: &mut Composer) {
    tiles(c, Opaque, TILE, ON_GRID, 40);
    let set = c.squares(Cutout, TILE);
    let mut figures = c.grid(set, TILE, ON_GRID, 0);
    figures.retain(|_| c.random.below(10) == 0);
    c.add(Layer::Sprites(figures));
    c.console(ivec2(c.scene.size.x - 510, 10), ivec2(50, 30), ivec2(10, 20));
}

pub fn squares(c: &mut Composer, kind: Kind, side: i32, amount: Amount) {
    scattered(c, amount, |c| c.squares(kind, side));
}

fn odd(c: &mut Composer, kind: Kind, usual: IVec2, amount: Amount) {
    let size = c.odd_size(usual);
    scattered(c, amount, |c| c.alike(kind, size));
}

fn scattered(c: &mut Composer, amount: Amount, art: impl FnOnce(&mut Composer) -> Set) {
    let set = art(c);
    let placed = c.scatter(set, amount, 0);
    c.add(Layer::Sprites(placed));
}

/// Sides of 8 to 256 pixels, with as many sprites in each doubling of the size.
fn any_size(random: &mut Random) -> IVec2 {
    let power = random.between(3.0, 8.0);
    let mut side = || (power + random.between(-0.5, 0.5)).clamp(3.0, 8.0).exp2() as i32;
    ivec2(side(), side())
}
