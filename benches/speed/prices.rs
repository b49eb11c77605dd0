//! How long the allowance of work lasts for each operation, on the input that is worst for it.
//!
//! A sheet's test plan has an allowance, so each operation runs in one until that is used up.

use std::fs;
use std::process::{Command, Output};
use std::time::Instant;

use crate::harness::{Bench, FAIRGROUND, Target, verdict};

/// The values that the operations take.
const SETTING: &str = "n = 7; big = 9007199254740993; half = 0.5; huge = 10.0 ** 308; \
    tiny = 0.1 ** 307; ab = 'ab'; e = 'é'; ascii = 'ab' * 50000; greek = 'ΣΐΣ🎲' * 10000; \
    needle = 'ab' * 10 + 'b'; digits = '0' * 100000; numbers = range(20000); pair = [1, ab]; \
    decimals = []; words = []; rows = []; mixed = ''; \
    for i in range(20000); r = i * 7919 % 20011; decimals.append(r / 7); words.append(str(r)); \
    rows.append([0, r]); mixed += chr(200 + r); end; twin = rows[:]; deep = [numbers]; \
    other = [numbers + [1]]; repeat 60; deep = [deep]; other = [other]; end; \
    def same(v); return v; end; quiet repeat 99; roll; end; quiet emilia 1..100000";

const PLAIN: &str = "x = n + n";

#[rustfmt::skip]
const OPERATIONS: &[&str] = &[
    "x = big // n", "x = big % n", "x = n / big", "x = n ** 22", "x = tiny ** half", "x = -n",
    "x = huge % tiny", "x = half // n", "x = half < n", "x = ab + e", "x = ascii + e",
    "x = greek * 2", "x = pair * 9999", "x = pair + pair", "x = words + words", "x = [n, ab]",
    "x = ab < e", "x = rows == twin", "x = deep < other", "x = needle in ascii",
    "x = n in decimals", "x = e in words", "x = last == last", "x = greek[-2]", "x = rows[5]",
    "x = greek[5:7]", "x = greek[::-1]", "x = ascii[::2]", "x = words[1:]", "x = last.count",
    "x = seed", "pair[0] = ab", "x = words; x[0] = e", "x = [[huge]]; x[0][0] %= tiny",
    "x = []; x.append(n)", "for c in greek; end", "for a, b in rows; end", "same(ab)",
    "x = f'{n}'", "x = f'{n:>9}'", "x = f'{half:.2f}'", "x = f'{tiny:.1100e}'",
    "x = f'{huge:,.1100f}'", "x = f'{n:099999,}'", "x = f'{greek:^9}'", "x = f'{decimals}'",
    "x = count(roll where sum == 7)", "x = count(emilia_range where numbers)", "expect n == n",
    "expect error x = nn", "expect error x = greek + words", "print n",
    "x = abs(n)", "x = chr(233)", "x = decode(mixed)", "x = encode(ascii)", "x = float(digits)",
    "x = float('1')", "x = int(digits)", "x = len(greek)", "x = lower(greek)", "x = max(greek)",
    "x = max(n, half)", "x = min(rows)", "x = ord(e)", "x = range(9999)", "x = round(huge, 300)",
    "x = round(tiny, 1100)", "x = round(half, 0)", "x = round(big, -3)", "x = sorted(mixed)",
    "x = sorted(rows)", "x = sorted(pair[:1])", "x = sqrt(n)", "x = str(tiny)", "x = str(decimals)",
    "x = str([greek])", "x = sum(decimals)", "x = upper(greek)", "x = upper(ab)",
    "x = [c for c in greek]", "x = any(c is None for c in ascii)", "x, y = pair", "assert n",
    "x = all(decimals)", "x = divmod(huge, n)", "x = enumerate(greek)", "x = list(greek)",
    "x = reversed(greek)", "x = zip(ascii, numbers)", "x = choice(greek)", "x = randint(1, big)",
    "x = math.gcd(big, 5555555555555555)", "x = math.factorial(20)", "x = math.tan(huge)",
    "x = math.log(n, half)", "x = greek.title()", "x = ascii.swapcase()", "x = mixed.strip(mixed)",
    "x = ascii.split('a')", "x = ascii.split()", "x = e.join(ascii)", "x = ascii.replace('', e)",
    "x = ascii.count('')", "x = ascii.count('a')", "x = ascii.rfind(needle)", "x = e.center(9999)",
    "x = decimals.count(n)", "x = e.endswith(words)", "x = ('²' * 9999).isdigit()",
    "x = ('字' * 9999).isalpha()", "x = ('ΐ' * 9999).islower()", "words.insert(0, words.pop(0))",
    "pair.append(pair.pop())", "words.reverse()", "x = rows; x.sort()", "x = []; x.extend(greek)",
];

/// These run once for each roll, in what a recording may hold. The first is the plain one.
const STRATEGIES: &[&str] = &[
    "points + account * 0 > 50",
    "round(account + 10.0 ** 308, 300) < points or rolls > 9",
    "len(f'{account / 7:.1100e}') < rolls or rolls > 9",
    "str(account) + 'ab' == 'a' or rolls > 9",
    "len('ab' * (99 + account % 2)) < rolls or rolls > 9",
];

/// A long body keeps the limit on passes from ending it first.
fn endlessly(operation: &str) -> String {
    format!("{SETTING}; while true; {}end", format!("{operation}; ").repeat(40))
}

fn seconds_until_refused(bench: &Bench, script: &str) -> f64 {
    let example = include_str!("../../src/puzzles/sheet/coupons.toml");
    let path = bench.path("sheet.toml");
    fs::write(&path, example.replacen("\"coupons 3\"", &format!("\"{script}\""), 1)).unwrap();
    let (line, began) = (format!("sheet \"{path}\""), Instant::now());
    let Output { stderr, .. } =
        Command::new(FAIRGROUND).args(["--threads", "1", "-e", &line]).output().unwrap();
    let said = String::from_utf8_lossy(&stderr);
    assert!(said.contains("the work is past"), "{script}: {said}");
    began.elapsed().as_secs_f64()
}

fn report(bench: &Bench, all: impl Iterator<Item = (&'static str, String)>) {
    let mut plain = None;
    for (name, script) in all {
        let time = seconds_until_refused(bench, &script);
        let ratio = time / *plain.get_or_insert(time);
        println!("{name:<56} {time:>6.2} s  {}", verdict(ratio, Target::Between(0.0, 4.0)));
    }
}

pub fn prices(bench: &Bench) {
    let operations = [PLAIN].into_iter().chain(OPERATIONS.iter().copied());
    report(bench, operations.map(|operation| (operation, endlessly(operation))));
    let simulated = |condition| format!("while true; simulate 1e5 bank when {condition}; end");
    report(bench, STRATEGIES.iter().map(|&condition| (condition, simulated(condition))));
}
