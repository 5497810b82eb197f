import re
import runpy
import shlex
from pathlib import Path

import pytest
from conftest import ROOT, cli, write

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


def test_the_examples_in_the_readme_and_the_guide_run():
    write("signups.csv", "id,first_name,last_name\n1,Mary,Jones\n2,asdf,asdf\n")
    write("cast.csv", "Name,People\nAelin,Elf\nLirael,Elf\nGrom,Orc\nUgluk,Orc\n")
    write("used.txt", "Mira\n")
    write("brands.txt", "vega\n")
    lines = [
        line.removeprefix("$ ")
        for page in ("README.md", "docs/guide.md")
        for block in code_blocks(page, "(?:sh|console)")
        for line in block.splitlines()
    ]
    commands = [line for line in lines if line.startswith("namignizer ") and "serve" not in line]
    assert len(commands) > 10
    for command in dict.fromkeys(commands):
        command = command.replace("data/", f"{ROOT.as_posix()}/data/").partition(" > ")[0]
        command = command.replace("-n 100000", "-n 100").replace(" train ", " train --epochs 1 ")
        result = cli(*shlex.split(command, comments=True)[1:])
        assert result.exit_code == 0, (command, result.output)


def test_the_readme_shows_what_is_printed():
    """Training is not the same to the bit on every machine, so its model's names may differ."""
    [session] = code_blocks("README.md", "console")
    examples = [example.partition("\n") for example in session.split("$ namignizer ")[1:]]
    exact = [(line, shown) for line, _, shown in examples if "stars" not in line]
    assert len(exact) >= 2
    for command, shown in exact:
        assert cli(*shlex.split(command)).stdout.strip() == shown.strip()


def test_the_python_examples_run(capsys):
    namespace = {}
    for block in code_blocks("docs/python-api.md", "python") + code_blocks(
        "docs/guide.md", "python"
    ):
        exec(block, namespace)
    assert "Mary plausible" in capsys.readouterr().out


def test_the_command_reference_is_current():
    reference = runpy.run_path(ROOT / "scripts" / "write_command_reference.py")["reference"]()
    assert (ROOT / "docs" / "commands.md").read_text("utf-8") == reference


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = Path(page.parent, file) if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings
            ], link
