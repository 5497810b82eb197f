"""The page's first view, in a real Chromium."""

import json
import re

import pytest
from browsing import button, downloaded
from playwright.sync_api import expect

from namignizer.checks import declared
from namignizer.options import GenerateOptions

pytest_plugins = ["browsing"]


def names_on(page):
    expect(page.locator("#names")).to_have_attribute("aria-busy", "false")
    return page.locator(".name").all_text_contents()


def expect_names(page, sampler, **options):
    """Those that the library gives for the seed in the address."""
    page.wait_for_url("**seed=*")
    seed = int(re.search(r"seed=(\d+)", page.evaluate("location.search"))[1])
    names = [name.name for name in sampler.generate(24, seed=seed, **options)]
    expect(page.locator(".name")).to_have_text(names)
    return names


def test_names_follow_the_controls_and_back_brings_them_back(page, world):
    page.goto("/")
    names_on(page)
    first = expect_names(page, world)
    page.get_by_label("Origin", exact=True).fill("Polish")
    expect_names(page, world, origin="polish")
    page.get_by_label("Full name").check()
    page.get_by_label("Female").check()
    options = {"origin": "polish", "gender": "f", "full": True}
    cast = expect_names(page, world, **options)
    page.reload()
    expect(page.locator(".name")).to_have_text(cast)
    expect(page.get_by_label("Female")).to_be_checked()
    for _ in range(3):
        page.go_back()
    expect(page.locator(".name")).to_have_text(first)
    expect(page.get_by_label("Origin", exact=True)).to_have_value("")


def test_what_is_greyed_or_overridden_says_why(page):
    page.goto("/?origin=burmese&kind=place")
    expect(page.get_by_label("Surname")).to_be_disabled()
    expect(page.get_by_text("No surnames for Burmese")).to_be_visible()
    expect(page.get_by_label("Female")).to_be_disabled()
    expect(page.get_by_text("Burmese places have no gender")).to_be_visible()
    expect(page.get_by_label("Era, from")).to_be_disabled()
    expect(page.locator("#origins [value=Welsh]")).to_have_count(1)
    expect(page.locator("#origins [value=Dragon]")).to_have_count(0)
    page.goto("/?kind=surname&template={given} of {place}")
    expect(page.get_by_label("Surname")).to_be_disabled()
    expect(page.get_by_text("The template sets the kinds")).to_be_visible()
    expect(page.get_by_text("hold for the template’s first part only")).to_be_visible()


def test_an_elf_and_a_korean_cast_are_three_clicks_away(page, world):
    page.goto("/")
    page.get_by_text("Fantasy").click()
    page.get_by_label("Elf", exact=True).check()
    expect_names(page, world, origin="elf")
    page.goto("/")
    page.get_by_text("Today’s world").click()
    page.get_by_label("Korean").check()
    page.get_by_label("Full name").check()
    expect_names(page, world, origin="korean", full=True)
    page.get_by_label("Hungarian").check()
    names = expect_names(page, world, origin=["korean", "hungarian"], full=True)
    page.get_by_label(f"More like {names[1]}").click()
    expect(page.get_by_label("Like", exact=True)).to_have_value(names[1])


def test_unisex_names_of_an_era(page, world):
    page.goto("/?known_only=yes")
    page.get_by_label("Unisex").check()
    page.get_by_label("Era, from").select_option("1950s")
    page.get_by_label("Era, to").select_option("1970s")
    expect_names(page, world, known_only=True, gender="unisex", year="1950-1979")


def test_each_option_has_a_control_that_hides_nothing_of_the_forms(page, world):
    page.goto("/")
    names_on(page)
    shown = page.locator("#search [data-option]").evaluate_all("a => a.map(e => e.dataset.option)")
    missing = set(declared(GenerateOptions)) - set(shown)
    assert missing == {"seed", "full", "top_p", "exclude", "block"}
    hiding = (
        "all => all.flatMap(e => [e.name, e.id]).filter(key => key in HTMLFormElement.prototype)"
    )
    assert page.locator("input, select, button, textarea").evaluate_all(hiding) == []
    page.get_by_text("Letters, length and more").click()
    page.get_by_label("Contains").fill("el")
    page.get_by_label("Easy to tell apart").check()
    expect_names(page, world, contains="el", distinct=True)


def test_a_real_name_opens_with_its_chart(page, world):
    page.goto("/?known_only=yes&pattern=eleanor")
    button(page, "About Eleanor").click()
    use = world.about("Eleanor")["uses"][0]
    expect(page.get_by_role("dialog")).to_contain_text(f"{use['count']:,.0f}")
    expect(page.locator(".decades").first.locator(".bar")).to_have_count(len(use["decades"]))
    page.keyboard.press("Escape")
    expect(button(page, "About Eleanor")).to_be_focused()


