import importlib
import sys

import pytest


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "sample"
    folder.mkdir()
    setup = "from bellhop.base import lazy\nlazy.load_modules_on_use(__name__)\nloads = []"
    (folder / "__init__.py").write_text(setup)
    (folder / "part.py").write_text("from sample import loads\nloads.append(1)\nVALUE = 7")
    (folder / "broken.py").write_text("FIRST = 1\n1 / 0")
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("sample")
    for name in [name for name in sys.modules if name.partition(".")[0] == "sample"]:
        del sys.modules[name]


def test_a_module_loads_at_its_first_use_and_only_once(package):
    from sample import part

    assert package.loads == []
    from sample.part import VALUE

    assert (VALUE, part.VALUE, package.loads) == (7, 7, [1])


def test_what_is_not_there_fails_as_usual(package):
    with pytest.raises(ImportError):
        from sample import absent  # noqa: F401
    with pytest.raises(AttributeError):
        _ = package.part.ABSENT


def test_an_error_comes_at_the_first_use(package):
    from sample import broken

    with pytest.raises(ZeroDivisionError):
        _ = broken.FIRST
