"""Structs whose fields are set many times in every turn."""

from typing import TypeVar

from msgspec import Struct

S = TypeVar("S", bound=type[Struct])


def mutable(struct: S) -> S:
    """Give a struct Python's own way of setting a field, which is four times as quick as msgspec's.

    Only for `gc=False`, since all that msgspec's way adds is a word to the garbage collector.
    """
    for name in ("__setattr__", "__delattr__"):
        setattr(struct, name, getattr(object, name))
    return struct
