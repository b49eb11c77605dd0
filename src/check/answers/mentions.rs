//! Finding the numbers in an output that stand next to a keyword.

use super::tokens::{Token, tokens};
use crate::check::problem::Answer;

/// How many tokens may stand between a keyword and the number after it.
const REACH: usize = 12;
const MOST_LINES: usize = 200;
const LINKS: &[&str] = &["is", "are", "be", "was", "equals"];

pub struct AnswerWords<'a> {
    pub quantities: Vec<&'a Answer>,
    /// A number before one of these is something else: a price, a height, an echo.
    pub other_units: &'a [String],
}

/// A number that seems to be one of the quantities.
#[derive(Clone, Debug)]
pub struct Mention<'a> {
    pub quantity: usize,
    pub value: f64,
    /// The words around it, which are the same wherever the same statement printed it.
    pub setting: String,
    pub line: &'a str,
}

fn value_of(token: &Token) -> Option<f64> {
    const SMALL: [&str; 4] = ["zero", "one", "two", "three"];
    let spelled = || {
        SMALL.iter().position(|word| token.is(&[word])).or(token.is(&["no", "none"]).then_some(0))
    };
    token.number().or_else(|| spelled().map(|number| number as f64))
}

/// `You need 2 more coupons for a gumball` is no answer, unless one shares its line.
pub fn is_advice(line: &str) -> bool {
    let all = tokens(line);
    all.iter().any(|token| token.is(&["need", "needed"]))
        && all.iter().filter(|token| token.number().is_some()).count() == 1
        && !line.contains([':', '?'])
}

