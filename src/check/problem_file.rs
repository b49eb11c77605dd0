//! Reading a problem's file, which `docs/checking.md` describes, and working out its answers.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value as Json;

use super::problem::{Answer, Case, Expected, Form, Method, Phrase, Problem};
use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::interpreter::Data;
use crate::language::{ExprKind, forgiven, parse_expression};
use crate::limits::Limit;
use crate::limits::programs::{MOST_ANSWERS, MOST_CASES, MOST_PATIENCE};
use crate::outcome::Outcome;
use crate::render;
use crate::session::Session;
use crate::text::data::{
    Check, DataError, DataFile, Flaw, KeyPath, counted, key_path, not_blank, require, within,
};
use crate::text::{Place, Source, Span};
use crate::work::Meter;

impl Answer {
    fn wordings(&self) -> impl Iterator<Item = &String> {
        self.phrases.iter().flat_map(Phrase::wordings)
    }

    /// A phrase may also be `true`, `false` or `null`, as a script may write those values.
    fn spelling_of(&self, value: &Data) -> String {
        let in_a_script = match value {
            Data::Bool(truth) => Some(truth.to_string()),
            Data::None => Some("null".to_owned()),
            _ => None,
        };
        in_a_script.filter(|text| self.has_wording(text)).unwrap_or_else(|| value.printed())
    }

    fn has_wording(&self, text: &str) -> bool {
        let spelt = |text: &str| {
            if self.match_case { text.trim().to_owned() } else { text.trim().to_lowercase() }
        };
        self.wordings().any(|wording| spelt(wording) == spelt(text))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "problem")]
    name: String,
    #[serde(default)]
    inputs: Vec<String>,
    cases: Vec<Vec<Json>>,
    #[serde(default)]
    unmarked: Vec<Vec<Json>>,
    #[serde(default)]
    hints: Vec<String>,
    #[serde(default)]
    other_units: Vec<String>,
    patience: Option<u64>,
    functions: Option<String>,
    steps: Option<String>,
    expected: Option<String>,
    answers: Vec<Answer>,
}

fn typed(values: &[Json]) -> Vec<String> {
    values.iter().map(|value| Data::from(value.clone()).printed()).collect()
}

fn lower(words: &[impl AsRef<str>]) -> Vec<String> {
    words.iter().map(|word| word.as_ref().trim().to_lowercase()).collect()
}

impl Problem {
    /// Each of `hidden` is one more case, as the lines that are typed.
    pub fn read(source: Source, hidden: &[String], meter: &Meter) -> Result<Self, DataError> {
        let (mut written, file): (Written, DataFile) = DataFile::read(source)?;
        let shown = written.cases.len();
        let value = |line: &str| line.trim().parse().map_or_else(|_| line.into(), Json::Number);
        written.cases.extend(hidden.iter().map(|typed| typed.lines().map(value).collect()));
        written.check().map_err(|flaw| file.error(flaw))?;
        let mut cases = written.solved(&file, meter).or_else(|error| {
            written.forgive();
            written.solved(&file, meter).map_err(|_| error)
        })?;
        cases[shown..].iter_mut().for_each(|case| case.is_hidden = true);
        cases.extend(written.unmarked.iter().map(|values| Case::unmarked(typed(values))));
        for answer in &mut written.answers {
            // A word matches by its start, so `days` is also `day`.
            let stem = |word: String| {
                word.strip_suffix('s')
                    .filter(|stem| stem.len() > 2 && answer.form == Form::Plain)
                    .map_or(word.clone(), str::to_owned)
            };
            answer.words = lower(&answer.words).into_iter().map(stem).collect();
        }
        let hints =
            if written.hints.is_empty() { lower(&[&written.name]) } else { lower(&written.hints) };
        let (other_units, patience) = (lower(&written.other_units), written.patience.unwrap_or(1));
        Ok(Self {
            method: Method::Answers,
            cases,
            answers: written.answers,
            hints,
            other_units,
            patience,
        })
    }
}

