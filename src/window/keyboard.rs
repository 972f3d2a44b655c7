//! Keys, queued as they arrive. Polling minifb's key states would lose fast ones.

use std::cell::RefCell;
use std::rc::Rc;

use minifb::{InputCallback, Key as Raw, Window};

use crate::window::{Input, Key};

#[derive(Clone, Default)]
pub(super) struct Keyboard(Rc<RefCell<Queue>>);

#[derive(Default)]
struct Queue {
    inputs: Vec<Input>,
    held: Vec<Raw>,
    /// Whether the key that is about to type a character was already down.
    repeating: bool,
    /// Whether that key is on the numpad, and has been queued already.
    from_numpad: bool,
    /// Whether Shift has been pressed since the last character, which is how sticky keys work.
    sticky_shift: bool,
    focused: bool,
    close: bool,
}

impl Keyboard {
    pub fn attach(window: &mut Window) -> Self {
        let keyboard = Self::default();
        window.set_input_callback(Box::new(keyboard.clone()));
        keyboard
    }

    /// Moves the queued keys to `inputs`, in order.
    pub fn collect_inputs(&self, window: &mut Window, inputs: &mut Vec<Input>) {
        let focused = window.is_active();
        let mut queue = self.0.borrow_mut();
        inputs.append(&mut queue.inputs);
        // A key that is let go in another window is never reported.
        if std::mem::replace(&mut queue.focused, focused) && !focused {
            queue.held.clear();
        }
    }

    /// Whether Alt+F4 was pressed, which minifb keeps Windows from acting on.
    pub fn asks_to_close(&self) -> bool {
        self.0.borrow().close
    }
}

impl Queue {
    fn push(&mut self, key: Key) {
        let repeating = std::mem::take(&mut self.repeating);
        self.inputs.push(if repeating { Input::Repeat(key) } else { Input::Key(key) });
    }
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        let mut queue = self.0.borrow_mut();
        let echo = std::mem::take(&mut queue.from_numpad);
        // macOS types its arrow and function keys as characters of this private range.
        let typed = |c: &char| !c.is_control() && !('\u{f700}'..='\u{f8ff}').contains(c);
        if let Some(character) = char::from_u32(code).filter(typed)
            && !(echo && character.is_ascii_digit())
        {
            // Shift alone decides a letter's case, so Caps Lock changes no command.
            let sticky_shift = std::mem::take(&mut queue.sticky_shift);
            let cased = match queue.held.iter().copied().any(is_shift) {
                true => character.to_uppercase().next(),
                false if sticky_shift => Some(character),
                false => character.to_lowercase().next(),
            };
            queue.push(Key::Char(cased.unwrap_or(character)));
        }
    }

    fn set_key_state(&mut self, raw: Raw, down: bool) {
        let mut queue = self.0.borrow_mut();
        queue.repeating = down && queue.held.contains(&raw);
        queue.held.retain(|&held| held != raw);
        queue.from_numpad = false;
        if down {
            queue.held.push(raw);
            queue.sticky_shift |= is_shift(raw);
            queue.close |= raw == Raw::F4 && queue.held.contains(&Raw::LeftAlt);
            if let Some(key) = named(raw) {
                queue.from_numpad = matches!(key, Key::Pad(_));
                queue.push(key);
            }
        }
    }
}

fn is_shift(raw: Raw) -> bool {
    matches!(raw, Raw::LeftShift | Raw::RightShift)
}

/// The keys that are not known by a character.
fn named(raw: Raw) -> Option<Key> {
    let number = |first: Raw, last: Raw| {
        (first as u8..=last as u8).contains(&(raw as u8)).then(|| raw as u8 - first as u8 + 1)
    };
    Some(match raw {
        Raw::Up => Key::Up,
        Raw::Down => Key::Down,
        Raw::Left => Key::Left,
        Raw::Right => Key::Right,
        Raw::Home => Key::Home,
        Raw::End => Key::End,
        Raw::PageUp => Key::PageUp,
        Raw::PageDown => Key::PageDown,
        Raw::Enter | Raw::NumPadEnter => Key::Enter,
        Raw::Escape => Key::Esc,
        Raw::Tab => Key::Tab,
        _ => number(Raw::F1, Raw::F12)
            .map(Key::F)
            .or(number(Raw::NumPad1, Raw::NumPad9).map(Key::Pad))?,
    })
}
