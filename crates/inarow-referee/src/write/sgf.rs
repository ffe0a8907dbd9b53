//! A game as SGF. What SGF has no word for goes in private properties, which other programs skip:
//! `XK` for a k other than five, `XG` for gravity, `XM` for misère, `XF` where O moves first, and `XC` for a
//! refused move that named a column. What the
//! solver found goes in comments and variations, and the main line stays the game that was played.

use std::io::{self, Write};

use inarow::{Cell, LineRule, Player, Rules, Status};
use inarow_formats::{Action, End, SGF_LETTERS, is_control, spell_out};

use crate::verdict::Verdict;

fn colour(player: Player) -> char {
    ['B', 'W'][player as usize]
}

fn point(cell: Cell) -> String {
    let [col, row] = [cell.col, cell.row].map(|index| char::from(SGF_LETTERS[index]));
    format!("[{col}{row}]")
}

fn text(name: &str) -> String {
    spell_out(name, is_control).replace('\\', "\\\\").replace(']', "\\]")
}

/// The value of a refused move. A point that SGF cannot name is written as its last, `ZZ`; and a pass
/// is marked as a bad move, which tells it from a turn that was skipped on purpose.
fn refused_value(action: Action, rules: Rules) -> String {
    let cell = match action {
        Action::Pass | Action::Skip => return "[]BM[1]".into(),
        Action::Column(col) => {
            return format!("{}XC[{col}]", refused_value(Action::Cell { row: 0, col }, rules));
        }
        _ => action.cell(rules),
    };
    // `tt` is a pass on a small board.
    let is_pass = |cell: Cell| cell == Cell::new(19, 19) && rules.rows().max(rules.cols()) <= 19;
    let named = cell.filter(|&cell| cell.row.max(cell.col) < SGF_LETTERS.len() && !is_pass(cell));
    named.map_or("[ZZ]".into(), point)
}

impl Verdict {
    /// Writes the game as one SGF tree: its rules, players and result, any set-up stones, the moves,
    /// and last the move that was refused. A bare board is all set-up stones.
    pub fn write_sgf(&self, out: &mut impl Write) -> io::Result<()> {
        let (rules, replay) = (self.rules(), self.replay());
        if !rules.is_flat() {
            let game = if rules.ultimate() { "ultimate" } else { "a 3-D game" };
            return Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                format!("SGF has no form for {game}; write JSON"),
            ));
        }
        super::check_size(rules, SGF_LETTERS.len(), "SGF")?;
        let (start, mut turn) = self.game().start();
        let rule = if rules.rule() == LineRule::Exact { "standard" } else { rules.rule().name() };
        let mut root = match (rules.cols(), rules.rows()) {
            (cols, rows) if cols == rows => format!("(;GM[4]FF[4]CA[UTF-8]SZ[{cols}]"),
            (cols, rows) => format!("(;GM[4]FF[4]CA[UTF-8]SZ[{cols}:{rows}]"),
        };
        root.extend((!self.rule_is_assumed()).then(|| format!("RU[{rule}]")));
        root.extend((rules.k() != 5).then(|| format!("XK[{}]", rules.k())));
        root.extend(rules.gravity().then_some("XG[1]"));
        root.extend(rules.misere().then_some("XM[1]"));
        root.extend((rules.first() == Player::O).then_some("XF[W]"));
        for player in [Player::X, Player::O] {
            root.extend(
                self.player_name(player).map(|name| format!("P{}[{}]", colour(player), text(name))),
            );
        }
        let refused = self.fault.as_ref().and_then(|fault| fault.refused);
        let reason = match replay.and_then(|replay| replay.reason) {
            Some(End::Resignation) => "R",
            Some(End::Time) => "T",
            Some(End::Forfeit) => "F",
            // Without the move that lost, only the result can show it.
            _ if self.end() == Some(End::Forbidden) && refused.is_none() => "F",
            _ => "",
        };
        match replay.and_then(|replay| replay.result).unwrap_or(self.status) {
            Status::Won(winner) => root += &format!("RE[{}+{reason}]", colour(winner)),
            Status::Draw => root += "RE[0]",
            _ => {}
        }
        let mut is_set_up = false;
        for player in [Player::X, Player::O] {
            let own = rules.cells().filter(|&cell| start.get(cell) == Some(player));
            let points = String::from_iter(own.map(point));
            is_set_up |= !points.is_empty();
            root.extend((!points.is_empty()).then(|| format!("\nA{}{points}", colour(player))));
        }
        root.extend((is_set_up || turn == Player::O).then(|| format!("PL[{}]", colour(turn))));
        out.write_all(root.as_bytes())?;
        let played = self
            .history()
            .into_iter()
            .flatten()
            .map(|cell| (None, cell.map_or("[]".into(), point)));
        let refused = refused.map(|it| (Some(it.player), refused_value(it.action(), rules)));
        let (findings, mut alternatives) = (self.findings(), Vec::new());
        let comment = |number: Option<usize>| {
            let said = findings.iter().filter(|it| it.number == number).map(|it| text(&it.text));
            said.reduce(|all, it| format!("{all} {it}")).map(|it| format!("C[{it}]"))
        };
        for (index, (player, point)) in played.chain(refused).enumerate() {
            let (player, comment) = (colour(player.unwrap_or(turn)), comment(Some(index + 1)));
            let better = self.better_move(index).filter(|_| comment.is_some());
            alternatives.extend(better.map(|cell| format!(")(;{player}{})", self::point(cell))));
            let opening = if better.is_some() {
                "\n("
            } else if index % 12 == 0 {
                "\n"
            } else {
                ""
            };
            write!(out, "{opening};{player}{point}{}", comment.unwrap_or_default())?;
            turn = turn.opponent();
        }
        if let Some(comment) = comment(None) {
            out.write_all(self.last_nodes(&comment).as_bytes())?;
        }
        writeln!(out, "{})", String::from_iter(alternatives.into_iter().rev()))
    }

    /// The move that a review would have had in place of the one at `index`.
    fn better_move(&self, index: usize) -> Option<Cell> {
        self.reviewed()?.get(index).and_then(|it| it.best.filter(|&best| Some(best) != it.cell))
    }

    /// A node with no move ends the game, so that the line of a solution or of each candidate can stand beside it
    /// as a variation.
    fn last_nodes(&self, comment: &str) -> String {
        let label = |(cell, label)| point(cell).replace(']', &format!(":{label}]"));
        let labels = String::from_iter(self.labels().into_iter().map(label));
        let end = format!(";{comment}{}{labels}", if labels.is_empty() { "" } else { "LB" });
        let solved = self.open_solution().and_then(|(solution, mover)| {
            Some((solution.variation.clone().or(solution.best.map(|best| vec![best]))?, mover))
        });
        let candidates = self.open_analysis().into_iter().flat_map(|(analysis, mover)| {
            analysis.candidates.iter().map(move |it| (it.line.clone(), mover))
        });
        let variation = |(cells, mover): (Vec<Cell>, Player)| {
            let players = [mover, mover.opponent()].into_iter().cycle();
            let node = |(player, cell)| format!(";{}{}", colour(player), point(cell));
            format!("\n({})", String::from_iter(players.zip(cells).map(node)))
        };
        match String::from_iter(solved.into_iter().chain(candidates).map(variation)) {
            variations if variations.is_empty() => format!("\n{end}"),
            variations => format!("\n({end}){variations}"),
        }
    }
}
