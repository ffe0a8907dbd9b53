//! Many games, stepped at once.
//!
//! The marks of all games lie in one array of two planes a cell. Every step hands each game to its other
//! player, so the planes are never swapped in place: one flag says which is the mover's, and a game that
//! does not change hands swaps its own.

mod nine;
mod step;
mod word;

use alloc::{vec, vec::Vec};

use super::moves::fill_legal;
use super::{BatchError, Codes, check_bytes, check_length};
use crate::ultimate::Ultimate;
use crate::{Board, Fault, NextBoard, Player, Rules};
use nine::Nine;
use word::{Word, WordRules};

/// The cells and the actions of one game.
type Sizes = (usize, usize);

/// What [`VectorEnv::step`] does with an action that is in range but not legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Illegal {
    /// The step is an error, and changes no game.
    #[default]
    Raise,
    /// The player who took it loses.
    Lose,
}

/// Why a [`VectorEnv`] refused. No game has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EnvError {
    /// The games have more cells than [`VectorEnv::MAX_CELLS`].
    #[error("the games may have at most {} cells between them", VectorEnv::MAX_CELLS)]
    TooLarge,
    /// There is not one action for each game.
    #[error("there are {games} games, but {actions} actions")]
    #[non_exhaustive]
    Count {
        /// The number of games.
        games: usize,
        /// The number of actions.
        actions: usize,
    },
    /// An action is out of range or not legal. This is the first such.
    #[error("game {game}: action {action} is refused: {reason}")]
    #[non_exhaustive]
    Action {
        /// The game, from zero.
        game: usize,
        /// Its action.
        action: i64,
        /// What is wrong with it.
        reason: crate::MoveError,
    },
    /// The boards to start from are of the wrong length, or hold a wrong byte.
    #[error(transparent)]
    Boards(#[from] BatchError),
    /// Under gravity, a board to start from has a mark above an empty cell.
    #[error("board {game}: {fault}")]
    #[non_exhaustive]
    Start {
        /// The game, from zero.
        game: usize,
        /// The mark.
        fault: Fault,
    },
    /// There is not enough memory for so many games.
    #[error("there is not enough memory for the games")]
    OutOfMemory,
}

/// Many games under the same rules, for training agents. Its arrays have pgx's names.
///
/// ```
/// use inarow::{Rules, batch::VectorEnv};
///
/// let mut env = VectorEnv::new(Rules::CONNECT_FOUR, 2)?;
/// for actions in [[0, 1], [1, 1], [0, 2], [1, 2], [0, 3], [1, 3], [0, 5]] {
///     env.step(&actions)?;
/// }
/// assert_eq!((env.terminated(), env.rewards()), (&[true, false][..], &[[1.0, -1.0], [0.0, 0.0]][..]));
/// assert_eq!(env.current_player(), [0, 1]); // The first game has begun again.
/// # Ok::<(), inarow::batch::EnvError>(())
/// ```
#[derive(Clone, Debug)]
pub struct VectorEnv {
    rules: Rules,
    autoreset: bool,
    illegal: Illegal,
    planes: Vec<[bool; 2]>,
    /// Whether the second plane is the mover's.
    swapped: bool,
    mask: Vec<bool>,
    players: Vec<u8>,
    rewards: Vec<[f32; 2]>,
    terminated: Vec<bool>,
    /// The game is over and has not begun again.
    pub(crate) ended: Vec<bool>,
    /// Each game's last finished position, and the plane that was X's.
    final_planes: Vec<[bool; 2]>,
    final_x: Vec<bool>,
    /// A second copy of the marks, where a board fits in a word.
    word_rules: Option<WordRules>,
    words: Vec<Word>,
    /// Tic-tac-toe has these in place of words.
    nines: Vec<Nine>,
    /// In ultimate, each game's small boards.
    pub(crate) ultimates: Vec<Ultimate>,
    scratch: Board,
}

impl VectorEnv {
    /// The most cells that all the games may have between them.
    pub const MAX_CELLS: usize = 1 << 30;

    /// `games` empty boards, with [autoreset](Self::with_autoreset).
    ///
    /// # Errors
    /// They have more than [`MAX_CELLS`](Self::MAX_CELLS) cells, or do not fit in memory.
    pub fn new(rules: Rules, games: usize) -> Result<Self, EnvError> {
        let cells = games
            .checked_mul(rules.cell_count())
            .filter(|&cells| cells <= Self::MAX_CELLS)
            .ok_or(EnvError::TooLarge)?;
        let is_nine = rules.is_three_by_three() && !rules.gravity();
        let word_rules = WordRules::new(rules).filter(|_| !is_nine);
        Ok(Self {
            rules,
            autoreset: true,
            illegal: Illegal::Raise,
            planes: filled([false; 2], cells)?,
            swapped: false,
            mask: filled(true, games * rules.action_count())?,
            players: filled(rules.first() as u8, games)?,
            rewards: filled([0.0; 2], games)?,
            terminated: filled(false, games)?,
            ended: filled(false, games)?,
            final_planes: filled([false; 2], cells)?,
            final_x: filled(false, games)?,
            word_rules,
            words: filled(Word::default(), if word_rules.is_some() { games } else { 0 })?,
            nines: filled(Nine::default(), if is_nine { games } else { 0 })?,
            ultimates: filled(Ultimate::default(), if rules.ultimate() { games } else { 0 })?,
            scratch: Board::new(rules),
        })
    }

