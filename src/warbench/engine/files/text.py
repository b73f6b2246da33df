"""Text files in whatever encoding they were saved, and names however they were typed."""
# Not compiled: file reading.

from __future__ import annotations

import codecs
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import msgspec

from warbench.engine.files import limits
from warbench.errors import BadInput, suggestion, unknown

_SMALL_FILE_BYTES = 16_384
# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DOCUMENTS = {
    b"PK\x03\x04": "a zipped document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office document",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_SAVE_AGAIN = "Save it as plain text (a table as CSV or XLSX), choosing UTF-8 if asked."
_PLAIN: dict[int, str] = {
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad\u061c"), ""),
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)], ""),  # writing direction
    **dict.fromkeys(map(ord, "‘’‚‛′"), "'"),
    **dict.fromkeys(map(ord, "“”„‟″"), '"'),
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
}
# Bytes that are nonsense in Windows-1252: words in an older Cyrillic, Greek or East Asian
# encoding, and Mac Roman's accents.
_NOT_WESTERN = re.compile(
    rb"[\xb0-\xff](?![\xb7\xbb])[\xa1-\xff]{3}|(?:[\x81-\x83].){2}|[a-z][\x88\x8a\x8e\x9f]|[A-Z]\x8e[a-z]"
)
# Windows-1252 that happens to be valid UTF-8: a letter or times sign, and then punctuation.
_UTF_8_BY_CHANCE = re.compile(
    rb"[\xc6-\xcd\xd2-\xdf][\x85\x91-\x94\x96\x97\xa0\xbb]|[\xe0-\xef][\x85\x91-\x94\x96\x97\xa0\xbb]{2}"
)
_TIMES_AND_A_HARD_SPACE = re.compile(rb"(?:(?<=\d)|(?<=\d ))\xd7\xa0|\xd7\xa0(?=\d)")
_FENCE = re.compile(r"```\w*(?=\n)")
_SPACES = re.compile(r"[^\S\n]+")
_JOINERS = re.compile(r"[\s_]|(?<=.)-|-(?!\d)")  # a leading minus sign is not a hyphen


class TextFile(msgspec.Struct, frozen=True):
    """A file's text, with the name that errors call it by."""

    name: str
    text: str


def read_text(path: Path) -> TextFile:
    """The file's text, with `\\n` ending its lines."""
    return decode_text(path.name, read_bytes(path))


def read_bytes(path: Path) -> bytes:
    """The file's bytes, if it exists and is within the size limit."""
    try:
        if path.is_dir():
            raise BadInput("This is a folder, not a file.", str(path), fix="Name a file in it.")
        with path.open("rb") as stream:
            # `read` reserves all that it is asked for, and most files are small.
            data = stream.read(_SMALL_FILE_BYTES)
            if len(data) == _SMALL_FILE_BYTES:
                data += stream.read(limits.FILE_BYTES + 1 - len(data))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise BadInput("There is no such file.", str(path), fix=_nearest_file(path)) from None
    except OSError as error:
        fix = "If another program has it open, close it there."
        raise BadInput(f"It cannot be read: {error.strerror}.", str(path), fix=fix) from None
    limits.check_limit("bytes in this file", len(data), limits.FILE_BYTES, path.name)
    return data


def decode_text(name: str, data: bytes) -> TextFile:
    """The text of a file that is already in memory, such as an upload."""
    limits.check_limit("bytes in this file", len(data), limits.FILE_BYTES, name)
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise BadInput(f"This is {kind}, not plain text.", name, fix=_SAVE_AGAIN)
    try:
        text = _decode(data)
    except UnicodeError:
        raise BadInput("This file's encoding cannot be read.", name, fix=_SAVE_AGAIN) from None
    if "\x00" in text:
        raise BadInput("This is not a text file.", name, fix=_SAVE_AGAIN)
    return TextFile(name, plain_lines(text))


def plain_lines(text: str) -> str:
    """The text with `\\n` ending each line, and no byte-order mark or Markdown fence."""
    text = re.sub("\r{0,3}\n|[\r\u2028\u2029\x85]", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    fence = _FENCE.match(text)
    if fence and text.rstrip().endswith("\n```"):
        return text[fence.end() :].rstrip().removesuffix("```")
    return text


def tidy(text: str) -> str:
    """The text with plain quotes and dashes, single spaces, and one spelling of each accent."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_PLAIN))
    return _SPACES.sub(" ", text).strip()


def fold(name: str) -> str:
    """A key under which names match whatever their case, spaces, hyphens and underscores."""
    return _folded(name) if len(name) > 100 else _folded_name(name)


def _folded(name: str) -> str:
    return _JOINERS.sub("", unicodedata.normalize("NFKC", tidy(name)).casefold())


_folded_name = lru_cache(maxsize=32_768)(_folded)  # Each lookup folds every name of its table.


def pick(what: str, word: str, valid: Iterable[str], file: str = "", line: int | str = 0) -> str:
    """The valid name that `word` means. `what` names the kind of thing, for the error."""
    names = list(dict.fromkeys(valid))
    if word in names:
        return word
    key = fold(word)
    matches = [name for name in names if fold(name) == key]
    if len(matches) > 1:
        either = " or ".join(f'"{name}"' for name in matches)
        raise BadInput(f'The {what} "{word}" could be {either}.', file, line, "Spell it exactly.")
    if not matches:
        raise unknown(what, word, names, file, line)
    return matches[0]


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if b"\x00" in data:
        return data.decode(_wide_encoding(data[:4000]))
    if _TIMES_AND_A_HARD_SPACE.sub(b"", data).isascii():
        return data.decode("cp1252")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Some valid UTF-8 means a damaged or mixed file, which Windows-1252 would garble.
        telling = _UTF_8_BY_CHANCE.sub(b" ", data)
        if not telling.decode("utf-8", "ignore").isascii() or _NOT_WESTERN.search(data):
            raise
        return data.decode("cp1252")


def _wide_encoding(start: bytes) -> str:
    """UTF-16 or UTF-32 with no mark: the one under which the file starts with real text."""
    fits = {}
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        text = start.decode(encoding, "replace")
        plain = sum(" " <= character <= "~" for character in text)
        if "\x00" not in text and 4 * plain > len(text):
            fits[encoding] = plain
    return max(fits, key=fits.__getitem__, default="latin-1")


def _nearest_file(path: Path) -> str:
    try:
        names = sorted(entry.name for entry in path.parent.iterdir())
    except (OSError, ValueError):
        return f'The folder "{path.parent}" was not found either.'
    hint = suggestion(path.name, names)
    return hint if hint.startswith("Did you mean") else "Check its name and folder."
