//! A list of attacks as 3.5 and Pathfinder print it: `bite +8 (1d8+3 plus grab), slam +8 (1d4+1) or club +9/+4 (2d6)`.

use super::creature::{Creature, Strike};
use super::text::{DICE, cut, items, pattern, trim};
use crate::notation::{AttackLine, Dice, ExtraDice};

const BONUSES: &str = r"[+-] ?\d+(?: ?/ ?[+-]? ?\d+)*";

/// The attacks of one round, and notes on what the list held besides.
#[derive(Default)]
pub struct Routine {
    pub strikes: Vec<Strike>,
    swarm: Option<ExtraDice>,
    left_out: Vec<(&'static str, String)>,
    assumed: Vec<String>,
}

/// Takes the first choice that deals damage. An attack in it that cannot be read is an error.
pub fn read(text: &str, ranged: bool) -> Result<Routine, String> {
    let mut chosen = Routine::default();
    for attacks in choices(&standardise(text)) {
        if chosen.strikes.is_empty() && chosen.swarm.is_none() {
            attacks.iter().try_for_each(|attack| chosen.add(attack, ranged))?;
        } else {
            chosen.left_out.push(("other attack", format!("or {}", attacks.join(", "))));
        }
    }
    if !chosen.is_ranged() {
        let shots = chosen.strikes.extract_if(.., |strike| !strike.line.ranged && strike.line.usual_range().is_some());
        chosen.left_out.extend(shots.map(|strike| ("ranged attack", strike.line.to_string())));
    }
    Ok(chosen)
}

/// Mends slips of typing, and puts brackets round damage that has none.
fn standardise(text: &str) -> String {
    let text = pattern!(r"(\d)(plus|and)\b").replace_all(text, "$1 $2");
    let text = pattern!(r"(?i)(\) ?|\n| )(or|and)([\d+\n])").replace_all(&text, "$1 $2 $3");
    let text = pattern!(r"\) ?(or|and)([a-z ])").replace_all(&text, ") $1 $2");
    let text = pattern!(r"(\d[dD]\d[^()]*\)) (\d+ [a-z]+ [+-]\d)").replace_all(&text, "$1, $2");
    let text = pattern!(r"\) ?[/&] ?").replace_all(&text, "), ");
    // A line break parts two attacks only after the first one's damage.
    let text = pattern!(r"\)\n+").replace_all(&text, "), ").replace('\n', " ");
    let text = pattern!(r"(?i)\((", BONUSES, r")(?: to hit)?[,;] ?(", DICE, ")").replace_all(&text, "$1 ($2");
    if pattern!(r"\( ?\d*[dD]?\d").is_match(&text) && !text.contains("to hit,") {
        return text.into();
    }
    let bare = pattern!(
        r"(?i)(",
        BONUSES,
        r"(?: to hit| melee| ranged)?)(?:, ((?:reach|range) [^,]*))?(?:, one \w+)?[,:.]? (?:\d+ \((",
        DICE,
        r")\)|(",
        DICE,
        r"))((?:/[^ ,;]+)*(?: (?:plus ",
        DICE,
        r"|[a-z]{4,}))*)"
    );
    bare.replace_all(&text, "$1 ($3$4$5) $2").into()
}

/// The choices that `or` parts, each a list of attacks.
fn choices(text: &str) -> Vec<Vec<String>> {
    let mut choices: Vec<Vec<String>> = vec![Vec::new()];
    let mut unfinished = false;
    let spaced = format!(" {text}");
    for (separator, piece) in cut(&spaced, &[" or ", " and ", ",", ";"]) {
        let (is_or, piece) = match pattern!("(?i)^(?:(or|ranged)|and) ").captures(piece) {
            Some(found) => (found.get(1).is_some() && !choices[0].is_empty(), &piece[found[0].len()..]),
            None => (separator == " or ", piece),
        };
        let last = choices.len() - 1;
        // `ball and chain` is one name.
        if let Some(start) = choices[last].last_mut().filter(|_| unfinished && separator.starts_with(' ')) {
            *start += &format!("{separator}{piece}");
        } else if is_or {
            choices.push(Vec::from_iter((!piece.is_empty()).then(|| piece.into())));
        } else if !piece.is_empty() {
            choices[last].push(piece.into());
        }
        unfinished =
            !piece.is_empty() && !piece.contains(['(', '+']) && !piece.contains(|letter: char| letter.is_ascii_digit());
    }
    choices.retain(|attacks| !attacks.is_empty());
    choices
}

impl Routine {
    pub fn is_ranged(&self) -> bool {
        self.strikes.iter().all(|strike| strike.line.ranged || strike.range.or(strike.line.usual_range()).is_some())
    }

