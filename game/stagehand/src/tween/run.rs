//! A list of tweens that is being played on one target, one after another.

use super::{
    coats::Coats,
    control::Aim,
    place::{find_in_widget, Objects, Place, Pose, Property},
    track::Tracks,
    value::{with_parts, Parts, Shape, Value},
    Change, Repeat, Tween, TweenHandle,
};
use crate::{deadline::reached, manager::node_name, owner::Owner};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{node::Node, Scene},
};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

/// Tweens of one list that may end in one update. A loop of no length would otherwise never return.
const MOST_ENDS_AN_UPDATE: usize = 1024;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Step {
    pub tween: Tween,
    /// Where a To began the first time through. A loop starts it there again.
    pub from: Option<Value>,
}

/// How far a run has got. A saved game holds this.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    pub(super) steps: Vec<Step>,
    pub(super) repeat: Repeat,
    /// Multiplies every change but a To.
    pub(super) strength: f32,
    /// Steps that are over, counted through all repeats.
    pub(super) done: u64,
    /// Seconds since the last of those ended.
    pub(super) age: f64,
    /// For a By: the share of its amount that is in the property.
    pub(super) applied: Option<f64>,
    /// For a To: what By tweens have added meanwhile.
    pub(super) added: Option<Value>,
    /// The parts that a later To has taken over.
    pub(super) lost: Parts,
}

pub(super) struct Run {
    pub handle: TweenHandle,
    pub scene: Handle<Scene>,
    pub aim: Aim,
    pub owner: Option<Owner>,
    /// The use of the pooled instance that the target is part of.
    pub lease: Option<Owner>,
    /// The update in which it was made, whose time had passed by then.
    pub born: u64,
    pub is_over: bool,
    /// The step under way is to be painted.
    pub is_passing: bool,
    pub progress: Progress,
    pub active: Option<Active>,
}

/// The step that is under way.
pub(super) struct Active {
    place: Place,
    shape: Shape,
    amount: Value,
    parts: Parts,
    serial: u64,
    /// The index of its track, once a lasting step has one.
    track: Option<usize>,
    /// What the track said had been added when this last looked.
    added_seen: Option<Value>,
}

/// The seconds of one update for one scene.
#[derive(Clone, Copy)]
pub(super) struct Elapsed {
    /// `None` while the scene stands still.
    pub game: Option<f32>,
    pub real: f32,
}

impl Progress {
    /// Whether the two play the same tweens, however far each has got.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let outline = |step: &Step| (step.tween.property.clone(), step.tween.value);
        self.steps.iter().map(outline).eq(other.steps.iter().map(outline))
    }

    fn is_backwards(&self) -> bool {
        self.repeat.back_and_forth && (self.done / self.steps.len() as u64) % 2 == 1
    }

    fn index(&self) -> usize {
        if self.steps.len() == 1 {
            return 0;
        }
        let at = (self.done % self.steps.len() as u64) as usize;
        if self.is_backwards() {
            self.steps.len() - 1 - at
        } else {
            at
        }
    }

    fn is_complete(&self) -> bool {
        let total = u64::from(self.repeat.times) * self.steps.len() as u64;
        self.steps.is_empty() || (total > 0 && self.done >= total)
    }

    /// How far through the present step it is, from 0 to 1, or from 1 to 0 when going backwards.
    fn share(&self, tween: &Tween) -> f32 {
        let (age, seconds) = (self.age - f64::from(tween.delay), f64::from(tween.seconds));
        let share = if reached(age, seconds) { 1.0 } else { (age / seconds).max(0.0) as f32 };
        if self.is_backwards() {
            1.0 - share
        } else {
            share
        }
    }
}

impl Run {
    /// One with no owner and no lease.
    pub fn new(handle: TweenHandle, scene: Handle<Scene>, aim: Aim, progress: Progress) -> Self {
        let (owner, lease, active) = (None, None, None);
        let (is_over, is_passing) = (false, false);
        Self { handle, scene, aim, owner, lease, born: 0, is_over, is_passing, progress, active }
    }

    pub fn node(&self) -> Option<Handle<Node>> {
        match self.aim {
            Aim::Node(node) => Some(node),
            _ => None,
        }
    }

