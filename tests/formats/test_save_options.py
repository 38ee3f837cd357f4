from ratmaze._formats import writers
from ratmaze._formats.save_options import SaveOptions


def test_the_typed_options_are_those_that_the_formats_take():
    tables = [writers._DEFAULT_FORMATS, *writers._FORMATS_BY_TYPE.values()]
    taken = {name for table in tables for each in table.values() for name in each.options}
    assert SaveOptions.__annotations__.keys() == taken
