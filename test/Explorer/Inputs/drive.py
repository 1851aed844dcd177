"""drive.py PAGE SCRIPT: run SCRIPT in PAGE in headless Chromium.

The script may await, and may call what `PRELUDE` defines. An error in it or in
the page is printed, and fails the run.
"""

import base64
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Any

PRELUDE = """
await started;
const all = selector => [...document.querySelectorAll(selector)];
const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
const ask = (...request) => new Promise(done => {
  window.answer = () => frame().then(done);
  frame().then(() => host(JSON.stringify(request)));
});
const say = (...words) => host(JSON.stringify(["say", words.join(" ")]));
const screenshot = path => ask("screenshot", path);
const press = key => ask("send", "Input.dispatchKeyEvent", { type: "keyDown", key });
const mouse = (type, element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return ask("send", "Input.dispatchMouseEvent", {
    type, x: x + Math.min(width / 2, 60), y: y + height / 2,
    ...type !== "mouseMoved" && { button: "left", clickCount: 1 },
  });
};
const point = element => mouse("mouseMoved", element);
const click = async element => {
  element.scrollIntoView({ block: "nearest" });
  for (const type of ["mouseMoved", "mousePressed", "mouseReleased"]) await mouse(type, element);
};
await frame();
"""

FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


class Tab:
    """Speaks the DevTools protocol: JSON messages that each end in a zero byte."""

    def __init__(self, commands: IO[bytes], replies: IO[bytes]) -> None:
        self.commands, self.replies = commands, replies
        self.received = b""
        self.count = 0
        self.results: dict[int, Any] = {}
        self.loaded = False
        self.session: dict[str, str] = {}
        target = self.send("Target.createTarget", {"url": "about:blank"})
        self.session = self.send("Target.attachToTarget", target | {"flatten": True})

    def send(self, method: str, params: dict[str, Any]) -> Any:
        self.count = number = self.count + 1
        message = {"id": number, "method": method, "params": params} | self.session
        self.commands.write(json.dumps(message).encode() + b"\0")
        while number not in self.results:
            self.receive()
        return self.results.pop(number)

    def receive(self) -> None:
        while b"\0" not in self.received:
            self.received += self.replies.read(1 << 20) or sys.exit("Chromium has gone")
        text, self.received = self.received.split(b"\0", 1)
        message = json.loads(text)
        method = message.get("method")
        if ("error" in message or method == "Runtime.exceptionThrown"
                or "exceptionDetails" in message.get("result", {})):
            sys.exit(f"ERROR {message}")
        if "id" in message:
            self.results[message["id"]] = message["result"]
        elif method == "Page.loadEventFired":
            self.loaded = True
        elif method == "Runtime.bindingCalled":
            self.serve(*json.loads(message["params"]["payload"]))

    def serve(self, request: str, *arguments: Any) -> None:
        if request == "say":
            print(*arguments, flush=True)
            return
        if request == "screenshot":
            image = self.send("Page.captureScreenshot", {})["data"]
            Path(arguments[0]).write_bytes(base64.b64decode(image))
        else:
            self.send(*arguments)
        self.send("Runtime.evaluate", {"expression": "answer(); 0"})

    def run(self, page: Path, script: str) -> None:
        self.send("Emulation.setDeviceMetricsOverride",
                  {"width": 1600, "height": 900, "deviceScaleFactor": 1, "mobile": False})
        self.send("Runtime.enable", {})
        self.send("Page.enable", {})
        self.send("Runtime.addBinding", {"name": "host"})
        self.loaded = False
        self.send("Page.navigate", {"url": page.resolve().as_uri()})
        while not self.loaded:
            self.receive()
        self.send("Runtime.evaluate",
                  {"expression": f"(async () => {{ {PRELUDE} {script} }})()", "awaitPromise": True})


def main() -> None:
    page, script = map(Path, sys.argv[1:])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # Chromium reads descriptor 3, writes descriptor 4, and ends when 3 is closed.
        with subprocess.Popen(
            ["sh", "-c", 'exec timeout 300 chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh",
             *FLAGS, f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0,
        ) as browser:
            assert browser.stdin and browser.stdout
            Tab(browser.stdin, browser.stdout).run(page, script.read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
