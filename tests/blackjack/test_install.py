"""`pip install ./blackjack` gives another program the library, and nothing of the bot."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
LIBRARY = ROOT / "blackjack"
MODULES = [*LIBRARY.glob("*.py"), *LIBRARY.glob("[!.]*/**/*.py")]
SHIPPED = {path.relative_to(ROOT).as_posix() for path in (*MODULES, LIBRARY / "py.typed")}
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_the_library_and_the_bot_declare_the_same_versions_and_licence():
    library, bot = project(LIBRARY), project(ROOT)
    for key in ("version", "requires-python", "license"):
        assert library[key] == bot[key]
    assert set(library["dependencies"]) <= set(bot["dependencies"])
    assert (LIBRARY / "LICENSE").read_text("utf-8") == (ROOT / "LICENSE").read_text("utf-8")


def test_the_dependencies_are_exactly_what_the_library_imports():
    imported = {package for path in MODULES for package in imported_packages(path)}
    declared = {re.match(r"[\w-]+", line)[0] for line in project(LIBRARY)["dependencies"]}
    assert imported - sys.stdlib_module_names - {"blackjack"} == declared


def test_a_clean_install_holds_only_the_library_and_works_beside_another_bot(tmp_path):
    """One test, so that parallel runs install only once."""
    checkout = tmp_path / "checkout"
    for folder in ("blackjack", "bot", "cogs", "db"):
        shutil.copytree(ROOT / folder, checkout / folder, ignore=shutil.ignore_patterns(".build", "__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, checkout)
    venv.create(tmp_path / "venv")
    python = tmp_path / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    pinned = ("--constraint", ROOT / "constraints.txt")
    run(*PIP, "--python", python, "install", "--no-compile", *pinned, "./blackjack", cwd=checkout)

    def run_python(code, *arguments, cwd=tmp_path):
        return run(python, "-E", "-c", code, *arguments, cwd=cwd).split()

    files = run_python("from importlib.metadata import files; print(*files('blackjack-bot-library'))")
    assert {file for file in files if ".dist-info" not in file} == SHIPPED
    found = "import sys; from importlib.util import find_spec; print(*filter(find_spec, sys.argv[1:]))"
    assert run_python(found, "blackjack", "bot", "cogs", "db", "discord") == ["blackjack"]
    run_python("import blackjack.simulation.tally, blackjack.counting.practice_shoe")
    run(python, "-E", "-m", "doctest", ROOT / "docs/library.md", cwd=tmp_path)

    cogs = tmp_path / "neighbour/cogs"
    cogs.mkdir(parents=True)
    (cogs / "casino.py").write_text("import blackjack\nBEST = blackjack.advise('8 8', 6).best")
    for _ in ("without __init__.py", "with it"):
        assert run_python("from cogs.casino import BEST; print(BEST)", cwd=cogs.parent) == ["split"]
        (cogs / "__init__.py").touch()

    # The bot's own wheel, built from the same checkout, has the same library and none of that install's leftovers.
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, ".", cwd=checkout)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if name.startswith("blackjack/")} == SHIPPED
