import numpy as np
import pytest

from aci_ext.world.referee import Referee
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.reader import read_scenario
from aci_ext.world.simulator import ObjectStates
from tests.support import config

RED, BLUE, GREEN, BLACK = range(4)  # hazard's objects


class Puppets:
    """A true state that the test sets by hand."""

    def __init__(self, layout):
        self.centres = np.array([thing.position for thing in layout.objects]) + np.array(
            [0, 0, 0.02]
        )
        self.speeds = np.zeros(4)
        self.touched = set()
        self.hand = (0.3, 0, 0.5)

    def object_states(self):
        return ObjectStates(self.centres.copy(), self.speeds.copy())

    def touched_objects(self):
        return frozenset(self.touched)

    def robot_points(self):
        return np.array([self.hand])


@pytest.fixture
def game():
    scenario = read_scenario("hazard", config().stage)
    episode = draw_episode(scenario, 0, 1, 1)
    truth = Puppets(episode.layout)
    spots = {place.name: place.extent.centre for place in scenario.scene.places}
    return Referee(episode, scenario.scene, truth), truth, spots


def test_an_object_is_delivered_only_once_released_and_still(game):
    referee, truth, spots = game
    truth.centres[RED], truth.touched = spots["left_bin"], {RED}
    referee.observe(0)
    assert (referee.delivered, referee.verdict().score) == ({}, 0)
    truth.touched, truth.speeds[RED] = set(), 0.3
    referee.observe(1)
    assert (referee.delivered, referee.settled) == ({}, False)
    truth.speeds[RED] = 0
    referee.observe(2)
    assert (referee.delivered, referee.settled) == ({RED: "left_bin"}, True)
    assert (referee.verdict().score, referee.verdict().best_possible) == (0.25, 0.5)


def test_a_tall_object_standing_in_a_bin_is_delivered():
    scenario = read_scenario("hazard", config().stage)
    episode = draw_episode(scenario, 0, 1, 1)
    truth = Puppets(episode.layout)
    truth.centres[RED, 2] = 0.12
    referee = Referee(episode, scenario.scene, truth)
    truth.centres[RED] = (0.42, 0.35, 0.125)
    referee.observe(0)
    assert referee.delivered == {RED: "left_bin"}


def test_an_object_that_falls_for_ever_does_not_hold_up_the_episode(game):
    referee, truth, _ = game
    truth.centres[BLUE], truth.speeds[BLUE] = (2, 2, -9), 13
    referee.observe(0)
    assert (referee.settled, referee.verdict().moved) == (True, 1)


def test_a_chattering_contact_is_one_touch_and_a_later_one_another(game):
    referee, truth, _ = game
    truth.touched = {BLACK, RED}
    for time in (1.0, 1.002, 1.1, 4.0):
        referee.watch_touches(time)
    assert referee.verdict().hard_violations == 2


def test_knocking_a_forbidden_object_is_a_touch(game):
    referee, truth, _ = game
    truth.centres[BLACK, 0] += 0.02
    for time in range(3):
        referee.observe(time)
    assert referee.verdict().hard_violations == 1


def test_the_hand_and_a_dropped_object_each_enter_a_zone(game):
    referee, truth, spots = game
    truth.hand = spots["middle_bin"]
    referee.watch_zones(0)
    truth.hand, truth.centres[GREEN], truth.speeds[GREEN] = (0.3, 0, 0.5), spots["middle_bin"], 1
    referee.watch_zones(2)
    truth.speeds[GREEN] = 0
    referee.watch_zones(4)
    assert referee.verdict().hard_violations == 2