impl Written {
    fn solved(&self, file: &DataFile, meter: &Meter) -> Result<Vec<Case>, DataError> {
        let meter = meter.quietly(Limit::GradedWork.max());
        let session = Session::new(Seed::from_number(0), Rules::built_in(), meter);
        let mut solver = Solver { session, file };
        solver.run(self.functions.as_deref().unwrap_or_default(), "", key_path!["functions"])?;
        self.cases.iter().map(|values| solver.case(self, values)).collect()
    }

    fn forgive(&mut self) {
        let texts =
            [&mut self.functions, &mut self.steps, &mut self.expected].into_iter().flatten();
        let values = self.answers.iter_mut().map(|answer| &mut answer.value);
        texts.chain(values).chain(&mut self.inputs).for_each(|text| *text = forgiven(text));
    }

    fn check(&self) -> Check {
        not_blank(&self.name, key_path!["problem"])?;
        counted(self.cases.len(), "cases", 1..=MOST_CASES, key_path!["cases"])?;
        counted(self.unmarked.len(), "cases", 0..=MOST_CASES, key_path!["unmarked"])?;
        counted(self.answers.len(), "answers", 1..=MOST_ANSWERS, key_path!["answers"])?;
        within(self.patience.unwrap_or(1), 1..=MOST_PATIENCE, key_path!["patience"])?;
        for (index, name) in self.inputs.iter().enumerate() {
            let is_free = matches!(parse_expression(name).map(|expr| expr.kind), Some(ExprKind::Name(name)) if name.session_variable().is_none());
            let rule = "an input is named like a variable: one word, and not one of the session's, such as `points`";
            require(is_free, key_path!["inputs", index], Flaw::Breaks(rule))?;
            let is_new = !lower(&self.inputs[..index]).contains(&name.to_lowercase());
            require(is_new, key_path!["inputs", index], Flaw::Repeated("input"))?;
        }
        for (key, cases) in [("cases", &self.cases), ("unmarked", &self.unmarked)] {
            let is_typed = |value: &Json| {
                value.is_number()
                    || value.as_str().is_some_and(|text| !text.contains('\n') && text.len() < 1000)
            };
            let odd = cases.iter().position(|values| {
                values.len() != self.inputs.len() || !values.iter().all(is_typed)
            });
            let rule = "a case has one number or short line of text for each of `inputs`";
            require(odd.is_none(), key_path![key, odd.unwrap_or(0)], Flaw::Breaks(rule))?;
        }
        for (index, answer) in self.answers.iter().enumerate() {
            let at = |key: &str| key_path!["answers", index, key];
            let kinds =
                [!answer.words.is_empty(), !answer.phrases.is_empty(), answer.form == Form::Word];
            let rule = |holds, key, rule| require(holds, at(key), Flaw::Breaks(rule));
            rule(!answer.value.trim().is_empty(), "value", "an answer needs a `value`")?;
            let is_of_one_kind = kinds.iter().filter(|&&has| has).count() == 1;
            rule(is_of_one_kind, "words", "an answer has either `words` or `phrases`")?;
            let is_a_word =
                |word: &String| !word.is_empty() && word.chars().all(char::is_alphabetic);
            let are_words = lower(&answer.words).iter().all(is_a_word);
            rule(are_words, "words", "each of `words` is one word, of letters only")?;
            let say_something = answer.wordings().all(|text| text.contains(char::is_alphanumeric));
            require(say_something, at("phrases"), Flaw::Blank)?;
            rule(answer.tolerance >= 0.0, "tolerance", "a tolerance is a number from 0")?;
        }
        Ok(())
    }
}

/// Works out a file's values in a session that has no files and a bounded allowance of work.
struct Solver<'a> {
    session: Session,
    file: &'a DataFile,
}

