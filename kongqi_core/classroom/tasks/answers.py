"""Answers as short tuples of numbers, which is how hand-in codes store them.

These encodings are part of the stored format, so they must never change.
"""

from collections.abc import Iterable
from fractions import Fraction

from kongqi_core import kongruentia, qi
from kongqi_core.classroom.handin.work import Answer
from kongqi_core.geometry import Band, Pegboard
from kongqi_core.geometry.instructions import KINDS, Instruction, require_a_motion, signed_angle
from kongqi_core.geometry.lattice import Hole, as_point

_ROW = 16
_HOLES_OF_AN_ACTION = {0: 2, 1: 4, 2: 1, 3: 3}  # By its kind.


def from_band(band: Band) -> Answer:
    """One number for each peg: 16 x + y."""
    return tuple(map(_from_hole, band.pegs))


def to_band(answer: Answer, lattice: str) -> Band:
    return Band([divmod(number, _ROW) for number in answer], lattice)


def from_number(value: Fraction) -> Answer:
    """Twice the numerator, plus one if it is negative; then the denominator."""
    sign = 1 if value < 0 else 0
    return 2 * abs(value.numerator) + sign, value.denominator


def to_number(answer: Answer) -> Fraction:
    doubled, denominator = answer
    if denominator == 0:
        raise ValueError("A number cannot have the denominator 0.")
    return Fraction(-(doubled // 2) if doubled % 2 else doubled // 2, denominator)


def from_numbers(values: Iterable[Fraction]) -> Answer:
    """One number after another. A vector is x, y. A rule is a, b, c of ax + by + c, twice."""
    return tuple(part for value in values for part in from_number(value))


def to_numbers(answer: Answer) -> list[Fraction]:
    return [to_number(answer[start : start + 2]) for start in range(0, len(answer), 2)]


def from_actions(actions: Iterable[kongruentia.Action]) -> Answer:
    """Each action is its kind (0 slide, 1 relocate, 2 place, 3 place in a side), then its holes."""
    numbers: list[int] = []
    for action in actions:
        if isinstance(action, kongruentia.Slide):
            kind, holes = 0, [action.origin, action.target]
        elif isinstance(action, kongruentia.Relocate):
            kind, holes = 1, [action.origin, action.target, *action.between]
        elif action.between:
            kind, holes = 3, [action.target, *action.between]
        else:
            kind, holes = 2, [action.target]
        numbers += [kind, *map(_from_hole, holes)]
    return tuple(numbers)


def to_actions(answer: Answer) -> list[kongruentia.Action]:
    actions: list[kongruentia.Action] = []
    while answer:
        size = _HOLES_OF_AN_ACTION.get(answer[0], 0)
        match answer[0], [divmod(number, _ROW) for number in answer[1 : size + 1]]:
            case 0, [origin, target]:
                actions.append(kongruentia.Slide(origin, target))
            case 1, [origin, target, start, end]:
                actions.append(kongruentia.Relocate(origin, target, (start, end)))
            case 2, [target]:
                actions.append(kongruentia.Place(target))
            case 3, [target, start, end]:
                actions.append(kongruentia.Place(target, (start, end)))
            case _:
                raise ValueError("These numbers are not a list of actions.")
        answer = answer[size + 1 :]
    return actions


def from_instructions(instructions: Iterable[Instruction]) -> Answer:
    """Each is its kind (0 slide, 1 turn, 2 flip), a hole, then another or 1 to 359 degrees."""
    numbers: list[int] = []
    for kind, points, degrees in instructions:
        numbers += [KINDS.index(kind), *(_from_hole((int(x), int(y))) for x, y in points)]
        if kind == "turn":
            numbers.append(degrees % 360)
    return tuple(numbers)


def to_instructions(answer: Answer, board: Pegboard) -> list[Instruction]:
    instructions = []
    for start in range(0, len(answer), 3):
        number, first, second = answer[start : start + 3]
        is_turn = number == KINDS.index("turn")
        holes = [divmod(each, _ROW) for each in ([first] if is_turn else [first, second])]
        if number >= len(KINDS) or not all(hole in board for hole in holes):
            raise ValueError("These numbers are not motions on this board.")
        degrees = signed_angle(second) if is_turn else 0
        instructions.append(Instruction(KINDS[number], tuple(map(as_point, holes)), degrees))
        require_a_motion(instructions[-1], board.lattice)
    return instructions


def from_position(position: qi.Position) -> Answer:
    """Black's fields, then White's."""
    return (*position.stones[0], *position.stones[1])


def to_position(answer: Answer, like: qi.Position) -> qi.Position:
    half = like.rules.stones
    return qi.Position((answer[:half], answer[half:]), like.turn, like.rules)


def _from_hole(hole: Hole) -> int:
    return _ROW * hole[0] + hole[1]
