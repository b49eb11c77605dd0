//! The command table. Parsing, help, completion and the manual's reference all read it.

use super::arguments::{amount, file, message};
use super::commands::{self, with};
use super::statement::{Read, done, whole};
use super::tokens::Input;
use super::{
    Command, Puzzle, StatementKind, Subject, Wanted, assignment, definition, imports, scripting,
};
use crate::games::adventure::Tactic;
use crate::text::closest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Multiplier,
    Puzzles,
    Adventure,
    Session,
    Scripting,
}

impl Section {
    pub const ALL: [Self; 5] =
        [Self::Multiplier, Self::Puzzles, Self::Adventure, Self::Session, Self::Scripting];
}

/// What Tab offers after a command's word, besides the fixed words of its forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completion {
    Nothing,
    Variables,
    Prizes,
    Files,
    Sheets,
    Commands,
    Subjects,
}

#[derive(Debug)]
pub struct Spec {
    pub word: &'static str,
    /// Reads what follows the word.
    pub(super) read: fn(Input<'_>) -> Read<'_>,
    pub aliases: &'static [&'static str],
    pub group: Section,
    /// Each way to type it, with what that does. Capitals stand for arguments.
    pub forms: &'static [(&'static str, &'static str)],
    /// Statements that run in a fresh session.
    pub example: &'static str,
    /// What the prompt asks when the word comes alone.
    pub asks: &'static [&'static str],
    pub offers: Completion,
    pub subject: Option<Subject>,
    /// Whether the word is a variable's wherever it could be one. A new command's word must be.
    pub is_also_a_name: bool,
}

impl Spec {
    /// Whether the rest of the line is its message, whatever that holds.
    pub fn takes_any_text(&self) -> bool {
        self.subject == Some(Subject::Cipher)
    }
}

/// Words of the prompt that are no part of the language.
pub const PROMPT_WORDS: [&str; 3] = ["resume", "replay", "vars"];

/// A command by its word or an alias, in any letter case.
pub fn find(word: &str) -> Option<&'static Spec> {
    let is_it = |known: &&str| known.eq_ignore_ascii_case(word);
    COMMANDS.iter().find(|spec| is_it(&spec.word) || spec.aliases.iter().any(is_it))
}

/// Every command word, with the aliases last.
pub fn words() -> impl Iterator<Item = &'static str> {
    let aliases = COMMANDS.iter().flat_map(|spec| spec.aliases).copied();
    COMMANDS.iter().map(|spec| spec.word).chain(aliases)
}

/// The command that a word most likely stands for; `coupons25` lacks only a blank.
pub fn suggest(found: &str) -> Option<String> {
    let (letters, number) =
        found.split_at(found.trim_end_matches(|last: char| last.is_ascii_digit()).len());
    match find(letters) {
        Some(spec) => Some(format!("{} {number}", spec.word)),
        None => closest(found, words()).map(str::to_owned),
    }
}

const SESSION: Spec = Spec {
    word: "",
    read: scripting::end,
    aliases: &[],
    group: Section::Session,
    forms: &[],
    example: "",
    asks: &[],
    offers: Completion::Nothing,
    subject: None,
    is_also_a_name: false,
};
const MULTIPLIER: Spec =
    Spec { group: Section::Multiplier, subject: Some(Subject::Multiplier), ..SESSION };
const PUZZLE: Spec = Spec { group: Section::Puzzles, offers: Completion::Variables, ..SESSION };
const ADVENTURE: Spec =
    Spec { group: Section::Adventure, subject: Some(Subject::Adventure), ..SESSION };
const SCRIPTING: Spec =
    Spec { group: Section::Scripting, offers: Completion::Variables, ..SESSION };

const ALSO_A_NAME: Spec = Spec { is_also_a_name: true, ..SCRIPTING };

