//! What is timed, and under which names.

use fieldcurve::internals::Operation;

pub(super) struct Timed {
    pub(super) operation: Operation,
    /// Its name in JSON.
    pub(super) key: &'static str,
    /// Its name for a reader.
    pub(super) label: &'static str,
    /// How many independent inputs one run takes. They fit the level 1 cache, but for the batch.
    pub(super) operands: usize,
}

const fn timed(
    operation: Operation,
    key: &'static str,
    label: &'static str,
    operands: usize,
) -> Timed {
    Timed { operation, key, label, operands }
}

const BATCH: usize = 1024;

pub(super) const OPERATIONS: &[Timed] = &[
    timed(Operation::Add, "add", "add", 64),
    timed(Operation::Mul, "mul", "multiply", 64),
    timed(Operation::Square, "square", "square", 64),
    timed(Operation::Invert, "invert", "invert", 8),
    timed(Operation::PointAddAffine, "point_add_affine", "P + Q, affine", 8),
    timed(Operation::PointAddMixed, "point_add_mixed", "P + Q, mixed", 32),
    timed(Operation::PointDoubleAffine, "point_double_affine", "2P, affine", 8),
    timed(Operation::PointDoubleMixed, "point_double_mixed", "2P, mixed", 32),
    timed(Operation::FixedMulAffine, "fixed_mul_affine", "kG, affine", 2),
    timed(Operation::FixedMul, "fixed_mul", "kG, mixed", 4),
    timed(Operation::GeneralMulAffine, "general_mul_affine", "kP, affine", 1),
    timed(Operation::GeneralMul, "general_mul", "kP, mixed", 4),
    timed(Operation::BatchMul, "batch_mul", "kP, each of 1024", BATCH),
    timed(Operation::Sign, "sign", "sign", 4),
    timed(Operation::Verify, "verify", "verify", 4),
    timed(Operation::Ecdh, "ecdh", "ECDH", 4),
    timed(Operation::Mqv, "mqv", "MQV", 2),
];
