"""Where `lessonguard-hook` starts. A run is over in a few milliseconds, and most of them go to imports."""

import gc
import sys
from _frozen_importlib import ModuleSpec  # `importlib.machinery` has both, but imports `warnings`
from _frozen_importlib_external import SourceFileLoader

from lessonguard.quickos import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class OwnModules:
    """Finds a module of ours by its name. Python would ask three finders, and list each package's folder."""

    @staticmethod
    def find_spec(name: str, folders: "Sequence[str] | None", _target: object = None) -> ModuleSpec | None:
        if not folders or not name.startswith("lessonguard."):
            return None
        stem = folders[0] + os.sep + name.rpartition(".")[2]
        is_package = not os.access(f"{stem}.py", os.F_OK)
        source = f"{stem}{os.sep}__init__.py" if is_package else f"{stem}.py"
        spec = ModuleSpec(name, SourceFileLoader(name, source), origin=source)
        if is_package:
            spec.submodule_search_locations = [stem]
        return spec


def main() -> None:
    gc.disable()  # the process ends before it has made much garbage
    sys.meta_path.insert(0, OwnModules)
    from lessonguard import hook

    hook.main()
