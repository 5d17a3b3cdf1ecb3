//! A system's `[spends.NAME]` and `[[earnings]]`.

use super::effects::{Setting, read_effects, word_or_parameter};
use crate::files::{Entry, Fields, InputError, Node, Problems};
use crate::notation::{Expression, Rule, Word};
use crate::scenario::limits;
use crate::scenario::system::names::View;
use crate::scenario::system::policy::check_rule;
use crate::scenario::system::suggest::{bare_rule, suggestion};
use crate::scenario::system::{Earning, Kind, Moment, RollKind, Spend, System, Timing};

pub const SPEND_KEYS: &[&str] = &[
    "about",
    "clause",
    "kind",
    "moment",
    "rolls",
    "timing",
    "cost",
    "max_amount",
    "limit",
    "limit_if",
    "requires",
    "effects",
    "suggest",
];
pub const EARNING_KEYS: &[&str] = &["about", "on", "rolls", "spends", "if", "effects"];

/// A spend with only its name, so that the others can refer to it while they are read.
pub(super) fn placeholder(entry: &Entry) -> Result<Spend, InputError> {
    let unusable = || {
        let message = format!("a rule could not name the spend `{}`", entry.name);
        entry.place.error(message, "use letters, digits and `-`, starting with a letter")
    };
    Ok(Spend {
        name: entry.key.clone(),
        about: String::new(),
        clause: None,
        kind: Kind::Written,
        moments: Vec::new(),
        rolls: Vec::new(),
        timing: None,
        cost: Expression::Number(1.0),
        max_amount: None,
        limits: Vec::new(),
        limit_if: None,
        requires: None,
        effects: Vec::new(),
        suggestion: bare_rule(&entry.key).ok_or_else(unusable)?,
    })
}

pub(super) fn read_spend(entry: &Entry, system: &System, problems: &Problems) -> Result<Spend, InputError> {
    let usual = placeholder(entry)?;
    let fields = Fields::open(&entry.node, "a spend", SPEND_KEYS, problems)?;
    fields.require("moment", "\"own-roll\"");
    fields.require("effects", "[{ add = 2 }]");
    let moments = read_set(&fields, "moment", |node| match node.word()? {
        Moment::Spend => Err(node.error("only an earning can follow a spend", "choose another moment")),
        moment => Ok(moment),
    });
    if moments.is_empty() {
        return Ok(usual);
    }
    let timings: Vec<&str> = Timing::ALL.iter().map(|timing| timing.word()).chain(["same"]).collect();
    let timing = fields.read("timing", |node| word_or_parameter(node, system, &timings));
    let decided = usual_timing(system, timing.as_ref());
    let player = View::player(system, &moments, decided);
    let (mut pricing, mut sizing) = (player, player);
    pricing.amount = fields.has("max_amount");
    sizing.gain = false;

    let setting = Setting { system, moments: &moments, is_spend: true, has_amount: pricing.amount };
    let effects = read_effects(&fields, setting);
    let cost = fields.read("cost", |node| match node.as_number() {
        Some(_) => node.whole(limits::UNSIGNED).map(|cost| Expression::Number(cost.into())),
        None => pricing.read(node),
    });
    let limit_names = system.limits.iter().map(|limit| limit.name.as_str());
    if !fields.has("limit") {
        fields.refuse("limit_if", "`limit_if` has no limit to act on", "add `limit = \"NAME\"`");
    }
    let mut spend = Spend {
        about: fields.text("about").unwrap_or_default(),
        clause: fields.text("clause"),
        kind: fields.word("kind").unwrap_or(usual.kind),
        rolls: read_rolls(&fields, &moments),
        timing,
        cost: cost.unwrap_or(usual.cost),
        max_amount: fields.read("max_amount", |node| sizing.read(node)),
        limits: read_set(&fields, "limit", |node| node.choice("limit", limit_names.clone())),
        limit_if: fields.read("limit_if", |node| player.read(node)),
        requires: fields.read("requires", |node| player.read(node)),
        suggestion: usual.suggestion,
        name: usual.name,
        effects,
        moments: moments.clone(),
    };
    let written = fields.read("suggest", |node| read_suggestion(node, &spend, system, decided));
    if let Some(rule) = written.or_else(|| suggestion(&spend)) {
        spend.suggestion = rule;
    }
    Ok(spend)
}

