//! Every error's words: what is wrong, where, and the way out.

mod evaluation;
mod exceptions;
mod files;
mod games;
mod homework;
mod limits;
mod names;
mod snippet;
mod syntax;
mod trace;
mod values;

pub use homework::in_a_run;
pub use snippet::point_at;
pub use trace::show_trace;

use super::scripting::evidence;
use super::words::{code, here};
use super::{Page, Role};
use crate::interpreter::Mistake;
use crate::language::Kind;
use crate::outcome::{Cause, Error};
use crate::work::Halt;

#[derive(Clone)]
pub struct Explanation {
    pub message: String,
    /// Empty where the message says it all.
    pub help: String,
}

impl Explanation {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }

    /// Names Python's class for the error, so that what a student learns carries over.
    fn of_class(self, class: &str) -> Self {
        Self { message: format!("{} ({class})", self.message), ..self }
    }

    pub fn in_one_line(&self) -> String {
        if self.help.is_empty() {
            self.message.clone()
        } else {
            format!("{}; {}", self.message, self.help)
        }
    }

    pub fn show(&self, page: &mut Page) {
        page.hang(Role::Bad.of("error: "), &self.message);
        self.show_help(page);
    }

    fn show_help(&self, page: &mut Page) {
        if !self.help.is_empty() {
            page.hang(Role::Command.of("help: "), &self.help);
        }
    }
}

fn did_you_mean(suggestion: Option<impl AsRef<str>>, otherwise: impl Into<String>) -> String {
    suggestion
        .map_or_else(|| otherwise.into(), |near| format!("did you mean {}?", code(near.as_ref())))
}

pub fn show(page: &mut Page, error: &Error) {
    if let Cause::SheetRows(rows) = &error.cause {
        for row in rows {
            page.hang(Role::Bad.of("failed: "), files::sheet_row(row));
            point_at(page, &row.place);
        }
        return explain(&error.cause).show(page);
    }
    let explanation = explain(&error.cause);
    page.hang(Role::Bad.of("error: "), &explanation.message);
    point_at(page, if let Cause::Data(data) = &error.cause { &data.place } else { &error.place });
    if let Some(Mistake::Assertion(found)) = error.cause.mistake() {
        page.indented(|page| evidence(page, found, &error.place.source, &|_| None));
    }
    show_trace(page, &error.trace, &error.place);
    explanation.show_help(page);
}

