//! The methods that make a text of a text, or ask what it is like. The text is the first value.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Action::Gives;
use super::collections::{items, list_of};
use super::{BuiltIn, Form, checked_text};
use crate::interpreter::cost::{per_byte, per_item};
use crate::interpreter::{Computed, EvalError, Value};
use crate::limits::Limit;

pub static ROWS: &[BuiltIn] = &[
    BuiltIn {
        form: Form(".lower", "", 1..=1),
        meaning: "the text in small letters",
        example: ("\"Hi\".lower()", "\"hi\""),
        cost: per_byte::<64>,
        action: Gives(|values| {
            match values[0].as_str()?.bytes().all(|byte| byte.is_ascii_lowercase()) {
                true => Some(Ok(values[0].clone())),
                false => converted(values, str::to_lowercase),
            }
        }),
    },
    BuiltIn {
        form: Form(".upper", "", 1..=1),
        meaning: "the text in capitals",
        example: ("\"Hi\".upper()", "\"HI\""),
        cost: per_byte::<64>,
        action: Gives(|values| converted(values, str::to_uppercase)),
    },
    BuiltIn {
        form: Form(".capitalize", "", 1..=1),
        meaning: "the text with only its first letter a capital",
        example: ("\"hi ANA\".capitalize()", "\"Hi ana\""),
        cost: per_byte::<320>,
        action: Gives(|values| converted(values, capitalized)),
    },
    BuiltIn {
        form: Form(".title", "", 1..=1),
        meaning: "the text with each word capitalized",
        example: ("\"hi ANA\".title()", "\"Hi Ana\""),
        cost: per_byte::<320>,
        action: Gives(|values| {
            converted(values, |text| {
                text.split_inclusive(|next| !has_a_case(next)).map(capitalized).collect()
            })
        }),
    },
    BuiltIn {
        form: Form(".swapcase", "", 1..=1),
        meaning: "the text with capitals and small letters swapped",
        example: ("\"Hi\".swapcase()", "\"hI\""),
        cost: per_byte::<320>,
        action: Gives(|values| converted(values, swapped)),
    },
    BuiltIn {
        form: Form(".strip", "[CHARACTERS]", 1..=2),
        meaning: "the text without blanks, or these characters, at both ends",
        example: ("\" a \".strip()", "\"a\""),
        cost: per_byte::<64>,
        action: Gives(|values| stripped(values, |text, goes| text.trim_matches(goes))),
    },
    BuiltIn {
        form: Form(".lstrip", "[CHARACTERS]", 1..=2),
        meaning: "the text without blanks, or these characters, at its start",
        example: ("\" a \".lstrip()", "\"a \""),
        cost: per_byte::<64>,
        action: Gives(|values| stripped(values, |text, goes| text.trim_start_matches(goes))),
    },
    BuiltIn {
        form: Form(".rstrip", "[CHARACTERS]", 1..=2),
        meaning: "the text without blanks, or these characters, at its end",
        example: ("\" a \".rstrip()", "\" a\""),
        cost: per_byte::<64>,
        action: Gives(|values| stripped(values, |text, goes| text.trim_end_matches(goes))),
    },
    BuiltIn {
        form: Form(".split", "[SEPARATOR [, MOST]]", 1..=3),
        meaning: "a list of its words, or of the parts between separators",
        example: ("\"a,b\".split(\",\")", "[\"a\", \"b\"]"),
        cost: per_byte::<64>,
        action: Gives(split),
    },
    BuiltIn {
        form: Form(".join", "LIST", 2..=2),
        meaning: "the texts of a list, with this text between them",
        example: ("\"-\".join([\"a\", \"b\"])", "\"a-b\""),
        cost: per_item,
        action: Gives(join),
    },
    BuiltIn {
        form: Form(".replace", "OLD, NEW [, MOST]", 3..=4),
        meaning: "the text with NEW in place of each OLD",
        example: ("\"aha\".replace(\"a\", \"o\")", "\"oho\""),
        cost: per_byte::<96>,
        action: Gives(replace),
    },
    BuiltIn {
        form: Form(".startswith", "TEXT or LIST", 2..=2),
        meaning: "whether it starts with the text, or with one in the list",
        example: ("\"dice\".startswith(\"di\")", "true"),
        cost: |values| per_item(&values[1..]),
        action: Gives(|values| has_an_end(values, |text, end| text.starts_with(end))),
    },
    BuiltIn {
        form: Form(".endswith", "TEXT or LIST", 2..=2),
        meaning: "whether it ends with the text, or with one in the list",
        example: ("\"dice\".endswith(\"ce\")", "true"),
        cost: |values| per_item(&values[1..]),
        action: Gives(|values| has_an_end(values, |text, end| text.ends_with(end))),
    },
    BuiltIn {
        form: Form(".isdigit", "", 1..=1),
        meaning: "whether it has digits, and nothing else",
        example: ("\"42\".isdigit()", "true"),
        cost: per_byte::<96>,
        action: Gives(|values| consists_of(values, is_digit)),
    },
    BuiltIn {
        form: Form(".isnumeric", "", 1..=1),
        meaning: "whether it has signs for numbers, and nothing else",
        example: ("\"½\".isnumeric()", "true"),
        cost: per_byte::<96>,
        action: Gives(|values| consists_of(values, char::is_numeric)),
    },
    BuiltIn {
        form: Form(".isalpha", "", 1..=1),
        meaning: "whether it has letters, and nothing else",
        example: ("\"ab\".isalpha()", "true"),
        cost: per_byte::<96>,
        action: Gives(|values| consists_of(values, is_letter)),
    },
    BuiltIn {
        form: Form(".isalnum", "", 1..=1),
        meaning: "whether it has letters and digits, and nothing else",
        example: ("\"a4\".isalnum()", "true"),
        cost: per_byte::<96>,
        action: Gives(|values| consists_of(values, |found| is_letter(found) || found.is_numeric())),
    },
    BuiltIn {
        form: Form(".isspace", "", 1..=1),
        meaning: "whether it has blanks, and nothing else",
        example: ("\" \".isspace()", "true"),
        cost: per_byte::<96>,
        action: Gives(|values| consists_of(values, is_space)),
    },
    BuiltIn {
        form: Form(".islower", "", 1..=1),
        meaning: "whether it has small letters, and no capital",
        example: ("\"a4\".islower()", "true"),
        cost: per_byte::<64>,
        action: Gives(|values| has_only(values, char::is_lowercase)),
    },
    BuiltIn {
        form: Form(".isupper", "", 1..=1),
        meaning: "whether it has capitals, and no small letter",
        example: ("\"A4\".isupper()", "true"),
        cost: per_byte::<64>,
        action: Gives(|values| has_only(values, char::is_uppercase)),
    },
    BuiltIn {
        form: Form(".zfill", "WIDTH", 2..=2),
        meaning: "the text with zeros in front, up to a width",
        example: ("\"7\".zfill(3)", "\"007\""),
        cost: per_byte::<8>,
        action: Gives(zero_filled),
    },
    BuiltIn {
        form: Form(".ljust", "WIDTH [, CHARACTER]", 2..=3),
        meaning: "the text with blanks after it, up to a width",
        example: ("\"a\".ljust(3, \".\")", "\"a..\""),
        cost: per_byte::<8>,
        action: Gives(|values| padded(values, |_, _| 0)),
    },
    BuiltIn {
        form: Form(".rjust", "WIDTH [, CHARACTER]", 2..=3),
        meaning: "the text with blanks in front, up to a width",
        example: ("\"a\".rjust(3, \".\")", "\"..a\""),
        cost: per_byte::<8>,
        action: Gives(|values| padded(values, |missing, _| missing)),
    },
    BuiltIn {
        form: Form(".center", "WIDTH [, CHARACTER]", 2..=3),
        meaning: "the text with blanks on both sides, up to a width",
        example: ("\"a\".center(3, \".\")", "\".a.\""),
        cost: per_byte::<8>,
        action: Gives(|values| {
            padded(values, |missing, width| missing / 2 + (missing & width & 1))
        }),
    },
];

