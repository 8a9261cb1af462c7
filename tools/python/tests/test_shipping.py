"""What a user is handed: the wheel, the docs and the examples."""

import re
import shutil
import subprocess
import zipfile
from importlib.util import find_spec

import msgpack
import pytest
from conftest import PACKAGE, PROGRAM, ROOT, environment, needs, run_python

import glacis

FIRST_BOT = PACKAGE / "examples" / "first_bot.py"
PAGES = [ROOT / "README.md", ROOT / "docs" / "bots.md"]


def python_blocks(page):
    return re.findall(r"^```python\n(.*?)^```$", page.read_text(), re.M | re.S)


@pytest.mark.parametrize(
    "block",
    [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(python_blocks(page), 1)
    ],
)
def test_each_block_of_the_docs_runs(block, tmp_path):
    needs("Gymnasium", "glacis.envs" not in block or find_spec("gymnasium"))
    (tmp_path / "block.py").write_text(block)
    assert run_python("block.py", cwd=tmp_path)


def test_the_readme_shows_the_first_bot_as_it_is():
    assert FIRST_BOT.read_text() in python_blocks(PAGES[0])


def test_the_docs_name_all_of_the_api():
    methods = [name for name in vars(glacis.Client) if not name.startswith("_")]
    for name in glacis.__all__ + methods:
        assert re.search(rf"[`.]{name}\b", PAGES[-1].read_text()), name


def test_the_package_and_the_program_are_one_release():
    said = subprocess.check_output([PROGRAM, "--version"], text=True)
    assert said.split() == ["glacis", glacis.__version__]


def test_the_wheel_plays_with_msgpack_alone(tmp_path):
    wheel = PROGRAM.parent / "dist" / f"glacis-{glacis.__version__}-py3-none-any.whl"
    needs("the wheel, from make wheel", wheel.exists())
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if name.startswith("glacis/")}
        metadata = archive.read(f"glacis-{glacis.__version__}.dist-info/METADATA").decode()
    sources = {str(path.relative_to(PACKAGE)) for path in PACKAGE.glob("glacis/**/*.py")}
    assert shipped == sources | {"glacis/py.typed"}
    assert re.findall(r"^Requires-Dist: (\w+)[^;\n]*$", metadata, re.M) == ["msgpack"]

    site = tmp_path / "site"
    run_python("-m", "pip", "install", "--no-index", "--no-deps", "--target", site, wheel)
    shutil.copytree(msgpack.__path__[0], site / "msgpack")
    shutil.copy(FIRST_BOT, tmp_path)
    options = {"cwd": tmp_path, "env": environment(PYTHONPATH=str(site))}
    assert "'kills'" in run_python("-S", FIRST_BOT.name, **options)
    with pytest.raises(AssertionError, match=r"install glacis\[gymnasium\]"):
        run_python("-S", "-c", "import glacis.envs", **options)


def test_the_benchmark_prints_six_times_a_round():
    rounds = run_python(PACKAGE / "benchmark.py", PROGRAM, 2).splitlines()
    assert [sum(float(each) > 0 for each in line.split()) for line in rounds] == [6, 6]


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_tools_that_cannot_be_installed_name_the_suite_and_fail_ci(tmp_path, ci, status):
    (tmp_path / "micromamba").symlink_to(shutil.which("false"))
    done = subprocess.run(
        [PACKAGE / "environment.sh", tmp_path / "tools", "test-python", "echo", "ran"],
        env={"PATH": f"{tmp_path}:/usr/bin:/bin", "CI": ci},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (status, "")
    assert "NOT RUN: test-python" in done.stderr
