"""Runs Warbench from this folder, installing it first if need be.

    python run.py playtest mac-attack/ruins    any warbench command
    python run.py test                         the tests; further arguments go to pytest

It needs only Python 3.11 or later, or uv (`uv run run.py ...`). It installs into .venv, or into
WARBENCH_VENV if that is set.
"""

# /// script
# requires-python = ">=3.11"
# ///

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("WARBENCH_VENV") or ROOT / ".venv").resolve()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
WHEELS = ROOT / "wheels"  # a ready-made download has them, for computers with no compiler
UV = os.environ.get("UV")  # uv's own path, when it is uv that started us


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)  # stdout is left for the command's own output


def fingerprint(*paths: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(paths):
        digest.update(os.fsencode(path.relative_to(ROOT)) + b"\0" + path.read_bytes() + b"\0")
    return digest.hexdigest()


def sources() -> list[Path]:
    return [
        path
        for path in (ROOT / "src" / "warbench").rglob("*")
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith(".")
    ]


def installed(part: str) -> str:
    """The fingerprint of what was last installed for this part."""
    stamp = VENV / f"warbench-{part}.txt"
    return stamp.read_text(encoding="utf-8") if stamp.exists() else ""


@contextlib.contextmanager
def installing(part: str, stamp: str) -> Iterator[None]:
    record = VENV / f"warbench-{part}.txt"
    record.unlink(missing_ok=True)  # an interrupted install must not count as the old one
    yield
    record.write_text(stamp, encoding="utf-8")


def try_install(*arguments: str, errors: int | None = None) -> bool:
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    command = [UV, "pip", "install", "--python", str(PYTHON)] if UV else pip
    command += ["--quiet", *arguments]
    return not subprocess.call(command, cwd=ROOT, stdout=sys.stderr, stderr=errors)


def install(*arguments: str) -> None:
    if not try_install(*arguments):
        sys.exit("The install failed, for the reason above. It needs an internet connection.")


def has_its_python() -> bool:
    """An environment stops working when the Python that made it is removed, or moved."""
    settings = VENV / "pyvenv.cfg"
    if not (PYTHON.exists() and settings.exists()):
        return False
    homes = re.findall(r"^home = (.+)", settings.read_text(encoding="utf-8"), re.MULTILINE)
    return all(Path(home).exists() for home in homes)


def make_environment() -> None:
    if has_its_python() and installed("environment"):
        return
    if VENV.exists() and any(VENV.iterdir()) and not (VENV / "pyvenv.cfg").exists():
        sys.exit(f"{VENV} is not a virtual environment. Move it, or set WARBENCH_VENV.")
    say(f"Setting up in {VENV}. This takes a few minutes, the first time only.")
    clear = [] if has_its_python() else ["--clear"]
    if subprocess.call([sys.executable, "-m", "venv", *clear, str(VENV)], stdout=sys.stderr):
        fix = " On Debian or Ubuntu, install python3-venv." if sys.platform == "linux" else ""
        sys.exit(f"Python could not make an environment.{fix}")
    (VENV / "warbench-environment.txt").write_text(sys.version, encoding="utf-8")


def install_libraries(part: str) -> None:
    """Install what Warbench needs (`libraries`), or what its tests need (`test`)."""
    stamp = fingerprint(ROOT / "pyproject.toml", ROOT / "constraints.txt")
    if installed(part) != stamp:
        import tomllib

        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        needed = project["optional-dependencies"].get(part, project["dependencies"])
        say("Installing the test tools..." if part == "test" else "Installing libraries...")
        with installing(part, stamp):
            install("--constraint", "constraints.txt", *needed)


def is_current(wheel: Path) -> bool:
    """Whether a wheel holds the very files that are in src, which the user may have edited."""
    with zipfile.ZipFile(wheel) as archive:
        packed = {entry.filename: entry.CRC for entry in archive.infolist()}
    return all(
        packed.get(path.relative_to(ROOT / "src").as_posix()) == zlib.crc32(path.read_bytes())
        for path in sources()
    )


def install_wheel() -> bool:
    """The installer refuses those that are for another system, or another Python."""
    anew = ["--no-deps", "--force-reinstall", "--no-index"]
    return any(
        is_current(wheel) and try_install(*anew, f"wheels/{wheel.name}", errors=subprocess.DEVNULL)
        for wheel in sorted(WHEELS.glob("warbench-*.whl"))
    )


def install_warbench() -> None:
    stamp = fingerprint(ROOT / "pyproject.toml", ROOT / "setup.py", *sources())
    is_pure = os.environ.get("WARBENCH_PURE", "0") not in ("", "0")
    wanted = f"{stamp} pure" if is_pure else stamp
    if installed("package") in (stamp, wanted):  # a compiled install can run pure too
        return
    with installing("package", wanted):
        say("Installing Warbench...")
        if not install_wheel():
            if not is_pure:
                say("With a C compiler this takes a few minutes, and makes it much faster.")
            install("--no-deps", "--force-reinstall", ".")
    report = "from warbench._build import why_pure; print(why_pure() or 'Ready.')"
    subprocess.call([str(PYTHON), "-P", "-c", report], stdout=sys.stderr)


def hand_over(arguments: list[str]) -> int:
    """Run the environment's Python, leaving Ctrl-C for it to answer."""
    command = [str(PYTHON), "-P", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)
    process = subprocess.Popen(command)
    while True:
        with contextlib.suppress(KeyboardInterrupt):
            return process.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (an older Python may be the one that starts us)
        sys.exit(f"Warbench needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    make_environment()
    install_libraries("libraries")
    install_warbench()
    if arguments[:1] != ["test"]:
        return hand_over(["-m", "warbench", *arguments])
    install_libraries("test")
    os.chdir(ROOT)
    return hand_over(["-m", "pytest", "--numprocesses=logical", *arguments[1:]])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command again to carry on.")
