//! The writer thread's share of a save: from copies to differences under lasting names.

use super::{
    capture::{Capture, NodeCapture, PropertyName},
    cast::Misfits,
    census::{Census, Member},
    original::{is_same_script, script_keys, Original, Part},
    record::{Changes, InstanceRecord, LevelRecord, NodeRecord},
    script_fields,
};
use crate::{pool::Lease, swarm::Projectiles};
use fyrox::{
    core::{log::Log, pool::Handle},
    fxhash::FxHashMap,
    scene::node::Node,
    script::Script,
};

struct Recorder<'a> {
    census: &'a Census,
    /// Those of saved instances, and the level's.
    members: FxHashMap<Handle<Node>, Member>,
    first_number: u64,
    level: Changes,
    instances: Vec<Changes>,
}

impl Capture {
    pub fn into_record(self, misfits: &Misfits) -> LevelRecord {
        let census = &self.census;
        let is_named = |member: &&Member| {
            member.instance.is_none() || census.original_of(member).mark.is_saved()
        };
        let members = census.members.iter().filter(is_named);
        let mut recorder = Recorder {
            census,
            members: members.map(|member| (member.node, *member)).collect(),
            first_number: misfits.first_free_number,
            level: Changes::default(),
            instances: vec![Changes::default(); census.instances.len()],
        };
        let (mut properties, mut scripts) = (self.properties.into_iter(), self.scripts.into_iter());
        for node in &self.nodes {
            let part = &census.original_of(&node.member).parts[node.member.part];
            let mut record = NodeRecord { has_started: node.has_started, ..NodeRecord::default() };
            for (name, value) in properties.by_ref().take(node.property_count) {
                let name = match name {
                    PropertyName::Known(at) => part.properties[at].0.clone(),
                    PropertyName::New(name) => name,
                };
                record.properties.extend(value.is_finite().then(|| (name, value.to_string())));
            }
            let scripts = scripts.by_ref().take(node.script_count).collect();
            recorder.add_scripts(scripts, &node.member, part, &mut record);
            record.parent = recorder.new_parent(node, part);
            if record != NodeRecord::default() {
                recorder.change(node.member.node, |place| *place = record);
            }
        }
        for (node, matrix) in self.drawn_at.iter().filter(|it| crate::space::is_finite(&it.1)) {
            recorder.change(*node, |record| record.drawn_at = matrix.as_slice().try_into().ok());
        }
        for (node, projectiles) in &self.swarms {
            recorder.add_swarm(*node, projectiles);
        }
        for (node, animation, behind) in self.catch_ups {
            recorder.change(node, |record| record.catch_ups.push((animation, behind)));
        }
        for (node, progress) in self.tweens {
            recorder.change(node, |record| record.tweens.push(progress));
        }
        LevelRecord { free_places: self.free_places, ..recorder.finish(misfits) }
    }
}

