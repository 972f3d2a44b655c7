//! Which texels a pixel of a sprite is made from.

use deepwick::gfx::{Color, IVec2, Rect, Sampling, Vec2, ivec2};
use glam::{DVec2, I64Vec2, Vec2Swizzles, dvec2};

use super::{Art, Figure, Layout, Texel};

/// What the sprite has at the pixel `at`, if it reaches there.
pub fn texel(art: &Art, figure: &Figure, rect: Rect, at: IVec2) -> Option<Texel> {
    let view =
        Some(figure.view.intersect(Rect::sized(art.size))).filter(|view| !view.is_empty())?;
    let fetch = |texel: IVec2| {
        let color = || art.pixels[((view.y + texel.y) * art.size.x + view.x + texel.x) as usize];
        Texel::from(if Rect::sized(view.size()).contains(texel) { color() } else { Color::CLEAR })
    };
    // Where a step to the right in the image goes on the target, and a step down.
    let mut axes = [if figure.flip { -IVec2::X } else { IVec2::X }, IVec2::Y];
    (0..figure.turns).for_each(|_| axes = axes.map(IVec2::perp));
    let natural = if axes[0].x == 0 { view.size().yx() } else { view.size() };
    let (within, size) = match figure.layout {
        Layout::Turned { pivot, offset, scale, angle } => {
            let pose = Pose { pivot, at: rect.min().as_vec2() + offset, scale, angle };
            return Some(turned(fetch, view.size(), axes, pose, figure.sampling, at));
        }
        _ if !rect.contains(at) => return None,
        Layout::Stretched => (at - rect.min(), rect.size()),
        Layout::Repeated(origin) => ((at - origin).rem_euclid(natural), natural),
    };
    let [across, down] = [0, 1].map(|axis| {
        let backwards = (axes[0] + axes[1])[axis] < 0;
        let at = if backwards { size[axis] - 1 - within[axis] } else { within[axis] };
        taps(at.into(), size[axis].into(), natural[axis].into(), figure.sampling)
    });
    let fetch = |x, y| fetch(if axes[0].x == 0 { ivec2(y, x) } else { ivec2(x, y) });
    let [above, below] = down.0.map(|y| mix(across.0.map(|x| fetch(x, y)), across.1));
    Some(mix([above, below], down.1))
}

/// Along one axis: the two texels of pixel `at`, and the second's share out of 256.
fn taps(at: i64, length: i64, natural: i64, sampling: Sampling) -> ([i32; 2], i64) {
    let (first, share) = match sampling {
        Sampling::Nearest => (((2 * at + 1) * natural - 1) / (2 * length), 0),
        Sampling::Sharp if length >= natural => {
            let first = at * natural / length;
            let past_its_end = ((at + 1) * natural - (first + 1) * length).max(0);
            (first, (256 * past_its_end + natural / 2) / natural)
        }
        _ => {
            let position = (256 * (2 * at + 1) * natural / (2 * length) - 128).max(0);
            (position / 256, position % 256)
        }
    };
    ([first, first + 1].map(|texel| texel.min(natural - 1) as i32), share)
}

struct Pose {
    pivot: IVec2,
    at: Vec2,
    scale: Vec2,
    angle: f32,
}

/// Positions are in fixed point, as fine as fits 31 bits, and are stepped from the sprite's middle.
fn turned(
    fetch: impl Fn(IVec2) -> Texel,
    size: IVec2,
    axes: [IVec2; 2],
    pose: Pose,
    sampling: Sampling,
    at: IVec2,
) -> Texel {
    let (sin, cos) = libm::sincos(pose.angle.into());
    let stretched = axes.map(|axis| axis.as_dvec2() * pose.scale.as_dvec2());
    let [x, y] = stretched.map(|axis| dvec2(cos, sin).rotate(axis));
    let to_texels = |step: DVec2| dvec2(step.dot(x) / x.dot(x), step.dot(y) / y.dot(y));
    let from_pivot = size.as_dvec2() / 2.0 - pose.pivot.as_dvec2();
    let centre = pose.at.as_dvec2() + x * from_pivot.x + y * from_pivot.y;

    let (across, down) = (to_texels(DVec2::X), to_texels(DVec2::Y));
    let furthest =
        f64::from(size.max_element()) + 64.0 * across.abs().max(down.abs()).max_element() + 2.0;
    let bits = 29 - furthest.log2() as u32;
    let round = |numbers: DVec2| (numbers + 0.5).floor().as_i64vec2();
    let fixed = |texels: DVec2| round(texels * f64::from(1 << bits));
    let anchor = round(centre);
    let steps = I64Vec2::from(at) - anchor;
    let position = fixed(size.as_dvec2() / 2.0 + to_texels(anchor.as_dvec2() + 0.5 - centre))
        + fixed(across) * steps.x
        + fixed(down) * steps.y;
    if sampling == Sampling::Nearest {
        return fetch((position >> bits).as_ivec2());
    }
    let position: I64Vec2 = (position >> (bits - 8)) - 128;
    let sharpness = match sampling {
        Sampling::Sharp => round(dvec2(x.length(), y.length()) * 16.0).max(I64Vec2::splat(16)),
        _ => I64Vec2::splat(16),
    };
    let steep: I64Vec2 = ((position & 255_i64) - 128_i64) * sharpness;
    let shares: I64Vec2 = (steep >> 4_u32) + 128_i64;
    let (first, shares) =
        ((position >> 8_u32).as_ivec2(), shares.clamp(I64Vec2::ZERO, I64Vec2::splat(256)));
    mix([0, 1].map(|y| mix([0, 1].map(|x| fetch(first + ivec2(x, y))), shares.x)), shares.y)
}

fn mix([Texel(first), Texel(second)]: [Texel; 2], share: i64) -> Texel {
    Texel(std::array::from_fn(|c| {
        ((i64::from(first[c]) * (256 - share) + i64::from(second[c]) * share + 128) / 256) as u8
    }))
}
