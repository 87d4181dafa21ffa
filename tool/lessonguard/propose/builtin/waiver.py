"""When a guard may fire on routine work: only where that work is itself what the lesson bans."""

import re

from lessonguard.event import Event
from lessonguard.propose.builtin.hints import has_word
from lessonguard.propose.steps import Step, main_steps, read_steps
from lessonguard.rules.documents import Lesson
from lessonguard.rules.gate import Evidence
from lessonguard.rules.scenes import quote
from lessonguard.shell.programs.usage import Trait, is_runner

# With no right input to show it, only a fix that gives an order bans a command. "It passed later" does not.
_ORDER = re.compile(r"(?i)\b(use|instead|never|not|don't|prefer|always|pass|add|set|call|through|with)\b")


def own_mistake_waiver(evidence: Evidence) -> str | None:
    """The dreamer waives routine hits only when each one is a command that the lesson bans."""
    lesson = evidence.lesson
    if not lesson or not lesson.examples("wrong") or "needs" in evidence.file.data:
        return None  # a command that only has to wait for another is not banned
    banned = {_action(step) for step in _own_steps(*lesson.examples("wrong")) if _is_banned(step, lesson)}
    for hit in evidence.routine_hits:
        if not hit.is_command or banned.isdisjoint(map(_action, read_steps(hit.text))):
            return None
    return f"Each routine hit is this lesson's own mistake, like {quote(lesson.examples('wrong')[0], 60)}."


def _is_banned(wrong: Step, lesson: Lesson) -> bool:
    rights = {right.text for right in lesson.examples("right") if right.is_command}
    if not rights:
        return _ORDER.search(lesson.fix) is not None
    # Where the very same line is right in other surroundings, the lesson bans it in these.
    lines = rights - {example.text for example in lesson.examples("wrong")}
    steps = []
    for line in lines:
        steps += read_steps(line)
    return all(_is_demanded(wrong, step, lesson) for step in steps if _does_the_same(wrong, step))


def _does_the_same(wrong: Step, right: Step) -> bool:
    """`uv run pytest` and `python3` take the place of `pytest` and `python`. One `git commit` is like another."""
    is_wrapped = any(name not in wrong.wrappers for name in right.wrappers)
    return wrong.identity == right.identity and wrong.path == right.path and not is_wrapped


def _is_demanded(wrong: Step, right: Step, lesson: Lesson) -> bool:
    """Whether a person's fix asks for a flag or variable that only the right form has, and so bans the bare one."""
    added = [name for name in right.variables if name not in wrong.variables]
    for flag in right.flags:
        if not wrong.flag(flag.key):
            added += flag.spellings
    return not lesson.is_from_history and any(has_word(lesson.fix, name) for name in added)


def same_mistake(hit: Event, wrong: Event) -> bool:
    """Whether two command lines run the same program with the same subcommand."""
    if not (hit.is_command and wrong.is_command):
        return False
    mistakes = {_action(step) for step in _own_steps(wrong)}
    return any(_action(step) in mistakes for step in read_steps(hit.text))


def _own_steps(*wrongs: Event) -> list[Step]:
    steps = []
    for wrong in wrongs:
        if wrong.is_command:
            steps += main_steps(read_steps(wrong.text))
    return [step for step in steps if not _only_starts(step)]


def _only_starts(step: Step) -> bool:
    """`npx tsc` and `npx eslint` are not one mistake."""
    runs = is_runner(" ".join(step.head)) and not step.has(Trait.CONTAINER_TOOL)
    return step.wraps and (runs or step.program == "sudo")


def _action(step: Step) -> tuple[str, ...]:
    return step.identity[:-1] if step.script_name else step.identity
