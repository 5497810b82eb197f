"""The page's views of files, in a real Chromium."""

import json

import httpx
import openpyxl
import pytest
from browsing import button, downloaded
from conftest import write
from playwright.sync_api import expect
from serving import CAST, ORCS

import namignizer
from namignizer.data_utils import read_names

pytest_plugins = ["browsing"]

SIGN_UPS = "id,First name,Last name\n1,José,Wu\n\n2,Al,<b>Acme</b> LLC\n3,Xkqzvbw,Li\n"
DROP = """([view, names]) => {
  const dataTransfer = new DataTransfer();
  for (const name of names) dataTransfer.items.add(new File(["Al\\nBo"], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true });
  document.getElementById(view).dispatchEvent(drop);
}"""


def choose(page, view, name, content=None):
    if view not in page.url:
        page.goto(f"/#{view}")
    path = name if content is None else write(name, content)
    page.locator(f"#{view}-view [type=file]").set_input_files(path)


def test_a_list_is_taught_added_to_and_deleted(page):
    page.goto("/#teach")
    page.get_by_label("Paste a list").fill(CAST)
    page.get_by_label("Name for the model").fill("Zoë’s cast")
    page.reload()
    expect(page.get_by_text("Found 24 names")).to_be_visible()
    started = []
    page.on("request", lambda sent: sent.method == "POST" and started.append(sent.url))
    button(page, "Train").dblclick()
    button(page, "Cancel").click()
    expect(page.get_by_text("Cancelled")).to_be_visible()
    assert sum(url.endswith("training") for url in started) == 1

    button(page, "Train").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.route("**/api/training", lambda route: route.abort())
    expect(page.get_by_text("does not answer")).to_be_visible()
    assert page.get_by_role("progressbar").is_visible()
    page.unroute("**/api/training")
    page.get_by_role("link", name="Invent with it").click(timeout=120_000)
    page.get_by_label("Group").select_option("Orc")
    page.get_by_label("Real", exact=True).check()
    expect(page.locator(".name")).to_have_count(12)
    assert set(page.locator(".name").all_text_contents()) == set(ORCS.split())

    page.get_by_role("link", name="Teach").click()
    expect(page.get_by_label("Paste a list")).to_have_value(CAST)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download Zoë’s cast").click()
    assert namignizer.load(download.value.path()).info()["known_names"] == 24
    assert "\nGorbag,orc\n" in downloaded(page, page.get_by_label("Download the list of"))
    button(page, "Train").click()
    expect(page.locator("#confirm")).to_contain_text("of 24 names. Replace it with one of 24 names")
    button(page, "Replace it").click()
    button(page, "Cancel").click()
    expect(page.get_by_text("Your earlier Zoë’s cast is as it was")).to_be_visible()
    page.get_by_label("Paste a list").fill("Al\nBo\nCy")
    expect(page.get_by_label("Name for the model")).to_have_value("My names")

    page.get_by_label("Add names to").click()
    button(page, "Clear it").click()
    expect(page.get_by_label("Paste a list")).to_be_focused()
    page.keyboard.type("Shagrat, Ufthak, Lagduf")
    button(page, "Train").click()
    expect(page.get_by_text("Say which group these names are of")).to_be_visible()
    page.get_by_label("Their group").fill("Orc")
    button(page, "Train").click()
    expect(page.locator("#own-models")).to_contain_text("27 names", timeout=120_000)
    kept = write("kept.csv", downloaded(page, page.get_by_label("Download the list of")))
    assert "\nUfthak,orc\n" in kept.read_text()
    assert str(read_names(kept).label_set) == "group (elf, orc)"

    for answer, models in (("Keep it", 1), ("Delete it", 0)):
        button(page, "Delete Zoë’s cast").click()
        button(page, answer).click()
        expect(page.locator("#own-models li")).to_have_count(models)
    expect(page.get_by_text("is ready")).to_be_hidden()