fn is_space(found: char) -> bool {
    found.is_whitespace() || matches!(found, '\x1c'..='\x1f')
}

fn is_letter(found: char) -> bool {
    found.is_ascii_alphabetic()
        || (found.is_alphabetic() && !found.is_numeric() && !is_combining_mark(found))
}

/// `²` is a digit, and `½` is not.
fn is_digit(found: char) -> bool {
    found.is_ascii_digit()
        || (found.is_numeric() && [found].into_iter().nfkd().all(char::is_numeric))
}

fn has_a_case(found: char) -> bool {
    found.is_lowercase() || found.is_uppercase()
}

fn capitalized(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    let capitals = first.to_uppercase();
    let (capital, others) = capitals.split_at(capitals.ceil_char_boundary(1));
    [capital, &others.to_lowercase(), &rest.to_lowercase()].concat()
}

fn swapped(text: &str) -> String {
    let mut swapped = String::new();
    for found in text.chars() {
        if found.is_uppercase() {
            swapped.extend(found.to_lowercase());
        } else {
            swapped.extend(found.to_uppercase());
        }
    }
    swapped
}

fn converted(values: &[Value], convert: fn(&str) -> String) -> Option<Computed> {
    Some(checked_text(convert(values[0].as_str()?)))
}

fn consists_of(values: &[Value], fits: impl Fn(char) -> bool) -> Option<Computed> {
    let text = values[0].as_str()?;
    Some(Ok((!text.is_empty() && text.chars().all(fits)).into()))
}

