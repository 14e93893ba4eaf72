"""Searches and reports, and the command that gives the same."""

import json
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import fieldcurve as fc

FIELD = "GF(65521^3)"


def command(*words):
    return subprocess.run(
        [sys.executable, "-m", "fieldcurve", *words], check=False, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def found():
    """The file of a search that takes many candidates, on one core."""
    fc.set_threads(1)
    curve = fc.search(FIELD, seed=5, a_minus_3=True)
    fc.set_threads(None)
    file = json.loads(command("search", FIELD, "--seed", "5", "--a-minus-3").stdout)
    assert fc.Curve.from_json(json.dumps(file)) == curve and file["search"]["candidate"] > 16
    return curve


def test_a_search_resumes_from_its_progress(found):
    heard = []
    assert fc.search(FIELD, 5, a_minus_3=True, progress=heard.append) == found
    assert heard == sorted(set(heard))
    assert fc.search(FIELD, 5, a_minus_3=True, start=heard[-1]) == found
    with pytest.raises(ZeroDivisionError):
        fc.search(FIELD, 5, a_minus_3=True, progress=lambda _: 1 / 0)


@pytest.mark.parametrize("tasks", [1, 5, 64])
def test_executors_find_the_same_curve(found, tasks):
    spawning = multiprocessing.get_context("spawn")
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(2, spawning)):
        with executor:
            assert fc.search(FIELD, 5, a_minus_3=True, executor=executor, tasks=tasks) == found


def test_a_dask_cluster_finds_the_same_curve(found):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    cluster = distributed.LocalCluster(host="127.0.0.1", **options)
    with cluster, distributed.Client(cluster) as client:
        assert fc.search(FIELD, 5, a_minus_3=True, executor=client.get_executor()) == found
        A = found.field.random(100, seed=1)
        assert (client.submit(fc.Array.inverse, A).result() * A == 1).all()


def test_a_search_that_cannot_end_well():
    with ThreadPoolExecutor(2) as threads:
        for executor in (None, threads):
            with pytest.raises(ValueError, match="none of the"):
                fc.search("GF(4)", method="subfield", executor=executor)
            with pytest.raises(TimeoutError):
                fc.search(2**61 - 1, secure_twist=True, executor=executor, timeout=0)
            with pytest.raises(ValueError, match="unknown method"):
                fc.search(FIELD, method="best", executor=executor)


def test_reports_are_those_of_the_command():
    report, printed = fc.audit("K-163", seconds=0), command("audit", "K-163", "--seconds", "0")
    assert (str(report), printed.returncode) == (printed.stdout.rstrip(), 1)
    assert report == json.loads(command("audit", "K-163", "--seconds", "0", "--json").stdout)
    assert str(pickle.loads(pickle.dumps(report))) == str(report)
    assert fc.vectors("K-163", seed=2) == json.loads(
        command("vectors", "K-163", "--seed", "2").stdout
    )


def test_experiments_as_data():
    comparison = fc.compare(seconds=0)
    assert [row["curve"] for row in comparison.rows][1:3] == ["secp192r1", "smart-oef"]
    assert comparison.to_svg().startswith("<svg") and "I/M" in str(comparison)
    assert len(fc.reproduce("guajardo-paar", seconds=0).papers) == 1
    assert "GF(" in str(fc.suggest(64, seconds=0))
    with pytest.raises(ValueError, match="unknown paper"):
        fc.reproduce("euclid")


def test_the_command_keeps_its_exit_codes():
    refused = command("calc", "GF(6)", "1")
    assert (refused.returncode, refused.stdout) == (2, "") and "composite" in refused.stderr
    assert command("--version").stdout == f"fieldcurve {fc.__version__}\n"
