//! The attack roll, the miss chance and the critical (B3, B4, B5, B11, C5, C16, C17).

use super::dice::{DiceSource, Purpose, Random};
use super::event::{Event, Note};
use super::fighter::{Fighter, Seat};
use super::roll::Unsettled;
use super::situation::{DamageChanges, Hit, Situation, Stake};
use super::state::State;
use super::trial::{Setup, Trial};
use super::{defences, expected, flag, ground, hook, lasting, roll};
use crate::plan::{ActionPlan, AttackRoll, Edge, Numbers, Occasion, Roll};
use crate::scenario::system::{Moment, RollKind};
use crate::scenario::{Critical, D20, Stat};

/// The roll by the two combatants' numbers, which have their conditions counted.
#[inline(always)]
pub fn draw(trial: &mut Trial<impl Setup>, who: Seat, target: Seat, attack: &AttackRoll, random: Random) -> Roll {
    let by_position = if trial.state[who].has(flag::MINDS_POSITION) {
        position_modifier(trial, who, target, attack, random)
    } else {
        0
    };
    let modifier = attack.bonus + trial.state[who].numbers.attack[usize::from(attack.is_ranged())] + by_position;
    Drawn { natural: trial.dice.d20(random.for_d20()), modifier }.against(&trial.state[target], attack)
}

/// An attack roll as it was drawn, small enough to be handed on in registers.
#[derive(Clone, Copy)]
pub struct Drawn {
    natural: i32,
    modifier: i32,
}

impl Drawn {
    #[inline(always)]
    pub fn new(roll: Roll) -> Self {
        Self { natural: roll.natural, modifier: roll.modifier }
    }

    #[inline(always)]
    pub fn against(self, target: &Fighter, attack: &AttackRoll) -> Roll {
        let kind = attack.armor | (usize::from(target.has(flag::FLAT_FOOTED)) * Numbers::FLAT_FOOTED);
        Roll::new(self.natural, self.modifier, target.numbers.armor[kind % 8], true)
    }
}

/// C16: +2 for flanking, and -4 for shooting into melee.
#[inline(always)]
fn position_modifier(
    trial: &mut Trial<impl Setup>,
    who: Seat,
    target: Seat,
    attack: &AttackRoll,
    random: Random,
) -> i32 {
    let rules = &trial.state.plan.rules;
    let is_crowded = attack.is_ranged() && rules.advantage && ground::is_closed_with(&trial.state, who);
    trial.state[who].set(flag::CROWDED, is_crowded);
    if attack.is_ranged() {
        let is_hampered = rules.shooting_into_melee && !trial.state[who].has(flag::PRECISE_SHOT);
        return -4 * i32::from(is_hampered && ground::is_in_melee(&trial.state, who, target));
    }
    let flanks = rules.flanking && flanks(trial, who, target, random);
    trial.state[who].set(flag::FLANKING, flanks);
    2 * i32::from(flanks)
}

/// B5.
#[inline(always)]
fn flanks(trial: &mut Trial<impl Setup>, who: Seat, target: Seat, random: Random) -> bool {
    let chance = trial.state.plan.rules.flank_chance;
    ground::is_engaged(&trial.state, who, target) && trial.dice.happens(random.words_for(Purpose::Flank).next(), chance)
}

/// The moments that follow a hit, for the attacker and for its target.
const AFTER_HITTING: u64 = Occasion::of(Moment::Hit).bit() | Occasion::of(Moment::DamageRoll).bit();
const AFTER_BEING_HIT: u64 = Occasion::of(Moment::WasHit).bit() | Occasion::of(Moment::Damaged).bit();

const fn on_roll(moment: Moment) -> Occasion {
    Occasion::roll(moment, RollKind::Attack)
}

/// False only if no hook would act on an attack roll that is no threat, or on what follows it.
#[inline(always)]
pub fn draws_hooks<'p>(trial: &Trial<'p, impl Setup>, pair: (Seat, Seat), action: &'p ActionPlan, roll: Roll) -> bool {
    let (state, anyone) = (&trial.state, trial.state.attended());
    let drawn = Drawn::new(roll);
    anyone != 0
        && (anyone & const { on_roll(Moment::AllyRoll).bit() | on_roll(Moment::EnemyRoll).bit() } != 0
            || is_hit_attended(state, pair) && roll.succeeds()
            || hook::attends(state, pair.0, on_roll(Moment::OwnRoll)) && may_act::<true>(trial, pair, action, drawn)
            || hook::attends(state, pair.1, on_roll(Moment::Attacked)) && may_act::<false>(trial, pair, action, drawn))
}

