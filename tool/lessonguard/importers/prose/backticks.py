"""Put backticks round the files, commands and code that a sentence names without them."""

import re

from lessonguard.importers.prose.blocks import hide_code
from lessonguard.importers.prose.phrases import FILLER
from lessonguard.importers.prose.span_kinds import is_known_program, is_path
from lessonguard.shell.programs.usage import Trait, has_trait

_WORD = re.compile(r"`[^`]*`|(?<![\w./*:@-])[\w.*/-]*[\w/*](?:\(\))?")
_CODE = re.compile(r"[A-Za-z_]\w+(\.[A-Za-z_]\w+)+(?<!\.com)(?<!\.org)(?<!\.io)(?<!\.dev)|[\w.]{3,}\(\)")
_BEFORE_A_PROGRAM = re.compile(
    rf"(?i)\b(use|run|prefer) ({FILLER} )*$"
    r"|\b(use|run|prefer) .*(\b(not|never|of|over|or|with)|,) $"
    r"|`.*([,(] ?(not|never)|` not|\b(of|over|or)|,) $"
)
_AFTER_A_NAME = (
    r"$|[,.;:)!]| [\u2014\u2013\u2192(-]"
    r"| (?:or|and|to|for|as|not|instead|directly|in|on|only|exclusively|yourself|unless|without|commands?)\b"
)
_PROGRAM_END = re.compile(_AFTER_A_NAME)
# "Use docker volumes" is English. After "use" it takes a flag to show a command, and after "run" it does not.
_COMMAND = re.compile(
    r"(?i:\b(?:run|use) )(?P<flagged>[a-z]+(?: [a-z:]+){0,2}?(?: --?[a-z][\w-]*)+)"
    rf"|(?i:\brun )(?P<plain>[a-z]+(?:(?!{_AFTER_A_NAME}) [a-z][a-z:]*){{1,2}})(?={_AFTER_A_NAME})"
)


def with_backticks(sentence: str) -> str:
    sentence = _with_command_marked(sentence)
    return _WORD.sub(_marked, sentence)


def _with_command_marked(sentence: str) -> str:
    """As in "never run git reset --hard": a known program, up to two words, and any flags."""
    found = _COMMAND.search(hide_code(sentence))
    if not found:
        return sentence
    command = found["flagged"] or found["plain"]
    if not is_known_program(command.split()[0]):
        return sentence
    return f"{sentence[: found.end() - len(command)]}`{command}`{sentence[found.end() :]}"


def _marked(found: re.Match[str]) -> str:
    word = found[0]
    if _CODE.fullmatch(word) or (is_path(word) and re.search(r"\.|\w/$", word)):
        return f"`{word}`"
    names = word.lower().split("/")  # as in "npm/yarn"
    if not _PROGRAM_END.match(found.string, found.end()) or not all(map(is_known_program, names)):
        return word
    if has_trait(names[0], Trait.PACKAGE_MANAGER) or _BEFORE_A_PROGRAM.search(found.string[: found.start()]):
        return "/".join(f"`{name}`" for name in names)
    return word
