//! The puzzles in words: their outcomes, and what `rules` says.

use super::words::{code, counted, listed, number};
use super::{Page, Role, multiplier, styled};
use crate::language::Subject;
use crate::outcome::{Ciphered, Explained};
use crate::puzzles::Solution;
use crate::puzzles::coupons::Redeemed;
use crate::puzzles::emilia::{Census, Examination};
use crate::puzzles::weight::{BASE_POUNDS, POUNDS_PER_INCH, Weight};

pub fn solution(page: &mut Page, solution: &Solution) {
    match solution {
        Solution::Emilia(verdict) => emilia(page, verdict),
        Solution::Coupons(trade) => coupons(page, trade),
        Solution::Weight(found) => weight(page, found),
    }
}

fn emilia(page: &mut Page, verdict: &Examination) {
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

fn coupons(page: &mut Page, trade: &Redeemed) {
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

fn weight(page: &mut Page, weight: &Weight) {
    page.say(styled![
        format!("At {} feet {} the rule gives ", weight.feet, counted(weight.inches, "inch")),
        format!("{BASE_POUNDS} + {POUNDS_PER_INCH} x {} = ", weight.extra_inches()),
        Role::Value.of(counted(weight.pounds, "pound")),
        "."
    ]);
}

/// `rules`: a game or puzzle in a few lines.
pub fn rules(page: &mut Page, Explained { subject, rules }: &Explained) {
    let (title, text) = match subject.unwrap_or(Subject::Multiplier) {
        Subject::Multiplier => ("The Multiplier", &*multiplier::rules(rules)),
        Subject::Emilia => (
            "Emilia numbers",
            "A number is an Emilia number if one of its factor pairs adds up to the difference of \
             another. 6 is one: it is 2 x 3 and 1 x 6, and 2 + 3 = 6 - 1.\n\n\
             Try `emilia 84`, or `emilia 1..1000` for all of them up to 1,000.",
        ),
        Subject::Cipher => (
            "The repeat cipher",
            "A run of one repeated character stands for a letter: a run of 1 is A, 2 is B, and so on \
             up to 26 for Z. Which character is repeated does not matter. A space is a character \
             too, and `a` and `A` differ.\n\nTry `decode xxx+oo`, or `encode hello`.",
        ),
        Subject::Coupons => (
            "Arcade coupons",
            "10 coupons buy a candy bar and 3 a gumball. You get as many candy bars as possible, then \
             as many gumballs, and keep the rest.\n\nTry `coupons 25`.",
        ),
        Subject::Weight => (
            "Ideal weight",
            "110 pounds for the first 5 feet, and 5 pounds for each further inch. Feet run from 5 to \
             8 and inches from 0 to 11. This is a textbook's rule of thumb, not health advice.\n\n\
             Try `weight 5 8`.",
        ),
        Subject::Craps => (
            "Craps",
            "Throw two six-sided dice. On the first throw, 7 or 11 wins and 2, 3 or 12 loses. Any \
             other sum becomes the point: keep throwing until the point wins or a 7 loses.\n\n\
             `craps 1` shows one game, and `craps 1e9` plays a billion.",
        ),
        Subject::Adventure => (
            "The adventure",
            "Type the number of a choice. Choices last, and dying returns you to the last \
             checkpoint.\n\nIn a fight, read what the monster is about to do, then pick one move:\n\
             - `sword`: the monster strikes first, then you do 5 damage.\n\
             - `boomerang`: the monster strikes first, then you do 1 or 2.\n\
             - `cover`: you cannot be hit, and your health returns.\n\
             - `retreat`: you leave the fight.\n\n\
             Every monster has a twist that changes those numbers. `adventure` starts.",
        ),
    };
    page.heading(title);
    for line in text.lines() {
        match line.strip_prefix("- ") {
            Some(item) => page.hang("- ", item),
            None => page.say(line),
        }
    }
    if subject.is_none() {
        let others = Subject::WORDS[1..].iter().map(|word| code(format_args!("rules {word}")));
        page.gap();
        page.say(format!("There are also {}.", listed(others, "and")));
    }
}
