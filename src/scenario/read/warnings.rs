//! Things that are legal, and probably not meant.

use crate::scenario::system::{Moment, Policy};
use crate::scenario::{Ability, Check, Combatant, Recipients, Scenario, SceneKind, Who};

/// `idle_foes` are those that the user wrote or changed, and that no fight names.
pub(super) fn find(scenario: &Scenario, idle_foes: &[&str]) -> Vec<String> {
    let mut warnings: Vec<String> = idle_foes.iter().map(|name| format!("the foe `{name}` is in no fight")).collect();
    for scene in &scenario.scenes {
        if let SceneKind::Check(check) = &scene.kind {
            warnings.extend(unskilled(check, &scenario.party).filter(|warning| !warnings.contains(warning)));
        }
    }
    let everyone = || scenario.party.iter().chain(&scenario.foes);
    for combatant in everyone() {
        for ability in &combatant.abilities {
            let doubt = doubt(ability, combatant).map(str::to_owned).or_else(|| unpaid(ability, combatant, scenario));
            warnings
                .extend(doubt.map(|doubt| format!("the ability `{}` of `{}` {doubt}", ability.name, combatant.name)));
        }
    }
    if scenario.scenes.iter().any(|scene| matches!(&scene.kind, SceneKind::Fight(fight) if fight.distance > 0)) {
        warnings.extend(everyone().filter_map(bow_in_melee));
    }
    for (index, system) in scenario.systems.iter().enumerate() {
        if everyone().flat_map(|combatant| &combatant.holdings).all(|holding| holding.system != index) {
            let name = &system.name;
            warnings.push(format!("nobody holds points of {name}: give a combatant its own `systems.{name}` table"));
        }
    }
    warnings
}

fn bow_in_melee(owner: &Combatant) -> Option<String> {
    let attack = owner.attacks.iter().find(|attack| attack.range.is_none() && attack.line.usual_range().is_some())?;
    let (line, feet) = (&attack.line, attack.line.usual_range()?);
    Some(format!(
        "the {} of `{}` has no range, so it is played as a melee weapon; write {{ line = \"{line}\", range = {feet} }}",
        line.name, owner.name
    ))
}

/// An ability with a cost is used only where a rule pays for it, which is easily left out of a policy of one's own.
fn unpaid(ability: &Ability, owner: &Combatant, scenario: &Scenario) -> Option<String> {
    let prices = ability.cost.as_ref()?;
    let mut advice = None;
    for holding in owner.holdings.iter().filter(|holding| prices.iter().any(|(system, _)| *system == holding.system)) {
        let Policy { name, rules, built_in } = &*holding.policy;
        for spend in scenario.systems[holding.system].spends.iter().filter(|it| it.moments.contains(&Moment::Ability)) {
            if *built_in || rules.is_empty() || rules.iter().any(|rule| rule.spend.text == spend.name) {
                return None;
            }
            advice = Some(format!("has a cost that no rule pays; add \"{}\" to the policy {name}", spend.name));
        }
    }
    advice
}

fn unskilled(check: &Check, party: &[Combatant]) -> Option<String> {
    let skill = check.skill.as_ref()?;
    let lacks = |member: &Combatant| member.skills.iter().all(|(known, _)| known != skill);
    match check.who {
        Who::Member(at) if lacks(&party[at]) => {
            Some(format!("`{}` has no skill `{skill}`, so it rolls at +0", party[at].name))
        }
        _ => party.iter().all(lacks).then(|| format!("nobody has the skill `{skill}`, so it is rolled at +0")),
    }
}

fn doubt(ability: &Ability, owner: &Combatant) -> Option<&'static str> {
    let amounts = [&ability.damage, &ability.heal, &ability.per_level];
    let has_effect = amounts.iter().any(|dice| dice.is_some())
        || ability.spends_reserve
        || ability.condition.is_some()
        || !ability.modifiers.is_empty()
        || !ability.helps.is_empty();
    let only_hinders = !ability.modifiers.is_empty() && ability.modifiers.iter().all(|(_, by)| *by < 0);
    let lacks_slot = ability.spell_level.is_some_and(|level| owner.slots[level as usize].is_none());
    if !has_effect {
        Some("does nothing: it has no damage, healing, condition or modifiers")
    } else if only_hinders && ability.on == Recipients::Allies && ability.heal.is_none() {
        Some("puts its penalty on allies; if enemies are meant, add `on = \"enemies\"`")
    } else if lacks_slot
        && ability.uses.is_none()
        && ability.borrowed.is_none()
        && ability.spell_level > Some(0)
        && owner.slots.iter().any(Option::is_some)
    {
        Some("has no slots of its level and no `uses`, so it can be cast without limit")
    } else {
        None
    }
}
