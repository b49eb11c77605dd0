//! A `def` or an `import` as a text that stands alone, which is how a recording holds it.

use std::sync::Arc;

use super::{Indented, Name, Statement, StatementKind, statements};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// `None` for an `import`.
    pub function: Option<Name>,
    pub text: Arc<str>,
}

fn only_statement(text: &str) -> Option<Statement> {
    // The prompt forgives a missing colon, which a script does not.
    let mut all = statements(text).or_else(|_| Indented::read(text).finish()).ok()?;
    all.pop().filter(|_| all.is_empty())
}

impl Declaration {
    /// `None` if the text holds anything else, or anything more.
    pub fn read(text: &str) -> Option<Self> {
        let function = match only_statement(text)?.kind {
            StatementKind::Def(definition) => Some(definition.name),
            StatementKind::Import(_) => None,
            _ => return None,
        };
        Some(Self { function, text: text.into() })
    }

    pub fn statement(&self) -> Option<Statement> {
        only_statement(&self.text)
    }

    pub fn word(&self) -> &'static str {
        if self.function.is_some() { "def" } else { "import" }
    }
}
