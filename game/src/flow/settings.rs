//! The settings menu.

use super::prelude::*;
use crate::settings::Settings;

type Value = fn(&mut Settings) -> &mut f32;

/// Each has a button of this name, and two more that end in `-less` and `-more`.
const AMOUNTS: [(&str, &str, Value); 4] = [
    ("music", "Music", |settings| &mut settings.music),
    ("effects", "Effects", |settings| &mut settings.effects),
    ("shake", "Camera shake", |settings| &mut settings.shake),
    ("mouse-speed", "Mouse speed", |settings| &mut settings.mouse_speed),
];

status! {
    /// Edits the settings. Each change is applied and remembered at once.
    SettingsMenu "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1009" {
        /// A .ui file with the buttons fullscreen, music, effects, shake, mouse-speed and back.
        screen: Option<ScreenResource>,
    }
    running {
        state: Buttons,
    }
}

impl SettingsMenu {
    fn show(&self, mut settings: Settings) {
        let screen = &self.state.screen;
        screen.set_text(
            "fullscreen-label",
            format!("Fullscreen:  {}", if settings.fullscreen { "on" } else { "off" }),
        );
        for (name, label, value) in AMOUNTS {
            screen.set_text(
                &format!("{name}-label"),
                format!("{label}:  {:.0}%", *value(&mut settings) * 100.0),
            );
        }
    }
}

impl Status for SettingsMenu {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let names: Vec<_> = ["fullscreen"]
            .into_iter()
            .chain(AMOUNTS.map(|(name, ..)| name))
            .chain(["back"])
            .collect();
        self.state = Buttons::open(&self.screen, &names, ctx);
        self.show(ctx.game().settings());
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let actions = ctx.actions();
        let mut pressed = self.state.update(ctx);
        for (action, suffix) in [(Action::Left, "less"), (Action::Right, "more")] {
            if actions.pressed_now(action) {
                pressed = Some(format!("{}-{suffix}", self.state.focused()));
                self.state.tick(ctx);
            }
        }
        if pressed.as_deref() == Some("back") || actions.pressed_now(Action::Pause) {
            ctx.statuses().pop();
        } else if let Some(button) = pressed {
            ctx.game().edit_settings(|settings| {
                settings.fullscreen ^= button.starts_with("fullscreen");
                for (_, _, value) in AMOUNTS.iter().filter(|(name, ..)| button.starts_with(name)) {
                    let tenths = (*value(settings) * 10.0).round()
                        + if button.ends_with("-less") { -1.0 } else { 1.0 };
                    *value(settings) = tenths / 10.0;
                }
            });
            self.show(ctx.game().settings());
        }
        Ok(())
    }
}
