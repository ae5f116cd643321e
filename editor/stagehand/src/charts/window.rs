//! The window: its buttons, its canvas, and which chart is on it.

use super::{
    contents,
    debugger::Debugger,
    edits,
    opener::{OpenChart, Opener},
    picture::Picture,
    tools::{Tool, TOOLS},
    ChartSelection, Part,
};
use crate::{
    diagram::{Canvas, Gesture, Layout},
    open_scene,
    reports::ReportChooser,
    widgets::*,
};
use fyrox::{
    asset::ResourceData,
    core::{futures::executor::block_on, log::Log},
    graph::SceneGraph,
    gui::{
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        text::TextMessage,
        widget::{WidgetBuilder, WidgetMessage},
        window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        BuildContext, HorizontalAlignment, Thickness, VerticalAlignment,
    },
};
use fyrox_stagehand::{
    chart::{Chart, ChartProblem, Statechart},
    monitor::{transitions_in_report, Link},
};
use fyroxed_base::{
    asset::selector::{AssetSelectorMessage, AssetSelectorWindowBuilder},
    Editor,
};
use std::path::{Path, PathBuf};

const HELP: &str = "Double-click to add a state. Drag its dot to connect it, or drop it on another to nest it. The wheel zooms.";

#[derive(Default)]
pub(crate) struct ChartWindow {
    window: Widget,
    tools: Vec<Widget>,
    canvas: Widget,
    message: Widget,
    chooser: Widget,
    reports: ReportChooser,
    debugger: Debugger,
    /// The chart on the canvas, and its path.
    open: Option<(ChartSelection, PathBuf)>,
    shown: Statechart,
    problems: Vec<ChartProblem>,
    picture: Picture,
    /// The file of the instance that was watched when it was last looked at.
    followed: Option<String>,
}

