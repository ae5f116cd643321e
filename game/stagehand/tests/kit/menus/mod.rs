//! The ready-made screens, set up as a user does: the kit's prefab, dropped into a level.

mod saved_games;
mod screens;
mod settings;

use crate::{project::*, support::*};
use fyrox::{
    core::{algebra::Vector2, math::Rect},
    event::MouseButton,
    graph::SceneGraph,
    gui::{decorator::Decorator, text::Text, UiNode, UserInterface},
    resource::model::{Model, ModelResourceExtension},
    scene::Scene,
};
use fyrox_stagehand::save::{SaveLayout, SaveSlot};
use serde_json::{json, Value};
use std::path::Path;

/// The fields are in the order that they must end.
pub struct Game {
    pub stage: Stage,
    pub project: Project,
}

/// How a test works the screens.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Hand {
    Mouse,
    Keyboard,
    Pad,
}

const HANDS: [Hand; 3] = [Hand::Mouse, Hand::Keyboard, Hand::Pad];

impl Game {
    fn new() -> Self {
        Self::with(Project::new(), |_, _| ())
    }

    /// `edit` changes the level once the prefab is in it.
    pub fn with(project: Project, edit: impl FnOnce(&mut Scene, &Stage)) -> Self {
        let (stage, mut level) = (project.open(), Scene::new());
        let resources = stage.run.engine.resource_manager.clone();
        let prefab =
            resources.state().built_in_resources.get(Path::new("Stagehand menus.rgs")).cloned();
        prefab.unwrap().resource.try_cast::<Model>().unwrap().instantiate(&mut level);
        edit(&mut level, &stage);
        project.write_scene("level.rgs", level);
        Self::start(project)
    }

    fn start(project: Project) -> Self {
        let mut stage = project.open();
        stage.kit.settings.open(project.path(".saves"));
        let slot = stage.kit.settings.get().last_slot;
        stage.kit.saves.open(project.path(".saves"), SaveLayout::new(3), slot);
        stage.enter(&project.path("level.rgs"));
        stage.steps(6);
        Self { stage, project }
    }

    fn restart(self) -> Self {
        drop(self.stage);
        Self::start(self.project)
    }

    fn playing() -> Self {
        let mut game = Self::new();
        game.press(Hand::Keyboard, "play");
        game
    }

    fn status(&self) -> String {
        let statuses = &self.stage.kit.statuses;
        statuses.current().into_iter().chain(statuses.overlays()).collect::<Vec<_>>().join("+")
    }

    fn config(&self) -> Value {
        let text = std::fs::read_to_string(self.project.path(".saves/config.json"));
        serde_json::from_str(&text.unwrap()).unwrap()
    }

    fn slot(&self) -> Option<SaveSlot> {
        self.stage.kit.saves.with(|saves| saves.current_slot()).flatten()
    }

    fn settle(&mut self) {
        self.stage.steps(4);
        self.stage.steps_until(|stage| !stage.kit.levels.is_busy());
        self.stage.steps(4);
    }

    /// Presses each button with that device alone.
    fn press(&mut self, hand: Hand, buttons: &str) {
        for button in buttons.split(' ') {
            if hand == Hand::Mouse {
                self.stage.click_at(self.stage.bounds(button).center());
            } else {
                self.move_focus(hand, button);
                self.stage.tap(if hand == Hand::Pad { "South" } else { "Enter" });
            }
            self.settle();
        }
    }

    fn move_focus(&mut self, hand: Hand, button: &str) {
        for _ in 0..40 {
            if self.stage.has_focus(button) {
                return;
            }
            self.stage.tap(if hand == Hand::Pad { "DPadDown" } else { "ArrowDown" });
        }
        panic!("{hand:?} cannot reach {button}");
    }

    fn pause(&mut self, hand: Hand) {
        self.stage.tap(if hand == Hand::Pad { "Start" } else { "Escape" });
    }
}

impl Stage {
    pub fn screen_ui(&self) -> &UserInterface {
        &self.run.engine.user_interfaces[self.kit.screens.ui()]
    }

    pub fn shown(&self, name: &str) -> Option<&UiNode> {
        let widget = self.kit.screens.find(name, &self.run.engine.user_interfaces)?;
        Some(self.screen_ui().node(widget))
    }

    pub fn says(&self, name: &str) -> String {
        self.shown(name).map(|text| text.cast::<Text>().unwrap().text()).unwrap_or_default()
    }

    fn bounds(&self, name: &str) -> Rect<f32> {
        self.shown(name).unwrap_or_else(|| panic!("there is no {name}")).screen_bounds()
    }

    /// As the player sees it.
    fn has_focus(&self, button: &str) -> bool {
        let back = self
            .shown(button)
            .and_then(|it| self.screen_ui().find_component::<Decorator>(it.handle()));
        back.is_some_and(|(_, back)| back.background() == back.selected_brush.property)
    }

    fn click_at(&mut self, point: Vector2<f32>) {
        self.move_pointer(point);
        for down in [true, false] {
            self.mouse_button(MouseButton::Left, down);
            self.steps(1);
        }
    }
}
