//! The command line.

use deepwick::gfx::IVec2;

use crate::workloads::SIZES;
use crate::workloads::rows::{CLIFFS, Workload};

pub const USAGE: &str = "\
Usage: cargo versus [NAME...] [OPTION...]

  NAME              a workload, or the start of several names; `cliffs` is the second table
  --size 1080|2160  only that height of frame; the cliffs are always at 1080
  --all             print every setting of every peer, or with --check how far off each is
  --cold            empty the processor's caches before each frame
  --quick           a few short rounds, for tuning
  --ours            do not time the peers
  --check           check the pictures, the cliffs' too, and time nothing
  --seed N          other random art, places and odd sizes

Blend2D and SDL2 are found by the system's loader, which also looks in LD_LIBRARY_PATH.";

#[derive(Default)]
pub struct Args {
    names: Vec<String>,
    pub sizes: Vec<IVec2>,
    pub seed: u64,
    pub all: bool,
    pub cold: bool,
    pub quick: bool,
    pub ours: bool,
    pub check: bool,
    pub help: bool,
}

impl Args {
    pub fn parse(mut words: impl Iterator<Item = String>) -> Result<Self, String> {
        let mut args = Self { sizes: SIZES.to_vec(), ..Self::default() };
        while let Some(word) = words.next() {
            match word.as_str() {
                "--all" => args.all = true,
                "--cold" => args.cold = true,
                "--quick" => args.quick = true,
                "--ours" => args.ours = true,
                "--check" => args.check = true,
                "--help" | "-h" => args.help = true,
                "--size" => {
                    let height = words.next().and_then(|word| word.parse().ok());
                    let size = SIZES.into_iter().find(|size| Some(size.y) == height);
                    args.sizes = vec![size.ok_or("--size takes 1080 or 2160.")?];
                }
                "--seed" => {
                    let seed = words.next().and_then(|word| word.parse().ok());
                    args.seed = seed.ok_or("--seed takes a whole number.")?;
                }
                "cliffs" => args.names.push("cliff".into()),
                _ if word.starts_with('-') => return Err(format!("There is no option {word}.")),
                _ if all_names().any(|name| name.starts_with(&word)) => args.names.push(word),
                _ => {
                    let names = all_names().collect::<Vec<_>>().join(" ");
                    return Err(format!("No workload starts with {word}. There are: {names}"));
                }
            }
        }
        Ok(args)
    }

    pub fn selects(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|start| name.starts_with(start))
    }

    /// The cliffs are timed only when they are named.
    pub fn selects_cliff(&self, name: &str) -> bool {
        self.selects(name) && (self.check || !self.names.is_empty())
    }
}

fn all_names() -> impl Iterator<Item = &'static str> {
    let cliffs = CLIFFS.iter().map(|cliff| cliff.workload);
    Workload::all().chain(cliffs).map(|workload| workload.name)
}
