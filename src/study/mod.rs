//! Questions about a scenario, each answered by playing variants of it on the same dice.
