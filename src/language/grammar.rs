//! Which parser reads what follows each command's word.

use super::arguments::{amount, file, message};
use super::commands::{self, with};
use super::piece::{Piece, Read, ReadStatement, done};
use super::table::Verb;
use super::tokens::Input;
use super::{Command, StatementKind, Wanted, assignment, scripting};
use crate::games::adventure::Tactic;

/// `inner` reads the statement that `quiet` or `expect error` wraps.
pub fn arguments(verb: Verb, input: Input<'_>, inner: ReadStatement) -> Read<'_> {
    match verb {
        Verb::Roll => commands::roll(input),
        Verb::Bank => done(input, Command::Bank),
        Verb::Status => done(input, Command::Status),
        Verb::Stats => done(input, Command::Stats),
        Verb::Prizes => done(input, Command::Prizes),
        Verb::Buy => commands::buy(input),
        Verb::New => commands::new(input),
        Verb::Simulate => commands::simulate(input),
        Verb::Emilia => commands::emilia(input),
        Verb::Decode => with(input, Wanted::Message, message, Command::Decode),
        Verb::Encode => with(input, Wanted::Message, message, Command::Encode),
        Verb::Coupons => with(input, Wanted::Number, amount, Command::Coupons),
        Verb::Weight => commands::weight(input),
        Verb::Craps => commands::craps(input),
        Verb::Odds => commands::odds(input),
        Verb::Sheet => with(input, Wanted::Word, file, Command::Sheet),
        Verb::Adventure => commands::adventure(input),
        Verb::Choose => with(input, Wanted::Number, amount, Command::Choose),
        Verb::Attack => commands::attack(input),
        Verb::Boomerang => done(input, Command::Fight(Tactic::Boomerang)),
        Verb::Cover => done(input, Command::Fight(Tactic::Cover)),
        Verb::Retreat => done(input, Command::Retreat),
        Verb::Look => done(input, Command::Look),
        Verb::Help => commands::help(input),
        Verb::Rules => commands::rules(input),
        Verb::Seed => commands::seed(input),
        Verb::Record => scripting::with_file(input, StatementKind::Record),
        Verb::Source => scripting::with_file(input, StatementKind::Source),
        Verb::Quit => Ok((input, Piece::Whole(StatementKind::Quit))),
        Verb::Let => assignment::assignment(input),
        Verb::Print => commands::print(input),
        Verb::Expect => scripting::expect(input, inner),
        Verb::Load => commands::load(input),
        Verb::Repeat => scripting::repeat(input),
        Verb::While => scripting::conditional(input, |test| {
            Piece::Open(StatementKind::While(test, Vec::new()))
        }),
        Verb::For => scripting::for_each(input),
        Verb::If => scripting::conditional(input, |test| {
            Piece::Open(StatementKind::If(vec![(Some(test), Vec::new())]))
        }),
        Verb::Elif => scripting::conditional(input, |test| Piece::Arm(Some(test))),
        Verb::Else => scripting::otherwise(input),
        Verb::Break => Ok((input, Piece::Whole(StatementKind::Break))),
        Verb::Continue => Ok((input, Piece::Whole(StatementKind::Continue))),
        Verb::Def => scripting::def(input),
        Verb::Return => scripting::give_back(input),
        Verb::Pass => Ok((input, Piece::Whole(StatementKind::Pass))),
        Verb::Quiet => scripting::quiet(input, inner),
        Verb::End => scripting::end(input),
    }
}
