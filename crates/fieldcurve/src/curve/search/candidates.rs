//! The numbered candidates of a search, and the test of one. What a number stands for never changes.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::{Search, SearchMethod};
use crate::construction::Embedding;
use crate::curve::count::Abandon;
use crate::curve::extension::orders_above;
use crate::curve::model::whole;
use crate::curve::{Curve, CurveForm};
use crate::field::{Element, FiniteField};
use crate::support::error::Error;
use crate::support::limits;
use crate::support::patience::Patience;
use crate::support::primes::{is_prime, prime_divisors};
use fieldcurve_kernels::RandomDigits;

const MAX_COFACTOR: u32 = 1 << 16;

/// Any smaller subgroup is likely to have a small embedding degree.
const MIN_BITS_TO_BE_CHOOSY: u64 = 32;

pub(super) struct Candidates<'a> {
    search: &'a Search,
    /// The field that curves are drawn and counted over, and its map into the search's.
    ground: FiniteField,
    embedding: Embedding,
    max_cofactor: u32,
    /// The choices of a2, in characteristic 2 or 3.
    a2: Vec<Element>,
    /// What the small a6 start from.
    least_a6: Element,
    /// What a twist is by, or 1.
    v: Element,
}

impl<'a> Candidates<'a> {
    pub(super) fn new(search: &'a Search) -> Result<Self, Error> {
        let (field, is_random) = (&search.field, search.method == SearchMethod::Random);
        limits::check_curve(field.characteristic(), field.degree()).map_err(Error::Limit)?;
        let small_p = u32::try_from(field.characteristic()).ok().filter(|&p| p <= 3);
        // At the index 2, what is left of the order is that of a twist over the subfield.
        let is_even = small_p == Some(2) && (is_random || field.degree().is_power_of_two());
        let least_cofactor = match search.form {
            CurveForm::Weierstrass => 1 + u32::from(is_even),
            _ => least_cofactor_of_form(search, small_p)?,
        };
        let max_cofactor = search.cofactor.or(search.max_cofactor).unwrap_or(least_cofactor);
        check(search, small_p.is_some(), least_cofactor, max_cofactor)?;

        let degree = field.degree();
        let (ground, embedding) = match search.method {
            SearchMethod::Random => {
                (field.clone(), field.embedding_into(field, Patience::default())?)
            }
            SearchMethod::Twist => field.one().generated_field(),
            SearchMethod::Subfield => {
                let index = prime_divisors(degree).max().expect("it is an extension");
                field.generator_of_degree(degree / index).generated_field()
            }
        };
        search.cofactor.map_or(Ok(()), |exact| check_cofactor(search, &ground, exact))?;
        // With a non-residue for a2, the order is twice an odd number, or is prime to 3.
        let non_residue = || {
            let mut monomials =
                (0..ground.degree()).filter_map(|k| ground.element(BigInt::from(1) << k).ok());
            let sparse = (small_p == Some(2)).then(|| monomials.find(|a| !a.trace().is_zero()));
            sparse.flatten().unwrap_or_else(|| ground.quadratic_non_residue())
        };
        let a2 = match small_p {
            Some(p) if search.form == CurveForm::Weierstrass => {
                let (forced, residue) = (forced_factor(p), whole(&ground, i64::from(p) - 2));
                match search.cofactor {
                    _ if !is_random => vec![non_residue(), residue],
                    Some(exact) if exact.is_multiple_of(forced) => vec![residue],
                    None if max_cofactor >= forced => vec![non_residue(), residue],
                    _ => vec![non_residue()],
                }
            }
            _ => Vec::new(),
        };
        let v = match search.method {
            SearchMethod::Twist if field.generator().is_square() => field.quadratic_non_residue(),
            SearchMethod::Twist => field.generator(),
            _ => field.one(),
        };
        let least_a6 = if ground.degree() > 1 {
            ground.generator_of_degree(ground.degree())
        } else {
            ground.one()
        };
        Ok(Self { search, ground, embedding, max_cofactor, a2, least_a6, v })
    }

