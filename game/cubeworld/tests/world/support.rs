use cubeworld::{glam::*, *};
use proptest::test_runner::{Config, RngSeed};

pub const DT: f32 = 1.0 / 60.0;
pub const REACH: f32 = 5.0;
pub const FORWARD: Input =
    Input { forward: 1.0, right: 0.0, jump: false, yaw_degrees: 0.0, pitch_degrees: 0.0 };

pub fn cases(cases: u32) -> Config {
    Config { cases, failure_persistence: None, rng_seed: RngSeed::Fixed(6), ..Config::default() }
}

pub fn stock_kinds() -> [PlanetKind; 3] {
    [PlanetKind::forest(), PlanetKind::desert(), PlanetKind::ice_plain()]
}

pub fn planet(seed: u64, size: u32, kind: &PlanetKind) -> Planet {
    Planet::new(seed, size, kind, &default_blocks()).unwrap()
}

pub fn forest(size: u32) -> Planet {
    planet(7, size, &PlanetKind::forest())
}

/// A grassy cube with no hills or plants.
pub fn bare(size: u32) -> Planet {
    planet(7, size, &PlanetKind { hill_height: 0, plants: vec![], ..PlanetKind::forest() })
}

pub fn world(planet: Planet) -> World {
    World::new(planet, Vec3::ZERO, 0)
}

pub fn named(planet: &Planet, name: &str) -> Block {
    planet.blocks().named(name).unwrap()
}

pub fn name_at(planet: &Planet, at: IVec3) -> &str {
    planet.blocks().kind(planet.block(at)).map_or("air", |kind| &kind.name)
}

/// Every position from `low` up to, but not including, `high`.
pub fn cells(low: IVec3, high: IVec3) -> impl Iterator<Item = IVec3> {
    let plane = move |z| (low.y..high.y).map(move |y| (y, z));
    let row = move |(y, z)| (low.x..high.x).map(move |x| ivec3(x, y, z));
    (low.z..high.z).flat_map(plane).flat_map(row)
}

/// The planet's cube, with room for hills and plants.
pub fn all_cells(planet: &Planet) -> impl Iterator<Item = IVec3> {
    let radius = IVec3::splat(planet.size() as i32 / 2 + 20);
    cells(-radius, radius)
}

/// FNV-1a over the names of all blocks.
pub fn fingerprint(planet: &Planet) -> u64 {
    let bytes = all_cells(planet).flat_map(|at| name_at(planet, at).bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, b| (hash ^ u64::from(b)).wrapping_mul(0x100_0000_01b3))
}

pub fn step(walker: &mut Walker, planet: &Planet, input: Input) {
    walker.step(planet, input, &WalkSettings::default(), DT);
}

pub fn run(walker: &mut Walker, planet: &Planet, input: Input, steps: u32) {
    (0..steps).for_each(|_| step(walker, planet, input));
}

pub fn look(walker: &mut Walker, planet: &Planet, yaw_degrees: f32, pitch_degrees: f32) {
    step(walker, planet, Input { yaw_degrees, pitch_degrees, ..Input::default() });
}

/// A walker at `feet` that heads along `towards`.
pub fn facing(planet: &Planet, feet: Vec3, towards: Vec3) -> Walker {
    let mut walker = Walker::new(feet);
    let right = walker.heading().cross(walker.zone().up());
    let yaw = towards.dot(right).atan2(towards.dot(walker.heading()));
    look(&mut walker, planet, yaw.to_degrees(), 0.0);
    walker
}
