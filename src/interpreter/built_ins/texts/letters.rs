//! What kind of character each is, and letter case.

use unicode_general_category::{GeneralCategory, get_general_category};

use crate::interpreter::trap::{Attempt, Trap};

/// The letters to which Unicode gives a numeric value.
const HAN_NUMERALS: &str = "\
    㐅㒃㠪㭍一七万三九二五亖亿什仟仨伍佰億兆兩八六十千卄卅卌叁参參叄四壱壹\
    幺廾廿弌弍弎弐拾捌柒漆玖百肆萬貮貳贰阡陆陌陸零\
    \u{f96b}\u{f973}\u{f978}\u{f9b2}\u{f9d1}\u{f9d3}\u{f9fd}\u{20001}\u{20064}\
    \u{200e2}\u{20121}\u{2092a}\u{20983}\u{2098c}\u{2099c}\u{20aea}\u{20afd}\u{20b19}\
    \u{22390}\u{22998}\u{23b1b}\u{2626d}\u{2f890}";

pub fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\x1c'..='\x1f').contains(&character)
}

pub fn is_letter(character: char) -> bool {
    use GeneralCategory::*;
    if character.is_ascii() {
        return character.is_ascii_alphabetic();
    }
    matches!(
        get_general_category(character),
        UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
    )
}

pub fn is_decimal(character: char) -> bool {
    character.is_ascii_digit()
        || !character.is_ascii()
            && get_general_category(character) == GeneralCategory::DecimalNumber
}

/// Each script's digits lie in a row from 0 to 9.
pub fn decimal_value(character: char) -> Option<u8> {
    let run = ('\0'..=character).rev().take_while(|&earlier| is_decimal(earlier)).count();
    run.checked_sub(1).map(|before| (before % 10) as u8)
}

/// Also one that is raised, lowered or circled.
pub fn is_digit(character: char) -> bool {
    is_decimal(character)
        || matches!(character,
            '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' | '₀'..='₉' | '①'..='⑨' | '⑴'..='⑼' | '⒈'..='⒐'
            | '⓪' | '⓵'..='⓽' | '⓿' | '❶'..='❾' | '➀'..='➈' | '➊'..='➒'
            | '\u{1369}'..='\u{1371}' | '\u{19da}' | '\u{10a40}'..='\u{10a43}'
            | '\u{10e60}'..='\u{10e68}' | '\u{11052}'..='\u{1105a}' | '\u{1f100}'..='\u{1f10a}')
}

pub fn is_numeric(character: char) -> bool {
    character.is_numeric() || !character.is_ascii() && HAN_NUMERALS.contains(character)
}

pub fn is_alphanumeric(character: char) -> bool {
    is_letter(character) || character.is_numeric()
}

fn is_cased(character: char) -> bool {
    character.is_lowercase()
        || character.is_uppercase()
        || !character.is_ascii()
            && get_general_category(character) == GeneralCategory::TitlecaseLetter
}

pub fn has_one_case(text: &str, has_it: fn(char) -> bool) -> bool {
    text.chars().any(has_it) && text.chars().filter(|&letter| is_cased(letter)).all(has_it)
}

pub fn is_title(text: &str) -> bool {
    let mut words =
        text.split(|character| !is_cased(character)).filter(|word| !word.is_empty()).peekable();
    words.peek().is_some()
        && words.all(|word| {
            !word.starts_with(char::is_lowercase) && word.chars().skip(1).all(char::is_lowercase)
        })
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first))
        && text.chars().all(unicode_ident::is_xid_continue)
}

pub fn casefold(text: &str) -> String {
    let mut folded = String::new();
    for character in text.chars() {
        let capitals = character.to_lowercase().flat_map(char::to_uppercase);
        match character {
            'ı' => folded.push(character),
            // Cherokee folds to its capitals.
            '\u{13a0}'..='\u{13fd}' | '\u{ab70}'..='\u{abbf}' => folded.extend(capitals),
            _ => folded.extend(capitals.flat_map(char::to_lowercase)),
        }
    }
    folded
}

enum Case {
    Lower,
    Upper,
    Title,
    Same,
}

/// `case_of` is given each character, and the one before it.
fn recased(text: &str, case_of: fn(Option<char>, char) -> Case) -> Attempt<String> {
    // A sigma's small form depends on its neighbours, so small letters come from the whole text.
    let all_small = text.to_lowercase();
    let mut rest = all_small.as_str();
    let (mut out, mut previous) = (String::new(), None);
    for character in text.chars() {
        let (small, later) = split_after(rest, character.to_lowercase().len());
        rest = later;
        match case_of(previous.replace(character), character) {
            Case::Lower => out.push_str(small),
            Case::Upper => out.extend(character.to_uppercase()),
            Case::Title => push_title_case(character, &mut out)?,
            Case::Same => out.push(character),
        }
    }
    Ok(out)
}

/// The form that begins a word. It is the capital, but for ligatures and Georgian.
fn push_title_case(character: char, out: &mut String) -> Attempt<()> {
    let mut capitals = character.to_uppercase();
    match character {
        'Ǆ'..='ǆ' => out.push('ǅ'),
        'Ǉ'..='ǉ' => out.push('ǈ'),
        'Ǌ'..='ǌ' => out.push('ǋ'),
        'Ǳ'..='ǳ' => out.push('ǲ'),
        '\u{10d0}'..='\u{10ff}' => out.push(character),
        'ß' | '\u{587}' | '\u{fb00}'..='\u{fb17}' => {
            out.extend(capitals.next());
            out.extend(capitals.flat_map(char::to_lowercase));
        }
        '\u{1f80}'..='\u{1fff}' if capitals.len() > 1 => {
            return Err(Trap::unsupported("title case in polytonic Greek"));
        }
        _ => out.extend(capitals),
    }
    Ok(())
}

pub fn swapcase(text: &str) -> Attempt<String> {
    recased(text, |_, character| match character {
        _ if character.is_uppercase() => Case::Lower,
        _ if character.is_lowercase() => Case::Upper,
        _ => Case::Same,
    })
}

pub fn capitalize(text: &str) -> Attempt<String> {
    recased(text, |previous, _| if previous.is_some() { Case::Lower } else { Case::Title })
}

pub fn title(text: &str) -> Attempt<String> {
    recased(
        text,
        |previous, _| if previous.is_some_and(is_cased) { Case::Lower } else { Case::Title },
    )
}

/// Splits a text after this many characters, or at its end.
fn split_after(text: &str, count: usize) -> (&str, &str) {
    text.split_at(text.char_indices().nth(count).map_or(text.len(), |(at, _)| at))
}
