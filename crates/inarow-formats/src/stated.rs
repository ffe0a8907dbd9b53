//! What a record states beside its board or moves: its rules, who is to move, and a claim. Each is
//! used or refused. A value that cannot be such a statement is the user's own data.

use std::borrow::Cow;

use inarow::{Board, LineRule, NextBoard, Opening, Player, Rules, Status};

use crate::extra::{Extra, no_such_column, same_name};
use crate::game::typed_action;
use crate::game_record::Action;
use crate::lex::brackets::{self, Node, entries, value};
use crate::marks::whole_number;
use crate::names::quoted;
use crate::options::RuleOptions;
use crate::problem::{Hint, Problem};
use crate::resolver::{Claim, Mover, Resolver};
use crate::{problem, refuse};

/// The keys that may state rules by themselves, and the rule that each gives. A later one outranks an
/// earlier.
const RULE_KEYS: [(&str, &str); 21] = [
    ("variant", "game"),
    ("game", "game"),
    ("board size", "size"),
    ("size", "size"),
    ("ultimate", "ultimate"),
    ("layers", "layers"),
    ("misere", "misere"),
    ("misère", "misere"),
    ("rows", "rows"),
    ("cols", "cols"),
    ("columns", "cols"),
    ("win length", "k"),
    ("k", "k"),
    ("inarow", "k"),
    ("gravity", "gravity"),
    ("variant", "rule"),
    ("rule", "rule"),
    ("starts", "first"),
    ("starting player", "first"),
    ("first player", "first"),
    ("first", "first"),
];
/// The keys that may name the mover, the likeliest first.
const TURN_KEYS: [&str; 12] = [
    "to move",
    "side to move",
    "player to move",
    "to play",
    "next player",
    "current player",
    "whose turn",
    "turn",
    "next turn",
    "mover",
    "next",
    "side",
];

const NEXT_BOARD: &str = "next board";

/// Whether a column or key of this name may bear on the verdict.
pub(crate) fn is_statement(name: &str) -> bool {
    let mut keys = RULE_KEYS.iter().map(|it| it.0).chain(TURN_KEYS).chain([
        "rules",
        "configuration",
        "start",
        NEXT_BOARD,
    ]);
    keys.any(|key| same_name(name, key))
}

/// Whether a record has a key that may name its mover, as a number does on some boards and not on others.
pub(crate) fn may_name_mover(said: &Extra) -> bool {
    said.first_of(&TURN_KEYS).or(said.get(NEXT_BOARD)).is_some()
}

/// The line rule that goes by this name in records.
pub(crate) fn line_rule(name: &str) -> Option<LineRule> {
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
    let aliases = [
        ("connectfour", "connect4"),
        ("noughtsandcrosses", "tictactoe"),
        ("ultimatetictactoe", "ultimate"),
    ];
    let mut names = Rules::names().map(|name| (name, name)).chain(aliases);
    Rules::named(names.find(|(alias, _)| same_name(name, alias))?.1).ok()
}

/// The two numbers of a size such as `19x19`, or twice the number of one such as `19`.
fn sides(text: &str) -> Option<[usize; 2]> {
    let (a, b) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| usize::try_from(whole_number(text.trim())?).ok();
    Some([side(a)?, side(b)?])
}

fn truth(word: &str) -> Option<bool> {
    let is_among = |words: &str| words.split(' ').any(|it| it == word);
    is_among("true 1 yes y on").then_some(true).or(is_among("false 0 no n off").then_some(false))
}

/// The small board that an ultimate record says is to be played in.
pub(crate) fn next_board(said: &Extra, rules: Rules) -> Result<Option<NextBoard>, Problem> {
    let text = said
        .get(NEXT_BOARD)
        .map(str::trim)
        .filter(|it| rules.ultimate() && !["", "null"].contains(it));
    let named = |text| {
        NextBoard::named(&whole_number(text).map_or(text.into(), |number| number.to_string()))
    };
    let unknown = |text| {
        problem!(Rules, "the record's next_board, {}, is neither 0 to 8 nor any", quoted(text))
    };
    text.map(|text| named(text).ok_or_else(|| unknown(text))).transpose()
}

