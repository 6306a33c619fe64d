"""Kongruentia's players on the board: their colours, foils, turns and plans."""

from collections.abc import Sequence

from kongqi_core.drawing import evidence, palette
from kongqi_core.drawing.pegboard import PegboardSketch, on_paper
from kongqi_core.drawing.sketch import Box, Sketch, direction, rounded
from kongqi_core.geometry import Band
from kongqi_core.kongruentia import Action, Slide
from kongqi_core.kongruentia.ways import origin_of
from kongqi_core.text import pips

# None is red or green, which mean wrong and right. A name always stands beside the colour.
PLAYER_COLOURS = palette.FOIL, "#8a56c2", "#1f9fd8", "#d86fae", "#64748b", "#96683a"


def foil_tile(foil: Band, foils: Sequence[Band], colour: str) -> Sketch:
    """A foil close up, at one scale with the other `foils`."""
    boxes = [Box(*each.polygon.bounds) for each in foils]
    half = max(max(box.width, box.height) for box in boxes) / 2 + 0.5
    corners = on_paper(foil)
    box = Box.around(corners).squared()
    sketch = Sketch(box.grown(half - box.width / 2))
    sketch.polygon(rounded(sketch.box, half / 6), fill=palette.BOARD)
    sketch.polygon(corners, fill=colour, opacity=0.75, edge=palette.INK, width=half / 30)
    return sketch


def draw_turn(sketch: PegboardSketch, actions: Sequence[Action], colour: str) -> None:
    """The ways that the pegs went, in the colour of the player who moved them."""
    u = sketch.unit
    for action in actions:
        end = sketch.place(action.target)
        if (origin := origin_of(action)) is None:
            sketch.ring(end, colour)
            continue
        start = sketch.place(origin)
        way = [start, end - 0.17 * u * direction(end - start)]
        sketch.disc(start, 0.11 * u, fill=colour)
        sketch.arrow(way, colour, 0.075 * u)
        sketch.room.reserve(way, 0.1 * u)


def draw_action(sketch: PegboardSketch, action: Action) -> None:
    """A slide's arrow, or where a peg joins the band."""
    if isinstance(action, Slide):
        evidence.draw_step(sketch, action.origin, action.target)
        return
    start, end = (sketch.place(peg) for peg in action.between or ())
    target = sketch.place(action.target)
    sketch.line([start, target, end], palette.MATCH, 0.04 * sketch.unit, dashed=True)
    sketch.ring(target, palette.MATCH)


def draw_plan(sketch: PegboardSketch, actions: Sequence[Action], goal: Band, colour: str) -> None:
    """Arrows, numbered if there are several, and the outline of the figure that they lead to."""
    corners = sketch.places(goal)
    sketch.polygon(corners, fill=colour, opacity=0.3)
    sketch.polygon(corners, edge=palette.SOFT_INK, width=0.04 * sketch.unit, dashed=True)
    for number, action in enumerate(actions, 1):
        if origin := origin_of(action):  # A pale ground sets the arrow off from the band.
            start, end = sketch.place(origin), sketch.place(action.target)
            way = [start + 0.3 * sketch.unit * direction(end - start), end]
            sketch.line(way, palette.WHITE, 0.26 * sketch.unit, opacity=0.9)
        label = pips.arrow(action, number if len(actions) > 1 else 0)
        evidence.draw_step(sketch, origin, action.target, label)
