import csv

import networkx as nx
import pytest
from playwright.sync_api import expect

from aci_ext import cli
from tests.report.hostile import FORMULA, MARKUP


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
    assert "why not" in first
    assert timeline.locator("img.view").count() == 1
    timeline.get_by_role("button", name="Previous").click()
    assert timeline.inner_text() != first
    graph = page.locator("#graph")
    before = graph.inner_text()
    graph.locator("circle").last.dispatch_event("click")
    expect(graph).not_to_have_text(before, use_inner_text=True)


def test_runs_are_compared_and_each_figure_is_exported_with_its_data(runs, visit, tmp_path):
    page = visit(*runs, out=tmp_path, figures=True)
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
    page = visit(tmp_path / "study", out=tmp_path / "page", figures=True)
    page.set_viewport_size({"width": 700, "height": 900})
    verdict = page.locator(".verdict").bounding_box()
    assert verdict["x"] + verdict["width"] < 700
    assert "efe (expected free energy)" in page.text_content("main")


def test_the_graph_is_exported_whole_and_inert(runs, tmp_path):
    targets = [f"--export={tmp_path / name}" for name in ("graph.graphml", "graph.csv")]
    assert cli.main(["inspect", str(runs[1]), *targets]) == 0
    graph = nx.read_graphml(tmp_path / "graph.graphml")
    with (tmp_path / "graph.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert {row["id"] for row in rows} == set(graph)
    assert any(row["text"].startswith(f"'{FORMULA}") for row in rows)
    assert not formulas(tmp_path)


def test_the_page_works_by_keyboard_and_back_returns_from_a_memory(runs, visit, tmp_path):
    page = visit(runs[1], out=tmp_path)
    moment = page.locator("#timeline .moment")
    last = moment.inner_text()
    page.get_by_role("link", name="Decisions").click()
    page.keyboard.press("ArrowLeft")
    before = moment.inner_text()
    assert before != last

    link = page.locator("#timeline a.id").first
    name = link.inner_text()
    link.press("Enter")
    expect(page.locator("#graph .note")).to_contain_text(f"{name} ")
    expect(page.locator("#graph")).to_be_in_viewport()
    page.get_by_label("Search").fill("LEFT red")
    page.keyboard.press("ArrowLeft")
    found = page.locator("#graph li").all_inner_texts()
    assert found and all("red" in text and "left" in text for text in found)
    assert page.locator("#graph line.directed").count()
    page.go_back()
    expect(moment).to_be_in_viewport()
    assert moment.inner_text() == before


@pytest.mark.parametrize("width", [1280, 700])
def test_nothing_is_cut_off(runs, visit, tmp_path, width):
    page = visit(runs[0], out=tmp_path)
    page.set_viewport_size({"width": width, "height": 900})
    page.locator(".sums summary").click()
    cut = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.className)"
    assert page.eval_on_selector_all("html, nav div, .candidates", cut) == []
    if width > 1000:
        assert page.eval_on_selector_all(".parts", cut) == []
    else:  # the table of parts keeps the arrow keys for itself
        page.add_style_tag(content=".parts table { min-width: 900px }")
        before = page.inner_text(".moment")
        page.locator(".parts").press("ArrowLeft")
        assert page.inner_text(".moment") == before
    terms = set(page.locator("section:last-of-type td:first-child").all_inner_texts())
    assert set(page.locator(".parts th").all_inner_texts()) - terms == {"candidate"}
