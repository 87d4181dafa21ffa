"""Go through a Markdown text, and find the rules in its sentences and code blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from lessonguard.importers.base import UnusableError
from lessonguard.importers.prose import bad_and_good, bans, duties, folder_trees, leads
from lessonguard.importers.prose.blocks import Block, hide_code, read_blocks, spans
from lessonguard.importers.prose.cues import Ban, Context, find_bans
from lessonguard.importers.prose.found import FoundRule, Guarded, rules_of
from lessonguard.importers.prose.limits import EXCEPTION, check_no_condition, check_no_exception
from lessonguard.importers.prose.phrases import CLAUSE, NEVER
from lessonguard.importers.wording import sentences
from lessonguard.rules.team_rule import Rule

_LONGEST_SENTENCE = 1000  # characters; the time to search one for cues grows with the square of its length
_MOST_MENTIONED = 20  # code spans
_SOUNDS_LIKE_A_RULE = re.compile(rf"(?i){CLAUSE}(?:always|only use|use only|make sure|ensure|run .* before)\b|\bmust\b")
_BAN_AFTER_A_SEMICOLON = re.compile(rf"(?i); (?={NEVER} )")
_ADVICE = re.compile(r"(?i)\b(instead|use|run|rerun|prefer|always|through|via)\b")


@dataclass(frozen=True)
class _Passage:
    """A block, with its neighbours under the same heading."""

    block: Block
    following: Block | None
    mentioned: list[str]  # the code spans up to its end, the nearest first

    @property
    def is_a_lead(self) -> bool:
        """Whether it may only introduce what follows. "Do not edit" in a table's cell is a rule of its own."""
        text = self.block.text
        has_list = self.following is not None and self.following.lead == text
        return has_list or bool(self.block.code) or text == self.block.heading


def find_rules(markdown: str) -> list[FoundRule]:
    """In the order of the text, which the caller has masked."""
    rules: list[FoundRule] = []
    for passage in _passages(read_blocks(markdown)):
        found = list(_in_sentences(passage))
        for find_in_code in (_in_checklist, _in_bad_and_good):
            if not any(rule.guard for rule in found):  # otherwise the code only illustrates that rule
                found += find_in_code(passage)
        rules += found
        rules += _in_folder_tree(passage.block)
    return rules


def _passages(blocks: list[Block]) -> Iterator[_Passage]:
    mentioned: list[str] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        mentioned = (spans(block.text) + mentioned)[:_MOST_MENTIONED]
        if following and following.heading == block.heading:
            yield _Passage(block, following, mentioned)
        else:
            yield _Passage(block, None, mentioned)
            mentioned = []


def _in_sentences(passage: _Passage) -> Iterator[FoundRule]:
    block = passage.block
    if passage.is_a_lead and leads.heads_bans(block.text):
        return
    texts = _statements(block)
    neighbours = ["", *(text[:_LONGEST_SENTENCE] for text in texts)]
    for position, sentence in enumerate(texts):
        earlier = neighbours[position]
        later = neighbours[position + 2 : position + 4]
        if len(sentence) > _LONGEST_SENTENCE:
            yield from rules_of(sentence, [], _decline)
        elif duties.is_duty(sentence, block):
            make_guards = partial(duties.guards_for, sentence, earlier or block.topic, "".join(later[:1]), block)
            yield from rules_of(sentence, [], make_guards)
        elif found := find_bans(sentence):
            yield from _of_bans(found, sentence, earlier, later, passage)
        elif _SOUNDS_LIKE_A_RULE.search(hide_code(sentence)):
            yield from rules_of(sentence, [], _decline)


def _statements(block: Block) -> list[str]:
    """Its sentences. One such as "run `a` before pushing; never edit `b`" is a duty and a ban, so it counts as two."""
    texts = []
    for sentence in sentences(leads.with_its_lead(block)):
        ban = _BAN_AFTER_A_SEMICOLON.search(hide_code(sentence))
        if ban and duties.is_duty(sentence[: ban.start()], block):
            texts += [sentence[: ban.start()], sentence[ban.end() :]]
        else:
            texts.append(sentence)
    return texts


def _decline() -> list[Guarded]:
    raise UnusableError("It has none of the shapes that can be read without a model.")


def _of_bans(found: list[Ban], sentence: str, earlier: str, later: list[str], passage: _Passage) -> Iterator[FoundRule]:
    block = passage.block
    advice = _advice([*later, earlier], passage.following)
    context = Context(block, earlier or block.topic, spans(" ".join([sentence, *advice])), passage.mentioned)
    for ban in found:
        context = context.without_advice_for(ban.things)
    if later and later[0] not in advice and not find_bans(later[0]):  # as a rule, it says why
        advice.append(later[0])
    for ban in found:
        label = ", ".join(ban.things) if len(found) > 1 else ""
        yield from rules_of(sentence, advice, partial(_guards_for_ban, ban, context, [sentence, *later[:1]]), label)


def _advice(nearby: list[str], following: Block | None) -> list[str]:
    advice = [text for text in nearby if _ADVICE.search(text) or spans(text)]
    if following and not following.is_item and "instead" in following.text:
        advice.append(following.text[:_LONGEST_SENTENCE])
    return [text for text in advice if not find_bans(text)]


def _guards_for_ban(ban: Ban, context: Context, texts: list[str]) -> list[Guarded]:
    ban = bans.completed(ban, context)
    context = context.without_advice_for(ban.things)
    check_no_condition([ban.before, context.block.lead, context.block.heading], [*ban.things, *context.advised])
    check_no_exception(texts)
    return bans.guards_for(ban, context)


def _in_checklist(passage: _Passage) -> Iterator[FoundRule]:
    """The commands after the first paragraph of a section such as "Before you commit"."""
    block = passage.block
    if not block.code or block.text != block.intro or EXCEPTION.search(block.text):
        return
    if duties.is_duty(block.heading, block):
        make_guards = partial(duties.guards_for, f"{block.heading} {block.text}", "", "", block)
        yield from rules_of(block.heading, [], make_guards)


def _in_bad_and_good(passage: _Passage) -> Iterator[FoundRule]:
    block = passage.block
    samples = bad_and_good.samples_in(block, passage.following)
    if not samples.bad:
        return

    def make_guards() -> list[Guarded]:
        check_no_condition([block.text, block.lead, block.heading], samples.bad)
        check_no_exception([block.text])
        return [bad_and_good.guard_for(samples, block)]

    advice = [f"Use `{line}`." for line in samples.good[:1]]
    yield from rules_of(f"Avoid `{samples.bad[0]}`.", advice, make_guards)


def _in_folder_tree(block: Block) -> Iterator[FoundRule]:
    for path in folder_trees.closed_paths(block.code):
        yield from rules_of(f"Do not edit `{path.removeprefix('**/')}`.", [], partial(_protecting, path))


def _protecting(path: str) -> list[Guarded]:
    return [Guarded.of(Rule(protect=(path,)))]
