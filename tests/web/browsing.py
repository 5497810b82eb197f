"""A real Chromium, on a real server. PYTEST_DONT_REWRITE, as it is imported first."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import serving

BROWSERS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None and not os.environ.get("CI"):
        pytest.skip("THE PAGE WAS NOT TESTED: install Chromium or Chrome")
    assert CHROMIUM, "CI must test the page, and there is no Chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("models")


@pytest.fixture(scope="module")
def address(folder):
    with serving(folder) as (_, found):
        yield found


@pytest.fixture
def page(browser, address, folder):
    context = browser.new_context(
        base_url=address, permissions=["clipboard-read", "clipboard-write"]
    )
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: address in sent.url or faults.append(sent.url))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    yield page
    shown = page.locator("main").inner_text()
    context.close()
    for path in folder.iterdir():
        path.unlink()
    assert not faults, faults
    assert not re.search(r"--\w|`\w+`", shown), "the page names a flag or a keyword"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return Path(download.value.path()).read_text("utf-8-sig")
