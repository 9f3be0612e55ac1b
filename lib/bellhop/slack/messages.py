"""Lays out a message: an optional title, the text, and a footer with the status and project."""

import html
import re
from typing import Any

from bellhop.base import text

TITLE_LIMIT, TEXT_LIMIT, FOOTER_LIMIT = 150, 3000, 300
STATUSES = {
    "success": "✅ Success",
    "failure": "❌ Failure",
    "warning": "⚠️ Warning",
    "info": "ℹ️ Info",
}

Message = dict[str, Any]


def compose(body: str, title: str = "", status: str = "", project: str = "") -> Message:
    blocks: list[dict[str, Any]] = []
    if title.strip():
        blocks.append({"type": "header", "text": _plain(" ".join(title.split()), TITLE_LIMIT)})
    blocks.append({"type": "section", "text": _plain(body, TEXT_LIMIT)})
    if footer := " · ".join(filter(None, (STATUSES.get(status), project))):
        blocks.append({"type": "context", "elements": [_plain(footer, FOOTER_LIMIT)]})
    notification = escape(f"{title}: {body}" if title.strip() else body, TEXT_LIMIT)
    return {
        "text": notification,
        "blocks": blocks,
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }


def escape(words: str, limit: int) -> str:
    """Masked, unable to ping anyone, and within `limit` once it is escaped."""
    words = words.strip()
    masked = text.masked_start(words, 2 * limit).replace("\r\n", "\n")
    escaped = html.escape(text.visible(masked, keep="\n\t" + text.JOINERS), quote=False)
    units = escaped.encode("utf-16-le")  # Slack may count an emoji as two.
    if len(units) <= 2 * limit and len(words) <= 2 * limit:
        return escaped
    start = units[: 2 * (limit - 1)].decode("utf-16-le", errors="ignore")
    return re.sub(r"&\w*\Z", "", start) + text.ELLIPSIS


def _plain(words: str, limit: int) -> dict[str, Any]:
    """Unlike mrkdwn, plain text turns no bare @channel into a mention."""
    return {"type": "plain_text", "text": escape(words, limit), "emoji": False}
