//! Words for what the games and puzzles refuse.

use super::{Explanation, did_you_mean, limits};
use crate::dice::{NoSuchFace, PoolError, SeedError};
use crate::games::adventure::AdventureError;
use crate::games::multiplier::MultiplierError;
use crate::limits::Limit;
use crate::puzzles::cipher::CipherError;
use crate::puzzles::weight::{BASE_FEET, HeightError, INCHES_PER_FOOT, TOO_MANY_FEET};
use crate::render::words::{code, counted, listed, number};

pub fn multiplier(error: &MultiplierError) -> Explanation {
    match error {
        MultiplierError::GameOver => Explanation::new(
            "the game is over",
            "`prizes` shows what you can buy, and `new` starts another game",
        ),
        MultiplierError::GameNotOver { round, rounds } => Explanation::new(
            format!("the game is not over: this is round {round} of {rounds}"),
            "prizes are bought after the last round; `bank` ends a round",
        ),
        MultiplierError::NoRollsLeft { max_rolls } => Explanation::new(
            format!("the house allows {} in a round", counted(max_rolls, "roll")),
            "`bank` ends the round",
        ),
        MultiplierError::NoSuchFace { face, sides, swapped } => Explanation::new(
            format!("a {sides}-sided die has no {face}"),
            swapped.map_or(
                "give the nine-sided die (1 to 9), then the six-sided one (1 to 6)".into(),
                |[nine, six]| format!("the nine-sided die comes first: `roll {nine} {six}`"),
            ),
        ),
        MultiplierError::AccountOverflow => Explanation::new(
            format!("the account would pass the limit of {}", number(Limit::WholeNumber.max())),
            "the house rules' factors are too large for this many rounds",
        ),
        MultiplierError::NoSuchPrize { prizes, suggestion } => Explanation::new(
            "there is no such prize",
            did_you_mean(
                suggestion.as_ref(),
                format!("give its name, or its number from 1 to {prizes}; `prizes` lists them"),
            ),
        ),
        MultiplierError::AmbiguousPrize(names) => Explanation::new(
            format!("this could be {}", listed(names, "or")),
            "type more of the name, or give its number",
        ),
        MultiplierError::CannotAfford { prize, count, missing, affordable } => Explanation::new(
            format!("you are {} short of {} x {prize}", counted(missing, "point"), number(count)),
            match affordable {
                0 => "`prizes` shows what you can afford".to_owned(),
                _ => format!("you can afford {}", number(affordable)),
            },
        ),
    }
}

pub fn adventure(error: &AdventureError) -> Explanation {
    let new = Explanation::new;
    match error {
        AdventureError::NotStarted => new("no adventure is under way", "`adventure` starts one"),
        AdventureError::Ended => new("this adventure has ended", "`adventure` starts again"),
        AdventureError::NoFight => {
            new("there is nothing to fight here", "type the number of a choice; `look` shows them")
        }
        AdventureError::NoRetreat => {
            new("there is no way out of this fight", "`sword`, `boomerang` or `cover`")
        }
        AdventureError::NoSuchChoice { choices: 0 } => {
            new("there are no choices here", "`adventure` starts again")
        }
        AdventureError::NoSuchChoice { choices: 1 } => {
            new("there is no such choice", "the only one is `1`")
        }
        AdventureError::NoSuchChoice { choices } => Explanation::new(
            "there is no such choice",
            format!("type a number from 1 to {choices}; `look` shows them"),
        ),
        AdventureError::NoSuchScene { suggestion } => Explanation::new(
            "the story has no such scene",
            did_you_mean(suggestion.as_ref(), "give the `id` of one of its scenes"),
        ),
        AdventureError::NoSuchFace(error) => loaded_face(*error),
    }
}

pub fn loaded_face(NoSuchFace { face, sides }: NoSuchFace) -> Explanation {
    Explanation::new(
        format!("a {face} is loaded, but this die has only {}", counted(sides, "side")),
        "`load none` empties the queue",
    )
}

pub fn cipher(error: &CipherError) -> Explanation {
    match error {
        CipherError::Empty => Explanation::new(
            "there is nothing in this message",
            "try `encode hello`, or `decode xxx+oo`",
        ),
        CipherError::RunTooLong { length, .. } => Explanation::new(
            format!("this run is {} long, and Z is only 26", number(length)),
            "if it is two letters, use a different character for the second",
        ),
        CipherError::NotALetter { found, .. } => Explanation::new(
            format!("the cipher has no run for {}", code(found)),
            "it has only the letters A to Z; spell out numbers, and leave out \
                 accents and punctuation",
        ),
    }
}

pub fn height(error: HeightError) -> Explanation {
    let usual =
        format!("the rule runs from `weight {BASE_FEET} 0` to `weight {} 11`", TOO_MANY_FEET - 1);
    let suggest = |inches: u64| {
        let feet = inches / INCHES_PER_FOOT;
        (BASE_FEET..TOO_MANY_FEET)
            .contains(&feet)
            .then(|| format!("`weight {feet} {}`", inches % INCHES_PER_FOOT))
    };
    match error {
        HeightError::FractionalFeet(feet) => {
            let exact = suggest((feet * INCHES_PER_FOOT as f64).round() as u64);
            let help = exact.map_or(usual, |command| {
                format!("a foot has 12 inches, so {feet} feet is {command}")
            });
            // `5.8` is more often meant as 5 feet 8 inches than as a decimal.
            let as_written =
                feet.to_string().split_once('.').and_then(|(_, digits)| digits.parse().ok());
            let as_written = as_written
                .filter(|&inches| inches < INCHES_PER_FOOT && feet < TOO_MANY_FEET as f64)
                .and_then(|inches: u64| {
                    let command = suggest(feet as u64 * INCHES_PER_FOOT + inches)?;
                    Some(format!(
                        ", and {} feet {} is {command}",
                        feet.trunc(),
                        counted(inches, "inch")
                    ))
                });
            let help = help + &as_written.unwrap_or_default();
            Explanation::new("give whole feet and whole inches, as two numbers", help)
        }
        HeightError::TooShort => {
            Explanation::new(format!("the rule starts at {BASE_FEET} feet"), usual)
        }
        HeightError::TooTall { feet } => Explanation::new(
            format!("the rule stops below {TOO_MANY_FEET} feet"),
            suggest(feet)
                .map_or(usual, |command| format!("feet come first; {feet} inches is {command}")),
        ),
        HeightError::TooManyInches { feet, inches } => Explanation::new(
            "inches run from 0 to 11",
            suggest(feet * INCHES_PER_FOOT + inches).map_or(usual, |command| {
                format!("12 inches make a foot, so that height is {command}")
            }),
        ),
    }
}

pub fn pool(error: PoolError) -> Explanation {
    match error {
        PoolError::NoDice => {
            Explanation::new("there must be at least one die", "`2d6` is two dice of six sides")
        }
        PoolError::NoSides => {
            Explanation::new("a die must have at least one side", "`2d6` is two dice of six sides")
        }
        PoolError::Limit(limit) => limits::explain(limit),
    }
}

pub fn seed(error: SeedError) -> Explanation {
    const HELP: &str = "use a number or a word, such as `42` or `week3-ana`";
    match error {
        SeedError::Empty => Explanation::new("a seed cannot be empty", HELP),
        SeedError::ControlCharacter => {
            Explanation::new("a seed cannot hold control characters", HELP)
        }
        SeedError::TooLong => limits::explain(Limit::SeedCharacters),
    }
}
