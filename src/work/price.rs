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

/// For a loop's pass or a call.
pub const fn of_instructions(count: usize) -> u64 {
    10 + 5 * count as u64
}

/// On top of that, for an instruction that takes no short cut.
pub const GENERAL_INSTRUCTION: u64 = 20;
/// On top of that, for one that leaves the machine's loop, and for a call that does.
pub const RARE_INSTRUCTION: u64 = 20;
pub const SORTED_CALL: u64 = 40;
/// For each byte of a value that is copied out of the machine, and of the facts that `where` reads.
pub const COPIED_BYTE: u64 = 3;
pub const FACT_BYTE: u64 = 16;
/// For reading a variable of the session that is a text, such as `seed`.
pub const SESSION_TEXT: u64 = 60;
/// For each name that an unknown one is compared with.
pub const SUGGESTION: u64 = 200;
/// For each item that an operation goes through, compares or hashes.
pub const ITEM: u64 = 8;
/// For each answer that an operation takes from Python code.
pub const ANSWER: u64 = 20;
/// For leaving the machine's loop, to raise an error or to get such an answer.
pub const TRAP: u64 = 200;
pub const POWER: u64 = 100;
/// For each number that is drawn.
pub const DRAW: u64 = 200;
/// For a `print`, a sleep or a look at the clock.
pub const SMALL_TASK: u64 = 1_000;
/// A `print` or a check that a marked function passes over.
pub const IGNORED_TASK: u64 = 400;
/// For an `expect`, and for an error that `expect error` takes.
pub const EXPECTATION: u64 = 3_000;
pub const CAUGHT_ERROR: u64 = 30_000;

/// For making an object, or making one larger.
pub const fn of_memory(bytes: usize) -> u64 {
    bytes as u64
}

/// For a collection that finds this much in use, among this many places.
pub const fn of_collection(bytes: usize, places: usize) -> u64 {
    bytes as u64 / 4 + 4 * places as u64
}

/// For a sine, a logarithm or their like.
pub const REAL_FUNCTION: u64 = 250;
/// For writing a small whole number, and a float in its shortest form.
pub const WRITTEN_NUMBER: u64 = 50;
pub const WRITTEN_FLOAT: u64 = 600;
/// For reading a format, or finding the value of a field.
pub const FORMAT: u64 = 200;

/// For finding a position in a text that is not ASCII.
pub const FOUND_CHARACTER: u64 = 40;

/// For copying or searching this many bytes of text.
pub const fn of_scanning(bytes: usize) -> u64 {
    10 + bytes as u64 / 2
}

/// For going through them character by character.
pub const fn of_decoding(bytes: usize) -> u64 {
    20 + 6 * bytes as u64
}

/// For looking each up in Unicode's tables.
pub const fn of_classifying(bytes: usize) -> u64 {
    20 + 30 * bytes as u64
}

/// Long numbers are priced by their bits, and worked on in digits of 64.
const fn long_digits(bits: u64) -> u64 {
    bits / 64 + 1
}

pub const fn of_adding(bits: u64) -> u64 {
    100 + 2 * long_digits(bits)
}

/// Very long factors are split, which takes fewer steps than one for each pair of digits.
pub fn of_multiplying(bits: u64, other_bits: u64) -> u64 {
    let (shorter, longer) = (long_digits(bits.min(other_bits)), long_digits(bits.max(other_bits)));
    longer.saturating_mul(2 * shorter.min(16 * shorter.isqrt())).saturating_add(100)
}

pub const fn of_dividing(dividend_bits: u64, divisor_bits: u64) -> u64 {
    150 + long_digits(dividend_bits.saturating_sub(divisor_bits))
        * (12 + 2 * long_digits(divisor_bits))
}

/// Between a long number and its decimal digits.
pub const fn of_converting(bits: u64) -> u64 {
    100 + 2 * bits + 4 * long_digits(bits).pow(2)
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
