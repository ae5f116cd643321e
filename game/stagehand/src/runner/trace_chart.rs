//! The subcommand `trace-chart`.

use crate::chart::{ChartTrace, Statechart};
use serde_json::json;
use std::{io::Write, path::Path, process::ExitCode};

/// The longest step, in seconds.
const A_DAY: f64 = 86_400.0;

/// Prints the active states at the start and after each step. What a game would log goes to stderr.
pub(super) fn print(file: &Path, steps: &[String]) -> Result<ExitCode, String> {
    let waits: Vec<Option<f64>> =
        steps.iter().map(|step| seconds_of(step)).collect::<Result<_, _>>()?;
    let chart = Statechart::read(file).and_then(|chart| ChartTrace::start(&chart, 0));
    let mut trace = chart.map_err(|cause| format!("Cannot run {}: {cause}", file.display()))?;
    let mut states = vec![json!(trace.current())];
    for (step, wait) in steps.iter().zip(waits) {
        match wait {
            Some(seconds) => trace.advance(seconds),
            None => trace.send(step),
        }
        states.push(json!(trace.current()));
    }
    // The reader may have gone, as with `| head`.
    let _ = writeln!(std::io::stdout(), "{}", json!(states));
    let mut errors = trace.take_errors();
    errors.dedup();
    for error in &errors {
        let _ = writeln!(std::io::stderr(), "{}: {error}", file.display());
    }
    Ok(ExitCode::from(u8::from(!errors.is_empty())))
}

/// `None` for an event.
fn seconds_of(step: &str) -> Result<Option<f64>, String> {
    let Some(number) = step.strip_prefix('+') else { return Ok(None) };
    match number.parse() {
        Ok(seconds) if (0.0..=A_DAY).contains(&seconds) => Ok(Some(seconds)),
        _ => Err(format!(
            "The step {step} needs seconds from 0 to {A_DAY} after its +, such as +1.5."
        )),
    }
}
