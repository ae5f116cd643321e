//! The kit's benchmarks. The run ends with a summary of its ratios.

mod chart;
mod feel;
mod flow;
mod growth;
mod heap;
mod inventory;
mod items;
mod machine;
mod meter;
#[allow(dead_code)]
#[path = "../../tests/kit/parts.rs"]
mod parts;
mod pools;
mod saves;
#[allow(dead_code)]
#[path = "../../tests/kit/support.rs"]
mod support;
mod swarm;
mod ways;
mod world;

use criterion::Criterion;
use std::time::Duration;

type Group = fn(&mut Criterion) -> Vec<String>;

const GROUPS: [(&str, Group); 18] = [
    ("spawn", pools::spawn),
    ("heap", pools::heap),
    ("scale", pools::scale),
    ("idle", pools::idle),
    ("stress", pools::stress),
    ("swarm", swarm::swarm),
    ("tweens", feel::tweens),
    ("drawing", feel::drawing),
    ("growth", growth::growth),
    ("routines", flow::routines),
    ("filling", flow::filling),
    ("link", flow::link),
    ("machine", machine::machine),
    ("chart", chart::chart),
    ("inventory", inventory::inventory),
    ("items", items::items),
    ("saves", saves::saves),
    ("world", world::world),
];

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .configure_from_args();
    let chosen = GROUPS.iter().filter(|(name, _)| filter.is_empty() || filter.starts_with(name));
    let summary: Vec<String> = chosen.flat_map(|(_, group)| group(&mut criterion)).collect();
    println!("\nSummary\n{}", summary.join("\n"));
}

/// Its scripts cost what they do in a window.
fn engine() -> fyrox_stagehand::testing::Headless {
    fyrox_stagehand::testing::Headless::default().without_script_errors()
}
