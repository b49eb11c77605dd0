//! What Tab offers, and the hint after a command's word. Both come from the command table.

use crate::interpreter::BUILT_INS;
use crate::language::table::{self, COMMANDS, Offer};
use crate::language::{Kind, Subject, Variable};
use crate::puzzles::sheet;
use crate::render::Role;
use crate::session::Session;

/// The words that depend on the session.
#[derive(Default)]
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
                .chain(Variable::WORDS.iter().copied())
                .map(str::to_owned)
                .collect(),
            functions: session
                .functions()
                .map(|(name, _)| name.as_str())
                .chain(BUILT_INS.iter().map(|function| function.name))
                .map(|name| format!("{name}("))
                .collect(),
            prizes: prizes.collect(),
            facts: session
                .last_facts()
                .facts()
                .iter()
                .map(|(fact, _)| format!("last.{fact}"))
                .collect(),
        }
    }
}

pub struct Offers {
    /// Where the word that is being completed starts.
    pub start: usize,
    pub words: Vec<String>,
    pub wants_files: bool,
}

/// The statement that the cursor is in, without a leading `expect error`.
fn current_statement(line: &str) -> &str {
    let statement = line.rsplit([';', '\n']).next().unwrap_or(line).trim_start();
    statement.strip_prefix("expect error ").unwrap_or(statement).trim_start()
}

/// `line` is what stands before the cursor.
pub fn offers(line: &str, vocabulary: &Vocabulary) -> Offers {
    let statement = current_statement(line);
    let before =
        line.trim_end_matches(|last: char| last.is_alphanumeric() || matches!(last, '_' | '.'));
    let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<String>>();
    let names = || match &line[before.len()..] {
        typed if typed.contains('.') => vocabulary.facts.clone(),
        _ if before.ends_with("count(") => owned(Kind::WORDS),
        "" => vocabulary.variables.clone(),
        _ => [vocabulary.variables.clone(), vocabulary.functions.clone()].concat(),
    };
    let (mut start, mut wants_files) = (before.len(), false);
    let command = statement.split_once(' ').map(|(word, rest)| (table::find(word), rest));
    let mut words = match command {
        None if statement.len() == line.len() - before.len() => {
            let commands =
                COMMANDS.iter().map(|spec| format!("{} ", spec.word)).chain(["sword".to_owned()]);
            let commands: Vec<String> =
                commands.filter(|word| word.starts_with(&statement.to_lowercase())).collect();
            if commands.is_empty() { names() } else { commands }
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
            wants_files = matches!(spec.offers, Offer::Files | Offer::Sheets);
            match spec.offers {
                Offer::Nothing => fixed,
                Offer::Variables => [fixed, names()].concat(),
                Offer::Files => Vec::new(),
                Offer::Sheets => owned(&sheet::BUILT_IN.map(|(problem, _)| problem)),
                Offer::Commands => COMMANDS
                    .iter()
                    .map(|spec| spec.word)
                    .chain(BUILT_INS.iter().map(|function| function.name))
                    .chain(["expressions", "functions"])
                    .map(str::to_owned)
                    .collect(),
                Offer::Subjects => owned(Subject::WORDS),
                Offer::Prizes => {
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
    Offers { start, words, wants_files }
}

/// The editor escapes a path as a shell would; the language puts it in quotes instead.
pub fn file_argument(path: &str, already_quoted: bool) -> String {
    let path =
        if std::path::MAIN_SEPARATOR == '/' { path.replace('\\', "") } else { path.to_owned() };
    match path.contains([' ', ';', '#']) && !already_quoted && !path.starts_with('"') {
        true if path.ends_with(std::path::MAIN_SEPARATOR) => format!("\"{path}"),
        true => format!("\"{path}\""),
        false => path,
    }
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
        let offers = offers(line, &vocabulary);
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
    fn hints_show_what_is_still_to_come() {
        assert_eq!(usage("weight").as_deref(), Some(" FEET [INCHES]"));
        assert_eq!(usage("weight 5 ").as_deref(), Some("[INCHES]"));
        assert_eq!(usage("simulate 100 ").as_deref(), Some("bank when CONDITION"));
        assert_eq!([usage("roll"), usage("bank "), usage("nonsense ")], [None, None, None]);
    }
}
