//! Tests of the program and the library from outside. They are one binary, since linking is slow.

mod cases;
mod check;
mod compare;
mod first_steps;
mod fixtures;
mod hostile_names;
mod house_rules;
mod import;
mod intervals;
mod nothing_lost;
mod previous;
mod report;
mod rulings;
mod run;
mod shards;
mod shipped;
mod solve;
mod support;
mod sweep;
mod tune;
