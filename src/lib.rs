//! A Monte Carlo balance simulator for tabletop point systems.

mod cli;
mod engine;
mod files;
mod notation;
mod output;
mod plan;
mod scenario;
mod study;
mod tally;
