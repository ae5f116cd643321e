//! The editor plugin: the window that holds the panels, and the course of a Play.

use crate::{
    charts::ChartWindow,
    dock::{self, Dock},
    effects_panel::EffectsPanel,
    game_errors::GameErrors,
    live_fields::LiveFields,
    machine_field, open_scene,
    play::Play,
    pools_panel::PoolsPanel,
    preview::Preview,
    problems_panel::ProblemsPanel,
    statuses::StatusesPanel,
    widgets::*,
};
use fyrox::{
    core::uuid::uuid,
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        button::{Button, ButtonContent, ButtonMessage},
        decorator::DecoratorMessage,
        grid::{Column, GridBuilder, Row},
        menu::MenuItemMessage,
        message::UiMessage,
        widget::{WidgetBuilder, WidgetMessage},
        window::{WindowBuilder, WindowTitle},
    },
};
use fyrox_stagehand::{monitor::Figures, testing::OwnChecks};
use fyroxed_base::{menu::create_menu_item, plugin::EditorPlugin, Editor, Message, Mode};
use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

/// How often the link is read and the panels are redrawn when nothing else asks for it.
const INTERVAL: Duration = Duration::from_millis(150);

const TABS: [&str; 4] = ["Pools", "Effects", "Statuses", "Problems"];

pub(crate) struct StagehandWindow {
    boot_scene: Option<PathBuf>,
    own_checks: OwnChecks,
    window: Widget,
    dock: Dock,
    menu_item: Widget,
    /// The menu's item and the button that show the Chart window.
    chart_openers: [Widget; 2],
    charts: ChartWindow,
    tabs: [Widget; 4],
    pools: PoolsPanel,
    effects: EffectsPanel,
    live_fields: LiveFields,
    statuses: StatusesPanel,
    problems: ProblemsPanel,
    game_errors: GameErrors,
    problem_count: usize,
    preview: Preview,
    play: Option<Play>,
    /// The link for the game that is being built.
    next_play: Option<Play>,
    figures: Figures,
    scene_changed: bool,
    introduced: bool,
    last_refresh: Instant,
}

impl StagehandWindow {
    pub fn new(boot_scene: Option<PathBuf>, own_checks: OwnChecks) -> Self {
        Self {
            boot_scene,
            own_checks,
            window: Widget::NONE,
            dock: Dock::default(),
            menu_item: Widget::NONE,
            chart_openers: Default::default(),
            charts: ChartWindow::default(),
            tabs: Default::default(),
            pools: PoolsPanel::default(),
            effects: EffectsPanel::default(),
            live_fields: LiveFields::default(),
            statuses: StatusesPanel::default(),
            problems: ProblemsPanel::default(),
            game_errors: GameErrors::listen(),
            problem_count: 0,
            preview: Preview::default(),
            play: None,
            next_play: None,
            figures: Figures::default(),
            scene_changed: true,
            introduced: false,
            last_refresh: Instant::now(),
        }
    }

    fn panels(&self) -> [Widget; 4] {
        [self.pools.root, self.effects.root, self.statuses.root, self.problems.root]
    }

    fn show_tab(&self, chosen: usize, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        for (at, panel) in self.panels().into_iter().enumerate() {
            ui.send(panel, WidgetMessage::Visibility(at == chosen));
            if let Ok(tab) = ui.try_get_of_type::<Button>(self.tabs[at]) {
                ui.send(*tab.decorator, DecoratorMessage::Select(at == chosen));
            }
        }
    }

    fn listen(&mut self, editor: &mut Editor) {
        if let Some(play) = &mut self.play {
            self.charts.exchange(&mut play.debugger, editor);
        }
        if let Some(figures) = self.play.as_mut().and_then(|play| play.exchange(editor)) {
            figures.scenes.iter().for_each(|scene| self.pools.measured.take_in(scene));
            self.figures = figures;
        }
    }

    fn begin_play(&mut self, play: Play, editor: &mut Editor) {
        self.play = Some(play);
        self.live_fields.begin_play(editor);
        self.pools.measured.begin_play();
        self.charts.begin_play(editor);
        self.game_errors.begin_play();
        self.figures = Figures::default();
        self.scene_changed = true;
        self.pools
            .say("Measuring. A size that you change in the inspector reaches the game.", editor);
    }

    fn end_play(&mut self, editor: &mut Editor) {
        self.listen(editor);
        self.charts.end_play(editor);
        self.live_fields.end_play(editor);
        if self.play.take().is_some() && self.figures.pools.len() + self.figures.swarms.len() > 0 {
            self.pools.say("These are the figures of this scene's last Play.", editor);
        }
    }

    fn check(&mut self, editor: &mut Editor) {
        let count = self.problems.refresh(self.own_checks, &self.game_errors.lines, editor);
        if std::mem::replace(&mut self.problem_count, count) != count {
            let text =
                if count == 0 { TABS[3].to_owned() } else { format!("{} ({count})", TABS[3]) };
            editor
                .engine
                .user_interfaces
                .first()
                .send(self.tabs[3], ButtonMessage::Content(ButtonContent::text(text)));
        }
    }
}

