//! Itoh and Tsujii's inversion in GF(q^n).
//!
//! With phi(x) = x^q, let B be the product of the other conjugates phi(x) ... phi^(n-1)(x). The
//! norm x*B lies in GF(q), so 1/x = B / (x*B) takes an inversion in the subfield only.

/// The product of `count` conjugates, `first` and its images under phi, for `count >= 1`.
///
/// Such products obey B_(j+k) = B_j * phi^j(B_k). Doubling gives those of 2^i conjugates, and the
/// binary digits of `count` join them: floor(log2(count)) + popcount(count) - 1 calls of `mul`, and
/// as many of `frobenius`, each with a power of 2. With addition for `mul` this is a trace.
pub fn conjugate_product<T>(
    first: T,
    count: usize,
    mul: &impl Fn(&T, &T) -> T,
    frobenius: &impl Fn(&T, usize) -> T,
) -> T {
    fn from_digit<T>(run: T, length: usize, count: usize, join: &impl Fn(&T, usize, &T) -> T) -> T {
        if count < 2 * length {
            return run;
        }
        let higher = from_digit(join(&run, length, &run), 2 * length, count, join);
        if count & length != 0 { join(&run, length, &higher) } else { higher }
    }
    from_digit(first, 1, count, &|run, length, rest| mul(run, &frobenius(rest, length)))
}
