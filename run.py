"""Runs Warbench from this folder, installing it first if need be.

    python run.py playtest mac-attack/ruins    any warbench command
    python run.py test                         the tests; further arguments go to pytest

It needs only Python 3.11 or later. It installs into .venv, or into WARBENCH_VENV if that is set.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("WARBENCH_VENV") or ROOT / ".venv").resolve()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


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


def install(part: str, stamp: str, arguments: list[str]) -> None:
    record = VENV / f"warbench-{part}.txt"
    record.unlink(missing_ok=True)  # an interrupted install must not count as the old one
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, *arguments], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed; pip's message is above. It needs an internet connection.")
    record.write_text(stamp, encoding="utf-8")


def make_environment() -> None:
    if PYTHON.exists() and installed("environment"):
        return
    if VENV.exists() and any(VENV.iterdir()) and not (VENV / "pyvenv.cfg").exists():
        sys.exit(f"{VENV} is not a virtual environment. Move it, or set WARBENCH_VENV.")
    say(f"Setting up in {VENV}. This takes a few minutes, the first time only.")
    # An environment whose Python has since been removed can only be made again.
    clear = [] if PYTHON.exists() else ["--clear"]
    if subprocess.call([sys.executable, "-m", "venv", *clear, str(VENV)], stdout=sys.stderr):
        sys.exit("Python could not make an environment. On Debian or Ubuntu, install python3-venv.")
    (VENV / "warbench-environment.txt").write_text(sys.version, encoding="utf-8")


def install_libraries(part: str) -> None:
    """Install what Warbench needs (`libraries`), or what its tests need (`test`)."""
    stamp = fingerprint(ROOT / "pyproject.toml", ROOT / "constraints.txt")
    if installed(part) != stamp:
        import tomllib

        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        needed = project["optional-dependencies"].get(part, project["dependencies"])
        say("Installing the test tools..." if part == "test" else "Installing libraries...")
        install(part, stamp, ["--constraint", "constraints.txt", *needed])


def install_warbench() -> None:
    stamp = fingerprint(ROOT / "pyproject.toml", ROOT / "setup.py", *sources())
    is_pure = os.environ.get("WARBENCH_PURE", "0") not in ("", "0")
    wanted = f"{stamp} pure" if is_pure else stamp
    if installed("package") in (stamp, wanted):  # a compiled install can run pure too
        return
    if is_pure:
        say("Installing Warbench...")
    else:
        say("Compiling Warbench, which can take three minutes (WARBENCH_PURE=1 skips this)...")
    install("package", wanted, ["--no-deps", "--force-reinstall", "."])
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
