"""Every public name of a release is still there, and takes every call that it took then."""

import inspect
import re
from inspect import Parameter
from pathlib import Path
from pkgutil import resolve_name

import pytest

LISTS = sorted(Path(__file__).parent.glob("names-*.txt"))
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def breaks(old, new):
    """Yield each way in which a call that suited the old signature would not suit the new."""
    olds, news = old.parameters, dict(new.parameters)
    # No call can depend on the name of a parameter that is only positional.
    unnamed = [name for name, was in olds.items() if was.kind is Parameter.POSITIONAL_ONLY]
    names = [*unnamed, *list(news)[len(unnamed) :]]
    news = {name: now.replace(name=name) for name, now in zip(names, news.values(), strict=False)}
    for position, was in enumerate(olds.values()):
        now = news.get(was.name)
        if now is None or now.kind not in {was.kind, Parameter.POSITIONAL_OR_KEYWORD}:
            yield f"lost {was.name}"
        elif was.kind in POSITIONAL and list(news).index(was.name) != position:
            yield f"moved {was.name}"
        elif was.default is not Parameter.empty and now.default is Parameter.empty:
            yield f"now needs {was.name}"
    for now in news.values():
        if now.name not in olds and now.default is Parameter.empty and now.kind not in VARIADIC:
            yield f"now needs {now.name}"


def signature(parameters):
    return inspect.signature(eval(f"lambda {parameters}: None"))


def problems(line):
    is_async, name, parameters = re.fullmatch(r"(async )?([\w.:]+)(?:\((.*)\))?", line).groups()
    try:
        found = resolve_name(name)
    except (ImportError, AttributeError):
        return ["gone"]
    if parameters is None:
        return []
    # discord.py wraps commands and loops, and keeps the function in an attribute.
    found = getattr(found, "callback", None) or getattr(found, "coro", found)
    if inspect.isclass(found) and not issubclass(found, tuple):
        new = inspect.signature(found.__init__)
        new = new.replace(parameters=list(new.parameters.values())[1:])
    else:
        new = inspect.signature(found)
    inner = inspect.unwrap(found)
    is_awaitable = inspect.iscoroutinefunction(inner) or inspect.isasyncgenfunction(inner)
    changed = ["changed between async and plain"] * (bool(is_async) != is_awaitable)
    return changed + list(breaks(signature(parameters), new))


@pytest.mark.parametrize("names", LISTS, ids=lambda path: path.stem)
def test_every_released_name_takes_the_calls_that_it_took(names):
    lines = names.read_text().splitlines()
    assert len(lines) > 500
    assert {line: found for line in lines if (found := problems(line))} == {}


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("bot.game.squares:name_square(square)", "gone"),
        ("bot.game.squares:square_name(square, size=..., *, upper=...)", "lost upper"),
        ("bot.game.squares:square_name(size, square)", "moved size"),
        ("bot.game.squares:square_name(square=...)", "now needs square"),
        ("bot.game.squares:square_name()", "now needs square"),
        ("async bot.game.squares:square_name(square)", "changed between async and plain"),
    ],
)
def test_a_break_would_be_noticed(line, problem):
    assert problem in problems(line)
