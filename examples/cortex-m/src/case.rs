//! The shape of the known answers. Integers are big-endian, and points in SEC 1's uncompressed form.

/// What is known of one curve.
pub struct Answers {
    /// The other side's public key.
    pub peer: &'static [u8],
    /// For an arbitrary key, 1, and n - 1.
    pub cases: [Case; 3],
}

/// What follows from one private key.
pub struct Case {
    /// The private key.
    pub scalar: &'static [u8],
    /// Its public key.
    pub public: &'static [u8],
    /// The secret that it shares with the peer.
    pub shared: &'static [u8],
    /// Chosen so that the cases agree in the public facts that signing's time depends on: how many
    /// nonces RFC 6979 rejects, and the lengths of r and s.
    pub message: &'static [u8],
    /// r and s, with SHA-256.
    pub signature: &'static [u8],
}

/// A multiple of a point over GF(p^8).
pub struct Product {
    /// The multiplier.
    pub scalar: &'static [u8],
    /// The coefficients of x and y, unless the point is infinity.
    pub point: Option<[[u32; 8]; 2]>,
}
