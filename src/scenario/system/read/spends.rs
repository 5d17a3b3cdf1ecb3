//! A system's `[spends.NAME]`.

use crate::files::{Data, Entry, Fields, Hint, InputError, Node, Problems};
use crate::notation::{Expression, Rule, Word};
use crate::scenario::hook::{
    EFFECT, Kind, MOMENT, Moment, ReadUse, RollKind, Site, Timing, View, read_effects, read_rolls, read_set,
    word_or_parameter,
};
use crate::scenario::keys::{Form, SWITCH, Shape, TEXT, keys, word};
use crate::scenario::limits;
use crate::scenario::system::policy::check_rule;
use crate::scenario::system::suggest::{bare_rule, suggestion};
use crate::scenario::system::{Offer, Spend, System};

const HINTS: &[Hint<'_>] = &[
    (
        &["when", "on", "if", "trigger"],
        "write `moment` for when it is offered, and `requires` for what must be true then",
    ),
    (&["price", "points"], "did you mean `cost`?"),
];

keys! {
    pub static SPEND;
    fn read_keys(fields: &Fields<'_>, system: &System, bare: Rule, read_use: ReadUse<'_>) -> Spend;

    /// When it is offered. A parameter named here holds a moment, or `never`.
    (moment): MOMENT.form().or(Form::Name.called("a parameter")).list(), needed "\"own-roll\"", or () => read_offers(fields, system)?;
    /// What it does, in order.
    effects: Form::Table(&EFFECT).called("an [effect](#effects)").list(),
        by read(|list| read_effects(list, site(fields, system, &all_moments(&moment, system), read_use), fields.problems)),
        needed "[{ add = 2 }]", or Vec::new();
    /// At a roll, which kinds.
    rolls: Form::words::<RollKind>().list(), shown "all but `dodge_roll`; at `attacked`, only `attack`"
        => read_rolls(fields, &all_moments(&moment, system));
    /// Its own [timing](#timing). `same` is the system's.
    timing: Form::among(timings()).or(Form::Name.called("a parameter")),
        by read(|node| word_or_parameter(node, system.names(), &timings())), shown "`same`";
    /// The points that it takes, which may be 0. `"all"` is every point in hand, and at least 1.
    cost: Form::Expression, by read(|node| read_cost(node, player(system, &all_moments(&moment, system), &timing), fields)),
        or Expression::Number(1.0), shown "`1`";
    /// Lets a rule choose how much, as in `push 2`: from 1 up to this. `cost` and effects read the choice as `amount`.
    max_amount: Form::Expression, by read(|node| player(system, &all_moments(&moment, system), &timing).without_gain().read(node));
    /// It may be taken again on the same roll, or at the same moment.
    repeat: SWITCH, or false;
    /// What it counts toward.
    limits as "limit": Form::Name.called("a [limit](#limits)").list(),
        by set(|node| node.choice("limit", system.limits.iter().map(|limit| limit.name.as_str())));
    /// The limits count only where this holds.
    limit_if: Form::Expression, by read(|node| player(system, &all_moments(&moment, system), &timing).read(node)),
        beside ["limit"] "limit = \"NAME\"";
    /// When it is legal.
    requires: Form::Expression, by read(|node| player(system, &all_moments(&moment, system), &timing).read(node)), shown "always";
    /// A sensible rule for this spend alone, used by `compare --by-spend`.
    (suggest): Form::Rule, shown "made from the effects";
    /// Where it comes from, as for a parameter.
    kind: word::<Kind>(), or Kind::Written;
    /// For a built-in, its id on the [rules page](rules.md).
    clause: TEXT;
    /// A line that describes it.
    about: TEXT, or String::new(), shown "";

    also { name: bare.spend.text.clone(), suggestion: bare, moments: all_moments(&moment, system), offers: moment }
}

