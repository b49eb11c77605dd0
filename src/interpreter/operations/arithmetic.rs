//! The arithmetic operators, for all values.

use super::numbers::wholes::small_arithmetic;
use crate::interpreter::heap::Heap;
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::language::{Operator, Sign};

/// An operator's special methods: the plain, the reflected, and the one that works in place.
fn methods(operator: Operator) -> [Special; 3] {
    use Special::*;
    match operator {
        Operator::Add => [Add, RAdd, IAdd],
        Operator::Subtract => [Sub, RSub, ISub],
        Operator::Multiply => [Mul, RMul, IMul],
        Operator::Divide => [TrueDiv, RTrueDiv, ITrueDiv],
        Operator::FloorDivide => [FloorDiv, RFloorDiv, IFloorDiv],
        Operator::Remainder => [Mod, RMod, IMod],
        Operator::Power => [Pow, RPow, IPow],
        Operator::MatrixMultiply => [MatMul, RMatMul, IMatMul],
        Operator::ShiftLeft => [LShift, RLShift, ILShift],
        Operator::ShiftRight => [RShift, RRShift, IRShift],
        Operator::BitAnd => [And, RAnd, IAnd],
        Operator::BitOr => [Or, ROr, IOr],
        Operator::BitXor => [Xor, RXor, IXor],
    }
}

fn is_a_sequence(value: Value) -> bool {
    value.is_text() || matches!(value, Value::List(_) | Value::Tuple(_))
}

impl Heap {
    pub fn arithmetic(
        &mut self,
        left: Value,
        operator: Operator,
        right: Value,
        in_place: bool,
    ) -> Attempt {
        let result = match operator {
            _ if left.is_number() && right.is_number() => {
                self.number_arithmetic(left, operator, right)?
            }
            Operator::Add if left.is_text() && right.is_text() => {
                return self.join_texts(left, right);
            }
            Operator::Multiply if left.is_text() && right.is_whole() => {
                return self.repeat_text(left, right);
            }
            Operator::Multiply if left.is_whole() && right.is_text() => {
                return self.repeat_text(right, left);
            }
            Operator::Remainder if left.is_text() => return self.interpolate(left, right),
            _ => match self.object_arithmetic(left, operator, right, in_place)? {
                None => self.container_arithmetic(left, operator, right, in_place)?,
                result => result,
            },
        };
        result.ok_or_else(|| self.wrong_operands(left, operator, right, in_place))
    }

    fn number_arithmetic(
        &mut self,
        left: Value,
        operator: Operator,
        right: Value,
    ) -> Attempt<Option<Value>> {
        if let (Some(first), Some(second)) = (left.as_int(), right.as_int())
            && let Some(result) = small_arithmetic(first, operator, second)
        {
            let is_a_truth = matches!((left, right), (Value::Bool(_), Value::Bool(_)))
                && matches!(operator, Operator::BitAnd | Operator::BitOr | Operator::BitXor);
            return Ok(Some(if is_a_truth { (result == Value::Int(1)).into() } else { result }));
        }
        if left.is_whole() && right.is_whole() {
            self.whole_arithmetic(left, operator, right)
        } else {
            self.float_arithmetic(left, operator, right)
        }
    }

    /// Tries each special method in its turn, until one gives something other than `NotImplemented`.
    fn object_arithmetic(
        &self,
        left: Value,
        operator: Operator,
        right: Value,
        in_place: bool,
    ) -> Attempt<Option<Value>> {
        let [plain, reflected, changing] = methods(operator);
        // A dictionary's own `|=` goes before any `__or__` or `__ror__`.
        if in_place && operator == Operator::BitOr && matches!(left, Value::Dict(_)) {
            return self.call_special(changing, &[left, right]);
        }
        let (left_class, right_class) = (self.class_of(left), self.class_of(right));
        let mut tries = [
            (changing, [left, right], in_place),
            (plain, [left, right], true),
            (reflected, [right, left], left_class != right_class),
        ];
        // A subclass that has its own way goes before its parent.
        if self.is_subclass(right_class, left_class)
            && self.special(right, reflected) != self.special(left, reflected)
        {
            tries.swap(1, 2);
        }
        for (method, operands, applies) in tries {
            if applies
                && let Some(result) = self.call_special(method, &operands)?
                && result != Value::NotImplemented
            {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    fn repeat_text(&mut self, text: Value, times: Value) -> Attempt {
        let Some(times) = times.as_int() else {
            return Err(Trap::error(
                Type::OverflowError,
                "cannot fit 'int' into an index-sized integer",
            ));
        };
        let (text, times) = (self.known_text(text), times.max(0) as u64);
        self.check_size(times.saturating_mul(text.len() as u64))?;
        let repeated = text.repeat(times as usize);
        Ok(self.text(&repeated))
    }

    #[cold]
    fn wrong_operands(
        &self,
        left: Value,
        operator: Operator,
        right: Value,
        in_place: bool,
    ) -> Trap {
        let (first, second) = (self.type_name(left), self.type_name(right));
        let is_a_type = |value| matches!(value, Value::Class(_) | Value::None);
        let is_a_collection = matches!(
            left,
            Value::Range(_) | Value::Dict(_) | Value::Set(_) | Value::View(_) | Value::Instance(_)
        );
        let no_count = |name| format!("can't multiply sequence by non-int of type '{name}'");
        let message = match operator {
            Operator::BitOr
                if is_a_type(left)
                    && is_a_type(right)
                    && (left, right) != (Value::None, Value::None) =>
            {
                return Trap::unsupported("`|` between types");
            }
            Operator::Add if is_a_sequence(left) => {
                format!("can only concatenate {first} (not \"{second}\") to {first}")
            }
            Operator::Multiply if is_a_sequence(left) => no_count(second),
            Operator::Multiply if is_a_sequence(right) && !(in_place && is_a_collection) => {
                no_count(first)
            }
            _ => {
                let ending = match operator {
                    _ if in_place => "=",
                    Operator::Power => " or pow()",
                    _ => "",
                };
                format!(
                    "unsupported operand type(s) for {}{ending}: '{first}' and '{second}'",
                    operator.sign()
                )
            }
        };
        Trap::error(Type::TypeError, message)
            .because(self.wrong_types(operator.sign(), &[left, right]))
    }

    pub fn unary(&mut self, sign: Sign, value: Value) -> Attempt {
        let (written, method) = match (sign, value) {
            (Sign::Minus, Value::Float(number)) => return Ok((-number.get()).into()),
            (Sign::Plus, Value::Float(_)) => return Ok(value),
            (_, Value::Int(_) | Value::Bool(_) | Value::Big(_)) => {
                let (left, operator) = match sign {
                    Sign::Minus => (0, Operator::Subtract),
                    Sign::Plus => (0, Operator::Add),
                    Sign::Invert => (-1, Operator::Subtract),
                };
                return self.arithmetic(Value::Int(left), operator, value, false);
            }
            (Sign::Minus, _) => ("-", Special::Neg),
            (Sign::Plus, _) => ("+", Special::Pos),
            (Sign::Invert, _) => ("~", Special::Invert),
        };
        self.call_special(method, &[value])?.ok_or_else(|| {
            let message =
                format!("bad operand type for unary {written}: '{}'", self.type_name(value));
            Trap::error(Type::TypeError, message).because(self.wrong_types(written, &[value]))
        })
    }
}
