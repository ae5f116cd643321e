//! The config file, as people leave it.

use fyrox_stagehand::save::{ConfigError, ConfigFile, SaveSlot, Settings, MAX_CONFIG_BYTES};
use serde::{Deserialize, Serialize};
use serde_json::{json, Map, Value};
use std::fs;
use tempfile::{tempdir, TempDir};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Options {
    last_slot: SaveSlot,
    profile: String,
    profiles: Vec<String>,
    fullscreen: bool,
    music: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            last_slot: SaveSlot(1),
            profile: String::new(),
            profiles: Vec::new(),
            fullscreen: false,
            music: 0.8,
        }
    }
}

impl Settings for Options {
    fn sanitize(&mut self) {
        self.music = self.music.clamp(0.0, 1.0);
    }
}

fn load(bytes: impl AsRef<[u8]>) -> (TempDir, ConfigFile<Options>) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("config.json"), bytes).unwrap();
    let config = ConfigFile::load(&folder);
    (folder, config)
}

fn on_disk<T: Settings>(config: &ConfigFile<T>) -> Value {
    serde_json::from_slice(&fs::read(config.path()).unwrap()).unwrap()
}

#[test]
fn the_frozen_version_1_config_loads() {
    let (_folder, mut config) = load(include_bytes!("samples/config-v1.json"));
    let expected = Options {
        last_slot: SaveSlot(2),
        profile: "Åsa".into(),
        profiles: vec!["Åsa".into()],
        fullscreen: true,
        music: 0.25,
    };
    assert_eq!(*config.get(), expected);
    assert!(config.take_warnings().is_empty());
}

#[test]
fn nothing_is_written_until_a_setting_changes() {
    let folder = tempdir().unwrap();
    let mut config = ConfigFile::<Options>::load(folder.path().join("not/yet"));
    config.edit(|options| options.music = 0.8);
    assert!(!config.save().unwrap() && !config.path().exists());
    config.edit(|options| options.fullscreen = true);
    assert!(config.save().unwrap() && !config.save().unwrap());
    assert_eq!(on_disk(&config)["music"], json!(0.8));
    assert_eq!(on_disk(&config)["version"], 1);
    assert!(config.take_warnings().is_empty());
}

#[test]
fn a_bom_crlf_and_a_blank_file_are_fine() {
    for (text, music) in
        [("\u{feff}{\r\n\"music\": 1\r\n}\r\n", 1.0), ("", 0.8), ("\u{feff} \r\n", 0.8)]
    {
        let (_folder, mut config) = load(text);
        assert_eq!(config.get().music, music);
        assert!(config.take_warnings().is_empty(), "{text:?}");
    }
}

#[test]
fn each_bad_key_gets_one_line_and_the_good_keys_are_used() {
    let text = r#"{"version": "x", "mu\nsik": 1, "fullscreen": "yes", "music": 7, "last_slot": -1, "profile": "Al"}"#;
    let (_folder, mut config) = load(text);
    let expected = Options { music: 1.0, profile: "Al".into(), ..Options::default() };
    assert_eq!(*config.get(), expected);
    let warnings = config.take_warnings();
    assert_eq!(warnings.len(), 5, "{warnings:?}");
    for key in ["version", "mu sik", "fullscreen", "music", "last_slot"] {
        let names = |line: &String| line.contains(&format!("config.json: \"{key}\""));
        assert!(warnings.iter().any(names), "{key} in {warnings:?}");
    }
    assert!(!config.save().unwrap());
    assert_eq!(fs::read_to_string(config.path()).unwrap(), text);
}

#[test]
fn a_number_too_large_for_its_field_is_ignored() {
    let (_folder, mut config) = load(r#"{"music": 1e39}"#);
    assert_eq!((config.get().music, config.take_warnings().len()), (0.8, 1));
}

#[test]
fn a_write_keeps_unknown_keys_and_edits_made_since_the_load() {
    let (_folder, mut config) = load("{}");
    fs::write(config.path(), r#"{"mod": [1], "profile": "Bo"}"#).unwrap();
    config.edit(|options| options.music = -3.0);
    config.save().unwrap();
    let file = on_disk(&config);
    assert_eq!(json!([file["mod"], file["profile"], file["music"]]), json!([[1], "Bo", 0.0]));
}

#[test]
fn an_unreadable_file_gives_defaults_and_is_set_aside_before_the_first_write() {
    let oversized = vec![b' '; MAX_CONFIG_BYTES as usize + 1];
    let deep = format!("{{\"a\":{}", "[".repeat(10_000));
    for bytes in
        [b"{\"music\": 0.".as_slice(), b"[1]", b"\xff\xfe{\0}\0", deep.as_bytes(), &oversized]
    {
        let (folder, mut config) = load(bytes);
        assert_eq!(*config.get(), Options::default());
        assert_eq!(config.take_warnings().len(), 1);
        assert_eq!(fs::read(config.path()).unwrap(), bytes);

        config.edit(|options| options.fullscreen = true);
        config.save().unwrap();
        assert_eq!(fs::read(folder.path().join("config.json.damaged-1")).unwrap(), bytes);
        assert!(ConfigFile::<Options>::load(&folder).get().fullscreen);
    }
}

#[test]
fn a_newer_config_is_read_but_never_written() {
    let text = r#"{"version": 2, "music": 0.5}"#;
    let (_folder, mut config) = load(text);
    assert_eq!(config.get().music, 0.5);
    assert!(config.take_warnings()[0].contains("newer"));
    config.edit(|options| options.music = 0.1);
    assert!(matches!(config.save(), Err(ConfigError::Newer(_))));
    assert_eq!(fs::read_to_string(config.path()).unwrap(), text);
}

#[test]
fn an_older_config_is_migrated() {
    #[derive(Default, Serialize, Deserialize)]
    struct Renamed {
        volume: f32,
        muted: bool,
    }
    impl Settings for Renamed {
        const VERSION: u32 = 2;
        fn migrate(_from: u32, keys: &mut Map<String, Value>) {
            if let Some(music) = keys.remove("music") {
                keys.insert("volume".into(), music);
            }
        }
    }

    let (folder, _) = load(r#"{"version": 1, "music": 0.5}"#);
    let mut config = ConfigFile::<Renamed>::load(&folder);
    config.edit(|settings| settings.muted = true);
    config.save().unwrap();
    assert_eq!(on_disk(&config), json!({"version": 2, "volume": 0.5, "muted": true}));
}

#[test]
fn any_profile_name_stays_text() {
    let (folder, mut config) = load("");
    for name in ["../up", "C:\\con", "a\0\"\r\n", "🎮 名前", ""] {
        config.edit(|options| options.profile = name.into());
        config.save().unwrap();
        assert_eq!(ConfigFile::<Options>::load(&folder).get().profile, name);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_failed_write_names_the_file_and_keeps_the_old_one() {
    let (_folder, mut config) = load(r#"{"music": 0.5}"#);
    config.edit(|options| options.profile = "x".repeat(MAX_CONFIG_BYTES as usize));
    assert!(config.save().unwrap_err().to_string().contains("config.json"));
    assert_eq!(on_disk(&config), json!({"music": 0.5}));
}
