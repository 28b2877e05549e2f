import re

import pytest
from typer.main import get_command

from scenedet.cli.commands import app
from tests.conftest import ROOT


def test_the_manual_has_exactly_the_commands_options():
    commands = get_command(app).commands.values()
    parameters = [parameter for command in commands for parameter in command.params]
    options = {o for p in parameters for o in (*p.opts, *p.secondary_opts) if o.startswith("--")}
    manual = "".join((ROOT / "docs" / name).read_text() for name in ("detection.md", "exports.md"))
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", manual)) == options


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
