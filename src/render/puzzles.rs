//! The puzzles' outcomes.

use super::words::{counted, number};
use super::{Page, Role, styled};
use crate::outcome::Ciphered;
use crate::puzzles::coupons::Redeemed;
use crate::puzzles::emilia::{Census, Examination};
use crate::puzzles::weight::{BASE_POUNDS, POUNDS_PER_INCH, Weight};

pub fn emilia(page: &mut Page, verdict: &Examination) {
    let subject = Role::Value.of(verdict.number);
    let Some(proof) = verdict.proof else {
        return page.say(styled![
            subject,
            " is not an Emilia number: no factor pair adds up to the difference of another."
        ]);
    };
    let ([a, b], [c, d]) = (proof.sum_pair, proof.difference_pair);
    page.say(styled![subject, " is an ", Role::Good.of("Emilia number"), ":"]);
    page.hang(
        "  ",
        styled![format!("{a} x {b} = {}, and {a} + {b} = ", verdict.number), Role::Value.of(a + b)],
    );
    page.hang(
        "  ",
        styled![format!("{c} x {d} = {}, and {d} - {c} = ", verdict.number), Role::Value.of(d - c)],
    );
}

pub fn census(page: &mut Page, census: &Census) {
    let numbers = census.numbers.as_deref().unwrap_or_default();
    let width = numbers.last().map_or(0, |largest| largest.to_string().len());
    for row in numbers.chunks(((page.width + 2) / (width + 2)).max(1)) {
        page.verbatim(
            row.iter().map(|number| format!("{number:>width$}")).collect::<Vec<_>>().join("  "),
        );
    }
    let range = format!(" from {} to {}.", number(census.from), number(census.to));
    page.say(styled![Role::Value.of(counted(census.count, "Emilia number")), range]);
}

pub fn decoded(page: &mut Page, cipher: &Ciphered) {
    page.verbatim(Role::Value.of(&cipher.text));
}

pub fn encoded(page: &mut Page, cipher: &Ciphered) {
    page.verbatim(Role::Value.of(&cipher.text));
    if cipher.typed.contains(char::is_whitespace) {
        page.say(Role::Faint.of("Spaces are dropped: the cipher has only the letters A to Z."));
    }
}

pub fn coupons(page: &mut Page, trade: &Redeemed) {
    page.say(styled![
        format!("For {} you get ", counted(trade.coupons, "coupon")),
        Role::Value.of(counted(trade.candy_bars, "candy bar")),
        " and ",
        Role::Value.of(counted(trade.gumballs, "gumball")),
        ", with ",
        Role::Value.of(counted(trade.left, "coupon")),
        " left."
    ]);
}

pub fn weight(page: &mut Page, weight: &Weight) {
    page.say(styled![
        format!("At {} feet {} the rule gives ", weight.feet, counted(weight.inches, "inch")),
        format!("{BASE_POUNDS} + {POUNDS_PER_INCH} x {} = ", weight.extra_inches()),
        Role::Value.of(counted(weight.pounds, "pound")),
        "."
    ]);
}
