"""A million products and inverses in `qm31` and in GF(2^128), from NumPy and back."""

import time

import numpy as np

import fieldcurve as fc

COUNT = 10**6
random = np.random.default_rng(1)
coefficients = random.integers(1, 2**31 - 1, (2, COUNT, 4), np.uint32)
words = random.integers(1, 2**64, (2, COUNT, 2), np.uint64)

start = time.perf_counter()

a, b = fc.GF("qm31").from_coefficients(coefficients)
products, inverses = (a * b).coefficients, a.inverse().coefficients

x, y = fc.GF(2**128).from_words(words)
binary_products, binary_inverses = (x * y).words, x.inverse().words

seconds = time.perf_counter() - start

assert (a.field.from_coefficients(products) * a.field.from_coefficients(inverses) == b).all()
assert (x.field.from_words(binary_products) * x.field.from_words(binary_inverses) == y).all()
print(f"{COUNT:,} products and inverses in each of two fields: {seconds:.2f} s")
