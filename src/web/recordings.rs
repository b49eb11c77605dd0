//! The page keeps play and code apart. A recording that leaves it holds both, and one that comes is split.

use serde_json::Value as Json;

use super::files::{self, SCRIPT};
use super::keeping::id_of_homework;
use super::protocol::{CodeFile, Elsewhere};
use crate::homework::{Player, definition_in, of_copy};
use crate::language::{Declaration, Name, statements};
use crate::replay::parse_line;
use crate::session::recording::{Code, Header, VERSION};
use crate::session::{Library, Session};
use crate::text::{self, Source, json_line};

/// For the functions that a recording has as `def` lines, and in no file.
const RECORDED: &str = "recorded.fair";

/// The `kind` and `input` of a line after the first.
fn entry_in(line: &str) -> Option<(String, String)> {
    let facts = parse_line(line.trim()).ok()?;
    let text = |key| facts.get(key).and_then(Json::as_str).map(str::to_owned);
    text("kind").zip(text("input"))
}

fn declaration_in(line: &str) -> Option<Declaration> {
    let (kind, input) = entry_in(line)?;
    if matches!(&*kind, "def" | "import") { Declaration::read(&input) } else { None }
}

/// Whether there is neither play nor code of the student's own.
pub fn is_empty(recording: &str, code: &[CodeFile]) -> bool {
    let is_untouched = |file: &CodeFile| file.edited == 0 || file.text.trim().is_empty();
    recording.lines().nth(1).is_none() && code.iter().all(is_untouched)
}

/// What is handed in, unless it would be empty. The files come last, as they do for the page's judge.
pub fn with_files(recording: &str, code: &[CodeFile]) -> Option<String> {
    if is_empty(recording, code) {
        return None;
    }
    let files = files::oldest_first(code);
    let (header, play) = recording.split_once('\n')?;
    let mut header = parse_line(header).ok()?;
    if !files.is_empty() {
        // Version 1 has no files.
        header.insert("version".into(), VERSION.into());
    }
    let mut text = json_line(&Json::Object(header)) + play;
    for file in files {
        text += &json_line(&Code::File(file).line());
    }
    Some(text)
}

/// A recording that was found consistent, and the session that its replay gave.
pub fn opened(bytes: &[u8], session: &Session) -> Elsewhere {
    let whole = text::decode_anything(bytes);
    let is_a_file = |line: &str| entry_in(line).is_some_and(|(kind, _)| kind == "file");
    let play = whole.lines().filter(|line| !is_a_file(line));
    let assignment = session.header.assignment.as_ref();
    let assignment = assignment.and_then(|text| of_copy(text, &session.meter).ok());
    Elsewhere::Recording {
        text: play.flat_map(|line| [line, "\n"]).collect(),
        files: files_in(&session.library),
        id: assignment
            .zip(Player::of(&session.header))
            .map(|(set, who)| id_of_homework(&set, &who)),
    }
}

/// The editor's files come after all that was typed. So a typed function that no later file defines
/// needs a file too, at its own place in the order.
fn files_in(library: &Library) -> Vec<CodeFile> {
    let mut files: Vec<(u64, String, String)> = library
        .files()
        .map(|file| (file.revision, file.code.name.clone(), file.code.text.clone()))
        .collect();
    let mut typed = Library::default();
    let mut latest = None;
    for name in library.functions().into_iter().map(Name::new) {
        let Some(function) = library.function(&name) else { continue };
        let is_replaced = library.files().any(|file| {
            file.revision > function.revision && definition_in(&file.code.text, &name) == Some(true)
        });
        if !is_replaced {
            library.with_helpers(function).into_iter().for_each(|part| typed.add(part.clone()));
            latest = latest.max(Some(function.revision));
        }
    }
    if let Some(revision) = latest {
        let is_free = |name: &String| files.iter().all(|(_, taken, _)| taken != name);
        let numbered = (2..).map(|number| RECORDED.replace('.', &format!("_{number}.")));
        let name = [RECORDED.to_owned()].into_iter().chain(numbered).find(is_free);
        files.push((revision, name.unwrap_or_default(), typed.text() + "\n"));
    }
    files.sort();
    let file = |((_, name, text), edited): ((u64, String, String), u32)| CodeFile {
        name,
        text: files::with_plain_line_ends(&text),
        edited,
    };
    files.into_iter().zip(1..).map(file).collect()
}

/// Before version 3, saved work had one text of code, and was marked by the `def` lines of its
/// recording. Where the two differ, those lines become a later file, and so keep their marks.
pub fn files_of_old_work(recording: &str, code: &str) -> Vec<CodeFile> {
    let mut recorded = Library::default();
    recording.lines().filter_map(declaration_in).for_each(|found| recorded.add(found));
    let script = Source::new(SCRIPT, code);
    let mut written = Library::default();
    for statement in statements(&script).unwrap_or_default() {
        if let Some(declaration) = Declaration::read(script.slice(statement.span).trim_end()) {
            written.add(declaration);
        }
    }
    let mut texts = Vec::new();
    if !code.trim().is_empty() {
        texts.push(code.to_owned());
    }
    if recorded.declarations().into_iter().any(|declaration| !written.holds(declaration)) {
        texts.push(recorded.text() + "\n");
    }
    let file = |((name, text), edited): ((&str, String), u32)| CodeFile {
        name: name.to_owned(),
        text,
        edited,
    };
    [SCRIPT, RECORDED].into_iter().zip(texts).zip(1..).map(file).collect()
}

pub fn effect_of_renaming(session: &Session, has_own_dice: bool) -> String {
    let player = session.header.player.as_deref().unwrap_or_default();
    match (session.commands() == Ok(0), has_own_dice) {
        (true, _) => "Your code comes along to the new username.".into(),
        (false, false) => "Your code and your games come along to the new username.".into(),
        (false, true) => format!(
            "Your code comes along to the new username. Each username has its own dice, so what you played as {player} stays in My work, and has to be played again."
        ),
    }
}

/// The same homework under another username. Play on the old one's dice would not count, and stays behind.
pub fn renamed(
    session: &Session,
    recording: &str,
    code: &[CodeFile],
    player: &str,
) -> Option<Elsewhere> {
    let assignment = of_copy(session.header.assignment.as_ref()?, &session.meter).ok()?;
    let player = Player::new(player).ok()?;
    let own_seed = assignment.seed_for(&player);
    let comes_along = |line: &&str| own_seed.is_none() || declaration_in(line).is_some();
    let play = recording.lines().skip(1).filter(comes_along);
    let play: String = play.flat_map(|line| [line, "\n"]).collect();
    let mut note = format!("You are now {}, and your code has come along.", player.as_str());
    if own_seed.is_some() && session.commands() != Ok(0) {
        note += " What you played on the other dice is in My work.";
    }
    let header = Header {
        seed: own_seed.unwrap_or_else(|| session.header.seed.clone()),
        player: Some(player.as_str().to_owned()),
        ..session.header.clone()
    };
    Some(Elsewhere::Renamed {
        text: json_line(&header.line()) + &play,
        files: code.iter().filter(|file| file.edited > 0).cloned().collect(),
        id: id_of_homework(&assignment, &player),
        note,
    })
}
