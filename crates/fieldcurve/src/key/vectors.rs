//! Test vectors for another implementation.

use num_bigint::{BigInt, BigUint};
use serde_json::{Value, json};

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::SeedableRng;

use crate::curve::{Curve, CurveForm, Point};
use crate::field::Element;
use crate::key::{HashFunction, Message, PrivateKey, PublicKey, Signature};
use crate::support::error::Error;
use crate::support::integers::write_be;

const MAX_RANDOM: usize = 1000;

/// The domain separation tag of the hashes to a curve.
const TAG: &str = "fieldcurve-vectors";

fn number(integer: impl Into<BigInt>) -> Value {
    format!("{:#x}", integer.into()).into()
}

fn element(a: &Element) -> Value {
    number(a.to_integer())
}

fn point(p: &Point) -> Value {
    match p.coordinates() {
        Some((x, y)) => json!([element(&x), element(&y)]),
        None if p.is_infinity() => Value::Null,
        None => bytes(&p.to_bytes(false)),
    }
}

fn bytes(bytes: &[u8]) -> Value {
    base16ct::lower::encode_string(bytes).into()
}

/// Each of the `edges` with each, and then the `random` ones in twos.
fn pairs<'a, T>(edges: &'a [T], random: &'a [T]) -> impl Iterator<Item = (&'a T, &'a T)> {
    let of_edges = edges.iter().flat_map(move |a| edges.iter().map(move |b| (a, b)));
    of_edges.chain(random.as_chunks().0.iter().map(|[a, b]| (a, b)))
}

impl Curve {
    /// Vectors for the field, the group and the protocols, in JSON: the edge cases, and `count` random
    /// ones of each kind. The protocols are left out where the curve can have no keys.
    ///
    /// # Errors
    ///
    /// If `count` is over 1,000.
    pub fn vectors(&self, seed: u64, count: usize) -> Result<String, Error> {
        if count > MAX_RANDOM {
            return Err(Error::Limit("the count of vectors is over the limit of 1,000"));
        }
        let random: Vec<_> = self.field().random_elements(seed).take(2 * count).collect();
        let scalars: Vec<_> = random.iter().map(Element::to_integer).collect();
        let points: Vec<_> = self.random_points(seed.wrapping_add(1)).take(2 * count + 1).collect();
        let vectors = json!({
            "format": 1 + u8::from(self.form() != CurveForm::Weierstrass),
            "curve": self.to_value(),
            "seed": number(seed),
            "field": self.field_vectors(&random),
            "group": self.group_vectors(&points, &scalars[..count]),
            "protocols": match self.form() {
                CurveForm::Weierstrass => self.protocol_vectors(&scalars),
                _ => self.newer_protocol_vectors(seed, count),
            },
        });
        Ok(format!("{vectors:#}\n"))
    }

    fn field_vectors(&self, random: &[Element]) -> Value {
        let field = self.field();
        let largest = field.element(field.order() - 1_u8).expect("it is below the order");
        let mut edges = vec![field.zero(), field.one(), -field.one(), largest, field.generator()];
        edges.sort_by_cached_key(Element::to_integer);
        edges.dedup();
        let of_two = |(a, b): (&Element, &Element)| {
            json!({
                "a": element(a), "b": element(b),
                "sum": element(&(a + b)), "difference": element(&(a - b)), "product": element(&(a * b)),
            })
        };
        let of_one = |a: &Element| {
            json!({
                "a": element(a),
                "square": element(&a.square()),
                "inverse": a.inverse().as_ref().map(element),
                "sqrt": a.sqrt_vartime().as_ref().map(element),
                "frobenius": element(&a.frobenius(1)),
            })
        };
        json!({
            "pairs": pairs(&edges, random).map(of_two).collect::<Value>(),
            "singles": edges.iter().chain(random.iter().step_by(2)).map(of_one).collect::<Value>(),
        })
    }

