//! Moving through a list by keys, wheel and clicks.

use super::{Command, Intent};
use crate::world::Direction;

/// What an intent does to a list.
pub enum ListAction {
    Chosen(usize),
    Adjusted(usize, i32),
    Nothing,
}

/// Moves `selected` in a list of `count` rows, and says what else was asked for.
pub fn navigate_list(selected: &mut usize, count: usize, intent: Intent) -> ListAction {
    let Some(last) = count.checked_sub(1) else { return ListAction::Nothing };
    let by = |rows: i32| selected.saturating_add_signed(rows as isize);
    *selected = match (intent, intent.command()) {
        (Intent::Select(row) | Intent::Choose(row) | Intent::Adjust(row, _), _) => row,
        (Intent::Scroll(notches), _) => by(notches.saturating_neg()),
        (_, Some(Command::Move(Direction::North))) => (*selected + last) % count,
        (_, Some(Command::Move(Direction::South) | Command::NextTarget)) => (*selected + 1) % count,
        // These are Page Up, Page Down, Home and End.
        (_, Some(Command::Move(Direction::NorthEast))) => by(-10),
        (_, Some(Command::Move(Direction::SouthEast))) => by(10),
        (_, Some(Command::Move(Direction::NorthWest))) => 0,
        (_, Some(Command::Move(Direction::SouthWest))) => last,
        _ => *selected,
    }
    .min(last);
    match (intent, intent.command()) {
        (Intent::Choose(_), _) | (_, Some(Command::Confirm)) => ListAction::Chosen(*selected),
        (Intent::Adjust(_, way), _) => ListAction::Adjusted(*selected, way),
        (_, Some(Command::Move(way @ (Direction::West | Direction::East)))) => {
            ListAction::Adjusted(*selected, way.offset().x)
        }
        _ => ListAction::Nothing,
    }
}
