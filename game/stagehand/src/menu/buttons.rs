//! A screen's buttons: one focus for the pointer, the keyboard and the gamepad.

use super::{
    guard::Guard,
    prelude::*,
    style::{paint, Look},
    MenuStyle,
};
use crate::audio::AudioAccess;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        button::{Button, ButtonMessage},
        message::{MessageDirection, UiMessage},
        widget::WidgetMessage,
        UiNode, UserInterface,
    },
};

/// The ends of the names of the buttons that Left and Right press for the one that has the focus.
const LESS: &str = "-less";
const MORE: &str = "-more";

#[derive(Debug, Clone)]
struct Entry {
    name: String,
    widget: Handle<UiNode>,
    is_enabled: bool,
    /// Whether Left and Right are for it, and do not move the focus.
    is_adjustable: bool,
    can_focus: bool,
}

/// An open screen whose buttons work by mouse, keyboard and gamepad. Up and down go through them in
/// the order of the file. With the focus on `music`, left and right press `music-less` and
/// `music-more` if the file has those. The default one is closed.
///
/// ```
/// use fyrox_stagehand::{menu::Menu, prelude::*, screen::ScreenResource};
///
/// status! {
///     /// Shows the credits.
///     Credits "6f3b2a1c-8d4e-4b7a-9c21-5e0f7d3a9b13" {
///         /// A .ui file with a button named back.
///         screen: Option<ScreenResource>,
///     }
///     running {
///         menu: Menu,
///     }
/// }
///
/// impl Status for Credits {
///     fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
///         self.menu = Menu::open(&self.screen, ctx).with_back("back");
///         Ok(())
///     }
///
///     fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
///         if self.menu.update(ctx).as_deref() == Some("back") {
///             ctx.statuses().pop();
///         }
///         Ok(())
///     }
/// }
/// ```
#[derive(Debug, Clone, Default)]
pub struct Menu {
    screen: Screen,
    style: Option<MenuStyle>,
    entries: Vec<Entry>,
    focus: usize,
    is_painted: bool,
    shortcuts: Vec<(MenuInput, String)>,
    /// The button that the mouse went down on, while this menu was there to see it.
    mouse_down: Option<usize>,
    /// The engine clicks a button at any release over it, even of a button held since before.
    stray_release: Option<usize>,
    guard: Option<Guard>,
}

impl Menu {
    /// Opens a `.ui` file as [`Screen::open`] does, and makes the input's context `menu` meanwhile.
    pub fn open(file: &Option<ScreenResource>, ctx: &mut ScriptContext) -> Self {
        let screen = Screen::open(file, ctx);
        ctx.controls().open_menu(&screen);
        let mut menu = Self { screen, style: ctx.menus().style(), ..Self::default() };
        let ui = ctx.screens().ui();
        if let Ok(ui) = ctx.user_interfaces.try_get(ui) {
            menu.find_buttons(ui);
        }
        menu
    }

    /// Has Escape, Start and the pad's East button press this button.
    #[must_use]
    pub fn with_back(self, button: &str) -> Self {
        self.with_shortcut(MenuInput::Back, button).with_shortcut(MenuInput::Pause, button)
    }

    /// Has `input` press this button, wherever the focus is.
    #[must_use]
    pub fn with_shortcut(mut self, input: MenuInput, button: &str) -> Self {
        self.shortcuts.push((input, button.to_owned()));
        self
    }

    /// The screen, to set its texts and to show and hide its widgets. The focus skips hidden buttons.
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// The name of the button that has the focus.
    pub fn focused(&self) -> &str {
        self.entries.get(self.focus).map_or("", |entry| &entry.name)
    }

    /// Moves the focus to a button.
    pub fn focus(&mut self, button: &str) {
        self.focus = self.place_of(button).unwrap_or(self.focus);
        self.is_painted = false;
    }

    /// A disabled button is dim, and pressing it only warns.
    pub fn set_enabled(&mut self, button: &str, enabled: bool) {
        if let Some(at) = self.place_of(button) {
            self.entries[at].is_enabled = enabled;
            self.is_painted = false;
        }
    }

    /// Shows a button that destroys something. If the pointer is there, it appears to one side.
    pub fn show_destructive(&mut self, button: &str) {
        if let Some(old) = self.guard.take() {
            old.undo(&self.screen);
        }
        self.guard = Some(Guard::new(self.screen.widget(button), &self.screen));
    }

    /// Hides or shows the whole screen, as while another is above it.
    pub fn set_visible(&self, visible: bool) {
        self.screen.send_to(self.screen.root(), WidgetMessage::Visibility(visible));
    }

    /// Call it in every frame. Returns the name of the enabled button that was pressed.
    pub fn update(&mut self, ctx: &mut ScriptContext) -> Option<String> {
        let (screens, before) = (ctx.screens(), self.focus);
        let inputs = ctx.controls().menu_inputs(&self.screen);
        let ui =
            ctx.user_interfaces.try_get(screens.ui()).ok().filter(|_| self.screen.is_open())?;
        if let Some(guard) = &mut self.guard {
            guard.update(&self.screen, screens.scale(), ui);
        }
        let mut pressed = None;
        for message in screens.messages().iter() {
            pressed = self.follow_pointer(message, ui).or(pressed);
        }
        let is_hidden = !self.can_focus(self.focus, ui);
        if is_hidden {
            self.step(1, ui);
        }
        for input in inputs {
            pressed = self.follow_input(input, ui).or(pressed);
        }
        if self.focus != before || !std::mem::replace(&mut self.is_painted, true) {
            for (at, entry) in self.entries.iter().enumerate().filter(|(_, it)| it.can_focus) {
                let look = Look { has_focus: at == self.focus, is_enabled: entry.is_enabled };
                paint(entry.widget, look, self.style.as_ref(), ui);
            }
        }
        let place = pressed.as_deref().and_then(|name| self.place_of(name));
        let is_denied = place.is_some_and(|at| !self.entries[at].is_enabled);
        if let Some(style) = &self.style {
            match &pressed {
                Some(_) if is_denied => ctx.audio().play(&style.denied, 1.0),
                Some(_) => ctx.audio().play(&style.click, 1.0),
                None if self.focus != before && !is_hidden => ctx.audio().play(&style.tick, 1.0),
                None => (),
            }
        }
        pressed.filter(|_| !is_denied)
    }

