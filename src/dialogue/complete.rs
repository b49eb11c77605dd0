//! What Tab offers, and the hint after a command's word. Both come from the command table.

use crate::interpreter::built_ins;
use crate::language::table::{self, COMMANDS, Completion};
use crate::language::{Kind, Lexeme, SessionVariable, Subject, lexemes};

use crate::puzzles::sheet;
use crate::render::Role;
use crate::render::words::file_name;
use crate::session::Session;

/// The words that depend on the session.
#[derive(Default, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Vocabulary {
    variables: Vec<String>,
    functions: Vec<String>,
    prizes: Vec<String>,
    facts: Vec<String>,
}

impl Vocabulary {
    pub fn of(session: &Session) -> Self {
        let prizes = session
            .state
            .game
            .rules
            .prizes
            .iter()
            .map(|prize| Role::Plain.of(&prize.name).text().to_lowercase());
        Self {
            variables: session
                .variables()
                .map(|(name, _)| name.as_str())
                .chain(SessionVariable::WORDS.iter().copied())
                .map(str::to_owned)
                .collect(),
            functions: session
                .functions()
                .map(|(name, _)| name.as_str())
                .chain(
                    built_ins().map(|function| function.name()).filter(|name| !name.contains('.')),
                )
                .map(|name| format!("{name}("))
                .collect(),
            prizes: prizes.collect(),
            facts: session
                .latest_kind()
                .into_iter()
                .flat_map(Kind::facts)
                .map(|fact| format!("last.{fact}"))
                .collect(),
        }
    }
}

pub struct Offers {
    /// Where the word that is being completed starts.
    pub start: usize,
    pub words: Vec<String>,
    /// Whether the words name files, so that their quotes are no part of the names.
    pub are_files: bool,
}

/// The statement that the cursor is in, without any `quiet` or `expect error` before it.
fn current_statement(line: &str) -> &str {
    let (mut start, mut end) = (0, 0);
    for (lexeme, token) in lexemes(line) {
        let is_wrapper = ["quiet ", "expect error "]
            .iter()
            .any(|wrapper| line[start..end].trim_start().eq_ignore_ascii_case(wrapper));
        start = if is_wrapper { end } else { start };
        end += token.len();
        start = if lexeme == Lexeme::Separator { end } else { start };
    }
    line[start..].trim_start()
}

/// `line` is what stands before the cursor. `list` gives a folder's entries, with `/` after a folder.
pub fn offers(
    line: &str,
    vocabulary: &Vocabulary,
    list: impl FnOnce(&str) -> Vec<String>,
) -> Offers {
    let statement = current_statement(line);
    let tokens: Vec<(Lexeme, &str)> = lexemes(line).collect();
    let is_part_of_a_name = |(lexeme, token): &&(Lexeme, &str)| {
        matches!(lexeme, Lexeme::Command | Lexeme::Keyword | Lexeme::Name) || *token == "."
    };
    let before = &line[..line.len()
        - tokens
            .iter()
            .rev()
            .take_while(is_part_of_a_name)
            .map(|(_, token)| token.len())
            .sum::<usize>()];
    let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<String>>();
    let names = || match &line[before.len()..] {
        typed if typed.contains('.') => vocabulary.facts.clone(),
        _ if before.ends_with("count(") => owned(Kind::WORDS),
        "" => vocabulary.variables.clone(),
        _ => [vocabulary.variables.clone(), vocabulary.functions.clone()].concat(),
    };
    let (mut start, mut file) = (before.len(), None);
    let file_start = |rest: &str| Some(line.len() - rest.trim_start().len());
    let command = statement.split_once(' ').map(|(word, rest)| (table::find(word), rest));
    let mut words = match command {
        None if statement.len() == line.len() - before.len() => {
            let commands = COMMANDS
                .iter()
                .map(|spec| format!("{} ", spec.word))
                .chain(table::PROMPT_WORDS.iter().chain(&["sword"]).map(|word| format!("{word} ")));
            let commands: Vec<String> =
                commands.filter(|word| word.starts_with(&statement.to_lowercase())).collect();
            if commands.is_empty() { names() } else { commands }
        }
        Some((None, rest))
            if ["resume ", "replay "]
                .iter()
                .any(|word| statement.to_lowercase().starts_with(word)) =>
        {
            file = file_start(rest);
            Vec::new()
        }
        None | Some((None, _)) => names(),
        Some((Some(spec), rest)) => {
            let fixed = spec.forms.iter().flat_map(|(form, _)| form.split([' ', '[', ']']).skip(1));
            let mut fixed: Vec<String> = fixed
                .filter(|word| {
                    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase())
                })
                .map(|word| format!("{word} "))
                .collect();
            fixed.retain(|word| !rest.contains(word));
            file = file_start(rest)
                .filter(|_| matches!(spec.offers, Completion::Files | Completion::Sheets));
            match spec.offers {
                Completion::Nothing => fixed,
                Completion::Variables => [fixed, names()].concat(),
                Completion::Files => Vec::new(),
                Completion::Sheets => owned(&sheet::BUILT_IN.map(|(problem, _)| problem)),
                Completion::Commands => COMMANDS
                    .iter()
                    .map(|spec| spec.word)
                    .chain(built_ins().filter_map(|function| function.name().rsplit('.').next()))
                    .chain(["expressions", "functions", "methods"])
                    .map(str::to_owned)
                    .collect(),
                Completion::Subjects => owned(Subject::WORDS),
                Completion::Prizes => {
                    start = line.len()
                        - rest
                            .trim_start_matches(|first: char| {
                                first.is_ascii_digit() || first == ' '
                            })
                            .len();
                    vocabulary.prizes.clone()
                }
            }
        }
    };
    let typed = line[start..].to_lowercase();
    words.retain(|word| word.starts_with(&typed));
    words.sort();
    words.dedup();
    match file.filter(|_| words.is_empty()) {
        Some(start) => {
            Offers { start, words: file_arguments(&line[start..], list), are_files: true }
        }
        None => Offers { start, words, are_files: false },
    }
}

