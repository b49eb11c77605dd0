//! Whole programs, made from a seed by the rules of `grammar.txt`.

use std::collections::HashMap;

use rand_mt::Mt64;

const GRAMMAR: &str = include_str!("../../data/python/generated/grammar.txt");
const DEPTH: u32 = 7;

pub struct Generator {
    /// The forms that each letter stands for.
    rules: HashMap<char, Vec<String>>,
}

/// The choices that make one program.
struct Choices {
    random: Mt64,
    /// What lets a function set the program's variables.
    declaration: &'static str,
}

impl Choices {
    fn below(&mut self, count: usize) -> usize {
        (self.random.next_u64() % count as u64) as usize
    }
}

fn indented(text: &str, blanks: usize) -> String {
    text.replace('\n', &format!("\n{}", " ".repeat(blanks)))
}

impl Generator {
    pub fn new() -> Self {
        let (mut rules, mut letter) = (HashMap::<char, Vec<String>>::new(), '#');
        for line in GRAMMAR.lines().filter(|line| !line.is_empty()) {
            let forms = rules.entry(letter).or_default();
            if let Some(several) = line.strip_prefix("| ") {
                forms.extend(several.split(" ; ").map(str::to_owned));
            } else if let Some(first) = line.strip_prefix("- ") {
                forms.push(first.to_owned());
            } else if let Some(further) = line.strip_prefix("  ") {
                *forms.last_mut().unwrap() += &format!("\n{further}");
            } else {
                letter = line.chars().next().unwrap();
            }
        }
        Self { rules }
    }

    /// Every other program stands inside a function, so that its variables are not global.
    pub fn program(&self, seed: u64) -> String {
        let is_global = seed.is_multiple_of(2);
        let declaration = if is_global { "global" } else { "nonlocal" };
        let body = self.expand('P', DEPTH, &mut Choices { random: Mt64::new(seed), declaration });
        if is_global {
            format!("\nbegin()\n{body}\n")
        } else {
            format!("\nbegin()\ndef main():\n    {}\nmain()\n", indented(&body, 4))
        }
    }

    fn expand(&self, letter: char, depth: u32, choices: &mut Choices) -> String {
        if letter == 'w' {
            return choices.declaration.to_owned();
        }
        let plain = self.rules.get(&letter.to_ascii_lowercase());
        let forms = match plain {
            Some(plain) if depth == 0 || choices.below(2) == 0 => plain,
            _ => &self.rules[&letter],
        };
        let mut pieces = forms[choices.below(forms.len())].split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (letter, rest) = piece.split_at(1);
            let part = self.expand(letter.parse().unwrap(), depth.saturating_sub(1), choices);
            let column = text.rsplit('\n').next().unwrap().len();
            text += &(indented(&part, column) + rest);
        }
        text
    }
}
