//! `inarow._core`: the glue between Python and the Rust crates. It holds no rule of its own.

// Python shows these types through `repr`.
#![allow(missing_debug_implementations)]

mod arrays;
mod convert;
mod exam;
mod game;
mod line;
mod many;
mod patience;
mod plain;
mod proof;
mod read;
mod rules;
mod solve;
mod verdict;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::arrays::{check_guess, judge, rules_for_array};
    #[pymodule_export]
    use crate::exam::find_mistake;
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::line::winning_line;
    #[pymodule_export]
    use crate::many::{Games, canonical, legal_moves, symmetries, winning_moves, x_moves};
    #[pymodule_export]
    use crate::proof::Strategies;
    #[pymodule_export]
    use crate::read::{Records, check, replay, standings, winner};
    #[pymodule_export]
    use crate::rules::{Rules, rules_to_play};
    #[pymodule_export]
    use crate::solve::Engine;
    #[pymodule_export]
    use crate::verdict::Verdict;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
