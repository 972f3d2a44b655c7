//! Random frames, and how to give one to the renderer.

use deepwick::gfx::{
    Blend, Color, DrawList, IVec2, Image, Orientation, Paint, Pose, Rect, Sampling, Sprite, Style,
    Vec2, ivec2,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::reference::shapes::spread;
use crate::reference::{Art, Draw, Figure, Layout, Mode, Op};

const ARTS: usize = 4;
const EVERYTHING: Rect = Rect::new(0, 0, 1000, 1000);

pub fn color() -> impl Strategy<Value = Color> + Clone {
    let alpha = prop_oneof![3 => Just(255), 1 => Just(0), 2 => any::<u8>()];
    let any_color = (any::<u32>(), alpha).prop_map(|(rgb, a)| Color::hex(rgb).with_alpha(a));
    prop_oneof![1 => Just(Color::WHITE), 2 => any_color]
}

/// Opaque, cut-out or soft, sometimes with clear margins.
fn art() -> impl Strategy<Value = Art> {
    (prop_oneof![1..50, select(vec![8, 16, 32])], 1..40, 0..3, 0..6, any::<u32>()).prop_map(
        |(w, h, kind, margin, seed)| {
            let pixel = |at: IVec2| {
                let noise = (seed ^ (at.x + at.y * 64) as u32).wrapping_mul(0x9e37_79b9);
                let noise = (noise ^ noise >> 15).wrapping_mul(0x85eb_ca6b);
                let alpha = [255, (noise >> 31) as u8 * 255, (noise >> 24) as u8];
                let in_margin = kind > 0 && (at.y < margin || at.x < margin * margin);
                Color::hex(noise).with_alpha(if in_margin { 0 } else { alpha[kind as usize] })
            };
            Art {
                size: ivec2(w, h),
                pixels: Rect::sized(ivec2(w, h)).points().map(pixel).collect(),
            }
        },
    )
}

pub fn extreme() -> impl Strategy<Value = i32> + Clone {
    let edges =
        vec![i32::MIN, i32::MIN + 1, -1 << 30, -40_000, -1, 0, 1, 40_000, 1 << 30, i32::MAX];
    prop_oneof![select(edges), any::<i32>(), -50..150]
}

pub fn extreme_rect() -> impl Strategy<Value = Rect> + Clone {
    [extreme(), extreme(), extreme(), extreme()].prop_map(|[x, y, w, h]| Rect::new(x, y, w, h))
}

fn rect() -> impl Strategy<Value = Rect> + Clone {
    prop_oneof![
        10 => (-40..130, -40..90, 0..90, 0..70).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h)),
        3 => (0..100, 0..70, 1..6, 1..6).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h)),
        3 => (0..4, 0..3).prop_map(|(x, y)| Rect::new(x * 32, y * 32, 32, 32)),
        1 => (8..30).prop_map(|n| Rect::new(-1 << n, -1 << n, 3 << (n - 1), 3 << (n - 1))),
        1 => extreme_rect(),
    ]
}

fn figure() -> impl Strategy<Value = Figure> {
    let mode = prop_oneof![
        6 => Just(Mode::Blend(Blend::Over)),
        1 => Just(Mode::Blend(Blend::Add)),
        1 => color().prop_map(|base| Mode::Blend(Blend::Onto(base))),
        1 => color().prop_map(Mode::Flash),
        1 => Just(Mode::Multiply),
    ];
    let pair = |range: std::ops::Range<f32>| (range.clone(), range).prop_map(Vec2::from);
    let scale = prop_oneof![Just(Vec2::ONE), pair(0.05..5.0), pair(0.7..1.5), pair(-2.0..-0.5)];
    let turned = (pair(-5.0..30.0), pair(0.0..40.0), scale, 0.01..7_f32).prop_map(
        |(pivot, offset, scale, angle)| Layout::Turned {
            pivot: pivot.as_ivec2(),
            offset,
            scale,
            angle,
        },
    );
    let repeated = pair(-99.0..99.0).prop_map(|origin| Layout::Repeated(origin.as_ivec2()));
    let layout = prop_oneof![6 => Just(Layout::Stretched), 1 => repeated, 2 => turned];
    let sampling =
        select(vec![Sampling::Nearest, Sampling::Nearest, Sampling::Smooth, Sampling::Sharp]);
    let view = prop_oneof![4 => Just(EVERYTHING), 1 => rect(), 2 => (0..9, 0..9).prop_map(|(x, y)| Rect::new(x, y, 16, 20))];
    (0..ARTS, view, any::<bool>(), prop_oneof![Just(0), 0..4], color(), mode, sampling, layout)
        .prop_map(|(art, view, flip, turns, tint, mode, sampling, layout)| Figure {
            art,
            view,
            flip,
            turns,
            tint,
            mode,
            sampling,
            layout,
        })
}

fn op() -> impl Strategy<Value = Op> {
    let point = || {
        prop_oneof![
            (0.0..1_f32, 0.0..1_f32),
            (0..5_u8, 0..5_u8).prop_map(|(x, y)| (f32::from(x) / 4.0, f32::from(y) / 4.0))
        ]
        .prop_map(Vec2::from)
    };
    prop_oneof![
        2 => color().prop_map(Op::Fill),
        10 => figure().prop_map(Op::Sprite),
        2 => [color(), color(), color(), color()].prop_map(Op::Light),
        1 => (prop_oneof![Just(i32::MAX), 0..9], color()).prop_map(|(thickness, color)| Op::Ellipse(thickness, color)),
        1 => (std::array::from_fn(|_| point()), color()).prop_map(|(points, color)| Op::Polygon(points, color)),
    ]
}

