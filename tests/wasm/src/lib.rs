//! Draws the golden image of the renderer's operations, and compares it with the committed one.

#[path = "../../product/operations.rs"]
mod operations;

use deepwick::gfx::{Frame, Image};

/// How many pixels differ.
#[unsafe(no_mangle)]
pub extern "C" fn wrong_pixels() -> usize {
    let golden = Image::decode(include_bytes!("../../golden/operations.png")).expect("a valid PNG");
    let (expected, actual) = (Frame::from(&golden), operations::draw());
    assert_eq!(expected.size(), actual.size());
    expected.pixels().iter().zip(actual.pixels()).filter(|(a, b)| a != b).count()
}