pub fn explain(cause: &Cause) -> Explanation {
    let new = Explanation::new;
    match cause {
        Cause::Syntax(error) => match error.class() {
            Some(class) => syntax::explain(error).of_class(class),
            None => syntax::explain(error),
        },
        Cause::Eval(error) => evaluation::explain(error),
        Cause::FunctionInStrategy(name) => Explanation::new(
            format!(
                "`bank when` cannot call your function {}, because a recording must stand alone",
                code(name.as_str())
            ),
            "write the condition out; variables and built-in functions work here",
        ),
        Cause::NotAWord(value) => Explanation::new(
            format!("a word or a number is needed here, and this is {}", values::described(value)),
            "to mean the word itself and not the variable, put it in quotes",
        ),
        Cause::Backwards { from, to } => Explanation::new(
            format!("the range {from}..{to} is backwards"),
            format!("put the smaller number first: `{to}..{from}`"),
        ),
        Cause::SourcedRecording(name) => Explanation::new(
            format!("{name} is a recording, not a script"),
            format!(
                "at the prompt, `resume {0}` goes on with it and `replay {0}` shows it{1}",
                super::words::file_name(name),
                here("; `fairground replay FILE --as-script` makes a script of it", "")
            ),
        ),
        Cause::UnclearPurchase => new(
            "it is not clear which prize is meant",
            "give one prize and one count, as in `buy 1 3`",
        ),
        Cause::NeverBanked => limits::never_banked(),
        Cause::AlreadyRecording(path) => Explanation::new(
            format!("this session is already being recorded in {}", path.display()),
            "every command is saved there as you go",
        ),
        Cause::NoSuchSheet { suggestion } => Explanation::new(
            "there is no such sheet",
            did_you_mean(
                *suggestion,
                "the sheets are `coupons`, `weight` and `craps`; or name a `.toml` file",
            ),
        ),
        Cause::SheetRows(rows) => Explanation::new(
            format!(
                "the sheet's test plan does not hold: see {}",
                super::words::listed(rows.iter().map(|row| &row.test), "and")
            ),
            "correct the command or its expected result",
        ),
        Cause::RulesTooLate => new(
            "the rules cannot change once a command has been played, because a recording has one set",
            here(
                "put `rules FILE` first, above even `seed`, or start a new session",
                "give the file to Open, which starts new work under it",
            ),
        ),
        Cause::SetByAssignment(what) => Explanation::new(
            format!("the assignment decides the {what}"),
            "to try a file of your own, start a session without the assignment",
        ),
        Cause::NobodyToAsk => new(
            "nobody can answer `input` here",
            "it asks at the prompt, and reads standard input in `fairground SCRIPT`; in a test, a sheet or piped commands, give the value to a function",
        ),
        Cause::Exited(status) => Explanation::new(
            format!("the program exited with the status {status}"),
            "any status but 0 means that it failed",
        ),
        Cause::NotInRubric => new(
            "a rubric holds only `let` and plain `expect` lines, whose names are plain text",
            "ask what the student did, as in `expect count(buy) > 0`",
        ),
        Cause::NeverRecorded(kind) => Explanation::new(
            format!("`{}` is never recorded, so its count is 0 for every student", kind.word()),
            "count a command that is, such as `roll`; to mark code, give a goal a `function`",
        ),
        Cause::NoCondition(error) => syntax::in_a_goal(error),
        Cause::NotTheGoalsFunction(name) => Explanation::new(
            format!("there is no function called {}", code(name.as_str())),
            "a condition can call the built-in functions, and the one that its goal names in `function`",
        ),
        Cause::SolutionGivesNothing(call) => Explanation::new(
            format!("the solution gives nothing back for {}, or for any other call", code(call)),
            "end it with `return`, unless it should print or change a list",
        ),
        Cause::SolutionStops(typed, cause) => homework::stopped_solution(typed, cause),
        Cause::NoSolution(name) => Explanation::new(
            format!("the solution has no `def` of {}", code(name.as_str())),
            "write your own answer there, from its first line",
        ),
        Cause::SolutionFails(trial) => homework::failed_solution(trial),
        Cause::DamagedAssignment(cause) => Explanation::new(
            format!("the assignment inside the recording is damaged: {}", explain(cause).message),
            "use a copy of the recording that has not been edited",
        ),
        Cause::NoAssignment => new(
            "this session has no assignment, so it has no goals",
            here(
                "start with `fairground --assignment FILE`",
                "go to your teacher's page, or give their file to Open",
            ),
        ),
        Cause::NoPlayer => Explanation::new(
            format!("a username has 1 to {} characters", crate::limits::assignment::LONGEST_NAME),
            "type the one that you have at school, or your school email address",
        ),
        Cause::UnlikeItsFirstLine(function) => Explanation::new(
            format!("this call does not fit {}", code(function)),
            "give one value for each of its parameters",
        ),
        Cause::NotInAnyRecording { name, suggestion, tested } => Explanation::new(
            format!("no `let` above, session variable or fact is called {}", code(name)),
            did_you_mean(
                suggestion.as_ref(),
                match tested {
                    Some(kind) => format!(
                        "`{}` has {}; text goes in quotes",
                        kind.word(),
                        super::words::listed(Kind::facts(*kind).map(code), "and")
                    ),
                    None => {
                        "a fact needs `count(KIND where ...)`, and text goes in quotes".to_owned()
                    }
                },
            ),
        ),
        Cause::Multiplier(error) => games::multiplier(error),
        Cause::Adventure(error) => games::adventure(error),
        Cause::Cipher(error) => games::cipher(error),
        Cause::Height(error) => games::height(*error),
        Cause::Pool(error) => games::pool(*error),
        Cause::Seed(error) => games::seed(*error),
        Cause::LoadedFace(error) => games::loaded_face(*error),
        Cause::Data(error) => files::data(&error.flaw),
        Cause::File(error) => files::file(error),
        Cause::Limit(limit) => limits::explain(*limit),
        Cause::Halt(Halt::Interrupted) => {
            new("interrupted", "only the command that was running is undone")
        }
        Cause::Halt(Halt::OutOfWork) => limits::explain(crate::limits::Limit::GradedWork),
    }
}
