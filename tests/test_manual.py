"""The manual's links lead somewhere, and its commands are accepted as they are shown."""

import re
import shlex
from pathlib import Path

import pytest

from warbench.lab.runs import Runner

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXPERIMENT = re.compile(
    r"(?:^\$ |^|`)warbench ((?:playtest|compare|sweep|ladder|balance) [^`\n]+)", re.M
)
BUILT_IN = re.compile(r"\w+ (mac-attack|sac|machinas|squad-war|engine-war|hand-games)\b")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


class Begun(BaseException):
    """Every input has been checked by the time that the first game is played."""


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_experiments_on_built_in_games_are_accepted(page, warbench_command, monkeypatch):
    def begin(*_):
        raise Begun

    monkeypatch.setattr(Runner, "play", begin)
    text = page.read_text(encoding="utf-8").replace("\\\n", " ")
    for command in filter(BUILT_IN.match, EXPERIMENT.findall(text)):
        words = shlex.split(command.replace("examples/", f"{ROOT.as_posix()}/examples/"), True)
        if "--cluster" not in words and not re.search(r"\.(csv|txt|toml|py)\b", command):
            with pytest.raises(Begun):
                pytest.fail(f"{command}: {warbench_command(*words).err}")
