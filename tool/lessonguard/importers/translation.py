"""Write clauses that must all hold as a guard's `pattern`, `unless` and `paths`."""

import re

from lessonguard.importers import rewriting
from lessonguard.importers.base import Fields
from lessonguard.importers.clauses import REGEX, Clause
from lessonguard.importers.path_globs import globs_for
from lessonguard.propose.examples.constraints import COMMAND, PATH, TEXT, excluded, required
from lessonguard.propose.examples.samples import samples
from lessonguard.rules.schema import MIN_PATTERN
from lessonguard.shell.programs import ARGUMENTS, program_named
from lessonguard.text.regexes import alternatives, grouped, tokens

_EXTENSIONS = re.compile(r"(?:\.\*)?\\\.(?:\((?:\?:)?([a-z0-9|?]+)\)|([a-z0-9?]+))\$")
# Commands whose arguments a guard does not see, unless its scope is raw.
_TAKES_DATA = re.compile(r"echo|printf|commit|\btag\b|\bgh\b|grep|\brg\b|\bsed\b|\bawk\b")
_SHELL_SYNTAX = re.compile(r"[;&`<\"']|\\[|n]|\\\$\\\(")


def command_guards(clauses: list[Clause]) -> list[Fields]:
    """The ways to write a rule about commands: on each command where that keeps its meaning, then on the whole line."""
    wanted = [_line_regex(clause, clauses) for clause in required(clauses, COMMAND)]
    unless = [_line_regex(clause, clauses) for clause in excluded(clauses, COMMAND)]
    if not wanted:
        pattern = r"\A\s*\S"
    elif len(wanted) == 1:
        pattern = wanted[0]
    else:
        pattern = r"\A" + "".join(f"(?=.*?{grouped(part)})" for part in wanted)
    on_the_line = _fields(pattern, unless, clauses) | {"scope": "raw"}
    if len(clauses) > 1 or clauses[0].negated or _reads_whole_line(clauses[0].regex):
        return [on_the_line]
    flags, regex = _prepared(clauses[0], clauses)
    return [_fields(_scoped(regex, flags), [], clauses), on_the_line]


def path_guards(clauses: list[Clause]) -> list[Fields]:
    """A rule on the path alone as protected paths, if globs can say it."""
    wanted = required(clauses, PATH)
    if len(wanted) != 1 or any(clause.field != PATH for clause in clauses):
        return []
    paths = []
    for clause in wanted + excluded(clauses, PATH):
        globs = globs_for(clause.regex)
        if not globs:
            return []
        paths += [f"!{glob}" if clause.negated else glob for glob in globs]
    return [{"paths": paths}]


def file_guards(clauses: list[Clause]) -> list[Fields]:
    return path_guards(clauses) + _edit_guards(clauses)


def _edit_guards(clauses: list[Clause]) -> list[Fields]:
    """The ways to write a rule about files. A pattern sees the path on the first line, and the new text below it."""
    wanted = required(clauses, PATH) + required(clauses, TEXT)
    where: Fields = {}
    if len(wanted) > 1 and (globbed := _first_with_globs(required(clauses, PATH))):
        wanted.remove(globbed)
        where = {"paths": _globs(globbed)}
    unless = [_anywhere(clause, clauses) for clause in clauses if clause.negated]
    if not wanted:
        return [_fields(r"\A.+\n", unless, clauses)]

    *first, last = wanted
    guards = []
    if first:
        lookaheads = "".join(f"(?={_from_start(clause, clauses)})" for clause in first)
        guards.append(_fields(rf"\A{lookaheads}{_from_start(last, clauses)}", unless, clauses) | where)
    # That pattern may be too long. This one leaves all clauses but the last to `unless`.
    for clause in first:
        unless.append(rf"\A(?!{_from_start(clause, clauses)}).")
    guards.append(_fields(_anywhere(last, clauses), unless, clauses) | where)
    return guards


def long_enough(pattern: str) -> str:
    """The schema refuses a very short pattern as a likely slip. The rule's author meant it, so it gets brackets."""
    while len(pattern) < MIN_PATTERN:
        pattern = f"(?:{pattern})"
    return pattern


def _fields(pattern: str, unless: list[str], clauses: list[Clause]) -> Fields:
    fields: Fields = {"pattern": long_enough(pattern)}
    if joined := "|".join(unless):
        fields["unless"] = joined
    if _is_case_sensitive(clauses):
        fields["case_sensitive"] = True
    return fields


def _prepared(clause: Clause, among: list[Clause]) -> tuple[str, str]:
    """The flags of a clause, and its regex in a form that can stand beside those of the others."""
    flags, regex = rewriting.split_flags(clause.regex)
    regex = rewriting.trimmed(regex)
    return flags, rewriting.with_named_references(regex, f"c{among.index(clause)}_")


