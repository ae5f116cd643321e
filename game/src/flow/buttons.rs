//! A screen's buttons: one focus for the pointer, the keyboard and the gamepad, with its sounds.

use super::prelude::*;
use fyrox::{
    core::color::Color,
    gui::{brush::Brush, button::Button, widget::WidgetMessage, UserInterface},
    scene::sound::SoundBufferResource,
};

script! {
    /// How the buttons of every menu look and sound.
    MenuStyle "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1000" {
        /// The fill of a button.
        fill: Color = Color::from_rgba(35, 31, 74, 235),
        /// The fill of the button that has the focus.
        focus_fill: Color = Color::opaque(255, 207, 74),
        /// The label of a button.
        label: Color = Color::opaque(236, 233, 255),
        /// The label of the button that has the focus.
        focus_label: Color = Color::opaque(20, 18, 43),
        /// The fill of a disabled button that has the focus.
        disabled_focus_fill: Color = Color::opaque(84, 78, 130),
        /// The label of a disabled button.
        disabled_label: Color = Color::opaque(128, 122, 170),
        /// Played when the focus moves.
        tick: Option<SoundBufferResource>,
        /// Played when a button is pressed.
        click: Option<SoundBufferResource>,
        /// Played when a disabled button is pressed.
        denied: Option<SoundBufferResource>,
    }
}

impl ScriptTrait for MenuStyle {}

#[derive(Debug, Clone)]
struct Entry {
    name: String,
    enabled: bool,
    shown: bool,
}

/// An open screen with buttons. Up and down go through them in the order given.
#[derive(Debug, Clone, Default)]
pub(super) struct Buttons {
    pub screen: Screen,
    style: MenuStyle,
    entries: Vec<Entry>,
    focus: usize,
    painted: bool,
}

impl Buttons {
    pub fn open(file: &Option<ScreenResource>, names: &[&str], ctx: &mut ScriptContext) -> Self {
        let style = ctx
            .scene
            .graph
            .linear_iter()
            .find_map(|node| node.try_get_script::<MenuStyle>())
            .cloned();
        let entry = |name: &&str| Entry { name: (*name).to_owned(), enabled: true, shown: true };
        Self {
            screen: Screen::open(file, ctx),
            style: style.unwrap_or_default(),
            entries: names.iter().map(entry).collect(),
            ..Self::default()
        }
    }

    pub fn focused(&self) -> &str {
        self.entries.get(self.focus).map_or("", |entry| &entry.name)
    }

    pub fn focus(&mut self, name: &str) {
        self.focus = self.entries.iter().position(|entry| entry.name == name).unwrap_or(self.focus);
        self.painted = false;
    }

    pub fn set_enabled(&mut self, name: &str, enabled: bool) {
        self.entries
            .iter_mut()
            .filter(|entry| entry.name == name)
            .for_each(|entry| entry.enabled = enabled);
        self.painted = false;
    }

    pub fn set_shown(&mut self, name: &str, shown: bool) {
        self.entries
            .iter_mut()
            .filter(|entry| entry.name == name)
            .for_each(|entry| entry.shown = shown);
        self.screen.set_visible(name, shown);
    }

    /// The name of the enabled button that was pressed in this frame. Buttons of the screen that are
    /// not in the order of focus count too.
    pub fn update(&mut self, ctx: &mut ScriptContext) -> Option<String> {
        let (actions, screens, before) = (ctx.actions(), ctx.screens(), self.focus);
        ctx.input().set_bindings(input::MENUS);
        let ui = ctx.user_interfaces.try_get(screens.ui()).ok()?;
        let mut pressed = None;
        for message in screens.messages().iter() {
            if let Some(WidgetMessage::MouseMove { .. }) = message.data() {
                let under = |entry: &Entry| {
                    let button = self.screen.widget(&entry.name);
                    ui.is_valid_handle(button)
                        && ui.has_descendant_or_equal(message.destination(), button)
                };
                self.focus = self.entries.iter().position(under).unwrap_or(self.focus);
            }
            pressed = self.screen.clicked(message).map(str::to_owned).or(pressed);
        }
        let count = self.entries.len();
        for (action, step) in [(Action::Back, 1), (Action::Forward, count.saturating_sub(1))] {
            let mut order = (1..=count).map(|turns| (self.focus + turns * step) % count);
            let next =
                order.find(|&at| self.entries[at].shown).filter(|_| actions.pressed_now(action));
            self.focus = next.unwrap_or(self.focus);
        }
        if actions.pressed_now(Action::Jump) {
            pressed = self
                .entries
                .get(self.focus)
                .filter(|entry| entry.shown)
                .map(|entry| entry.name.clone());
        }
        if self.focus != before || !std::mem::replace(&mut self.painted, true) {
            self.paint(ui);
        }
        let denied = self
            .entries
            .iter()
            .any(|entry| Some(&entry.name) == pressed.as_ref() && !entry.enabled);
        match &pressed {
            Some(_) => {
                ctx.audio().play(if denied { &self.style.denied } else { &self.style.click }, 1.0)
            }
            None if self.focus != before => self.tick(ctx),
            None => (),
        }
        pressed.filter(|_| !denied)
    }

    pub fn tick(&self, ctx: &mut ScriptContext) {
        ctx.audio().play(&self.style.tick, 1.0);
    }

    fn paint(&self, ui: &UserInterface) {
        let style = &self.style;
        for (at, entry) in self.entries.iter().enumerate() {
            let (fill, label) = match (at == self.focus, entry.enabled) {
                (true, true) => (*style.focus_fill, *style.focus_label),
                (true, false) => (*style.disabled_focus_fill, *style.label),
                (false, true) => (*style.fill, *style.label),
                (false, false) => (*style.fill, *style.disabled_label),
            };
            if let Ok(button) = ui.try_get_of_type::<Button>(self.screen.widget(&entry.name)) {
                self.screen.send_to(
                    *button.decorator,
                    WidgetMessage::Background(Brush::Solid(fill).into()),
                );
                self.screen.send_to(
                    *button.content,
                    WidgetMessage::Foreground(Brush::Solid(label).into()),
                );
            }
        }
    }
}
