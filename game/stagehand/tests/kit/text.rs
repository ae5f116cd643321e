//! Fallback fonts, and a game's own words. The system needs DejaVu Sans and a Chinese and Korean font.

use crate::{menus::Game, project::*, support::*};
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    gui::{
        brush::Brush,
        draw::CommandTexture,
        font::{FontResource, BUILT_IN_BOLD},
        text::Text,
        UserInterface,
    },
    scene::pivot::PivotBuilder,
};
use fyrox_stagehand::{
    inventory::{ItemError, ItemId, Shortfall},
    save::{ConfigError, SaveError, SaveSlot},
    screen::Notices,
    text::{Language, TextStyle, Words},
};
use std::path::{Path, PathBuf};

/// The pixels that a font draws a letter with.
fn picture(font: &FontResource, letter: char) -> Vec<u8> {
    let mut font = font.data_ref();
    let (size, glyph) = (font.page_size, font.glyph(letter, 33.0).unwrap().clone());
    let corner = glyph.tex_coords[0] * size as f32;
    let page = &font.atlases[&33.0.into()].pages[glyph.page_index].pixels;
    let row = |y| {
        &page[(corner.y as usize + y) * size + corner.x as usize..][..glyph.bitmap_width as usize]
    };
    (0..glyph.bitmap_height as usize).flat_map(row).copied().collect()
}

#[test]
fn russian_greek_chinese_and_korean_are_letters_and_not_boxes() {
    let mut stage = Project::new().open();
    stage.add(named("Notices").with_script(Notices::default()));
    stage.kit.screens.notify("Меч Ξίφος 剑 검");
    stage.steps(3);
    let font = stage.shown("notice").unwrap().cast::<Text>().unwrap().font();
    let empty_box = picture(&font, '\u{10fffd}');
    for letter in "чΞ剑검".chars() {
        let drawn = picture(&font, letter);
        assert!(drawn != empty_box && drawn.iter().any(|&it| it > 0), "{letter}");
    }
}

