//! The node that holds and draws the projectiles.

use super::{
    drawing::LazyDrawing, error::Mistakes, flock::Flock, HitRules, Look, Motion, Pattern,
    PatternKind, Vector,
};
use crate::{
    macros::derives::*,
    pool::{PoolCounts, WhenEmpty},
};
use fyrox::{
    core::{math::aabb::AxisAlignedBoundingBox, pool::Handle, uuid::Uuid},
    graph::{constructor::ConstructorProvider, SceneGraph},
    renderer::{self, bundle::RenderContext},
    scene::{
        base::{Base, BaseBuilder},
        graph::Graph,
        mesh::RenderPath,
        node::{constructor::NodeConstructor, Node, NodeTrait, RdcControlFlow},
    },
};
use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The most projectiles that one swarm holds.
pub const MAX_SWARM_CAPACITY: u32 = 2_000_000;

/// Many projectiles in one node, drawn in one call. They live in the world, and do not move with it.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc000")]
#[reflect(derived_type = "Node")]
#[visit(optional)]
pub struct Swarm {
    /// What every node has.
    base: Base,
    /// TwoD: they fly in X and Y, ignore Z, and meet 2D colliders. ThreeD: they fly anywhere.
    pub space: InheritableVariable<Space>,
    /// Projectiles that there is room for from the start.
    #[reflect(min_value = 0.0, max_value = 2_000_000.0, step = 100.0)]
    pub capacity: InheritableVariable<u32>,
    /// Projectiles that it may grow to. A maximum below the capacity counts as the capacity.
    #[reflect(min_value = 0.0, max_value = 2_000_000.0, step = 100.0)]
    pub maximum: InheritableVariable<u32>,
    /// What a shot does when there is no room.
    pub when_full: InheritableVariable<WhenEmpty>,
    /// How they are shown.
    pub look: InheritableVariable<Look>,
    /// How they fly.
    pub motion: InheritableVariable<Motion>,
    /// What they hit, and what becomes of them then.
    pub hits: InheritableVariable<HitRules>,
    /// Fired where one ends by a hit or by age. With a count of 0, nothing is.
    pub on_death: InheritableVariable<Pattern>,
    /// The swarm that On Death fires into. With none it is this one, and those leave no pattern in turn.
    pub death_swarm: InheritableVariable<Handle<Node>>,
    /// Share a large swarm's step among the processor's cores. The result is the same.
    pub use_threads: InheritableVariable<bool>,
    #[reflect(hidden)]
    pub(super) flock: Flock,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) counts: PoolCounts,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) hit_count: u64,
    #[visit(skip)]
    #[reflect(hidden)]
    drawing: LazyDrawing,
}

/// Whether a swarm is flat.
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
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc00b")]
pub enum Space {
    /// Along X and Y. Z only decides what is drawn in front.
    #[default]
    TwoD,
    /// Along all three axes.
    ThreeD,
}

impl Space {
    pub(super) fn flatten(self, vector: Vector) -> Vector {
        match self {
            Self::TwoD => vector.xy().push(0.0),
            Self::ThreeD => vector,
        }
    }

    /// The axis that paths and patterns turn about.
    pub(super) fn up(self) -> Vector {
        match self {
            Self::TwoD => Vector::z(),
            Self::ThreeD => Vector::y(),
        }
    }

    /// Where a node that is not turned fires.
    pub(super) fn forward(self) -> Vector {
        match self {
            Self::TwoD => Vector::y(),
            Self::ThreeD => Vector::z(),
        }
    }
}

/// What a swarm has counted.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SwarmStats {
    /// The name of its node.
    pub name: String,
    /// The instance id of its node, which is the same in the editor and the game.
    pub id: Uuid,
    /// Projectiles in flight.
    pub live: u32,
    /// The most that were in flight at once.
    pub peak: u32,
    /// Hits on targets and on scenery.
    pub hits: u64,
    /// Its use of its capacity, as a pool counts that.
    pub counts: PoolCounts,
}

impl Default for Swarm {
    fn default() -> Self {
        Self::new(BaseBuilder::new().with_name("Swarm"), Space::default())
    }
}

