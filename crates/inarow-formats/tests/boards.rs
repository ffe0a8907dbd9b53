//! Files of boards as people save them, and what is refused.

use std::io::{self, Read, Write};

use inarow_formats::{Columns, Content, Input, Problem, ReadOptions, Reader, Subject};

const FIRST: &str = "XXX/OO./...";
const SECOND: &str = "OOO/XX./X..";

/// Each record as `line: board` or `line: error`, and the notes.
fn read(input: impl Read + Send) -> (Vec<String>, String) {
    let mut reader = Reader::new(Input::bytes(input), Subject::Boards, ReadOptions::default());
    let worded = |problem: &Problem| format!("{problem}; {:?}", problem.hints());
    let records = reader.by_ref().map(|record| match record.content {
        Ok(Content::Board(board)) => format!("{}: {board}", record.line),
        other => format!("{}: {}", record.line, worded(&other.unwrap_err())),
    });
    (
        records.collect(),
        reader.take_notes().iter().map(|note| worded(&note.problem) + "\n").collect(),
    )
}

#[track_caller]
fn assert_both_boards(text: impl AsRef<[u8]>, lines: [u64; 2], note: Option<&str>) {
    let (records, notes) = read(text.as_ref());
    assert_eq!(records, [format!("{}: {FIRST}", lines[0]), format!("{}: {SECOND}", lines[1])]);
    assert!(note.map_or(notes.is_empty(), |note| notes.contains(note)), "{notes}");
}

#[track_caller]
fn assert_refused(input: impl Read + Send, cause: &str) {
    let (records, _) = read(input);
    assert!(records.len() == 1 && records[0].contains(cause), "{records:?}");
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).and(encoder.finish()).unwrap()
}

#[test]
fn line_endings_encodings_and_gzip() {
    for ending in ["\n", "\r\n", "\r", "\r\r\n"] {
        let text = format!("\u{feff}{FIRST}{ending}{SECOND}{ending}");
        let little: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.into_bytes(), little, big] {
            assert_both_boards(gzipped(&bytes), [1, 2], None);
            assert_both_boards(bytes, [1, 2], None);
        }
    }
}

#[test]
fn gzip_files_joined_end_to_end() {
    let [first, second] = [FIRST, SECOND].map(|board| gzipped(format!("{board}\n").as_bytes()));
    assert_both_boards([first, second].concat(), [1, 2], None);
}

#[test]
fn a_cut_off_gzip_file_ends_in_an_error() {
    let bytes = gzipped(format!("{FIRST}\n").repeat(100).as_bytes());
    let (records, _) = read(&bytes[..bytes.len() - 6]);
    assert!(records.last().unwrap().contains("cannot read"), "{records:?}");
}

#[test]
fn tables_with_titles_headers_ids_and_empty_rows() {
    let (first, second) = ("x,x,x,o,o,b,b,b,b", "o,o,o,x,x,b,x,b,b");
    let header = "a3,b3,c3,a2,b2,c2,a1,b1,c1";
    assert_both_boards(format!("{header}\n{first}\n{second}"), [2, 3], Some("line 1 is skipped"));
    let titled =
        format!("Class 7,,,\n\nid,{header},name\n1,{first},\"Lee, A\"\n,,,,,,,,,,\n2,{second},Bo");
    assert_both_boards(&titled, [4, 6], Some("lines 1 to 3 are skipped"));
    assert_both_boards(titled.replace(',', ";"), [4, 6], Some("columns 2 to 10"));
    assert_both_boards(titled.replace(',', "\t"), [4, 6], Some("line 5: rows with nothing"));
    assert_both_boards(
        format!("@relation t\n@data\n{first},yes\n{second},no"),
        [3, 4],
        Some("skipped"),
    );
    assert_both_boards(
        format!("{header}\n{first}\n{header}\n{second}"),
        [2, 4],
        Some("comes again"),
    );
    assert_both_boards(
        format!("{first},\"two\nlines\"\n{second},one"),
        [1, 3],
        Some("columns 1 to 9"),
    );
    assert_both_boards(
        format!("#,{header}\n#1,{first}\n#2,{second}"),
        [2, 3],
        Some("columns 2 to 10"),
    );
    assert_both_boards(format!("id,board\n1,{FIRST}\n2,{SECOND}"), [2, 3], Some("column 2"));
}

#[test]
fn a_header_that_numbers_its_cells_gives_their_order() {
    let text = "c9,c8,c7,c6,c5,c4,c3,c2,c1\nb,b,b,b,o,o,x,x,x\nb,b,x,b,x,x,o,o,o";
    assert_both_boards(text, [2, 3], Some("order of the header's numbers"));
    let text = "a1,b1,c1,a2,b2,c2,a3,b3,c3\nx,x,x,o,o,b,b,b,b\no,o,o,x,x,b,x,b,b";
    assert_both_boards(text, [2, 3], Some("header"));
    assert_refused(&b"c1,c2,c3,c4,c5,c6,c7,c8,c9\n"[..], "no board found");
    assert_refused(&b"student,board,winner\n"[..], "no board found under the header");
}