impl ChartWindow {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let tool = |(_, name, text, tooltip): &(Tool, &str, &str, &str)| {
            button(
                &format!("stagehand-chart-{name}"),
                text,
                text.chars().count() as f32 * 6.5 + 20.0,
                tooltip,
                ctx,
            )
        };
        let tools: Vec<Widget> = TOOLS.iter().map(tool).collect();
        let debugger = Debugger::new(ctx);
        let canvas = Canvas::build(named("stagehand-chart-canvas"), ctx);
        let middle =
            GridBuilder::new(WidgetBuilder::new().on_row(1).with_children([canvas, debugger.root]))
                .add_row(Row::stretch())
                .add_columns(vec![Column::stretch(), Column::auto()])
                .build(ctx);
        let message = label(named("stagehand-chart-message").on_row(2), "", ctx);
        let cells = [
            row(WidgetBuilder::new(), tools.clone(), ctx),
            middle.to_base(),
            message,
            Opener::build(ctx),
        ];
        let content = GridBuilder::new(WidgetBuilder::new().with_children(cells))
            .add_rows(vec![Row::auto(), Row::stretch(), Row::auto()])
            .add_column(Column::stretch())
            .build(ctx);
        let window = WindowBuilder::new(named("Chart").with_width(900.0).with_height(560.0));
        let window = window
            .with_title(WindowTitle::text("Chart"))
            .with_tab_label("Chart")
            .with_content(content);
        Self {
            window: window.open(false).build(ctx).to_base(),
            tools,
            canvas,
            message,
            debugger,
            ..Self::default()
        }
    }

    fn is_visible(&self, editor: &Editor) -> bool {
        editor
            .engine
            .user_interfaces
            .first()
            .try_get_node(self.window)
            .is_ok_and(|window| window.visibility())
    }

    /// Shows the window, over everything to the left of the inspector and above the asset browser.
    pub fn reveal(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first();
        if !self.is_visible(editor) {
            let frame = editor.scene_viewer.frame_bounds(ui);
            let size = frame.right_bottom_corner() - fyrox::core::algebra::Vector2::y() * frame.y();
            ui.send_many(
                self.window,
                [WidgetMessage::Width(size.x.max(900.0)), WidgetMessage::Height(size.y.max(500.0))],
            );
            let alignment = WindowAlignment::Relative {
                relative_to: editor.scene_viewer.frame().to_base(),
                horizontal_alignment: HorizontalAlignment::Right,
                vertical_alignment: VerticalAlignment::Top,
                margin: Thickness::zero(),
            };
            ui.send(
                self.window,
                WindowMessage::Open { alignment, modal: false, focus_content: false },
            );
        }
        ui.send(self.window, WidgetMessage::Topmost);
        if self.open.is_none() {
            self.follow_selection(editor);
        }
    }

    /// Opens a chart, and puts one part of it in the inspector.
    pub fn open(&mut self, path: &Path, part: Part, editor: &mut Editor) {
        self.put_on_canvas(path, editor);
        self.reveal(editor);
        if let Some((selection, _)) = &self.open {
            editor.message_sender.do_command(selection.select(part));
        }
    }

    fn put_on_canvas(&mut self, path: &Path, editor: &mut Editor) {
        let resources = &editor.engine.resource_manager;
        let Some(chart) = resources.try_request::<Statechart>(path) else { return };
        if self.open.as_ref().is_some_and(|(open, _)| open.chart == chart) {
            return;
        }
        let path = resources.resource_path(&chart).unwrap_or_else(|| path.to_owned());
        let is_read_only = path.extension().is_some_and(|extension| extension == "scxml");
        let ui = editor.engine.user_interfaces.first_mut();
        ui.send(
            self.window,
            WindowMessage::Title(WindowTitle::text(format!("Chart: {}", path.display()))),
        );
        Canvas::fit(self.canvas, ui);
        self.open = Some((ChartSelection { chart, part: Part::Whole, is_read_only }, path));
        self.problems = Statechart::default().problems(None);
        self.shown = Statechart::default();
    }

    /// Shows the chart of a selected node, or the one that an undone step was made in.
    pub fn follow_selection(&mut self, editor: &mut Editor) {
        let (selection, resources) =
            (&editor.scenes.current_scene_entry_ref().selection, &editor.engine.resource_manager);
        let of_node =
            open_scene::selected_script::<Chart>(editor).and_then(|script| (*script.chart).clone());
        let chart =
            selection.as_ref::<ChartSelection>().map(|selected| selected.chart.clone()).or(of_node);
        if let Some(path) = chart.and_then(|chart| resources.resource_path(&chart)) {
            self.put_on_canvas(&path, editor);
        }
    }

    fn file(&self) -> String {
        self.open
            .as_ref()
            .map(|(_, path)| path.to_string_lossy().replace('\\', "/"))
            .unwrap_or_default()
    }

    pub fn prepare_play(&mut self, link: &mut Link) {
        self.debugger.prepare_play(link);
    }

    pub fn begin_play(&mut self, editor: &Editor) {
        self.debugger.begin_play(editor.engine.user_interfaces.first());
    }

    pub fn end_play(&mut self, editor: &Editor) {
        self.debugger.end_play(editor.engine.user_interfaces.first());
    }

    pub fn exchange(&mut self, link: &mut Link, editor: &mut Editor) {
        let (file, was_stopped) = (self.file(), self.debugger.stopped_at().is_some());
        self.debugger.exchange(
            link,
            file.rsplit('/').next().unwrap_or_default(),
            editor.engine.user_interfaces.first_mut(),
        );
        let watched = self.debugger.watched().map(|view| view.file.clone());
        if let Some(file) = watched.as_ref().filter(|_| watched != self.followed) {
            self.put_on_canvas(Path::new(file), editor);
        }
        self.followed = watched;
        if self.debugger.stopped_at().is_some() && !was_stopped {
            self.reveal(editor);
        }
    }

    pub fn refresh(&mut self, editor: &mut Editor) {
        if !self.is_visible(editor) {
            return;
        }
        let file = self.file();
        let loaded = self.open.as_ref().map(|(open, _)| block_on(open.chart.clone()));
        let chart =
            self.open.as_ref().and_then(|(open, _)| contents(&open.chart)).unwrap_or_default();
        if chart != self.shown {
            self.problems = chart.problems(Some(&editor.engine.resource_manager));
            self.shown = chart;
        }
        if let Some((open, _)) = &mut self.open {
            let selected =
                editor.scenes.current_scene_entry_ref().selection.as_ref::<ChartSelection>();
            let part = selected
                .filter(|selected| selected.chart == open.chart)
                .map(|selected| selected.part);
            open.part =
                part.filter(|part| part.within(&mut self.shown).is_some()).unwrap_or_default();
        }
        let (part, is_read_only) =
            self.open.as_ref().map(|(open, _)| (open.part, open.is_read_only)).unwrap_or_default();
        let live = self.debugger.live(&file);
        self.picture = Picture::of(&self.shown, &self.problems, &live, part);
        let labels = self
            .shown
            .states
            .iter()
            .flat_map(|state| state.transitions.iter().map(|it| it.label(&state.name)));
        let untaken = labels.filter(|label| live.is_untaken(label)).count();
        let (text, color) = match (loaded, self.debugger.stopped_at(), self.problem_to_tell(part)) {
            (None, ..) => {
                ("Open a chart, or double-click one in the asset browser.".to_owned(), PLAIN)
            }
            (Some(Err(cause)), ..) => (format!("Cannot load {file}: {cause}"), ALARM),
            (_, Some(state), _) => (format!("Paused on entering {state}."), ACCENT),
            (.., Some(problem)) => (problem, ALARM),
            _ if live.taken.is_some() => {
                (format!("Transitions never taken, which are dashed: {untaken}."), PLAIN)
            }
            _ if is_read_only => {
                ("An .scxml is only read. Make a .chart of it to edit it.".to_owned(), PLAIN)
            }
            _ => (HELP.to_owned(), PLAIN),
        };
        let ui = editor.engine.user_interfaces.first_mut();
        Canvas::show(self.canvas, self.picture.diagram.clone(), ui);
        paint(self.message, color, ui);
        ui.send(self.message, TextMessage::Text(text));
        ui.send(self.tools[TOOLS.len() - 1], WidgetMessage::Visibility(is_read_only));
    }

    /// The selected part's problem, or else the first.
    fn problem_to_tell(&self, selected: Part) -> Option<String> {
        let problem = self
            .problems
            .iter()
            .find(|problem| Part::of(problem) == selected)
            .or(self.problems.first())?;
        Some(format!("Problems: {}. {problem}", self.problems.len()))
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        self.debugger.on_ui_message(message, editor.engine.user_interfaces.first_mut());
        if let Some(OpenChart(path)) = message.data() {
            self.open(path, Part::Whole, editor);
        } else if let Some(&gesture) = message.data_from(self.canvas) {
            self.on_gesture(gesture, editor);
        } else if let Some(at) = self.tools.iter().position(|&tool| clicked(tool, message)) {
            self.use_tool(TOOLS[at].0, editor);
        } else if let Some(AssetSelectorMessage::Select(file)) =
            message.data().filter(|_| message.destination() == self.chooser)
        {
            if let Some(path) = editor.engine.resource_manager.resource_path(file) {
                self.open(&path, Part::Whole, editor);
            }
        }
        for file in self.reports.chosen(message) {
            self.load_report(&file);
        }
    }

    fn load_report(&mut self, file: &Path) {
        for (chart, counts) in
            transitions_in_report(file).inspect_err(|cause| Log::err(cause)).unwrap_or_default()
        {
            let known = self.debugger.reported.entry(chart).or_default();
            for (label, times) in counts {
                let most = known.entry(label).or_default();
                *most = times.max(*most);
            }
        }
    }

    fn on_gesture(&mut self, gesture: Gesture, editor: &mut Editor) {
        // The gesture's rows are those of what is shown.
        let is_current = |(open, _): &&(ChartSelection, PathBuf)| {
            contents(&open.chart).as_ref() == Some(&self.shown)
        };
        let Some((open, _)) = self.open.as_ref().filter(is_current) else { return };
        let (sender, layout) = (&editor.message_sender, Layout::of(&self.picture.diagram));
        let pinned = |name: &'static str, edit: &dyn Fn(&mut Statechart) -> Part| {
            open.change(name, sender, |chart| {
                edits::pin(chart, &layout);
                edit(chart)
            });
        };
        match gesture {
            Gesture::Select(pick) => {
                let wanted = ChartSelection { part: self.picture.part(pick), ..open.clone() };
                if editor.scenes.current_scene_entry_ref().selection.as_ref() != Some(&wanted) {
                    sender.do_command(open.select(wanted.part));
                }
            }
            Gesture::Move { shape, parent, at } => {
                pinned("Move State", &|chart| edits::move_state(chart, shape, parent, at))
            }
            Gesture::Add { parent, at } => {
                pinned("Add State", &|chart| edits::add_state(chart, parent, Some(at)))
            }
            Gesture::Connect { from, to } => {
                pinned("Add Transition", &|chart| edits::connect(chart, from, to))
            }
            Gesture::Delete => {
                open.change("Delete From Chart", sender, |chart| edits::delete(chart, open.part))
            }
        }
    }

    fn use_tool(&mut self, tool: Tool, editor: &mut Editor) {
        self.refresh(editor);
        let (file, sender) = (self.file(), editor.message_sender.clone());
        let (resources, ui) =
            (editor.engine.resource_manager.clone(), editor.engine.user_interfaces.first_mut());
        let open = self.open.clone();
        let state =
            open.as_ref().and_then(
                |(open, _)| if let Part::State(row) = open.part { Some(row) } else { None },
            );
        match (tool, open) {
            (Tool::Report, _) => self.reports.open(ui),
            (Tool::Forget, _) => self.debugger.forget_counts(),
            (Tool::Open, _) | (_, None) => {
                let icons = editor.asset_browser.preview_sender.clone();
                self.chooser = AssetSelectorWindowBuilder::build_for_type_and_open::<Statechart>(
                    None, icons, resources, ui,
                )
                .to_base();
            }
            (Tool::Fit, _) => Canvas::fit(self.canvas, ui),
            (Tool::Delete, _) => self.on_gesture(Gesture::Delete, editor),
            (Tool::Add, Some((open, _))) => {
                open.change("Add State", &sender, |chart| edits::add_state(chart, state, None))
            }
            (Tool::First, Some((open, _))) => {
                open.change("Make First", &sender, |chart| edits::make_first(chart, open.part))
            }
            (Tool::Tidy, Some((open, _))) => {
                Canvas::fit(self.canvas, ui);
                open.change("Tidy Chart", &sender, |chart| {
                    edits::tidy(chart);
                    open.part
                });
            }
            (Tool::Breakpoint, _) => state.into_iter().for_each(|row| {
                self.debugger.toggle_breakpoint(&file, &self.shown.states[row].name)
            }),
            (Tool::Convert, Some((_, path))) => self.convert(&path.with_extension("chart"), editor),
        }
    }

    fn convert(&mut self, path: &Path, editor: &mut Editor) {
        if path.exists() {
            return Log::err(format!(
                "There is a file {} already. Move or delete it first.",
                path.display()
            ));
        }
        match self.shown.save(path) {
            Ok(()) => self.open(path, Part::Whole, editor),
            Err(cause) => Log::err(format!("Cannot write {}: {cause}", path.display())),
        }
    }
}
