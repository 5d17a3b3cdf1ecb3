use super::system::{built_in, built_in_names};
use super::*;

#[test]
fn every_built_in_reads_and_its_policies_work_at_every_timing() {
    for name in built_in_names() {
        assert_eq!(built_in(name).unwrap().name, name);
        let source = Source::open("tests/cases/core-duel.toml".as_ref()).unwrap();
        for timing in ["before-roll", "before-result", "after-result"] {
            for policy in ["never", "eager", "careful", "last-ditch"] {
                let set = [("system", name), ("systems.*.timing", timing), ("systems.*.policy", policy)];
                let scenario = source.resolve(None, &set.map(|(path, value)| Override::new(path, value)));
                assert_eq!(scenario.unwrap_or_else(|error| panic!("{error}")).party[0].holdings[0].policy.name, policy);
            }
        }
    }
}

#[test]
fn every_exact_case_reads() {
    for file in std::fs::read_dir("tests/cases").unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_some_and(|ending| ending == "toml") {
            let scenario = Source::open(&file).and_then(|source| source.resolve(None, &[]));
            assert_eq!(scenario.unwrap_or_else(|error| panic!("{error}")).warnings, [""; 0], "{file:?}");
        }
    }
}
