"""Any game's state as JSON, and back. Reading one never imports or runs anything it names."""

# Not compiled: reflection.

from __future__ import annotations

import math
import sys
from enum import Enum
from typing import Any

from warbench.engine.plain import Fixed, Plain
from warbench.engine.setup import Setup
from warbench.engine.sources import modules_of
from warbench.engine.state import blank, copy_state, field_names, is_fixed, set_field
from warbench.errors import BadInput, RuleError

_COLLECTIONS: dict[str, Any] = {"$tuple": tuple, "$set": set, "$frozenset": frozenset}


def _saved_fields(value: object) -> list[str]:
    names = field_names(value)
    return [name for name in names if not name.startswith("_")] if is_fixed(value) else names


class Snapshots:
    """Fixed data that the set-up already holds is saved as a reference, and the rest in full."""

    def __init__(self, setup: Setup) -> None:
        self._classes: dict[str, type] = {}
        self._fixed: dict[str, object] = {}
        self._paths: dict[int, str] = {}
        self._examples: dict[type, object] = {}
        self._find_classes(setup)
        self._names = {cls: name for name, cls in self._classes.items()}
        visited: set[int] = set()
        for module in modules_of(setup.game):
            for name, value in vars(module).items():
                if isinstance(value, Fixed):
                    self._find_fixed(value, name, visited)
        self._find_fixed(setup.opening, "", visited)

    def _find_classes(self, setup: Setup) -> None:
        own = modules_of(setup.game)
        engine = [m for name, m in list(sys.modules.items()) if name.startswith("warbench.engine.")]
        for module in sorted([*own, *engine], key=lambda module: module.__name__):
            for cls in vars(module).values():
                if not isinstance(cls, type) or cls.__module__ != module.__name__:
                    continue
                if module in own:
                    # A bare name lets a class move between files without stranding old records.
                    taken = cls.__name__ in self._classes
                    prefix = f"{module.__name__.rpartition('.')[2]}." if taken else ""
                    self._classes[prefix + cls.__name__] = cls
                elif issubclass(cls, Plain | Fixed):
                    self._classes[f"engine.{cls.__name__}"] = cls

    def _find_fixed(self, value: object, path: str, visited: set[int]) -> None:
        if value is None or isinstance(value, int | float | str) or id(value) in visited:
            return
        visited.add(id(value))
        if is_fixed(value):
            self._fixed[path], self._paths[id(value)] = value, path
        parts: list[tuple[object, object]] = []
        if isinstance(value, list | tuple):
            parts = list(enumerate(value))
        elif isinstance(value, dict):
            parts = list(value.items())
        elif type(value) in self._names and not isinstance(value, Enum):
            self._examples.setdefault(type(value), value)
            parts = [(name, getattr(value, name, None)) for name in sorted(_saved_fields(value))]
        for name, part in parts:
            self._find_fixed(part, f"{path}/{name}", visited)

    def save(self, state: object) -> Any:
        return self._save(state, {})

    def _save(self, value: Any, numbers: dict[int, int]) -> Any:
        cls = type(value)
        if value is None or cls in (bool, int, str):
            return value
        if cls is float:
            return value if math.isfinite(value) else {"$float": str(value)}
        if cls is list:
            return [self._save(item, numbers) for item in value]
        if cls is dict:
            return {"$dict": [self._save(list(pair), numbers) for pair in value.items()]}
        if cls in (tuple, set, frozenset):
            items = list(value) if cls is tuple else sorted(value, key=repr)
            return {f"${cls.__name__}": self._save(items, numbers)}
        if id(value) in self._paths:
            return {"$fixed": self._paths[id(value)]}
        if cls not in self._names:
            raise RuleError(
                f"The state holds a {cls.__name__}, which cannot be saved. Define its class at "
                "the top level of the game's own file."
            )
        if isinstance(value, Enum):
            return {"$": self._names[cls], "member": value.name}
        if isinstance(value, tuple):
            return {"$": self._names[cls], "items": self._save(list(value), numbers)}
        if id(value) in numbers:
            return {"$same": numbers[id(value)]}
        numbers[id(value)] = len(numbers)
        fields = sorted(_saved_fields(value))
        return {"$": self._names[cls]} | {n: self._save(getattr(value, n), numbers) for n in fields}

    def load(self, saved: Any) -> Any:
        try:
            return self._load(saved, [])
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
            cause = f"The saved position does not fit the game's rules as they are now ({error})."
            raise BadInput(cause, fix="`warbench replay` can still show the game.") from error

    def _load(self, saved: Any, objects: list[object]) -> Any:
        if isinstance(saved, list):
            return [self._load(item, objects) for item in saved]
        if not isinstance(saved, dict):
            return saved
        if "$" in saved:
            return self._load_object(self._classes[saved["$"]], saved, objects)
        ((tag, body),) = saved.items()
        if tag == "$fixed":
            return self._fixed[body]
        if tag == "$same":
            return objects[body]
        if tag == "$float":
            return float(body)
        return (dict if tag == "$dict" else _COLLECTIONS[tag])(self._load(body, objects))

    def _load_object(self, cls: Any, saved: dict[str, Any], objects: list[object]) -> Any:
        if issubclass(cls, Enum):
            return cls[saved["member"]]
        if issubclass(cls, tuple):
            return cls(*self._load(saved["items"], objects))
        value = blank(cls)
        objects.append(value)
        fields = {name: self._load(part, objects) for name, part in saved.items() if name != "$"}
        # The rules may have gained or lost a field since; a new one starts as it does in set-up.
        example = self._examples.get(cls)
        declared = field_names(value)
        for name in _saved_fields(example) if example is not None else ():
            if name not in fields:
                fields[name] = copy_state(getattr(example, name))
        for name, part in fields.items():
            if not name.startswith("__") and (name in declared or hasattr(value, "__dict__")):
                set_field(value, name, part)
        if isinstance(value, Fixed):
            value.reopen()
        return value
