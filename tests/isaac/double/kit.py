"""Kit: the app's loop, the timeline, the stage and extensions."""

import asyncio
import importlib
import sys
import tomllib
from collections import defaultdict
from pathlib import Path
from types import ModuleType, SimpleNamespace

from pxr import Tf, Usd, UsdGeom

from . import manager, prims, replicator, ui
from .events import Bus
from .physx import World

FRAME = 1 / 60
PLAY_SIMULATIONS = "/app/player/playSimulations"
THROTTLING = "/exts/isaacsim.core.throttling/enable_async"


class Timeline:
    """A command takes effect at `commit`, or else at the next update."""

    def __init__(self, kit):
        self._kit, self._state, self._queue = kit, "stop", []

    def play(self):
        self._queue.append("play")

    def pause(self):
        self._queue.append("pause")

    def stop(self):
        self._queue.append("stop")

    def commit(self):
        while self._queue:
            assert not self._kit.stepping, "the timeline was changed inside a physics step"
            state = self._queue.pop(0)
            if state != self._state and (self._state, state) != ("stop", "pause"):
                self._state = state
                self._kit.bus.send(f"timeline.{state}")

    def is_playing(self):
        return self._state == "play"

    def is_stopped(self):
        return self._state == "stop"

    def set_looping(self, looping):
        self.looping = looping


class IExt:
    pass


