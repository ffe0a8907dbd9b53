//! A proof as text. The format is a promise to stored data: add to it, but never change it.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use flate2::{Compression, write::GzEncoder};
use inarow::{NextBoard, Player};
use inarow_proof::{Answer, Link, Node, Place, Proof};

fn link_text(link: Link) -> String {
    match link.symmetry {
        0 => link.node.to_string(),
        symmetry => format!("{}@{symmetry}", link.node),
    }
}

fn joined(places: impl Iterator<Item = Place>, between: &str) -> String {
    Vec::from_iter(places.map(|it| it.to_string())).join(between)
}

pub(crate) fn node_text(node: &Node) -> String {
    let mut text = node.place.map_or("wait".into(), |place| format!("play {place}"));
    match &node.answer {
        Answer::Branches(branches, default) => {
            let mut branches = branches.clone();
            branches.sort_by_key(|it| it.1);
            for group in branches.chunk_by(|this, that| this.1 == that.1) {
                text += &format!(
                    " {}:{}",
                    joined(group.iter().map(|it| it.0), ","),
                    link_text(group[0].1)
                );
            }
            text.extend(
                (*default != Link::default()).then(|| format!(" *:{}", link_text(*default))),
            );
        }
        Answer::Pairing(pairs) => {
            text += " pairs";
            text.extend(pairs.iter().map(|[this, that]| format!(" {this}-{that}")));
        }
    }
    text
}

/// The whole text.
pub fn text(proof: &Proof) -> String {
    let (rules, (board, turn)) = (proof.start.rules(), proof.start.start());
    let (layers, rows, cols, k) = (rules.layers(), rules.rows(), rules.cols(), rules.k());
    let mut text = format!("inarow-proof 1\nrules layers={layers} rows={rows} cols={cols} k={k}");
    text += &format!(" rule={} first={}", rules.rule().name(), rules.first().name());
    let kinds = [
        (rules.gravity(), " gravity"),
        (rules.misere(), " misere"),
        (rules.ultimate(), " ultimate"),
    ];
    text.extend(kinds.iter().filter(|it| it.0).map(|it| it.1));
    text += &format!("\nposition {board} {}", turn.name());
    match proof.start.first_board() {
        NextBoard::Only(small) => text += &format!(" {small}"),
        _ => text.extend(rules.ultimate().then_some(" any")),
    }
    text += &format!("\nvalue {}\n", proof.value.name());
    text.extend(
        proof.symmetries.iter().map(|it| format!("symmetry {}\n", joined(it.iter().copied(), " "))),
    );
    text.extend(
        (1..).zip(&proof.nodes).map(|(number, node)| format!("{number} {}\n", node_text(node))),
    );
    for (player, link) in [Player::X, Player::O].into_iter().zip(proof.strategies) {
        text.extend(link.map(|link| format!("strategy {} {}\n", player.name(), link_text(link))));
    }
    text.extend(proof.notes.iter().map(|note| format!("# {note}\n")));
    text
}

/// Writes a file, gzipped if its name ends in `.gz`. An old one is replaced only once the new one is whole.
pub fn save(proof: &Proof, path: &Path) -> io::Result<()> {
    let mut bytes = text(proof).into_bytes();
    if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz")) {
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&bytes)?;
        bytes = packed.finish()?;
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is no plain file"));
    }
    let part = path.with_added_extension(format!("{}.part", std::process::id()));
    let written = File::create_new(&part)
        .and_then(|mut file| file.write_all(&bytes).and_then(|()| file.sync_all()));
    written
        .and_then(|()| std::fs::rename(&part, &path))
        .inspect_err(|_| _ = std::fs::remove_file(&part))
}
