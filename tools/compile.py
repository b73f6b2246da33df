"""Makes a compiled copy of the package, to test or time without reinstalling.

    python tools/compile.py DIR --only sac
    PYTHONPATH=DIR warbench playtest sac/mirror

With --only, the games that are left out may not load in that copy. Running it again compiles
nothing unless a source has changed, and less if ccache is installed.
"""

from __future__ import annotations

import argparse
import os
import runpy
import shutil
import sys
import sysconfig
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src" / "warbench"


def main() -> None:
    games = sorted(path.parent.name for path in SOURCE.glob("games/*/__init__.py"))
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("dir", type=Path, help="the folder for the copy")
    parser.add_argument(
        "--only", nargs="*", choices=games, help="compile the engine, the bots and just these games"
    )
    parser.add_argument(
        "--quick", action="store_true", help="do not optimise: for tests, not for timing"
    )
    arguments = parser.parse_args()
    folder = arguments.dir.resolve()
    package, work = folder / "warbench", folder / ".build"
    if package.exists() and not work.exists():
        parser.error(f"{package} exists, and this tool did not make it")

    work.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(SOURCE, package, ignore=shutil.ignore_patterns("__pycache__"))
    if shutil.which("ccache") and (compiler := sysconfig.get_config_var("CC")):
        os.environ.setdefault("CC", f"ccache {compiler}")
        # mypyc dates its files a second ahead, which ccache takes for an edit in progress.
        os.environ.setdefault("CCACHE_SLOPPINESS", "include_file_mtime,include_file_ctime")
    build = runpy.run_path(str(ROOT / "setup.py"))
    start = time.monotonic()
    try:
        level = "0" if arguments.quick else build["OPTIMISATION"]
        build["compile_package"](package, work, arguments.only, level)
    except build["NotCompiled"] as failure:
        sys.exit(f"Not compiled: {failure.__cause__ or 'see the errors above'}.")
    count = len(build["modules_to_compile"](package, arguments.only))
    print(f"Compiled {count} modules in {time.monotonic() - start:.0f} s. Use PYTHONPATH={folder}")


if __name__ == "__main__":
    main()
