//! What a game of Arena gives: a score, treasure, and a choice of upgrades.

use super::{actor, Outcome};
use crate::{prelude::*, progress::Player};
use fyrox_stagehand::inventory::{LootResource, Pickup};

/// The upgrades in one offer.
pub(crate) const CHOICES: usize = 3;

/// A table with too few items is given up after this many rolls.
const MOST_ROLLS: usize = 64;

/// Metres a second at which treasure comes to the player.
const PULL: f32 = 60.0;

/// Changes what the save remembers of the player.
pub(super) fn record(ctx: &mut impl GameAccess, change: impl FnOnce(&mut Player)) {
    ctx.saves().with(|saves| saves.get_mut::<Player>().map(change));
}

pub(super) fn add_score(points: u32, ctx: &mut impl GameAccess) {
    let tally = &mut ctx.game().arena.tally;
    tally.score = tally.score.saturating_add(points);
    let score = tally.score;
    record(ctx, |player| player.best_score = player.best_score.max(score));
}

/// The ids of different items from `table`.
pub(super) fn roll_offer(table: &Option<LootResource>, ctx: &mut ScriptContext) -> Vec<String> {
    let (inventories, mut offer) = (ctx.inventories(), Vec::new());
    for _ in 0..MOST_ROLLS {
        for stack in inventories.roll(table, &mut ctx.game().arena.random) {
            let id = stack.item().id().to_string();
            if !offer.contains(&id) {
                offer.push(id);
            }
            if offer.len() == CHOICES {
                return offer;
            }
        }
    }
    offer
}

/// Moves each pickup whose item has the tag `treasure` one step towards the player. After the win it
/// moves them all, because a new game would take them away.
pub(super) fn pull_treasure(ctx: &mut ScriptContext) {
    let (player, step) = (ctx.game().arena.player, PULL * ctx.dt);
    let has_won = ctx.game().arena.tally.outcome == Some(Outcome::Won);
    let Some(feet) = actor::position(&ctx.scene.graph, player) else { return };
    for node in ctx.scene.graph.linear_iter_mut().filter(|node| node.is_enabled()) {
        let item = node.try_get_script::<Pickup>().and_then(Pickup::kind);
        if item.is_some_and(|item| has_won || item.has_tag("treasure")) {
            let way = feet + Vector2::y() * 0.5 - node.local_transform().position().xy();
            node.local_transform_mut().offset(way.cap_magnitude(step).push(0.0));
        }
    }
}
