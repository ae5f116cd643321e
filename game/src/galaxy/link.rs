//! The galaxy as the rest of the game sees it: the menus, the bot and the report.

use super::{bot::as_input, logbook::Logbook, voyage::Voyage};
use crate::input::{Action, InputEvent};
use cubeworld::space::{Body, Pilot, Reference};
use serde_json::{json, Value};
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// A body, its parent's name, and how many blocks of each name it has.
pub(crate) type Survey = (Body, Option<String>, Vec<(String, u64)>);

#[derive(Debug, Clone, Default)]
pub(crate) struct GalaxyLink {
    voyage: Weak<Mutex<Voyage>>,
    logbook: Logbook,
    /// Whether the galaxy that is loaded next, or is loaded now, stands behind the menu.
    pub(super) behind_menu: bool,
    pub(super) blocks_broken: u32,
    pub(super) blocks_placed: u32,
}

impl GalaxyLink {
    pub(super) fn begin(&mut self, voyage: &Arc<Mutex<Voyage>>) {
        self.voyage = Arc::downgrade(voyage);
        if !self.behind_menu {
            (self.blocks_broken, self.blocks_placed) = (0, 0);
            self.logbook.follow(voyage);
        }
    }

    /// What keeps the galaxy in the save.
    pub fn logbook(&self) -> Logbook {
        self.logbook.clone()
    }

    /// Call before another level is loaded. The counts of the last visit stay, for the report.
    pub fn end(&mut self, to_menu: bool) {
        (self.voyage, self.behind_menu) = (Weak::new(), to_menu);
    }

    pub fn is_under_way(&self) -> bool {
        self.voyage.strong_count() > 0 && !self.behind_menu
    }

    pub fn is_backdrop(&self) -> bool {
        self.voyage.strong_count() > 0 && self.behind_menu
    }

    pub(super) fn with<R>(&self, act: impl FnOnce(&mut Voyage) -> R) -> Option<R> {
        let voyage = self.voyage.upgrade()?;
        let mut voyage = voyage.lock().unwrap_or_else(PoisonError::into_inner);
        Some(act(&mut voyage))
    }

    /// The input for a step of a flight to `target`; `None` once the player has alighted there.
    pub fn steer(&self, target: Reference, dt: f32) -> Option<Vec<InputEvent>> {
        let wish = self.with(|Voyage { galaxy, time, traveller, sites, .. }| {
            galaxy.contains(target).then_some(())?;
            let ground = sites.ground(traveller.reference());
            Pilot { target }.think(traveller, (galaxy, *time), ground.map(|world| &**world), dt)
        })??;
        let mut events = Vec::new();
        // As a tap, so that nothing is left held when the flight ends.
        if as_input(wish, &mut events).has(Action::Forward) {
            events
                .extend([InputEvent::Press, InputEvent::Release].map(|edge| edge(Action::Forward)));
        }
        Some(events)
    }

    /// Brings the menu's camera to the player, by a share from 0 to 1.
    pub fn dive(&self, share: f32) {
        self.with(|voyage| voyage.backdrop.iter_mut().for_each(|backdrop| backdrop.dive = share));
    }

    /// Gives the galaxy behind the menu to the player.
    pub fn end_dive(&mut self) {
        self.with(|voyage| {
            if let Some(backdrop) = voyage.backdrop.take() {
                voyage.traveller = backdrop.player;
            }
        });
        self.behind_menu = false;
        if let Some(voyage) = self.voyage.upgrade() {
            self.begin(&voyage);
        }
    }

    /// The text of each objective, and whether it is done.
    pub fn objectives(&self) -> Vec<(String, bool)> {
        let list = self.with(|Voyage { objectives, journal, .. }| {
            objectives.iter().map(|it| (it.text.clone(), journal.done.contains(&it.id))).collect()
        });
        list.unwrap_or_default()
    }

    /// True once in a save, when the last objective has been done.
    pub fn take_ending(&self) -> bool {
        let is_due = self.with(|voyage| {
            let is_complete = !voyage.objectives.is_empty() && voyage.next_objective().is_none();
            is_complete && !std::mem::replace(&mut voyage.journal.has_ended, true)
        });
        is_due.unwrap_or_default()
    }

    pub fn has_ended(&self) -> bool {
        self.with(|voyage| voyage.journal.has_ended).unwrap_or_default()
    }

    /// Moves the menu's camera back to the player's own body.
    pub fn end_survey(&self) {
        self.with(|voyage| {
            voyage.backdrop.iter_mut().for_each(|backdrop| backdrop.shown = backdrop.own)
        });
    }

    /// Moves the menu's camera this many bodies on, and describes that body.
    pub fn survey(&self, by: isize) -> Option<Survey> {
        self.with(|voyage| {
            let backdrop = voyage.backdrop.as_mut()?;
            let bodies = &voyage.galaxy.systems()[backdrop.own.system].bodies;
            let at = (backdrop.shown.body? + bodies.len()).wrapping_add_signed(by) % bodies.len();
            backdrop.shown = Reference { body: Some(at), ..backdrop.own };
            let census = voyage.sites.wait_for(at)?.census().into_iter();
            let census = census.map(|(kind, count)| (kind.name.clone(), count)).collect();
            let parent = bodies[at].parent.map(|parent| bodies[parent].name.clone());
            Some((bodies[at].clone(), parent, census))
        })?
    }

    /// What the player has changed, for the state hash.
    pub fn edits(&self) -> Value {
        self.with(|voyage| json!(voyage.planets)).unwrap_or_default()
    }

    /// The report's `galaxy`.
    pub fn report(&self) -> Value {
        let seen = self.with(|voyage| {
            let Voyage { galaxy, traveller, .. } = &*voyage;
            let player = json!({
                "position": traveller.position(),
                "zone": traveller.zone(),
                "grounded": traveller.walker().is_some_and(|walker| walker.grounded()),
                "flying": traveller.walker().is_none(),
            });
            let bodies = (0..galaxy.systems().len()).flat_map(|system| galaxy.bodies_of(system));
            let bodies = bodies.map(|(at, body)| {
                json!({
                    "name": body.name,
                    "kind": body.kind,
                    "system": at.system,
                    "parent": body.parent.map(|_| galaxy.name(Reference { body: body.parent, ..at })),
                    "position": voyage.locate(at).position,
                    "size": body.size,
                    "gravity_radius": body.gravity_radius,
                })
            });
            (json!(galaxy.name(voyage.frame())), json!(voyage.time), player, bodies.collect::<Vec<_>>())
        });
        let (reference, time, player, bodies) =
            seen.filter(|_| !self.behind_menu).unwrap_or_default();
        let objectives = self.objectives().into_iter();
        let objectives: Vec<Value> =
            objectives.map(|(text, done)| json!({"text": text, "done": done})).collect();
        json!({
            "objectives": objectives,
            "has_ended": self.has_ended(),
            "reference": reference,
            "time": time,
            "blocks_broken": self.blocks_broken,
            "blocks_placed": self.blocks_placed,
            "player": player,
            "bodies": bodies,
        })
    }
}
