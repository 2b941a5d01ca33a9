"""Headless Chromium, as a phone or a TV."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.web.cafe import PASSWORD

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
HOW_TO_GET = "Chromium is not on PATH; get it with `sudo apt install chromium`"
PHONE, TV = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}
SMALL_TV = {"width": 960, "height": 540}

# Pages ask again after one to three seconds, which tests need not sit through. They do not give up
# on an answer, which a busy machine may be slow to make.
IMPATIENT = """{
  const real = setTimeout;
  window.setTimeout = (job, ms) => real(job, ms >= 1000 && ms <= 3000 ? 400 : ms);
  AbortSignal.timeout = undefined;
}"""

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", "--no-first-run"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def log_in(page, path="/staff"):
    page.goto(path)
    page.locator("[type=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(path)


def until(page, script):
    """Playwright's own wait would need `eval`, which the pages' policy forbids."""
    for _ in range(400):
        if page.evaluate(script):
            return
        page.wait_for_timeout(50)
    raise AssertionError(script)


def overflow(page):
    """Measures once the pictures and fonts have come, and the page has been drawn with them."""
    return page.evaluate("""async () => {
      const all = document.documentElement;
      const images = document.querySelectorAll("img:not([loading=lazy])");
      await Promise.allSettled([...images].map((one) => one.decode()));
      await document.fonts.ready;
      await new Promise(requestAnimationFrame);
      return [all.scrollWidth - all.clientWidth, all.scrollHeight - all.clientHeight];
    }""")
