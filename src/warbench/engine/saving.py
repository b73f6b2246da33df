"""Writing files so that a crash or a full disk spoils nothing that was there."""

# Not compiled: it waits on the disk.

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from warbench.errors import BadInput


class NotSaved(BadInput):
    """The file is as it was before."""


def free_path(wanted: Path) -> Path:
    """`game.txt`, or else the first of `game-2.txt`, `game-3.txt`... that is not taken."""
    paths = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


@contextmanager
def disk_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fix = "What was saved before is safe."
        if isinstance(error, PermissionError):
            fix += " If another program has the file open, close it there."
        cause = f"This could not be saved: {error.strerror or error}."
        raise NotSaved(cause, str(path), fix=fix) from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole."""
    with disk_errors(path):
        if path.exists() and not path.is_file():  # A device or a pipe must stay one.
            with path.open("wb") as device:
                yield device
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        target = path.resolve()
        draft = target.with_name(f"{target.name}.part")
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
            _sync_folder(target.parent)
        finally:
            with suppress(OSError):
                draft.unlink()


def _sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows neither needs nor allows it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def write_file(path: Path, data: bytes | str) -> Path:
    """Text is written as UTF-8; in a CSV file, with the mark that Excel needs to recognise it."""
    if isinstance(data, str):
        data = data.encode("utf-8-sig" if path.suffix == ".csv" else "utf-8", "replace")
    with replacing(path) as file:
        file.write(data)
    return path


class GrowingFile:
    """A file that is only added to, by one writer, who knows it to be `size` bytes long."""

    def __init__(self, path: Path, size: int) -> None:
        self.path = path
        self.size = size

    def has_changed(self) -> bool:
        """Whether something else has written to it."""
        return self.path.stat().st_size != self.size

    def append(self, data: bytes, sync: bool = True) -> None:
        """All of it or none. With `sync`, it outlasts a power cut once this returns."""
        with disk_errors(self.path):
            if self.has_changed():
                fix = "Is it open in another window? Open it again to go on from there."
                raise NotSaved("Something else has written to this file.", str(self.path), fix=fix)
            with self.path.open("ab", buffering=0) as file:
                try:
                    written = 0
                    while written < len(data):
                        written += file.write(data[written:])
                    if sync:
                        os.fsync(file.fileno())
                except BaseException:
                    file.truncate(self.size)
                    raise
        self.size += len(data)
