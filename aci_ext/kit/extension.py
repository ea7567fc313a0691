"""The Omniverse extension: what Kit starts, reloads and shuts down."""

import omni.ext


class AciExtension(omni.ext.IExt):
    _window = None

    def on_startup(self, ext_id: str) -> None:
        # Not at the top: a standalone script may import aci_ext before Kit has loaded omni.ui.
        try:
            from aci_ext.kit.controller import Controller
            from aci_ext.kit.omni_app import KitApp
            from aci_ext.kit.omni_window import Window
        except ModuleNotFoundError as error:
            error.add_note("ACI's scripts/install-isaac installs its dependencies in Isaac Sim.")
            raise
        controller = Controller(KitApp())
        try:
            self._window = Window(controller)
        except BaseException:
            controller.close()
            raise
        self._controller = controller

    def on_shutdown(self) -> None:
        if self._window is None:  # start-up failed, and Kit has shown why
            return
        try:
            self._controller.close()
        finally:
            self._window.destroy()
            self._window = None
            del self._controller
