//! Putting lines together into whole statements.

use std::borrow::Cow;

use super::joiner::without_comment;
use super::statement::{Piece, block_word, next_statement, piece_or_error};
use super::tokens::{Mode, Setting, between, is_word_character, line};
use super::{Block, Joiner, Statement, StatementKind, SyntaxError, SyntaxFault};
use crate::limits::Limit;
use crate::limits::scripts::MOST_ERRORS;
use crate::text::Span;

struct OpenBlock {
    /// Missing if its first line is broken.
    statement: Option<Statement>,
    span: Span,
    /// Where the statements inside it stand.
    inside: Setting,
}

#[derive(Default)]
struct Assembler {
    /// Outermost first.
    open: Vec<OpenBlock>,
    /// Blocks past the limit on nesting, which are only counted.
    too_deep: usize,
    /// Whether statements are dropped as they come, because only errors are wanted.
    only_checks: bool,
    largest_block: usize,
    finished: Vec<Statement>,
    errors: Vec<SyntaxError>,
}

impl Assembler {
    /// Reads a whole line that starts at byte `base` of its source.
    fn add_line(&mut self, text: &str, base: usize, mode: Mode) {
        if let Err(limit) = Limit::LineBytes.check(text.len()) {
            return self.report(SyntaxError::new(Span::new(base..base), SyntaxFault::Limit(limit)));
        }
        let text = without_inner_comments(text);
        let (mut input, mut failed) = (line(&text, base), false);
        while let Some(mut start) = next_statement(input) {
            let setting = self.setting();
            start.extra.setting =
                Setting { mode: if setting.in_function { Mode::Script } else { mode }, ..setting };
            let (rest, piece) = piece_or_error(start);
            input = rest;
            match piece {
                Ok(piece) => {
                    let span = between(start, rest);
                    if let Err(fault) = self.add(piece, span) {
                        self.report(SyntaxError::new(span, fault));
                    }
                }
                Err(error) => {
                    // It still takes an `end`, and its own error is the one to report.
                    block_word(&error).map(|word| self.begin(None, word, error.span));
                    if !std::mem::replace(&mut failed, true) {
                        self.report(error);
                    }
                }
            }
        }
    }

    fn report(&mut self, error: SyntaxError) {
        self.errors.extend((self.errors.len() < MOST_ERRORS).then_some(error));
    }

    fn setting(&self) -> Setting {
        self.open.last().map_or(Setting::default(), |block| block.inside)
    }

    fn add(&mut self, piece: Piece, span: Span) -> Result<(), SyntaxFault> {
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
                self.begin(Some(statement), word, span)?;
            }
            Piece::End if self.too_deep > 0 => self.too_deep -= 1,
            Piece::End => {
                if let Some(block) = self.open.pop().ok_or(SyntaxFault::NoOpenBlock)?.statement {
                    self.place(block);
                }
            }
            Piece::Arm(_) if self.too_deep > 0 => {}
            Piece::Arm(condition) => {
                match self
                    .open
                    .last_mut()
                    .ok_or(SyntaxFault::NoOpenIf)?
                    .statement
                    .as_mut()
                    .map(innermost)
                {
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
        self.open.push(OpenBlock { statement: block.filter(|_| !inside_broken), span, inside });
        Ok(())
    }

    fn place(&mut self, statement: Statement) {
        match self.open.last_mut() {
            _ if self.only_checks => {}
            None => self.finished.push(statement),
            Some(block) => {
                if let Some(body) = block.statement.as_mut().and_then(body_of) {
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
        let unclosed = self.open.iter().rfind(|block| block.statement.is_some());
        self.errors
            .extend(unclosed.map(|block| SyntaxError::new(block.span, SyntaxFault::UnclosedBlock)));
        self.errors.truncate(MOST_ERRORS);
        self.errors.sort_by_key(|error| error.span.range().start);
        if self.errors.is_empty() { Ok(self.finished) } else { Err(self.errors) }
    }
}

/// Blanks out the comments of a line that was joined from several. All else keeps its place.
fn without_inner_comments(text: &str) -> Cow<'_, str> {
    let Some((inner, last)) = text.rsplit_once('\n') else { return text.into() };
    let blanked = inner.split('\n').map(|line| {
        let code = without_comment(line);
        format!("{code}{}\n", " ".repeat(line.len() - code.len()))
    });
    (blanked.collect::<String>() + last).into()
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

/// Each whole line with the byte at which it starts, for as long as `goes_on` says.
fn whole_lines(text: &str, goes_on: impl Fn() -> bool) -> impl Iterator<Item = (String, usize)> {
    let mut joiner = Joiner::default();
    let lines = text.split('\n').map(Some).chain([None]).take_while(move |_| goes_on());
    let whole = lines.flat_map(move |line| {
        let (pushed, left) =
            (line.map(|line| joiner.push(line)), line.is_none().then(|| joiner.finish()));
        pushed.into_iter().flatten().chain(left.flatten())
    });
    whole.scan(0, |base, line| {
        let start = std::mem::replace(base, *base + line.len() + 1);
        Some((line, start))
    })
}

/// The size of a script's largest block, or its first syntax errors.
///
/// It stops early once `goes_on` says no, and the result then means nothing.
pub fn check_script(text: &str, goes_on: impl Fn() -> bool) -> Result<usize, Vec<SyntaxError>> {
    let mut assembler = Assembler { only_checks: true, ..Assembler::default() };
    for (line, base) in whole_lines(text, goes_on) {
        assembler.add_line(&line, base, Mode::Script);
        if assembler.errors.len() == MOST_ERRORS || assembler.is_past_a_limit() {
            return Err(assembler.errors);
        }
    }
    let largest_block = assembler.largest_block;
    assembler.finish().map(|_| largest_block)
}

/// The statements of a script that [`check_script`] accepts, parsed as they are asked for.
pub fn statements(text: &str, goes_on: impl Fn() -> bool) -> impl Iterator<Item = Statement> {
    let mut assembler = Assembler::default();
    whole_lines(text, goes_on).flat_map(move |(line, base)| {
        assembler.add_line(&line, base, Mode::Script);
        std::mem::take(&mut assembler.finished)
    })
}

/// Whole lines that arrive one at a time, until they make whole statements.
#[derive(Default)]
pub struct Pending {
    assembler: Assembler,
    text: String,
}

impl Pending {
    /// The first mistake that a line would have if it came next.
    pub fn mistake_in(&self, line: &str, mode: Mode) -> Option<SyntaxError> {
        let outline = |block: &OpenBlock| OpenBlock { statement: None, ..*block };
        let open = self.assembler.open.iter().map(outline).collect();
        let mut trial = Assembler { open, only_checks: true, ..Assembler::default() };
        trial.add_line(line, 0, mode);
        trial.errors.into_iter().next()
    }

    pub fn push(&mut self, line: &str, mode: Mode) {
        self.assembler.add_line(line, self.text.len(), mode);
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