impl Recorder<'_> {
    /// What `node` is called from within the instance `from`.
    fn name(&self, node: Handle<Node>, from: Option<usize>) -> Option<String> {
        let level = &self.census.level;
        if let Some(part) = level.part_of(node) {
            return Some(level.parts[part].key.clone());
        }
        let member = self.members.get(&node)?;
        let key = &self.census.original_of(member).parts[member.part].key;
        Some(match member.instance {
            Some(at) if member.instance != from => {
                format!("#{} {key}", self.first_number + at as u64)
            }
            _ => format!(".{key}"),
        })
    }

    fn is_live(&self, lease: Lease) -> bool {
        let instance = self.members.get(&lease.node()).and_then(|member| member.instance);
        instance.is_some_and(|at| self.census.instances[at].lease == Some(lease))
    }

    fn change(&mut self, node: Handle<Node>, change: impl FnOnce(&mut NodeRecord)) {
        let Some(member) = self.members.get(&node) else { return };
        let part = &self.census.original_of(member).parts[member.part];
        let changes = member.instance.map_or(&mut self.level, |at| &mut self.instances[at]);
        if part.mark.is_saved() {
            change(changes.nodes.entry(part.key.clone()).or_default());
        }
    }

    /// An instance that is below its pool's anchor has none.
    fn new_parent(&self, node: &NodeCapture, part: &Part) -> Option<String> {
        let parent = self.members.get(&node.parent)?;
        let is_as_in_file =
            parent.instance == node.member.instance && Some(parent.part) == part.parent;
        self.name(node.parent, node.member.instance).filter(|_| !is_as_in_file)
    }

    fn add_scripts(
        &self,
        scripts: Vec<Script>,
        member: &Member,
        part: &Part,
        record: &mut NodeRecord,
    ) {
        let keys = script_keys(scripts.iter());
        let removed = part.scripts.iter().map(|(key, _)| key);
        let removed = removed.filter(|old| !keys.iter().any(|key| is_same_script(key, old)));
        record.removed_scripts = removed.cloned().collect();
        for (key, script) in keys.into_iter().zip(scripts) {
            let mut fields = match script_fields::read(script, &|lease| self.is_live(lease)) {
                Ok(fields) => fields,
                Err(cause) => {
                    let node = self.census.original_of(member).label(&part.key);
                    Log::err(format!("Node \"{node}\": script {key} is not saved: {cause}"));
                    continue;
                }
            };
            script_fields::name_nodes(&mut fields, &|node| self.name(node, member.instance));
            match part.scripts.iter().find(|(known, _)| is_same_script(known, &key)) {
                Some((_, original)) => fields.retain(|name, it| original.get(name) != Some(it)),
                None => record.added_scripts.push(key.clone()),
            }
            if !fields.is_empty() {
                record.scripts.insert(key, fields);
            }
        }
    }

    fn add_swarm(&mut self, node: Handle<Node>, projectiles: &Projectiles) {
        let (mut names, mut places) = (Vec::new(), FxHashMap::default());
        let mut snapshot = projectiles.snapshot();
        snapshot.change_nodes(|node| {
            let place = places.entry(node).or_insert_with(|| {
                names.push(self.name(node, None));
                names.len() as u32 - 1
            });
            Handle::new(*place, 1)
        });
        self.change(node, |record| record.swarm = Some((snapshot, names)));
    }

    fn finish(mut self, misfits: &Misfits) -> LevelRecord {
        let census = self.census;
        let mut present: Vec<Vec<Member>> = vec![Vec::new(); census.instances.len() + 1];
        for member in &census.members {
            present[member.instance.map_or(0, |at| at + 1)].push(*member);
        }
        let complete = |changes: &mut Changes, original: &Original, members: &[Member], root| {
            changes.gone = gone(original, members);
            if let Some(misfits) = misfits.by_root.get(&root) {
                changes.keep(misfits);
            }
        };
        complete(&mut self.level, &census.level, &present[0], Handle::NONE);
        let mut instances = misfits.instances.clone();
        for at in census.oldest_first() {
            let (instance, members) = (&census.instances[at], &present[at + 1]);
            if !instance.original.mark.is_saved() {
                continue;
            }
            let mut changes = std::mem::take(&mut self.instances[at]);
            complete(&mut changes, &instance.original, members, instance.root);
            let pooled = members.iter().filter(|_| instance.lease.is_some());
            instances.push(InstanceRecord {
                number: self.first_number + at as u64,
                prefab: instance.original.file.clone(),
                is_unpooled: instance.lease.is_none(),
                seconds_left: instance.seconds_left,
                places: pooled.map(|member| member.node.index()).collect(),
                changes,
            });
        }
        LevelRecord { changes: self.level, instances, ..LevelRecord::default() }
    }
}

/// The keys of the saved parts that are not among `members`.
fn gone(original: &Original, members: &[Member]) -> Vec<String> {
    let mut is_there = vec![false; original.parts.len()];
    members.iter().for_each(|member| is_there[member.part] = true);
    let parts = original.parts.iter().zip(is_there);
    let gone = parts.filter(|(part, is_there)| part.mark.is_saved() && !is_there);
    gone.map(|(part, _)| part.key.clone()).collect()
}
