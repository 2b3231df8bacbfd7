"""A reader in Firefox or WebKit. Playwright drives only its own patched builds of them, so this uses Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

FIREFOX_PREFERENCES = {
    # A driver gives all files one origin and relaxes much else. These two restore what a reader has.
    "remote.prefs.recommended": False,
    "security.fileuri.strict_origin_policy": True,
    # The browser reaches nothing but the tests' own server.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.safebrowsing.update.enabled": False,
    "dom.push.connection.enabled": False,
    # These spare the start some seconds.
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
_NOT_YET = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)
_FIRST_SHOWN = "return [...document.querySelectorAll(arguments[0])].find((each) => each.checkVisibility())"


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a display of its own."""
    path, command = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            screen = {"DISPLAY": f":{display.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            environment = os.environ | screen | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(path, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            display.terminate()


class Tab:
    """The driver's current tab, on one site. Whatever it looks for, it waits for."""

    def __init__(self, driver, root):
        self.driver, self.root = driver, root if isinstance(root, str) else f"{root.as_uri()}/"

    def open(self, address):
        self.driver.get(self.root + address)
        return self

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def evaluate(self, expression):
        """As the page's own scripts would. Firefox hides their constants from `run`."""
        return self.run("return window.eval(arguments[0])", expression)

    def until(self, condition, message=""):
        return WebDriverWait(self.driver, 30, 0.03, _NOT_YET).until(lambda _: condition(), message)

    def find(self, selector):
        """The first that is shown."""
        return self.until(lambda: self.run(_FIRST_SHOWN, selector), f"No {selector} is shown")

    def reach(self, selector):
        target = self.find(selector)
        self.run("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", target)
        return target

    def click(self, selector):
        self.until(lambda: self.reach(selector).click() is None, f"{selector} cannot be clicked")
        return self

    def hover(self, selector, revealed):
        """The pointer follows its target, which may move while the page loads the rest."""

        # A driver skips a move to where its last one ended, although a click has taken the pointer away.
        ActionChains(self.driver, duration=0).move_to_element(self.reach("h1")).perform()

        def attempt():
            ActionChains(self.driver, duration=0).move_to_element(self.reach(selector)).perform()
            return self.run(_FIRST_SHOWN, revealed)

        return self.until(attempt, f"{selector} does not reveal {revealed}")

    def expect(self, expression, expected):
        try:
            self.until(lambda: self.evaluate(expression) == expected)
        except TimeoutException:
            assert self.evaluate(expression) == expected
        return self

    def expect_links(self, selector, addresses):
        links = f"[...document.querySelectorAll({selector!r})].map((link) => link.href)"
        return self.expect(links, [self.root + address for address in addresses])
