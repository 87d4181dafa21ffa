"""A ban on using a command, a flag, a tool or a piece of code."""

import re

from lessonguard.importers.base import UnusableError
from lessonguard.importers.prose import code_guards, command_guards, tool_guards, verbs
from lessonguard.importers.prose.blocks import hide_code
from lessonguard.importers.prose.cues import Ban, Context
from lessonguard.importers.prose.found import Guarded
from lessonguard.importers.prose.limits import Limits, condition_error, stem_of
from lessonguard.importers.prose.span_kinds import (
    KEYWORD,
    glob_of,
    is_command,
    is_known_program,
    is_path,
    language_globs,
)
from lessonguard.importers.prose.verbs import Act
from lessonguard.importers.wording import sentences
from lessonguard.rules.team_rule import Rule
from lessonguard.shell.programs.usage import Trait, has_trait

_USES = {Act.RUN, Act.USE, Act.DEPEND, Act.COMMIT}
_DIRECTIVE = re.compile(r"(#|//) ?\S{3}|@ts-|\w+-(disable|ignore)")
_MOTIVE = re.compile(r"to (silence|suppress|bypass|skip|hide|(get|work) a?round)\b")
_OF_LIBRARIES = re.compile(r"(?i)\bimport|\b(libraries|crates|dependencies) (\(|like$|such as$)")
# A style of names, a fragment, a place on the disk, the prefix of a commit's subject, or a script such as `test:e2e`.
_NOT_CODE = re.compile(r"(?i)case$|^(\.\.\.|[\u2026/~])|^\w+(:\w[\w-]*)+$|^\w+:$")
_LIBRARY = re.compile(r"(@|\w+\.(com|org|io|in)/)?[a-z][a-z\d/-]*(?<!/)(?<!-case)")
_JOB = re.compile(r"for ((?!everything)\w+ing|output)")


def is_about_use(ban: Ban) -> bool:
    """Code can be named for many reasons. With a command or a switch there is little to do but use it."""
    acts = verbs.acts_of(ban.verb)
    if verbs.gives_examples(ban.verb) and _all_match(r"--no-|--skip-", ban):
        return True
    if not verbs.is_object(ban.verb):
        return False
    if acts & _USES:
        return True
    if Act.OTHER not in acts or Act.DO_WITHOUT in acts:
        return False
    if _all_match(r"(?i)(?!\.).*(suppress|ignore|disable|noqa|nolint)", ban):
        return True
    return verbs.is_only_verbs(ban.verb) and all(map(_is_whole_command, ban.things))


def _all_match(pattern: str, ban: Ban) -> bool:
    return all(re.match(pattern, thing) for thing in ban.things)


def _is_whole_command(span: str) -> bool:
    return " " in span and is_command(span)


def guards_for(ban: Ban, limits: Limits, context: Context) -> list[Guarded]:
    if _all_match("mcp__", ban) and limits == Limits():
        return [Guarded.of(Rule(tool=ban.things))]
    if _all_match("-", ban):
        return [_of_flags(list(ban.things), limits, ban)]
    if all(map(tool_guards.SHORT_NAME.fullmatch, ban.things)) and limits == Limits():
        return _of_tools_or_functions(ban, context)
    return [_of_commands_or_code(ban, limits, context)]


def _of_tools_or_functions(ban: Ban, context: Context) -> list[Guarded]:
    """`drop_table()` may be either. Where the words leave it open, both get a guard: the needless one never fires."""
    words = hide_code(ban.before + ban.rest)
    heading = context.block.heading
    if re.search(r"(?i)\b(mcp|tools?)\b", words) or "MCP" in heading:
        return tool_guards.of_short_names(ban.things)
    made = [_of_commands_or_code(ban, Limits(), context)]
    if re.search(r"(?i)\b(call|calling|invoke|tools)\b", f"{heading} {words}") and not _scope(ban, context):
        made += tool_guards.of_short_names(ban.things)
    return made


def _of_commands_or_code(ban: Ban, limits: Limits, context: Context) -> Guarded:
    is_import = Act.DEPEND in verbs.acts_of(ban.verb) or bool(_OF_LIBRARIES.search(hide_code(ban.before + ban.verb)))
    if not is_import and _names_a_command(ban):
        lines = [thing for thing in ban.things if is_command(thing, is_run=True)]
        return _of_commands(lines, limits, ban, context)
    return _of_code(ban, limits, context, is_import)


def _names_a_command(ban: Ban) -> bool:
    is_run = Act.RUN in verbs.acts_of(ban.verb) or bool(re.match(r"(?i) (cli|command|binary)", ban.tail))
    return any(is_command(thing, is_run) for thing in ban.things)


def _of_flags(flags: list[str], limits: Limits, ban: Ban) -> Guarded:
    if command := _command_of_flags(limits, ban):
        return command_guards.of_commands([f"{command} {flag}" for flag in flags])
    if limits.globs or limits.branches or limits.lacking or limits.purpose.startswith("for"):
        raise condition_error(ban.tail)
    if not all(re.fullmatch(r"--\w+[-A-Z][\w-]+|--amend", flag) for flag in flags):
        raise UnusableError("It names a flag that many programs have, and not the command.")
    return command_guards.of_flags(flags)


def _command_of_flags(limits: Limits, ban: Ban) -> str:
    """The limits take a lone name after "to" for a branch, but what a flag is passed to is a program."""
    if ban.verb == "pass" and len(limits.branches) == 1 and ban.tail.startswith(" to "):
        return limits.branches[0]
    return limits.command


