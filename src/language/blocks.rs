//! Putting lines together into whole statements.

use std::collections::VecDeque;

use super::indents::{Body, ends_with_a_colon, indent_of};
use super::joiner::without_seams;
use super::script::Errors;
use super::statement::{Piece, block_word, next_statement, piece_or_error};
use super::tokens::{Mode, Setting, between, line, next_token};
use super::{Block, Misfit, Statement, StatementKind, SyntaxError, SyntaxFault};
use crate::limits::Limit;
use crate::limits::scripts::MOST_ERRORS;
use crate::text::Span;

/// What closes a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Ends,
    Indents,
}

#[derive(Default)]
pub(super) struct OpenBlock {
    /// Missing if its first line is broken.
    statement: Option<Statement>,
    span: Span,
    /// Where the statements inside it stand.
    inside: Setting,
    /// Its first line or its latest `elif` or `else`, and whether that has an error already.
    pub latest_heading: Span,
    pub is_reported: bool,
    pub indent: String,
    pub body: Body,
}

#[derive(Default)]
pub(super) struct Assembler {
    pub style: Style,
    /// Outermost first.
    pub open: Vec<OpenBlock>,
    /// Blocks past the limit on nesting, which are only counted.
    too_deep: usize,
    /// Whether statements are dropped as they come, because only errors are wanted.
    only_checks: bool,
    pub largest_block: usize,
    latest: Span,
    /// The indent of the first line, and the latest that was wrong.
    pub margin: Option<String>,
    pub misfit: Option<String>,
    has_a_colon: bool,
    has_an_end: bool,
    pub finished: VecDeque<Statement>,
    pub errors: Errors,
}

impl Assembler {
    pub fn new(style: Style) -> Self {
        Self { style, ..Self::default() }
    }

    pub fn checking(style: Style) -> Self {
        Self { only_checks: true, ..Self::new(style) }
    }

    /// The same open blocks with nothing in them, to try a line in.
    pub fn outline(&self) -> Self {
        let outline =
            |block: &OpenBlock| OpenBlock { inside: block.inside, ..OpenBlock::default() };
        Self { open: self.open.iter().map(outline).collect(), ..Self::checking(self.style) }
    }

    /// Reads a whole line that starts at byte `base` of its source.
    pub fn add_line(&mut self, text: &str, base: usize, mode: Mode) {
        if let Err(limit) = Limit::LineBytes.check(text.len()) {
            return self.report(SyntaxError::new(Span::new(base..base), SyntaxFault::Limit(limit)));
        }
        let (text, is_python) = (without_seams(text), self.style == Style::Indents);
        let (mut input, mut failed) = (line(&text, base), false);
        if is_python && next_statement(input).is_some() {
            self.follow_indent(&text, next_token(input));
        }
        let mut follows_another = false;
        while let Some(mut start) = next_statement(input) {
            if let Some(block) =
                self.open.last_mut().filter(|block| follows_another && block.body == Body::Awaited)
            {
                block.body = Body::Inline;
            }
            let setting = self.setting();
            start.extra.setting = Setting {
                mode: if setting.in_function { Mode::Script } else { mode },
                is_python,
                ..setting
            };
            let (rest, piece) = piece_or_error(start);
            let (span, has_a_colon) =
                (between(start, rest), ends_with_a_colon(&start[..start.len() - rest.len()]));
            (input, follows_another) = (rest, true);
            let added = match piece {
                Ok(piece) => {
                    let is_a_heading = matches!(piece, Piece::Open(_) | Piece::Arm(_));
                    self.has_a_colon |= is_a_heading && has_a_colon;
                    // A typist may be writing `end` blocks, whose colons are optional.
                    let needs_a_colon = is_python && is_a_heading && mode == Mode::Script;
                    let colon = if needs_a_colon && !has_a_colon {
                        Err(SyntaxFault::Indent(Misfit::NoColon))
                    } else {
                        Ok(())
                    };
                    self.add(piece, span, &text)
                        .and(colon)
                        .map_err(|fault| SyntaxError::new(span, fault))
                }
                Err(error) => {
                    self.has_a_colon |= has_a_colon;
                    self.add_broken(&error, has_a_colon, &text);
                    if std::mem::replace(&mut failed, true) { Ok(()) } else { Err(error) }
                }
            };
            added.unwrap_or_else(|error| self.report(error));
        }
    }

