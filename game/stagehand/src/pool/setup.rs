//! Sorts a manager's rows into those that work and the mistakes.

use super::{prefab_pool::size_limit, PoolGroup, PoolManager, PoolRow};
use crate::prefab::{load_failure, PrefabName};
use fyrox::{asset::manager::ResourceManager, fxhash::FxHashSet, resource::model::ModelResource};

pub(super) struct GoodRow<'a> {
    pub group: &'a str,
    pub row: &'a PoolRow,
    pub prefab: &'a ModelResource,
}

pub(super) fn sort_rows<'a>(
    groups: &'a [PoolGroup],
    resources: &ResourceManager,
) -> (Vec<GoodRow<'a>>, Vec<String>) {
    let (mut good, mut mistakes) = (Vec::new(), Vec::new());
    let mut seen = FxHashSet::default();
    for group in groups {
        for (row, number) in group.pools.iter().zip(1..) {
            let at = format!("Pool \"{}\" row {number}", group.name);
            let Some(prefab) = &row.prefab else {
                mistakes.push(format!("{at}: no prefab is set. Choose one or remove the row."));
                continue;
            };
            let mistake = if seen.insert(prefab.key()) {
                unfit(prefab, row.size)
            } else {
                Some("is listed twice. Remove one row.".to_owned())
            };
            match mistake {
                Some(mistake) => {
                    let name = PrefabName::of(prefab, resources).file;
                    mistakes.push(format!("{at}: {name} {mistake}"));
                }
                None => good.push(GoodRow { group: &group.name, row, prefab }),
            }
        }
    }
    (good, mistakes)
}

/// Why there can be no pool of `size` for `prefab`, as the rest of a sentence that names it.
pub(crate) fn unfit(prefab: &ModelResource, size: u32) -> Option<String> {
    if let Some(cause) = load_failure(prefab) {
        return Some(format!("failed to load: {cause}"));
    }
    let mut nodes = 1;
    if let Some(model) = prefab.state().data_ref() {
        let graph = &model.get_scene().graph;
        nodes = graph.node_count() as usize;
        let pools_itself = (graph.linear_iter())
            .flat_map(|node| node.try_get_scripts::<PoolManager>())
            .flat_map(|manager| manager.groups.iter().flat_map(|group| &group.pools))
            .any(|row| row.prefab.as_ref() == Some(prefab));
        if pools_itself {
            return Some("pools itself. Move its PoolManager out of the prefab.".to_owned());
        }
    }
    let limit = size_limit(nodes);
    (size > limit).then(|| format!("has a size of {size}. Lower it to {limit} or less."))
}
