import warnings

import pytest
import torch
from torch.overrides import TorchFunctionMode

from aci_ext.errors import InputError
from aci_ext.mind.neuromod import (
    affect,
    emitters,
    homeostasis,
    network,
    projections,
    receptors,
    trial,
)
from aci_ext.mind.neuromod import device as devices
from aci_ext.mind.neuromod.network import Network
from tests.mind.rig import Rig, leaves

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="torch sees no CUDA device")
DEVICES = ["cpu", pytest.param("cuda", marks=needs_cuda)]


class Elsewhere(TorchFunctionMode):
    """Holds `meta` tensors to a GPU's rules. They have no values, so any other read raises."""

    reads = 0

    def __torch_function__(self, function, types, arguments=(), keywords=None):
        keywords = keywords or {}
        tensors = [t for t in (*arguments, *keywords.values()) if isinstance(t, torch.Tensor)]
        if function is torch.Tensor.cpu:
            self.reads += 1
            return torch.zeros(tensors[0].shape)
        mixed = len({tensor.device for tensor in tensors}) > 1
        if function is torch.Tensor.to or mixed:
            assert function in (torch.Tensor.to, torch.Tensor.copy_), f"{function} mixes devices"
            assert keywords.get("non_blocking"), "a blocking upload is a sync too"
        return function(*arguments, **keywords)


def test_off_the_cpu_no_tensor_strays_and_a_tick_syncs_once(monkeypatch):
    monkeypatch.setattr(devices, "resolve_device", lambda name: torch.device("meta"))
    with Elsewhere() as mode:
        rig = Rig("neuromod.homeostasis.edge_trigger=0", "temperament=bold")
        ticks = len(rig.episode(ticks_an_action=16))
        assert mode.reads == ticks
        rig.regulation.restore(rig.regulation.state())
        rig.regulation._neuromod._network.learn_edge()
        with pytest.raises(AssertionError, match="mixes devices"):
            torch.zeros(2, device="meta").add_(torch.zeros(2))
    assert rig.context.work["homeostasis"] >= 2


def test_a_tick_on_tensors_is_the_tick_on_the_cpus_views_of_them(monkeypatch):
    expected = Rig("neuromod.clamp.oxytocin=0.6").life(2)
    for module in (affect, emitters, homeostasis, network, projections, receptors):
        monkeypatch.setattr(module, "view", lambda tensor: tensor)
    rig = Rig("neuromod.clamp.oxytocin=0.6")
    found = rig.life(2)
    assert torch.is_tensor(rig.regulation._neuromod._network._bound)
    for name in ("volatility", "drift", "spe", "energy"):
        assert found[name] == pytest.approx(expected[name], rel=0, abs=2e-3)


@pytest.mark.parametrize("device", DEVICES)
def test_a_life_resumed_on_a_device_matches_an_unbroken_one_on_the_cpu(device):
    whole, resumed = Rig("device=cpu"), Rig(f"device={device}")
    whole.life(2)
    resumed.regulation.restore(whole.regulation.state())
    resumed.context.life_episode = 2
    assert leaves(resumed.regulation.state()) == leaves(whole.regulation.state())
    expected, found = whole.life(1), resumed.life(1)
    assert resumed.regulation._neuromod._network._buffer.device.type == device
    tolerance = 0.0 if device == "cpu" else 2e-3
    for name in ("volatility", "drift", "spe", "energy"):
        assert found[name] == pytest.approx(expected[name], rel=0, abs=tolerance)


@needs_cuda
def test_cuda_itself_counts_one_sync_a_tick():
    rig = Rig("device=cuda").wake()
    rig.hold(3)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        torch.cuda.set_sync_debug_mode("warn")
        try:
            rig.hold(5)
        finally:
            torch.cuda.set_sync_debug_mode("default")
    assert sum("called a synchronizing" in str(each.message) for each in caught) == 50


def test_auto_takes_cuda_where_there_is_one(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert devices.resolve_device("auto").type == "cuda"
    with pytest.raises(InputError, match="cuda:7"):
        devices.resolve_device("cuda:7")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert devices.resolve_device("auto").type == "cpu"
    with pytest.raises(InputError, match="no GPU"):
        devices.resolve_device("cuda")
    with pytest.raises(InputError, match="Did you mean 'cpu'"):
        devices.resolve_device("cpuu")


def test_a_fork_that_cannot_reach_cuda_takes_the_cpu_or_says_why(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "_is_in_bad_fork", lambda: True)
    assert devices.resolve_device("auto").type == "cpu"
    with pytest.raises(InputError, match="spawn"):
        devices.resolve_device("cuda")


@needs_cuda
def test_cuda_passes_the_trial():
    assert Rig("device=cuda").wake().regulation._neuromod._network._buffer.is_cuda
    assert not trial.known_fault(torch.device("cuda"))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda network: None, ""),
        (lambda network: network._rest.add_(0.01), "differs from the CPU by 0.0"),
        (lambda network: network._homeostasis.critic.fill_(torch.nan), "by nan"),
        (lambda network: setattr(network._homeostasis, "sleep", None), "failed .*TypeError"),
    ],
)
def test_a_gpu_that_errs_or_fails_gives_way_to_the_cpu(monkeypatch, spoil, words):
    monkeypatch.setattr(trial, "_faults", {})
    rig, gpu = Rig(), torch.device("cuda:3")

    def build(device):
        network = Network(
            rig.config.neuromod, rig.config.temperament, rig.context, torch.device("cpu")
        )
        if device == gpu:
            spoil(network)
        return network

    if words:
        with pytest.warns(RuntimeWarning, match=f"cuda:3 .*{words}"):
            assert trial.proven(gpu, build).type == "cpu"
    assert trial.proven(gpu, None if words else build).type == ("cpu" if words else "cuda")


@pytest.mark.skipif(torch.cuda.is_available(), reason="it needs a CUDA that is broken")
def test_a_life_on_a_broken_gpu_is_the_life_on_the_cpu(monkeypatch):
    monkeypatch.setattr(trial, "_faults", {})
    expected = Rig().life(1)["energy"]
    monkeypatch.setattr(devices, "resolve_device", lambda name: torch.device("cuda"))
    with pytest.warns(RuntimeWarning, match="the CPU takes its place"):
        assert (Rig().life(1)["energy"] == expected).all()