def _of_commands(lines: list[str], limits: Limits, ban: Ban, context: Context) -> Guarded:
    if place := re.search(r"(?i)\b(in|under|inside) `[\w.*/-]+/\**`", ban.before):  # other places may need the command
        raise condition_error(place[0])
    lines = _within_limits(lines, limits, ban)
    advised = [line for line in context.advised if is_command(line, "/" in line)]
    if limits.lacking:
        advised += [f"{line} {limits.lacking}" for line in lines]
    return command_guards.of_commands(lines, advised, limits.branches)


def _within_limits(lines: list[str], limits: Limits, ban: Ban) -> list[str]:
    if limits.noun and not all(" " in line for line in lines):  # "`docker` volumes" are not all of docker
        raise condition_error(ban.tail)
    if re.search(r"install|dependenc|package", limits.purpose):
        return _installing(lines, ban)
    if limits.globs or limits.command:
        raise condition_error(ban.tail)
    if _is_limit(limits.purpose, lines) and not _is_their_own_purpose(limits.purpose, lines):
        raise condition_error(ban.tail)
    return lines


def _is_their_own_purpose(purpose: str, lines: list[str]) -> bool:
    """As "to compile the sources" is for `npm run compile`."""
    words = purpose.split()[1:]
    if {"to", "from", "of", "with"}.intersection(words):
        return False
    stems = {stem_of(word.removesuffix("s")) for word in words}
    return all(" " in line and stem_of(line.split()[-1]) in stems for line in lines)


def _is_limit(purpose: str, things: list[str]) -> bool:
    """Whether a purpose leaves other uses of the things right, as "to edit files" does for `sed`."""
    if _MOTIVE.match(purpose):
        return False
    if _JOB.fullmatch(purpose):  # "`print()` for logging" says what it does, but `sed` does more than editing
        return bool(re.search(r"edit|read|writ|test", purpose))
    if purpose.startswith("to "):  # with a flag or an argument spelled out, the thing has no other purpose
        return not all(re.search(r" [.-]|\(.+\)|^[#@]", thing) for thing in things)
    return bool(purpose)


def _installing(lines: list[str], ban: Ban) -> list[str]:
    installs = []
    for line in lines:
        if not has_trait(line.split()[0], Trait.PACKAGE_MANAGER):
            raise condition_error(ban.tail)
        installs += [line] if " " in line else [f"{line} install", f"{line} add"]
    return installs


def _of_code(ban: Ban, limits: Limits, context: Context, is_import: bool) -> Guarded:
    things = list(ban.things)
    _check_limits_of_code(ban, limits)
    globs = limits.globs or _scope(ban, context)
    advised = [span for span in context.advised if not is_known_program(span)]
    if _are_said_to_be_keywords(ban):
        return code_guards.of_code(things, advised, globs)
    if is_import and globs and _all_match(r"[\w./-]*\w/\**$", ban):
        return code_guards.of_imports_from(things, globs)
    if _are_libraries(ban, is_import):
        return code_guards.of_libraries(things, advised, globs)
    if not all(map(_is_distinct_code, things)):
        raise UnusableError("What it names is too common a word to look for in code.")
    return code_guards.of_code(things, advised, globs)


def _check_limits_of_code(ban: Ban, limits: Limits) -> None:
    if limits.branches or limits.lacking or limits.command or _is_limit(limits.purpose, list(ban.things)):
        raise condition_error(ban.tail)
    if limits.noun and not ban.verb:  # the span is itself the verb, and the noun says to what
        raise condition_error(ban.tail)


def _are_said_to_be_keywords(ban: Ban) -> bool:
    return bool(re.match(r" (types?|keywords?)\b", ban.tail)) and all(map(str.isalpha, ban.things))


def _are_libraries(ban: Ban, is_import: bool) -> bool:
    for thing in ban.things:
        if KEYWORD.fullmatch(thing) or _DIRECTIVE.match(thing) or not _LIBRARY.fullmatch(thing):
            return False
    return is_import or bool(re.search(r"(?i)\buse\b", f"{ban.before} {ban.rest}"))


def _is_distinct_code(span: str) -> bool:
    if KEYWORD.fullmatch(span) or _DIRECTIVE.match(span):
        return True
    if _NOT_CODE.search(span) and not KEYWORD.fullmatch(span.removesuffix(":")):
        return False
    if is_path(span) and not re.fullmatch(r"\.\w+_\w+", span):
        return False
    return len(span) > 3 and bool(re.search(r"[A-Za-z]", span) and re.search(r"[a-z][A-Z]|[^A-Za-z\d-]", span))


def _scope(ban: Ban, context: Context) -> list[str]:
    """The folder that the words before a ban name, or else the language that the heading does."""
    texts = [ban.before, "".join(sentences(context.block.lead)[-1:]), context.block.heading]
    if re.search(r"\bthere\b", ban.tail):
        texts.insert(1, context.earlier)
    for text in texts:
        folders = re.findall(r"(?i)(?:^|\b(?:in|under|inside) )`([\w.*/-]+[/*])`", text)
        if folders:
            return [glob_of(folder) for folder in folders]
    if re.search(r"\bthere\b", ban.tail):
        raise condition_error("there")
    return language_globs(context.block.heading)
