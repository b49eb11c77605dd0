//! A `def`, a `class` or an `import` as a text that stands alone, which is how a recording holds it.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::layout::Layout;
use super::lexer::{Lexer, TokenKind};
use super::script::read_all;
use super::{Mode, Name, Statement, SyntaxError, SyntaxFault, Wanted};
use crate::text::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// The name of a function or a class. `None` for an `import`.
    pub function: Option<Name>,
    pub text: Arc<str>,
}

impl Declaration {
    /// Looks only at the first words after any decorators, so that a text which does not parse
    /// leaves its recording readable.
    pub fn read(text: &str) -> Option<Self> {
        let mut tokens =
            Lexer::of_script(text).tokens(0).filter(|token| token.kind != TokenKind::Newline);
        let mut first = tokens.next()?;
        if first.text == "@" {
            first = tokens.find(|token| matches!(token.text, "def" | "class"))?;
        }
        let function = match &*first.text.to_ascii_lowercase() {
            "def" | "class" => {
                let name = tokens.next().filter(|name| name.is_a_word())?;
                Some(Name::new(&name.text.nfkc().collect::<String>()))
            }
            "import" | "from" => None,
            _ => return None,
        };
        Some(Self { function, text: text.into() })
    }

    pub fn statement(&self) -> Result<Statement, SyntaxError> {
        let mut without_colons = Layout::new(Mode::Script);
        without_colons.forgives_colons = true;
        self.only_statement(Layout::new(Mode::Script))
            .or_else(|error| self.only_statement(without_colons).or(Err(error)))
    }

    fn only_statement(&self, layout: Layout) -> Result<Statement, SyntaxError> {
        let mut all =
            read_all(&self.text, layout).map_err(|mut errors| errors.swap_remove(0))?.into_iter();
        match (all.next(), all.next()) {
            (Some(only), None) => Ok(only),
            (_, Some(more)) => Err(SyntaxError::new(more.span, SyntaxFault::Unexpected)),
            (None, _) => {
                Err(SyntaxError::new(Span::default(), SyntaxFault::Missing(Wanted::Statement)))
            }
        }
    }

    pub fn word(&self) -> &'static str {
        if self.function.is_some() { "def" } else { "import" }
    }
}