impl AnswerWords<'_> {
    fn quantity_of(&self, token: &Token) -> Option<usize> {
        self.quantities.iter().position(|quantity| token.starts_with(&quantity.words))
    }

    /// The keyword after a number, as in `2 candy bars` or `1 coupon is left`.
    fn unit_after(&self, rest: &[Token]) -> Option<usize> {
        let words = rest.iter().take(3).take_while(|token| {
            token.word().is_some() && value_of(token).is_none() && !token.is(&["and", "with"])
        });
        let (at, quantity) =
            words.enumerate().find_map(|(at, token)| Some((at, self.quantity_of(token)?)))?;
        let is_a_price = rest[..at].iter().any(|token| token.starts_with(self.other_units))
            && !self.quantities[quantity].optional;
        // In `Candy bars: 2 Gumballs: 1`, the keyword labels the next number.
        let mut after =
            rest[at..].iter().skip_while(|token| token.word().is_some() && !token.is(LINKS));
        let labels_the_next = after.next().is_some_and(|token| token.is_sign(":="))
            && after.next().is_some_and(|token| token.number().is_some());
        (!is_a_price && !labels_the_next).then_some(quantity)
    }

    /// The keyword before a number, as in `Gumballs: 1`, and whether a sign or a verb links them.
    fn label_before(&self, before: &[Token]) -> Option<(usize, bool)> {
        let linked = before.last().is_some_and(|token| token.is_sign(":=>-") || token.is(LINKS));
        // In a row such as `Candy bar  10  2`, a price stands between the two.
        let is_a_price = |token: &Token| {
            token.number().is_some_and(|number| self.quantities[0].constants.contains(&number))
        };
        let before = before
            .split_last()
            .filter(|(last, _)| is_a_price(last))
            .map_or(before, |(_, rest)| rest);
        let nearby = before[..before.len() - usize::from(linked)].iter().rev().take(REACH);
        // A label such as `weight for 5 feet 3 inches is` may hold numbers of another kind.
        let mut next_is_other_unit = false;
        let label = nearby.take_while(|token| {
            let ends = token.is_sign(":?!;")
                || (value_of(token).is_some() && !next_is_other_unit && self.quantities.len() > 1)
                || token.is_sign(".");
            next_is_other_unit = token.starts_with(self.other_units);
            !ends
        });
        // The first keyword leads: `Coupons left after candy bars: 5` is about what is left.
        let quantities: Vec<usize> = label.filter_map(|token| self.quantity_of(token)).collect();
        Some((*if linked { quantities.last() } else { quantities.first() }?, linked))
    }

    /// A row of numbers under a row of as many headings.
    fn columns<'a>(&self, line: &'a str, row: &[Token], headings: &[Token]) -> Vec<Mention<'a>> {
        let values: Vec<f64> = row.iter().filter_map(Token::number).collect();
        let mut named: Vec<usize> =
            headings.iter().filter_map(|token| self.quantity_of(token)).collect();
        named.dedup();
        let is_a_table = named.len() > 1
            && row.iter().all(|token| token.word().is_none())
            && headings.iter().all(|token| token.number().is_none());
        // The first column may repeat the input.
        let Some(extra @ 0..=1) = values.len().checked_sub(named.len()).filter(|_| is_a_table)
        else {
            return Vec::new();
        };
        let cells = named.into_iter().zip(values.into_iter().skip(extra));
        cells
            .map(|(quantity, value)| Mention { quantity, value, setting: "column".into(), line })
            .collect()
    }

    fn mentions_in<'a>(&self, line: &'a str, line_above: &[Token]) -> Vec<Mention<'a>> {
        let own = tokens(line);
        let columns = self.columns(line, &own, line_above);
        if !columns.is_empty() {
            return columns;
        }
        // A number alone on its line belongs to the label that ends the line above.
        let borrows = matches!(own[..], [Token::Number { .. }])
            && line_above.last().is_some_and(|token| token.number().is_none());
        let (skipped, all) =
            if borrows { (line_above.len(), [line_above, &own].concat()) } else { (0, own) };
        let mut labels_lead = None;
        let found = (skipped..all.len()).filter_map(|at| {
            let value = value_of(&all[at]).or(all[at].is(&["a", "an"]).then_some(1.0))?;
            let (before, after) = (&all[..at], &all[at + 1..]);
            let (label, unit) = (self.label_before(before), self.unit_after(after));
            let is_other = after.first().is_some_and(|token| token.starts_with(self.other_units));
            let label = label.filter(|&(quantity, _)| {
                all[at].number().is_some() && (!is_other || self.quantities[quantity].optional)
            });
            if all[at].is(&["a", "an"])
                && (self.quantities.len() == 1
                    || all
                        .iter()
                        .any(|token| token.is(&["not", "t", "cannot", "for", "costs", "need"])))
            {
                return None;
            }
            // A line keeps to one way round: `candy 2 gum 1`, or `2 candy 1 gum`.
            let quantity = match (label, unit) {
                (Some((label, linked)), Some(unit)) => {
                    let adjacent =
                        before.last().and_then(|token| self.quantity_of(token)).is_some();
                    if *labels_lead.get_or_insert(adjacent && !linked) { label } else { unit }
                }
                (Some((label, _)), None) => label,
                (None, unit) => unit.inspect(|_| labels_lead = labels_lead.or(Some(false)))?,
            };
            let words = |tokens: &mut dyn Iterator<Item = &Token>| {
                tokens
                    .map_while(|token| value_of(token).is_none().then_some(token))
                    .filter_map(Token::word)
                    .take(4)
                    .map(|word| word.trim_end_matches('s'))
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            Some(Mention {
                quantity,
                value,
                setting: format!(
                    "{}#{}",
                    words(&mut before.iter().rev()),
                    words(&mut after.iter())
                ),
                line,
            })
        });
        found.collect()
    }

    pub fn mentions<'a>(&self, output: &'a str) -> Vec<Mention<'a>> {
        let lines: Vec<&str> = output
            .lines()
            .filter(|line| {
                line.contains(char::is_alphanumeric) && line.len() < 1000 && !is_advice(line)
            })
            .take(MOST_LINES)
            .collect();
        let above = std::iter::once("").chain(lines.iter().copied());
        lines
            .iter()
            .zip(above)
            .flat_map(|(line, above)| self.mentions_in(line, &tokens(above)))
            .collect()
    }
}
