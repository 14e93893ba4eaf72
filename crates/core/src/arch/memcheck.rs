//! Tells Valgrind's Memcheck what is secret, so that it reports a branch or an address that depends
//! on it. Outside Valgrind a request is five idle instructions, so the build that is checked is
//! the build that ships.

/// From `valgrind.h` and `memcheck.h`.
const COUNT_ERRORS: usize = 0x1201;
const MAKE_UNDEFINED: usize = 0x4d43_0001;
const MAKE_DEFINED: usize = 0x4d43_0002;

/// Marks the bytes of `value` as secret.
pub fn classify<T: ?Sized>(value: &mut T) {
    request(MAKE_UNDEFINED, value);
}

/// Marks the bytes of `value` as public. Each call is a leak, which needs its reason.
#[inline]
pub fn declassify<T: ?Sized>(value: &mut T) {
    request(MAKE_DEFINED, value);
}

/// `value`, [declassified](declassify).
#[inline]
pub fn revealed<T>(mut value: T) -> T {
    declassify(&mut value);
    value
}

/// How many errors Valgrind has reported, if this runs under it.
pub fn errors() -> Option<usize> {
    Some(request(COUNT_ERRORS, &mut ())).filter(|&count| count != usize::MAX)
}

/// Valgrind's answer, or `usize::MAX`.
#[inline]
fn request<T: ?Sized>(code: usize, value: &mut T) -> usize {
    let length = size_of_val(value);
    let arguments = [code, core::ptr::from_mut(value).expose_provenance(), length, 0, 0, 0];
    #[cfg(target_arch = "x86_64")]
    {
        let mut answer = usize::MAX;
        // SAFETY: the rotations add up to two whole turns, and the exchange is with itself. Valgrind
        // knows the sequence, reads the arguments, and changes only `answer` and its own records.
        unsafe {
            core::arch::asm!("rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
                             in("rax") arguments.as_ptr(), inout("rdx") answer, options(nostack));
        }
        answer
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        let _ = arguments;
        usize::MAX
    }
}
