//! Makes a replay out of any JSON, by the format that `docs/files.md` gives. The fuzzer uses it too.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Each step is a line of JSON, with a `*` before it if it starts a section, and the checksum of
/// the game after it. Every action is a wait.
pub fn replay_of<'a>(heading: &str, steps: impl IntoIterator<Item = (&'a str, u64)>) -> String {
    let new_section = || zstd::Encoder::new(Vec::new(), 1).unwrap();
    let mut text = format!("deepwick replay 2\n{heading}\n");
    let lines = text.split_inclusive('\n');
    let mut digest = lines.fold(0, |digest, line| xxh3_64_with_seed(line.as_bytes(), digest));
    let mut section = new_section();
    for (turn, (step, checksum)) in steps.into_iter().enumerate() {
        let (mark, json) = step.split_at(usize::from(step.starts_with('*')));
        if !mark.is_empty() {
            section = new_section();
        }
        section.write_all(json.as_bytes()).and_then(|()| section.flush()).unwrap();
        let action = if turn == 0 { "start" } else { "\"wait\"" };
        let packed = BASE64.encode(std::mem::take(section.get_mut()));
        let start = format!("{turn} {action} {mark}{packed}");
        let seal = xxh3_64_with_seed(start.as_bytes(), digest ^ checksum) as u32;
        let line = format!("{start} {seal:08x}\n");
        digest = xxh3_64_with_seed(line.as_bytes(), digest);
        text += &line;
    }
    text + &format!("end {digest:016x}\n")
}
