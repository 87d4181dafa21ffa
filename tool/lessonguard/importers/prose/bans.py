"""Choose the kind of guard for a ban: git, files, or the use of a command or of code."""

import re
from dataclasses import replace

from lessonguard.importers.base import UnusableError
from lessonguard.importers.prose import files, git_bans, uses, verbs
from lessonguard.importers.prose.backticks import with_backticks
from lessonguard.importers.prose.blocks import hide_code
from lessonguard.importers.prose.command_guards import of_commands
from lessonguard.importers.prose.cues import NOTHING_NAMED, Ban, Context, cut
from lessonguard.importers.prose.found import Guarded
from lessonguard.importers.prose.limits import ACTIVITY, Limits, first_clause, read_limits, stem_of
from lessonguard.importers.prose.pronouns import PRONOUN, antecedent
from lessonguard.importers.prose.span_kinds import is_a_file, is_command, is_known_program
from lessonguard.importers.prose.verbs import Act
from lessonguard.shell.programs.usage import Trait, has_trait

_LIMIT_OF_ADVICE = re.compile(r"` ((?:in|on|when|if|while) [^,;(]+?)[,; (]+(?:not|instead of|rather than|never) $")
_NO_OBJECT = re.compile(
    rf"(?i)(?P<verb>(?:manually )?[\w-]+(?: or \w+)?(?: directly)?(?: to| on)?)(?P<pronoun> {PRONOUN})?(?P<tail>.*)"
)
_EVERYDAY_COMMANDS = ("git commit", "git push", "git merge", "git rebase")


def completed(ban: Ban, context: Context) -> Ban:
    """With what the ban leaves to its context: the thing that it calls "it", or the command of a flag or script."""
    if not ban.things or not verbs.has_object(ban.verb):
        return _with_antecedent(ban, context)
    if all(thing.startswith("-") for thing in ban.things):
        return _with_command_of_flags(ban, context)
    # In "never run `a`, or `b` an unsigned build" the last words are about `b` alone.
    if len(ban.things) > 1 and re.fullmatch(r" (an?|the)( \w+){1,3}[.!]?", ban.tail):
        return replace(ban, things=ban.things[:-1], tail="")
    if Act.RUN in verbs.acts_of(ban.verb):
        return replace(ban, things=tuple(_with_its_runner(thing, context) for thing in ban.things))
    return ban


def _with_its_runner(thing: str, context: Context) -> str:
    """In "do not run `dev`" a script is meant, if the section has shown `pnpm dev`."""
    if is_known_program(thing):
        return thing
    for line in context.mentioned:
        found = re.fullmatch(rf"(\w+)( run)? {re.escape(thing)}", line)
        if found and has_trait(found[1], Trait.SCRIPT_RUNNER):
            return line
    return thing


def _with_antecedent(ban: Ban, context: Context) -> Ban:
    found = _NO_OBJECT.fullmatch(ban.rest.rstrip("."))
    things = antecedent(ban.before, with_backticks(context.earlier))
    if not found or not things or (first_clause(found["tail"]).strip() and not found["pronoun"]):
        return ban
    whole = cut(ban.before, f"{found['verb']} {things}{found['tail']}")
    return whole if _verb_fits(whole) else ban


def _verb_fits(ban: Ban) -> bool:
    """Whether the things are of a kind that the verb acts on. Otherwise "it" was something else."""
    acts = verbs.acts_of(ban.verb)
    if acts & {Act.CHANGE, Act.READ}:
        return all(map(is_a_file, ban.things))
    if acts <= {Act.RUN, Act.USE}:
        # In "`a` wraps the tool, so never run it directly" it is the tool that is meant.
        return "directly" not in ban.rest and all(map(is_command, ban.things))
    return git_bans.names_a_branch(ban)


def _with_command_of_flags(ban: Ban, context: Context) -> Ban:
    """In "never pass `--squash` when merging" the command is the nearest one that merges."""
    activity = ACTIVITY.search(hide_code(ban.before + ban.rest))
    if not activity:
        return ban
    for line in [*context.mentioned, *_EVERYDAY_COMMANDS]:
        if command := re.match(rf"([\w-]+ )+?{stem_of(activity['verb'])}e?(?= |$)", line):
            return replace(ban, things=tuple(f"{command[0]} {flag}" for flag in ban.things))
    return ban


def guards_for(ban: Ban, context: Context) -> list[Guarded]:
    if made := git_bans.guards_for(ban, context):
        return made
    if ban.things and files.is_about_files(ban):
        return [files.guard_for(ban, context)]
    if not ban.things or not uses.is_about_use(ban):
        raise UnusableError(NOTHING_NAMED)
    limits = _limits(ban, context)
    if Act.COMMIT in verbs.acts_of(ban.verb) and all(map(is_a_file, ban.things)) and limits == Limits():
        return [of_commands([f"git add {path}" for path in ban.things])]
    return uses.guards_for(ban, limits, context)


def _limits(ban: Ban, context: Context) -> Limits:
    """In "use `a` in tests, not `b`" the limit of the advice is that of the ban too."""
    limits = read_limits(ban.tail, [*ban.things, *context.advised])
    if limits == Limits() and (of_advice := _LIMIT_OF_ADVICE.search(ban.before)):
        return read_limits(of_advice[1], ban.things)
    return limits
