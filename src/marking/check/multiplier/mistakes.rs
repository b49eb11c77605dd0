//! The known ways to score the Multiplier otherwise, and the total that each would give.

use super::games::TestMove;

#[derive(Debug)]
pub struct Mistake {
    /// What `--accept` takes, if it is a reading.
    pub name: &'static str,
    /// The rule that it breaks.
    pub rule: &'static str,
    /// Whether the assignment could be read this way.
    pub is_a_reading: bool,
}

const fn slip(name: &'static str, rule: &'static str) -> Mistake {
    Mistake { name, rule, is_a_reading: false }
}

const fn reading(name: &'static str, rule: &'static str) -> Mistake {
    Mistake { name, rule, is_a_reading: true }
}

const HALVES_UP: &str = "halving rounds up";
const ONLY_ADDS: &str = "a punished roll adds nothing";
const NO_ROLL_ENDS: &str = "no roll ends a round";
const WHOLE_ACCOUNT: &str = "the factor multiplies the whole account, after the points are added";
const FIVE_SIXES: &str = "five or more double sixes multiply by 20";

pub static MISTAKES: &[Mistake] = &[
    slip("half-rounded-down", HALVES_UP),
    slip("half-to-even", HALVES_UP),
    slip("half-not-rounded", HALVES_UP),
    slip("half-plus-one", "half of an even number needs no rounding"),
    slip("seven-is-added", "a 7 halves the round's points"),
    reading("seven-added-first", ONLY_ADDS),
    reading("seven-added-after", ONLY_ADDS),
    reading("seven-ends-round", NO_ROLL_ENDS),
    reading("one-and-six-is-seven", "a 1 and a 6 is a 1, not a 7"),
    reading("one-ends-round", NO_ROLL_ENDS),
    reading("one-added-after", ONLY_ADDS),
    slip("one-keeps-points", "a 1 loses the round's points"),
    slip("one-clears-account", "only snake eyes lose the account"),
    slip("nine-sided-one-only", "a 1 on either die counts"),
    slip("six-sided-one-only", "a 1 on either die counts"),
    slip("snake-eyes-keep-account", "snake eyes lose the account too"),
    slip("snake-eyes-keep-points", "snake eyes lose the round's points too"),
    slip("points-carry-over", "each round starts from 0 points"),
    slip("over-50", "exactly 50 points earn the factor"),
    slip("over-75", "exactly 75 points earn the factor"),
    slip("over-100", "exactly 100 points earn the factor"),
    slip("over-each-tier", "exactly 50, 75 or 100 points earn the factor"),
    slip("lowest-tier-only", "75 and 100 points earn 3 and 4"),
    slip("tier-by-account", "the tier goes by the round's points"),
    reading("tiers-stack", "only the highest tier counts"),
    slip("factor-on-points", WHOLE_ACCOUNT),
    slip("tier-on-points", WHOLE_ACCOUNT),
    slip("factor-before-adding", WHOLE_ACCOUNT),
    slip("no-sixes-bonus", FIVE_SIXES),
    slip("six-double-sixes", FIVE_SIXES),
    slip("four-double-sixes", FIVE_SIXES),
    slip("exactly-five-sixes", FIVE_SIXES),
    slip("any-twelve", "only a 6 and a 6 is a double six"),
    slip("factors-add", "the tier and the sixes bonus multiply"),
    reading("larger-factor-only", "the tier and the sixes bonus multiply"),
    reading("sixes-lost-on-reset", "double sixes stay counted through a reset"),
    reading("sixes-carry-over", "double sixes start from 0 in each round"),
];

/// A game as a program with these mistakes keeps it. It may even hold half a point.
#[derive(Default)]
pub struct MistakenScore {
    pub account: f64,
    pub points: f64,
    sixes: u32,
    pub rounds: usize,
}

impl MistakenScore {
    pub fn after(moves: &[TestMove], mistakes: &[&Mistake], rounds: usize) -> Self {
        let (mut tally, has) =
            (Self::default(), |name: &str| mistakes.iter().any(|mistake| mistake.name == name));
        for made in moves {
            let ends_round = match *made {
                _ if tally.rounds == rounds => break,
                TestMove::Roll(faces) => tally.roll(faces, &has),
                TestMove::Bank => true,
            };
            if ends_round {
                tally.bank(&has);
            }
        }
        tally
    }

