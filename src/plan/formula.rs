//! Expressions with their names resolved and their constants folded.

use super::dice_table::DiceTable;
use super::tags::ConditionNumber;
use crate::notation::{Function, Operator};
use crate::scenario::system::Variable;

/// Numbers this close are equal, so that a chance of 3/6 passes `>= 0.5` however it was summed.
const NEAR: f64 = 1e-6;
/// Amounts are held within this, so that sums of them cannot overflow.
const LARGEST_AMOUNT: f64 = 1e6;

/// A value of NaN stands for "no value", and fails every comparison.
#[derive(Clone, Debug, PartialEq)]
// A tag of its own is quicker to match on than one folded into a field.
#[repr(u8)]
pub enum Formula {
    Number(f64),
    Variable(Variable),
    /// By its place among the holder's counts.
    Counter(usize),
    /// How much of a condition the holder has, or with `true` its target.
    Suffers(bool, ConditionNumber),
    Dice(DiceTable),
    /// The commonest test, a name against a number, as one step.
    Within(Variable, f64, f64),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Not(Box<Formula>),
    Binary(Operator, Box<[Formula; 2]>),
    Call(Function, Vec<Formula>),
}

/// Where a formula gets what it reads.
pub trait Facts {
    fn variable(&self, variable: Variable) -> f64;
    fn counter(&self, place: usize) -> f64;
    fn suffers(&self, of_target: bool, condition: ConditionNumber) -> f64;
}

/// For formulas that read nothing but a roll's own numbers.
pub struct NoFacts;

impl Facts for NoFacts {
    fn variable(&self, _: Variable) -> f64 {
        f64::NAN
    }

    fn counter(&self, _: usize) -> f64 {
        0.0
    }

    fn suffers(&self, _: bool, _: ConditionNumber) -> f64 {
        0.0
    }
}

pub fn truth(value: f64) -> bool {
    value.abs() > 0.0
}

/// An amount as a whole number, rounded down. No value counts as 0.
#[inline(always)]
pub fn whole(value: f64) -> i32 {
    // Adding this rounds a number to the nearest, and leaves that in the low bits. It is far quicker than a cast.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let value = if value.is_nan() { 0.0 } else { value };
    ((value + (NEAR - 0.5)).clamp(-LARGEST_AMOUNT, LARGEST_AMOUNT) + ROUNDER).to_bits() as i32
}

#[inline(always)]
pub(super) fn operate(operator: Operator, left: f64, right: f64) -> f64 {
    let holds = match operator {
        Operator::Add => return left + right,
        Operator::Subtract => return left - right,
        Operator::Multiply => return left * right,
        Operator::Divide => return if right == 0.0 { f64::NAN } else { left / right },
        Operator::Or => truth(left) || truth(right),
        Operator::And => truth(left) && truth(right),
        Operator::Equal => (left - right).abs() <= NEAR,
        Operator::NotEqual => (left - right).abs() > NEAR,
        Operator::Less => left <= right - NEAR,
        Operator::AtMost => left <= right + NEAR,
        Operator::Greater => left >= right + NEAR,
        Operator::AtLeast => left >= right - NEAR,
    };
    holds.into()
}

pub(super) fn apply(function: Function, mut argument: impl FnMut(usize) -> f64) -> f64 {
    let first = argument(0);
    match function {
        Function::Min => first.min(argument(1)),
        Function::Max => first.max(argument(1)),
        Function::Floor => (first + NEAR).floor(),
        Function::Ceil => (first - NEAR).ceil(),
        Function::Abs => first.abs(),
        Function::Mod => first.rem_euclid(argument(1)),
        Function::Pick => argument(if truth(first) { 1 } else { 2 }),
        // Planning turns these into tables.
        Function::Dice | Function::Highest => f64::NAN,
    }
}

impl Formula {
    pub const TRUE: Self = Self::Number(1.0);

    /// Whether a formula without dice holds.
    #[inline(always)]
    pub fn holds(&self, facts: &impl Facts) -> bool {
        match self {
            Self::Number(number) => truth(*number),
            Self::Within(variable, low, high) => (*low..=*high).contains(&facts.variable(*variable)),
            Self::Variable(variable) => truth(facts.variable(*variable)),
            _ => self.compound_holds(facts),
        }
    }

