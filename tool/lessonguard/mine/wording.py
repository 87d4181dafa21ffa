"""Put a family of failures into the words and examples of a lesson."""

import re
from collections import Counter

from lessonguard.event import BASH, EDIT, READ, WRITE, Event
from lessonguard.mine.differences import Cure, Kind
from lessonguard.mine.excerpts import Masker, masker_for
from lessonguard.mine.harm import protects
from lessonguard.mine.marks import mark_of
from lessonguard.mine.mistakes import Mistake
from lessonguard.mine.occurrences import Family, Occurrence
from lessonguard.mine.weighing import Weighed
from lessonguard.propose.symptoms import Symptom
from lessonguard.propose.symptoms.lines import NOTHING_DONE
from lessonguard.propose.symptoms.naming import Named, Role
from lessonguard.propose.symptoms.parts import Part
from lessonguard.propose.symptoms.templates import gist
from lessonguard.rules.scenes import read_scene
from lessonguard.text.printing import shorten

MAX_EXAMPLES = 3
_QUOTE_LENGTH = 80
_NO_SUCH = {
    Role.PROGRAM: "`{word}` is not on the PATH",
    Role.SUBCOMMAND: "`{owner}` has no command `{word}`",
    Role.OPTION: "`{owner}` has no option `{word}`",
    Role.VALUE: "`{owner}` does not know `{word}`",
}
_PARTICULAR = re.compile(r"\S*/\S*|\b(?=[a-f]*\d)[0-9a-f]{7,}\b")  # a path or a hash
_WILDCARDS = {": --": "pattern in an option", "[": "bracket", "?": "question mark", "*": "star"}


def lesson_of(weighed: Weighed) -> Mistake:
    family = weighed.family
    cures = _cases_of_cure(weighed)
    masker = masker_for(family.calls, [cure.whole for cure in cures])
    symptoms = [occurrence.symptom for occurrence in family.kept]
    plainest = min(symptoms, key=lambda symptom: len(symptom.line))

    title = masker.sentence(_title(plainest, weighed, masker))
    error = masker.sentence(plainest.line) or "The command failed."
    mistake = Mistake(title, error, masker.sentence(_fix(weighed, plainest, masker)))
    wrongs = [_wrong(occurrence, masker) for occurrence in _varied(family.kept)]
    mistake.wrong = list(dict.fromkeys(wrongs))
    mistake.right = _rights(cures, mistake.wrong, masker)
    mistake.marks = {mark_of(weighed.first)}
    weight = weighed.weight
    if not mistake.fix:  # it asks for work before it is of use
        weight /= 2
    return mistake.counted(family.count, len(family.conversations), weight)


def _cases_of_cure(weighed: Weighed) -> list[Cure]:
    """They are all equal, but each has its own call that worked."""
    cases = []
    for recovery in weighed.recoveries:
        cases += [cure for cure in recovery.cures if cure == weighed.cure]
    return cases


def _rights(cures: list[Cure], wrongs: list[Event], masker: Masker) -> list[Event]:
    rights = []
    for cure in cures:
        if not cure.right:
            continue
        right = Event(BASH, masker.command(cure.right.text))
        if right not in rights and right not in wrongs:
            rights.append(right)
    return rights[:MAX_EXAMPLES]


def _title(symptom: Symptom, weighed: Weighed, masker: Masker) -> str:
    family = weighed.family
    is_lasting = not weighed.cure or weighed.cure.kind is not Kind.DIRECTORY
    if symptom.rule:
        return f"Changes often fail the check `{symptom.rule}`"
    if symptom.named and symptom.is_disowned and is_lasting:
        owner = symptom.named.owner if symptom.part else symptom.tool
        return _NO_SUCH[symptom.named.role].format(owner=owner, word=symptom.named.word)
    if symptom.is_stray_wildcard:
        return f"zsh stops at an unquoted {_wildcard_in(symptom.line)} that matches no file"
    if not symptom.regex:
        return f"{_who(family)} fails as it is called"
    if NOTHING_DONE.search(symptom.line):
        return f'{_who(family)} does nothing if it says "{_quotation(symptom, masker)}"'
    return f'{_who(family)} fails with "{_quotation(symptom, masker)}"'


