//! Reads a proof from text, gzipped or not. It is a promise to stored data: add to it, but never change it.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;
use inarow::{Board, Game, LineRule, NextBoard, Player, Rules, Status};

use crate::{Answer, Link, MOST_BYTES, MOST_CELLS, MOST_NODES, Node, Place, Proof, ReadError};

const LONGEST_LINE: u64 = 1 << 17;
const MOST_SYMMETRIES: usize = 192;
/// They take twelve bytes each, and far fewer in the text.
const MOST_BRANCHES: usize = 20_000_000;

struct Lines<'a> {
    source: io::Take<Box<dyn BufRead + 'a>>,
    number: usize,
    notes: Vec<String>,
}

impl Lines<'_> {
    fn error(&self, reason: impl fmt::Display) -> ReadError {
        ReadError { line: self.number, reason: reason.to_string() }
    }

    /// The next line that is neither blank nor a comment.
    fn next(&mut self) -> Result<Option<String>, ReadError> {
        loop {
            let mut line = String::new();
            self.number += 1;
            let bytes = (&mut self.source)
                .take(LONGEST_LINE)
                .read_line(&mut line)
                .map_err(|it| self.error(it))?;
            if bytes as u64 == LONGEST_LINE
                || self.source.limit() == 0
                || self.number > 2 * MOST_NODES
            {
                return Err(self.error("the line or the text is longer than a proof's may be"));
            }
            match line.trim_start_matches('\u{feff}').trim() {
                _ if bytes == 0 => return Ok(None),
                "" => {}
                note if note.starts_with('#') => self.notes.push(note[1..].trim().into()),
                line => return Ok(Some(line.into())),
            }
        }
    }

    /// Reads the line that must come next, from the words after its first.
    fn expect<T>(
        &mut self,
        first: &str,
        read: impl FnOnce(&[&str]) -> Option<T>,
    ) -> Result<T, ReadError> {
        let line = self.next()?.unwrap_or_default();
        let words = Vec::from_iter(line.split_whitespace());
        let found = words.strip_prefix(&[first]).and_then(read);
        found.ok_or_else(|| {
            self.error(format!("a proof of this version has a valid line \"{first} …\" here"))
        })
    }
}

fn rules(words: &[&str]) -> Option<Rules> {
    let (keys, kinds) = words.split_at_checked(6)?;
    let value = |at: usize, key: &str| keys[at].strip_prefix(key)?.strip_prefix('=');
    let number = |at, key| value(at, key)?.parse().ok();
    let rules = Rules::layered(
        number(0, "layers")?,
        number(1, "rows")?,
        number(2, "cols")?,
        number(3, "k")?,
    );
    let rule = LineRule::ALL.into_iter().find(|it| Some(it.name()) == value(4, "rule"))?;
    let rules = rules.ok()?.with_rule(rule).ok()?.with_first(Player::named(value(5, "first")?)?);
    let with_kind = |rules: Rules, kind: &&str| match *kind {
        "gravity" => rules.with_gravity(true).ok(),
        "misere" => rules.with_misere(true).ok(),
        "ultimate" => rules.with_ultimate(true).ok(),
        _ => None,
    };
    kinds.iter().try_fold(rules.ok()?, with_kind).filter(|it| it.cell_count() <= MOST_CELLS)
}

fn position(words: &[&str], rules: Rules) -> Option<Game> {
    let [board, turn, next @ ..] = words else { return None };
    let board = Board::from_text(board, rules).ok().filter(|it| it.to_string() == *board)?;
    let game = Game::from_board(board, Player::named(turn)?);
    match (next, rules.ultimate()) {
        ([], false) => Some(game),
        ([next], true) => Some(game.with_next_board(NextBoard::named(next)?)),
        _ => None,
    }
}