impl Swarm {
    /// An empty swarm, with its other fields at their defaults. Add it with `graph.add_node(Node::new(swarm))`.
    pub fn new(base: BaseBuilder, space: Space) -> Self {
        Self {
            base: base.build_base(),
            space: space.into(),
            capacity: 1000.into(),
            maximum: 100_000.into(),
            when_full: WhenEmpty::Grow { step: 1000 }.into(),
            look: Look::default().into(),
            motion: Motion::default().into(),
            hits: HitRules::default().into(),
            on_death: Pattern::new(PatternKind::Ring, 0).into(),
            death_swarm: Handle::NONE.into(),
            use_threads: true.into(),
            flock: Flock::default(),
            counts: PoolCounts::default(),
            hit_count: 0,
            drawing: LazyDrawing::default(),
        }
    }

    /// Projectiles in flight.
    pub fn live(&self) -> usize {
        self.flock.live()
    }

    /// What it has counted since it was made or loaded.
    pub fn stats(&self) -> SwarmStats {
        let (live, size) = (self.live() as u32, *self.capacity);
        let mut counts =
            PoolCounts { size, active: live, peak: self.counts.peak.max(live), ..self.counts };
        counts.recommended = counts.recommended_up_to(25, MAX_SWARM_CAPACITY);
        let (name, id) = (self.name_owned(), self.instance_id().0);
        SwarmStats { name, id, live, peak: counts.peak, hits: self.hit_count, counts }
    }

    /// Follows from where each projectile is.
    pub(crate) fn state_hash(&self) -> u64 {
        let places = self.flock.places().map(|place| self.flock.get(place).position.into());
        crate::random::stable_hash(bytemuck::cast_slice(&places.collect::<Vec<[f32; 3]>>()))
    }

    /// A swarm with a mistake in its numbers stands still, and refuses shots.
    pub(super) fn check_numbers(&self) -> Mistakes {
        let mut mistakes = Mistakes::of("Swarm");
        mistakes.at_most("Capacity", *self.capacity, MAX_SWARM_CAPACITY);
        mistakes.at_most("Maximum", *self.maximum, MAX_SWARM_CAPACITY);
        self.look.check(&mut mistakes);
        self.motion.check(&mut mistakes);
        self.hits.check(&mut mistakes);
        mistakes.owner = "Swarm's On Death";
        self.on_death.check(&mut mistakes);
        mistakes.owner = "Swarm";
        mistakes
    }

    pub(crate) fn mistakes(&self, graph: &Graph) -> Vec<String> {
        let mut mistakes = self.check_numbers();
        if self.death_swarm.is_some() && graph.try_get_of_type::<Self>(*self.death_swarm).is_err() {
            mistakes.add("Death Swarm", "that node is not a Swarm");
        }
        mistakes.lines
    }
}

impl Deref for Swarm {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for Swarm {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl ConstructorProvider<Node, Graph> for Swarm {
    fn constructor() -> NodeConstructor {
        NodeConstructor::new::<Self>().with_variant("Swarm", |_| Node::new(Self::default()).into())
    }
}

impl NodeTrait for Swarm {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        let to_local = self.global_transform().try_inverse().unwrap_or_default();
        self.world_bounding_box().transform(&to_local)
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        let own_place = || AxisAlignedBoundingBox::from_point(self.global_position());
        let mut bounds = self.flock.bounds().unwrap_or_else(own_place);
        bounds.min.add_scalar_mut(-self.look.reach());
        bounds.max.add_scalar_mut(self.look.reach());
        bounds
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }

    fn collect_render_data(&self, ctx: &mut RenderContext) -> RdcControlFlow {
        let is_wanted = self.live() > 0 && !renderer::is_shadow_pass(ctx.render_pass_name);
        if is_wanted && self.should_be_rendered(ctx.frustum, ctx.render_mask) {
            let order = ctx.calculate_sorting_index(self.global_position());
            self.drawing.with(&self.flock, &self.look, |surface, material, mut instance| {
                instance.node_handle = self.handle();
                ctx.storage.push(surface, material, RenderPath::Forward, order, instance);
            });
        }
        RdcControlFlow::Continue
    }
}
