//! `cargo versus`: this renderer beside Blend2D, SDL2, SDL3 and pixman. See `--help`.
//!
//! Each peer runs in every setting that could be its best, and the fastest counts. Every picture is
//! checked against ours before anything is timed.

mod args;
mod bitmap;
mod check;
mod contender;
mod limit;
mod ours;
mod peers;
mod race;
mod tables;
#[path = "../../common/timing.rs"]
#[expect(dead_code, reason = "the race has its own rounds")]
mod timing;
mod tolerance;
#[path = "../../common/workloads/mod.rs"]
mod workloads;

use std::process::ExitCode;

use args::Args;
use bitmap::Bitmap;
use deepwick::gfx::IVec2;
use peers::Peers;
use race::Times;
use tables::{CliffTable, MainTable};
use workloads::SIZES;
use workloads::rows::{CLIFFS, Workload};

fn main() -> ExitCode {
    let args = match Args::parse(std::env::args().skip(1)) {
        Ok(args) => args,
        Err(problem) => {
            eprintln!("{problem}\n\n{}", args::USAGE);
            return ExitCode::from(2);
        }
    };
    if args.help {
        println!("{}", args::USAGE);
        return ExitCode::SUCCESS;
    }
    rayon::ThreadPoolBuilder::new().use_current_thread().build_global().expect("a thread pool");
    let mut run = Run { peers: Peers::load(), args: &args, wrong_pictures: 0 };
    println!("{}", run.peers.describe());

    let mut table = MainTable::default();
    for &size in &args.sizes {
        for workload in Workload::all().filter(|workload| args.selects(workload.name)) {
            if let Some(times) = run.measure(&workload, None, size) {
                table.row(workload.name, size, &times, args.all);
            }
        }
    }
    table.summary();

    let mut table = CliffTable::default();
    for cliff in CLIFFS.iter().filter(|cliff| args.selects_cliff(cliff.workload.name)) {
        if let Some(times) = run.measure(&cliff.workload, Some(&cliff.plain), SIZES[0]) {
            table.row(cliff.workload.name, &times, args.all);
        }
    }
    table.summary();

    for missing in run.peers.missing() {
        println!("\n{missing}");
    }
    if run.wrong_pictures > 0 {
        println!("\nPicture checks that failed: {}. The run is not valid.", run.wrong_pictures);
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

struct Run<'a> {
    args: &'a Args,
    peers: Peers,
    wrong_pictures: usize,
}

impl Run<'_> {
    /// Checks one row's pictures, and then times it unless only the check is wanted.
    fn measure(&mut self, row: &Workload, plain: Option<&Workload>, size: IVec2) -> Option<Times> {
        let args = self.args;
        let mut scene = row.scene(size, args.seed);
        // The peers keep pointers to the frame, so it is made before them and dropped after.
        let mut frame = Bitmap::new(size);
        let mut contenders = match plain {
            None => ours::contenders(&scene),
            Some(_) => vec![ours::on_one_thread(&scene)],
        };
        contenders.extend(self.peers.contenders(&scene, &frame));
        let label = format!("{} {}x{}", row.name, size.x, size.y);
        self.wrong_pictures +=
            check::pictures(&label, &mut scene, &mut contenders, &mut frame, args);
        if args.check {
            return None;
        }
        if args.ours {
            contenders.retain(|contender| contender.peer().is_none());
        }
        match plain {
            None => contenders.extend(limit::contenders(&scene)),
            Some(plain) => contenders.push(ours::plain_case(plain.scene(size, args.seed))),
        }
        Some(race::run(&mut scene, contenders, &mut frame, args))
    }
}
