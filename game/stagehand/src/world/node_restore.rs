//! Bringing one node to its saved state.

use super::{
    original::{is_same_script, script_keys, Part},
    properties,
    record::NodeRecord,
    script_fields::Tools,
    script_restore::{self, has_its_files, FindNode},
};
use crate::engine::visited::Fields;
use fyrox::{core::algebra::Matrix4, scene::node::Node, script::Script};

pub(super) struct NodeRestore<'a> {
    pub part: &'a Part,
    pub record: &'a NodeRecord,
    pub find: FindNode<'a>,
    pub tools: Tools<'a>,
}

impl NodeRestore<'_> {
    /// Before the scripts start, so that they see where they are and what they hold.
    pub fn prime(&self, node: &mut Node) {
        // A short one could end while the level starts.
        for (name, text) in self.record.properties.iter().filter(|(name, _)| *name != "lifetime") {
            properties::write(node, name, text);
        }
        let removed = script_keys(node.scripts()).into_iter().map(|key| self.is_removed(&key));
        let removed: Vec<bool> = removed.collect();
        let place = std::cell::Cell::new(0);
        if removed.contains(&true) {
            let is_removed = |_: &Script| removed[place.replace(place.get() + 1)];
            crate::engine::script_list::drop_silently(node, is_removed);
        }
        // One that refers to what code has made is left for that code to add again.
        let can_be_made = |key: &&String| {
            let mut fields = self.saved_fields(key).into_iter().flat_map(Fields::values);
            fields.all(|field| has_its_files(field, self.tools.resources))
        };
        for key in self.record.added_scripts.iter().filter(can_be_made) {
            self.add_script(key, node);
        }
        self.restore_scripts(node, false);
    }

    /// After they have started. Returns what does not fit.
    pub fn settle(&self, node: &mut Node) -> NodeRecord {
        let mut misfits = NodeRecord::default();
        let keys = script_keys(node.scripts());
        let places: Vec<usize> =
            (0..node.script_count()).filter(|&at| node.script(at).is_some()).collect();
        for (key, at) in keys.iter().zip(places) {
            let is_added = self.record.added_scripts.iter().any(|it| is_same_script(it, key));
            if !is_added && (self.original_fields(key).is_none() || self.is_removed(key)) {
                node.remove_script(at);
            }
        }
        for key in &self.record.added_scripts {
            if !self.add_script(key, node) {
                misfits.added_scripts.push(key.clone());
            }
        }
        misfits.scripts = self.restore_scripts(node, true).into_iter().collect();
        for name in self.restore_properties(node) {
            misfits.properties.insert(name.clone(), self.record.properties[name].clone());
        }
        misfits
    }

    /// Returns the names of those that do not fit.
    pub fn restore_properties(&self, node: &mut Node) -> Vec<&String> {
        let saved = &self.record.properties;
        let (mut changed, mut originals) = (Vec::new(), self.part.properties.iter());
        properties::read(node, &mut |name, value| {
            let original = originals.next().filter(|(known, _)| name.is(known));
            changed.extend(
                original.filter(|(name, it)| !it.is_same_as(&value) && !saved.contains_key(name)),
            );
        });
        for (name, original) in changed {
            properties::write(node, name, &original.to_string());
        }
        let fails =
            |(name, text): &(&String, &String)| properties::write(node, name, text).is_none();
        saved.iter().filter(fails).map(|(name, _)| name).collect()
    }

    pub fn drawn_at(&self) -> Option<Matrix4<f32>> {
        self.record.drawn_at.map(|numbers| Matrix4::from_column_slice(&numbers))
    }

    fn is_removed(&self, key: &str) -> bool {
        self.record.removed_scripts.iter().any(|removed| is_same_script(removed, key))
    }

    fn original_fields(&self, key: &str) -> Option<&Fields> {
        self.part.scripts.iter().find(|(known, _)| is_same_script(known, key)).map(|it| &it.1)
    }

    fn saved_fields(&self, key: &str) -> Option<&Fields> {
        self.record.scripts.iter().find(|(known, _)| is_same_script(known, key)).map(|it| it.1)
    }

    /// Returns whether the node has it now.
    fn add_script(&self, key: &str, node: &mut Node) -> bool {
        if script_keys(node.scripts()).iter().any(|own| is_same_script(own, key)) {
            return true;
        }
        let id = key.split('/').next().and_then(|id| id.parse().ok());
        let Some(script) = id.and_then(|id| self.tools.scripts.script_constructors.try_create(&id))
        else {
            return false;
        };
        node.add_script(crate::engine::script_list::EmptyScript);
        let last = node.script_count() - 1;
        node.script_mut(last).map(|place| *place = script).is_some()
    }

    /// With `all` false, it skips those that the save has nothing for. Returns what does not fit.
    fn restore_scripts(&self, node: &mut Node, all: bool) -> Vec<(String, Fields)> {
        let (keys, none) = (script_keys(node.scripts()), Fields::new());
        let is_lacking = |key: &String| !keys.iter().any(|own| is_same_script(own, key));
        let lacking = self.record.scripts.iter().filter(|(key, _)| is_lacking(key));
        let mut misfits: Vec<_> = lacking.map(|(key, it)| (key.clone(), it.clone())).collect();
        for (key, script) in keys.iter().zip(node.scripts_mut()) {
            let Some(saved) = self.saved_fields(key).or(all.then_some(&none)) else { continue };
            let original = self.original_fields(key).unwrap_or(&none);
            let left = script_restore::restore(script, original, saved, self.find, self.tools);
            misfits.extend((!left.is_empty()).then(|| (key.clone(), left)));
        }
        misfits
    }
}
