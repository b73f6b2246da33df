"""A saved game: versioned JSON Lines, only ever appended to. Viewing one runs no rules."""

# Not compiled: msgspec validates these.

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from warbench.engine.scenario import Inputs
from warbench.engine.scene import Scene
from warbench.errors import BadInput, TooLarge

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
    """`rules` gives each rule's text and origin; `fingerprint` stands for the rules' source."""

    format: int = FORMAT
    title: str
    about: str = ""
    game_title: str
    designer: str = ""
    link: str = ""
    inputs: Inputs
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
    """The state before step number `step`, and how far the keyed dice had got."""

    step: int
    state: Any
    dice_round: int
    rounds_seen: int
    occurrences: list[tuple[int, int]]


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


class Mended(Struct, tag="mended"):
    """The line before this one was cut short by a crash, and counts for nothing."""


Entry = Players | Snapshot | Script | Step | Rewind | Mended


class Record:
    """A game as its lines describe it. With a `path`, every addition is saved before it counts."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.players = Players([PERSON] * len(header.sides))
        self.steps: list[Step] = []
        self.snapshots: list[Snapshot] = []
        self.unfinished = Script()
        self.revision = 0
        self.path: Path | None = None
        self.warnings: list[str] = []
        self._before_next_line = b""

    @property
    def ending(self) -> Ending | None:
        return self.steps[-1].ending if self.steps else None

    def add(self, entries: Sequence[Entry]) -> None:
        if self.path is not None and entries:
            self._append(self.path, self._before_next_line + _encode(entries))
        for entry in entries:
            self._apply(entry)

    def _append(self, path: Path, data: bytes) -> None:
        size = path.stat().st_size
        try:
            with path.open("ab", buffering=0) as file:
                while data:
                    data = data[file.write(data) :]
                os.fsync(file.fileno())
        except OSError as error:
            os.truncate(path, size)
            cause = f"The game could not be saved: {error.strerror}."
            raise BadInput(cause, str(path), fix="All earlier steps are safe.") from error
        self._before_next_line = b""

    def _apply(self, entry: Entry) -> None:
        self.revision += 1
        if isinstance(entry, Step):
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
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"{path.name}.part")
        with draft.open("wb") as file:
            file.write(self.to_bytes())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        self.path, self._before_next_line = path, b""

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
    type: str
    format: int


def read_record(path: Path) -> Record:
    if not path.is_file():
        raise BadInput("There is no such file.", str(path))
    if path.stat().st_size > MOST_BYTES:
        raise TooLarge(f"A record may be at most {MOST_BYTES // 10**6} MB.", str(path))
    record = parse_record(path.read_bytes(), str(path))
    record.path = path
    return record


def parse_record(data: bytes, name: str) -> Record:
    lines = data.removeprefix(b"\xef\xbb\xbf").splitlines() or [b""]
    record = Record(_parse_header(lines[0], name))
    if not data.endswith((b"\n", b"\r")):
        record._before_next_line = b"\n"
    decoder, mended = msgspec.json.Decoder(Entry), _encode([Mended()])
    for number, line in enumerate(lines[1:], 2):
        try:
            if line.strip():
                record._apply(_checked(decoder.decode(line), record))
        except (ValueError, RecursionError) as error:
            if number == len(lines) and record._before_next_line:
                record.warnings.append(f"{name}: the last line was cut short, and is left out.")
                record._before_next_line += mended
            elif lines[number : number + 1] != [mended.strip()]:
                fix = "To open the game up to that point, cut a copy of the file off there."
                raise BadInput(f"This line is damaged ({error}).", name, number, fix) from error
    return record


def _parse_header(line: bytes, name: str) -> Header:
    try:
        version = msgspec.json.decode(line, type=_Label).format
        if version > FORMAT:
            cause = f"This game was saved in format {version}, by a newer Warbench."
            raise BadInput(cause, name, fix="Upgrade Warbench to open it.")
        return msgspec.json.decode(line, type=Header)
    except (ValueError, RecursionError) as error:
        cause = f"This is not a game saved by Warbench ({error})."
        raise BadInput(cause, name, 1, "Saved games end in .jsonl.") from error


def _checked(entry: Entry, record: Record) -> Entry:
    sides = range(len(record.header.sides))
    if isinstance(entry, Players) and len(entry.names) != len(sides):
        raise ValueError("it has the wrong number of players")
    if isinstance(entry, Snapshot | Rewind) and not 0 <= entry.step <= len(record.steps):
        raise ValueError("it names a step that was not played")
    if isinstance(entry, Step):
        named = [line.side for line in entry.log if line.side is not None]
        named += entry.ending.winners if entry.ending else []
        if any(side not in sides for side in named):
            raise ValueError("it names a side that is not playing")
    return entry