/// It is compiled for the attacker and for its target. In each, the situation is known so well that it is never written
/// out.
#[inline(never)]
fn may_act<'p, const ATTACKER: bool>(
    trial: &Trial<'p, impl Setup>,
    (who, target): (Seat, Seat),
    action: &'p ActionPlan,
    drawn: Drawn,
) -> bool {
    let Some(attack) = &action.attack else { return true };
    let roll = drawn.against(&trial.state[target], attack);
    let situation =
        Situation { stake: Stake::Hit(action), ..Situation::roll(RollKind::Attack, who, Some(target), roll) };
    let (holder, moment) = if ATTACKER { (who, Moment::OwnRoll) } else { (target, Moment::Attacked) };
    hook::may_act(trial, holder, on_roll(moment), &situation)
}

/// Whether anyone has a hook on what follows a hit.
#[inline(always)]
fn is_hit_attended(state: &State, (who, target): (Seat, Seat)) -> bool {
    state[who].attends & AFTER_HITTING | state[target].attends & AFTER_BEING_HIT != 0
}

#[inline(always)]
pub fn describe<'p>(state: &State, (who, target): (Seat, Seat), action: &'p ActionPlan, roll: Roll) -> Situation<'p> {
    Situation {
        stake: Stake::Hit(action),
        disabling: expected::disables(state, target, action),
        feinted: state[who].has(flag::FEINTED),
        ..Situation::roll(RollKind::Attack, who, Some(target), roll)
    }
}

/// Whether the two combatants' numbers leave out anything that `adjust` adds to the roll.
#[inline(always)]
pub fn needs_adjusting(state: &State, (who, target): (Seat, Seat)) -> bool {
    const OF_EITHER: u64 = flag::CHANGES_DICE | flag::COUNTS_USES;
    const OF_ATTACKER: u64 = OF_EITHER | flag::LOSES_FIRST_ATTACK | flag::ENCHANTED | flag::UNSEEN | flag::CROWDED;
    state[who].flags & OF_ATTACKER | state[target].flags & OF_EITHER != 0
}

