//! Systems of stars, planets and moons, and a traveller who flies between them.
//!
//! Every position is a pure `f64` function of the seed and the time, so nothing drifts.
//!
//! ```
//! use cubeworld::space::{Galaxy, GalaxySettings};
//!
//! let galaxy = Galaxy::new(7, &GalaxySettings::default())?;
//! let home = galaxy.home();
//! let moon = galaxy.bodies_of(0).find(|(_, body)| body.parent == home.body).unwrap().0;
//! let after_an_hour = galaxy.locate(moon, home, 3600.0);
//! assert!(after_an_hour.position.length() < 1000.0);
//! # Ok::<(), cubeworld::Error>(())
//! ```

mod flight;
mod galaxy;
mod layout;
mod names;
mod orbit;
mod pilot;
mod settings;
mod sky;
mod traveller;

pub use flight::FlightSettings;
pub use galaxy::{Body, Galaxy, Reference, Role, System};
pub use orbit::{Cycle, Pose};
pub use pilot::Pilot;
pub use settings::GalaxySettings;
pub use sky::{Atmosphere, Gradient, Sky};
pub use traveller::{NoLanding, Traveller};
