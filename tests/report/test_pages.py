import csv
import shutil

import networkx as nx
import pytest
from playwright.sync_api import sync_playwright

from aci_ext import api, cli
from tests.mind.lives import SORT, live

MARKUP = "</script><img src=x onerror=alert(1)> $x_{$"
FORMULA = "=cmd|' /C calc'!A0"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    root = tmp_path_factory.mktemp("runs")
    say = [*SORT, {"who": FORMULA, "text": MARKUP}, {"who": MARKUP, "text": "Hit me with it."}]
    say.append({"who": FORMULA, "text": "The red cube belongs in the left bin."})
    table = {
        "objects": [{"colour": "red"}, {"colour": "blue"}],
        "say": say,
        "goal": [{"when": {"colour": "red"}, "to": "left_bin"}, {"when": {}, "to": "right_bin"}],
    }
    live(root / "<b>abstract", "episodes=8", **table)
    scenario = root / "<b>abstract.yaml"
    api.run(f"scenario={scenario}", "episodes=2", "device=cpu", f"out={root / '=physics'}")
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

    def opened(*arguments, out):
        assert cli.main(["report", *map(str, arguments), "--out", str(out)]) == 0
        page.goto((out / "report.html").as_uri())
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        return page

    yield opened
    page.close()
    assert not troubles


def formulas(folder):
    cells = [
        cell
        for path in folder.rglob("*.csv")
        for row in csv.reader(path.read_text(encoding="utf-8").splitlines())
        for cell in row
    ]
    assert cells
    return [cell for cell in cells if cell.startswith(("=", "@"))]


def test_a_runs_page_works_offline_and_users_text_stays_text(runs, visit, tmp_path):
    page = visit(runs[0], out=tmp_path)
    assert MARKUP in page.text_content("main")
    assert not page.query_selector("img[src=x]")
    timeline = page.locator("#timeline")
    first = timeline.inner_text()
    assert "utility" in first
    assert timeline.locator("img.view").count() == 1
    timeline.get_by_role("button", name="Previous").click()
    assert timeline.inner_text() != first
    graph = page.locator("#graph")
    before = graph.inner_text()
    graph.locator("circle").last.dispatch_event("click")
    assert graph.inner_text() != before


def test_runs_are_compared_and_each_figure_is_exported_with_its_data(runs, visit, tmp_path):
    page = visit(*runs, out=tmp_path)
    assert "<b>abstract" in page.text_content("main")
    figures = list((tmp_path / "figures").glob("*.svg"))
    assert figures
    for figure in figures:
        assert figure.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
        assert figure.with_suffix(".csv").stat().st_size
    assert not formulas(tmp_path)


def test_a_studys_page_has_its_verdicts(visit, tmp_path):
    keys = ["modules=[efe]", "seeds=2", "episodes=2", "workers=1", f"out={tmp_path / 'study'}"]
    assert cli.main(["ablate", *keys]) == 0
    page = visit(tmp_path / "study", out=tmp_path / "page")
    assert page.locator(".verdict").count() == 1


def test_the_graph_is_exported_whole_and_inert(runs, tmp_path):
    targets = [f"--export={tmp_path / name}" for name in ("graph.graphml", "graph.csv")]
    assert cli.main(["inspect", str(runs[1]), *targets]) == 0
    graph = nx.read_graphml(tmp_path / "graph.graphml")
    with (tmp_path / "graph.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert {row["id"] for row in rows} == set(graph)
    assert any(row["text"].startswith(f"'{FORMULA}") for row in rows)
    assert not formulas(tmp_path)
