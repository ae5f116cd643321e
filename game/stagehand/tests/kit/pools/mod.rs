mod leases;
mod policies;
mod reset;
mod setup;
