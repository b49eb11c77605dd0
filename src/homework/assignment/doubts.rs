//! What can be read and marked, but should not be handed out: a goal that cannot be met, or cannot fail.

use super::conditions::path_of;
use super::{Assignment, Mistake};
use crate::games::adventure::Story;
use crate::homework::criterion::{Condition, Criterion};
use crate::language::{Comparison, Expr, ExprKind, SessionVariable};
use crate::outcome::GoalKind;
use crate::render::words::listed;
use crate::text::data::{Flaw, key_path};

/// These built-ins never give true or false.
const NO_TESTS: [&str; 7] = ["abs", "count", "float", "int", "len", "round", "str"];

/// Whether it can be seen to have a value other than true or false.
fn is_no_test(expr: &Expr) -> bool {
    use ExprKind::{Big, Count, Decimal, Dict, Int, List, Set, Template, Text, Tuple, Unary};
    match &expr.kind {
        ExprKind::And(parts) => parts.last().is_some_and(is_no_test),
        ExprKind::Or(parts) => parts.iter().any(is_no_test),
        ExprKind::Arithmetic(_, rest) => rest.iter().all(|(sign, _)| !"&|^".contains(sign.sign())),
        ExprKind::Name(name) => {
            name.session_variable().is_some_and(|known| known != SessionVariable::Over)
        }
        ExprKind::Call(..) => {
            expr.called_name().is_some_and(|name| NO_TESTS.contains(&name.as_str()))
        }
        ExprKind::None | Int(_) | Big(_) | Decimal(_) | Text(_) | Template(_) | Unary(..) => true,
        List(_) | Tuple(_) | Set(_) | Dict(_) | Count(..) => true,
        _ => false,
    }
}

fn single_comparison(expr: &Expr) -> Option<(&Expr, Comparison, &Expr)> {
    let ExprKind::Compare(left, rest) = &expr.kind else { return None };
    let [(comparison, right)] = &**rest else { return None };
    Some((left, *comparison, right))
}

/// Such as `count(roll) >= 0`.
fn is_settled(expr: &Expr) -> bool {
    single_comparison(expr).is_some_and(|(left, comparison, right)| {
        left.counted_kind().is_some()
            && matches!(right.kind, ExprKind::Int(0))
            && [">=", "<"].contains(&comparison.sign())
    })
}

/// Such as `"frog" in beaten`, in a story without a frog.
fn unknown_in_story(expr: &Expr, story: &Story) -> Option<Flaw> {
    let (left, _, right) = single_comparison(expr)?;
    let (name, wanted) = match (&left.kind, &right.kind) {
        (ExprKind::Name(name), ExprKind::Text(text))
        | (ExprKind::Text(text), ExprKind::Name(name)) => (name, text),
        _ => return None,
    };
    let scenes = story.scenes.iter();
    let (what, ids): (_, Vec<&str>) = match name.as_str() {
        "beaten" | "foe" => {
            ("monster", story.monsters.iter().map(|monster| &*monster.id.0).collect())
        }
        "items" => ("item", story.items.iter().map(|item| &*item.id.0).collect()),
        "scene" => ("scene", scenes.map(|scene| &*scene.id.0).collect()),
        "ending" => {
            ("ending", scenes.filter(|scene| scene.ending).map(|scene| &*scene.id.0).collect())
        }
        _ => return None,
    };
    (!ids.contains(&&**wanted)).then(|| Flaw::unknown(what, wanted, ids))
}

fn flaw_in(condition: &Condition, criterion: &Criterion, story: &Story) -> Option<Flaw> {
    let calls = criterion.function().map(|function| condition.calls(&function.name));
    let rule = match calls {
        Some(false) if condition.is_hidden => {
            "this hidden condition never calls the goal's function"
        }
        _ if is_no_test(&condition.expr) => {
            "a condition must be true or false; compare this with something"
        }
        _ if is_settled(&condition.expr) || !(calls == Some(true) || condition.reads_play()) => {
            "this condition comes out the same whatever a student does"
        }
        _ => return condition.expr.walk().find_map(|part| unknown_in_story(part, story)),
    };
    Some(Flaw::Breaks(rule))
}

impl Assignment {
    /// Why it must not be handed out. Work that was done for it can still be marked.
    pub fn objections(&self) -> Vec<Mistake> {
        let mut flaws = Vec::new();
        if self.content.max() == 0.0 {
            flaws.push((
                key_path!["goals", 0, "worth"],
                Flaw::Breaks("the whole homework is worth 0"),
            ));
        }
        for (index, criterion) in self.criteria.iter().enumerate() {
            for (position, condition) in criterion.conditions.iter().enumerate() {
                let flaw = flaw_in(condition, criterion, &self.story);
                flaws.extend(flaw.map(|flaw| (path_of(index, criterion, position), flaw)));
            }
        }
        flaws
            .into_iter()
            .map(|flaw| Mistake { path: flaw.0.clone(), ..self.file.error(flaw).into() })
            .collect()
    }

    /// What a teacher should know before handing it out.
    pub fn warnings(&self) -> Vec<String> {
        let (mut unguarded, mut unchecked) = (Vec::new(), Vec::new());
        for goal in &self.content.goals {
            let (title, is_a_function) =
                (format!("\"{}\"", goal.title.trim()), goal.kind() == GoalKind::Function);
            if (is_a_function || !goal.runs.is_empty()) && goal.hidden_count() == 0 {
                unguarded.push(title.clone());
            }
            if is_a_function && goal.solution.is_none() {
                unchecked.push(title);
            }
        }
        let mut warnings = Vec::new();
        if !unguarded.is_empty() {
            let titles = listed(unguarded, "or");
            warnings.push(format!("nothing hidden guards {titles}, so code that only repeats the examples earns the marks."));
        }
        if !unchecked.is_empty() {
            warnings.push(format!(
                "no solution has checked the conditions of {}.",
                listed(unchecked, "or")
            ));
        }
        warnings
    }
}
