//! Prints the results as Markdown, and judges them against the targets.

use deepwick::gfx::IVec2;

use crate::contender::Role;
use crate::race::Times;

/// The lead over the fastest peer that meets either table's target.
const LEAD: f64 = 2.0;
/// How near the memory limit is enough, if no peer is faster.
const NEAR_LIMIT: f64 = 1.75;
/// How near its plain case is enough for a cliff.
const NEAR_PLAIN: f64 = 2.0;

#[derive(Default)]
pub struct MainTable(Table);

impl MainTable {
    const COLUMNS: &str = "workload | size | ours ms | AVX2 ms | threaded ms | fastest peer | \
                           peer ms | ratio | limit ms | times the limit | met";

    pub fn row(&mut self, name: &str, size: IVec2, times: &Times, all: bool) {
        let [ours, limit] = [Role::Ours, Role::Limit].map(|role| times.of(role).expect("a time"));
        let (peer, ratio) = fastest_peer(times, ours);
        let met = ratio.map(|ratio| ratio >= LEAD || (ours <= NEAR_LIMIT * limit && ratio >= 1.0));
        let [avx2, threaded] =
            [Role::OursAvx2, Role::OursThreaded].map(|role| number(times.of(role), 3));
        let cells = format!(
            "{name} | {}x{} | {ours:.3} | {avx2} | {threaded} | {peer} | {limit:.3} | {:.2}",
            size.x,
            size.y,
            ours / limit
        );
        self.0.row(Self::COLUMNS, &cells, ratio, met);
        if all {
            print_settings(Self::COLUMNS, times, ours);
        }
    }

    pub fn summary(&self) {
        self.0.summary(&format!(
            "a ratio of {LEAD}, or within {NEAR_LIMIT} times the limit and a ratio of 1"
        ));
    }
}

#[derive(Default)]
pub struct CliffTable(Table);

impl CliffTable {
    const COLUMNS: &str = "cliff | ours ms | plain case ms | times the plain case | \
                           fastest peer | peer ms | ratio | met";

    pub fn row(&mut self, name: &str, times: &Times, all: bool) {
        let [ours, plain] =
            [Role::Ours, Role::OursPlainCase].map(|role| times.of(role).expect("a time"));
        let (peer, ratio) = fastest_peer(times, ours);
        let near = ours <= NEAR_PLAIN * plain;
        let met = if near { Some(true) } else { ratio.map(|ratio| ratio >= LEAD) };
        let cells = format!("{name} | {ours:.3} | {plain:.3} | {:.2} | {peer}", ours / plain);
        self.0.row(Self::COLUMNS, &cells, ratio, met);
        if all {
            print_settings(Self::COLUMNS, times, ours);
        }
    }

    pub fn summary(&self) {
        self.0.summary(&format!("within {NEAR_PLAIN} times the plain case, or a ratio of {LEAD}"));
    }
}

#[derive(Default)]
struct Table {
    ratios: Vec<f64>,
    /// For each row, whether it meets the target, if that can be told.
    verdicts: Vec<Option<bool>>,
}

impl Table {
    fn row(&mut self, columns: &str, cells: &str, ratio: Option<f64>, met: Option<bool>) {
        if self.verdicts.is_empty() {
            println!("\n| {columns} |\n|{}", " --- |".repeat(columns.split('|').count()));
        }
        println!("| {cells} | {} |", met.map_or("-", |met| if met { "yes" } else { "NO" }));
        self.ratios.extend(ratio);
        self.verdicts.push(met);
    }

    fn summary(&self, target: &str) {
        let ratios = || self.ratios.iter().copied();
        if let Some((low, high)) = ratios().reduce(f64::min).zip(ratios().reduce(f64::max)) {
            let met = self.verdicts.iter().filter(|&&met| met == Some(true)).count();
            println!("\nRatios run from {low:.2} to {high:.2}.");
            println!("{met} of {} rows meet the target: {target}.", self.verdicts.len());
        }
    }
}

/// The cells for the peer, its time and the ratio; and that ratio.
fn fastest_peer(times: &Times, ours: f64) -> (String, Option<f64>) {
    let (library, ms) = times.peers().next().map(|(library, time)| (library, time.ms)).unzip();
    let ratio = ms.map(|ms| ms / ours);
    (format!("{} | {} | {}", library.unwrap_or("-"), number(ms, 3), number(ratio, 2)), ratio)
}

fn print_settings(columns: &str, times: &Times, ours: f64) {
    let before = columns.split('|').take_while(|column| column.trim() != "fastest peer").count();
    let after = columns.split('|').count() - before - 3;
    let (before, after) = ("| ".repeat(before), " |".repeat(after));
    for (library, time) in times.peers() {
        let (setting, ms) = (&time.setting, time.ms);
        let note = if time.dropped { " (dropped early)" } else { "" };
        println!("{before}| {library}, {setting}{note} | {ms:.3} | {:.2} |{after}", ms / ours);
    }
}

fn number(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}
