"""The folders outside the three packages keep to their directions too."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NEVER_IMPORTS = {"tools": "tests|benchmarks", "benchmarks": "tests", "tests": "benchmarks"}


@pytest.mark.parametrize("folder", NEVER_IMPORTS)
def test_a_folder_imports_none_of_its_neighbours(folder):
    forbidden = re.compile(rf"^\s*(from|import) ({NEVER_IMPORTS[folder]})\b", re.MULTILINE)
    files = list((ROOT / folder).rglob("*.py"))
    assert files and not [path for path in files if forbidden.search(path.read_text("utf-8"))]
