"""The build, and the choice between compiled modules and their sources."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module, metadata
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import warbench
from warbench import _build

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src" / "warbench"
INSTALLED = Path(warbench.__file__).parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
REPORT = "from warbench import _build; print(_build.why_pure())"
IMPORT = "from warbench.engine import rules; print(rules.RANGE)"


def python(folder, *arguments, **settings):
    environment = {**os.environ, "WARBENCH_PURE": "", "PYTHONPATH": str(folder), **settings}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def small_package(package):
    (package / "engine").mkdir(parents=True)
    shutil.copy(SOURCE / "_build.py", package)
    for name, text in {
        "__init__.py": "from warbench._build import choose_build\nchoose_build()\n",
        "errors.py": "",
        "engine/__init__.py": "",
        "engine/rules.py": "RANGE = 6\n",
        "engine/options.py": "# Not compiled: declarations.\n",
    }.items():
        (package / name).write_text(text, encoding="utf-8")
    return package


@pytest.fixture
def built(tmp_path):
    """A package that looks compiled. Its extension is empty, so loading that is an error."""
    package = small_package(tmp_path / "mes jeux é" / "warbench")
    (package / "engine" / f"rules{EXTENSION_SUFFIXES[0]}").touch()
    (package.parent / f"warbench__mypyc{EXTENSION_SUFFIXES[0]}").touch()
    _build.write_record(str(package))
    return package


def test_an_untouched_build_loads_its_extensions(built):
    result = python(built.parent, "-c", f"{REPORT}; {IMPORT}")
    assert result.stdout == "\n"
    assert "ImportError" in result.stderr


def test_the_sources_run_on_request(built):
    result = python(built.parent, "-c", f"{REPORT}; {IMPORT}", WARBENCH_PURE="1")
    assert result.stdout.endswith("because WARBENCH_PURE is set.\n6\n")


@pytest.mark.parametrize("name", ["engine/rules.py", "engine/options.py"])
def test_the_sources_run_once_one_is_edited(built, name):
    (built / name).write_text("RANGE = 6 # inches\n", encoding="utf-8")
    result = python(built.parent, "-c", f"{REPORT}; {IMPORT}")
    assert result.stdout.endswith(f"{name} has been edited since it was compiled.\n6\n")


def test_a_build_for_another_python_is_not_called_compiled(built):
    next(built.parent.glob("warbench__mypyc*")).unlink()
    assert "another version of Python" in python(built.parent, "-c", REPORT).stdout


@pytest.fixture
def project(tmp_path):
    pytest.importorskip("setuptools", minversion="77")
    pytest.importorskip("mypyc")
    small_package(tmp_path / "src" / "warbench")
    for name in ["setup.py", "pyproject.toml", "MANIFEST.in", "LICENSE", "README.md"]:
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


@pytest.mark.skipif(os.name == "nt", reason="setuptools ignores CC there")
def test_with_no_compiler_the_wheel_is_pure_and_says_why(project):
    (project / "build" / "lib" / "warbench").mkdir(parents=True)
    (project / "build" / "lib" / "warbench" / "deleted.py").touch()
    result = python(project, "setup.py", "build", "--build-lib=build/lib", CC="no-such-compiler")
    assert result.returncode == 0, result.stderr
    result = python(project / "build" / "lib", "-c", f"{REPORT}; {IMPORT}")
    assert "without a working C compiler" in result.stdout
    assert result.stdout.endswith("\n6\n")
    assert not (project / "build" / "lib" / "warbench" / "deleted.py").exists()


def test_which_modules_are_compiled(project):
    package = project / "src" / "warbench"
    for name in ["__init__", "a/__init__", "a/melee", "a/data/sample", "b/__init__", "b/race"]:
        (package / "games" / name).parent.mkdir(parents=True, exist_ok=True)
        (package / "games" / f"{name}.py").touch()
    code = (
        "import setup, pathlib\n"
        "for games in None, ['b']:\n"
        "    chosen = setup.modules_to_compile(pathlib.Path('src/warbench'), games)\n"
        "    print(*(path.stem for path in chosen))"
    )
    assert python(project, "-c", code).stdout == "rules melee race\nrules race\n"


@pytest.mark.skipif(not os.environ.get("WARBENCH_EXPECT_COMPILED"), reason="CI sets this")
def test_the_package_under_test_is_compiled_and_outside_the_checkout():
    assert _build.why_pure() == ""
    assert ROOT not in INSTALLED.parents
    extensions = list(INSTALLED.rglob(f"*{EXTENSION_SUFFIXES[0]}"))
    assert extensions
    for path in extensions:
        name = ".".join(path.relative_to(INSTALLED.parent).parts)
        module = import_module(name.removesuffix(EXTENSION_SUFFIXES[0]))
        assert Path(module.__file__) == path


def test_every_data_file_is_installed():
    files = [path for path in SOURCE.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    inside = [path.relative_to(SOURCE) for path in files if not path.name.startswith(".")]
    assert [path for path in inside if not (INSTALLED / path).exists()] == []


def with_their_dependencies(requirements):
    found, waiting = set(), list(requirements)
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        applies = not requirement.marker or requirement.marker.evaluate({"extra": ""})
        if applies and name not in found:
            found.add(name)
            waiting += metadata.requires(name) or []
    return found


def test_the_source_imports_only_what_an_install_brings():
    brought = with_their_dependencies(PROJECT["dependencies"]) | {"warbench", "dask", "distributed"}
    imported = set()
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers = metadata.packages_distributions()
    for name in imported - sys.stdlib_module_names - {"warbench", "_typeshed"}:
        assert brought & set(map(canonicalize_name, providers.get(name, []))), name


def test_every_requirement_is_pinned():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pinned = {canonicalize_name(Requirement(line).name) for line in lines if line[0] != "#"}
    for requirements in [PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()]:
        names = {canonicalize_name(Requirement(each).name) for each in requirements}
        assert names - pinned <= {"warbench", "setuptools"}
