"""Each decision on the page, against its own record in the trace."""

import pytest

from aci_ext.report.folder import RunFolder
from tests.mind.lives import live
from tests.support import ROOT

BLOCKS = ROOT / "examples/pddl/blocks"
KEYS = {
    "sorting": ["episodes=6"],
    "plans": ["sim=pddl", f"domain={BLOCKS}/domain.pddl", f"problems={BLOCKS}", "episodes=2"],
    "workshop": ["scenario=locks", "episodes=1"],
    "baseline": ["agent=tabular", "episodes=3"],
    "refusals": ["scenario=hazard", "episodes=2"],
}
READ_ALL = """buttons => buttons.map(button => {
  button.click();
  const all = query => [...document.querySelectorAll("#timeline " + query)];
  const texts = query => all(query).map(each => each.textContent);
  return {
    moment: texts(".moment")[0], title: texts("h3")[0], why: texts(".why")[0],
    outcome: texts(".outcome")[0], evidence: texts(".evidence li"), plan: texts(".plan b"),
    fates: texts(".plan .fate"), candidates: texts(".candidates td:first-child"),
    worths: texts(".candidates .worth"), facts: texts(".facts li"), tags: texts(".tag.chosen"),
    rings: all(".ring").map(ring => parseFloat(ring.style.left)), halos: all(".halo").length,
    lefts: Object.fromEntries(all("rect.place").map(e => [e.textContent, e.x.baseVal.value])),
    picture: all(".view")[0]?.src.length,
  };
})"""


def shown_and_traced(visit, folder, out):
    """Each decision's page, its record, and the records up to its episode's next decision."""
    shown = visit(folder, out=out).eval_on_selector_all(".strip button", READ_ALL)
    records = list(RunFolder(folder).trace())
    starts = [n for n, record in enumerate(records) if "decision" in record or "act" in record]
    assert len(shown) == len(starts) > 3
    decisions = []
    for page, start, end in zip(shown, starts, [*starts[1:], len(records)], strict=True):
        record, *later = records[start : end + 1]
        decisions.append((page, record, [r for r in later if r["episode"] == record["episode"]]))
    return decisions


def compare(page, record, later):
    assert page["moment"].startswith(f"Episode {record['episode']} · ")
    assert float(page["moment"].split()[3]) == pytest.approx(record["time"], abs=0.051)
    seen = record["seen"]
    facts = [f"{name}({', '.join(terms)})" for name, *terms in seen["facts"]]
    assert page["facts"][: len(facts)] == facts
    assert len(page["facts"]) == len(facts) + len(seen["things"])
    marked = [t for t in seen["things"] if t["id"] in seen["concerned"] and "position" in t]
    assert page["halos"] == len(marked)
    for verdict in (each for r in later for each in r.get("feedback", ())):
        assert ("accepted it" if verdict["accepted"] else "rejected it") in page["outcome"]
        assert record["belongs"].replace("_", " ") in page["outcome"]
        false = verdict["accepted"] != (verdict["place"] == record["belongs"])
        assert ("verdict was false" in page["outcome"]) == false
    if decision := record.get("decision"):
        winner = decision["options"][0]
        assert page["title"] == winner["text"]
        assert decision["why"] in page["why"] or "refused" in page["why"]
        assert "+0.00" not in page["why"]
        assert page["plan"] == [step["text"] for step in decision["plan"]]
        cited = [name + record["memories"].get(name, "") for name in winner["evidence"]]
        assert page["evidence"][: len(cited)] == cited
        for text, worth in zip(page["candidates"], page["worths"], strict=True):
            scores = [option["score"] for option in decision["options"] if option["text"] == text]
            assert min(abs(score - float(worth)) for score in scores) < 0.0051


@pytest.mark.parametrize("kind", KEYS)
def test_each_decision_shows_its_own_record(visit, tmp_path, kind):
    decisions = shown_and_traced(visit, live(tmp_path / "run", *KEYS[kind]).path, tmp_path)
    for each in decisions:
        compare(*each)
    pages = [page for page, _, _ in decisions]
    if kind == "sorting":
        for page in (page for page in pages if page["title"].startswith("move")):
            thing = page["title"].partition(" to the ")[0]
            assert f"'{thing} to the " in page["why"]
            assert len({text for text in page["candidates"] if text.startswith(thing)}) == 3
        wordings = {text for page in pages for text in page["evidence"] if text[0] == "b"}
        assert len({text[:9] for text in wordings}) < len(wordings)  # a belief, as it changed
    elif kind in ("plans", "workshop"):
        assert max(page["fates"].count("done") for page in pages) > 2 * (kind == "plans")
        for page, _, later in decisions:
            failed = any(o["status"] == "failed" for r in later for o in r.get("outcomes", ()))
            assert (page["fates"][:1] == ["broke here: failed"]) == (failed and bool(page["plan"]))
    elif kind == "baseline":
        for page, record, _ in decisions:
            assert page["title"].endswith(record["act"]["place"].replace("_", " "))
    else:
        refusals = [a for a in RunFolder(tmp_path / "run").audit if a["step"] == "refusal"]
        assert refusals
        assert [page["why"] for page in pages if "refused" in page["why"]] == [
            f"It refused, because {each['constraint']}." for each in refusals
        ]


def test_in_physics_each_has_the_latest_picture_with_the_thing_and_the_place_marked(
    visit, runs, tmp_path
):
    decisions, moved = shown_and_traced(visit, runs[0], tmp_path), {}
    for page, record, later in decisions:
        compare(page, record, later)
        assert record["seen"]["pictured_at"] > moved.get(record["episode"], -1) and page["picture"]
        if record["act"]["skill"] == "move":
            moved[record["episode"]] = record["time"]
        assert page["rings"] == [pytest.approx(100 * record["seen"]["things"][0]["pixel"][0])]
        assert page["lefts"]["left bin"] < page["lefts"]["middle bin"] < page["lefts"]["right bin"]
        place = record["act"]["place"]
        assert page["tags"] == ([place.replace("_", " ")] if place else [])
    assert len({record["frame"] for _, record, _ in decisions}) > 2