    pub fn give_to(self, creature: &mut Creature) {
        for Strike { mut line, mut range } in self.strikes {
            if range.is_none() && (line.ranged || line.usual_range().is_some()) {
                let feet = *range.insert(line.usual_range().unwrap_or(AttackLine::USUAL_RANGE));
                creature.assume("range", format!("{} reaches {feet} feet", line.name));
            }
            line.ranged = false;
            creature.attacks.push(Strike { line, range });
        }
        creature.swarm = creature.swarm.take().or(self.swarm);
        self.left_out.iter().for_each(|(topic, text)| creature.leave_out(topic, text));
        self.assumed.iter().for_each(|text| creature.assume("attack", text));
    }

    fn add(&mut self, text: &str, ranged: bool) -> Result<(), String> {
        let unreadable = |why: &str| format!("its attack `{text}` cannot be read: {why}");
        let parts = pattern!(
            r"(?i)^((?:swarm|troop)(?: attack)?|.*?",
            BONUSES,
            r"\*?(?: ?(?:melee|ranged|incorporeal|touch|to hit|each))*)\*? ?",
            r"\(((?:[^()+]|\([^()]*\))(?:[^()]|\([^()]*\))*)\)(.*)"
        );
        let Some(found) = parts.captures(text) else {
            if pattern!(r"\d[dD]\d|\(.*\(|\([^)]*$").is_match(text)
                || pattern!(BONUSES, "$").is_match(text) && self.strikes.is_empty()
            {
                return Err(unreadable("it needs a bonus and then its damage, as in `bite +5 (1d6+2)`"));
            }
            self.left_out.push(("attack with no damage", text.into()));
            return Ok(());
        };
        let head = pattern!(r"(?i)\*|([+-]\d+(?: melee)?) (?:incorporeal|each)").replace_all(&found[1], "$1");
        let name = pattern!("(?i) ?", BONUSES, "[a-z ]*$").replace(&head, "");
        let Some(damage) = Damage::read(&found[2]).map_err(|why| unreadable(&why))? else {
            self.left_out.push(("attack with no damage", text.into()));
            return Ok(());
        };
        let effects =
            damage.effects.iter().map(String::as_str).chain([trim(&found[3])]).filter(|effect| !effect.is_empty());
        self.left_out.extend(effects.map(|effect| ("attack effect", format!("{name}: {effect}"))));
        if damage.nonlethal {
            self.assumed.push(format!("the nonlethal damage of {name} counts as ordinary damage"));
        }
        if name == head {
            self.left_out.extend(damage.plus.iter().map(|extra| ("attack effect", format!("{name}: plus {extra}"))));
            self.assumed.push(format!("{name} hurts one enemy a round, whatever its damage reduction"));
            self.swarm = damage.main.into_iter().next();
            return Ok(());
        }
        let ends = damage.main.len();
        for (end, main) in damage.main.iter().enumerate() {
            let plus: String = damage.plus.iter().map(|extra| format!(" plus {extra}")).collect();
            let mut line = AttackLine::parse(&format!("{head} ({main}{}{plus})", damage.critical))
                .map_err(|error| unreadable(&error.message))?;
            line.ranged |= ranged;
            if ends > 1 {
                (line.bonuses.len() == ends)
                    .then_some(())
                    .ok_or_else(|| unreadable("its bonuses and damage do not pair up"))?;
                line.bonuses = vec![line.bonuses[end]];
            }
            self.push(line);
        }
        Ok(())
    }

