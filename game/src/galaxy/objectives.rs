//! The line of objectives that leads a new player through the galaxy.

use super::{has_kind, markers::as_distance, middle, vector, voyage::Voyage};
use crate::{prelude::*, widgets};
use cubeworld::{
    glam::{DVec2, DVec3},
    space::Pose,
};
use fyrox::scene::sound::SoundBufferResource;
use fyrox_stagehand::{
    inventory::{ItemEvent, ItemEvents, ItemKind, ItemResource, RecipeResource},
    screen::{Screen, ScreenResource},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// What an objective asks for.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3021")]
#[non_exhaustive]
pub enum Deed {
    /// To have Count of the Item in the bag.
    #[default]
    Gather,
    /// To craft the Recipe, or to own what it makes.
    Craft,
    /// To reach the chest of any ruin.
    FindRuin,
    /// To stand on a body of the Kind.
    Land,
    /// To dig the Item out of the centre of a body of the Kind.
    DigCore,
}

row! {
    /// One thing to do in the galaxy.
    #[non_exhaustive]
    Objective "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3022" {
        /// Its name in saves. Each needs its own.
        id: String,
        /// What the player is asked.
        text: String,
        /// How to go about it.
        hint: String,
        /// What completes it.
        deed: Deed,
        /// The item of Gather and Dig Core.
        item: Option<ItemResource>,
        /// How many of it Gather needs.
        #[reflect(min_value = 1.0, max_value = 1000.0, step = 1.0)]
        count: u32 = 1,
        /// The recipe of Craft. The Bag status must offer it.
        recipe: Option<RecipeResource>,
        /// The planet kind of Land and Dig Core.
        kind: String,
    }
}

impl Objective {
    pub(super) fn item_kind(&self) -> Option<ItemKind> {
        self.item.as_ref()?.state().data_ref()?.kind().ok()
    }

    fn in_bag(&self, ctx: &mut ScriptContext) -> u64 {
        self.item_kind().map_or(0, |item| ctx.inventories().player().lock().count(&item))
    }

    /// It may have been crafted in Arena, where no objective looks on.
    fn owns_output(&self, ctx: &mut ScriptContext) -> bool {
        let output = self
            .recipe
            .as_ref()
            .and_then(|it| it.state().data_ref()?.outputs.first()?.item.clone());
        let Some(item) = output.and_then(|it| it.state().data_ref()?.kind().ok()) else {
            return false;
        };
        let inventories = ctx.inventories();
        [inventories.player(), inventories.equipment()].iter().any(|it| it.lock().count(&item) > 0)
    }

    fn is_on_kind(&self, voyage: &Voyage) -> bool {
        voyage.galaxy.body(voyage.frame()).is_some_and(|body| body.kind == self.kind)
    }

    fn is_met(&self, events: &[ItemEvent], voyage: &Voyage, ctx: &mut ScriptContext) -> bool {
        match self.deed {
            Deed::Gather => self.in_bag(ctx) >= self.count.into(),
            Deed::Craft => {
                let is_it = |event: &ItemEvent| matches!(event, ItemEvent::Crafted { recipe, .. } if self.recipe.as_ref() == Some(recipe));
                events.iter().any(is_it) || self.owns_output(ctx)
            }
            Deed::FindRuin => !voyage.journal.ruins.is_empty(),
            Deed::Land => {
                self.is_on_kind(voyage) && voyage.traveller.walker().is_some_and(|it| it.grounded())
            }
            // A core that was carried here and placed does not count.
            Deed::DigCore => {
                self.is_on_kind(voyage)
                    && voyage.traveller.position().length() < NEAR_CENTRE
                    && self.item_kind().is_some_and(|item| voyage.dug.contains(item.id().as_str()))
            }
        }
    }

    /// Where it is done, in the frame of reference, and what that place is called.
    fn goal(&self, voyage: &mut Voyage) -> Option<(DVec3, String)> {
        match self.deed {
            Deed::Gather | Deed::Craft => None,
            Deed::FindRuin => {
                Some((middle(voyage.ground()?.ruin()?).as_dvec3(), "Ruin".to_owned()))
            }
            Deed::DigCore if self.is_on_kind(voyage) => Some((DVec3::ZERO, "Core".to_owned())),
            Deed::Land | Deed::DigCore => {
                let body = voyage.nearest_of_kind(&self.kind)?;
                Some((voyage.locate(body).position, widgets::as_words(&self.kind)))
            }
        }
    }

    fn mistake(&self, graph: &Graph) -> Option<String> {
        let needs_item = matches!(self.deed, Deed::Gather | Deed::DigCore);
        let needs_kind = matches!(self.deed, Deed::Land | Deed::DigCore);
        if needs_item && self.item.is_none() {
            Some("has no Item. Choose one.".to_owned())
        } else if self.deed == Deed::Craft && self.recipe.is_none() {
            Some("has no Recipe. Choose one.".to_owned())
        } else if needs_kind && !has_kind(&self.kind, graph) {
            Some(format!("has the Kind \"{}\", which is no planet kind.", self.kind))
        } else {
            None
        }
    }
}

/// Metres from a body's centre within which its core is dug.
const NEAR_CENTRE: f64 = 16.0;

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
