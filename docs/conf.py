import doctest
import logging
import sys
from pathlib import Path

import ratmaze

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

# Importing PyTMX logs an error if pygame is missing. The Tiled recipe does not use pygame.
logging.getLogger("pytmx.util_pygame").disabled = True

project = "ratmaze"
release = ratmaze.__version__
extensions = [
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "myst_parser",
    "drawn",
    "index_targets",
    "signatures",
]
exclude_patterns = ["_build"]
default_role = "literal"

html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_show_copyright = False

autodoc_member_order = "bysource"
autodoc_typehints = "signature"
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 80

doctest_default_flags = doctest.ELLIPSIS | doctest.DONT_ACCEPT_TRUE_FOR_1
doctest_global_setup = """
import os, tempfile
from ratmaze import *
_home, _scratch = os.getcwd(), tempfile.TemporaryDirectory()
os.chdir(_scratch.name)
"""
doctest_global_cleanup = "os.chdir(_home); _scratch.cleanup()"
