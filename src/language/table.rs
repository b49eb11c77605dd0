//! The command table. Parsing, help, completion and the manual's reference all read it.

use super::grammar::Input;
use super::grammar::readers::{self, Read, amount, done, file, message, whole, with};
use super::{Command, Puzzle, StatementKind, Subject, Wanted};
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
    /// Reads what follows the word. The grammar itself reads Python's statements.
    pub(super) read: Option<fn(Input<'_>) -> Read<'_>>,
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
}

impl Spec {
    /// Whether it is Fairground's word, and not Python's.
    pub fn is_own(&self) -> bool {
        self.read.is_some()
    }

    /// Whether the rest of the line is its message, whatever that holds.
    pub fn takes_any_text(&self) -> bool {
        self.subject == Some(Subject::Cipher)
    }
}

/// Words of the prompt that are no part of the language.
pub const PROMPT_WORDS: [&str; 4] = ["resume", "replay", "vars", "clear"];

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
    read: None,
    aliases: &[],
    group: Section::Session,
    forms: &[],
    example: "",
    asks: &[],
    offers: Completion::Nothing,
    subject: None,
};
const MULTIPLIER: Spec =
    Spec { group: Section::Multiplier, subject: Some(Subject::Multiplier), ..SESSION };
const PUZZLE: Spec = Spec { group: Section::Puzzles, offers: Completion::Variables, ..SESSION };
const ADVENTURE: Spec =
    Spec { group: Section::Adventure, subject: Some(Subject::Adventure), ..SESSION };
const SCRIPTING: Spec =
    Spec { group: Section::Scripting, offers: Completion::Variables, ..SESSION };

