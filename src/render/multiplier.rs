//! The Multiplier's outcomes.

use std::cmp::Ordering;

use super::bars::{self, Bar};
use super::words::{counted, number};
use super::{Page, Role, Table, styled};
use crate::games::multiplier::{Effect, Finals, Purchase, Roll, RoundStats, Rules, Shelf, Stats};
use crate::outcome::{Banked, Standing};

const NARROWEST_PRIZE_TABLE: usize = 34;

pub fn roll(page: &mut Page, roll: &Roll) {
    let (before, points) =
        (number(roll.before.points), Role::Value.of(counted(roll.points, "point")));
    let mut line = match roll.effect {
        Effect::Add => styled![
            Role::Good.of("Add"),
            format!(" the sum: {before} + {} = ", roll.sum),
            points,
            "."
        ],
        Effect::Halve | Effect::Reset if roll.before.points == 0 => {
            let culprit = if roll.effect == Effect::Halve { "A 7" } else { "A 1" };
            styled![Role::Warning.of(culprit), " adds nothing: still ", points, "."]
        }
        Effect::Halve => {
            let rounding = if roll.before.points % 2 == 1 { ", rounded up" } else { "" };
            styled![
                Role::Warning.of("A 7 halves"),
                format!(" your {before}{rounding}: "),
                points,
                "."
            ]
        }
        Effect::Reset => {
            styled![Role::Bad.of("A 1 wipes out"), format!(" this round's {before}: "), points, "."]
        }
        Effect::SnakeEyes => styled![
            Role::Bad.of("Snake eyes!"),
            format!(
                " Two 1s empty the account ({}) and this round ({before}): ",
                number(roll.before.account)
            ),
            points,
            "."
        ],
    };
    if roll.dice == [6, 6] {
        line.push(
            format!(" That makes {} this round.", counted(roll.before.sixes + 1, "double six"))
                .into(),
        );
    }
    page.hang(Role::Dice.of(format!("[{}][{}] ", roll.dice[0], roll.dice[1])), line);
}

pub fn bank(page: &mut Page, Banked { bank, finale }: &Banked) {
    let sum = format!("{} + {}", number(bank.before.account), number(bank.banked));
    let arithmetic =
        if bank.multiplier == 1 { sum } else { format!("({sum}) x {}", number(bank.multiplier)) };
    let account = Role::Value.of(number(bank.account));
    page.say(styled![
        Role::Good.of("Banked"),
        format!(" round {}: {arithmetic} = ", bank.round),
        account,
        " in the account."
    ]);
    let factors = bank.factors;
    if factors.tier > 1 {
        page.hang(
            "  ",
            format!("x {} for banking {}", number(factors.tier), counted(bank.banked, "point")),
        );
    }
    if factors.sixes > 1 {
        page.hang(
            "  ",
            format!("x {} for {}", number(factors.sixes), counted(bank.before.sixes, "double six")),
        );
    }
    if factors.combined < factors.tier * factors.sixes {
        page.hang("  ", "House rule: only the larger factor counts.");
    }
    if let Some((statistics, prizes, earlier)) = finale {
        page.heading(format_args!("Game over, with {}", counted(bank.account, "point")));
        compare(page, bank.account, *earlier);
        page.gap();
        stats(page, statistics);
        page.gap();
        shelf(page, prizes);
    }
}

fn compare(page: &mut Page, account: u64, Finals { games, best, latest }: Finals) {
    let record = number(best);
    let before = match games {
        1 => "your earlier game".to_owned(),
        _ => format!("the best of your {}", counted(games, "earlier game")),
    };
    let last = if games > 1 {
        format!(" The last one ended with {}.", number(latest))
    } else {
        String::new()
    };
    match account.cmp(&best) {
        _ if games == 0 => {}
        Ordering::Greater => page.say(styled![
            Role::Good.of("Your best yet!"),
            format!(" That beats {before} ({record}).")
        ]),
        Ordering::Equal => page.say(format!("That equals {before}.{last}")),
        Ordering::Less => page
            .say(format!("That is {} short of {before} ({record}).{last}", number(best - account))),
    }
}

/// Each row's account follows from the one above it.
fn rounds(page: &mut Page, rounds: &[RoundStats]) {
    const NARROW: usize = 40;
    let has_a_loss = rounds.iter().any(|round| round.lost > 0);
    let first = if page.width < NARROW { ">#" } else { ">round" };
    let mut headings = vec![first, ">rolls", ">banked", ">x", ">account"];
    headings.splice(2..2, has_a_loss.then_some(">lost"));
    let mut table = Table::new(&headings);
    for (round, place) in rounds.iter().zip(1..) {
        let mut figures = vec![place, round.rolls, round.banked, round.multiplier, round.account];
        figures.splice(2..2, has_a_loss.then_some(round.lost));
        table.row(figures.into_iter().map(|figure| number(figure).into()).collect());
    }
    table.draw(page);
    let places = if page.width < NARROW { "# is the round, and " } else { "" };
    page.say(Role::Faint.of(format!("{places}x is what the account was multiplied by.")));
    if has_a_loss {
        page.say(Role::Faint.of("Snake eyes (two 1s) took what is lost from the account."));
    }
}

