//! A game's own services: state that its plugins, scripts and routines all reach.

use crate::shared::shared_plugin;
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    fxhash::FxHashMap,
    plugin::{
        error::{GameError, GameResult},
        Plugin, PluginContext,
    },
};
use std::{
    any::{type_name, Any, TypeId},
    cell::{Ref, RefCell, RefMut},
    fmt,
    rc::Rc,
};

/// A handle to a value that the game has registered. A clone is the same value.
///
/// ```
/// use fyrox::{plugin::error::GameResult, script::ScriptContext};
/// use fyrox_stagehand::{Services, Stagehand};
///
/// struct Score(u32);
///
/// fn score_a_hit(ctx: &mut ScriptContext) -> GameResult {
///     ctx.service::<Score>()?.borrow_mut().0 += 10;
///     Ok(())
/// }
///
/// let kit = Stagehand::default();
/// let score = kit.services.add(Score(0));
/// assert_eq!(score.borrow().0, 0);
/// ```
#[derive(Debug)]
pub struct Service<T>(Rc<RefCell<T>>);

impl<T> Clone for Service<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Service<T> {
    /// The value, to read.
    ///
    /// # Panics
    /// While the result of a [`Self::borrow_mut`] is held.
    #[track_caller]
    pub fn borrow(&self) -> Ref<'_, T> {
        self.0.borrow()
    }

    /// The value, to change.
    ///
    /// # Panics
    /// While the result of another borrow is held.
    #[track_caller]
    pub fn borrow_mut(&self) -> RefMut<'_, T> {
        self.0.borrow_mut()
    }
}

/// No service of the type that was asked for has been registered.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MissingService(&'static str);

impl MissingService {
    pub(crate) fn of<T>() -> Self {
        Self(type_name::<T>())
    }
}

impl fmt::Display for MissingService {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "There is no service {}. Register it with `kit.services.add`.", self.0)
    }
}

impl std::error::Error for MissingService {}

impl From<MissingService> for GameError {
    fn from(error: MissingService) -> Self {
        Self::user(error)
    }
}

shared_plugin! {
    /// The game's own services, one of each type.
    ServiceRegistry(State)
}

#[derive(Default)]
struct State {
    of_game: FxHashMap<TypeId, Rc<dyn Any>>,
    /// What the executor's own code has added, which a hot reload leaves in place.
    of_kit: FxHashMap<TypeId, Rc<dyn Any>>,
}

impl ServiceRegistry {
    /// Registers `value`, in place of any other of its type.
    pub fn add<T: 'static>(&self, value: T) -> Service<T> {
        let service = Rc::new(RefCell::new(value));
        // The old one is dropped outside the borrow, as that is the game's code.
        let _old = self.state.borrow_mut().of_game.insert(TypeId::of::<T>(), service.clone());
        Service(service)
    }

    /// The service of this type.
    pub fn get<T: 'static>(&self) -> Result<Service<T>, MissingService> {
        let state = self.state.borrow();
        let id = TypeId::of::<T>();
        let found = state.of_game.get(&id).or_else(|| state.of_kit.get(&id));
        let found = found.and_then(|service| service.clone().downcast().ok());
        found.map(Service).ok_or_else(MissingService::of::<T>)
    }

    pub(crate) fn add_own<T: 'static>(&self, value: T) {
        self.state.borrow_mut().of_kit.insert(TypeId::of::<T>(), Rc::new(RefCell::new(value)));
    }

    /// Drops what may be made of code that is about to be unloaded.
    pub(crate) fn forget_games(&self) {
        let _old = std::mem::take(&mut self.state.borrow_mut().of_game);
    }
}

impl Plugin for ServiceRegistry {
    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        // They may hold the kit.
        let _old = self.state.take();
        Ok(())
    }
}