    /// With autoreset, the step that ends a game gives its rewards and `terminated` along with the next
    /// game's observation, mask and player. Without, an ended game ignores its action, earns nothing
    /// more, and has a mask that is all true.
    #[must_use]
    pub fn with_autoreset(self, autoreset: bool) -> Self {
        Self { autoreset, ..self }
    }

    /// The same with another answer to an illegal action.
    #[must_use]
    pub fn with_illegal(self, illegal: Illegal) -> Self {
        Self { illegal, ..self }
    }

    /// The rules of every game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// See [`with_autoreset`](Self::with_autoreset).
    pub fn autoreset(&self) -> bool {
        self.autoreset
    }

    /// See [`with_illegal`](Self::with_illegal).
    pub fn illegal(&self) -> Illegal {
        self.illegal
    }

    /// For each game and each cell in reading order: whether the mover has it, and the opponent.
    pub fn observation(&self) -> Vec<[bool; 2]> {
        let mut out = vec![[false; 2]; self.planes.len()];
        self.write_observation(&mut out);
        out
    }

    /// Writes as much of the [observation](Self::observation) as `out` has room for.
    pub fn write_observation(&self, out: &mut [[bool; 2]]) {
        let count = out.len().min(self.planes.len());
        if !self.swapped {
            return out[..count].copy_from_slice(&self.planes[..count]);
        }
        fearless_simd::dispatch!(super::best_level(), _ => {
            for (out, planes) in out.iter_mut().zip(&self.planes) {
                *out = [planes[1], planes[0]];
            }
        })
    }

    /// For each game and each [action](Rules::action), whether it may be taken.
    pub fn legal_action_mask(&self) -> &[bool] {
        &self.mask
    }

    /// Who moves in each game: 0 for X, 1 for O.
    pub fn current_player(&self) -> &[u8] {
        &self.players
    }

    /// X's and O's reward for the last step: ±1 if it won, else 0.
    pub fn rewards(&self) -> &[[f32; 2]] {
        &self.rewards
    }

    /// Whether each game ended on the last step or, without autoreset, before it.
    pub fn terminated(&self) -> &[bool] {
        &self.terminated
    }

    /// The boards end to end: 0 empty, 1 X, 2 O.
    pub fn boards(&self) -> Vec<u8> {
        self.codes(&self.planes, |game| self.x_plane(game))
    }

    /// The same for the position in which each game last ended; empty if it never has.
    pub fn final_boards(&self) -> Vec<u8> {
        self.codes(&self.final_planes, |game| self.final_x[game])
    }

    fn codes(&self, planes: &[[bool; 2]], x_plane: impl Fn(usize) -> bool) -> Vec<u8> {
        let mut codes = vec![0; planes.len()];
        let size = self.rules.cell_count();
        for (game, (codes, planes)) in codes.chunks_mut(size).zip(planes.chunks(size)).enumerate() {
            fill_codes(codes, planes, x_plane(game));
        }
        codes
    }

    /// Whether X's marks are in the second plane.
    fn x_plane(&self, game: usize) -> bool {
        self.swapped != (self.players[game] == 1)
    }

    /// Empties every board.
    pub fn reset(&mut self) {
        (0..self.players.len()).for_each(|game| self.restart(game, self.sizes()));
        self.rewards.fill([0.0; 2]);
        self.terminated.fill(false);
    }

    /// Starts from `cells`, a board for each game, with the player to move whose
    /// [turn](Board::turn_by_count) it is. A finished board counts as a game that has ended.
    ///
    /// # Errors
    /// The wrong length, a byte that is none of the codes, a mark that floats, or an
    /// ultimate board that is not empty.
    pub fn reset_to(&mut self, cells: &[u8], codes: Codes) -> Result<(), EnvError> {
        if self.rules.ultimate() && cells.iter().any(|&byte| codes.digit(byte) != 0) {
            return Err(BatchError::NextBoard.into());
        }
        self.set_up(cells, codes, |_, board| (board.turn_by_count(), NextBoard::Any))
    }

