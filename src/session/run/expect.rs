//! `expect` and `expect error`.

use std::sync::Arc;

use super::{Exit, Flow, Run, Stop, halt_in, refused, syntax_errors};
use crate::language::{Expectation, Statement, SyntaxError};
use crate::session::{Checked, Grounds, Outcome, Setback};
use crate::text::{Place, Source, Span};

impl Run<'_> {
    pub(super) fn expect(&mut self, expectation: &Expectation, source: &Arc<Source>) -> Flow {
        let (scope, condition) = (self.session.scope(), &expectation.condition);
        let passed = scope
            .condition(condition)
            .map_err(|refusal| refused(refusal, source, condition.span))?;
        let evidence =
            if passed && !self.session.explains { Vec::new() } else { scope.evidence(condition) };
        let (name, place) = (expectation.name.clone(), Place::new(source, condition.span));
        self.conclude(Checked { passed, name, place, grounds: Grounds::Values(evidence) })
    }

    pub(super) fn expect_error(
        &mut self,
        inner: &Result<Statement, SyntaxError>,
        source: &Arc<Source>,
        span: Span,
    ) -> Flow {
        let flow = match inner {
            Ok(statement) => self.block(std::slice::from_ref(statement), source, span),
            Err(error) => Err(syntax_errors(source, vec![error.clone()])),
        };
        let grounds = match flow {
            Ok(()) => Grounds::NotRefused,
            Err(Stop::Refused(mut errors)) if halt_in(&errors[0]).is_none() => {
                let error = Arc::new(errors.swap_remove(0).into());
                self.session.journal.add(&error);
                self.session.remember(&error);
                Grounds::Refused(error)
            }
            Err(stop) => return Err(stop),
        };
        let passed = matches!(grounds, Grounds::Refused(_));
        self.conclude(Checked { passed, name: None, place: Place::new(source, span), grounds })
    }

    fn conclude(&mut self, checked: Checked) -> Flow {
        let passed = checked.passed;
        self.failed |= !passed;
        self.show(&Arc::new(Outcome::Expect(Box::new(checked))))?;
        if passed || self.host.goes_on_after(Setback::UnmetExpectation) {
            Ok(())
        } else {
            Err(Stop::Exit(Exit::Failure))
        }
    }
}
