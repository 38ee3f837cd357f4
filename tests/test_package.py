import doctest
import os
import pickle
import re
import subprocess
import sys
import textwrap

import pytest

import ratmaze
from support.data import TESTS


def run_python(*arguments, folder):
    return subprocess.check_output([sys.executable, *arguments], cwd=folder, text=True)


def test_nothing_heavy_is_imported(tmp_path):
    code = "import sys; from ratmaze import *; render.svg(solve('S.G')); print(*sys.modules)"
    assert not {"numpy", "PIL", "hypothesis", "numba"} & set(
        run_python("-c", code, folder=tmp_path).split()
    )


def test_solve_imports_only_the_core(tmp_path):
    code = "import sys, ratmaze; ratmaze.solve([[0, 0]]); print(*sys.modules)"
    ours = [x for x in run_python("-c", code, folder=tmp_path).split() if x.startswith("ratmaze")]
    assert len(ours) <= 35
    assert [name for name in ours if "kernels" in name] == []


def test_names_that_load_on_first_use():
    assert set(ratmaze.__all__) <= set(dir(ratmaze))
    with pytest.raises(AttributeError, match="no attribute 'solv'"):
        _ = ratmaze.solv


def test_every_error_derives_from_our_base_and_a_built_in():
    errors = [getattr(ratmaze, name) for name in ratmaze.__all__ if name.endswith("Error")]
    for error in set(errors) - {ratmaze.RatMazeError}:
        assert issubclass(error, ratmaze.RatMazeError)
        assert issubclass(error, ValueError | TypeError | LookupError | ImportError)
    assert pickle.loads(pickle.dumps(ratmaze.ParseError("why", 2, 3))).column == 3


def public_names():
    for module in ratmaze, ratmaze.generate, ratmaze.render:
        yield from set(module.__all__) - {"generate", "render"}


def test_the_reference_covers_every_public_name():
    reference = "".join(x.read_text("utf-8") for x in TESTS.parent.glob("docs/api/*.rst"))
    assert [name for name in public_names() if not re.search(rf":: {name}\b", reference)] == []


def test_the_typed_script_runs_and_calls_every_public_function(tmp_path):
    script = TESTS / "support" / "typed_user.py"
    source = script.read_text("utf-8")
    assert [name for name in public_names() if name.islower() and f"{name}(" not in source] == []
    assert run_python(script, folder=tmp_path).endswith("done\n")


def test_the_readmes_examples(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(TESTS.parent / "README.rst"), False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
def test_the_commands_examples(tmp_path):
    page = (TESTS.parent / "docs" / "command.rst").read_text("utf-8")
    examples = re.findall(r"^   \$ (.*)\n((?:   [^$\n].*\n)*)", page, re.MULTILINE)
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    assert examples
    for command, shown in examples:
        printed = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert printed.stdout == textwrap.dedent(shown), command


def test_advice_survives_a_pickle():
    with pytest.raises(ratmaze.MazeValueError) as caught:
        ratmaze.solve([[1, 1]])
    assert "wall=0" in str(pickle.loads(pickle.dumps(caught.value)))
