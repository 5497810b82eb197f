"""The three views, in a real Chromium."""

import os
import re
import shutil
from pathlib import Path

import pytest
from conftest import write
from playwright.sync_api import expect, sync_playwright
from serving import CAST, ORCS, serving

import namignizer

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
def address(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("models")) as (_, found):
        yield found


@pytest.fixture
def page(browser, address):
    context = browser.new_context(
        base_url=address, permissions=["clipboard-read", "clipboard-write"]
    )
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    yield page
    context.close()
    assert not faults


def names_on(page):
    expect(page.locator("#names")).to_have_attribute("aria-busy", "false")
    return page.locator(".name").all_text_contents()


def expect_names(page, sampler, **options):
    """Those that the library gives for the seed in the address."""
    seed = int(re.search(r"seed=(\d+)", page.evaluate("location.search"))[1])
    names = [name.name for name in sampler.generate(24, seed=seed, **options)]
    expect(page.locator(".name")).to_have_text(names)
    return names


def test_names_follow_the_controls_and_back_brings_them_back(page, world):
    page.goto("/")
    names_on(page)
    first = expect_names(page, world)
    page.get_by_label("Origin").fill("Polish")
    expect_names(page, world, origin="polish")
    page.get_by_label("Full name").check()
    page.get_by_label("Female").check()
    options = {"origin": "polish", "gender": "f", "template": "{given} {surname}"}
    cast = expect_names(page, world, **options)
    page.reload()
    expect(page.locator(".name")).to_have_text(cast)
    expect(page.get_by_label("Female")).to_be_checked()
    for _ in range(3):
        page.go_back()
    expect(page.locator(".name")).to_have_text(first)
    expect(page.get_by_label("Origin")).to_have_value("")


def test_only_what_exists_is_offered(page):
    page.goto("/?origin=icelandic")
    expect(page.get_by_label("Place")).to_be_disabled()
    expect(page.get_by_label("Era", exact=True)).to_be_disabled()
    page.goto("/?kind=place&origin=welsh")
    expect(page.get_by_label("Female")).to_be_disabled()
    expect(page.locator("#origins [value=Welsh]")).to_have_count(1)
    expect(page.locator("#origins [value=Icelandic]")).to_have_count(0)


def test_an_origin_is_chosen_from_under_its_heading(page, world):
    page.goto("/")
    page.get_by_text("All origins").click()
    page.get_by_role("group", name="Fantasy").get_by_role("button", name="Elf", exact=True).click()
    expect_names(page, world, origin="elf")


def test_a_slow_old_reply_never_replaces_a_newer_one(page, world):
    page.goto("/")
    names_on(page)
    held = []
    page.route("**/api/generate", lambda route: held.append(route), times=1)
    page.get_by_label("Male", exact=True).check()
    page.get_by_label("Female").check()
    newer = expect_names(page, world, gender="f")
    held[0].fulfill(json=[{"name": "Stale", "syllables": 1}])
    page.wait_for_timeout(300)
    assert names_on(page) == newer


def test_a_name_can_be_starred_copied_and_followed_by_keyboard(page, world):
    page.goto("/?seed=1&known_only=yes")
    name = names_on(page)[0]
    page.get_by_role("button", name="New names").focus()
    for _ in range(2):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    expect(page.locator("#stars")).to_have_text(name)
    assert page.evaluate("navigator.clipboard.readText()") == name
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect_names(page, world, like=name, known_only=True)
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("link", name="text").click()
    assert Path(download.value.path()).read_text("utf-8") == name + "\n"


def test_an_error_stands_beside_its_control_and_a_shortfall_says_what_to_relax(page):
    page.goto("/?known_only=yes&pattern=an[ay]")
    assert set(names_on(page)) == {"Ana", "Any"}
    expect(page.locator("#shortfall")).to_contain_text("relax “Pattern”")
    page.get_by_label("Syllables").fill("many")
    expect(page.get_by_label("Syllables")).to_have_accessible_description(re.compile("2 or 2-3"))
    page.get_by_label("Syllables").fill("2")
    expect(page.locator(".error:visible")).to_have_count(0)


def test_names_are_text_and_never_markup(page):
    page.goto("/?template=<img src=x>{given}")
    assert all(name.startswith("<img src=x>") for name in names_on(page))
    expect(page.locator("img")).to_have_count(0)


def test_a_list_is_taught_kept_and_deleted(page):
    page.goto("/#teach")
    page.get_by_label("Paste a list").fill(CAST)
    expect(page.get_by_text("Found 24 names")).to_be_visible()
    page.get_by_label("Name for the model").fill("Cast")
    page.get_by_role("button", name="Train").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled")).to_be_visible()
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Invent with it").click(timeout=120_000)
    page.get_by_label("Group").select_option("Orc")
    page.get_by_label("Real", exact=True).check()
    expect(page.locator(".name")).to_have_count(12)
    assert set(names_on(page)) == set(ORCS.split())

    page.get_by_role("link", name="Teach").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download Cast").click()
    assert namignizer.load(download.value.path()).info()["known_names"] == 24
    for answer, models in (("Keep it", 1), ("Delete it", 0)):
        page.get_by_role("button", name="Delete Cast").click()
        page.get_by_role("button", name=answer).click()
        expect(page.locator("#own-models li")).to_have_count(models)


def test_a_files_questions_are_answered_with_controls(page):
    page.goto("/#teach")
    page.get_by_label("Or drop a file").set_input_files(
        write("a.csv", "Name,2019,2020\nAl,9,5\nBo,2,7")
    )
    page.get_by_role("radio", name="2020").check()
    expect(page.locator("#reading-examples")).to_have_text("Bo, Al")
    page.get_by_label("Or drop a file").set_input_files(write("b.csv", "Elf,Orc\nIa,Ug\nElia,Grom"))
    for label in ("The first row heads", "Column 1", "Column 2"):
        page.get_by_label(label).check()
    expect(page.locator("#reading-notes")).to_contain_text("Group: elf, orc")
    assert "--" not in page.locator("#teach-view").inner_text()


def test_a_name_and_a_table_are_checked(page):
    page.goto("/#check")
    page.get_by_label("Name", exact=True).fill("Xkqzvbw")
    expect(page.locator("#verdict")).to_contain_text("Implausible")
    expect(page.locator("#chart .letter")).to_have_text([*"xkqzvbw", "end"])

    table = write("sign-ups.csv", "id,First name,Last name\n1,José,Wu\n2,Al,<b>Acme</b> LLC\n")
    page.get_by_label("Drop a table").set_input_files(table)
    page.get_by_role("checkbox", name="First name").check()
    page.get_by_role("checkbox", name="Last name").check()
    expect(page.locator("#flagged td").first).to_have_text("<b>Acme</b> LLC")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download every row").click()
    assert download.value.suggested_filename == "sign-ups-scored.csv"
    assert Path(download.value.path()).read_text("utf-8-sig").count("\n") == 3


@pytest.mark.parametrize("view", ["invent", "teach", "check"])
def test_every_control_has_a_label_and_fits_a_phone(page, view):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(f"/?kind=full&distinct=yes#{view}")
    names_on(page)
    unlabelled = "all => all.filter(control => !control.labels.length).length"
    assert page.locator("input, select, textarea").evaluate_all(unlabelled) == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 340
