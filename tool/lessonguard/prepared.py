"""Results that are slow to work out, such as a compiled regex. The index carries them, so the hook need not.

Each is a JSON value, under a key that says all that it depends on. One that the index lacks is worked out on the spot.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Results = dict[str, Any]

_known: "Results" = {}
_asked_for: set[str] = set()


def result(key: str, work_out: "Callable[[], Any]") -> "Any":
    if key not in _known:
        _known[key] = work_out()
    _asked_for.add(key)
    return _known[key]


def results_used_by(action: "Callable[[], object]") -> "Results":
    _asked_for.clear()
    action()
    return {key: _known[key] for key in sorted(_asked_for)}


def preload(results: "Results") -> None:
    _known.update(results)
