//! What the curve code must do over every field kernel, lane by lane.

use fieldcurve::BigUint;
use fieldcurve::internals::{FieldDefinition, PlainField};
use fieldcurve_core::curve::batch::{self, Slot};
use fieldcurve_core::curve::{Affine, Curve, FixedBase, Projective, Row};
use fieldcurve_core::field::{Encoding, Field};
use fieldcurve_core::{Mask, ParameterError, Scalar};

use crate::samples::{Random, pack, unpack};
use crate::textbook::{Point, Textbook};

/// The constructor of a form of curve.
pub type Form<F, C> =
    fn(F, <F as Field>::Element, <F as Field>::Element) -> Result<C, ParameterError>;

/// A point, a scalar and their product.
pub type Product = (Point, BigUint, Point);

/// Checks a curve through a random point P and a point T of order 2, on sums of the two.
pub fn check<F: Encoding, C: Curve<Field = F>>(
    form: Form<F, C>,
    field: &F,
    definition: &FieldDefinition,
) {
    let mut random = Random::new();
    let (suite, textbook, [p, t]) = std::iter::repeat_with(|| {
        let (textbook, points) = curve_through_random_points(definition, &mut random)?;
        Some((Suite::new(form, field, &textbook)?, textbook, points))
    })
    .find_map(|attempt| attempt)
    .unwrap();
    assert!(t.is_some() && textbook.add(&t, &t).is_none());

    let minus_p = textbook.negate(&p);
    let points = [None, p.clone(), textbook.add(&p, &t), minus_p, t.clone()];
    suite.group_law(&textbook, &points);

    let multiples = (0_u8..36).zip(textbook.multiples(&p));
    let mut products: Vec<_> = multiples.map(|(k, q)| (p.clone(), k.into(), q)).collect();
    suite.fixed_base(&products, 4);
    // One to five digits, of which more and more are zero
    let doubled = |(p, k, q): &Product| Some((p.clone(), k << 1_u8, textbook.add(q, q)));
    let shifted = std::iter::successors(Some(products[11].clone()), doubled);
    suite.fixed_base(&shifted.take(18).collect::<Vec<_>>(), 21);
    for k in 0_u8..4 {
        products.insert(random.index(products.len()), (None, k.into(), None));
        let long = (random.below(&(BigUint::from(1_u8) << 70)) << 2) + k;
        let product = t.clone().filter(|_| k % 2 == 1);
        products.insert(random.index(products.len()), (t.clone(), long, product));
    }
    suite.general_base(&products);

    let (x, y) = p.unwrap();
    let ordinates = (0_u8..3).map(|step| (&y + step) % &definition.order);
    suite.membership(&textbook, &ordinates.map(|y| (x.clone(), y)).collect::<Vec<_>>());
}

/// The equation is linear in a and b, so two points determine them.
fn curve_through_random_points(
    definition: &FieldDefinition,
    random: &mut Random,
) -> Option<(Textbook, [Point; 2])> {
    let [x, y, free] = [(); 3].map(|()| random.below(&definition.order));
    let with = |a: BigUint, b| Textbook::new(definition, a, b);
    let is_binary = definition.characteristic == 2_u8.into();
    let t = if is_binary { (BigUint::ZERO, free) } else { (free, BigUint::ZERO) };

    let f = PlainField::new(definition.clone());
    let [gap, unit_gap] = [0_u8, 1]
        .map(|a| with(a.into(), BigUint::ZERO))
        .map(|curve| f.sub(&curve.excess(&x, &y), &curve.excess(&t.0, &t.1)));
    let a = f.mul(&gap, &f.invert(&f.sub(&gap, &unit_gap)));
    let curve = with(a.clone(), with(a, BigUint::ZERO).excess(&x, &y));
    (curve.excess(&t.0, &t.1) == BigUint::ZERO).then_some((curve, [Some((x, y)), Some(t)]))
}

pub struct Suite<C>(C);

