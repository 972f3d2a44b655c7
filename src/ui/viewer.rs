//! `deepwick map`: a figure walks an authored map.

use std::path::PathBuf;

use glam::{IVec2, Vec2};

use super::art::facing;
use super::keymap::Command;
use super::widgets::{Hint, card};
use super::{Activity, Input, Key, Painter, Shell, Target, Theme, palette};
use crate::fault::Fault;
use crate::gfx::{Align, Camera, Rect, Style};
use crate::maps::{self, TileMap};
use crate::world::{Direction, Pos};

const MAX_ZOOM: i32 = 16;
const HINTS: [(Key, &str); 6] = [
    (Key::Char('c'), "camera"),
    (Key::Char('+'), "zoom in"),
    (Key::Char('-'), "zoom out"),
    (Key::Char('o'), "blocks"),
    (Key::F(5), "reload"),
    (Key::Char('q'), "quit"),
];

pub(crate) struct Viewer {
    path: PathBuf,
    tile_size: i32,
    map: TileMap,
    /// Why the last reload failed.
    fault: Option<Fault>,
    figure: Pos,
    faces_left: bool,
    mode: Mode,
    /// Device pixels to each of the map's. `None` until the user chooses.
    zoom: Option<i32>,
    overlay: bool,
    pointer: Option<IVec2>,
    /// Where a drag began, and what was then in the middle.
    drag: Option<(IVec2, IVec2)>,
}

#[derive(Clone, Copy)]
enum Mode {
    Centred,
    TopLeft,
    /// Keeps this pixel of the map in the middle.
    Free(IVec2),
}

impl Viewer {
    pub fn open(path: PathBuf, tile_size: i32) -> Result<Self, Fault> {
        let map = maps::open(&path, tile_size)?;
        Ok(Self {
            figure: start(&map),
            path,
            tile_size,
            map,
            fault: None,
            faces_left: false,
            mode: Mode::Centred,
            zoom: None,
            overlay: false,
            pointer: None,
            drag: None,
        })
    }

    pub fn warnings(&self) -> &[Fault] {
        &self.map.warnings
    }

    fn press(&mut self, key: Key, shell: &mut Shell) {
        match (key, self.mode) {
            (Key::Char('c' | 'C'), Mode::Centred) => self.mode = Mode::TopLeft,
            (Key::Char('c' | 'C'), Mode::TopLeft) => self.pan_to(self.middle(&shell.theme)),
            (Key::Char('c' | 'C'), Mode::Free(_)) => self.mode = Mode::Centred,
            (Key::Char('o' | 'O'), _) => self.overlay = !self.overlay,
            (Key::Char('q' | 'Q') | Key::Esc, _) => shell.finished = true,
            (Key::F(3), _) => _ = shell.obey(Command::Profiler),
            (Key::F(5), _) => self.reload(),
            _ => self.hold(key, shell),
        }
    }

    /// The keys that repeat.
    fn hold(&mut self, key: Key, shell: &Shell) {
        let theme = &shell.theme;
        match (key, shell.keys().command(key), self.mode) {
            (Key::Char('+' | '='), ..) => self.zoom_by(1, theme),
            (Key::Char('-'), ..) => self.zoom_by(-1, theme),
            (_, Some(Command::Move(way)), Mode::Free(middle)) => {
                self.pan_to(middle + way.offset() * self.map.cell_size * 2)
            }
            (_, Some(Command::Move(way)), _) => self.walk(way),
            _ => {}
        }
    }

    fn walk(&mut self, way: Direction) {
        let (map, from) = (&self.map, self.figure);
        let free = !map.blocks(from + way) && !way.cuts_corner(from, |pos| map.blocks(pos));
        // A reload can wall the figure in, and it may then walk out.
        if free || map.blocks(from) && Rect::sized(map.cells).contains(from + way) {
            self.figure = from + way;
        }
        if way.offset().x != 0 {
            self.faces_left = way.offset().x < 0;
        }
    }

    fn reload(&mut self) {
        self.fault = maps::open(&self.path, self.tile_size).map(|map| self.map = map).err();
        self.figure = self.figure.min(self.map.cells - 1);
        if let Mode::Free(middle) = self.mode {
            self.pan_to(middle);
        }
    }

    fn pan_to(&mut self, middle: IVec2) {
        self.mode = Mode::Free(middle.clamp(IVec2::ZERO, self.map.cells * self.map.cell_size));
    }

    fn zoom_by(&mut self, steps: i32, theme: &Theme) {
        self.zoom = Some(self.zoom(theme).saturating_add(steps).clamp(1, MAX_ZOOM));
    }

    fn zoom(&self, theme: &Theme) -> i32 {
        self.zoom.unwrap_or((theme.px(32) / self.map.cell_size.y).clamp(1, MAX_ZOOM))
    }

    /// The pixel of the map that is in the middle of the view.
    fn middle(&self, theme: &Theme) -> IVec2 {
        let camera = self.camera(theme);
        (camera.viewport().centre() - camera.to_screen(Vec2::ZERO)) / self.zoom(theme)
    }

