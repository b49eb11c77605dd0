//! From the form to an assignment, with each mistake at the field where it was typed.

use std::str::FromStr;

use super::draft::{filled, lines};
use super::{expected, orphans};
use crate::games::multiplier::Changes;
use crate::homework::{Assignment, Content, Goal, Mistake, slug_of_title};
use crate::marking::roster::spelling::number;
use crate::outcome::{Cause, Error};
use crate::render::errors::explain;
use crate::render::goals::extent;
use crate::render::words::code;
use crate::text::Source;
use crate::text::data::{DataFile, VERSION};
use crate::web::protocol::{Draft, DraftGoal, Proof, Slip};
use crate::work::Meter;

/// The explanation, after the line that it is about, unless it is about the whole value.
fn at_its_line(error: &Error) -> String {
    let (place, why) = (&error.place, explain(&error.cause).in_one_line());
    let line = place.source.text[place.source.line_at(place.span.range().start).1].trim();
    let is_the_whole = line.starts_with("[[") || line.starts_with("solution =");
    match is_the_whole || (place.text().starts_with(['"', '\'']) && place.text().contains('\n')) {
        true => why,
        false => format!("{}: {why}", code(line)),
    }
}

impl Proof {
    fn slip(&mut self, goal: Option<usize>, field: &str, message: impl Into<String>) {
        let slip = Slip { goal, field: field.to_owned(), message: message.into() };
        if !self.slips.contains(&slip) {
            self.slips.push(slip);
        }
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

    fn goal(&mut self, typed: &DraftGoal) -> Goal {
        typed.to_goal(number(&typed.worth).unwrap_or_else(|| {
            self.slip(Some(typed.key), "worth", "write a number, such as 5");
            1.0
        }))
    }

    fn content(&mut self, draft: &Draft) -> Content {
        let prefix = filled(&draft.seed).unwrap_or_else(|| slug_of_title(&draft.title));
        Content {
            is_version_1: false,
            title: draft.title.trim().to_owned(),
            instructions: draft.instructions.clone(),
            seed: draft.has_own_dice.then_some(prefix),
            story: filled(&draft.story),
            rules: self.rules(draft),
            goals: draft.goals.iter().map(|goal| self.goal(goal)).collect(),
        }
    }

    /// `path` leads on from the goal.
    fn place_in_goal(&mut self, key: usize, goal: &Goal, path: &[&str], error: &Error) {
        let why = explain(&error.cause).in_one_line();
        let (field, list) = match path.first().copied().unwrap_or("title") {
            "calls" => ("expect", &goal.calls),
            "expect" => ("expect", &goal.expect),
            "hidden_calls" => ("hidden", &goal.hidden_calls),
            "hidden" => ("hidden", &goal.hidden),
            field => (field, &goal.accept),
        };
        let line = path.get(1).and_then(|position| list.get(position.parse::<usize>().ok()?));
        let defines =
            |name: &str| goal.solution.iter().any(|text| text.contains(&format!("def {name}(")));
        let (field, message) = match (field, line, &error.cause) {
            (.., Cause::NotTheGoalsFunction(name)) if defines(name.as_str()) => {
                let only = "but only the function that is named here can be called";
                ("function", format!("the calls use {}, {only}", code(name.as_str())))
            }
            ("expect", ..) if goal.calls.is_empty() && goal.expect.is_empty() => {
                (field, "write at least one, on a line of its own".into())
            }
            ("problem", ..) if !goal.problem.iter().any(|text| text.contains('\n')) => (field, why),
            ("solution" | "problem", ..) => (field, at_its_line(error)),
            (_, Some(line), _) => (field, format!("{}: {why}", code(line))),
            _ => (field, why),
        };
        self.slip(Some(key), field, message);
    }

    fn place(&mut self, Mistake { path, error }: &Mistake, draft: &Draft, content: &Content) {
        let path: Vec<&str> = path.iter().map(String::as_str).collect();
        let why = explain(&error.cause).in_one_line();
        match path[..] {
            ["goals"] if content.goals.is_empty() => {
                self.slip(None, "goals", "tick a goal, or add one of your own");
            }
            ["goals", index, ref rest @ ..] => {
                let index = index.parse::<usize>().unwrap_or_default();
                self.place_in_goal(draft.goals[index].key, &content.goals[index], rest, error);
            }
            ["rules", field @ ("rounds" | "max_rolls")] => self.slip(None, field, why),
            [field @ ("rules" | "story"), ..] => self.slip(None, field, at_its_line(error)),
            ["title" | "seed"] => self.slip(None, "title", why),
            _ => self.slip(None, "goals", why),
        }
    }

    /// A solution that has failed is not run again, since it may never end.
    fn work_out(&mut self, draft: &Draft, content: &Content, meter: &Meter) {
        for (DraftGoal { key, .. }, goal) in draft.goals.iter().zip(&content.goals) {
            let is_its_own = |slip: &Slip| slip.goal == Some(*key) && slip.field == "solution";
            if !self.slips.iter().any(is_its_own) {
                self.expected.extend(expected::of(*key, goal, meter));
            }
        }
    }
}

/// Also gives the assignment, if it may be handed out.
pub fn check(draft: &Draft, meter: &Meter) -> (Proof, Option<Assignment>) {
    let mut proof = Proof::default();
    let content = proof.content(draft);
    let (assignment, mistakes) = match Assignment::read(Source::new("", content.text()), meter) {
        Ok(assignment) => {
            proof.warnings = assignment.warnings();
            let objections = assignment.objections();
            (Some(assignment), objections)
        }
        Err(mistakes) => (None, mistakes),
    };
    mistakes.iter().for_each(|mistake| proof.place(mistake, draft, &content));
    proof.work_out(draft, &content, meter);
    proof.orphans = draft.handed_out.iter().flat_map(|text| orphans::of(&content, text)).collect();
    proof.summary = extent(content.goals.len(), content.max());
    let assignment = assignment.filter(|_| proof.slips.is_empty());
    proof.assignment = assignment.as_ref().map(|assignment| assignment.content.text());
    (proof, assignment)
}
