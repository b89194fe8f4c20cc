"""From the JSON of an answer to a named tuple."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

_Named = TypeVar("_Named", bound=NamedTuple)


def pick(kind: type[_Named], answer: Mapping[str, object], **own: object) -> _Named:
    """Each field is the one of its name in ``own`` or else in the answer, or ``None``."""
    return kind._make(own.get(name, answer.get(name)) for name in kind._fields)
