//! The properties of animation players and of their state machines, which go by name.

use super::properties::{floats, Name, Value};
use crate::engine::visited::{self, Tree};
use fyrox::{
    core::{
        pool::Handle,
        reflect::{prelude::*, GetField},
        visitor::prelude::*,
    },
    generic_animation::{
        machine::parameter::{Parameter, ParameterDefinition},
        AnimationEvent,
    },
    scene::{
        animation::{
            absm::{AnimationBlendingStateMachine, Machine, MachineLayer},
            Animation, AnimationPlayer,
        },
        node::Node,
    },
};

pub(super) fn read(node: &Node, sink: &mut impl FnMut(Name, Value)) {
    if let Some(player) = node.cast::<AnimationPlayer>() {
        for animation in player.animations().iter() {
            let enabled = f32::from(u8::from(animation.is_enabled()));
            let numbers = [enabled, animation.time_position(), animation.speed()];
            sink(Name("animation ", animation.name()), Value::numbers(&numbers));
            let unheard = animation.events_ref().iter().map(|event| event.name.as_str());
            let unheard = unheard.collect::<Vec<_>>().join("\n");
            sink(Name("signals ", animation.name()), Value::Text(unheard.into()));
        }
    } else if let Some(machine) = node.cast::<AnimationBlendingStateMachine>() {
        read_machine(machine.machine(), sink);
    }
}

fn read_machine(machine: &Machine, sink: &mut impl FnMut(Name, Value)) {
    for layer in machine.layers() {
        let state = layer.states().try_borrow(layer.active_state()).map_or("", |it| &it.name);
        sink(Name("state ", layer.name()), Value::Text(state.into()));
        let transition = layer.transitions().try_borrow(layer.active_transition());
        let text = transition.map(|it| format!("{} {}", it.blend_factor(), it.name()));
        sink(Name("transition ", layer.name()), Value::Text(text.unwrap_or_default().into()));
    }
    // The container has no other way to list them.
    machine.parameters().get_field::<Vec<ParameterDefinition>>("parameters", &mut |all| {
        for parameter in all.into_iter().flatten() {
            let value = match parameter.value {
                Parameter::Weight(weight) => Value::numbers(&[weight]),
                Parameter::Rule(rule) => Value::Flag(rule),
                Parameter::Index(index) => Value::Wholes([index].into_iter().collect()),
                Parameter::SamplingPoint(point) => Value::numbers(point.as_slice()),
            };
            sink(Name("parameter ", &parameter.name), value);
        }
    });
}

pub(super) fn write(node: &mut Node, name: &str, text: &str) -> Option<()> {
    let (kind, name) = name.split_once(' ')?;
    if let Some(player) = node.cast_mut::<AnimationPlayer>() {
        let animations = player.animations_mut().get_value_mut_silent();
        return write_animation(animations.find_by_name_mut(name)?.1, kind, text);
    }
    let machine = node.cast_mut::<AnimationBlendingStateMachine>()?.machine_mut();
    let machine = machine.get_value_mut_silent();
    if kind == "parameter" {
        return write_parameter(machine, name, text);
    }
    let layer = machine.layers_mut().iter_mut().find(|layer| layer.name() == name)?;
    match (kind, text) {
        ("state", "") => set_handle(layer, "ActiveState", Handle::<()>::NONE),
        ("state", _) => set_handle(layer, "ActiveState", layer.find_state_by_name_ref(text)?.0),
        (_, "") => set_handle(layer, "ActiveTransition", Handle::<()>::NONE),
        _ => write_transition(layer, text),
    }
}

fn write_animation(animation: &mut Animation, kind: &str, text: &str) -> Option<()> {
    if kind == "animation" {
        let [enabled, time, speed] = floats(text)?;
        animation.set_enabled(enabled != 0.0).set_speed(speed).set_time_position(time);
        return Some(());
    }
    let event = |name: &str| {
        let signal = animation.signals().iter().find(|signal| signal.name == name)?;
        Some(AnimationEvent { signal_id: signal.id, name: name.to_owned() })
    };
    *animation.events_mut() = text.lines().filter_map(event).collect();
    Some(())
}

fn write_parameter(machine: &mut Machine, name: &str, text: &str) -> Option<()> {
    let value = match machine.parameters().get(name)? {
        Parameter::Weight(_) => Parameter::Weight(floats::<1>(text)?[0]),
        Parameter::Rule(_) => Parameter::Rule(text.parse().ok()?),
        Parameter::Index(_) => Parameter::Index(text.parse().ok()?),
        Parameter::SamplingPoint(_) => Parameter::SamplingPoint(floats::<2>(text)?.into()),
    };
    machine.set_parameter(name, value);
    Some(())
}

fn write_transition(layer: &mut MachineLayer, text: &str) -> Option<()> {
    let (share, name) = text.split_once(' ')?;
    let [share] = floats(share)?;
    let handle = layer.find_transition_by_name_ref(name)?.0;
    // First, as it rewinds every transition.
    set_handle(layer, "ActiveTransition", handle)?;
    let transition = layer.transition_mut(handle);
    let elapsed = share * transition.transition_time();
    transition.set_field("elapsed_time", Box::new(elapsed), &mut |_| ());
    transition.set_field("blend_factor", Box::new(share), &mut |_| ());
    Some(())
}

/// Nothing but a visitor can set what a layer is doing.
fn set_handle<T>(layer: &mut MachineLayer, field: &str, mut handle: Handle<T>) -> Option<()> {
    let mut visitor = Visitor::new();
    layer.visit("Layer", &mut visitor).ok()?;
    handle.visit("Handle", &mut visitor).ok()?;
    let mut fields = visited::fields_of(&visitor)?;
    let handle = fields.remove("Handle")?;
    let Some(Tree::Region(inside)) = fields.get_mut("Layer") else { return None };
    inside.insert(field.to_owned(), handle);
    layer.visit("Layer", &mut visited::visitor_of(&fields)?).ok()
}
