//! Reading scene files, for levels and for the tools that check a project.

mod cycles;
mod damage;
mod read;

pub(crate) use cycles::{find_cycles, is_scene};
pub(crate) use read::{wait_for_resources, SceneRead};
