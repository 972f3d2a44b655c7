//! The interface: from a key to an action, and from an observation to a draw list.
//!
//! | Folder | Job |
//! | --- | --- |
//! | `input` | Turns a key or a click into an `Intent` |
//! | `screens` | Acts on an intent, returns `Request`s to the app, and says what to draw |
//! | `map` | Draws a run: the map, its animation and the interface over it |
//! | `text` | Puts things and events into words |
//! | `widgets` | Turns text, panels and dialogs into draw commands |
//! | `context` | Holds what all of those read: settings, theme, art and time |
//!
//! Every folder may import `input`, which imports no other. Apart from that, a folder imports only
//! those below it in the table.

pub(crate) mod context;
pub(crate) mod input;
mod map;
pub(crate) mod screens;
mod text;
pub(crate) mod widgets;

pub use context::ViewKind;
pub use input::Script;
