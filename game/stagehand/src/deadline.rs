//! Comparing times that are sums of steps.

/// Steps of 1/30, 1/60 or 1/144 s do not add up exactly; this much short counts as arrived.
const TOLERANCE: f64 = 1e-5;

/// Whether `now` has reached `deadline`, in seconds.
pub(crate) fn reached(now: f64, deadline: f64) -> bool {
    now + TOLERANCE >= deadline
}
