"""What a program or a host can lean on, described as JSON, and how to tell that none of it has gone."""

import ast
import dataclasses
import inspect
import pkgutil
import textwrap
from enum import Enum

import click

_GATHERING = ("VAR_POSITIONAL", "VAR_KEYWORD")


def _default(value):
    return repr(value) if isinstance(value, bool | int | float | str | tuple | Enum | None) else "an object"


def _parameters(function):
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # an exception with no constructor of its own
        return [{"name": "args", "kind": "VAR_POSITIONAL"}]
    return [
        {"name": each.name, "kind": each.kind.name}
        | ({} if each.default is each.empty else {"default": _default(each.default)})
        for each in found
    ]


def _source(thing):
    try:
        return ast.parse(textwrap.dedent(inspect.getsource(thing)))
    except (OSError, TypeError):
        return ast.parse("")


def defined_in(thing):
    """The public names that the source of a module or a class defines, which leaves out what it imports."""
    body = _source(thing).body
    names = []
    for node in body[0].body if inspect.isclass(thing) and body else body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = [each for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)]
            names += [each.id for each in stored]
    return [name for name in names if not name.startswith("_") and hasattr(thing, name)]


def _attributes(cls):
    """What its methods set on `self`."""
    nodes = [
        node for base in cls.__mro__ if base.__module__.startswith("blackjack") for node in ast.walk(_source(base))
    ]
    stored = [node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)]
    return sorted({node.attr for node in stored if ast.unparse(node.value) == "self" and node.attr[0] != "_"})


def _fields(cls):
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls)]
    return list(getattr(cls, "_fields", ()))


def describe(thing):
    if inspect.isclass(thing):
        bases = [base.__name__ for base in thing.__mro__[1:-1] if base.__module__ in ("builtins", "enum")]
        if issubclass(thing, Enum):
            return {"bases": bases, "members": {name: each.value for name, each in thing.__members__.items()}}
        return {
            "bases": bases,
            "parameters": _parameters(thing),
            "fields": _fields(thing),
            "attributes": _attributes(thing),
        }
    if inspect.isroutine(inspect.unwrap(thing)):
        return {"parameters": _parameters(thing), "awaited": inspect.iscoroutinefunction(thing)}
    return {"called": False}


def _call_breaks(old, new):
    for place, was in enumerate(old):
        if was["kind"] in _GATHERING:
            kept = any(now["kind"] == was["kind"] for now in new)
        else:
            candidates = new if was["kind"] == "KEYWORD_ONLY" else new[place : place + 1]
            kinds = (was["kind"], "POSITIONAL_OR_KEYWORD")
            kept = any(
                now["kind"] in kinds and was.items() <= (now | {"kind": was["kind"]}).items() for now in candidates
            )
        if not kept:
            yield f"the argument {was['name']} is gone, has moved or has another default"
    for now in new:
        if now["name"] not in [was["name"] for was in old] and "default" not in now and now["kind"] not in _GATHERING:
            yield f"the new argument {now['name']} has no default"


def breaks(old, thing):
    """How `thing` falls short of its earlier description. Additions are no break."""
    new = describe(thing)
    if "parameters" in old:
        yield from _call_breaks(old["parameters"], new["parameters"]) if "parameters" in new else ["it is not callable"]
    if "called" in old and inspect.isfunction(thing):
        yield "it has become a function"
    if old.get("awaited", False) != new.get("awaited", False):
        yield "whether it is awaited has changed"
    if (fields := old.get("fields", [])) != new.get("fields", [])[: len(fields)]:
        yield f"its fields no longer begin with {fields}"
    for base in set(old.get("bases", ())) - set(new.get("bases", ())):
        yield f"it is no longer a {base}"
    for name, value in old.get("members", {}).items() - new.get("members", {}).items():
        yield f"the member {name} = {value!r} is gone"
    for name in set(old.get("attributes", ())) - {*new.get("attributes", ()), *new.get("fields", ()), *dir(thing)}:
        yield f"the attribute {name} is gone"


def name_breaks(name, old):
    try:
        thing = pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return [f"{name}: it is gone"]
    return [f"{name}: {problem}" for problem in breaks(old, thing)]


def console(command, path="blackjack-bot"):
    """A line for each command, flag, argument and choice. A line that begins with ! is something required."""
    yield path
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        if each in arguments:
            spellings = [f"argument {arguments.index(each) + 1}{'...' if each.nargs == -1 else ''}"]
        else:
            spellings = [name if each.is_flag else f"{name} VALUE" for name in each.opts + each.secondary_opts]
        for spelling in spellings:
            yield f"{path} {spelling}"
            yield from (f"{path} {spelling} = {choice}" for choice in getattr(each.type, "choices", ()))
        if each.required:
            yield f"!{path} {spellings[0]}"
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from console(subcommand, f"{path} {name}")


def slash(commands, path=""):
    """The same, for the commands as they are registered with Discord."""
    for each in commands:
        name = f"{path} {each['name']}" if path else f"/{each['name']}"
        yield f"{name} (type {each['type']})"
        yield from (f"{name} = {choice['value']}" for choice in each.get("choices", ()))
        yield from (f"{name} in {key} {n}" for key in ("contexts", "integration_types") for n in each.get(key) or ())
        if each.get("required"):
            yield f"!{name}"
        yield from slash(each.get("options", ()), name)


def line_breaks(old, new):
    """Lines that are gone, and new demands made of an old command."""
    new = set(new)
    gone = [line for line in old if line not in new and not line.startswith("!")]
    commands = {line.removesuffix(" (type 1)") for line in old if " " in line or line.startswith("/")}
    demands = [line for line in new - set(old) if line.startswith("!")]
    return gone + [line for line in demands if any(line.startswith(f"!{command} ") for command in commands)]
