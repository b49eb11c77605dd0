//! Playing: scripts, `-e` lines, piped input and the prompt, in one session.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

use clap::{ArgMatches, CommandFactory};

use super::args::{Call, PlayArgs};
use super::{Abort, ExitStatus, Finished, assign, homework, if_exists, random_word, wrong_call};
use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::homework::{Assignment, Player, take_up};
use crate::language::{LogicalLines, Mode, Pending, Quoted, script_statements, table};
use crate::limits::Limit;
use crate::outcome::{Cause, Error, FileFault};
use crate::prompt;
use crate::render::Role;
use crate::render::errors::explain;
use crate::render::words::{self, code};
use crate::text::has_extension;

use crate::session::{Ending, Exit, Session, recording};
use crate::system::{Console, ConsoleHost, RecordingFile, files, monitor};
use crate::text::{self, Lines, Source, closest};
use crate::work::{Halt, Meter};

enum Supply {
    Script(Arc<Source>),
    Piped,
}

pub fn run(
    args: &PlayArgs,
    matches: &ArgMatches,
    rules: Arc<Rules>,
    console: &mut Console,
) -> Finished {
    let mut inputs = inputs(args, matches)?;
    let stays = args.interactive || inputs.is_empty();
    let has_prompt = stays && io::stdin().is_terminal();
    inputs.extend((stays && !has_prompt).then_some(Supply::Piped));

    let mut host = ConsoleHost::new(console);
    (host.keeps_going, host.at_prompt) = (args.keep_going, has_prompt);
    host.reads_commands = inputs.iter().any(|input| matches!(input, Supply::Piped));
    let mut session = match &args.resume {
        Some(path) => {
            let (replayed, recorder) =
                RecordingFile::resume(path, Meter::unlimited(monitor::with_progress()))?;
            replayed.check_not_halted()?;
            host.console.complain(|page| replayed.show_obstacles(path, page));
            let Some((session, recorder)) = replayed.session.zip(recorder) else {
                return Ok(ExitStatus::Failure);
            };
            let mut session = take_up(session).map_err(|cause| {
                Abort::Errors(vec![Error::unplaced(cause)], ExitStatus::Failure)
            })?;
            session.go_on_recording(recorder, &mut host);
            session
        }
        None => begin(args, rules, &mut host)?,
    };
    (host.at_prompt, session.quiet) = (false, args.quiet);

    let mut ending = Ending { failed: false, early: None };
    for input in inputs {
        let latest = match input {
            Supply::Script(source) => session.run_script(&source, &mut host),
            Supply::Piped => converse(&mut session, &mut host)?,
        };
        ending = Ending { failed: ending.failed || latest.failed, ..latest };
        if ending.early.is_some() {
            break;
        }
    }
    if ending.failed && session.state.used_dice && session.coursework.is_none() {
        name_the_seed(&session, args, host.console);
    }
    if has_prompt && !matches!(ending.early, Some(Exit::Quit | Exit::OutputClosed)) {
        prompt::run(session, &mut host).map_err(no_terminal)?;
        return Ok(ExitStatus::Success);
    }
    Ok(match ending.early {
        Some(Exit::Halt(_)) => ExitStatus::Interrupted,
        // As in Python, only the lowest byte counts.
        Some(Exit::Status(status)) if status != 0 => ExitStatus::Chosen(status as u8),
        _ if ending.failed => ExitStatus::Failure,
        _ => ExitStatus::Success,
    })
}

/// Every file is read before anything runs, so that a mistyped name costs nothing.
fn inputs(args: &PlayArgs, matches: &ArgMatches) -> Result<Vec<Supply>, Abort> {
    let positions = |name: &str| matches.indices_of(name).into_iter().flatten();
    let mut inputs: Vec<(usize, Supply)> = Vec::new();
    for (position, line) in positions("lines").zip(&args.lines) {
        inputs.push((
            position,
            Supply::Script(Arc::new(Source::new("-e", line.replace("\r\n", "\n")))),
        ));
    }
    for (position, path) in positions("scripts").zip(&args.scripts) {
        let input = if path == Path::new("-") {
            Supply::Piped
        } else {
            Supply::Script(Arc::new(read_script(path, args)?))
        };
        inputs.push((position, input));
    }
    inputs.sort_by_key(|(position, _)| *position);
    Ok(inputs.into_iter().map(|(_, input)| input).collect())
}

fn read_script(path: &Path, args: &PlayArgs) -> Result<Source, Abort> {
    let source = files::read(path, Limit::ScriptBytes).map_err(|error| {
        let (word, call) = (path.to_string_lossy(), Call::command());
        let words: Vec<_> = args.scripts.iter().map(|word| word.to_string_lossy()).collect();
        let help = match closest(&word, call.get_subcommands().map(|tool| tool.get_name())) {
            _ if !matches!(error.fault, FileFault::NotFound { .. }) => return Abort::from(error),
            _ if table::find(&word).is_some() => format!(
                "to run a command, put it after `-e`: `fairground -e '{}'`",
                words.join(" ")
            ),
            Some(tool) => format!("did you mean `fairground {tool}`?"),
            None => return Abort::from(error),
        };
        wrong_call(explain(&error.into()).message, help)
    })?;
    if recording::starts_one(&source.text) {
        return Err(wrong_call(
            format!("{} is a recording, not a script", source.name),
            "`fairground replay FILE` shows it, and `--resume FILE` goes on with it",
        ));
    }
    if has_extension(path, "toml") {
        let help = "a homework goes after `--assignment`, house rules after `--rules`, and a sheet \
             after `sheet`; play a story with `-i -e 'adventure FILE'`";
        return Err(wrong_call(format!("{} is not a script", source.name), help));
    }
    Ok(source)
}

