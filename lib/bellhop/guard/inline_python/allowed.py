"""What a program that only reads may use.

Nothing here writes, starts a program, reaches the network or shows the environment. Nor does
anything hand out a module or a class through which those could be reached. What opens a file is in
RESTRICTED, since `checker` must see each use of it. Before adding a name, think of every kind of
object that has it: `replace` also renames a path.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NODES = _words("""
    Module Expr Assign AugAssign AnnAssign NamedExpr For While If IfExp With withitem Try
    ExceptHandler Import ImportFrom alias Call keyword Attribute Name Constant JoinedStr
    FormattedValue BinOp BoolOp UnaryOp Compare Subscript Slice Starred List Tuple Dict Set ListComp
    SetComp DictComp GeneratorExp comprehension Lambda FunctionDef arguments arg Return Yield
    YieldFrom Pass Break Continue Assert Raise Delete Load Store Del And Or Not Invert UAdd USub Add
    Sub Mult Div FloorDiv Mod Pow LShift RShift BitAnd BitOr BitXor Eq NotEq Lt LtE Gt GtE Is IsNot
    In NotIn
""")
BUILTINS = _words("""
    abs all any ascii bin bool bytearray bytes callable chr dict dir divmod enumerate exit filter
    float format frozenset hasattr hash hex id int isinstance iter len list map max min next oct ord
    pow print quit range repr reversed round set slice sorted str sum tuple zip __name__
    Exception AssertionError AttributeError BrokenPipeError FileNotFoundError ImportError IndexError
    KeyError OSError RuntimeError StopIteration SystemExit TypeError UnicodeDecodeError ValueError
""")
# The members of each module.
MODULES = {
    "ast": _words(
        "dump literal_eval unparse walk Call ClassDef FunctionDef Import ImportFrom Name"
    ),
    "base64": _words("b64decode b64encode urlsafe_b64decode urlsafe_b64encode"),
    "collections": _words("Counter OrderedDict defaultdict deque"),
    "csv": _words("DictReader reader"),
    "datetime": _words("UTC date datetime timedelta timezone"),
    "decimal": _words("Decimal"),
    "difflib": _words("get_close_matches ndiff unified_diff"),
    "fnmatch": _words("fnmatch"),
    "functools": _words("reduce"),
    "glob": _words("glob iglob"),
    "hashlib": _words("md5 sha1 sha256 sha512"),
    "html": _words("escape unescape"),
    "io": _words("BytesIO StringIO"),
    "itertools": _words("accumulate chain combinations groupby islice permutations product"),
    "json": _words("JSONDecodeError JSONDecoder dump dumps load loads"),
    "math": _words(
        "ceil comb cos e exp floor gcd inf isclose isnan log log10 log2 pi pow sin sqrt"
    ),
    "os": _words("getcwd listdir sep stat walk"),
    "os.path": _words("""
        abspath basename dirname exists expanduser getmtime getsize isdir isfile islink join
        normpath realpath relpath split splitext
    """),
    "pathlib": _words(""),
    "pprint": _words("pformat pprint"),
    "random": _words("choice randint random sample seed shuffle"),
    "re": _words("""
        compile error escape findall finditer fullmatch match search split sub subn
        A ASCII DOTALL I IGNORECASE M MULTILINE S VERBOSE X
    """),
    "statistics": _words("mean median pstdev quantiles stdev"),
    "string": _words("ascii_letters ascii_lowercase ascii_uppercase digits punctuation"),
    "sys": _words(
        "executable exit maxsize platform prefix stderr stdin stdout version version_info"
    ),
    "textwrap": _words("dedent fill indent shorten wrap"),
    "time": _words("gmtime localtime perf_counter strftime time"),
    "tomllib": _words("TOMLDecodeError load loads"),
    "unicodedata": _words("category east_asian_width name normalize"),
    "urllib": _words(""),
    "urllib.parse": _words("parse_qs quote quote_plus unquote urlencode urljoin urlparse urlsplit"),
    "xml": _words(""),
    "xml.etree": _words(""),
    "xml.etree.ElementTree": _words("ParseError fromstring"),
    "yaml": _words("YAMLError dump safe_dump safe_load safe_load_all"),
}
# These are allowed only in the ways that `checker` knows.
RESTRICTED = _words("""
    open type SyntaxError ast.parse io.open pathlib.Path sys.argv xml.etree.ElementTree.parse
""")
# The attributes of any other value.
ATTRIBUTES = _words("""
    capitalize casefold center count decode encode endswith expandtabs find index isalnum isalpha
    isascii isdecimal isdigit islower isnumeric isspace isupper join ljust lower lstrip partition
    removeprefix removesuffix rfind rindex rjust rpartition rsplit rstrip split splitlines
    startswith strip title upper zfill hex fromhex

    add append appendleft clear difference discard extend fromkeys get insert intersection issubset
    items keys most_common pop popleft remove reverse setdefault sort total union update values
    from_iterable

    buffer close flush getvalue read readline readlines seek tell fieldnames raw_decode digest
    hexdigest

    end findall finditer fullmatch group groupdict groups match pattern search span start sub

    astimezone date day days fromisoformat fromtimestamp hour isoformat minute month now second
    seconds strftime strptime timestamp today total_seconds utc utcfromtimestamp weekday year

    exists glob is_dir is_file iterdir name parent parts relative_to resolve rglob stat stem suffix
    st_mtime st_size

    attrib getroot iter tag text hostname netloc path query scheme
    args body colno id lineno msg pos major minor __name__
""")
