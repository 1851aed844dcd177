"""drive.py [--firefox] [--size WxH] PAGE[#ADDRESS] SCRIPT: run SCRIPT in PAGE, in a browser.

The script may await, and may call what prelude.js defines. An error in it or in
the page is printed, and fails the run.
"""

import argparse
import base64
import json
import sys
import tempfile
from pathlib import Path

from browsers import Browser, Chromium, Firefox


def run(browser: Browser, script: str) -> None:
    prelude = Path(__file__).with_name("prelude.js").read_text(encoding="utf-8")
    # As a script of the page's own, it sees the page's names.
    text = json.dumps(prelude.replace("SCRIPT;", script))
    browser.evaluate("void document.body.append("
                     f"Object.assign(document.createElement('script'), {{text: {text}}}))")
    while True:
        request, *arguments = browser.evaluate("window.nextRequest()")
        if request == "done":
            return
        if request == "error":
            sys.exit(f"ERROR {arguments[0]}")
        if request == "say":
            print(*arguments, flush=True)
        elif request == "screenshot":
            Path(arguments[0]).write_bytes(base64.b64decode(browser.screenshot()))
        else:
            getattr(browser, request)(*arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--firefox", action="store_true", help="instead of Chromium")
    parser.add_argument("--size", default="1600x900")
    parser.add_argument("page")
    parser.add_argument("script", type=Path)
    options = parser.parse_args()
    path, mark, address = options.page.partition("#")
    width, height = map(int, options.size.split("x"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser: Browser = Firefox(Path(profile)) if options.firefox else Chromium(Path(profile))
        try:
            browser.open(Path(path).resolve().as_uri() + mark + address, width, height)
            run(browser, options.script.read_text(encoding="utf-8"))
        finally:
            browser.close()


if __name__ == "__main__":
    main()
