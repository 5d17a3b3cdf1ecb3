//! `include_dir` cannot tell cargo that the shipped scenarios are part of the build.

fn main() {
    println!("cargo::rerun-if-changed=scenarios");
}
