//! The charts of enemies and fighters whose prefab has no Chart script. Those in `data/charts` are not
//! built in, so that editing one needs no new build.

use crate::prelude::*;
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use fyrox_stagehand::chart::{Chart, ChartResource, Statechart};
use std::thread::LocalKey;

thread_local! {
    pub(super) static ENEMY: ChartResource = read(include_str!("enemy.chart"));
    pub(super) static FIGHTER: ChartResource = read(include_str!("fighter.chart"));
}

fn read(text: &str) -> ChartResource {
    ChartResource::new_embedded(Statechart::from_text(text, None).unwrap_or_default())
}

/// Gives the calling script's node a child that runs `stock`, unless it has a chart.
pub(super) fn ensure(
    stock: &'static LocalKey<ChartResource>,
    animations: Handle<Node>,
    ctx: &mut ScriptContext,
) {
    let (own, found) = (ctx.handle, ctx.chart().node());
    if !found.is_some_and(|node| node == own || ctx.scene.graph[node].parent() == own) {
        let mut chart = Chart::new(stock.with(Clone::clone));
        *chart.animations = animations;
        let node = PivotBuilder::new(BaseBuilder::new().with_name("Chart").with_script(chart))
            .build(&mut ctx.scene.graph);
        ctx.scene.graph.link_nodes(node, ctx.handle);
    }
}
