//! `deepwick map`: a figure walks an authored map.

use std::path::PathBuf;

use glam::{IVec2, Vec2, ivec2};

use super::{Request, Screen};
use crate::fault::Fault;
use crate::gfx::{Camera, Rect, Style};
use crate::maps::{self, TileMap};
use crate::ui::context::{Context, Theme, UiTile};
use crate::ui::input::{Command, Hotspot};
use crate::ui::widgets::{Hint, Painter, card, facing, palette};
use crate::window::{Input, Key};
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

pub struct MapViewer {
    path: PathBuf,
    tile_size: i32,
    map: TileMap,
    /// Why the last reload failed.
    fault: Option<Fault>,
    figure: Pos,
    faces_left: bool,
    mode: CameraMode,
    /// Device pixels to each of the map's. `None` until the user chooses.
    zoom: Option<i32>,
    show_blocks: bool,
    pointer: Option<IVec2>,
    /// Where a drag began, and what was then in the middle.
    drag: Option<(IVec2, IVec2)>,
}

#[derive(Clone, Copy)]
enum CameraMode {
    Centred,
    TopLeft,
    /// Keeps this pixel of the map in the middle.
    Free(IVec2),
}

impl MapViewer {
    pub fn open(path: PathBuf, tile_size: i32) -> Result<Self, Fault> {
        let map = maps::open(&path, tile_size)?;
        Ok(Self {
            figure: start(&map),
            path,
            tile_size,
            map,
            fault: None,
            faces_left: false,
            mode: CameraMode::Centred,
            zoom: None,
            show_blocks: false,
            pointer: None,
            drag: None,
        })
    }

    pub fn warnings(&self) -> &[Fault] {
        &self.map.warnings
    }

    fn press(&mut self, key: Key, context: &Context) -> Vec<Request> {
        match (key, self.mode) {
            (Key::Char('c' | 'C'), CameraMode::Centred) => self.mode = CameraMode::TopLeft,
            (Key::Char('c' | 'C'), CameraMode::TopLeft) => self.pan_to(self.middle(&context.theme)),
            (Key::Char('c' | 'C'), CameraMode::Free(_)) => self.mode = CameraMode::Centred,
            (Key::Char('o' | 'O'), _) => self.show_blocks = !self.show_blocks,
            (Key::Char('q' | 'Q') | Key::Esc, _) => return vec![Request::Quit],
            (Key::F(3), _) => return vec![Request::ToggleProfiler],
            (Key::F(5), _) => self.reload(),
            _ => self.hold(key, context),
        }
        Vec::new()
    }

