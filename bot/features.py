"""Finds the features, which are the packages in `cogs`, so that `bot` keeps no list of them and imports none."""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def packages() -> list[str]:
    """Return the features' names, such as "cogs.solo", in alphabetical order."""
    return [each.name for each in pkgutil.iter_modules(import_module("cogs").__path__, "cogs.") if each.ispkg]


@cache
def modules(name: str) -> list[ModuleType]:
    """Import the module of this name from each feature that has one."""
    return [import_module(f"{package}.{name}") for package in packages() if find_spec(f"{package}.{name}")]
