//! Chooses the parts of a field's kernel, one step of its tower at a time.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};
use fieldcurve_core::field::Field;
use fieldcurve_core::internals::WordReduction;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::binary::{LogTable, MOST_LOG_TABLE_BITS};
use super::counting::counted;
use super::cubic;
use super::flat::flattened;
use super::instances::{self, Specialised};
pub(crate) use super::step::Product as ProductChoice;
use super::step::{Basis, Polynomials, QuadraticStep, Step};
use super::{
    Arithmetic, Backend, Buffer, Counter, EuclidVariant, Inversion, Kernel, Lanes, Parts, Word,
};
use crate::definition::{FieldDefinition, Modulus};

const MOST_INVERSE_TABLE_BITS: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InversionChoice {
    ItohTsujii,
    Euclid(EuclidVariant),
    ClosedForm,
}

/// What the user chose. The default of each is the fastest that takes constant time.
#[derive(Clone, Default)]
pub(crate) struct Choices {
    /// For the top step.
    pub(crate) product: Option<ProductChoice>,
    /// For the top step.
    pub(crate) inversion: Option<InversionChoice>,
    pub(crate) quadratic_steps: bool,
    pub(crate) ignores_special_form: bool,
    pub(crate) word_reduction: Option<WordReduction>,
    pub(crate) inverse_table: bool,
    pub(crate) log_tables: bool,
    /// Counts the operations in the subfield of so many steps.
    pub(crate) counted: Option<(usize, Counter)>,
}

/// Why a choice does not apply to a field.
pub(crate) type Misfit = &'static str;

#[derive(Clone, Copy)]
pub(crate) struct Builder(pub(crate) Backend);

impl Builder {
    /// The integers modulo 2, or modulo any odd number of at most 4,096 bits.
    pub(crate) fn prime(self, p: &BigUint) -> Kernel {
        self.prime_parts(p, false).into()
    }

    fn prime_parts(self, p: &BigUint, any_form: bool) -> Parts {
        if p.is_odd() {
            return instances::prime(p, self.0, any_form);
        }
        let parts = instances::binary_ring(&Modulus { degree: 1, tail: Vec::new() }, self.0);
        Parts { description: "one bit".into(), ..parts }
    }

    /// Polynomials over `subfield` modulo any `modulus` of degree at least 2.
    pub(crate) fn ring(self, subfield: &Kernel, modulus: &Modulus) -> Kernel {
        if is_plain_bit(subfield) {
            return instances::binary_ring(modulus, self.0).into();
        }
        let step = Step::new(subfield, modulus);
        polynomial_step(step, fastest_product(subfield, modulus.degree)).0.into()
    }

    /// The fastest kernel for an irreducible `modulus` over `subfield`.
    pub(crate) fn extend(self, subfield: &Kernel, modulus: &Modulus) -> Kernel {
        self.extend_with(subfield, modulus, &|_| None)
    }

    /// The same, where `favourite` may name an element of a tower to flatten it by.
    pub(crate) fn extend_with(
        self,
        subfield: &Kernel,
        modulus: &Modulus,
        favourite: &dyn Fn(&Kernel) -> Option<Buffer>,
    ) -> Kernel {
        if modulus.degree == 1 {
            return subfield.clone();
        }
        if is_plain_bit(subfield) {
            return instances::binary(modulus, self.0).into();
        }
        if let Some(parts) = instances::binary_quadratic(subfield, modulus, self.0) {
            return parts.into();
        }
        let (parts, step) = self.fastest_step(subfield, modulus);
        let tower = Kernel::from(instances::in_any_form(parts, &step, self.0));
        if !pays_to_flatten(subfield, modulus.degree) {
            return tower;
        }
        let layout = subfield.layout();
        let variable = tower.element(&layout.order());
        flattened(&tower, favourite(&tower).into_iter().chain([variable]), |flat| {
            self.extend(&self.prime(&layout.characteristic), flat)
        })
    }

