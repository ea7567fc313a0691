"""pymdp's own agent, learning the likelihood of feedback and choosing by expected free energy."""

from collections.abc import Sequence

import numpy as np

from aci_ext.errors import InputError
from aci_ext.interfaces.body import Attributes
from aci_ext.lab.baselines.tabular import TabularMind

try:
    from pymdp.legacy import utils
    from pymdp.legacy.agent import Agent
except ModuleNotFoundError as error:
    raise InputError(f'agent=pymdp needs pip install ".[pymdp]": {error}.') from error


class PymdpMind(TabularMind):
    """The hidden states are the kind of object and its place, and the kind is seen for certain.

    So each choice needs only that kind's slice of the model. Its Dirichlet counts are the
    table's, which is what pymdp's own update gives when the state is known.
    """

    def choose(self, attributes: Attributes, places: Sequence[str]) -> str:
        counts = self.counts(attributes, places) + self.settings.pymdp_prior
        moves = np.repeat(np.eye(len(places))[:, None, :], len(places), axis=1)
        agent = Agent(
            A=utils.to_obj_array(counts / counts.sum(axis=0)),
            pA=utils.to_obj_array(counts),
            B=utils.to_obj_array(moves),
            C=utils.to_obj_array(np.array([self.settings.pymdp_preference, 0.0])),
            use_param_info_gain=True,
        )
        agent.reset()
        _, negative_free_energy = agent.infer_policies()
        return self.best(places, negative_free_energy)

    @property
    def retention(self) -> float:
        return self.settings.pymdp_retention
