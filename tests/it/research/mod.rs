//! The research facilitator.

mod decisions;
mod journey;
mod memory;
mod observer;
mod sources;
