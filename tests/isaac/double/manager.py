"""SimulationManager. It starts on the GPU with Fabric on, as a user's last script may leave it."""

import weakref
from enum import Enum

from .views import SimulationView


class IsaacEvents(Enum):
    PHYSICS_READY = "physics.ready"
    POST_PHYSICS_STEP = "physics.step"
    TIMELINE_STOP = "timeline.stop"
    PRIM_DELETION = "prim.deletion"


class SimulationManager:
    def __init__(self, kit):
        self._kit, self._view = kit, None
        self.device, self.fabric, self.engine = "cuda:0", True, "physx"
        self.callbacks, self._next_id, self.warnings = {}, 0, []
        handlers = {"timeline.play": self._play, "timeline.stop": self._stop}
        handlers["stage.opened"] = self._forget
        if kit.version == "6.0":
            handlers["stage.closed"] = self._forget
            self.get_active_physics_engine = lambda: self.engine
        self._own = [kit.bus.subscribe(topic, handler) for topic, handler in handlers.items()]

    def register_callback(self, callback, event, *, order=0):
        if hasattr(callback, "__self__"):
            owner, name = weakref.proxy(callback.__self__), callback.__name__
            callback = lambda *arguments: getattr(owner, name)(*arguments)  # noqa: E731
        context = (None,) if self._kit.version == "6.0" else ()

        def stepped(dt):
            if self._view:  # the warm-up steps are hidden
                callback(dt, *context)

        function = stepped if event is IsaacEvents.POST_PHYSICS_STEP else callback
        self.callbacks[self._next_id] = self._kit.bus.subscribe(event.value, function, order)
        self._next_id += 1
        return self._next_id - 1

    def deregister_callback(self, number, /):
        if self.callbacks.pop(number, None) is None:
            self.warnings.append(f"There is no callback {number}.")
            if self._kit.version == "5.1":
                raise LookupError(self.warnings[-1])

    def step(self):
        self._kit.step()

    def get_physics_sim_view(self):
        return self._view

    def set_default_physics_scene(self, physics_scene_prim_path):
        assert self._kit.stage.GetPrimAtPath(physics_scene_prim_path)

    def set_physics_sim_device(self, val):
        self.device = val
        self.fabric |= val != "cpu"  # choosing the CPU leaves Fabric as it was

    def enable_fabric(self, enable):
        self.fabric = enable

    def prim_deleted(self, path):
        if self._view and any(f"{one}/".startswith(f"{path}/") for one in self._view.world.bodies):
            self._view.is_valid = False  # pitfall 6: every handle breaks, not just that body's
        self._kit.bus.send("prim.deletion", path)

    def _play(self, _):
        if self._kit.settings["/app/player/playSimulations"] and not self._kit.world:
            self._kit.load_physics()
            self._kit.step()
            self._kit.step()
            self._view = SimulationView(self._kit.world, on_gpu=self.device != "cpu")
            self._kit.bus.send("physics.ready")

    def _stop(self, _):
        if self._view:
            self._view.is_valid, self._view = False, None  # pitfall 5
        self._kit.unload_physics()

    def _forget(self, _):
        self._kit.bus.send("prim.deletion", "/")
        self.callbacks.clear()
        self._next_id = 0
