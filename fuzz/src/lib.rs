//! What the targets that read files share.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use deepwick::app::{App, Config};
use deepwick::content::Content;
use deepwick::files::write_png;
use deepwick::gfx::{Camera, DrawList, Frame, IVec2, Renderer, ivec2};
use deepwick::maps;
use deepwick::store::Home;
use deepwick::ui::Script;
use deepwick::window::Input;
use tempfile::TempDir;

/// The built-in content, loaded once.
pub static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(Content::built_in);

/// A game's folder that holds `set.png`, and is removed when dropped.
pub struct Folder(TempDir);

impl Folder {
    /// Deals out the parts of `input`, between lines of `---`, to files of these `names`. `None` if
    /// the input may name a file outside the folder.
    pub fn new(input: &str, names: &[&str]) -> Option<Self> {
        let rooted = |(at, _)| {
            !input[..at].ends_with(|c: char| c == '<' || c.is_alphanumeric())
                && !input[at..].starts_with("/>")
        };
        if input.contains("..") || input.contains("&#") || input.match_indices('/').any(rooted) {
            return None;
        }
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(folder.path("")).unwrap();
        write_png(&folder.path("set.png"), &Frame::new(ivec2(16, 12))).unwrap();
        for (name, part) in names.iter().zip(input.split("\n---\n")) {
            fs::write(folder.path(name), part).unwrap();
        }
        Some(folder)
    }

    /// Where a file is. An area looks two folders up, so those are empty ones of our own.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("game/maps").join(name)
    }
}

/// Opens a map and looks at its corners, as the map window would.
pub fn view(path: &Path) {
    let map = match maps::open(path, 4) {
        Ok(map) => map,
        Err(fault) => return assert!(!fault.to_string().contains(char::is_control)),
    };
    assert!(map.cells.min_element() > 0 && !map.bounds().is_empty(), "{map}");
    let size = ivec2(24, 24);
    for (cell, zoom) in [(IVec2::ZERO, 1), (map.cells - 1, 16)] {
        let mut list = DrawList::new(size);
        let camera = Camera::new(list.bounds(), map.cell_size * zoom).centred_on(cell.as_vec2());
        map.draw(&mut list, &camera, |animation| animation.frame(Duration::from_millis(120)));
        Renderer::new().render(&list, Frame::new(size).target());
        assert!(!map.describe(cell).is_empty());
    }
}

/// A new folder, and a file in it that holds `bytes`.
pub fn file(name: &str, bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

/// Launches the game with its files in `folder`, and draws it after each of `keys`.
pub fn launch(folder: &Path, keys: &str) {
    let config = Config { home: Some(Home::within(folder)), ..Config::default() };
    let mut app = App::new(&config).unwrap();
    app.handle(Input::Resize(ivec2(400, 300), 1.0));
    for input in keys.parse::<Script>().unwrap().inputs(1.0) {
        app.handle_after_pause(input);
        app.settle();
        assert!(!app.text().is_empty());
    }
}

/// True for about one input in `odds`. A launch takes too long to follow every reading.
pub fn now_and_then(bytes: &[u8], odds: u64) -> bool {
    xxhash_rust::xxh3::xxh3_64(bytes).is_multiple_of(odds)
}