fn begin(args: &PlayArgs, rules: Arc<Rules>, host: &mut ConsoleHost<'_>) -> Result<Session, Abort> {
    let seed = match &args.seed {
        Some(text) => Seed::typed(text)?,
        None => Seed::fresh(random_word()?),
    };
    let meter = Meter::unlimited(monitor::with_progress());
    let mut session = match &args.assignment {
        Some(path) => {
            let assignment = assign::read(path, ExitStatus::WrongCall)?.without_secrets(&meter)?;
            let player = player_of(&assignment, args, host)?;
            let assignment = Arc::new(assignment);
            match &player {
                Some(player) if host.at_prompt && args.record.is_none() => {
                    homework::open(&assignment, player, (seed, args.seed.is_some()), host)?
                }
                _ => assignment.begin(player.as_ref(), seed, meter),
            }
        }
        None => {
            let mut session = Session::new(seed, rules, meter);
            session.header.player.clone_from(&args.player);
            session
        }
    };
    if let Some(path) = &args.record {
        session.record(path, host).map_err(|refusal| match refusal.cause().clone() {
            Cause::File(error) => {
                if_exists(*error, "pick another name, or go on with that game by `--resume`")
            }
            cause => cause.into(),
        })?;
    }
    Ok(session)
}

fn player_of(
    assignment: &Assignment,
    args: &PlayArgs,
    host: &mut ConsoleHost<'_>,
) -> Result<Option<Player>, Abort> {
    match &args.player {
        _ if assignment.assigns_seeds() && args.seed.is_some() => Err(wrong_call(
            "this assignment gives each player a seed",
            "leave out `--seed`, and give `--player NAME`",
        )),
        Some(name) => Ok(Some(Player::new(name)?)),
        None if host.at_prompt => {
            Ok(Some(prompt::ask_for_player(host).map_err(no_terminal)?.ok_or(Halt::Interrupted)?))
        }
        None if assignment.assigns_seeds() || args.record.is_some() => Err(wrong_call(
            "the assignment needs to know who is playing",
            "add `--player NAME`, with your school username",
        )),
        None => Ok(None),
    }
}

fn no_terminal(error: rustyline::error::ReadlineError) -> Abort {
    wrong_call(
        format!("the terminal cannot be used: {error}"),
        "give a script, or pipe the commands in",
    )
}

/// Answers piped input line by line, so that another program can hold a conversation.
fn converse(session: &mut Session, host: &mut ConsoleHost<'_>) -> Result<Ending, Abort> {
    let name = Path::new("<stdin>");
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::FileTooLarge => Abort::Errors(
            vec![Error::unplaced(FileFault::TooLarge(Limit::LineBytes).at(name))],
            ExitStatus::Failure,
        ),
        _ => FileFault::CannotRead(words::reason(&error)).at(name).into(),
    };
    host.console.flush();
    session.meter.poll()?;
    let lines = monitor::abruptly(|| Lines::new(io::stdin().lock(), Limit::LineBytes.max()));
    let mut lines = lines.map_err(unreadable)?;
    let (mut logical_lines, mut pending) = (LogicalLines::default(), Pending::new(Mode::Script));
    let (mut failed, mut lines_before) = (false, 0);
    loop {
        host.console.flush();
        session.meter.poll()?;
        let line = monitor::abruptly(|| lines.next_line()).map_err(unreadable)?;
        let mut whole_lines = Vec::new();
        if line.as_ref().is_none_or(|line| logical_lines.is_abandoned_by(&line.text)) {
            whole_lines.extend(logical_lines.finish());
        }
        if let Some(line) = &line {
            text::check_is_text(&line.text).map_err(|error| FileFault::NotText(error).at(name))?;
            whole_lines.extend(logical_lines.push(&line.text));
        }
        let mut ready: Vec<String> =
            whole_lines.iter().flat_map(|whole| pending.feed(whole)).collect();
        if line.is_none() {
            ready.push(pending.take());
        }
        for text in ready {
            let mut source = Source::new(name.to_string_lossy(), text);
            source.lines_before = lines_before;
            lines_before += source.text.matches('\n').count();
            let parsed = script_statements(&source.text);
            let ending = session.run(&Arc::new(source), parsed, host);
            failed |= ending.failed;
            if ending.early.is_some() {
                return Ok(Ending { failed, ..ending });
            }
        }
        if line.is_none() {
            return Ok(Ending { failed, early: None });
        }
    }
}

fn name_the_seed(session: &Session, args: &PlayArgs, console: &mut Console) {
    let (first, latest) = (session.header.seed.as_str(), session.state.seed.as_str());
    let is_one_word =
        first.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter));
    let flag = code(if is_one_word {
        format!("--seed {first}")
    } else {
        format!("--seed {}", Quoted(first))
    });
    let note = if first == latest && args.resume.is_none() {
        format!("{flag} gives these dice again.")
    } else {
        format!("The seed was {latest}.")
    };
    console.complain(|page| page.hang(Role::Faint.of("note: "), note));
}