#[test]
fn a_header_that_names_its_cells_places_gives_their_order() {
    let sorted = "bottom-left-square,bottom-middle-square,bottom-right-square,middle-left-square,\
        middle-middle-square,middle-right-square,top-left-square,top-middle-square,top-right-square";
    let words = "Lower Left,Bottom,Lower Right,Left,Centre,Right,Upper Left,Top,Upper Right";
    for header in [sorted, words, "BL,BM,BR,ML,MM,MR,TL,TM,TR"] {
        let text = format!("{header}\nb,b,b,o,o,b,x,x,x\nx,b,b,x,x,b,o,o,o");
        assert_both_boards(text, [2, 3], Some("where the header's names say"));
    }
}

#[test]
fn a_comment_above_json_lines_does_not_make_them_a_table() {
    for comment in ["```json", "# boards", "// exported today"] {
        let text = format!("{comment}\n[[1,1,1],[2,2,0],[0,0,0]]\n[[2,2,2],[1,1,0],[1,0,0]]");
        assert_both_boards(text, [2, 3], Some("comments"));
    }
}

#[test]
fn a_stray_line_above_json_lines_costs_them_nothing() {
    let (records, _) = read(&b"Loading model\n[1,1,1,2,2,0,0,0,0]\n[2,2,2,1,1,0,1,0,0]\n"[..]);
    assert_eq!(records[1..], [format!("2: {FIRST}"), format!("3: {SECOND}")]);
}

#[test]
fn an_empty_row_at_the_edge_is_not_dropped_to_make_a_smaller_board() {
    for text in ["XX/OO/", "/XO/OX", "XO \nXO \n\n", "XXX/OO/X/"] {
        assert_refused(text.as_bytes(), "[Rules]");
    }
    assert_both_boards(format!("{FIRST}/\n/{SECOND}/"), [1, 2], None);
}

#[test]
fn a_mark_that_could_be_empty_gets_a_note() {
    assert!(read("⚪⚪⚪/⚪⚫⚪/⚪⚪⚪".as_bytes()).1.contains("a white disc is read as O"));
    assert!(read(&b"bbb/brb/bbb"[..]).1.contains("b, for blue, is read as O"));
    assert_eq!(read(&b"b../.r./..r"[..]).1, "");
}

#[test]
fn an_id_is_not_taken_for_a_numbered_cell() {
    let options = ReadOptions { columns: Some(Columns::Range(1..=9)), ..ReadOptions::default() };
    let record =
        Reader::new(Input::text("1,x,x,x,o,o,b,b,b,b"), Subject::Boards, options).next().unwrap();
    assert!(record.content.unwrap_err().to_string().contains("numbered cells and other empty"));
}

#[test]
fn a_table_keeps_its_other_columns() {
    let text = "id,1,2,3,4,5,6,7,8,9,\n7,x,x,x,o,o,b,b,b,b,won\n";
    let extra = Reader::new(Input::text(text), Subject::Boards, ReadOptions::default())
        .next()
        .unwrap()
        .extra;
    assert_eq!(serde_json::to_string(&extra).unwrap(), r#"{"id":"7","column_11":"won"}"#);
}

#[test]
fn a_broken_row_costs_no_other() {
    for broken in
        ["1,1,1,2,2,0,0,0", "1,1,1,2,2,0,0,0,0,1", "1,1,1,2,\"2,0,0,0,0", "1,1,7,2,2,0,0,0,0"]
    {
        let row = "1,1,1,2,2,0,0,0,0";
        let (records, _) = read(format!("{row}\n{broken}\n{row}\n").as_bytes());
        assert_eq!([&records[0], &records[2]], [&format!("1: {FIRST}"), &format!("3: {FIRST}")]);
        assert!(records.len() == 3 && !records[1].contains('/'), "{records:?}");
    }
    let (records, _) = read(&b"[1,1,1,2,2,0,0,0,0]\n[1,1,\n[1,1,1,2,2,0,0,0,0]\n"[..]);
    assert_eq!(records[1..], ["2: a bracket is never closed; []".into(), format!("3: {FIRST}")]);
}

#[test]
fn ambiguity_names_the_flag_that_settles_it() {
    assert_refused("XO.XO.X..\n".repeat(9).as_bytes(), "[Size]");
    assert_refused(&b"XO../XO.."[..], "[Rules]");
    assert_refused(&b"[[1,2,-1],[0,0,0],[0,0,0]]"[..], "[Cells]");
    assert_refused(&b"1,1,1,2,2,0,0,0,0,1\n"[..], "[Columns");
    assert_refused(&b"[[0 0 ... 0]\n [0 0 ... 0]]"[..], "left out");
    assert_refused(&b"\n\n"[..], "no board found");
}

#[test]
fn a_square_table_longer_than_the_look_ahead_is_refused() {
    let row = format!("{}x\n", "b,".repeat(783));
    assert_refused(row.repeat(784).as_bytes(), "784×784 or a board each; [Size]");
    assert_eq!(read(row.repeat(790).as_bytes()).0.len(), 790);
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_refused(io::repeat(b'X'), "limit of 64 MiB");
    assert_refused(io::repeat(b'[').take(1_000_000), "limit of 16");
    assert_refused(".".repeat(4097).chars().map(|_| "X/").collect::<String>().as_bytes(), "4096");
    assert_refused("x,".repeat(2_000_000).as_bytes(), "limit of 1048576 columns");
}
