//! The command line: arguments in, exit status out.

mod args;
mod assign;
mod class;
mod homework;
mod job;
mod outputs;
mod play;
mod replay;
mod sheet;
mod story;
mod test;
mod uploads;

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use args::{Call, Colour, PlayArgs, Tool};
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use rand::TryRng;

use crate::games::multiplier::Rules;
use crate::limits::Limit;
use crate::outcome::{Cause, Error, FileError, FileFault, Outcome};
use crate::render::errors::{self, Explanation};
use crate::render::words;
use crate::system::{Console, files, monitor, platform};
use crate::work::Halt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ExitStatus {
    Success,
    Failure,
    WrongCall,
    Interrupted,
    /// What a program gave to `sys.exit`.
    Chosen(u8),
}

impl From<ExitStatus> for ExitCode {
    fn from(status: ExitStatus) -> Self {
        Self::from(match status {
            ExitStatus::Success => 0,
            ExitStatus::Failure => 1,
            ExitStatus::WrongCall => 2,
            ExitStatus::Interrupted => monitor::INTERRUPTED_STATUS,
            ExitStatus::Chosen(status) => status,
        })
    }
}

/// Why a call ends before it has done its work.
enum Abort {
    Errors(Vec<Error>, ExitStatus),
    WrongCall(Explanation),
}

type Finished = Result<ExitStatus, Abort>;

impl<C: Into<Cause>> From<C> for Abort {
    fn from(cause: C) -> Self {
        let error = Error::unplaced(cause);
        let status = if matches!(error.cause, Cause::Halt(Halt::Interrupted)) {
            ExitStatus::Interrupted
        } else {
            ExitStatus::WrongCall
        };
        Self::Errors(vec![error], status)
    }
}

impl From<Explanation> for Abort {
    fn from(explanation: Explanation) -> Self {
        Self::WrongCall(explanation)
    }
}

fn wrong_call(message: impl Into<String>, help: impl Into<String>) -> Abort {
    Explanation::new(message, help).into()
}

fn about(path: &Path) -> impl Fn(Explanation) -> Abort {
    move |explanation| {
        wrong_call(format!("{}: {}", path.display(), explanation.message), explanation.help)
    }
}

/// A file error whose usual advice is replaced, if it is that the file exists.
fn if_exists(error: FileError, help: &str) -> Abort {
    let exists = error.fault == FileFault::Exists;
    if exists { wrong_call(errors::explain(&error.into()).message, help) } else { error.into() }
}

fn random_word() -> Result<u64, Abort> {
    rand::rngs::SysRng.try_next_u64().map_err(|error| {
        wrong_call(
            format!("the system gives no random numbers: {error}"),
            "to play, give a `--seed`",
        )
    })
}

const USE_FORCE: &str = "pick another name, or add `--force` to replace it";

fn existing(force: bool) -> files::Existing {
    if force { files::Existing::Replace } else { files::Existing::Keep }
}

pub fn main() -> ExitCode {
    if let Some(status) = platform::run_as_helper() {
        return status;
    }
    let matches = Call::command().get_matches_from(wild::args_os());
    let call = Call::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let colour = (call.color != Colour::Auto).then_some(call.color == Colour::Always);
    let mut console = Console::new(colour, call.json);
    monitor::catch_interrupts();
    let mut status =
        run(&call, &matches, &mut console).unwrap_or_else(|abort| report(abort, &mut console));
    if let Some(reason) = console.failure().map(words::reason) {
        status = report(
            wrong_call(format!("the output cannot be written: {reason}"), "check the free space"),
            &mut console,
        );
    }
    status.into()
}

fn report(abort: Abort, console: &mut Console) -> ExitStatus {
    match abort {
        Abort::Errors(errors, status) => {
            for error in errors {
                console.complain(|page| errors::show(page, &error));
                console.report(|| crate::render::json(&Outcome::from(error)), |_| {});
            }
            status
        }
        Abort::WrongCall(explanation) => {
            console.complain(|page| explanation.show(page));
            ExitStatus::WrongCall
        }
    }
}

fn run(call: &Call, matches: &ArgMatches, console: &mut Console) -> Finished {
    if let Some(threads) = call.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        pool.map_err(|error| {
            wrong_call(format!("the threads cannot be started: {error}"), "ask for fewer")
        })?;
    }
    let rules = || read_rules(call.rules.as_deref());
    match &call.tool {
        None => play::run(&call.play, matches, rules()?, console),
        Some(_) if call.play != PlayArgs::default() => Err(wrong_call(
            "flags for playing, such as `--seed` and `-e`, do not go with a subcommand",
            "`--help` after the subcommand lists its flags",
        )),
        Some(Tool::Test(args)) => test::run(args, rules()?, call.rules.as_deref(), console),
        Some(Tool::Grade(args)) => class::grade(args, rules()?, call.rules.as_deref(), console),
        Some(_) if call.rules.is_some() => Err(wrong_call(
            "`--rules` has no effect here",
            "it is for playing, `test` and `grade`; a recording holds its own rules",
        )),
        Some(Tool::Assign(args)) => assign::run(args, console),
        Some(Tool::Replay(args)) => replay::run(args, console),
        Some(Tool::Check(args)) => class::check(args, console),
        Some(Tool::Sheet(args)) => sheet::run(args, console),
        Some(Tool::Story(args)) => story::run(args, console),
        Some(Tool::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Call::command(), "fairground", &mut script);
            let _ = console.write(&String::from_utf8_lossy(&script));
            Ok(ExitStatus::Success)
        }
    }
}

fn read_rules(path: Option<&Path>) -> Result<Arc<Rules>, Abort> {
    let Some(path) = path else { return Ok(Rules::built_in()) };
    Ok(Arc::new(Rules::read(files::read(path, Limit::DataFileBytes)?)?))
}