def test_another_model_keeps_the_search_and_back_skips_no_step(page, world, bundled):
    page.goto("/?origin=Welsh&gender=female&starts_with=m")
    page.get_by_label("Model", exact=True).select_option("us")
    expect_names(page, bundled, gender="f", starts_with="m")
    page.get_by_label("Model", exact=True).select_option("world")
    expect_names(page, world, origin="welsh", gender="f", starts_with="m")

    page.goto("/?known_only=yes")
    page.get_by_label("Like", exact=True).fill("Theo")
    page.wait_for_url("**like=Theo*")
    steps = [expect_names(page, world, like="Theo", known_only=True)]
    for _ in range(2):
        page.get_by_role("button", name=f"More like {steps[-1][0]}", exact=True).click()
        steps.append(expect_names(page, world, like=steps[-1][0], known_only=True))
    for names in reversed(steps[:-1]):
        page.go_back()
        expect(page.locator(".name")).to_have_text(names)


def test_a_model_that_comes_or_goes_is_noticed(page, folder, abc, world):
    page.goto("/")
    names_on(page)
    abc.save(folder / "abc.safetensors")
    page.get_by_label("Model", exact=True).select_option("abc")
    expect(page.locator(".name").first).to_have_text(re.compile("^[ABC][abc]*$"))
    (folder / "abc.safetensors").unlink()
    expect(page.get_by_text("no model called abc")).to_be_visible()
    expect_names(page, world)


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
    page.goto("/?seed=1")
    name = names_on(page)[0]
    page.get_by_text("Starred (0)").focus()
    for _ in range(2):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    expect(page.get_by_text("Starred (1)")).to_be_in_viewport()
    assert page.evaluate("navigator.clipboard.readText()") == name
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    alike = expect_names(page, world, like=name)
    expect(button(page, f"More like {alike[0]}")).to_be_focused()
    page.reload()
    page.get_by_text("Starred (1)").click()
    assert downloaded(page, page.get_by_role("link", name="text")) == name + "\n"


def test_stars_keep_their_facts_and_a_double_click_removes_one(page, folder):
    (folder / "starred.json").write_text(json.dumps(["Al", "Bo"]))
    page.goto("/?kind=full&origin=japanese&gender=female")
    name = names_on(page)[0]
    button(page, f"Star {name}").dblclick()
    page.get_by_text("Starred (3)").click()
    button(page, "Remove Al").dblclick()
    expect(page.locator("#stars li")).to_have_text(["Bo", name])
    expect(button(page, "Remove Bo")).to_be_focused()
    assert downloaded(page, page.get_by_role("link", name="CSV")).splitlines() == [
        "name,origin,gender,surname,given",
        "Bo,,,,",
        f"{name},japanese,female,{name.replace(' ', ',')}",
    ]


def test_an_error_stands_beside_its_control_and_a_shortfall_says_what_to_relax(page):
    page.goto("/?known_only=yes&pattern=an[ay]")
    assert set(names_on(page)) == {"Ana", "Any"}
    expect(page.locator("#shortfall")).to_contain_text("relax “Pattern”")
    page.get_by_label("Syllables").fill("many")
    expect(page.get_by_label("Syllables")).to_have_accessible_description(re.compile("2 or 2-3"))
    expect(page.locator(".name")).to_have_count(0)
    page.get_by_label("Syllables").fill("2")
    expect(page.locator(".error:visible")).to_have_count(0)


def test_names_are_text_and_never_markup(page):
    page.goto("/?template=<img src=x>{given}")
    assert all(name.startswith("<img src=x>") for name in names_on(page))
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize("view", ["invent", "teach", "check"])
def test_every_control_has_a_label_and_fits_a_phone(page, view, folder, abc):
    abc.save(folder / f"{'W' * 40}.safetensors")
    page.set_viewport_size({"width": 320, "height": 700})
    page.goto(f"/?kind=full&distinct=yes#{view}")
    names_on(page)
    unlabelled = "all => all.filter(control => !control.labels.length && !control.ariaLabel).length"
    assert page.locator("input, select, textarea").evaluate_all(unlabelled) == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_script_the_rank_and_a_second_origin(page, world):
    page.goto("/?origin=korean&kind=full&known_only=yes")
    page.get_by_label("Their own").check()
    expect_names(page, world, origin="korean", full=True, known_only=True, script="native")
    page.goto("/?origin=spanish")
    page.get_by_label("Rank in popularity").fill("50-500")
    page.get_by_label("Also at home in").fill("English")
    expect_names(page, world, origin="spanish", rank="50-500", also_in="english")
    expect(page.get_by_label("Real", exact=True)).to_be_checked()
