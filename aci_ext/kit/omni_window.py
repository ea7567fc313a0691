"""The window. It holds no state of its own, and shows the view-model as it is."""

from typing import Any

import omni.ui as ui
from omni.kit.menu.utils import MenuItemDescription, add_menu_items, remove_menu_items

from aci_ext.kit.choices import Choices
from aci_ext.kit.controller import Controller
from aci_ext.mind.modulation import TRANSMITTERS
from aci_ext.world.scenario.reader import built_in_scenarios

TITLE = "ACI"
_PANELS = ("thought", "reasons", "goals", "plan", "rules", "beliefs", "score")
_RED = {"color": 0xFF6666FF}  # ABGR


class Window:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._scenarios = list(built_in_scenarios())
        self._labels: dict[str, Any] = {}  # the view-model's attribute -> its label
        self._inputs: dict[str, Any] = {}
        self._bars: dict[str, Any] = {}
        self._run_buttons: list[Any] = []  # of use only while a run is loaded
        self._window = ui.Window(TITLE, width=460, height=820)
        with self._window.frame, ui.ScrollingFrame(), ui.VStack(spacing=6, height=0):
            self._build_choices()
            self._build_controls()
            self._build_conversation()
            self._build_mind()
        self._menu = [MenuItemDescription(name=TITLE, onclick_fn=self._toggle)]
        add_menu_items(self._menu, "Window")
        controller.on_change = self._refresh

    def destroy(self) -> None:
        remove_menu_items(self._menu, "Window")
        self._window.destroy()
        # Kit warns of an extension that its widgets' callbacks keep alive.
        for held in (self._menu, self._labels, self._inputs, self._bars, self._run_buttons):
            held.clear()

    def _build_choices(self) -> None:
        with ui.HStack():
            ui.Label("Scenario", width=130)
            first = self._scenarios.index("sorting")
            self._inputs["scenario"] = ui.ComboBox(first, *self._scenarios, identifier="scenario")
        for name, widget, caption, hint in (
            ("file", ui.StringField, "or its file", "A YAML file, in place of the built-in"),
            ("robot", ui.StringField, "Arm", "A URDF or USD file, in place of the scene's own"),
            ("brain", ui.StringField, "Brain", "Opened if it exists, otherwise created"),
            ("settings", ui.StringField, "Settings", "Such as: episodes=5 llm=ollama"),
            ("open_stage", ui.CheckBox, "Use the open stage", "In place of the scenario's scene"),
            ("keep_open", ui.CheckBox, "Wait for me", "An idle robot does not end the episode"),
        ):
            with ui.HStack():
                ui.Label(caption, width=130)
                self._inputs[name] = widget(identifier=name, tooltip=hint)

    def _build_controls(self) -> None:
        controller = self._controller
        with ui.HStack(spacing=4):
            ui.Button("Load", clicked_fn=self._load, identifier="Load")
            for caption, action in (
                ("Run", controller.play),
                ("Pause", controller.pause),
                ("Reset", controller.reset),
                ("Sleep now", controller.sleep),
            ):
                self._run_buttons.append(ui.Button(caption, clicked_fn=action, identifier=caption))
        self._label("status")
        self._label("error", style=_RED)
        self._label("notes")

    def _build_conversation(self) -> None:
        with ui.CollapsableFrame("Conversation"), ui.VStack(spacing=4):
            self._label("conversation")
            with ui.HStack(spacing=4):
                self._inputs["words"] = ui.StringField(identifier="words")
                say = ui.Button("Say", clicked_fn=self._say, width=60, identifier="Say")
                self._run_buttons.append(say)

    def _build_mind(self) -> None:
        with ui.CollapsableFrame("Neuromodulators"), ui.VStack(spacing=2):
            for name in TRANSMITTERS:
                with ui.HStack():
                    ui.Label(name, width=50)
                    self._bars[name] = ui.ProgressBar(identifier=name)
        for name in _PANELS:
            with ui.CollapsableFrame(name.capitalize()):
                self._label(name)

    def _label(self, name: str, **look: Any) -> None:
        self._labels[name] = ui.Label("", word_wrap=True, identifier=name, **look)

    def _text(self, name: str) -> str:
        return str(self._inputs[name].model.get_value_as_string())

    def _load(self) -> None:
        chosen = self._inputs["scenario"].model.get_item_value_model().get_value_as_int()
        self._controller.load(
            Choices(
                scenario=self._text("file").strip() or self._scenarios[chosen],
                brain=self._text("brain"),
                robot=self._text("robot"),
                settings=self._text("settings"),
                open_stage=self._inputs["open_stage"].model.get_value_as_bool(),
            )
        )

    def _say(self) -> None:
        self._controller.say(self._text("words"))
        self._inputs["words"].model.set_value("")

    def _toggle(self) -> None:
        self._window.visible = not self._window.visible

    def _refresh(self) -> None:
        view = self._controller.view
        self._controller.keep_open = self._inputs["keep_open"].model.get_value_as_bool()
        for name, label in self._labels.items():
            if label.text != (text := getattr(view, name)):
                label.text = text
        for name, bar in self._bars.items():
            bar.model.set_value(float(view.levels[name]))
        for button in self._run_buttons:
            button.enabled = view.loaded
