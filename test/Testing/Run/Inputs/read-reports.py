"""Prints the verdicts of a JUnit report, after checking a JSON report against it."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

suite = ElementTree.parse(sys.argv[1]).getroot()[0]
print(f"JUnit: {suite.get('tests')} tests, {suite.get('failures')} failures")
tests = json.loads(Path(sys.argv[2]).read_text())["tests"]
for case, test in zip(suite, tests, strict=True):
    verdict = case[0].get("type", case[0].tag) if len(case) else "passed"
    assert (case.get("name"), verdict) == (test["name"], test["verdict"])
    print(f"{test['name']}: {verdict}")
