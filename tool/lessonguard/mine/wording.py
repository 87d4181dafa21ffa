"""Put a family of failures into the words and examples of a lesson."""

import re
from collections import Counter

from lessonguard.event import BASH, EDIT, READ, WRITE, Event
from lessonguard.mine.assessment import Assessment
from lessonguard.mine.differences import Fix, Kind
from lessonguard.mine.harm import protects
from lessonguard.mine.marks import mark_of
from lessonguard.mine.masker import Masker, masker_for
from lessonguard.mine.mistakes import Mistake
from lessonguard.mine.occurrences import Family, Occurrence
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


def lesson_of(assessment: Assessment) -> Mistake:
    family = assessment.family
    fixes = _cases_of_fix(assessment)
    masker = masker_for(family.calls, [fix.whole_line for fix in fixes])
    symptoms = [occurrence.symptom for occurrence in family.kept]
    plainest = min(symptoms, key=lambda symptom: len(symptom.line))

    title = masker.sentence(_title(plainest, assessment, masker))
    error = masker.sentence(plainest.line) or "The command failed."
    mistake = Mistake(title, error, masker.sentence(_advice(assessment, plainest, masker)))
    wrongs = [_wrong(occurrence, masker) for occurrence in _varied(family.kept)]
    mistake.wrong = list(dict.fromkeys(wrongs))
    mistake.right = _rights(fixes, mistake.wrong, masker)
    mistake.marks = {mark_of(assessment.first)}
    weight = assessment.weight
    if not mistake.fix:  # a person has to supply one before the lesson is of use
        weight /= 2
    return mistake.counted(family.count, len(family.conversations), weight)


def _cases_of_fix(assessment: Assessment) -> list[Fix]:
    """The agreed fix, once for each case that it worked in. Each holds the call that worked there."""
    cases = []
    for recovery in assessment.recoveries:
        cases += [fix for fix in recovery.fixes if fix == assessment.fix]
    return cases


def _rights(fixes: list[Fix], wrongs: list[Event], masker: Masker) -> list[Event]:
    rights = []
    for fix in fixes:
        if not fix.right:
            continue
        right = Event(BASH, masker.command(fix.right.text))
        if right not in rights and right not in wrongs:
            rights.append(right)
    return rights[:MAX_EXAMPLES]


def _title(symptom: Symptom, assessment: Assessment, masker: Masker) -> str:
    family = assessment.family
    is_lasting = not assessment.fix or assessment.fix.kind is not Kind.DIRECTORY
    if symptom.rule:
        return f"Changes often fail the check `{symptom.rule}`"
    if symptom.named and symptom.is_unknown_name and is_lasting:
        owner = symptom.named.owner if symptom.part else symptom.tool
        return _NO_SUCH[symptom.named.role].format(owner=owner, word=symptom.named.word)
    if symptom.is_stray_wildcard:
        return f"zsh stops at an unquoted {_wildcard_in(symptom.line)} that matches no file"
    if not symptom.regex:
        return f"{_culprit(family)} fails as it is called"
    if NOTHING_DONE.search(symptom.line):
        return f'{_culprit(family)} does nothing if it says "{_quotation(symptom, masker)}"'
    return f'{_culprit(family)} fails with "{_quotation(symptom, masker)}"'


def _wildcard_in(line: str) -> str:
    for text, name in _WILDCARDS.items():
        if text in line:
            return name
    return "pattern"


def _culprit(family: Family) -> str:
    """The tool that failed, or the longest start that two thirds of the commands share."""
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


def _advice(assessment: Assessment, symptom: Symptom, masker: Masker) -> str:
    if symptom.rule:
        said = re.sub(rf" +\W?{re.escape(symptom.rule)}\W?$", "", masker.mask(gist(symptom.line)))
        return f"Avoid its findings as you write, such as: {shorten(' '.join(said.split()), _QUOTE_LENGTH)}"
    if symptom.is_stray_wildcard:
        if any(text in symptom.line for text in (": --", "[", "?")):
            return Kind.QUOTE.value
        return "Quote it if it is meant for the program. For files that may be absent, use `find`."
    if assessment.fix:
        return assessment.fix.advice
    if symptom.named and symptom.is_unknown_name:
        return _advice_on_unknown_name(symptom.named, symptom)
    if assessment.is_old_failure:
        return "It has failed in the same place before, so it may be older than your change. Check that first."
    if symptom.is_lost_connection:
        return "The connection was at fault, and not the command. Check that it took no effect, then try again."
    return ""


def _advice_on_unknown_name(named: Named, symptom: Symptom) -> str:
    """No replacement is known, but the name itself will fail again."""
    if protects(named.word):
        return f"Do not just leave it out: the command would do something else. See `{named.owner} --help`."
    if named.role is Role.PROGRAM:
        return "Use another program, or the project's own script for the job."
    if not symptom.part:
        return "Use a name from the list that you were given, or do without."
    return f"See `{named.owner} --help` for what it takes."


def _varied(occurrences: list[Occurrence]) -> list[Occurrence]:
    """A few short ones to serve as examples, of different commands where possible."""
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
    """The shell and the system, as the same command may work on another machine."""
    given = {}
    if occurrence.symptom.shell in ("zsh", "fish"):
        given["shell"] = occurrence.symptom.shell
    if system := occurrence.call.facts.system():
        given["os"] = system
    return given
