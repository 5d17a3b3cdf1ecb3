//! The one pipeline by which a weapon or an ability reaches a target: the attack roll, the damage, the save, and what
//! it leaves behind.

use std::hint::select_unpredictable;

use super::attack::Drawn;
use super::casting::{self, Casting};
use super::defences::{self, Touches, Wound};
use super::dice::{DiceSource, Purpose, Random};
use super::event::{Event, Note};
use super::fighter::Seat;
use super::situation::{DamageChanges, Hit, Rolled, Situation, Stake};
use super::state::State;
use super::trial::{Setup, Trial};
use super::{action_save, aftereffect, attack, damage, expected, flag, health, hook, roll, targeting, view};
use crate::plan::{ActionPlan, AttackRoll, DamageRoll, Occasion, Roll};
use crate::scenario::system::{Moment, RollKind};

/// The flags that have no bearing on an attack but through the numbers. Any other has it played with every step, so a
/// new flag is never passed over.
const HARMLESS: u64 = flag::OF_THE_PAST
    | flag::OF_TURNS
    | flag::OFF_GUARD
    | flag::FLAT_FOOTED
    | flag::KNOCKED_DOWN
    | flag::MINDS_POSITION
    | flag::FLANKING
    | flag::PRECISE_SHOT
    | flag::EVASION
    | flag::HELPLESS
    | flag::COMPANION
    | flag::FIGHTS_ON
    | flag::NO_CRITICALS
    | flag::SURE_SAVES
    | flag::GIVEN_DEFENCES
    | flag::CANNOT_REGENERATE;
const HARMLESS_IN_ATTACKER: u64 = HARMLESS | health::MINDS_DAMAGE | flag::RESISTS | flag::CONCEALED;
const HARMLESS_IN_TARGET: u64 =
    HARMLESS | flag::CANNOT_SEE | flag::LOSES_FIRST_ATTACK | flag::ENCHANTED | flag::HAS_PROPERTY;

/// Chooses one enemy in range, and plays an action on it. Most attacks are made from the loop over turns, where a call
/// would add a tenth to their time, so that loop has a copy `INLINE`.
#[inline(always)]
pub fn aim<'p, const INLINE: bool>(trial: &mut Trial<'p, impl Setup>, user: Seat, action: &'p ActionPlan, range: i32) {
    const NEEDS_CARE: u64 = flag::AIMS_OTHERWISE | flag::ON_THE_LINE | flag::MINDS_POSITION;
    // This copy takes the steps that those flags lead to, and leaves the others with their registers.
    #[inline(never)]
    fn with_care<'p>(trial: &mut Trial<'p, impl Setup>, user: Seat, action: &'p ActionPlan, range: i32) {
        choose_and_play(trial, user, action, range);
    }
    #[inline(never)]
    fn simply<'p>(trial: &mut Trial<'p, impl Setup>, user: Seat, action: &'p ActionPlan, range: i32) {
        aim::<true>(trial, user, action, range);
    }
    if trial.state[user].has(NEEDS_CARE) {
        with_care(trial, user, action, range);
    } else if INLINE {
        choose_and_play(trial, user, action, range);
    } else {
        simply(trial, user, action, range);
    }
}

#[inline(always)]
fn choose_and_play<'p>(trial: &mut Trial<'p, impl Setup>, user: Seat, action: &'p ActionPlan, range: i32) {
    let random = trial.state[user].draw();
    let Some(target) = targeting::choose_target(&trial.state, &mut trial.dice, user, range, random) else { return };
    trial.state[user].aimed_at = target;
    match &action.attack {
        Some(attack) => strike(trial, (user, target), (action, attack), random),
        None => play_on(trial, (user, target), action, random, None),
    }
}

#[inline(never)]
pub fn aim_at<'p>(trial: &mut Trial<'p, impl Setup>, pair: (Seat, Seat), action: &'p ActionPlan) {
    let random = trial.state[pair.0].draw();
    trial.state[pair.0].aimed_at = pair.1;
    match &action.attack {
        Some(attack) => strike(trial, pair, (action, attack), random),
        None => play_on(trial, pair, action, random, None),
    }
}

