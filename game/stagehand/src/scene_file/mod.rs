//! Reading scene files, for levels and for the tools that check a project.

mod damage;
mod read;

pub(crate) use read::{wait_for_resources, SceneRead};
