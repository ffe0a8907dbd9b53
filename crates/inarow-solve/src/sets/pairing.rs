//! Pairings: disjoint pairs of cells with one in every open window, so that each mark has an answer.

use std::collections::BTreeSet;

use super::{Meter, Set, members};
use crate::budget::Halt;
use crate::chance::Dice;

/// With a higher potential, a pairing is too unlikely to look for.
pub(super) const MOST_POTENTIAL: f32 = 1.6;
/// The tightness of a window that has no room for a pair, and what it adds to use a cell that is shunned.
const UNFIT: i32 = 1000;
const SHUNNED_COST: i32 = 10;
/// On a large board the search gives up after so many steps for each window.
const STEPS_A_WINDOW: usize = 300;
/// Out of a hundred steps, so many take any pair.
const NOISE: u64 = 3;

/// How hard it is to fit a pair into a window with so many free cells.
fn tightness(cells: u32) -> i32 {
    [UNFIT, UNFIT, 40, 16, 9, 6].get(cells as usize).map_or(4, |&it| it)
}

/// The pairs for windows that need these cells, by backtracking over at most so many choices. Where it can,
/// it keeps off the `shunned` cells.
pub(super) fn on_small_board(needs: &[Set], shunned: Set, choices: &mut u32) -> Option<Vec<Set>> {
    let Some(&tightest) = needs.iter().min_by_key(|it| it.count_ones()) else {
        return Some(Vec::new());
    };
    let pairs = members(tightest)
        .flat_map(|this| members(tightest >> this >> 1).map(move |gap| (2 << gap | 1) << this));
    let change = |pair: Set, needs: Set| match needs & pair {
        0 => 0,
        both if both == pair => -tightness(needs.count_ones()),
        _ => tightness(needs.count_ones() - 1) - tightness(needs.count_ones()),
    };
    let near = Vec::from_iter(needs.iter().copied().filter(|it| it & tightest != 0));
    let mut pairs = Vec::from_iter(pairs.take(15).map(|pair| {
        (
            near.iter().map(|&it| change(pair, it)).sum::<i32>()
                + SHUNNED_COST * (pair & shunned).count_ones() as i32,
            pair,
        )
    }));
    pairs.sort_unstable();
    for (_, pair) in pairs.into_iter().filter(|it| it.0 < UNFIT / 2) {
        *choices = choices.checked_sub(1)?;
        let rest =
            Vec::from_iter(needs.iter().filter(|&it| it & pair != pair).map(|it| it & !pair));
        if let Some(mut pairs) = on_small_board(&rest, shunned, choices) {
            pairs.push(pair);
            return Some(pairs);
        }
    }
    None
}

/// The same by local search: a window with no pair takes two neighbouring cells, from whichever pairs can
/// best spare them.
pub(super) fn on_large_board(
    needs: Vec<Vec<usize>>,
    cells: usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<[usize; 2]>>, Halt> {
    if needs.iter().map(|it| (-(it.len() as f32)).exp2()).sum::<f32>() > MOST_POTENTIAL {
        return Ok(None);
    }
    let mut through = vec![Vec::new(); cells];
    needs
        .iter()
        .enumerate()
        .for_each(|(at, it)| it.iter().for_each(|&place| through[place].push(at)));
    let holding = |[this, that]: [usize; 2]| {
        Vec::from_iter(
            through[this].iter().copied().filter(|it| through[that].binary_search(it).is_ok()),
        )
    };
    let (mut partners, mut pairs_in) = (vec![None; cells], vec![0; needs.len()]);
    let (mut bare, mut dice) = (BTreeSet::from_iter(0..needs.len()), Dice(0));
    for _ in 0..STEPS_A_WINDOW * needs.len() {
        meter.count(16)?;
        let Some(&window) = bare.iter().nth(dice.below(bare.len() as u64) as usize) else { break };
        let broken = |pair: [usize; 2]| {
            Vec::from_iter(pair.into_iter().filter_map(|it| Some([it, partners[it]?])))
        };
        let count = |pair, pairs| {
            holding(pair).into_iter().filter(|&it| pairs_in[it] == pairs).count() as i64
        };
        let is_noise = dice.below(100) < NOISE;
        let gain =
            |pair| count(pair, 0) - broken(pair).into_iter().map(|it| count(it, 1)).sum::<i64>();
        let choices = needs[window].windows(2).map(|it| [it[0], it[1]]);
        let Some(pair) =
            choices.max_by_key(|&it| (if is_noise { 0 } else { gain(it) }, dice.below(1 << 16)))
        else {
            return Ok(None);
        };
        for (change, [this, that]) in broken(pair).into_iter().map(|it| (-1, it)).chain([(1, pair)])
        {
            (partners[this], partners[that]) =
                if change > 0 { (Some(that), Some(this)) } else { (None, None) };
            for at in holding([this, that]) {
                pairs_in[at] += change;
                _ = if pairs_in[at] == 0 { bare.insert(at) } else { bare.remove(&at) };
            }
        }
    }
    let pairs =
        (0..cells).filter_map(|this| Some([this, partners[this].filter(|&that| this < that)?]));
    Ok(bare.is_empty().then(|| pairs.collect()))
}
