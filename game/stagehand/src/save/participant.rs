//! Systems whose state goes into a save, and comes out of it, by itself.

use super::{SaveError, SaveLayout, Saves};

pub(crate) trait SaveParticipant: Send + Sync {
    /// Adds its sections to the game's.
    fn add_sections(&self, layout: SaveLayout) -> SaveLayout;

    /// Writes its state to the sections. Called before each save.
    fn store(&self, saves: &mut Saves) -> Result<(), SaveError>;

    /// Takes up the state in the sections. Called whenever another game begins.
    fn restore(&self, saves: &Saves);

    /// Whether the game reads one of its sections, which must then be up to date between saves too.
    fn is_read_by_game(&self, saves: &Saves) -> bool;
}
