//! `vars`, `clear`, `resume` and `replay`, which the prompt has and the language does not.

use super::{Dialogue, Next, Screen};
use crate::interpreter::Variable;
use crate::language::table::PROMPT_WORDS;
use crate::language::{Lexeme, lexemes};
use crate::outcome::{Notice, Outcome};
use crate::render::words::{code, shortened};
use crate::render::{Role, Table, styled};
use crate::text::typography::{as_typed, without_invisible};

const LONGEST_VALUE: usize = 60;

/// One of these words, and what follows it.
fn own_word(line: &str) -> Option<(String, String)> {
    let tokens = lexemes(line).take_while(|(lexeme, _)| *lexeme != Lexeme::Comment);
    let line: String = tokens.flat_map(|(_, token)| token.chars()).map(as_typed).collect();
    let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    let is_a_file = !rest.trim_start().starts_with(['=', '+', '*', '%', '(', '['])
        && !rest.contains(" =")
        && !rest.starts_with("-=");
    Some((word.to_lowercase(), rest.trim().to_owned()))
        .filter(|(word, _)| is_a_file && PROMPT_WORDS.contains(&&**word))
}

/// A pasted seed may bring invisible characters along, which would give other dice.
pub(super) fn with_plain_seeds(line: String) -> String {
    if line.is_ascii() {
        return line;
    }
    let tokens: Vec<(Lexeme, &str)> = lexemes(&line).collect();
    let statement = |tokens: &[(Lexeme, &str)]| {
        let typed: String = tokens.iter().map(|(_, token)| *token).collect();
        let plain = without_invisible(&typed);
        let is_seed = |(lexeme, word): (Lexeme, &str)| {
            lexeme == Lexeme::Command && word.eq_ignore_ascii_case("seed")
        };
        if plain != typed && lexemes(&plain).any(is_seed) { plain } else { typed }
    };
    tokens.split_inclusive(|(lexeme, _)| *lexeme == Lexeme::Separator).map(statement).collect()
}

pub(super) fn file_in(words: &str) -> Option<&str> {
    Some(words.trim().trim_matches(['"', '\''])).filter(|file| !file.is_empty())
}

fn row_for(variable: &Variable) -> [String; 2] {
    let name = variable.name.as_str().to_owned();
    match (&variable.parameters, variable.class.as_str()) {
        (Some(parameters), _) => {
            [format!("{name}({})", parameters.join(", ")), "a function".into()]
        }
        (_, "type") => [name, "a class".into()],
        (_, "module") => [name, "a module".into()],
        _ => [name, shortened(&variable.summary, LONGEST_VALUE)],
    }
}

impl Dialogue {
    /// `None` if the line is the language's. A user's variable of the same name wins.
    pub(super) fn own_command(&mut self, line: &str, screen: &mut dyn Screen) -> Option<Next> {
        let (word, rest) = own_word(line).filter(|(word, _)| !self.session.has_variable(word))?;
        let mut succeeded = true;
        match &*word {
            "vars" if rest.is_empty() => self.list_names(screen),
            "clear" if rest.is_empty() => screen.notice(Notice::ClearScreen),
            "resume" => succeeded = self.resume(file_in(&rest), screen).is_some(),
            "replay" => succeeded = self.replay(&rest, screen).is_some(),
            _ => return None,
        }
        Some(if succeeded { Next::GoOn } else { Next::Failed })
    }

    fn list_names(&self, screen: &mut dyn Screen) {
        let rows: Vec<[String; 2]> = self.session.variables().iter().map(row_for).collect();
        screen.remark(&mut |page| {
            if rows.is_empty() {
                return page
                    .say("You have no variables or functions yet. `goal = 50` makes a variable.");
            }
            let mut table = Table::new(&["", ""]);
            rows.iter().for_each(|[name, value]| table.row(styled![Role::Command.of(name), value]));
            table.draw(page);
        });
    }

    /// Points out a variable that `decode` or `encode` took as its message.
    pub(super) fn take_note(
        &self,
        typed: &str,
        outcome: Option<&Outcome>,
        screen: &mut dyn Screen,
    ) {
        match outcome {
            Some(outcome @ (Outcome::Decode(cipher) | Outcome::Encode(cipher))) => {
                self.point_to_function(outcome.kind().word(), &cipher.typed, screen)
            }
            Some(Outcome::Error(_)) => {
                let tokens = lexemes(typed).map(|(_, token)| token);
                let words: Vec<&str> = tokens.filter(|token| !token.trim().is_empty()).collect();
                if let [word @ ("decode" | "encode"), message] = words[..] {
                    self.point_to_function(word, message, screen);
                }
            }
            _ => {}
        }
    }

    fn point_to_function(&self, word: &str, message: &str, screen: &mut dyn Screen) {
        let name = message.trim_matches(['(', ')', ' ']);
        if self.session.has_variable(name) {
            screen.hint(&format!(
                "`{word}` takes what follows as it is typed. For the variable, write {}.",
                code(format_args!("print {word}({name})"))
            ));
        }
    }
}
