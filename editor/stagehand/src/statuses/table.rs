//! A StatusManager as a diagram, and what each gesture changes in it.
//!
//! The shapes are its statuses, row for row, and then one that stands for any.

use crate::diagram::{Arrow, Diagram, Layout, Mark, Outline, Pick, Point, Shape};
use fyrox_stagehand::{
    monitor::Figures,
    status::{AllowedChange, StatusManager, StatusPlace},
};

pub(super) const ANY: &str = "(any)";

/// The name of a shape as the table has it.
fn name_of(manager: &StatusManager, shape: usize) -> String {
    manager.statuses.get(shape).map(|entry| entry.name.clone()).unwrap_or_default()
}

/// The rows of the table whose names are known, each with its two shapes.
fn links(manager: &StatusManager) -> Vec<(usize, usize, usize)> {
    let shape = |name: &str| (0..=manager.statuses.len()).find(|&at| name_of(manager, at) == name);
    let link = |(row, change): (usize, &AllowedChange)| {
        Some((row, shape(&change.from)?, shape(&change.to)?))
    };
    manager.allowed.iter().enumerate().filter_map(link).collect()
}

pub(super) fn diagram(
    manager: &StatusManager,
    figures: &Figures,
    selected: Option<Pick>,
) -> Diagram {
    let shape = |at: usize| {
        let (name, is_any) = (name_of(manager, at), at == manager.statuses.len());
        let is_pushed = figures.overlays.contains(&name);
        let is_overlay = is_pushed || manager.overlays.contains(&name);
        Shape {
            at: manager.places.iter().find(|place| place.name == name).map(|place| place.at),
            notes: Vec::from_iter(is_overlay.then(|| "overlay".to_owned())),
            outline: if is_any {
                Outline::Round
            } else if is_overlay {
                Outline::Dashed
            } else {
                Outline::Plain
            },
            is_first: !is_any && *manager.first == name,
            mark: if is_pushed || figures.status.as_ref() == Some(&name) {
                Mark::Lit
            } else {
                Mark::None
            },
            title: if is_any { ANY.to_owned() } else { name },
            ..Shape::default()
        }
    };
    let last_change = figures.history.last_chunk::<2>();
    let arrow = |(row, from, to): (usize, usize, usize)| {
        let change = &manager.allowed[row];
        let is_last = last_change
            .is_some_and(|[before, after]| change.from == *before && change.to == *after);
        Arrow { from, to, label: String::new(), mark: if is_last { Mark::Lit } else { Mark::None } }
    };
    let count = if manager.statuses.is_empty() { 0 } else { manager.statuses.len() + 1 };
    Diagram {
        shapes: (0..count).map(shape).collect(),
        arrows: links(manager).into_iter().map(arrow).collect(),
        selected,
        can_nest: false,
    }
}

/// Gives every shape the place that it is shown at, so that a change moves no other.
pub(super) fn pin(manager: &mut StatusManager, layout: &Layout) {
    let place = |(shape, &at): (usize, &Point)| StatusPlace { name: name_of(manager, shape), at };
    *manager.places = layout.places.iter().enumerate().map(place).collect();
}

pub(super) fn allow(manager: &mut StatusManager, from: usize, to: usize) {
    let change = AllowedChange { from: name_of(manager, from), to: name_of(manager, to) };
    if !change.to.is_empty() && !manager.allowed.contains(&change) {
        manager.allowed.push(change);
    }
}

/// A status goes with the rows that name it. Its node stays.
pub(super) fn delete(manager: &mut StatusManager, pick: Pick) {
    match pick {
        Pick::Arrow(at) => {
            if let Some(&(row, ..)) = links(manager).get(at) {
                manager.allowed.remove(row);
            }
        }
        Pick::Shape(at) if at < manager.statuses.len() => {
            let name = manager.statuses.remove(at).name;
            manager.allowed.retain(|change| change.from != name && change.to != name);
            manager.overlays.retain(|overlay| *overlay != name);
            manager.places.retain(|place| place.name != name);
            if *manager.first == name {
                *manager.first = name_of(manager, 0);
            }
        }
        Pick::Shape(_) => (),
    }
}

pub(super) fn toggle_overlay(manager: &mut StatusManager, name: String) {
    match manager.overlays.iter().position(|overlay| *overlay == name) {
        Some(at) => _ = manager.overlays.remove(at),
        None => manager.overlays.push(name),
    }
}
