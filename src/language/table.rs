//! The command table. Parsing, help, completion and the manual's reference all read it.

use super::arguments::{amount, file, message};
use super::commands::{self, Read, done, with};
use super::statement::Piece;
use super::tokens::Input;
use super::{Command, StatementKind, Subject, Wanted, assignment, scripting};
use crate::games::adventure::Tactic;
use crate::text::closest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Multiplier,
    Puzzles,
    Adventure,
    Session,
    Scripting,
}

impl Group {
    pub const ALL: [Self; 5] =
        [Self::Multiplier, Self::Puzzles, Self::Adventure, Self::Session, Self::Scripting];
}

/// What Tab offers after a command's word, besides the fixed words of its forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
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
    pub aliases: &'static [&'static str],
    pub group: Group,
    /// Each way to type it, with what that does. Capitals stand for arguments.
    pub forms: &'static [(&'static str, &'static str)],
    /// Statements that run in a fresh session.
    pub example: &'static str,
    /// What the prompt asks when the word comes alone.
    pub asks: &'static [&'static str],
    pub offers: Offer,
    pub subject: Option<Subject>,
    /// Whether `WORD = VALUE` sets a variable. A new command's word must stay free for that.
    pub is_also_a_name: bool,
    pub(super) read: fn(Input<'_>) -> Read<'_>,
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
    aliases: &[],
    group: Group::Session,
    forms: &[],
    example: "",
    asks: &[],
    offers: Offer::Nothing,
    subject: None,
    is_also_a_name: false,
    read: |input| Ok((input, Piece::End)),
};
const MULTIPLIER: Spec =
    Spec { group: Group::Multiplier, subject: Some(Subject::Multiplier), ..SESSION };
const PUZZLE: Spec = Spec { group: Group::Puzzles, offers: Offer::Variables, ..SESSION };
const ADVENTURE: Spec =
    Spec { group: Group::Adventure, subject: Some(Subject::Adventure), ..SESSION };
const SCRIPTING: Spec = Spec { group: Group::Scripting, offers: Offer::Variables, ..SESSION };

const ALSO_A_NAME: Spec = Spec { is_also_a_name: true, ..SCRIPTING };

