"""Small pieces of HTML. Whatever is not `Html` is escaped here, so users' words stay words."""

from collections.abc import Sequence
from html import escape

from kongqi_core.drawing.export import to_svg
from kongqi_core.drawing.sketch import Sketch


class Html(str):
    """Text that is HTML already."""


NOTHING = Html("")


def joined(*content: object) -> Html:
    return Html("".join(each if isinstance(each, Html) else escape(str(each)) for each in content))


def tag(name: str, *content: object, css: str = "", **attributes: object) -> Html:
    """One element. An attribute that is None is left out.

    >>> tag("p", "a < b", tag("b", 1), css="kq-large", data_task=None, aria_level=2)
    '<p class="kq-large" aria-level="2">a &lt; b<b>1</b></p>'
    """
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in {"class": css or None, **attributes}.items()
        if value is not None
    )
    closing = "" if name == "img" else f"</{name}>"
    return Html(f"<{name}{written}>{joined(*content)}{closing}")


def paragraphs(*lines: str, css: str = "") -> Html:
    """One paragraph for each line that is not empty."""
    return joined(*(tag("p", line, css=css) for line in lines if line))


def heading(title: str, *lines: str) -> Html:
    return joined(paragraphs(title, css="kq-title"), paragraphs(*lines))


def figure(sketch: Sketch | None, label: str) -> Html:
    """A picture that is only looked at."""
    if sketch is None:
        return NOTHING
    return tag("div", Html(to_svg(sketch)), css="kq-figure", role="img", aria_label=label)


def still(sketch: Sketch | None, caption: str) -> Html:
    """A board for a page that has neither a kernel nor our style sheet."""
    picture = tag("div", figure(sketch, caption), style="max-width: 420px")
    return joined(picture, paragraphs(*caption.splitlines()))


def table(rows: Sequence[Sequence[object]]) -> Html:
    """The first row is the header."""

    def row(cells: Sequence[object], name: str) -> Html:
        return tag("tr", *(tag(name, cell) for cell in cells))

    body = (row(cells, "td") for cells in rows[1:])
    return tag("div", tag("table", row(rows[0], "th"), *body), css="kq-scroll")
