//! What Tab offers, and the hint after a command's word.

pub use super::vocabulary::Vocabulary;
use super::vocabulary::owned;
use crate::language::table::{self, COMMANDS, Completion};
use crate::language::{Lexeme, Subject, lexemes};
use crate::puzzles::sheet;
use crate::render::built_ins::{MODULES, names_in};
use crate::render::help;
use crate::render::words::file_name;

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

/// Where the name that ends a line starts, with any dots in it.
fn start_of_name(line: &str) -> usize {
    let (mut start, mut end) = (0, 0);
    for (lexeme, token) in lexemes(line) {
        end += token.len();
        if !matches!(lexeme, Lexeme::Command | Lexeme::Keyword | Lexeme::Name) && token != "." {
            start = end;
        }
    }
    start
}

/// What may follow the start of an `import`, if it is one.
fn importable(statement: &str) -> Option<Vec<String>> {
    match statement.split_whitespace().collect::<Vec<&str>>()[..] {
        ["import", ..] | ["from"] => Some(owned(&MODULES)),
        ["from", _] if !statement.ends_with(' ') => Some(owned(&MODULES)),
        ["from", module, "import", ..] => Some(names_in(module)),
        ["from", ..] => Some(owned(&["import "])),
        _ => None,
    }
}

/// The words in a command's forms that are typed as they stand, and are not in `rest` yet.
fn fixed_words(spec: &table::Spec, rest: &str) -> Vec<String> {
    let words = spec.forms.iter().flat_map(|(form, _)| form.split([' ', '[', ']']).skip(1));
    words
        .filter(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()))
        .map(|word| format!("{word} "))
        .filter(|word| !rest.contains(word))
        .collect()
}

/// The words that begin as typed. Letter case counts only if some word has it so.
fn beginning_with(typed: &str, mut words: Vec<String>) -> Vec<String> {
    if words.iter().any(|word| word.starts_with(typed)) {
        words.retain(|word| word.starts_with(typed));
    } else {
        words.retain(|word| word.to_lowercase().starts_with(&typed.to_lowercase()));
    }
    words.sort();
    words.dedup();
    words
}

/// `line` is what stands before the cursor. `list` gives a folder's entries, with `/` after a folder.
pub fn offers(
    line: &str,
    vocabulary: &Vocabulary,
    list: impl FnOnce(&str) -> Vec<String>,
) -> Offers {
    let statement = current_statement(line);
    let mut start = start_of_name(line);
    let (before, name) = line.split_at(start);
    let names = || vocabulary.names_for(before, name);
    let mut file = None;
    let file_start = |rest: &str| Some(line.len() - rest.trim_start().len());
    let command = statement.split_once(' ').map(|(word, rest)| (word, table::find(word), rest));
    let words = match command {
        None if statement == name => {
            let commands = COMMANDS.iter().map(|spec| spec.word);
            let all = commands.chain(table::PROMPT_WORDS).chain(["sword"]);
            let mut words: Vec<String> = all.map(|word| format!("{word} ")).collect();
            words.retain(|word| word.starts_with(&name.to_lowercase()));
            if words.is_empty() {
                names()
            } else if name.is_empty() {
                words
            } else {
                [words, vocabulary.own_names()].concat()
            }
        }
        Some(_) if let Some(words) = importable(statement) => words,
        Some((word, None, rest)) if ["resume", "replay"].contains(&&*word.to_lowercase()) => {
            file = file_start(rest);
            Vec::new()
        }
        None if before.eq_ignore_ascii_case("help(") => [help::topics(), names()].concat(),
        None | Some((_, None, _)) => names(),
        Some((_, Some(spec), rest)) => match spec.offers {
            // After `weight = `, the command's word is a variable.
            _ if rest.trim_start().starts_with('=') && !spec.takes_any_text() => names(),
            Completion::Nothing => fixed_words(spec, rest),
            Completion::Variables => [fixed_words(spec, rest), names()].concat(),
            Completion::Files => {
                file = file_start(rest);
                Vec::new()
            }
            Completion::Sheets => {
                file = file_start(rest);
                owned(&sheet::BUILT_IN.map(|(problem, _)| problem))
            }
            Completion::Commands if name.contains('.') => {
                names().iter().map(|name| name.trim_end_matches('(').to_owned()).collect()
            }
            Completion::Commands => {
                COMMANDS.iter().map(|spec| spec.word.to_owned()).chain(help::topics()).collect()
            }
            Completion::Subjects => owned(Subject::WORDS),
            Completion::Prizes => {
                let prize =
                    rest.trim_start_matches(|first: char| first.is_ascii_digit() || first == ' ');
                start = line.len() - prize.len();
                vocabulary.prizes.clone()
            }
        },
    };
    let words = beginning_with(&line[start..], words);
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
        let mut session = crate::testing::session(1);
        let script = "goal = 5; word = 'a'; myList = []; import math as m; roll 3 4\n\
                      class Dog:\n  def bark(self): pass\nrex = Dog()\nrex.age = 3";
        crate::testing::run(&mut session, script);
        let vocabulary = Vocabulary::of(&session);
        let offers = offers(line, &vocabulary, |_| owned(&["my game.fair", "my games/", "other"]));
        offers.words.iter().map(|word| format!("{}{word}", &line[..offers.start])).collect()
    }

    #[test]
    fn tab_offers_what_fits_the_place() {
        assert_eq!(offered("roll; BA"), ["roll; bank "]);
        assert_eq!(offered("roll un"), ["roll until "]);
        assert_eq!(offered("roll until points >= go"), ["roll until points >= goal"]);
        assert_eq!(offered("buy 2 teddy b"), ["buy 2 teddy bear"]);
        assert_eq!(offered("attack b"), ["attack boomerang "]);
        assert_eq!(offered("print last.su"), ["print last.sum"]);
        assert_eq!(offered("expect count(ba"), ["expect count(bank"]);
    }

    #[test]
    fn tab_offers_methods_attributes_and_modules() {
        for (typed, whole) in [
            ("word.up", "word.upper("),
            ("print \"a\".up", "print \"a\".upper("),
            ("word.strip().upp", "word.strip().upper("),
            ("myList.ap", "myList.append("),
            ("print myl", "print myList"),
            ("math.sq", "math.sqrt("),
            ("x = m.flo", "x = m.floor("),
            ("rex.b", "rex.bark("),
            ("rex.a", "rex.age"),
            ("import ra", "import random"),
            ("from math import sq", "from math import sqrt"),
            ("help math.flo", "help math.floor"),
            ("x = sort", "x = sorted("),
            ("except ValueE", "except ValueError"),
        ] {
            assert_eq!(offered(typed), [whole]);
        }
        assert!(offered("goal.up").is_empty());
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
