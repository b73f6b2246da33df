"""Plays batches on a Dask cluster. The user's own files travel with them."""

from __future__ import annotations

import atexit
import hashlib
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

import msgspec

from warbench.errors import BadInput, WarbenchError
from warbench.lab.batches import Trial, play_batch
from warbench.lab.design import Design
from warbench.lab.results import Batch
from warbench.lab.versions import rules_version, warbench_version
from warbench.lab.workers import Job

CONNECT_SECONDS = 5
WORKER_WAIT_SECONDS = 20


class Parcel(msgspec.Struct):
    """A design whose paths are names in `files`, and the versions that a worker must match."""

    design: Design
    files: dict[str, bytes]
    warbench: str
    rules: str


def pack(design: Design, rules: str) -> bytes:
    files: dict[str, bytes] = {}
    game_file = ""
    if design.game_file:
        path, data = Path(design.game_file), design.game().data
        beside = isinstance(data, Path) and data.resolve().is_relative_to(path.parent)
        folders = [data.resolve()] if isinstance(data, Path) and beside else []
        folders += [path] if path.is_dir() else []
        wanted = [f for d in folders for f in d.iterdir() if f.suffix in (".csv", ".toml", ".txt")]
        for file in wanted if path.is_dir() else [path, *wanted]:
            files[f"game/{file.relative_to(path.parent).as_posix()}"] = file.read_bytes()
        game_file = f"game/{path.name}"
    house_rules = [f"rule{n}/{Path(path).name}" for n, path in enumerate(design.house_rules)]
    for name, path in zip(house_rules, map(Path, design.house_rules), strict=True):
        files[name] = path.read_bytes()
    packed = Design(design.inputs, game_file, house_rules)
    return msgspec.msgpack.encode(Parcel(packed, files, warbench_version(), rules))


_unpacking = threading.Lock()


@cache
def _scratch() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="warbench-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@cache
def _unpack(packed: bytes) -> tuple[Design, str]:
    """On a worker: the design with paths of its own, and why it cannot be played here, if so."""
    parcel = msgspec.msgpack.decode(packed, type=Parcel)
    design = parcel.design
    if parcel.warbench != warbench_version():
        return design, f"has Warbench {warbench_version()}, not {parcel.warbench}"
    folder = _scratch() / hashlib.sha256(packed).hexdigest()[:16]
    for name, data in parcel.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    game_file = str(folder / design.game_file) if design.game_file else ""
    design = Design(design.inputs, game_file, [str(folder / name) for name in design.house_rules])
    try:
        differs = rules_version(design) != parcel.rules
    except BadInput as error:
        return design, f"cannot load the game ({error})"
    return design, f"has other rules for {design.inputs.game}" if differs else ""


def _objection(packed: bytes) -> str:
    with _unpacking:
        return _unpack(packed)[1]


def _play(packed: bytes, players: bytes, numbers: range, rules: str) -> bytes:
    from distributed import get_worker

    if objection := _objection(packed):  # One that joined late has not been asked yet.
        raise _refusal({str(get_worker().name): objection})
    trial = Trial(_unpack(packed)[0], *msgspec.msgpack.decode(players))
    return msgspec.msgpack.encode(play_batch(trial, numbers, rules))


def _refusal(objections: dict[str, str]) -> BadInput:
    cause = " ".join(f'The worker "{name}" {why}.' for name, why in objections.items())
    return BadInput(cause, fix="Install the same Warbench and game on every machine.")


class _Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._parcels: dict[bytes, bytes] = {}
        self.width = sum(client.nthreads().values())

    def start(self, job: Job) -> Callable[[], Batch]:
        trial, numbers, rules = job
        key = msgspec.json.encode(trial.design)
        if key not in self._parcels:
            self._parcels[key] = self._checked(pack(trial.design, rules))
        players = msgspec.msgpack.encode(msgspec.structs.astuple(trial)[1:])
        future = self._client.submit(_play, self._parcels[key], players, numbers, rules, pure=False)
        return partial(self._result, future)

    def _checked(self, packed: bytes) -> bytes:
        answers = self._client.run(_objection, packed, on_error="return")
        known = self._client.scheduler_info(n_workers=-1)["workers"]
        objections = {
            str(known[address]["name"]): why if isinstance(why, str) else f"cannot play ({why})"
            for address, why in answers.items()
            if why and address in known and not isinstance(why, OSError)
        }
        if objections:
            raise _refusal(objections)
        return packed

    @staticmethod
    def _result(future: Any) -> Batch:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        try:
            return msgspec.msgpack.decode(future.result(), type=Batch)
        except (CancelledError, KilledWorker, OSError) as error:
            raise WarbenchError("The cluster was lost. Run the same command to resume.") from error


@contextmanager
def open_cluster(address: str) -> Iterator[_Cluster]:
    try:
        import distributed
    except ImportError as error:
        fix = 'Install it with: pip install "warbench[cluster]"'
        raise BadInput("Playing on a cluster needs Dask.", fix=fix) from error
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        fix = "Start one with `dask scheduler`, and use the address that it prints."
        raise BadInput(f"No Dask scheduler answers at {address}.", fix=fix) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except TimeoutError as error:
            fix = f"Start some with `dask worker {address}`."
            raise BadInput(f"The scheduler at {address} has no workers.", fix=fix) from error
        yield _Cluster(client)