pub static COMMANDS: &[Spec] = &[
    Spec {
        word: "roll",
        forms: &[
            ("roll", "roll the nine-sided and the six-sided die"),
            ("roll NINE SIX", "play two dice that you rolled yourself"),
            ("roll until CONDITION", "roll at least once, and on until the condition holds"),
            ("roll DICE", "roll free dice such as `2d6+1`, outside any game"),
        ],
        example: "roll until points >= 20",
        offers: Offer::Variables,
        read: commands::roll,
        ..MULTIPLIER
    },
    Spec {
        word: "bank",
        forms: &[("bank", "end the round and keep its points")],
        read: |input| done(input, Command::Bank),
        ..MULTIPLIER
    },
    Spec {
        word: "status",
        forms: &[("status", "show where the game stands")],
        read: |input| done(input, Command::Status),
        ..MULTIPLIER
    },
    Spec {
        word: "stats",
        forms: &[("stats", "show the rounds so far, and a graph of the sums")],
        read: |input| done(input, Command::Stats),
        ..MULTIPLIER
    },
    Spec {
        word: "prizes",
        aliases: &["withdraw"],
        forms: &[("prizes", "list the prizes and how many you can afford")],
        read: |input| done(input, Command::Prizes),
        ..MULTIPLIER
    },
    Spec {
        word: "buy",
        forms: &[("buy PRIZE [COUNT]", "buy a prize by its number or name, after the last round")],
        example: "repeat 5; roll 9 6; bank; end; buy sticker 2",
        offers: Offer::Prizes,
        read: commands::buy,
        ..MULTIPLIER
    },
    Spec {
        word: "new",
        aliases: &["play"],
        forms: &[("new", "start another game")],
        read: commands::new,
        ..MULTIPLIER
    },
    Spec {
        word: "simulate",
        forms: &[("simulate GAMES bank when CONDITION", "try a strategy on many games")],
        example: "simulate 10000 bank when points >= 50",
        offers: Offer::Variables,
        read: commands::simulate,
        ..MULTIPLIER
    },
    Spec {
        word: "emilia",
        forms: &[
            ("emilia NUMBER", "find out if it is an Emilia number, and why"),
            ("emilia FROM..TO", "list the Emilia numbers in a range"),
            ("emilia count FROM..TO", "count them without listing them"),
        ],
        example: "emilia 1..1000",
        asks: &["Which number, or range such as 1..1000?"],
        subject: Some(Subject::Emilia),
        read: commands::emilia,
        ..PUZZLE
    },
    Spec {
        word: "decode",
        forms: &[("decode MESSAGE", "read a message in the repeat cipher")],
        example: "decode ********bbbbb&&&&&&&&&&&&999999999999zzzzzzzzzzzzzzz",
        asks: &["What is the message?"],
        offers: Offer::Nothing,
        subject: Some(Subject::Cipher),
        read: |input| with(input, Wanted::Message, message, Command::Decode),
        ..PUZZLE
    },
    Spec {
        word: "encode",
        forms: &[("encode TEXT", "write letters in the repeat cipher")],
        example: "encode hello",
        asks: &["What is the text?"],
        offers: Offer::Nothing,
        subject: Some(Subject::Cipher),
        read: |input| with(input, Wanted::Message, message, Command::Encode),
        ..PUZZLE
    },
    Spec {
        word: "coupons",
        forms: &[("coupons NUMBER", "trade coupons for candy bars and gumballs")],
        example: "coupons 25",
        asks: &["How many coupons?"],
        subject: Some(Subject::Coupons),
        read: |input| with(input, Wanted::Number, amount, Command::Coupons),
        ..PUZZLE
    },
    Spec {
        word: "weight",
        forms: &[("weight FEET [INCHES]", "work out the textbook's ideal weight for a height")],
        example: "weight 5 8",
        asks: &["How many feet?", "And how many inches?"],
        subject: Some(Subject::Weight),
        read: commands::weight,
        ..PUZZLE
    },
    Spec {
        word: "craps",
        forms: &[("craps GAMES", "play that many games of craps and count the wins")],
        example: "craps 10000",
        asks: &["How many games?"],
        subject: Some(Subject::Craps),
        read: commands::craps,
        ..PUZZLE
    },
    Spec {
        word: "odds",
        forms: &[
            ("odds DICE", "show the exact chance of each total"),
            ("odds craps", "show the exact chance of winning at craps"),
            ("odds roll", "show the exact chances of the Multiplier's next roll"),
        ],
        example: "odds 2d6+1",
        offers: Offer::Nothing,
        read: commands::odds,
        ..PUZZLE
    },
    Spec {
        word: "sheet",
        forms: &[
            ("sheet PROBLEM", "show the algorithm sheet for coupons, weight or craps"),
            ("sheet FILE", "show a sheet of your own, and run its test plan"),
        ],
        example: "sheet coupons",
        offers: Offer::Sheets,
        read: |input| with(input, Wanted::Word, file, Command::Sheet),
        ..PUZZLE
    },
    Spec {
        word: "adventure",
        forms: &[("adventure [FILE] [at SCENE]", "start the adventure, or a story of your own")],
        example: "adventure at castle-boss",
        offers: Offer::Files,
        read: commands::adventure,
        ..ADVENTURE
    },
    Spec {
        word: "choose",
        forms: &[("choose NUMBER", "pick a choice; the number alone works too")],
        example: "adventure; choose 1",
        read: |input| with(input, Wanted::Number, amount, Command::Choose),
        ..ADVENTURE
    },
    Spec {
        word: "attack",
        aliases: &["sword"],
        forms: &[
            ("attack sword", "swing your sword"),
            ("attack boomerang", "throw your boomerang"),
        ],
        read: commands::attack,
        ..ADVENTURE
    },
    Spec {
        word: "boomerang",
        forms: &[("boomerang", "short for `attack boomerang`")],
        read: |input| done(input, Command::Fight(Tactic::Boomerang)),
        ..ADVENTURE
    },
    Spec {
        word: "cover",
        forms: &[("cover", "duck for a turn, and get your health back")],
        read: |input| done(input, Command::Fight(Tactic::Cover)),
        ..ADVENTURE
    },
    Spec {
        word: "retreat",
        forms: &[("retreat", "leave a fight")],
        read: |input| done(input, Command::Retreat),
        ..ADVENTURE
    },
    Spec {
        word: "look",
        forms: &[("look", "show the scene again")],
        read: |input| done(input, Command::Look),
        ..ADVENTURE
    },
    Spec {
        word: "help",
        forms: &[(
            "help [COMMAND]",
            "list the commands, or explain a command or built-in function",
        )],
        example: "help expressions",
        offers: Offer::Commands,
        read: commands::help,
        ..SESSION
    },
    Spec {
        word: "rules",
        forms: &[("rules [GAME]", "explain a game or puzzle")],
        example: "rules craps",
        offers: Offer::Subjects,
        read: commands::rules,
        ..SESSION
    },
    Spec {
        word: "seed",
        forms: &[("seed [SEED]", "show the seed, or start afresh from one: same seed, same dice")],
        example: "seed 42",
        offers: Offer::Variables,
        read: commands::seed,
        ..SESSION
    },
    Spec {
        word: "record",
        aliases: &["save"],
        forms: &[("record FILE", "save the session from its start, and all that follows")],
        example: "record game.jsonl",
        offers: Offer::Files,
        read: |input| scripting::with_file(input, StatementKind::Record),
        ..SESSION
    },
    Spec {
        word: "source",
        forms: &[("source FILE", "run a script in this session")],
        offers: Offer::Files,
        read: |input| scripting::with_file(input, StatementKind::Source),
        ..SESSION
    },
    Spec {
        word: "quit",
        aliases: &["exit"],
        forms: &[("quit", "leave")],
        read: |input| Ok((input, Piece::Whole(StatementKind::Quit))),
        ..SESSION
    },
    Spec {
        word: "let",
        forms: &[("let NAME = VALUE", "set a variable; `let` may be left out")],
        example: "let goal = 50",
        read: assignment::assignment,
        ..SCRIPTING
    },
    Spec {
        word: "print",
        forms: &[("print VALUE, ...", "show values")],
        example: "print \"half of 7 is\", 7 / 2",
        read: commands::print,
        ..SCRIPTING
    },
    Spec {
        word: "expect",
        forms: &[
            ("expect CONDITION [as \"NAME\"] [worth N]", "check that something is true"),
            ("expect error STATEMENT", "check that a statement is refused"),
        ],
        example: "coupons 25; expect last.candy_bars == 2",
        read: scripting::expect,
        ..SCRIPTING
    },
    Spec {
        word: "load",
        forms: &[
            ("load FACE ...", "queue faces for the next dice"),
            ("load none", "empty that queue"),
        ],
        example: "load 6 6; roll",
        read: commands::load,
        ..SCRIPTING
    },
    Spec {
        word: "repeat",
        forms: &[("repeat TIMES", "run the lines up to `end` that many times")],
        example: "repeat 3; roll; end",
        read: scripting::repeat,
        ..SCRIPTING
    },
    Spec {
        word: "while",
        forms: &[("while CONDITION", "run the lines up to `end` while the condition holds")],
        example: "while not over; roll; bank; end",
        read: |input| {
            scripting::conditional(input, |test| {
                Piece::Open(StatementKind::While(test, Vec::new()))
            })
        },
        ..SCRIPTING
    },
    Spec {
        word: "for",
        forms: &[
            (
                "for NAME in FROM..TO",
                "run the lines up to `end` for each number, both ends included",
            ),
            ("for NAME in LIST", "run them for each item of a list, or each character of a text"),
            ("for NAME, NAME in ROWS", "run them for each row, with a name for each of its items"),
        ],
        example: "for n in 9..12; coupons n; end",
        read: scripting::for_each,
        ..SCRIPTING
    },
    Spec {
        word: "if",
        forms: &[(
            "if CONDITION",
            "run the lines up to `elif`, `else` or `end` if the condition holds",
        )],
        example: "if points >= 20; bank; else; roll; end",
        read: |input| {
            scripting::conditional(input, |test| {
                Piece::Open(StatementKind::If(vec![(Some(test), Vec::new())]))
            })
        },
        ..SCRIPTING
    },
    Spec {
        word: "elif",
        forms: &[("elif CONDITION", "try another condition, inside an `if`")],
        read: |input| scripting::conditional(input, |test| Piece::Arm(Some(test))),
        ..SCRIPTING
    },
    Spec {
        word: "else",
        forms: &[("else", "begin the lines for when no condition held")],
        read: scripting::otherwise,
        ..SCRIPTING
    },
    Spec {
        word: "break",
        forms: &[("break", "leave the loop")],
        example: "while true; roll; if points > 9; break; end; end",
        read: |input| Ok((input, Piece::Whole(StatementKind::Break))),
        ..ALSO_A_NAME
    },
    Spec {
        word: "continue",
        forms: &[("continue", "go on with the loop's next pass")],
        read: |input| Ok((input, Piece::Whole(StatementKind::Continue))),
        ..ALSO_A_NAME
    },
    Spec {
        word: "def",
        forms: &[("def NAME(PARAMETER, ...)", "make a function of the lines up to `end`")],
        example: "def double(n); return n * 2; end; print double(21)",
        offers: Offer::Nothing,
        read: scripting::def,
        ..ALSO_A_NAME
    },
    Spec {
        word: "return",
        forms: &[("return [VALUE]", "leave the function, and give back a value")],
        read: scripting::give_back,
        ..ALSO_A_NAME
    },
    Spec {
        word: "pass",
        forms: &[("pass", "do nothing")],
        read: |input| Ok((input, Piece::Whole(StatementKind::Pass))),
        ..ALSO_A_NAME
    },
    Spec {
        word: "quiet",
        forms: &[(
            "quiet STATEMENT",
            "run a statement or block, and show only `print` and failures",
        )],
        example: "quiet roll 2d6; print last.total",
        offers: Offer::Nothing,
        read: scripting::quiet,
        ..ALSO_A_NAME
    },
    Spec { word: "end", forms: &[("end", "close a block")], read: scripting::end, ..SCRIPTING },
];