impl EditorPlugin for StagehandWindow {
    fn on_start(&mut self, editor: &mut Editor) {
        self.live_fields = LiveFields::new(editor);
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        (self.pools, self.statuses, self.problems) =
            (PoolsPanel::new(ctx), StatusesPanel::new(ctx), ProblemsPanel::new(ctx));
        self.effects = EffectsPanel::new(ctx);
        self.tabs = TABS.map(|tab| button(&format!("stagehand-tab-{tab}"), tab, 110.0, tab, ctx));
        self.charts = ChartWindow::new(ctx);
        let chart_button = button(
            "stagehand-open-chart",
            "Chart…",
            110.0,
            "Open the window that draws and debugs charts.",
            ctx,
        );
        let chart_item = create_menu_item(
            "Chart",
            uuid!("3f0c6f0e-51b7-4b53-9a55-6f1d0a7c9001"),
            Vec::new(),
            ctx,
        );
        self.chart_openers = [chart_item.to_base(), chart_button];
        let panels = WidgetBuilder::new().on_row(1).with_children(self.panels());
        let panels = GridBuilder::new(panels)
            .add_row(Row::stretch())
            .add_column(Column::stretch())
            .build(ctx);
        let content = GridBuilder::new(
            WidgetBuilder::new()
                .with_child(row(
                    WidgetBuilder::new(),
                    self.tabs.into_iter().chain([chart_button]),
                    ctx,
                ))
                .with_child(panels),
        );
        let content = content
            .add_rows(vec![Row::auto(), Row::stretch()])
            .add_column(Column::stretch())
            .build(ctx);
        let window = WindowBuilder::new(named(dock::WINDOW));
        let window = window
            .with_title(WindowTitle::text("Stagehand"))
            .with_tab_label("Stagehand")
            .with_content(content);
        self.window = window.open(false).build(ctx).to_base();
        let item = create_menu_item(
            "Stagehand",
            uuid!("3f0c6f0e-51b7-4b53-9a55-6f1d0a7c9000"),
            Vec::new(),
            ctx,
        );
        ui[item].set_name("stagehand-open");
        self.menu_item = item.to_base();
        ui.send(editor.menu.utils_menu.menu, MenuItemMessage::AddItem(item));
        ui.send(editor.menu.utils_menu.menu, MenuItemMessage::AddItem(chart_item));
        machine_field::register(editor);
        self.statuses.list_scripts(editor);
        self.show_tab(0, editor);
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.charts.refresh(editor);
        self.statuses.refresh(&self.figures, editor);
        self.scene_changed = true;
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.preview.stop(editor);
        self.scene_changed = true;
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        match editor.mode {
            Mode::Build { play_after_build: true, .. } => {
                self.next_play = Play::prepare(editor);
                if let Some(play) = &mut self.next_play {
                    self.charts.prepare_play(&mut play.debugger);
                }
            }
            Mode::Build { .. } => (),
            Mode::Play { .. } => {
                Play::withdraw(editor);
                // With none, this is the same game after a build.
                if let Some(play) = self.next_play.take() {
                    self.begin_play(play, editor);
                }
            }
            Mode::Edit => {
                Play::withdraw(editor);
                self.next_play = None;
                if !Play::resume(editor) {
                    self.end_play(editor);
                }
            }
        }
    }

    fn on_exit(&mut self, _: &mut Editor) {
        self.pools.measured.save();
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let chosen = |item: Widget| {
            message.destination() == item && matches!(message.data(), Some(MenuItemMessage::Click))
        };
        if chosen(self.menu_item) {
            Dock::reveal(self.window, editor);
        } else if chosen(self.chart_openers[0]) || clicked(self.chart_openers[1], message) {
            self.charts.reveal(editor);
        } else if let Some(tab) = self.tabs.iter().position(|&tab| clicked(tab, message)) {
            self.show_tab(tab, editor);
        }
        self.pools.on_ui_message(message, &mut self.preview, editor);
        self.effects.on_ui_message(message, editor);
        if self.play.is_some() {
            self.live_fields.on_ui_message(message, editor);
        }
        self.problems.on_ui_message(message, &mut self.charts, editor);
        self.statuses.on_ui_message(message, editor);
        self.charts.on_ui_message(message, editor);
    }

    /// A command may reserve the handles that a preview would hold.
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if open_scene::is_command(message) {
            self.preview.stop(editor);
        } else if let Message::SelectionChanged { .. } = message {
            self.charts.follow_selection(editor);
        }
    }

    /// This keeps the editor updating while the game's window has the focus.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.preview.is_playing() || self.play.is_some()
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.preview.update(editor);
        if self.last_refresh.elapsed() < INTERVAL {
            return;
        }
        self.last_refresh = Instant::now();
        let laid_out =
            editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first()).w() > 1.0;
        self.dock.remember(editor);
        if !self.introduced && laid_out {
            self.introduced = true;
            let boot_scene = self.boot_scene.as_ref().filter(|path| path.is_file());
            self.statuses.boot_scene =
                boot_scene.and_then(|path| editor.engine.resource_manager.try_request(path));
            self.dock.arrange(editor);
        }
        let is_playing = matches!(editor.mode, Mode::Play { .. });
        self.listen(editor);
        if is_playing {
            Play::unlock_inspector(editor);
            if let Some(play) = &mut self.play {
                self.live_fields.exchange(self.scene_changed, &mut play.tuner, editor);
            }
        }
        if self.play.is_none() {
            self.pools.measured.save();
        }
        let has_new_errors = self.game_errors.read(is_playing);
        if std::mem::take(&mut self.scene_changed) || has_new_errors {
            self.check(editor);
        }
        self.pools.refresh(editor);
        let measures = self.pools.measured.of_open_scene(editor);
        self.effects.refresh(measures.map_or(&[], |measures| &measures.effects), editor);
        self.charts.refresh(editor);
        self.statuses.refresh(&self.figures, editor);
    }
}
