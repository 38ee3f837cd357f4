"""The hook, run against a stand-in for PyInstaller, since a real build takes a minute."""

import runpy
import sys
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path
from types import SimpleNamespace

import ratmaze
from support.data import TESTS

PACKAGE = Path(ratmaze.__file__).parent


def test_the_hook_names_every_data_file_and_the_modules_that_load_late(monkeypatch):
    project = tomllib.loads((TESTS.parent / "pyproject.toml").read_text("utf-8"))["project"]
    target = project["entry-points"]["pyinstaller40"]["hook-dirs"]
    [folder] = EntryPoint("hook-dirs", target, "pyinstaller40").load()()
    modules = ["ratmaze.render", "ratmaze.testing"]
    hooks = SimpleNamespace(
        collect_data_files=lambda _, includes: {x for glob in includes for x in PACKAGE.glob(glob)},
        collect_submodules=lambda _, is_wanted: list(filter(is_wanted, modules)),
    )
    monkeypatch.setitem(sys.modules, "PyInstaller.utils.hooks", hooks)
    hook = runpy.run_path(str(Path(folder, "hook-ratmaze.py")))

    files = [x for x in PACKAGE.rglob("*") if x.is_file() and "__pycache__" not in x.parts]
    assert hook["datas"] == {x for x in files if x.suffix not in (".py", ".typed")}
    assert hook["hiddenimports"] == ["ratmaze.render"]
