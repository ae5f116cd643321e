//! A mistake is named once, in play and by `check`, and what is right is not called a mistake.

use crate::{leftovers::ore, project::*, support::*};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    gui::{image::Image, UserInterface},
    plugin::error::{GameError, GameResult},
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        sound::{SoundBuffer, SoundBuilder},
        terrain::{Layer, TerrainBuilder},
        Scene,
    },
    script::{ScriptContext, ScriptTrait},
};
use fyrox_stagehand::{
    inventory::{Bag, Hotbar, InventoryManager, Pickup},
    pool::{PoolGroup, PoolManager, PoolRow, Reset},
    testing::{audit_files, audit_prefab},
    Services,
};
use std::{collections::BTreeMap, fs, sync::Mutex};

#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7b1d2c60-0d0e-4c52-8d7e-0000000000a5")]
struct Failing;

impl ScriptTrait for Failing {
    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        Err(GameError::str("the floor is lava"))
    }
}

fn pools_of(prefab: &ModelResource, reset: Reset) -> PoolManager {
    let pools = vec![PoolRow { reset, ..PoolRow::new(prefab, 1) }];
    PoolManager::new(vec![PoolGroup { name: "Test".into(), pools }])
}

#[test]
fn an_error_that_a_script_returns_is_logged_once_with_no_window() {
    let project = Project::new();
    project.write_scene("shot.rgs", scene_of([named("From a file").with_script(Failing)]));
    let mut stage = project.unscanned();
    stage.run.engine.serialization_context.script_constructors.add::<Failing>("Failing");
    stage.run.open_project();
    let in_code = prefab("From code", named("").with_script(Failing));
    stage.add(named("Placed").with_script(Failing).with_script(pools_of(&in_code, Reset::Full)));
    let from_file = project.load::<Model>(&stage, "shot.rgs");
    stage.act(move |ctx| {
        from_file.instantiate(ctx.scene);
        ctx.pools().spawn(&in_code).go().unwrap();
    });
    stage.steps(9);
    let line = |node| format!("Node \"{node}\": Failing::on_update failed: the floor is lava");
    assert_eq!(stage.logged("lava"), ["Placed", "From a file", "From code"].map(line));
}

#[test]
fn an_item_with_no_icon_passes_and_shows_a_placeholder() {
    let project = Project::new().with_items();
    assert_eq!(project.check(), [""; 0]);
    let mut stage = project.open();
    stage.give("coin", 1);
    stage.add(named("").with_script(Hotbar::default()));
    stage.steps(3);
    let uis = &stage.run.engine.user_interfaces;
    let icon = stage.kit.screens.find("icon", uis).unwrap();
    assert!(uis[stage.kit.screens.ui()].try_get_of_type::<Image>(icon).unwrap().texture.is_some());
}

#[test]
fn a_pickup_needs_no_item_in_a_prefab_that_items_are_dropped_as() {
    let project = Project::new();
    project.write_scene("loot.rgs", scene_of([named("Loot").with_script(Pickup::default())]));
    project.write_scene("rock.rgs", scene_of([]));
    for item in ["coin", "gem"] {
        project.write(
            &format!("{item}.item"),
            &format!(r#"(id: "{item}", world_prefab: "~/loot.rgs")"#),
        );
    }
    assert_eq!(project.check(), [""; 0]);
    let (stage, mut level) = (project.open(), Scene::new());
    project.load::<Model>(&stage, "loot.rgs").instantiate(&mut level);
    project.write_scene("level.rgs", level);
    project.write("stone.item", r#"(id: "stone", world_prefab: "~/rock.rgs")"#);
    assert_eq!(
        project.check(),
        [
            "~/level.rgs: node \"Loot\": Pickup field Item is not set. Choose an item.",
            "~/stone.item: field world_prefab: it has no Pickup script. Add one.",
        ]
    );
}

#[test]
fn the_audit_passes_unique_materials_and_terrain() {
    let mesh = prefab_of("Mesh", |scene| {
        let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Default::default()));
        let surface = SurfaceBuilder::new(cube).with_unique_material(true).build();
        MeshBuilder::new(named("")).with_surfaces(vec![surface]).build(&mut scene.graph).to_base()
    });
    let terrain = prefab_of("Terrain", |scene| {
        let terrain =
            TerrainBuilder::new(named("")).with_width_chunks(0..1).with_length_chunks(0..1);
        terrain.with_layers(vec![Layer::default()]).build(&mut scene.graph).to_base()
    });
    for prefab in [mesh, terrain] {
        assert_eq!(audit_prefab(&mut Stage::bare().run, &prefab), Ok(vec![]));
    }
}