#[test]
fn check_names_the_text_that_no_shipped_font_draws_until_a_font_is_added() {
    let project = Project::new();
    project.write("sword.item", r#"(id: "sword", name: "Меч", description: "Café · 剑")"#);
    project.write("ru.words", r#"(sentences: [(from: "Back", to: "Назад {0}")])"#);
    let boxes = |letters: &str| {
        format!("no font that the game ships can draw \"{letters}\". Add a .ttf file that can.")
    };
    let stray = "~/ru.words: field sentences, row 1: \"Back\" has no {0}.".to_owned();
    let chinese = format!("~/sword.item: field description: {}", boxes("剑"));
    assert_eq!(
        project.check(),
        [
            stray.clone(),
            format!("~/ru.words: field sentences, row 1: {}", boxes("Назд")),
            format!("~/sword.item: field name: {}", boxes("Меч")),
            chinese.clone(),
        ]
    );

    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let face = system.faces().find(|face| face.post_script_name == "DejaVuSans").unwrap().id;
    system.with_face_data(face, |bytes, _| std::fs::write(project.path("own.ttf"), bytes).unwrap());
    assert_eq!(project.check(), [stray, chinese]);
}

/// A game in which every sentence of the kit has angle brackets around it.
fn marked_game() -> Game {
    let project = Project::new();
    let rows = Words::default()
        .sentences
        .into_iter()
        .map(|it| format!("(from: {:?}, to: {:?}),", it.from, format!("<{}>", it.from)));
    project.write("own.words", &format!("(sentences: [{}])", rows.collect::<String>()));
    let path = project.path("own.words");
    Game::with(project, |level, stage| {
        let mut language = Language::default();
        *language.words = Some(stage.run.engine.resource_manager.request(path));
        PivotBuilder::new(named("Language").with_script(language)).build(&mut level.graph);
    })
}

#[test]
fn a_games_words_replace_the_screens_texts_and_the_errors_with_their_values() {
    let mut game = marked_game();
    assert_eq!(game.stage.says("play-label"), "<Play>");
    game.stage.tap("ArrowDown Enter");
    assert_eq!(game.stage.says("save-1-label"), "<<Slot 1>   ·   playing>");

    let (id, path) = (|| ItemId::from("{1}"), || PathBuf::from("a: b"));
    let io = || std::io::Error::other("full");
    let of_items = [
        ItemError::Shortfall(Shortfall::NoRoom(id(), 2)),
        ItemError::Shortfall(Shortfall::Missing(id(), 2)),
        ItemError::Refused(id()),
        ItemError::NoUse(id()),
        ItemError::Undroppable(id()),
        ItemError::NoDropper,
        ItemError::NotForSale(id()),
        ItemError::SoldOut(id()),
        ItemError::NotWanted(id()),
    ];
    let of_saves = [SaveError::NoFreeSlot, SaveError::NoSuchSlot { slot: SaveSlot(4), slots: 3 }];
    let of_config = [ConfigError::Newer(path()), ConfigError::Write { path: path(), cause: io() }];
    let mut sentences = Vec::from(of_items.map(|it| game.stage.kit.inventories.explain(&it)));
    sentences.extend(of_saves.iter().map(ToString::to_string));
    sentences.extend(of_config.iter().map(ToString::to_string));
    for sentence in sentences {
        let before = game.stage.says("notice");
        game.stage.kit.screens.notify(&sentence);
        game.stage
            .steps_until(|stage| ![before.as_str(), ""].contains(&stage.says("notice").as_str()));
        assert_eq!(game.stage.says("notice"), format!("<{sentence}>"));
    }
}

/// The first string after each `say(` in the code below `path`.
fn said_in(path: &Path) -> Vec<String> {
    if path.is_dir() {
        return std::fs::read_dir(path)
            .unwrap()
            .flat_map(|it| said_in(&it.unwrap().path()))
            .collect();
    }
    let code = std::fs::read_to_string(path).unwrap();
    let literal = |call: &str| {
        Some(call.trim_start().strip_prefix('"')?.split('"').next()?.replace("\\n", "\n"))
    };
    code.split(".say(").skip(1).filter_map(literal).collect()
}

#[test]
fn a_new_words_file_lists_every_sentence_of_the_code_and_of_the_kits_screens() {
    let mut shown = said_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let stage = Stage::bare();
    for built_in in stage.run.engine.resource_manager.state().built_in_resources.values() {
        if let Some(screen) = built_in.resource.try_cast::<UserInterface>() {
            shown.extend(
                screen.data_ref().linear_iter().filter_map(|it| Some(it.cast::<Text>()?.text())),
            );
        }
    }
    assert!(shown.len() > 80);
    let listed = Words::default().sentences;
    shown.retain(|text| {
        text.contains(char::is_alphabetic) && listed.iter().all(|it| it.from != *text)
    });
    assert_eq!(shown, [""; 0]);
}

#[test]
fn a_refused_save_is_explained_to_the_player_with_no_path_and_in_the_games_words() {
    let mut game = marked_game();
    std::fs::create_dir(game.project.path(".saves/slot-2.save")).unwrap();
    let refusal = game.stage.kit.saves.with(|saves| saves.switch_to(SaveSlot(2))).unwrap();
    assert!(refusal.unwrap_err().to_string().contains("slot-2.save"));
    game.stage.steps(3);
    assert_eq!(
        game.stage.says("notice"),
        "<A save could not be loaded, and was left as it is. Use another slot.>"
    );
}

#[test]
fn a_text_style_gives_the_kits_screens_its_font_and_an_outline_on_every_side() {
    let mut stage = Project::new().open();
    let mut style = TextStyle::default();
    *style.font = Some(BUILT_IN_BOLD.resource());
    *style.outline = Color::opaque(1, 2, 3);
    stage.add(named("Notices").with_script(style).with_script(Notices::default()));
    stage.kit.screens.notify("Outlined");
    stage.steps(5);
    let font = stage.shown("notice").unwrap().cast::<Text>().unwrap().font();
    assert_eq!(font, BUILT_IN_BOLD.resource());

    let picture = &stage.screen_ui().drawing_context.render_data;
    let texts = picture
        .command_buffer
        .iter()
        .filter(|it| matches!(it.texture, CommandTexture::Font { .. }));
    let [outline, text] = texts.collect::<Vec<_>>()[..] else { panic!("one text, outlined once") };
    assert_eq!(outline.brush, Brush::Solid(Color::opaque(1, 2, 3)));
    let extent = |triangles: std::ops::Range<usize>, axis: usize, sign: f32| {
        let corners = picture.triangle_buffer[triangles].iter().flat_map(|it| it.0);
        corners
            .map(|at| picture.vertex_buffer[at as usize].pos[axis] * sign)
            .fold(f32::MIN, f32::max)
    };
    for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
        let beyond = extent(outline.triangles.clone(), axis, sign)
            - extent(text.triangles.clone(), axis, sign);
        assert!((0.5..3.0).contains(&beyond), "{beyond}");
    }
}
