"""Whether a family of failures is a mistake or ordinary work, and which fix its cases agree on."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from lessonguard.mine.differences import Fix, Kind, without_ids
from lessonguard.mine.harm import is_harmful
from lessonguard.mine.occurrences import Family, Occurrence, Survey
from lessonguard.mine.recovery import Recovery, recovery_from
from lessonguard.mine.single_case import is_clear
from lessonguard.propose.symptoms import Symptom
from lessonguard.propose.symptoms.lines import LOCATION, NOTHING_DONE
from lessonguard.propose.symptoms.templates import gist
from lessonguard.shell.programs.usage import Trait

_OLD_FAILURE_CONVERSATIONS = 3
_LIGHTEST = 0.6  # the weight of a single case with no fix
_OFTEN = 0.03  # the share of a tool's calls from which its failures are more than chance
# A line whose first or second word says that it is an error, as in `TypeError:` and `npm ERR!`.
_STARTS_AS_ERROR = re.compile(r"\W*(\S+ )?[\w.]*(error|fatal|fail|err!)", re.IGNORECASE)
# An error of the agent's own client that goes on to say what to do. A guard could add nothing.
_EXPLAINS = re.compile(r"\. +(?:Please|To \w+ |\w+ it (?:first|again)|(?:Use|Try|Provide|Set|Read) )")


@dataclass
class Assessment:
    family: Family
    survey: Survey
    unknown_names: set[str]  # of the whole history. A fix that uses one of them would fail too.

    @property
    def first(self) -> Symptom:
        return self.family.kept[0].symptom

    @cached_property
    def recoveries(self) -> list[Recovery]:
        return [recovery_from(occurrence) for occurrence in self.family.kept]

    @property
    def weight(self) -> float:
        """It grows with the conversations that made the mistake, and with the calls that it took to recover."""
        cost = sum(found.cost for found in self.recoveries) / len(self.recoveries)
        if self.first.rule:  # a linter's finding says what to change, so there is nothing to search for
            cost = 0
        if len(self.family.conversations) == 1 and not self.fix:
            return _LIGHTEST
        # A recovery of six calls or more makes it three times as heavy.
        return len(self.family.conversations) * (1 + min(cost, 6) / 3)

    @cached_property
    def fix(self) -> Fix | None:
        """The one that worked in most conversations, if it does no harm and has not failed elsewhere."""
        votes = self._votes()
        voters = set().union(*votes.values())
        for fix in sorted(votes, key=lambda fix: -len(votes[fix])):
            if not self._is_advice(fix):
                continue
            is_agreed = len(votes[fix]) >= max(2, len(voters) / 3)
            # Where one URL with an id worked in place of another, it will do so for the other ids too.
            is_other_address = fix.kind is Kind.SWAP and "/N" in fix.old and self._came_back
            if is_agreed or is_other_address or is_clear(fix, self.first):
                return fix
        return None

    @cached_property
    def is_old_failure(self) -> bool:
        """The very same file or test fails in one conversation after another, so that no new change is to blame."""
        conversations: dict[str, set[str]] = {}
        for occurrence in self.family.kept:
            if occurrence.symptom.place and occurrence.symptom.regex:
                conversations.setdefault(occurrence.symptom.place, set()).add(occurrence.call.conversation)
        most = max(map(len, conversations.values()), default=0)
        return most >= _OLD_FAILURE_CONVERSATIONS and 2 * most > len(self.family.conversations)

    def is_mistake(self) -> bool:
        first = self.first
        if self._is_ruled_out():
            return False
        if first.rule:
            return self._came_back and self._has_one_wording()
        if first.is_stray_wildcard or self._will_be_refused_again() or self.is_old_failure:
            return True
        if not first.part:
            return self._came_back and self._is_quirk_of_tool()
        return self._is_mistake_in_command()

    @property
    def _came_back(self) -> bool:
        return len(self.family.conversations) > 1

    def _is_ruled_out(self) -> bool:
        first = self.first
        if first.missing:  # `guessed_paths` deals with those
            return True
        if not _mostly([_really_failed(occurrence) for occurrence in self.family.kept]):
            return True
        # The agent may be writing the project's own program, and trying it out.
        is_own_program = first.part is not None and "/" in first.part.main.path
        return is_own_program and first.is_unknown_name and not self._came_back

    def _is_mistake_in_command(self) -> bool:
        first = self.first
        if not self._came_back or not first.regex:  # with so little to go by, only a plain fix shows it
            return self.fix is not None and is_clear(self.fix, first)
        if LOCATION.match(first.line) or self._is_work_on_the_code():
            return False
        if self.fix or first.shell or first.is_unknown_name:
            return True
        return self._is_brief_failure()

    def _is_brief_failure(self) -> bool:
        return self.first.is_brief and _mostly([bool(call.failed) for call in self.family.calls])

    def _votes(self) -> dict[Fix, set[str]]:
        """The conversations in which each fix was followed by success."""
        votes: dict[Fix, set[str]] = {}
        for occurrence, found in zip(self.family.kept, self.recoveries, strict=True):
            for fix in found.fixes:
                votes.setdefault(fix, set()).add(occurrence.call.conversation)
        return votes

    def _is_advice(self, fix: Fix) -> bool:
        if fix.kind is Kind.EDIT or is_harmful(fix) or self._failed_elsewhere(fix):
            return False
        return self._fits_most(fix)

    def _will_be_refused_again(self) -> bool:
        """Not if the same call went through later, for example once its program was installed."""
        if self.first.part and self.first.part.only_looks_up:
            return False
        return self.first.is_unknown_name and not any(found.is_same_call for found in self.recoveries)

    def _is_work_on_the_code(self) -> bool:
        """A failing test or a compile error goes away when files are edited, and by nothing else that is the same."""
        if self.first.is_lost_connection and self.first.is_brief:  # the agent got on with its edits meanwhile
            return False
        edited = sum(found.took_edit for found in self.recoveries)
        fixed = sum(self.fix in found.fixes and not found.took_edit for found in self.recoveries)
        return edited > fixed and 3 * edited >= len(self.recoveries)

    def _is_quirk_of_tool(self) -> bool:
        """Any tool fails now and then. It is this project's own trouble if it does so often."""
        if _EXPLAINS.search(self.first.line) or not self.first.regex:
            return False
        return bool(self.first.named) or self.family.count >= _OFTEN * self.survey.calls[self.first.tool]

    def _has_one_wording(self) -> bool:
        """One lint rule says much the same each time. A label that a linter puts on all compile errors does not."""
        pairs: Counter[tuple[str, str]] = Counter()
        for occurrence in self.family.kept:
            words = gist(occurrence.symptom.line).split()
            pairs.update(set(pairwise(words)))
        return 2 * max(pairs.values(), default=0) > len(self.family.kept)

    def _fits_most(self, fix: Fix) -> bool:
        """A fix that replaces or drops a word is no advice for the commands that never had that word."""
        if not self.first.part or self.first.is_unknown_name:
            return True
        return _mostly([fix.old in without_ids(call.text) for call in self.family.calls])

    def _failed_elsewhere(self, fix: Fix) -> bool:
        owner = self.first.named.owner if self.first.named else ""
        first_word = fix.new.partition(" ")[0]
        return not self.unknown_names.isdisjoint([first_word, fix.new, f"{owner} {first_word}"])


def _mostly(answers: list[bool]) -> bool:
    return 2 * sum(answers) > len(answers)


def unknown_names_in(survey: Survey) -> set[str]:
    """The names that a program refused, each after its command, as in `git sync`."""
    names = set()
    for family in survey.families.values():
        for occurrence in family.kept[:1]:
            named = occurrence.symptom.named
            if named and occurrence.symptom.is_unknown_name:
                names.add(f"{named.owner} {named.word}".strip())
    return names


def _really_failed(occurrence: Occurrence) -> bool:
    """A test that passes may print errors too, and a log may quote them."""
    symptom = occurrence.symptom
    if occurrence.call.failed or symptom.rule or symptom.named or symptom.shell or symptom.place:
        return True
    return _is_own_complaint(symptom)


def _is_own_complaint(symptom: Symptom) -> bool:
    """The call counts as a success, as it does behind a pipe, so only the line itself can tell."""
    if symptom.part and symptom.line.startswith(f"{symptom.part.main.program}:"):
        return True
    if symptom.part and symptom.part.main.has(Trait.FILE_TOOL):  # it shows what a file says
        return False
    return symptom.is_brief and bool(_STARTS_AS_ERROR.match(symptom.line) or NOTHING_DONE.search(symptom.line))
