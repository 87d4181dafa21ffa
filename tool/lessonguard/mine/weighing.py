"""Whether a family of failures is a mistake or ordinary work, and which cure its cases agree on."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from lessonguard.mine.cures import Recovery, recovery
from lessonguard.mine.differences import Cure, Kind, without_ids
from lessonguard.mine.harm import is_harmful
from lessonguard.mine.occurrences import Family, Occurrence, Survey
from lessonguard.mine.single_case import is_clear
from lessonguard.propose.symptoms import Symptom
from lessonguard.propose.symptoms.lines import LOCATION, NOTHING_DONE
from lessonguard.propose.symptoms.templates import gist
from lessonguard.shell.programs.usage import Trait

_STANDING = 3  # conversations
_LIGHTEST = 0.6  # the weight of a single case with no cure
_OFTEN = 0.03  # of a tool's calls
# The first or the second word, as in `TypeError:` and `npm ERR!`.
_STARTS_AS_ERROR = re.compile(r"\W*(\S+ )?[\w.]*(error|fatal|fail|err!)", re.IGNORECASE)
# The client says what to do about it, each time.
_EXPLAINS = re.compile(r"\. +(?:Please|To \w+ |\w+ it (?:first|again)|(?:Use|Try|Provide|Set|Read) )")


@dataclass
class Weighed:
    family: Family
    survey: Survey
    disowned: set[str]  # names that were refused anywhere in the history, each behind its command

    @property
    def first(self) -> Symptom:
        return self.family.kept[0].symptom

    @cached_property
    def recoveries(self) -> list[Recovery]:
        return [recovery(occurrence) for occurrence in self.family.kept]

    @property
    def weight(self) -> float:
        """By conversations, and by what recovery cost."""
        cost = sum(found.cost for found in self.recoveries) / len(self.recoveries)
        if self.first.rule:  # the finding says what to change, and where
            cost = 0
        if len(self.family.conversations) == 1 and not self.cure:
            return _LIGHTEST
        # A recovery of six calls or more makes it three times as heavy.
        return len(self.family.conversations) * (1 + min(cost, 6) / 3)

    @cached_property
    def cure(self) -> Cure | None:
        """The one that worked in most conversations, if it does no harm and has not failed elsewhere."""
        votes = self._votes()
        voters = set().union(*votes.values())
        for cure in sorted(votes, key=lambda cure: -len(votes[cure])):
            if not self._is_advice(cure):
                continue
            is_agreed = len(votes[cure]) >= max(2, len(voters) / 3)
            # One address that worked in place of another is as good for the other cases.
            is_other_address = cure.kind is Kind.SWAP and "/N" in cure.old and self._came_back
            if is_agreed or is_other_address or is_clear(cure, self.first):
                return cure
        return None

    @cached_property
    def is_standing(self) -> bool:
        """The very same file or test fails in one conversation after another, so that no new change is to blame."""
        conversations: dict[str, set[str]] = {}
        for occurrence in self.family.kept:
            if occurrence.symptom.place and occurrence.symptom.regex:
                conversations.setdefault(occurrence.symptom.place, set()).add(occurrence.call.conversation)
        most = max(map(len, conversations.values()), default=0)
        return most >= _STANDING and 2 * most > len(self.family.conversations)

    def is_mistake(self) -> bool:
        first = self.first
        if self._is_ruled_out():
            return False
        if first.rule:
            return self._came_back and self._has_one_wording()
        if first.is_stray_wildcard or self._will_be_refused_again() or self.is_standing:
            return True
        if not first.part:
            return self._came_back and self._is_quirk_of_tool()
        return self._is_mistake_in_command()

    @property
    def _came_back(self) -> bool:
        return len(self.family.conversations) > 1

    def _is_ruled_out(self) -> bool:
        first = self.first
        if first.missing:  # paths are weighed on their own
            return True
        if not self._mostly([_was_felt(occurrence) for occurrence in self.family.kept]):
            return True
        # The agent may be writing the project's own program, and trying it out.
        is_own_program = first.part is not None and "/" in first.part.main.path
        return is_own_program and first.is_disowned and not self._came_back

    def _is_mistake_in_command(self) -> bool:
        first = self.first
        if not self._came_back or not first.regex:  # with so little to go by, only a plain cure shows it
            return self.cure is not None and is_clear(self.cure, first)
        if LOCATION.match(first.line) or self._is_work_on_the_code():
            return False
        if self.cure or first.shell or first.is_disowned:
            return True
        return self._is_brief_failure()

    def _is_brief_failure(self) -> bool:
        return self.first.is_brief and self._mostly([bool(call.failed) for call in self.family.calls])

    def _votes(self) -> dict[Cure, set[str]]:
        """The conversations in which each cure was followed by success."""
        votes: dict[Cure, set[str]] = {}
        for occurrence, found in zip(self.family.kept, self.recoveries, strict=True):
            for cure in found.cures:
                votes.setdefault(cure, set()).add(occurrence.call.conversation)
        return votes

    def _is_advice(self, cure: Cure) -> bool:
        if cure.kind is Kind.EDIT or is_harmful(cure) or self._failed_elsewhere(cure):
            return False
        return self._fits_most(cure)

    def _will_be_refused_again(self) -> bool:
        """Not if the same call went through later, for example once its program was installed."""
        if self.first.part and self.first.part.only_looks_up:
            return False
        return self.first.is_disowned and not any(found.is_same_call for found in self.recoveries)

    def _is_work_on_the_code(self) -> bool:
        """A failing test or a compile error goes away when files are edited, and by nothing else that is the same."""
        if self.first.is_lost_connection and self.first.is_brief:  # the agent got on with its edits meanwhile
            return False
        edited = sum(found.took_edit for found in self.recoveries)
        cured = sum(self.cure in found.cures and not found.took_edit for found in self.recoveries)
        return edited > cured and 3 * edited >= len(self.recoveries)

    def _is_quirk_of_tool(self) -> bool:
        """Any tool fails now and then. It is this project's own trouble if it does so often."""
        if _EXPLAINS.search(self.first.line) or not self.first.regex:
            return False
        return bool(self.first.named) or self.family.count >= _OFTEN * self.survey.calls[self.first.tool]

    def _has_one_wording(self) -> bool:
        """A house rule says the same each time. A name for all errors of the compiler does not."""
        pairs: Counter[tuple[str, str]] = Counter()
        for occurrence in self.family.kept:
            words = gist(occurrence.symptom.line).split()
            pairs.update(set(pairwise(words)))
        return 2 * max(pairs.values(), default=0) > len(self.family.kept)

    def _fits_most(self, cure: Cure) -> bool:
        """What it takes away must have been there."""
        if not self.first.part or self.first.is_disowned:
            return True
        return self._mostly([cure.old in without_ids(call.text) for call in self.family.calls])

    def _failed_elsewhere(self, cure: Cure) -> bool:
        owner = self.first.named.owner if self.first.named else ""
        first_word = cure.new.partition(" ")[0]
        return not self.disowned.isdisjoint([first_word, cure.new, f"{owner} {first_word}"])

    @staticmethod
    def _mostly(answers: list[bool]) -> bool:
        return 2 * sum(answers) > len(answers)


def disowned_names(survey: Survey) -> set[str]:
    names = set()
    for family in survey.families.values():
        for occurrence in family.kept[:1]:
            named = occurrence.symptom.named
            if named and occurrence.symptom.is_disowned:
                names.add(f"{named.owner} {named.word}".strip())
    return names


def _was_felt(occurrence: Occurrence) -> bool:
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
