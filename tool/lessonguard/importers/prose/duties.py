"""Rules that ask for a command at some moment: run this before that, or before finishing."""

import re

from lessonguard.event import STOP
from lessonguard.importers.base import UnusableError
from lessonguard.importers.prose import moments
from lessonguard.importers.prose.blocks import Block, hide_code, spans
from lessonguard.importers.prose.command_guards import of_duty
from lessonguard.importers.prose.found import Guarded
from lessonguard.importers.prose.limits import EXCEPTION, condition_error
from lessonguard.importers.prose.phrases import CLAUSE, NEVER, SPANS
from lessonguard.importers.prose.pronouns import PRONOUN, antecedent
from lessonguard.importers.prose.span_kinds import is_a_check, is_command, without_placeholders
from lessonguard.rules.team_rule import Rule

_MOST_COMMANDS = 4  # a longer list is a menu
_INSTRUCTS = re.compile(
    rf"(?i){CLAUSE}(?:always |first |then |must )*"
    r"(?:(?:re-?)?run\b|execute\b|do `|(?:regenerate|rebuild|verify)(?: \w+){0,3} (?:with|via|using) `)"
    r"|^only \w+ (?:after|once) |\b(?:must|has to|ensure|make sure|without|until)\b"
)
_DESCRIBES = re.compile(rf"(?i)\b(runs|ran|calls|does|will|is|are|was|hooks?|not|{NEVER})\b|` \w+s\b")
_NO_DUTY = re.compile(
    rf"(?i)\b(?:no need|need not|optional\w*|consider|may|can|automatically|ask|{NEVER} (?:need|have|run))\b"
    r"|\b(?:not|no) (?:\w+ed |\w+ing )?`"
)
_CONDITION = re.compile(r"(?i)\b(if(?! you skip|[^,.]* fail)|when|only|for (?!permission|errors|all|every))\b|^if\b")
_REASON = re.compile(r"(, which| because| since|, so) .*")
_EDITING_IT = re.compile(rf"(?i)\b(?:edit|chang|modif|touch)\w* (?:to )?(?P<pronoun>{PRONOUN})")
# In "run `a` before `b`" once is enough, unless one of them is such a step: then an edit makes it due again.
_OF_THE_SOURCES = re.compile(r"build|compile|git (commit|push)|gh pr")


def is_duty(sentence: str, block: Block) -> bool:
    sentence = _without_aside(sentence)
    hidden = hide_code(sentence)
    is_before = moments.is_before_something(hidden)
    if _NO_DUTY.search(hidden) or not (is_before or moments.AFTER_AN_EDIT.search(hidden)):
        return False
    if _INSTRUCTS.search(hidden) or _introduces_code(sentence, block):
        return True
    return bool(is_before and _commands_in(sentence) and not _DESCRIBES.search(hidden))


def _introduces_code(sentence: str, block: Block) -> bool:
    return bool(block.code) and (sentence.endswith(":") or sentence == block.heading)


def _without_aside(sentence: str) -> str:
    """What follows a whole duty explains it, and the commands there are not asked for."""
    for end in re.finditer(r"; | [\u2014\u2013] ", hide_code(sentence)):
        opening = sentence[: end.start()]
        hidden = hide_code(opening)
        if _commands_in(opening) and (moments.BEFORE_AN_ACT.search(hidden) or moments.AFTER_AN_EDIT.search(hidden)):
            return opening
    return sentence


