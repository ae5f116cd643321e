//! Tweens against scripts that do the same, and the draw calls of floating texts and trails.

use crate::{heap::allocations, meter::in_turns, parts, support::*};
use criterion::Criterion;
use fyrox::{
    core::color::Color,
    scene::dim2::rectangle::{Rectangle, RectangleBuilder},
};
use fyrox_stagehand::{
    feel::{kinds, Cue},
    prelude::*,
    trail::Trail,
    tween::{Ease, Repeat, Tween},
};

const COUNT: usize = 10_000;

#[derive(Visit, Reflect, Debug, Clone, Copy, Default, PartialEq)]
enum Property {
    #[default]
    Position,
    Color,
    Pulse,
}

script! {
    /// What a tween stands in for: it eases one property of its node there and back.
    ByHand "7b1d2c60-0d0e-4c52-8d7e-0000000020b1" {
        /// Which one.
        property: Property,
    }
    running {
        age: f32,
    }
}

impl ScriptTrait for ByHand {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.age = (self.age + ctx.dt) % 2.0;
        let share = Ease::QuadOut.at(1.0 - (self.age - 1.0).abs());
        let node = &mut ctx.scene.graph[ctx.handle];
        match (*self.property, node.cast_mut::<Rectangle>()) {
            (Property::Color, Some(it)) => _ = it.set_color(Color::WHITE.lerp(Color::RED, share)),
            (Property::Position, _) => node.set_position(Vector3::repeat(share)),
            _ => _ = node.local_transform_mut().set_scale(Vector3::repeat(1.0 + share)),
        }
        Ok(())
    }
}

fn rectangles(script: Option<Property>) -> (Stage, Vec<Handle<Node>>) {
    let mut stage = Stage::bare();
    let mut add = |_| {
        let base = match script {
            Some(it) => named("Thing").with_script(ByHand { property: it.into(), age: 0.0 }),
            None => named("Thing"),
        };
        RectangleBuilder::new(base).build(stage.graph()).to_base()
    };
    let nodes = (0..COUNT).map(&mut add).collect();
    stage.steps(3);
    (stage, nodes)
}

/// Returns the allocations of starting them.
fn start_all(stage: &mut Stage, nodes: &[Handle<Node>], tween: &Tween, repeat: Repeat) -> usize {
    let (nodes, tweens) = (nodes.to_vec(), [tween.clone()]);
    stage.act(move |ctx| {
        allocations(|| {
            nodes.iter().for_each(|&node| _ = ctx.tweens().play_all(node, &tweens, repeat))
        })
    })
}

/// Each scene has the same 10,000 rectangles, so a figure is what the tweens or the scripts add to those.
pub fn tweens(_: &mut Criterion) -> Vec<String> {
    let compare = |(name, property, tween): (&str, Property, Tween)| {
        let ((mut idle, _), (mut scripts, _)) = (rectangles(None), rectangles(Some(property)));
        let (mut tweens, nodes) = rectangles(None);
        start_all(&mut tweens, &nodes, &tween, Repeat::ONCE);
        tweens.steps(150);
        let starting = start_all(&mut tweens, &nodes, &tween, Repeat::FOREVER.back_and_forth());
        tweens.steps(3);
        let [of_idle, of_scripts, of_tweens] = [&mut idle, &mut scripts, &mut tweens]
            .map(|stage| allocations(|| stage.steps(60)) / 60);
        let [idle, scripts, tweens] =
            in_turns([idle, scripts, tweens].map(|mut stage| move || stage.steps(1)))
                .map(|it| it / 1e3);
        let [scripts, tweens] = [scripts - idle, tweens - idle];
        format!(
            "10,000 of {name}: idle nodes {idle:.0} µs a frame, scripts {scripts:+.0} µs, tweens {tweens:+.0} µs ({:.2}x); \
            allocations a frame {of_idle}, {of_scripts} and {of_tweens}; starting all when warm {starting}",
            tweens / scripts
        )
    };
    [
        ("position", Property::Position, Tween::to("position", 1.0).seconds(1.0)),
        ("colour", Property::Color, Tween::to("color", Color::RED).seconds(1.0)),
        ("a passing scale", Property::Pulse, Tween::pulse("scale", 2.0).seconds(2.0)),
    ]
    .map(compare)
    .to_vec()
}

pub fn drawing(_: &mut Criterion) -> Vec<String> {
    let scene = |count: usize, has_trails: bool| {
        let mut stage = Stage::bare();
        let camera = parts::camera(stage.graph(), true);
        for at in 0..count {
            let base = crate::support::at("Thing", 0.0, at as f32 / 250.0);
            let node = stage.add(match has_trails {
                true => base.with_script(ByHand::default()).with_script(Trail::default()),
                false => base,
            });
            if !has_trails {
                let hook = Hook::default().and_start(move |_, ctx| {
                    let mut text = kinds::Text::default();
                    text.seconds = 1e6;
                    let cues = [Cue::new(text)];
                    let impact = ctx.feel().impact_on(node);
                    ctx.feel().sequence(&cues, impact).number(at as f32).go();
                });
                stage.graph()[node].add_script(hook);
            }
        }
        stage.steps(30);
        (stage, camera)
    };
    let describe = |count: usize| {
        let ((texts, _), (mut trails, camera)) = (scene(count, false), scene(count, true));
        let ui = &texts.run.engine.user_interfaces[texts.kit.screens.ui()];
        let text_calls = ui.drawing_context.render_data.command_buffer.len();
        let trail_calls = parts::draw_calls(trails.graph(), camera).len();
        let [texts, trails] =
            in_turns([(texts, false), (trails, true)].map(|(mut stage, is_drawn)| {
                move || {
                    stage.steps(1);
                    std::hint::black_box(
                        is_drawn.then(|| parts::draw_calls(stage.graph(), camera)),
                    );
                }
            }));
        format!(
            "{count} numbers: {text_calls} draw calls, {:.0} µs a frame; {count} trails: {trail_calls} draw calls, {:.0} µs",
            texts / 1e3,
            trails / 1e3
        )
    };
    [10, 100, 1000].map(describe).to_vec()
}
