//! Criterion's measurements as numbers, so that a run can end with its own ratios; and a count of
//! heap use.

use criterion::Criterion;
use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Instant,
};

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

/// The heap allocations that `work` makes.
pub fn allocations(work: impl FnOnce()) -> usize {
    let before = CALLS.load(Relaxed);
    work();
    CALLS.load(Relaxed) - before
}

pub fn heap_bytes() -> usize {
    BYTES.load(Relaxed)
}

static CALLS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicUsize = AtomicUsize::new(0);

/// A load and a store, not a locked add, which would slow the baselines that allocate most. Counts
/// are exact while one thread allocates.
fn add(counter: &AtomicUsize, amount: usize) {
    counter.store(counter.load(Relaxed).wrapping_add(amount), Relaxed);
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes on to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        add(&CALLS, 1);
        add(&BYTES, layout.size());
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        add(&BYTES, layout.size().wrapping_neg());
        System.dealloc(pointer, layout);
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        add(&CALLS, 1);
        add(&BYTES, size.wrapping_sub(layout.size()));
        System.realloc(pointer, layout, size)
    }
}
