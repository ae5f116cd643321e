//! The settings menu.

use super::{controls_page::ControlsPage, prelude::*, Preferences};
use crate::vfx::Quality;
use fyrox::script::ScriptTrait;

type Amount = fn(&mut Preferences) -> &mut f32;

/// Each has a button of this name, and two more that end in `-less` and `-more`.
const AMOUNTS: [(&str, &str, Amount); 4] = [
    ("music", "Music:  {0}%", |settings| &mut settings.music),
    ("effects", "Effects:  {0}%", |settings| &mut settings.effects),
    ("shake", "Camera shake:  {0}%", |settings| &mut settings.shake),
    ("mouse-speed", "Mouse speed:  {0}%", |settings| &mut settings.mouse_speed),
];

crate::script_struct! {
    /// An overlay that edits the player's settings and controls. Each change is applied and kept at
    /// once. While this script is in a scene, the game starts with them applied.
    #[non_exhaustive]
    SettingsMenu "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd005" {
        /// A .ui file with a button back, and any of fullscreen, music, effects, shake, mouse-speed,
        /// quality and controls. Empty means the kit's own.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// The .ui file that Controls opens. Empty means the kit's own.
        #[reflect(tag = "start")]
        controls_screen: Option<ScreenResource>,
        /// The .ui file that asks before the controls are reset. Empty means the kit's own.
        #[reflect(tag = "start")]
        question_screen: Option<ScreenResource>,
    }
    running {
        menu: Menu,
        controls_page: Option<ControlsPage>,
    }
}

crate::status_component!(SettingsMenu);

impl ScriptTrait for SettingsMenu {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.player_settings().load();
        Ok(())
    }
}

impl SettingsMenu {
    fn show(&self, mut settings: Preferences) {
        let screen = self.menu.screen();
        if screen.has("fullscreen") {
            let label = match settings.fullscreen {
                true => screen.say("Fullscreen:  on", &[]),
                false => screen.say("Fullscreen:  off", &[]),
            };
            screen.set_text("fullscreen-label", label);
        }
        if screen.has("quality") {
            let label = match settings.quality {
                Quality::Low => screen.say("Effect quality:  low", &[]),
                Quality::Medium => screen.say("Effect quality:  medium", &[]),
                Quality::High => screen.say("Effect quality:  high", &[]),
            };
            screen.set_text("quality-label", label);
        }
        for (name, label, amount) in AMOUNTS.into_iter().filter(|(name, ..)| screen.has(name)) {
            let percent = (*amount(&mut settings) * 100.0).round();
            screen.set_text(&format!("{name}-label"), screen.say(label, &[&percent]));
        }
    }
}

fn change(settings: &mut Preferences, button: &str) {
    let (name, step) = match button.strip_suffix("-less") {
        Some(name) => (name, -1.0),
        None => (button.trim_end_matches("-more"), 1.0),
    };
    settings.fullscreen ^= name == "fullscreen";
    if name == "quality" {
        const LEVELS: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];
        let now = LEVELS.iter().position(|level| *level == settings.quality).unwrap_or(0);
        settings.quality = LEVELS[(now + if step > 0.0 { 1 } else { 2 }) % LEVELS.len()];
    }
    if let Some((_, _, amount)) = AMOUNTS.iter().find(|(own, ..)| *own == name) {
        let amount = amount(settings);
        *amount = ((*amount * 10.0).round() + step) / 10.0;
    }
}

impl Status for SettingsMenu {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let file = built_in::SETTINGS.unless(&self.screen, ctx.resource_manager);
        self.menu = Menu::open(&file, ctx).with_back("back");
        self.menu.make_adjustable("fullscreen");
        self.menu.make_adjustable("quality");
        self.controls_page = None;
        if self.menu.screen().has("controls") {
            let has_rows = ctx.controls().map().actions.iter().any(|it| !it.label.is_empty());
            self.menu.screen().set_visible("controls", has_rows);
        }
        self.show(ctx.player_settings().get());
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(page) = &mut self.controls_page {
            if page.update(&self.question_screen, ctx) {
                self.controls_page = None;
                self.menu.set_visible(true);
            }
            return Ok(());
        }
        match self.menu.update(ctx).as_deref() {
            Some("back") => ctx.statuses().pop(),
            Some("controls") => {
                self.menu.set_visible(false);
                self.controls_page = Some(ControlsPage::open(&self.controls_screen, ctx));
            }
            Some(button) => {
                ctx.player_settings().edit(|settings| change(settings, button));
                self.show(ctx.player_settings().get());
            }
            None => (),
        }
        Ok(())
    }

    fn exit(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.controls_page.take().is_some() {
            ctx.controls().stop_listening();
        }
        Ok(())
    }
}