def test_uneven_columns_are_corrected_by_clicking(page):
    choose(page, "teach", "a.csv", "Hill,Marsh,Wood\nIa,Ug,Oak\nElia,Grom,\nSia,,\n")
    expect(page.get_by_text("Tick the columns of names")).to_be_visible()
    page.get_by_label("Row 1 is the header").click()
    expect(page.get_by_label("Row 1 is the header")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Row 1 is the header")).to_be_focused()
    for letter in "ABC":
        page.get_by_label(f"Column {letter} holds names").check()
    expect(page.locator("#reading-examples")).to_have_text("Elia, Grom, Ia, Oak, Sia, Ug")
    expect(page.locator("#reading-notes")).to_contain_text("Group: hill, marsh, wood")


def test_a_question_is_answered_and_what_is_set_aside_is_grey(page):
    choose(page, "teach", "a.csv", "Births\n\nName,2019,2020\nAl,9,5\nBo,2,7\nTotal,11,12")
    button(page, "Column C").click()
    expect(page.locator("#reading-examples")).to_have_text("Bo, Al")
    grey = page.locator("#lesson-grid .aside").all_text_contents()
    assert set(grey) >= {"Births", "Total", "9"} and not set(grey) & {"Al", "5"}
    page.get_by_label("What column B holds").select_option("Count")
    expect(page.locator("#reading-examples")).to_have_text("Al, Bo")


def test_another_pasted_list_does_not_inherit_the_columns(page):
    page.goto("/#teach")
    page.get_by_label("Paste a list").fill("Name,Town\nAl,Ely\nBo,Rye")
    page.get_by_label("Column B holds names").check()
    expect(page.get_by_text("Found 4 names")).to_be_visible()
    page.get_by_label("Paste a list").fill("Zorba\nAnna\nBoris")
    expect(page.get_by_text("Found 3 names")).to_be_visible()


def test_an_encoding_can_be_chosen(page):
    choose(page, "teach", "a.txt", "Ayşe\nAl\n".encode("cp1254"))
    page.get_by_label("Encoding").select_option("Western")
    expect(page.locator("#reading-examples")).to_have_text("Al, Ayþe")
    page.get_by_label("Encoding").select_option("Turkish")
    expect(page.locator("#reading-examples")).to_have_text("Al, Ayşe")


@pytest.mark.parametrize("view", ["teach", "check"])
def test_a_file_is_read_again_and_none_is_ignored_in_silence(page, view):
    for names in (["Al", "Bo"], ["Cy", "Di"]):
        choose(page, view, "a.txt", "\n".join(names))
        expect(page.locator(f"#{view}-view td.name_column")).to_have_text(names)
    page.evaluate(DROP, [f"{view}-view", ["a.txt", "b.txt"]])
    expect(page.get_by_text("2 files, and none was read")).to_be_visible()
    expect(page.locator("#reading:visible, #screening:visible")).to_have_count(0)
    page.evaluate("File.prototype.arrayBuffer = () => Promise.reject(); 0")  # as for a folder
    page.evaluate(DROP, [f"{view}-view", ["Documents"]])
    expect(page.get_by_text("If it is a folder")).to_be_visible()


def test_it_says_whether_the_file_or_the_pasted_list_is_used(page):
    page.goto("/#teach")
    page.get_by_label("Paste a list").fill("Al\nBo\nCy")
    expect(page.get_by_text("Found 3 names")).to_be_visible()
    choose(page, "teach", "a.txt", "Di\nEd")
    expect(page.get_by_text("Using a.txt, and not the pasted list")).to_be_visible()
    page.get_by_label("Paste a list").fill("Al")
    expect(page.get_by_text("Using the pasted list, and no longer a.txt")).to_be_visible()


def test_a_name_is_checked_before_the_models_come_and_no_verdict_outlives_an_error(page):
    held = []
    page.route("**/api/models", lambda route: held.append(route), times=1)
    page.goto("/#check")
    page.get_by_label("Name", exact=True).fill("Xkqzvbw")
    expect(page.locator("#verdict")).to_contain_text("Implausible")
    expect(page.locator("#chart .letter")).to_have_text([*"xkqzvbw", "end"])
    page.route("**/api/judgement", lambda route: route.abort())
    page.get_by_label("Name", exact=True).fill("Mary")
    expect(page.get_by_text("does not answer")).to_be_visible()
    expect(page.locator("#verdict")).to_be_hidden()
    held[0].continue_()


def test_a_deleted_models_verdict_goes(page, folder, abc):
    abc.save(folder / "abc.safetensors")
    page.goto("/#check")
    page.get_by_label("Judge with").select_option("abc")
    page.get_by_label("Name", exact=True).fill("Mary")
    expect(page.locator("#verdict")).to_contain_text("Unscorable")
    (folder / "abc.safetensors").unlink()
    expect(page.locator("#verdict")).to_contain_text("Plausible")


def test_flagged_rows_have_their_numbers_and_a_person_can_be_allowed(page):
    choose(page, "check", "sign-ups.csv", SIGN_UPS)
    expect(page.locator("#flagged td:first-child")).to_have_text(["4", "5"])
    expect(page.locator("#flagged td").nth(1)).to_have_text("Al <b>Acme</b> LLC")
    button(page, "Allow Xkqzvbw Li").click()
    expect(page.locator("#flagged td:first-child")).to_have_text(["4"])
    page.get_by_label("Name", exact=True).fill("Xkqzvbw Li")
    expect(page.locator("#verdict")).to_contain_text("You have allowed it")
    button(page, "Remove Xkqzvbw Li").click()
    expect(page.locator("#flagged td:first-child")).to_have_text(["4", "5"])
    for letter in "BC":
        page.get_by_label(f"Column {letter} holds names").uncheck()
    expect(page.get_by_text("No column is chosen")).to_be_visible()
    expect(page.locator("#screening")).to_be_hidden()


def test_a_summary_sheet_is_passed_over_and_any_sheet_can_be_chosen(page):
    long_note = "word " * 60 + "end"
    book = openpyxl.Workbook()
    book.active.title = "Summary"
    sheets = {"Summary": [["Month", "Total"], ["May", 2]], "People": [["Name", "Note"]]}
    sheets["People"] += [["Test Test", long_note], ["Ann Lee", "ok"]]
    for title, rows in sheets.items():
        sheet = book[title] if title in book else book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("a.xlsx")
    choose(page, "check", "a.xlsx")
    expect(page.get_by_label("Read People")).to_be_checked()
    note = page.locator("#flagged td").nth(-2)
    expect(note).to_have_text(long_note)
    assert note.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
    page.get_by_label("Read People").uncheck()
    expect(page.locator("#screening")).to_be_hidden()
    page.get_by_label("Read Summary").check()
    page.get_by_label("Column A holds names").check()
    expect(page.locator("#table-grid td.name_column")).to_have_text(["May"])
    page.get_by_label("Column B holds names").check()
    page.get_by_label("Read People").check()
    expect(page.get_by_text("check the columns again")).to_be_visible()


def test_an_upload_that_has_expired_is_sent_again_with_its_choices(page, address):
    choose(page, "check", "sign-ups.csv", SIGN_UPS)
    page.get_by_label("Column C holds names").uncheck()
    expect(page.locator("#flagged td:nth-child(2)")).to_have_text(["Xkqzvbw"])
    with httpx.Client(trust_env=False) as client:
        for _ in range(20):
            client.post(f"{address}api/uploads", content=json.dumps(["Al"]))
    lines = downloaded(page, button(page, "Download every row")).splitlines()
    assert [line.split(",")[0] for line in lines] == ["name", "José", "Al", "Xkqzvbw"]
