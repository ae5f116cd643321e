//! Two facts that the engine keeps private and shows only in its `Debug` output.

use fyrox::scene::{graph::Graph, particle_system::emitter::base::BaseEmitter};
use std::fmt::{self, Debug, Write};

/// Whether anyone has subscribed to the graph's added and removed events.
pub(crate) fn has_graph_listeners(graph: &Graph) -> bool {
    !first_digit_is_zero(&graph.event_broadcaster, "")
}

/// Whether any particle of this emitter is alive.
pub(crate) fn has_live_particles(emitter: &BaseEmitter) -> bool {
    !first_digit_is_zero(emitter, "alive_particles")
}

/// Reads the output as it is written, with no allocation, and stops at the first number that
/// follows the field named `field` (any number, if that is empty).
fn first_digit_is_zero(value: &dyn Debug, field: &str) -> bool {
    struct Reader<'a> {
        waiting_for: &'a str,
        zero: bool,
    }
    impl Write for Reader<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            if self.waiting_for.is_empty() && text.starts_with(|c: char| c.is_ascii_digit()) {
                self.zero = text.starts_with('0');
                return Err(fmt::Error);
            }
            if text == self.waiting_for {
                self.waiting_for = "";
            }
            Ok(())
        }
    }
    let mut reader = Reader { waiting_for: field, zero: false };
    let _ = write!(reader, "{value:?}");
    reader.zero
}