impl Proof {
    /// Reads a proof, but does not [verify](Self::verify) it.
    ///
    /// # Errors
    /// The bytes cannot be had, are not in the format, or pass a limit.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        let mut source = BufReader::new(source);
        let source: Box<dyn BufRead> = match source.fill_buf() {
            Ok([0x1f, ..]) => Box::new(BufReader::new(MultiGzDecoder::new(source))),
            _ => Box::new(source),
        };
        let mut lines = Lines { source: source.take(MOST_BYTES), number: 0, notes: Vec::new() };
        lines.expect("inarow-proof", |words| (words == ["1"]).then_some(()))?;
        let rules = lines.expect("rules", rules)?;
        let start = lines.expect("position", |words| position(words, rules))?;
        let value = lines.expect("value", |words| {
            let values = [Status::Won(Player::X), Status::Won(Player::O), Status::Draw];
            values.into_iter().find(|it| words == [it.name()])
        })?;
        let (mut proof, mut branches) = (Self::new(&start, value), 0);
        while let Some(line) = lines.next()? {
            let added = proof.add(&Vec::from_iter(line.split_whitespace()));
            added.ok_or_else(|| {
                lines.error(
                    "this is not the next node, a symmetry or a strategy; or it names a later one",
                )
            })?;
            branches += line.matches([',', ':']).count();
            if branches > MOST_BRANCHES || proof.nodes.len() > MOST_NODES {
                return Err(lines.error("there are more nodes or branches than a proof may have"));
            }
        }
        Ok(Self { notes: lines.notes, ..proof })
    }

    fn add(&mut self, words: &[&str]) -> Option<()> {
        let cells = self.start.rules().cell_count();
        let place = |word: &str| word.parse::<Place>().ok().filter(|&it| usize::from(it) < cells);
        let node = match words {
            ["symmetry", places @ ..]
                if self.symmetries.len() < MOST_SYMMETRIES && places.len() == cells =>
            {
                self.symmetries.push(places.iter().map(|it| place(it)).collect::<Option<_>>()?);
                return Some(());
            }
            ["strategy", player, link] => {
                let link = self.link(link)?;
                return self.strategies[Player::named(player)? as usize]
                    .replace(link)
                    .is_none()
                    .then_some(());
            }
            [number, ..] if number.parse() != Ok(self.nodes.len() + 1) => return None,
            [_, "play", own, rest @ ..] => {
                Node { place: Some(place(own)?), answer: self.answer(rest, place)? }
            }
            [_, "wait", rest @ ..] => Node { place: None, answer: self.answer(rest, place)? },
            _ => return None,
        };
        self.nodes.push(node);
        Some(())
    }

    fn answer(&self, words: &[&str], place: impl Fn(&str) -> Option<Place>) -> Option<Answer> {
        if let ["pairs", pairs @ ..] = words {
            let pair = |word: &&str| {
                word.split_once('-').and_then(|it| Some([place(it.0)?, place(it.1)?]))
            };
            return pairs.iter().map(pair).collect::<Option<_>>().map(Answer::Pairing);
        }
        let (mut branches, mut default) = (Vec::new(), None);
        for word in words {
            let (replies, link) = word.split_once(':')?;
            match (replies, self.link(link)?) {
                ("*", link) if default.is_none() => default = Some(link),
                (_, link) => replies
                    .split(',')
                    .try_for_each(|it| place(it).map(|it| branches.push((it, link))))?,
            }
        }
        branches.sort_unstable();
        branches.shrink_to_fit();
        let has_no_repeats = branches.is_sorted_by(|this, that| this.0 < that.0);
        has_no_repeats.then(|| Answer::Branches(branches, default.unwrap_or_default()))
    }

    /// A link leads only to what came before, so there are no cycles.
    fn link(&self, word: &str) -> Option<Link> {
        let (node, symmetry) = word.split_once('@').unwrap_or((word, "0"));
        let link = Link { node: node.parse().ok()?, symmetry: symmetry.parse().ok()? };
        (link.node as usize <= self.nodes.len()
            && usize::from(link.symmetry) <= self.symmetries.len())
        .then_some(link)
    }
}
