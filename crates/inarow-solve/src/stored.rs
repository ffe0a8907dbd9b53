//! The serde forms. They are a promise to stored data: add to them, but never change them.
//!
//! A binary format cannot leave out a field, so there the later fields travel inside the first ones.

use inarow::{Cell, Player, Status};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Missed, MoveValue, ReviewedMove, Solution};

/// In `forcing`, it stands before a variation that is not forcing.
const NO_CELL: Cell = Cell::new(u16::MAX as usize, 0);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Solution", rename = "Solution")]
struct ReadableSolution {
    value: Option<Status>,
    plies: Option<usize>,
    best: Option<Cell>,
    forcing: Option<Vec<Cell>>,
    options: Option<Vec<MoveValue>>,
    #[serde(default)]
    variation: Option<Vec<Cell>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Solution")]
struct PackedSolution {
    value: Option<Status>,
    plies: Option<usize>,
    best: Option<Cell>,
    forcing: Option<Vec<Cell>>,
    options: Option<Vec<MoveValue>>,
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return ReadableSolution::serialize(self, serializer);
        }
        let Self { value, plies, best, forcing, options, variation } = self.clone();
        let forcing = forcing.or_else(|| Some([vec![NO_CELL], variation?].concat()));
        PackedSolution { value, plies, best, forcing, options }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return ReadableSolution::deserialize(deserializer);
        }
        let PackedSolution { value, plies, best, forcing, options } =
            Deserialize::deserialize(deserializer)?;
        let variation =
            forcing.as_ref().map(|line| line.strip_prefix(&[NO_CELL]).unwrap_or(line).to_vec());
        Ok(Self {
            value,
            plies,
            best,
            forcing: forcing.filter(|line| line.first() != Some(&NO_CELL)),
            options,
            variation,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ReviewedMove", rename = "ReviewedMove")]
struct ReadableMove {
    #[serde(rename = "move")]
    number: usize,
    player: Player,
    cell: Option<Cell>,
    before: Option<Status>,
    after: Option<Status>,
    best: Option<Cell>,
    blunder: Option<bool>,
    missed: Option<Missed>,
    #[serde(default)]
    decisive: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "ReviewedMove")]
struct PackedMove {
    #[serde(rename = "move")]
    number: usize,
    player: Player,
    cell: Option<Cell>,
    before: Option<Status>,
    after: Option<Status>,
    best: Option<Cell>,
    blunder: Option<bool>,
    missed: Option<PackedMissed>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Missed", rename_all = "lowercase")]
enum PackedMissed {
    Win,
    Block,
    Decisive(Option<Missed>),
}

impl Serialize for ReviewedMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return ReadableMove::serialize(self, serializer);
        }
        let Self { number, player, cell, before, after, best, blunder, missed, decisive } = *self;
        let missed = match missed {
            _ if decisive => Some(PackedMissed::Decisive(missed)),
            Some(Missed::Win) => Some(PackedMissed::Win),
            Some(Missed::Block) => Some(PackedMissed::Block),
            None => None,
        };
        PackedMove { number, player, cell, before, after, best, blunder, missed }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ReviewedMove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return ReadableMove::deserialize(deserializer);
        }
        let PackedMove { number, player, cell, before, after, best, blunder, missed } =
            Deserialize::deserialize(deserializer)?;
        let (missed, decisive) = match missed {
            Some(PackedMissed::Decisive(missed)) => (missed, true),
            Some(PackedMissed::Win) => (Some(Missed::Win), false),
            Some(PackedMissed::Block) => (Some(Missed::Block), false),
            None => (None, false),
        };
        Ok(Self { number, player, cell, before, after, best, blunder, missed, decisive })
    }
}
