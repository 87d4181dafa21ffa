"""Secrets that a command gets as an option, as an operand or on its input."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from lessonguard.text.masking import options, shell
from lessonguard.text.masking.names import Holds, holds, parts_of, word_set
from lessonguard.text.masking.programs import OPERANDS, ORACLE_CLIENTS, PASSWORD_READERS, name_of
from lessonguard.text.masking.prose import FUNCTION_WORDS, is_common_word
from lessonguard.text.masking.spans import Finding, Span
from lessonguard.text.masking.values import in_place, under_name

# Behind one of these, a name is followed by its value with only a space between them.
_SETTERS = word_set("set setx setenv config configure login connect username mysqladmin")
_WRITES = word_set("set create put add update store")
_VALUE_OPTIONS = word_set("--value --body -b --data --plaintext --secret-string --secret-value --string-value")
_OPTION = re.compile(r"-|/\w+(?::|$)|\w+=[^=]")
_PRINTERS = word_set("echo printf yes")


def find(text: str) -> Iterator[Finding]:
    for command in shell.split(Span(text, 0)):
        words = command.words
        names = [name_of(word.text) for word in words]
        yield from options.find(words)
        if _stores_a_secret(names):
            yield from _stored_values(words)
            yield from _stored_operand(words)
        if not any(name in FUNCTION_WORDS for name in names[:3]):
            yield from _settings(words, names)
            yield from _operands(words, names)
            yield from _logins(words, names)
        yield from _input(command, names)
        yield from _written_to_a_file(words)


def _stores_a_secret(names: list[str]) -> bool:
    """Such as `gh secret set` and `aws secretsmanager create-secret`."""
    parts = set()
    for name in names:
        if "=" not in name and " " not in name:
            parts.update(parts_of(name))
    return bool(parts & _WRITES and parts & {"secret", "secrets", "securestring", "kv"})


def _stored_values(words: list[Span]) -> Iterator[Finding]:
    for previous, word in pairwise(words):
        inside = word.unquoted()
        option, equals, _ = inside.text.partition("=")
        is_pair = previous.text == "--from-literal" or not previous.text.startswith("-") or "=" in previous.text
        if previous.text in _VALUE_OPTIONS:
            yield from in_place("a stored secret", word)
        elif equals and option in _VALUE_OPTIONS:
            yield from in_place("a stored secret", inside.after(len(option) + 1))
        elif is_pair and (pair := re.match(r"(?:--from-literal=)?\w[\w.-]*=", inside.text)):
            yield from in_place("a stored secret", inside.after(pair.end()))


def _stored_operand(words: list[Span]) -> Iterator[Finding]:
    """A command that ends in `add NAME VALUE`."""
    rest = [word for word in words if word.text != "--secret"]
    if len(rest) < 4 or rest[-3].text not in ("set", "add") or any(is_common_word(word.text) for word in rest):
        return
    if re.fullmatch(r"\w[\w:.-]*", rest[-2].text) and "=" not in rest[-1].text.rstrip("="):
        yield from in_place("a stored secret", rest[-1])


def _settings(words: list[Span], names: list[str]) -> Iterator[Finding]:
    """Such as `npm config set _authToken VALUE` and a Dockerfile's `ENV API_KEY VALUE`."""
    is_setting = words[0].text == "ENV"
    for position, (word, value) in enumerate(pairwise(words)):
        name = word.unquoted().text.rpartition("/")[2]
        is_value = not is_common_word(value.text) and _ends_operands(words, position + 2)
        if _may_name_a_setting(name) and is_value and (is_setting or _sets_a_password(name, position)):
            # In a dotted key such as `pypi-token.pypi`, the last part may only say whose secret it is.
            place = max(holds(name), holds(name.upper()))
            yield from under_name(name, value, place if "." in name else None)
        if names[position].rpartition(":")[2] in _SETTERS and word.text != "Set":
            is_setting = True


def _may_name_a_setting(word: str) -> bool:
    if word in ("secret", "auth", "set-credentials"):  # subcommands, which a name follows
        return False
    return re.fullmatch(r"[\w:][\w.:-]*", word) is not None


def _sets_a_password(name: str, position: int) -> bool:
    """A subcommand such as `reset-admin-password`, or a line of a settings file such as `requirepass VALUE`."""
    if holds(name) is not Holds.PASSWORD:
        return False
    if position == 0:
        return name.islower() and name.isalpha() and name not in (*PASSWORD_READERS, "password", "sshpass", "gopass")
    return parts_of(name)[0] in ("set", "reset", "change")