/// Completes what is typed of a file's name, which may begin with a quote.
fn file_arguments(typed: &str, list: impl FnOnce(&str) -> Vec<String>) -> Vec<String> {
    let path = typed.trim_matches(['"', '\'']);
    let (folder, begun) = path.split_at(path.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let is_offered = |name: &String| {
        name.starts_with(begun)
            && (!name.starts_with('.') || !begun.is_empty())
            && !name.contains(char::is_control)
    };
    let mut paths: Vec<String> =
        list(folder).into_iter().filter(is_offered).map(|name| format!("{folder}{name}")).collect();
    paths.sort();
    // All get a quote if one needs it, so that what they share can be filled in.
    if path.len() < typed.len() || paths.iter().any(|path| file_name(path) != *path) {
        let quote = if paths.iter().any(|path| path.contains('"')) { "'" } else { "\"" };
        paths.iter_mut().for_each(|path| {
            *path = format!("{quote}{path}{}", if path.ends_with('/') { "" } else { quote })
        });
    }
    paths
}

/// The rest of the form that is being typed, such as ` FEET [INCHES]` after `weight`.
pub fn usage(line: &str) -> Option<String> {
    let statement = current_statement(line).to_lowercase();
    let typed: Vec<&str> = statement.split_whitespace().collect();
    let spec = table::find(typed.first()?)?;
    let rest_of = |form: &'static str| {
        let words: Vec<&str> = form.split(' ').collect();
        let is_argument = |word: &str| word.contains(char::is_uppercase);
        let fits = typed
            .iter()
            .zip(&words)
            .skip(1)
            .all(|(typed, word)| typed == word || is_argument(word));
        let open_ended = words
            .iter()
            .take(typed.len())
            .any(|word| ["CONDITION", "VALUE,", "FACE"].contains(word));
        let rest = words.get(typed.len()..).filter(|_| fits && !open_ended)?.join(" ");
        // A command that is complete as it stands gets a hint only once a blank asks for more.
        (!rest.is_empty() || !statement.ends_with(' ')).then_some(rest)
    };
    let rests: Vec<String> = spec.forms.iter().filter_map(|(form, _)| rest_of(form)).collect();
    if rests.is_empty() || rests.iter().any(String::is_empty) {
        return None;
    }
    let shown = if typed.len() == 1 { rests.join(" | ") } else { rests[0].clone() };
    Some(format!("{}{shown}", if statement.ends_with(' ') { "" } else { " " }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(line: &str) -> Vec<String> {
        let words = |list: &[&str]| list.iter().map(|word| word.to_string()).collect();
        let vocabulary = Vocabulary {
            variables: words(&["goal", "points"]),
            functions: words(&["range("]),
            prizes: words(&["teddy bear"]),
            facts: words(&["last.sum"]),
        };
        let offers = offers(line, &vocabulary, |_| words(&["my game.fair", "my games/", "other"]));
        offers.words.iter().map(|word| format!("{}{word}", &line[..offers.start])).collect()
    }

    #[test]
    fn tab_offers_what_fits_the_place() {
        assert_eq!(offered("roll; BA"), ["roll; bank "]);
        assert_eq!(offered("roll u"), ["roll until "]);
        assert_eq!(offered("roll until points >= g"), ["roll until points >= goal"]);
        assert_eq!(offered("buy 2 teddy b"), ["buy 2 teddy bear"]);
        assert_eq!(offered("attack b"), ["attack boomerang "]);
        assert_eq!(offered("print last.s"), ["print last.sum"]);
        assert_eq!(offered("expect count(ba"), ["expect count(bank"]);
    }

    #[test]
    fn a_path_with_a_space_is_completed_in_quotes() {
        assert_eq!(offered("source my"), ["source \"my game.fair\"", "source \"my games/"]);
        assert_eq!(offered("source \"my games/o"), ["source \"my games/other\""]);
        assert_eq!(offered("source ~/o"), ["source ~/other"]);
        assert_eq!(
            offered("print \"a;b\"; quiet source my game."),
            ["print \"a;b\"; quiet source \"my game.fair\""]
        );
    }

    #[test]
    fn hints_show_what_is_still_to_come() {
        assert_eq!(usage("weight").as_deref(), Some(" FEET [INCHES]"));
        assert_eq!(usage("weight 5 ").as_deref(), Some("[INCHES]"));
        assert_eq!(usage("simulate 100 ").as_deref(), Some("bank when CONDITION"));
        assert_eq!([usage("roll"), usage("bank "), usage("nonsense ")], [None, None, None]);
    }
}
