//! Compressing what was seen. A section is one zstd frame, flushed after each step so that the step
//! can go on a line of its own. Its first step stands alone, so reading can start there.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use zstd::stream::raw::{CParameter, DParameter, Decoder, Operation};
use zstd::stream::write::Encoder;

use crate::game::Observation;

/// Comes before the first step of a section.
const SECTION_MARK: &str = "*";
/// The most steps in a section, and so the most that a step back has to read.
pub(super) const SECTION_STEPS: usize = 500;
const LEVEL: i32 = 16;
/// A step may refer to the mebibyte before it.
const WINDOW_LOG: u32 = 20;
/// The most that one step unpacks to, and that a whole replay does.
const MAX_STEP_MIB: usize = 4;
const MAX_MIB: usize = 256;
pub(super) const MAX_UNPACKED: usize = MAX_MIB << 20;

/// One step, compressed.
#[derive(Clone, Debug)]
pub(super) struct PackedStep {
    pub starts_section: bool,
    bytes: Vec<u8>,
}

impl PackedStep {
    /// Reads the word that [`word`](Self::word) gives.
    pub fn parse(word: &str) -> Option<Self> {
        let marked = word.strip_prefix(SECTION_MARK);
        let bytes = BASE64.decode(marked.unwrap_or(word)).ok()?;
        Some(Self { starts_section: marked.is_some(), bytes })
    }

    pub fn word(&self) -> String {
        let mark = if self.starts_section { SECTION_MARK } else { "" };
        format!("{mark}{}", BASE64.encode(&self.bytes))
    }
}

/// What a step counts towards [`MAX_UNPACKED`]. Its cells count, as a few bytes can ask for many.
pub(super) fn cost(json_length: usize, seen: &Observation) -> usize {
    json_length + seen.cells.values().len()
}

/// Packs the steps of one section.
pub(super) struct Packer {
    encoder: Encoder<'static, Vec<u8>>,
    steps: usize,
}

impl Packer {
    pub fn new() -> Self {
        let mut encoder = Encoder::new(Vec::new(), LEVEL).expect("a level that zstd has");
        // The level's own tables would take 16 MB.
        let sizes =
            [CParameter::WindowLog(WINDOW_LOG), CParameter::ChainLog(19), CParameter::HashLog(17)];
        for size in sizes {
            encoder.set_parameter(size).expect("a size that zstd has");
        }
        Self { encoder, steps: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.steps == SECTION_STEPS
    }

    pub fn pack(&mut self, json: &[u8]) -> PackedStep {
        let written = self.encoder.write_all(json).and_then(|()| self.encoder.flush());
        written.expect("writing to memory does not fail");
        self.steps += 1;
        let bytes = std::mem::take(self.encoder.get_mut());
        PackedStep { starts_section: self.steps == 1, bytes }
    }
}

/// Unpacks steps in order, from the start of any section.
pub(super) struct Unpacker {
    decoder: Decoder<'static>,
    buffer: Vec<u8>,
}

impl Unpacker {
    pub fn new() -> Self {
        let mut decoder = Decoder::new().expect("there is memory for a decoder");
        decoder
            .set_parameter(DParameter::WindowLogMax(WINDOW_LOG))
            .expect("a window that zstd has");
        Self { decoder, buffer: vec![0; (MAX_STEP_MIB << 20) + 1] }
    }

    pub fn unpack(&mut self, step: &PackedStep) -> Result<&[u8], String> {
        let damaged = |error: io::Error| format!("what was seen cannot be unpacked: {error}");
        if step.starts_section {
            self.decoder.reinit().map_err(damaged)?;
        }
        let done = self.decoder.run_on_buffers(&step.bytes, &mut self.buffer).map_err(damaged)?;
        if done.bytes_written == self.buffer.len() || done.bytes_read < step.bytes.len() {
            return Err(format!("too large; expected one step of at most {MAX_STEP_MIB} MiB"));
        }
        Ok(&self.buffer[..done.bytes_written])
    }
}