#[inline(never)]
pub fn play_on<'p>(
    trial: &mut Trial<'p, impl Setup>,
    pair: (Seat, Seat),
    action: &'p ActionPlan,
    random: Random,
    casting: Option<&mut Casting<'p>>,
) {
    match &action.attack {
        Some(attack) => {
            let roll = attack::draw(trial, pair.0, pair.1, attack, random);
            let strike = if attack::draws_hooks(trial, pair, action, roll) { strike_attended } else { strike_in_full };
            strike(trial, pair, action, Drawn::new(roll), random, casting);
        }
        None => land::<false>(trial, pair, action, Hit::plain(true), random, casting),
    }
}

/// Plays an ability on each of its targets that still lives.
#[inline(always)]
pub fn play_on_each<'p>(
    trial: &mut Trial<'p, impl Setup>,
    user: Seat,
    targets: &[Seat],
    mut random: Random,
    casting: &mut Casting<'p>,
) {
    let action = &casting.ability.action;
    for (index, &target) in targets.iter().enumerate() {
        if index > 0 {
            casting.changes.dc_for_first = 0;
            random.next();
        }
        match &action.attack {
            _ if !trial.state[target].lives() => {}
            Some(_) => play_on(trial, (user, target), action, random, Some(casting)),
            None if action.only_leaves && trial.state[target].side == trial.state[user].side => {
                leave(trial, (user, target), action, random, Some(casting))
            }
            None => land::<false>(trial, (user, target), action, Hit::plain(true), random, Some(casting)),
        }
    }
}

/// Whether an attack is one roll to hit and one of damage, with no other step.
#[inline(always)]
fn is_bare(state: &State, (user, target): (Seat, Seat), action: &ActionPlan, natural: i32) -> bool {
    natural < action.bare_below
        && state[user].flags & !HARMLESS_IN_ATTACKER | state[target].flags & !HARMLESS_IN_TARGET == 0
}

#[inline(always)]
fn strike<'p>(
    trial: &mut Trial<'p, impl Setup>,
    pair @ (user, target): (Seat, Seat),
    (action, attack): (&'p ActionPlan, &AttackRoll),
    random: Random,
) {
    let roll = attack::draw(trial, user, target, attack, random);
    if attack::draws_hooks(trial, pair, action, roll) {
        strike_attended(trial, pair, action, Drawn::new(roll), random, None);
    } else if is_bare(&trial.state, pair, action, roll.natural) {
        roll::show_unattended(trial, RollKind::Attack, user, Some(target), &action.name, roll);
        // A natural 20 is never bare.
        let landed = Roll { hardest: i32::MAX, ..roll }.succeeds();
        land::<true>(trial, pair, action, Hit::plain(landed), random, None);
    } else {
        strike_in_full(trial, pair, action, Drawn::new(roll), random, None);
    }
}

#[inline(never)]
fn strike_attended<'p>(
    trial: &mut Trial<'p, impl Setup>,
    pair @ (user, target): (Seat, Seat),
    action: &'p ActionPlan,
    drawn: Drawn,
    random: Random,
    casting: Option<&mut Casting<'p>>,
) {
    let Some(attack) = &action.attack else { return };
    let mut situation = attack::describe(&trial.state, pair, action, drawn.against(&trial.state[target], attack));
    if attack::needs_adjusting(&trial.state, pair) {
        attack::adjust(trial, pair, (action, attack), &mut situation.roll, random);
    }
    trial.state[user].set(flag::FEINTED, false);
    let unaided = situation.roll.modifier;
    let unsettled = roll::open(trial, &mut situation, &action.name, random);
    let hit = attack::resolve::<true>(trial, pair, (action, attack), (&mut situation, unsettled), unaided, random);
    land_if_hit(trial, pair, action, hit, random, casting);
}

