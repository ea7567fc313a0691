import re
import shlex

from aci_ext import cli
from aci_ext.report.folder import RunFolder
from tests.support import ROOT


def test_the_tutorial_does_what_it_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    text = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", text, re.S):
        if kind == "yaml":
            (tmp_path / block.split()[1]).write_text(block)
            continue
        for program, *arguments in map(shlex.split, block.splitlines()):
            assert program == "scripts/aci"
            assert cli.main(arguments) == 0, capsys.readouterr().err

    for path in re.findall(r"`(outputs/\S+)`", text):
        assert (tmp_path / path).is_file()
    assert "cube is accepted in the left bin" in capsys.readouterr().out
    assert "It learned the task by episode" in (tmp_path / "outputs/mine/report.html").read_text()
    assert RunFolder("outputs/arm").rows[0]["success"]
    assert "paired difference" in (tmp_path / "outputs/grid/report.html").read_text()