    /// The keys that repeat.
    fn hold(&mut self, key: Key, context: &Context) {
        let theme = &context.theme;
        match (key, context.keys().command(key), self.mode) {
            (Key::Char('+' | '='), ..) => self.zoom_by(1, theme),
            (Key::Char('-'), ..) => self.zoom_by(-1, theme),
            (_, Some(Command::Move(way)), CameraMode::Free(middle)) => {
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
        match maps::open(&self.path, self.tile_size) {
            Ok(map) => {
                self.map = map;
                self.fault = None;
            }
            Err(fault) => self.fault = Some(fault),
        }
        self.figure = self.figure.min(self.map.cells - 1);
        if let CameraMode::Free(middle) = self.mode {
            self.pan_to(middle);
        }
    }

    fn pan_to(&mut self, middle: IVec2) {
        self.mode =
            CameraMode::Free(middle.clamp(IVec2::ZERO, self.map.cells * self.map.cell_size));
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
        let zoom = self.zoom(theme);
        let camera = Camera::new(Rect::sized(theme.size), self.map.cell_size * zoom);
        match self.mode {
            CameraMode::Centred => camera.centred_on(self.figure.as_vec2() + 0.5),
            CameraMode::TopLeft => camera.starting_at(self.figure.as_vec2()),
            CameraMode::Free(middle) => camera.centred_on(Vec2::ZERO).scrolled_by(middle * zoom),
        }
    }

    /// The cell under the pointer, or else the figure's.
    fn inspected_cell(&self, camera: &Camera) -> Pos {
        let pointed =
            self.pointer.filter(|&at| camera.viewport().contains(at)).map(|at| camera.cell_at(at));
        pointed.filter(|&pos| Rect::sized(self.map.cells).contains(pos)).unwrap_or(self.figure)
    }

    fn status(&self, theme: &Theme) -> [String; 2] {
        let pos = self.inspected_cell(&self.camera(theme));
        let mode = match self.mode {
            CameraMode::Centred => "following, centred",
            CameraMode::TopLeft => "following, top left",
            CameraMode::Free(_) => "free pan",
        };
        [
            format!("cell {},{}: {}", pos.x, pos.y, self.map.describe(pos)),
            format!("{mode}   zoom {}", self.zoom(theme)),
        ]
    }
}

impl Screen for MapViewer {
    fn handle(
        &mut self,
        input: Input,
        hotspot: Option<Hotspot>,
        context: &Context,
    ) -> Vec<Request> {
        if let (Input::Press(_), Some(Hotspot::Key(key))) = (input, hotspot) {
            return self.press(key, context);
        }
        let theme = &context.theme;
        match input {
            Input::Key(key) => return self.press(key, context),
            Input::Repeat(key) => self.hold(key, context),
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
        Vec::new()
    }

    fn draw(&mut self, painter: &mut Painter) {
        let (list, theme, clock) = (&mut *painter.list, painter.theme, painter.clock);
        let camera = self.camera(theme);
        self.map.draw(list, &camera, |animation| clock.frame(animation));
        if self.show_blocks {
            let cells = camera.visible_cells().intersect(Rect::sized(self.map.cells));
            for rect in
                cells.points().filter(|&pos| self.map.blocks(pos)).map(|pos| camera.cell_rect(pos))
            {
                list.fill(rect, palette::HEALTH.with_alpha(120));
                list.line(rect.min(), rect.max() - 1, theme.px(1), palette::DANGER);
            }
        }
        painter.picture(
            UiTile::Player,
            camera.cell_rect(self.figure),
            Style::PLAIN.oriented(facing(self.faces_left)),
        );
        if self.inspected_cell(&camera) != self.figure {
            painter.list.outline(
                camera.cell_rect(self.inspected_cell(&camera)),
                theme.px(1),
                palette::GOLD,
            );
        }

        let [cell, view] = self.status(theme);
        let hint = |(key, does): (Key, &str)| Hint {
            key: key.to_string(),
            does: does.into(),
            hotspot: Hotspot::Key(key),
        };
        let mut hints = Vec::from(HINTS.map(hint));
        hints.extend([("Arrows", "walk"), ("Drag", "pan")].map(|(key, does)| Hint {
            key: key.into(),
            does: does.into(),
            hotspot: Hotspot::Panel,
        }));
        let width = (Hint::width(&hints, theme) + 2 * theme.margin()).min(theme.size.x);
        let at_the_bottom = |size: IVec2| Rect::at((theme.size - size) / ivec2(2, 1), size);
        card(painter, width, at_the_bottom, |column| {
            column.pair(&[(&cell, palette::BRIGHT)], &[(&view, palette::GOLD)]);
            column.hints(&hints);
        });
        if let Some(fault) = &self.fault {
            let text = format!("Not reloaded. {fault}");
            card(painter, theme.size.x, Rect::sized, |column| {
                column.text(&[(&text, palette::DANGER)])
            });
        }
    }

    fn title(&self) -> String {
        format!("Deepwick - {}", self.path.file_name().unwrap_or_default().display())
    }

    fn text(&self, context: &Context) -> String {
        let [cell, view] = self.status(&context.theme);
        let figure = self.figure;
        let fault =
            self.fault.as_ref().map(|fault| format!("Not reloaded. {fault}\n")).unwrap_or_default();
        format!("figure {},{}\n{cell}\n{view}\n{fault}", figure.x, figure.y)
    }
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