/// Takes one statement into `rules`. `None` if the key or its value is not known.
fn apply(rules: &mut RuleOptions, key: &str, text: &str, resolver: &Resolver<'_>) -> Option<()> {
    let number = || usize::try_from(whole_number(text)?).ok();
    match (&key.to_ascii_lowercase()[..], &text.to_ascii_lowercase()[..]) {
        (_, "" | "null" | "none") => {}
        ("game" | "name", "misere" | "misère") => rules.misere = Some(true),
        ("game" | "name", _) => {
            let game = game(text)?;
            (rules.game, rules.gravity) = (Some(game), Some(game.gravity()));
            (rules.layers, rules.ultimate) = (Some(game.layers()), Some(game.ultimate()));
            if !game.is_flat() {
                (rules.rows, rules.cols) = (Some(game.rows()), Some(game.cols()));
            }
            rules.rule = Some(game.rule()).filter(|&rule| rule != LineRule::Freestyle);
        }
        ("size", _) => match sides(text)? {
            [rows, cols] if rows == cols => (rules.rows, rules.cols) = (Some(rows), Some(cols)),
            // People write either side first, so it is only checked against the board.
            _ => {}
        },
        ("rows", _) => rules.rows = Some(number()?),
        ("cols" | "columns", _) => rules.cols = Some(number()?),
        ("k" | "inarow", _) => rules.k = Some(number()?),
        ("layers", _) => rules.layers = Some(number()?),
        ("gravity", word) => rules.gravity = Some(truth(word)?),
        ("misere", word) => rules.misere = Some(truth(word)?),
        ("ultimate", word) => *rules = rules.with_ultimate(truth(word)?),
        ("rule", _) => rules.rule = Some(line_rule(text)?),
        ("first", "either") => rules.opening = Opening::Either,
        ("first", _) => match resolver.mover(text)? {
            Mover::Named(first) if number().is_none() || resolver.alphabet?.is_numeric() => {
                rules.first = Some(first)
            }
            _ => return None,
        },
        _ => return None,
    }
    Some(())
}

/// The user's rules, with those that a record states filling the gaps.
pub(crate) fn rules(
    said: &Extra,
    given: RuleOptions,
    resolver: &Resolver<'_>,
) -> Result<RuleOptions, Problem> {
    let mut rules = RuleOptions::default();
    if !said.names().any(is_statement) {
        return Ok(given);
    }
    if let Some(Node::Object(inside)) = said.get("configuration").map(value) {
        entries(inside)
            .for_each(|(key, item)| _ = apply(&mut rules, &key, &brackets::scalar(item), resolver));
        // Kaggle's ConnectX.
        rules.gravity = rules.gravity.or(brackets::field(inside, "inarow").map(|_| true));
    }
    for (name, key, text) in
        RULE_KEYS.iter().filter_map(|&(name, key)| Some((name, key, said.get(name)?.trim())))
    {
        // `size` and `rows` often count other things, such as bytes or cells.
        let is_other = ["size", "rows"].contains(&key) && whole_number(text) > Some(4096);
        match (is_other || apply(&mut rules, key, text, resolver).is_some(), key) {
            (false, "rule") if name == key => {
                refuse!(Rules, "the record's rule, {}, is not known", quoted(text))
            }
            (false, "first") if text == "2" && given.first.is_none() => {
                refuse!(Ambiguous[Hint::First(Player::O), Hint::First(Player::X)], "the record's {}, 2, may say that O began", quoted(name))
            }
            _ => {}
        }
    }
    let of_start = || brackets::field_of(said.get("start")?, "rules").map(brackets::scalar);
    if let Some(text) = said.get("rules").map(Cow::Borrowed).or_else(of_start) {
        apply_all(&mut rules, text.trim(), resolver)?;
    }
    Ok(given.or(rules))
}

/// Takes in the value of `rules`, in which nothing may be unknown.
fn apply_all(rules: &mut RuleOptions, text: &str, resolver: &Resolver<'_>) -> Result<(), Problem> {
    let unknown =
        |what: String| problem!(Rules, "the record's rules hold {what}, which is not known");
    let Node::Object(inside) = value(text) else {
        let known =
            apply(rules, "game", text, resolver).or_else(|| apply(rules, "rule", text, resolver));
        return known.ok_or_else(|| unknown(quoted(text)));
    };
    let mut all = Vec::from_iter(entries(inside).take(100));
    all.sort_by_key(|(key, _)| !["game", "name"].iter().any(|name| same_name(key, name)));
    // Whole rules leave out only what is not set.
    if ["rows", "cols", "k", "rule"].iter().all(|name| all.iter().any(|it| it.0 == *name)) {
        (rules.layers, rules.ultimate) = (rules.layers.or(Some(1)), rules.ultimate.or(Some(false)));
    }
    all.into_iter().try_for_each(|(key, item)| {
        let text = brackets::scalar(item);
        apply(rules, &key, &text, resolver)
            .ok_or_else(|| unknown(format!("{}: {}", quoted(&key), quoted(&text))))
    })
}

