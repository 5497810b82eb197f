"""The page as its users meet it: again and again, on a phone, on paper, and in two tabs."""

import re

import openpyxl
import pytest
from browsing import button, downloaded
from conftest import write
from playwright.sync_api import expect
from test_invent import names_on
from test_teach_and_check import DROP, SIGN_UPS, choose

from namignizer.data_utils import read_names
from namignizer.web.lists import list_of

pytest_plugins = ["browsing"]

PHONE = {"width": 360, "height": 640}
# WCAG 2's ratio, for each piece of text that is shown and is not of a disabled control.
LOW_CONTRASTS = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const light = (colour) => channels(colour).slice(0, 3)
    .map((c) => (c / 255 <= 0.04045 ? c / 255 / 12.92 : ((c / 255 + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, at) => sum + c * [0.2126, 0.7152, 0.0722][at], 0);
  const ground = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return channels(colour)[3] === 0 ? ground(node.parentElement) : colour;
  };
  const hasText = (node) => node.placeholder
    || [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
  const shown = [...document.querySelectorAll("body *")].filter((node) =>
    node.checkVisibility() && hasText(node) && !node.matches(":disabled, :disabled + span"));
  const ratio = (node) => {
    const ink = getComputedStyle(node, node.placeholder ? "::placeholder" : null).color;
    const [low, high] = [light(ink), light(ground(node))].sort((a, b) => a - b);
    return (high + 0.05) / (low + 0.05);
  };
  return [shown.length, shown.filter((node) => ratio(node) < 4.5).map((node) => node.outerHTML)];
}"""


def press_new_names(page):
    with page.expect_response("**/api/generate"):
        button(page, "New names").click()
    return names_on(page)


def test_new_names_are_never_ones_that_were_shown(page):
    page.goto("/?origin=chinese&gender=female&seed=1")
    first, second, third = names_on(page), press_new_names(page), press_new_names(page)
    assert len({*first, *second, *third}) == 72
    page.go_back()
    expect(page.locator(".name")).to_have_text(second)


def test_it_says_when_all_have_been_seen(page):
    page.goto("/?known_only=yes&pattern=an[ay]")
    expect(page.locator("#shortfall")).to_contain_text("Only 2 names fit. To get more, relax")
    assert press_new_names(page) == []
    expect(page.locator("#shortfall")).to_contain_text("You have seen all the names that fit")


def test_more_like_keeps_the_kind_and_the_origin(page, world):
    page.goto("/?known_only=yes&pattern=miller")
    button(page, "More like Miller").click()
    page.get_by_label("Pattern").fill("")
    expect(page.locator(".name")).to_have_count(24)
    for name in names_on(page):
        uses = world.about(name, origin="american")["uses"]
        assert "given" in [use["labels"]["kind"] for use in uses]
    page.goto("/?known_only=yes&pattern=priya")
    button(page, "More like Priya").click()
    expect(page.get_by_label("Origin", exact=True)).to_have_value("American")


def test_on_a_phone(page):
    page.set_viewport_size(PHONE)
    page.goto("/?known_only=yes&pattern=qqq")
    expect(page.get_by_text("No names fit")).to_be_in_viewport(ratio=1)
    page.goto("/?known_only=yes&kind=full&origin=irish,italian&pattern=maria&n=2&seed=2")
    expect(page.locator(".about").first).to_have_text(re.compile("Irish, female"))
    expect(page.locator(".about").first).to_be_visible()
    page.locator(".opens").first.click()
    expect(page.locator("#about td").first).to_have_text("Irish given name")
    page.locator("#about .notes").last.scroll_into_view_if_needed()
    expect(button(page, "Close")).to_be_in_viewport(ratio=1)
    page.mouse.click(2, 300)
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_messages_are_as_a_person_would_say_them(page):
    page.goto("/?known_only=yes&like=Eleanor")
    said = "Eleanor reads as an American given name for a woman born in the 1920s."
    expect(page.locator("#notes")).to_have_text(said)
    page.goto("/?n=0")
    expect(page.locator("#search .error")).to_contain_text("from 1 to 1,000, not 0")


def test_a_printed_sheet_has_the_names_and_the_stars_alone(page):
    page.goto("/?origin=elf&known_only=yes&n=3&seed=1")
    names = names_on(page)
    button(page, f"Star {names[0]}").click()
    expect(page.get_by_text("Starred (1)")).to_be_visible()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    lines = page.locator("body").inner_text().split("\n")
    assert [x for x in lines if x and "syllable" not in x] == ["Starred (1)", names[0], *names]


def test_a_reload_does_not_swap_a_file_for_an_older_list(page):
    page.goto("/#teach")
    page.get_by_label("Paste a list").fill("Al\nBo\nCy")
    page.get_by_label("Name for the model").fill("Older")
    page.evaluate(DROP, ["toast", ["Dwarves.txt"]])  # far from the view
    expect(page.get_by_text("Found 2 names")).to_be_visible()
    expect(page.get_by_label("Name for the model")).to_have_value("Dwarves")
    page.reload()
    expect(page.get_by_text("choose Dwarves.txt again")).to_be_visible()
    expect(button(page, "Train")).to_be_hidden()


def test_names_added_to_counted_ones_are_all_kept(small):
    rows = list_of(small.lexicon, read_names(write("a.txt", "Zed, Yan, Xia")), {"gender": "f"})
    data = read_names(write("a.csv", "\n".join(map(",".join, rows))))
    assert len(data.names) == len(small.lexicon.names) + 3
    assert data.counts[data.names.index("zed")] > data.counts.min()


def test_a_restart_and_a_damaged_model_are_called_so(page, folder):
    (folder / "Broken.safetensors").write_text("junk")
    running = {"state": "running", "name": "Elves", "progress": None}
    page.route("**/api/training", lambda route: route.fulfill(json=running), times=1)
    page.goto("/?model=Broken#teach")
    expect(page.get_by_text("The model Broken cannot be opened")).to_be_visible()
    (folder / "other").touch()  # A new server would make the page look again, as this does.
    expect(page.get_by_text("restarted before Elves was ready")).to_be_visible()
    assert str(folder) not in page.locator("#own-models").inner_text()


def test_no_old_verdicts_are_saved_during_a_new_check(page):
    choose(page, "check", "sign-ups.csv", SIGN_UPS)
    expect(button(page, "Download every row")).to_be_enabled()
    held = []
    page.route("**/api/screenings", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/screenings"):
        button(page, "Allow Xkqzvbw Li").click()
    expect(button(page, "Download every row")).to_be_disabled()
    held[0].continue_()
    assert "implausible" not in downloaded(page, button(page, "Download every row"))


def test_two_tabs_share_the_allowed_names(page):
    other = page.context.new_page()
    for tab in (page, other):
        choose(tab, "check", "sign-ups.csv", SIGN_UPS)
    button(page, "Allow Xkqzvbw Li").click()
    button(other, "Allow Al <b>Acme</b> LLC").click()
    expect(page.locator("#allowed li")).to_have_count(2)


def test_each_sheet_has_its_header_and_a_flagged_row_says_its_sheet(page):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, above in (("May", []), ("June", [["Of June"]])):
        sheet = book.create_sheet(title)
        for row in [*above, ["Who"], ["Ann Lee"], ["asdf"]]:
            sheet.append(row)
    book.save("a.xlsx")
    choose(page, "check", "a.xlsx")
    for title, row in (("May", 1), ("June", 2)):
        page.get_by_label(f"Read {title}").check()
        expect(button(page, title)).to_have_attribute("aria-pressed", "true")
        page.get_by_label(f"Row {row} is the header").click()
        expect(page.get_by_label(f"Row {row} is the header")).to_have_attribute(
            "aria-pressed", "true"
        )
    expect(page.locator("#flagged td:nth-child(4)")).to_have_text(["May", "June"])
    lines = downloaded(page, button(page, "Download every row")).splitlines()
    assert len(lines) == 5 and lines[0].endswith(",row,sheet,Who")


def test_a_far_row_and_a_far_column_can_be_chosen_and_allow_stays_in_sight(page):
    rows = [[f"note {number}"] * 70 for number in range(120)]
    rows += [["x"] * 69 + [name] for name in ("Who", "Ann Lee", "Xkqzvbw Li")]
    choose(page, "check", "wide.csv", "\n".join(map(",".join, rows)))
    page.get_by_label("Header row").fill("121")
    page.keyboard.press("Tab")
    page.get_by_label("Column BR holds names").check()
    expect(page.locator("#flagged td:nth-child(2)")).to_have_text(["Xkqzvbw Li"])
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(button(page, "Allow Xkqzvbw Li")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_meets_wcag_aa(page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto("/?known_only=yes&pattern=an[ay]")
    names_on(page)
    found = [page.evaluate(LOW_CONTRASTS)]
    for view, sign in (("teach", "#reading"), ("check", "#flagged")):
        choose(page, view, "a.csv", "A title\n\nid,Name\n1,Ann\n2,Xkqzvbw\n")
        expect(page.locator(sign)).to_be_visible()
        found.append(page.evaluate(LOW_CONTRASTS))
    assert all(checked > 10 for checked, _ in found) and [low for _, low in found] == [[], [], []]


def test_a_page_at_rest_asks_nothing(page):
    page.goto("/?known_only=yes")
    names_on(page)
    asked = []
    page.on("request", lambda sent: "changes" in sent.url or asked.append(sent.url))
    page.wait_for_timeout(2800)
    assert asked == []
