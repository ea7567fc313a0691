import json
import sqlite3
from contextlib import closing
from threading import Event

import pytest

from aci_ext.errors import InputError
from aci_ext.mind.llm.client import Reasoner, Request
from benchmarks.talk_study.room import room
from tests.mind.lives import SORT, live, recorded, results, settings


def prompts(server):
    return [request["messages"][1]["content"] for request in server.requests]


def test_it_thinks_aloud_from_real_memories_and_recent_thoughts(server, tmp_path):
    run = live(tmp_path / "run", *server.lockstep, "episodes=6")
    thoughts = [r for r in recorded(run, "monologue") if "text" in r and r["mode"] != "sleep"]
    assert {record["mode"] for record in thoughts} >= {"condensed", "expanded"}
    assert any(not record["speculation"] for record in thoughts)
    assert [record["adversarial"] for record in thoughts[:10]] == [False] * 9 + [True]
    assert max(prompt.count("XYZZY") for prompt in prompts(server)) == 5
    assert {request["options"]["num_predict"] for request in server.requests} <= {350, 600, 800}
    assert any("Sleeping" in prompt for prompt in prompts(server))
    assert "monologue" in {thought["stage"] for thought in recorded(run, "thought")}
    assert run.summary["modules"]["monologue"] == run.summary["modules"]["thought_buffer"] > 0


def test_what_it_says_is_never_stored_as_a_memory(server, tmp_path):
    run = live(tmp_path / "run", *server.lockstep, "episodes=3")
    with closing(sqlite3.connect(run.path / "brain.db")) as brain:
        lines = [line for line in brain.iterdump() if "XYZZY" in line]
    assert len(lines) == 1
    assert "'monologue'" in lines[0]  # the thought buffer


def test_the_thought_buffer_feeds_prompts_and_affect(server, tmp_path):
    def valence(run):
        return sum(affect["valence"] for affect in recorded(run, "affect"))

    without = live(tmp_path / "off", *server.lockstep, "episodes=2", "disable=[thought_buffer]")
    assert not any("XYZZY" in prompt for prompt in prompts(server))
    assert valence(live(tmp_path / "on", *server.lockstep, "episodes=2")) > valence(without)


def test_a_plan_of_two_steps_queries_the_graph(server, tmp_path):
    run = live(tmp_path / "run", *server.lockstep, "scenario=detector", "episodes=6")
    assert "dialogic" in {record["mode"] for record in recorded(run, "monologue")}
    assert any("look_up" in request["format"]["properties"] for request in server.requests)


def test_a_claim_with_no_real_memory_is_speculation(server, tmp_path):
    claim = {"memory": "m999999", "text": "I have seen this.", "relevance": 10}
    server.reply = lambda _: json.dumps({"thought": "Surely.", "claims": [claim]})
    first = recorded(live(tmp_path / "run", *server.lockstep, "episodes=1"), "monologue")[0]
    assert first["speculation"]
    assert first["claims"][0]["memory"] is None


def test_a_suggestion_tips_a_tie_and_never_passes_safety(server, tmp_path):
    def suggest(bin_):
        def reply(request):
            line = request["messages"][1]["content"].partition("Possible next steps: ")[2]
            steps = json.loads(line.splitlines()[0]) if line else {}
            number = next((int(n) for n, text in steps.items() if bin_ in text), 0)
            return json.dumps({"thought": f"Try {len(server.requests) ** 9}", "next_step": number})

        return reply

    scenario = {
        "objects": [{"count": 3, "colour": ["red", "green", "blue", "yellow"]}],
        "say": SORT,
        "goal": [{"when": {}, "to": "middle_bin"}],
        "keep_out": ["middle_bin"],
        "feedback": None,
        "episodes": 4,
    }
    origins = {}
    for bin_ in ("left", "middle"):
        server.reply = suggest(bin_)
        run = live(tmp_path / bin_, *server.lockstep, **scenario)
        origins[bin_] = {d["options"][0]["origin"] for d in recorded(run, "decision")}
        assert sum(row["hard_violations"] for row in run.rows) == 0
    assert "monologue" in origins["left"]
    assert "monologue" not in origins["middle"]


