//! Craps, free dice, exact odds and simulations.

use super::bars::{self, Bar};
use super::words::{counted, decimal, number};
use super::{Page, Role, Table, styled};
use crate::dice::PoolRoll;
use crate::dice::odds::{Chance, Possibility};
use crate::games::craps::{self, ComeOut, Series};
use crate::outcome::{Odds, OddsOf, Simulation};

/// More totals than this are drawn in groups.
const MOST_BARS: usize = 60;
const GROUPED_BARS: usize = 24;
/// The chance, in percent, below which the far totals are drawn as one bar.
const TAIL_PERCENT: f64 = 0.005;
/// How many standard errors hold 95% of results.
const MARGIN: f64 = 1.96;

fn percent(value: f64) -> String {
    match value {
        0.0 => "0%".to_owned(),
        ..0.005 => "<0.01%".to_owned(),
        _ => format!("{value:.2}%"),
    }
}

pub fn craps(page: &mut Page, series: &Series) {
    let tally = &series.tally;
    if tally.games == 1 {
        return single_game(page, &series.single_game, tally.wins == 1);
    }
    let [exact, _] = craps::odds();
    let margin = MARGIN * craps::standard_error(tally.games);
    let places = (1.0 - margin.log10().floor()).max(1.0) as usize;
    page.say(styled![
        format!("Won {} of {}: ", number(tally.wins), counted(tally.games, "game")),
        Role::Value.of(format!("{:.places$}%", series.percent)),
        format!(", give or take {margin:.places$} (95% margin).")
    ]);
    page.say(format!(
        "The exact chance is {} = {:.*}%.",
        exact.fraction,
        places.max(2),
        exact.percent
    ));
    let mut table = Table::new(&[">point", ">games", ">made", ">exact"]);
    for at in tally.by_point.iter().filter(|at| at.games > 0) {
        let (ways, all) = craps::chance_of_point(at.point);
        let share =
            |part: u64, whole: u64| format!("{:.places$}%", 100.0 * part as f64 / whole as f64);
        table.row(styled![
            number(at.point),
            number(at.games),
            share(at.wins, at.games),
            share(ways, all)
        ]);
    }
    if tally.by_point.iter().any(|at| at.games > 0) {
        table.draw(page);
    }
}

fn single_game(page: &mut Page, throws: &[[u16; 2]], won: bool) {
    for (index, [first, second]) in throws.iter().enumerate() {
        let sum = first + second;
        let meaning = match index {
            0 if craps::come_out(sum) == ComeOut::Point => {
                " is the point. Throw it again before a 7."
            }
            0 => " on the first throw.",
            _ if index + 1 < throws.len() => "",
            _ if won => " makes the point.",
            _ => " comes before the point.",
        };
        page.hang(Role::Dice.of(format!("[{first}][{second}] ")), format!("{sum}{meaning}"));
    }
    page.say(if won { Role::Good.of("You win.") } else { Role::Bad.of("You lose.") });
}

pub fn dice(page: &mut Page, roll: &PoolRoll) {
    let signs =
        roll.pool.groups().iter().flat_map(|group| vec![group.subtracted; group.count.into()]);
    let faces = roll
        .dice
        .iter()
        .zip(signs)
        .map(|(face, subtracted)| format!("{}[{face}]", if subtracted { "- " } else { "" }));
    let bonus = match roll.pool.bonus() {
        0 => None,
        bonus => Some(format!("{} {}", if bonus < 0 { '-' } else { '+' }, bonus.unsigned_abs())),
    };
    let sum = faces.chain(bonus).collect::<Vec<String>>().join(" ");
    page.say(styled![format!("{}: {sum} = ", roll.pool), Role::Value.of(number(roll.total))]);
}

pub fn odds(page: &mut Page, odds: &Odds) {
    page.heading(match &odds.of {
        OddsOf::Craps => "The odds at craps".to_owned(),
        OddsOf::Roll => "The odds of the Multiplier's next roll".to_owned(),
        OddsOf::Dice(pool) => format!("The odds of {pool}"),
    });
    if odds.outcomes.len() > MOST_BARS {
        bars::draw(page, &grouped(&odds.outcomes), false);
        let totals = counted(odds.outcomes.len(), "total");
        return page.say(Role::Faint.of(format!(
            "The {totals} are grouped. Each one's exact fraction is in `last.outcomes`."
        )));
    }
    let bar = |chance: &Chance| Bar {
        cells: vec![label(chance), chance.fraction.clone(), percent(chance.percent)],
        amount: chance.percent,
    };
    bars::draw(page, &odds.outcomes.iter().map(bar).collect::<Vec<Bar>>(), false);
}

fn label(chance: &Chance) -> String {
    match chance.outcome {
        Possibility::Total(total) => total.to_string(),
        Possibility::Named(name) => name.replace('_', " "),
    }
}

/// Even groups of the likely totals, between one bar for each far end.
fn grouped(chances: &[Chance]) -> Vec<Bar> {
    let mut so_far = 0.0;
    let tail = chances.iter().take_while(|chance| {
        so_far += chance.percent;
        so_far < TAIL_PERCENT
    });
    let tail = tail.count();
    let (low, rest) = chances.split_at(tail);
    let size = (chances.len() - 2 * tail).div_ceil(GROUPED_BARS);
    let (likely, high) = rest.split_at((rest.len() - tail).next_multiple_of(size).min(rest.len()));
    let groups = [low].into_iter().chain(likely.chunks(size)).chain([high]);
    let bars = groups.filter_map(|group| {
        let (first, last) = (label(group.first()?), label(group.last()?));
        let amount = group.iter().map(|chance| chance.percent).sum::<f64>().max(f64::MIN_POSITIVE);
        let range = if group.len() == 1 { first } else { format!("{first}..{last}") };
        Some(Bar { cells: vec![range, percent(amount)], amount })
    });
    bars.collect()
}

pub fn simulation(page: &mut Page, Simulation { summary, condition, .. }: &Simulation) {
    page.heading(format_args!("{}, banking when {condition}", counted(summary.games, "game")));
    page.say(styled![
        "The mean final account is ",
        Role::Value.of(decimal(summary.mean, 1)),
        format!(" (standard error {}). ", decimal(summary.std_error, 2)),
        format!("A game takes {} rolls on average.", decimal(summary.mean_rolls, 1))
    ]);
    page.gap();
    let p = &summary.percentiles;
    let mut table = Table::new(&["percentile", ">10", ">25", ">50", ">75", ">90", ">99"]);
    let figures = [p.p10, p.p25, p.p50, p.p75, p.p90, p.p99].map(|account| number(account).into());
    table.row([styled!["account"], figures.into()].concat());
    table.draw(page);

    page.heading("Final accounts");
    let share = |games: u64| 100.0 * games as f64 / summary.games as f64;
    let spread = summary.spread.iter().skip_while(|band| band.games == 0).map(|band| {
        let range =
            band.to.map_or_else(|| format!("{}+", band.from), |to| format!("{}..{to}", band.from));
        Bar { cells: vec![range, percent(share(band.games))], amount: band.games as f64 }
    });
    bars::draw(page, &spread.collect::<Vec<Bar>>(), false);

    page.gap();
    let mut table = Table::new(&["prize", ">cost", ">can buy it"]);
    for prize in &summary.prizes {
        table.row(styled![&prize.name, number(prize.cost), percent(prize.percent)]);
    }
    table.draw(page);
}