/// What follows once everyone has had their say: the miss chance, sneak dice and the critical. `unaided` is the roll's
/// modifier before any spend. It is compiled twice, since without `HOOKS` the situation is never written out.
#[inline(always)]
pub fn resolve<'p, const HOOKS: bool>(
    trial: &mut Trial<'p, impl Setup>,
    (who, target): (Seat, Seat),
    (action, attack): (&'p ActionPlan, &AttackRoll),
    (situation, unsettled): (&mut Situation<'p>, Option<Unsettled>),
    unaided: i32,
    random: Random,
) -> Hit {
    if unsettled.is_none() && !situation.roll.succeeds() {
        return Hit::plain(false);
    }
    if (trial.state[who].has(flag::CANNOT_SEE) | trial.state[target].has(flag::CONCEALED)) && situation.succeeded() {
        situation.foiled = misses_after_all(trial, who, target, random.words_for(Purpose::MissChance));
    }
    let landed = situation.succeeded();
    let sneaks = action.damage.as_ref().is_some_and(|it| it.sneak.is_some())
        && landed
        && catches_off_guard(trial, (who, target), attack, situation.roll.edge, random);
    let it = &trial.state[target];
    let threatens =
        (situation.roll.natural >= attack.threat) | (it.has(flag::MELEE_HITS_CRITICAL) & !attack.is_ranged());
    let mut critical = threatens && landed && !it.has(flag::NO_CRITICALS) && action.damage.is_some();
    let is_reduced = |damage| defences::reduction(&trial.state, (who, target), damage, 1.0).is_some();
    situation.awaits_wound = HOOKS && landed && it.has(flag::RESISTS) && action.damage.as_ref().is_some_and(is_reduced);
    let mut confirmation = None;
    if critical && trial.state.plan.rules.critical == Critical::Confirm {
        // G2: a raised AC reaches the confirmation, and a bonus only by a ruling.
        let numbers = (unaided + situation.carried_bonus, situation.roll.target);
        let (roll, changes) = confirm(trial, (who, target), action, numbers, random.words_for(Purpose::Confirm));
        (critical, confirmation) = (roll.succeeds(), Some(roll));
        situation.damage.add(if critical { &changes } else { &DamageChanges::NONE });
    }
    if let Some(unsettled) = unsettled {
        roll::settle(trial, situation, unsettled, confirmation.as_ref());
    }
    if HOOKS && critical && hook::attends(&trial.state, who, Occasion::of(Moment::Critical)) {
        let mut confirmed = Situation { moment: Moment::Critical, stake: Stake::Critical(action), ..*situation };
        hook::ask(trial, who, &mut confirmed, &mut 0);
        (critical, situation.damage) = (!confirmed.no_critical, confirmed.damage);
    }
    if critical {
        trial.see(Event::Critical { who: trial.id(who) });
    }
    for (holder, moment) in [(who, Moment::Hit), (target, Moment::WasHit)] {
        if HOOKS && hook::attends(&trial.state, holder, Occasion::of(moment)) && landed {
            let mut hit = Situation { moment, ..*situation };
            hook::ask(trial, holder, &mut hit, &mut 0);
            situation.damage = hit.damage;
        }
    }
    Hit { landed, critical, sneaks, changes: situation.damage }
}

#[inline(never)]
pub fn adjust(
    trial: &mut Trial<impl Setup>,
    (who, target): (Seat, Seat),
    (action, attack): (&ActionPlan, &AttackRoll),
    roll: &mut Roll,
    random: Random,
) {
    let state = &mut trial.state;
    if state[who].has(flag::LOSES_FIRST_ATTACK) && action.entry == Some(0) {
        roll.modifier -= state.plan.rules.useless_limb_penalty;
    }
    roll.modifier += action.damage.as_ref().map_or(0, |damage| defences::enchantment(state, who, damage));
    if state[who].has(flag::UNSEEN) {
        roll.target = state[target].numbers.armor[attack.armor | Numbers::FLAT_FOOTED];
    }
    let edge = edge(state, (who, target), attack);
    let [own, its] =
        if attack.is_ranged() { [Stat::RangedAttack, Stat::RangedAc] } else { [Stat::MeleeAttack, Stat::MeleeAc] };
    lasting::count_use(state, who, || [Stat::Attack, own]);
    lasting::count_use(state, target, || [Stat::Ac, its]);
    roll::add_edge(trial, roll, edge, random);
}

/// C17. A shot from within an enemy's reach has disadvantage.
fn edge(state: &State, (who, target): (Seat, Seat), attack: &AttackRoll) -> Edge {
    let [own, its] = if attack.is_ranged() {
        [D20::RangedAttack, D20::AttackedAtRange]
    } else {
        [D20::MeleeAttack, D20::AttackedInMelee]
    }
    .map(Numbers::bit);
    let (me, it) = (&state[who].numbers, &state[target].numbers);
    let is_crowded = state[who].has(flag::CROWDED);
    Edge::new(
        me.advantage & own | it.advantage & its != 0,
        me.disadvantage & own | it.disadvantage & its != 0 || is_crowded,
    )
}

/// B11, C5: of two chances to miss, the greater counts. Where there is disadvantage, it stands for blindness.
#[inline(never)]
fn misses_after_all(trial: &mut Trial<impl Setup>, who: Seat, target: Seat, mut random: Random) -> bool {
    let is_blind = trial.state[who].has(flag::CANNOT_SEE) && !trial.state.plan.rules.advantage;
    let (misses, why) = match defences::miss_chance(&trial.state, target) {
        ..=0.5 if is_blind => (trial.dice.below(random.next(), 2, true) == 0, "is blinded, and misses after all"),
        0.0 => (false, ""),
        chance => (trial.dice.happens(random.next(), chance), "misses after all, for its target is concealed"),
    };
    if misses {
        trial.note(who, Note::Does(why));
    }
    misses
}

#[inline(never)]
fn confirm<'p>(
    trial: &mut Trial<'p, impl Setup>,
    (who, target): (Seat, Seat),
    action: &'p ActionPlan,
    (modifier, armor): (i32, i32),
    random: Random,
) -> (Roll, DamageChanges) {
    let roll = Roll::new(trial.dice.d20(random.for_d20()), modifier, armor, true);
    let mut situation =
        Situation { stake: Stake::Critical(action), ..Situation::roll(RollKind::Confirm, who, Some(target), roll) };
    situation.awaits_wound = trial.state[target].has(flag::RESISTS);
    roll::make(trial, &mut situation, "", random);
    (situation.roll, situation.damage)
}

/// Whether `sneak` dice count (B5, C17).
#[inline(never)]
fn catches_off_guard(
    trial: &mut Trial<impl Setup>,
    (who, target): (Seat, Seat),
    attack: &AttackRoll,
    edge: Edge,
    random: Random,
) -> bool {
    let (state, rules) = (&trial.state, &trial.state.plan.rules);
    let sneaks = expected::allows_sneak(state, who, target)
        && edge != Edge::Disadvantage
        && (edge == Edge::Advantage
            || expected::is_exposed(state, who, target)
            || !attack.is_ranged()
                && if rules.flanking { state[who].has(flag::FLANKING) } else { flanks(trial, who, target, random) });
    trial.state[who].flags |= flag::HAS_SNEAKED * u64::from(sneaks & rules.sneak_once);
    sneaks
}
