//! Sixfold's actions. Their controls are in `data/controls.input`.

use fyrox_stagehand::input;
use serde::{Deserialize, Serialize};

/// Something that the player does with a key or a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum_macros::VariantArray)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Action {
    Left,
    Right,
    Forward,
    Back,
    Jump,
    Dash,
    Parry,
    Light,
    Heavy,
    Shoot,
    Break,
    Place,
    Fly,
    Bag,
    Pause,
    Drop,
}

impl input::Action for Action {
    const ALL: &'static [Self] = <Self as strum::VariantArray>::VARIANTS;
}

/// One piece of Sixfold's input.
pub type InputEvent = input::InputEvent<Action>;
pub(crate) type Input = input::Input<Action>;
pub(crate) type Actions = input::Actions<Action>;
pub(crate) type Intent = input::Intent<Action>;

/// The axis that walks: x is right, and y is forward.
pub(crate) const MOVE: &str = "move";

/// In Arena it does what [`Action::Place`] does there, with controls of its own.
pub(crate) const DRINK: &str = "drink";

/// Flies faster, in Galaxy.
pub(crate) const BOOST: &str = "boost";

/// The map's contexts for the two modes.
pub(crate) const ARENA: &str = "arena";
pub(crate) const GALAXY: &str = "galaxy";

/// For a boot scene that has no Input Manager, as those of the first release.
pub(crate) const STOCK_MAP: &str = include_str!("../../data/controls.input");
