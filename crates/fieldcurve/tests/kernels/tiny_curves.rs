//! The run-time curves over tiny fields: every method, on every multiple of every point.

use std::collections::BTreeSet;

use fieldcurve::{
    BigInt, BigUint, Curve, Element, FiniteField, MultipleTable, Multiplication, Point, Strategy,
};

use crate::textbook::{self, Textbook};

struct Group {
    curve: Curve,
    textbook: Textbook,
    plain: Vec<textbook::Point>,
    points: Vec<Point>,
    /// The index of each multiple of each point, from 0 to the group's order less 1.
    multiples: Vec<Vec<usize>>,
}

impl Group {
    fn new(curve: Curve) -> Self {
        let field = curve.field();
        let textbook = Textbook::general(
            field.definition(),
            curve.coefficients().each_ref().map(Element::to_integer),
        );
        let plain = textbook.points(field.order().try_into().unwrap());
        let element = |integer: &BigUint| field.element(integer.clone()).unwrap();
        let point = |p: &textbook::Point| {
            p.as_ref()
                .map_or(curve.infinity(), |(x, y)| curve.point(&element(x), &element(y)).unwrap())
        };
        let index = |p| plain.iter().position(|other| *other == p).unwrap();
        let multiples = plain
            .iter()
            .map(|p| textbook.multiples(p).take(plain.len()).map(index).collect())
            .collect();
        Self { points: plain.iter().map(point).collect(), multiples, curve, textbook, plain }
    }

    fn product(&self, k: &BigInt, point: usize) -> &Point {
        let order = BigInt::from(self.points.len());
        &self.points[self.multiples[point][usize::try_from((k % &order + &order) % order).unwrap()]]
    }

    fn order_of(&self, point: usize) -> usize {
        (1..=self.points.len()).find(|&k| self.product(&k.into(), point).is_infinity()).unwrap()
    }

    fn scalars(&self) -> Vec<BigInt> {
        let long = [BigInt::from(-3).pow(41), (BigInt::from(1) << 130) - 1];
        (-2..=self.points.len() as i32 + 1).map(BigInt::from).chain(long).collect()
    }

    fn check_group_law(&self) {
        let integers =
            |point: Point| point.coordinates().map(|(x, y)| (x.to_integer(), y.to_integer()));
        for (p, plain_p) in self.points.iter().zip(&self.plain) {
            assert_eq!(integers(-p), self.textbook.negate(plain_p));
            for (q, plain_q) in self.points.iter().zip(&self.plain) {
                assert_eq!(integers(p + q), self.textbook.add(plain_p, plain_q), "{p:?} + {q}");
                assert_eq!(p == q, plain_p == plain_q);
            }
        }
    }

    fn check_encodings(&self) {
        let field = self.curve.field();
        for compressed in [false, true] {
            let encodings: BTreeSet<_> =
                self.points.iter().map(|point| point.to_bytes(compressed)).collect();
            assert_eq!(encodings.len(), self.points.len());
            for point in &self.points {
                assert_eq!(
                    &self.curve.point_from_bytes(&point.to_bytes(compressed)).unwrap(),
                    point
                );
            }
        }
        let mut compressed = 1;
        for x in 0..=u8::try_from(field.order()).unwrap() {
            compressed += [2, 3]
                .iter()
                .filter(|&&tag| self.curve.point_from_bytes(&[tag, x]).is_ok())
                .count();
            let first = self.plain.iter().position(|p| p.as_ref().is_some_and(|p| p.0 == x.into()));
            if BigUint::from(x) < *field.order() {
                let lifted = self.curve.lift_x_vartime(&field.element(x).unwrap()).unwrap();
                assert_eq!(lifted.as_ref(), first.map(|index| &self.points[index]));
            }
        }
        assert_eq!(compressed, self.points.len());
        assert!(
            self.curve
                .random_points(1)
                .take(3)
                .all(|point| point.is_infinity() == (self.points.len() == 1))
        );
    }

    /// Returns the methods that apply.
    fn check_methods(&self) -> Vec<Multiplication> {
        let (scalars, mut applying) = (self.scalars(), Vec::new());
        for method in Multiplication::all()
            .filter(|&method| MultipleTable::new(&self.points[0], method).is_ok())
        {
            applying.push(method);
            for (index, point) in self.points.iter().enumerate() {
                let plain = Strategy::new(method);
                let others =
                    [plain.window(1 + index % 4), plain.affine(), plain.window(2).affine()];
                let tables = [plain, others[index % 3]]
                    .map(|strategy| (strategy, MultipleTable::new(point, strategy)));
                for (strategy, table) in
                    tables.iter().filter_map(|(how, table)| Some((how, table.as_ref().ok()?)))
                {
                    for k in &scalars {
                        assert_eq!(
                            &table.mul_vartime(k),
                            self.product(k, index),
                            "{k} * {point:?}: {strategy:?}"
                        );
                    }
                }
            }
        }
        applying
    }

