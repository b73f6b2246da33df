"""A saved game: versioned JSON Lines, only ever appended to. Viewing one runs no rules."""

# Not compiled: msgspec validates these.

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from warbench.engine.options import Value
from warbench.engine.saving import GrowingFile, NotSaved, write_file
from warbench.engine.scenario import Inputs
from warbench.engine.scene import Scene
from warbench.errors import BadInput, RuleError, TooLarge

FORMAT = 1
MOST_BYTES = 200_000_000
PERSON = "human"


class Answer(Struct, omit_defaults=True):
    """A choice that was taken. `spot` is x, y and facing."""

    side: int
    rule: str
    what: str
    unit: int = -1
    target: int = -1
    amount: int = 0
    spot: tuple[float, float, float] | None = None
    by_person: bool = False


class Rolled(Struct, omit_defaults=True):
    """`faces` is empty where a person typed only the count that the rule needed."""

    rule: str
    asked: str
    faces: list[int]
    result: list[int]
    by_person: bool = False


class Line(Struct, omit_defaults=True):
    kind: Literal["note", "headline", "order", "dice", "referee"]
    rule: str
    text: str
    side: int | None = None
    faces: list[int] = field(default_factory=list)


class Ending(Struct):
    winners: list[int]
    reason: str


class Header(Struct, tag="header", kw_only=True):
    """`rules` gives each rule's text and origin; `fingerprint` stands for the rules' source.

    `options` holds every option's value, since a later version may have other defaults.
    """

    format: int = FORMAT
    warbench: str = ""
    title: str
    about: str = ""
    game_title: str
    designer: str = ""
    link: str = ""
    inputs: Inputs
    options: dict[str, Value] = field(default_factory=dict)
    seed: int
    fingerprint: str
    house_rules: list[str] = field(default_factory=list)
    sides: list[str]
    rules: dict[str, tuple[str, str]]
    scene: Scene


class Players(Struct, tag="players"):
    """Who plays each side from here on, whose dice are real, and what each may not choose."""

    names: list[str]
    real_dice: list[int] = field(default_factory=list)
    forbidden: dict[int, list[str]] = field(default_factory=dict)


class Snapshot(Struct, tag="snapshot"):
    """The state before step number `step`, how far the keyed dice had got, and by which rules."""

    step: int
    state: Any
    dice_round: int
    rounds_seen: int
    occurrences: list[tuple[int, int]]
    fingerprint: str = ""
    checksum: int | None = None

    def sealed(self, fingerprint: str) -> Snapshot:
        return replace(self, fingerprint=fingerprint, checksum=_checksum(self.state))

    def is_damaged(self) -> bool:
        return self.checksum is not None and self.checksum != _checksum(self.state)


def _checksum(state: object) -> int:
    """A state has no schema, so nothing else would show that one had been spoilt."""
    return zlib.crc32(json.dumps(state, sort_keys=True).encode())


class Script(Struct, tag="unfinished", omit_defaults=True):
    """The answers and dice of a step. As a line, it is the step that waits for a person."""

    answers: list[Answer] = field(default_factory=list)
    rolls: list[Rolled] = field(default_factory=list)

    def has_person(self) -> bool:
        return any(a.by_person for a in self.answers) or any(r.by_person for r in self.rolls)


class Step(Script, tag="step", kw_only=True):
    """`changes` turns the scene before it into the scene after. A referee's edit is a step too."""

    round: int
    log: list[Line] = field(default_factory=list)
    changes: dict[str, Any] = field(default_factory=dict)
    scores: list[float] = field(default_factory=list)
    ending: Ending | None = None
    is_edit: bool = False


class Rewind(Struct, tag="rewind"):
    """An undo: only the first `step` steps still stand."""

    step: int


class Together(Struct, tag="together"):
    """Entries that share a line, so that a crash keeps all of them or none."""

    entries: list[Entry]


class Mended(Struct, tag="mended"):
    """What stands before this line was cut short by a crash, and counts for nothing."""


Entry = Players | Snapshot | Script | Step | Rewind | Together | Mended
_LINES = msgspec.json.Decoder(Entry)


