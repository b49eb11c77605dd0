//! What follows the word of each command that has arguments.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::{not, opt, recognize};
use nom::multi::many1;
use nom::sequence::{preceded, terminated};

use super::arguments::*;
use super::expression::brackets::{self, expressions};
use super::expression::expression;
use super::expression::operand::{enclosed, one_of_words};
use super::statement::{Piece, Read, done};
use super::tokens::*;
use super::*;
use crate::games::adventure::Tactic;

/// A command with one argument that must be there.
pub fn with<'a, T>(
    input: Input<'a>,
    wanted: Wanted,
    argument: fn(Input<'a>) -> Parsed<'a, T>,
    command: fn(T) -> Command,
) -> Read<'a> {
    let (rest, argument) = required(wanted, argument)(input)?;
    done(rest, command(argument))
}

/// A puzzle that takes one number.
pub fn puzzle(input: Input<'_>, puzzle: Puzzle) -> Read<'_> {
    let (rest, number) = required(Wanted::Number, amount)(input)?;
    done(rest, Command::Puzzle(puzzle, vec![number]))
}

pub fn roll(input: Input<'_>) -> Read<'_> {
    if let Ok((rest, _)) = keyword("until")(input) {
        let (rest, condition) = required(Wanted::Condition, expression)(rest)?;
        return Ok((rest, Piece::Whole(StatementKind::RollUntil(condition))));
    }
    if let (rest, Some(dice)) = opt(notation).parse(input)? {
        return done(rest, Command::Dice(dice));
    }
    let (rest, _) = opt(any_keyword(&["dice", "again"])).parse(input)?;
    if at_end(rest) {
        return done(rest, Command::Roll(None));
    }
    let (rest, nine) = required(Wanted::Number, listed_amount)(input)?;
    let (rest, six) =
        preceded(opt(symbol(",")), required(Wanted::SecondDie, listed_amount)).parse(rest)?;
    done(rest, Command::Roll(Some([nine, six])))
}

pub fn new(input: Input<'_>) -> Read<'_> {
    done(opt(any_keyword(&["game", "again"])).parse(input)?.0, Command::New)
}

pub fn buy(input: Input<'_>) -> Read<'_> {
    with(input, Wanted::Prize, |input| many1(word_or_number).parse(input), Command::Buy)
}

fn games(input: Input<'_>) -> Parsed<'_, Expr> {
    terminated(amount, opt(any_keyword(&["games", "game", "times"]))).parse(input)
}

pub fn simulate(input: Input<'_>) -> Read<'_> {
    let (rest, games) = required(Wanted::Number, preceded(not(keyword("bank")), games))(input)?;
    let (rest, _) =
        required(Wanted::Exactly("bank when"), (keyword("bank"), keyword("when")))(rest)?;
    let (rest, condition) = required(Wanted::Condition, expression)(rest)?;
    done(rest, Command::Simulate { games, condition: condition.into() })
}

pub fn craps(input: Input<'_>) -> Read<'_> {
    with(input, Wanted::Number, games, Command::Craps)
}

pub fn emilia(input: Input<'_>) -> Read<'_> {
    // `count` may also be a variable: `emilia count`, `emilia count..100`.
    let counting = keyword("count")(input)
        .ok()
        .filter(|&(rest, _)| !at_end(rest) && range_sign(rest).is_err());
    let rest = counting.map_or(input, |(rest, _)| rest);
    let (rest, from) =
        preceded(opt(keyword("from")), required(Wanted::Number, amount)).parse(rest)?;
    match opt(preceded(range_sign, required(Wanted::Number, amount))).parse(rest)? {
        (rest, Some(to)) => {
            done(rest, Command::EmiliaRange { from, to, listed: counting.is_none() })
        }
        _ if counting.is_some() => fail(from.span, SyntaxFault::Expected(Wanted::Range)),
        _ => done(rest, Command::Puzzle(Puzzle::Emilia, vec![from])),
    }
}

pub fn weight(input: Input<'_>) -> Read<'_> {
    let unit = |words| terminated(any_keyword(words), opt(symbol(".")));
    let feet_sign = alt((symbol("'"), unit(&["feet", "foot", "ft"])));
    let inch_sign = alt((symbol("\""), symbol("''"), unit(&["inches", "inch", "in"])));
    let (rest, feet) = required(Wanted::Number, listed_amount)(input)?;
    // People write `5ft8in`, where `ft8in` would otherwise be one word.
    let (rest, _) = (opt(alt((feet_sign, symbol("ft")))), opt(symbol(","))).parse(rest)?;
    let (rest, inches) = opt(terminated(listed_amount, opt(inch_sign))).parse(rest)?;
    done(rest, Command::Puzzle(Puzzle::Weight, [feet].into_iter().chain(inches).collect()))
}

pub fn odds(input: Input<'_>) -> Read<'_> {
    let game = one_of_words("game", &["craps", "roll", "2d6"], |word| match word {
        "craps" => Some(Gamble::Craps),
        "roll" | "multiplier" => Some(Gamble::Roll),
        _ => None,
    });
    let (rest, gamble) = required(Wanted::Dice, alt((notation.map(Gamble::Dice), game)))(input)?;
    done(rest, Command::Odds(gamble))
}

pub fn adventure(input: Input<'_>) -> Read<'_> {
    let at = || terminated(keyword("at"), not(nom::character::complete::one_of(".-/\\")));
    let (rest, file) = opt(preceded(not(at()), file)).parse(input)?;
    let (rest, at) = opt(preceded(at(), required(Wanted::Word, word_argument))).parse(rest)?;
    done(rest, Command::Adventure { file, at })
}

pub fn attack(input: Input<'_>) -> Read<'_> {
    let weapon = one_of_words("weapon", &["sword", "boomerang"], |word| match word {
        "sword" => Some(Tactic::Sword),
        "boomerang" => Some(Tactic::Boomerang),
        _ => None,
    });
    let (rest, weapon) = preceded(opt(keyword("with")), opt(weapon)).parse(input)?;
    done(rest, Command::Fight(weapon.unwrap_or(Tactic::Sword)))
}

pub fn seed(input: Input<'_>) -> Read<'_> {
    let (rest, seed) = opt(word_argument).parse(input)?;
    done(rest, Command::Seed(seed))
}

pub fn load(input: Input<'_>) -> Read<'_> {
    if let Ok((rest, _)) = keyword("none")(input) {
        return done(rest, Command::Load(Vec::new()));
    }
    if let Ok((_, FileName { name, span })) = file(input)
        && (name.ends_with(".jsonl") || name.ends_with(".json"))
    {
        return fail(span, SyntaxFault::SavedGame);
    }
    let faces = |input| many1(terminated(listed_amount, opt(symbol(",")))).parse(input);
    with(input, Wanted::Number, faces, Command::Load)
}

pub fn print(input: Input<'_>) -> Read<'_> {
    let as_in_python = enclosed(input, ("(", ")"), |input| {
        let (rest, values) = brackets::positional(input)?;
        let (rest, named) = brackets::named_arguments(rest, [Some("sep"), Some("end")])?;
        Ok((rest, (values, named)))
    });
    let (rest, (values, named)) = match as_in_python {
        Ok((rest, all)) if at_end(rest) => (rest, all),
        Err(mistake @ nom::Err::Failure(_)) => return Err(mistake),
        _ => expressions.map(|values| (values, [None, None])).parse(input)?,
    };
    done(rest, Command::Print(values, Box::new(named)))
}

fn subject(word: &str) -> Option<Subject> {
    Subject::named(word).or_else(|| table::find(word)?.subject)
}

pub fn rules(input: Input<'_>) -> Read<'_> {
    if let Ok((rest, file)) = file(input)
        && let is_quoted = file.span.range().len() > file.name.len()
        && (is_quoted || file.name.trim_end_matches('.').contains(['.', '/', '\\']))
    {
        return done(rest, Command::HouseRules(file));
    }
    let (rest, subject) = opt(one_of_words("game", Subject::WORDS, subject)).parse(input)?;
    done(rest, Command::Rules(subject))
}

pub fn help(input: Input<'_>) -> Read<'_> {
    if let Ok((rest, _)) = alt((keyword("f-strings"), keyword("f-string"))).parse(input) {
        return done(rest, Command::Help(Topic::Expressions));
    }
    let dotted = recognize((opt(char('.')), word, opt((char('.'), word))));
    let Ok((rest, found)) = terminated(dotted, opt(symbol("()"))).parse(skip_blanks(input)) else {
        return done(input, Command::Help(Topic::Overview));
    };
    let topic = Name::new(&found);
    let command =
        match (topic.as_str(), table::find(topic.as_str()), Subject::named(topic.as_str())) {
            (_, Some(spec), _) => Command::Help(Topic::Command(spec)),
            (.., Some(subject)) => Command::Rules(Some(subject)),
            (
                "expressions" | "variables" | "count" | "values" | "arithmetic" | "conditions"
                | "lists" | "facts" | "counting" | "comprehensions",
                ..,
            ) => Command::Help(Topic::Expressions),
            ("methods", ..) => Command::Help(Topic::Methods),
            ("functions", ..) => Command::Help(Topic::Functions),
            _ => Command::Help(Topic::Function(topic, span_of(found))),
        };
    // `help roll until` is about `roll`.
    done(opt(word).parse(rest)?.0, command)
}
