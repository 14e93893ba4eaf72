"""One side of a Python row: does one work with one library, and times it on request.

The arguments are `LIBRARY WORK FIELD COUNT`, or `versions`; one work takes a curve. The requests are those of
`rivals/src/protocol.rs`. Each side draws the same seeded inputs, so none are sent.
"""

import sys
import time
from collections.abc import Callable, Iterable
from importlib.metadata import version
from typing import Any, NamedTuple

import numpy as np

import fieldcurve as fc

# The length of our arrays. galois may get only the start of them.
LENGTH = 10**6
# So many results are compared. No side works on fewer.
COMPARED = 10**4


class Side(NamedTuple):
    run: Callable[[], Any]
    # The integers in what `run` returns.
    integers: Callable[[Any], Iterable[int]]


def on_arrays(work: Callable[[Any, Any, Any, Any], Any]) -> Callable[[str, Any, int], Side]:
    """The `work` gets two arrays of the field, one of indices into them, and a mask."""

    def side(library: str, field: Any, count: int) -> Side:
        a, b = (field.random(LENGTH, seed=seed) for seed in (1, 2))
        random = np.random.default_rng(1)
        integers, mask = random.integers(0, LENGTH, LENGTH), random.random(LENGTH) < 0.5
        if library == "galois":
            import galois

            modulus = field.gen.minimal_polynomial()[::-1] if field.degree > 1 else None
            theirs = galois.GF(field.characteristic, field.degree, irreducible_poly=modulus)
            a, b = (theirs(array[:count].tolist()) for array in (a, b))
        return Side(lambda: work(a, b, integers, mask), lambda result: result[:COMPARED].tolist())

    return side


def short_sums(library: str, field: Any, count: int) -> Side:
    a, b = (field(range(start, start + 16)) for start in (1, 5))
    if library == "NumPy":
        a, b = a.integers, b.integers

    def sums() -> Any:
        for _ in range(count // 4):
            last = a + b, a + b, a + b, a + b
        return last[0]

    return Side(sums, lambda result: result.tolist())


def one_product(library: str, field: Any, count: int) -> Side:
    a, b = (field.random(seed=seed) for seed in (1, 2))
    if library == "python-flint":
        import flint

        p, modulus = field.characteristic, [*field.gen.minimal_polynomial()]
        theirs = flint.fq_default_ctx(modulus=flint.fmpz_mod_poly_ctx(p)(modulus))
        a, b = (theirs(flint.nmod_poly([*value.coefficients], p)) for value in (a, b))

    def products() -> Any:
        # Four in a round, to make the loop's own cost small.
        for _ in range(count // 4):
            last = a * b, a * b, a * b, a * b
        return last[0]

    if library == "python-flint":
        return Side(products, lambda product: map(int, product.to_list()))
    return Side(products, lambda product: product.coefficients)


def round_trip(library: str, field: Any, count: int) -> Side:
    form = "words" if field.characteristic == 2 else "coefficients"
    plain, read = getattr(field.random(count, seed=1), form), getattr(field, f"from_{form}")

    def integers(array: Any) -> Any:
        return np.ravel(array[:COMPARED]).tolist()

    if library == "two copies":
        return Side(lambda: plain.copy().copy(), integers)
    return Side(lambda: getattr(read(plain), form), integers)


def secret_batch(curve: Any, count: int) -> Side:
    points = curve.random_points(count, seed=1)
    scalars = [pow(3, 1000 + i, curve.subgroup_order) for i in range(count)]
    return Side(
        lambda: curve.multiply(scalars, points, secret=True), lambda products: products.x.tolist()
    )


WORKS: dict[str, Callable[[str, Any, int], Side]] = {
    "array products": on_arrays(lambda a, b, k, mask: a * b),
    "integer multiples": on_arrays(lambda a, b, k, mask: a * k),
    "powers by an array": on_arrays(lambda a, b, k, mask: a**k),
    "gather": on_arrays(lambda a, b, k, mask: a[k]),
    "mask": on_arrays(lambda a, b, k, mask: a[mask]),
    "where": on_arrays(lambda a, b, k, mask: np.where(mask, a, b)),
    "roll": on_arrays(lambda a, b, k, mask: np.roll(a, 12345)),
    "comparison": on_arrays(lambda a, b, k, mask: a == b),
    "is_square": on_arrays(lambda a, b, k, mask: a.is_square()),
    "sum of two short arrays": short_sums,
    "one product": one_product,
    "from NumPy and back": round_trip,
}


def answer(side: Side) -> None:
    for request in sys.stdin:
        match request.split():
            case ["time", runs]:
                start = time.perf_counter_ns()
                for _ in range(int(runs)):
                    side.run()
                print(time.perf_counter_ns() - start, flush=True)
            case ["results"]:
                integers = side.integers(side.run())
                encoded = (n.to_bytes(n.bit_length() // 8 + 1, "big").hex() for n in integers)
                print(",".join(encoded), flush=True)
            case _:
                sys.exit(f"unknown request {request!r}")


def main() -> None:
    fc.set_threads(1)
    match sys.argv[1:]:
        case ["versions"]:
            packages = "galois", "python-flint", "numpy"
            print(", ".join(f"{name} {version(name)}" for name in packages))
        case [_, "secret batch", curve, count]:
            answer(secret_batch(fc.Curve(curve), int(count)))
        case [library, work, field, count] if work in WORKS:
            answer(WORKS[work](library, fc.GF(field), int(count)))
        case _:
            sys.exit("expected LIBRARY WORK FIELD COUNT, or versions")


if __name__ == "__main__":
    main()
