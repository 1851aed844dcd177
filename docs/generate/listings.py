"""The listings in hand-written pages.

In a page, a `sh` block, then the line `<!-- prints -->`, then another block
means that the second holds what the first prints. A page's commands run in
order, in a scratch folder that has a copy of examples/.
"""

import re
import shutil
import tempfile
from pathlib import Path

from common import ROOT, run

LISTING = re.compile(
    r"(?P<head>^```sh\n(?P<script>(?:(?!```).*\n)+)```\n\n<!-- prints -->\n```\w*\n)"
    r"(?:(?!```).*\n)*", re.MULTILINE)


def fill(page: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "examples", Path(folder, "examples"))

        def replace(listing: re.Match[str]) -> str:
            output = run("bash", "-eo", "pipefail", "-c", listing["script"], folder=Path(folder))
            return f"{listing['head']}{output.rstrip()}\n"

        return LISTING.sub(replace, page)


def generate() -> dict[str, str]:
    pages = {path.name: path.read_text(encoding="utf-8") for path in ROOT.glob("docs/*.md")}
    return {name: fill(page) for name, page in pages.items() if LISTING.search(page)}
