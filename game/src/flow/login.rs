//! Choosing or naming a local profile.

use super::{prelude::*, MENU};
use crate::settings::{Settings, MOST_PROFILES};
use fyrox::gui::{text_box::TextBox, widget::WidgetMessage};

const BUTTONS: [&str; MOST_PROFILES + 1] =
    ["continue", "profile-0", "profile-1", "profile-2", "profile-3"];

status! {
    /// Asks who is playing. Each name has save slots of its own.
    Login "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1002" {
        /// A .ui file with a text box named name, and the buttons continue and profile-0 to profile-3.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
    }
    running {
        state: Buttons,
    }
}

impl Login {
    fn typed_name(&self, ctx: &mut ScriptContext) -> Option<String> {
        let ui = ctx.screens().ui();
        let field = ctx
            .user_interfaces
            .try_get(ui)
            .ok()?
            .try_get_of_type::<TextBox>(self.state.screen().widget("name"));
        Some(field.ok()?.text().trim().to_owned()).filter(|name| !name.is_empty())
    }
}

impl Status for Login {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state = Buttons::open(&self.screen, ctx);
        let Settings { profile, profiles, .. } = ctx.game().settings();
        self.state
            .screen()
            .set_text("continue-label", format!("Continue as {}", super::shortened(&profile)));
        self.state.screen().set_visible("others", profiles.iter().any(|name| *name != profile));
        for (at, button) in BUTTONS[1..].iter().enumerate() {
            let other = profiles.get(at).filter(|name| **name != profile);
            self.state.screen().set_visible(button, other.is_some());
            self.state.screen().set_text(
                &format!("{button}-label"),
                other.map(|name| super::shortened(name)).unwrap_or_default(),
            );
        }
        self.state.screen().send("name", WidgetMessage::Focus);
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let pressed = self.state.update(ctx);
        let Settings { profile, profiles, .. } = ctx.game().settings();
        let typed = self.typed_name(ctx).unwrap_or(profile);
        if ctx.actions().any_key {
            self.state
                .screen()
                .set_text("continue-label", format!("Continue as {}", super::shortened(&typed)));
        }
        if let Some(button) = pressed {
            let listed = BUTTONS[1..]
                .iter()
                .position(|name| *name == button)
                .and_then(|at| profiles.get(at));
            crate::profiles::log_in(listed.unwrap_or(&typed), ctx);
            ctx.statuses().change(MENU);
        }
        Ok(())
    }
}
