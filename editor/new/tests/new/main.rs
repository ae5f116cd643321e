//! Drives the real binary. Nothing here builds the engine.

mod failures;
mod project;
mod refusals;
mod sandbox;
mod sources;
mod web;