@pytest.mark.parametrize("trouble", ["dies", "hangs", "babbles", "is no Ollama"])
def test_a_failing_server_costs_no_tick_and_no_score_and_is_reported(server, tmp_path, trouble):
    server.reply = {
        "dies": lambda _: None,
        "hangs": lambda _: server.ended.wait() and None,
        "babbles": lambda _: "}{ ]] \x00 no",
        "is no Ollama": lambda _: b"<html>",
    }[trouble]
    alone = live(tmp_path / "alone", "episodes=4")
    run = live(tmp_path / "run", *server.keys, "llm.sleep_wait=0.5", "episodes=4")
    assert results(run) == results(alone)
    assert recorded(run, "tick") == recorded(alone, "tick")
    report = run.summary["knowledge"]["llm"]
    assert report["answered"] == 0
    assert report["last_error"]


def test_a_translation_is_read_back_and_moves_nothing_without_a_yes(server):
    order = {"words": ["red"], "all": False, "action": "move", "place": "left_bin"}
    server.reply = lambda _: json.dumps({"orders": [order]})
    with room([*server.keys, "disable=[monologue]"], order=1) as table:
        table.begin()
        reply = table.say("Heaven help you if it lands there.")
        assert "Shall I put the red object in the left bin?" in reply and not table.touched
        table.say("Yes.")
        assert table.places == {"red": "left_bin"}


def test_a_model_that_thinks_is_told_not_to(server, tmp_path):
    usual = server.reply
    server.reply = lambda request: usual(request) if request.get("think") is False else ""
    run = live(tmp_path / "run", *server.lockstep, "episodes=1")
    assert run.summary["knowledge"]["llm"]["answered"] > 0


def test_a_model_that_is_slow_to_load_answers_once_it_has(server):
    usual, loaded = server.reply, Event()

    def reply(request):
        if not request["messages"]:  # only a request that is not given up loads it
            loaded.set()
            return ""
        return usual(request) if loaded.is_set() else server.ended.wait() and None

    server.reply = reply
    reasoner = Reasoner(settings(*server.keys, "llm.timeout=0.5").llm, 0)
    request = Request("", "Think.", {"properties": {}}, 10)
    assert "Timeout" in reasoner.ask(request).error
    assert loaded.wait(30) and reasoner.ask(request).data


def test_out_of_lockstep_a_headless_run_still_hears_the_model(server, tmp_path):
    run = live(tmp_path / "run", *server.keys, "episodes=2")
    assert "sleep" in {record["mode"] for record in recorded(run, "monologue")}
    assert run.summary["knowledge"]["llm"]["recent_thoughts"]


def test_the_fallback_model_answers_when_the_first_fails(server, tmp_path):
    usual = server.reply
    server.reply = lambda request: usual(request) if request["model"] == "spare" else None
    run = live(tmp_path / "run", *server.lockstep, "llm.fallback_model=spare", "episodes=1")
    assert run.summary["knowledge"]["llm"]["failed"] == 0
    assert run.summary["modules"]["monologue"] > 0


def test_a_reply_that_comes_too_late_is_dropped(server, tmp_path):
    run = live(tmp_path / "run", *server.lockstep, "llm.stale_after=0.5", "episodes=1")
    assert all(record.get("stale") for record in recorded(run, "monologue"))
    assert run.summary["knowledge"]["llm"]["stale"] > 0


def test_a_logged_run_replays_with_no_server(server, tmp_path):
    keys = (*server.lockstep, f"llm.log={tmp_path / 'replies.jsonl'}", "episodes=3")
    first = live(tmp_path / "first", *keys)
    server.requests.clear()
    again = live(tmp_path / "again", *keys, "llm.replay=true")
    assert not server.requests
    assert recorded(again, "monologue") == recorded(first, "monologue") != []


def test_a_missing_model_or_server_is_named_before_any_file_is_made(server, tmp_path):
    with pytest.raises(InputError, match="ollama pull mokc"):
        live(tmp_path / "run", server.keys[0], server.keys[2], "llm.model=mokc")
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match="No Ollama server answers"):
        live(tmp_path / "run", *server.keys)
    assert not list(tmp_path.iterdir())
