"""WebKit and Firefox, through selenium: Playwright drives only its own builds of them."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By

from tests.support.browser import BOOT_MS, PATIENCE_MS, PHONE
from tests.support.requirements import require
from tests.support.servers import eventually

# With the locale C, WebKit gives the page a language that Flutter refuses.
_ENGLISH = {"LANG": "en_US.UTF-8", "LC_ALL": "en_US.UTF-8"}
# WebKitGTK 2.50 can corrupt values as it moves a running WebAssembly loop to compiled code (WebKit's bug 301435).
_NO_SWITCH_MID_LOOP = {"JSC_useWasmOSR": "0"}
_WATCH_FAULTS = """
window.faults = [];
const note = error => faults.push(`${error} ${error?.stack ?? ""}`);
addEventListener("error", ({ error, message }) => note(error ?? message));
addEventListener("unhandledrejection", ({ reason }) => note(reason));
"""
_CENTRE = """
const [wanted] = arguments;
const named = node => wanted === node.getAttribute("flt-semantics-identifier")
  || (node.role === "button" && wanted === (node.ariaLabel ?? node.textContent));
const box = [...document.querySelectorAll("flt-semantics")].find(named)?.getBoundingClientRect();
return box && [box.x + Math.min(20, box.width / 2), box.y + box.height / 2];
"""
_WORDS = """
return [...document.querySelectorAll("flt-semantics")].map(node => node.ariaLabel ?? node.textContent).join("\\n");
"""


@contextmanager
def _virtual_screen():
    command = [require("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit():
    program = require("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _virtual_screen() as display:
        environment = os.environ | _ENGLISH | _NO_SWITCH_MID_LOOP | {"DISPLAY": display}
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield Tab(driver)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(require("geckodriver"), env=os.environ | _ENGLISH)
    with webdriver.Firefox(options, service) as driver:
        yield Tab(driver)


class Tab:
    """As narrow as the browser's window can be."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(*PHONE)

    def load(self, url):
        self.driver.get(url)
        self.driver.execute_script(_WATCH_FAULTS)

    def wait_until_ready(self):
        self.until(lambda: not self.driver.find_elements(By.ID, "splash"), BOOT_MS / 1000)
        self.driver.execute_script("document.querySelector('flt-semantics-placeholder').click()")

    def words(self):
        return self.driver.execute_script(_WORDS)

    def see(self, *texts):
        """Wait for any of them."""
        self.until(lambda: any(text in self.words() for text in texts))

    def tap_if_there(self, wanted):
        """A button's name, or an identifier. It is touched near its left, as a card's right side is covered."""
        if place := self.driver.execute_script(_CENTRE, wanted):
            finger = webdriver.ActionChains(self.driver, duration=0)
            finger.w3c_actions.pointer_action.move_to_location(*map(round, place)).click()
            finger.perform()
        return bool(place)

    def tap(self, wanted):
        self.until(lambda: self.tap_if_there(wanted))

    def faults(self):
        return self.driver.execute_script("return faults")

    def until(self, check, seconds=PATIENCE_MS / 1000):
        try:
            return eventually(check, seconds)
        except (AssertionError, WebDriverException) as error:
            error.add_note(f"{self.driver.find_element(By.TAG_NAME, 'body').text}\n{self.words()}")
            error.add_note(f"The page's faults: {self.faults()}")
            raise
