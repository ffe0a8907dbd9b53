"""Check a proof (see docs/proofs.md) against every legal reply: python check_proof.py FILE"""

import gzip
import re
import sys
import zlib
from functools import cache
from itertools import combinations, product
from math import dist, isclose
from pathlib import Path

Cells = tuple[int, ...]
OTHER = {"X": "O", "O": "X"}
HEADER = r"""inarow-proof 1
rules layers=(\d+) rows=(\d+) cols=(\d+) k=(\d+) rule=(freestyle|exact|caro) first=[xo](.*)
position ([.XO/]+) ([xo])
value (x_wins|o_wins|draw)"""
NODE = r"(\d+) (?:play (\d+)|wait)(?:( pairs(?: \d+-\d+)*)|((?: (?:\d+(?:,\d+)*|\*):\S+)*))"


def need(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


class Proof:
    def __init__(self, lines: list[str]) -> None:
        need(not re.search("renju|ultimate", str(lines[1:2])), "renju and ultimate are unsupported")
        if not (header := re.fullmatch(HEADER, "\n".join(lines[:4]))):
            raise ValueError("it does not begin with the four lines of a proof")
        layers, rows, self.cols, k = map(int, header.groups()[:4])
        self.rule, flags, board, self.turn, self.value = header.groups()[4:]
        self.gravity, self.misere = "gravity" in flags, "misere" in flags
        self.board, widths = board.replace("/", ""), [len(row) for row in board.split("/")]
        need(set(flags.split()) <= {"gravity", "misere"}, "the rules have an unknown word")
        need(len(widths) == layers * rows and set(widths) == {self.cols}, "wrong size of board")
        need(1 <= k <= max(layers, rows, self.cols), "k does not fit the board")
        need(layers == 1 or (self.rule == "freestyle" and not self.gravity), "wrong rules for 3-D")
        floating = re.search(rf"[XO].{{{self.cols - 1}}}\.", self.board)
        need(not (self.gravity and floating), "a mark has an empty cell below it")
        self.points = list(product(range(layers), range(rows), range(self.cols)))
        cell_at = {point: cell for cell, point in enumerate(self.points)}
        self.runs = []  # Every k cells in line, with the cells just past its ends.
        for (z, y, x), (dz, dy, dx) in product(self.points, product((-1, 0, 1), repeat=3)):
            run = [cell_at.get((z + i * dz, y + i * dy, x + i * dx), -1) for i in range(-1, k + 1)]
            if (dz, dy, dx) > (0, 0, 0) and -1 not in run[1:-1]:
                self.runs.append((set(run[1:-1]), {run[0], run[-1]} - {-1}))
        self.symmetries = [tuple(cell_at.values())]  # Number 0 is the plain view.
        self.nodes: list[tuple[Cells, Cells | None, dict[int | None, tuple[int, Cells]]]] = []
        self.roots: dict[str, tuple[int, Cells]] = {}
        self.flaw = cache(self.find_flaw)
        for line in lines[4:]:
            self.read_line(line)

    def read_line(self, line: str) -> None:
        if re.fullmatch(r"symmetry( \d+)+", line):
            need(len(image := self.cells(line)) == len(self.board), "wrong size of symmetry")
            trips = [(point, self.points[image[cell]]) for cell, point in enumerate(self.points)]
            # Only turns and reflections keep every distance.
            rigid = (isclose(dist(a, b), dist(c, d)) for (a, c), (b, d) in combinations(trips, 2))
            upright = not self.gravity or all(old[1] == new[1] for old, new in trips)
            need(upright and all(rigid), "a symmetry does not keep the rules")
            self.symmetries.append(image)
        elif root := re.fullmatch(r"strategy ([xo]) (\S+)", line):
            need(root[1].upper() not in self.roots, "a player has two strategies")
            self.roots[root[1].upper()] = self.link(root[2])
        elif (node := re.fullmatch(NODE, line)) and int(node[1]) == len(self.nodes) + 1:
            branches = re.findall(r"(\S+):(\S+)", node[4] or "")
            links = [(c, self.link(to)) for on, to in branches for c in self.cells(on) or [None]]
            need(len(dict(links)) == len(links), f"node {node[1]} names a reply twice")
            paired = self.cells(node[3]) if node[3] else None
            self.nodes.append((self.cells(node[2] or ""), paired, dict(links)))
        else:
            raise ValueError(f"{line[:60]!r} is no symmetry, strategy or next node")

    def cells(self, text: str) -> Cells:
        cells = tuple(map(int, re.findall(r"\d+", text)))
        need(all(cell < len(self.board) for cell in cells), "a cell is off the board")
        return cells

    def link(self, text: str) -> tuple[int, Cells]:
        need(re.fullmatch(r"\d+(@[1-9]\d*)?", text), f"{text!r} is no link")
        node, symmetry = map(int, text.split("@")) if "@" in text else (int(text), 0)
        need(node <= len(self.nodes) and symmetry < len(self.symmetries), f"{text} is undefined")
        return node, self.symmetries[symmetry]

    def winners(self, board: str) -> set[str]:
        found = set()
        for (run, ends), mark in product(self.runs, "XO"):
            if all(board[cell] == mark for cell in run):
                past = [board[end] for end in ends]
                blocked = self.rule == "caro" and past == [OTHER[mark]] * 2
                if self.rule == "freestyle" or (mark not in past and not blocked):
                    found.add(OTHER[mark] if self.misere else mark)
        return found

    def moves(self, board: str, mark: str) -> dict[int, str]:
        # Only a full board has no move, so nobody ever passes.
        free = [cell for cell, held in enumerate(board) if held == "."]
        legal = [cell for cell in free if not self.gravity or cell + self.cols not in free]
        return {cell: board[:cell] + mark + board[cell + 1 :] for cell in legal}

    def find_flaw(self, holder: str, board: str, turn: str, node: int, view: Cells) -> str:
        if (won := self.winners(board)) or "." not in board:
            holds = won == {holder} or (not won and self.value == "draw")
            return "" if holds else "the game ends against the claim"
        if turn == holder and {holder} in map(self.winners, self.moves(board, holder).values()):
            return ""
        if node == 0:
            return "the strategy has no move"
        move, paired, links = self.nodes[node - 1]
        if bool(move) != (turn == holder):
            return f"node {node} is for the other player's turn"
        if move and not (board := self.moves(board, holder).get(view[move[0]], "")):
            return f"the move of node {node} is not legal"
        if self.winners(board) or "." not in board:
            return self.flaw(holder, board, OTHER[holder], 0, view)
        if paired is not None:
            return self.pairing_flaw(holder, board, [view[cell] for cell in paired])
        for reply, after in self.moves(board, OTHER[holder]).items():
            child, image = links.get(view.index(reply), links.get(None, (0, view)))  # None is *.
            if flaw := self.flaw(holder, after, holder, child, tuple(view[c] for c in image)):
                return f"after the reply {reply}, {flaw}"
        return ""

    def pairing_flaw(self, holder: str, board: str, paired: list[int]) -> str:
        if self.value != "draw" or self.gravity or self.misere:
            return "a pairing is not allowed"
        if len({cell for cell in paired if board[cell] == "."}) != len(paired):
            return "the paired cells are not empty and all different"
        guards = [set(paired[i : i + 2]) for i in range(0, len(paired), 2)]
        guards += [{cell} for cell, mark in enumerate(board) if mark == holder]
        covered = all(any(guard <= run for guard in guards) for run, _ in self.runs)
        return "" if covered else "the pairing leaves a line open"


try:
    need(len(sys.argv) == 2, "give one FILE")
    data = Path(sys.argv[1]).read_bytes()
    text = (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode("utf-8-sig")
    proof = Proof([" ".join(s.split()) for s in text.split("\n") if s.strip() and s[0] != "#"])
    for holder in "XO" if proof.value == "draw" else proof.value[0].upper():
        root, turn = proof.roots.get(holder), proof.turn.upper()
        if flaw := proof.flaw(holder, proof.board, turn, *root) if root else "it is missing":
            print(f"The strategy of {holder} fails: {flaw}.")
            sys.exit(1)
except (OSError, EOFError, ValueError, RecursionError, zlib.error) as error:
    print(f"Cannot check this file: {error}.")
    sys.exit(2)
print(f"The proof holds: {proof.value}.")
