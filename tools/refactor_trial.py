#!/usr/bin/env python3
"""Measure how a baseline survives a refactoring of any Python code.

Copies the directories to a scratch repository and baselines what ruff finds there.
Then it reformats the code, moves files, renames functions and plants 20 violations,
running `samefind check` after each step. Exits 1 unless all 20 are reported and under
0.5% of the accepted findings return.
"""

import argparse
import ast
import builtins
import collections
import io
import json
import random
import shutil
import subprocess
import sys
import tempfile
import tokenize
from pathlib import Path

# Every stable rule but those about layout, which reformatting fixes or causes.
RULES = ["--select=ALL", "--ignore=E1,E2,E3,E501,E70,W,COM,Q,ISC,I001,D2,D300"]
# Statements that break one rule each.
PLANTS = {
    "S101": "assert len(__name__) > {n}",
    "T201": 'print("step {n}")',
    "SLF001": "object()._slot{n}()",
    "PLR2004": "bool(len(__name__) == {n})",
}


class Trial:
    def __init__(self, options):
        self.options, self.repo = options, options.work / "repo"
        self.random = random.Random(options.seed)
        self.origin = {}  # a moved file's first path
        self.planted = set()  # (path, line, rule)

    def run(self, *command):
        done = subprocess.run(command, cwd=self.repo, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            sys.exit(done.stderr)
        return done.stdout

    def files(self):
        return sorted(self.repo.rglob("*.py"))

    def step(self, name, command):
        """Lint and commit, so that each step can be looked at later."""
        sarif = self.options.work / f"{name}.sarif"
        sarif.write_text(self.run(self.options.ruff, "check", "--isolated", "--no-cache", "--output-format=sarif", *RULES))
        output = self.run(self.options.samefind, command[0], sarif, *command[1:])
        self.run("git", "add", "--all")
        self.run("git", "-c", "user.name=trial", "-c", "user.email=trial@example.com", "commit", "-qm", name)
        return output

    def check(self, name):
        output = self.step(name, ["check", "--format=json"])
        (self.options.work / f"{name}.json").write_text(output)
        return json.loads(output)["findings"]

    def reformat(self, _):
        self.run(self.options.ruff, "format", "--isolated", "--no-cache", "--line-length=100")

    def move_files(self, _):
        movable = [path for path in self.files() if path.name != "__init__.py"]
        for n, path in enumerate(self.random.sample(movable, len(movable) // 3)):
            directory = path.parent / "moved" if n % 3 else path.parent
            target = directory / (path.name if n % 3 == 1 else f"part{n}.py")
            directory.mkdir(exist_ok=True)
            path.rename(target)
            self.origin[self.name(target)] = self.name(path)

    def rename_functions(self, _):
        """Rename a quarter of each file's functions, and every use in that file."""
        for path in self.files():
            source = path.read_text()
            names = sorted({f.name for f in functions(source) if not f.name.endswith("__")} - set(dir(builtins)))
            chosen = self.random.sample(names, len(names) // 4)
            renamed = {old: "_" * old.startswith("_") + f"task{n}" for n, old in enumerate(chosen)}
            lines = io.StringIO(source).readlines()
            for token in reversed(list(tokenize.generate_tokens(io.StringIO(source).readline))):
                if (old := token.string.strip('"')) in renamed:  # also in __all__
                    row, column = token.start[0] - 1, token.start[1]
                    lines[row] = lines[row][:column] + lines[row][column:].replace(old, renamed[old], 1)
            path.write_text("".join(lines))

    def plant(self, findings):
        """Add 10 violations beside an accepted one of their rule, and 10 elsewhere."""
        accepted = collections.defaultdict(list)
        for f in findings:
            if f["state"] == "baselined":
                accepted[f["path"], f["rule_id"]].append(f["line"])
        places = [(path, f, rule) for path in self.files() for f in functions(path.read_text()) for rule in PLANTS]
        self.random.shuffle(places)
        wanted, used = {True: 10, False: 10}, set()
        for n, (path, function, rule) in enumerate(places, start=100):
            beside = any(function.lineno <= line <= function.end_lineno for line in accepted[self.name(path), rule])
            if path in used or not wanted[beside] or len(function.body) < 2:
                continue
            wanted[beside] -= 1
            used.add(path)  # one in a file, so that no other line number shifts
            before = self.random.choice(function.body[1:])
            line = min(node.lineno for node in [before, *getattr(before, "decorator_list", [])])
            lines = io.StringIO(path.read_text()).readlines()
            lines.insert(line - 1, " " * before.col_offset + PLANTS[rule].format(n=n) + "\n")
            path.write_text("".join(lines))
            self.planted.add((self.name(path), line, rule))

    def name(self, path):
        return path.relative_to(self.repo).as_posix()

    def tally(self, findings):
        return collections.Counter((self.origin.get(f["path"], f["path"]), f["rule_id"]) for f in findings)

    def measure(self):
        for directory in self.options.directories:
            shutil.copytree(directory, self.repo / directory.resolve().name, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        self.run("git", "init", "-q")
        self.step("baseline", ["baseline"])
        findings = self.check("unchanged")
        accepted = self.tally(findings)
        print(f"{accepted.total()} accepted findings of {len({rule for _, rule in accepted})} rules in {len(self.files())} files")

        for change in self.reformat, self.move_files, self.rename_functions, self.plant:
            change(findings)
            findings = self.check(change.__name__)
            planted_lines = {place[:2] for place in self.planted}
            others = [f for f in findings if (f["path"], f.get("line")) not in planted_lines]
            # Where a file has more findings of a rule than were accepted, the change caused them.
            caused = self.tally(others) - accepted
            returned = (self.tally(f for f in others if f["state"] == "active") - caused).total()
            print(f"{change.__name__:17}{returned:6} returned ({returned / accepted.total():.2%}), {caused.total()} caused by the change")

        reported = self.planted & {(f["path"], f.get("line"), f["rule_id"]) for f in findings if f["state"] == "active"}
        print(f"{len(reported)} of {len(self.planted)} planted violations reported; missed: {sorted(self.planted - reported)}")
        return len(reported) == 20 and returned < 0.005 * accepted.total()


def functions(source):
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directories", nargs="+", type=Path, help="Python code, which is not changed")
    parser.add_argument("--samefind", default="samefind", help="the command's absolute path, if it is not on PATH")
    parser.add_argument("--ruff", default="ruff", help="likewise")
    parser.add_argument("--seed", default=1, type=int)
    parser.add_argument("--keep", type=Path, help="a new directory in which to leave the repository and the reports")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        options.work = (options.keep or Path(scratch)).resolve()
        return 0 if Trial(options).measure() else 1


if __name__ == "__main__":
    sys.exit(main())
