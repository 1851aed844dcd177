"""Headless Chromium and Firefox, with real input events."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

# For each named key: its virtual key code, and WebDriver's character for it.
KEYS = {
    "Tab": (9, "\ue004"), "Enter": (13, "\ue006"), "Shift": (16, "\ue008"),
    "Control": (17, "\ue009"), "Escape": (27, "\ue00c"), "End": (35, "\ue010"),
    "Home": (36, "\ue011"), "ArrowLeft": (37, "\ue012"), "ArrowUp": (38, "\ue013"),
    "ArrowRight": (39, "\ue014"), "ArrowDown": (40, "\ue015"),
}
TIME_LIMIT = ["timeout", "300"]


class Chromium:
    """Speaks the DevTools protocol: JSON messages that each end in a zero byte."""

    def __init__(self, profile: Path) -> None:
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-sync", "--disable-background-networking",
                 "--disable-component-update", "--remote-debugging-pipe",
                 f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # It reads descriptor 3, writes descriptor 4, and ends when 3 is closed.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *TIME_LIMIT, "chromium",
             *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.received = b""
        self.count = 0
        self.session: dict[str, str] = {}
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", flatten=True, **target)

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.received:
            self.received += self.process.stdout.read(1 << 20) or sys.exit("Chromium has gone")
        text, self.received = self.received.split(b"\0", 1)
        return json.loads(text)

    def send(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        self.count += 1
        message = {"id": self.count, "method": method, "params": params} | self.session
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.count:
            pass
        if "error" in reply or "exceptionDetails" in reply["result"]:
            sys.exit(f"ERROR {reply}")
        return reply["result"]

    def open(self, address: str, width: int, height: int) -> None:
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        self.send("Page.enable")
        self.send("Page.navigate", url=address)
        while self.evaluate("location.protocol + document.readyState") != "file:complete":
            time.sleep(0.02)

    def evaluate(self, expression: str) -> Any:
        return self.send("Runtime.evaluate", expression=expression, awaitPromise=True,
                         returnByValue=True)["result"].get("value")

    def press(self, *keys: str) -> None:
        key = keys[-1]
        text = "" if "Control" in keys else "\r" if key == "Enter" else "" if key in KEYS else key
        for kind in "keyDown", "keyUp":
            self.send("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                      windowsVirtualKeyCode=KEYS[key][0] if key in KEYS else 0,
                      modifiers=2 * ("Control" in keys) + 8 * ("Shift" in keys))

    def point(self, x: int, y: int, clicks: bool) -> None:
        self.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        for kind in ["mousePressed", "mouseReleased"] * clicks:
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def screenshot(self) -> str:
        return str(self.send("Page.captureScreenshot")["data"])

    def close(self) -> None:
        self.process.communicate()


class Firefox:
    """Speaks Marionette: JSON messages that each follow their length and a colon."""

    def __init__(self, profile: Path) -> None:
        (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')
        self.process = subprocess.Popen(
            [*TIME_LIMIT, "firefox-esr", "--headless", "--marionette", "--offline", "--no-remote",
             "--profile", profile], env=os.environ | {"HOME": str(profile)},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        port = profile / "MarionetteActivePort"
        while not (port.exists() and port.read_text()):
            if self.process.poll() is not None:
                sys.exit("Firefox has gone")
            time.sleep(0.05)
        self.stream = socket.create_connection(("127.0.0.1", int(port.read_text()))).makefile("rwb")
        self.receive()
        self.send("NewSession")

    def receive(self) -> Any:
        length = b""
        while not length.endswith(b":"):
            length += self.stream.read(1) or sys.exit("Firefox has gone")
        return json.loads(self.stream.read(int(length[:-1])))

    def send(self, command: str, **params: Any) -> Any:
        message = json.dumps([0, 1, f"WebDriver:{command}", params]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            sys.exit(f"ERROR {error['message']}")
        return result.get("value") if isinstance(result, dict) else result

    def open(self, address: str, width: int, height: int) -> None:
        frame = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("SetWindowRect", width=width + frame[0], height=height + frame[1])
        self.send("Navigate", url=address)

    def evaluate(self, expression: str) -> Any:
        return self.send("ExecuteScript", script=f"return {expression}", args=[])

    def press(self, *keys: str) -> None:
        values = [KEYS[key][1] if key in KEYS else key for key in keys]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": [
            *({"type": "keyDown", "value": value} for value in values),
            *({"type": "keyUp", "value": value} for value in reversed(values))]}])

    def point(self, x: int, y: int, clicks: bool) -> None:
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": [
            {"type": "pointerMove", "x": x, "y": y, "duration": 0},
            *({"type": kind, "button": 0} for kind in ["pointerDown", "pointerUp"] * clicks)]}])

    def screenshot(self) -> str:
        return str(self.send("TakeScreenshot", full=False))

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()


Browser = Chromium | Firefox
