"""`cached_property` for the modules that the hook loads. Importing `functools` takes a quarter of a Python start."""

__all__ = ["cached_property"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:  # noqa: N801
        def __init__(self, method: "object") -> None:
            self.method = method

        def __get__(self, instance: object, owner: type) -> object:
            value = self.method(instance)
            setattr(instance, self.method.__name__, value)  # from now on, this hides the property
            return value
