//! From elements to the points of y^2 = g(x), for a monic cubic g: section 6 of RFC 9380, in constant time.

use fieldcurve_kernels::{Buffer, wipe};

use crate::curve::model::whole;
use crate::field::{Element, FiniteField, Format, Masks};
use crate::support::error::Error;
use crate::support::patience::Patience;
use crate::support::with_known;

/// A field with no fitting Z among so many candidates has under a hundred elements.
const MAX_CANDIDATES: u32 = 1024;

pub(super) struct Map {
    /// The coefficients of g, lowest first.
    pub(super) cubic: [Element; 4],
    pub(super) z: Element,
    method: Method,
}

/// Where g(x1) is no square, a `twist` takes the root that [`Format::roots`] gives to that of Z g(x1).
enum Method {
    /// The simplified map of Shallue, van de Woestijne and Ulas, with -B/A and B/(ZA).
    Sswu {
        scale: Element,
        exception: Element,
        twist: Element,
    },
    /// With the RFC's c1 to c4.
    Svdw([Element; 4]),
    Elligator2 {
        twist: Element,
    },
}

/// `start`, its negative, the next element, its negative, and so on, as the RFC's appendix H tries them.
fn candidates(start: Element) -> impl Iterator<Item = Element> {
    let (field, first) = (start.field().clone(), start.to_integer());
    let counters =
        (0..MAX_CANDIDATES).flat_map(move |step| field.element((&first + step) % field.order()));
    counters.flat_map(|counter| [counter.clone(), -counter])
}

/// The variable of an extension, or 1.
fn generator(field: &FiniteField) -> Element {
    if field.degree() == 1 { field.one() } else { field.generator() }
}

fn twist_for(z: &Element) -> Option<Element> {
    let format = z.field().format();
    let (roots, _) =
        format.roots((&format.broadcast(&z.value), 1), true, Patience::default()).ok()?;
    Some(z * z.field().wrap(format.get(&roots, 0)).inverse()?)
}

impl Map {
    /// Onto y^2 = x^3 + `a` x + `b`: the simplified map if it applies, and else Shallue and van de Woestijne's.
    pub(super) fn of_short(a: &Element, b: &Element) -> Option<Self> {
        let (field, n) = (a.field(), |n| whole(a.field(), n));
        let (cubic, g) =
            ([b.clone(), a.clone(), n(0), n(1)], |x: &Element| (x.square() + a) * x + b);
        let simplified = a.inverse().filter(|_| !b.is_zero()).and_then(|inverse| {
            let is_irreducible =
                |z: &Element| field.roots_of_monic(&[b - z, a.clone(), n(0)]).is_empty();
            let fits = |z: &Element| {
                !z.is_square()
                    && *z != n(-1)
                    && g(&(b * &inverse / z)).is_square()
                    && is_irreducible(z)
            };
            let z = candidates(generator(field)).find(fits)?;
            Some((
                Method::Sswu {
                    scale: -b * &inverse,
                    exception: b * &inverse / &z,
                    twist: twist_for(&z)?,
                },
                z,
            ))
        });
        let general = || {
            candidates(n(1)).find_map(|z| {
                let (value, middle, slope) = (g(&z), -&z / n(2), n(3) * z.square() + n(4) * a);
                let root = (-&value * &slope).sqrt_vartime().filter(|root| !root.is_zero())?;
                let is_odd = root.coefficients().iter().find(|c| c.bits() > 0)?.bit(0);
                let fits = value.is_square() || g(&middle).is_square();
                let constants = [
                    value.clone(),
                    middle,
                    if is_odd { -root } else { root },
                    n(-4) * value / slope,
                ];
                fits.then_some((Method::Svdw(constants), z))
            })
        };
        simplified.or_else(general).map(|(method, z)| Self { cubic, z, method })
    }

    /// Onto y^2 = x^3 + (J/K) x^2 + x/K^2, for the Montgomery curve with A = J and B = K, if Elligator 2 applies.
    pub(super) fn of_montgomery(j: &Element, k: &Element) -> Option<Self> {
        let (field, scale) = (j.field(), k.inverse()?);
        let applies = !j.is_zero() && !(j.square() - whole(field, 4)).is_square();
        let z = candidates(generator(field)).filter(|_| applies).find(|z| !z.is_square())?;
        let cubic = [field.zero(), scale.square(), j * scale, field.one()];
        Some(Self { cubic, method: Method::Elligator2 { twist: twist_for(&z)? }, z })
    }

