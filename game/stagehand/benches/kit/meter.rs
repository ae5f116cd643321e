//! Criterion's measurements as numbers, so that a run can end with its own ratios.

use criterion::Criterion;
use std::time::Instant;

/// The median nanoseconds of one call of `work`; NaN if the command line filtered it out.
pub fn measure(c: &mut Criterion, name: &str, mut work: impl FnMut()) -> f64 {
    let mut samples = Vec::new();
    c.bench_function(name, |bencher| {
        bencher.iter_custom(|rounds| {
            let start = Instant::now();
            (0..rounds).for_each(|_| work());
            let elapsed = start.elapsed();
            samples.push(elapsed.as_nanos() as f64 / rounds as f64);
            elapsed
        })
    });
    percentile(&mut samples, 50)
}

pub fn percentile(samples: &mut [f64], percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() * percent / 100).copied().unwrap_or(f64::NAN)
}