class Record:
    """A game as its lines describe it. With a `path`, every addition is saved before it counts.

    `actions` numbers the steps in which a person had a hand.
    """

    def __init__(self, header: Header) -> None:
        self.header = header
        self.players = Players([PERSON] * len(header.sides))
        self.steps: list[Step] = []
        self.actions: list[int] = []
        self.snapshots: list[Snapshot] = []
        self.unfinished = Script()
        self.revision = 0
        self.warnings: list[str] = []
        self.file: GrowingFile | None = None
        self._before_next_line = b""

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def ending(self) -> Ending | None:
        return self.steps[-1].ending if self.steps else None

    def is_stale(self) -> bool:
        """Whether something else has written to its file since it was read."""
        return self.file is not None and self.file.has_changed()

    def copy(self) -> Record:
        """One that is not saved anywhere."""
        twin = copy(self)
        twin.steps, twin.actions, twin.snapshots = self.steps[:], self.actions[:], self.snapshots[:]
        twin.file, twin.warnings = None, []
        return twin

    def add(self, entries: Sequence[Entry]) -> None:
        if self.file is not None and entries:
            data = self._before_next_line + _encode(entries)
            if self.file.size + len(data) > MOST_BYTES:
                cause = f"A saved game may be at most {MOST_BYTES // 10**6} MB."
                raise NotSaved(cause, str(self.path), fix="What was saved before is safe.")
            self._check_readable(data.removeprefix(self._before_next_line))
            self.file.append(data)
            self._before_next_line = b""
        for entry in entries:
            self._apply(entry)

    def _check_readable(self, data: bytes) -> None:
        """One such line, from a fault in a game's own code, would lock the whole file."""
        try:
            for entry in _LINES.decode_lines(data):
                _check_sides(entry, self.header)
        except ValueError as error:
            raise RuleError(f"This step could not be read back if saved: {error}.") from error

    def _apply(self, entry: Entry) -> None:
        if isinstance(entry, Together):
            for part in entry.entries:
                self._apply(part)
            return
        if isinstance(entry, Snapshot | Rewind) and not 0 <= entry.step <= len(self.steps):
            raise ValueError("it names a step that was not played")
        self.revision += not isinstance(entry, Mended)
        if isinstance(entry, Step):
            if entry.is_edit or entry.has_person():
                self.actions.append(len(self.steps))
            self.steps.append(entry)
            self.unfinished = Script()
        elif isinstance(entry, Script):
            self.unfinished = entry
        elif isinstance(entry, Snapshot):
            self.snapshots.append(entry)
        elif isinstance(entry, Players):
            self.players = entry
        elif isinstance(entry, Rewind):
            del self.steps[entry.step :]
            while self.actions and self.actions[-1] >= entry.step:
                self.actions.pop()
            while self.snapshots and self.snapshots[-1].step > entry.step:
                self.snapshots.pop()
            self.unfinished = Script()

    def entries_from(self, step: int) -> list[Entry]:
        """Everything after the first `step` steps, as lines that would put it back."""
        later: dict[int, Snapshot] = {}
        for snapshot in reversed(self.snapshots):
            if snapshot.step <= step:
                break
            later.setdefault(snapshot.step, snapshot)
        entries: list[Entry] = []
        for number in range(step, len(self.steps)):
            entries.append(self.steps[number])
            if number + 1 in later:
                entries.append(later[number + 1])
        return [*entries, self.unfinished]

    def to_bytes(self) -> bytes:
        opening = [snapshot for snapshot in self.snapshots[:1] if snapshot.step == 0]
        return _encode([self.header, self.players, *opening, *self.entries_from(0)])

    def save_as(self, path: Path) -> None:
        """Write the game to a new file, and keep saving there."""
        data = self.to_bytes()
        try:
            msgspec.json.decode(data.partition(b"\n")[0], type=Header)
        except ValueError as error:
            raise RuleError(f"This game could not be read back if saved: {error}.") from error
        write_file(path, data)
        self.file, self._before_next_line = GrowingFile(path, len(data)), b""

    def scenes(self) -> Iterator[Scene]:
        """The opening scene, and then the scene after each step."""
        yield self.header.scene
        parts = msgspec.to_builtins(self.header.scene)
        for number, step in enumerate(self.steps, 1):
            try:
                parts = apply_changes(parts, step.changes)
                yield msgspec.convert(parts, Scene)
            except (LookupError, TypeError, ValueError) as error:
                cause = f"The picture of step {number} is damaged ({error})."
                raise BadInput(cause, str(self.path or "")) from error