    pub(super) fn name(&self) -> &'static str {
        match self.method {
            Method::Sswu { .. } => "SSWU",
            Method::Svdw(_) => "SVDW",
            Method::Elligator2 { .. } => "ELL2",
        }
    }

    /// The x and the y for each of `length` elements `u`.
    pub(super) fn apply(
        &self,
        (u, length): (&[u8], usize),
        patience: Patience<'_>,
    ) -> Result<[Buffer; 2], Error> {
        let (f, one) = (self.z.field().format(), self.z.field().one());
        let constant = |a: &Element| f.repeated(&a.value, u.len());
        let ordinates = |x: &[u8]| f.roots((&f.values(&self.cubic, x), length), false, patience);
        let ([x, y], are_odd) = match &self.method {
            Method::Sswu { scale, exception, twist } => {
                let t = f.scaled(&f.squares(u), &self.z);
                let (inverses, poles) = f.inverses(f.sums(&f.squares(&t), &t));
                let x = f.selected(
                    &poles,
                    &constant(exception),
                    f.scaled(&f.raised(inverses, &one), scale),
                );
                let (y, fail) = ordinates(&x)?;
                let other_y = f.scaled(&f.products(&f.products(&t, u), &y), twist);
                (
                    [f.selected(&fail, &f.products(&t, &x), x), f.selected(&fail, &other_y, y)],
                    signs(f, u, length),
                )
            }
            Method::Elligator2 { twist } => {
                let (minus_j, t) = (-&self.cubic[2], f.scaled(&f.squares(u), &self.z));
                let (inverses, poles) = f.inverses(f.raised(t, &one));
                let x = f.scaled(&inverses, &minus_j);
                let (y, fail) = ordinates(&x)?;
                // At a pole the second point is (0, 0).
                let other_y = f.selected(
                    &poles,
                    &constant(&f.field.zero()),
                    f.scaled(&f.products(u, &y), twist),
                );
                let are_odd = (0..length).map(|lane| !fail.has(lane)).collect();
                (
                    [
                        f.selected(&fail, &f.raised(f.negated(&x), &minus_j), x),
                        f.selected(&fail, &other_y, y),
                    ],
                    are_odd,
                )
            }
            Method::Svdw([c1, c2, c3, c4]) => {
                let t = f.scaled(&f.squares(u), c1);
                let (more, less) = (f.raised(t.clone(), &one), f.raised(f.negated(&t), &one));
                let (inverses, poles) = f.inverses(f.products(&more, &less));
                let inverses = f.selected(&poles, &constant(&f.field.zero()), inverses);
                let offset = f.scaled(&f.products(&f.products(u, &less), &inverses), c3);
                let last = f.raised(
                    f.scaled(&f.squares(&f.products(&f.squares(&more), &inverses)), c4),
                    &self.z,
                );
                let mut point = [ordinates(&last)?.0, last];
                for x in [f.raised(offset.clone(), c2), f.raised(f.negated(&offset), c2)] {
                    let (y, fail) = ordinates(&x)?;
                    point = [f.selected(&fail, &point[0], y), f.selected(&fail, &point[1], x)];
                }
                point.reverse();
                (point, signs(f, u, length))
            }
        };
        let mut are_wrong = Masks::none(length);
        for (lane, (found, wanted)) in signs(f, &y, length).into_iter().zip(are_odd).enumerate() {
            are_wrong.mark(lane, found ^ wanted);
        }
        Ok([x, f.selected(&are_wrong, &f.negated(&y), y)])
    }
}

/// The RFC's sgn0 of each of `length` elements: the parity of the lowest coefficient that is not zero.
fn signs(format: Format<'_>, blocks: &[u8], length: usize) -> Vec<bool> {
    let (field, mut digits) = (format.field, format.digits((blocks, length), false));
    let signs = with_known!(field.prime_field().digit_words(), [1], words => {
        let sign = |digits: &[u64]| {
            digits.rchunks_exact(words).fold(0, |higher, limbs| {
                let any = limbs.iter().fold(0, |bits, limb| bits | limb);
                (limbs[0] | higher & !(any | any.wrapping_neg()) >> 63) & 1
            })
        };
        digits.chunks(field.digit_words()).map(|digits| sign(digits) == 1).collect()
    });
    wipe(bytemuck::cast_slice_mut(&mut digits));
    signs
}
