"""The system's Firefox, driven by WebDriver BiDi. Playwright drives only its own build of it."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from harness.service import eventually, free_port, listens

PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    # The rest spare it pages, processes, frames and downloads that no test looks at.
    "browser.aboutwelcome.enabled": False,
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.startup.page": 0,
    "dom.ipc.processPrelaunch.enabled": False,
    "layout.frame_rate": 10,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


@contextmanager
def firefox(profile):
    program, port = shutil.which("firefox-esr") or shutil.which("firefox"), free_port()
    assert program, "the page's tests need Firefox on the PATH"
    command = [program, "--headless", "--profile", profile, f"--remote-debugging-port={port}"]
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("".join(lines))
    env = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}  # or it keeps its own settings server
    with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: listens(port), 90)
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=90) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.faults = []
        self.ask("session.new", capabilities={})
        self.context = self.ask("browsingContext.create", type="tab")["context"]
        self.ask("session.subscribe", events=["log.entryAdded"], contexts=[self.context])

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(90)))["type"] == "event":
            if answer["params"]["level"] == "error":
                self.faults.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def go(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        expression, target = f"JSON.stringify(({expression}) ?? null)", {"context": self.context}
        answer = self.ask(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        return json.loads(answer["result"]["value"])

    def text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r})?.textContent")

    def click(self, selector):
        """On the last that matches."""
        box = self.evaluate(
            f"[...document.querySelectorAll({selector!r})].at(-1).getBoundingClientRect()"
        )
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.ask("input.performActions", context=self.context, actions=[mouse])
