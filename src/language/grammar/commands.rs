//! What follows the word of each command that has arguments.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt};
use nom::sequence::{preceded, terminated};

use super::arguments::*;
use super::expression::expression;
use super::input::*;
use super::piece::{Read, done, whole};
use crate::games::adventure::Tactic;
use crate::language::*;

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
    if let Ok((rest, _)) = word(&["until"])(input) {
        let (rest, condition) = required(Wanted::Condition, expression)(rest)?;
        return whole(rest, StatementKind::RollUntil(condition));
    }
    if let (rest, Some(dice)) = opt(notation).parse(input)? {
        return done(rest, Command::Dice(dice));
    }
    let (rest, _) = opt(word(&["dice", "again"])).parse(input)?;
    if rest.at_end() {
        return done(rest, Command::Roll(None));
    }
    let (rest, nine) = required(Wanted::Number, listed_amount)(input)?;
    let (rest, six) =
        preceded(opt(token(",")), required(Wanted::SecondDie, listed_amount)).parse(rest)?;
    done(rest, Command::Roll(Some([nine, six])))
}

pub fn new(input: Input<'_>) -> Read<'_> {
    done(opt(word(&["game", "again"])).parse(input)?.0, Command::New)
}

pub fn buy(input: Input<'_>) -> Read<'_> {
    with(input, Wanted::Prize, |input| several(input, word_or_number), Command::Buy)
}

fn games(input: Input<'_>) -> Parsed<'_, Expr> {
    terminated(amount, opt(word(&["games", "game", "times"]))).parse(input)
}

pub fn simulate(input: Input<'_>) -> Read<'_> {
    let (rest, games) = required(Wanted::Number, preceded(not(word(&["bank"])), games))(input)?;
    let (rest, _) =
        required(Wanted::Exactly("bank when"), (word(&["bank"]), word(&["when"])))(rest)?;
    let (rest, condition) = required(Wanted::Condition, expression)(rest)?;
    done(rest, Command::Simulate { games, condition: condition.into() })
}

pub fn craps(input: Input<'_>) -> Read<'_> {
    with(input, Wanted::Number, games, Command::Craps)
}

pub fn emilia(input: Input<'_>) -> Read<'_> {
    // `count` may also be a variable: `emilia count`, `emilia count..100`.
    let counting = word(&["count"])(input)
        .ok()
        .filter(|&(rest, _)| !rest.at_end() && range_sign(rest).is_err());
    let rest = counting.map_or(input, |(rest, _)| rest);
    let (rest, from) =
        preceded(opt(word(&["from"])), required(Wanted::Number, amount)).parse(rest)?;
    match opt(preceded(range_sign, required(Wanted::Number, amount))).parse(rest)? {
        (rest, Some(to)) => {
            done(rest, Command::EmiliaRange { from, to, listed: counting.is_none() })
        }
        _ if counting.is_some() => fail(from.span, SyntaxFault::Expected(Wanted::Range)),
        _ => done(rest, Command::Puzzle(Puzzle::Emilia, vec![from])),
    }
}

pub fn weight(input: Input<'_>) -> Read<'_> {
    let unit = |words| terminated(word(words), opt(characters(".")));
    let feet_sign = alt((characters("'"), unit(&["feet", "foot", "ft"])));
    let inch_sign = alt((characters("\""), characters("''"), unit(&["inches", "inch", "in"])));
    let (rest, feet) = required(Wanted::Number, listed_amount)(input)?;
    // People write `5ft8in`, where `ft8in` would otherwise be one word.
    let (rest, _) = (opt(alt((feet_sign, characters("ft")))), opt(token(","))).parse(rest)?;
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
    // `at.toml` is a file.
    fn at(input: Input<'_>) -> Parsed<'_, ()> {
        let is_it =
            input.is_word("at") && !input.raw()["at".len()..].starts_with(['.', '-', '/', '\\']);
        if is_it { Ok((input.advance(), ())) } else { mismatch() }
    }
    let (rest, file) = opt(preceded(not(at), file)).parse(input)?;
    let (rest, at) = opt(preceded(at, required(Wanted::Word, word_argument))).parse(rest)?;
    done(rest, Command::Adventure { file, at })
}

pub fn attack(input: Input<'_>) -> Read<'_> {
    let weapon = one_of_words("weapon", &["sword", "boomerang"], |word| match word {
        "sword" => Some(Tactic::Sword),
        "boomerang" => Some(Tactic::Boomerang),
        _ => None,
    });
    let (rest, weapon) = preceded(opt(word(&["with"])), opt(weapon)).parse(input)?;
    done(rest, Command::Fight(weapon.unwrap_or(Tactic::Sword)))
}

pub fn seed(input: Input<'_>) -> Read<'_> {
    let (rest, seed) = opt(word_argument).parse(input)?;
    done(rest, Command::Seed(seed))
}

pub fn load(input: Input<'_>) -> Read<'_> {
    if let Ok((rest, _)) = word(&["none"])(input) {
        return done(rest, Command::Load(Vec::new()));
    }
    if let Ok((_, FileName { name, span })) = file(input)
        && (name.ends_with(".jsonl") || name.ends_with(".json"))
    {
        return fail(span, SyntaxFault::SavedGame);
    }
    let faces = |input| several(input, listed_amount);
    with(input, Wanted::Number, faces, Command::Load)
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
    if input.is("(") {
        return enclosed(input, ("(", ")"), help);
    } else if let Ok((rest, _)) =
        (word(&["f"]), token("-"), word(&["strings", "string"])).parse(input)
    {
        return done(rest, Command::Help(Topic::Expressions));
    }
    let mut dotted = (opt(token(".")), any_word, opt((token("."), any_word)));
    let Ok((rest, _)) = dotted.parse(input) else {
        return done(input, Command::Help(Topic::Overview));
    };
    let span = input.to(rest);
    let typed = &input.lexer.text[span.range()];
    let topic = typed.to_lowercase();
    let command = match (&*topic, table::find(&topic), Subject::named(&topic)) {
        (_, Some(spec), _) => Command::Help(Topic::Command(spec)),
        (.., Some(subject)) => Command::Rules(Some(subject)),
        (
            "expressions" | "variables" | "count" | "values" | "arithmetic" | "conditions"
            | "lists" | "facts" | "counting" | "comprehensions",
            ..,
        ) => Command::Help(Topic::Expressions),
        ("methods", ..) => Command::Help(Topic::Methods),
        ("functions", ..) => Command::Help(Topic::Functions),
        _ => Command::Help(Topic::Function(Name::new(typed), span)),
    };
    // `help len()` is about `len`, and `help roll until` about `roll`.
    done((opt((token("("), token(")"))), opt(any_word)).parse(rest)?.0, command)
}

fn any_word(input: Input<'_>) -> Parsed<'_, ()> {
    if input.token.is_a_word() { Ok((input.advance(), ())) } else { mismatch() }
}
