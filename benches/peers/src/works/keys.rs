//! ECDH and ECDSA on the standard curves. Keys and signatures are parsed before the clock starts.

use std::time::Duration;

use fieldcurve::{Curve, Element, Error, HashFunction, PrivateKey, PublicKey, Secret, Signature};

use super::{Times, computing, race, race_and_check};
use crate::Result;
use crate::inputs::{Random, subgroup_order};
use crate::rival::{List, Rival};

pub const COUNT: usize = 8;

/// It checks in every exchange that the other point is on the curve, so against it we do too.
pub const AWS_LC: &str = "aws-lc";

const MESSAGE_LENGTH: usize = 32;

struct Job {
    own: PrivateKey,
    other: PublicKey,
    other_coordinates: (Element, Element),
    message: Vec<u8>,
    signature: Signature,
}

/// The same keys and messages for both sides.
pub struct Keys {
    name: &'static str,
    curve: Curve,
    hash: HashFunction,
    jobs: Vec<Job>,
}

impl Keys {
    pub fn new(name: &'static str) -> Result<Self> {
        let (curve, mut random) = (Curve::named(name)?, Random::new(1));
        let hash = match name {
            "P-384" => HashFunction::Sha384,
            "P-521" => HashFunction::Sha512,
            _ => HashFunction::Sha256,
        };
        let order = subgroup_order(&curve)?;
        let job = |_| {
            let own = PrivateKey::new(&curve, &random.scalar(order))?;
            let other = PrivateKey::new(&curve, &random.scalar(order))?.public_key().clone();
            let other_coordinates = other.point().coordinates().expect("a key is not infinity");
            let message = random.bytes(MESSAGE_LENGTH);
            let signature = own.sign(&message, hash)?;
            Ok(Job { own, other, other_coordinates, message, signature })
        };
        let jobs = (0..COUNT).map(job).collect::<Result<_>>()?;
        Ok(Self { name, curve, hash, jobs })
    }

    /// The peer's ECDH, and the secrets that it must get.
    pub fn ecdh_by(&self, library: &str) -> Result<(Rival, List)> {
        let secrets = self.secrets(false)?.iter().map(|secret| secret.to_vec()).collect();
        Ok((self.peer(library, "ecdh")?, secrets))
    }

    pub fn ecdh(&self, library: &str, budget: Duration) -> Result<Times> {
        let (peer, expected) = self.ecdh_by(library)?;
        let ours =
            computing(COUNT, || self.secrets(library == AWS_LC).expect("the keys are valid"));
        race_and_check(ours, vec![peer], COUNT, &expected, budget)
    }

    /// Nonces differ, so each side verifies the other's signatures.
    pub fn sign(&self, library: &str, budget: Duration) -> Result<Times> {
        let mut peer = self.peer(library, "sign")?;
        let ours = computing(COUNT, || self.each(|job| job.own.sign(&job.message, self.hash)));
        let times = race(ours, peer.task(COUNT)?, budget);

        self.peer(library, "verify")?.run_and_check(&all_valid())?;
        let signatures = peer.results()?;
        let is_valid = |(job, bytes): (&Job, &Vec<u8>)| {
            let signature = Signature::from_fixed(&self.curve, bytes);
            signature.and_then(|signature| self.verify_one(job, &signature)).is_ok()
        };
        match signatures.len() == COUNT && self.jobs.iter().zip(&signatures).all(is_valid) {
            true => Ok(times),
            false => Err(format!("we reject the signatures of `{}`", peer.name).into()),
        }
    }

    pub fn verify(&self, library: &str, budget: Duration) -> Result<Times> {
        let verify_all = || self.each(|job| self.verify_one(job, &job.signature));
        verify_all()?;
        let peer = self.peer(library, "verify")?;
        race_and_check(computing(COUNT, verify_all), vec![peer], COUNT, &all_valid(), budget)
    }

    fn each<T>(&self, work: impl Fn(&Job) -> std::result::Result<T, Error>) -> Result<Vec<T>> {
        self.jobs.iter().map(|job| Ok(work(job)?)).collect()
    }

    fn secrets(&self, validating: bool) -> Result<Vec<Secret>> {
        self.each(|Job { own, other, other_coordinates: (x, y), .. }| match validating {
            true => own.exchange(&PublicKey::new(&self.curve.point(x, y)?)?),
            false => own.exchange(other),
        })
    }

    fn verify_one(&self, job: &Job, signature: &Signature) -> std::result::Result<(), Error> {
        job.own.public_key().verify(signature, &job.message, self.hash)
    }

    fn peer(&self, library: &str, work: &str) -> Result<Rival> {
        let inputs = [
            self.each(|job| Ok(job.own.scalar().to_vec()))?,
            self.each(|job| Ok(job.own.public_key().point().to_bytes(false)))?,
            self.each(|job| Ok(job.other.point().to_bytes(false)))?,
            self.each(|job| Ok(job.message.clone()))?,
            self.each(|job| job.signature.to_fixed(&self.curve))?,
        ];
        Rival::new(&[library, work, self.name], &inputs)
    }
}

fn all_valid() -> List {
    vec![vec![1]; COUNT]
}
