"""A title and a short message from Markdown."""

import re
import unicodedata

from lessonguard.propose.message import MAX_MESSAGE
from lessonguard.text.hidden import without_hidden
from lessonguard.text.masking import mask
from lessonguard.text.printing import shorten

MAX_TITLE = 100
_BULLET = re.compile(r"\s*([-*+]|\d+[.)])\s+")
_FENCE = re.compile(r"^[ \t]*(```|~~~).*?(^[ \t]*\1|\Z)", re.MULTILINE | re.DOTALL)
_SENTENCE = re.compile(r"(?:`[^`]*`|e\.g\.|i\.e\.|etc\.(?= [a-z])|.)+?(?:[.!?](?=\s|$)|$)")
_ADVICE = re.compile(r"(?i)\b(instead|use|prefer|never|always|must|should|don't|do not|remove|add|ask)\b")
_REMEDY = re.compile(r"(?i)\b(instead|(?<!not )(?<!n't )(?<!never )use|prefer|try|consider|safer|alternatives?)\b")
_LEAD = re.compile(
    r"^(?P<lead>.*:(?:\*\*)?)[ \t]*\n+"
    r"(?:[-*+] (?P<item>.*`.*)|(?P<fence>```\w*\n)(?:#.*\n)*(?P<code>[^`\n]+)\n)",
    re.MULTILINE,
)
_NO_ADVICE = re.compile(r"(?i)^([|`[]|what was)|:$")  # a table, code, a label or the lead of a list
_VERDICT = re.compile(r"(?i)^(blocked|warning|reminder|important|critical)\s*[:!-]\s*")


def without_fences(markdown: str) -> str:
    return _FENCE.sub("", markdown)


def plain(line: str) -> str:
    """Without emphasis, links, emoji and invisible characters."""
    line = re.sub(r"(`[^`]*`)|\*\*", lambda found: found[1] or "", " ".join(line.split()))
    line = re.sub(r"\[([^][]+)\]\([^()]*\)", r"\1", line)
    kept = (c for c in line if unicodedata.category(c) != "So" and c != "\ufe0f")
    line = without_hidden("".join(kept))  # second, as it takes out the joiners that the emoji leave behind
    text = " ".join(line.split()).lstrip("#> ")
    if bullet := _BULLET.match(text):
        return text[bullet.end() :]
    return text


def sentences(line: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE.findall(line)]


def title_and_message(markdown: str, name: str) -> tuple[str, str]:
    """The first sentence is often a mere heading, so the advice after it joins the message, as far as it fits."""
    first, *rest = _prose(markdown) or [f"This breaks the rule {plain(name)}"]
    advice = _advice(rest)
    chosen: list[str] = []
    # What names the command or flag to use comes first, as the agent could not guess it.
    remedies = [sentence for sentence in rest if "`" in sentence and _REMEDY.search(sentence)]
    for sentence in dict.fromkeys(filter(None, [*remedies[:1], advice, *remedies[1:]])):
        if len(_joined([first, *chosen, sentence])) <= MAX_MESSAGE:
            chosen.append(sentence)
    message = shorten(_joined([first, *sorted(chosen, key=rest.index)]), MAX_MESSAGE)
    return shorten(first.rstrip(".!:"), MAX_TITLE), message


def _joined(parts: list[str]) -> str:
    return " ".join(map(_with_full_stop, parts))


def _with_remedies_inline(markdown: str) -> str:
    """A line such as "Use this instead:" means nothing without the item or the line of code that follows it."""

    def inline(found: re.Match[str]) -> str:
        if not _REMEDY.search(found["lead"]):
            return found[0]
        return f"{found['lead']} {found['item'] or '`' + found['code'].strip() + '`'}\n{found['fence'] or ''}"

    return _LEAD.sub(inline, markdown)


def _prose(markdown: str) -> list[str]:
    """The sentences, without code blocks and labels such as `[rule-name]`."""
    unwrapped = re.sub(r"(?<=[\w,`])\n(?=[a-z`])", " ", without_fences(_with_remedies_inline(mask(markdown))))
    found = []
    for line in unwrapped.split("\n"):
        for sentence in sentences(plain(line)):
            text = _VERDICT.sub("", sentence)
            if re.search(r"\w", text) and not re.fullmatch(r"\[.*\]", text):
                found.append(text)
    return found


def _advice(candidates: list[str]) -> str:
    """The first sentence that sounds like advice, or else the first whole one."""
    first_whole = ""
    for sentence in candidates:
        if len(sentence.split()) <= 2 or _NO_ADVICE.search(sentence):
            continue
        if _ADVICE.search(sentence):
            return sentence
        first_whole = first_whole or sentence
    return first_whole


def _with_full_stop(sentence: str) -> str:
    if sentence.rstrip('"').endswith((".", "!", "?", "\u3002")):
        return sentence
    return sentence.rstrip(":") + "."
