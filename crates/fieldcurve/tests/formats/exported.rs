pub fn curve() -> Result<fieldcurve::Curve, fieldcurve::Error> {
    let field = fieldcurve::FiniteField::new("GF(2^31-1)[i]/(i^2+1)[t]/(t^2-(i+2))[u]/(u^2-t)")?;
    let element = |integer| field.element(fieldcurve::parse_integer(integer)?);
    let a = [
        element("0x0")?,
        element("0x0")?,
        element("0x0")?,
        element("0x1ffffffe800000047ffffffc")?,
        element("0x17fffffee00000059ffffff1000000167fffffee000000060")?,
    ];
    let curve = fieldcurve::Curve::new(&field, &a)?;
    let x = element("0x3ffffffd8000000affffffe600000023ffffffe80000001")?;
    let y = element("0x9dfc893d58e0f5b8424aa35ffa9256963e5ee4e9781d2231b12ca49efe143e")?;
    let curve = curve.with_generator(&curve.point(&x, &y)?)?;
    let r = fieldcurve::parse_integer("0xfffffff00000006ffffffe40000004686701e23a54b7b81cb22bfb4ee9add1")?;
    let h = fieldcurve::parse_integer("0x1")?;
    curve.with_subgroup(r.magnitude(), Some(h.magnitude()))
}
