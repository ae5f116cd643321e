//! The behaviour of `cubeworld`, through its public API.

mod building;
mod data;
mod generation;
mod meshing;
mod saves;
mod streaming;
mod support;
mod walking;
