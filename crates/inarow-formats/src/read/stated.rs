//! What a record states beside its board or moves: its rules, who is to move, and a claim.

use inarow::{LineRule, Opening, Player, Rules, Status};

use super::list::{self, Value, entries, value};
use super::marks::whole_number;
use super::options::ReadOptions;
use crate::claim::Claim;
use crate::extra::{Extra, listed, same_name};
use crate::names::quoted;
use crate::options::RuleOptions;
use crate::problem::Problem;
use crate::{problem, refuse};

/// The keys that may state rules by themselves, outside a `rules` object. A later one outranks an
/// earlier.
const RULE_KEYS: [&str; 10] =
    ["game", "size", "rows", "cols", "columns", "k", "inarow", "gravity", "rule", "first"];
const TURN_KEYS: [&str; 4] = ["turn", "to move", "next player", "current player"];

/// Whether a column or key of this name may bear on the verdict.
pub(super) fn is_statement(name: &str) -> bool {
    let mut keys = RULE_KEYS.iter().chain(&TURN_KEYS).chain(&["rules", "configuration"]);
    keys.any(|key| same_name(name, key))
}

/// The line rule that goes by this name in records.
pub(super) fn line_rule(name: &str) -> Option<LineRule> {
    let name = name.to_ascii_lowercase();
    let has = |words: &str| words.split(' ').any(|word| name.contains(word));
    // Renju's opening protocols are named after people and places; its line rule is always the same.
    let protocols = "renju yamaguchi taraguchi tarannikov soosyrv soosõrv sakata jonsson";
    match name.trim() {
        _ if has(protocols) || name.split([' ', '(', ')']).any(|word| word == "rif") => {
            Some(LineRule::Renju)
        }
        "caro" => Some(LineRule::Caro),
        "exact" | "standard" | "standard gomoku" => Some(LineRule::Exact),
        _ if has("freestyle free-style") => Some(LineRule::Freestyle),
        _ => None,
    }
}

fn game(name: &str) -> Option<Rules> {
    let aliases = [("connectfour", "connect4"), ("noughtsandcrosses", "tictactoe")];
    let names = ["tictactoe", "connect4", "gomoku", "renju", "caro"].map(|name| (name, name));
    let (_, name) = names.into_iter().chain(aliases).find(|(alias, _)| same_name(name, alias))?;
    Rules::named(name).ok()
}

/// Takes one statement into `rules`. `None` if the key or its value is not known.
pub(super) fn apply(rules: &mut RuleOptions, key: &str, text: &str) -> Option<()> {
    let number = || usize::try_from(whole_number(text)?).ok();
    match (&key.to_ascii_lowercase()[..], &text.to_ascii_lowercase()[..]) {
        (_, "" | "null" | "none") => {}
        ("game" | "name", _) => {
            let game = game(text)?;
            (rules.game, rules.k, rules.gravity) =
                (Some(game), Some(game.k()), Some(game.gravity()));
            rules.rule = Some(game.rule()).filter(|&rule| rule != LineRule::Freestyle);
        }
        ("size", _) => (rules.rows, rules.cols) = (Some(number()?), number()),
        ("rows", _) => rules.rows = Some(number()?),
        ("cols" | "columns", _) => rules.cols = Some(number()?),
        ("k" | "inarow", _) => rules.k = Some(number()?),
        ("gravity", "true" | "1") => rules.gravity = Some(true),
        ("gravity", "false" | "0") => rules.gravity = Some(false),
        ("rule", _) => rules.rule = Some(line_rule(text)?),
        ("first", "either") => rules.opening = Opening::Either,
        ("first", "x") => rules.first = Some(Player::X),
        ("first", "o") => rules.first = Some(Player::O),
        _ => return None,
    }
    Some(())
}

/// The rules that a record states. Its `rules` leave `extra`, and are used or refused; a loose key
/// such as `k` or `game` is used where its value is one that rules can have.
pub(super) fn rules(extra: &mut Extra) -> Result<RuleOptions, Problem> {
    let mut rules = RuleOptions::default();
    if !extra.names().any(is_statement) {
        return Ok(rules);
    }
    if let Some(Value::Object(inside)) = extra.get("configuration").map(value) {
        entries(inside).for_each(|(key, item)| _ = apply(&mut rules, &key, &list::scalar(item)));
        // Kaggle's ConnectX.
        rules.gravity = rules.gravity.or(list::field(inside, "inarow").map(|_| true));
    }
    for (key, text) in RULE_KEYS.iter().filter_map(|key| Some((key, extra.get(key)?.trim()))) {
        // `size` and `rows` often count other things, such as bytes or cells.
        let may_be_other = ["size", "rows"].contains(key) && whole_number(text) > Some(4096);
        if !may_be_other && apply(&mut rules, key, text).is_none() && *key == "rule" {
            refuse!(Rules, "the record's rule, {}, is not known", quoted(text));
        }
    }
    let unknown =
        |what: String| problem!(Rules, "the record's rules hold {what}, which is not known");
    match extra.get("rules").map(str::trim).map(|text| (text, value(text))) {
        Some((_, Value::Object(inside))) => {
            let is_game = |key: &str| ["game", "name"].iter().any(|name| same_name(key, name));
            let (games, others): (Vec<_>, Vec<_>) =
                entries(inside).take(100).partition(|it| is_game(&it.0));
            for (key, item) in games.into_iter().chain(others) {
                let text = list::scalar(item);
                let what = || unknown(format!("{}: {}", quoted(&key), quoted(&text)));
                apply(&mut rules, &key, &text).ok_or_else(what)?;
            }
        }
        Some((text, _)) => {
            let known = apply(&mut rules, "game", text).or_else(|| apply(&mut rules, "rule", text));
            known.ok_or_else(|| unknown(quoted(text)))?;
        }
        None => return Ok(rules),
    }
    extra.entries.retain(|(name, _)| !same_name(name, "rules"));
    Ok(rules)
}

pub(super) fn turn(extra: &Extra, options: &ReadOptions) -> Option<Player> {
    let text = extra.first_of(&TURN_KEYS)?;
    // Programs number their players from 0 or from 1, whatever their marks.
    let word = Some(text).filter(|text| !text.contains(|c: char| c.is_ascii_digit()))?;
    said(word, options)?.status(Status::Ongoing)?.winner()
}

fn said(text: &str, options: &ReadOptions) -> Option<Claim> {
    Claim::parse(text, |word| options.cells.as_ref()?.code(word))
}

pub(super) fn no_such_column<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> String {
    format!("there is no column or key {}; there are {}", quoted(name), listed(names))
}

/// The claim that was asked for, if one was, and whether it names a colour of Connect Four.
pub(super) fn claim(
    extra: &Extra,
    options: &ReadOptions,
) -> Result<Option<(Claim, bool)>, Problem> {
    let Some(name) = &options.claim else { return Ok(None) };
    let Some(text) = extra.get(name) else {
        refuse!(Claim, "{}", no_such_column(name, extra.names()));
    };
    let Some(claim) = said(text, options) else {
        refuse!(
            Claim,
            "the claim {} is not X, O, draw or nobody, in any usual words",
            quoted(text)
        );
    };
    Ok(Some((claim, ["red", "yellow"].iter().any(|colour| text.to_lowercase().contains(colour)))))
}
