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

/// The median nanoseconds of one call of each. They take turns, so that a machine whose speed wanders
/// slows them all alike.
pub fn in_turns<const N: usize>(mut works: [impl FnMut(); N]) -> [f64; N] {
    let mut samples = [(); N].map(|()| Vec::new());
    for _ in 0..100 {
        for (work, samples) in works.iter_mut().zip(&mut samples) {
            // The first call warms the cache.
            work();
            let start = Instant::now();
            (0..4).for_each(|_| work());
            samples.push(start.elapsed().as_nanos() as f64 / 4.0);
        }
    }
    samples.map(|mut samples| percentile(&mut samples, 50))
}