pub static COMMANDS: &[Spec] = &[
    Spec {
        word: "roll",
        read: Some(readers::roll),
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
        read: Some(|input| done(input, Command::Bank)),
        forms: &[("bank", "end the round and keep its points")],
        ..MULTIPLIER
    },
    Spec {
        word: "status",
        read: Some(|input| done(input, Command::Status)),
        forms: &[("status", "show where the game stands")],
        ..MULTIPLIER
    },
    Spec {
        word: "stats",
        read: Some(|input| done(input, Command::Stats)),
        forms: &[("stats", "show the rounds so far, and a graph of the sums")],
        ..MULTIPLIER
    },
    Spec {
        word: "prizes",
        read: Some(|input| done(input, Command::Prizes)),
        aliases: &["withdraw"],
        forms: &[("prizes", "list the prizes and how many you can afford")],
        ..MULTIPLIER
    },
    Spec {
        word: "buy",
        read: Some(readers::buy),
        forms: &[("buy PRIZE [COUNT]", "buy a prize by its number or name, after the last round")],
        example: "repeat 5; roll 9 6; bank; end; buy sticker 2",
        offers: Completion::Prizes,
        ..MULTIPLIER
    },
    Spec {
        word: "new",
        read: Some(readers::new),
        aliases: &["play"],
        forms: &[("new", "start another game")],
        ..MULTIPLIER
    },
    Spec {
        word: "simulate",
        read: Some(readers::simulate),
        forms: &[("simulate GAMES bank when CONDITION", "try a strategy on many games")],
        example: "simulate 10000 bank when points >= 50",
        offers: Completion::Variables,
        ..MULTIPLIER
    },
    Spec {
        word: "emilia",
        read: Some(readers::emilia),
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
        read: Some(|input| with(input, Wanted::Message, message, Command::Decode)),
        forms: &[("decode MESSAGE", "read a message in the repeat cipher")],
        example: "decode ********bbbbb&&&&&&&&&&&&999999999999zzzzzzzzzzzzzzz",
        asks: &["What is the message?"],
        offers: Completion::Nothing,
        subject: Some(Subject::Cipher),
        ..PUZZLE
    },
    Spec {
        word: "encode",
        read: Some(|input| with(input, Wanted::Message, message, Command::Encode)),
        forms: &[("encode TEXT", "write letters in the repeat cipher")],
        example: "encode hello",
        asks: &["What is the text?"],
        offers: Completion::Nothing,
        subject: Some(Subject::Cipher),
        ..PUZZLE
    },
    Spec {
        word: "coupons",
        read: Some(|input| readers::puzzle(input, Puzzle::Coupons)),
        forms: &[("coupons NUMBER", "trade coupons for candy bars and gumballs")],
        example: "coupons 25",
        asks: &["How many coupons?"],
        subject: Some(Subject::Coupons),
        ..PUZZLE
    },
    Spec {
        word: "weight",
        read: Some(readers::weight),
        forms: &[("weight FEET [INCHES]", "work out the textbook's ideal weight for a height")],
        example: "weight 5 8",
        asks: &["How many feet?", "And how many inches?"],
        subject: Some(Subject::Weight),
        ..PUZZLE
    },
    Spec {
        word: "craps",
        read: Some(readers::craps),
        forms: &[("craps GAMES", "play that many games of craps and count the wins")],
        example: "craps 10000",
        asks: &["How many games?"],
        subject: Some(Subject::Craps),
        ..PUZZLE
    },
    Spec {
        word: "odds",
        read: Some(readers::odds),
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
        read: Some(|input| with(input, Wanted::Word, file, Command::Sheet)),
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
        read: Some(readers::adventure),
        forms: &[("adventure [FILE] [at SCENE]", "start the adventure, or a story of your own")],
        example: "adventure at castle-boss",
        offers: Completion::Files,
        ..ADVENTURE
    },
    Spec {
        word: "choose",
        read: Some(|input| with(input, Wanted::Number, amount, Command::Choose)),
        forms: &[("choose NUMBER", "pick a choice; the number alone works too")],
        example: "adventure; choose 1",
        ..ADVENTURE
    },
    Spec {
        word: "attack",
        read: Some(readers::attack),
        aliases: &["sword"],
        forms: &[
            ("attack sword", "swing your sword"),
            ("attack boomerang", "throw your boomerang"),
        ],
        ..ADVENTURE
    },
    Spec {
        word: "boomerang",
        read: Some(|input| done(input, Command::Fight(Tactic::Boomerang))),
        forms: &[("boomerang", "short for `attack boomerang`")],
        ..ADVENTURE
    },
    Spec {
        word: "cover",
        read: Some(|input| done(input, Command::Fight(Tactic::Cover))),
        forms: &[("cover", "duck for a turn, and get your health back")],
        ..ADVENTURE
    },
    Spec {
        word: "retreat",
        read: Some(|input| done(input, Command::Retreat)),
        forms: &[("retreat", "leave a fight")],
        ..ADVENTURE
    },
    Spec {
        word: "look",
        read: Some(|input| done(input, Command::Look)),
        forms: &[("look", "show the scene again")],
        ..ADVENTURE
    },
    Spec {
        word: "help",
        read: Some(readers::help),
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
        read: Some(readers::rules),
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
        read: Some(|input| done(input, Command::Goals)),
        forms: &[("goals", "show what the assignment asks, and what you have done")],
        ..SESSION
    },
    Spec {
        word: "seed",
        read: Some(readers::seed),
        forms: &[("seed [SEED]", "show the seed, or start afresh from one: same seed, same dice")],
        example: "seed 42",
        offers: Completion::Variables,
        ..SESSION
    },
    Spec {
        word: "record",
        read: Some(|input| readers::with_file(input, StatementKind::Record)),
        aliases: &["save"],
        forms: &[("record FILE", "save the session from its start, and all that follows")],
        example: "record game.jsonl",
        offers: Completion::Files,
        ..SESSION
    },
    Spec {
        word: "source",
        read: Some(|input| readers::with_file(input, StatementKind::Source)),
        forms: &[("source FILE", "run a script in this session")],
        offers: Completion::Files,
        ..SESSION
    },
    Spec {
        word: "quit",
        read: Some(|input| whole(input, StatementKind::Quit)),
        aliases: &["exit"],
        forms: &[("quit", "leave")],
        ..SESSION
    },
    Spec {
        word: "let",
        read: Some(readers::after_let),
        forms: &[("let NAME = VALUE", "set a variable; `let` may be left out")],
        example: "let goal = 50",
        ..SCRIPTING
    },
    Spec {
        word: "print",
        read: Some(readers::print),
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
        read: Some(readers::expect),
        forms: &[
            ("expect CONDITION [as \"NAME\"] [worth N]", "check that something is true"),
            ("expect error STATEMENT", "check that a statement is refused"),
        ],
        example: "coupons 25; expect last.candy_bars == 2",
        ..SCRIPTING
    },
    Spec {
        word: "assert",
        forms: &[("assert CONDITION [, MESSAGE]", "check something, and show only a failure")],
        example: "assert 7 % 2, \"7 is odd\"",
        ..SCRIPTING
    },
    Spec {
        word: "del",
        forms: &[("del TARGET", "take out an item or a slice, or forget a variable")],
        example: "dice = [4, 1]; del dice[0]",
        ..SCRIPTING
    },
    Spec {
        word: "import",
        forms: &[("import MODULE [as NAME]", "use a module such as `math` or `random`")],
        example: "import math; print math.pi",
        offers: Completion::Nothing,
        ..SCRIPTING
    },
    Spec {
        word: "from",
        forms: &[("from MODULE import NAME, ...", "use a module's functions without its name")],
        example: "from math import floor; print floor(2.5)",
        offers: Completion::Nothing,
        ..SCRIPTING
    },
    Spec {
        word: "load",
        read: Some(readers::load),
        forms: &[
            ("load FACE ...", "queue faces for the next dice"),
            ("load none", "empty that queue"),
        ],
        example: "load 6 6; roll",
        ..SCRIPTING
    },
    Spec {
        word: "repeat",
        read: Some(readers::repeat),
        forms: &[("repeat TIMES", "run a block that many times")],
        example: "repeat 3; roll; end",
        ..SCRIPTING
    },
    Spec {
        word: "while",
        forms: &[("while CONDITION", "run a block while the condition holds")],
        example: "while not over; roll; bank; end",
        ..SCRIPTING
    },
    Spec {
        word: "for",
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
        forms: &[("if CONDITION", "run a block if the condition holds")],
        example: "if points >= 20; bank; else; roll; end",
        ..SCRIPTING
    },
    Spec {
        word: "elif",
        forms: &[("elif CONDITION", "try another condition, inside an `if`")],
        ..SCRIPTING
    },
    Spec {
        word: "else",
        forms: &[("else", "begin the lines for when no condition held")],
        ..SCRIPTING
    },
    Spec {
        word: "break",
        forms: &[("break", "leave the loop")],
        example: "while true; roll; if points > 9; break; end; end",
        ..SCRIPTING
    },
    Spec {
        word: "continue",
        forms: &[("continue", "go on with the loop's next pass")],
        ..SCRIPTING
    },
    Spec {
        word: "def",
        forms: &[("def NAME(PARAMETER, ...)", "make a function of a block")],
        example: "def double(n); return n * 2; end; print double(21)",
        offers: Completion::Nothing,
        ..SCRIPTING
    },
    Spec {
        word: "return",
        forms: &[("return [VALUE]", "leave the function, and give back a value")],
        ..SCRIPTING
    },
    Spec { word: "pass", forms: &[("pass", "do nothing")], ..SCRIPTING },
    Spec {
        word: "global",
        forms: &[("global NAME, ...", "let a function set a variable outside it")],
        ..SCRIPTING
    },
    Spec {
        word: "class",
        forms: &[("class NAME[(PARENT)]", "make a kind of object, with a `def` for each method")],
        example: "class Die; sides = 6; end; print Die().sides",
        offers: Completion::Nothing,
        ..SCRIPTING
    },
    Spec {
        word: "try",
        aliases: &["except", "finally"],
        forms: &[("try", "run a block, and go on at its `except` after an error")],
        example: "try; n = int(\"x\"); except ValueError; n = 0; end",
        ..SCRIPTING
    },
    Spec {
        word: "raise",
        forms: &[("raise ERROR", "stop with an error, which `try` can catch")],
        ..SCRIPTING
    },
    Spec {
        word: "match",
        aliases: &["case"],
        forms: &[("match VALUE", "run the first `case` that fits the value")],
        example: "match 2; case 1 | 2; print \"low\"; end; end",
        ..SCRIPTING
    },
    Spec {
        word: "quiet",
        read: Some(readers::quiet),
        forms: &[(
            "quiet STATEMENT",
            "run a statement or block, and show only `print` and failures",
        )],
        example: "quiet roll 2d6; print last.total",
        offers: Completion::Nothing,
        ..SCRIPTING
    },
    Spec { word: "end", read: Some(readers::end), forms: &[("end", "close a block")], ..SCRIPTING },
];