def _line_regex(clause: Clause, among: list[Clause]) -> str:
    flags, regex = _prepared(clause, among)
    flags_off = _case_flag_to_clear(clause, among)
    # On a whole command line a guard's dot takes in line breaks, and hookify's does not.
    if "s" not in flags and any(token.startswith(".") for token in tokens(regex)):
        flags_off += "s"
    return _scoped(regex, flags, flags_off)


def _edit_regex(clause: Clause, among: list[Clause]) -> str:
    flags, regex = _prepared(clause, among)
    if clause.field == PATH:
        regex = rewriting.for_relative_path(regex)
        flags = flags.replace("s", "")
    else:  # `^` and `$` are the ends of the whole text there, and of a line here
        regex = rewriting.swapped(regex, {r"\A": "^"})
        if "m" not in flags:
            regex = rewriting.swapped(regex, {"$": "(?-m:$)"})
    return _scoped(regex, flags.replace("m", ""), _case_flag_to_clear(clause, among))


def _from_start(clause: Clause, among: list[Clause]) -> str:
    """A regex that finds a clause when it is matched at the start of the path."""
    regex = grouped(_edit_regex(clause, among))
    if clause.field == TEXT and _is_anchored(clause):
        return rf".*\n{regex}"
    if clause.field == TEXT:
        return rf".*\n[\s\S]*?{regex}"
    if _is_anchored(clause):
        return regex
    return f".*{regex}"


def _anywhere(clause: Clause, among: list[Clause]) -> str:
    """A regex that finds a clause when it is searched for."""
    if clause.field == PATH or _is_anchored(clause):
        return r"\A" + _from_start(clause, among)
    regex = _edit_regex(clause, among)
    if _cannot_match_a_path(clause):
        return regex
    return rf"(?<=\n).*?{grouped(regex)}"


def _scoped(regex: str, flags_on: str, flags_off: str = "") -> str:
    if flags_off:
        return f"(?{flags_on}-{flags_off}:{regex})"
    if flags_on:
        return f"(?{flags_on}:{regex})"
    return regex


def _is_case_sensitive(clauses: list[Clause]) -> bool:
    return not any(clause.ignores_case for clause in clauses)


def _case_flag_to_clear(clause: Clause, among: list[Clause]) -> str:
    """`i` for a clause that minds case, in a guard that does not."""
    if _is_case_sensitive(among) or clause.ignores_case or not any(map(str.isalpha, clause.value)):
        return ""
    return "i"


def _is_anchored(clause: Clause) -> bool:
    flags, regex = rewriting.split_flags(clause.regex)
    return "m" not in flags and all(part.startswith(("^", r"\A")) for part in alternatives(regex))


def _cannot_match_a_path(clause: Clause) -> bool:
    """Whether a clause needs punctuation that no path has."""
    found = samples(clause.regex)
    return bool(found) and all(re.match(r"(?!\s).*([<=;:{\"']|\w\()", sample) for sample in found)


def _first_with_globs(clauses: list[Clause]) -> Clause | None:
    return next(filter(_globs, clauses), None)


def _globs(clause: Clause) -> list[str]:
    """For a list of extensions, or the plain end of a file's name."""
    if clause.operator == "ends_with" and re.fullmatch(r"[\w.-]+", clause.value):
        return [f"*{clause.value}"]
    found = _EXTENSIONS.fullmatch(clause.value)
    if clause.operator != REGEX or not found:
        return []
    globs = []
    for extension in (found[1] or found[2]).split("|"):
        if not re.fullmatch(r"\w*(\w\?\w*)?", extension):
            return []
        # Without and with the one optional letter, as in `tsx?`.
        globs.append("*." + re.sub(r"\w\?", "", extension))
        globs.append("*." + extension.replace("?", ""))
    return list(dict.fromkeys(globs))


def _reads_whole_line(regex: str) -> bool:
    """Whether a pattern looks beyond one command, or into text that is only data."""
    # In `(\s|$)` and its like, the anchor only marks the end of a word.
    parts = tokens(regex.replace("|$)", ")").replace("(^|", "(").replace("($|", "("))
    if {"^", "$", "(?!", "(?<!", "(?="} & set(parts):
        return True
    spelled = "".join(part for part in parts if not part.startswith(("[^", "(")))
    if _SHELL_SYNTAX.search(spelled):
        return True
    takes_data = _TAKES_DATA.search(re.sub(r"\\\w", " ", regex))
    for at, part in enumerate(parts):
        is_gap = part in rewriting.WILDCARDS or part.startswith(("[^", r"[\s\S"))
        if is_gap and (takes_data or _starts_with_a_program("".join(parts[at + 1 :]))):
            return True
    return False


def _starts_with_a_program(regex: str) -> bool:
    word = re.search(r"[\w-]+", re.sub(r"\\\w|[()]|\?:", " ", regex))
    if word is None:
        return False
    program = program_named(word[0])
    return program.operands != ARGUMENTS or bool(program.script)
