//! An item to a record: its board or game, read under what the record states.

use inarow::{Board, Opening, Player, Rules};

use crate::board::{Attempt, Fit};
use crate::cut::{Caption, Item, Payload};
use crate::extra::{Extra, same_name};
use crate::game::{self, GameText};
use crate::marks::{Alphabet, Ballot};
use crate::options::{Order, ReadOptions};
use crate::problem::{Hint, Notes, Place, Problem};
use crate::record::{Content, Record, Stated};
use crate::resolver::{Mover, Resolver};
use crate::{problem, refuse, stated};

pub(crate) struct Decoded {
    pub record: Record,
    pub fit: Fit,
    /// The board's shape, if it was written in rows.
    pub shape: Option<(usize, usize)>,
}

/// The alphabet of an input that begins with these items.
pub(crate) fn alphabet<'a>(
    items: impl IntoIterator<Item = &'a Item>,
    options: &ReadOptions,
) -> Alphabet {
    let voted = || {
        let mut ballot = Ballot::default();
        items.into_iter().filter_map(Item::board).for_each(|board| board.vote(&mut ballot));
        ballot.decide()
    };
    options.cells.clone().map_or_else(voted, Alphabet::own)
}

pub(crate) fn decode(
    item: Item,
    alphabet: &Alphabet,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Decoded {
    let Item { line, extra: mut said, captions, payload, .. } = item;
    let (own, players) = (said.is_own_verdict().then(|| said.inner()), game::players(&said));
    let players = players.each_ref().map(Option::as_deref);
    let resolver = Resolver {
        alphabet: Some(alphabet),
        first: None,
        has_red: said.get("red").is_some(),
        players,
    };
    let mut decoder =
        Decoder { said: &said, own: own.as_ref(), options, resolver, stated: Stated::default() };
    let (mut fit, mut shape) = (Fit::None, None);
    let content = payload.and_then(|payload| {
        let rules = stated::rules(&said, options.rules, &resolver)?;
        (decoder.stated.opening, decoder.stated.first_is_given) =
            (rules.opening, rules.first.is_some());
        match payload {
            Payload::Board(text) => {
                let board;
                Attempt { board, fit, shape } = text.read(line, alphabet, options, &rules, notes);
                let board = board?;
                decoder.stated.k_is_guessed = rules.guesses_k(board.rules());
                decoder.finish_board(board, &captions, notes)
            }
            Payload::Game(text) => {
                let game =
                    decoder.read_game(text, &ReadOptions { rules, ..options.clone() }, notes);
                game.inspect(|_| fit = Fit::Plain)
            }
        }
    });
    let mut stated = decoder.stated;
    stated.colours |= alphabet.has_colours() || said.get("red").and(said.get("yellow")).is_some();
    stated.is_own = own.is_some();
    said.entries.retain(|(name, _)| content.is_err() || !same_name(name, "rules"));
    let content = content.map_err(|problem| {
        let place = problem.place();
        problem.at(Place { line: place.line.filter(|&own| own != line), ..place })
    });
    Decoded { record: Record { line, extra: said, content, stated }, fit, shape }
}

struct Decoder<'a> {
    said: &'a Extra,
    /// The inner `extra` of a verdict that inarow wrote.
    own: Option<&'a Extra>,
    options: &'a ReadOptions,
    resolver: Resolver<'a>,
    stated: Stated,
}

impl Decoder<'_> {
    fn finish_board(
        &mut self,
        board: Board,
        captions: &[Caption],
        notes: &mut Notes,
    ) -> Result<Content, Problem> {
        stated::check_size(self.said, &self.options.rules, board.rules())?;
        self.options.check_small_boards(board.rules())?;
        if self.resolver.alphabet.is_some_and(|it| it.is_in_doubt(board.codes())) {
            let cells = Hint::TheseCells(["-1", "0", "1"].map(String::from));
            refuse!(Ambiguous[cells, Hint::Cells], "the players take turns only if -1 is the empty cell");
        }
        self.stated.next_board =
            self.options.next_board.or(stated::next_board(self.said, board.rules())?);
        self.resolver.first =
            Some(board.rules().first()).filter(|_| self.stated.opening == Opening::ByRules);
        let captioned =
            captions.iter().filter_map(|caption| match self.resolver.mover(&caption.mover)? {
                Mover::Named(player) if caption.is_shared => Some(Mover::Perhaps(player)),
                mover => Some(mover),
            });
        let keyed = stated::mover(self.said, &board, &self.resolver);
        let movers = Vec::from_iter(keyed.into_iter().chain(captioned));
        match [Player::X, Player::O].map(|player| movers.contains(&Mover::Named(player))) {
            [true, false] => self.stated.turn = Some(Player::X),
            [false, true] => self.stated.turn = Some(Player::O),
            [is_both, _] => {
                let differs =
                    |mover: &Mover| *mover == Mover::Perhaps(board.turn_by_count().opponent());
                self.stated.turn_is_unclear = is_both || movers.iter().any(differs);
            }
        }
        if self.stated.turn_is_unclear {
            let note = || {
                problem!(
                    Assumed[Hint::Turn],
                    "what a record says of whose turn it is can be read in two ways"
                )
            };
            notes.routine("unclear turn", note);
        }
        self.take_claim(board.rules())?;
        Ok(Content::Board(board))
    }

    fn read_game(
        &mut self,
        text: GameText,
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Result<Content, Problem> {
        let is_bare = matches!(text, GameText::Moves(_));
        let mut game = text.read(self.said, options, notes)?;
        self.stated.k_is_guessed = is_bare && options.rules.guesses_k(game.start.rules());
        options.check_small_boards(game.start.rules())?;
        if options.order == Order::SmallBoards {
            game = game.by_small_boards();
        }
        stated::check_size(self.said, &self.options.rules, game.start.rules())?;
        self.resolver.first = Some(game.turn);
        if self.own.is_none() {
            game::take_statements(&mut game, self.said, options, &self.resolver)?;
        }
        for (name, stated) in game.players.iter_mut().zip(self.resolver.players) {
            *name = name.take().or(stated.map(String::from));
        }
        self.take_claim(game.start.rules())?;
        Ok(Content::Game(Box::new(game)))
    }

    fn take_claim(&mut self, rules: Rules) -> Result<(), Problem> {
        if let Some(name) = &self.options.claim {
            let said = self.own.filter(|extra| extra.get(name).is_some()).unwrap_or(self.said);
            let moves = self.options.claims_moves.then_some(rules);
            let (claim, colours) = stated::claim(said, name, &self.resolver, moves)?;
            (self.stated.claim, self.stated.colours) = (Some(claim), colours);
        }
        Ok(())
    }
}
