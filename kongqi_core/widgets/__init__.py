"""The interactive boards. Each shows itself when it is the last line of a cell."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kongqi_core.widgets.geometry.comparison import Comparison
    from kongqi_core.widgets.geometry.editor import PegboardEditor
    from kongqi_core.widgets.geometry.foil_explorer import FoilExplorer
    from kongqi_core.widgets.geometry.growth import ShapeGrowth
    from kongqi_core.widgets.geometry.hunt import ShapeHunt
    from kongqi_core.widgets.geometry.motion_explorer import MotionExplorer
    from kongqi_core.widgets.geometry.peg_slider import PegSlider
    from kongqi_core.widgets.geometry.tap_board import TapBoard
    from kongqi_core.widgets.geometry.triangle_builder import TriangleBuilder
    from kongqi_core.widgets.kongruentia.dice import DiceExperiment
    from kongqi_core.widgets.kongruentia.puzzle import KongruentiaPuzzles
    from kongqi_core.widgets.kongruentia.table import KongruentiaTable
    from kongqi_core.widgets.lesson.course_map import CourseMap
    from kongqi_core.widgets.lesson.frame import LessonStart
    from kongqi_core.widgets.lesson.hand_in import HandIn
    from kongqi_core.widgets.lesson.practice import Practice
    from kongqi_core.widgets.lesson.task_card import TaskCard
    from kongqi_core.widgets.qi.qi_explorer import QiExplorer
    from kongqi_core.widgets.qi.qi_labelling import QiLabelling
    from kongqi_core.widgets.qi.qi_riddle import QiEscape, QiRiddle
    from kongqi_core.widgets.qi.qi_tree import QiTree
    from kongqi_core.widgets.teacher.class_page import ClassPage
    from kongqi_core.widgets.teacher.class_results import ClassResults
    from kongqi_core.widgets.teacher.lesson_links import LessonLinks
    from kongqi_core.widgets.teacher.task_maker import TaskMaker
    from kongqi_core.widgets.teacher.worksheets import Worksheets

__all__ = [
    "ClassPage",
    "ClassResults",
    "Comparison",
    "CourseMap",
    "DiceExperiment",
    "FoilExplorer",
    "HandIn",
    "KongruentiaPuzzles",
    "KongruentiaTable",
    "LessonLinks",
    "LessonStart",
    "MotionExplorer",
    "PegSlider",
    "PegboardEditor",
    "Practice",
    "QiEscape",
    "QiExplorer",
    "QiLabelling",
    "QiRiddle",
    "QiTree",
    "ShapeGrowth",
    "ShapeHunt",
    "TapBoard",
    "TaskCard",
    "TaskMaker",
    "TriangleBuilder",
    "Worksheets",
]
_MODULES = {
    "geometry.comparison": ["Comparison"],
    "geometry.editor": ["PegboardEditor"],
    "geometry.foil_explorer": ["FoilExplorer"],
    "geometry.growth": ["ShapeGrowth"],
    "geometry.hunt": ["ShapeHunt"],
    "geometry.motion_explorer": ["MotionExplorer"],
    "geometry.peg_slider": ["PegSlider"],
    "geometry.tap_board": ["TapBoard"],
    "geometry.triangle_builder": ["TriangleBuilder"],
    "kongruentia.dice": ["DiceExperiment"],
    "kongruentia.puzzle": ["KongruentiaPuzzles"],
    "kongruentia.table": ["KongruentiaTable"],
    "lesson.course_map": ["CourseMap"],
    "lesson.frame": ["LessonStart"],
    "lesson.hand_in": ["HandIn"],
    "lesson.practice": ["Practice"],
    "lesson.task_card": ["TaskCard"],
    "qi.qi_explorer": ["QiExplorer"],
    "qi.qi_labelling": ["QiLabelling"],
    "qi.qi_riddle": ["QiEscape", "QiRiddle"],
    "qi.qi_tree": ["QiTree"],
    "teacher.class_page": ["ClassPage"],
    "teacher.class_results": ["ClassResults"],
    "teacher.lesson_links": ["LessonLinks"],
    "teacher.task_maker": ["TaskMaker"],
    "teacher.worksheets": ["Worksheets"],
}


def __getattr__(name: str) -> type:
    """A widget is loaded when it is asked for, so a lesson waits only for its own."""
    for module, names in _MODULES.items():
        if name in names:
            widget: type = getattr(import_module(f"{__name__}.{module}"), name)
            return widget
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
