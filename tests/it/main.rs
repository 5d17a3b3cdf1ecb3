//! Tests of the program and the library from outside. They are one binary, since linking is slow.

mod cases;
mod compare;
mod fixtures;
mod intervals;
mod rulings;
mod run;
mod solve;
mod support;
mod sweep;
