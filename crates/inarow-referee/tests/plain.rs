//! The marks that a front end may take without the reader mean to the reader what their table says.

use inarow_referee::{Input, PLAIN_MARKS, ReadOptions, Referee, Subject, is_plain};

#[test]
fn every_three_marks_of_one_coding() {
    let pairs = PLAIN_MARKS.iter().flat_map(|a| PLAIN_MARKS.iter().map(move |b| [a, b]));
    let triples = pairs.flat_map(|[a, b]| PLAIN_MARKS.iter().map(move |c| [a, b, c]));
    for marks in triples.filter(|[a, b, c]| a.codings & b.codings & c.codings != 0) {
        let row = marks.map(|mark| mark.json).join(",");
        for text in [format!("[{row},{row},{row}]"), format!("[[{row}],[{row}],[{row}]]")] {
            let mut referee =
                Referee::new(Input::text(&text), Subject::Boards, ReadOptions::default());
            let codes = marks.map(|it| it.code).repeat(3);
            let codings = marks.iter().fold(u8::MAX, |all, it| all & it.codings);
            let read = referee.only().ok().map(|it| it.board().codes().to_vec());
            assert_eq!(read, is_plain(codings, &codes).then_some(codes), "{text}");
        }
    }
}
