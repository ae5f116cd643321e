//! State that goes into a save, and comes out of it, by itself.

use super::{SaveError, SaveLayout, Saves};
use std::rc::Rc;

/// Takes part in every save and load, whatever starts it: the timer, a change of slot, or quitting.
/// Add it with [`SaveService::add_participant`](super::SaveService::add_participant).
///
/// ```
/// use fyrox_stagehand::{save::*, Service, Stagehand};
///
/// #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
/// struct Score(u32);
///
/// impl Section for Score {
///     const NAME: &'static str = "score";
///     const VERSION: u32 = 1;
/// }
///
/// struct KeepScore(Service<Score>);
///
/// impl SaveParticipant for KeepScore {
///     fn add_sections(&self, layout: SaveLayout) -> SaveLayout {
///         layout.section::<Score>()
///     }
///
///     fn store(&self, saves: &mut Saves) -> Result<(), SaveError> {
///         saves.set(self.0.borrow().clone())
///     }
///
///     fn restore(&self, saves: &Saves) {
///         *self.0.borrow_mut() = saves.get().cloned().unwrap_or_default();
///     }
/// }
///
/// let kit = Stagehand::default();
/// kit.saves.add_participant(KeepScore(kit.services.add(Score(0))));
/// ```
#[allow(unused_variables)]
pub trait SaveParticipant: 'static {
    /// Adds its sections to the game's, when the saves are opened.
    fn add_sections(&self, layout: SaveLayout) -> SaveLayout {
        layout
    }

    /// Writes its state to the sections. Called before each save. An error is shown to the player, and
    /// the rest is saved.
    fn store(&self, saves: &mut Saves) -> Result<(), SaveError>;

    /// Takes up the state in the sections. Called whenever a game is loaded or begun.
    fn restore(&self, saves: &Saves);

    /// Whether [`Self::store`] must also run before each `SaveService::with`, because other code reads
    /// its sections between saves.
    fn is_read_between_saves(&self, saves: &Saves) -> bool {
        false
    }
}

/// `Saves` may be sent to another thread, but its participants stay on the one that made them.
#[derive(Default)]
pub(super) struct Participants(Option<send_wrapper::SendWrapper<Vec<Rc<dyn SaveParticipant>>>>);

impl Participants {
    pub fn new(all: Vec<Rc<dyn SaveParticipant>>) -> Self {
        Self((!all.is_empty()).then(|| send_wrapper::SendWrapper::new(all)))
    }

    /// On another thread there are none.
    pub fn all(&self) -> Vec<Rc<dyn SaveParticipant>> {
        self.0.as_ref().filter(|all| all.valid()).map_or_else(Vec::new, |all| all.to_vec())
    }
}
