//! Results that users may have stored. Add to these samples, but never change one.
#![cfg(feature = "serde")]

use inarow::{Cell, Player, Status};
use inarow_solve::{Analysis, Missed, ReviewedMove, Solution};

const X_WINS: [u8; 8] = *b"\x01\x06x_wins";

#[test]
fn a_solution_opens_with_or_without_its_variation() {
    let first = r#"{"value":"x_wins","plies":1,"best":[0,2],"forcing":[[0,2]],"options":null}"#;
    let third = r#"{"value":"x_wins","plies":null,"best":[0,2],"forcing":null,"options":null,"variation":[[0,2]]}"#;
    let [old, new]: [Solution; 2] = [first, third].map(|text| serde_json::from_str(text).unwrap());
    assert_eq!((old.value, &old.forcing), (Some(Status::Won(Player::X)), &new.variation));
    assert_eq!(serde_json::to_string(&new).unwrap(), third);
    let packed: Solution =
        postcard::from_bytes(&[&X_WINS[..], &[1, 1, 1, 0, 2, 1, 1, 0, 2, 0]].concat()).unwrap();
    assert_eq!(
        (packed.plies, packed.best, packed.forcing),
        (Some(1), Some(Cell::new(0, 2)), old.forcing)
    );
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&new).unwrap()), Ok(new));
}

#[test]
fn a_reviewed_move_opens_with_or_without_decisive() {
    let first = r#"{"move":2,"player":"o","cell":[0,1],"before":null,"after":"x_wins","best":null,"blunder":null,"missed":"block"}"#;
    let third = first.replace('}', r#","decisive":true}"#);
    let [old, new]: [ReviewedMove; 2] =
        [first, &third].map(|text| serde_json::from_str(text).unwrap());
    assert_eq!((old.missed, old.decisive, new.decisive), (Some(Missed::Block), false, true));
    assert_eq!(serde_json::to_string(&new).unwrap(), third);
    assert_eq!(
        postcard::from_bytes(&[&[2, 1, 1, 0, 1, 0][..], &X_WINS, &[0, 0, 1, 1]].concat()),
        Ok(old)
    );
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&new).unwrap()), Ok(new));
}

#[test]
fn an_analysis_opens() {
    let text = r#"{"chance":0.625,"candidates":[{"cell":[0,2],"chance":1.0,"value":"x_wins","line":[[0,2]]}],"depth":3,"nodes":70}"#;
    let analysis: Analysis = serde_json::from_str(text).unwrap();
    assert_eq!(
        (analysis.chance, analysis.candidates[0].value),
        (0.625, Some(Status::Won(Player::X)))
    );
    assert_eq!(serde_json::to_string(&analysis).unwrap(), text);
    let packed = [
        &0.625_f64.to_le_bytes()[..],
        &[1, 0, 2],
        &1_f64.to_le_bytes(),
        &X_WINS,
        &[1, 0, 2, 3, 70],
    ];
    assert_eq!(postcard::from_bytes(&packed.concat()), Ok(analysis));
}