    pub fn is_alive_in(&self, scene: &Scene) -> bool {
        let mut owners = self.owner.iter().chain(&self.lease);
        !self.is_over && owners.all(|owner| owner.is_alive_in(scene))
    }

    /// Returns whether it goes on. The error is a line for the log.
    pub fn advance(
        &mut self,
        elapsed: Elapsed,
        tracks: &mut Tracks,
        objects: &mut Objects,
    ) -> Result<bool, String> {
        if self.progress.is_complete() {
            return Ok(false);
        }
        let is_real = self.progress.steps[self.progress.index()].tween.real_time;
        let seconds = if is_real { elapsed.real } else { elapsed.game.unwrap_or(0.0) };
        self.progress.age += f64::from(seconds);
        for _ in 0..MOST_ENDS_AN_UPDATE {
            let index = self.progress.index();
            let Tween { delay, seconds, change, .. } = self.progress.steps[index].tween;
            if !reached(self.progress.age, delay.into()) {
                return Ok(true);
            }
            if self.active.is_none() {
                let active = self.begin(index, tracks.next_serial(), objects);
                self.active = Some(active.map_err(|cause| self.complaint(cause, objects))?);
            }
            self.is_passing = !change.lasts();
            if change.lasts() {
                let is_there = self.apply(index, tracks, objects);
                if !is_there.map_err(|cause| self.complaint(cause, objects))? {
                    return Ok(false);
                }
                if let (None, Some(node)) = (elapsed.game, self.node().filter(|_| is_real)) {
                    // The engine will not do this for a scene that stands still.
                    objects.scenes[self.scene].graph.update_hierarchical_data_for_descendants(node);
                }
            }
            let length = f64::from(delay) + f64::from(seconds);
            if !reached(self.progress.age, length) {
                return Ok(self.aim.is_there(objects));
            }
            self.end_step(length);
            if self.progress.is_complete() {
                return Ok(false);
            }
        }
        self.progress.age = 0.0;
        Ok(true)
    }

    fn end_step(&mut self, length: f64) {
        let progress = &mut self.progress;
        progress.age -= length;
        progress.done += 1;
        progress.applied = None;
        progress.added = None;
        progress.lost = Parts::default();
        self.active = None;
    }

