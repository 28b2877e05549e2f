"""The Firefox on PATH, driven through WebDriver BiDi, since Playwright needs a build of its own."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
_DEADLINE_SECONDS = 120
_TURNED_OFF = """
    app.normandy.enabled app.update.auto browser.region.update.enabled
    browser.safebrowsing.downloads.enabled browser.safebrowsing.malware.enabled
    browser.safebrowsing.phishing.enabled datareporting.healthreport.uploadEnabled
    datareporting.policy.dataSubmissionEnabled dom.push.connection.enabled extensions.update.enabled
    media.gmp-manager.updateEnabled network.captive-portal-service.enabled
    network.connectivity-service.enabled toolkit.telemetry.enabled
    app.shield.optoutstudies.enabled nimbus.rollouts.enabled
    browser.download.alwaysOpenPanel browser.newtabpage.enabled dom.ipc.processPrelaunch.enabled
"""
_KEYS = {"Enter": "\ue006"}


def wait_until(condition, what):
    deadline = time.monotonic() + _DEADLINE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return value


class Tab:
    """`errors` collects what the page logs as an error."""

    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def open(self, path):
        self._send(
            "browsingContext.navigate", context=self._context, url=path.as_uri(), wait="complete"
        )

    def value(self, expression):
        target = {"context": self._context}
        answer = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"].get("value")

    def wait_for(self, selector):
        wait_until(lambda: self.value(f"!!document.querySelector({selector!r})"), selector)

    def press(self, keys):
        values = [_KEYS.get(key, key) for key in keys.split()]
        self._act(
            "key", [{"type": f"key{way}", "value": v} for v in values for way in ("Down", "Up")]
        )

    def click(self, selector):
        box = f"document.querySelector({selector!r}).getBoundingClientRect()"
        x, y = (
            round(self.value(f"{box}.{a} + {box}.{b} / 2"))
            for a, b in (("x", "width"), ("y", "height"))
        )
        buttons = [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *buttons])

    def screenshot(self):
        """A PNG of the window, in Base64."""
        return self._send("browsingContext.captureScreenshot", context=self._context)["data"]

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._context, actions=[source])

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(_DEADLINE_SECONDS))).get("id") != number:
            if answer["params"].get("level") == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]


@contextmanager
def firefox(folder):
    """Its profile and its downloads go to `folder`. It looks up no host."""
    (profile := folder / "profile").mkdir()
    settings = dict.fromkeys(_TURNED_OFF.split(), False) | {
        "network.dns.disabled": True,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
    }
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
    (profile / "user.js").write_text("".join(lines))
    command = [FIREFOX, "--headless", "--remote-debugging-port=0", "--profile", profile]
    # Without that variable, a release build ignores the setting for its settings server.
    variables = os.environ | {"HOME": str(folder), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen([*command, "about:blank"], env=variables) as process:
        try:
            note = profile / "WebDriverBiDiServer.json"
            port = json.loads(wait_until(lambda: note.exists() and note.read_text(), note))[
                "ws_port"
            ]
            address = f"ws://127.0.0.1:{port}/session"
            with connect(
                address,
                proxy=None,
                max_size=None,
                open_timeout=_DEADLINE_SECONDS,
                ping_interval=None,
            ) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
