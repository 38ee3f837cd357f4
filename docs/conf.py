import doctest
import sys
from pathlib import Path

import ratmaze

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "ratmaze"
release = ratmaze.__version__
extensions = ["sphinx.ext.autodoc", "sphinx.ext.doctest", "myst_parser", "drawn", "signatures"]
exclude_patterns = ["_build"]
default_role = "literal"

html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["drawn.css"]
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
