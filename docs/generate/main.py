"""Writes the pages of docs/ that come from the code: references, man pages and listings.

`cmake --build build --target docs` runs this, with the tools on the PATH.
"""

import argparse
import sys
from pathlib import Path

import listings
import manpages
import references
from common import ROOT


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("llvm_include", type=Path, help="the folder of MLIR's .td files")
    parser.add_argument("--check", action="store_true", help="only name the stale pages")
    args = parser.parse_args()

    pages = references.generate(args.llvm_include) | manpages.generate() | listings.generate()
    stale = 0
    for name, text in pages.items():
        path = ROOT / "docs" / name
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        stale += 1
        if args.check:
            print(f"docs/{name} is stale: run `cmake --build build --target docs`")
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
            print(f"wrote docs/{name}")
    return 1 if args.check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
