//! The state behind a plugin, shared by its clones.

use std::{
    cell::RefCell,
    fmt,
    ops::Deref,
    rc::{Rc, Weak},
};

/// The engine gives a plugin no way to reach another, so plugins are handles that can be cloned.
/// No script or user callback runs while the state is borrowed.
#[derive(Default)]
pub(crate) struct Shared<T>(Rc<RefCell<T>>);

impl<T> Shared<T> {
    pub fn downgrade(&self) -> Weak<RefCell<T>> {
        Rc::downgrade(&self.0)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Shared<T> {
    type Target = RefCell<T>;

    fn deref(&self) -> &RefCell<T> {
        &self.0
    }
}

impl<T> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Shared")
    }
}

/// Declares a plugin that is a handle to `$state`, with nothing to save or inspect.
macro_rules! shared_plugin {
    ($(#[$doc:meta])* $name:ident($state:ty)) => {
        $(#[$doc])*
        #[derive(Visit, Reflect, Debug, Clone, Default)]
        pub struct $name {
            #[visit(skip)]
            #[reflect(hidden)]
            state: $crate::shared::Shared<$state>,
        }
    };
}
pub(crate) use shared_plugin;