impl<F: Encoding, C: Curve<Field = F>> Suite<C> {
    /// `None` if the curve is refused as singular.
    pub fn new(form: Form<F, C>, field: &F, textbook: &Textbook) -> Option<Self> {
        let [a, b] = textbook.a_and_b().map(|integer| pack(field, [&integer].into_iter()));
        Self::of(form(field.clone(), a, b))
    }

    pub fn of(curve: Result<C, ParameterError>) -> Option<Self> {
        match curve {
            Err(ParameterError::Singular) => None,
            curve => Some(Self(curve.unwrap())),
        }
    }

    fn pack<'a>(&self, points: impl Iterator<Item = &'a Point>) -> Affine<F> {
        let field = self.0.field();
        points.enumerate().fold(Affine::infinity(field), |vector, (lane, point)| {
            let Some((x, y)) = point else { return vector };
            let [x, y] = [x, y].map(|integer| pack(field, [integer].into_iter()));
            let (point, on_curve) = self.0.point(x, y);
            assert!(on_curve.all_vartime());
            Affine::select(field, F::Mask::from_fn(|i| i == lane), &point, &vector)
        })
    }

    fn unpack(&self, points: &Affine<F>, lane: usize) -> Point {
        let integer = |element| unpack(self.0.field(), element, lane);
        (!points.is_infinity().lane_vartime(lane))
            .then(|| (integer(points.x()), integer(points.y())))
    }

    /// `p` with a z that is not 1.
    fn disguised(&self, p: &Affine<F>, other: &Affine<F>) -> Projective<F> {
        let sum = self.0.add_mixed(&self.0.to_projective(p), other);
        self.0.add_mixed(&sum, &self.0.negate_affine(other))
    }

    pub fn membership(&self, textbook: &Textbook, candidates: &[(BigUint, BigUint)]) {
        for candidates in candidates.chunks(F::Mask::LANES) {
            let x = pack(self.0.field(), candidates.iter().map(|(x, _)| x));
            let y = pack(self.0.field(), candidates.iter().map(|(_, y)| y));
            let (points, on_curve) = self.0.point(x, y);
            for (lane, (x, y)) in candidates.iter().enumerate() {
                let expected = textbook.excess(x, y) == BigUint::ZERO;
                assert_eq!(on_curve.lane_vartime(lane), expected);
                assert_eq!(self.unpack(&points, lane), expected.then(|| (x.clone(), y.clone())));
            }
        }
    }

    /// Every operation on every pair of `points`.
    pub fn group_law(&self, textbook: &Textbook, points: &[Point]) {
        let curve = &self.0;
        let pairs: Vec<_> =
            points.iter().flat_map(|p| points.iter().map(move |q| [p, q])).collect();
        for pairs in pairs.chunks(F::Mask::LANES) {
            let [p, q] = [0, 1].map(|side| self.pack(pairs.iter().map(|pair| pair[side])));
            let (big_p, big_q) = (self.disguised(&p, &q), self.disguised(&q, &p));
            let affine = |projective| curve.to_affine(&projective);
            let sums = [
                curve.add_affine(&p, &q),
                affine(curve.add_mixed(&big_p, &q)),
                affine(curve.add(&big_p, &big_q)),
                curve.add_affine_vartime(&p, &q),
                affine(curve.add_mixed_vartime(&big_p, &q)),
                affine(curve.add_vartime(&big_p, &big_q)),
            ];
            let doubles = [curve.double_affine(&p), affine(curve.double(&big_p))];
            let octuples =
                [curve.double_affine_times(&p, 3), affine(curve.double_times(&big_p, 3))];
            let negations = [curve.negate_affine(&p), affine(curve.negate(&big_p))];
            for (lane, &[p, q]) in pairs.iter().enumerate() {
                let sum = textbook.add(p, q);
                assert!(sums.iter().all(|ours| self.unpack(ours, lane) == sum), "{p:?} + {q:?}");
                assert!(negations.iter().all(|ours| self.unpack(ours, lane) == textbook.negate(p)));
                if p == q {
                    assert!(doubles.iter().all(|ours| self.unpack(ours, lane) == sum), "2{p:?}");
                    let octuple = textbook.multiples(p).nth(8).unwrap();
                    assert!(
                        octuples.iter().all(|ours| self.unpack(ours, lane) == octuple),
                        "8{p:?}"
                    );
                }
            }
        }
    }

    fn assert_products(&self, results: &[Affine<F>], products: &[Product], method: &str) {
        for (i, (p, k, expected)) in products.iter().enumerate() {
            let result = self.unpack(&results[i / F::Mask::LANES], i % F::Mask::LANES);
            assert_eq!(&result, expected, "{method}: {k} times {p:?}");
        }
    }

    fn slots(&self, products: &[Product]) -> Vec<Slot<F>> {
        let slot = |products: &[Product]| {
            Slot::new(self.0.field(), self.pack(products.iter().map(|(p, ..)| p)))
        };
        products.chunks(F::Mask::LANES).map(slot).collect()
    }

    pub fn general_base(&self, products: &[Product]) {
        let bytes: Vec<_> = products.iter().map(|(_, k, _)| k.to_bytes_be()).collect();
        let scalars: Vec<_> = bytes.iter().map(|bytes| Scalar::from_be_bytes(bytes)).collect();
        let mut slots = self.slots(products);
        let alone: Vec<_> = (slots.iter().zip(scalars.chunks(F::Mask::LANES)))
            .map(|(slot, scalars)| self.0.to_affine(&self.0.mul(slot.point(), scalars)))
            .collect();
        self.assert_products(&alone, products, "projective");

        batch::mul(&self.0, &mut slots, &scalars);
        self.assert_products(&points_of(&slots), products, "batch");
    }

    /// `products` are all of one point, whose table serves scalars of `bits` bits.
    pub fn fixed_base(&self, products: &[Product], bits: usize) {
        let base = self.pack(std::iter::repeat_n(&products[0].0, F::Mask::LANES));
        let rows: Vec<_> = Row::table(&self.0, &base).take(Row::<F>::needed_for(bits)).collect();
        let table = FixedBase::new(&self.0, &rows);

        // Bits above a scalar's length do not count.
        let padded = |k: &BigUint| (k + (BigUint::from(5_u8) << k.bits())).to_bytes_be();
        let bytes: Vec<_> = products.iter().map(|(_, k, _)| (padded(k), k.bits())).collect();
        let scalars: Vec<_> = (bytes.iter())
            .map(|(bytes, bits)| Scalar::from_be_bytes(bytes).low_bits(*bits as usize))
            .collect();
        let alone = scalars.chunks(F::Mask::LANES).map(|k| self.0.to_affine(&table.mul(k)));
        self.assert_products(&alone.collect::<Vec<_>>(), products, "table");

        for (u, v) in (0..products.len()).flat_map(|u| [(u, u / 3), (u, products.len() - 1 - u)]) {
            let Some(expected) =
                products.iter().find(|(_, k, _)| *k == &products[u].1 + &products[v].1)
            else {
                continue;
            };
            let sum = self.0.to_affine(&table.mul_add_vartime(scalars[u], &base, scalars[v]));
            assert_eq!(self.unpack(&sum, 0), expected.2, "interleaved: {u} and {v}");
        }

        let covered = products.iter().take_while(|(_, k, _)| k.bits() as usize <= bits).count();
        for count in [covered, products.len()] {
            let mut slots = self.slots(&products[..count]);
            table.mul_batch(&mut slots, &scalars[..count]);
            self.assert_products(&points_of(&slots), &products[..count], "table, batch");
        }
    }
}

fn points_of<F: Field>(slots: &[Slot<F>]) -> Vec<Affine<F>> {
    slots.iter().map(|slot| slot.point().clone()).collect()
}