pub static COMMANDS: &[Spec] = &[
    Spec {
        word: "roll",
        read: commands::roll,
        forms: &[
            ("roll", "roll the nine-sided and the six-sided die"),
            ("roll NINE SIX", "play two dice that you rolled yourself"),
            ("roll until CONDITION", "roll at least once, and on until the condition holds"),
            ("roll DICE", "roll free dice such as `2d6+1`, outside any game"),
        ],
        example: "roll until points >= 20",
        offers: Completion::Variables,
        ..MULTIPLIER
    },
    Spec {
        word: "bank",
        read: |input| done(input, Command::Bank),
        forms: &[("bank", "end the round and keep its points")],
        ..MULTIPLIER
    },
    Spec {
        word: "status",
        read: |input| done(input, Command::Status),
        forms: &[("status", "show where the game stands")],
        ..MULTIPLIER
    },
    Spec {
        word: "stats",
        read: |input| done(input, Command::Stats),
        forms: &[("stats", "show the rounds so far, and a graph of the sums")],
        ..MULTIPLIER
    },
    Spec {
        word: "prizes",
        read: |input| done(input, Command::Prizes),
        aliases: &["withdraw"],
        forms: &[("prizes", "list the prizes and how many you can afford")],
        ..MULTIPLIER
    },
    Spec {
        word: "buy",
        read: commands::buy,
        forms: &[("buy PRIZE [COUNT]", "buy a prize by its number or name, after the last round")],
        example: "repeat 5; roll 9 6; bank; end; buy sticker 2",
        offers: Completion::Prizes,
        ..MULTIPLIER
    },
    Spec {
        word: "new",
        read: commands::new,
        aliases: &["play"],
        forms: &[("new", "start another game")],
        ..MULTIPLIER
    },
    Spec {
        word: "simulate",
        read: commands::simulate,
        forms: &[("simulate GAMES bank when CONDITION", "try a strategy on many games")],
        example: "simulate 10000 bank when points >= 50",
        offers: Completion::Variables,
        ..MULTIPLIER
    },
    Spec {
        word: "emilia",
        read: commands::emilia,
        forms: &[
            ("emilia NUMBER", "find out if it is an Emilia number, and why"),
            ("emilia FROM..TO", "list the Emilia numbers in a range"),
            ("emilia count FROM..TO", "count them without listing them"),
        ],
        example: "emilia 1..1000",
        asks: &["Which number, or range such as 1..1000?"],
        subject: Some(Subject::Emilia),
        ..PUZZLE
    },
    Spec {
        word: "decode",
        read: |input| with(input, Wanted::Message, message, Command::Decode),
        forms: &[("decode MESSAGE", "read a message in the repeat cipher")],
        example: "decode ********bbbbb&&&&&&&&&&&&999999999999zzzzzzzzzzzzzzz",
        asks: &["What is the message?"],
        offers: Completion::Nothing,
        subject: Some(Subject::Cipher),
        ..PUZZLE
    },
    Spec {
        word: "encode",
        read: |input| with(input, Wanted::Message, message, Command::Encode),
        forms: &[("encode TEXT", "write letters in the repeat cipher")],
        example: "encode hello",
        asks: &["What is the text?"],
        offers: Completion::Nothing,
        subject: Some(Subject::Cipher),
        ..PUZZLE
    },
    Spec {
        word: "coupons",
        read: |input| commands::puzzle(input, Puzzle::Coupons),
        forms: &[("coupons NUMBER", "trade coupons for candy bars and gumballs")],
        example: "coupons 25",
        asks: &["How many coupons?"],
        subject: Some(Subject::Coupons),
        ..PUZZLE
    },
    Spec {
        word: "weight",
        read: commands::weight,
        forms: &[("weight FEET [INCHES]", "work out the textbook's ideal weight for a height")],
        example: "weight 5 8",
        asks: &["How many feet?", "And how many inches?"],
        subject: Some(Subject::Weight),
        ..PUZZLE
    },
    Spec {
        word: "craps",
        read: commands::craps,
        forms: &[("craps GAMES", "play that many games of craps and count the wins")],
        example: "craps 10000",
        asks: &["How many games?"],
        subject: Some(Subject::Craps),
        ..PUZZLE
    },
    Spec {
        word: "odds",
        read: commands::odds,
        forms: &[
            ("odds DICE", "show the exact chance of each total"),
            ("odds craps", "show the exact chance of winning at craps"),
            ("odds roll", "show the exact chances of the Multiplier's next roll"),
        ],
        example: "odds 2d6+1",
        offers: Completion::Nothing,
        ..PUZZLE
    },
    Spec {
        word: "sheet",
        read: |input| with(input, Wanted::Word, file, Command::Sheet),
        forms: &[
            ("sheet PROBLEM", "show the algorithm sheet for coupons, weight or craps"),
            ("sheet FILE", "show a sheet of your own, and run its test plan"),
        ],
        example: "sheet coupons",
        offers: Completion::Sheets,
        ..PUZZLE
    },
    Spec {
        word: "adventure",
        read: commands::adventure,
        forms: &[("adventure [FILE] [at SCENE]", "start the adventure, or a story of your own")],
        example: "adventure at castle-boss",
        offers: Completion::Files,
        ..ADVENTURE
    },
    Spec {
        word: "choose",
        read: |input| with(input, Wanted::Number, amount, Command::Choose),
        forms: &[("choose NUMBER", "pick a choice; the number alone works too")],
        example: "adventure; choose 1",
        ..ADVENTURE
    },
    Spec {
        word: "attack",
        read: commands::attack,
        aliases: &["sword"],
        forms: &[
            ("attack sword", "swing your sword"),
            ("attack boomerang", "throw your boomerang"),
        ],
        ..ADVENTURE
    },
    Spec {
        word: "boomerang",
        read: |input| done(input, Command::Fight(Tactic::Boomerang)),
        forms: &[("boomerang", "short for `attack boomerang`")],
        ..ADVENTURE
    },
    Spec {
        word: "cover",
        read: |input| done(input, Command::Fight(Tactic::Cover)),
        forms: &[("cover", "duck for a turn, and get your health back")],
        ..ADVENTURE
    },
    Spec {
        word: "retreat",
        read: |input| done(input, Command::Retreat),
        forms: &[("retreat", "leave a fight")],
        ..ADVENTURE
    },
    Spec {
        word: "look",
        read: |input| done(input, Command::Look),
        forms: &[("look", "show the scene again")],
        ..ADVENTURE
    },
    Spec {
        word: "help",
        read: commands::help,
        forms: &[(
            "help [COMMAND]",
            "list the commands, or explain a command or built-in function",
        )],
        example: "help expressions",
        offers: Completion::Commands,
        ..SESSION
    },
    Spec {
        word: "rules",
        read: commands::rules,
        forms: &[
            ("rules [GAME]", "explain a game or puzzle"),
            ("rules FILE", "play under house rules; it comes before any other command"),
        ],
        example: "rules craps",
        offers: Completion::Subjects,
        ..SESSION
    },
    Spec {
        word: "goals",
        read: |input| done(input, Command::Goals),
        forms: &[("goals", "show what the assignment asks, and what you have done")],
        is_also_a_name: true,
        ..SESSION
    },
    Spec {
        word: "seed",
        read: commands::seed,
        forms: &[("seed [SEED]", "show the seed, or start afresh from one: same seed, same dice")],
        example: "seed 42",
        offers: Completion::Variables,
        ..SESSION
    },
    Spec {
        word: "record",
        read: |input| scripting::with_file(input, StatementKind::Record),
        aliases: &["save"],
        forms: &[("record FILE", "save the session from its start, and all that follows")],
        example: "record game.jsonl",
        offers: Completion::Files,
        ..SESSION
    },
    Spec {
        word: "source",
        read: |input| scripting::with_file(input, StatementKind::Source),
        forms: &[("source FILE", "run a script in this session")],
        offers: Completion::Files,
        ..SESSION
    },
    Spec {
        word: "quit",
        read: |input| whole(input, StatementKind::Quit),
        aliases: &["exit"],
        forms: &[("quit", "leave")],
        ..SESSION
    },
    Spec {
        word: "let",
        read: assignment::after_let,
        forms: &[("let NAME = VALUE", "set a variable; `let` may be left out")],
        example: "let goal = 50",
        ..SCRIPTING
    },
    Spec {
        word: "print",
        read: commands::print,
        forms: &[
            ("print VALUE, ...", "show values"),
            (
                "print(VALUE, ..., sep=TEXT, end=TEXT)",
                "show them with other text between them, or after them",
            ),
        ],
        example: "print \"half of 7 is\", 7 / 2",
        ..SCRIPTING
    },
    Spec {
        word: "expect",
        read: scripting::expect,
        forms: &[
            ("expect CONDITION [as \"NAME\"] [worth N]", "check that something is true"),
            ("expect error STATEMENT", "check that a statement is refused"),
        ],
        example: "coupons 25; expect last.candy_bars == 2",
        ..SCRIPTING
    },
    Spec {
        word: "assert",
        read: scripting::assert,
        forms: &[("assert CONDITION [, MESSAGE]", "check something, and show only a failure")],
        example: "assert 7 % 2, \"7 is odd\"",
        ..ALSO_A_NAME
    },
    Spec {
        word: "del",
        read: assignment::delete,
        forms: &[("del LIST[POSITION]", "take an item out of a list")],
        example: "dice = [4, 1]; del dice[0]",
        ..ALSO_A_NAME
    },
    Spec {
        word: "import",
        read: imports::import,
        forms: &[("import MODULE [as NAME]", "use `math` or `random` as Python does")],
        example: "import math; print math.pi",
        offers: Completion::Nothing,
        ..ALSO_A_NAME
    },
    Spec {
        word: "from",
        read: imports::from,
        forms: &[("from MODULE import NAME, ...", "use a module's functions without its name")],
        example: "from math import floor; print floor(2.5)",
        offers: Completion::Nothing,
        ..ALSO_A_NAME
    },
    Spec {
        word: "load",
        read: commands::load,
        forms: &[
            ("load FACE ...", "queue faces for the next dice"),
            ("load none", "empty that queue"),
        ],
        example: "load 6 6; roll",
        ..SCRIPTING
    },
    Spec {
        word: "repeat",
        read: scripting::repeat,
        forms: &[("repeat TIMES", "run a block that many times")],
        example: "repeat 3; roll; end",
        ..SCRIPTING
    },
    Spec {
        word: "while",
        read: scripting::repeat_while,
        forms: &[("while CONDITION", "run a block while the condition holds")],
        example: "while not over; roll; bank; end",
        ..SCRIPTING
    },
    Spec {
        word: "for",
        read: scripting::for_each,
        forms: &[
            ("for NAME in FROM..TO", "run a block for each number, both ends included"),
            ("for NAME in LIST", "run it for each item of a list, or each character of a text"),
            ("for NAME, NAME in ROWS", "run it for each row, with a name for each of its items"),
        ],
        example: "for n in 9..12; coupons n; end",
        ..SCRIPTING
    },
    Spec {
        word: "if",
        read: scripting::first_arm,
        forms: &[("if CONDITION", "run a block if the condition holds")],
        example: "if points >= 20; bank; else; roll; end",
        ..SCRIPTING
    },
    Spec {
        word: "elif",
        read: scripting::further_arm,
        forms: &[("elif CONDITION", "try another condition, inside an `if`")],
        ..SCRIPTING
    },
    Spec {
        word: "else",
        read: scripting::otherwise,
        forms: &[("else", "begin the lines for when no condition held")],
        ..SCRIPTING
    },
    Spec {
        word: "break",
        read: |input| whole(input, StatementKind::Break),
        forms: &[("break", "leave the loop")],
        example: "while true; roll; if points > 9; break; end; end",
        ..ALSO_A_NAME
    },
    Spec {
        word: "continue",
        read: |input| whole(input, StatementKind::Continue),
        forms: &[("continue", "go on with the loop's next pass")],
        ..ALSO_A_NAME
    },
    Spec {
        word: "def",
        read: definition::def,
        forms: &[("def NAME(PARAMETER, ...)", "make a function of a block")],
        example: "def double(n); return n * 2; end; print double(21)",
        offers: Completion::Nothing,
        ..ALSO_A_NAME
    },
    Spec {
        word: "return",
        read: scripting::give_back,
        forms: &[("return [VALUE]", "leave the function, and give back a value")],
        ..ALSO_A_NAME
    },
    Spec {
        word: "pass",
        read: |input| whole(input, StatementKind::Pass),
        forms: &[("pass", "do nothing")],
        ..ALSO_A_NAME
    },
    Spec {
        word: "quiet",
        read: scripting::quiet,
        forms: &[(
            "quiet STATEMENT",
            "run a statement or block, and show only `print` and failures",
        )],
        example: "quiet roll 2d6; print last.total",
        offers: Completion::Nothing,
        ..ALSO_A_NAME
    },
    Spec { word: "end", read: scripting::end, forms: &[("end", "close a block")], ..SCRIPTING },
];
