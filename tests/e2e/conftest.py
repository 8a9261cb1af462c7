"""Fixtures for the tests that run the real program, as its users do."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Program:
    """Runs `glacis` in a folder outside the checkout."""

    path = os.environ.get("GLACIS", str(ROOT / "build" / "glacis"))
    root = ROOT
    data = ROOT / "tests" / "data"

    def __init__(self, folder):
        self.folder = folder

    def run(self, *arguments, status=0, timeout=300, **options):
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=timeout,
            **options,
        )
        assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)


@pytest.fixture
def glacis(tmp_path):
    return Program(tmp_path)
