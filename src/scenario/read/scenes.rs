//! `[[scenes]]`

use std::collections::HashSet;

use super::Context;
use super::combatant::{Roster, read_count};
use crate::files::{Data, Fields, InputError, Node, Problems};
use crate::notation::{Word, fold, words};
use crate::scenario::limits::{self, SIGNED};
use crate::scenario::{Award, Check, Fight, Scene, SceneKind, Side, Who};

words! {
    Kind {
        Fight = "fight", Check = "check", ShortRest = "short-rest", LongRest = "long-rest", Breather = "breather",
        NewSession = "new-session", LevelUp = "level-up", Award = "award",
    }
}

impl Kind {
    fn of(scene: &Node) -> Result<Self, InputError> {
        scene.get("kind").map_or(Ok(Self::Fight), Node::word)
    }

    pub fn keys(self) -> Vec<&'static str> {
        let own: &[&str] = match self {
            Self::Fight => &["foes", "distance", "climb", "door", "surprised"],
            Self::Check => &["who", "skill", "dc", "take", "on_fail", "damage"],
            Self::NewSession => &["carry"],
            Self::Award => &["points", "who", "system"],
            Self::ShortRest | Self::LongRest | Self::Breather | Self::LevelUp => &[],
        };
        [&["kind", "name", "about", "repeat"], own].concat()
    }
}

/// Whether a scene is of a kind that has this key.
pub fn takes(scene: &Node, key: &str) -> bool {
    Kind::of(scene).is_ok_and(|kind| kind.keys().iter().any(|known| fold(known) == fold(key)))
}

struct Reader<'a> {
    context: &'a Context<'a>,
    party: &'a Roster<'a>,
    foes: &'a Roster<'a>,
    problems: &'a Problems,
}

/// Reads the scenes, and marks the foes who fight in them.
pub(super) fn read_all(
    file: &Fields<'_>,
    context: &Context<'_>,
    party: &Roster<'_>,
    foes: &mut Roster<'_>,
) -> Vec<Scene> {
    let one_fight = Node::table(&file.node.place, Vec::new());
    let list = file.get("scenes").filter(|list| !list.items().is_empty()).unwrap_or(&one_fight);
    let at_most = |count, limit, what| file.problems.keep(limits::at_most(count, limit, what, &list.place));
    if at_most(list.items().len(), limits::SCENES as usize, "scenes").is_none() {
        return Vec::new();
    }
    let reader = Reader { context, party, foes, problems: file.problems };
    let mut scenes = file.problems.each(list.items(), |node| reader.scene(node));

    let repeats = |scene: &Scene| scene.repeat as usize;
    at_most(scenes.iter().map(repeats).sum(), limits::SCENES as usize, "scenes, counting repeats");
    let level_ups = scenes.iter().filter(|scene| matches!(scene.kind, SceneKind::LevelUp));
    at_most(level_ups.map(repeats).sum(), limits::LEVEL_UPS, "level-ups");

    let mut fighters: Vec<&mut (usize, u32)> = Vec::new();
    for scene in &mut scenes {
        if let SceneKind::Fight(fight) = &mut scene.kind {
            fighters.extend(&mut fight.foes);
        }
    }
    let mut copies = vec![0; foes.entries.len()];
    for (foe, count) in fighters.iter().map(|fighter| **fighter) {
        foes.takes_part[foe] = true;
        copies[foe] = count.max(copies[foe]);
    }
    let indices: Vec<Option<usize>> = (0..copies.len()).map(|at| foes.index(at)).collect();
    for (foe, _) in fighters {
        *foe = indices[*foe].unwrap_or_default();
    }
    at_most((size(party) + copies.iter().sum::<u32>()) as usize, limits::COMBATANTS as usize, "combatants in all");
    at_most(size(party) as usize, limits::COMBATANTS_IN_A_FIGHT as usize, "combatants in the party");
    scenes
}

fn size(side: &Roster<'_>) -> u32 {
    (0..side.entries.len()).map(|at| side.count(at)).sum()
}

