//! Turns off ALSA's error messages. With no sound card, it prints dozens of them.
#![expect(unsafe_code, reason = "ALSA is loaded at run time, as miniaudio loads it")]

use std::ffi::{c_char, c_int, c_void};

/// `snd_local_error_handler_t`: the file, line, function, error, format and its `va_list`.
type Handler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

extern "C" fn ignore(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

/// Discards the messages of calls from this thread. Without ALSA it does nothing.
pub(super) fn silence_errors() {
    // SAFETY: the names are C strings, null results are checked, and the library is never closed.
    // The function has this signature in `alsa/error.h`.
    unsafe {
        let library = libc::dlopen(c"libasound.so.2".as_ptr(), libc::RTLD_NOW);
        if library.is_null() {
            return;
        }
        let symbol = libc::dlsym(library, c"snd_lib_error_set_local".as_ptr());
        let set_handler: Option<extern "C" fn(Handler) -> Option<Handler>> =
            std::mem::transmute(symbol);
        if let Some(set_handler) = set_handler {
            set_handler(ignore);
        }
    }
}
