//! `include`: a file merged over the files that it names.

use std::collections::HashMap;
use std::sync::Arc;

use super::limits;
use crate::files::{InputError, Location, Node, Origin};

/// The foes that each file lists itself, by the file's label.
pub type OwnFoes = HashMap<String, Vec<String>>;

#[derive(Default)]
pub struct Includes {
    /// The files being read, outermost first.
    open: Vec<Location>,
    /// Files read already, so that many cases can share one.
    read: HashMap<Location, Node>,
    files: usize,
    bytes: usize,
    pub own_foes: OwnFoes,
}

impl Includes {
    /// The file with everything that it includes.
    pub fn load(&mut self, origin: &Arc<Origin>) -> Result<Node, InputError> {
        let mut file = Node::parse(origin)?;
        limits::check_format(&file)?;
        let foes = file.get("foes").map_or(&[][..], Node::children);
        self.own_foes.insert(origin.label.clone(), foes.iter().map(|foe| foe.key.clone()).collect());
        let Some(list) = file.remove("include") else { return Ok(file) };
        self.open.extend(origin.location.as_ref().map(Location::identity));
        let merged = self.load_all(&list);
        self.open.pop();
        let mut merged = merged?;
        merged.merge(&file);
        merged.place = file.place;
        Ok(merged)
    }

    pub fn files_read(&self) -> Vec<Location> {
        self.read.keys().cloned().collect()
    }

    /// The files of one `include`, each merged over those before it.
    pub fn load_all(&mut self, list: &Node) -> Result<Node, InputError> {
        let mut merged = Node::table(&list.place, Vec::new());
        for item in list.items() {
            merged.merge(&self.load_one(item)?);
        }
        Ok(merged)
    }

    fn load_one(&mut self, item: &Node) -> Result<Node, InputError> {
        let path = item.text()?;
        let location = item.place.locate(&path);
        let identity = location.identity();
        if self.open.contains(&identity) {
            let message = format!("`{path}` includes itself, through a cycle of includes");
            return Err(item.error(message, "move what the files share into a file that includes none of them"));
        }
        self.files += 1;
        limits::at_most(self.open.len(), limits::INCLUDE_DEPTH, "includes within includes", &item.place)?;
        limits::at_most(self.files, limits::INCLUDED_FILES, "includes", &item.place)?;
        if let Some(file) = self.read.get(&identity) {
            return Ok(file.clone());
        }
        let origin = location.read().map_err(|error| error.at(&item.place))?;
        self.bytes += origin.text.len();
        limits::at_most(self.bytes, limits::INCLUDED_BYTES, "bytes of included files", &item.place)?;
        let file = self.load(&origin)?;
        self.read.insert(identity, file.clone());
        Ok(file)
    }
}