def _wildcard_in(line: str) -> str:
    for sign, name in _WILDCARDS.items():
        if sign in line:
            return name
    return "pattern"


def _who(family: Family) -> str:
    """The longest start that two thirds of the commands share."""
    symptoms = [occurrence.symptom for occurrence in family.kept]
    if not symptoms[0].part:
        return symptoms[0].tool
    for length in (3, 2, 1):
        heads = Counter(" ".join(_head(symptom.part)[:length]) for symptom in symptoms if symptom.part)
        [(head, times)] = heads.most_common(1)
        if 3 * times >= 2 * len(symptoms):
            return f"`{head}`"
    return "A command"


def _head(part: Part) -> list[str]:
    return [*part.main.wrappers, *part.main.head]


def _quotation(symptom: Symptom, masker: Masker) -> str:
    """Without the paths and ids of that one time."""
    text = _PARTICULAR.sub("...", masker.mask(gist(symptom.line))).replace('"', "'")
    return shorten(text.rstrip(".: "), _QUOTE_LENGTH)


def _fix(weighed: Weighed, symptom: Symptom, masker: Masker) -> str:
    if symptom.rule:
        said = re.sub(rf" +\W?{re.escape(symptom.rule)}\W?$", "", masker.mask(gist(symptom.line)))
        return f"Avoid its findings as you write, such as: {shorten(' '.join(said.split()), _QUOTE_LENGTH)}"
    if symptom.is_stray_wildcard:
        if any(sign in symptom.line for sign in (": --", "[", "?")):
            return Kind.QUOTE.value
        return "Quote it if it is meant for the program. For files that may be absent, use `find`."
    if weighed.cure:
        return weighed.cure.advice
    if symptom.named and symptom.is_disowned:
        return _without(symptom.named, symptom)
    if weighed.is_standing:
        return "It has failed in the same place before, so it may be older than your change. Check that first."
    if symptom.is_lost_connection:
        return "The connection was at fault, and not the command. Check that it took no effect, then try again."
    return ""


def _without(named: Named, symptom: Symptom) -> str:
    """No replacement is known, but the name itself will fail again."""
    if protects(named.word):
        return f"Do not just leave it out: the command would do something else. See `{named.owner} --help`."
    if named.role is Role.PROGRAM:
        return "Use another program, or the project's own script for the job."
    if not symptom.part:
        return "Use a name from the list that you were given, or do without."
    return f"See `{named.owner} --help` for what it takes."


def _varied(occurrences: list[Occurrence]) -> list[Occurrence]:
    """A few short ones, from as many commands as there are."""
    by_command: dict[str, list[Occurrence]] = {}
    for occurrence in occurrences:
        part = occurrence.symptom.part
        by_command.setdefault(" ".join(part.main.head) if part else "", []).append(occurrence)
    groups = sorted(by_command.values(), key=len, reverse=True)
    for group in groups:
        group.sort(key=lambda occurrence: len(occurrence.call.text))
    chosen = [group[0] for group in groups] + groups[0][1:]
    return chosen[:MAX_EXAMPLES]


def _wrong(occurrence: Occurrence, masker: Masker) -> Event:
    """The one command at fault, and the one line that says so."""
    symptom, call = occurrence.symptom, occurrence.call
    scene: dict[str, object] = {"tool": call.tool}
    if symptom.part:
        scene = {"command": masker.command(symptom.part.text)}
    elif call.tool in (EDIT, WRITE, READ):
        scene["path"] = masker.mask(call.path) or "file"
    elif symptom.named:
        scene["input"] = {symptom.named.owner: masker.mask(symptom.named.word)}
    else:
        scene["input"] = {}
    if symptom.regex:
        scene["output"] = masker.mask(symptom.line)
        if machine := _machine(occurrence):
            scene["given"] = machine
    return read_scene(scene)


def _machine(occurrence: Occurrence) -> dict[str, str]:
    """What the error may depend on."""
    given = {}
    if occurrence.symptom.shell in ("zsh", "fish"):
        given["shell"] = occurrence.symptom.shell
    if system := occurrence.call.facts.system():
        given["os"] = system
    return given
