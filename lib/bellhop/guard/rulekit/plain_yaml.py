"""Reads the YAML that people write by hand: tables, lists and texts, with no anchors or types.

A YAML library takes longer to load than the guard takes to run. What this reads only ever adds
findings to a call.
"""

MAX_DEPTH = 12


def load(text: str) -> object:
    lines = [line.rstrip() for line in text.split("\n")]
    return _block(
        [line for line in lines if line.strip()[:1] not in ("", "#") and line != "---"], 0
    )


def _block(lines: list[str], depth: int) -> object:
    if not lines or depth > MAX_DEPTH:
        return ""
    if _is_item(lines[0]):
        return [_item(group, depth + 1) for group in _groups(lines)]
    if not _key_and_rest(lines[0])[0]:
        return _inline(" ".join(line.strip() for line in lines), depth)
    table = {}
    for first, *below in _groups(lines):
        key, rest = _key_and_rest(first)
        table[key] = _value(rest, below, depth + 1)
    return table


def _item(lines: list[str], depth: int) -> object:
    first = lines[0].replace("-", " ", 1)
    if _key_and_rest(first)[0]:
        return _block([first, *lines[1:]], depth)
    return _value(first.strip(), lines[1:], depth)


def _value(rest: str, below: list[str], depth: int) -> object:
    """What follows a key or a dash: the rest of its line, and the lines that belong to it."""
    if rest.startswith("&"):
        rest = rest.partition(" ")[2]
    texts = [line.strip() for line in below]
    if rest.startswith("|"):
        return "\n".join(texts)
    if rest.startswith(">"):
        return " ".join(texts)
    if rest and not rest.startswith("#"):
        return _inline(" ".join([rest, *texts]), depth)
    return _block(below, depth)


def _inline(text: str, depth: int) -> object:
    text = text.strip()
    if text.startswith(("'", '"')):
        return text[1 : text.rfind(text[0])].replace('\\"', '"').replace("''", "'")
    text = text.partition(" #")[0].rstrip()
    if depth > MAX_DEPTH or not text.startswith(("[", "{")):
        return text
    items = _split_at_commas(text[1:-1])
    if text.startswith("{"):
        return {key: _inline(rest, depth + 1) for key, rest in map(_key_and_rest, items)}
    return [_block([item], depth + 1) for item in items if item.strip()]


def _split_at_commas(text: str) -> list[str]:
    """Splits at each comma that no quotes or brackets hold."""
    closers = {"[": "]", "{": "}", "'": "'", '"': '"'}
    items = [""]
    awaited: list[str] = []
    for char in text:
        if char == "," and not awaited:
            items.append("")
            continue
        items[-1] += char
        if awaited[-1:] == [char]:
            awaited.pop()
        elif char in closers and awaited[-1:] not in (["'"], ['"']):
            awaited.append(closers[char])
    return items


def _groups(lines: list[str]) -> list[list[str]]:
    """The lines of each entry. A key's list may stand at the key's own margin."""
    margin, is_list = _indent(lines[0]), _is_item(lines[0])
    groups: list[list[str]] = []
    for line in lines:
        if _indent(line) <= margin and _is_item(line) == is_list:
            groups.append([])
        groups[-1].append(line)
    return groups


def _key_and_rest(line: str) -> tuple[str, str]:
    """The key is empty if the line has none."""
    key, colon, rest = (line.strip() + " ").partition(": ")
    if not colon or " " in key or key.startswith(("[", "{")):
        return "", line
    if key.startswith(("'", '"')) and not key.endswith(key[0]):
        return "", line  # The colon is inside a text.
    return key.strip("'\""), rest.strip()


def _is_item(line: str) -> bool:
    return (line.strip() + " ").startswith("- ")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
