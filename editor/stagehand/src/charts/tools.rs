//! The buttons of the Chart window.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    Open,
    Add,
    Delete,
    First,
    Tidy,
    Fit,
    Breakpoint,
    Report,
    Forget,
    Convert,
}

/// Each with its widget's name, its caption and its tooltip.
pub(super) const TOOLS: [(Tool, &str, &str, &str); 10] = [
    (Tool::Open, "open", "Open…", "Choose a chart. The asset browser creates new ones."),
    (Tool::Add, "add", "Add state", "Add a state inside the selected one, or at the top."),
    (Tool::Delete, "delete", "Delete", "Delete the selected state or transition."),
    (
        Tool::First,
        "first",
        "Make first",
        "Enter the selected state first, or try the selected transition first.",
    ),
    (Tool::Tidy, "tidy", "Tidy", "Lay all states out automatically."),
    (Tool::Fit, "fit", "Fit", "Show the whole chart."),
    (
        Tool::Breakpoint,
        "breakpoint",
        "Breakpoint",
        "Pause the game when any instance enters the selected state.",
    ),
    (
        Tool::Report,
        "report",
        "Load report…",
        "Mark the transitions that a --report file, or a folder of them, never took.",
    ),
    (Tool::Forget, "forget", "Clear marks", "Forget the loaded reports and the last Play."),
    (
        Tool::Convert,
        "convert",
        "Make a .chart",
        "Write this .scxml as a .chart beside it, which can be edited.",
    ),
];
