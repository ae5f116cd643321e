//! The nodes that draw the current system: for each body a pivot, its chunks and its glow.

use super::{
    chunks::Chunks,
    place,
    settings::rgb,
    sky::{self, View},
    vector,
    voyage::Voyage,
    PlanetRow,
};
use crate::prelude::*;
use cubeworld::{
    space::{Body, Reference, Role},
    World,
};
use fyrox::{
    material::{MaterialResource, MaterialResourceExtension},
    resource::model::ModelResource,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
    script::ScriptMessageContext,
};
use fyrox_stagehand::pool::Lease;

/// Meshes are taken until a frame has had this many vertices, which keeps frames even: while the
/// player waits for the level, and in flight.
const LOADING_BUDGET: usize = 30_000;
const FLIGHT_BUDGET: usize = 1;
/// The width of a star's glow, in sizes of the star.
const CORONA: f32 = 6.0;
/// A glow fades in as its body grows from this many radians across to twice that. Another system's
/// bodies are smaller than that when they appear.
const FAINTEST: f32 = 0.004;

/// What the designer has chosen.
#[derive(Clone, Copy)]
pub(super) struct Props<'a> {
    pub chunk: &'a Option<ModelResource>,
    pub glow: &'a Option<ModelResource>,
    pub kinds: &'a [PlanetRow],
}

#[derive(Debug, Clone, Default)]
struct Drawn {
    pivot: Handle<Node>,
    chunks: Chunks,
    glow: Option<(Lease, MaterialResource)>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Scenery {
    system: Option<usize>,
    bodies: Vec<Drawn>,
    /// The hidden pivots of systems that were left, with the chunks that are still to be released.
    leaving: Vec<(Handle<Node>, Vec<Lease>)>,
}

impl Scenery {
    pub fn update(
        &mut self,
        voyage: &mut Voyage,
        view: &View,
        props: Props,
        ctx: &mut ScriptMessageContext,
    ) -> Result<(), String> {
        let frame = voyage.frame();
        if self.system.replace(frame.system) != Some(frame.system) {
            self.leave(ctx);
            let bodies = voyage.galaxy.bodies_of(frame.system);
            self.bodies = bodies.map(|(_, body)| Drawn::new(body, props, ctx)).collect();
        }
        self.clear_one(ctx);
        let loading = ctx.levels().is_busy();
        let mut budget = if loading { LOADING_BUDGET } else { FLIGHT_BUDGET };
        for (at, drawn) in self.bodies.iter_mut().enumerate() {
            // Nobody lands on ground that is not drawn. Waiting here, and not holding the player
            // back, keeps a run the same however fast the threads are.
            if frame.body == Some(at) && !loading {
                while let Some(world) = voyage.sites.wait_for(at) {
                    drawn.stream(world, &mut { usize::MAX }, props, ctx)?;
                    if world.progress() == 1.0 {
                        break;
                    }
                    std::thread::yield_now();
                }
            } else if let Some(world) = voyage.sites.get(at) {
                drawn.stream(world, &mut budget, props, ctx)?;
            }
            drawn.pose(
                Reference { body: Some(at), ..frame },
                voyage,
                view,
                props,
                &mut ctx.scene.graph,
            );
        }
        Ok(())
    }

    fn leave(&mut self, ctx: &mut ScriptMessageContext) {
        for Drawn { pivot, chunks, glow } in self.bodies.drain(..) {
            glow.into_iter().for_each(|(glow, _)| _ = ctx.pools().release(glow));
            ctx.scene.graph[pivot].set_visibility(false);
            self.leaving.push((pivot, chunks.leases.into_values().collect()));
        }
    }

    /// One chunk a frame, as many as arrive in flight.
    fn clear_one(&mut self, ctx: &mut ScriptMessageContext) {
        let Some((pivot, leases)) = self.leaving.last_mut() else { return };
        if let Some(chunk) = leases.pop() {
            let _ = ctx.pools().release(chunk);
        } else {
            ctx.scene.graph.remove_node(*pivot);
            self.leaving.pop();
        }
    }
}

/// The width of a body's glow in its own sizes, and its row, if it has a glow.
fn halo<'a>(body: &Body, kinds: &'a [PlanetRow]) -> Option<(f32, &'a PlanetRow)> {
    let kind = kinds.iter().find(|kind| kind.name == body.kind)?;
    let of_air = (kind.air_height > 0.0).then(|| 1.0 + 1.8 * kind.air_height / body.size as f32);
    Some((if body.role == Role::Star { CORONA } else { of_air? }, kind))
}

