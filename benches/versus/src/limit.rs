//! The memory limit: passes over the whole frame that do no other work.

use std::hint::black_box;

use deepwick::gfx::Contents;

use crate::bitmap::Bitmap;
use crate::contender::{Contender, Draw, Role, Unable};
use crate::workloads::art::Kind;
use crate::workloads::scene::{Layer, Scene};

#[derive(Clone, Copy)]
enum Pass {
    Fill,
    StreamingFill,
    ReadAndWrite,
}

/// The passes of which the fastest is the scene's limit.
pub fn contenders(scene: &Scene) -> Vec<Contender> {
    let pass = |setting, pass: Pass| Contender::new(Role::Limit, setting, pass);
    if blends_with_frame(scene) {
        vec![pass("read and write", Pass::ReadAndWrite)]
    } else {
        vec![pass("fill", Pass::Fill), pass("streaming fill", Pass::StreamingFill)]
    }
}

/// Blending with an earlier layer of the same frame does not count, as it can stay in the cache.
fn blends_with_frame(scene: &Scene) -> bool {
    let only_copies = scene.art.iter().all(|art| art.kind == Kind::Opaque)
        && scene.layers.iter().all(|layer| {
            matches!(
                layer,
                Layer::Sprites(_)
                    | Layer::Video(_)
                    | Layer::Polygons(_)
                    | Layer::Lines(_)
                    | Layer::Circles(_)
            )
        });
    scene.contents == Contents::Backdrop && !only_copies
}

impl Draw for Pass {
    fn draw(&mut self, _: &Scene, frame: &mut Bitmap) -> Result<(), Unable> {
        run(*self, black_box(frame.pixels()), black_box(0x0012_3456));
        Ok(())
    }
}

#[cfg(target_arch = "x86_64")]
fn run(pass: Pass, pixels: &mut [u32], value: u32) {
    use std::arch::x86_64::*;

    macro_rules! run_with {
        ($feature:tt, $vector:ty, $splat:ident, $stream:ident, $xor:ident) => {
            #[target_feature(enable = $feature)]
            fn run(pass: Pass, pixels: &mut [u32], value: u32) {
                // SAFETY: any bits are a valid vector.
                let (before, vectors, after) = unsafe { pixels.align_to_mut::<$vector>() };
                assert!(before.is_empty() && after.is_empty(), "a frame is whole cache lines");
                let value = $splat(value as i32);
                match pass {
                    Pass::Fill => vectors.fill(value),
                    Pass::StreamingFill => {
                        // SAFETY: each vector is aligned, and the fence comes before any read.
                        vectors.iter_mut().for_each(|vector| unsafe { $stream(vector, value) });
                        _mm_sfence();
                    }
                    Pass::ReadAndWrite => {
                        vectors.iter_mut().for_each(|vector| *vector = $xor(*vector, value));
                    }
                }
            }
            if is_x86_feature_detected!($feature) {
                // SAFETY: the processor has the feature.
                return unsafe { run(pass, pixels, value) };
            }
        };
    }
    {
        run_with!("avx512f", __m512i, _mm512_set1_epi32, _mm512_stream_si512, _mm512_xor_si512);
    }
    {
        run_with!("avx2", __m256i, _mm256_set1_epi32, _mm256_stream_si256, _mm256_xor_si256);
    }
    {
        run_with!("sse2", __m128i, _mm_set1_epi32, _mm_stream_si128, _mm_xor_si128);
    }
}

/// Other processors get the compiler's vectors, and no streaming stores.
#[cfg(not(target_arch = "x86_64"))]
fn run(pass: Pass, pixels: &mut [u32], value: u32) {
    match pass {
        Pass::Fill | Pass::StreamingFill => pixels.fill(value),
        Pass::ReadAndWrite => pixels.iter_mut().for_each(|pixel| *pixel ^= value),
    }
}
