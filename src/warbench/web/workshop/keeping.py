"""Writing to the data folder. Nothing is destroyed: what is replaced or deleted is moved aside."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from warbench.engine.saving import free_path
from warbench.errors import BadInput


def encoded(name: str, text: str) -> bytes:
    # Excel needs the mark to recognise UTF-8.
    return text.encode("utf-8-sig" if name.endswith(".csv") else "utf-8", "replace")


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(encoded(name, text))


def keep(home: Path, path: Path, content: bytes | Mapping[str, str]) -> None:
    """Write a file, or a folder of texts by name. It appears whole or not at all."""
    with disk_errors():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".new-", dir=home) as scratch:
            new = Path(scratch, path.name)
            if isinstance(content, bytes):
                if path.is_file() and path.read_bytes() == content:
                    return
                new.write_bytes(content)
            else:
                write_files(new, content)
            discard(home, path)
            shutil.move(new, path)


def discard(home: Path, path: Path) -> None:
    """Move a file or a folder, if there is one, to the same place under `deleted`."""
    if not os.path.lexists(path):
        return
    place = home / "deleted" / path.relative_to(home)
    with disk_errors():
        place.parent.mkdir(parents=True, exist_ok=True)
        stamped = place.with_stem(f"{place.stem}-{datetime.now():%Y%m%d-%H%M%S}")
        shutil.move(path, free_path(stamped))


@contextmanager
def disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fix = "If another program has the file open, close it there."
        raise BadInput(f"The data folder cannot be changed: {error.strerror}.", fix=fix) from error
