//! The targets that each projectile has hit, as lists that share one array.

use fyrox::{core::pool::Handle, scene::node::Node};

/// The start of one list. The default one is empty.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct HitList(Option<u32>);

#[derive(Debug, Clone, Default)]
pub(super) struct History {
    /// A target, and the rest of its list.
    links: Vec<(Handle<Node>, HitList)>,
    unused: HitList,
}

impl History {
    pub fn add(&mut self, list: &mut HitList, target: Handle<Node>) {
        let at = match self.unused.0 {
            Some(at) => {
                self.unused = self.links[at as usize].1;
                self.links[at as usize] = (target, *list);
                at
            }
            None => {
                self.links.push((target, *list));
                self.links.len() as u32 - 1
            }
        };
        *list = HitList(Some(at));
    }

    /// The latest first.
    pub fn targets(&self, mut list: HitList) -> impl Iterator<Item = Handle<Node>> + '_ {
        std::iter::from_fn(move || {
            let (target, rest) = self.links[list.0? as usize];
            list = rest;
            Some(target)
        })
    }

    pub fn forget(&mut self, list: &mut HitList) {
        while let Some(at) = list.0 {
            *list = std::mem::replace(&mut self.links[at as usize].1, self.unused);
            self.unused = HitList(Some(at));
        }
    }
}