    fn group_vectors(&self, points: &[Point], scalars: &[BigUint]) -> Value {
        let (base, random) = (self.generator().unwrap_or_else(|| points[0].clone()), &points[1..]);
        let mut edges = vec![self.infinity(), base.clone(), -&base];
        edges.extend(self.lift_x_vartime(&self.field().zero()).ok().flatten());
        edges.extend(self.point_of_order_two());
        let sum = |(p, q): (&Point, &Point)| json!({"p": point(p), "q": point(q), "sum": point(&(p + q))});

        let n = BigInt::from(self.subgroup_order().unwrap_or(self.field().order()).clone());
        let ones = (BigInt::from(1) << n.bits()) - 1;
        let extremes = [0.into(), 1.into(), 2.into(), (-1).into(), &n - 1, n.clone(), &n + 1, ones];
        let jobs = extremes.into_iter().flat_map(|k| [(k.clone(), &base), (k, &points[0])]);
        let jobs = jobs.chain(scalars.iter().map(|k| k.clone().into()).zip(random));
        let product = |(k, p): (BigInt, &Point)| json!({"k": number(k.clone()), "p": point(p), "product": point(&p.mul_vartime(&k))});
        let encoding = |p: &Point| {
            let [compressed, uncompressed] = [true, false].map(|form| bytes(&p.to_bytes(form)));
            json!({"p": point(p), "compressed": compressed, "uncompressed": uncompressed})
        };
        json!({
            "sums": pairs(&edges, random).map(sum).collect::<Value>(),
            "products": jobs.map(product).collect::<Value>(),
            "encodings": edges.iter().chain(random.iter().step_by(2)).map(encoding).collect::<Value>(),
        })
    }

    /// If the order is known and even.
    fn point_of_order_two(&self) -> Option<Point> {
        let order = self.order()?;
        let odd_part = order >> order.trailing_zeros().filter(|&twos| twos > 0)?;
        let mut points = self.random_points(0).take(64).map(|p| p.mul_unreduced(&odd_part));
        let start = points.find(|p| !p.is_infinity());
        std::iter::successors(start, |p| Some(p + p).filter(|double| !double.is_infinity())).last()
    }

    fn protocol_vectors(&self, scalars: &[BigUint]) -> Option<Value> {
        let n = self.subgroup_order()?;
        let edges = [1_u8.into(), n - 1_u8, 2_u8.into(), n - 2_u8].into_iter();
        let scalars = edges.chain(scalars.iter().map(|d| d % (n - 1_u8) + 1_u8));
        let keys = scalars.map(|d| PrivateKey::new(self, &d.to_bytes_be()).ok());
        let keys: Vec<_> = keys.collect::<Option<_>>()?;
        let twos = keys.as_chunks::<2>().0;

        let hashes = HashFunction::all().cycle().skip(2);
        let signatures = keys.iter().step_by(2).chain(&keys[1..2]).zip(hashes).enumerate();
        let signatures =
            signatures.flat_map(|(i, (key, hash))| signatures_by(key, &b"sample".repeat(i), hash));
        let ecdh = |[ours, peer]: &[PrivateKey; 2]| {
            let [plain, with_cofactor] = [PrivateKey::exchange, PrivateKey::exchange_with_cofactor]
                .map(|exchange| {
                    exchange(ours, peer.public_key()).ok().map(|secret| bytes(&secret))
                });
            json!({"ours": key_pair(ours), "peer": key_pair(peer), "secret": plain, "cofactor_secret": with_cofactor})
        };
        let mqv = |[[ours, peer], [ephemeral, peer_ephemeral]]: &[[PrivateKey; 2]; 2]| {
            let secret = ours.mqv(ephemeral, peer.public_key(), peer_ephemeral.public_key());
            json!({
                "ours": key_pair(ours), "ephemeral": key_pair(ephemeral),
                "peer": key_pair(peer), "peer_ephemeral": key_pair(peer_ephemeral),
                "secret": secret.ok().map(|secret| bytes(&secret)),
            })
        };
        Some(json!({
            "ecdsa": signatures.collect::<Value>(),
            "ecdh": twos.iter().map(ecdh).collect::<Value>(),
            "mqv": twos.array_windows().map(mqv).collect::<Value>(),
            "invalid_public_keys": self.invalid_public_keys(&keys[0].public_key().point()),
        }))
    }

