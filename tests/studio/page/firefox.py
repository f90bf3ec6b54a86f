"""Firefox, driven by WebDriver BiDi. Playwright needs a build of its own; this takes Debian's."""

import json
import re
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.studio.helpers import eventually

_PREFERENCES = {
    "intl.accept_languages": "en-GB",
    # Firefox would call home. With these it can reach only an address, and ours is loopback.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # A microphone that hums one note, and is ours without asking.
    "media.navigator.streams.fake": True,
    "media.navigator.audio.fake_frequency": 440,
    "media.navigator.permission.disabled": True,
}


@contextmanager
def firefox(path, profile):
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in _PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with (profile / "log").open("w") as log, subprocess.Popen(command, stderr=log) as process:
        try:
            address = eventually(lambda: re.search(r"ws://\S+", (profile / "log").read_text()))[0]
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Browser(socket)
        finally:
            process.terminate()


class Browser:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self.send("session.new", capabilities={})

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url, width=1280):
        tab = Tab(self, self.send("browsingContext.create", type="window")["context"])
        tab.send("browsingContext.setViewport", viewport={"width": width, "height": 900})
        tab.send("browsingContext.navigate", url=url, wait="complete")
        return tab


class Tab:
    def __init__(self, browser, context):
        self._browser, self._context = browser, context

    def send(self, method, **params):
        return self._browser.send(method, context=self._context, **params)

    def run(self, function):
        script = f"Promise.resolve(({function})()).then((value) => JSON.stringify(value ?? null))"
        target = {"context": self._context}
        answer = self._browser.send(
            "script.evaluate", expression=script, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def find(self, selector, text=""):
        """Waits for a visible element that has this text or value, and gives its middle."""
        function = f"""() => {{
            const found = [...document.querySelectorAll({json.dumps(selector)})].find((each) =>
                each.checkVisibility() &&
                (each.value || each.textContent).includes({json.dumps(text)}));
            found?.scrollIntoView({{ block: "center" }});
            const box = found?.getBoundingClientRect();
            return box && {{ x: box.x + box.width / 2, y: box.y + box.height / 2 }};
        }}"""
        return eventually(lambda: self.run(function))

    def click(self, selector, text="", times=1):
        move = {"type": "pointerMove", **self.find(selector, text)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [move, *press * times])

    def type(self, selector, text):
        def is_entered():
            """An answer may shift the page between aiming and clicking."""
            self.click(selector)
            return self.run(f"() => document.activeElement.matches({json.dumps(selector)})")

        eventually(is_entered)
        self._act("key", [{"type": k, "value": key} for key in text for k in ("keyDown", "keyUp")])

    def _act(self, kind, actions):
        self.send("input.performActions", actions=[{"type": kind, "id": kind, "actions": actions}])
        self.send("input.releaseActions")