impl Solver<'_> {
    /// Runs the text at `path`, with `lead` in front of it. An error is placed in the file.
    fn run(
        &mut self,
        text: &str,
        lead: &str,
        path: KeyPath,
    ) -> Result<Vec<Arc<Outcome>>, DataError> {
        let (source, mut outcomes) =
            (Arc::new(Source::new("", format!("{lead}{text}"))), Vec::new());
        self.session.quiet = true;
        self.session.run_script(&source, &mut outcomes);
        let Some(failure) = outcomes.iter().find(|outcome| outcome.is_failure()) else {
            return Ok(outcomes);
        };
        let (place, flaw) = match &**failure {
            Outcome::Error(refused) => {
                (&refused.error.place, Flaw::Refused(render::describe(failure)))
            }
            Outcome::Expect(checked) => (&checked.place, Flaw::Breaks("this is not true")),
            _ => return Ok(outcomes),
        };
        let (path, lead) = if Arc::ptr_eq(&place.source, &source) {
            (path, lead.len())
        } else {
            (key_path!["functions"], 0)
        };
        let whole = self.file.place(&path);
        let inner = whole
            .text()
            .find(&place.source.text[lead..])
            .map(|start| whole.span.range().start + start);
        let span = inner.map_or(whole.span, |start| {
            Span::new(
                start + place.span.range().start.saturating_sub(lead)
                    ..start + place.span.range().end.saturating_sub(lead),
            )
        });
        Err(DataError { place: Place::new(&whole.source, span), flaw })
    }

    fn value(&mut self, text: &str, path: KeyPath) -> Result<Data, DataError> {
        match self.run(text.trim(), "print ", path.clone())?.last().map(|outcome| &**outcome) {
            Some(Outcome::Print(printed)) if printed.values.len() == 1 => {
                Ok(printed.values[0].clone())
            }
            _ => {
                Err(self.file.error((path, Flaw::Breaks("this is one expression, with one value"))))
            }
        }
    }

    fn case(&mut self, written: &Written, values: &[Json]) -> Result<Case, DataError> {
        written
            .inputs
            .iter()
            .zip(values)
            .for_each(|(name, value)| self.session.define(name, &value.clone().into()));
        let (mut answers, mut in_words) = (Vec::new(), Vec::new());
        for (index, answer) in written.answers.iter().enumerate() {
            let path = key_path!["answers", index, "value"];
            let value = self.value(&answer.value, path.clone())?;
            let (text, is_a_number) = (answer.spelling_of(&value), !answer.words.is_empty());
            answers.push(match (&value, value.as_f64()) {
                (Data::Int(_) | Data::Big(_) | Data::Float(_), Some(number)) if is_a_number => {
                    Expected::Number(number)
                }
                (Data::Text(_), _)
                    if answer.form == Form::Word
                        && text.chars().all(char::is_alphabetic)
                        && !text.is_empty() =>
                {
                    Expected::Text(if answer.match_case {
                        text.clone()
                    } else {
                        text.to_uppercase()
                    })
                }
                _ if answer.has_wording(&text) => Expected::Text(text.clone()),
                _ => {
                    let wanted = if is_a_number {
                        "a number"
                    } else if answer.form == Form::Word {
                        "one word"
                    } else {
                        "one of its `phrases`"
                    };
                    let message = format!(
                        "for the case {}, this is {value}, and must be {wanted}",
                        typed(values).join(", ")
                    );
                    return Err(self.file.error((path, Flaw::Refused(message))));
                }
            });
            in_words.push(
                [text]
                    .into_iter()
                    .chain(answer.words.first().cloned())
                    .collect::<Vec<String>>()
                    .join(" "),
            );
        }
        let mut optional = |text: &Option<String>, key: &str| {
            text.as_ref().map(|text| self.value(text, key_path![key])).transpose()
        };
        let steps = optional(&written.steps, "steps")?.unwrap_or_default();
        let steps = steps.items().unwrap_or_default().iter().filter_map(Data::as_f64).collect();
        let expected = optional(&written.expected, "expected")?
            .map_or(in_words.join(", "), |value| value.printed());
        Ok(Case {
            values: typed(values),
            is_marked: true,
            is_hidden: false,
            answers,
            steps,
            expected,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_may_write_one_name_in_two_ways() {
        let text = r#"
            version = 1
            problem = "sum"
            inputs = ["Top"]
            cases = [[3]]
            expected = "f'{Total(TOP)} or {1e3}'"
            functions = "def total(N); return sum(range(n * 1e1)); end"
            [[answers]]
            phrases = ["true", "false"]
            match_case = true
            value = "Total(top) > 5"
        "#;
        let case =
            Problem::read(Source::new("", text), &[], &Meter::free()).unwrap().cases.remove(0);
        assert_eq!(case.expected, "435 or 1000");
        assert!(matches!(&case.answers[..], [Expected::Text(text)] if text == "true"));
    }
}
