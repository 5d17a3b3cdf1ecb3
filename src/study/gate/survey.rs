//! Finding the files to check. A folder also holds system files, and parts that other files include.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::files::Location;
use crate::notation::nearest;
use crate::scenario::Source;

/// A file that may have something to check.
#[derive(Debug)]
pub struct Candidate {
    pub path: PathBuf,
    /// Its path from the folder that was searched, without the ending; no two are the same.
    pub key: PathBuf,
    /// The scenario's name; `None` if it cannot be played as it stands.
    pub name: Option<String>,
    /// Whether the user named this very file.
    named: bool,
    /// Whether it has expectations, or is meant to, or cannot be read.
    expects: bool,
    /// Whether it has both a party and something for it to do.
    whole: bool,
    included: bool,
}

impl Candidate {
    /// Whether it has nothing to check, and nothing wrong with it.
    pub(super) fn is_idle(&self) -> bool {
        !self.named && !self.expects && (!self.whole || self.name.is_some())
    }

    /// Whether it is no fault that nothing could be checked. A part need only work in the files that include it.
    pub(super) fn is_excused(&self, broken: bool) -> bool {
        !self.named && (!broken || self.included)
    }
}

/// The files named, and the TOML files in the folders named, each once and in a fixed order.
pub fn survey(paths: &[PathBuf]) -> Vec<Candidate> {
    let (mut candidates, mut included) = (Vec::new(), HashSet::new());
    let (mut seen, mut keys) = (HashSet::new(), HashSet::new());
    let identity = |path: &Path| Location::Disk(path.to_owned()).identity();
    for given in paths {
        let is_toml = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        let files = if given.is_dir() { find_files(given, is_toml) } else { vec![given.clone()] };
        for path in files.into_iter().filter(|path| seen.insert(identity(path))) {
            let source = Source::open(&path).ok();
            included.extend(source.iter().flat_map(Source::included).cloned());
            let has = |wanted: &str| source.iter().flat_map(Source::keys).any(|key| key == wanted);
            let like_expect = |key: &str| key.starts_with("expect") || nearest(key, ["expect"]).is_some();
            let scenario =
                source.as_ref().map(|source| source.resolve(source.cases().first().map(|case| &**case), &[]));
            candidates.push(Candidate {
                key: unique_key(&path, given, &mut keys),
                name: scenario.and_then(Result::ok).map(|scenario| scenario.name),
                named: path == *given,
                expects: source.as_ref().is_none_or(|source| source.keys().any(like_expect)),
                whole: has("party") && (has("foes") || has("scenes")),
                included: false,
                path,
            });
        }
    }
    candidates.iter_mut().for_each(|file| file.included = included.contains(&identity(&file.path)));
    candidates
}

fn unique_key(path: &Path, given: &Path, taken: &mut HashSet<PathBuf>) -> PathBuf {
    let folder = path.strip_prefix(given).ok().and_then(Path::parent).unwrap_or(Path::new(""));
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // A file called `...toml` has the stem `..`, which must not climb out of the results.
    let stem = Some(stem.trim_start_matches('.')).filter(|stem| !stem.is_empty()).unwrap_or("scenario");
    let mut key = folder.join(stem);
    for copy in 2.. {
        if taken.insert(key.clone()) {
            break;
        }
        key = folder.join(format!("{stem}-{copy}"));
    }
    key
}

/// The wanted files at any depth, by name. Hidden ones are left out, and a link that loops is followed once.
/// A folder that cannot be read is listed itself, so that opening it reports the fault.
pub fn find_files(root: &Path, wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let (mut folders, mut seen, mut files) = (vec![root.to_owned()], HashSet::new(), Vec::new());
    while let Some(folder) = folders.pop() {
        if !seen.insert(Location::Disk(folder.clone()).identity()) {
            continue;
        }
        let Ok(entries) = fs::read_dir(&folder) else {
            files.push(folder);
            continue;
        };
        let shown = entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let mut paths: Vec<_> = shown.map(|entry| entry.path()).collect();
        paths.sort();
        for path in paths {
            if path.is_dir() {
                folders.push(path);
            } else if wanted(&path) && (path.is_file() || !path.exists()) {
                files.push(path);
            }
        }
    }
    files.sort();
    files
}