def guards_for(sentence: str, earlier: str, following: str, block: Block) -> list[Guarded]:
    """One guard for each command that is asked for. `earlier` and `following` are the sentences round this one."""
    if exception := EXCEPTION.search(hide_code(sentence)):
        raise condition_error(sentence[exception.start() :])
    sentence = _with_antecedent(_without_aside(sentence), earlier)
    _check_it_always_holds(sentence)
    acts = moments.waiting_acts(sentence)
    needed = _needed(sentence, earlier, following, block, acts)
    globs = moments.edited_files(sentence)
    depends_on_sources = _OF_THE_SOURCES.search(" ".join([*needed, *acts]))
    if not globs and (depends_on_sources or not moments.BEFORE_A_COMMAND.search(sentence)):
        globs = ("**",)
    if STOP in acts:
        return [of_duty(Rule(tool=(STOP,), needs=line, since_edit=globs)) for line in needed]
    return [of_duty(Rule(command=acts, needs=line, since_edit=globs)) for line in needed]


def _with_antecedent(sentence: str, earlier: str) -> str:
    found = _EDITING_IT.search(hide_code(sentence))
    if not found:
        return sentence
    start, end = found.span("pronoun")
    things = antecedent(sentence[:start], "") or antecedent("", earlier) or found["pronoun"]
    return sentence[:start] + things + sentence[end:]


def _check_it_always_holds(sentence: str) -> None:
    text = hide_code(sentence)
    for understood in (_REASON, moments.AFTER_AN_EDIT, moments.BEFORE_AN_ACT):
        text = understood.sub("", text)
    if condition := _CONDITION.search(text):
        raise condition_error(condition[0])
    moments.check_it_holds_everywhere(sentence)


def _needed(sentence: str, earlier: str, following: str, block: Block, acts: tuple[str, ...]) -> list[str]:
    """The commands of the sentence, or else those of the code below it, or else those of a sentence beside it."""
    lines = [line for line in _commands_in(sentence) if line not in acts]
    has_choice = any(map(is_command, re.findall(r"`,? \(?or `([^`]+)`", sentence)))
    if not lines:
        lines = _command_lines(block.code) or _commands_beside(sentence, earlier, following)
        has_choice = bool(re.search(r"(?i)#\s*or\b", "\n".join(block.code)))
    steps = _steps(lines)
    if not steps:
        raise UnusableError("It does not name the command to run.")
    if has_choice or len(steps) > _MOST_COMMANDS or re.search(r"[<|;$]|path/to", " ".join(steps)):
        raise UnusableError("It does not say exactly which command has to run.")
    return steps


def _commands_beside(sentence: str, earlier: str, following: str) -> list[str]:
    if re.match(r"(?i)(always |must )*run (it |this )?(after|before)\b", sentence):
        return _commands_in(antecedent("", earlier)) or _commands_in(following)
    return _commands_in(following)


def _steps(lines: list[str]) -> list[str]:
    steps = []
    for line in lines:
        for step in line.split(" && "):
            if not step.startswith("cd "):
                steps.append(_without_last_placeholder(step))
    return list(dict.fromkeys(steps))


def _without_last_placeholder(line: str) -> str:
    """`make test <file>` is `make test`, but `npm run <script>` names nothing to run."""
    bare = without_placeholders(line)
    if line.startswith(bare) and " " in bare and not re.search(r" (run|exec|-\S*)$", bare):
        return bare
    return line


def _commands_in(sentence: str) -> list[str]:
    """Commands in brackets only explain, unless they are checks and the sentence has no other."""
    outside = re.sub(r" \([^()]*\)", "", sentence)
    said_to_run = spans(" ".join(re.findall(rf"(?i)\brun(?:ning)? ({SPANS})", outside)))
    lines = [span for span in spans(outside) if is_command(span, span in said_to_run)]
    if lines:
        return lines
    in_brackets = spans(" ".join(re.findall(rf"\(({SPANS})\)", sentence)))
    return [span for span in in_brackets if is_a_check(span)]


def _command_lines(code: list[str]) -> list[str]:
    """Where some lines have a prompt, the others are output."""
    code = [line for line in code if line.startswith("$ ")] or code
    lines = [re.sub(r"(^|\s+)#.*", "", line).strip().removeprefix("$ ") for line in code]
    return [line for line in lines if is_command(line, is_run=True)]
