#!/usr/bin/env python3
"""Measures what each pass gains or costs, by compiling with and without it.

Prints, for each pass, how many programs it changes and its share: the geometric mean, over all
programs, of their modelled cycles without the pass to those with it. Then lists the programs that
a pass makes slower, and fails if there is one.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# As in `sysy-test bench`, no one program may count for more than this factor.
CAP = 4.0


def list_optional_passes(sysyc: Path) -> list[str]:
    listing = subprocess.run([sysyc, "--list-passes"], capture_output=True, text=True, check=True)
    rows = [line.split() for line in listing.stdout.splitlines() if line.startswith(" ")]
    needed = {row[1] for row in rows if row[2] == "needed"}
    running = dict.fromkeys(row[1] for row in rows if row[2] != "off")
    return [name for name in running if name not in needed]


def assemble(command: list[str], programs: list[Path]) -> list[bytes]:
    def compile_one(program: Path) -> bytes:
        return subprocess.check_output([*command, program, "-o", "-"])

    with ThreadPoolExecutor() as pool:
        return list(pool.map(compile_one, programs))


def measure(bench: list[str], command: list[str], programs: list[Path]) -> dict[str, int]:
    """The cycles of each program that ends in time."""
    if not programs:
        return {}
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "run.json")
        compiler = f"--compiler={shlex.join(command)} {{src}} -o {{out}}"
        run = subprocess.run(
            [*bench, compiler, f"--save={saved}", *programs], capture_output=True, text=True
        )
        if not saved.exists():
            sys.exit(run.stderr)
        results = {p["name"]: p["results"][0] for p in json.loads(saved.read_text())["programs"]}
    return {Path(name).name: r["cycles"] for name, r in results.items() if r.get("cycles")}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="programs, or folders of them")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="where the tools are")
    parser.add_argument("--core", default="ooo", choices=["ooo", "inorder"])
    parser.add_argument("--passes", help="only these, with commas between them")
    parser.add_argument("--loss", type=float, default=3, help="the percentage to tolerate")
    parser.add_argument("--time-limit", default="10", help="seconds, after which the cap counts")
    args = parser.parse_args()

    programs = [p for path in args.paths for p in sorted(path.glob("*.sy")) or [path]]
    sysyc = [str(args.bin / "sysyc"), "-w"]
    bench = [str(args.bin / "sysy-test"), "bench", "--peers=none", "--blocks=0"]
    bench += [f"--core={args.core}", f"--time-limit={args.time_limit}"]
    usual_code, usual = assemble(sysyc, programs), measure(bench, sysyc, programs)
    if missing := [p.stem for p in programs if p.stem not in usual]:
        sys.exit(f"these fail with every pass on: {', '.join(missing)}")

    losses = []
    print(f"{'pass':32} changes  share")
    for name in args.passes.split(",") if args.passes else list_optional_passes(args.bin / "sysyc"):
        command = [*sysyc, f"--disable={name}"]
        codes = zip(programs, usual_code, assemble(command, programs))
        changed = [program for program, before, after in codes if before != after]
        without = measure(bench, command, changed)
        gains = {p.stem: without.get(p.stem, CAP * usual[p.stem]) / usual[p.stem] for p in changed}
        share = statistics.geometric_mean(min(gains.get(p.stem, 1), CAP) for p in programs)
        print(f"{name:32} {len(changed):7} {share:6.3f}", flush=True)
        costs = ((program, 100 / gain - 100) for program, gain in gains.items())
        losses += [f"{name} costs {p} {cost:.1f}%" for p, cost in costs if cost > args.loss]
    print(*losses, sep="\n")
    return 1 if losses else 0


if __name__ == "__main__":
    sys.exit(main())
