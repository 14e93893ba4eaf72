import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=20,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def gp():
    """Runs a line of PARI/GP, and gives what it prints."""
    if not shutil.which("gp"):
        assert not os.environ.get("CI"), "CI needs gp"
        pytest.skip("needs gp")

    def run(line):
        command = ["gp", "--quiet", "--fast", "-D", "parisize=256M"]
        return subprocess.check_output(command, input=line, text=True).strip()

    return run


@pytest.fixture
def python():
    """Runs code in a new interpreter that has imported the package, and gives what it prints."""

    def run(code, **environment):
        command = [sys.executable, "-c", f"import numpy as np, fieldcurve as fc\n{code}"]
        environment = os.environ | environment
        return subprocess.check_output(command, text=True, env=environment, timeout=300).strip()

    return run
