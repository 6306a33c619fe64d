"""From a click, a drag or a slider to the picture, in JupyterLab.

Run it with `python -m benchmarks.clicks`; it needs the `benchmark` extra. Times are taken in the
page, from the input event to the frame after the change. All ways take turns in one notebook,
and show the same positions, each for the first time.
"""

import random
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Locator, Page

from benchmarks.browser import server_and_browser
from kongqi_core import qi
from kongqi_core.geometry import Band, Pegboard
from tests.browser.lab import Explorer, Lab

CLICKS, DELAY = 40, 200
WATCH = """
for (const name of ["click", "pointermove", "mouseup", "keydown"]) {
    addEventListener(name, (event) => (window.input = event.timeStamp), true);
}
const painted = () => requestAnimationFrame(() => setTimeout(() => {
    window.took.push(performance.now() - window.input);
}));
window.took = [];
window.watch = (root, attribute) => {
    window.took = [];
    window.watcher?.disconnect();
    window.watcher = new MutationObserver(() => {
        const image = root.querySelector(".jp-RenderedImage img");
        if (attribute) painted();
        else image?.decode().then(painted, () => {});
    });
    const what = attribute ? { attributeFilter: [attribute] } : { childList: true };
    window.watcher.observe(root, { subtree: true, ...what });
};
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...all) {
    drawImage.apply(this, all);
    painted();
};
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
    if (window.delay) setTimeout(() => send.call(this, data), window.delay);
    else send.call(this, data);
};
"""


def bands() -> list[Band]:
    """Hexagons that fill the board, each one move from the last."""
    rng, found = random.Random(1), [Band.parse("0,0 4,1 6,6 3,4 1,5 0,3")]
    while len(found) < CLICKS + 2:
        band = found[-1].with_peg_moved(rng.choice([1, 3, 4, 5]), rng.choice(Pegboard().holes))
        if band.is_valid and band not in found:
            found.append(band)
    return found


def game() -> qi.Game:
    rng, played = random.Random(1), qi.Game(qi.Position.start(qi.Rules(3)))
    for _ in range(CLICKS + 1):
        played = played.play(rng.choice(played.position.legal_moves()))
    return played


def notebook() -> list[str]:
    return [
        f"import sys; sys.path.insert(0, {str(Path(__file__).parents[1])!r})\n"
        "from benchmarks.clicks import bands, game\n"
        "from benchmarks.rivals import *\nfrom kongqi_core.widgets import *",
        'PegboardEditor(bands()[0], keep="benchmark/pegs")',
        'QiExplorer(game().start, keep="benchmark/qi")',
        'FoilExplorer("1,0 5,0 5,1 3,1 3,2 1,3", "3,3 6,3 6,4 5,4 5,5 4,5")',
        "Floor()",
        *(
            f'with_{way}({values}[1:], "{way}-{board}")'
            for way in ("output", "ipympl")
            for board, values in (("pegboard", "bands()"), ("qi", "game().positions"))
        ),
    ]


def timed(root: Locator, attribute: str | None, act: Callable[[], object], nth: int = 0) -> float:
    """Milliseconds from the last input of `act` to the nth repaint."""
    root.scroll_into_view_if_needed()
    root.page.wait_for_timeout(150)
    root.evaluate("(e, a) => watch(e, a)", attribute)
    act()
    root.page.wait_for_timeout(400)  # Polling would take time from a two-core machine.
    root.page.wait_for_function("took.length")
    return root.page.evaluate("nth => took.at(nth)", nth)


def two_taps(board: Explorer, origin: str, target: str) -> float:
    board.tap(origin)
    return timed(board.root, "data-serial", board.spot(target).click)


def clicks(lab: Lab) -> None:
    page, figures, played = lab.page, bands(), game()
    times: dict[str, list[float]] = {}
    for step in range(CLICKS + 1):
        before, after = (set(band.pegs) for band in figures[step : step + 2])
        holes = ("{},{}".format(*hole) for hole in (*(before - after), *(after - before)))
        (origin, target), turn = played.moves[step], played.positions[step].turn
        stone = f"f{origin}" if origin else f"f0-{turn}"
        now = {
            "kongqi-pegboard": two_taps(lab.explorer(0), *holes),
            "kongqi-qi": two_taps(lab.explorer(1), stone, f"f{target}"),
        }
        for name in ("floor", "output-pegboard", "output-qi", "ipympl-pegboard", "ipympl-qi"):
            root = page.locator(f".{name}")
            # Choosing a peg makes our cell the active one, so the others get that head start too.
            root.click(position={"x": 700, "y": 5})
            attribute = None if name.startswith("output") else "data-serial"
            now[name] = timed(root, attribute, root.locator("button").first.click)
        lab.explorer(1).says(f"moved {origin or 'supply'} → ")  # A refusal would be quicker.
        for name, took in now.items():
            times.setdefault(name, []).append(took)
    medians = {name: statistics.median(each[1:]) for name, each in times.items()}
    print(f"Click to repaint, median of {CLICKS}")
    for name, median in medians.items():
        print(f"  {name:16} {median:5.0f} ms  {median / medians['floor']:5.2f} times the floor")


def centre(target: Locator) -> tuple[float, float]:
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drags(page: Page, board: Explorer) -> None:
    print("Without a round trip, median of 10")
    peg = board.spot("0,0")
    for delay in (0, DELAY):
        page.evaluate("ms => (window.delay = ms)", delay)
        selecting = [timed(board.root, "aria-pressed", peg.click) for _ in range(10)]
        x, y = centre(peg)
        page.mouse.down()
        dragging = [
            timed(board.root, "d", partial(page.mouse.move, x + far, y - far))
            for far in range(20, 120, 10)
        ]
        page.mouse.move(x, y)
        page.mouse.up()
        page.keyboard.press("Escape")
        select, drag = map(statistics.median, (selecting, dragging))
        print(f"  {delay:3} ms of delay: select {select:.0f} ms, drag {drag:.0f} ms")
    page.wait_for_timeout(2 * DELAY)
    page.evaluate("window.delay = 0")


def sweeps(page: Page, foil: Explorer) -> None:
    foil.press("Foil sliders")
    handle = foil.root.get_by_role("slider", name="Turn")
    step = statistics.median(
        timed(foil.root, "data-serial", lambda: handle.press("ArrowRight")) for _ in range(10)
    )
    rail = foil.root.locator(".noUi-base").nth(2).bounding_box()

    def sweep(end: float) -> None:
        page.mouse.move(*centre(handle))
        page.mouse.down()
        page.mouse.move(end, rail["y"], steps=40)
        page.mouse.up()

    ends = [rail["x"] - 1, rail["x"] + rail["width"] + 1] * 6
    late = [timed(foil.root, "data-serial", partial(sweep, end), -1) for end in ends][1:]
    median, worst = statistics.median(late), max(late)
    print(f"Slider swept from end to end, {len(late)} times; one step repaints in {step:.0f} ms")
    print(f"  last picture {median:.0f} ms after letting go: {median / step:.2f} repaints", end="")
    print(f" (worst {worst / step:.2f})")


def main() -> None:
    with server_and_browser() as (server, browser):
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.add_init_script(WATCH)
        lab = Lab(page, server).open(server.write_notebook("clicks", *notebook())).run_all()
        page.wait_for_timeout(3000)
        clicks(lab)
        drags(page, lab.explorer(0))
        sweeps(page, lab.explorer(2))


if __name__ == "__main__":
    main()
