//! Changing a property for a moment. The engine's setters mark it as overriding the prefab's, which
//! a saved scene would keep.

use fyrox::core::{reflect::Reflect, variable::VariableFlags};

/// Runs `change`, and leaves the inheritable `field` of `owner` marked as it was before.
pub(crate) fn unmarked<T: Reflect>(owner: &mut T, field: &str, change: impl FnOnce(&mut T)) {
    let mut before: Option<VariableFlags> = None;
    owner.field(field, &mut |field| {
        let Some(field) = field else { return };
        field.as_inheritable_variable(&mut |variable| before = variable.map(|v| v.flags()));
    });
    change(owner);
    let Some(before) = before else { return };
    owner.field_mut(field, &mut |field| {
        let Some(field) = field else { return };
        field.as_inheritable_variable_mut(&mut |variable| {
            if let Some(variable) = variable {
                variable.set_flags(before);
            }
        });
    });
}