/// One draw, or several side by side as in a grid.
#[derive(Clone, Debug)]
struct Group {
    first: Draw,
    /// Whether a sprite is drawn upright at its own size.
    plain: bool,
    /// For each further one, a tint, and whether it is a fill instead.
    others: Vec<(Color, bool)>,
}

fn group() -> impl Strategy<Value = Group> {
    let clip = prop_oneof![3 => Just(EVERYTHING), 1 => rect()];
    let others =
        prop_oneof![2 => Just(vec![]), 1 => vec((color(), proptest::bool::weighted(0.1)), 2..9)];
    (op(), rect(), clip, any::<bool>(), others).prop_map(|(op, rect, clip, plain, others)| Group {
        first: Draw { op, rect, clip },
        plain,
        others,
    })
}

impl Group {
    fn draws(self, art: &[Art]) -> Vec<Draw> {
        let Self { first: Draw { mut op, mut rect, clip }, plain, others } = self;
        if let (Op::Sprite(figure), true) = (&mut op, plain) {
            (figure.flip, figure.turns) = (false, 0);
            rect = Rect::at(
                rect.min(),
                figure.view.intersect(Rect::sized(art[figure.art].size)).size(),
            );
        }
        let mut draws = vec![Draw { op, rect, clip }];
        for (color, fill) in others {
            rect.x = rect.right();
            // Most share the first's alpha, so that one kernel can paint a whole line.
            let op = match op {
                Op::Sprite(figure) if !fill && color.alpha() < 255 => Op::Sprite(figure),
                Op::Sprite(figure) if !fill => Op::Sprite(Figure { tint: color, ..figure }),
                _ => Op::Fill(color),
            };
            draws.push(Draw { op, rect, clip });
        }
        draws
    }
}

/// A first list, then lists that each differ a little from the one before.
pub fn frames() -> impl Strategy<Value = (Vec<Art>, Vec<Vec<Draw>>)> {
    let edits = vec(vec((0..6, any::<Index>(), group()), 0..3), 1..5);
    (vec(art(), ARTS), vec(group(), 1..16), edits).prop_map(|(art, first, edits)| {
        let mut frames =
            vec![first.into_iter().flat_map(|group| group.draws(&art)).collect::<Vec<_>>()];
        for edits in edits {
            let mut next = frames[frames.len() - 1].clone();
            for (kind, place, group) in edits {
                let (index, draw) = (place.index(next.len()), group.draws(&art)[0]);
                match kind {
                    0 => next.insert(index, draw),
                    1 if next.len() > 1 => drop(next.remove(index)),
                    2 => next.swap(0, index),
                    3 => next[index].rect = next[index].rect.offset(IVec2::X),
                    4 => next.clone_from(&frames[0]),
                    _ => next[index].op = draw.op,
                }
            }
            frames.push(next);
        }
        (art, frames)
    })
}

/// Every other opaque image is made from pixels whose top byte is junk.
pub fn images(art: &[Art]) -> Vec<Image> {
    let load = |art: &Art| {
        if art.size.y % 2 == 0 && art.pixels.iter().all(|color| color.alpha() == 255) {
            let pixels: Vec<u32> =
                art.pixels.iter().map(|it| it.to_hex() | it.to_hex() << 24).collect();
            Image::from_pixels(art.size, &pixels)
        } else {
            Image::from_rgba(
                art.size,
                &art.pixels.iter().flat_map(|it| it.channels()).collect::<Vec<_>>(),
            )
        }
    };
    art.iter().map(|art| load(art).unwrap()).collect()
}

pub fn describe(list: &mut DrawList, images: &[Image], draws: &[Draw]) {
    for &Draw { op, rect, clip } in draws {
        list.clipped(clip, |list| match op {
            Op::Fill(color) => list.fill(rect, color),
            Op::Light(corners) => list.light(rect, corners),
            Op::Ellipse(i32::MAX, color) => list.ellipse(rect, color),
            Op::Ellipse(thickness, color) => list.ellipse_outline(rect, thickness, color),
            Op::Polygon(points, color) => list.polygon(&spread(points, rect), color),
            Op::Sprite(figure) => {
                let (sprite, paint) =
                    (Sprite::new(&images[figure.art], figure.view), paint(&figure));
                match figure.layout {
                    Layout::Stretched => list.sprite_in(&sprite, rect, paint),
                    Layout::Repeated(origin) => list.repeat(&sprite, rect, origin, paint),
                    Layout::Turned { pivot, offset, scale, angle } => {
                        let pose = Pose { at: rect.min().as_vec2() + offset, scale, angle };
                        list.sprite_posed(&sprite.with_pivot(pivot), pose, paint);
                    }
                }
            }
        });
    }
}

fn paint(&Figure { flip, turns, tint, mode, sampling, .. }: &Figure) -> Paint {
    let upright = Orientation::UPRIGHT;
    let orientation = if flip { upright.flipped_x() } else { upright }.turned(turns);
    let style = Style { tint, orientation, blend: Blend::Over };
    let paint = match mode {
        Mode::Blend(blend) => style.blended(blend).into(),
        Mode::Flash(color) => Paint::new(style).flashed(color),
        Mode::Multiply => Paint::new(style).multiplied(),
    };
    paint.sampled(sampling)
}
