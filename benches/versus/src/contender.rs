//! Anything that is timed: our renderer, a peer in one setting, or a pass over memory.

use std::rc::Rc;

use crate::bitmap::Bitmap;
use crate::workloads::scene::Scene;

/// The library has no way to draw the scene in this setting.
#[derive(Debug)]
pub struct Unable;

pub trait Draw {
    /// Writes the pixels of the scene's video, if it has one. This is off the clock.
    fn paint_video(&mut self, _scene: &Scene) {}

    /// Draws one frame. All of this is on the clock.
    fn draw(&mut self, scene: &Scene, frame: &mut Bitmap) -> Result<(), Unable>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Ours,
    OursAvx2,
    OursThreaded,
    OursPlainCase,
    Limit,
    Peer(&'static str),
}

pub struct Contender {
    pub role: Role,
    pub setting: String,
    /// A still scene that it draws in place of the row's.
    pub own_scene: Option<Rc<Scene>>,
    drawer: Box<dyn Draw>,
}

impl Contender {
    pub fn new(role: Role, setting: impl Into<String>, drawer: impl Draw + 'static) -> Self {
        Self { role, setting: setting.into(), own_scene: None, drawer: Box::new(drawer) }
    }

    /// The library's name, if it is a peer.
    pub fn peer(&self) -> Option<&'static str> {
        if let Role::Peer(library) = self.role { Some(library) } else { None }
    }

    pub fn name(&self) -> String {
        format!("{}, {}", self.peer().unwrap_or("Deepwick"), self.setting)
    }

    pub fn paint_video(&mut self, scene: &Scene) {
        self.drawer.paint_video(self.own_scene.as_deref().unwrap_or(scene));
    }

    pub fn draw(&mut self, scene: &Scene, frame: &mut Bitmap) -> Result<(), Unable> {
        self.drawer.draw(self.own_scene.as_deref().unwrap_or(scene), frame)
    }
}
