//! One visit to a galaxy: its time, the player, and the worlds of the current system.

use super::{
    backdrop::Backdrop,
    drops::Drops,
    logbook::{Entry, Logbook},
    saved::{key, SavedPlanet},
    sites::{Recipes, Sites},
    Journal, Objective, SavedPlanets, SavedTraveller,
};
use cubeworld::{
    glam::{DVec2, DVec3},
    space::{FlightSettings, Galaxy, NoLanding, Pose, Reference, Traveller},
    Input, WalkSettings, Walker, World,
};
use std::{collections::BTreeSet, sync::Arc};

/// The galaxy's script owns it, so it ends with the level.
#[derive(Debug)]
pub(super) struct Voyage {
    pub galaxy: Galaxy,
    pub time: f64,
    pub traveller: Traveller,
    pub sites: Sites,
    /// The drops of the reference body.
    pub drops: Drops,
    /// The frame whose drops are in the scene.
    pub drops_of: Option<Reference>,
    /// Behind the menu the traveller is only a camera, and nothing is saved.
    pub backdrop: Option<Backdrop>,
    pub planets: SavedPlanets,
    pub journal: Journal,
    /// The level's objectives, in their order.
    pub objectives: Vec<Objective>,
    /// The name of the next objective's recipe in the bag window.
    pub next_recipe: String,
    /// Where the next objective's marker is on the screen.
    pub goal_spot: Option<DVec2>,
    /// The items that have been dug since the objectives last looked.
    pub dug: BTreeSet<String>,
    /// Metres a second of flight, in the frame of reference.
    pub velocity: DVec3,
    /// Whether `planets` has changes that the save has not been given.
    unsaved: bool,
    /// Gets the voyage's last entry, if it is one that is saved.
    pub logbook: Option<Logbook>,
    recipes: Arc<Recipes>,
}

impl Voyage {
    pub fn resume(
        (galaxy, time): (Galaxy, f64),
        recipes: Recipes,
        mut planets: SavedPlanets,
        traveller: SavedTraveller,
    ) -> Result<Self, String> {
        let home = galaxy.home();
        let traveller = match (traveller.within(&galaxy), galaxy.body(home)) {
            (Some(traveller), _) => traveller,
            (None, body) => {
                let body = body.ok_or("the galaxy has no starting planet.")?;
                let fresh = Walker::new(recipes.restore(body, &planets)?.spawn_point());
                let saved = planets.0.get_mut(&key(body)).and_then(|saved| saved.player.take());
                Traveller::walking(home, saved.unwrap_or(fresh))
            }
        };
        let (sites, drops, backdrop) = Default::default();
        let recipes = Arc::new(recipes);
        let mut voyage = Self {
            galaxy,
            time,
            traveller,
            sites,
            drops,
            drops_of: None,
            backdrop,
            planets,
            journal: Journal::default(),
            objectives: Vec::new(),
            next_recipe: String::new(),
            goal_spot: None,
            dug: BTreeSet::new(),
            velocity: DVec3::ZERO,
            unsaved: true,
            logbook: None,
            recipes,
        };
        let nearest = voyage.traveller.nearest(&voyage.galaxy, time).body;
        voyage.open_system(nearest);
        Ok(voyage)
    }

    fn open_system(&mut self, waiting_on: Option<usize>) {
        let bodies = self.galaxy.systems()[self.frame().system].bodies.clone();
        let focus = waiting_on.map(|body| (body, self.traveller.position().as_vec3()));
        self.sites.open(bodies, (self.recipes.clone(), self.planets.clone()), focus);
    }

    pub fn frame(&self) -> Reference {
        self.traveller.reference()
    }

    /// The world of the reference body.
    pub fn ground(&mut self) -> Option<&mut World> {
        self.sites.ground(self.frame())
    }

    /// Moves the time and the player on. The error is for the player; the step is taken anyway.
    pub fn step(
        &mut self,
        (input, toggle_flight): (Input, bool),
        settings: (&WalkSettings, &FlightSettings),
        dt: f32,
    ) -> Result<(), NoLanding> {
        let before = self.frame();
        let ground = self.sites.ground(before).map(|world| &**world);
        let obeyed = if toggle_flight { self.traveller.toggle_flight(ground) } else { Ok(()) };
        self.time += f64::from(dt);
        self.traveller.step((&self.galaxy, self.time), ground, input, settings, dt);
        self.velocity = self.traveller.flight_velocity((&self.galaxy, self.time), settings.1);
        if self.frame().system != before.system {
            self.open_system(None);
        }
        obeyed
    }

    /// The first objective that is not done.
    pub fn next_objective(&self) -> Option<&Objective> {
        self.objectives.iter().find(|it| !self.journal.done.contains(&it.id))
    }

    /// The reference body if it is of this kind, or else the nearest one in the nearest system that
    /// has any.
    pub fn nearest_of_kind(&self, kind: &str) -> Option<Reference> {
        let systems = self.galaxy.systems();
        let here = systems[self.frame().system].position;
        let has_kind = |&at: &usize| systems[at].bodies.iter().any(|body| body.kind == kind);
        let distance = |&at: &usize| systems[at].position.distance(here) as u64;
        let system = (0..systems.len()).filter(has_kind).min_by_key(distance)?;
        let bodies = self.galaxy.bodies_of(system).filter(|(_, body)| body.kind == kind);
        let distance =
            |&at: &Reference| self.locate(at).position.distance(self.traveller.position()) as u64;
        bodies.map(|(at, _)| at).min_by_key(distance)
    }

    /// What the save does not have yet.
    pub fn entry(&mut self) -> Entry {
        Entry {
            time: self.time,
            journal: self.journal.clone(),
            traveller: SavedTraveller::new(&self.traveller, &self.galaxy),
            planets: std::mem::take(&mut self.unsaved).then(|| self.planets.clone()),
        }
    }

    /// What is kept of a body, to be changed.
    pub fn record(&mut self, body: Reference) -> Option<&mut SavedPlanet> {
        self.unsaved = true;
        Some(self.planets.0.entry(key(self.galaxy.body(body)?)).or_default())
    }

    /// Call after changing the reference body's blocks.
    pub fn record_edits(&mut self) -> Option<()> {
        let edits = self.ground()?.saved_edits();
        self.record(self.frame())?.edits = edits;
        Some(())
    }

    /// A pose of the frame of reference as one of the scene. Between bodies the scene is centred on
    /// the camera, because an `f32` view shakes when it is kilometres from the origin.
    pub fn in_scene(&self, pose: Pose) -> Pose {
        let origin = self.frame().body.map_or(self.traveller.camera().position, |_| DVec3::ZERO);
        Pose { position: pose.position - origin, ..pose }
    }

    /// The pose of a body or a system in the frame of reference.
    pub fn locate(&self, what: Reference) -> Pose {
        self.galaxy.locate(what, self.frame(), self.time)
    }
}

impl Drop for Voyage {
    fn drop(&mut self) {
        if let Some(logbook) = self.logbook.take() {
            logbook.close(self.entry());
        }
    }
}