    /// The fastest kernel that keeps an element as its coordinates over `subfield`.
    fn fastest_step(self, subfield: &Kernel, modulus: &Modulus) -> (Parts, Arc<Step>) {
        let (step, degree) = (Step::new(subfield, modulus), modulus.degree);
        let word = subfield.0.word.filter(|_| !subfield.0.is_chosen);
        let tail = step.dense_tail();
        let long = |word| instances::long_extension(word, &tail, self.0);
        let (mut parts, step) =
            match word.and_then(|word| instances::extension(word, &tail, self.0)) {
                Some(instance) => {
                    let (parts, step) = assemble(step, |_| instance);
                    let lanes = instances::lane_extension(subfield, &tail).map_or_else(
                        || polynomial_lanes(&step, ProductChoice::Accumulate),
                        |lanes| step.lanes(lanes),
                    );
                    (Parts { lanes, ..parts }, step)
                }
                None if degree == 2 && subfield.is_dear() && !subfield.0.is_chosen => {
                    let (parts, step) = quadratic_step(step);
                    let lanes = polynomial_lanes(&step, ProductChoice::KaratsubaByCoefficients);
                    (Parts { lanes, ..parts }, step)
                }
                None => match word.and_then(long) {
                    Some(arithmetic) => vector_step(step, arithmetic),
                    None => polynomial_step(step, fastest_product(subfield, degree)),
                },
            };
        parts.inversion = match word.filter(|_| degree == 3) {
            Some(Word::Narrow(base)) => cubic::inversion(base, &tail, base.one()),
            Some(Word::Wide(base)) => cubic::inversion(base, &tail, base.one()),
            None => parts.inversion,
        };
        (parts, step)
    }

    /// The kernel of a whole field, as the user chose it.
    pub(crate) fn with_choices(
        self,
        field: &FieldDefinition,
        choices: &Choices,
    ) -> Result<Kernel, Misfit> {
        let top = field.steps.iter().rposition(|step| step.modulus.degree > 1);
        let needs_step = choices.product.is_some() || choices.inversion.is_some();
        if top.is_none() && needs_step {
            return Err("it needs an extension field");
        }
        if choices.quadratic_steps && field.steps.iter().all(|step| step.modulus.degree != 2) {
            return Err("it needs a step of degree 2");
        }
        let is_small = |steps| field.degree_of(steps) <= MOST_LOG_TABLE_BITS;
        let tabled =
            (0..=field.steps.len()).rfind(|&steps| is_small(steps)).filter(|_| choices.log_tables);
        if tabled.is_some_and(|steps| !field.is_binary() || field.degree_of(steps) == 1) {
            return Err("it needs a field or a first step from GF(2^2) to GF(2^16)");
        }
        if tabled.is_some_and(|steps| Some(steps) > top) && needs_step {
            return Err("log tables leave no step above them in this field");
        }
        if choices
            .counted
            .as_ref()
            .zip(tabled)
            .is_some_and(|((counted, _), tabled)| *counted < tabled)
        {
            return Err("log tables do no operations in the fields below them");
        }

        let mut kernel = self.chosen_prime(&field.characteristic, choices)?;
        for steps in 0..=field.steps.len() {
            if let Some(index) = steps.checked_sub(1) {
                kernel = self.chosen_step(
                    &kernel,
                    &field.steps[index].modulus,
                    choices,
                    Some(index) == top,
                )?;
            }
            let counter = choices.counted.as_ref();
            if tabled == Some(steps) {
                kernel = with_log_tables(&kernel, counter.map(|(_, counter)| counter.clone()));
            }
            if let Some((_, counter)) = counter.filter(|(counted, _)| *counted == steps) {
                kernel = counted(&kernel, counter);
            }
        }
        Ok(kernel)
    }