/// Refuses PGN's tags for rules if their values are not known. Unlike columns, they can be nothing else.
pub(crate) fn check_tags(tags: &Extra) -> Result<(), Problem> {
    let is_known = |name: &str, text: &str| match name {
        "Variant" => game(text).is_some() || line_rule(text).is_some(),
        _ => sides(text).is_some(),
    };
    for name in ["Variant", "BoardSize", "Size"] {
        if let Some(text) = tags.first_of(&[name]).filter(|text| !is_known(name, text)) {
            refuse!(Rules, "the record's {name}, {}, is not known", quoted(text));
        }
    }
    Ok(())
}

/// Refuses a size such as `7x6` that is not the board's, either way round.
pub(crate) fn check_size(said: &Extra, given: &RuleOptions, rules: Rules) -> Result<(), Problem> {
    let (rows, cols) = (rules.rows(), rules.cols());
    let text = said.first_of(&["size", "board size"]).filter(|_| given.rows.is_none());
    match text
        .and_then(sides)
        .filter(|&[a, b]| a != b && [a, b] != [rows, cols] && [b, a] != [rows, cols])
    {
        Some([a, b]) => refuse!(
            Rules[Hint::Size],
            "the record's size is {a} by {b}, but the board is {rows}×{cols}"
        ),
        None => Ok(()),
    }
}

/// What a record's keys say of who moves on its board.
pub(crate) fn mover(said: &Extra, board: &Board, resolver: &Resolver<'_>) -> Option<Mover> {
    let marks = || (board.count(Player::X) + board.count(Player::O)) as i64;
    TURN_KEYS.iter().find_map(|&key| {
        let text = said.get(key)?.trim();
        let counts_moves = key == "turn"
            && whole_number(text).is_some_and(|it| (marks()..=marks() + 1).contains(&it));
        resolver.mover(text).filter(|_| !counts_moves)
    })
}

/// The claim in the column or key `name`, and whether it names a colour of Connect Four. With `moves`,
/// it is of the future, and may be a move under those rules.
pub(crate) fn claim(
    said: &Extra,
    name: &str,
    resolver: &Resolver<'_>,
    moves: Option<Rules>,
) -> Result<(Claim, bool), Problem> {
    let Some(text) =
        said.get(name).map(|it| if said.is_null(name) { "null".into() } else { unboxed(it) })
    else {
        refuse!(Claim, "{}", no_such_column(name, said.names()))
    };
    let action = moves.and_then(|rules| typed_action(&text, rules).ok());
    let claim = match (resolver.claim(&text), action) {
        (Some(_), Some(Action::Column(0..))) if whole_number(text.trim()).is_some() => {
            refuse!(
                Ambiguous,
                "the claim {} may be a player or a column; write a letter",
                quoted(&text)
            )
        }
        (Some(Claim::Nobody), _) if moves.is_some() => Claim::Status(Status::Draw),
        (Some(claim), _) => claim,
        (None, Some(action)) => Claim::Move(action),
        (None, None) => {
            let or_move = if moves.is_some() { ", nor a move" } else { "" };
            refuse!(
                Claim,
                "the claim {} is not X, O, draw or nobody, in any usual words{or_move}",
                quoted(&text)
            )
        }
    };
    Ok((claim, ["red", "yellow"].iter().any(|colour| text.to_lowercase().contains(colour))))
}

/// What stands in LaTeX's `\boxed{…}`, without its commands; or else all of the text.
fn unboxed(text: &str) -> String {
    let [_, boxed] = Vec::from_iter(text.split("\\boxed{").take(3))[..] else { return text.into() };
    let inside = boxed.rsplit_once('}').map_or(boxed, |it| it.0);
    let commands = ["\\textbf", "\\text", "\\mathrm", "\\mathbf"];
    commands
        .iter()
        .fold(inside.to_owned(), |it, command| it.replace(command, ""))
        .replace(['{', '}', '\\'], "")
}