#[test]
fn the_audit_names_a_lost_script_and_a_missing_model_and_tries_a_narrowed_reset() {
    let project = Project::new();
    project.write_scene("lost.rgs", scene_of([named("Lost").with_script(Failing)]));
    project.write_scene("counter.rgs", scene_of([named("Counter").with_script(Hook::default())]));
    project.write_scene("model.rgs", scene_of([]));
    let (stage, mut user) = (project.open(), Scene::new());
    project.load::<Model>(&stage, "model.rgs").instantiate(&mut user);
    project.write_scene("user.rgs", user);
    fs::remove_file(project.path("model.rgs")).unwrap();
    let audit = |file: &str| {
        audit_files(&mut project.open().run, &[project.path(file)]).unwrap().join("\n")
    };
    assert!(audit("lost.rgs").contains("node \"Lost\": script 1 of 1 did not load"));
    assert!(audit("user.rgs").contains("model.rgs, which is gone"));
    assert_eq!(audit("counter.rgs"), "");
    let narrowed = pools_of(&project.load(&stage, "counter.rgs"), Reset::RootOnly);
    project.write_scene("level.rgs", scene_of([named("").with_script(narrowed)]));
    let found = audit("counter.rgs");
    assert!(
        found.contains("with the RootOnly reset") && found.contains("updates is 12"),
        "{found}"
    );
}