    fn chosen_prime(self, p: &BigUint, choices: &Choices) -> Result<Kernel, Misfit> {
        if choices.ignores_special_form && p.is_even() {
            return Err("it needs an odd characteristic");
        }
        let mut parts = match choices.word_reduction {
            None => self.prime_parts(p, choices.ignores_special_form),
            Some(reduction) => {
                let misfit = match reduction {
                    WordReduction::Folding => {
                        "it needs an odd prime of one word, just below a power of 2"
                    }
                    _ => "it needs an odd prime of one word",
                };
                Parts { is_chosen: true, ..instances::classical_prime(p, reduction).ok_or(misfit)? }
            }
        };
        if choices.inverse_table {
            let small = p.to_u32().filter(|_| p.is_odd() && p.bits() <= MOST_INVERSE_TABLE_BITS);
            parts = with_inverse_table(parts, small.ok_or("it needs an odd prime below 2^20")?);
        }
        Ok(parts.into())
    }

    fn chosen_step(
        self,
        subfield: &Kernel,
        modulus: &Modulus,
        choices: &Choices,
        is_top: bool,
    ) -> Result<Kernel, Misfit> {
        let degree = modulus.degree;
        let (product, inversion) =
            if is_top { (choices.product, choices.inversion) } else { (None, None) };
        let is_quadratic = choices.quadratic_steps && degree == 2;
        if degree == 1 || (product.is_none() && inversion.is_none() && !is_quadratic) {
            return Ok(self.extend(subfield, modulus));
        }

        let step = Step::new(subfield, modulus);
        let (mut parts, step) = match product {
            Some(ProductChoice::Cyclic) if !step.is_all_ones() => {
                return Err("it needs the modulus z^n + ... + z + 1");
            }
            Some(ProductChoice::Cyclic) => {
                polynomial_step(step.in_basis(Basis::Cyclic), ProductChoice::Cyclic)
            }
            Some(product) => polynomial_step(step, product),
            None if is_quadratic => quadratic_step(step),
            None => self.fastest_step(subfield, modulus),
        };
        if let Some(choice) = inversion {
            let name;
            (parts.inversion, name) = match choice {
                InversionChoice::ItohTsujii => (step.itoh_tsujii(), "Itoh-Tsujii"),
                InversionChoice::Euclid(variant) => (step.euclid_vartime(variant), "Euclid"),
                InversionChoice::ClosedForm => (
                    step.closed_form().ok_or("it needs the modulus z^2 - w or z^3 - w")?,
                    "a closed form",
                ),
            };
            parts.description += &format!("; inverses by {name}");
        }
        Ok(Parts { is_chosen: true, ..parts }.into())
    }
}

fn is_plain_bit(field: &Kernel) -> bool {
    field.layout().bits() == 1 && !field.0.is_chosen
}

/// A flat field may have a dense modulus, which triples its product. That still beats a pointer
/// for each coefficient, until the subfield is large.
fn pays_to_flatten(subfield: &Kernel, degree: usize) -> bool {
    let flat = subfield.degree() * degree;
    let fits = match subfield.layout().width {
        1 => flat <= 576,
        64 => flat <= if degree > 3 { 128 } else { 32 },
        _ => false,
    };
    fits && subfield.degree() > 1 && !subfield.0.is_chosen
}

fn fastest_product(subfield: &Kernel, degree: usize) -> ProductChoice {
    let block = match subfield.0.word {
        Some(Word::Narrow(_)) if subfield.lanes().is_some() => 128,
        Some(_) => 96,
        // A counted or tabled subfield keeps the plain method, whose counts users expect.
        None if subfield.0.is_chosen => return ProductChoice::Accumulate,
        None if !subfield.is_dear() => 8,
        None if degree == 3 => return ProductChoice::KaratsubaByCoefficients,
        None => 2,
    };
    if degree <= block {
        ProductChoice::Accumulate
    } else {
        ProductChoice::KaratsubaByHalves { block }
    }
}

