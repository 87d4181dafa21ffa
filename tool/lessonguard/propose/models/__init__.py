"""Ask a model one question. None is used unless the user chose it."""

import hashlib
import os
import re

from lessonguard.errors import UserError, WrongCallError
from lessonguard.propose.models.base import Model
from lessonguard.repo.git import Git
from lessonguard.rules.settings import Settings

CLIENTS = ("claude", "codex", "gemini")
APIS = ("anthropic", "openai", "google", "ollama")
_NAME = re.compile(r"\w[\w.\[\]/-]*(:\w[\w.-]*)*")
_FORMS = "builtin, claude, codex, gemini, anthropic:NAME, openai:NAME[@URL], google:NAME, ollama:NAME or command:CMD"


def choose(asked: str | None, git: Git, settings: Settings, seconds: float) -> Model | None:
    """None stands for the built-in proposer. The user's own choice goes before the repository's."""
    own = asked or os.environ.get("LESSONGUARD_MODEL") or git.config.get("lessonguard.model")
    spec = own or settings.model
    kind, _, name = spec.strip().partition(":")
    kind = kind.lower()
    if not own and (kind == "command" or "@" in name or "://" in name):
        remedy = "If you trust it, give it to --model, or to `git config lessonguard.model`."
        raise UserError(f"`model` in {settings.path} names a command or a URL, which a repository may not. {remedy}")
    return _model(kind, name, seconds)


def _model(kind: str, name: str, seconds: float) -> Model | None:
    if kind == "builtin" and not name:
        return None
    if kind == "command" and name.strip():
        from lessonguard.propose.models.programs import CommandModel

        # The label goes into shared files, and the command line may hold a key.
        return Model(kind, "", CommandModel(name).ask, seconds, hashlib.sha256(os.fsencode(name)).hexdigest()[:8])
    if kind in APIS:
        return _api(kind, name, seconds)
    if kind in CLIENTS and (not name or _NAME.fullmatch(name)):
        from lessonguard.propose.models.programs import Client

        return Model(kind, name, Client(kind, name).ask, seconds)
    raise _unknown(kind, name)


def _api(kind: str, target: str, seconds: float) -> Model:
    from lessonguard.propose.models.apis import Api

    name, _, url = target.partition("@")
    if not _NAME.fullmatch(name) or (url and not url.startswith(("http://", "https://"))):
        raise _unknown(kind, name)
    return Model(kind, name, Api(kind, name, url or None).ask, seconds)


def _unknown(kind: str, name: str) -> WrongCallError:
    spec = f"{kind}:{name}" if name else kind
    return WrongCallError(f"{spec!r} is not a model. Use {_FORMS}.")