#[test]
fn a_copied_meta_and_prefabs_that_name_each_other_are_named() {
    let project = Project::new().with_items();
    for file in ["a.rgs", "b.rgs"] {
        project.write_scene(file, scene_of([]));
    }
    let stage = project.open();
    let [a, b] = ["a.rgs", "b.rgs"].map(|file| project.load::<Model>(&stage, file));
    for (file, other) in [("a.rgs", b), ("b.rgs", a)] {
        project.write_scene(file, scene_of([named("").with_script(pools_of(&other, Reset::Full))]));
    }
    project.write("ruby.item", r#"(id: "ruby")"#);
    fs::copy(project.path("coin.item.meta"), project.path("ruby.item.meta")).unwrap();
    let found = project.check();
    assert!(
        found[0].starts_with("~/ruby.item.meta: it has the same id as ~/coin.item.meta"),
        "{found:?}"
    );
    assert_eq!(found[1], "~/a.rgs leads back to itself through ~/b.rgs. Remove one reference.");
}

#[test]
fn a_model_that_many_nodes_miss_is_one_line() {
    let project = Project::new();
    project.write_scene("model.rgs", scene_of([named("Bone"), named("Mesh")]));
    let (stage, mut level) = (project.open(), Scene::new());
    let model = project.load::<Model>(&stage, "model.rgs");
    (0..73).for_each(|_| _ = model.instantiate(&mut level));
    project.write_scene("level.rgs", level);
    fs::remove_file(project.path("model.rgs")).unwrap();
    let found = project.check();
    assert!(
        found.len() == 1
            && found[0].ends_with("it uses ~/model.rgs, which is gone. 219 nodes use it."),
        "{found:?}"
    );
}

#[test]
fn each_file_that_fails_in_play_gets_one_line_with_its_name() {
    let project = Project::new().with_items();
    project.write("key.item", r#"(id: "key", icon: "~/kye.png")"#);
    project.write("rope.item", r#"(id: "rope", icon: "data\textures\red.png")"#);
    project.write("lamp.item", r#"(id: "lamp", icon: "data\items\lamp.png")"#);
    project.write("noise.ogg", "not a sound");
    project.write("gone.png", "");
    let (stage, mut manager) = (project.open(), InventoryManager::default());
    *manager.player_bag = Some(project.load::<Bag>(&stage, "player.bag"));
    let mut level = scene_of([named("").with_script(manager)]);
    let noise = project.load::<SoundBuffer>(&stage, "noise.ogg");
    SoundBuilder::new(named("")).with_buffer(Some(noise)).build(&mut level.graph);
    let mut material = fyrox::material::Material::standard_sprite();
    material.bind(
        "diffuseTexture",
        project.load::<fyrox::resource::texture::Texture>(&stage, "gone.png"),
    );
    fyrox::scene::sprite::SpriteBuilder::new(named(""))
        .with_material(fyrox::material::MaterialResource::new_embedded(material))
        .build(&mut level.graph);
    project.write_scene("level.rgs", level);
    for file in ["player.bag", "gone.png"] {
        fs::remove_file(project.path(file)).unwrap();
    }
    let mut stage = project.open();
    stage.enter(&project.path("level.rgs"));
    stage.steps(9);
    let mut lines = stage.logged(project.name());
    lines.retain(|line| !line.contains("metadata"));
    for (file, cause) in [
        ("key.item", "kye.png is missing"),
        ("rope.item", r"data\textures\red.png has backslashes"),
        ("lamp.item", "in place of backslashes"),
        ("noise.ogg", "Cannot load"),
        ("gone.png", "the file is gone"),
        ("player.bag", "the file is gone"),
    ] {
        let about: Vec<_> = lines.iter().filter(|line| line.contains(file)).collect();
        assert!(about.len() == 1 && about[0].contains(cause), "{file}: {lines:#?}");
    }
}

#[test]
fn effects_with_no_manager_get_one_line_that_names_it() {
    let (mut stage, spark) = (Stage::bare(), Mutex::new(plain("Unheard spark")));
    stage.add(named("").with_script(Hook::on_update(move |_, ctx| {
        let effect = ctx
            .effects()
            .play(&*spark.lock().unwrap())
            .at(fyrox::core::algebra::Vector3::repeat(123.25))
            .handle();
        ctx.effects().stop(effect);
    })));
    stage.steps(100);
    assert_eq!(stage.logged("123.25"), [""; 0]);
    assert!((1..5).contains(&stage.logged("the scene has no Vfx Manager").len()));
}

fn files(project: &Project) -> BTreeMap<std::path::PathBuf, Vec<u8>> {
    let paths = fs::read_dir(project.path("")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn a_byte_order_mark_changes_nothing_and_check_writes_nothing() {
    let project = Project::new();
    project.write_scene("model.rgs", scene_of([named("Mesh")]));
    fs::copy("assets/notice.ui", project.path("notice.ui")).unwrap();
    let (stage, mut level) = (project.open(), Scene::new());
    project.load::<Model>(&stage, "model.rgs").instantiate(&mut level);
    project.write_scene("level.rgs", level);
    for file in ["model.rgs", "model.rgs.meta", "notice.ui"] {
        let text = fs::read_to_string(project.path(file)).unwrap();
        fs::write(project.path(file), format!("\u{feff}{text}")).unwrap();
    }
    let before = files(&project);
    assert_eq!(project.check(), [""; 0]);
    assert!(files(&project) == before);
    let stage = project.open();
    assert!(
        project.load::<Model>(&stage, "model.rgs").is_ok()
            && project.load::<UserInterface>(&stage, "notice.ui").is_ok()
    );
    assert!(fs::read(project.path("model.rgs.meta")).unwrap().starts_with("\u{feff}".as_bytes()));
}

#[test]
fn a_damaged_meta_is_named_and_never_replaced() {
    let project = Project::new().with_items();
    project.write("coin.item.meta", "<<<<<<< HEAD");
    project.open();
    assert_eq!(fs::read_to_string(project.path("coin.item.meta")).unwrap(), "<<<<<<< HEAD");
    assert!(project.check()[0].starts_with("~/coin.item.meta: it is damaged"));
}

#[test]
fn a_prefab_or_a_binary_scene_that_nests_too_deeply_is_refused_and_a_whole_one_loads() {
    let project = Project::new();
    let (mut file, mut scene) =
        (Visitor::new(), scene_of([named("").with_script(crate::leftovers::pickup(&ore(), 1))]));
    crate::parts::particles(&mut scene.graph, true);
    TerrainBuilder::new(named(""))
        .with_width_chunks(0..1)
        .with_length_chunks(0..1)
        .build(&mut scene.graph);
    scene.save("Scene", &mut file).unwrap();
    let whole = file.save_binary_to_vec().unwrap();
    let level: Vec<u8> = [1, 0, 0, 0, b'A', 0, 0, 0, 0, 1, 0, 0, 0].repeat(100_000);
    fs::write(project.path("binary.rgs"), [&whole[..8], &level].concat()).unwrap();
    fs::write(project.path("cut.rgs"), &whole[..whole.len() / 2]).unwrap();
    fs::write(project.path("whole.rgs"), whole).unwrap();
    project.write("text.rgs", &format!("FTAX:0;{}", "A[]{".repeat(100_000)));
    assert_eq!(
        project.check(),
        [
            "Cannot load ~/binary.rgs: it nests deeper than 128 levels.",
            "Cannot load ~/cut.rgs: it is cut short or damaged.",
            "Cannot load ~/text.rgs: it nests deeper than 128 levels.",
        ]
    );
    let stage = project.open();
    let loads = ["binary.rgs", "text.rgs", "whole.rgs"]
        .map(|file| project.load::<Model>(&stage, file).is_ok());
    assert_eq!(loads, [false, false, true]);
}

#[test]
fn a_second_lock_names_the_inventory() {
    let chest = Stage::bare().kit.inventories.named("chest", &None);
    let _first = chest.lock();
    let panic =
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| drop(chest.lock()))).unwrap_err();
    assert!(panic
        .downcast_ref::<String>()
        .unwrap()
        .starts_with("The inventory \"chest\" was locked"));
}
