//! Checks every contender's picture against ours.

use crate::args::Args;
use crate::bitmap::Bitmap;
use crate::contender::Contender;
use crate::tolerance::{Difference, Tolerance};
use crate::workloads::scene::Scene;

/// The frames that are checked, if the scene moves.
const FRAMES: [u32; 2] = [0, 11];
const BACKDROP: u32 = 0x0030_5070;

/// Returns how many checks fail. Contenders that cannot draw the scene, or draw it wrongly, are
/// removed. The first must be ours.
pub fn pictures(
    label: &str,
    scene: &mut Scene,
    contenders: &mut Vec<Contender>,
    frame: &mut Bitmap,
    args: &Args,
) -> usize {
    let mut failures = 0;
    let mut fail = |problem: String| {
        eprintln!("{label}: {problem}");
        failures += 1;
    };
    let mut others = contenders.split_off(1);
    for &number in &FRAMES[..if scene.motion.is_some() { FRAMES.len() } else { 1 }] {
        scene.go_to(number);
        let expected = picture(&mut contenders[0], scene, frame).expect("our picture").to_vec();
        others.retain_mut(|other| {
            let Some(pixels) = picture(other, scene, frame) else { return false };
            let tolerance = Tolerance::of(scene, other.peer());
            let difference = Difference::between(&expected, pixels, tolerance);
            if args.check && args.all {
                println!("  {}: {difference}", other.name());
            }
            let allowed = tolerance.allows(&difference);
            if !allowed {
                fail(format!("{} is wrong: {difference}", other.name()));
            }
            allowed
        });
        // A check means something only if it would notice the picture being slightly out of place.
        for library in libraries(&others).into_iter().filter(|_| args.check) {
            let tolerance = Tolerance::of(scene, Some(library));
            let shift = tolerance.noticed_shift;
            if tolerance.allows(&Difference::between(&expected, &expected[shift..], tolerance)) {
                fail(format!("the tolerance for {library} passes a picture moved by {shift}"));
            }
        }
    }
    if args.check {
        println!("{label}: agrees with {}", libraries(&others).join(", "));
    }
    contenders.append(&mut others);
    failures
}

fn picture<'a>(one: &mut Contender, scene: &Scene, frame: &'a mut Bitmap) -> Option<&'a [u32]> {
    // A peer may treat the frame as having alpha, which then has to be opaque.
    frame.pixels().fill(if one.peer().is_some() { BACKDROP | 0xff00_0000 } else { BACKDROP });
    one.paint_video(scene);
    one.draw(scene, frame).ok()?;
    Some(frame.pixels())
}

fn libraries(contenders: &[Contender]) -> Vec<&'static str> {
    let mut libraries: Vec<_> = contenders.iter().filter_map(Contender::peer).collect();
    libraries.sort_unstable();
    libraries.dedup();
    libraries
}
