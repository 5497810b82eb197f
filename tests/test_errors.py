import ast
import copy
import pickle
import re
from pathlib import Path

import pytest
from conftest import ROOT, cli, error_of

from namignizer import OptionError, errors
from namignizer.errors import joined, keyword, phrase

WORDED = re.compile(r"phrase|(\w*Error|Training\w+)\.of")


def test_options_outlive_joining_copying_and_pickling():
    error = OptionError(phrase("relax {}.", joined(" or ", [phrase("`top_p`"), keyword("n")])))
    for each in (error, copy.deepcopy(error), pickle.loads(pickle.dumps(error))):
        assert (str(each), each.option) == ("relax `top_p` or `n`.", "top_p")
        assert each.spelled({"n": "-n", "top_p": "--top-p"}) == "relax --top-p or -n."


def test_a_users_text_never_passes_for_an_option(abc):
    assert "'`seed`'" in error_of(cli("generate-names", "--origin", "`seed`"), status=2)
    with pytest.raises(OptionError) as refusal:
        abc.generate(labels={"`seed`": "x"})
    assert refusal.value.option == "labels"


def test_no_message_names_an_option_in_its_text_alone():
    for path in set((ROOT / "namignizer").rglob("*.py")) - {Path(errors.__file__)}:
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        wordings = [call.args[0] for call in calls if WORDED.fullmatch(ast.unparse(call.func))]
        assert all(isinstance(wording, ast.Constant) for wording in wordings), path
        exempt = {*docstrings, *wordings}
        texts = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in exempt]
        assert not [text for text in texts if re.search(r"`\w+`", str(text))], path
