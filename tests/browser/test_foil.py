"""The foil by touch and by keys, in the view without code."""

import cmath
import math
from contextlib import contextmanager

from playwright.sync_api import expect

CELLS = [
    'FoilExplorer("(1,1) (5,4) (3,5)", "(1,0) (6,0) (5,2)")',  # Turned by 36.9°.
    'FoilExplorer("(0,0) (2,0) (0,3)", "(5,2) (3,2) (5,5)")',  # Mirrored.
    'PegboardEditor("(1,1) (4,1) (2,4)")',
]

NOTE_SENT_VALUES = """() => {
    const send = WebSocket.prototype.send;
    window.sent = [];
    WebSocket.prototype.send = function (data) {
        const text = typeof data === "string" ? data : new TextDecoder().decode(data);
        sent.push(Number(text.match(/"value":(-?\\d+)/)?.[1]));
        send.call(this, data);
    };
}"""


def opened(lab):
    cells = (f"from kongqi_core.widgets import *\n{cell}" for cell in CELLS)
    lab.show(lab.server.write_notebook("foils", *cells))
    return [lab.explorer(i) for i in range(len(CELLS))]


def centre(locator):
    box = locator.bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def middle(board, *holes):
    return sum(centre(board.spot(hole)) for hole in holes) / len(holes)


def outline(board):
    return board.root.locator(".kq-sheet").get_attribute("points")


def at_rest(board):
    expect(board.root.locator(".kq-foil")).not_to_have_attribute("data-state", "moving")


@contextmanager
def touching(page, *ways):
    """Each finger follows its way, a function from 0 to 1. They lift at the end of the block."""
    screen = page.context.new_cdp_session(page)
    for step in range(7):
        places = [way(step / 6) for way in ways]
        points = [{"x": at.real, "y": at.imag, "id": i} for i, at in enumerate(places)]
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.evaluate("new Promise(requestAnimationFrame)")
    yield
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def line(start, end):
    return lambda t: start + t * (end - start)


def arc(pivot, start, degrees):
    return lambda t: pivot + (start - pivot) * cmath.rect(1, -t * math.radians(degrees))


def drag(server, board, *ways):
    """All of the gesture happens while the server is frozen, and still the foil follows."""
    before = outline(board)
    with board.repainting(), server.frozen(), touching(board.page, *ways):
        assert outline(board) != before
    at_rest(board)


def test_foils_are_matched_by_touch_alone(new_lab):
    lab = new_lab(820, 1900, touch=True)
    turned, mirrored, editor = opened(lab)
    home, goal = middle(turned, "1,0", "6,0", "5,2"), middle(turned, "1,1", "5,4", "3,5")
    drag(lab.server, turned, arc(home, centre(turned.root.locator(".kq-turn")), 34))
    turned.says("not a fit yet")
    drag(lab.server, turned, line(home, goal + 9))
    turned.says("about 36.9°. An exact fit")
    drag(lab.server, turned, arc(goal, goal - 20, 120), arc(goal, goal + 70, 120))
    turned.says("not a fit yet")

    with mirrored.repainting():
        mirrored.root.locator(".kq-flip").tap()
    at_rest(mirrored)
    home, goal = middle(mirrored, "5,2", "3,2", "5,5"), middle(mirrored, "0,0", "2,0", "0,3")
    drag(lab.server, mirrored, line(home, goal - 8j))
    mirrored.says("An exact fit")
    mirrored.tap("1,1")  # A hole under the foil.
    mirrored.says("not a fit yet")

    band = editor.root.locator('[data-piece^="band"]').first
    before = band.get_attribute("d")
    with (
        lab.server.frozen(),
        touching(lab.page, line(middle(editor, "2,4"), middle(editor, "5,5"))),
    ):
        assert band.get_attribute("d") != before
    expect(editor.spot("5,5")).to_have_attribute("aria-label", "Peg C at (5, 5)")

    turned.press("Foil sliders")  # The first tap after a quick drag counts.
    handle = centre(turned.root.get_by_role("slider", name="Turn"))
    lab.page.evaluate(NOTE_SENT_VALUES)
    with lab.server.frozen():  # Even so, the end of a sweep does not wait for an answer.
        with touching(lab.page, line(handle, complex(2, handle.imag))):
            assert -180 not in lab.page.evaluate("sent")
        lab.page.wait_for_function("sent.includes(-180)", timeout=3000)
    expect(turned.root.locator(".widget-readout").last).to_have_text("−180")
    turned.press("Put it back")


def test_foils_are_matched_by_keys_alone(new_lab):
    lab = new_lab()
    lab.page.emulate_media(reduced_motion="reduce")
    turned, mirrored, editor = opened(lab)
    for board, keys in (
        (turned, "l l l ArrowUp ArrowUp ArrowUp ArrowLeft"),
        (mirrored, "f ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowDown ArrowDown"),
    ):
        board.root.locator(".kq-turn").focus()
        for key in keys.split():
            lab.page.keyboard.press(key)
        board.says("An exact fit")
        expect(board.root.locator(".kq-foil")).to_have_attribute("data-state", "fits")

    editor.button("Full screen").press("Enter")
    assert editor.root.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 900}
    assert editor.root.locator(".kq-picture").bounding_box()["width"] > 700
    editor.button("Helper lines").press("Enter")
    with lab.server.frozen():
        editor.spot("1,1").press("Enter")
        editor.spot("3,5").press("Enter")
        expect(editor.root.locator(".kq-helper-lines .kq-longer")).to_have_count(1)
        editor.button("Clear lines").press("Enter")
        expect(editor.root.locator(".kq-helper-lines path")).to_have_count(0)
    editor.button("Helper lines").press("Enter")
    expect(editor.spot("1,1")).to_have_attribute("aria-label", "Peg A at (1, 1)")
    lab.page.keyboard.press("Escape")
    assert editor.root.locator(".kq-picture").bounding_box()["width"] <= 500
    mirrored.press("Show me")
    assert ",\N{NO-BREAK SPACE}" in mirrored.verdict.text_content()
