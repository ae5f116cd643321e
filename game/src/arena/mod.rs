//! Arena: side-view action against waves of enemies.
//!
//! The 2D camera of Fyrox shows +X to the left, so a facing of [`RIGHT`] is negative.

mod actor;
mod attack;
mod bot;
mod camera;
mod chest;
mod combo;
mod enemy;
mod enemy_brain;
mod field;
mod fighter;
mod fighter_moves;
mod gear;
mod health_bar;
mod hud;
mod hurtbox;
mod leap;
mod playground;
mod projectile;
mod rewards;
mod stats;
mod stock_charts;
mod swarm_show;
mod waves;

pub use attack::{Attack, Hit};
pub(crate) use bot::Bot;
pub use camera::{FollowCamera, Headroom, Parallax};
pub use chest::Chest;
pub use enemy::{Enemy, EnemyMove, LootDrop};
pub use enemy_brain::{EnemyState, MoveKind};
pub(crate) use field::{Field, Outcome};
pub use fighter::Fighter;
pub use fighter_moves::Stance;
pub use fyrox_stagehand::flipbook::Flipbook;
pub use gear::Healing;
pub use health_bar::HealthBar;
pub use hud::Hud;
pub use hurtbox::Hurtbox;
pub use leap::Leap;
pub use playground::Playground;
pub use projectile::Projectile;
pub(crate) use rewards::CHOICES;
pub use stats::Gear;
pub use swarm_show::{Drifter, SwarmCounter};
pub use waves::{Squad, Wave, Waves};

use fyrox::{
    gui::inspector::editors::{
        inspectable::InspectablePropertyEditorDefinition, PropertyEditorDefinitionContainer,
    },
    scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node},
    script::constructor::ScriptConstructorContainer,
};

/// The sign of X towards the right of the screen.
pub const RIGHT: f32 = -1.0;

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts
        .add::<Fighter>("Fighter")
        .add::<Enemy>("Enemy")
        .add::<Projectile>("Projectile")
        .add::<Hurtbox>("Hurtbox")
        .add::<Drifter>("Drifter")
        .add::<SwarmCounter>("Swarm Counter")
        .add::<Waves>("Waves")
        .add::<Hud>("Arena Hud")
        .add::<Chest>("Chest")
        .add::<FollowCamera>("Follow Camera")
        .add::<Headroom>("Headroom")
        .add::<HealthBar>("Health Bar")
        .add::<Parallax>("Parallax")
        .add::<Playground>("Effect Playground");
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(InspectablePropertyEditorDefinition::<Rectangle>::new());
    crate::prelude::register_rows!(editors: Attack, EnemyMove, LootDrop, Wave, Squad);
    editors.register_inheritable_enum::<MoveKind, _>();
}

pub(crate) fn mistakes(graph: &Graph, node: &Node) -> Vec<String> {
    let fighters = node.try_get_scripts::<Fighter>().flat_map(|fighter| fighter.mistakes(graph));
    let enemies = node.try_get_scripts::<Enemy>().flat_map(|enemy| enemy.mistakes(graph));
    let waves = node.try_get_scripts::<Waves>().flat_map(|waves| waves.mistakes(graph));
    fighters.chain(enemies).chain(waves).collect()
}