    /// Those of an Edwards or Montgomery curve, with keys in their raw forms.
    fn newer_protocol_vectors(&self, seed: u64, count: usize) -> Option<Value> {
        let mut random = ChaCha20Rng::seed_from_u64(seed);
        let keys = (0..=count.max(1)).map(|_| PrivateKey::generate_with(self, &mut random).ok());
        let keys: Vec<_> = keys.collect::<Option<_>>()?;
        let raw = |key: &PrivateKey| json!({"private": bytes(key.as_bytes()), "public": bytes(&key.public_key().to_bytes())});
        let (mut schnorr, mut eddsa, mut hashes, hasher) =
            (Vec::new(), Vec::new(), Vec::new(), self.hasher(TAG.as_bytes()).ok());
        for (index, key) in keys.iter().enumerate() {
            let (message, aux) = (b"sample".repeat(index % 64), [index as u8; 32]);
            let record = |signature: Vec<u8>| json!({"key": raw(key), "message": bytes(&message), "signature": bytes(&signature)});
            schnorr.extend(key.sign_schnorr(&message, Some(&aux)).map(record).map(|mut record| {
                record["aux"] = bytes(&aux);
                record
            }));
            eddsa.extend(
                key.sign_eddsa(Message { bytes: &message, ..Message::default() }).map(record),
            );
            hashes.extend(hasher.as_ref().map(|hasher| {
                json!({"suite": hasher.to_string(), "dst": TAG, "message": bytes(&message), "point": point(&hasher.hash(&message))})
            }));
        }
        let ecdh = |[ours, peer]: &[PrivateKey; 2]| json!({"ours": raw(ours), "peer": raw(peer), "secret": ours.exchange(peer.public_key()).ok().map(|secret| bytes(&secret))});
        let ecdh: Value = keys.array_windows().map(ecdh).collect();
        Some(json!({"schnorr": schnorr, "eddsa": eddsa, "ecdh": ecdh, "hash_to_curve": hashes}))
    }

    /// Those of the attempts that are indeed refused.
    fn invalid_public_keys(&self, generator: &Point) -> Value {
        let (length, valid) = (self.field().byte_length(), generator.to_bytes(false));
        let mut off_the_curve = valid.clone();
        let y = generator.coordinates().map(|(_, y)| (y + self.field().one()).to_integer());
        write_be(&y.unwrap_or_default(), &mut off_the_curve[1 + length..]);
        let attempts = [
            ("infinity", vec![0]),
            ("not-on-curve", off_the_curve),
            ("truncated", valid[..2 * length].to_vec()),
        ];
        let outside = self.random_points(0).take(64).find(|p| p.is_in_subgroup() == Some(false));
        let outside = outside.map(|p| ("outside-subgroup", p.to_bytes(false)));
        // The least x has the most room for the field's order to be added.
        let mut least =
            (0..64_u8).filter_map(|x| self.lift_x_vartime(&self.field().element(x).ok()?).ok()?);
        let unreduced = least.next().and_then(|p| {
            let mut encoding = p.to_bytes(false);
            let x = BigUint::from_bytes_be(&encoding[1..=length]) + self.field().order();
            (x.bits() <= 8 * length as u64).then(|| write_be(&x, &mut encoding[1..=length]))?;
            Some(("out-of-range", encoding))
        });
        let is_refused = |encoding: &[u8]| {
            self.point_from_bytes(encoding).and_then(|p| PublicKey::new(&p)).is_err()
        };
        let refused = attempts
            .into_iter()
            .chain(outside)
            .chain(unreduced)
            .filter(|(_, encoding)| is_refused(encoding));
        refused
            .map(|(reason, encoding)| json!({"encoding": bytes(&encoding), "reason": reason}))
            .collect()
    }
}

fn key_pair(key: &PrivateKey) -> Value {
    json!({"d": number(BigUint::from_bytes_be(key.scalar())), "q": point(&key.public_key().point())})
}

/// The signature, and then some that are made from it: (r, n - s) is valid too.
fn signatures_by(key: &PrivateKey, message: &[u8], hash: HashFunction) -> Vec<Value> {
    let n = key.curve().subgroup_order().expect("it has a key");
    let Ok(made) = key.sign(message, hash) else { return Vec::new() };
    let [r, s] = made.parts();
    let variants = [
        ("rfc6979", r.clone(), s.clone()),
        ("negated-s", r.clone(), n - &s),
        ("changed-s", r.clone(), &s + 1_u8),
        ("zero-r", BigUint::ZERO, s.clone()),
        ("zero-s", r.clone(), BigUint::ZERO),
        ("unreduced-r", &r + n, s.clone()),
        ("unreduced-s", r, s + n),
    ];
    let record = |(case, r, s): (&str, BigUint, BigUint)| {
        let signature = Signature::from_parts(&r, &s);
        json!({
            "case": case, "key": key_pair(key), "hash": hash.name(), "message": bytes(message),
            "r": number(r), "s": number(s), "der": bytes(&signature.to_der()),
            "valid": key.public_key().verify(&signature, message, hash).is_ok(),
        })
    };
    variants.map(record).into()
}