    fn begin(
        &mut self,
        index: usize,
        serial: u64,
        objects: &Objects,
    ) -> Result<Active, &'static str> {
        let tween = &self.progress.steps[index].tween;
        if let Some(mistake) = tween.mistake() {
            return Err(mistake);
        }
        self.aim.find_widget(objects.uis);
        let found = match self.aim {
            Aim::Node(node) => {
                let graph = &objects.scenes[self.scene].graph;
                Property::find(&graph[node], &tween.property)
                    .map(|(property, found)| (Place::Node(self.scene, node, property), found))
            }
            Aim::Widget(ui, handle) if self.aim.is_there(objects) => {
                find_in_widget(objects.uis[ui].node(handle), &tween.property)
                    .map(|(route, found)| (Place::Widget(ui, handle, route), found))
            }
            Aim::Widget(..) | Aim::WidgetNamed(_) => return Err("there is no such widget"),
        };
        let (place, (shape, part)) = found.ok_or(NO_SUCH_PROPERTY)?;
        let (amount, parts) = shape.fit(tween.value, part)?;
        Ok(Active { place, shape, amount, parts, serial, track: None, added_seen: None })
    }

    fn complaint(&self, cause: &str, objects: &Objects) -> String {
        let target = match &self.aim {
            Aim::Node(node) => {
                format!("node \"{}\"", node_name(&objects.scenes[self.scene].graph, *node))
            }
            Aim::Widget(ui, widget) => {
                let ui = objects.uis.try_get(*ui).ok();
                let widget = ui.and_then(|ui| ui.try_get_node(*widget).ok());
                format!("widget \"{}\"", widget.map_or("", |widget| widget.name()))
            }
            Aim::WidgetNamed(name) => format!("widget \"{name}\""),
        };
        let property = &self.progress.steps[self.progress.index()].tween.property;
        format!("The tween of \"{property}\" on {target} is not played: {cause}.")
    }

    /// Writes a lasting step. Returns whether its property is still there.
    fn apply(
        &mut self,
        index: usize,
        tracks: &mut Tracks,
        objects: &mut Objects,
    ) -> Result<bool, &'static str> {
        let Some(Active { place, shape, amount, parts, serial, track, added_seen }) =
            &mut self.active
        else {
            return Ok(false);
        };
        let (progress, shape) = (&mut self.progress, *shape);
        let (tween, is_backwards) = (&progress.steps[index].tween, progress.is_backwards());
        let eased = f64::from(tween.ease.at(progress.share(tween)));
        let at = *track.get_or_insert_with(|| tracks.find(place, shape));
        let track = tracks.use_at(at);
        let mut result = Ok(false);
        place.edit(objects, true, &mut |field| {
            let Step { tween, from } = &mut progress.steps[index];
            let present = track.read(field);
            for (at, claim) in track.claims.iter_mut().enumerate() {
                if tween.change == Change::To && added_seen.is_none() && parts[at] {
                    *claim = if progress.lost[at] { *claim } else { *serial };
                }
                progress.lost[at] |= *claim > *serial;
            }
            let own_parts: Parts = std::array::from_fn(|at| parts[at] && !progress.lost[at]);
            let nothing = shape.value_of(Value::zeros());
            let value = if tween.change == Change::To {
                let seen = added_seen.replace(track.added).unwrap_or(track.added);
                let added = progress.added.get_or_insert(nothing);
                *added = shape.add(*added, shape.difference(seen, track.added));
                let from = *from.get_or_insert(present);
                shape.add(shape.between(from, shape.value_of(*amount), eased), *added)
            } else {
                let start = if is_backwards { f64::from(tween.ease.at(1.0)) } else { 0.0 };
                let before = progress.applied.replace(eased).unwrap_or(start);
                let share_of =
                    |share| shape.value_of(*amount * f64::from(progress.strength) * share);
                let step = shape.difference(share_of(before), share_of(eased));
                track.added = shape.add(track.added, with_parts(nothing, step, own_parts));
                shape.add(present, step)
            };
            let value = with_parts(present, value, own_parts);
            result = if value.iter().all(|part| part.is_finite()) {
                track.write(field, value);
                Ok(true)
            } else {
                Err("the property or its curve is NaN or infinite. Give it a value first")
            };
        });
        result
    }

    /// Puts a passing step on, if it is one of those that are `only_drawn`, or one of the others.
    pub fn paint(&self, only_drawn: bool, coats: &mut Coats, objects: &mut Objects) {
        let Some(Active { place, shape, amount, parts, .. }) = &self.active else { return };
        let tween = &self.progress.steps[self.progress.index()].tween;
        if place.is_only_drawn() != only_drawn {
            return;
        }
        let time = self.progress.share(tween);
        let weight = f64::from(self.progress.strength)
            * match tween.change {
                Change::From => f64::from(1.0 - tween.ease.at(time)),
                Change::Punch { swings } => {
                    f64::from(1.0 - time).powi(2) * (f64::from(time * swings) * TAU).cos()
                }
                _ => f64::from(tween.ease.at(1.0 - (2.0 * time - 1.0).abs())),
            };
        if !weight.is_finite() {
            return;
        }
        let is_scale = matches!(place, Place::Node(_, _, Property::Pose(Pose::Scale)));
        coats.add(place, objects, |own| {
            let painted = match tween.change {
                Change::Punch { .. } if is_scale => own + own.component_mul(amount) * weight,
                Change::Punch { .. } => shape.add(own, shape.value_of(amount * weight)),
                _ => shape.between(own, shape.value_of(*amount), weight),
            };
            with_parts(own, painted, *parts)
        });
    }
}

const NO_SUCH_PROPERTY: &str = "there is no number, vector, rotation or colour of that name";

/// What would stop `tween` from being played on `node`.
pub(super) fn mistake_on(node: &Node, tween: &Tween) -> Option<&'static str> {
    tween.mistake().or_else(|| match Property::find(node, &tween.property) {
        Some((_, (shape, part))) => shape.fit(tween.value, part).err(),
        None => Some(NO_SUCH_PROPERTY),
    })
}