fn has_only(values: &[Value], has_the_case: fn(char) -> bool) -> Option<Computed> {
    let mut letters = values[0].as_str()?.chars().filter(|&found| has_a_case(found)).peekable();
    Some(Ok((letters.peek().is_some() && letters.all(has_the_case)).into()))
}

fn has_an_end(values: &[Value], has: fn(&str, &str) -> bool) -> Option<Computed> {
    let (text, mut ends) =
        (values[0].as_str()?, values[1].as_list().unwrap_or(&values[1..]).iter());
    Some(Ok(ends.try_fold(false, |found, end| Some(found || has(text, end.as_str()?)))?.into()))
}

/// Up to here, going through the characters is quicker than sorting them.
const FEW_BYTES: usize = 16;

type Trim = for<'a> fn(&'a str, &dyn Fn(char) -> bool) -> &'a str;

fn stripped(values: &[Value], trim: Trim) -> Option<Computed> {
    let text = values[0].as_str()?;
    let rest = match values.get(1) {
        None | Some(Value::Null) => trim(text, &is_space),
        Some(few) if let Some(few) = few.as_str().filter(|few| few.len() <= FEW_BYTES) => {
            trim(text, &|found| few.chars().any(|known| known == found))
        }
        Some(characters) => {
            let mut sorted: Vec<char> = characters.as_str()?.chars().collect();
            sorted.sort_unstable();
            trim(text, &|found| sorted.binary_search(&found).is_ok())
        }
    };
    Some(Ok(if rest.len() == text.len() { values[0].clone() } else { Value::text(rest) }))
}

/// A number of times that may be left out. A negative one sets no limit either.
fn at_most(times: Option<&Value>) -> Option<usize> {
    Some(times.map_or(Some(-1), Value::whole)?.try_into().unwrap_or(usize::MAX))
}

fn split(values: &[Value]) -> Option<Computed> {
    let (mut text, mut cuts) = (values[0].as_str()?, at_most(values.get(2))?);
    let piece = |piece: &str| Ok(Value::text(piece));
    let Some(separator) = values.get(1).filter(|given| !matches!(given, Value::Null)) else {
        return Some(list_of(std::iter::from_fn(|| {
            let rest = text.trim_start_matches(is_space);
            let (word, after) =
                rest.split_once(is_space).filter(|_| cuts > 0).unwrap_or((rest, ""));
            (text, cuts) = (after, cuts.saturating_sub(1));
            (!word.is_empty()).then(|| piece(word))
        })));
    };
    Some(match separator.as_str()? {
        "" => Err(EvalError::unusable(".split", separator)),
        separator => list_of(text.splitn(cuts.saturating_add(1), separator).map(piece)),
    })
}

fn join(values: &[Value]) -> Option<Computed> {
    let (between, mut joined) = (values[0].as_str()?, String::new());
    for (position, item) in items(&values[1])?.enumerate() {
        let Some(text) = item.as_str() else {
            return Some(Err(EvalError::unusable(".join", &item)));
        };
        joined.extend([if position > 0 { between } else { "" }, text]);
        if Limit::ValueBytes.check(joined.len()).is_err() {
            break;
        }
    }
    Some(checked_text(joined))
}

fn replace(values: &[Value]) -> Option<Computed> {
    let [text, old, new] = [values[0].as_str()?, values[1].as_str()?, values[2].as_str()?];
    let (mut replaced, mut done) = (String::with_capacity(text.len()), 0);
    for (at, _) in text.match_indices(old).take(at_most(values.get(3))?) {
        replaced.extend([&text[done..at], new]);
        done = at + old.len();
        if Limit::ValueBytes.check(replaced.len()).is_err() {
            break;
        }
    }
    Some(checked_text(replaced + &text[done..]))
}

/// `in_front` says how much of what is missing from a width goes before the text.
fn padded(values: &[Value], in_front: fn(u64, u64) -> u64) -> Option<Computed> {
    let (text, width) = (values[0].as_text()?, values[1].whole()?.max(0) as u64);
    let fill: char = values.get(2).map_or(Some(" "), Value::as_str)?.parse().ok()?;
    let missing = width.saturating_sub(text.characters as u64);
    let (before, padding) =
        (in_front(missing, width), |count| fill.to_string().repeat(count as usize));
    let fits = Limit::ValueBytes.check(missing).map_err(EvalError::from);
    Some(fits.and_then(|()| checked_text(padding(before) + &text + &padding(missing - before))))
}

fn zero_filled(values: &[Value]) -> Option<Computed> {
    let text = values[0].as_str()?;
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    let width = Value::Int(values[1].whole()?.saturating_sub(sign.len() as i64));
    let filled =
        padded(&[Value::text(digits), width, Value::character('0')], |missing, _| missing)?;
    Some(filled.and_then(|filled| checked_text(sign.to_owned() + &filled.printed())))
}