    /// A broken first line still opens its block, and its own error is the one to report.
    fn add_broken(&mut self, error: &SyntaxError, has_a_colon: bool, line: &str) {
        let word = error.command.map_or("", |spec| spec.word);
        let opens = match (block_word(error), self.style) {
            (Some(word), _) => Some(word),
            (None, Style::Indents) if has_a_colon || ["elif", "else"].contains(&word) => Some("if"),
            _ => None,
        };
        if opens.is_some_and(|word| self.begin(None, word, error.span, line).is_ok())
            && let Some(block) = self.open.last_mut()
        {
            block.is_reported = true;
        }
    }

    pub fn report(&mut self, error: SyntaxError) {
        let fault = match (error.fault, self.style) {
            (SyntaxFault::NoOpenIf, Style::Indents) => SyntaxFault::Indent(Misfit::Arm),
            (SyntaxFault::Misplaced(word), Style::Indents) => {
                SyntaxFault::Indent(Misfit::Misplaced(word))
            }
            (fault, _) => fault,
        };
        self.errors
            .extend((self.errors.len() < MOST_ERRORS).then_some(SyntaxError { fault, ..error }));
    }

    fn setting(&self) -> Setting {
        self.open.last().map_or(Setting::default(), |block| block.inside)
    }

    fn add(&mut self, piece: Piece, span: Span, line: &str) -> Result<(), SyntaxFault> {
        self.latest = span;
        self.check_size(span)?;
        match piece {
            Piece::Whole(kind) => self.place(Statement { kind, span }),
            Piece::Open(kind) => {
                let mut statement = Statement { kind, span };
                let word = match innermost(&mut statement) {
                    StatementKind::Def(..) => "def",
                    StatementKind::If(_) => "if",
                    _ => "for",
                };
                self.begin(Some(statement), word, span, line)?;
            }
            Piece::End if self.style == Style::Indents => self.has_an_end = true,
            Piece::End if self.too_deep > 0 => self.too_deep -= 1,
            Piece::End if self.open.is_empty() => return Err(SyntaxFault::NoOpenBlock),
            Piece::End => self.close(),
            Piece::Arm(_) if self.too_deep > 0 => {}
            Piece::Arm(condition) => {
                let Some(block) = self.open.last_mut() else {
                    if self.style == Style::Indents {
                        self.begin(None, "if", span, line)?;
                    }
                    return Err(SyntaxFault::NoOpenIf);
                };
                (block.body, block.latest_heading) = (Body::Awaited, span);
                match block.statement.as_mut().map(innermost) {
                    Some(StatementKind::If(arms))
                        if arms.last().is_some_and(|arm| arm.0.is_some()) =>
                    {
                        arms.push((condition, Vec::new()));
                    }
                    Some(_) => return Err(SyntaxFault::NoOpenIf),
                    None => {}
                }
            }
        }
        Ok(())
    }

    /// A block is held in memory whole, so one that is too long is dropped.
    fn check_size(&mut self, span: Span) -> Result<(), SyntaxFault> {
        let Some(outermost) = self.open.first().filter(|block| block.statement.is_some()) else {
            return Ok(());
        };
        self.largest_block = self.largest_block.max(outermost.span.to(span).range().len());
        Limit::BlockBytes.check(self.largest_block).map_err(|limit| {
            self.open.iter_mut().for_each(|block| block.statement = None);
            SyntaxFault::Limit(limit)
        })
    }

