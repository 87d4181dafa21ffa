"""Secrets that are the value of a command's option."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lessonguard.text.masking.names import Holds
from lessonguard.text.masking.programs import SecretOptions, name_of, secret_options_of
from lessonguard.text.masking.prose import is_common_word
from lessonguard.text.masking.spans import Finding, Span
from lessonguard.text.masking.values import in_place, under_name
from lessonguard.text.masking.web import cookies

NOTHING = Span("", 0)
_LOGIN = re.compile(r"[^\s:%,]*+[:%,](?!//)")  # Samba writes USER%PASSWORD, and lftp USER,PASSWORD.
_USER_OPTION = re.compile(r"-[uUl]|--?user(?:name)?|--login")
_PORT_OR_SETTING = re.compile(r"[\d.:-]+(?:/\w+)?|\w+=[^=]+")


def find(words: list[Span]) -> Iterator[Finding]:
    program = SecretOptions()
    is_prose = any(is_common_word(word.text) for word in words)
    for position, word in enumerate(words):
        following = words[position + 1] if position + 1 < len(words) else NOTHING
        if not word.text.startswith("-"):
            # Wrappers come first, so an option belongs to the last program that was named.
            program = secret_options_of(name_of(word.text)) or program
            continue
        previous = words[position - 1] if position else NOTHING
        if word.text.partition("=")[0] in program.harmless.split():
            continue
        if not _is_word_of_a_sentence(previous.text, following.text, is_prose):
            yield from _by_name(word, following)
            yield from _by_program(program, word, following)
    yield from _beside_a_user(words)


def _is_word_of_a_sentence(previous: str, value: str, is_prose: bool) -> bool:
    """Whether the word behind an option only carries on, as in "Use --token instead of --password"."""
    word = value.rstrip(".,:!?")
    if not (word.isalpha() and word.islower()):
        return False
    if is_common_word(word):
        return True
    if is_common_word(previous) or (previous.istitle() and previous.isalpha()):
        return is_prose or word != value
    return is_prose and (not previous or word.endswith(("s", "ed", "ly", "ing")))


def _by_name(option: Span, value: Span) -> Iterator[Finding]:
    if not re.fullmatch(r"--?[\w.-]{2,}", option.text):
        return
    if value.text.startswith("pass:"):  # OpenSSL
        yield from in_place("a password", value.after(len("pass:")))
    else:
        yield from under_name(option.text, value)


def _by_program(program: SecretOptions, option: Span, following: Span) -> Iterator[Finding]:
    kind = f"the value of {option.text[:2]}"
    yield from in_place(kind, _value(program.options, option, following))
    yield from in_place(kind, _value(program.glued, option, NOTHING))
    yield from cookies(_value(program.cookies, option, following).unquoted())
    login = _value(program.logins, option, following).unquoted()
    user = _LOGIN.match(login.text)
    if user and not user[0].startswith(("+", "%")):  # date -u +%s
        yield from in_place("a password", login.after(user.end()))
        # An API key is often sent as the user.
        yield from in_place("a key", Span(user[0][:-1], login.start), Holds.MAYBE)


def _value(names: str, option: Span, following: Span) -> Span:
    """The value, if the option is one of these: from `-u X`, `-uX`, `-su X` or `--user=X`."""
    for name in names.split():
        is_short = len(name) == 2
        if option.text == name:
            return following
        if option.text.startswith(f"{name}="):
            return option.after(len(name) + 1)
        if is_short and option.text.startswith(name) and option.text not in ("-key", "-keyout", "-keyform", "-cert"):
            return option.after(len(name))
        if is_short and re.fullmatch(rf"-[a-zA-Z]{{1,4}}{name[1]}", option.text):
            return following
    return NOTHING


def _beside_a_user(words: list[Span]) -> Iterator[Finding]:
    """Whatever the program, `-p` is a password where one logs in, or among options that name a user."""
    for run in _runs_of_options(words):
        texts = [word.text for word in run]
        names_a_user = any(_names_a_user(option, value) for option, value in pairwise([*texts, ""]))
        if "login" in texts or (names_a_user and not secret_options_of(name_of(texts[0]))):
            yield from _values_of_p(run, is_login="login" in texts)


def _values_of_p(run: list[Span], is_login: bool) -> Iterator[Finding]:
    for option, following in pairwise([*run, NOTHING]):
        if option.text in ("-p", "-P") and not _PORT_OR_SETTING.fullmatch(following.text):
            yield from in_place(f"the value of {option.text}", following)
        elif is_login and re.match(r"-p(?!assword|ath).{6}", option.text):
            yield from in_place("the value of -p", option.after(2))


def _names_a_user(option: str, following: str) -> bool:
    name, _, value = option.partition("=")
    return _USER_OPTION.fullmatch(name) is not None and not (value or following).startswith("-")


def _runs_of_options(words: list[Span]) -> Iterator[list[Span]]:
    """Each word that is neither an option nor its value starts a run, so `sudo -u bob mkdir -p x` has two."""
    run: list[Span] = []
    for word in words:
        is_operand = not word.text.startswith("-") and not (run and run[-1].text.startswith("-"))
        if is_operand and run and run[-1].text != "login":
            yield run
            run = []
        run.append(word)
    yield run