    fn check_defaults(&self, curve: &Curve) {
        let (mut jobs, mut expected) = (Vec::new(), Vec::new());
        for k in self.scalars() {
            for (index, point) in self.points.iter().enumerate() {
                let (point, product) = (curve.lift(point).unwrap(), self.product(&k, index));
                assert_eq!(&point.mul_vartime(&k), product, "{k} * {point:?}");
                assert!(k.to_biguint().is_none_or(|k| point.mul(&k.to_bytes_be()) == *product));
                jobs.push((k.clone(), point));
                expected.push(product.clone());
            }
        }
        assert_eq!(curve.mul_batch_vartime(&jobs).unwrap(), expected);
        for (jobs, expected) in jobs.chunks(7).zip(expected.chunks(7)).step_by(5) {
            let sum = expected.iter().fold(curve.infinity(), |sum, product| sum + product);
            assert_eq!(curve.msm_vartime(jobs).unwrap(), sum);
            assert_eq!(curve.msm_by_vartime(jobs, Multiplication::Buckets).unwrap(), sum);
        }
    }

    /// With a generator of prime order, the other points must not be reduced by it.
    fn check_orders(&self) {
        let count = self.points.len();
        let is_prime = |r: usize| r > 1 && (2..r).all(|d| !r.is_multiple_of(d));
        let Some(index) = (0..count).find(|&index| is_prime(self.order_of(index))) else { return };
        let (r, with_generator) =
            (self.order_of(index), self.curve.with_generator(&self.points[index]).unwrap());
        for (prime, cofactor) in
            (2..12).flat_map(|prime| (1..20).map(move |cofactor| (prime, cofactor)))
        {
            let is_accepted = |curve: &Curve| {
                curve.with_subgroup(&BigUint::from(prime), Some(&BigUint::from(cofactor))).is_ok()
            };
            let is_right = is_prime(prime) && prime * cofactor == count;
            assert_eq!(
                [&self.curve, &with_generator].map(is_accepted),
                [is_right, is_right && prime == r]
            );
        }
        let known = with_generator.with_subgroup(&r.into(), Some(&(count / r).into())).unwrap();
        self.check_defaults(&known);
        for (index, point) in self.points.iter().enumerate() {
            assert_eq!(
                known.lift(point).unwrap().is_in_subgroup(),
                Some(r.is_multiple_of(self.order_of(index)))
            );
        }
        let twist = known.quadratic_twist();
        assert_eq!(twist.j_invariant(), known.j_invariant());
        assert_eq!(twist.order(), Some(&Self::new(twist.clone()).points.len().into()));
    }
}

/// Checks some curves over each field: general ones, and ones over GF(p) with their twists. Some of
/// each lack terms, which gives j = 0, j = 1728 and the supersingular curves. Returns what was met.
fn check_curves(fields: &[&str]) -> BTreeSet<String> {
    let mut met = BTreeSet::new();
    for notation in fields {
        let field = FiniteField::new(notation).unwrap();
        let mut curves = Vec::new();
        for (seed, kept) in
            (0..).zip([0b11111, 0b11111, 0b10001, 0b00111, 0b00011, 0b00010, 0b00001])
        {
            for source in [&field, field.prime_field()].into_iter().take(field.degree()) {
                let mut random = source.random_elements(seed);
                let draw = |_| {
                    let terms =
                        [4, 3, 2, 1, 0].map(|bit| random.next().filter(|_| kept >> bit & 1 != 0));
                    Curve::new(&field, &terms.map(|term| term.unwrap_or_else(|| source.zero())))
                        .ok()
                };
                let Some(curve) = (0..20).find_map(draw) else { continue };
                curves.extend((source != &field && seed % 2 == 0).then(|| curve.quadratic_twist()));
                curves.push(curve);
            }
        }
        for group in curves.into_iter().map(Group::new) {
            let count = group.points.len();
            group.check_group_law();
            group.check_encodings();
            group.check_defaults(&group.curve);
            group.check_orders();
            let form = group.curve.kernel().form.split(',').next().unwrap();
            met.extend(group.check_methods().iter().map(|method| format!("{form} {method}")));
            met.extend(count.is_multiple_of(2).then(|| "even".to_owned()));
            met.extend(
                (0..count)
                    .all(|index| group.order_of(index) < count)
                    .then(|| "not cyclic".to_owned()),
            );
        }
    }
    met
}

/// Each method is met on each form, but for the `absent` ones.
fn assert_met(met: &BTreeSet<String>, forms: &[(&str, &[&str])]) {
    assert!(met.contains("even") && met.contains("not cyclic"));
    for (form, absent) in forms {
        for method in Multiplication::all() {
            let name = format!("{form} {method}");
            assert_eq!(met.contains(&name), !absent.contains(&method.name()), "{name}");
        }
    }
}

#[test]
fn characteristic_2() {
    let met = check_curves(&["GF(2)", "GF(4)", "GF(8)", "GF(4)[y]/(y^2+y+z)"]);
    assert_met(
        &met,
        &[("binary", &["jacobian"]), ("general", &["jacobian", "ladder", "direct-doubling"])],
    );
}

#[test]
fn characteristic_3() {
    let met = check_curves(&["GF(3)", "GF(9)", "GF(27)"]);
    assert_met(
        &met,
        &[("short", &["direct-doubling"]), ("general", &["jacobian", "direct-doubling"])],
    );
}

#[test]
fn larger_characteristics() {
    assert_met(
        &check_curves(&["GF(5)", "GF(7)", "GF(13)", "GF(25)"]),
        &[("short", &["direct-doubling"])],
    );
}
