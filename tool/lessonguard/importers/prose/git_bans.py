"""Bans on git that are in plain words: "never force-push", "do not commit to main", "no Co-Authored-By lines"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lessonguard.event import BASH
from lessonguard.importers.base import UnusableError
from lessonguard.importers.prose.command_guards import as_events, of_commands
from lessonguard.importers.prose.cues import NOTHING_NAMED, Ban, Context
from lessonguard.importers.prose.found import Guarded
from lessonguard.importers.prose.limits import branches_in, condition_error, first_clause, without_permission
from lessonguard.propose.rules.calls import Calls, commands
from lessonguard.propose.rules.guards import with_examples
from lessonguard.rules.team_rule import Rule
from lessonguard.text.regexes import any_of

_ACT = r"(?:force[ -]push|commit|push|work|merg|amend|rebas|stash|squash)(?:t?ing|e?s|e)?"
_GIT_ACT = re.compile(
    rf"(?i)(?:make |use |any |git |direct(?:ly)? )*(?P<acts>{_ACT}(?:(?:, {_ACT})*,? (?:or|and) {_ACT}|(?:/{_ACT})*))"
    r"(?: changes| code| work| anything|(?: an?| any| existing| previous)* commits?)?(?: directly| straight)?"
    r"(?: (?:to|on|onto|into) (?P<branches>.+?))?(?: directly)?"
    r"(?:$|[.;:!]( |$)|, (?!`|ma)| ?[)\u2014\u2013\u2192(]| -+ )"
)
_ON_ANY_BRANCH = {
    "force": "git push --force",
    "amend": "git commit --amend",
    "rebas": "git rebase",
    "stash": "git stash",
}
_PULL_REQUEST = r"(?:PR|pull request)s?\b"
# Either "never open a PR against `main`", or "PRs go to `dev`, not `main`".
_BANNED_BASE = re.compile(
    rf"(?i)(?:(?:open|create|raise|target) (?:an? )?{_PULL_REQUEST} (?:directly )?(?:against|to|at|into)"
    rf"|{_PULL_REQUEST}(?! that| which).*\b(?:target|go to|against)s? (?:the )?`[^`]+`(?: branch)?\W+(?:not|never)"
    r"(?: straight| directly)?(?: to| against)?) (?P<tail>.*)"
)
_CREDIT = re.compile(r"(?i)\b(?:co-)?\w+ed(?:-off)?-by\b|(?-i:Generated (?:with|by))")


def names_a_branch(ban: Ban) -> bool:
    found = _GIT_ACT.match(without_permission(ban.rest))
    return bool(found and found["branches"])


def guards_for(ban: Ban, context: Context) -> list[Guarded]:
    """Empty if the ban is about something else."""
    if made := _of_acts(ban) or _of_pull_requests(ban):
        return made
    if credits := _CREDIT.findall(re.sub(r"(?i)\bco-authors?\b", "Co-Authored-By", ban.rest)):
        return [_of_credits(credits, ban, context)]
    return []


def _of_acts(ban: Ban) -> list[Guarded]:
    text = without_permission(ban.rest)
    found = _GIT_ACT.match(text)
    if not found:
        return []
    acts = re.findall(r"force|(?<!force.)push|commit|work|merg|amend|rebas|stash", found["acts"].lower())
    if found["branches"]:
        return _on_branches(acts, found["branches"])
    lines = [_ON_ANY_BRANCH[act] for act in acts if act in _ON_ANY_BRANCH]
    # A bare "never commit" is usually the start of something narrower. With "unless asked" it is the whole rule.
    if text != ban.rest and not found[0].endswith(", "):
        lines += [f"git {act}" for act in acts if act in ("commit", "push")]
    if not lines:
        return []
    return [of_commands(lines)]


def _on_branches(acts: list[str], words: str) -> list[Guarded]:
    branches = branches_in(words)
    if not branches:
        raise condition_error(words)
    made = []
    if "commit" in acts or "work" in acts:
        made.append(Guarded.of(Rule(command=("git commit",), branch=branches), label="commit"))
    if "push" in acts or "force" in acts:
        made += _of_pushes(branches, force="push" not in acts)
    if "merg" in acts:
        made.append(_of_merges(branches))
    return made


def _of_pushes(branches: tuple[str, ...], force: bool) -> list[Guarded]:
    """A push reaches a branch by naming it, or by naming none while on it."""
    command = "git push"
    start = "^git push"
    if force:
        command += " --force"
        start += r"(?=.* (--force|-f)( |$))"
    others = as_events(["git push origin fix/typo", f"git pull origin {branches[0]}", "git status"])
    named = Calls(
        {"tool": BASH, "pattern": rf"{start} (.*[ :+])?(refs/heads/)?{any_of(list(branches))}( |$)"},
        as_events([f"{command} origin {branches[0]}", f"{command} origin HEAD:{branches[-1]}"]),
        others,
    )
    unnamed = Calls(
        {"tool": BASH, "pattern": rf"{start}( -\S+)*( \w[\w-]*( HEAD)?)?( -\S+)*( \d?>|$)"},
        as_events([command, f"{command} origin HEAD"]),
        others,
    )
    by_name = Rule(command=tuple(f"{command} origin {branch}" for branch in branches))
    while_on = Rule(command=(command,), branch=branches)
    return [Guarded.of(by_name, named, "push by name"), Guarded.of(while_on, unnamed, "push from it")]


def _of_merges(branches: tuple[str, ...]) -> Guarded:
    """Catching up with the branch's own remote, or backing out, merges nothing into it."""
    calls = commands(["git merge"])
    unless = rf"{calls.fields['unless']}| (--abort|\w+/{any_of(list(branches))})( |$)"
    calls = replace(calls, fields=calls.fields | {"unless": unless})
    return Guarded.of(Rule(command=("git merge",), branch=branches), calls, "merge")


def _of_pull_requests(ban: Ban) -> list[Guarded]:
    found = _BANNED_BASE.search(ban.before + ban.rest)
    if not found or found.start("tail") < len(ban.before):
        return []
    branches = branches_in(first_clause(found["tail"]).strip())
    if not branches:
        return []
    wrong = [f"gh pr create --base {branch}" for branch in branches]
    calls = Calls(
        {"tool": BASH, "pattern": rf"^gh pr (create|edit) (.* )?(--base|-B)[ =]{any_of(list(branches))}( |$)"},
        as_events([*wrong, f"gh pr create --fill -B {branches[0]}"]),
        as_events(["gh pr create --base topic/parent", f"git diff {branches[0]}"]),
    )
    return [Guarded.of(Rule(command=tuple(wrong)), calls)]


def _of_credits(texts: Sequence[str], ban: Ban, context: Context) -> Guarded:
    """Lines such as Co-Authored-By, in a commit's message."""
    is_about_commits = re.search(r"(?i)commit|co-author", f"{context.block.heading} {ban.before} {ban.rest}")
    if not is_about_commits or not re.match(r"(?i)add|append|include|mention|put|use|write|sign|[`\"]|co-", ban.rest):
        raise UnusableError(NOTHING_NAMED)
    fields = {"tool": BASH, "scope": "raw", "pattern": rf"\bgit commit\b[\s\S]*{any_of(list(texts))}"}
    wrong = [f"git commit -m Fix -m '{texts[0]}: Bot'", f"git commit -F - <<EOF\nFix\n\n{texts[-1]}: Bot\nEOF"]
    right = ["git commit -m Fix", f"git log --grep '{texts[0]}'"]
    return Guarded(with_examples(fields, as_events(wrong), as_events(right)), {"wrong": wrong[:1]})
