"""Times the Python package beside galois, python-flint and NumPy, in one run on one core.

An argument keeps only the rows whose name contains it.
"""

import math
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import flint
import galois
import numpy as np

import fieldcurve as fc

COUNT = 10**6
SECONDS = 5


class Side(NamedTuple):
    """A call that does so many operations."""

    run: Callable[[], Any]
    operations: int


def race(*sides: Side) -> list[float]:
    """Each side's best nanoseconds for one operation, in interleaved rounds."""
    best, end = [math.inf] * len(sides), time.monotonic() + SECONDS
    while time.monotonic() < end:
        for index, side in enumerate(sides):
            start = time.perf_counter_ns()
            side.run()
            best[index] = min(best[index], (time.perf_counter_ns() - start) / side.operations)
    return best


def check(is_right: object) -> None:
    if not is_right:
        sys.exit("the two sides disagree")


def array_products(p: int, n: int, peer_count: int = COUNT) -> list[float]:
    F = fc.GF(p, n)
    modulus = F.gen.minimal_polynomial()[::-1] if n > 1 else None
    G = galois.GF(p, n, irreducible_poly=modulus)
    a, b = F.random(COUNT, seed=1), F.random(COUNT, seed=2)
    x, y = G(a[:peer_count].tolist()), G(b[:peer_count].tolist())
    check((a * b)[:peer_count].tolist() == (x * y).tolist())
    return race(Side(lambda: a * b, COUNT), Side(lambda: x * y, peer_count))


def one_product() -> list[float]:
    p, rounds = 2**31 - 19, 1000
    F = fc.GF(p, 6, modulus="z^6-2")
    K = flint.fq_default_ctx(modulus=flint.fmpz_mod_poly_ctx(p)([*F.gen.minimal_polynomial()]))
    a, b = F.random(seed=1), F.random(seed=2)
    x, y = (K(flint.nmod_poly([*value.coefficients], p)) for value in (a, b))
    check((a * b).coefficients == list(map(int, (x * y).to_list())))

    def products(a: Any, b: Any) -> None:
        for _ in range(rounds):
            _ = a * b, a * b, a * b, a * b

    return race(*(Side(partial(products, *pair), 4 * rounds) for pair in [(a, b), (x, y)]))


def round_trip(name: str, form: str) -> list[float]:
    F = fc.GF(name)
    plain, read = getattr(F.random(COUNT, seed=1), form), getattr(F, f"from_{form}")
    check(np.array_equal(getattr(read(plain), form), plain))
    return race(
        Side(lambda: getattr(read(plain), form), COUNT), Side(lambda: plain.copy().copy(), COUNT)
    )


ROWS: list[tuple[str, str, Callable[[], list[float]]]] = [
    ("array products, GF(2^8)", "galois", partial(array_products, 2, 8)),
    ("array products, GF(2^31-1)", "galois", partial(array_products, 2**31 - 1, 1)),
    ("array products, GF(2^32)", "galois", partial(array_products, 2, 32)),
    ("array products, GF(2^128)", "galois", partial(array_products, 2, 128, 10**4)),
    ("array products, GF((2^31-1)^4)", "galois", partial(array_products, 2**31 - 1, 4, 10**4)),
    ("one product, GF((2^31-19)^6)", "python-flint", one_product),
    ("from NumPy and back, qm31", "two copies", partial(round_trip, "qm31", "coefficients")),
    ("from NumPy and back, GF(2^128)", "two copies", partial(round_trip, "GF(2^128)", "words")),
]


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    fc.set_threads(1)
    print(f"{'work':32}{'ours, ns':>10}  {'peer':14}{'its ns':>10}{'ratio':>10}")
    for work, peer, measure in ROWS:
        if all(word in work for word in sys.argv[1:]):
            ours, theirs = measure()
            print(
                f"{work:32}{ours:10.2f}  {peer:14}{theirs:10.2f}{theirs / ours:10.2f}", flush=True
            )


if __name__ == "__main__":
    main()
