//! One objective: what it asks for, whether that is done, and where.

use super::{has_kind, middle, voyage::Voyage};
use crate::{prelude::*, widgets};
use cubeworld::glam::DVec3;
use fyrox_stagehand::inventory::{ItemEvent, ItemKind, ItemResource, RecipeResource};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Metres from a body's centre within which its core is dug.
const NEAR_CENTRE: f64 = 16.0;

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

    pub(super) fn in_bag(&self, ctx: &mut ScriptContext) -> u64 {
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

    pub(super) fn is_met(
        &self,
        events: &[ItemEvent],
        voyage: &Voyage,
        ctx: &mut ScriptContext,
    ) -> bool {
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
    pub(super) fn goal(&self, voyage: &mut Voyage) -> Option<(DVec3, String)> {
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

    pub(super) fn mistake(&self, graph: &Graph) -> Option<String> {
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
