"""Edges from each emitter to each area, every one scaled by its own one-layer modulator."""

import torch

from aci_ext.mind.modulation import TRANSMITTERS
from aci_ext.mind.neuromod.device import View, tanh, view
from aci_ext.mind.neuromod.signals import AREAS

EDGES = (len(AREAS), len(TRANSMITTERS))
_REACH = 0.4  # an edge's scale is 1 + _REACH * tanh(bias + slope * arousal)
_LIMIT = 1.5
_SMOOTHING = 0.02
_SPARSITY = 0.001


class Projections:
    def __init__(self, device: torch.device) -> None:
        self.weights = torch.zeros((2, *EDGES), device=device)
        self._bias, self._slope = view(self.weights)
        self._gradient = torch.zeros_like(self.weights)  # gathered, and not yet applied
        self._bias_gradient, self._slope_gradient = view(self._gradient)
        self._noise, self._tried_bias = view(torch.zeros_like(self.weights))

    def explore(self, noise: View) -> None:
        """Hold the biases off by `noise`, (areas, 7), until the next call."""
        self._noise = noise
        self._tried_bias = self._bias + noise

    def step(self, release: View, arousal: View, carried: View) -> None:
        """Fill `carried`, (areas, 7), from `release`, (7,)."""
        carried[:] = release * (1.0 + _REACH * tanh(self._tried_bias + self._slope * arousal))

    def credit(self, advantage: View, arousal: float) -> None:
        """Gather advantage × noise × ∂scale/∂weight for the window that has just ended."""
        steepness = 1.0 - tanh(self._bias + self._slope * arousal) ** 2
        gradient = advantage * self._noise * steepness * _REACH
        self._bias_gradient += gradient
        self._slope_gradient += arousal * gradient

    def learn_one_edge(self, rate: float) -> None:
        """Online, only the edge with the largest gradient learns: under 5% of the weights."""
        size = self._gradient[0].abs().flatten()
        chosen = torch.zeros_like(size).scatter_(0, size.argmax(0, keepdim=True), 1.0)
        step = self._gradient * chosen.view(EDGES)
        self.weights.add_(step, alpha=rate).clamp_(-_LIMIT, _LIMIT)
        self._gradient.sub_(step)

    def sleep(self, rate: float) -> None:
        """Apply the rest, draw a transmitter's edges together, and drop weights of no use."""
        weights = self.weights.add(self._gradient, alpha=rate).clamp_(-_LIMIT, _LIMIT)
        weights.lerp_(weights.mean(dim=1, keepdim=True), _SMOOTHING)
        self.weights.copy_(torch.nn.functional.softshrink(weights, _SPARSITY))
        self._gradient.zero_()
