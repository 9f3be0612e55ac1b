"""Makes shell text from made-up command names. With no slash, it cannot leave its folder."""

NAMES = ["zqa", "zqb", "zqc", "zqfail"]
WORDS = [
    *(
        "w",
        "-x",
        "--y=v",
        "1",
        "-",
        "é",
        "a\\ b",
        "''",
        '""',
        "'s q'",
        '"d q"',
        "'$(zqb)'",
        '"\\$(zqb)"',
        "$'t\\tq'",
    ),
    *(
        "$X",
        '"$X"',
        "${X}",
        '"${X:-w}"',
        "${X%w}",
        "${#X}",
        "$Y.w",
        "w$X$Y",
        '"$X-$Y"',
        "$?",
        "$((1+2))",
        "$((N+1))",
    ),
    *(
        "{p,q}",
        "w{1..3}",
        "{}",
        "@{u}",
        "*",
        "w?",
        "[pq]",
        "~",
        "w#w",
        "w=w",
        "w:w",
        "!",
        "%",
        "^w",
        '"$@"',
        "$1",
    ),
]
NOISE = [
    *" \t\n\r;&|<>(){}[]#$`'\"\\!=~*-:,",
    *("\\\n", " \\\n", "\\ ", "$(", "${", "$((", "))", "<(", "<<", "&&", "||", ";;"),
    *("2>&1", " zqc ", "\nzqc ", "`zqc`"),
    *(
        "$(zqc)",
        "EOF",
        "\nEOF\n",
        " # ",
        "=(zqc)",
        "(e:zqc:)",
        "$'",
        '$"',
        "$[",
        " then ",
        " done ",
        " fi ",
        " time ",
    ),
]
BODY_LINES = [
    *("text", "  $(zqb)", "`zqb`", "$X", "\\$(zqb)", "it's", '"'),
    *(" EOF", "EOFX", "\tEOF", "EO\\", "F", "(x)", "# c"),
]
JOINERS = ["; ", "\n", " && ", " || ", " | ", " | ", " & ", " |& ", " &&\n", " # c\n"]


def word(rng, depth):
    if depth and rng.random() < 0.2:
        inner = script(rng, depth - 1)
        return rng.choice(
            ["$({})", '"$({})"', "`{}`", "<({})", 'w"a $({}) b"', "${{X:-$({})}}"]
        ).format(inner)
    return "".join(rng.choices(WORDS, k=rng.choice([1, 1, 1, 2])))


def command(rng, depth):
    parts = [rng.choice(NAMES), *(word(rng, depth) for _ in range(rng.randrange(3)))]
    if rng.random() < 0.3:
        redirect = rng.choice(
            [">f", "> g", ">>f", "2>&1", "2>h", "&>g", ">|f", "<<<w", ">&2", '>"$X"', "2>&-", ">&g"]
        )
        parts.insert(rng.randrange(len(parts) + 1), redirect)
    return rng.choice(["", "", "", "", "Z=1 ", "! ", "time "]) + " ".join(parts)


def heredoc(rng, depth):
    marker = rng.choice(["<<EOF", "<<'EOF'", '<<"EOF"', "<<-EOF", "<<\\EOF", "<< EOF"])
    tail = rng.choice(["", "", " >f", " | zqb", " && zqc", " w"])
    return "\n".join(
        [
            f"{command(rng, depth)} {marker}{tail}",
            *rng.choices(BODY_LINES, k=rng.randrange(3)),
            "EOF\nzqa",
        ]
    )


def statement(rng, depth):
    roll = rng.random()
    if roll < 0.15:
        return rng.choice(["X=", "Y=", "X+=", "export X=", "N=1 Y="]) + word(rng, depth)
    if roll < 0.25:
        return heredoc(rng, depth)
    if roll < 0.3:
        return rng.choice(
            ["cd sub", "cd gone", "read X <<<w", "unset X", "echo w", f"[ -n {word(rng, depth)} ]"]
        )
    if roll < 0.5 and depth:
        shapes = [
            *(
                "( {0} )",
                "{{ {0}; }}",
                "{{ {0}; }} >g",
                "if {0}; then {1}; fi",
                "if zqfail; then {0}; else {1}; fi",
            ),
            *(
                "for X in p {2}; do {0}; done",
                "while zqa; do {0}; break; {1}; done",
                "[[ -n {2} && w == w ]]",
            ),
            "case {2} in p|q) {0};; *) {1};; esac",
        ]
        return rng.choice(shapes).format(
            script(rng, depth - 1), script(rng, depth - 1), word(rng, depth - 1)
        )
    return command(rng, depth)


def script(rng, depth):
    text = statement(rng, depth)
    for _ in range(rng.choice([0, 0, 1, 1, 2, 3])):
        text += rng.choice(JOINERS) + statement(rng, depth)
    return text


def text(rng):
    """Valid text, often with stray characters put in."""
    result = script(rng, rng.choice([0, 0, 1, 1, 2]))
    for _ in range(rng.choice([0, 1, 1, 2])):
        at = rng.randrange(len(result) + 1)
        result = result[:at] + rng.choice(NOISE) + result[at:]
    return result