    fn push(&mut self, mut line: AttackLine) {
        // `2 short swords +6/+6` lists the attack of each sword: two in all, not four.
        let each = line.bonuses.get(..line.count as usize).filter(|first| first.len() > 1);
        if each.is_some_and(|first| first.iter().all(|&bonus| bonus == first[0])) {
            self.assumed.push(format!("`{line}` is {} attacks in all", line.bonuses.len()));
            line.count = 1;
        }
        self.strikes.push(Strike { line, range: None });
    }
}

/// What is inside an attack's brackets.
struct Damage {
    /// One for each end of a double weapon.
    main: Vec<ExtraDice>,
    /// Such as `/19-20/x3`.
    critical: String,
    plus: Vec<ExtraDice>,
    nonlethal: bool,
    effects: Vec<String>,
}

impl Damage {
    /// `None` where it takes no hit points, as with `1d6 Strength` or `grab`.
    fn read(text: &str) -> Result<Option<Self>, String> {
        let marks = pattern!(r"(?i)(?:[/,;] ?| )(?:crit(?:ical)? )?((?:1\d ?- ?20\b|[x×] ?\d+\b))|/ ?20\b");
        let critical =
            marks.captures_iter(text).filter_map(|found| Some(format!("/{}", found.get(1)?.as_str()))).collect();
        let text = marks.replace_all(text, "").replace('*', "");
        let text = pattern!(r"/([a-zA-Z]{3})").replace_all(&text, " plus $1");
        // In `1d8+4+1d6 fire`, only the last dice are fire.
        let text = pattern!(r"([\da-z]) ?\+ ?(\d*[dD]\d+(?:[+-]\d+)? [a-zA-Z])").replace_all(&text, "$1 plus $2");
        let mut damage = Self { main: Vec::new(), critical, plus: Vec::new(), nonlethal: false, effects: Vec::new() };
        for (separator, piece) in cut(&text, &[" plus ", " and ", ",", ";"]) {
            let lethal = pattern!(r"(?i) (nonlethal|subdual)( damage)?$").replace(piece, "");
            let dice: Result<Vec<_>, _> = items(&lethal, &["/"]).into_iter().map(ExtraDice::parse).collect();
            let is_added = separator.starts_with(' ') || pattern!(r"\d[dD]\d").is_match(piece);
            match dice {
                Ok(dice) if dice.is_empty() => {}
                Ok(dice)
                    if damage.main.is_empty()
                        && dice[1..].iter().all(|end| end.dice != Dice::constant(end.dice.modifier)) =>
                {
                    (damage.main, damage.nonlethal) = (dice, lethal != piece);
                }
                Ok(dice) if dice.len() == 1 && is_added && lethal == piece => damage.plus.extend(dice),
                _ if separator.is_empty() && !Self::is_harmless(piece) => damage.read_odd(piece)?,
                _ => damage.effects.push(format!("{} {piece}", separator.trim_matches([' ', ',', ';'])).trim().into()),
            }
        }
        Ok((!damage.main.is_empty()).then_some(damage))
    }

    fn is_harmless(piece: &str) -> bool {
        let drains = pattern!(
            r"(?i)\b(str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|levels?|rounds?|bleed)\b"
        );
        !pattern!(r"^[dD]?\d").is_match(piece) || drains.is_match(piece)
    }

    /// Damage with words after it that name no simulated type, such as `2d6 divine`.
    fn read_odd(&mut self, piece: &str) -> Result<(), String> {
        let found = pattern!("^(", DICE, r"|\d+)(?: ([A-Za-z(\[].*))?$")
            .captures(piece)
            .ok_or_else(|| format!("`{piece}` is not damage"))?;
        self.main.push(ExtraDice::parse(&found[1]).map_err(|error| error.message)?);
        self.effects.extend(found.get(2).map(|words| words.as_str().into()));
        Ok(())
    }
}