    /// An order is prime about half as often as any number of its size (Galbraith and McKee). The
    /// other methods' orders, and those that a2 keeps odd, do better.
    pub(super) fn expected_tries(&self) -> u64 {
        let (field, is_random) = (&self.search.field, self.search.method == SearchMethod::Random);
        let (density, choices) = match field.definition().is_binary() {
            _ if self.search.form != CurveForm::Weierstrass => (0.6, self.max_cofactor / 4),
            true if is_random => (1.3, self.max_cofactor / 2),
            _ => (if is_random { 0.5 } else { 1.4 }, self.max_cofactor),
        };
        let least = if self.search.cofactor.is_some() { choices } else { 1 };
        let chance = density * (least..=choices).map(|h| 1.0 / f64::from(h)).sum::<f64>();
        let tries = (field.order().bits() as f64 * std::f64::consts::LN_2 / chance).max(1.0);
        (if self.search.secure_twist { tries * tries / 2.0 } else { tries }).ceil() as u64
    }

    /// Where to give up: far past the mean, or once a tiny field's curves have all come up.
    pub(super) fn count(&self) -> u64 {
        let q = u64::try_from(self.ground.order()).unwrap_or(u64::MAX);
        let distinct = match self.search.small_coefficients {
            true => q.saturating_mul(self.a2.len().max(1) as u64),
            false => q.saturating_mul(q).saturating_mul(64),
        };
        distinct.min(1000 * self.expected_tries())
    }

    /// The curve over the ground field, unless it is singular or has a smaller field of its own.
    pub(super) fn drawn(&self, number: u64) -> Option<Curve> {
        let (ground, kernel) = (&self.ground, self.ground.kernel());
        let mut random = RandomDigits::new(kernel.layout(), self.search.seed).in_stream(number);
        let [a6, a4] =
            [(); 2].map(|()| random.next().map(|digits| ground.wrap(kernel.import(&digits))));
        let (round, choice) = number.div_rem(&(self.a2.len().max(1) as u64));
        let (a4, a6) = match self.search.small_coefficients {
            true => (ground.one(), &self.least_a6 + ground.element(round).ok()?),
            false => (a4?, a6?),
        };
        let a4 = if self.search.a_minus_3 { whole(ground, -3) } else { a4 };
        let coefficients = match (self.search.form, self.a2.get(choice as usize)) {
            (CurveForm::Montgomery, _) => vec![a6, ground.one()],
            (CurveForm::Edwards, _) if a6.is_square() => return None,
            (CurveForm::Edwards, _) => {
                vec![whole(ground, if ground.order().bit(1) { 1 } else { -1 }), a6]
            }
            (_, None) => vec![a4, a6],
            (_, Some(a2)) => {
                let a1 = whole(ground, ground.definition().is_binary().into());
                vec![a1, a2.clone(), ground.zero(), ground.zero(), a6]
            }
        };
        let curve = Curve::of_form(self.search.form, ground, &coefficients).ok()?;
        let j = curve.j_invariant();
        let has_more_automorphisms = j.is_zero() || j == whole(ground, 1728);
        (j.degree_vartime() == ground.degree() && !has_more_automorphisms).then_some(curve)
    }

    /// The candidate with its generator and orders, if it fits.
    pub(super) fn test(&self, number: u64, patience: Patience<'_>) -> Result<Option<Curve>, Error> {
        let Some(drawn) = self.drawn(number) else { return Ok(None) };
        if self.has_wrong_parity(&drawn) {
            return Ok(None);
        }
        let Some(count) = drawn.count(self.abandon(), patience, &mut |_| ())? else {
            return Ok(None);
        };
        let Some((r, cofactor)) = self.orders(&drawn, count) else { return Ok(None) };

        let mut coefficients = Vec::new();
        for (a, weight) in drawn.parameters().iter().zip([0, 1, 0, 2, 3]) {
            coefficients.push((0..weight).fold(self.embedding.image(a)?, |a, _| a * &self.v));
        }
        let curve = Curve::of_form(drawn.form(), &self.search.field, &coefficients)?;
        if r.bits() >= MIN_BITS_TO_BE_CHOOSY && curve.has_easy_logarithms(&r) {
            return Ok(None);
        }
        let mut multiples = curve.random_points(0).map(|point| point.mul_unreduced(&cofactor));
        let generator = multiples.find(|point| !point.is_infinity()).expect("they are endless");
        curve.with_generator(&generator)?.with_subgroup(&r, Some(&cofactor)).map(Some)
    }

