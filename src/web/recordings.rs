//! The page keeps play and code apart. A recording that leaves it holds both, and one that comes is split.

use std::sync::Arc;

use serde_json::Value as Json;

use super::files::{self, SCRIPT};
use super::keeping::id_of_homework;
use super::protocol::{CodeFile, Elsewhere};
use crate::homework::{Player, definition_in, of_copy};
use crate::language::{Declaration, Name, StatementKind, statements};
use crate::replay::parse_line;
use crate::session::recording::{Code, Header, VERSION};
use crate::session::{Library, Revised, Session};
use crate::text::{self, Source, json_line};

/// Names the file for the functions that a recording has only as `def` lines.
const RECORDED: &str = "recorded";

/// The code that a line after the first holds, if any.
fn code_in(line: &str) -> Option<Code> {
    let facts = parse_line(line.trim()).ok()?;
    let text = |key| facts.get(key).and_then(Json::as_str);
    match text("kind")? {
        "def" | "import" => Declaration::read(text("input")?).map(Code::Typed),
        "file" => Some(Code::File(Arc::new(Source::new(text("name")?, text("input")?)))),
        _ => None,
    }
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
    let play = whole.lines().filter(|line| !matches!(code_in(line), Some(Code::File(_))));
    let assignment = session.header.assignment.as_ref();
    let assignment = assignment.and_then(|text| of_copy(text, &session.meter).ok());
    Elsewhere::Recording {
        text: play.flat_map(|line| [line, "\n"]).collect(),
        files: edited_in_order(files_in(&session.library)),
        id: assignment
            .zip(Player::of(&session.header))
            .map(|(set, who)| id_of_homework(&set, &who)),
    }
}

fn edited_in_order(files: impl IntoIterator<Item = Source>) -> Vec<CodeFile> {
    let file = |(Source { name, text, .. }, edited)| CodeFile {
        name,
        text: files::with_plain_line_ends(&text),
        edited,
    };
    files.into_iter().zip(1..).map(file).collect()
}

/// A recording's code as files, oldest first.
fn files_in(library: &Library) -> Vec<Source> {
    let mut files: Vec<(u64, Source)> = Vec::new();
    for Revised { revision, code } in library.files() {
        files.push((*revision, Source::new(&*code.name, &*code.text)));
    }
    if let Some((revision, text)) = typed_functions(library) {
        let mut name = format!("{RECORDED}.fair");
        let mut number = 1;
        while files.iter().any(|(_, file)| file.name == name) {
            number += 1;
            name = format!("{RECORDED}_{number}.fair");
        }
        files.push((revision, Source::new(name, text)));
    }
    files.sort_by_key(|(revision, _)| *revision);
    files.into_iter().map(|(_, file)| file).collect()
}

/// The editor's files count as later than all that was typed. So the typed functions that no later
/// file defines need a file too. This gives its revision and its text.
fn typed_functions(library: &Library) -> Option<(u64, String)> {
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
    Some((latest?, typed.text() + "\n"))
}

/// Before version 4, saved work had one text of code, and was marked by the code in its recording.
/// Where the two differ, that code becomes later files, and so keeps its marks.
pub fn files_of_old_work(recording: &str, code: &str) -> Vec<CodeFile> {
    let mut recorded = Library::default();
    for found in recording.lines().filter_map(code_in) {
        match found {
            Code::Typed(declaration) => recorded.add(declaration),
            Code::File(file) => recorded.set_file(&file),
        }
    }
    let script = Source::new(SCRIPT, code);
    let mut written = Library::default();
    for statement in statements(&script).unwrap_or_default() {
        let whole = match &statement.kind {
            StatementKind::Def(function) => function.text,
            StatementKind::Class(class) => class.text,
            _ => statement.span,
        };
        if let Some(declaration) = Declaration::read(script.slice(whole)) {
            written.add(declaration);
        }
    }
    let has_it_all = recorded.files().next().is_none()
        && recorded.declarations().into_iter().all(|declaration| written.holds(declaration));
    let mut files = if has_it_all { Vec::new() } else { files_in(&recorded) };
    if !code.trim().is_empty() {
        files.insert(0, script);
    }
    edited_in_order(files)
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
    let comes_along = |line: &&str| own_seed.is_none() || code_in(line).is_some();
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
