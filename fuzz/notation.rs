//! A field on the first line, and an expression after it. Neither may panic, and whatever is
//! accepted must print as text that reads back as the same.

#![no_main]

use std::time::Duration;

use fieldcurve::{FiniteField, Patience};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (notation, expression) = text.split_once('\n').unwrap_or((text, "1"));
    let patience = Patience::default().within(Duration::from_millis(20));
    let Ok(field) = FiniteField::new_with(notation, patience) else { return };
    if field.order().bits() > 600 {
        return;
    }
    assert_eq!(FiniteField::new(&field.to_string()).expect("a field reads back"), field);
    if let Ok(value) = field.evaluate_vartime(expression) {
        assert_eq!(field.evaluate_vartime(&value.to_string()).expect("a value reads back"), value);
    }
});
