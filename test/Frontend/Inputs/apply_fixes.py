"""apply_fixes.py FILE: print FILE with the fixes in the JSON on standard input."""

import json
import sys
from pathlib import Path

text = Path(sys.argv[1]).read_bytes()
lines = text.splitlines(keepends=True)


def offset(line: int, column: int) -> int:
    return sum(map(len, lines[:line - 1])) + column - 1


fixes = [fix for message in json.load(sys.stdin) for fix in message["fixes"]]
for fix in sorted(fixes, key=lambda f: (f["line"], f["column"]), reverse=True):
    begin = offset(fix["line"], fix["column"])
    end = offset(fix["endLine"], fix["endColumn"])
    text = text[:begin] + fix["text"].encode() + text[end:]
sys.stdout.buffer.write(text)
