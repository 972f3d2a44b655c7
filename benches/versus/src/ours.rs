//! This project's renderer. The list is built afresh, and the whole frame repainted, every time.

use std::rc::Rc;

use deepwick::gfx::{DrawList, Options, Renderer, SimdLevel, Target};

use crate::bitmap::Bitmap;
use crate::contender::{Contender, Draw, Role, Unable};
use crate::workloads::recorder::Recorder;
use crate::workloads::scene::Scene;

/// On one thread, then with AVX2 if the processor has it, then with the default threading.
pub fn contenders(scene: &Scene) -> Vec<Contender> {
    let mut all = vec![on_one_thread(scene)];
    if let Some(simd) = SimdLevel::available().into_iter().find(|simd| simd.to_string() == "Avx2") {
        let options = Options { simd, ..one_thread() };
        all.push(Contender::new(Role::OursAvx2, "AVX2", Ours::new(scene, options)));
    }
    all.push(Contender::new(Role::OursThreaded, "threaded", Ours::new(scene, Options::default())));
    all
}

pub fn on_one_thread(scene: &Scene) -> Contender {
    Contender::new(Role::Ours, "one thread", Ours::new(scene, one_thread()))
}

pub fn plain_case(scene: Scene) -> Contender {
    let mut contender = on_one_thread(&scene);
    (contender.role, contender.own_scene) = (Role::OursPlainCase, Some(Rc::new(scene)));
    contender
}

fn one_thread() -> Options {
    Options { threads: 1, ..Options::default() }
}

struct Ours {
    recorder: Recorder,
    list: DrawList,
    renderer: Renderer,
}

impl Ours {
    fn new(scene: &Scene, options: Options) -> Self {
        Self {
            recorder: Recorder::new(scene, options),
            list: DrawList::new(scene.size),
            renderer: Renderer::with_options(options),
        }
    }
}

impl Draw for Ours {
    fn paint_video(&mut self, scene: &Scene) {
        self.recorder.paint_video(scene);
    }

    fn draw(&mut self, scene: &Scene, frame: &mut Bitmap) -> Result<(), Unable> {
        self.recorder.record(scene, &mut self.list);
        let target = Target::new(frame.pixels(), scene.size, scene.size.x as usize);
        let target = target.expect("a whole frame");
        let target = if scene.has_alpha() { target.with_alpha() } else { target };
        self.renderer.render(&self.list, target.holding(scene.contents));
        self.recorder.reclaim_video(scene, &mut self.list);
        Ok(())
    }
}