pub fn stats(page: &mut Page, stats: &Stats) {
    if stats.rounds.is_empty() {
        page.say("No round is finished yet.");
    } else {
        rounds(page, &stats.rounds);
    }
    page.heading("How often each sum came up");
    let bar = |((sum, &count), expected): ((u8, &u64), f64)| Bar {
        cells: vec![sum.to_string(), super::words::decimal(expected, 1), number(count)],
        amount: count as f64,
    };
    let headings =
        Bar { cells: ["sum", "expected", "rolled"].map(String::from).into(), amount: 0.0 };
    let per_star = bars::draw(
        page,
        &[headings]
            .into_iter()
            .chain((2..).zip(&stats.sums).zip(stats.expected()).map(bar))
            .collect::<Vec<Bar>>(),
        true,
    );
    page.say(Role::Faint.of(format!("One * is {}.", counted(per_star, "roll"))));
}

pub fn shelf(page: &mut Page, shelf: &Shelf) {
    page.say(
        Role::Heading.of(format!("Prizes, with {} to spend", counted(shelf.account, "point"))),
    );
    if page.width < NARROWEST_PRIZE_TABLE {
        for (index, offer) in shelf.prizes.iter().enumerate() {
            page.hang(
                format!("{}. ", index + 1),
                format!(
                    "{} for {}: can buy {}, own {}",
                    offer.name,
                    number(offer.cost),
                    number(offer.max),
                    number(offer.owned)
                ),
            );
        }
        return;
    }
    let mut table = Table::new(&["prize", ">cost", ">can buy", ">own"]);
    for (index, offer) in shelf.prizes.iter().enumerate() {
        let role = if offer.max > 0 { Role::Plain } else { Role::Faint };
        let name = format!("{}. {}", index + 1, offer.name);
        table.row(
            [name, number(offer.cost), number(offer.max), number(offer.owned)]
                .map(|cell| role.of(cell))
                .into(),
        );
    }
    table.draw(page);
}

pub fn purchase(page: &mut Page, purchase: &Purchase) {
    let price = purchase.count * purchase.shelf.prizes[purchase.index].cost;
    let bought = Role::Value.of(format!("{} x {}", number(purchase.count), purchase.prize));
    page.say(styled![
        Role::Good.of("Bought "),
        bought,
        format!(" for {}.", counted(price, "point"))
    ]);
    page.gap();
    shelf(page, &purchase.shelf);
}

pub fn status(page: &mut Page, Standing { status, rules, .. }: &Standing) {
    let account = Role::Value.of(number(status.account));
    if status.over {
        return page.say(styled![
            "The Multiplier game is over, with ",
            account,
            " in the account."
        ]);
    }
    page.say(styled![
        format!("Round {} of {}: ", status.round, rules.rounds),
        Role::Value.of(counted(status.points, "point")),
        format!(
            " after {} ({}), and ",
            counted(status.rolls, "roll"),
            counted(status.sixes, "double six")
        ),
        account,
        " in the account."
    ]);
}

pub fn new_game(page: &mut Page, standing: &Standing) {
    let abandoned = if standing.abandoned_a_game { " The one under way is dropped." } else { "" };
    page.say(format!("A new game of {}.{abandoned}", counted(standing.rules.rounds, "round")));
    if standing.left_prizes {
        page.say("Prizes belong to the game that won them, so your shelf is empty again.");
    }
}

/// Worded from the rules in force, which may be a teacher's.
pub fn rules(rules: &Rules) -> String {
    let cap = rules
        .max_rolls
        .map_or("as often as you like".into(), |most| format!("up to {}", counted(most, "time")));
    let tiers = rules.tiers.iter().map(|tier| {
        format!(
            "- x {} for banking at least {}\n",
            number(tier.factor),
            counted(tier.points, "point")
        )
    });
    let together = if rules.factors_multiply {
        "it multiplies with the sixes bonus"
    } else {
        "only the larger of it and the sixes bonus"
    };
    format!(
        "A game has {}. In each, `roll` a nine-sided and a six-sided die {cap}:\n\
         - two 1s: the round's points and the whole account become 0\n\
         - one 1: the round's points become 0\n\
         - a sum of 7: the round's points are halved, rounding up\n\
         - anything else: the sum is added to the round's points\n\n\
         `bank` ends the round. It adds the points to the account, and then multiplies it:\n\
         {}- x {} for rolling double 6 at least {} in the round\n\n\
         Only the highest factor for points counts, and {together}. \
         After the last round, `buy` prizes with the account.",
        counted(rules.rounds, "round"),
        tiers.collect::<String>(),
        number(rules.sixes.factor),
        counted(rules.sixes.count, "time"),
    )
}
