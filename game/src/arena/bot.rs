//! A bot that plays Arena with the actions that a player has.

use super::{actor, Enemy, Field, Fighter, Outcome, Projectile, Stance, RIGHT};
use crate::{
    input::{Action, Intent},
    prelude::*,
};
use fyrox_stagehand::inventory::Pickup;

/// Metres sideways within which the bot uses its sword.
const SWORD_RANGE: f32 = 2.0;

/// Seconds before a blow lands at which the bot answers it.
const REACTION: f32 = 0.12;

/// Frames between its presses in a break, so that someone who watches can read the screen.
const READING_FRAMES: u32 = 45;

#[derive(Default)]
pub(crate) struct Bot {
    last: Intent,
    /// Steps of game time that it has seen.
    steps: u32,
    frames_on_break: u32,
}

impl Bot {
    pub fn think(&mut self, field: &Field, graph: &Graph, stepping: bool) -> Intent {
        self.steps += u32::from(stepping);
        let mut wanted = Intent::default();
        // This presses Retry after a death, and in a break the first upgrade and then Next wave.
        let is_on_break = field.tally.is_on_break;
        self.frames_on_break = if is_on_break { self.frames_on_break + 1 } else { 0 };
        let has_read = is_on_break && self.frames_on_break.is_multiple_of(READING_FRAMES);
        wanted.set(Action::Jump, field.tally.outcome == Some(Outcome::Lost) || has_read);
        if field.tally.outcome.is_none() && !is_on_break {
            if !stepping {
                return self.last;
            }
            self.fight(field, graph, &mut wanted);
        }
        // These act on a press, so they are let go in between.
        for action in [Action::Jump, Action::Light, Action::Heavy, Action::Dash, Action::Parry] {
            wanted.set(action, wanted.has(action) && !self.last.has(action));
        }
        self.last = wanted;
        wanted
    }

    fn fight(&self, field: &Field, graph: &Graph, wanted: &mut Intent) -> Option<()> {
        let fighter = graph.try_get_script_of::<Fighter>(field.player).ok()?;
        let (state, here) = (fighter.state(), actor::position(graph, field.player)?);
        let way_to = |node: Handle<Node>| Some(actor::position(graph, node)? - here);
        let nearest = |ways: &mut dyn Iterator<Item = Vector2<f32>>| {
            ways.min_by(|a, b| a.norm().total_cmp(&b.norm()))
        };
        let go = |wanted: &mut Intent, x: f32| {
            wanted.set(if x * RIGHT > 0.0 { Action::Right } else { Action::Left }, true)
        };

        let Some(enemy) = nearest(&mut field.enemies.iter().filter_map(|&enemy| way_to(enemy)))
        else {
            let pickups = graph.pair_iter().filter(|(_, node)| node.has_script::<Pickup>());
            let loot = nearest(&mut pickups.filter_map(|(pickup, _)| way_to(pickup)))
                .filter(|way| way.x.abs() > 0.3);
            loot.into_iter().for_each(|way| go(wanted, way.x));
            wanted.set(Action::Back, true);
            return None;
        };
        let danger = soonest_blow(field, graph, here);
        if danger < REACTION && state.stance == Stance::Free {
            wanted.set(
                if state.dash_wait <= 0.0 && self.steps.is_multiple_of(3) {
                    Action::Dash
                } else {
                    Action::Parry
                },
                true,
            );
            return None;
        }
        let close = enemy.x.abs() < SWORD_RANGE;
        if !close || enemy.x * state.facing < 0.0 {
            go(wanted, enemy.x);
        }
        wanted.set(Action::Back, enemy.y < -1.0);
        wanted.set(Action::Shoot, !close || enemy.y.abs() > 2.0);
        wanted.set(Action::Dash, enemy.x.abs() > 9.0 && self.steps.is_multiple_of(90));
        wanted.set(Action::Jump, state.grounded && enemy.x.abs() < 3.0 && enemy.y > 1.8);
        if close && danger > 0.35 + REACTION {
            let below = !state.grounded && enemy.y < -1.0;
            wanted.set(Action::Heavy, below || (state.combo.length >= 3 && danger > 0.6));
            wanted.set(Action::Light, !wanted.has(Action::Heavy) && enemy.y.abs() < 1.8);
        }
        Some(())
    }
}

/// Seconds until the first swing or projectile that threatens the player at `feet` would land.
fn soonest_blow(field: &Field, graph: &Graph, feet: Vector2<f32>) -> f32 {
    let swings = field.enemies.iter().filter_map(|&node| {
        let swing = graph.try_get_script_of::<Enemy>(node).ok()?.mind().swing.as_ref()?;
        let attack = &swing.attack;
        let gap = (actor::position(graph, node)? - feet).norm()
            - attack.hitbox_centre.x
            - attack.hitbox_size.x / 2.0
            - 0.5;
        let until_strike = (attack.lock_time / 2.0 - swing.age).max(0.0);
        let travel = gap.max(0.0) / attack.step.max(0.01) * attack.lock_time / 2.0;
        (attack.damage > 0.0 && gap < attack.step && (swing.live || !swing.struck))
            .then_some(until_strike + travel)
    });
    let projectiles = graph.pair_iter().filter_map(|(handle, node)| {
        let velocity = node
            .try_get_script::<Projectile>()
            .filter(|projectile| *projectile.hostile)?
            .velocity(node);
        let way = feet + Vector2::y() * 0.8 - actor::position(graph, handle)?;
        let seconds = way.dot(&velocity) / velocity.norm_squared();
        (seconds > 0.0 && (way - velocity * seconds).norm() < 1.1)
            .then(|| seconds - 0.6 / velocity.norm())
    });
    swings.chain(projectiles).fold(f32::INFINITY, f32::min)
}
