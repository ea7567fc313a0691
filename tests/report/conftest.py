import shutil

import pytest
from playwright.sync_api import sync_playwright

from aci_ext import api, cli
from aci_ext.report.page import run_document
from tests.mind.lives import SORT, live
from tests.report.hostile import FORMULA, MARKUP


@pytest.fixture(scope="session")
def runs(tmp_path_factory):
    root = tmp_path_factory.mktemp("runs")
    say = [*SORT, {"who": FORMULA, "text": MARKUP}, {"who": MARKUP, "text": "What is 2 + 2?"}]
    say.append({"who": FORMULA, "text": "The red cube belongs in the left bin."})
    say.append({"who": "operator", "text": "Carry on.", "at": 1})  # markup makes it hold still
    table = {
        "objects": [{"colour": "red"}, {"colour": "blue"}],
        "say": say,
        "goal": [{"when": {"colour": "red"}, "to": "left_bin"}, {"when": {}, "to": "right_bin"}],
    }
    live(root / "<b>abstract", "episodes=8", **table)
    scenario = root / "<b>abstract.yaml"
    api.run(f"scenario={scenario}", "episodes=2", "device=cpu", f"out={root / '=physics'}")
    assert all(row["moved"] for row in api.RunFolder(root / "=physics").rows)
    return root / "=physics", root / "<b>abstract"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens a report, and fails the test on any console error, dialog or network request."""
    page, troubles = browser.new_page(), []
    page.on("console", lambda line: line.type == "error" and troubles.append(line.text))
    page.on("pageerror", troubles.append)
    page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or troubles.append(r.url))

    def opened(*arguments, out, figures=False):
        if figures:
            assert cli.main(["report", *map(str, arguments), "--out", str(out)]) == 0
        else:
            run_document(*arguments).write(out / "report.html")
        page.goto((out / "report.html").as_uri())
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        return page

    yield opened
    page.close()
    assert not troubles
