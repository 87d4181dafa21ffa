"""Which model a workflow asks, if any, and how much it was asked."""

from dataclasses import dataclass

from lessonguard.propose import models
from lessonguard.propose.models.base import Model
from lessonguard.propose.proposer import BuiltIn, Proposer
from lessonguard.repo.repository import Repository
from lessonguard.rules.settings import Settings

CALLS_PER_GUARD = 2  # a question, and one repair


@dataclass(frozen=True)
class ModelChoice:
    model: str | None = None
    max_llm_calls: int | None = None
    timeout: float = 120

    def open(self, repo: Repository, settings: Settings, default_calls: int) -> Model | None:
        model = models.choose(self.model, repo.git, settings, self.timeout)
        if not model:
            return None
        if self.max_llm_calls is None:
            model.budget = default_calls
        else:
            model.budget = self.max_llm_calls
        return model


NO_MODEL = ModelChoice("builtin")


@dataclass(frozen=True)
class Usage:
    calls: int
    tokens: int | None  # not every backend counts them


def usage_of(model: Model | None) -> Usage | None:
    if not model:
        return None
    return Usage(model.calls, model.tokens)


def proposer_for(model: Model | None, settings: Settings) -> Proposer:
    if not model:
        return BuiltIn()
    from lessonguard.propose.model_proposer import ModelProposer

    return ModelProposer(model, settings.language)