impl Reader<'_> {
    fn scene(&self, node: &Node) -> Result<Scene, InputError> {
        let kind = Kind::of(node)?;
        let (what, keys) = (format!("a scene of kind `{}`", kind.word()), kind.keys());
        let fields = Fields::open(node, &what, &keys, self.problems)?;
        fields.text("about");
        Ok(Scene {
            name: fields.text("name"),
            repeat: fields.whole("repeat", 1..=limits::SCENES).unwrap_or(1),
            kind: match kind {
                Kind::Fight => SceneKind::Fight(self.fight(&fields)?),
                Kind::Check => SceneKind::Check(self.check(&fields)),
                Kind::ShortRest => SceneKind::ShortRest,
                Kind::LongRest => SceneKind::LongRest,
                Kind::Breather => SceneKind::Breather,
                Kind::NewSession => SceneKind::NewSession { carry: fields.is_on("carry") },
                Kind::LevelUp => SceneKind::LevelUp,
                Kind::Award => SceneKind::Award(self.award(&fields)),
            },
        })
    }

    /// Its foes are indices into the whole roster, until every fight has been read.
    fn fight(&self, fields: &Fields<'_>) -> Result<Fight, InputError> {
        let distance = fields.whole("distance", 0..=limits::FEET).unwrap_or(0);
        let climb = fields.whole("climb", 0..=limits::FEET).unwrap_or(0);
        if climb > distance {
            let message = format!("the climb is longer than the {distance} feet between the sides");
            fields.refuse("climb", message, format!("set `distance` to {climb} or more"));
        }
        let surprised = fields.read("surprised", |node| {
            let sides = [Some(Side::Party), Some(Side::Foes), None];
            node.choice("side", ["party", "foes", "none"].into_iter()).map(|at| sides[at])
        });
        Ok(Fight {
            distance,
            climb,
            door: fields.is_on("door"),
            surprised: surprised.flatten(),
            foes: self.fighters(fields)?,
        })
    }

    fn fighters(&self, fields: &Fields<'_>) -> Result<Vec<(usize, u32)>, InputError> {
        let with_own_count = |at| (at, self.foes.count(at));
        let (listed, wanted) = match fields.get("foes") {
            None => {
                let usual: HashSet<String> = (self.context.usual_foes)(fields.node).into_iter().collect();
                let is_usual = |at: &usize| usual.contains(&self.foes.entries[*at].key);
                ((0..self.foes.entries.len()).filter(is_usual).map(with_own_count).collect(), 0)
            }
            Some(table) if table.is_table() => {
                let counted = fields.table("foes", |entry| {
                    let at = self.foes.find(&entry.key_node(), "foe")?;
                    let is_own = matches!(entry.node.data, Data::Switch(true));
                    Ok(if is_own { with_own_count(at) } else { (at, read_count(&entry.node)?) })
                });
                (counted, table.children().len())
            }
            Some(list) => {
                (fields.list("foes", |name| self.foes.find(name, "foe").map(with_own_count)), list.items().len())
            }
        };
        let place = &fields.get("foes").unwrap_or(fields.node).place;
        let count: usize = listed.iter().map(|(_, count)| *count as usize).sum();
        let most = limits::COMBATANTS_IN_A_FIGHT as usize;
        limits::at_most(count + size(self.party) as usize, most, "combatants in one fight", place)?;
        // With a name misspelt, that is the one thing to say.
        if count == 0 && listed.len() >= wanted {
            let count = listed.first().and_then(|(foe, _)| self.foes.entries[*foe].node.get("count"));
            let place = count.filter(|count| count.as_number() == Some(0.0)).map_or(place, |count| &count.place);
            return Err(place.error("this fight has no foes", self.how_to_get_foes(listed.is_empty())));
        }
        let mut fighters: Vec<(usize, u32)> = Vec::new();
        for (foe, count) in listed {
            match fighters.iter_mut().find(|(other, _)| *other == foe) {
                Some((_, total)) => *total += count,
                None => fighters.push((foe, count)),
            }
        }
        Ok(fighters)
    }

    fn how_to_get_foes(&self, none_listed: bool) -> String {
        match self.foes.entries.first() {
            Some(_) if !none_listed => "give at least one of them a `count` above 0".into(),
            Some(foe) => format!(
                "an included foe fights only where it is named: under `[[scenes]]`, write `foes = [\"{}\"]`",
                foe.name
            ),
            None => "add a `[foes.NAME]` table with `hp`, `ac` and `attacks`".into(),
        }
    }

    fn check(&self, fields: &Fields<'_>) -> Check {
        fields.require("dc", "15");
        let take =
            fields.read("take", |node| node.choice("number to take", ["10", "20"].into_iter()).map(|at| [10, 20][at]));
        let who = fields.read("who", |node| self.who(node, &[("best", Who::Best), ("each", Who::Each)], Who::Member));
        Check {
            who: who.unwrap_or(Who::Best),
            skill: fields.read("skill", Node::folded),
            dc: fields.whole("dc", SIGNED).unwrap_or(0),
            take,
            must_pass: fields.read("on_fail", |node| node.choice("word", ["lose", "continue"].into_iter())) != Some(1),
            damage: fields.read("damage", Node::dice),
        }
    }

    fn award(&self, fields: &Fields<'_>) -> Award {
        let systems = self.context.systems;
        let named = fields.list("system", |node| systems.named(node));
        let is_meant = |at: &usize| named.is_empty() || named.iter().any(|system| systems.index(system) == Some(*at));
        Award {
            points: fields.whole("points", SIGNED).unwrap_or(1),
            who: fields.read("who", |node| self.who(node, &[("each", None)], Some)).flatten(),
            systems: (0..systems.in_play.len()).filter(is_meant).collect(),
        }
    }

    /// A member of the party by name, or else one of `words`.
    fn who<T: Copy>(&self, node: &Node, words: &[(&str, T)], member: fn(usize) -> T) -> Result<T, InputError> {
        let names = self.party.entries.iter().map(|entry| entry.name.as_str());
        let at = node.choice("party member", names.chain(words.iter().map(|(word, _)| *word)))?;
        if let Some(word) = at.checked_sub(self.party.entries.len()) {
            return Ok(words[word].1);
        }
        let absent = || node.error("this member of the party has `count = 0`", "name someone who takes part");
        self.party.index(at).map(member).ok_or_else(absent)
    }
}