    /// Says whether the roll ends the round.
    fn roll(&mut self, [nine, six]: [u16; 2], has: &dyn Fn(&str) -> bool) -> bool {
        let sum = f64::from(nine + six);
        let added_if = |name: &str| if has(name) { sum } else { 0.0 };
        let is_a_one =
            (nine == 1 && !has("six-sided-one-only")) || (six == 1 && !has("nine-sided-one-only"));
        self.sixes += u32::from([nine, six] == [6, 6] || (sum == 12.0 && has("any-twelve")));
        if is_a_one && !(sum == 7.0 && has("one-and-six-is-seven")) {
            let (loses_account, keeps_points) = match sum {
                2.0 => (!has("snake-eyes-keep-account"), has("snake-eyes-keep-points")),
                _ => (has("one-clears-account"), has("one-keeps-points")),
            };
            self.account *= f64::from(u8::from(!loses_account));
            self.points = if keeps_points { self.points } else { added_if("one-added-after") };
            self.sixes *= u32::from(!has("sixes-lost-on-reset"));
            return has("one-ends-round");
        }
        if sum != 7.0 || has("seven-is-added") {
            self.points += sum;
            return false;
        }
        let half = (self.points + added_if("seven-added-first")) / 2.0;
        let ways = [
            ("half-rounded-down", half.floor()),
            ("half-to-even", half.round_ties_even()),
            ("half-not-rounded", half),
            ("half-plus-one", half.floor() + 1.0),
        ];
        self.points =
            ways.into_iter().find(|(name, _)| has(name)).map_or(half.ceil(), |(_, half)| half)
                + added_if("seven-added-after");
        has("seven-ends-round")
    }

    fn bank(&mut self, has: &dyn Fn(&str) -> bool) {
        let measure = self.points + if has("tier-by-account") { self.account } else { 0.0 };
        let tiers =
            [(50.0, 2.0, "over-50"), (75.0, 3.0, "over-75"), (100.0, 4.0, "over-100")].into_iter();
        let mut reached = tiers
            .filter(|&(edge, _, strict)| {
                measure > edge || (measure == edge && !has(strict) && !has("over-each-tier"))
            })
            .map(|(_, factor, _)| factor);
        let tier = match () {
            () if has("tiers-stack") => reached.product(),
            () if has("lowest-tier-only") => reached.next().unwrap_or(1.0),
            () => reached.next_back().unwrap_or(1.0),
        };
        let least = 5 + u32::from(has("six-double-sixes")) - u32::from(has("four-double-sixes"));
        let is_earned = self.sixes >= least
            && !has("no-sixes-bonus")
            && (self.sixes == 5 || !has("exactly-five-sixes"));
        let bonus: f64 = if is_earned { 20.0 } else { 1.0 };
        let factor = match () {
            () if has("larger-factor-only") => bonus.max(tier),
            () if has("factors-add") && is_earned && tier > 1.0 => bonus + tier,
            () => bonus * tier,
        };
        self.account = match () {
            () if has("factor-on-points") => self.account + self.points * factor,
            () if has("tier-on-points") => (self.account + self.points * tier) * bonus,
            () if has("factor-before-adding") => self.account * factor + self.points,
            () => (self.account + self.points) * factor,
        };
        self.points *= f64::from(u8::from(has("points-carry-over")));
        self.sixes *= u32::from(has("sixes-carry-over"));
        self.rounds += 1;
    }
}

/// The sets of up to three mistakes, the smallest first.
pub fn combinations() -> impl Iterator<Item = Vec<&'static Mistake>> {
    let after = |start: usize| (start..MISTAKES.len()).map(|index| (index + 1, &MISTAKES[index]));
    let pairs = move || {
        after(0).flat_map(move |(next, one)| after(next).map(move |(next, two)| (next, one, two)))
    };
    let triples = pairs()
        .flat_map(move |(next, one, two)| after(next).map(move |(_, three)| vec![one, two, three]));
    [Vec::new()]
        .into_iter()
        .chain(after(0).map(|(_, one)| vec![one]))
        .chain(pairs().map(|(_, one, two)| vec![one, two]))
        .chain(triples)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::check::multiplier::games::{RULES, right_total, whole_game};

    #[test]
    fn the_games_tell_each_mistake_from_the_rules_and_from_every_other() {
        let games: Vec<Vec<TestMove>> = RULES
            .iter()
            .flat_map(|(_, openings)| *openings)
            .map(|opening| whole_game(opening, 5))
            .collect();
        let totals = |mistakes: &[&Mistake]| {
            games
                .iter()
                .map(|game| MistakenScore::after(game, mistakes, 5).account)
                .collect::<Vec<f64>>()
        };
        let mut seen =
            vec![games.iter().map(|game| right_total(game) as f64).collect::<Vec<f64>>()];
        assert_eq!(totals(&[]), seen[0]);
        for mistake in MISTAKES {
            assert!(!seen.contains(&totals(&[mistake])), "{}", mistake.name);
            seen.push(totals(&[mistake]));
        }
    }
}
