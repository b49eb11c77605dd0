//! From the form to an assignment, with each mistake at the field where it was typed.

use std::str::FromStr;

use crate::games::multiplier::Changes;
use crate::homework::{Assignment, Content, Goal, Mistake, Signature, slug_of_title};
use crate::language::python_expression;
use crate::marking::roster::spelling::number;
use crate::outcome::Cause;
use crate::render::errors::explain;
use crate::render::goals::extent;
use crate::render::words::code;
use crate::text::Source;
use crate::text::data::{DataFile, VERSION};
use crate::web::protocol::{Draft, DraftGoal, Proof, Slip};
use crate::work::Meter;

fn filled(text: &str) -> Option<String> {
    (!text.trim().is_empty()).then(|| text.to_owned())
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

impl Proof {
    fn slip(&mut self, goal: Option<usize>, field: &str, message: impl Into<String>) {
        self.slips.push(Slip { goal, field: field.to_owned(), message: message.into() });
    }

    fn whole<T: FromStr>(&mut self, field: &str, typed: &str) -> Option<T> {
        let read = filled(typed)?.trim().parse();
        read.map_err(|_| self.slip(None, field, "write a whole number, or leave it empty")).ok()
    }

    fn rules(&mut self, draft: &Draft) -> Option<Changes> {
        let has_a_version = lines(&draft.rules).any(|line| line.starts_with("version"));
        let text = if has_a_version {
            draft.rules.clone()
        } else {
            format!("version = {VERSION}\n{}", draft.rules)
        };
        let read = DataFile::read(Source::new("", text))
            .map_err(|error| self.slip(None, "rules", explain(&error.into()).in_one_line()));
        let mut changes: Changes = read.ok()?.0;
        changes.rounds = self.whole("rounds", &draft.rounds).or(changes.rounds);
        changes.max_rolls = self.whole("max_rolls", &draft.max_rolls).or(changes.max_rolls);
        (changes != Changes::default()).then_some(changes)
    }

    fn goal(&mut self, index: usize, typed: &DraftGoal) -> Goal {
        let function = Signature::bare(&typed.function);
        let name = Signature::read(function).map(|signature| signature.name);
        let is_a_call = |line: &String| {
            name.is_some()
                && python_expression(line).is_ok_and(|expr| expr.called_name() == name.as_ref())
        };
        let [(calls, expect), (hidden_calls, hidden)] = [&typed.expect, &typed.hidden]
            .map(|text| lines(text).map(str::to_owned).partition(is_a_call));
        let worth = number(&typed.worth).unwrap_or_else(|| {
            self.slip(Some(index), "worth", "write a number, such as 5");
            1.0
        });
        Goal {
            title: filled(&typed.title)
                .or(filled(function).map(|function| format!("Write {function}")))
                .unwrap_or_default(),
            worth,
            function: filled(function),
            expect,
            hidden,
            calls,
            hidden_calls,
            advice: typed.advice.clone(),
            solution: filled(&typed.solution),
            ..Goal::default()
        }
    }

    fn place(&mut self, Mistake { path, error }: &Mistake, content: &Content) {
        let path: Vec<&str> = path.iter().map(String::as_str).collect();
        let why = explain(&error.cause).in_one_line();
        let (_, line) = error.place.source.line_at(error.place.span.range().start);
        let at_its_line = match error.place.text().starts_with(['"', '\''])
            && matches!(error.cause, Cause::Data(_))
        {
            true => why.clone(),
            false => format!("{}: {why}", code(error.place.source.text[line].trim())),
        };
        match path[..] {
            ["goals"] if content.goals.is_empty() => {
                self.slip(None, "goals", "tick a goal, or add one of your own")
            }
            ["goals", index, field, ref rest @ ..] => {
                let index = index.parse::<usize>().unwrap_or_default();
                let goal = &content.goals[index];
                let conditions = if field == "hidden" { &goal.hidden } else { &goal.expect };
                let condition = rest
                    .first()
                    .and_then(|position| conditions.get(position.parse::<usize>().ok()?));
                if let Cause::NotTheGoalsFunction(name) = &error.cause
                    && goal
                        .solution
                        .iter()
                        .any(|text| text.contains(&format!("def {}(", name.as_str())))
                {
                    let why = format!(
                        "the calls use {}, but only the function that is named here can be called",
                        code(name.as_str())
                    );
                    self.slips.retain(|slip| (slip.goal, &slip.message) != (Some(index), &why));
                    return self.slip(Some(index), "function", why);
                }
                let message = match (field, condition) {
                    ("expect", _) if conditions.is_empty() => {
                        "write at least one, on a line of its own".into()
                    }
                    ("solution", _) => at_its_line,
                    (_, Some(condition)) => format!("{}: {why}", code(condition)),
                    _ => why,
                };
                let field = match field {
                    "calls" => "expect",
                    "hidden_calls" => "hidden",
                    field => field,
                };
                self.slip(Some(index), field, message);
            }
            ["rules", field @ ("rounds" | "max_rolls")] => self.slip(None, field, why),
            [field @ ("rules" | "story"), ..] => self.slip(None, field, at_its_line),
            ["title" | "seed"] => self.slip(None, "title", why),
            _ => self.slip(None, "goals", why),
        }
    }
}

pub fn check(draft: &Draft, meter: &Meter) -> (Proof, Option<Assignment>) {
    let mut proof = Proof::default();
    let from_the_title = || slug_of_title(&draft.title);
    let content = Content {
        is_version_1: false,
        title: draft.title.trim().to_owned(),
        instructions: draft.instructions.clone(),
        seed: draft.seed.as_deref().map(|prefix| filled(prefix).unwrap_or_else(from_the_title)),
        story: filled(&draft.story),
        rules: proof.rules(draft),
        goals: draft
            .goals
            .iter()
            .enumerate()
            .map(|(index, goal)| proof.goal(index, goal))
            .collect(),
    };
    let read = Assignment::read(Source::new("", content.text()), meter);
    let assignment = read
        .map_err(|mistakes| mistakes.iter().for_each(|mistake| proof.place(mistake, &content)))
        .ok();
    for goal in assignment.iter().flat_map(|assignment| &assignment.shown.goals) {
        let answered = goal.calls.iter().zip(&goal.answers);
        proof.worked_out.push(
            answered
                .map(|(call, answer)| {
                    format!("{call} == {}", answer.gives.as_deref().unwrap_or_default())
                })
                .collect(),
        );
    }
    proof.summary = extent(content.goals.len(), content.max());
    let assignment = assignment.filter(|_| proof.slips.is_empty());
    proof.students_copy =
        assignment.as_ref().map(|assignment| assignment.students_copy.to_string());
    (proof, assignment)
}