fn read_suggestion(node: &Node, spend: &Spend, system: &System, timing: Timing) -> Result<Rule, InputError> {
    let rule = node.notation(|text| Rule::parse_among(text, [spend.name.as_str()]))?;
    if rule.spend.text != spend.name {
        return Err(node.error("`suggest` is a rule for its own spend", format!("start it with `{}`", spend.name)));
    }
    check_rule(&rule, spend, system, timing).map_err(|error| node.place.notation_error(error))?;
    Ok(rule)
}

/// When a spend is decided while every parameter has its default.
pub(super) fn usual_timing(system: &System, own: Option<&Expression>) -> Timing {
    let of_parameter = |name: &str| Timing::from_word(&system.parameters[system.parameter(name)?].value.to_string());
    let own = match own {
        Some(Expression::Text(word)) => Timing::from_word(word),
        Some(Expression::Name(name)) => of_parameter(&name.text),
        _ => None,
    };
    own.or_else(|| of_parameter("timing")).unwrap_or(Timing::BeforeResult)
}

pub(super) fn read_earning(node: &Node, system: &System, problems: &Problems) -> Result<Earning, InputError> {
    let fields = Fields::open(node, "an earning", EARNING_KEYS, problems)?;
    fields.require("effects", "[{ earn = 1 }]");
    fields.text("about");
    let missing = || node.error("an earning needs `on`", "add `on = \"fight-end\"`");
    let on: Moment = fields.get("on").ok_or_else(missing)?.word()?;
    let moments = [on];
    let setting = Setting { system, moments: &moments, is_spend: false, has_amount: false };
    let names = system.spend_names();
    if on != Moment::Spend {
        fields.refuse("spends", "`spends` goes only with `on = \"spend\"`", "remove it, or change `on`");
    }
    let spends = match fields.has("spends") {
        true => read_set(&fields, "spends", |node| node.choice("spend", names.iter().copied())),
        false => (0..system.spends.len()).collect(),
    };
    Ok(Earning {
        on,
        rolls: read_rolls(&fields, &moments),
        spends,
        condition: fields.read("if", |node| setting.view(true).read(node)),
        effects: read_effects(&fields, setting),
    })
}

fn read_rolls(fields: &Fields<'_>, moments: &[Moment]) -> Vec<RollKind> {
    let mut at_rolls = moments.iter().filter(|moment| moment.is_roll()).peekable();
    if at_rolls.peek().is_none() {
        fields.refuse("rolls", "`rolls` goes only with a moment at which a d20 is rolled", "remove it");
        Vec::new()
    } else if fields.has("rolls") {
        read_set(fields, "rolls", Node::word)
    } else if at_rolls.all(|&moment| moment == Moment::Attacked) {
        vec![RollKind::Attack]
    } else {
        RollKind::ALL.iter().copied().filter(|&kind| kind != RollKind::Dodge).collect()
    }
}

/// One value or a list of them, which may not be empty; repeats count once.
fn read_set<T: PartialEq>(fields: &Fields<'_>, key: &str, read: impl Fn(&Node) -> Result<T, InputError>) -> Vec<T> {
    if key != "limit" && fields.get(key).is_some_and(|node| node.items().is_empty()) {
        fields.refuse(key, format!("`{key}` is empty"), "name at least one");
    }
    let mut set = Vec::new();
    for value in fields.list(key, read) {
        if !set.contains(&value) {
            set.push(value);
        }
    }
    set
}