    fn abandon(&self) -> Abandon {
        let (max_cofactor, twist_counts_too) =
            (u64::from(self.max_cofactor), self.search.secure_twist);
        match self.search.method {
            // A count finds one factor 2 of the two that such a form has.
            _ if self.search.form != CurveForm::Weierstrass => {
                Abandon::past(max_cofactor.div_ceil(2), twist_counts_too)
            }
            SearchMethod::Random if self.a2.is_empty() => {
                Abandon::past(max_cofactor, twist_counts_too)
            }
            _ => Abandon::NEVER,
        }
    }

    /// Whether the roots of the cubic rule a curve out, before any count.
    fn has_wrong_parity(&self, drawn: &Curve) -> bool {
        let is_even = match (self.search.method, self.search.cofactor) {
            (SearchMethod::Subfield, _) => None,
            _ if self.ground.definition().is_binary() => None,
            (SearchMethod::Twist, None) if self.max_cofactor == 1 => Some(false),
            (_, exact) => exact.map(|exact| exact.is_even()),
        };
        is_even.is_some_and(|is_even| drawn.has_even_order() != is_even)
    }

    /// The subgroup's order and the cofactor over the search's field, given the `count` over the ground.
    fn orders(&self, drawn: &Curve, count: BigUint) -> Option<(BigUint, BigUint)> {
        let field = &self.search.field;
        let (q, degree) =
            (self.ground.order().clone().into(), field.degree() / self.ground.degree());
        let [plain, twisted] = orders_above(&drawn.trace_for(&count), &q, degree);

        let p = u32::try_from(field.characteristic());
        let of_twist = self.max_cofactor.max(p.map_or(1, forced_factor));
        if self.search.secure_twist {
            large_prime(&twisted, of_twist)?;
        }
        let (order, free) = match self.search.method {
            SearchMethod::Random => (plain, 1_u8.into()),
            SearchMethod::Twist => (twisted, 1_u8.into()),
            SearchMethod::Subfield => (plain, count),
        };
        let r = match self.search.cofactor {
            Some(exact) => large_prime(&order, exact).filter(|r| r * exact == order)?,
            None => large_prime(&(&order / free), self.max_cofactor)?,
        };
        let cofactor = order / &r;
        (!cofactor.is_multiple_of(&r)).then_some((r, cofactor))
    }
}

/// For an Edwards or Montgomery curve. The orders of a curve and of its twist are multiples of 4, and sum to 2q + 2.
fn least_cofactor_of_form(search: &Search, small_p: Option<u32>) -> Result<u32, Error> {
    let of_twist =
        if small_p == Some(3) { 3 } else { 1 } * if search.field.order().bit(1) { 4 } else { 8 };
    let cause = match search.cofactor.or(search.max_cofactor) {
        _ if small_p == Some(2) => "needs an odd characteristic".to_owned(),
        _ if search.method != SearchMethod::Random || search.a_minus_3 => {
            "takes only the random method, and no a = -3".into()
        }
        Some(..4) => "has a cofactor of at least 4".into(),
        _ if search.cofactor.is_some_and(|exact| exact % 4 != 0) => {
            "has a cofactor that is a multiple of 4".into()
        }
        Some(most) if search.secure_twist && most < of_twist => {
            format!("or its twist has a cofactor of at least {of_twist} over this field")
        }
        None if search.secure_twist => return Ok(of_twist),
        _ => return Ok(4),
    };
    Err(Error::Mismatch(format!("a curve of the {} form {cause}", search.form)))
}

