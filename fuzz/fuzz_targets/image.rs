//! An image file in any format.
#![no_main]

use deepwick::gfx::Image;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let size = Image::measure(bytes);
    // A large picture is slow to decode, and reaches no other code.
    if size.as_ref().is_ok_and(|size| size.element_product() > 1 << 18) {
        return;
    }
    match Image::decode(bytes) {
        Ok(image) => assert_eq!(Ok(image.size()), size),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
