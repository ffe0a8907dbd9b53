//! What a proof means, with no short cuts: its strategies against every legal reply, and minimax.

use std::collections::{HashMap, HashSet};

use inarow::{Cell, Game, LineRule, Player, Status};
use inarow_proof::{Answer, Link, Proof};

struct Walk<'a> {
    proof: &'a Proof,
    holder: Player,
    passed: HashSet<(u64, u32, Vec<Cell>)>,
}

pub fn holds(proof: &Proof) -> bool {
    let view = Vec::from_iter(proof.start.rules().cells());
    let holders =
        [Player::X, Player::O].into_iter().filter(|&it| proof.value != Status::Won(it.opponent()));
    holders.into_iter().all(|holder| {
        let mut walk = Walk { proof, holder, passed: HashSet::new() };
        proof.strategies[holder as usize].is_some_and(|link| walk.follow(&proof.start, link, &view))
    })
}

/// The position after a move, or after a pass that is forced.
fn after(game: &Game, cell: Option<Cell>) -> Option<Game> {
    let mut next = game.clone();
    match cell {
        Some(cell) => next.play(cell).ok()?,
        None => next.pass().ok().filter(|_| game.legal_moves().count() == 0)?,
    };
    Some(next)
}

fn moves(game: &Game) -> Vec<Option<Cell>> {
    let moves = Vec::from_iter(game.legal_moves().map(Some));
    if moves.is_empty() { vec![None] } else { moves }
}

impl Walk<'_> {
    fn ends_well(&self, game: &Game) -> bool {
        [self.proof.value, Status::Won(self.holder)].contains(&game.status())
    }

    fn follow(&mut self, game: &Game, link: Link, view: &[Cell]) -> bool {
        let Some(mover) = game.turn() else { return self.ends_well(game) };
        if mover == self.holder && game.winning_moves(mover).count() > 0 {
            return true;
        }
        let Some(node) = self.proof.nodes.get((link.node as usize).wrapping_sub(1)) else {
            return false;
        };
        let view = match link.symmetry {
            0 => view.to_vec(),
            at => self.proof.symmetries[usize::from(at) - 1]
                .iter()
                .map(|&it| view[usize::from(it)])
                .collect(),
        };
        if !self.passed.insert((game.position_hash(), link.node, view.clone())) {
            return true;
        }
        let next = match node.place {
            _ if mover == self.holder => after(game, node.place.map(|it| view[usize::from(it)])),
            place => place.is_none().then(|| game.clone()),
        };
        next.is_some_and(|next| self.answer(&next, &node.answer, &view))
    }

    fn answer(&mut self, game: &Game, answer: &Answer, view: &[Cell]) -> bool {
        match answer {
            _ if game.turn().is_none() => self.ends_well(game),
            Answer::Branches(branches, default) => moves(game).into_iter().all(|reply| {
                let branch = branches.iter().find(|it| Some(view[usize::from(it.0)]) == reply);
                self.follow(&after(game, reply).unwrap(), branch.map_or(*default, |it| it.1), view)
            }),
            Answer::Pairing(pairs) => self.is_pairing(
                game,
                &Vec::from_iter(pairs.iter().map(|it| it.map(|it| view[usize::from(it)]))),
            ),
        }
    }

    fn is_pairing(&self, game: &Game, pairs: &[[Cell; 2]]) -> bool {
        let (rules, board) = (game.rules(), game.board());
        let empty = HashSet::<Cell>::from_iter(
            pairs.concat().into_iter().filter(|&it| board.get(it).is_none()),
        );
        let is_spoiled = |start, way| {
            let line =
                Vec::from_iter((0..rules.k() as isize).map_while(|it| rules.step(start, way, it)));
            line.len() < rules.k()
                || line.iter().any(|&it| board.get(it) == Some(self.holder))
                || pairs.iter().any(|pair| pair.iter().all(|it| line.contains(it)))
        };
        self.proof.value == Status::Draw
            && !(rules.gravity() || rules.misere() || rules.ultimate())
            && (rules.rule(), self.holder) != (LineRule::Renju, Player::X)
            && empty.len() == 2 * pairs.len()
            && rules
                .cells()
                .all(|start| rules.directions().iter().all(|&way| is_spoiled(start, way)))
    }
}

pub fn minimax(game: &Game, known: &mut HashMap<u64, Status>) -> Status {
    let Some(mover) = game.turn() else { return game.status() };
    if !known.contains_key(&game.position_hash()) {
        let mut value = Status::Won(mover.opponent());
        for next in moves(game).into_iter().filter_map(|it| after(game, it)) {
            match minimax(&next, known) {
                Status::Won(winner) if winner != mover => {}
                better => value = better,
            }
            if value == Status::Won(mover) {
                break;
            }
        }
        known.insert(game.position_hash(), value);
    }
    known[&game.position_hash()]
}