class Kit:
    def __init__(self, version):
        assert version in ("5.1", "6.0")
        self.version, self.bus, self.timeline = version, Bus(), Timeline(self)
        self.settings = defaultdict(bool, {PLAY_SIMULATIONS: True, THROTTLING: True})
        self.log, self._idle = [], 0
        self.windows, self.menus, self.extensions = [], defaultdict(list), []
        self.stage = self.world = None
        self._starts = {}
        self.running, self.stepping, self._updating, self._owed = True, False, False, 0.0
        self._loop = asyncio.new_event_loop()
        asyncio.set_event_loop(self._loop)
        self.manager = manager.SimulationManager(self)
        self.renderer = replicator.Renderer(self)
        self._installed = self._install()
        self._set_stage(Usd.Stage.CreateInMemory())

    def update(self, count=1):
        for _ in range(count):
            assert not (self._updating or self.stepping), "update() was called from a callback"
            self._updating = True
            self.timeline.commit()
            self._put_back()
            self._throttle()
            if self.timeline.is_playing() and not self.stage.GetEndTimeCode():
                self.log.append("resetting the animation timeline")
            if self.world and self.timeline.is_playing() and self.settings[PLAY_SIMULATIONS]:
                self._owed += FRAME
                while self._owed >= self.world.dt:
                    self._owed -= self.world.dt
                    self.step()
                self.renderer.physics_updated()
            self.renderer.render()
            self._loop.call_soon(self._loop.stop)
            self._loop.run_forever()
            self.bus.send("app.update")
            self._updating = False

    def step(self):
        assert not self.stepping, "physics was stepped from its own callback"
        self.stepping = True
        self.world.step()
        self.bus.send("physics.step", self.world.dt)
        self.stepping = False

    def load_physics(self):
        self.world = World(self.stage)

    def unload_physics(self):
        self._starts, self.world = self.world.starts if self.world else {}, None

    def _throttle(self):
        """Rendering turns asynchronous ten frames after a Stop; in 6.0, not under Replicator."""
        self._idle = 0 if self.timeline.is_playing() else self._idle + 1
        spared = self.version == "6.0" and self.renderer.products
        if self.settings[THROTTLING] and (not self._idle or (self._idle == 10 and not spared)):
            self.settings[replicator.ASYNCHRONOUS] = bool(self._idle)

    def _put_back(self):
        """In the update after a Stop, PhysX writes each body's old pose to the edit target."""
        starts, self._starts = self._starts, {}
        for path, start in starts.items():
            if prim := self.stage.GetPrimAtPath(path):
                prim.GetAttribute("xformOp:translate").Set(start)

    def open_stage(self, path):
        self.close_stage()
        self._set_stage(Usd.Stage.Open(str(path)))
        return True, self.stage

    def close_stage(self):
        if self.stage:
            self.bus.send("stage.closing")
            self.timeline.stop()
            self.timeline.commit()
            if self.stage.GetRootLayer().dirty:
                self.stage.GetRootLayer().Reload()
            self.stage, self._notices, self._starts = None, None, {}
            self.bus.send("stage.closed")

    def enable(self, folder):
        """Start the extension in a folder, as `--enable` does."""
        assert "-" not in Path(folder).name, "Kit takes a hyphen for the start of a version"
        (module,) = tomllib.loads((Path(folder) / "extension.toml").read_text())["python"]["module"]
        exposed = vars(importlib.reload(importlib.import_module(module["name"]))).values()
        for found in [one for one in exposed if isinstance(one, type) and issubclass(one, IExt)]:
            self.extensions.append(found())
            self.extensions[-1].on_startup(f"{Path(folder).name}-0.1.0")

    def disable(self):
        while self.extensions:
            self.extensions.pop().on_shutdown()
        _forget_adapter()

    def quit(self):
        """The fast path, which shuts no extension down."""
        self.bus.send("app.quit")
        self.running = False

    def uninstall(self):
        self.disable()
        self.close_stage()
        for name in self._installed:
            sys.modules.pop(name)
        vars(sys.modules["aci_ext"]).pop("AciExtension", None)
        self._loop.close()
        asyncio.set_event_loop(None)

    def _set_stage(self, stage):
        self.stage = stage
        with Usd.EditContext(stage, stage.GetSessionLayer()):  # what the viewport adds
            UsdGeom.Camera.Define(stage, "/OmniverseKit_Persp")
            for camera in [prim for prim in stage.Traverse() if prim.IsA(UsdGeom.Camera)]:
                gizmo = camera.GetPath().AppendChild("OmniverseKitViewportCameraMesh")
                UsdGeom.Cube.Define(stage, gizmo).AddTranslateOp().Set((0, 0, -1.05))
        self._notices = Tf.Notice.Register(Usd.Notice.ObjectsChanged, self._on_change, stage)
        self.bus.send("stage.opened")

    def _on_change(self, notice, stage):
        for path in notice.GetResyncedPaths():
            if path.IsPrimPath() and not stage.GetPrimAtPath(path):
                self.manager.prim_deleted(str(path))
        for path in notice.GetChangedInfoOnlyPaths():
            if self.world and path.name.startswith("drive:"):
                self.world.follow(stage.GetPrimAtPath(path.GetPrimPath()))

    def _install(self):
        async def open_stage_async(usd_path):
            await asyncio.sleep(0)
            return self.open_stage(usd_path)

        app = SimpleNamespace(
            update=lambda: self.update(),
            next_update_async=lambda: asyncio.sleep(0),  # the loop turns once in each update
            is_running=lambda: self.running,
            get_build_version=lambda: "test double",
        )
        quitting = {"GLOBAL_EVENT_POST_QUIT": "app.quit"}
        if self.version == "5.1":
            quitting = {"POST_QUIT_EVENT_TYPE": "app.quit"}
            app.get_shutdown_event_stream = lambda: SimpleNamespace(
                create_subscription_to_pop_by_type=lambda kind, fn, name: self.bus.subscribe(
                    kind, fn
                )
            )
        context = SimpleNamespace(
            get_stage=lambda: self.stage,
            has_pending_edit=lambda: bool(self.stage and self.stage.GetRootLayer().dirty),
            stage_event_name=lambda kind: f"stage.{kind}",
        )
        settings = SimpleNamespace(
            set_bool=self.settings.__setitem__, get_as_bool=self.settings.__getitem__
        )
        contents = {
            "carb.eventdispatcher": {"get_eventdispatcher": lambda: self.bus},
            "carb.settings": {"get_settings": lambda: settings},
            "omni.ext": {"IExt": IExt},
            "omni.kit.app": {"get_app": lambda: app, "GLOBAL_EVENT_UPDATE": "app.update"}
            | quitting,
            "omni.kit.menu.utils": {
                "MenuItemDescription": lambda *, name, onclick_fn: (name, onclick_fn),
                "add_menu_items": lambda items, menu: self.menus[menu].extend(items),
                "remove_menu_items": lambda items, menu: [*map(self.menus[menu].remove, items)],
            },
            "omni.replicator.core": replicator.build(self.renderer),
            "omni.timeline": {"get_timeline_interface": lambda: self.timeline},
            "omni.ui": ui.build(self),
            "omni.usd": {
                "get_context": lambda: context,
                "StageEventType": SimpleNamespace(CLOSING="closing"),
            },
            "isaacsim.core.experimental.prims": prims.build(self),
            "isaacsim.core.experimental.utils.stage": {
                "open_stage": self.open_stage,
                "open_stage_async": open_stage_async,
            },
            "isaacsim.core.simulation_manager": {
                "SimulationManager": self.manager,
                "IsaacEvents": manager.IsaacEvents,
            },
            "isaacsim.core.version": {
                "get_version": lambda: (f"{self.version} (test double)",) * 8
            },
        }
        _forget_adapter()
        modules = {}
        for name, members in contents.items():
            vars(_module(name, modules)).update(members)
        sys.modules.update(modules)
        return list(modules)


def _module(name, modules):
    if name not in modules:
        modules[name] = ModuleType(name)
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(_module(parent, modules), child, modules[name])
    return modules[name]


def _forget_adapter():
    """The modules that have bound a Kit's names, so that the next import is a fresh one."""
    kept = ("gpus", "job", "machine", "omni_worker", "supervisor")
    for name in list(sys.modules):
        if name.startswith("aci_ext.kit.") and name.split(".")[-1] not in kept:
            del sys.modules[name]
            vars(sys.modules["aci_ext.kit"]).pop(name.split(".")[-1], None)
