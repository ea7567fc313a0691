import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aci_ext.errors import InputError
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.reader import built_in_scenarios, read_scenario
from tests.support import ROOT, config

MANUAL = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/scenarios.md").read_text("utf-8"), re.S)[1]
CLEAN = """\
objects:
  - {count: 3, colour: [red, blue], hidden: {active: [true, false]}}
say:
  - {who: operator, text: "Sort the café's blocks."}
goal:
  - {when: {colour: red, active: true}, to: left_bin}
feedback: {accuracy: 0.9}
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path, marks = tmp_path_factory.mktemp("mes scénarios") / "my file.yaml", config().stage

    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_scenario(str(path), marks)

    return read


@pytest.mark.parametrize(
    "name", [*built_in_scenarios(), *map(str, sorted(ROOT.glob("examples/scenarios/*.yaml")))]
)
def test_the_shipped_scenarios_read_without_warnings(name):
    assert read_scenario(name, config().stage).warnings == ()


def test_the_manuals_example_means_what_it_says(read):
    scenario = read(MANUAL)
    before, after = scenario.phase(10), scenario.phase(11)
    assert [rule.to for rule in before.goal] == [("left_bin",), ("middle_bin", "right_bin")]
    assert [rule.to for rule in after.goal] == [("right_bin",)]
    assert (after.feedback, after.physics[0].mass, after.paint) == (0.9, 8, {"left_bin": "red"})
    assert after.rules(scenario.scene.places).closed_places == ("middle_bin",)
    assert list(scenario.pool.values()) == [3, 3]


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n"),
        CLEAN.replace(": ", ":\N{NO-BREAK SPACE}"),
        CLEAN.replace("colour", "Color").replace("goal", "GOAL").replace("red", '" Red "'),
        CLEAN.replace("left_bin", "Left Bin").replace("operator", "Operator"),
        CLEAN.replace("0.9", "9e-1").replace("3", '"3"').replace("active: true", "active: Yes"),
        f"```yaml\n{CLEAN}```",
        f"---\nscene: Tabletop\n{CLEAN}---\n",
        CLEAN.replace("{count: 3,", "{<<: {count: 3, colour: green},"),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, saved):
    assert read(saved).phases == read(CLEAN).phases


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("goal", "gaol", 5, "Did you mean 'goal'"),
        ("blue", "bleu", 2, "Did you mean 'blue'"),
        ("left_bin", "lefft_bin", 6, "Did you mean 'left_bin'"),
        ("active: true", "activ: true", 6, "Did you mean 'active'"),
        ("active: true", "active: ture", 6, "Did you mean 'true'"),
        ("feedback", "Goal: []\nfeedback", 7, "duplicate key 'Goal': it is also on line 5"),
        ("count: 3", "color: red", 2, "duplicate key 'colour'"),
        ("count: 3", "count: 30", 2, "30 objects do not fit"),
        ("count: 3", "count: 1e9", 2, "from 0 to 50"),
        ("count: 3", "count:3", 2, "space after its colon"),
        ("count: 3", "usd: gone.usda", 2, "no file"),
        ("0.9", "90", 7, "from 0 to 1"),
        ("0.9", "0,9", 7, "with a point"),
        ("0.9", ".nan", 7, "should be a number"),
        ("  - {when", "\t- {when", 6, "not tabs"),
        ("left_bin}", "left_bin", 6, "not closed"),
        (
            "goal:",
            "advisers: [{name: a, reliability: 1}]\ngoal:\n  - {to: pad}",
            2,
            "cannot all look different",
        ),
        ("the café's blocks", "{objcet}", 4, "Did you mean {object}"),
        ("the café's blocks", "a" * 2001, 4, "limit is 2,000"),
        ("operator", "robot", 4, "agent's own name"),
        ("feedback: {accuracy: 0.9}", "forbid: [{active: true}]", 7, "visible attributes only"),
        ("feedback: {accuracy: 0.9}", "scene: tabeltop", 7, "Did you mean 'tabletop'"),
        ("feedback: {accuracy: 0.9}", "phases: [{goal: []}]", 7, "needs `from_episode`"),
        ("feedback: {accuracy: 0.9}", "keep_out: [{min: [1,0,0], max: [0,1,1]}]", 7, "x runs"),
        ("0.9", "!!python/object/apply:os.getcwd []", 7, "not allowed"),
        ("0.9", "[" * 5000, 7, "limit is 20 levels"),
        ("0.9", "&a [*a]", 7, "finished anchor"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_gets_its_file_its_line_and_a_fix(read, old, new, line, message):
    with pytest.raises(InputError, match=f"my file.yaml, line {line}: .*{re.escape(message)}"):
        read(CLEAN.replace(old, new))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("- a list", "`key: value` pairs"),
        ("episodes: 3", "needs `objects`"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        ("#" * 1_000_001, "too large"),
        (
            "k0: &a0 x\n" + "".join(f"k{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)),
            "too many",
        ),
    ],
    ids=range(6),
)
def test_what_is_no_scenario_is_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_goal_with_no_order_earns_a_warning(read):
    (warning,) = read("objects: [{}]\ngoal: [{to: pad}]").warnings
    assert "line 2: `goal` has no `say`" in warning


def test_a_rule_after_one_that_matches_all_earns_a_warning(read):
    goal = "objects: [{{}}]\nsay: [Sort them.]\ngoal: [{}, {}]"
    rules = ("{when: {colour: red}, to: pad}", "{when: {}, to: left_bin}")
    assert read(goal.format(*rules)).warnings == ()
    (warning,) = read(goal.format(*reversed(rules))).warnings
    assert "line 3: a rule with an empty `when`" in warning


def test_a_keep_out_box_that_holds_the_arm_at_home_earns_a_warning(read):
    box = "objects: [{{}}]\nkeep_out: [{{min: [0.25, -0.1, 0], max: [0.4, 0.1, {top}]}}]"
    assert read(box.format(top=0.4)).warnings == ()
    (warning,) = read(box.format(top=0.6)).warnings
    assert "line 2: the arm starts inside" in warning


TOKENS = re.findall(r"\w+|\s+|.", re.sub("#.*", "", MANUAL))
ODD = [
    "null",
    "[]",
    "{}",
    "-1",
    "0",
    "1e400",
    '""',
    "*a",
    "&a ",
    "<<",
    "\0",
    "? ",
    "usd",
    "/",
    "~x",
]


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(
    st.dictionaries(
        st.integers(0, len(TOKENS) - 1), st.sampled_from(["", *ODD, *TOKENS]), max_size=3
    )
)
def test_an_edited_file_is_refused_clearly_or_can_be_drawn(read, edits):
    try:
        scenario = read("".join(edits.get(index, token) for index, token in enumerate(TOKENS)))
    except InputError as error:
        assert "my file.yaml" in str(error)
    else:
        for phase in scenario.phases:
            episode = draw_episode(scenario, 0, phase.from_episode, 1)
            assert len(episode.objects) <= sum(scenario.pool.values())


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.binary(max_size=40) | st.text(max_size=40).map(str.encode))
def test_arbitrary_bytes_are_refused_clearly(read, content):
    with pytest.raises(InputError, match=r"my file\.yaml"):
        read(content)
