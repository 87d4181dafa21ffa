"""What a lesson's words say about its mistake. They decide between differences that would all do for its inputs."""

import re
from difflib import SequenceMatcher

from lessonguard.propose.builtin.candidate import NAMED
from lessonguard.rules.documents import Lesson

_BAN = re.compile(r"(?i)\b(?:never|not|don't|no|without|avoid|drop|remove|leave out|instead of) [^;,]*")
_NO_PROGRAM = r"command not found|not installed|not recognized|not on (the )?PATH|: not found"
_NO_TARGET = (
    r"no such (?!option|flag|command|module)|not ?(be )?found|does ?n[o']t exist|did not match|ENOENT|"
    r"(can ?not|can't|could ?n[o']t|unable to) (find|access|stat|open|resolve (?!dep))|already in use|no rule to make|"
    r"wrong (path|file|name|id|number)|unknown (revision|host)|no tests? (matched|ran|found|to run)|nothing matched"
)


class Hints:
    def __init__(self, lesson: Lesson) -> None:
        self.fix = lesson.fix
        self.recurs = lesson.count > 1  # then it is no slip, however much it looks like one
        self.is_from_history = lesson.is_from_history
        outputs = [example.output or "" for example in lesson.examples("wrong")]
        self.error = "\n".join([str(lesson.data.get("error", "")), *outputs])
        self.complaint = f"{lesson.title}\n{self.error}\n{lesson.root_cause}"
        self.text = f"{self.complaint}\n{self.fix}"

    def weight(self, *words: str) -> int:
        """The points for a candidate about one of these words of the wrong input."""
        if self.blames(*words):
            return NAMED
        return 5 if self.names(*words) else 0

    def bonus(self, *words: str) -> int:
        """The points for a candidate about one of these words of the right input. The fix may name those too."""
        return NAMED if self.names(*words) else 0

    def error_names(self, word: str) -> bool:
        return has_word(self.error, word)

    def names(self, *words: str) -> bool:
        return any(has_word(self.text, word) for word in words)

    def blames(self, *words: str) -> bool:
        """Whether the account of the failure names one of these, or the fix forbids it."""
        blame = "\n".join([self.complaint, *_BAN.findall(self.fix)])
        return any(has_word(blame, word) for word in words)

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.text, re.IGNORECASE) is not None

    @property
    def program_is_missing(self) -> bool:
        return self.says(_NO_PROGRAM)

    @property
    def target_is_missing(self) -> bool:
        return re.search(_NO_TARGET, self.error, re.IGNORECASE) is not None and not self.program_is_missing

    @property
    def asks_for_more(self) -> bool:
        """Whether the fix is to add something, and not to put it in the place of something else."""
        return bool(re.search(r"(?i)\b(add|pass|always|include|needs?)\b", self.fix)) and "instead" not in self.fix

    def is_slip(self, wrong: str, right: str) -> bool:
        """Whether one word is only a slip of the finger for the other."""
        if self.recurs or wrong.lower() == right.lower() or wrong.strip("-") == right.strip("-"):
            return False
        if sorted(wrong) == sorted(right):
            return True
        if len(wrong) > 4 and wrong == right[:-1] and right[-1].isalpha():
            return True
        return _differs_inside(wrong, right)


def _differs_inside(wrong: str, right: str) -> bool:
    if wrong in right or right in wrong:  # these are other words: sed and gsed, python and python3
        return False
    return abs(len(wrong) - len(right)) <= 1 and SequenceMatcher(None, wrong, right).ratio() > 0.82


def has_word(text: str, word: str) -> bool:
    flags = 0 if word.startswith("-") else re.IGNORECASE
    if re.fullmatch(r"-\w", word) and re.search(rf"option -- '?{word[1]}\b", text):  # how getopt complains
        return True
    return len(word) > 1 and re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text, flags) is not None
