"""The browser's files, as text."""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)


def asset(name: str) -> str:
    return (Path(__file__).with_name("browser") / name).read_text(encoding="utf-8")


def joined(entry: str) -> str:
    """A module after all those that it imports: a widget's code has no address to import from.

    They come to share one scope, so no two may declare the same name at their top level.
    """
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        source = asset(name)
        for imported in _IMPORT.findall(source):
            if imported not in modules:
                add(imported)
        modules[name] = _IMPORT.sub("", source)

    add(entry)
    return "\n".join(modules.values())
