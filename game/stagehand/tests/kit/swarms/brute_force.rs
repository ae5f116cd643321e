//! Random swarms and targets, against a check of every pair by distance.

use super::*;
use fyrox::{
    core::algebra::{Isometry3, UnitQuaternion},
    rand::{rngs::StdRng, Rng, SeedableRng},
    scene::collider::BitMask,
};
use proptest::prelude::*;
use std::collections::HashSet;

const RADIUS: f32 = 0.1;
/// A way that comes this near to only grazing a shape may be judged either way.
const GRAZE: f64 = 2e-3;

struct Known {
    node: Handle<Node>,
    shape: TargetShape,
    layers: u32,
    scale: f32,
    pose: Isometry3<f32>,
}

impl Known {
    /// Negative where a projectile at `point` touches it.
    fn gap(&self, point: Vector3<f64>, space: Space) -> f64 {
        let mut point = self.pose.cast::<f64>().inverse_transform_point(&point.into()).coords;
        if space == Space::TwoD {
            point.z = 0.0;
        }
        let scaled = |length: f32| f64::from(length * self.scale);
        let gap = match self.shape {
            TargetShape::Ball { radius } => point.norm() - scaled(radius),
            TargetShape::Capsule { radius, height } => {
                let tip = scaled(height / 2.0 - radius).max(0.0);
                (point - Vector3::y() * point.y.clamp(-tip, tip)).norm() - scaled(radius)
            }
            TargetShape::Box { size } => (point.abs() - size.map(scaled) / 2.0).max(),
            _ => unreachable!(),
        };
        gap - f64::from(RADIUS)
    }

    /// The gap is convex along a line, so narrowing by thirds finds its least.
    fn least_gap(&self, from: Vector, to: Vector, space: Space) -> f64 {
        let gap = |share: f64| self.gap(from.cast::<f64>().lerp(&to.cast(), share), space);
        if gap(0.0) > f64::from((to - from).norm()) + 1.0 {
            return 1.0;
        }
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..40 {
            let (one, other) = ((2.0 * low + high) / 3.0, (low + 2.0 * high) / 3.0);
            (low, high) = if gap(one) < gap(other) { (low, other) } else { (one, high) };
        }
        gap(low)
    }
}

fn anywhere(random: &mut StdRng, reach: f32) -> Vector {
    Vector::from_fn(|_, _| random.gen_range(-reach..reach))
}

fn add_target(range: &mut Range, space: Space, field: f32, random: &mut StdRng) -> Known {
    let size = if random.gen_ratio(1, 25) { 30.0 } else { 1.0 };
    let shape = match random.gen_range(0..3) {
        0 => TargetShape::Ball { radius: random.gen_range(0.0..0.6) * size },
        1 => TargetShape::Capsule {
            radius: random.gen_range(0.0..0.5),
            height: random.gen_range(0.0..3.0) * size,
        },
        _ => TargetShape::Box {
            size: anywhere(random, 2.0).abs().component_mul(&Vector::new(size, 1.0, 1.0)),
        },
    };
    let (layers, scale) = (random.gen_range(1..4), random.gen_range(0.5..2.0));
    let mut target = SwarmTarget::new(shape);
    *target.layers = BitMask(layers);
    let node = range.stage.add(named("Target").with_script(target));
    let mut turn = anywhere(random, 3.0);
    if space == Space::TwoD {
        turn = Vector::z() * turn.z;
    }
    let pose = Isometry3::from_parts(anywhere(random, field).into(), UnitQuaternion::new(turn));
    Known { node, shape, layers, scale, pose }
}

fn compare(seed: u64, space: Space, pierces: bool) {
    let random = &mut StdRng::seed_from_u64(seed);
    let mut range = Range::new(space, |swarm| {
        swarm.hits.at_target =
            if pierces { AtTarget::Pierce { times: 1000 } } else { AtTarget::End };
    });
    let field = random.gen_range(3.0..if space == Space::TwoD { 40.0 } else { 10.0 });
    let mut targets: Vec<Known> = (0..random.gen_range(1..40))
        .map(|_| add_target(&mut range, space, field, random))
        .collect();
    let place = |targets: &[Known], range: &mut Range| {
        for Known { node, pose, scale, .. } in targets {
            let transform = range.stage.graph()[*node].local_transform_mut();
            transform
                .set_position(pose.translation.vector)
                .set_rotation(pose.rotation)
                .set_scale(Vector::repeat(*scale));
        }
        range.stage.graph().update_hierarchical_data();
    };
    place(&targets, &mut range);
    range.steps(1);

    let mut hit_before = HashSet::new();
    for _ in 0..12 {
        for _ in 0..25 {
            let speed = if random.gen_ratio(1, 30) { 2000.0 } else { random.gen_range(0.0..30.0) };
            let (from, way) = (anywhere(random, field), anywhere(random, 1.0));
            range
                .control()
                .fire(from, way)
                .speed(speed)
                .layers(random.gen_range(1..4))
                .go()
                .unwrap();
        }
        targets
            .iter_mut()
            .for_each(|target| target.pose.translation.vector += anywhere(random, 0.3));
        place(&targets, &mut range);
        let before: Vec<_> = range.control().all().collect();
        let hits = range.steps(1);
        for (handle, it) in before {
            let own: Vec<_> = hits.iter().filter(|hit| hit.handle == handle).collect();
            let mut end = it.position + it.velocity / 60.0;
            if !pierces {
                assert!(own.len() <= 1 && own.is_empty() == range.control().get(handle).is_some());
                end = own.first().map_or(end, |hit| hit.projectile.position);
            }
            for target in &targets {
                let counts =
                    target.layers & it.layers != 0 && !hit_before.contains(&(handle, target.node));
                match own
                    .iter()
                    .find(|hit| hit.target == target.node)
                    .map(|hit| hit.projectile.position)
                {
                    Some(point) => {
                        let gap = target.gap(point.cast(), space);
                        assert!(
                            counts && gap < GRAZE && (gap > -GRAZE || point == it.position),
                            "{gap}"
                        );
                        assert!(hit_before.insert((handle, target.node)));
                    }
                    // Of two that it starts inside, it ends at one.
                    None if !pierces && end == it.position && !own.is_empty() => (),
                    None => assert!(!counts || target.least_gap(it.position, end, space) > -GRAZE),
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_hits_are_those_of_a_brute_force_check(seed: u64, is_flat: bool, pierces: bool) {
        compare(seed, if is_flat { Space::TwoD } else { Space::ThreeD }, pierces);
    }
}

#[test]
fn threads_change_nothing() {
    let play = |use_threads: bool| {
        let mut range = Range::new(Space::ThreeD, |swarm| {
            *swarm.use_threads = use_threads;
            swarm.hits.at_target = AtTarget::Bounce { times: 1 };
            swarm.motion.homing = 30.0;
            swarm.on_death.count = 2;
        });
        for at in 0..20 {
            range.ball(1.0 + at as f32 / 10.0, at as f32 / 5.0 - 2.0);
        }
        range.stage.kit.random.set_seed(1);
        let mut burst =
            Pattern::new(PatternKind::Burst { degrees: 360.0, speed_spread: 0.5 }, 50_000);
        burst.is_spherical = true;
        range.control().fire(Vector::zeros(), Vector::x()).in_pattern(&burst, 0).unwrap();
        (range.steps(30), range.all())
    };
    let alone = play(false);
    assert!(alone.0.len() > 1000 && alone == play(true));
}