impl Drawn {
    fn new(body: &Body, props: Props, ctx: &mut ScriptMessageContext) -> Self {
        let pivot = PivotBuilder::new(BaseBuilder::new().with_name(&body.name));
        let pivot = pivot.build(&mut ctx.scene.graph).to_base();
        let glow =
            halo(body, props.kinds).filter(|_| props.glow.is_some()).and_then(|(width, kind)| {
                let scale = Vector3::repeat(width * body.size as f32);
                let lease = ctx.pools().spawn(props.glow).below(pivot).scaled(scale).go().ok()?;
                let material =
                    sky::material(lease.node(), &ctx.scene.graph)?.deep_copy_as_embedded();
                material.data_ref().set_property("colour", vector(rgb(kind.glow)));
                material.data_ref().set_property("width", width);
                ctx.scene.graph[lease.node()].as_mesh_mut().surfaces_mut()[0]
                    .set_material(material.clone());
                Some((lease, material))
            });
        Self { pivot, chunks: Chunks::default(), glow }
    }

    /// Shows every edit, and the meshes that the workers have finished as far as `budget` goes.
    fn stream(
        &mut self,
        world: &mut World,
        budget: &mut usize,
        props: Props,
        ctx: &mut ScriptMessageContext,
    ) -> Result<(), String> {
        loop {
            let meshes = world.take_meshes(usize::from(*budget > 0));
            if meshes.is_empty() {
                return Ok(());
            }
            for mesh in meshes {
                *budget = budget.saturating_sub(mesh.vertices.len());
                self.chunks.show(mesh, (props.chunk, self.pivot), ctx)?;
            }
        }
    }

    fn pose(
        &self,
        at: Reference,
        voyage: &Voyage,
        view: &View,
        props: Props,
        graph: &mut Graph,
    ) -> Option<()> {
        let (body, pose, eye) =
            (voyage.galaxy.body(at)?, voyage.locate(at), voyage.traveller.camera().position);
        let in_scene = voyage.in_scene(pose);
        place(graph.try_get_node_mut(self.pivot).ok()?, in_scene);

        let (is_star, local_eye) = (body.role == Role::Star, pose.to_local(eye));
        let to_star = pose.to_local(voyage.locate(Reference { body: None, ..at }).position);
        let to_star = vector(to_star.normalize_or_zero().as_vec3());
        let across = body.size as f32 / local_eye.length() as f32;
        let seen = (across / FAINTEST - 1.0).clamp(0.0, 1.0);
        // A star's glare lessens close by, so that its blocks can be seen.
        let strength = seen
            * match is_star {
                true => 1.0 / (1.0 + across * across),
                // From inside it, a body's own air is its sky.
                false if at == view.1 => view.0.glows,
                false => view.0.stars,
            };
        if let Some((_, material)) = &self.glow {
            let mut material = material.data_ref();
            material.set_property("strength", strength);
            material.set_property("eye", vector(local_eye.as_vec3() / body.size as f32 * 2.0));
            material.set_property("toStar", to_star);
        }

        // Another body is seen through the air of the one that the camera is at.
        let beyond = (body.clearance(local_eye) as f32 / 200.0 - 0.5).clamp(0.0, 1.0);
        let veil = view.colour((pose.position - eye).normalize_or_zero().as_vec3()) * beyond;
        let haze = halo(body, props.kinds).map(|(_, kind)| rgb(kind.glow) * strength);
        let mut material = self.chunks.material.as_ref()?.data_ref();
        material.set_property("centre", vector(in_scene.position.as_vec3()));
        material.set_property("toBody", sky::matrix(pose.rotation.inverse()));
        material.set_property("toStar", to_star);
        material.set_property("shine", f32::from(u8::from(is_star)));
        material.set_property("time", (voyage.time % sky::SHADER_PERIOD) as f32);
        material.set_property("air", f32::from(u8::from(haze.is_some())));
        material.set_property("veil", vector(veil));
        material.set_property("haze", vector(haze.unwrap_or_default()));
        Some(())
    }
}
