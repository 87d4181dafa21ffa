"""The rules of a CLAUDE.md, AGENTS.md or the like, as read with no model."""

from lessonguard.importers.base import Imported
from lessonguard.importers.instruction_files import InstructionFile
from lessonguard.importers.prose import find_rules


def read(file: InstructionFile) -> list[Imported]:
    items = []
    for rule in find_rules(file.text):
        item = Imported(rule.title, f"{rule.title}\n{rule.text}", rule.lesson, reason=rule.reason, text=rule.text)
        item.scope = file.scope
        item.private = file.is_personal
        if rule.guard:
            item.guards = [rule.guard]
        items.append(item)
    return items
