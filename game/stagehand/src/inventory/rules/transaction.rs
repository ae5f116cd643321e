//! Several changes that happen together or not at all.

use super::Inventory;

impl Inventory {
    /// Runs `changes` on a draft, which is adopted only if it returns `Ok`. After an `Err` or a
    /// panic, nothing has changed and nothing is announced.
    pub fn transaction<T, E>(
        &mut self,
        changes: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut draft = self.clone();
        let value = changes(&mut draft)?;
        *self = draft;
        Ok(value)
    }

    /// A [`Self::transaction`] over this inventory and `other`, such as a trade.
    pub fn transaction_with<T, E>(
        &mut self,
        other: &mut Self,
        changes: impl FnOnce(&mut Self, &mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        self.transaction(|this| other.transaction(|other| changes(this, other)))
    }
}