    fn compound_holds(&self, facts: &impl Facts) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.holds(facts)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(facts)),
            Self::Not(inner) => !inner.holds(facts),
            Self::Binary(operator, sides) => truth(operate(*operator, sides[0].value(facts), sides[1].value(facts))),
            _ => truth(self.value(facts)),
        }
    }

    /// The value of a formula without dice.
    #[inline(always)]
    pub fn value(&self, facts: &impl Facts) -> f64 {
        self.roll(facts, &mut |_| 0)
    }

    #[inline(always)]
    pub fn roll(&self, facts: &impl Facts, dice: &mut dyn FnMut(&DiceTable) -> i32) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(variable) => facts.variable(*variable),
            _ => self.roll_compound(facts, dice),
        }
    }

    fn roll_compound(&self, facts: &impl Facts, dice: &mut dyn FnMut(&DiceTable) -> i32) -> f64 {
        match self {
            Self::Number(_) | Self::Variable(_) => self.roll(facts, dice),
            Self::Counter(place) => facts.counter(*place),
            Self::Suffers(of_target, condition) => facts.suffers(*of_target, *condition),
            Self::Dice(table) => dice(table).into(),
            Self::Within(..) => self.holds(facts).into(),
            Self::All(parts) => parts.iter().all(|part| truth(part.roll(facts, dice))).into(),
            Self::Any(parts) => parts.iter().any(|part| truth(part.roll(facts, dice))).into(),
            Self::Not(inner) => (!truth(inner.roll(facts, dice))).into(),
            Self::Binary(operator, sides) => {
                let left = sides[0].roll(facts, dice);
                operate(*operator, left, sides[1].roll(facts, dice))
            }
            Self::Call(function, arguments) => apply(*function, |index| arguments[index].roll(facts, dice)),
        }
    }

    pub fn constant(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn always_holds(&self) -> bool {
        self.constant().is_some_and(truth)
    }

    pub fn never_holds(&self) -> bool {
        self.constant().is_some_and(|number| !truth(number))
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::All(parts) | Self::Any(parts) | Self::Call(_, parts) => parts,
            Self::Not(inner) => std::slice::from_ref(inner),
            Self::Binary(_, sides) => &sides[..],
            _ => &[],
        }
    }

    /// Whether this or any formula within it passes the test.
    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.contains(test))
    }

    pub fn reads(&self, test: impl Fn(Variable) -> bool) -> bool {
        self.contains(&|part| matches!(part, Self::Variable(variable) | Self::Within(variable, ..) if test(*variable)))
    }

    /// The names that it reads, some perhaps twice.
    pub fn names(&self) -> Vec<Variable> {
        match self {
            Self::Variable(name) | Self::Within(name, ..) => vec![*name],
            _ => self.parts().iter().flat_map(Self::names).collect(),
        }
    }

    /// The same formula with what is known filled in, and folded.
    pub fn knowing(&self, known: &dyn Fn(Variable) -> Option<f64>) -> Self {
        let mut parts = self.parts().iter().map(|part| part.knowing(known));
        match self {
            Self::Variable(variable) => known(*variable).map_or_else(|| self.clone(), Self::Number),
            Self::Within(variable, low, high) => known(*variable)
                .map_or_else(|| self.clone(), |value| Self::Number((*low..=*high).contains(&value).into())),
            Self::All(_) => Self::logic(true, parts),
            Self::Any(_) => Self::logic(false, parts),
            Self::Not(inner) => inner.knowing(known).negated(),
            Self::Binary(operator, sides) => Self::binary(*operator, sides[0].knowing(known), sides[1].knowing(known)),
            Self::Call(function, _) => Self::call(*function, parts.by_ref().collect()),
            _ => self.clone(),
        }
    }

    /// The value, if what is known decides it.
    fn decided(&self, known: &dyn Fn(Variable) -> Option<f64>) -> Option<f64> {
        let part = |index: usize| self.parts()[index].decided(known);
        match self {
            Self::Number(number) => Some(*number),
            Self::Variable(name) => known(*name),
            Self::Counter(_) | Self::Suffers(..) | Self::Dice(_) => None,
            Self::Within(name, low, high) => known(*name).map(|value| (*low..=*high).contains(&value).into()),
            Self::All(parts) | Self::Any(parts) => {
                let decisive = matches!(self, Self::Any(_));
                let mut result = Some(f64::from(!decisive));
                for value in parts.iter().map(|part| part.decided(known)) {
                    match value {
                        Some(value) if truth(value) == decisive => return Some(decisive.into()),
                        Some(_) => {}
                        None => result = None,
                    }
                }
                result
            }
            Self::Not(_) => part(0).map(|value| (!truth(value)).into()),
            Self::Binary(operator, sides) => {
                // No stake makes up for a gain of 0.
                let is_void =
                    |zero: usize| sides[1 - zero] == Self::Variable(Variable::Stake) && part(zero) == Some(0.0);
                if *operator == Operator::Multiply && (is_void(0) || is_void(1)) {
                    return Some(0.0);
                }
                Some(operate(*operator, part(0)?, part(1)?))
            }
            Self::Call(function, arguments) => {
                let mut values = [0.0; 3];
                for (value, argument) in values.iter_mut().zip(arguments) {
                    *value = argument.decided(known)?;
                }
                Some(apply(*function, |index| values[index]))
            }
        }
    }

    /// False only if what is known rules it out, whatever the other names come to.
    pub fn may_hold(&self, known: &dyn Fn(Variable) -> Option<f64>) -> bool {
        self.decided(known).is_none_or(truth)
    }

    /// The parts that `and` joins.
    pub fn clauses(&self) -> &[Self] {
        if let Self::All(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// Whether its value follows from the names that pass the test.
    pub fn reads_only(&self, test: impl Fn(Variable) -> bool) -> bool {
        !self.contains(&|part| matches!(part, Self::Counter(_) | Self::Suffers(..))) && !self.reads(|name| !test(name))
    }

    pub(super) fn negated(self) -> Self {
        self.constant().map_or_else(|| Self::Not(Box::new(self)), |number| Self::Number((!truth(number)).into()))
    }

    /// Joins parts with `and` if `all`, or else with `or`.
    pub(super) fn logic(all: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        use Operator::*;
        let mut open = Vec::new();
        for part in parts {
            match part {
                Self::Number(number) if truth(number) == all => {}
                Self::Number(_) => return Self::Number((!all).into()),
                Self::All(inner) if all => open.extend(inner),
                Self::Any(inner) if !all => open.extend(inner),
                part => open.push(part),
            }
        }
        match open.as_slice() {
            [] => Self::Number(all.into()),
            [Self::Variable(Variable::Unneeded | Variable::Decisive | Variable::Disabling)] => open.remove(0),
            [Self::Within(..) | Self::All(_) | Self::Any(_) | Self::Not(_)] => open.remove(0),
            [Self::Binary(Equal | NotEqual | Less | AtMost | Greater | AtLeast, _)] => open.remove(0),
            _ if all => Self::All(open),
            _ => Self::Any(open),
        }
    }

    pub(super) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        use Operator::*;
        match (operator, &left, &right) {
            (And | Or, ..) => Self::logic(operator == And, [left, right]),
            (_, Self::Number(left), Self::Number(right)) => Self::Number(operate(operator, *left, *right)),
            (Equal, Self::Variable(name), Self::Number(bound)) => Self::Within(*name, bound - NEAR, bound + NEAR),
            (Less, Self::Variable(name), Self::Number(bound)) => Self::Within(*name, f64::MIN, bound - NEAR),
            (AtMost, Self::Variable(name), Self::Number(bound)) => Self::Within(*name, f64::MIN, bound + NEAR),
            (Greater, Self::Variable(name), Self::Number(bound)) => Self::Within(*name, bound + NEAR, f64::MAX),
            (AtLeast, Self::Variable(name), Self::Number(bound)) => Self::Within(*name, bound - NEAR, f64::MAX),
            _ => Self::Binary(operator, Box::new([left, right])),
        }
    }

    pub(super) fn call(function: Function, mut arguments: Vec<Self>) -> Self {
        if let (Function::Pick, Some(choice)) = (function, arguments[0].constant()) {
            return arguments.swap_remove(if truth(choice) { 1 } else { 2 });
        }
        match arguments.iter().map(Self::constant).collect::<Option<Vec<f64>>>() {
            Some(numbers) => Self::Number(apply(function, |index| numbers[index])),
            None => Self::Call(function, arguments),
        }
    }
}
