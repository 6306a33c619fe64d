"""The one base of all Kongqi's widgets: a stage, laid out in a notebook's cell."""

from typing import Any

import ipywidgets
from ipywidgets import Layout, Widget

from kongqi_core.drawing.sketch import Sketch
from kongqi_core.widgets.toolkit.board import Message, Scene
from kongqi_core.widgets.toolkit.cells import belongs_to_this_cell
from kongqi_core.widgets.toolkit.controls import shared
from kongqi_core.widgets.toolkit.foil_sliders import FoilSliders
from kongqi_core.widgets.toolkit.keeping import Keeper
from kongqi_core.widgets.toolkit.stage import Stage
from kongqi_core.widgets.toolkit.stills import with_still


class Explorer(ipywidgets.Box):  # type: ignore[misc]
    """A subclass holds some state, shows it in `_view`, and ends its __init__ with `_open`."""

    def __init__(self, css: str = "") -> None:
        super().__init__(layout=shared(Layout), _dom_classes=["kq-explorer", *css.split()])
        self._stage = Stage(self._view_with_sliders)
        self._controls = self._stage.controls
        self._foil_sliders = FoilSliders(self._controls, self._add_to_panel)
        belongs_to_this_cell(self)

    def _view(self) -> Scene | Message:
        raise NotImplementedError

    def _view_with_sliders(self) -> Scene | Message:
        view = self._view()
        self._foil_sliders.follow(view.foil if isinstance(view, Scene) else None)
        return view

    def _add_to_panel(self, control: Widget) -> None:
        self._panel.children += (control,)

    def _open(self, *panel: Widget, keep: str | None = None) -> None:
        """Lay out the controls and draw. To `keep` anything, define `_state` and `_restore`."""
        self._panel = self._controls.column(*panel, css="kq-panel")
        self.children: tuple[Widget, ...] = (self._stage.board, self._panel)
        self._stage.refresh()
        if keep is not None:
            self._stage.keep(Keeper.named(keep, self._state, self._restore))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return with_still(self, self._still)

    def _still(self) -> tuple[Sketch | None, str]:
        scene = self._stage.scene()
        return scene.picture, scene.verdict

    def __repr__(self) -> str:
        return f"<Kongqi {type(self).__name__}>"

    def close(self) -> None:
        """Free the widget in the kernel and in the browser."""
        if hasattr(self, "_stage") and self.comm is not None:
            self._stage.close()
        super().close()
        self.children = ()