def _ends_operands(words: list[Span], position: int) -> bool:
    return position >= len(words) or words[position].text.startswith(("-", "/", ">", "2>", "#"))


def _operands(words: list[Span], names: list[str]) -> Iterator[Finding]:
    for rule in OPERANDS:
        start = _behind(rule.words.split(), names)
        if start is None:
            continue
        arguments = takewhile(lambda word: not re.match(r"\d?[<>]|#", word.text), words[start:])
        operands = [word for word in arguments if not _OPTION.match(word.text)]
        if len(operands) > abs(rule.position) and not is_common_word(operands[rule.position].text):
            yield from in_place("a password", operands[rule.position])


def _logins(words: list[Span], names: list[str]) -> Iterator[Finding]:
    """Such as `/pass:VALUE` on Windows, and `sqlplus user/VALUE@host`."""
    for word in words[1:]:
        inside = word.unquoted()
        login = re.match(r"/(?:p|pass|password|rp):", inside.text)
        if login is None and names[0] in ORACLE_CLIENTS:
            login = re.match(r"(?:userid=)?\w+/", inside.text)
        if login and not re.match(r"/p:\w+=[^=]", inside.text):  # MSBuild's /p: sets a property.
            rest = inside.after(login.end())
            yield from in_place("a password", Span(rest.text.rpartition("@")[0] or rest.text, rest.start))


def _behind(wanted: list[str], names: list[str]) -> int | None:
    """The position behind these words, if the command has them in this order. `-b` is also found in `-cb`."""
    if wanted[0] not in names:
        return None
    remaining = list(wanted)
    for position, name in enumerate(names):
        is_in_cluster = remaining[0].startswith("-") and name.startswith("-") and remaining[0][1] in name
        if name == remaining[0] or is_in_cluster:
            remaining.pop(0)
        if not remaining:
            return position + 1
    return None


def _input(command: shell.CommandWords, names: list[str]) -> Iterator[Finding]:
    given = _printed(command.piped_from)
    for previous, word in pairwise(command.words):
        if previous.text == "<<<":
            given.append(word)
    if not given:
        return
    reads_a_password = _reads_a_password(command.words, names)
    for word in given:
        for line in _lines(word.unquoted()):
            login = re.match(r"[\w.@-]+:(?!//| )", line.text)
            if login and names[-1] in ("chpasswd", "base64"):
                yield from in_place("a password", line.after(login.end()))
            elif reads_a_password and line.text not in ("y", "n"):
                yield from in_place("a password on a command's input", line)


def _written_to_a_file(words: list[Span]) -> Iterator[Finding]:
    """Such as `echo VALUE > .vault_pass`."""
    printed = [word for word in _printed(words) if not word.text.startswith("-")]
    if len(printed) == 3 and printed[1].text == ">" and not re.search(r"[ =:]", printed[0].text.rstrip("=")):
        file = name_of(printed[2].text).removesuffix(".txt")
        yield from under_name(file, printed[0])


def _printed(words: list[Span]) -> list[Span]:
    for position, word in enumerate(words):
        if word.text in _PRINTERS:
            return [word for word in words[position + 1 :] if "%s" not in word.text]
    return []


def _lines(word: Span) -> Iterator[Span]:
    for line in re.finditer(r"((?:[^\\\n]|\\[^n])++)(?:\\n)*|\\n", word.text):
        if line[1]:
            yield Span(line[1], word.start + line.start())


def _reads_a_password(words: list[Span], names: list[str]) -> bool:
    texts = [word.text for word in words]
    if PASSWORD_READERS.intersection(texts) or _stores_a_secret(names):
        return True
    if "sudo" in names and any(re.fullmatch(r"-[a-zA-Z]{0,3}S[a-zA-Z]{0,3}|--stdin", text) for text in texts):
        return True
    if names[0] in ("grep", "rg", "sed", "awk", "jq", "tee"):
        return False
    return any(_names_a_secret(text) for text in texts)


def _names_a_secret(word: str) -> bool:
    """An option such as --password-stdin, or a variable that is to be set, as in `vercel env add API_KEY`."""
    is_name = word.startswith("-") or (word.isupper() and "=" not in word)
    return is_name and any(holds(part) >= Holds.SECRET for part in (word, *parts_of(word)))
