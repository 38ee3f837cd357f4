import ratmaze

project = "ratmaze"
release = ratmaze.__version__
extensions = ["sphinx.ext.autodoc", "sphinx.ext.doctest"]
exclude_patterns = ["_build"]
html_theme = "furo"
default_role = "literal"

autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
doctest_global_setup = "from ratmaze import *"
