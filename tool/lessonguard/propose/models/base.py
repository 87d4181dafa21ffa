"""What all backends share: the budget of calls, and reading the answer."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lessonguard.text.masking import mask

Json = dict[str, Any]


class ModelError(Exception):
    """A call that gave no usable answer. It may go better next time."""

    def __init__(self, cause: str) -> None:
        super().__init__(" ".join(mask(cause).split())[:500])


@dataclass(frozen=True)
class Reply:
    text: str
    tokens: int | None = None
    fault: str = ""  # why there is no answer, though tokens were spent


@dataclass
class Model:
    backend: str
    name: str
    send: Callable[[str, Json, float], Reply]  # takes the prompt, the answer's schema and a time limit
    seconds: float
    variant: str = ""  # tells apart two commands, which have no name
    budget: int = 0
    calls: int = 0
    tokens: int | None = None

    @property
    def label(self) -> str:
        return ":".join(filter(None, (self.backend, self.name, self.variant)))

    def ask(self, prompt: str, schema: Json) -> Json:
        if self.calls >= self.budget:
            raise ModelError(f"The run has used its {self.budget} model calls (--max-llm-calls). Run it again.")
        self.calls += 1
        reply = self.send(prompt, schema, self.seconds)
        if reply.tokens is not None:
            self.tokens = (self.tokens or 0) + reply.tokens
        if reply.fault:
            raise ModelError(reply.fault)
        return read_answer(reply.text)


def read_answer(text: str) -> Json:
    """One JSON object, bare or alone in a code fence."""
    text = re.sub(r"\A```\w*\s*(.*?)\s*```\Z", r"\1", text.strip(), flags=re.DOTALL)
    if not text:
        raise ModelError("The model's answer was empty.")
    if not text.startswith("{"):
        raise ModelError("The model's answer was not one JSON object: it had prose in its place, or around it.")
    try:
        answer: Json = json.loads(text)
    except json.JSONDecodeError as error:
        raise ModelError(f"The model's answer was not valid JSON: {_cause(error)}.") from None
    except RecursionError:
        raise ModelError("The model's answer was not valid JSON: it is nested too deep.") from None
    return answer


def _cause(error: json.JSONDecodeError) -> str:
    if error.pos >= len(error.doc) or error.msg.startswith("Unterminated"):
        return "it was cut off"
    if error.msg == "Extra data":
        return "prose followed it"
    return error.msg


def object_of(**properties: Json) -> Json:
    """A schema in the strict form that all providers take: every field is required, so optional ones allow null."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def or_null(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}
