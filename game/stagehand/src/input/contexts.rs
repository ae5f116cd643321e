//! Which context of the map applies, and which menu gets the menus' input.

use super::{map::MENU_CONTEXT, InputMap, MenuInput};
use crate::{owner::Owner, screen::Screen};
use fyrox::scene::SceneContainer;

#[derive(Default)]
pub(super) struct Contexts {
    pub base: Option<String>,
    /// The latest last.
    layers: Vec<Layer>,
    /// Layers that have ever been added.
    count: u64,
}

enum Layer {
    Named { name: String, owner: Owner },
    Menu { screen: Screen, number: u64, inputs: Vec<MenuInput> },
}

impl Contexts {
    pub fn push(&mut self, name: &str, caller: Owner) {
        let is_callers = |layer: &Layer| match layer {
            Layer::Named { owner, .. } => owner.is_same_script(&caller),
            Layer::Menu { .. } => false,
        };
        self.layers.retain(|layer| !is_callers(layer));
        self.layers.push(Layer::Named { name: name.to_owned(), owner: caller });
    }

    pub fn push_menu(&mut self, screen: Screen) {
        self.count += 1;
        self.layers.push(Layer::Menu { screen, number: self.count, inputs: Vec::new() });
    }

    pub fn drop_ended(&mut self, scenes: &SceneContainer) {
        self.layers.retain(|layer| match layer {
            Layer::Named { owner, .. } => owner.is_alive(scenes),
            Layer::Menu { screen, .. } => screen.is_open(),
        });
    }

    pub fn current<'a>(&'a self, map: &'a InputMap) -> &'a str {
        match self.layers.last() {
            Some(Layer::Named { name, .. }) => name,
            Some(Layer::Menu { .. }) => MENU_CONTEXT,
            None => {
                let first = map.contexts.first().map(|context| &context.name);
                self.base.as_ref().or(first).map_or("", String::as_str)
            }
        }
    }

    /// Tells the menu that is on top from every other.
    pub fn top_menu(&self) -> Option<u64> {
        match self.layers.last()? {
            Layer::Menu { number, .. } => Some(*number),
            Layer::Named { .. } => None,
        }
    }

    /// Returns whether there was a menu to tell. One that opens later never hears of it.
    pub fn tell_menu(&mut self, input: MenuInput) -> bool {
        let Some(Layer::Menu { inputs, .. }) = self.layers.last_mut() else { return false };
        if !inputs.contains(&input) {
            inputs.push(input);
        }
        true
    }

    pub fn take_inputs(&mut self, of: &Screen) -> Vec<MenuInput> {
        let mut taken = Vec::new();
        for layer in &mut self.layers {
            match layer {
                Layer::Menu { screen, inputs, .. } if screen.is(of) => taken.append(inputs),
                _ => (),
            }
        }
        taken
    }

    pub fn forget_inputs(&mut self) {
        for layer in &mut self.layers {
            if let Layer::Menu { inputs, .. } = layer {
                inputs.clear();
            }
        }
    }
}
