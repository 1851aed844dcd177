"""Prints in what share of random programs each rewrite of the optimiser fires, the rarest first.

A rewrite is a statistic of `sysyc --stats`. They are listed from the sources, since the compiler
prints only those that have fired. Options that are not known here go to `sysy-test gen`.
Every other program is compiled with vectors or threads, and every tenth has tensors.
Both tools are taken from PATH. The status is 1 if a rewrite never fires.
"""

import argparse
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

LIB = Path(__file__).resolve().parents[4] / "lib"
# The name of a pass, and the description of one of its statistics.
Rewrite = tuple[str, str]


def list_rewrites() -> set[Rewrite]:
    rewrites = set()
    for path in [*LIB.glob("Transforms/**/*.cpp"), *LIB.glob("Conversion/**/*.cpp")]:
        text = path.read_text(encoding="utf-8")
        for literals in re.findall(r'STATISTIC\(\s*\w+,((?:\s*"[^"]*")+)\)', text):
            name = re.findall(r'#define DEBUG_TYPE "(.*)"', text)[0]
            rewrites.add((name, "".join(re.findall(r'"([^"]*)"', literals))))
    return rewrites


def find_fired(seed: int, options: list[str]) -> set[Rewrite]:
    machine = {1: ["--eager", "-march=rv64gcv"], 3: ["--eager", "--threads"]}.get(seed % 4, [])
    if seed % 10 == 0:
        options = ["--tensors", "--beyond-c"]
    program = subprocess.check_output(["sysy-test", "gen", f"--seed={seed}", *options], text=True)
    result = subprocess.run(["sysyc", "-w", "--stats", *machine, "-", "-o", "/dev/null"],
                            input=program, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"sysyc fails on seed {seed}:\n{result.stderr}")
    return set(re.findall(r"^ *[1-9]\d* (\S+) +- (.*)$", result.stderr, re.MULTILINE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--count", type=int, default=400, help="how many seeds (default: 400)")
    parser.add_argument("--until-all", action="store_true", help="stop once all have fired")
    arguments, options = parser.parse_known_args()

    rewrites = list_rewrites()
    fired: Counter[Rewrite] = Counter()
    count = 0
    while count < arguments.count and not (arguments.until_all and rewrites <= fired.keys()):
        count += 1
        fired.update(find_fired(count, options))
    for rewrite in sorted(rewrites | fired.keys(), key=lambda key: (fired[key], key)):
        print(f"{fired[rewrite] / max(count, 1):6.1%}", *rewrite, sep="  ")
    missing = rewrites - fired.keys()
    print(f"{len(rewrites) - len(missing)} of {len(rewrites)} rewrites fire in {count} programs")
    sys.exit(1 if missing else 0)


main()
