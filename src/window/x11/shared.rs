//! Shows rectangles of a frame through memory that the X server shares (MIT-SHM).

use std::error::Error;
use std::fs::File;

use glam::IVec2;
use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::net::{AddressFamily, getsockname};
use x11rb::connection::Connection;
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, Gcontext, ImageFormat, Window};
use x11rb::rust_connection::RustConnection;

use crate::gfx::{Frame, Rect};

/// Large rectangles go in strips of about this many pixels. The server then reads each strip from
/// the cache, while the next is being copied.
const STRIP_PIXELS: i32 = 200_000;

pub(super) struct SharedImage {
    window: Window,
    context: Gcontext,
    depth: u8,
    segment: Option<Segment>,
}

struct Segment {
    id: shm::Seg,
    memory: MmapMut,
}

impl SharedImage {
    /// `None` if the server is on another machine, or cannot share a file.
    pub fn new(connection: &RustConnection, window: Window, depth: u8) -> Option<Self> {
        let local = getsockname(connection.stream()).ok()?.address_family() == AddressFamily::UNIX;
        let version = connection.shm_query_version().ok()?.reply().ok()?;
        let context = connection.generate_id().ok()?;
        connection.create_gc(context, window, &CreateGCAux::new().graphics_exposures(0)).ok()?;
        let usable = local && (version.major_version, version.minor_version) >= (1, 2);
        usable.then_some(Self { window, context, depth, segment: None })
    }

    /// Shows `damage`, and returns when the server has it.
    pub fn put(
        &mut self,
        connection: &RustConnection,
        frame: &Frame,
        damage: &[Rect],
    ) -> Result<(), Box<dyn Error>> {
        let (size, source) = (frame.size(), frame.pixels());
        if let Some(small) =
            self.segment.take_if(|segment| segment.memory.len() < size_of_val(source))
        {
            connection.shm_detach(small.id)?;
        }
        let segment = match &mut self.segment {
            Some(segment) => segment,
            empty => {
                empty.insert(Segment::new(connection, size_of_val(source).next_power_of_two())?)
            }
        };
        let shared: &mut [u32] = bytemuck::cast_slice_mut(&mut segment.memory);
        let mut unsent = 0;
        let inside = damage.iter().map(|rect| rect.intersect(Rect::sized(size)));
        for strip in inside.filter(|rect| !rect.is_empty()).flat_map(strips) {
            for y in strip.y..strip.bottom() {
                let start = (y * size.x + strip.x) as usize;
                let row = start..start + strip.w as usize;
                shared[row.clone()].copy_from_slice(&source[row]);
            }
            let [width, height, x, y, w, h] =
                [size.x, size.y, strip.x, strip.y, strip.w, strip.h].map(|n| n as u16);
            let format = ImageFormat::Z_PIXMAP.into();
            connection.shm_put_image(
                self.window,
                self.context,
                width,
                height,
                x,
                y,
                w,
                h,
                x as i16,
                y as i16,
                self.depth,
                format,
                false,
                segment.id,
                0,
            )?;
            unsent += strip.w * strip.h;
            if unsent >= STRIP_PIXELS / 2 {
                connection.flush()?;
                unsent = 0;
            }
        }
        // Any reply shows that the server has finished reading, so the memory can be used again.
        connection.get_input_focus()?.reply()?;
        Ok(())
    }
}

impl Segment {
    /// Pages that are never written cost nothing, so room to grow is free.
    fn new(connection: &RustConnection, bytes: usize) -> Result<Self, Box<dyn Error>> {
        let file = File::from(memfd_create("deepwick", MemfdFlags::CLOEXEC)?);
        file.set_len(bytes as u64)?;
        // SAFETY: the file has no name, and the server maps it read-only, so only this map changes it.
        let memory = unsafe { MmapMut::map_mut(&file) }?;
        let id = connection.generate_id()?;
        connection.shm_attach_fd(id, file, true)?.check()?;
        Ok(Self { id, memory })
    }
}

fn strips(rect: Rect) -> impl Iterator<Item = Rect> {
    let rows = (STRIP_PIXELS / rect.w).max(1);
    let strip = move |y| Rect::at(IVec2::new(rect.x, y), IVec2::new(rect.w, rows)).intersect(rect);
    (rect.y..rect.bottom()).step_by(rows as usize).map(strip)
}