fn assemble(step: Step, instance: impl FnOnce(&Arc<Step>) -> Specialised) -> (Parts, Arc<Step>) {
    let step = Arc::new(step);
    let (subfield, degree) = (&step.subfield, step.degree);
    let Specialised { arithmetic, inversion, description } = instance(&step);
    let description = format!("degree {degree}, {description}, over {}", subfield.description());
    let parts = Parts::new(
        arithmetic,
        step.clone(),
        inversion,
        subfield.layout().times(degree),
        description,
    );
    // A matrix takes about a product's time. For a small degree, the calls outweigh either.
    let frobenius_cost = (if step.is_binomial() { 4.0 } else { 16.0 } / degree as f64)
        .clamp(if step.is_binomial() { 0.0 } else { 1.0 }, 2.0);
    let Parts { instructions, is_chosen, .. } = *subfield.0;
    (Parts { frobenius_cost, instructions, is_chosen, ..parts }, step)
}

fn polynomial_step(step: Step, product: ProductChoice) -> (Parts, Arc<Step>) {
    let polynomials = Polynomials::new(&step, product);
    let description = match product {
        ProductChoice::Schoolbook => "schoolbook".into(),
        ProductChoice::Accumulate => "one reduction for each coefficient".into(),
        ProductChoice::KaratsubaByHalves { block } => {
            format!("Karatsuba by halves down to {block}")
        }
        ProductChoice::KaratsubaByCoefficients => "Karatsuba by coefficients".into(),
        ProductChoice::Cyclic => "type I normal basis".into(),
    };
    let (parts, step) = assemble(step, |step| Specialised {
        arithmetic: Arc::new(polynomials),
        inversion: step.itoh_tsujii(),
        description,
    });
    (Parts { lanes: polynomial_lanes(&step, product), ..parts }, step)
}

fn vector_step(step: Step, arithmetic: Arc<dyn Arithmetic>) -> (Parts, Arc<Step>) {
    let description = "an element in several vectors".into();
    let (parts, step) = assemble(step, |step| Specialised {
        arithmetic,
        inversion: step.itoh_tsujii(),
        description,
    });
    let lanes = polynomial_lanes(&step, fastest_product(&step.subfield, step.degree));
    (Parts { lanes, ..parts }, step)
}

fn polynomial_lanes(step: &Arc<Step>, product: ProductChoice) -> Option<Lanes> {
    // Long elements over a 32-bit prime fill the vectors by themselves.
    if step.degree > 32 && matches!(step.subfield.0.word, Some(Word::Narrow(_))) {
        return None;
    }
    step.lanes(Arc::new(Polynomials::in_lanes(step, product)?))
}

fn quadratic_step(step: Step) -> (Parts, Arc<Step>) {
    let general = QuadraticStep::new(&step);
    let description = if step.is_binomial() { "OEX" } else { "NEX" }.to_owned();
    let instance = match instances::quadratic_step(&step.subfield, &step.dense_tail()) {
        Some(instance) => Specialised { description, ..instance },
        None => Specialised {
            inversion: general.inversion(),
            arithmetic: Arc::new(general.clone()),
            description,
        },
    };
    assemble(step.in_basis(Basis::Quadratic(general.field.into())), |_| instance)
}

/// The table is indexed by the word that holds an element, whatever its form.
fn with_inverse_table(parts: Parts, p: u32) -> Parts {
    let field = Kernel::from(parts.clone());
    let words: Vec<u32> = (1..p).collect();
    let table = field.inverses(cast_slice(&words));
    let inversion = Inversion::new(move |_, a, inverse| {
        let index = cast_slice::<_, u32>(a)[0].wrapping_sub(1) as usize;
        cast_slice_mut(inverse)[0] = cast_slice::<_, u32>(&table).get(index).copied().unwrap_or(0);
    });
    let description = format!("{}; inverses from a table", parts.description);
    Parts { inversion, description, is_chosen: true, ..parts }
}

fn with_log_tables(field: &Kernel, counter: Option<Counter>) -> Kernel {
    let tables = Arc::new(LogTable::new(field, counter));
    let for_inverses = tables.clone();
    let inversion = Inversion::new(move |_, a, inverse| for_inverses.invert(a, inverse));
    let parts =
        Parts::new(tables.clone(), tables, inversion, field.layout().clone(), "log tables".into());
    Parts { is_chosen: true, ..parts }.into()
}