    pub(crate) fn set_up(
        &mut self,
        cells: &[u8],
        codes: Codes,
        mover: impl Fn(usize, &Board) -> (Player, NextBoard),
    ) -> Result<(), EnvError> {
        let (rules, size) = (self.rules, self.rules.cell_count());
        check_length(rules, cells.len(), self.players.len())?;
        check_bytes(rules, cells, codes)?;
        for (game, cells) in cells.chunks(size).enumerate().filter(|_| rules.gravity()) {
            codes.fill(&mut self.scratch, cells);
            self.scratch.floating_mark().map_or(Ok(()), |cell| {
                Err(EnvError::Start { game, fault: Fault::Floating { cell } })
            })?;
        }
        self.reset();
        for (game, cells) in cells.chunks(size).enumerate() {
            codes.fill(&mut self.scratch, cells);
            let (mut mover, next) = mover(game, &self.scratch);
            let (mask, ended) = (
                &mut self.mask[game * rules.action_count()..][..rules.action_count()],
                self.scratch.status().is_over(),
            );
            if let Some(ultimate) = self.ultimates.get_mut(game).filter(|_| !ended) {
                *ultimate = Ultimate::of(&self.scratch);
                ultimate.send(next);
                fill_ultimate(ultimate, mask);
            } else if !ended {
                mover = fill_or_pass(&self.scratch, mover, mask);
            }
            (self.players[game], self.ended[game], self.terminated[game]) =
                (mover as u8, ended, ended);
            let order = if self.x_plane(game) { [2, 1] } else { [1, 2] };
            for (plane, &code) in self.planes[game * size..].iter_mut().zip(&self.scratch.codes) {
                *plane = order.map(|wanted| code == wanted);
            }
            if let Some(word_rules) = &self.word_rules {
                self.words[game] = word_rules.word_of(&self.scratch, mover);
            } else if let Some(nine) = self.nines.get_mut(game) {
                *nine = Nine::of(&self.scratch, mover);
            }
        }
        Ok(())
    }

    /// Puts back what a stored environment last reported.
    #[cfg(feature = "serde")]
    pub(crate) fn restore(
        &mut self,
        ended: Vec<bool>,
        terminated: Vec<bool>,
        rewards: Vec<[f32; 2]>,
        final_boards: &[u8],
    ) {
        let masks = self.mask.chunks_mut(self.rules.action_count());
        masks.zip(&ended).filter(|(_, ended)| **ended).for_each(|(mask, _)| mask.fill(true));
        self.final_planes = final_boards.iter().map(|&code| [code == 1, code == 2]).collect();
        (self.ended, self.terminated, self.rewards) = (ended, terminated, rewards);
    }

    fn sizes(&self) -> Sizes {
        (self.rules.cell_count(), self.rules.action_count())
    }

    #[inline(always)]
    fn restart(&mut self, game: usize, (size, count): Sizes) {
        self.planes[game * size..][..size].fill([false; 2]);
        self.mask[game * count..][..count].fill(true);
        (self.players[game], self.ended[game]) = (self.rules.first() as u8, false);
        if let Some(nine) = self.nines.get_mut(game) {
            *nine = Nine::default();
        } else if let Some(word) = self.words.get_mut(game) {
            *word = Word::default();
        } else if let Some(ultimate) = self.ultimates.get_mut(game) {
            *ultimate = Ultimate::default();
        }
    }
}

/// Fills the mask of an unfinished board, and says whose it is: the other player's if `mover` has no move.
fn fill_or_pass(board: &Board, mover: Player, mask: &mut [bool]) -> Player {
    fill_legal(board, || mover, mask);
    if mask.contains(&true) {
        return mover;
    }
    fill_legal(board, || mover.opponent(), mask);
    mover.opponent()
}

fn fill_codes(codes: &mut [u8], planes: &[[bool; 2]], x_plane: bool) {
    let [first, second] = if x_plane { [2, 1] } else { [1, 2] };
    let code = |is_set: bool, code: u8| u8::from(is_set).wrapping_neg() & code;
    fearless_simd::dispatch!(super::best_level(), _ => {
        for (out, planes) in codes.iter_mut().zip(planes) {
            *out = code(planes[0], first) | code(planes[1], second);
        }
    })
}

fn filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>, EnvError> {
    let mut all = Vec::new();
    all.try_reserve_exact(count).map_err(|_| EnvError::OutOfMemory)?;
    all.resize(count, value);
    Ok(all)
}

fn fill_ultimate(ultimate: &Ultimate, mask: &mut [bool]) {
    let cells = ultimate.legal_cells().to_le_bytes();
    for (mask, byte) in mask.chunks_mut(8).zip(cells) {
        mask.iter_mut().zip(0..).for_each(|(legal, bit)| *legal = byte >> bit & 1 == 1);
    }
}