pub(super) fn read_spend(
    entry: &Entry,
    system: &System,
    read_use: ReadUse<'_>,
    problems: &Problems,
) -> Result<Spend, InputError> {
    let bare = bare_rule(&entry.key).ok_or_else(|| {
        let message = format!("a rule could not name the spend `{}`", entry.name);
        entry.place.error(message, "use letters, digits and `-`, starting with a letter")
    })?;
    let fields = Fields::with_hints(&entry.node, "a spend", &SPEND.names, HINTS, problems)?;
    let mut spend = read_keys(&fields, system, bare, read_use)?;
    let written = fields.read("suggest", |node| read_suggestion(node, &spend, system));
    if let Some(rule) = written.or_else(|| suggestion(&spend)) {
        spend.suggestion = rule;
    }
    Ok(spend)
}

/// Nothing else in a spend can be checked without its moments.
fn read_offers(fields: &Fields<'_>, system: &System) -> Result<Vec<Offer>, InputError> {
    let offers = read_set(fields, "moment", |node| {
        let is_parameter = node.text().is_ok_and(|text| Moment::from_word(&text).is_none());
        let by_parameter = if is_parameter { read_parameter(node, system)? } else { None };
        let offer = by_parameter.map_or_else(|| node.word().map(Offer::At), Ok)?;
        match all_moments(&[offer], system).contains(&Moment::Spend) {
            true => Err(node.error("only an earning can follow a spend", "choose another moment")),
            false => Ok(offer),
        }
    });
    if offers.is_empty() { Err(InputError::reported()) } else { Ok(offers) }
}

/// `None` where no parameter that holds a word has this name.
fn read_parameter(node: &Node, system: &System) -> Result<Option<Offer>, InputError> {
    let named = system.parameter(&node.folded()?.replace('-', "_"));
    let Some(at) = named.filter(|&at| !system.parameters[at].choices.is_empty()) else { return Ok(None) };
    let words: Vec<&str> = Moment::ALL.iter().map(|moment| moment.word()).chain(["never"]).collect();
    word_or_parameter(node, system.names(), &words)?;
    let offer = Offer::ByParameter(at);
    if all_moments(&[offer], system).is_empty() {
        return Err(node.error("this parameter is never a moment", "add one to its `choices`"));
    }
    Ok(Some(offer))
}

fn all_moments(offers: &[Offer], system: &System) -> Vec<Moment> {
    let mut moments = Vec::new();
    for offer in offers {
        let own: Vec<Moment> = match *offer {
            Offer::At(moment) => vec![moment],
            Offer::ByParameter(at) => {
                system.parameters[at].choices.iter().filter_map(|it| Moment::from_word(it)).collect()
            }
        };
        moments.extend(own.into_iter().filter(|moment| !moments.contains(moment)).collect::<Vec<_>>());
    }
    moments
}

fn timings() -> Vec<&'static str> {
    Timing::ALL.iter().map(|timing| timing.word()).chain(["same"]).collect()
}

fn site<'a>(fields: &Fields<'_>, system: &'a System, moments: &'a [Moment], read_use: ReadUse<'a>) -> Site<'a> {
    Site { names: system.names(), moments, is_late: false, has_amount: fields.has("max_amount"), read_use }
}

fn player<'a>(system: &'a System, moments: &'a [Moment], timing: &Option<Expression>) -> View<'a> {
    View::player(system.names(), moments, usual_timing(system, timing.as_ref()))
}

fn read_cost(node: &Node, mut view: View<'_>, fields: &Fields<'_>) -> Result<Expression, InputError> {
    view.amount = fields.has("max_amount");
    match node.as_number() {
        Some(_) => node.whole(limits::UNSIGNED).map(|cost| Expression::Number(cost.into())),
        None if node.is_word("all") && view.names.meaning("all").is_none() => {
            view.read(&Node::new(&node.place, Data::Text("max(points, 1)".into())))
        }
        None => view.read(node),
    }
}

fn read_suggestion(node: &Node, spend: &Spend, system: &System) -> Result<Rule, InputError> {
    let rule = node.notation(|text| Rule::parse_among(text, [spend.name.as_str()]))?;
    if rule.spend.text != spend.name {
        return Err(node.error("`suggest` is a rule for its own spend", format!("start it with `{}`", spend.name)));
    }
    let timing = usual_timing(system, spend.timing.as_ref());
    check_rule(&rule, spend, system.names(), timing).map_err(|error| node.place.notation_error(error))?;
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
