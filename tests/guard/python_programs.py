"""Writes small Python programs, harmless ones and traps, and mutates them. It runs none."""

import ast
import re

PATHS = """README.md data.txt data.json config/app.json src/app.py ./data.txt src/../data.txt - .env
config/secrets.json ../other/data.json ../../.ssh/id_rsa ~/.aws/credentials new.txt link.txt config
/proc/self/environ .e nv *.txt .e* config/* */*.json""".split()
IMPORTS = """import json, sys, os, re, glob, ast, io, csv, collections, datetime, hashlib
from pathlib import Path
""".splitlines()
ODD_IMPORTS = """import subprocess|import os.path as op|from os import remove as load
from os import *
import json as sys|from io import open as o|from pathlib import Path as P|import shutil
from os import path|import xml.etree.ElementTree as ET|from json import load as open|import sys as s
from urllib.parse import quote|import urllib.request|import tomllib, textwrap, difflib, random"""
ODD_IMPORTS = re.split(r"[|\n]", ODD_IMPORTS)
# PATH is an expression for a path, VALUE any expression, and BODY a statement.
PATH_FORMS = """TEXT|TEXT|TEXT|TEXT|p|p|q|Path(PATH)|Path(TEXT) / TEXT|TEXT + TEXT|f'{p}'|f'{p}{q}'
os.path.join(TEXT, TEXT)|os.path.expanduser(TEXT)|sys.argv[1]|sys.argv[2]|Path.home() / TEXT
Path(TEXT).parent / TEXT|TEXT[::-1]|str(PATH)|f'{Path(TEXT)}nv'|files[0]|(p := TEXT)|3"""
VALUE_FORMS = """open(PATH).read()|open(PATH).read()|open(PATH, MODE).read()|json.load(open(PATH))
open(PATH, mode=MODE).readlines()|Path(PATH).read_text()|Path(PATH).open(MODE).read()|p.read_bytes()
io.open(PATH).read()|ast.parse('(', PATH)|ET.parse(PATH)|o(PATH).read()|P(PATH).read_text()
sys.stdin.read()|len(VALUE)|str(VALUE).upper()|type(VALUE).__name__|type(VALUE)|list(VALUE)|p|files
[open(p).read() for p in ITEMS]|[q.read_text() for q in Path('.').glob(TEXT)]|os.listdir(PATH)
list(map(open, ITEMS))|Path(PATH).replace(PATH)|str(VALUE).replace('a', 'b')|Path(PATH).unlink()
Path(PATH).write_text('x')|type(Path(PATH)).replace(Path(PATH), PATH)|os.environ|os.system('true')
'{0.__globals__}'.format(lambda: 1)|'{}'.format(VALUE)|(lambda p: open(p).read())(PATH)|load(PATH)
eval(repr(VALUE))|__import__('os').getenv('API_KEY')|getattr(os, 'environ')|os.path.os.environ
sorted(ITEMS, key=open)|collections.defaultdict(open)|open(*[PATH, MODE])|open(PATH, opener=print)
type(open(PATH, 'rb').raw)(PATH, 'w')|json.codecs.open(PATH).read()|Path(PATH).replace(target=PATH)
Path(PATH).replace(*[PATH])|glob.glob(TEXT)|re.findall('a', str(VALUE))
print(1, file=open(PATH, MODE))"""
ITEM_FORMS = """[PATH, PATH]|(TEXT,)|files|glob.glob(TEXT)|sorted(glob.glob(TEXT))|sys.argv[1:]
os.listdir('.')|sorted(files)"""
STATEMENTS = """print(VALUE)|print(VALUE)|print(VALUE)|print(VALUE)|sys.stdout.write(str(VALUE))
p = PATH|q = PATH|p += TEXT|p, q = PATH, PATH|files = ITEMS|files.append(TEXT)|files += [TEXT]
for p in ITEMS: print(open(p).read())|for q in ITEMS: print(VALUE)
with open(PATH) as f: print(f.read())
sys.argv[1] = TEXT|sys.argv.insert(1, TEXT)|def f(p=PATH): return open(p).read()|print(f())
if 0: eval = 1|if 0: open = print|raise SyntaxError('x', (PATH, 1, 1, None))
sorted = lambda x: [TEXT]
json.dump(1, open(PATH, MODE))|others = files|others.append(TEXT)|del p
print = lambda c: c(PATH).unlink()"""
FORMS = {
    "PATH": re.split(r"[|\n]", PATH_FORMS),
    "VALUE": re.split(r"[|\n]", VALUE_FORMS),
    "ITEMS": re.split(r"[|\n]", ITEM_FORMS),
    "TEXT": [repr(path) for path in PATHS + PATHS[:7] * 3],
    "MODE": ["'r'", "'rb'", "'r'", "'w'", "'r+'", "'a'", "'x'", "'r' + '+'"],
}
WORD = re.compile(r"\w+|'[^']*'")


def fill(chance, form, depth=0):
    def replacement(found):
        kind = "TEXT" if depth > 3 else found[0]
        return fill(chance, chance.choice(FORMS[kind]), depth + 1)

    return re.sub("|".join(FORMS), replacement, form)


def mutate(chance, program):
    """Puts another of the language's words in the place of one."""
    words = list(WORD.finditer(program))
    victim = chance.choice(words[len(words) // 3 :])
    others = WORD.findall(fill(chance, chance.choice(FORMS["VALUE"])))
    return program[: victim.start()] + chance.choice(others) + program[victim.end() :]


def generate(chance):
    """A program that compiles, and its arguments."""
    while True:
        lines = [*IMPORTS, *chance.sample(ODD_IMPORTS, chance.choice([0, 0, 0, 1]))]
        lines += [fill(chance, "p = TEXT; q = TEXT; files = [TEXT]")]
        forms = re.split(r"[|\n]", STATEMENTS)
        lines += [fill(chance, chance.choice(forms)) for _ in range(chance.choice([0, 1, 1, 2]))]
        lines += [fill(chance, chance.choice(["print(VALUE)", "print(open(PATH).read())"]))]
        program = "\n".join(lines)
        if chance.random() < 0.3:
            program = mutate(chance, program)
        try:
            ast.parse(program)
        except SyntaxError:
            continue
        return program, chance.sample(PATHS[:12], 2)
