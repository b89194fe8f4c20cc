"""Checks that the installed package and its stubs keep every released name, base class, parameter and type.

Usage: signatures.py RELEASED_PACKAGE
"""

import importlib
import inspect
import sys
import types
import typing
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from inspect import Parameter
from pathlib import Path
from typing import Any

import setrograde

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def load_stubs(name: str, package: Path) -> types.ModuleType:
    module = types.ModuleType(name)
    SourceFileLoader(name, str(package / "_native.pyi")).exec_module(module)
    return module


def load_release(package: Path) -> types.ModuleType:
    """Imports it under the name `released`. Its stubs stand in for its compiled part."""
    sys.modules["released._native"] = load_stubs("released._native", package)
    sys.path.insert(0, str(package.parent))
    package.rename(package.with_name("released"))
    return importlib.import_module("released")


def alternatives(annotation: Any) -> set[str]:
    """The members of a union or a literal, as text that is the same in either package."""
    if typing.get_origin(annotation) in (typing.Union, types.UnionType, typing.Literal):
        return set().union(*map(alternatives, typing.get_args(annotation)))
    return {repr(type(None) if annotation is None else annotation).replace("released.", "setrograde.")}


def keeps_default(old: Any, new: Any) -> bool:
    # Functions of two packages are never equal.
    return old is Parameter.empty or old == new or (inspect.isfunction(old) and inspect.isfunction(new))


def function_breaks(old: Any, new: Any) -> Iterator[str]:
    """A parameter's type may widen, a result's may narrow, and new parameters may follow if they have defaults."""
    was = inspect.signature(old)
    now = inspect.signature(new)
    for place, (name, parameter) in enumerate(was.parameters.items()):
        kept = now.parameters.get(name)
        if kept is None:
            yield f"has lost the parameter {name}"
        elif parameter.kind in POSITIONAL and (
            kept.kind != parameter.kind or list(now.parameters).index(name) != place
        ):
            yield f"has moved the parameter {name}"
        elif not keeps_default(parameter.default, kept.default):
            yield f"has another default for {name}"
        elif not alternatives(parameter.annotation) <= alternatives(kept.annotation):
            yield f"takes {kept.annotation} for {name}, and took {parameter.annotation}"
    for name, parameter in now.parameters.items():
        if name not in was.parameters and parameter.default is Parameter.empty and parameter.kind not in VARIADIC:
            yield f"needs the new parameter {name}"
    if not alternatives(now.return_annotation) <= alternatives(was.return_annotation):
        yield f"returns {now.return_annotation}, and returned {was.return_annotation}"


def class_breaks(old: type, new: type) -> Iterator[str]:
    bases = {base.__name__ for base in new.__mro__}
    yield from (f"is no longer a {base.__name__}" for base in old.__mro__ if base.__name__ not in bases)
    # Callers unpack a named tuple, so it may not even grow.
    if getattr(old, "_fields", None) != getattr(new, "_fields", None):
        yield "has other fields"
    fields = typing.get_type_hints(new)
    for name, annotation in typing.get_type_hints(old).items():
        if name not in fields or not alternatives(fields[name]) <= alternatives(annotation):
            yield f"has lost or changed the field {name}"


def is_public(name: str, owner: Any) -> bool:
    member = vars(owner)[name]
    if inspect.isclass(owner):
        return not name.startswith("_") or (name.endswith("__") and inspect.isfunction(member))
    is_defined_here = getattr(member, "__module__", None) == owner.__name__
    return not name.startswith("_") and (is_defined_here or name in getattr(owner, "__all__", []))


def members(path: str, old: Any, new: Any) -> Iterator[tuple[str, list[str]]]:
    """Each public member of a released module or class, at any depth, and how it has been broken."""
    for name in [name for name in vars(old) if is_public(name, old)]:
        here = f"{path}.{name}"
        was = getattr(old, name)
        now = getattr(new, name, None)
        if not hasattr(new, name):
            yield here, ["is gone"]
        elif inspect.isclass(was):
            yield here, list(class_breaks(was, now))
            yield from members(here, was, now)
        elif inspect.isfunction(was):
            yield here, list(function_breaks(was, now))
        elif isinstance(was, property):
            yield here, list(function_breaks(was.fget, now.fget)) if isinstance(now, property) else ["is no property"]
        elif isinstance(was, int | str):
            yield here, [] if was == now else [f"is {now!r}, and was {was!r}"]


def main() -> None:
    package = Path(sys.argv[1])
    modules = sorted(path.stem for path in package.glob("[a-z]*.py"))
    found = list(members("setrograde", load_release(package), setrograde))
    for module in modules:
        name = f"setrograde.{module}"
        found += members(name, importlib.import_module(f"released.{module}"), importlib.import_module(name))
    stubs = load_stubs("setrograde._native", Path(setrograde.__file__).parent)
    found += members(stubs.__name__, sys.modules["released._native"], stubs)
    breaks = [f"{name} {cause}" for name, causes in found for cause in causes]
    if breaks:
        sys.exit("\n".join(breaks))
    print(f"The Python package keeps all {len(found)} released names")


if __name__ == "__main__":
    main()
