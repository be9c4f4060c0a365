"""Cut a notebook function loose from the notebook, so that later cells cannot change it."""

import builtins
import copy
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def snapshot(function: Callable[..., Any]) -> Callable[..., Any]:
    """A copy with its own copies of the globals that it, and the functions it calls, refer to."""
    if not isinstance(function, FunctionType):
        return function
    notebook = function.__globals__
    private: dict[str, Any] = {"__builtins__": builtins, "__name__": __name__}

    def own(value: Any) -> Any:
        if isinstance(value, FunctionType) and value.__globals__ is notebook:
            for name in _names(value.__code__):
                if name in notebook and name not in private:
                    private[name] = None  # claimed first, since a function may call itself
                    private[name] = own(notebook[name])
            twin = FunctionType(
                value.__code__, private, value.__name__, own(value.__defaults__), value.__closure__
            )
            twin.__kwdefaults__ = own(value.__kwdefaults__)
            return twin
        if type(value) is dict:
            return {key: own(item) for key, item in value.items()}
        if type(value) in (list, tuple):
            return type(value)(map(own, value))
        try:
            return value if isinstance(value, ModuleType) else copy.deepcopy(value)
        except (TypeError, NotImplementedError):  # an open file or a widget can only be shared
            return value

    return own(function)
