//! The line of objectives that leads a new player through the galaxy.

use super::{markers::as_distance, vector, voyage::Voyage, Deed, Objective};
use crate::{prelude::*, widgets};
use cubeworld::{glam::DVec2, space::Pose};
use fyrox::scene::sound::SoundBufferResource;
use fyrox_stagehand::{
    inventory::ItemEvents,
    screen::{Screen, ScreenResource},
};

/// From the corner of the marker's widget to the middle of its text, which stands above its goal.
const GOAL_TEXT: DVec2 = DVec2::new(100.0, 10.0);

script! {
    /// Ticks objectives off in any order, and shows the first that is left. After the last, the Game
    /// status pushes the overlay Ending.
    Objectives "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3023" {
        /// The objectives, in the order that they are shown.
        objectives: Vec<Objective>,
        /// A .ui file with the texts number, objective and hint, and on a canvas the text goal.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// Played when one is done.
        sound: Option<SoundBufferResource>,
    }
    running {
        shown: Screen,
        item_events: ItemEvents,
        /// What the panel and the marker say.
        texts: [String; 2],
    }
}

impl Objectives {
    pub(super) fn mistakes(&self, graph: &Graph) -> Vec<String> {
        let mut mistakes = Vec::new();
        for (at, objective) in self.objectives.iter().enumerate() {
            let is_taken = self.objectives[..at].iter().any(|other| other.id == objective.id);
            let of_id =
                (objective.id.is_empty() || is_taken).then(|| "needs an Id of its own.".to_owned());
            let found = of_id.or_else(|| objective.mistake(graph));
            mistakes.extend(found.map(|mistake| format!("Objectives row {} {mistake}", at + 1)));
        }
        mistakes
    }

    fn tick_off(&mut self, voyage: &mut Voyage, ctx: &mut ScriptContext) {
        let events = self.item_events.take();
        for objective in self.objectives.iter() {
            if !voyage.journal.done.contains(&objective.id)
                && objective.is_met(&events, voyage, ctx)
            {
                voyage.journal.done.insert(objective.id.clone());
                // The last one has the ending to tell of it.
                if voyage.next_objective().is_some() {
                    ctx.screens().notify(format!("Done: {}", objective.text));
                }
                ctx.audio().play(&self.sound, 0.8);
            }
        }
        voyage.dug.clear();
    }

    fn show(&mut self, voyage: &mut Voyage, ctx: &mut ScriptContext) {
        voyage.goal_spot = None;
        let next = self.objectives.iter().position(|it| !voyage.journal.done.contains(&it.id));
        let Some((at, next)) = next.map(|at| (at, &self.objectives[at])) else {
            self.shown.close();
            return;
        };
        if !self.shown.is_open() && self.texts[0].is_empty() {
            self.shown = Screen::open(&self.screen, ctx);
        }
        let text = match next.deed {
            Deed::Gather if next.count > 1 => {
                format!("{} ({}/{})", next.text, next.in_bag(ctx), next.count)
            }
            _ => next.text.clone(),
        };
        if text != self.texts[0] {
            self.shown
                .set_text("number", format!("Objective {} of {}", at + 1, self.objectives.len()));
            self.shown.set_text("objective", &text);
            self.shown.set_text("hint", &next.hint);
            self.texts[0] = text;
            let file = next.recipe.as_ref().and_then(|it| ctx.resource_manager.resource_path(it));
            let stem = file.as_ref().and_then(|file| file.file_stem()).unwrap_or_default();
            voyage.next_recipe = stem.to_string_lossy().into_owned();
        }

        let mut marker = String::new();
        if let Some((position, name)) = next.goal(voyage) {
            let metres = position.distance(voyage.traveller.camera().position);
            marker = format!("{name}, {}", as_distance(metres));
            let point = voyage.in_scene(Pose { position, ..Pose::default() }).position;
            let placed = widgets::place_over(&self.shown, "goal", vector(point.as_vec3()), ctx);
            if let Some((corner, is_beyond)) = placed {
                voyage.goal_spot = Some(DVec2::new(corner.x.into(), corner.y.into()) + GOAL_TEXT);
                marker += if is_beyond { ", this way" } else { "" };
            }
        }
        if marker != self.texts[1] {
            self.shown.set_text("goal", &marker);
            self.texts[1] = marker;
        }
    }
}

impl ScriptTrait for Objectives {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.item_events = ctx.inventories().listen();
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.game().galaxy.clone().with(|voyage| {
            if voyage.objectives != *self.objectives {
                voyage.objectives.clone_from(&self.objectives);
            }
            if voyage.backdrop.is_none() && !ctx.levels().is_busy() {
                self.tick_off(voyage, ctx);
                self.show(voyage, ctx);
            }
        });
        Ok(())
    }
}
