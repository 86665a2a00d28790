"""For a released class that lives on as a subclass of its successor, only to take the old arguments."""


class Alias(type):
    """Whatever is an instance of the successor counts as one of the alias too."""

    def __instancecheck__(cls, instance: object) -> bool:
        successor = cls.__bases__[0]
        is_alias = not isinstance(successor, Alias)  # A program's own subclass of it is an ordinary class.
        return isinstance(instance, successor) if is_alias else super().__instancecheck__(instance)
