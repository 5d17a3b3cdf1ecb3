//! The studies in results/studies still show what this program does.
#![cfg(unix)]

use std::process::Command;

use crate::support::repo;

#[test]
fn the_studies_are_up_to_date() {
    // The packaged crate leaves results/ out.
    if !repo("results/studies").exists() {
        return;
    }
    let mut check = Command::new("bash");
    check.arg(repo("results/studies/regenerate")).arg("--check").env("POINTLAB", env!("CARGO_BIN_EXE_pointlab"));
    let output = check.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
