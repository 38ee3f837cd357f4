"""The files and modules that PyInstaller cannot find by reading our import statements."""

from PyInstaller.utils.hooks import (  # type: ignore[import-not-found,import-untyped,unused-ignore]
    collect_data_files,
    collect_submodules,
)

# The player's script and style sheet.
datas = collect_data_files("ratmaze", includes=["**/*.js", "**/*.css"])
# Most modules are imported by name on first use. `ratmaze.testing` would bring Hypothesis along.
hiddenimports = collect_submodules(
    "ratmaze", lambda name: not name.startswith(("ratmaze.testing", "ratmaze._pyinstaller"))
)
