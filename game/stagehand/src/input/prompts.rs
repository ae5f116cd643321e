//! What a control is called on the screen, and the texts that follow the bindings.

use super::{
    controls::State,
    source::{Chord, Pad, Source, Stick},
    Controls, DeviceKind, MenuInput,
};
use fyrox::{
    core::pool::Handle,
    event::MouseButton,
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::{
        text::{Text, TextMessage},
        UiContainer, UiNode, UserInterface,
    },
    keyboard::KeyCode,
};

/// Stands for the control of an action that has none.
const UNBOUND: &str = "—";

#[derive(Default)]
pub(super) struct Prompts {
    /// What each key has typed. No platform tells that before the key is pressed.
    layout: FxHashMap<KeyCode, String>,
    /// The texts of `.ui` files that may name an action, as the files have them.
    templates: Vec<(Handle<UiNode>, String)>,
    is_outdated: bool,
}

impl Prompts {
    pub fn outdate(&mut self) {
        self.is_outdated = true;
    }

    pub fn learn(&mut self, key: KeyCode, typed: &str) {
        let name = format!("{key:?}");
        // A French keyboard's digits type other signs, but have their digits on them too.
        if name.starts_with("Digit") || name.starts_with("Numpad") || typed.trim().is_empty() {
            return;
        }
        let upper = typed.to_uppercase();
        let cap = if upper.chars().count() == 1 { upper } else { typed.to_owned() };
        self.is_outdated |= self.layout.insert(key, cap.clone()) != Some(cap);
    }
}

impl Controls {
    /// What to show for an action, such as "Space" or "A", on the device that the first player last
    /// used. In the texts of a `.ui` file, `{jump}` becomes this by itself.
    pub fn prompt(&self, action: impl AsRef<str>) -> String {
        self.player(0).prompt(action)
    }

    /// Like [`Self::prompt`], for one kind of device.
    pub fn prompt_on(&self, action: impl AsRef<str>, device: DeviceKind) -> String {
        self.state().prompt(action.as_ref(), device)
    }

    /// What to show for a menu's control, on the device that was last used.
    pub fn menu_prompt(&self, input: MenuInput) -> String {
        let state = self.state();
        let input = match (input, state.last_device) {
            (MenuInput::Back, DeviceKind::Keyboard) => MenuInput::Pause,
            _ => input,
        };
        let source = input.sources().iter().find(|source| source.kind() == state.last_device);
        source.map_or(UNBOUND.to_owned(), |&source| state.label(source))
    }

    /// Fills in the prompts of a screen that has just opened, and keeps them up to date.
    pub(crate) fn adopt_prompts(&self, root: Handle<UiNode>, ui: &UserInterface) {
        let mut state = self.state();
        for (handle, widget) in ui.traverse_iter(root) {
            let Some(text) = widget.cast::<Text>().filter(|it| it.text().contains('{')) else {
                continue;
            };
            let template = text.text();
            text.formatted_text.borrow_mut().set_text(state.fill(&template));
            state.prompts.templates.push((handle, template));
        }
    }
}

impl State {
    pub fn prompt(&self, action: &str, device: DeviceKind) -> String {
        let Some(chord) = self.shown_chord(action, device) else {
            return UNBOUND.to_owned();
        };
        let labels: Vec<String> = chord.sources().iter().map(|&it| self.label(it)).collect();
        labels.join("+")
    }

    pub fn refresh_prompts(&mut self, uis: &UiContainer) {
        let Ok(ui) = uis.try_get(self.screens.ui()) else { return };
        self.prompts.templates.retain(|&(widget, _)| ui.is_valid_handle(widget));
        if std::mem::take(&mut self.prompts.is_outdated) {
            for (widget, template) in &self.prompts.templates {
                let filled = self.fill(template);
                if filled != *template {
                    ui.send(*widget, TextMessage::Text(filled));
                }
            }
        }
    }

    /// Braces that hold no action's name stay as they are.
    fn fill(&self, template: &str) -> String {
        crate::screen::fill_braces(template, |name| {
            let actions: Vec<&str> = name.split(' ').collect();
            let are_actions = actions.iter().all(|action| self.scheme.map.has_action(action));
            are_actions.then(|| self.joint_prompt(&actions, self.players[0].device))
        })
    }

    /// "W A S D", or one word for several directions of one stick.
    fn joint_prompt(&self, actions: &[&str], device: DeviceKind) -> String {
        let is_on = |stick: Stick| {
            let main = |action: &&str| self.shown_chord(action, device).map(Chord::main);
            actions.iter().all(|it| matches!(main(it), Some(Source::Stick(own, _)) if own == stick))
        };
        if actions.len() > 1 && is_on(Stick::LeftStick) {
            return self.screens.say("Stick", &[]);
        }
        let prompts: Vec<String> = actions.iter().map(|it| self.prompt(it, device)).collect();
        prompts.join(" ")
    }

    fn shown_chord(&self, action: &str, device: DeviceKind) -> Option<&Chord> {
        self.scheme.chords_of(action).iter().find(|chord| chord.main().kind() == device)
    }

    fn label(&self, source: Source) -> String {
        let typed = match source {
            Source::Key(key) => self.prompts.layout.get(&key),
            _ => None,
        };
        typed.cloned().unwrap_or_else(|| self.screens.say(&usual_label(source), &[]))
    }
}

fn usual_label(source: Source) -> String {
    match source {
        Source::Key(key) => key_label(key),
        Source::Mouse(MouseButton::Left) => "Left click".to_owned(),
        Source::Mouse(MouseButton::Right) => "Right click".to_owned(),
        Source::Pad(button) => pad_label(button).to_owned(),
        Source::Stick(Stick::LeftStick, way) => in_words(&format!("Stick{way:?}")),
        other => in_words(&other.to_string()),
    }
}

/// As on a US keyboard.
fn key_label(key: KeyCode) -> String {
    let name = format!("{key:?}");
    let label = match key {
        KeyCode::Escape => "Esc",
        KeyCode::ShiftLeft => "Shift",
        KeyCode::ShiftRight => "Right shift",
        KeyCode::ControlLeft => "Ctrl",
        KeyCode::ControlRight => "Right ctrl",
        KeyCode::AltLeft => "Alt",
        KeyCode::AltRight => "Right alt",
        _ => ["Key", "Digit", "Arrow"].iter().find_map(|it| name.strip_prefix(it)).unwrap_or(&name),
    };
    in_words(label)
}

/// As on an Xbox pad.
fn pad_label(button: Pad) -> &'static str {
    match button {
        Pad::South => "(A)",
        Pad::East => "(B)",
        Pad::West => "(X)",
        Pad::North => "(Y)",
        Pad::C => "(C)",
        Pad::Z => "(Z)",
        Pad::LeftTrigger => "LB",
        Pad::RightTrigger => "RB",
        Pad::LeftTrigger2 => "LT",
        Pad::RightTrigger2 => "RT",
        Pad::Select => "Select",
        Pad::Start => "Start",
        Pad::Mode => "Guide",
        Pad::LeftThumb => "LS",
        Pad::RightThumb => "RS",
        Pad::DPadUp => "D-pad up",
        Pad::DPadDown => "D-pad down",
        Pad::DPadLeft => "D-pad left",
        Pad::DPadRight => "D-pad right",
    }
}

/// `PageUp` as `Page up`.
fn in_words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !words.is_empty() {
            words.push(' ');
            words.push(letter.to_ascii_lowercase());
        } else {
            words.push(letter);
        }
    }
    words
}
