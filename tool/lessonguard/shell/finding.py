"""The files that a `find` comes upon."""

from itertools import takewhile

from lessonguard.shell.names import Name, has_wildcard
from lessonguard.shell.words import HIDDEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lessonguard.shell.places import Place

_NEGATIONS = ("!", "-not")
# With only these, it takes in all of a folder.
_UNSELECTIVE = ("-type", "-delete", "-depth", "-print", "-print0", "-xdev", "-mindepth", "-maxdepth")


def start_folders(find: "Place") -> list[Name]:
    words = [word for word in find.command.layers[-1].rest if word.value not in ("-H", "-L", "-P", "-E")]
    starts = [word.spelled for word in takewhile(lambda word: not word.value.startswith(("-", "(", "!")), words)]
    folders = []
    for spelled in starts or ["."]:
        folders += find.program.names(spelled)
    return folders


def found_by(find: "Place", takes_folders: bool) -> list[Name]:
    """`takes_folders`: what is done to them can be said of a folder as a whole."""
    starts = start_folders(find)
    tests = _tests(find)
    if found := _found_by_name(find, starts, tests):
        return found
    if any(test.startswith("-") and test not in _UNSELECTIVE for test in tests):
        return [start.below(HIDDEN) for start in starts]  # some file in it, whose name is not told
    if takes_folders:
        return starts
    return [start.below("*", is_glob=True) for start in starts]


def _found_by_name(find: "Place", starts: list[Name], tests: list[str]) -> list[Name]:
    found = []
    for glob in _wanted(tests, "-name", "-iname"):
        for start in starts:
            found.append(start.below(glob, has_wildcard(glob)))
            if "-maxdepth 1" not in " ".join(tests):
                found.append(start.below(f"**/{glob}", is_glob=True))
    for glob in _wanted(tests, "-path", "-ipath", "-wholename"):
        found += find.program.names(glob)
    return found


def _tests(find: "Place") -> list[str]:
    layer = find.command.layers[-1]
    values = [word.value for word in layer.rest]
    return list(takewhile(lambda value: value not in layer.program.starts, values))


def _wanted(tests: list[str], *names: str) -> list[str]:
    """The values of these tests, unless they say what to leave out."""
    globs = []
    for at, test in enumerate(tests[:-1]):
        is_left_out = (at > 0 and tests[at - 1] in _NEGATIONS) or "-prune" in tests[at + 2 : at + 3]
        if test in names and not is_left_out:
            globs.append(tests[at + 1])
    return globs
