"""Guards on what an edit writes: a piece of code, the import of a library, or an import from another folder."""

import builtins
import re
from collections.abc import Sequence

from lessonguard.event import EDIT, WRITE, Event
from lessonguard.importers.base import UnusableError
from lessonguard.importers.prose.command_guards import NOT_TOLD_APART, WORD_END
from lessonguard.importers.prose.found import Guarded
from lessonguard.importers.prose.span_kinds import DOCUMENTS, KEYWORD
from lessonguard.propose.rules.calls import sample_path, split_globs
from lessonguard.propose.rules.guards import fires, with_examples
from lessonguard.text.regexes import any_of, either, whole

_NOT_IN_A_COMMENT = r"^(?![ \t]*(#|//|/?\*)).*"
_ANY_NAME = r"(?<=[ \[<(])(?:[Ff]oo|[A-Z]|module)\b(?![.(])"  # as in `Optional[X]`
# From here on a span only shows that something follows.
_OPEN_END = re.compile(rf"\.\.\.|\u2026|{_ANY_NAME}[\])>]*$|(?<=\()\)$|(?<=[\w.-])\*$")


def of_code(banned: Sequence[str], advised: Sequence[str], globs: Sequence[str]) -> Guarded:
    pattern = "|".join(map(_code_pattern, banned))
    return _of_edits(pattern, [_sample(code) for code in banned], advised, globs)


def of_libraries(banned: Sequence[str], advised: Sequence[str], globs: Sequence[str]) -> Guarded:
    names = any_of(list(banned))
    imported = rf"""(\b(from|import|require)[ (]+['"]|^\s*(from|import|use) ){names}{WORD_END}"""
    in_a_manifest = rf"""^\s*"?{names}"?\s*[=:]\s*("[~^]?\d|\{{ version)"""
    forms = [imported, in_a_manifest]
    if any("." in name for name in banned):
        forms.append(rf'^\t(\w+ )?"{names}"$')  # a module of Go, in a block of imports
    return _of_edits("|".join(forms), [f"import {name}" for name in banned], advised, globs)


def of_imports_from(folders: Sequence[str], globs: Sequence[str]) -> Guarded:
    """Each language spells the way to a folder differently, but all end it with the folder's name."""
    names = [folder.rstrip("/*").rpartition("/")[2] for folder in folders]
    dotted = r"^\s*(from|import|use) ([\w.:]*[.:])?"
    quoted = r"""(\b(from|import|require)[ (]+|^(import|\t) ?(\w+ )?)['"]([^'"\s]*/)?"""
    pattern = either([dotted, quoted]) + any_of(names) + r"""([/.:;'"]| import|$)"""
    return _of_edits(pattern, [f"import {name}.client" for name in names], [], globs)


def _of_edits(pattern: str, samples: list[str], advised: Sequence[str], globs: Sequence[str]) -> Guarded:
    fields = {"tool": [EDIT, WRITE], "pattern": pattern, "paths": [*globs, *DOCUMENTS], "case_sensitive": True}
    wanted, _ = split_globs(globs)
    path = sample_path(wanted[0] if wanted else "src/sample").removesuffix(".txt")
    right = [Event(EDIT, code, path) for code in advised]
    if any(fires(fields, example) for example in right):
        raise UnusableError(NOT_TOLD_APART)
    wrong = [Event(EDIT, code, path) for code in [*samples, f"start()\n    {samples[0]}"]]
    right += [Event(EDIT, samples[0], "README.md"), Event(EDIT, "start()", path)]
    lesson = {"tool": [EDIT, WRITE], "wrong": [{"path": path, "content": samples[0]}]}
    return Guarded(with_examples(fields, wrong, right), lesson)


def _sample(code: str) -> str:
    if code == "any":
        return "value: any"
    if KEYWORD.fullmatch(code):
        return f"{code} (value)"
    return re.sub(r"(?<=[\w.-])\*$", "", code)


def _code_pattern(code: str) -> str:
    if code == "any":  # as a type: the word is common in comments, and is a function in Python
        return r"(:|\bas|<)\s*any\b(?![ ]*[a-z(])"
    start = _OPEN_END.split(code)[0].rstrip(", ")
    if re.fullmatch(r"<\w+ ?/?>", code):
        start = code.rstrip("/ >")
    pattern = re.sub(_ANY_NAME, r"\\S+", whole(start))
    pattern = re.sub(r"""['"]""", """['"]""", pattern).replace(" ", r"\s*")
    if re.search(r"\w\*$", code):
        pattern = pattern.removesuffix(r"\b")
    if hasattr(builtins, start.rstrip("(")):  # `model.eval()` is not `eval()`
        pattern = r"(?<!\.)" + pattern
    if code.startswith(("==", "!=")):  # nor is `=== null` the same as `== null`
        pattern = r"(?<![=!])" + pattern
    if KEYWORD.fullmatch(code):
        pattern += either([r"\s*[({!]", r" \S"])
    if re.match(r"[#/@]|\w+-\w|noqa|\w+: ?\w", code):  # a directive, which stands in a comment
        return pattern
    return _NOT_IN_A_COMMENT + pattern