/// What divides the order of each ordinary curve in characteristic `p`, or else that of its twist.
fn forced_factor(p: u32) -> u32 {
    match p {
        2 => 4,
        3 => 3,
        _ => 1,
    }
}

/// The prime that is `order` over a cofactor of at most `most`, and is above that and above 3.
fn large_prime(order: &BigUint, most: u32) -> Option<BigUint> {
    let cofactor = (1..=most).rev().find(|&h| (order % h).bits() == 0)?;
    Some(order / cofactor).filter(|r| *r > most.max(3).into() && is_prime(r))
}

fn check(
    search: &Search,
    has_small_p: bool,
    least_cofactor: u32,
    max_cofactor: u32,
) -> Result<(), Error> {
    let (method, degree) = (search.method, search.field.degree());
    let cause = match method {
        _ if max_cofactor > MAX_COFACTOR => {
            return Err(Error::Limit("the cofactor is over the limit of 65,536"));
        }
        _ if search.cofactor.and(search.max_cofactor).is_some() => {
            "ask for an exact cofactor or for a greatest one, not for both"
        }
        _ if max_cofactor == 0 => "a cofactor is at least 1",
        _ if max_cofactor < least_cofactor => "in characteristic 2 the cofactor is at least 2",
        _ if search.a_minus_3 && has_small_p => "a = -3 needs a characteristic above 3",
        SearchMethod::Random => return Ok(()),
        _ if degree == 1 => "this method needs an extension field",
        _ if search.secure_twist => "only the random method can find a secure twist",
        SearchMethod::Twist if has_small_p || !degree.is_power_of_two() => {
            "the twist method needs a characteristic above 3, and a degree that is a power of 2"
        }
        _ => return Ok(()),
    };
    Err(Error::Mismatch(cause.to_owned()))
}

/// Refuses an `exact` cofactor that no candidate over the `ground` field can have.
fn check_cofactor(search: &Search, ground: &FiniteField, exact: u32) -> Result<(), Error> {
    let (field, h) = (&search.field, BigUint::from(exact));
    let reach = |field: &FiniteField| (field.order() * 4_u8).sqrt();
    // The two orders add up to 2q + 2. Where that has as many twos as the cofactor, the twist has more.
    let both = (field.order() + 1_u8) * 2_u8;
    let in_twist = both.gcd(&h) << u8::from(both.trailing_zeros() == h.trailing_zeros());
    let allowed = exact.max(u32::try_from(field.characteristic()).map_or(1, forced_factor));
    let cause = match search.method {
        _ if field.definition().is_binary() && exact.is_odd() => {
            "in characteristic 2 the cofactor is even".to_owned()
        }
        _ if &h * (exact + 1) > field.order() + 1_u8 + reach(field) => {
            format!(
                "the field is too small for a subgroup that is larger than the cofactor {exact}"
            )
        }
        SearchMethod::Subfield if h < ground.order() + 1_u8 - reach(ground) => {
            format!("the cofactor counts the points over the subfield, which are more than {exact}")
        }
        SearchMethod::Twist if !may_be_a_twists_cofactor(exact, field.degree()) => {
            format!("no twist of this degree has the cofactor {exact}")
        }
        _ if search.secure_twist && in_twist > allowed.into() => {
            format!(
                "with the cofactor {exact}, {in_twist} divides the twist's order over this field"
            )
        }
        _ => return Ok(()),
    };
    Err(Error::Mismatch(cause))
}

/// A prime l divides the order of a twist of `degree` n just if the Frobenius map over GF(p) has an eigenvalue modulo l
/// whose n-th power is -1. If l is 2, or that lies outside GF(l), then both eigenvalues are such, and l divides it twice.
fn may_be_a_twists_cofactor(cofactor: u32, degree: usize) -> bool {
    prime_divisors(cofactor as usize).all(|l| {
        let square = l as u64 * l as u64;
        let is_twice = u64::from(cofactor).is_multiple_of(square);
        l % (2 * degree) == 1 || (is_twice && (l == 2 || square % (2 * degree as u64) == 1))
    })
}
