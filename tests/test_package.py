import pickle
import subprocess
import sys

import pytest

import ratmaze
from support.data import TESTS


def run_python(*arguments, folder):
    return subprocess.check_output([sys.executable, *arguments], cwd=folder, text=True)


def test_nothing_heavy_is_imported(tmp_path):
    code = "import sys; from ratmaze import *; render.svg(solve('S.G')); print(*sys.modules)"
    assert not {"numpy", "PIL"} & set(run_python("-c", code, folder=tmp_path).split())


def test_names_that_load_on_first_use():
    assert set(ratmaze.__all__) <= set(dir(ratmaze))
    with pytest.raises(AttributeError, match="no attribute 'solv'"):
        _ = ratmaze.solv


def test_every_error_is_ours_and_a_built_in():
    errors = [getattr(ratmaze, name) for name in ratmaze.__all__ if name.endswith("Error")]
    for error in set(errors) - {ratmaze.RatMazeError}:
        assert issubclass(error, ratmaze.RatMazeError)
        assert issubclass(error, ValueError | TypeError | LookupError | ImportError)
    assert pickle.loads(pickle.dumps(ratmaze.ParseError("why", 2, 3))).column == 3


def public_names():
    for module in ratmaze, ratmaze.generate, ratmaze.render:
        yield from set(module.__all__) - {"generate", "render"}


def test_the_reference_covers_every_public_name():
    reference = (TESTS.parent / "docs" / "api.rst").read_text("utf-8")
    assert [name for name in public_names() if f":: {name}\n" not in reference] == []


def test_the_typed_script_runs_and_calls_every_public_function(tmp_path):
    script = TESTS / "support" / "typed_user.py"
    source = script.read_text("utf-8")
    assert [name for name in public_names() if name.islower() and f"{name}(" not in source] == []
    assert run_python(script, folder=tmp_path).endswith("done\n")
