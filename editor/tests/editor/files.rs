//! The editor can show all that the project has, and loses none of it.

use crate::driver::*;
use fyrox::{
    core::{futures::executor::block_on, reflect::Reflect},
    graph::SceneGraph,
    gui::{
        inspector::editors::PropertyEditorDefinitionContainer, progress_bar::ProgressBar,
        UserInterface,
    },
};
use fyrox_stagehand::{
    feel::{Cue, CueKind, CueList, Feedback},
    inventory::{Bag, Item, LootEntry, LootTable, Offer, Panel, Recipe, Shop},
    testing::{Headless, Snapshot},
    vfx::EffectEnd,
};
use fyroxed_base::Message;
use std::{collections::BTreeSet, path::PathBuf};

fn open_project() -> (Headless, Vec<PathBuf>) {
    let mut run = Headless::default();
    run.engine.add_plugin(fyrox_stagehand::Stagehand::default());
    run.engine.add_plugin(sixfold::Game::default());
    run.open_project();
    let registry = run.engine.resource_manager.state().resource_registry.clone();
    let mut paths: Vec<PathBuf> = registry.lock().inner().values().cloned().collect();
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension == "rgs" || extension == "ui")
    });
    paths.sort();
    (run, paths)
}

/// Notes each field of our own types, in `value` or below it, that has no editor or no tooltip.
fn inspect(
    value: &dyn Reflect,
    editors: &PropertyEditorDefinitionContainer,
    faults: &mut BTreeSet<String>,
) -> usize {
    let mut seen = 0;
    let mut look = |part: &dyn Reflect| {
        if !["fyrox_stagehand::", "sixfold::"].iter().any(|ours| part.type_name().starts_with(ours))
        {
            return;
        }
        part.fields_ref(&mut |fields| {
            for field in fields {
                seen += 1;
                let mut kinds = vec![field.value.field_value_as_any_ref().type_id()];
                let inner = field.value.field_value_as_reflect();
                inner.as_any(&mut |inner| kinds.push(inner.type_id()));
                inner.as_array(&mut |list| {
                    kinds.extend(
                        list.and_then(|list| list.reflect_index(0))
                            .map(|item| item.as_any_raw().type_id()),
                    )
                });
                if field.doc.trim().is_empty()
                    || !kinds.iter().all(|kind| editors.definitions().contains_key(kind))
                {
                    faults.insert(format!("{}.{}", part.type_name(), field.name));
                }
            }
        });
    };
    value.apply_recursively(
        &mut look,
        // An open struct has an editor of its own, which shows none of its fields.
        &[
            std::any::TypeId::of::<fyrox::asset::untyped::UntypedResource>(),
            std::any::TypeId::of::<fyrox_stagehand::OpenStruct>(),
        ],
    );
    seen
}

pub fn every_field_has_an_editor() {
    let (editor, (run, paths)) = (new_editor(), open_project());
    let mut bag = Bag::default();
    (bag.contents, bag.slot_filters) = (vec![Default::default()], vec![Default::default()]);
    bag.named_slots.push(Default::default());
    let mut item = Item::default();
    (item.data, item.stack_fields) = (vec![Default::default()], vec![Default::default()]);
    let mut values: Vec<Box<dyn Reflect>> = vec![
        Box::new(item),
        Box::new(Recipe::default()),
        Box::new(LootTable::default()),
        Box::new(LootEntry::default()),
        Box::new(Shop::default()),
        Box::new(Offer::default()),
        Box::new(Panel::crafting(&[None])),
        Box::new(Panel::shop("", &None)),
        Box::new(sixfold::arena::Healing::default()),
        Box::new(bag),
        Box::new(EffectEnd::default()),
        Box::new(Feedback::default()),
    ];
    values.push(Box::new(CueList::new(vec![Cue::default()])));
    for name in <CueKind as strum::VariantNames>::VARIANTS {
        values.push(Box::new(Cue::new(name.parse::<CueKind>().unwrap())));
    }
    values.push(Box::new(fyrox_stagehand::vfx::EffectDetail::default()));
    for script in editor.engine.serialization_context.script_constructors.map().values_mut() {
        values.push(Box::new((script.constructor)()));
    }
    // The shipped scenes fill the lists, and use the variants, that a default script has not.
    for scene in paths.iter().filter_map(|path| run.read_scene(path).ok()) {
        values.extend(
            scene.graph.linear_iter().map(|node| Box::new(node.clone()) as Box<dyn Reflect>),
        );
    }
    let mut faults = BTreeSet::new();
    let seen: usize =
        values.iter().map(|value| inspect(&**value, &editor.property_editors, &mut faults)).sum();
    assert!(faults.is_empty() && seen > 1000, "of {seen} fields: {faults:#?}");
    pass();
}

/// A scene's snapshot; or every property of every widget but the root, which the editor resizes.
fn contents() -> Vec<(PathBuf, Option<Snapshot>, Vec<String>)> {
    let (run, paths) = open_project();
    let read = |path: PathBuf| {
        if let Ok(scene) = run.read_scene(&path) {
            let settings =
                format!("{:?} {:?}", *scene.rendering_options, *scene.graph.physics2d.gravity);
            return (
                path,
                Some(Snapshot::of(&scene.graph, scene.graph.get_root())),
                vec![settings],
            );
        }
        let ui = block_on(run.engine.resource_manager.request::<UserInterface>(&path)).unwrap();
        let (ui, mut lines) = (ui.data_ref(), Vec::new());
        for (_, widget) in ui.traverse_iter(ui.root()).skip(1) {
            let text = widget.cast::<fyrox::gui::text::Text>().map(|text| text.text());
            let image = widget
                .cast::<fyrox::gui::image::Image>()
                .and_then(|image| Some(image.texture.as_ref()?.resource_uuid()));
            // A progress bar sizes its own indicator.
            let sized = ui.find_component_up::<ProgressBar>(widget.handle()).is_none();
            let look = (
                sized.then(|| (widget.width(), widget.height())),
                widget.margin(),
                widget.visibility(),
                widget.background(),
                widget.foreground(),
            );
            lines.push(format!(
                "{} {} {text:?} {image:?} {look:?} {}",
                Reflect::type_name(widget),
                widget.name(),
                widget.accepts_input
            ));
        }
        (path, None, lines)
    };
    paths.into_iter().map(read).collect()
}

pub fn every_file_survives() {
    let (before, mut driver) = (contents(), Driver::default());
    assert!(before.len() > 30);
    driver.until("Arena is open", |editor| editor.scenes.current_scene_entry_ref().path.is_some());
    for (path, ..) in &before {
        let [opened, waited, saved] = [(); 3].map(|()| path.clone());
        driver.then(move |editor| editor.message_sender.send(Message::LoadScene(opened)));
        driver.until(&format!("{} is open", path.display()), move |editor| {
            editor.scenes.current_scene_entry_ref().path.as_ref() == Some(&waited)
        });
        driver.then(move |editor| {
            std::fs::write(&saved, "").unwrap();
            let (entry, settings, engine) =
                (editor.scenes.current_scene_entry_mut(), &editor.settings, &mut editor.engine);
            entry.save(saved, settings, engine).unwrap();
        });
    }
    driver.then(move |_| {
        for ((path, scene, lines), (_, scene_now, lines_now)) in before.into_iter().zip(contents())
        {
            let differences = scene
                .zip(scene_now)
                .map(|(scene, now)| now.differences(&scene))
                .unwrap_or_default();
            assert!(differences.is_empty(), "{}: {differences:#?}", path.display());
            assert_eq!(lines, lines_now, "{}", path.display());
        }
    });
    driver.run(new_editor(), false);
}
