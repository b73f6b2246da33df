"""Installs the last commit in every way that we offer, and checks that all play the same games.

    python tools/installs.py python3.11 python3.13

Each Python installs from a compiled wheel, and with no compiler from an sdist and from a git URL.
Compiling takes minutes, so the Pythons take turns at building their wheel from the sdist and from
the git URL; with --all, each also installs straight from both with a compiler. The last Python's
wheel then goes into a ready-made download, for the launcher to set up if uv is on the PATH.

Every install is outside the checkout, under a path with spaces and accents, and smoke.py tries it
in a Latin-1 locale, with its pages in Chromium. It needs Linux, git, `localedef` and the dev extra.
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import smoke
from smoke import AWKWARD, ROOT, Failed, Install, expect, python_in

NO_COMPILER = {"CC": "no-such-compiler"}
LATIN_1 = "fr_FR.ISO-8859-1"


def run(*command: str | Path, cwd: Path | None = None, **variables: str) -> str:
    environment = os.environ | variables
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    expect(not done.returncode, f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


class Matrix:
    def __init__(self, scratch: Path, chromium: str) -> None:
        self._folder, self._chromium = scratch / AWKWARD, chromium
        self.has_failed = False
        self._numbers = count(1)
        self._first: dict[str, str] = {}
        self._clone = self._folder / "clone"
        run("git", "clone", "--quiet", ROOT, self._clone)
        build = "import sys, setuptools.build_meta as build; build.build_sdist(sys.argv[1])"
        run(sys.executable, "-c", build, self._folder, cwd=self._clone)
        sdist = next(self._folder.glob("*.tar.gz"))
        self.sources = {"sdist": str(sdist), "git URL": f"git+{self._clone.as_uri()}"}
        run("localedef", "-i", "fr_FR", "-f", "ISO-8859-1", scratch / LATIN_1)
        self._locale = {"LOCPATH": str(scratch), "LC_ALL": LATIN_1, "PYTHONUTF8": "0"}

    def try_python(self, base: str, built_from: str, is_thorough: bool) -> Path:
        """Returns its compiled wheel."""
        version = run(base, "--version")
        home = self._folder / version
        run(base, "-m", "venv", home / "venv")
        python = python_in(home / "venv")
        pip = [python, "-m", "pip", "--disable-pip-version-check"]
        run(*pip, "wheel", "--no-deps", "--wheel-dir", home, self.sources[built_from])
        wheel = next(home.glob("*.whl"))
        for way, source, variables, is_compiled in self._ways(wheel, built_from, is_thorough):
            run(*pip, "uninstall", "--yes", "warbench")
            pinned = ["--constraint", self._clone / "constraints.txt"]
            run(*pip, "install", "--no-cache-dir", "--no-compile", *pinned, source, **variables)
            self._try(f"{version}, {way}", python, is_compiled, self._locale)
        return wheel

    def _ways(
        self, wheel: Path, built_from: str, is_thorough: bool
    ) -> Iterator[tuple[str, str, dict[str, str], bool]]:
        yield f"wheel compiled from the {built_from}", str(wheel), NO_COMPILER, True
        for name, source in self.sources.items():
            yield f"{name}, no compiler", source, NO_COMPILER, False
            if is_thorough:
                yield f"{name}, with a compiler", source, {}, True

    def try_launcher(self, base: str, wheel: Path) -> None:
        download = self._folder / "download"
        run("git", "clone", "--quiet", self._clone, download)
        (download / "wheels").mkdir()
        shutil.copy(wheel, download / "wheels")
        path = os.pathsep.join([str(Path(shutil.which(base) or base).parent), os.environ["PATH"]])
        variables = NO_COMPILER | {"PATH": path, "UV_PYTHON_DOWNLOADS": "never"}
        launcher, python = download / "Start Warbench.command", python_in(download / ".venv")
        self._try("Launcher, ready-made download", python, True, variables, launcher)

    def _try(
        self,
        name: str,
        python: Path,
        is_compiled: bool,
        variables: dict[str, str],
        launcher: Path | None = None,
    ) -> None:
        folder = self._folder / f"try {next(self._numbers)}"
        install = Install(python, folder, os.environ | variables)
        try:
            if not launcher:
                encoding = install.run("-c", "import locale; print(locale.getencoding())")
                expect(b"8859" in encoding, "The Latin-1 locale did not take effect.")
            digests = smoke.try_install(install, is_compiled, launcher, self._chromium)
            self._first = self._first or digests
            different = ", ".join(dict(digests.items() ^ self._first.items()))
            expect(not different, f"These differ from the first install's: {different}")
            verdict = (
                f"works, {'compiled' if is_compiled else 'pure'}; {len(digests)} digests agree"
            )
        except (Failed, OSError) as failure:
            self.has_failed, verdict = True, f"FAILED. {failure}"
        print(f"{name}: {verdict}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("pythons", nargs="+", metavar="PYTHON", help="put 3.13 last")
    parser.add_argument("--all", action="store_true", help="compile three times for each Python")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="work in this new folder")
    arguments = parser.parse_args()
    chromium = shutil.which("chromium") or parser.error("chromium is not on the PATH")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            matrix = Matrix(Path(arguments.keep or scratch).resolve(), chromium)
            for number, base in enumerate(arguments.pythons):
                wheel = matrix.try_python(base, list(matrix.sources)[number % 2], arguments.all)
            if shutil.which("uv") and "cp313" in wheel.name:
                matrix.try_launcher(base, wheel)
            else:
                print("The launcher was not tried: it needs uv, and Python 3.13 last.")
        except Failed as failure:
            sys.exit(f"Failed: {failure}")
    sys.exit(matrix.has_failed)


if __name__ == "__main__":
    main()
