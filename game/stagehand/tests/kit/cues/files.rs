use super::*;
use crate::project::{scene_of, Project};
use fyrox::{asset::ResourceData, resource::model::Model};
use fyrox_stagehand::{feel::CueList, testing::check_project};

fn open(project: &Project) -> Stage {
    let mut stage = project.unscanned();
    stage.run.engine.add_plugin(Game);
    stage.run.open_project();
    stage
}

fn check(project: &Project) -> Vec<String> {
    let lines = check_project(&open(project).run, |_, _| Vec::new());
    lines.iter().map(|line| line.replace(project.name(), "~")).collect()
}

fn with_every_kind() -> Project {
    let project = Project::new();
    project.write_scene("puff.rgs", scene_of([named("Puff")]));
    project.write(
        "stamp.feedback",
        r#"(cues: [(kind: Own("Stamp", (letter: "s", prefab: "~/puff.rgs")), delay: 0.1)])"#,
    );
    project.write("all.feedback", include_str!("../samples/every-kind-v1.feedback"));
    project
}

#[test]
fn the_frozen_sample_of_every_kind_loads_plays_and_is_saved_as_it_was_read() {
    let project = with_every_kind();
    assert_eq!(check(&project), ["~/all.feedback: entry 10 (Sound): its Variants is not set."]);
    let mut stage = open(&project);
    let file = project.load::<CueList>(&stage, "all.feedback");
    project.load::<CueList>(&stage, "stamp.feedback");
    project.load::<Model>(&stage, "puff.rgs");
    let target = stage.add(named("Target"));
    play(&mut stage, &[Cue::new(file.clone())], target);
    stage.steps(120);
    assert_eq!(tag(&mut stage, target), "os+");
    assert_eq!(stage.kit.feel.counts().len(), 19);

    let copy = project.path("copy.feedback");
    file.data_ref().save(&copy).unwrap();
    let text = std::fs::read_to_string(&copy).unwrap();
    assert!(text.contains(&format!("Effect(prefab: \"{}/puff.rgs\"", project.name())), "{text}");
    let again = open(&project);
    project.load::<CueList>(&again, "copy.feedback").data_ref().save(&copy).unwrap();
    assert_eq!(std::fs::read_to_string(&copy).unwrap(), text);
}

#[test]
fn a_list_in_a_scene_keeps_every_kind_and_loads_the_files_of_the_games_own() {
    let project = with_every_kind();
    let first = open(&project);
    let cues_of = |file: &str| project.load::<CueList>(&first, file).data_ref().cues.clone();
    let cues = [cues_of("all.feedback"), cues_of("stamp.feedback")].concat();
    project.write_scene(
        "level.rgs",
        scene_of([named("Holder").with_script(Holder { on_hit: cues.clone().into() })]),
    );
    let mut stage = open(&project);
    stage.enter(&project.path("level.rgs"));
    let (target, holder) = stage.graph().find_by_name_from_root("Holder").unwrap();
    let loaded = (*holder.try_get_script::<Holder>().unwrap().on_hit).clone();
    assert_eq!(loaded[..9], cues[..9]);
    assert_eq!(loaded.len(), 20);
    play(&mut stage, &loaded[19..], target);
    stage.steps(7);
    assert_eq!(tag(&mut stage, target), "s+");
}

#[test]
fn check_names_each_mistake_and_a_list_that_plays_itself_ends() {
    let project = Project::new();
    project.write("a.feedback", r#"(cues: [(kind: Shared(file: "~/b.feedback"), repeats: 1000, interval: 0), (kind: Own("Stamp", (leter: "x")))])"#);
    project.write(
        "b.feedback",
        r#"(cues: [(kind: Shared(file: "~/a.feedback")), (kind: Effect(prefab: "~/gone.rgs"))])"#,
    );
    project.write("c.feedback", "(cues: [(kind: Shake(strenght: 1))])");
    project.write("d.feedback", "(version: 2)");
    let holder = Holder { on_hit: vec![kind!(Squash { on: Subject::Widget("x".into()) })].into() };
    project.write_scene("level.rgs", scene_of([named("Ogre").with_script(holder)]));
    let found = check(&project).join("\n");
    for expected in [
        "~/a.feedback: entry 2 (Own): field Stamp.leter: the struct has no such field.",
        "~/a.feedback: it plays itself",
        "~/b.feedback: entry 2 (Effect): field prefab: ~/gone.rgs is missing",
        "Cannot load ~/c.feedback: line 1: Unexpected field named `strenght`",
        "Cannot load ~/d.feedback: field version is 2",
        "~/level.rgs: node \"Ogre\": Holder field on_hit, entry 1 (Squash): only a Tween can act on a widget.",
    ] {
        assert!(found.contains(expected), "{expected}\nis not in\n{found}");
    }
    let mut stage = open(&project);
    let [file, _] = ["a.feedback", "b.feedback"].map(|file| project.load::<CueList>(&stage, file));
    let handle = play(&mut stage, &[Cue::new(file)], Handle::NONE);
    assert!(!stage.act(move |ctx| ctx.feel().is_playing(handle)));
}
