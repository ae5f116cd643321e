//! The editor's end of the chart debugger, and its panel.

use super::picture::Live;
use crate::widgets::*;
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        button::{ButtonContent, ButtonMessage},
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        text::{TextBuilder, TextMessage},
        text_box::TextCommitMode,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, Thickness, UserInterface,
    },
};
use fyrox_stagehand::{
    chart::{InstanceId, InstanceView, Order, Value},
    monitor::{DebugCommand, DebugReport, DebugRequest, Link},
};
use std::collections::BTreeMap;

pub(super) const WIDTH: f32 = 330.0;

#[derive(Default)]
pub(super) struct Debugger {
    pub root: Widget,
    pause: Widget,
    step: Widget,
    filter: Widget,
    event: Widget,
    send: Widget,
    lists: [Widget; 2],
    history: Widget,
    /// Each line of the list of instances, and its text.
    lines: Vec<[Widget; 2]>,
    /// The name and the field of each variable that is shown.
    fields: Vec<(String, Widget)>,
    typed_event: String,
    request: DebugRequest,
    sent: Option<DebugRequest>,
    commands_given: u64,
    report: DebugReport,
    /// By file and label, from loaded reports.
    pub reported: BTreeMap<String, BTreeMap<String, u64>>,
}

impl Debugger {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let pause =
            button("stagehand-debug-pause", "Pause", 70.0, "Stop game time, or let it go on.", ctx);
        let step = button("stagehand-debug-step", "Step", 50.0, "Run one frame, and pause.", ctx);
        let hint = "List only instances with this in their name, file or states.";
        let filter = text_field(
            named("stagehand-debug-filter").with_width(160.0),
            TextCommitMode::Immediate,
            hint,
            ctx,
        );
        let hint = "An event for the chosen instance. In a pause it arrives with the next step.";
        let event = text_field(
            named("stagehand-debug-event").with_width(220.0),
            TextCommitMode::Immediate,
            hint,
            ctx,
        );
        let send = button("stagehand-debug-send", "Send", 56.0, hint, ctx);
        let (instances, instance_list) = list(WidgetBuilder::new().on_row(1), ctx);
        let (variables, variable_list) = list(WidgetBuilder::new().on_row(3), ctx);
        let (past, past_list) = list(WidgetBuilder::new().on_row(5), ctx);
        let history = TextBuilder::new(
            named("stagehand-debug-history")
                .with_width(WIDTH - 26.0)
                .with_margin(Thickness::left(4.0)),
        );
        let history =
            history.with_wrap(WrapMode::Word).with_font_size(12.0.into()).build(ctx).to_base();
        ctx.link(history, past_list);
        let cells = [
            row(
                WidgetBuilder::new(),
                [pause, step, label(WidgetBuilder::new(), "Find ", ctx), filter],
                ctx,
            ),
            instances,
            row(
                WidgetBuilder::new().on_row(2),
                [label(WidgetBuilder::new(), "Event ", ctx), event, send],
                ctx,
            ),
            variables,
            label(WidgetBuilder::new().on_row(4), "History, the latest first", ctx),
            past,
        ];
        let root = GridBuilder::new(
            WidgetBuilder::new()
                .on_column(1)
                .with_width(WIDTH)
                .with_visibility(false)
                .with_children(cells),
        )
        .add_rows([Row::auto(), Row::stretch()].repeat(3))
        .add_column(Column::stretch());
        let root = root.build(ctx).to_base();
        Self {
            root,
            pause,
            step,
            filter,
            event,
            send,
            lists: [instance_list, variable_list],
            history,
            ..Self::default()
        }
    }

    /// Call before the game starts, so that the breakpoints hold from its first frame.
    pub fn prepare_play(&mut self, link: &mut Link) {
        self.report = DebugReport::default();
        self.request.watched = None;
        self.request.commands.clear();
        self.sent = link.send(&self.request).is_ok().then(|| self.request.clone());
    }

    pub fn begin_play(&mut self, ui: &UserInterface) {
        ui.send(self.root, WidgetMessage::Visibility(true));
    }

    /// The counts stay, so that what was never taken is still marked.
    pub fn end_play(&mut self, ui: &UserInterface) {
        self.report.watched = None;
        self.report.stopped_at = None;
        ui.send(self.root, WidgetMessage::Visibility(false));
    }

    pub fn forget_counts(&mut self) {
        self.reported.clear();
        self.report.counts.clear();
    }

    pub fn watched(&self) -> Option<&InstanceView> {
        self.report
            .watched
            .as_ref()
            .filter(|(id, _)| Some(*id) == self.request.watched)
            .map(|(_, view)| view)
    }

    pub fn stopped_at(&self) -> Option<&str> {
        self.report.stopped_at.as_ref().map(|(_, state)| state.as_str())
    }

    pub fn live(&self, file: &str) -> Live<'_> {
        let played = self
            .report
            .counts
            .iter()
            .filter(|counts| counts.file == file)
            .map(|counts| &counts.transitions);
        let mut taken: Option<BTreeMap<String, u64>> = None;
        for (label, times) in played.chain(self.reported.get(file)).flatten() {
            let sum = taken.get_or_insert_default().entry(label.clone()).or_default();
            *sum = sum.saturating_add(*times);
        }
        let breakpoints = self.request.breakpoints.iter().filter(|(chart, _)| chart == file);
        Live {
            instance: self.watched().filter(|view| view.file == file),
            taken,
            breakpoints: breakpoints.map(|(_, state)| state.as_str()).collect(),
        }
    }

    pub fn toggle_breakpoint(&mut self, file: &str, state: &str) {
        let (breakpoints, toggled) =
            (&mut self.request.breakpoints, (file.to_owned(), state.to_owned()));
        match breakpoints.iter().position(|known| *known == toggled) {
            Some(at) => _ = breakpoints.remove(at),
            None => breakpoints.push(toggled),
        }
    }

    /// `open_file` is the name of the chart on the canvas. With nothing chosen, one of its instances is.
    pub fn exchange(&mut self, link: &mut Link, open_file: &str, ui: &mut UserInterface) {
        if let Some(report) = link.receive::<DebugReport>() {
            self.request.commands.retain(|(number, _)| *number > report.done);
            if report.stopped_at != self.report.stopped_at {
                self.request.watched =
                    report.stopped_at.as_ref().map(|(id, _)| *id).or(self.request.watched);
            }
            let of_open_file = report
                .instances
                .iter()
                .find(|(_, name, _)| name.ends_with(&format!("({open_file})")));
            let is_gone = report.watched.is_none()
                && self.report.watched.as_ref().map(|it| it.0) == self.request.watched;
            if self.request.watched.is_none() || is_gone {
                self.request.watched = of_open_file.map(|(id, ..)| *id);
            }
            self.report = report;
            self.show(ui);
        }
        if self.sent.as_ref() != Some(&self.request) && link.send(&self.request).is_ok() {
            self.sent = Some(self.request.clone());
        }
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, ui: &mut UserInterface) {
        if clicked(self.pause, message) {
            self.command(if self.report.is_paused {
                DebugCommand::Resume
            } else {
                DebugCommand::Pause
            });
        } else if clicked(self.step, message) {
            self.command(DebugCommand::Step);
        } else if clicked(self.send, message) {
            self.tell(Order::Send(self.typed_event.trim().to_owned()));
        } else if let Some(text) = typed(self.filter, message) {
            self.request.filter = text.to_owned();
        } else if let Some(text) = typed(self.event, message) {
            self.typed_event = text.to_owned();
        } else if let Some((name, text)) =
            self.fields.iter().find_map(|(name, field)| Some((name, typed(*field, message)?)))
        {
            let old = self
                .watched()
                .and_then(|view| view.variables.iter().find(|(known, _)| known == name));
            if let Some(value) = old
                .filter(|(_, old)| shown(old) != text)
                .and_then(|(_, old)| parsed_like(old, text))
            {
                self.tell(Order::Set(name.clone(), value));
            }
        } else if let Some(at) = self.lines.iter().position(|line| pressed(line[0], message, ui)) {
            self.request.watched =
                self.report.instances.get(at).map(|(id, ..)| *id).or(self.request.watched);
            self.show(ui);
        }
    }

    fn command(&mut self, command: DebugCommand) {
        self.commands_given += 1;
        self.request.commands.push((self.commands_given, command));
    }

    fn tell(&mut self, order: Order) {
        if let Some(instance) = self.request.watched {
            self.command(DebugCommand::Tell(instance, order));
        }
    }

    fn show(&mut self, ui: &mut UserInterface) {
        let caption = if self.report.is_paused { "Resume" } else { "Pause" };
        ui.send(self.pause, ButtonMessage::Content(ButtonContent::text(caption)));
        self.show_instances(ui);
        self.show_variables(ui);
        let history = self
            .watched()
            .map_or("Choose a chart above.".to_owned(), |view| view.history.join("\n"));
        ui.send(self.history, TextMessage::Text(history));
    }

    fn show_instances(&mut self, ui: &mut UserInterface) {
        let line = |(id, name, states): &(InstanceId, String, String)| {
            (Some(*id), format!("{name}: {states}"))
        };
        let mut texts: Vec<(Option<InstanceId>, String)> =
            self.report.instances.iter().map(line).collect();
        match self.report.unlisted {
            0 if texts.is_empty() => {
                texts.push((None, "No chart or machine is running.".to_owned()))
            }
            0 => (),
            more => texts.push((None, format!("{more} more. Type in Find to reach them."))),
        }
        for [unused, _] in self.lines.drain(texts.len().min(self.lines.len())..) {
            ui.send(unused, WidgetMessage::Remove);
        }
        while self.lines.len() < texts.len() {
            let ctx = &mut ui.build_ctx();
            let text = label(named("stagehand-debug-instance"), "", ctx);
            let widget = WidgetBuilder::new()
                .with_child(text)
                .with_background(Brush::Solid(Color::TRANSPARENT).into());
            let line = BorderBuilder::new(widget)
                .with_stroke_thickness(Thickness::zero().into())
                .build(ctx)
                .to_base();
            ctx.link(line, self.lists[0]);
            self.lines.push([line, text]);
        }
        for (&[_, widget], (id, text)) in self.lines.iter().zip(texts) {
            paint(
                widget,
                if id.is_some() && id == self.request.watched { ACCENT } else { Color::WHITE },
                ui,
            );
            ui.send(widget, TextMessage::Text(text));
        }
    }

    fn show_variables(&mut self, ui: &mut UserInterface) {
        let variables = self.watched().map(|view| view.variables.clone()).unwrap_or_default();
        if !self.fields.iter().map(|(name, _)| name).eq(variables.iter().map(|(name, _)| name)) {
            let (ctx, mut rows) = (&mut ui.build_ctx(), Vec::new());
            self.fields.clear();
            for (name, _) in &variables {
                let widget = named(&format!("stagehand-debug-variable-{name}")).with_width(150.0);
                let field = text_field(
                    widget,
                    TextCommitMode::Changed,
                    "Type a value, and press Enter.",
                    ctx,
                );
                rows.push(row(
                    WidgetBuilder::new(),
                    [label(WidgetBuilder::new().with_width(140.0), name, ctx), field],
                    ctx,
                ));
                self.fields.push((name.clone(), field));
            }
            ui.send(self.lists[1], WidgetMessage::ReplaceChildren(rows));
        }
        for ((_, field), (_, value)) in self.fields.iter().zip(&variables) {
            let is_being_typed = ui
                .try_get_of_type::<fyrox::gui::text_box::TextBox>(*field)
                .is_ok_and(|field| field.has_focus);
            if !is_being_typed {
                ui.send_sync(*field, TextMessage::Text(shown(value)));
            }
        }
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Number(number) => ((number * 1000.0).round() / 1000.0).to_string(),
        other => other.to_string(),
    }
}

/// `text` as a value of the type that `old` has.
fn parsed_like(old: &Value, text: &str) -> Option<Value> {
    match old {
        Value::Number(_) => {
            text.trim().parse().ok().filter(|number: &f32| number.is_finite()).map(Value::Number)
        }
        Value::Whole(_) => text.trim().parse().ok().map(Value::Whole),
        Value::Flag(_) => text.trim().parse().ok().map(Value::Flag),
        _ => Some(text.into()),
    }
}
