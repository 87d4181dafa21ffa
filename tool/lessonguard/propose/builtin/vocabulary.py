"""The proposer's knowledge, as tables: what tells a hazard from an incidental detail."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lessonguard.propose.builtin.candidate import LIKELY, POSSIBLE, STRONG, WEAK, Candidate
from lessonguard.text.regexes import escape, whole


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Names in code that many things have, so that they mean little without what stands before the dot.
COMMON_MEMBERS = _words(
    "load loads dump dumps log get post put delete run call open read write parse now today sleep exit system random "
    "print println printf error errorf warn info debug env environ new join time format exec set add create all "
    "fatal fatalf background todo remove copy find query start stop wait send choice randint path"
)

RISKY_FLAG = re.compile(
    r"-9|-D|--?(force.*|hard|all|global|recursive|delete.*|purge|prune|volumes|privileged|insecure|admin|mirror|amend|"
    r"auto-approve|destroy|drop|follow|watch|interactive|in-place|prod.*|no-verify|skip.*|unsafe.*|danger.*|latest|"
    r"legacy.*|break-.*|accept-data-loss|allow-.*|overwrite|reset.*|tags|clean)"
)
# Flags that narrow a guard about a missing safeguard: `rsync --delete` needs a dry run, plain `rsync` does not.
DEFINING_FLAG = re.compile(r"--?(delete.*|recursive|purge|prune|in-place|hard|destroy|amend|follow|exec)")
# Flags that take no value, so that the next word is an operand.
SWITCHES = _words(
    "--detach --rm --archive --tty --stdin --yes --silent --quiet --verbose --set-upstream --save-dev -v -s"
)
NOISE_FLAGS = _words("--verbose -v -q --quiet --silent --color --no-color --trace --debug --")
RISKY_OPERANDS = _words(". ./ .. / /* * ./* ~ ~/ $HOME 777 0777 666 a+rwx 0.0.0.0 0.0.0.0/0")
RISKY_PART = re.compile(
    r"(?<![a-z0-9])(prod(uction)?|live|latest|master|main(?![.\w])|root|0\.0\.0\.0|docker\.sock|id_rsa|id_ed25519|"
    r"credentials|node_modules)(?![a-z0-9])|(?<!\w)\.(env|git|ssh)(?![\w.])|\.(pem|tfstate|lock)$|-lock\.\w+$",
    re.MULTILINE,
)


class Form(NamedTuple):
    """A known way to get something wrong. `finder` recognises it in a lesson, and `pattern` is for the guard.

    In `pattern` and `unless`, MARK stands for what the finder's group `mark` found, or else for its whole match.
    WORD stands for the same text, but not as a part of a longer word.
    """

    score: int
    finder: str
    pattern: str = ""  # by default the finder
    unless: str = ""

    def candidates(self, text: str) -> Iterator[tuple[str, Candidate]]:
        """One for each place where the text has this form, with the text that was found there."""
        for found in re.finditer(self.finder, text, re.MULTILINE):
            mark = found.groupdict().get("mark", found[0])
            pattern = _filled(self.pattern, mark) or self.finder
            yield mark, Candidate(self.score, pattern, unless=_filled(self.unless, mark))


def _filled(template: str, mark: str) -> str:
    return re.sub("MARK|WORD", lambda name: escape(mark) if name[0] == "MARK" else whole(mark), template)


# Words of the wrong shape. The finder sees the wrong word, a space, and the right one. The caller gives the score.
SHAPES = (
    Form(0, r"\A(\S+)/ \1\Z", r"\S+/ "),  # a slash too many
    Form(0, r"\A(\S+) \1/\Z", r"[^ -]\S*[^/ ] \S+$"),  # a slash too few
    Form(0, r"\A(?P<mark>[^\w./ ]+)(\w\S*) \2\Z", r"MARK\w"),  # a character in front, as in `+main`
    Form(0, r"\A(\d+:\d+) \S+:\1\Z", r"\d+:\d+( |$)"),  # ports with no address
    Form(0, r"\Ahttp://\S+ https://\S+\Z", r"http://(?!localhost|127\.)"),  # no encryption
    Form(0, r"\A(?P<mark>\w+://|\w+@(?=\S*:))\S+ (?!(?P=mark))\S*:\S*\Z", "MARK"),  # another protocol
)

# Flags that are written wrongly. The finder sees the wrong arguments, a line break, and the right ones.
QUIRKS = (
    Form(LIKELY + 10, r" (?P<mark>-\S+) (?!'').*\n.* (?P=mark) '' ", "MARK( |$)", """MARK (''|"")"""),  # `sed -i ''`
    Form(LIKELY + 10, r" (?P<mark>-\w) (?!\d).*\n.* (?P=mark) ?\d+ ", r"MARK( (?!\d)|$)"),  # `make -j4`
    Form(LIKELY, r"\A(?!.* -- ).* (?P<mark>-\S+) .*\n.* -- (.* )?(?P=mark) ", "-", " -- "),  # `npm test -- --watch`
    Form(WEAK + 5, r" -(\w*)(?P<mark>\w)(\w+) .*\n.* -\1\3(?P=mark) ", r"-\w*MARK[a-z]"),  # `tar -czf`, not `-cfz`
    Form(WEAK, r" (?P<mark>-\w)\S{3,} .*\n.* (?P=mark) ", "MARK[^ =]"),  # `mysql -p`, with no password
)

# Things in code that are often the point of a lesson. The finder sees the wrong code.
_BUILT_STRING = r"""\(\s*(f['"]|`[^`]*\$\{|("[^"\n]*"|'[^'\n]*')\s*(\+|%|\.format))"""
_JS_IMPORT = r"""\b(from|import|require)[ (]\s*['"]WORD['"]"""
_IMPORT = r"^\s*(from|import|use|using) WORD"
IDIOMS = (
    Form(STRONG, r"\bimport\s+\*\s*$"),
    Form(STRONG, r"\bdef \w+\([^)]*=\s*(\[\]|\{\})"),
    Form(STRONG, r"""(?i:(api|access|private|secret)_?key|secret|token|password)['"]?\s*[:=]\s*['"][^'"\s$]{4}"""),
    Form(LIKELY + 6, r"""\b(?:from|import|require)[ (]\s*['"](?P<mark>[^'"]+)['"]""", _JS_IMPORT),
    Form(LIKELY + 6, r"^\s*(?:from|import|use|using) (?P<mark>[\w.:]+)(?: import .*| as \w+|;)?$", _IMPORT),
    Form(LIKELY + 7, rf"\w+(?={_BUILT_STRING})", f"WORD{_BUILT_STRING}"),
    Form(LIKELY + 5, r"[:@](latest|master|main)\b|0\.0\.0\.0", "WORD"),
    Form(LIKELY + 4, r"(?<![=!])[=!]=\s*(None|null|nil|undefined)\b"),
    Form(LIKELY + 3, r"(:|\bas|<)\s*any(?![\w(-])"),
    Form(LIKELY + 3, r"\b(var|debugger|goto|global|unsafe|assert|sudo|ADD|float|double)\b", r"(?<![.-])WORD(?![(-])"),
    Form(LIKELY + 3, r"(?<!\S)@[A-Za-z][\w.-]+|![a-z]+\b(?=\s*[;}])|type: ignore|noqa|eslint-disable|nolint", "WORD"),
    Form(LIKELY, r"\w+(?=\(\{\}\))", r"WORD\(\s*\{\}\s*\)"),
    Form(LIKELY, r"(?<=\s)--[a-z][\w-]+", r" WORD(?!-)"),
    Form(POSSIBLE + 9, r"\bhttps?://[\w.-]+|localhost|127\.0\.0\.1|/(Users|home)/", "WORD"),
    Form(POSSIBLE + 9, r"#[0-9a-fA-F]{6}\b", r"#[0-9a-fA-F]{3,8}\b"),
    Form(POSSIBLE + 8, r"^[A-Z]{3,} [\w-]+$", r"^WORD\s*$"),  # `USER root`
    Form(WEAK + 15, r"(?<![\w.])[\w.]+\(", r"(?<!await )(?<![\w.])WORD"),  # a call that is not awaited
    Form(WEAK + 20, r"\b[a-z]+([A-Z][a-z]+){2,}[A-Z]*\b", "WORD"),  # an API's long name
)
CONTROL_WORDS = _words("if for while switch catch return function func def fn async elif in")
