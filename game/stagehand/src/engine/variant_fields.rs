//! Reflection for an enum whose variants each hold one struct. The engine's derive would show that struct
//! in the inspector as a field called "0", one level deeper.

/// Implements `Reflect` so that the enum's fields are those of the struct that it holds.
macro_rules! reflect_as_variant {
    ($name:ident: $($variant:ident)*) => {
        impl Reflect for $name {
            fn fields_ref(&self, look: &mut dyn FnMut(&[FieldRef])) {
                match self {
                    $(Self::$variant(inside) => inside.fields_ref(look),)*
                }
            }

            fn fields_mut(&mut self, change: &mut dyn FnMut(&mut [FieldMut])) {
                match self {
                    $(Self::$variant(inside) => inside.fields_mut(change),)*
                }
            }

            fn doc(&self) -> &'static str {
                match self {
                    $(Self::$variant(inside) => inside.doc(),)*
                }
            }

            fn source_path() -> &'static str {
                file!()
            }

            fn derived_types() -> &'static [std::any::TypeId] {
                &[]
            }

            fn query_derived_types(&self) -> &'static [std::any::TypeId] {
                &[]
            }

            fn type_name(&self) -> &'static str {
                std::any::type_name::<Self>()
            }

            fn assembly_name(&self) -> &'static str {
                Self::type_assembly_name()
            }

            fn type_assembly_name() -> &'static str {
                env!("CARGO_PKG_NAME")
            }

            fn try_clone_box(&self) -> Option<Box<dyn Reflect>> {
                Some(Box::new(self.clone()))
            }

            fn into_any(self: Box<Self>) -> Box<dyn std::any::Any> {
                self
            }

            fn as_any(&self, look: &mut dyn FnMut(&dyn std::any::Any)) {
                look(self)
            }

            fn as_any_mut(&mut self, change: &mut dyn FnMut(&mut dyn std::any::Any)) {
                change(self)
            }

            fn as_reflect(&self, look: &mut dyn FnMut(&dyn Reflect)) {
                look(self)
            }

            fn as_reflect_mut(&mut self, change: &mut dyn FnMut(&mut dyn Reflect)) {
                change(self)
            }

            fn set(&mut self, new: Box<dyn Reflect>) -> Result<Box<dyn Reflect>, Box<dyn Reflect>> {
                Ok(Box::new(std::mem::replace(self, new.take()?)))
            }
        }
    };
}
pub(crate) use reflect_as_variant;
