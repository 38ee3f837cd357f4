"""Errors advise keywords; at the command line, they should advise flags."""

import ast
import re
import shlex

from ratmaze.cli.arguments import LEGEND_FLAGS

_KEYWORDS = "start|goal|encoding|cell_size|style|color|explored|walls|legend"
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_TOKENS = rf"(?:{_QUOTED}|\[(?:{_QUOTED}|, )*\])"


def in_flags(message: str) -> str:
    """The library's message, with its advice put as the command's flags."""

    def legend(found: re.Match[str]) -> str:
        flags = []
        for role, written in re.findall(rf"(\w+)=({_TOKENS})", found[1]):
            tokens = ast.literal_eval(written)
            value = tokens if isinstance(tokens, str) else ",".join(tokens) + ","
            flags.append(
                LEGEND_FLAGS[role] + ("=" if value[0] == "-" else " ") + shlex.quote(value)
            )
        return " ".join(flags)

    def flag(found: re.Match[str]) -> str:
        name = "--wall and --open" if found[1] == "legend" else f"--{found[1].replace('_', '-')}"
        return name + (" " if found[2] else "")

    roles = "|".join(LEGEND_FLAGS)
    message = re.sub(rf"legend=Legend\(((?:(?:{roles})={_TOKENS}(?:, )?)+)\)", legend, message)
    message = message.replace("=(row, col)", "=R,C").replace("wall=0", "--wall 0")
    return re.sub(rf"(?<![-\w'])({_KEYWORDS})=(?=(['\w])|)", flag, message)
