"""Plays an exported game in Chromium, served from localhost, and keeps screenshots.

Usage: browser.py plain|survivor FOLDER SCREENSHOTS
"""

import base64
import functools
import http.server
import io
import json
import os
import re
import shutil
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageChops, ImageStat
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

PATIENCE_SECONDS = 180

# Notes the loudest sample that the page plays.
LISTENER = """
window.loudest = 0;
const copy = AudioBuffer.prototype.copyToChannel;
AudioBuffer.prototype.copyToChannel = function (samples, ...rest) {
  for (const sample of samples) window.loudest = Math.max(window.loudest, Math.abs(sample));
  return copy.call(this, samples, ...rest);
};
"""

FILL_STORAGE = """
for (let size = 1 << 22, count = 0; size >= 1; ) {
  try { localStorage.setItem("junk" + count++, "x".repeat(size)); } catch { size >>= 1; }
}
"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    """Serves files, and logs nothing."""

    def log_message(self, *_: object) -> None:
        pass


class Browser:
    """A Chromium with a new profile, and the game's address."""

    def __init__(self, address: str, screenshots: Path, blocks_storage: bool = False) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or "chromium"
        flags = """headless=new window-size=640,540 use-angle=swiftshader enable-unsafe-swiftshader
            disable-quic no-first-run disable-background-networking disable-component-update disable-sync"""
        for flag in flags.split() + (["no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(f"--{flag}")
        if blocks_storage:
            options.add_experimental_option("prefs", {"profile.default_content_setting_values.cookies": 2})
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.page = webdriver.Chrome(options=options, service=Service(shutil.which("chromedriver")))
        self.page.set_script_timeout(PATIENCE_SECONDS)
        self.address = address
        self.screenshots = screenshots
        self.complaints: list[str] = []

    def __enter__(self) -> "Browser":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if failure:
                print("\n".join(self.read_console()), file=sys.stderr)
                self.picture("failure")
        finally:
            self.page.quit()

    def read_console(self) -> list[str]:
        """The warnings and errors so far, apart from the graphics driver's advice on speed."""
        for entry in self.page.get_log("browser"):
            if entry["level"] in ("WARNING", "SEVERE") and "GL Driver Message" not in entry["message"]:
                self.complaints.append(entry["message"])
        return self.complaints

    def until(self, what: str, is_done: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_done():
            assert not any("panicked" in line for line in self.read_console()), "The game has panicked."
            assert time.monotonic() < deadline, f"It never happened that {what}."
            time.sleep(0.2)

    def until_told(self, words: str) -> None:
        self.until(f"the game says {words}", lambda: any(words in line for line in self.read_console()))

    def frames(self, count: int) -> None:
        """Returns after this many frames, so only if nothing blocks the page."""
        self.page.execute_async_script(
            "let [left, done] = arguments; (function next() { left-- ? requestAnimationFrame(next) : done(); })();",
            count,
        )

    def start(self, query: str = "") -> None:
        self.page.get(self.address + query)
        self.page.execute_script(LISTENER)
        button = self.page.find_element(By.ID, "start")
        self.until("the game has loaded", button.is_displayed)
        button.click()
        self.until("the game fills the page", self.is_filled)
        self.frames(8)

    def is_filled(self) -> bool:
        return self.page.execute_script(
            "const it = document.querySelector('canvas'); return it?.width == innerWidth && it.height == innerHeight"
        )

    def press(self, *keys: str) -> None:
        for key in keys:
            ActionChains(self.page).send_keys(key).perform()
            self.frames(2)

    def hold(self, keys: list[str], frames: int) -> None:
        for key in keys:
            ActionChains(self.page).key_down(key).perform()
        self.frames(frames)
        for key in keys:
            ActionChains(self.page).key_up(key).perform()

    def picture(self, name: str) -> Image.Image:
        # The driver's own call gives up before software graphics have drawn a frame.
        png = base64.b64decode(self.page.execute_cdp_cmd("Page.captureScreenshot", {})["data"])
        picture = Image.open(io.BytesIO(png)).convert("RGB")
        picture.save(self.screenshots / f"{name}.png")
        return picture

    def expect_motion(self, name: str) -> None:
        first = self.picture(name)
        self.until("the picture moves", lambda: ImageChops.difference(first, self.picture(name)).getbbox())
        assert max(ImageStat.Stat(first).stddev) > 2, "The picture is blank."

    def stored(self, file: str) -> str:
        return self.page.execute_script(
            "return Object.entries(localStorage).find(([key]) => key.endsWith(arguments[0]))?.[1] ?? ''", file
        )

    def leave(self) -> None:
        """Goes to another page of the same site."""
        self.page.get(self.address + "elsewhere.html")

    def seconds_played(self) -> float:
        about = json.loads(self.stored("/slot-1.save").splitlines()[1]).get("about")
        return about["play_seconds"] if about else 0


def plain(address: str, screenshots: Path) -> None:
    """The game moves, follows the window's size, and saves."""
    with Browser(address, screenshots) as browser:
        browser.start()
        browser.page.set_window_size(760, 500)
        browser.until("the game fills the wider page", browser.is_filled)
        browser.expect_motion("playing")
        browser.leave()
        assert browser.seconds_played() > 0
        assert browser.read_console() == []


def survivor(address: str, screenshots: Path) -> None:
    """Settings and saves outlast the page. Storage that is full, blocked or another tab's loses nothing."""
    with Browser(address, screenshots) as browser:
        browser.start()
        browser.picture("title")
        browser.press(Keys.DOWN, Keys.DOWN, Keys.ENTER, Keys.DOWN, Keys.LEFT)
        browser.picture("settings")
        assert json.loads(browser.stored("/config.json"))["music"] == 0.5
        browser.start()
        browser.press(Keys.ENTER)
        browser.frames(4)
        browser.hold(["w", Keys.SPACE], frames=12)
        assert browser.page.execute_script("return loudest") > 0.01, "There is no sound."
        browser.expect_motion("playing")
        browser.press("e")
        browser.picture("bag")
        browser.leave()
        first = browser.seconds_played()
        for part in ("sword", "potion", "slime.rgs", "Patrol|Chase|Attack|Strike|Flee"):
            assert re.search(part, browser.stored("/slot-1.save")), f"The save has no {part}."

        browser.start()
        browser.press(Keys.ENTER)
        browser.picture("continued")
        browser.leave()
        assert browser.seconds_played() > first > 0
        assert json.loads(browser.stored("/config.json"))["music"] == 0.5
        assert browser.read_console() == []

        kept = browser.stored("/slot-1.save")
        browser.page.execute_script(FILL_STORAGE)
        browser.start("?resume")
        # Hiding the tab saves.
        game = browser.page.current_window_handle
        browser.page.switch_to.new_window("tab")
        browser.start()
        browser.until_told("in use by another copy")
        browser.page.close()
        browser.page.switch_to.window(game)
        browser.until_told("storage is full")
        browser.picture("full")
        assert browser.stored("/slot-1.save") == kept

    with Browser(address, screenshots, blocks_storage=True) as browser:
        browser.start()
        browser.until_told("blocks this site's storage")
        browser.press(Keys.ENTER)
        browser.expect_motion("blocked")


def main() -> None:
    proof, folder, screenshots = sys.argv[1:]
    Path(screenshots).mkdir(parents=True, exist_ok=True)
    Path(folder, "elsewhere.html").write_text('<link rel="icon" href="data:,">')
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    proofs = {"plain": plain, "survivor": survivor}
    proofs[proof](f"http://127.0.0.1:{server.server_port}/", Path(screenshots))


if __name__ == "__main__":
    main()
