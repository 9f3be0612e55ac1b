"""What Bellhop's mods exchange with its scripts: their requests, and elements for them to draw."""

from bellhop.base.hints import Any
from bellhop.client.event import Event

Element = dict[str, Any]


def argument(request: Event, name: str) -> Any:
    """A field that the mod itself put in its request, or None."""
    return request.raw.get(name)


def row(children: list[Element]) -> Element:
    return {"type": "Box", "props": {"flexShrink": 0}, "children": children}


def label(text: str, cells: int, color: str = "", url: str = "") -> Element:
    """Text that takes exactly `cells` cells. An escape character in it spoils the whole drawing."""
    content: str | Element = text
    if url:
        content = {"type": "Link", "props": {"href": url}, "children": [text]}
    style = {"color": color} if color else {}
    styled = {"type": "Text", "props": style, "children": [content]}
    # Without hyperlinks the client adds the URL after a link. A box of the text's size hides it.
    frame = {"width": cells, "height": 1, "flexShrink": 0, "overflow": "hidden"}
    return {"type": "Box", "props": frame, "children": [styled]}
