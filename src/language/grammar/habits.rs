//! Naming the habit behind a mistake, from the tokens around the place where the grammar stopped.

use super::input::Input;
use super::simple::is_an_assignment_sign;
use crate::language::lexer::{Quotes, Token, TokenKind};
use crate::language::names::keyword_like;
use crate::language::table::{self, Section};
use crate::language::{SyntaxError, SyntaxFault, Wanted};
use crate::text::{Span, closest};

/// Other languages' signs, and what to write instead.
const FOREIGN: [(&str, &str); 12] = [
    ("&&", "and"),
    ("||", "or"),
    ("===", "=="),
    ("!==", "!="),
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
    ("=!", "!="),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("×", "*"),
];

/// The keywords that start a statement, and that a value or a name follows.
const BEFORE_A_VALUE: [&str; 9] =
    ["class", "def", "elif", "for", "from", "if", "import", "return", "while"];

type Finding = Option<(Span, SyntaxFault)>;

/// Makes a general error more exact. `start` is where its statement starts.
pub fn diagnose(start: Input<'_>, error: SyntaxError) -> SyntaxError {
    let is_general = matches!(
        error.fault,
        SyntaxFault::Missing(_)
            | SyntaxFault::Expected(_)
            | SyntaxFault::Unexpected
            | SyntaxFault::MissingComma
            | SyntaxFault::UnknownCommand { .. }
            | SyntaxFault::BareExpression
    );
    if !is_general {
        return error;
    }
    let at = error.span.range().start;
    let before =
        start.lexer.tokens(start.token.start()).take_while(|token| token.end() <= at).last();
    let finding =
        at_the_start(start, &error).or_else(|| at_the_place(before, start.at(at), &error));
    match finding {
        Some((span, fault)) => SyntaxError { span, fault, ..error },
        None => error,
    }
}

/// The habits that show in a statement's first words.
fn at_the_start(start: Input<'_>, error: &SyntaxError) -> Finding {
    let (first, second) = (start.token, start.advance());
    let both = first.span.to(second.token.span);
    let is_early = error.span.range().start <= second.token.start();
    let is_own = error.command.is_some_and(table::Spec::is_own);
    Some(match first.text {
        ">>" if start.raw().starts_with(">>>") => (both, SyntaxFault::PythonsPrompt),
        "..." if is_early => (first.span, SyntaxFault::PythonsPrompt),
        "//" => (first.span, SyntaxFault::Foreign("#")),
        "}" => (first.span, SyntaxFault::Braces),
        "elseif" | "elsif" => (first.span, SyntaxFault::Foreign("elif")),
        "else" if is_early && second.is("if") => (both, SyntaxFault::Foreign("elif")),
        "else" if is_early && (second.token.is_a_value() || second.is("(")) => {
            (second.here(), SyntaxFault::ElseWithCondition)
        }
        _ if first.kind != TokenKind::Name || is_own => return None,
        _ if is_early && let Some(label) = own_prompt(start) => (label, SyntaxFault::OwnPrompt),
        word if let Some(keyword) =
            keyword_like(word).filter(|_| !is_an_assignment_sign(second)) =>
        {
            (first.span, SyntaxFault::KeywordCase(keyword))
        }
        _ if !is_early => return None,
        "print" if second.token.is_a_value() => (both, SyntaxFault::PrintWithoutBrackets),
        "case" if !start.setting.in_match => (first.span, SyntaxFault::StrayArm("case")),
        word if !start.is_script()
            && let Some(spec) = table::find(word).filter(|spec| spec.is_own()) =>
        {
            (first.span, SyntaxFault::CommandInPython(spec.word))
        }
        _ => {
            let mut rest = second;
            while rest.token.is_a_word() {
                rest = rest.advance();
            }
            let is_set = second.token.is_a_word() && is_an_assignment_sign(rest);
            if is_set {
                (start.to(rest), SyntaxFault::SignInName(' '))
            } else if !start.is_script() && second.token.is_a_value() {
                (first.span, SyntaxFault::MisspeltKeyword(closest(first.text, BEFORE_A_VALUE)?))
            } else {
                return None;
            }
        }
    })
}

/// A label such as `round 1/5 | points 0 | account 0 >`, copied along with a line.
fn own_prompt(start: Input<'_>) -> Option<Span> {
    let (label, _) = start.raw().lines().next()?.split_once(" >")?;
    let is_plain = label.chars().all(|found| found.is_alphanumeric() || " |/,-".contains(found));
    let at = start.token.start();
    (is_plain && label.contains(" | ")).then(|| Span::new(at..at + label.len() + 2))
}

/// The habits that show where the grammar stopped.
fn at_the_place(before: Option<Token<'_>>, input: Input<'_>, error: &SyntaxError) -> Finding {
    let (text, found) = (input.lexer.text, input.token);
    for (foreign, ours) in FOREIGN {
        let mut starts = found.start().saturating_sub(foreign.len() - 1)..=found.start();
        if let Some(at) =
            starts.find(|&at| text.get(at..).is_some_and(|rest| rest.starts_with(foreign)))
        {
            return Some((Span::new(at..at + foreign.len()), SyntaxFault::Foreign(ours)));
        }
    }
    let wants = |wanted| error.fault == SyntaxFault::Expected(wanted);
    let fault = match (found.kind, found.text) {
        (TokenKind::Stray, stray) => SyntaxFault::Character(stray.chars().next()?),
        (TokenKind::UnclosedText, typed) => {
            let quote = found.start()..found.start() + Quotes::opening(typed)?.opening;
            return Some((Span::new(quote), SyntaxFault::UnclosedText));
        }
        (TokenKind::Keyword, _) if wants(Wanted::Name) && !input.is("in") => {
            SyntaxFault::ReservedName
        }
        (TokenKind::Keyword, _) if is_an_assignment_sign(input.advance()) => {
            SyntaxFault::ReservedName
        }
        (_, "=") if before.is_some() && !wants(Wanted::Name) => SyntaxFault::SingleEquals,
        (_, "!") => SyntaxFault::Foreign("not"),
        (_, "{") if wants(Wanted::Exactly(":")) => SyntaxFault::Braces,
        (_, ")" | "]" | "}") if before.is_none() || error.fault == SyntaxFault::Unexpected => {
            SyntaxFault::Unopened
        }
        // A command's own arguments are no values that stand in its way.
        _ if error.command.is_some_and(|spec| spec.group != Section::Scripting) => return None,
        _ => return after(before?, input),
    };
    Some((found.span, fault))
}

/// The habits that show in the token before that place.
fn after(before: Token<'_>, input: Input<'_>) -> Finding {
    let (found, read) = (input.token, &input.lexer.text[..before.end()]);
    if let Some(signs) = ["++", "--"].into_iter().find(|signs| read.ends_with(signs)) {
        return Some((
            Span::new(read.len() - 2..read.len()),
            SyntaxFault::Increment(signs.chars().next()?),
        ));
    } else if !found.is_a_value() && found.kind != TokenKind::Keyword {
        return None;
    } else if before.kind == TokenKind::Text && before.end() == found.start() {
        return Some((before.span.to(found.span), SyntaxFault::QuoteInText));
    }
    for word in [found, before] {
        if let (TokenKind::Name, Some(keyword)) = (word.kind, keyword_like(word.text)) {
            return Some((word.span, SyntaxFault::KeywordCase(keyword)));
        }
    }
    let spec = table::find(before.text)
        .filter(|spec| input.is_script() && spec.group != Section::Scripting)?;
    Some((before.span.to(found.span), SyntaxFault::CommandAsValue(spec.word)))
}
