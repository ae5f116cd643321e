//! Finding a font file that has a letter: among the project's, and then the system's.

use fontdb::{Database, FaceInfo, Style, Weight, ID};
use fyrox::{
    asset::manager::ResourceManager,
    core::log::Log,
    fxhash::{FxHashMap, FxHashSet},
    gui::font::{Font, FontResource, FontStyles},
};
use std::cmp::Reverse;

/// The engine follows a font's fallbacks no deeper than this.
const DEEPEST_FALLBACK: usize = 10;

#[derive(Default)]
pub(super) struct Fallbacks {
    pub resources: Option<ResourceManager>,
    /// Each is read when it is first needed, so a game in Latin letters pays nothing.
    project: Option<Shelf>,
    system: Option<Shelf>,
    /// Letters that no font has.
    hopeless: FxHashSet<char>,
}

struct Shelf {
    faces: Database,
    /// `None` for one that the engine cannot read.
    loaded: FxHashMap<ID, Option<FontResource>>,
}

impl Fallbacks {
    /// Gives `font` the fallbacks that `text` needs. Returns whether it got any.
    pub fn cover(&mut self, text: &[char], font: &FontResource) -> bool {
        let mut missing = missing_letters(text.iter().copied(), font, true);
        missing.retain(|letter| !self.hopeless.contains(letter));
        let mut has_changed = false;
        while let Some(&letter) = missing.first() {
            match self.font_with(&missing) {
                Some(fallback) => {
                    add_fallback(font, fallback, &missing);
                    has_changed = true;
                }
                None => _ = self.hopeless.insert(letter),
            }
            missing = missing_letters(missing.into_iter().skip(1), font, true);
        }
        has_changed
    }

    /// A font that has the first of `letters`, and as many others as can be.
    fn font_with(&mut self, letters: &[char]) -> Option<FontResource> {
        let resources = self.resources.as_ref()?;
        let project = self.project.get_or_insert_with(|| Shelf::of_project(resources));
        project
            .font_with(letters)
            .or_else(|| self.system.get_or_insert_with(Shelf::of_system).font_with(letters))
    }
}

fn add_fallback(font: &FontResource, fallback: FontResource, letters: &[char]) {
    let mut state = font.state();
    let Some(font) = state.data() else { return };
    font.fallbacks.push(Some(fallback));
    // A text box has drawn these already, and the font would go on using their empty boxes.
    for atlas in font.atlases.values_mut() {
        atlas.char_map.retain(|letter, _| !letters.contains(letter));
    }
}

/// The letters that `font` cannot draw, each once. The fallbacks that the kit adds are embedded.
fn missing_letters(
    text: impl Iterator<Item = char>,
    font: &FontResource,
    with_added: bool,
) -> Vec<char> {
    let mut seen = FxHashSet::default();
    text.filter(|letter| !letter.is_ascii() && !letter.is_whitespace() && !letter.is_control())
        .filter(|&letter| seen.insert(letter) && !draws(font, letter, with_added, DEEPEST_FALLBACK))
        .collect()
}

fn draws(font: &FontResource, letter: char, with_added: bool, depth: usize) -> bool {
    let fallbacks = match font.state().data_ref() {
        Some(font) if font.inner.as_ref().is_some_and(|it| !it.has_glyph(letter)) => {
            font.fallbacks.clone()
        }
        // Of one that has not loaded, nothing can be said.
        _ => return true,
    };
    let mut usable = fallbacks.iter().flatten().filter(|it| with_added || !it.kind().is_embedded());
    depth > 0 && usable.any(|fallback| draws(fallback, letter, with_added, depth - 1))
}

impl Shelf {
    fn of_project(resources: &ResourceManager) -> Self {
        let mut faces = Database::new();
        for path in crate::files::project_files(resources) {
            if path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("ttf") || it.eq_ignore_ascii_case("otf"))
            {
                if let Err(cause) = faces.load_font_file(&path) {
                    Log::err(format!("Cannot load {}: {cause}", path.display()));
                }
            }
        }
        Self { faces, loaded: FxHashMap::default() }
    }

    fn of_system() -> Self {
        let mut faces = Database::new();
        faces.load_system_fonts();
        Self { faces, loaded: FxHashMap::default() }
    }

    fn font_with(&mut self, letters: &[char]) -> Option<FontResource> {
        loop {
            let face = self.best_face(letters)?;
            let font = self.loaded.entry(face).or_insert_with(|| {
                let read = |bytes: &[u8], _| {
                    Font::from_memory(bytes, 1024, FontStyles::default(), Vec::new()).ok()
                };
                self.faces.with_face_data(face, read).flatten().map(FontResource::new_embedded)
            });
            if font.is_some() {
                return font.clone();
            }
        }
    }

    /// One that is loaded, or else the plainest. Of equals, the smallest loads soonest.
    fn best_face(&self, letters: &[char]) -> Option<ID> {
        let rank = |face: &FaceInfo| {
            let (count, glyphs) = self.coverage(face, letters)?;
            let is_upright = face.style == Style::Normal;
            let boldness = face.weight.0.abs_diff(Weight::NORMAL.0);
            let is_plain = face.post_script_name.contains("Sans") && !face.monospaced;
            let is_loaded = self.loaded.contains_key(&face.id);
            Some((is_loaded, is_upright, Reverse(boldness), count, is_plain, Reverse(glyphs)))
        };
        // The engine reads only the first face of a collection.
        let is_usable =
            |face: &&FaceInfo| face.index == 0 && self.loaded.get(&face.id) != Some(&None);
        let ranked = self.faces.faces().filter(is_usable).filter_map(|it| Some((rank(it)?, it.id)));
        ranked.max_by_key(|(rank, _)| *rank).map(|(_, face)| face)
    }

    /// How many of `letters` a face has, and how many glyphs in all, if it has the first.
    fn coverage(&self, face: &FaceInfo, letters: &[char]) -> Option<(usize, u16)> {
        let count = |bytes: &[u8], index| {
            let face = ttf_parser::Face::parse(bytes, index).ok()?;
            face.glyph_index(*letters.first()?)?;
            let known = letters.iter().filter(|&&letter| face.glyph_index(letter).is_some());
            Some((known.count(), face.number_of_glyphs()))
        };
        self.faces.with_face_data(face.id, count).flatten()
    }
}

/// The fonts that every player has: a widget's own, and the project's files.
pub(crate) struct ShippedFonts(Shelf);

impl ShippedFonts {
    pub fn of(resources: &ResourceManager) -> Self {
        Self(Shelf::of_project(resources))
    }

    /// What is wrong with showing `text` in `font`, if anything is.
    pub fn mistake(&self, text: &str, font: &FontResource) -> Option<String> {
        let missing = missing_letters(text.chars(), font, false).into_iter();
        let is_nowhere = |letter: &char| self.0.best_face(&[*letter]).is_none();
        let letters: String = missing.filter(is_nowhere).take(12).collect();
        (!letters.is_empty()).then(|| {
            format!("no font that the game ships can draw \"{letters}\". Add a .ttf file that can.")
        })
    }
}
