"""The short cuts of a save write what the long way would."""

import math
from random import Random

from aci_ext.mind.brain import codec
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.packing import Packer


def test_a_save_that_reuses_the_last_ones_numbers_equals_a_fresh_one():
    rng, views, first, packer = Random(0), [], [], Packer()
    for _ in range(200):
        atoms = [(f"a{rng.randrange(60)}",) for _ in range(rng.randrange(4))]
        views.insert(rng.choice([len(views), rng.randint(0, len(views))]), View(frozenset(atoms)))
        if rng.random() < 0.2:
            first = atoms
            del views[rng.randrange(len(views))]
        packer, fresh = Packer(packer.numbering), Packer()
        for each in (packer, fresh):
            each.atoms(first)
            for view in views:
                each.view(view)
        assert packer.tables() == fresh.tables()


def test_what_the_quick_encoder_would_spoil_survives():
    state = {"big": [2**100], "text": ["\ud800", "é"], "far": [-math.inf, 1e-5], "none": None}
    back = codec.unpack(*codec.pack(state | {"nan": [math.nan]}))
    assert math.isnan(back.pop("nan")[0])
    assert back == state
