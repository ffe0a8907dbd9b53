//! The text of one game to a [`GameRecord`], and what its other columns, keys or tags say of it.

mod episode;
mod moves;
mod pgn;
pub(crate) mod psq;
pub(crate) mod sgf;

use inarow::{Board, NextBoard, Player, Rules, Status};

use crate::extra::Extra;
use crate::game_record::{End, GameRecord};
use crate::lex::brackets::{self, Node, value};
use crate::marks::whole_number;
use crate::names::quoted;
use crate::options::{ReadOptions, RuleOptions};
use crate::problem::{Hint, Notes, Problem};
use crate::resolver::{Mover, Resolver};
use crate::{problem, refuse, stated};
pub(crate) use episode::is_episode;
pub use moves::typed_action;
pub(crate) use moves::{holds_games, is_number_pair, is_pairs};
pub(crate) use pgn::opens_with_comment;

/// The columns or keys that may name a player.
const PLAYER_KEYS: [&str; 17] = [
    "red",
    "black",
    "x",
    "player x",
    "x player",
    "player 1",
    "p1",
    "yellow",
    "blue",
    "white",
    "o",
    "player o",
    "o player",
    "player 2",
    "p2",
    "black player",
    "white player",
];
/// Those that may give the board from which a game starts.
const START_KEYS: [&str; 5] = ["FEN", "start", "start board", "initial board", "start position"];

/// A game as it was cut out of its input.
#[derive(Clone)]
pub(crate) enum GameText {
    /// Typed moves, or a list of them.
    Moves(String),
    /// The moves under PGN's tags.
    Tagged(String),
    /// The inside of a ConnectX episode.
    Episode(String),
    /// PSQ and SGF are read as they are cut.
    Read(Box<GameRecord>),
}

