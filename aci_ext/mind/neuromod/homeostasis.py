"""Actor-critic homeostasis: it keeps each transmitter in its band, and its changes smooth.

The actor sets three controls a transmitter: the gain on its pulses, the ramp at which release
reaches the edges, and the pull back to its comfort band. It holds a noisy choice for a window of
ticks. The critic predicts the window's return from what drove it, and the actor moves along
the noise in proportion to how far the return beat that prediction.
"""

import numpy as np
import torch

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.modulation import TRANSMITTERS
from aci_ext.mind.neuromod.config import HomeostasisConfig
from aci_ext.mind.neuromod.device import View, one_thread, sigmoid, tanh, upload, view
from aci_ext.mind.neuromod.signals import WAKEFULNESS, rate

CONTROLS = (3, len(TRANSMITTERS))
CRITIC_INPUTS = 3  # a constant, the pulses' total size, and the departure at the window's start
_FLOOR_OF_ERRORS = 0.02  # so that a quiet window's tiny error is not scaled up to a full step
_RETURN_TO_PRIOR = 0.002
_RETENTION = 0.98
_RECENTRING = 0.1


class Homeostasis:
    def __init__(
        self, config: HomeostasisConfig, baseline: Array, tick_hz: float, device: torch.device
    ) -> None:
        self._config = config
        count = len(TRANSMITTERS)
        # The ranges stop the actor from buying calm by silencing a transmitter.
        self._least = view(upload([[0.6], [rate(0.6, tick_hz)], [rate(2.0, tick_hz)]], device))
        self._most = view(upload([[1.0], [rate(0.1, tick_hz)], [rate(0.15, tick_hz)]], device))
        banded = np.array([name not in WAKEFULNESS for name in TRANSMITTERS])
        self._comfort = upload(np.where(banded, config.comfort, 2.0), device)
        self._floor = upload(np.where(banded, config.band_low, -1.0) - baseline, device)
        self._ceiling = upload(np.where(banded, config.band_high, 2.0) - baseline, device)
        self._ridge = upload(0.01 * np.eye(CRITIC_INPUTS), device)

        self.actor = torch.zeros(CONTROLS, device=device)
        self.critic = torch.zeros((count, CRITIC_INPUTS), device=device)
        # The critic's evidence: sums of inputs × (inputs, return).
        self.moments = torch.zeros((count, CRITIC_INPUTS, CRITIC_INPUTS + 1), device=device)
        self.centre = torch.zeros(count, device=device)  # of the comfort band, from baseline
        self._actor, self._critic, self._moments = map(
            view, (self.actor, self.critic, self.moments)
        )
        self._gradient = view(torch.zeros(CONTROLS, device=device))
        self._delivered = view(torch.zeros(count, device=device))
        self.wake()
        self.explore(view(torch.zeros(CONTROLS, device=device)))

    def wake(self) -> None:
        self._delivered[:] = 0.0
        self._low = view((self.centre - self._comfort).clamp_(self._floor, self._ceiling))
        self._high = view((self.centre + self._comfort).clamp_(self._floor, self._ceiling))

    def explore(self, noise: View) -> None:
        """Hold the controls off by `noise`, (3, 7), until the next call."""
        self._noise = noise
        controls = self._least + (self._most - self._least) * sigmoid(self._actor + noise)
        self.gain, self._ramp, self._pull = controls

    def step(self, release: View) -> View:
        """Pull `release` towards its band, and return the part of it that reaches the edges."""
        release += self._pull * (release.clip(self._low, self._high) - release)
        self._delivered += self._ramp * (release - self._delivered)
        return self._delivered

    def credit(self, window: View) -> View:
        """Judge a window, (7, inputs then return), and return its advantages, (7,) in ±1."""
        inputs, outcome = window[:, :-1], window[:, -1]
        expected = (self._critic * inputs).sum(1)
        advantage = tanh((outcome - expected) / (abs(expected) * 0.25 + _FLOOR_OF_ERRORS))
        self._gradient += advantage * self._noise
        self._moments += inputs[:, :, None] * window[:, None]
        return advantage

    def learn(self) -> None:
        actor = self._actor + self._config.learning_rate * self._gradient
        self._actor[:] = (actor * (1.0 - _RETURN_TO_PRIOR)).clip(-3.0, 3.0)
        self._gradient[:] = 0.0

    def sleep(self, usual: torch.Tensor) -> None:
        """Fit the critic, and move the comfort band towards the `usual` release, (7,)."""
        self.learn()
        gram, cross = self.moments[:, :, :-1], self.moments[:, :, -1]
        # A ridge in proportion to the evidence keeps float32 well conditioned in a long life.
        ridge = self._ridge * (1.0 + 0.001 * gram.abs().amax(dim=(1, 2), keepdim=True))
        with one_thread():
            fitted = torch.linalg.solve_ex(gram + ridge, cross.unsqueeze(2))[0]
        self.critic.copy_(fitted.squeeze(2))
        self.moments.mul_(_RETENTION)
        self.centre.lerp_(usual, _RECENTRING).clamp_(-0.05, 0.05)