    fn begin(
        &mut self,
        block: Option<Statement>,
        word: &str,
        span: Span,
        line: &str,
    ) -> Result<(), SyntaxFault> {
        if let Err(limit) = Limit::Nesting.check(self.open.len() + 1) {
            self.too_deep += 1;
            return if self.too_deep == 1 { Err(SyntaxFault::Limit(limit)) } else { Ok(()) };
        }
        let inside = match word {
            "def" => Setting { in_function: true, in_loop: false, ..self.setting() },
            "if" => self.setting(),
            _ => Setting { in_loop: true, ..self.setting() },
        };
        let inside_broken = self.open.last().is_some_and(|outer| outer.statement.is_none());
        self.open.push(OpenBlock {
            statement: block.filter(|_| !inside_broken),
            span,
            inside,
            latest_heading: span,
            indent: if self.style == Style::Indents {
                indent_of(line).to_owned()
            } else {
                String::new()
            },
            ..OpenBlock::default()
        });
        Ok(())
    }

    /// Ends the innermost block.
    pub fn close(&mut self) {
        let Some(mut block) = self.open.pop().and_then(|block| block.statement) else { return };
        let unwrapped = std::iter::successors(Some(&block), |outer| outer.kind.wrapped()).last();
        let text = unwrapped.map_or(block.span, |inner| inner.span).to(self.latest);
        if let StatementKind::Def(definition) = innermost(&mut block) {
            definition.text = text;
        }
        self.place(block);
    }

    fn place(&mut self, statement: Statement) {
        match self.open.last_mut() {
            _ if self.only_checks => {}
            None => self.finished.push_back(statement),
            Some(block) => {
                if let Some(body) = block.statement.as_mut().and_then(body_of) {
                    body.push(statement);
                }
            }
        }
    }

    pub fn looks_like_python(&self) -> bool {
        self.has_a_colon && !self.has_an_end
    }

    /// Whether there is no use in reading on.
    pub fn has_failed(&self) -> bool {
        self.has_an_end || self.errors.len() == MOST_ERRORS || self.is_past_a_limit()
    }

    fn is_past_a_limit(&self) -> bool {
        self.too_deep > 0 || Limit::BlockBytes.check(self.largest_block).is_err()
    }

    /// At the end of the text.
    pub fn closed(mut self) -> Self {
        if self.style == Style::Indents && !self.is_past_a_limit() {
            self.miss_body();
            (0..self.open.len()).for_each(|_| self.close());
        }
        // A block with a broken first line has been reported already.
        let unclosed =
            self.open.iter().rfind(|block| block.statement.is_some() && !self.is_past_a_limit());
        if let Some(span) = unclosed.map(|block| block.span) {
            self.report(SyntaxError::new(span, SyntaxFault::UnclosedBlock));
        }
        self
    }

    pub fn finish(mut self) -> Result<Vec<Statement>, Errors> {
        self.errors.sort_by_key(|error| error.span.range().start);
        self.errors.dedup_by(|next, first| {
            next.fault == first.fault && next.span.range().start == first.span.range().start
        });
        if self.errors.is_empty() { Ok(self.finished.into()) } else { Err(self.errors) }
    }
}

/// Looks through `quiet` and `expect error` to the block that they wrap.
fn innermost(statement: &mut Statement) -> &mut StatementKind {
    match (statement.kind.wrapped().is_some(), &mut statement.kind) {
        (true, StatementKind::Quiet(inner)) => innermost(inner),
        (true, StatementKind::ExpectError(inner)) => {
            innermost(inner.as_mut().as_mut().expect("it wraps a block"))
        }
        (_, kind) => kind,
    }
}

fn body_of(statement: &mut Statement) -> Option<&mut Block> {
    match innermost(statement) {
        StatementKind::Repeat(_, body)
        | StatementKind::While(_, body)
        | StatementKind::For(.., body) => Some(body),
        StatementKind::Def(definition) => Some(&mut definition.body),
        StatementKind::If(arms) => arms.last_mut().map(|(_, body)| body),
        _ => None,
    }
}
