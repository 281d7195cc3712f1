"""Times this crate's solver beside OR-Tools CP-SAT on the corpus, in CPU time, in one run.

    MEOWDOKU_CORPUS=DIR python3 crates/core/benches/cp_sat.py

Needs `ortools` from PyPI. Both must find whether each board has one solution or more. CP-SAT runs
on one worker, is not charged for building its model, and is tried with two settings.
"""

import json
import os
import re
import subprocess
import time
from pathlib import Path

import ortools
from ortools.sat.python import cp_model


class StopAtTwo(cp_model.CpSolverSolutionCallback):
    found = 0

    def on_solution_callback(self) -> None:
        self.found += 1
        if self.found == 2:
            self.stop_search()


def model_of(rows: list[str]) -> cp_model.CpModel:
    model = cp_model.CpModel()
    lines = range(len(rows))
    cats = {(row, column): model.new_bool_var("") for row in lines for column in lines}
    for line in lines:
        model.add_exactly_one(cats[line, other] for other in lines)
        model.add_exactly_one(cats[other, line] for other in lines)
    for region in sorted(set("".join(rows))):
        squares = [(row, column) for row, column in cats if rows[row][column] == region]
        model.add_exactly_one(cats[square] for square in squares)
    for row in lines[1:]:
        for column in lines[1:]:
            model.add_at_most_one(cats[row - up, column - left] for up in (0, 1) for left in (0, 1))
    return model


def cp_sat_milliseconds(board: dict, lean: bool) -> float:
    model, solver, counter = model_of(board["rows"]), cp_model.CpSolver(), StopAtTwo()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    if lean:
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.linearization_level = 0
        solver.parameters.symmetry_level = 0
    start = time.process_time()
    solver.solve(model, counter)
    elapsed = time.process_time() - start
    assert min(counter.found, 2) == board["solutions"], board["id"]
    return elapsed * 1e3


def our_milliseconds() -> float:
    command = ["cargo", "bench", "-q", "-p", "meowdoku-core", "--bench", "speed", "--", "corpus"]
    output = subprocess.check_output(command, text=True, cwd=Path(__file__).parent)
    return float(re.findall(r"corpus solve .* mean +([\d.]+) ms", output)[0])


def main() -> None:
    folder = Path(os.environ["MEOWDOKU_CORPUS"]).resolve()
    os.environ["MEOWDOKU_CORPUS"] = str(folder)
    boards = [json.loads(line) for line in (folder / "community.jsonl").read_text().splitlines()]
    ours = our_milliseconds()
    print(f"meowdoku: {ours:.4f} ms a board over {len(boards)} boards")
    for name, lean in [("defaults", False), ("no presolve, probing, LP or symmetry", True)]:
        theirs = sum(cp_sat_milliseconds(board, lean) for board in boards) / len(boards)
        ratio = theirs / ours
        print(f"CP-SAT {ortools.__version__}, {name}: {theirs:.4f} ms, {ratio:.0f} times as long")


if __name__ == "__main__":
    main()
