//! General multiplication against OpenSSL's ECDH, which is one such multiplication.
//!
//! Keys are set and validated beforehand, as in `openssl speed`.

use fieldcurve::{BigUint, Curve};
use fieldcurve_lab::internals::Task;
use openssl::bn::{BigNum, BigNumContext};
use openssl::derive::Deriver;
use openssl::ec::{EcGroup, EcKey, EcPoint};
use openssl::nid::Nid;
use openssl::pkey::{PKey, Private, Public};

use crate::inputs::{integers, multiplications, one_by_one};
use crate::pari_ellmul::Pari;
use crate::{Result, Times, race};

const COUNT: usize = 16;

type KeyPair = (PKey<Private>, PKey<Public>);

/// Both sides multiply the same points by the same scalars.
pub fn prime() -> Result<Times> {
    let jobs = multiplications(&Curve::named("secp192r1")?, COUNT);
    let group = EcGroup::from_curve_name(Nid::X9_62_PRIME192V1)?;
    let number = |integer: &BigUint| BigNum::from_slice(&integer.to_bytes_be());
    let mut keys = Vec::new();
    for (scalar, point) in &jobs {
        let [x, y] = integers(point).ok_or("infinity")?;
        let (x, y, d) = (number(&x)?, number(&y)?, number(scalar.magnitude())?);
        let peer = EcKey::from_public_key_affine_coordinates(&group, &x, &y)?;
        let (mut public, mut context) = (EcPoint::new(&group)?, BigNumContext::new()?);
        public.mul_generator2(&group, &d, &mut context)?;
        let own = EcKey::from_private_components(&group, &d, &public)?;
        keys.push((own.try_into()?, peer.try_into()?));
    }

    let mut products = Vec::new();
    let (times, secrets) = against_ecdh(Task::new(COUNT, || products = one_by_one(&jobs)), &keys)?;
    let abscissas = products.iter().map(|point| point.as_ref().map(|[x, _]| x));
    if !abscissas.eq(secrets.iter().map(Some)) {
        return Err("OpenSSL disagrees on P-192".into());
    }
    Ok(times)
}

/// `c2tnb191v1` is another curve over the same field, so only the work is the same. Our products
/// are checked against PARI's.
pub fn binary() -> Result<Times> {
    let curve = Curve::named("smart-binary")?;
    let jobs = multiplications(&curve, COUNT);
    let group = EcGroup::from_curve_name(Nid::X9_62_C2TNB191V1)?;
    let mut keys = Vec::new();
    for _ in 0..COUNT {
        let peer = EcKey::from_public_key(&group, EcKey::generate(&group)?.public_key())?;
        keys.push((EcKey::generate(&group)?.try_into()?, peer.try_into()?));
    }

    let mut products = Vec::new();
    let ours = Task::new(COUNT, || products = one_by_one(&jobs));
    let (times, _) = against_ecdh(ours, &keys)?;
    Pari::new(&curve, &jobs)?.check(&products)?;
    Ok(times)
}

/// The times, and OpenSSL's shared secrets.
fn against_ecdh(ours: Task<'_>, keys: &[KeyPair]) -> Result<(Times, Vec<BigUint>)> {
    let mut exchanges = Vec::new();
    for (own, peer) in keys {
        let mut deriver = Deriver::new(own)?;
        deriver.set_peer(peer)?;
        let secret = deriver.derive_to_vec()?;
        exchanges.push((deriver, secret));
    }
    let derive_all = || {
        for (deriver, secret) in &mut exchanges {
            deriver.derive(secret).expect("it worked before");
        }
    };
    let times = race(ours, Task::new(keys.len(), derive_all));
    Ok((times, exchanges.iter().map(|(_, secret)| BigUint::from_bytes_be(secret)).collect()))
}
