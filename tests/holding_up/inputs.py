"""Bad input, made from a good event. Each function yields a label and the bytes to send."""

import json

SIZE = 20_000_000
WRONG = (None, True, -1, 1e308, "", "\0\ud800", [], [[None]], {}, {"a": {}})
# What fills a field of 20 MB.
FILLINGS = {
    "a word": lambda: b'"' + b"a" * SIZE + b'"',
    "lines": lambda: b'"' + b"git push; \\n" * (SIZE // 12) + b'"',
    "accents": lambda: b'"' + "é/".encode() * (SIZE // 3) + b'"',
    "lists": lambda: b"[" + b"[]," * (SIZE // 3) + b"[]]",
}


def malformed(event):
    whole = json.dumps(event).encode()
    yield from {
        "empty": b"",
        "cut off": whole[: len(whole) // 2],
        "not text": b"\xff\xfe\0\x80",
    }.items()
    yield from {"a list": b"[]", "no fields": b"{}", "a huge number": b"1" * 10_000}.items()
    yield "nested 100,000 deep", b"[" * 100_000


def wrongly_typed(event):
    for path in fields(event):
        for value in WRONG:
            yield f"{'.'.join(path)} = {value!r}", replace(event, path, json.dumps(value).encode())


def nested(event):
    """Python's limit is near 1,000, and a value just inside it can be parsed but not printed."""
    for path in fields(event):
        for depth in (900, 985, 992, 100_000):
            yield (
                f"{'.'.join(path)} nested {depth} deep",
                replace(event, path, b"[" * depth + b"]" * depth),
            )


def huge(event, paths=None, fillings=FILLINGS):
    for name in fillings:
        for path in paths or fields(event):
            yield f"{'.'.join(path)} with 20 MB of {name}", replace(event, path, FILLINGS[name]())


def fields(event):
    """The path of each field, and of each field of a field."""
    for key, value in event.items():
        yield (key,)
        yield from ((key, inner) for inner in (value if isinstance(value, dict) else ()))


def replace(event, path, raw):
    key, *inner = path
    marked = event | {key: event[key] | {inner[0]: "<here>"} if inner else "<here>"}
    return json.dumps(marked).encode().replace(b'"<here>"', raw)


def fault(run):
    """What is wrong with a hook's answer to bad input about a risky call, if anything."""
    if run.code or run.err:
        return f"exit {run.code}: {run.err[-300:]}"
    if run.decision == "allow":
        return "it approved"
    if len(run.out) > 100_000:
        return f"it printed {len(run.out):,} characters"
    return f"it took {run.seconds:.1f} s" if run.seconds > 2 else None
