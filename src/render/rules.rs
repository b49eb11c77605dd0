//! `rules`: each game and puzzle in a few lines.

use super::Page;
use super::words::{code, counted, listed, number};
use crate::games::multiplier::Rules;
use crate::language::Subject;
use crate::outcome::Explained;

pub fn show(page: &mut Page, Explained { subject, rules }: &Explained) {
    let (title, text) = match subject.unwrap_or(Subject::Multiplier) {
        Subject::Multiplier => ("The Multiplier", &*multiplier(rules)),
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

/// Worded from the rules in force, which may be a teacher's.
fn multiplier(rules: &Rules) -> String {
    let cap = rules
        .max_rolls
        .map_or("as often as you like".into(), |most| format!("up to {}", counted(most, "time")));
    let tiers = rules.tiers.iter().map(|tier| {
        format!(
            "- x {} for banking at least {}\n",
            number(tier.factor),
            counted(tier.points, "point")
        )
    });
    let together = if rules.factors_multiply {
        "it multiplies with the sixes bonus"
    } else {
        "only the larger of it and the sixes bonus"
    };
    format!(
        "A game has {}. In each, `roll` a nine-sided and a six-sided die {cap}:\n\
         - two 1s: the round's points and the whole account become 0\n\
         - one 1: the round's points become 0\n\
         - a sum of 7: the round's points are halved, rounding up\n\
         - anything else: the sum is added to the round's points\n\n\
         `bank` ends the round. It adds the points to the account, and then multiplies it:\n\
         {}- x {} for rolling double 6 at least {} in the round\n\n\
         Only the highest factor for points counts, and {together}. \
         After the last round, `buy` prizes with the account.",
        counted(rules.rounds, "round"),
        tiers.collect::<String>(),
        number(rules.sixes.factor),
        counted(rules.sixes.count, "time"),
    )
}
