//! Loops that are unrolled for certain.

/// Calls `body(0)` to `body(count - 1)`, for `count <= MAX`. Up to `MAX` = 16 the calls are
/// written out, and those past a constant `count` then fold away.
///
/// The optimiser keeps a loop whose body is long, and then computes at run time the indices that
/// unrolling would fold away. That doubles the cost of a product in an extension. A debug build
/// keeps the loop, and compiles several times faster for it.
#[inline(always)]
pub(crate) fn up_to<const MAX: usize>(count: usize, mut body: impl FnMut(usize)) {
    assert!(count <= MAX);
    macro_rules! write_out {
        ($($index:literal)*) => {$(
            if const { $index < MAX } {
                if $index < count {
                    body($index);
                }
            }
        )*};
    }
    if const { MAX <= 16 && !cfg!(debug_assertions) } {
        write_out!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    } else {
        for index in 0..count {
            body(index);
        }
    }
}

/// A body of a few instructions that is written out many times, run within a field or a processor.
///
/// That makes it a function, which the optimiser simplifies once before it inlines each call. Copies of
/// the raw body take several times as long to compile. A long body would stay a call, as would any in
/// firmware, which is optimised for size.
macro_rules! within {
    ($context:expr, $body:expr) => {
        if const { cfg!(target_pointer_width = "64") } { enter!($context, $body) } else { $body }
    };
}

pub(crate) use within;

/// [`up_to`], written as a loop. Its body may run [`within`] a context.
macro_rules! unrolled {
    ($index:ident in 0..$count:expr, at most $most:tt, within $context:expr => $body:expr) => {
        $crate::unroll::unrolled!($index in 0..$count, at most $most => $crate::unroll::within!($context, $body))
    };
    ($index:ident in 0..$count:expr, at most $most:tt => $body:expr) => {
        $crate::unroll::up_to::<$most>(
            $count,
            #[inline(always)]
            |$index| $body,
        )
    };
}

pub(crate) use unrolled;

/// A short loop that is written out on a 32-bit target. Firmware is optimised for size, which keeps
/// every loop, and elsewhere the optimiser does best alone.
macro_rules! short_loop {
    ($index:ident in 0..$count:tt => $body:expr) => {{
        #[cfg(target_pointer_width = "64")]
        for $index in 0..$count {
            $body
        }
        #[cfg(not(target_pointer_width = "64"))]
        $crate::unroll::unrolled!($index in 0..$count, at most $count => $body);
    }};
}

pub(crate) use short_loop;
