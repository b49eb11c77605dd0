//! What each kind of work costs.
//!
//! Raising a price could make a released recording too long to grade.

/// At this rate a recording that may be graded always fits in the journal.
pub const COMMAND: u64 = 10_000;
/// For each outcome that a `count ... where` tests.
pub const COUNTED_OUTCOME: u64 = 400;
/// For each byte of a cipher's text, a story or a sheet.
pub const PARSED_BYTE: u64 = 100;
/// For a simulated roll, and for each comparison and each other operator in its strategy.
pub const SIMULATED_ROLL: u64 = 6;
pub const STRATEGY_COMPARISON: u64 = 4;
pub const STRATEGY_OPERATOR: u64 = 12;

/// The price of a simulated roll also covers this many times as much work on values.
pub const STRATEGY_CREDIT: u64 = 4;

/// For a loop's pass or a call.
pub const fn of_instructions(count: usize) -> u64 {
    10 + 5 * count as u64
}

/// On top of that, for an instruction that takes no short cut.
pub const GENERAL_INSTRUCTION: u64 = 40;
pub const POWER: u64 = 100;
/// For a method that changes a list.
pub const MUTATION: u64 = 200;
/// For `randint` or `choice`.
pub const DRAW: u64 = 200;
/// A `print` or a check that a marked function passes over.
pub const IGNORED_TASK: u64 = 400;
/// For an `expect`, and for an error that `expect error` takes.
pub const EXPECTATION: u64 = 3_000;
pub const CAUGHT_ERROR: u64 = 30_000;

/// For making a text or a list, or making one larger.
pub const fn of_new_value(bytes: usize) -> u64 {
    if bytes == 0 { 0 } else { 120 + 3 * bytes as u64 }
}

/// Writing a decimal exactly takes arithmetic on numbers as long as its exponent.
pub fn of_writing_decimal(number: f64, places: usize) -> u64 {
    let digits = u64::from(binary_exponent(number).unsigned_abs()) * 3 / 10;
    1_000 + (places as u64 + digits) * (60 + digits)
}

/// The remainder of two decimals is found bit by bit.
pub fn of_remainder(dividend: f64, divisor: f64) -> u64 {
    40 + 16 * (binary_exponent(dividend) - binary_exponent(divisor)).max(0) as u64
}

fn binary_exponent(number: f64) -> i32 {
    if number == 0.0 { 0 } else { (number.abs().to_bits() >> 52) as i32 - 1023 }
}

/// The fixed cost of a series of craps. Each game then costs 1.
pub const CRAPS_SERIES: u64 = 50_000;

/// For one 64-bit digit of one sum in `odds`, and of one finished fraction.
pub const ADDED_DIGIT: u64 = 8;
pub const REDUCED_DIGIT: u64 = 2_000;

pub const EMILIA_DIVISOR: u64 = 150;
pub const LISTED_NUMBER: u64 = 100;

/// Factorising takes about the fourth root of the number.
pub const fn of_factorising(number: u64) -> u64 {
    2_000 + 6 * number.isqrt().isqrt()
}

/// There are about half as many primitive triangles as the square root of their largest area.
pub const fn of_triangles(largest_area: u64) -> u64 {
    20_000 + 300 * largest_area.isqrt()
}

/// For a recording's blank line or comment, so that millions are refused like anything else.
pub const BLANK_LINE: u64 = 2_000;

/// For reading a line of a recording. Its command covers one of ordinary length.
pub const fn of_recorded_line(bytes: usize) -> u64 {
    30 * bytes.saturating_sub(1024) as u64
}