impl GameText {
    /// `options` hold the rules that the record states, in `said`.
    pub fn read(
        self,
        said: &Extra,
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Result<GameRecord, Problem> {
        match self {
            Self::Moves(text)
                if brackets::start(&text, None) == Some(0) && !opens_with_comment(&text) =>
            {
                brackets::check_brackets(&text)?;
                moves::of_list(&if is_pairs(&text) { format!("[{text}]") } else { text }, options)
            }
            Self::Moves(text) => pgn::of_text(&text, moves::Moves::of_list(options)?, notes),
            Self::Tagged(text) => pgn::of_tagged(&text, said, options, notes),
            Self::Episode(inside) => episode::read(&inside, options),
            Self::Read(game) => Ok(*game),
        }
    }
}

/// The start of a game in a format that needs five in a row at any size, unless it says otherwise.
fn gomoku_record(
    options: RuleOptions,
    stated: RuleOptions,
    notes: &mut Notes,
) -> Result<GameRecord, Problem> {
    let size = Some(Rules::GOMOKU.rows()).filter(|_| options.prefers_record);
    let known = options.or(RuleOptions {
        rows: stated.rows.or(size),
        cols: stated.cols.or(size),
        ..stated
    });
    let rules = RuleOptions { game: known.game.or(Some(Rules::GOMOKU)), ..known }
        .resolve_without_board()?;
    if !rules.is_flat() {
        refuse!(
            Rules,
            "SGF and PSQ have no form for ultimate or a 3-D game; write the moves as a list"
        );
    }
    let assumed = known.rule.is_none() && known.game.is_none();
    if assumed {
        notes.routine("rule", || {
            problem!(
                Assumed[Hint::Rule],
                "the record names no rule, so {} is assumed",
                rules.rule()
            )
        });
    }
    Ok(GameRecord { assumed, ..GameRecord::new(rules) })
}

/// Whether the keys beside a list of moves are those of a stored game.
pub(crate) fn is_stored(said: &Extra) -> bool {
    let has_board = |start| brackets::field_of(start, "board").is_some();
    said.get("board").is_none() && said.first_of(&START_KEYS).is_some_and(has_board)
}

/// The names that a record gives X and O.
pub(crate) fn players(said: &Extra) -> [Option<String>; 2] {
    let mut names = [None, None];
    if said.entries.is_empty() {
        return names;
    }
    let resolver = Resolver { has_red: said.get("red").is_some(), ..Resolver::default() };
    let listed = match said.get("players").map(value) {
        Some(Node::Object(inside)) => Extra::of_object(inside, |_| true),
        _ => Extra::default(),
    };
    for (extra, key) in [&listed, said].into_iter().flat_map(|it| PLAYER_KEYS.map(|key| (it, key)))
    {
        if let Some(name) = extra.first_of(&[key])
            && let Some(player) = resolver.player(&key.replace("player", ""))
        {
            names[player as usize].get_or_insert_with(|| name.into());
        }
    }
    names
}

fn result(text: &str, resolver: &Resolver<'_>) -> Option<Status> {
    resolver.claim(text)?.status(Status::Ongoing).filter(|status| status.is_over())
}

/// Takes in the start, the result and its reason.
pub(crate) fn take_statements(
    game: &mut GameRecord,
    said: &Extra,
    options: &ReadOptions,
    resolver: &Resolver<'_>,
) -> Result<(), Problem> {
    if said.entries.is_empty() {
        return Ok(());
    }
    for (key, text) in START_KEYS.iter().filter_map(|&key| Some((key, said.first_of(&[key])?))) {
        take_start(game, key, text, said, resolver)?;
    }
    // A winner's number may count from 0 or from 1.
    let is_result = |name: &&str| {
        options.claim.as_deref().is_none_or(|claim| !claim.eq_ignore_ascii_case(name))
    };
    let texts = ["recorded", "result", "winner"]
        .into_iter()
        .filter(is_result)
        .filter_map(|name| said.get(name));
    let mut results = texts
        .filter(|text| whole_number(text.trim()).is_none())
        .filter_map(|it| result(it, resolver));
    game.recorded = game.recorded.or_else(|| results.next());
    game.reason = game.reason.or(said.first_of(&["end", "termination"]).and_then(End::of_reason));
    let stones = game.moves.len() + game.start.count(Player::X) + game.start.count(Player::O);
    if said
        .get("board")
        .is_some_and(|board| board.contains('/') && board.matches(['X', 'O']).count() > stones)
    {
        refuse!(Move[Hint::Check], "the record's board has more marks than it has moves");
    }
    Ok(())
}

/// The start is canonical text, perhaps with the mover after it; or the board of a stored game.
fn take_start(
    game: &mut GameRecord,
    key: &str,
    text: &str,
    said: &Extra,
    resolver: &Resolver<'_>,
) -> Result<(), Problem> {
    let stored = brackets::field_of(text, "board");
    let whole = stored.map_or(text.into(), brackets::scalar);
    let (board, after) = whole.split_once(' ').unwrap_or((&whole, ""));
    // After a stored game's board stands ultimate's next board, and its mover has a key.
    let (mover, next) =
        if stored.is_some() { (said.get("turn").unwrap_or(""), after) } else { (after, "") };
    let Ok(start) = Board::from_text(board, game.start.rules()) else {
        let is_board = board.len() >= 9 && board.chars().all(|c| "XOxo./_-".contains(c))
            || text.starts_with(['[', '{']);
        if key == "FEN" || is_board {
            refuse!(
                Format,
                "the record's {key}, {}, is not a board of its size, as in XO./.../...",
                quoted(text)
            );
        }
        return Ok(());
    };
    game.turn = match resolver.mover(mover) {
        Some(Mover::Named(player)) => player,
        _ => start.turn_by_count(),
    };
    let stated = stated::next_board(said, start.rules())?;
    game.first_board = NextBoard::named(next).or(stated).unwrap_or(NextBoard::Any);
    game.start = start;
    stored.inspect(|_| game.skip_on_purpose());
    Ok(())
}
