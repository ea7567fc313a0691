"""Enough of omni.ui to build a window, read it, type into it and click it."""

from types import SimpleNamespace


class Model:
    def __init__(self, value=None):
        self._value, self._listeners = value, []

    def set_value(self, value):
        changed, self._value = value != self._value, value
        for listener in self._listeners if changed else ():
            listener(self)

    def add_value_changed_fn(self, listener):
        self._listeners.append(listener)

    def get_value_as_string(self):
        return str(self._value)

    def get_value_as_int(self):
        return int(self._value)

    def get_value_as_float(self):
        return float(self._value)

    def get_value_as_bool(self):
        return bool(self._value)


def build(kit):
    """The module's contents. Windows are listed in `kit.windows`."""
    open_containers = []

    class Widget:
        def __init__(self, *, width=None, height=None, identifier="", tooltip="", style=None):
            assert open_containers, "a widget was made outside a container"
            self.identifier, self.enabled, self.visible = identifier, True, True
            self.window = open_containers[-1].window
            self.window.widgets.append(self)

    class Container(Widget):
        def __init__(self, *, spacing=0, **common):
            super().__init__(**common)

        def __enter__(self):
            open_containers.append(self)

        def __exit__(self, *exception):
            open_containers.pop()

    class CollapsableFrame(Container):
        def __init__(self, title, **common):
            super().__init__(**common)

    class Label(Widget):
        def __init__(self, text, *, word_wrap=False, **common):
            super().__init__(**common)
            self.text = text

    class Button(Widget):
        def __init__(self, text, *, clicked_fn, **common):
            super().__init__(**common)
            self.text, self._clicked = text, clicked_fn

        def click(self):
            assert self.enabled, f"{self.text} is greyed out"
            kit.bus.call(self._clicked)

    def valued(initial):
        class Valued(Widget):
            def __init__(self, **common):
                super().__init__(**common)
                self.model = Model(initial)

        return Valued

    class ComboBox(Widget):
        def __init__(self, index, *items, **common):
            super().__init__(**common)
            self.items, chosen = items, Model(index)
            self.model = SimpleNamespace(get_item_value_model=lambda: chosen)

    class Window:
        def __init__(self, title, *, width, height):
            self.title, self.visible, self.widgets = title, True, []
            self.frame = Container.__new__(Container)
            self.frame.window = self
            kit.windows.append(self)

        def __getitem__(self, identifier):
            (widget,) = [one for one in self.widgets if one.identifier == identifier]
            return widget

        def destroy(self):
            self.widgets.clear()
            kit.windows.remove(self)

    return {
        "Window": Window,
        "VStack": Container,
        "HStack": Container,
        "ScrollingFrame": Container,
        "CollapsableFrame": CollapsableFrame,
        "Label": Label,
        "Button": Button,
        "ComboBox": ComboBox,
        "StringField": valued(""),
        "CheckBox": valued(False),
        "ProgressBar": valued(0.0),
    }