    fn camera(&self, theme: &Theme) -> Camera {
        let (zoom, viewport) = (
            self.zoom(theme),
            Rect { h: theme.size.y - bar_height(theme), ..Rect::sized(theme.size) },
        );
        let camera = Camera::new(viewport, self.map.cell_size * zoom);
        match self.mode {
            Mode::Centred => camera.centred_on(self.figure.as_vec2() + 0.5),
            Mode::TopLeft => camera.starting_at(self.figure.as_vec2()),
            Mode::Free(middle) => camera.centred_on(Vec2::ZERO).scrolled_by(middle * zoom),
        }
    }

    /// The cell under the pointer, or else the figure's.
    fn subject(&self, camera: &Camera) -> Pos {
        let pointed =
            self.pointer.filter(|&at| camera.viewport().contains(at)).map(|at| camera.cell_at(at));
        pointed.filter(|&pos| Rect::sized(self.map.cells).contains(pos)).unwrap_or(self.figure)
    }

    fn status(&self, theme: &Theme) -> [String; 2] {
        let pos = self.subject(&self.camera(theme));
        let mode = match self.mode {
            Mode::Centred => "following, centred",
            Mode::TopLeft => "following, top left",
            Mode::Free(_) => "free pan",
        };
        [
            format!("cell {},{}: {}", pos.x, pos.y, self.map.describe(pos)),
            format!("{mode}   zoom {}", self.zoom(theme)),
        ]
    }
}

impl Activity for Viewer {
    fn handle(&mut self, input: Input, target: Option<Target>, shell: &mut Shell) {
        if let (Input::Press(_), Some(Target::Key(key))) = (input, target) {
            return self.press(key, shell);
        }
        let theme = &shell.theme;
        match input {
            Input::Key(key) => self.press(key, shell),
            Input::Repeat(key) => self.hold(key, shell),
            Input::Wheel(notches) => self.zoom_by(notches, theme),
            Input::Press(at) => self.drag = Some((at, self.middle(theme))),
            Input::Release(_) => self.drag = None,
            Input::Hover(at) => {
                self.pointer = Some(at);
                if let Some((began, middle)) = self.drag {
                    self.pan_to(middle.saturating_add(began.saturating_sub(at) / self.zoom(theme)));
                }
            }
            Input::Resize(..) => {}
        }
    }

    fn draw(&mut self, painter: &mut Painter) {
        let (list, theme, clock) = (&mut *painter.list, painter.theme, painter.clock);
        let camera = self.camera(theme);
        self.map.draw(list, &camera, |animation| clock.frame(animation));
        if self.overlay {
            let cells = camera.visible_cells().intersect(Rect::sized(self.map.cells));
            for rect in
                cells.points().filter(|&pos| self.map.blocks(pos)).map(|pos| camera.cell_rect(pos))
            {
                list.fill(rect, palette::HEALTH.with_alpha(120));
                list.line(rect.min(), rect.max() - 1, theme.px(1), palette::DANGER);
            }
        }
        painter.picture(
            "player",
            camera.cell_rect(self.figure),
            Style::PLAIN.oriented(facing(self.faces_left)),
        );
        if self.subject(&camera) != self.figure {
            painter.list.outline(
                camera.cell_rect(self.subject(&camera)),
                theme.px(1),
                palette::GOLD,
            );
        }

        let bar =
            Rect { y: camera.viewport().bottom(), h: bar_height(theme), ..painter.list.bounds() };
        let [cell, view] = self.status(theme);
        let hint = |(key, does): (Key, &str)| Hint {
            key: key.to_string(),
            does: does.into(),
            target: Target::Key(key),
        };
        painter.panel(bar);
        painter.column(bar.inset(theme.margin()), |column| {
            column.pair(&[(&cell, palette::BRIGHT)], &[(&view, palette::GOLD)]);
            let row = column.rest;
            column.hints(&HINTS.map(hint));
            column.painter.write(
                &theme.text,
                row,
                Align::Right,
                &[("arrows walk, drag pans", palette::FAINT)],
            );
        });
        if let Some(fault) = &self.fault {
            let text = format!("Not reloaded. {fault}");
            card(painter, bar.w, Rect::sized, |column| column.text(&[(&text, palette::DANGER)]));
        }
    }

    fn title(&self) -> String {
        format!("Deepwick - {}", self.path.file_name().unwrap_or_default().display())
    }

    fn text(&self, shell: &Shell) -> String {
        let ([cell, view], figure) = (self.status(&shell.theme), self.figure);
        let fault =
            self.fault.as_ref().map(|fault| format!("Not reloaded. {fault}\n")).unwrap_or_default();
        format!("figure {},{}\n{cell}\n{view}\n{fault}", figure.x, figure.y)
    }
}

fn bar_height(theme: &Theme) -> i32 {
    2 * theme.line() + 2 * theme.margin()
}

/// The mark whose name has `start` in it, or else the open ground nearest to the middle.
fn start(map: &TileMap) -> Pos {
    let mark = map.marks.iter().find(|(name, _)| name.to_lowercase().contains("start"));
    let wanted = mark
        .map_or(map.cells / 2, |&(_, at)| (at / map.cell_size).clamp(IVec2::ZERO, map.cells - 1));
    let mut near: Vec<Pos> = Rect::at(wanted, IVec2::ONE).inset(-40).points().collect();
    near.sort_by_key(|pos| pos.distance_squared(wanted));
    let open = || near.iter().copied().filter(|&pos| !map.blocks(pos));
    open().find(|&pos| map.is_drawn(pos)).or_else(|| open().next()).unwrap_or(wanted)
}
