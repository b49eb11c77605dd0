//! Putting lines together into whole statements.

use super::statement::{Piece, Pieces, opens_block, pieces};
use super::tokens::is_word_character;
use super::{Block, Fault, Statement, StatementKind, SyntaxError};
use crate::limits::Limit;
use crate::text::Span;

/// How many of a script's errors are reported.
const MOST_ERRORS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Script,
    /// A bare expression is a statement too.
    Prompt,
}

#[derive(Default)]
struct Assembler {
    /// The open blocks, outermost first. One whose first line is broken has no statement.
    open: Vec<(Option<Statement>, Span)>,
    /// Blocks past the limit on nesting, which are only counted.
    too_deep: usize,
    /// Whether statements are dropped as they come, because only errors are wanted.
    only_checks: bool,
    largest_block: usize,
    finished: Vec<Statement>,
    errors: Vec<SyntaxError>,
}

impl Assembler {
    fn add_line(&mut self, pieces: Pieces) {
        for piece in pieces {
            let added = match piece {
                Ok((piece, span)) => {
                    self.add(piece, span).map_err(|fault| SyntaxError::new(span, fault))
                }
                Err(error) if opens_block(&error) => {
                    // It still takes an `end`, and its own error is the one to report.
                    self.begin(None, error.span).ok();
                    Err(error)
                }
                Err(error) => Err(error),
            };
            if self.errors.len() < MOST_ERRORS {
                self.errors.extend(added.err());
            }
        }
    }

    fn add(&mut self, piece: Piece, span: Span) -> Result<(), Fault> {
        self.check_size(span)?;
        match piece {
            Piece::Whole(kind) => self.place(Statement { kind, span }),
            Piece::Open(kind) => self.begin(Some(Statement { kind, span }), span)?,
            Piece::End if self.too_deep > 0 => self.too_deep -= 1,
            Piece::End => {
                if let (Some(block), _) = self.open.pop().ok_or(Fault::NoOpenBlock)? {
                    self.place(block);
                }
            }
            Piece::Arm(_) if self.too_deep > 0 => {}
            Piece::Arm(condition) => {
                match self.open.last_mut().ok_or(Fault::NoOpenIf)?.0.as_mut().map(innermost) {
                    Some(StatementKind::If(arms))
                        if arms.last().is_some_and(|arm| arm.0.is_some()) =>
                    {
                        arms.push((condition, Vec::new()));
                    }
                    Some(_) => return Err(Fault::NoOpenIf),
                    None => {}
                }
            }
        }
        Ok(())
    }

    /// A block is held in memory whole, so one that is too long is dropped.
    fn check_size(&mut self, span: Span) -> Result<(), Fault> {
        let Some((Some(_), first)) = self.open.first() else { return Ok(()) };
        self.largest_block = self.largest_block.max(first.to(span).range().len());
        Limit::BlockBytes.check(self.largest_block).map_err(|limit| {
            self.open.iter_mut().for_each(|block| block.0 = None);
            Fault::Limit(limit)
        })
    }

    fn begin(&mut self, block: Option<Statement>, span: Span) -> Result<(), Fault> {
        if let Err(limit) = Limit::Nesting.check(self.open.len() + 1) {
            self.too_deep += 1;
            return if self.too_deep == 1 { Err(Fault::Limit(limit)) } else { Ok(()) };
        }
        let inside_broken = self.open.last().is_some_and(|outer| outer.0.is_none());
        self.open.push((block.filter(|_| !inside_broken), span));
        Ok(())
    }

    fn place(&mut self, statement: Statement) {
        match self.open.last_mut() {
            _ if self.only_checks => {}
            None => self.finished.push(statement),
            Some((block, _)) => {
                if let Some(body) = block.as_mut().and_then(body_of) {
                    body.push(statement);
                }
            }
        }
    }

    fn is_past_a_limit(&self) -> bool {
        self.too_deep > 0 || Limit::BlockBytes.check(self.largest_block).is_err()
    }

    fn finish(mut self) -> Result<Vec<Statement>, Vec<SyntaxError>> {
        // A block with a broken first line has been reported already.
        let unclosed = self.open.iter().rfind(|(block, _)| block.is_some());
        self.errors.extend(unclosed.map(|&(_, span)| SyntaxError::new(span, Fault::UnclosedBlock)));
        self.errors.truncate(MOST_ERRORS);
        self.errors.sort_by_key(|error| error.span.range().start);
        if self.errors.is_empty() { Ok(self.finished) } else { Err(self.errors) }
    }
}

/// Looks through `expect error` to the block that it wraps.
fn innermost(statement: &mut Statement) -> &mut StatementKind {
    let wraps = matches!(&statement.kind, StatementKind::ExpectError(inner) if inner.is_ok());
    match (wraps, &mut statement.kind) {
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
        StatementKind::If(arms) => arms.last_mut().map(|(_, body)| body),
        _ => None,
    }
}

fn pieces_by_line(text: &str) -> impl Iterator<Item = Pieces> {
    text.split('\n').scan(0, |base, line| {
        let start = std::mem::replace(base, *base + line.len() + 1);
        Some(pieces(line, start, Mode::Script))
    })
}

/// The size of a script's largest block, or its first syntax errors.
pub fn check_script(text: &str) -> Result<usize, Vec<SyntaxError>> {
    let mut assembler = Assembler { only_checks: true, ..Assembler::default() };
    for line in pieces_by_line(text) {
        assembler.add_line(line);
        if assembler.errors.len() == MOST_ERRORS || assembler.is_past_a_limit() {
            return Err(assembler.errors);
        }
    }
    let largest_block = assembler.largest_block;
    assembler.finish().map(|_| largest_block)
}

/// The statements of a script that [`check_script`] accepts, parsed as they are asked for.
pub fn statements(text: &str) -> impl Iterator<Item = Statement> {
    let mut assembler = Assembler::default();
    pieces_by_line(text).flat_map(move |line| {
        assembler.add_line(line);
        std::mem::take(&mut assembler.finished)
    })
}

/// Lines that arrive one at a time, until they make whole statements.
#[derive(Default)]
pub struct Pending {
    assembler: Assembler,
    text: String,
}

impl Pending {
    /// The first mistake that a line has on its own.
    pub fn mistake_in(line: &str, mode: Mode) -> Option<SyntaxError> {
        pieces(line, 0, mode).into_iter().find_map(Result::err)
    }

    pub fn push(&mut self, line: &str, mode: Mode) {
        self.assembler.add_line(pieces(line, self.text.len(), mode));
        self.text.extend([line, "\n"]);
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.text
            .split(|next| !is_word_character(next))
            .any(|found| found.eq_ignore_ascii_case(word))
    }

    /// How many blocks still wait for their `end`.
    pub fn depth(&self) -> usize {
        if Limit::ScriptBytes.check(self.text.len()).is_ok()
            && Limit::BlockBytes.check(self.assembler.largest_block).is_ok()
        {
            self.assembler.open.len()
        } else {
            0
        }
    }

    /// The text so far and its statements. Leaves nothing pending.
    pub fn take(&mut self) -> (String, Result<Vec<Statement>, Vec<SyntaxError>>) {
        let Self { assembler, text } = std::mem::take(self);
        (text, assembler.finish())
    }
}