    /// Call again after adding or renaming buttons.
    pub(super) fn find_buttons(&mut self, ui: &UserInterface) {
        self.entries.clear();
        let mut widgets = vec![self.screen.root()];
        while let Some(widget) = widgets.pop() {
            let Ok(node) = ui.try_get_node(widget) else { continue };
            if node.cast::<Button>().is_none() {
                widgets.extend(node.children().iter().rev());
            } else if !node.name().is_empty() {
                let name = node.name().to_owned();
                let owner = name.strip_suffix(LESS).or(name.strip_suffix(MORE));
                self.entries.push(Entry {
                    can_focus: !owner.is_some_and(|owner| self.screen.has(owner)),
                    is_adjustable: self.screen.has(&format!("{name}{MORE}")),
                    is_enabled: true,
                    name,
                    widget,
                });
            }
        }
        self.is_painted = false;
    }

    /// Has Left and Right press `<button>-less` and `<button>-more`, which the file need not have.
    pub(super) fn make_adjustable(&mut self, button: &str) {
        if let Some(at) = self.place_of(button) {
            self.entries[at].is_adjustable = true;
        }
    }

    fn place_of(&self, button: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.name == button)
    }

    fn can_focus(&self, at: usize, ui: &UserInterface) -> bool {
        self.entries.get(at).is_some_and(|entry| {
            let root = self.screen.root();
            let mut hides = |widget: &UiNode| !widget.visibility() && widget.handle() != root;
            entry.can_focus && ui.find_up(entry.widget, &mut hides).is_none()
        })
    }

    fn follow_pointer(&mut self, message: &UiMessage, ui: &UserInterface) -> Option<String> {
        if message.direction() != MessageDirection::FromWidget {
            return None;
        }
        let (button, _) =
            ui.find_up(message.destination(), &mut |it| it.cast::<Button>().is_some())?;
        let at = self.entries.iter().position(|entry| entry.widget == button)?;
        match message.data() {
            Some(WidgetMessage::MouseMove { .. }) if self.entries[at].can_focus => self.focus = at,
            Some(WidgetMessage::MouseDown { .. }) => self.mouse_down = Some(at),
            Some(WidgetMessage::MouseUp { .. }) => {
                self.stray_release = (self.mouse_down.take() != Some(at)).then_some(at);
            }
            // With the engine's own focus, Enter would press that button as well as ours.
            Some(WidgetMessage::Focus) => self.screen.send_to(button, WidgetMessage::Unfocus),
            _ => (),
        }
        let is_click = matches!(message.data(), Some(ButtonMessage::Click));
        (is_click && self.stray_release.take() != Some(at)).then(|| self.entries[at].name.clone())
    }

    fn follow_input(&mut self, input: MenuInput, ui: &UserInterface) -> Option<String> {
        if let Some((_, button)) = self.shortcuts.iter().find(|(own, _)| *own == input) {
            return Some(button.clone());
        }
        let entry = self.entries.get(self.focus).filter(|_| self.can_focus(self.focus, ui))?;
        match input {
            MenuInput::Confirm => return Some(entry.name.clone()),
            MenuInput::Left if entry.is_adjustable => return Some(entry.name.clone() + LESS),
            MenuInput::Right if entry.is_adjustable => return Some(entry.name.clone() + MORE),
            MenuInput::Left => self.step_sideways(-1.0, ui),
            MenuInput::Right => self.step_sideways(1.0, ui),
            MenuInput::Up => self.step(self.entries.len() - 1, ui),
            MenuInput::Down => self.step(1, ui),
            _ => (),
        }
        None
    }

    /// Goes round the buttons by `stride` until one can have the focus.
    fn step(&mut self, stride: usize, ui: &UserInterface) {
        let count = self.entries.len();
        let mut order = (1..=count).map(|turns| (self.focus + turns * stride) % count);
        self.focus = order.find(|&at| self.can_focus(at, ui)).unwrap_or(self.focus);
    }

    /// Goes to the nearest button of the same row, on the side of this sign.
    fn step_sideways(&mut self, sign: f32, ui: &UserInterface) {
        let bounds = |at: usize| {
            ui.try_get_node(self.entries[at].widget)
                .map(|it| it.screen_bounds())
                .unwrap_or_default()
        };
        let own = bounds(self.focus);
        let offset = |at: usize| bounds(at).center() - own.center();
        let beside = (0..self.entries.len()).filter(|&at| {
            self.can_focus(at, ui)
                && offset(at).y.abs() < own.h() / 2.0
                && offset(at).x * sign > 0.0
        });
        let nearest =
            beside.min_by(|&one, &other| offset(one).norm().total_cmp(&offset(other).norm()));
        self.focus = nearest.unwrap_or(self.focus);
    }
}
