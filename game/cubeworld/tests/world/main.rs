//! The behaviour of `cubeworld`, through its public API.

mod building;
mod data;
mod flying;
mod generation;
mod meshing;
mod orbits;
mod ruins;
mod saves;
mod sky;
mod streaming;
mod support;
mod walking;
