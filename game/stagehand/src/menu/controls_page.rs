//! The page of the settings on which the player rebinds the actions.

use super::{prelude::*, Question};
use crate::{
    input::{Controls, DeviceKind, Rebound},
    screen::PointerMessage,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{text::TextMessage, widget::WidgetMessage, UiNode, UserInterface},
};

/// Before an action's name, the name of its button.
const PREFIX: &str = "rebind-";

/// For a file whose `rows` or `row-template` sets no size.
const USUAL_ROWS: usize = 10;

#[derive(Debug, Clone)]
struct Row {
    action: String,
    label: String,
    button: Handle<UiNode>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct ControlsPage {
    menu: Menu,
    rows: Vec<Row>,
    rows_a_page: usize,
    page: usize,
    is_listening: bool,
    question: Option<Question>,
}

impl ControlsPage {
    pub fn open(file: &Option<ScreenResource>, ctx: &mut ScriptContext) -> Self {
        let file = built_in::CONTROLS.unless(file, ctx.resource_manager);
        let menu = Menu::open(&file, ctx).with_back("back");
        let mut page = Self { menu, rows_a_page: USUAL_ROWS, ..Self::default() };
        let (controls, ui) = (ctx.controls(), ctx.screens().ui());
        if let Ok(ui) = ctx.user_interfaces.try_get_mut(ui) {
            page.add_rows(&controls, ui);
            page.show_rows(&controls, ui);
        }
        page.turn_to(0);
        page.tell(None);
        page
    }

    /// Returns whether it has closed.
    pub fn update(
        &mut self,
        question_file: &Option<ScreenResource>,
        ctx: &mut ScriptContext,
    ) -> bool {
        let controls = ctx.controls();
        if self.is_listening {
            let Some(outcome) = controls.take_rebinding() else { return false };
            self.is_listening = false;
            self.menu.screen().set_visible("listening", false);
            self.tell(outcome.ok().map(|rebound| self.describe(&rebound, &controls)));
        } else if let Some(question) = &mut self.question {
            let Some(is_yes) = question.update(ctx) else { return false };
            self.question = None;
            self.menu.set_visible(true);
            if is_yes {
                controls.restore_defaults();
                self.tell(None);
            }
        } else {
            self.reveal_for_replay(ctx);
            let Some(button) = self.menu.update(ctx) else { return !self.menu.screen().is_open() };
            self.press(&button, question_file, ctx);
        }
        let ui = ctx.screens().ui();
        if let Ok(ui) = ctx.user_interfaces.try_get(ui) {
            self.show_rows(&controls, ui);
        }
        !self.menu.screen().is_open()
    }

    fn press(
        &mut self,
        button: &str,
        question_file: &Option<ScreenResource>,
        ctx: &mut ScriptContext,
    ) {
        let (screen, controls) = (self.menu.screen().clone(), ctx.controls());
        if let Some(action) = button.strip_prefix(PREFIX) {
            controls.listen_for(action);
            self.is_listening = true;
            let cancel = controls.menu_prompt(MenuInput::Pause);
            let label = self.label_of(action);
            let request = screen.say("Press a control for {0}.\n{1} cancels.", &[&label, &cancel]);
            screen.set_text("listening-text", request);
            screen.set_visible("listening", true);
        }
        match button {
            "back" => screen.close(),
            "previous" => self.turn_to(self.page + self.pages() - 1),
            "next" => self.turn_to(self.page + 1),
            "defaults" => {
                let question = screen.say("Restore every control to its default?", &[]);
                self.menu.set_visible(false);
                self.question = Some(Question::ask(question_file, &question, ctx));
            }
            _ => (),
        }
    }

    fn add_rows(&mut self, controls: &Controls, ui: &mut UserInterface) {
        let screen = self.menu.screen().clone();
        let (template, list) = (screen.widget("row-template"), screen.widget("rows"));
        let (Ok(row), Ok(room)) = (ui.try_get_node(template), ui.try_get_node(list)) else {
            return;
        };
        let margins = row.margin().axes_margin();
        let columns = (room.width() / (row.width() + margins.x)) as usize;
        let lines = (room.height() / (row.height() + margins.y)) as usize;
        self.rows_a_page = if lines == 0 { USUAL_ROWS } else { columns.max(1) * lines };

        for action in controls.map().actions.into_iter().filter(|it| !it.label.is_empty()) {
            let button = ui.copy_node(template);
            ui.link_nodes(button, list, false);
            ui.node_mut(button).set_name(format!("{PREFIX}{}", action.name));
            self.rows.push(Row {
                label: screen.say(&action.label, &[]),
                action: action.name,
                button,
            });
        }
        screen.set_visible("row-template", false);
        self.menu.find_buttons(ui);
        if let Some(first) = self.rows.first() {
            self.menu.focus(&format!("{PREFIX}{}", first.action));
        }
    }

    fn show_rows(&self, controls: &Controls, ui: &UserInterface) {
        for Row { action, label, button } in &self.rows {
            let texts = [
                ("action", label.clone()),
                ("keyboard", controls.prompt_on(action, DeviceKind::Keyboard)),
                ("pad", controls.prompt_on(action, DeviceKind::Pad)),
            ];
            for (part, text) in texts {
                if let Some((widget, _)) = ui.find_by_name(*button, part) {
                    self.menu.screen().send_to(widget, TextMessage::Text(text));
                }
            }
        }
    }

    fn pages(&self) -> usize {
        self.rows.len().div_ceil(self.rows_a_page).max(1)
    }

    fn turn_to(&mut self, page: usize) {
        self.page = page % self.pages();
        let screen = self.menu.screen();
        for (at, row) in self.rows.iter().enumerate() {
            let is_shown = at / self.rows_a_page == self.page;
            screen.send_to(row.button, WidgetMessage::Visibility(is_shown));
        }
        screen.set_visible("previous", self.pages() > 1);
        screen.set_visible("next", self.pages() > 1);
    }

    fn reveal_for_replay(&mut self, ctx: &mut ScriptContext) {
        for message in ctx.screens().messages().iter() {
            let Some(PointerMessage::Reveal(name)) = message.data() else { continue };
            let is_named = |row: &Row| name.strip_prefix(PREFIX) == Some(&row.action);
            if let Some(at) = self.rows.iter().position(is_named) {
                self.turn_to(at / self.rows_a_page);
            }
        }
    }

    fn tell(&self, news: Option<String>) {
        let screen = self.menu.screen();
        let usual = || screen.say("Choose an action to change its control.", &[]);
        screen.set_text("hint", news.unwrap_or_else(usual));
    }

    fn label_of<'a>(&'a self, action: &'a str) -> &'a str {
        self.rows.iter().find(|row| row.action == action).map_or(action, |row| &row.label)
    }

    fn describe(&self, rebound: &Rebound, controls: &Controls) -> String {
        let screen = self.menu.screen();
        let label = self.label_of(&rebound.action);
        let control = controls.prompt_on(&rebound.action, rebound.device);
        let Some(loser) = rebound.taken_from.first() else {
            return screen.say("{0} is now {1}.", &[&label, &control]);
        };
        let (other, given) = (self.label_of(loser), controls.prompt_on(loser, rebound.device));
        if controls.is_bound_on(loser, rebound.device) {
            return screen.say(
                "{0} is now {1}. {2} had that, and is now {3}.",
                &[&label, &control, &other, &given],
            );
        }
        screen.say("{0} is now {1}. {2} had that, and needs another.", &[&label, &control, &other])
    }
}
