//! Things about creatures that are legal, and probably not meant.

use super::bearing::fights;
use super::book::Book;
use crate::notation::{Energy, Material, Materials, Word};
use crate::scenario::hook::Verb;
use crate::scenario::{Ability, Bypass, Combatant, Content, Parts, Preset, Recipients, Scenario};

pub(super) fn find(scenario: &Scenario, book: &Book<'_>) -> Vec<String> {
    for content in [Content::Traits, Content::Spells] {
        for entry in book.unlisted(content) {
            let (what, key) = (content.singular(), content.word());
            book.warn(format!("nobody has the {what} `{}`: list it in a combatant's `{key}`", entry.name));
        }
    }
    let of_another_game = |one: &Combatant| scenario.rules.preset.warning_for(&format!("`{}`", one.name), one.game?);
    scenario.everyone().filter_map(of_another_game).for_each(|it| book.warn(it));
    scenario.everyone().filter_map(bare_type).for_each(|warning| book.warn(warning));

    let party: Vec<&Combatant> = scenario.party.iter().collect();
    for fight in fights(scenario) {
        let foes = fight.foes.iter().filter(|(_, count)| *count > 0).map(|(at, _)| &scenario.foes[*at]);
        let foes: Vec<&Combatant> = foes.collect();
        for (defenders, attackers, who) in [(&foes, &party, "nobody in the party"), (&party, &foes, "no foe")] {
            let is_guarded = |one: &&&Combatant| !one.qualities.dr.is_empty() || one.regeneration.is_some();
            let mut guarded = defenders.iter().filter(is_guarded).peekable();
            let Some(arms) = guarded.peek().map(|_| Arms::of(attackers, scenario)) else { continue };
            guarded.flat_map(|one| arms.fall_short_of(one)).for_each(|short| book.warn(format!("{who} can {short}")));
        }
    }
    book.warnings.take()
}

/// A type is only a word, which is easily taken for the trait of the same name.
fn bare_type(one: &Combatant) -> Option<String> {
    let kind = Content::Traits.find(&one.creature_type)?.name;
    let is_bare = one.qualities.immune.is_empty() && one.qualities.traits.is_empty() && one.game.is_none();
    is_bare
        .then(|| format!("the `type` of `{}` brings no immunities; for those, add `traits = [\"{kind}\"]`", one.name))
}

/// What one side can deal damage with.
struct Arms {
    /// What each blow counts as, with its enhancement.
    blows: Vec<(Materials, i32)>,
    has_weapons: bool,
    energies: Vec<Energy>,
    preset: Preset,
}

impl Arms {
    fn of(side: &[&Combatant], scenario: &Scenario) -> Self {
        let mut parts = Parts::default();
        side.iter().for_each(|one| parts.add_combatant(one));
        let held = side.iter().flat_map(|one| &one.holdings);
        held.for_each(|holding| parts.add_system(&scenario.systems[holding.system]));
        // How high an effect takes a magic weapon is known only in play.
        let enchants = parts.effects.iter().any(|effect| matches!(effect.verb, Verb::Enchant(_)));
        let weapons = || parts.combatants.iter().flat_map(|one| one.weapons());
        let harms = |ability: &&&Ability| ability.on == Recipients::Enemies;
        let abilities = || parts.abilities.iter().filter(harms);

        let of_weapons =
            weapons().map(|it| (it.counts_as, if enchants && it.line.magic > 0 { i32::MAX } else { it.line.magic }));
        let extra = weapons().flat_map(|it| &it.line.plus).chain(abilities().flat_map(|it| &it.plus));
        let extra = extra.chain(side.iter().flat_map(|one| &one.weapon_property)).map(|extra| extra.energy);
        let energies = weapons().map(|it| it.line.energy).chain(abilities().map(|it| it.energy)).chain(extra);
        Self {
            blows: of_weapons.chain(abilities().map(|it| (it.counts_as, it.magic))).collect(),
            has_weapons: weapons().any(|it| it.line.energy.is_none()),
            energies: energies.flatten().map(Energy::canonical).collect(),
            preset: scenario.rules.preset,
        }
    }

    fn meet(&self, choices: &[Bypass]) -> bool {
        let meets = |bypass: &Bypass| self.blows.iter().any(|it| bypass.is_met_by(it.0, it.1, self.preset));
        choices.iter().any(meets)
    }

    /// What they cannot do to a defender that some weapon could.
    fn fall_short_of(&self, one: &Combatant) -> Vec<String> {
        let reductions = one.qualities.dr.iter().filter(|dr| self.has_weapons && !dr.bypass.is_empty());
        let standing = reductions.filter(|dr| !self.meet(&dr.bypass)).map(|dr| {
            format!("get past the damage reduction of `{}`, which needs {}", one.name, needs(&[], &dr.bypass))
        });
        let unstopped = one.regeneration.iter().filter(|it| !it.energies.is_empty() || !it.bypass.is_empty());
        let unstopped = unstopped
            .filter(|it| {
                !self.meet(&it.bypass) && !it.energies.iter().any(|energy| self.energies.contains(&energy.canonical()))
            })
            .map(|it| {
                format!("stop the regeneration of `{}`, which needs {}", one.name, needs(&it.energies, &it.bypass))
            });
        standing.chain(unstopped).collect()
    }
}

fn needs(energies: &[Energy], choices: &[Bypass]) -> String {
    let of_bypass = |bypass: &Bypass| {
        let magic = match bypass.magic {
            0 => None,
            1 => Some(Material::Magic.word().into()),
            bonus => Some(format!("+{bonus}")),
        };
        let materials = bypass.materials.iter().map(|material| material.word().replace('-', " "));
        materials.chain(magic).collect::<Vec<String>>().join(" and ")
    };
    let all = energies.iter().map(|energy| energy.word().into()).chain(choices.iter().map(of_bypass));
    let mut all: Vec<String> = all.collect();
    all.dedup();
    all.join(" or ")
}
