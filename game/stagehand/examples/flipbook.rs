//! A flipbook shows the cell of its sprite sheet that a script, a tween or an animation chooses.

use fyrox::{
    core::{algebra::Vector2, math::Rect},
    graph::SceneGraph,
    scene::{base::BaseBuilder, dim2::rectangle::RectangleBuilder, node::Node, Scene},
};
use fyrox_stagehand::flipbook::Flipbook;

/// Runs the example.
pub fn main() {
    let one_cell = Rect::new(0.0, 0.0, 0.25, 0.5);
    let sheet = RectangleBuilder::new(BaseBuilder::new()).with_uv_rect(one_cell).build_rectangle();
    let mut flipbook = Flipbook::new(sheet);
    *flipbook.cell = Vector2::new(3.0, 1.0);

    let mut scene = Scene::new();
    let node = scene.graph.add_node(Node::new(flipbook));
    scene.update(Vector2::repeat(1.0), 1.0 / 60.0, Default::default());
    let shown = scene.graph.try_get_of_type::<fyrox::scene::dim2::rectangle::Rectangle>(node);
    let region = shown.map(|rectangle| rectangle.uv_rect()).ok();
    println!("It shows {region:?}.");
    assert_eq!(region, Some(Rect::new(0.75, 0.5, 0.25, 0.5)));
}