#[inline(never)]
fn strike_in_full<'p>(
    trial: &mut Trial<'p, impl Setup>,
    pair @ (user, target): (Seat, Seat),
    action: &'p ActionPlan,
    drawn: Drawn,
    random: Random,
    casting: Option<&mut Casting<'p>>,
) {
    let Some(attack) = &action.attack else { return };
    let (state, roll) = (&trial.state, drawn.against(&trial.state[target], attack));
    let may_be_critical = || roll.natural >= attack.threat || state[target].has(flag::MELEE_HITS_CRITICAL);
    // The masks have been read for the roll as it was drawn, and for no critical.
    if attack::needs_adjusting(state, pair)
        || hook::attends(state, user, Occasion::of(Moment::Critical)) && may_be_critical()
    {
        return strike_attended(trial, pair, action, drawn, random, casting);
    }
    trial.state[user].set(flag::FEINTED, false);
    roll::show_unattended(trial, RollKind::Attack, user, Some(target), &action.name, roll);
    let mut situation = Situation::roll(RollKind::Attack, user, Some(target), roll);
    let hit = attack::resolve::<false>(trial, pair, (action, attack), (&mut situation, None), roll.modifier, random);
    land_if_hit(trial, pair, action, hit, random, casting);
}

#[inline(always)]
fn land_if_hit<'p>(
    trial: &mut Trial<'p, impl Setup>,
    pair: (Seat, Seat),
    action: &'p ActionPlan,
    hit: Hit,
    random: Random,
    casting: Option<&mut Casting<'p>>,
) {
    if hit.landed {
        land::<false>(trial, pair, action, hit, random, casting);
    } else {
        trial.see(Event::Attacked { who: trial.id(pair.0), hit: false, damage: 0 });
    }
}

/// All that follows a hit. A bare miss is played as a hit for no damage, so that no branch follows the die.
#[inline(always)]
fn land<'p, const BARE: bool>(
    trial: &mut Trial<'p, impl Setup>,
    pair @ (user, target): (Seat, Seat),
    action: &'p ActionPlan,
    hit: Hit,
    random: Random,
    mut casting: Option<&mut Casting<'p>>,
) {
    let has_roll = BARE || action.attack.is_some();
    let may_be_stopped = action.can_be_resisted | trial.state[target].has(flag::INCORPOREAL);
    if !BARE && may_be_stopped && !gets_through(trial, pair, action, random, casting.as_deref()) {
        if has_roll {
            trial.see(Event::Attacked { who: trial.id(user), hit: true, damage: 0 });
            follow_hit(trial, pair, action, None, random);
        }
        return;
    }
    let (mut wound, mut saved) = (Wound::default(), false);
    if let Some(damage) = &action.damage {
        let mut rolled = Rolled::default();
        roll_damage::<BARE>(trial, pair, (action, damage), (&hit, &mut rolled), random, casting.as_deref_mut());
        if BARE {
            wound.amount = select_unpredictable(hit.landed, rolled.total, 0);
        } else {
            saved = action_save::roll_save(trial, pair, action, &mut rolled, random, casting.as_deref_mut());
            wound = damage::past_defences(trial, pair, damage, &rolled);
            if hit.changes != DamageChanges::NONE && !(saved && rolled.total == 0) {
                wound.amount = hit.changes.finish(wound.amount.into());
            }
            let in_melee = action.attack.as_ref().is_some_and(|attack| !attack.is_ranged());
            wound.amount = health::soak(trial, target, Some(user), wound.amount, in_melee);
        }
        if has_roll {
            trial.see(Event::Attacked { who: trial.id(user), hit: hit.landed, damage: wound.amount });
        }
        if hit.landed && (wound.amount > 0 || has_roll) {
            health::announce(trial, target, wound.amount);
        }
        if BARE {
            return health::take_off(trial, target, Some(user), wound.amount, false);
        }
        health::hurt(trial, target, Some(user), wound.amount, hit.critical);
    } else if !BARE {
        saved = action_save::roll_save(trial, pair, action, &mut Rolled::default(), random, casting.as_deref_mut());
        if has_roll {
            trial.see(Event::Attacked { who: trial.id(user), hit: true, damage: 0 });
        }
    }
    if BARE {
        return;
    }
    if has_roll && !(trial.called_shots.is_empty() & action.on_hit.is_empty()) {
        follow_hit(trial, pair, action, Some(wound.is_stopped && wound.amount == 0), random);
    }
    if !saved {
        leave(trial, pair, action, random, casting.as_deref());
    }
}

#[inline(always)]
fn leave<'p>(
    trial: &mut Trial<'p, impl Setup>,
    pair: (Seat, Seat),
    action: &'p ActionPlan,
    random: Random,
    casting: Option<&Casting<'p>>,
) {
    if let Some(after) = action.aftereffects.as_deref() {
        let more = casting.map_or((0, 0), |it| (casting::extra_levels(trial, it, true, true), it.raised_dc()));
        aftereffect::leave(trial, pair, (action, after), more, random);
    }
}

