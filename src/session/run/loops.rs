//! Statements that run other statements, within the limits on passes and nesting.

use std::sync::Arc;

use super::{Flow, Open, Run, refused, syntax_errors};
use crate::games::multiplier::MultiplierError;
use crate::language::{self, Command, Expr, FileName, Sequence, Statement};
use crate::limits::Limit;
use crate::session::{Cause, Refusal, Value};
use crate::text::{Source, Span};

/// Blocks and `source` may each nest to the limit; this bounds the two together.
const DEEPEST_RUN: usize = 256;

impl Run<'_> {
    pub(super) fn roll_until(
        &mut self,
        condition: &Expr,
        source: &Arc<Source>,
        span: Span,
    ) -> Flow {
        let holds = |run: &Self| run.session.scope().condition(condition);
        // A mistyped condition must not cost a roll. Other errors may depend on the roll.
        if let Err(refusal) = holds(self)
            && matches!(refusal.cause(), Cause::UnknownName { .. } | Cause::NotACondition(_))
        {
            return Err(refused(refusal, source, span));
        }
        for _ in 0..Limit::RollsInARow.max() {
            self.count_pass(source, span)?;
            self.command(&Command::Roll(None), source, span)?;
            let out_of_rolls = matches!(
                self.session.state.game.check_can_roll(),
                Err(MultiplierError::NoRollsLeft { .. })
            );
            if holds(self).map_err(|refusal| refused(refusal, source, span))? || out_of_rolls {
                return Ok(());
            }
        }
        Err(refused(Cause::NeverMet, source, condition.span))
    }

    pub(super) fn source(&mut self, file: &FileName, outer: &Arc<Source>) -> Flow {
        let refuse = |cause: Cause| refused(cause, outer, file.span);
        self.count_pass(outer, file.span)?;
        let script = self.host.read(&outer.folder.join(&file.name), Limit::ScriptBytes);
        let script = Arc::new(script.map_err(|error| refuse(error.into()))?);
        let largest_block = language::check_script(&script.text)
            .map_err(|errors| syntax_errors(&script, errors))?;
        let before = self.open;
        let open = Open {
            scripts: before.scripts + 1,
            text_bytes: before.text_bytes + script.text.len(),
            block_bytes: before.block_bytes + largest_block,
        };
        let fits = Limit::Nesting
            .check(open.scripts)
            .and(Limit::OpenScriptBytes.check(open.text_bytes))
            .and(Limit::BlockBytes.check(open.block_bytes));
        fits.map_err(|limit| refuse(limit.into()))?;
        self.open = open;
        let flow = language::statements(&script.text)
            .try_for_each(|inner| self.statement(&inner, &script));
        self.open = before;
        flow
    }

    pub(super) fn items(
        &self,
        sequence: &Sequence,
    ) -> Result<Box<dyn Iterator<Item = Value>>, Refusal> {
        let scope = self.session.scope();
        match sequence {
            Sequence::Range(from, to) => {
                let (first, last) =
                    (scope.whole(from, "a range's start")?, scope.whole(to, "a range's end")?);
                let passes = (i128::from(last) - i128::from(first) + 1).max(0);
                Limit::LoopPasses
                    .check(passes)
                    .map_err(|limit| Cause::from(limit).at(from.span.to(to.span)))?;
                Ok(Box::new((first..=last).map(Value::Int)))
            }
            Sequence::Items(items) => match scope.value(items)? {
                Value::List(list) => {
                    Ok(Box::new((0..list.items.len()).map(move |index| list.items[index].clone())))
                }
                other => Err(Cause::WrongTypes { sign: "for", values: vec![other] }.at(items.span)),
            },
        }
    }

    fn count_pass(&mut self, source: &Arc<Source>, span: Span) -> Flow {
        self.passes += 1;
        Limit::LoopPasses.check(self.passes).map_err(|limit| refused(limit, source, span))?;
        self.charge_for(source, span)
    }

    pub(super) fn pass(&mut self, body: &[Statement], source: &Arc<Source>, span: Span) -> Flow {
        self.count_pass(source, span)?;
        self.block(body, source, span)
    }

    pub(super) fn block(&mut self, body: &[Statement], source: &Arc<Source>, span: Span) -> Flow {
        if self.depth == DEEPEST_RUN {
            return Err(refused(Limit::Nesting, source, span));
        }
        self.depth += 1;
        let flow = body.iter().try_for_each(|statement| self.statement(statement, source));
        self.depth -= 1;
        flow
    }
}
