//! Keeps the complaints of Linux's sound libraries off the terminal.
//!
//! ALSA, its plug-ins and PulseAudio each write to standard error, and not all can be told to stop.
//! Redirecting it for the process would lose the game's own messages, so one thread gets a table of
//! file descriptors to itself.

use std::fs::File;
use std::os::fd::AsRawFd;

/// Discards what this thread, and the threads that it starts, write to standard output and error.
/// Before Linux 5.9 it does nothing.
///
/// # Safety
///
/// From now on, no descriptor above 2 may pass between those threads and the rest, either way.
pub unsafe fn this_thread() {
    // The new table leaves the game's files out, so that it does not keep them open.
    // SAFETY: the caller uses none of those descriptors, and other threads keep theirs.
    let failed = unsafe {
        libc::syscall(libc::SYS_close_range, 3, libc::c_uint::MAX, libc::CLOSE_RANGE_UNSHARE) != 0
    };
    if failed {
        return;
    }
    let Ok(null) = File::options().write(true).open("/dev/null") else { return };
    for stream in [libc::STDOUT_FILENO, libc::STDERR_FILENO] {
        // SAFETY: both descriptors are open, and stay open, in this thread's own table.
        unsafe { libc::dup2(null.as_raw_fd(), stream) };
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::{fs, thread};

    #[test]
    fn only_the_hushed_thread_loses_its_standard_error() {
        let stderr = || fs::read_link("/proc/thread-self/fd/2").unwrap();
        let before = stderr();
        let hushed = thread::spawn(move || {
            // SAFETY: this thread uses no descriptor.
            unsafe { super::this_thread() };
            stderr()
        });
        assert_eq!(hushed.join().unwrap(), Path::new("/dev/null"));
        assert_eq!(stderr(), before);
    }
}
