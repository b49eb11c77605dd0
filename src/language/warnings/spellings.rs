//! Two spellings of one name, which in Python would be two variables.

use std::collections::HashMap;

use super::{Difference, Found, parts, within};
use crate::language::tokens::is_word_character;
use crate::language::{Name, Statement, StatementKind};
use crate::text::{Source, Span};

/// How each variable of one scope was first spelt, or nothing once that has been warned of.
#[derive(Default)]
pub struct Spellings(HashMap<Name, Option<String>>);

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|next| !is_word_character(next))
}

impl Spellings {
    pub fn examine(&mut self, statement: &Statement, source: &Source, found: &mut Found) {
        for statement in within(statement, false) {
            let StatementKind::Def(definition) = &statement.kind else {
                self.set(
                    statement.kind.assigned(),
                    source.slice(statement.span),
                    statement.span,
                    found,
                );
                self.compare_own_names(statement, source, found);
                continue;
            };
            let (mut own, heading) = (Self::default(), source.slice(statement.span));
            let parameters = heading.split_once('(').map_or(heading, |(_, parameters)| parameters);
            own.set(definition.parameters.iter().collect(), parameters, statement.span, found);
            definition.body.iter().for_each(|statement| own.examine(statement, source, found));
            // `n` in a function hides an outer `N`.
            for part in definition
                .body
                .iter()
                .flat_map(|statement| within(statement, false))
                .flat_map(parts)
            {
                if let Some(name) = part.as_name().filter(|name| own.0.contains_key(name))
                    && self.0.get(name).and_then(Option::as_deref) == Some(source.slice(part.span))
                {
                    own.meet(name, source.slice(part.span), part.span, found);
                }
            }
        }
    }

    /// `n` in a comprehension hides an `N` that is read in it.
    fn compare_own_names(&self, statement: &Statement, source: &Source, found: &mut Found) {
        for made in parts(statement).filter(|part| !part.own_names().is_empty()) {
            let (names, mut own) = (made.own_names(), Self::default());
            for part in made.walk() {
                if let Some(name) = part.as_name().filter(|name| names.contains(name)) {
                    own.meet(name, source.slice(part.span), part.span, found);
                }
            }
        }
    }

    fn set(&mut self, names: Vec<&Name>, text: &str, span: Span, found: &mut Found) {
        let mut words = words(text);
        for name in names {
            if let Some(typed) = words.find(|word| word.to_lowercase() == name.as_str()) {
                self.meet(name, typed, span, found);
            }
        }
    }

    fn meet(&mut self, name: &Name, typed: &str, span: Span, found: &mut Found) {
        let first = self.0.entry(name.clone()).or_insert_with(|| Some(typed.to_owned()));
        if let Some(first) = first.take_if(|first| first != typed) {
            found.push((Difference::Spellings([first, typed.to_owned()]), span));
        }
    }
}