/// Immunity, spell resistance (C4) and an incorporeal target (C5) can each stop all of an action.
#[inline(never)]
fn gets_through<'p>(
    trial: &mut Trial<'p, impl Setup>,
    (user, target): (Seat, Seat),
    action: &'p ActionPlan,
    random: Random,
    casting: Option<&Casting>,
) -> bool {
    let state = &trial.state;
    if defences::ignores(state, target, action) {
        trial.note(target, Note::Immune(&action.name));
        return false;
    }
    if let Some((level, needed)) = action.level_check.zip(state[target].profile.written.sr) {
        let modifier = level + casting.map_or(0, |it| it.changes.caster_levels) + state[user].numbers.other_d20s;
        let (disabling, random) = (expected::disables(state, target, action), random.words_for(Purpose::LevelCheck));
        let roll = Roll::new(trial.dice.d20(random.for_d20()), modifier, needed, false);
        let mut check = Situation {
            stake: Stake::Hit(action),
            disabling,
            ..Situation::roll(RollKind::Check, user, Some(target), roll)
        };
        if !roll::make(trial, &mut check, "to overcome spell resistance", random) {
            return false;
        }
    }
    let is_chancy = (action.damage.is_some() || action.is_spell)
        && defences::touches(&trial.state, (user, target), action.damage.as_ref()) == Touches::HalfTheTime;
    let passes_through = is_chancy && trial.dice.below(random.words_for(Purpose::Incorporeal).next(), 2, true) == 0;
    if passes_through {
        trial.note(target, Note::Does("is incorporeal, and it passes through"));
    }
    !passes_through
}

/// C6: called shots, and then `on_hit`. `is_stopped` is `None` where the whole action came to nothing.
#[inline(never)]
fn follow_hit<'p>(
    trial: &mut Trial<'p, impl Setup>,
    (user, target): (Seat, Seat),
    action: &'p ActionPlan,
    is_stopped: Option<bool>,
    random: Random,
) {
    while !trial.called_shots.is_empty() {
        let shot = trial.called_shots.remove(0);
        let mut situation = Situation { awaits_wound: false, ..shot.situation };
        let told =
            is_stopped == Some(false) && (trial.reentry.carry_out)(trial, shot.effect, &shot.owner, &mut situation);
        if let Some(terms) = shot.bought_with.filter(|_| !told) {
            hook::waste(trial, &terms);
        }
    }
    let Some(is_stopped) = is_stopped else { return };
    for (index, rider) in (0..).zip(&action.on_hit) {
        let state = &trial.state;
        let applies = state[target].lives()
            && !(is_stopped && rider.needs_wound)
            && !expected::is_useless(state, (user, target), &rider.action)
            && view::accepts(state, (user, target), &rider.action, &rider.target_if);
        if applies {
            trial.note(user, Note::Trait(&rider.action.name));
            play_on(trial, (user, target), &rider.action, random.words_for(Purpose::OnHit).branch(index), None);
        }
    }
}

#[inline(always)]
fn roll_damage<'p, const BARE: bool>(
    trial: &mut Trial<'p, impl Setup>,
    pair: (Seat, Seat),
    (action, damage): (&'p ActionPlan, &DamageRoll),
    (hit, rolled): (&Hit, &mut Rolled),
    random: Random,
    casting: Option<&mut Casting>,
) {
    if let Some(shared) = casting.as_ref().and_then(|casting| casting.damage) {
        *rolled = shared;
        return;
    }
    let more = casting.as_ref().map_or(0, |casting| casting::extra_levels(trial, casting, hit.landed, false));
    damage::roll::<BARE>(trial, pair, damage, hit, random, more, rolled);
    if !BARE && hook::attends(&trial.state, pair.0, Occasion::of(Moment::DamageRoll)) && !action.is_rider {
        damage::let_hooks_act(trial, pair, action, *hit, rolled);
    }
    if let Some(casting) = casting.filter(|_| action.attack.is_none()) {
        casting.damage = Some(*rolled);
    }
}