def scene_changes(before: dict[str, Any] | None, after: dict[str, Any]) -> dict[str, Any]:
    """Changed fields; in a list of the same length, only the changed items, by index."""
    if before is None:
        return {"*": after}
    changes: dict[str, Any] = {name: None for name in before if name not in after}
    for name, value in after.items():
        old = before.get(name)
        if value == old:
            continue
        if isinstance(value, list) and isinstance(old, list) and len(value) == len(old):
            changes[name] = {str(i): item for i, item in enumerate(value) if item != old[i]}
        else:
            changes[name] = value
    return changes


def apply_changes(before: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    if "*" in changes:
        return dict(changes["*"])
    after = dict(before)
    for name, value in changes.items():
        if value is None:
            after.pop(name, None)
        elif isinstance(value, dict):
            after[name] = [value.get(str(i), item) for i, item in enumerate(before[name])]
        else:
            after[name] = value
    return after


def _encode(entries: Sequence[Header | Entry]) -> bytes:
    return msgspec.json.Encoder().encode_lines(entries)


class _Label(Struct):
    """All that the lines of every format have in common."""

    type: str
    format: int = 0


def read_record(path: Path) -> Record:
    if not path.is_file():
        raise BadInput("There is no such file.", str(path))
    if path.stat().st_size > MOST_BYTES:
        raise TooLarge(f"A saved game may be at most {MOST_BYTES // 10**6} MB.", str(path))
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BadInput(f"This file cannot be read: {error.strerror}.", str(path)) from error
    record = parse_record(data, str(path))
    record.file = GrowingFile(path, len(data))
    return record


def parse_record(data: bytes, name: str) -> Record:
    lines = data.removeprefix(b"\xef\xbb\xbf").splitlines() or [b""]
    record = Record(_parse_header(lines[0], name))
    torn: BadInput | None = None
    for number, line in enumerate(lines[1:], 2):
        if not line.strip():
            continue
        try:
            entry = _LINES.decode(line)
            _check_sides(entry, record.header)
            if torn is not None and not isinstance(entry, Mended):
                raise torn
            torn = None
            record._apply(entry)
        except (ValueError, RecursionError) as error:
            fix = "To open the game up to that point, cut a copy of the file off there."
            damage = BadInput(f"This line is damaged ({error}).", name, number, fix)
            if _is_json(line):
                raise torn or _from_newer(line, name) or damage from error
            torn = torn or damage
    if not data.endswith((b"\n", b"\r")):
        record._before_next_line = b"\n"
    if torn is not None:
        record.warnings.append(f"{name}: line {torn.line} was cut short, and is left out.")
        record._before_next_line += _encode([Mended()])
    return record


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line)
    except (ValueError, RecursionError):
        return False
    return True


def _from_newer(line: bytes, name: str) -> BadInput | None:
    """The refusal of a line in a later format, or of a kind that this version does not know."""
    try:
        label = msgspec.json.decode(line, type=_Label)
    except (ValueError, RecursionError):
        return None
    known = [kind.__struct_config__.tag for kind in (Header, *get_args(Entry))]
    if label.format > FORMAT:
        cause = f"This game was saved in format {label.format}, by a newer Warbench."
    elif label.type not in known:
        cause = f'This game holds a "{label.type[:40]}" line, from a newer Warbench.'
    else:
        return None
    return BadInput(cause, name, fix="Upgrade Warbench to open it.")


def _parse_header(line: bytes, name: str) -> Header:
    try:
        if msgspec.json.decode(line, type=_Label).format and (newer := _from_newer(line, name)):
            raise newer
        return msgspec.json.decode(line, type=Header)
    except (ValueError, RecursionError) as error:
        cause = f"This is not a game saved by Warbench ({error})."
        raise BadInput(cause, name, 1, "Saved games end in .jsonl.") from error


def _check_sides(entry: Entry, header: Header) -> None:
    sides = range(len(header.sides))
    if isinstance(entry, Together):
        for part in entry.entries:
            _check_sides(part, header)
    elif isinstance(entry, Players) and len(entry.names) != len(sides):
        raise ValueError("it has the wrong number of players")
    elif isinstance(entry, Step):
        named = [line.side for line in entry.log if line.side is not None]
        named += entry.ending.winners if entry.ending else []
        if any(side not in sides for side in named):
            raise ValueError("it names a side that is not playing")
