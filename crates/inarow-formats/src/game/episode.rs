//! Kaggle's ConnectX episodes. Move n is `steps[n][(n - 1) % 2].action`, a column from 0.

use inarow::{Player, Status};

use super::moves::Moves;
use crate::game_record::{Action, End, GameRecord};
use crate::lex::brackets::{self, Node, items, value};
use crate::lex::move_words::coordinate;
use crate::marks::whole_number;
use crate::options::ReadOptions;
use crate::problem::Problem;
use crate::refuse;

fn within<'a>(item: &'a str, key: &str) -> Option<&'a str> {
    if let Node::Object(inside) = value(item) { brackets::field(inside, key) } else { None }
}

/// The first two items of a list: X's and O's.
fn both(item: Option<&str>) -> [Option<&str>; 2] {
    let inside = if let Some(Node::List(inside)) = item.map(value) { inside } else { "" };
    let mut items = items(inside);
    [items.next(), items.next()]
}

pub(crate) fn is_episode(inside: &str) -> bool {
    brackets::field(inside, "steps").is_some_and(|steps| matches!(value(steps), Node::List(_)))
        && brackets::field(inside, "configuration").is_some()
}

/// `options` hold the rules of the episode's `configuration`.
pub(super) fn read(inside: &str, options: &ReadOptions) -> Result<GameRecord, Problem> {
    let field = |key| brackets::field(inside, key);
    let size = ["rows", "columns", "inarow"].map(|key| {
        within(field("configuration")?, key).and_then(|it| whole_number(&brackets::scalar(it)))
    });
    let (Some(Node::List(steps)), [Some(0..), Some(0..), Some(0..)]) =
        (field("steps").map(value), size)
    else {
        refuse!(Format, "a ConnectX episode gives rows, columns and inarow in its configuration");
    };
    let mut moves = Moves::of_list(options)?;
    let mut steps = items(steps).enumerate().skip(1).peekable();
    while let Some((number, step)) = steps.next() {
        let agent = both(Some(step))[(number - 1) % 2].unwrap_or("");
        let failed = within(agent, "status")
            .is_some_and(|it| it.contains("ERROR") || it.contains("TIMEOUT"));
        match within(agent, "action").and_then(coordinate).filter(|_| !failed) {
            Some(col) => moves.push(Action::Column(col)),
            // An agent that failed made no move.
            None if steps.peek().is_none() && within(agent, "status").is_some() => {}
            None => refuse!(Move, "step {number} has no column as its action"),
        }
    }
    let statuses = field("statuses").unwrap_or("");
    let rewards = both(field("rewards")).map(|reward| reward?.parse::<f64>().ok());
    let recorded = match rewards[0].partial_cmp(&rewards[1]) {
        _ if rewards == [None, None] || statuses.contains("ACTIVE") => None,
        Some(std::cmp::Ordering::Greater) => Some(Status::Won(Player::X)),
        Some(std::cmp::Ordering::Less) => Some(Status::Won(Player::O)),
        _ => Some(Status::Draw),
    };
    let reasons = [("TIMEOUT", End::Time), ("ERROR", End::Forfeit), ("INVALID", End::Forfeit)];
    let reason = reasons.into_iter().find(|(word, _)| statuses.contains(word)).map(|it| it.1);
    let players = both(field("info").and_then(|info| within(info, "TeamNames"))).map(|name| {
        match value(name?) {
            Node::Text(name) => Some(name.into()),
            _ => None,
        }
    });
    Ok(GameRecord { recorded, reason, players, assumed: false, ..moves.game })
}
