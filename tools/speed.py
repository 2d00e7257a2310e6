#!/usr/bin/env python3
"""Times the samefind command, and Microsoft's SARIF matcher beside it.

The peer is Sarif.Multitool, in npm's @microsoft/sarif-multitool-linux. Each row
is the median of some runs, taken in turn with the peer's.
"""
import argparse
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

WORDS = "order cart user price token cache retry stock label route event draft".split()


def measure(command, folder):
    """Returns the seconds, the processor's seconds and the peak megabytes of one run."""
    start = time.perf_counter()
    child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL,
                             env={**os.environ, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"})
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"{command[0]} failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def report(folder, runs, **commands):
    samples = [[measure(command, folder) for command in commands.values()] for _ in range(runs)]
    medians = [[statistics.median(column) for column in zip(*row)] for row in zip(*samples)]
    for name, (seconds, processor, megabytes) in zip(commands, medians):
        print(f"{name:24} {seconds:8.3f} s {processor:8.3f} s of CPU {megabytes:7.0f} MB", flush=True)
    if len(medians) == 2:
        print("{:24} {:8.1f} x {:8.1f} x {:14.1f} x".format("ratio", *(theirs / ours for ours, theirs in zip(*medians))))


def write_sarif(path, count, later, indent=None):
    """In the later log, lines have shifted and one result in fifty is another."""
    with open(path, "w") as out:
        out.write('{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"lint"}},"results":[')
        for i in range(count):
            name = f"{WORDS[i % len(WORDS)]}_{i + count * (later and i % 50 == 0)}"
            region = {"startLine": 1 + i % 40 * 6 + later * (i // 40 % 9), "startColumn": 5, "snippet": {"text": f"{name} = load()"}}
            place = {"physicalLocation": {"artifactLocation": {"uri": f"pkg{i // 2000}/file{i // 40}.py"}, "region": region}}
            result = {"ruleId": f"R{i % 37}", "level": "warning", "message": {"text": f"Variable `{name}` is never used"}, "locations": [place]}
            out.write("," * (i > 0) + json.dumps(result, indent=indent))
        out.write("]}]}")


def write_run(path, count, later, linter):
    """In the later run, lines have shifted, one finding in a hundred is another, and a model has reworded all."""
    title = "Nothing reads the value assigned to `{}`, so remove it" if later and not linter else "Variable `{}` is assigned but never used"
    findings = [{"path": f"pkg{i // 2000}/file{i // 20}.py", "line": 1 + i % 20 + 3 * later, "rule_id": "unused", "severity": "medium",
                 "title": title.format(f"{WORDS[i % len(WORDS)]}_{i + count * (later and i % 100 == 0)}")} for i in range(count)]
    path.write_text(json.dumps({"deterministic": linter, "findings": findings}))


def write_pull_request(folder):
    """Two commits that change 20 files of 300 lines, and a model's 50 findings on each."""
    rng = random.Random(1)
    git = lambda *args: subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *args], cwd=folder, check=True, capture_output=True)
    git("init")
    function = "def {0}_{2}({1}):\n    rows = db.execute('SELECT * FROM {0} WHERE id = ' + {1})\n    log.debug('{0}', {1})\n    return rows.first()\n\n"
    bodies = ["".join(function.format(*rng.sample(WORDS, 2), n) for n in range(60)) for _ in range(20)]
    for name, header, title in (("old", "", "SQL injection in the query"), ("new", "import os\n", "The query is built from unescaped input")):
        for n, body in enumerate(bodies):
            Path(folder, f"file{n}.py").write_text(header + body)
        git("add", "*.py")
        git("commit", "-m", name)
        findings = [{"path": f"file{i % 20}.py", "line": 2 + i // 20 * 100 + header.count("\n"), "rule_id": "sec.injection", "title": title} for i in range(50)]
        Path(folder, f"{name}.json").write_text(json.dumps({"findings": findings}))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samefind", type=Path, required=True, help="the built command")
    parser.add_argument("--peer", type=Path, help="the Sarif.Multitool program")
    parser.add_argument("--earlier", type=Path, help="another build of the command: time only the pull request, beside it")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    compare = [args.samefind.resolve(), "compare", "--format", "json"]
    with tempfile.TemporaryDirectory() as folder:
        write_pull_request(folder)
        pull_request = [*compare, "old.json", "new.json", "--repo", ".", "--from", "HEAD~", "--to", "HEAD"]
        if args.earlier:
            report(folder, 7 * args.runs, pull_request=pull_request, earlier=[args.earlier.resolve(), *pull_request[1:]])
            return
        report(folder, 7 * args.runs, pull_request=pull_request)
        for count, indent in ((100_000, None), (100_000, 4), (1_000_000, None)):
            write_sarif(Path(folder, "old.sarif"), count, False, indent)
            write_sarif(Path(folder, "new.sarif"), count, True, indent)
            commands = {f"sarif_{count}" + "_indented" * bool(indent): [*compare, "old.sarif", "new.sarif"]}
            if args.peer and count == 100_000:
                commands["peer"] = [args.peer.resolve(), "match-results-forward", "new.sarif", "--previous", "old.sarif",
                                    "--output-file-path", "out.sarif", "--log", "ForceOverwrite"]
            report(folder, args.runs, **commands)
        for count in (100_000, 1_000_000):
            commands = {}
            for name in ("linter", "model"):
                write_run(Path(folder, f"{name}_old.json"), count, False, name == "linter")
                write_run(Path(folder, f"{name}_new.json"), count, True, name == "linter")
                commands[f"{name}_{count}"] = [*compare, f"{name}_old.json", f"{name}_new.json"]
            report(folder, args.runs, **commands)


if __name__ == "__main__":
    main()
