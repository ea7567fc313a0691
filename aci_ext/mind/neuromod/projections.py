"""Edges from each emitter to each area, every one scaled by its own one-layer modulator."""

import torch

from aci_ext.mind.modulation import TRANSMITTERS
from aci_ext.mind.neuromod.signals import AREAS

EDGES = (len(AREAS), len(TRANSMITTERS))
_REACH = 0.4  # an edge's scale is 1 + _REACH * tanh(bias + slope * arousal)
_LIMIT = 1.5
_SMOOTHING = 0.02
_SPARSITY = 0.001


class Projections:
    def __init__(self, device: torch.device) -> None:
        self.weights = torch.zeros((2, *EDGES), device=device)
        self._bias, self._slope = self.weights
        self._gradient = torch.zeros_like(self.weights)  # gathered, and not yet applied
        self._noise = torch.zeros(EDGES, device=device)
        self._tried_bias = torch.zeros(EDGES, device=device)
        self._scale = torch.zeros(EDGES, device=device)

    def explore(self, noise: torch.Tensor) -> None:
        """Hold the biases off by `noise`, (areas, 7), until the next call."""
        self._noise = noise
        self._tried_bias = self._bias + noise

    def step(self, release: torch.Tensor, arousal: torch.Tensor, carried: torch.Tensor) -> None:
        """Fill `carried`, (areas, 7), from `release`, (7,)."""
        scale = torch.addcmul(self._tried_bias, self._slope, arousal, out=self._scale).tanh_()
        torch.addcmul(release, scale, release, value=_REACH, out=carried)

    def credit(self, advantage: torch.Tensor, arousal: float) -> None:
        """Gather advantage × noise × ∂scale/∂weight for the window that has just ended."""
        steepness = 1.0 - torch.tanh(self._bias + self._slope * arousal).square()
        gradient = advantage * self._noise * steepness * _REACH
        self._gradient[0].add_(gradient)
        self._gradient[1].add_(gradient, alpha=arousal)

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
