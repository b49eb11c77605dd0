//! Working out the value of an expression.

use super::{Cause, Refusal, Session, Value, operators};
use crate::games::multiplier::simulate::Score;
use crate::language::{Access, Expr, ExprKind, Kind, Name, Variable};
use crate::limits::Limit;
use crate::text::closest;

/// Units of work to turn one outcome into facts, and for each byte of a large value.
const WORK_PER_OUTCOME: u64 = 2_000;
const WORK_PER_BYTE: u64 = 4;
const SMALL_VALUE_BYTES: usize = 256;
/// How deep the short cut looks, which bounds the work that is repeated when it gives up.
const SIMPLE_DEPTH: u8 = 3;

/// What the names in an expression mean.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub session: &'a Session,
    /// Inside `count`: the outcome that is being tested.
    pub facts: Option<&'a Value>,
    /// Inside `simulate`: the simulated game's score and round.
    pub simulated: Option<(Score, u32)>,
}

impl Session {
    pub(super) fn scope(&self) -> Scope<'_> {
        Scope { session: self, facts: None, simulated: None }
    }
}

impl Scope<'_> {
    #[inline]
    pub fn value(&self, expr: &Expr) -> Result<Value, Refusal> {
        self.simple_value(expr).map_or_else(|| self.any_value(expr), Ok)
    }

    /// A short cut for what loops mostly do: arithmetic and one comparison on whole numbers.
    /// It gives up on anything else, errors included.
    #[inline]
    fn simple_value(&self, expr: &Expr) -> Option<Value> {
        match &expr.kind {
            ExprKind::Compare(left, rest) => {
                let [(comparison, right)] = &**rest else { return None };
                let order = self
                    .simple_whole(left, SIMPLE_DEPTH)?
                    .cmp(&self.simple_whole(right, SIMPLE_DEPTH)?);
                operators::satisfies(order, *comparison).map(Value::Bool)
            }
            _ => self.simple_whole(expr, SIMPLE_DEPTH).map(Value::Int),
        }
    }

    fn simple_whole(&self, expr: &Expr, depth: u8) -> Option<i64> {
        match &expr.kind {
            ExprKind::Int(number) => Some(*number),
            ExprKind::Name(name) => {
                if let Value::Int(number) = self.named(name)? {
                    Some(*number)
                } else {
                    None
                }
            }
            ExprKind::Arithmetic(first, rest) => {
                let depth = depth.checked_sub(1)?;
                rest.iter().try_fold(self.simple_whole(first, depth)?, |left, (operator, right)| {
                    operators::exact(left, *operator, self.simple_whole(right, depth)?)
                })
            }
            _ => None,
        }
    }

    fn any_value(&self, expr: &Expr) -> Result<Value, Refusal> {
        let here = |cause: Cause| cause.at(expr.span);
        let value = match &expr.kind {
            ExprKind::Null => return Ok(Value::Null),
            ExprKind::Bool(truth) => return Ok(Value::Bool(*truth)),
            ExprKind::Int(number) => return Ok(Value::Int(*number)),
            ExprKind::Decimal(number) => return Ok(Value::Decimal(*number)),
            ExprKind::Text(text) => return Ok(Value::Text(text.clone())),
            ExprKind::TooLarge => return Err(here(Limit::WholeNumber.into())),
            ExprKind::Variable(variable) => return Ok(self.variable(*variable)),
            ExprKind::Name(name) => {
                return self.named(name).cloned().ok_or_else(|| here(self.unknown(name)));
            }
            ExprKind::Access(first, steps) => return self.access(first, steps),
            ExprKind::List(items) => self
                .list(items)
                .and_then(|list| Value::list(list).map_err(|limit| here(limit.into())))?,
            ExprKind::Negate(operand) => operators::negate(&self.value(operand)?).map_err(here)?,
            ExprKind::Not(operand) => Value::Bool(!self.value(operand)?.is_true()),
            ExprKind::And(parts) => self.first_that_is(false, parts)?,
            ExprKind::Or(parts) => self.first_that_is(true, parts)?,
            ExprKind::Arithmetic(first, rest) => {
                let mut result = self.value(first)?;
                for (operator, part) in rest {
                    let next = operators::arithmetic(&result, *operator, &self.value(part)?);
                    result =
                        self.paid_for(next.map_err(|cause| cause.at(first.span.to(part.span)))?)?;
                }
                return Ok(result);
            }
            ExprKind::Compare(first, rest) => {
                let mut left = self.paid_for(self.value(first)?)?;
                for (comparison, part) in rest {
                    let right = self.paid_for(self.value(part)?)?;
                    if !operators::compare(&left, *comparison, &right).map_err(here)? {
                        return Ok(Value::Bool(false));
                    }
                    left = right;
                }
                return Ok(Value::Bool(true));
            }
            ExprKind::Call(function, argument) => {
                operators::call(*function, &self.paid_for(self.value(argument)?)?).map_err(here)?
            }
            ExprKind::Count(kind, filter) => {
                self.count(*kind, filter.as_deref()).map_err(|refusal| refusal.or_at(expr.span))?
            }
        };
        self.paid_for(value)
    }

    /// A condition that decides a check or a strategy must be true or false, not just truthy.
    pub fn condition(&self, expr: &Expr) -> Result<bool, Refusal> {
        match self.value(expr)? {
            Value::Bool(truth) => Ok(truth),
            other => Err(Cause::NotACondition(other).at(expr.span)),
        }
    }

    /// Stops as soon as the items are too large together, before they fill the memory.
    pub fn list(&self, items: &[Expr]) -> Result<Vec<Value>, Refusal> {
        let mut bytes = 0;
        let values = items.iter().map(|item| {
            let value = self.value(item)?;
            Limit::ValueBytes.check(bytes).map_err(|limit| Cause::from(limit).at(item.span))?;
            bytes += value.bytes();
            Ok(value)
        });
        values.collect()
    }

    /// Large values take time, so they count as work and give Ctrl-C a chance.
    #[inline]
    fn paid_for(&self, value: Value) -> Result<Value, Refusal> {
        if value.bytes() > SMALL_VALUE_BYTES {
            self.session.meter.spend(value.bytes() as u64 * WORK_PER_BYTE)?;
        }
        Ok(value)
    }

    fn first_that_is(&self, truth: bool, parts: &[Expr]) -> Result<Value, Refusal> {
        let mut value = Value::Null;
        for part in parts {
            value = self.value(part)?;
            if value.is_true() == truth {
                break;
            }
        }
        Ok(value)
    }

    fn access(&self, first: &Expr, steps: &[Access]) -> Result<Value, Refusal> {
        steps.iter().try_fold(self.value(first)?, |value, step| match step {
            Access::Fact(name, span) => {
                operators::fact(&value, name.as_str()).map_err(|cause| cause.at(*span))
            }
            Access::Index(index) => {
                let value =
                    if matches!(value, Value::Text(_)) { self.paid_for(value)? } else { value };
                operators::index(&value, &self.value(index)?).map_err(|cause| cause.at(index.span))
            }
        })
    }

    pub fn named(&self, name: &Name) -> Option<&Value> {
        self.facts
            .and_then(|facts| facts.fact(name.as_str()))
            .or_else(|| self.session.variables.get(name))
    }

    fn unknown(&self, name: &Name) -> Cause {
        let (name, last) = (name.as_str(), self.session.last_facts());
        let facts = self.facts.map_or(&[][..], Value::facts).iter().map(|(fact, _)| fact.as_str());
        let known =
            facts.chain(self.session.variable_names()).chain(Variable::WORDS.iter().copied());
        let suggestion = match last.fact(name) {
            Some(_) if self.facts.is_none() => Some(format!("last.{name}")),
            _ if name == "none" => Some("null".to_owned()),
            _ => closest(name, known.chain(["true", "false"])).map(str::to_owned),
        };
        Cause::UnknownName { name: name.to_owned(), suggestion }
    }

    pub fn variable(&self, variable: Variable) -> Value {
        if let Some(fact) = self.facts.and_then(|facts| facts.fact(variable.word())) {
            return fact.clone();
        }
        let (state, real) = (&self.session.state, self.simulated.is_none());
        let (score, round) = self.simulated.unwrap_or((state.game.score, state.game.round()));
        let adventure = state.adventure.as_ref();
        let number =
            |number: Option<u64>| number.map_or(Value::Null, |number| Value::Int(number as i64));
        let text = |text: Option<&str>| text.map_or(Value::Null, Value::text);
        match variable {
            Variable::Account => number(Some(score.account)),
            Variable::Points => number(Some(score.points)),
            Variable::Round => number(Some(round.into())),
            Variable::Rolls => number(Some(score.rolls)),
            Variable::Sixes => number(Some(score.sixes)),
            Variable::Over => Value::Bool(real && state.game.is_over()),
            Variable::Bought => number(Some(if real { state.game.bought() } else { 0 })),
            Variable::Seed => Value::text(state.seed.as_str()),
            Variable::Scene => text(adventure.map(|adventure| &*adventure.scene().id.0)),
            Variable::Hp => number(adventure.map(|adventure| adventure.hp().into())),
            Variable::FoeHp => {
                number(adventure.and_then(|adventure| Some(adventure.fight?.foe_hp.into())))
            }
            Variable::Deaths => number(Some(adventure.map_or(0, |adventure| adventure.deaths))),
            Variable::Ending => text(adventure.and_then(|adventure| Some(&**adventure.ending()?))),
            Variable::Last => self.session.last_facts(),
        }
    }

    fn count(&self, kind: Kind, filter: Option<&Expr>) -> Result<Value, Refusal> {
        let Some(filter) = filter else {
            return Ok(Value::Int(self.session.journal.of_kind(kind)?.len() as i64));
        };
        if self.facts.is_some() {
            return Err(Cause::NestedCount.into());
        }
        let mut count = 0;
        self.for_each_outcome(kind, |_, scope| {
            count += i64::from(scope.value(filter)?.is_true());
            Ok(())
        })?;
        Ok(Value::Int(count))
    }

    /// Visits the outcomes of one kind, each with its position among all outcomes.
    pub fn for_each_outcome(
        &self,
        kind: Kind,
        mut visit: impl FnMut(usize, Scope<'_>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        for (position, outcome) in self.session.journal.of_kind(kind)? {
            self.session.meter.spend(WORK_PER_OUTCOME + outcome.bytes() as u64 * WORK_PER_BYTE)?;
            let facts = outcome.facts(self.session.describe).into();
            visit(position, Scope { facts: Some(&facts), simulated: None, session: self.session })?;
        }
        Ok(())
    }
}
