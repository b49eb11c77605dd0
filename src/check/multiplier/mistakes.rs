//! The known ways to score the Multiplier otherwise, and the total that each would give.

use Mistake::*;

use super::games::TestMove;

/// Defines [`Mistake`], each with the rule that it breaks. A reading also has a name.
macro_rules! mistakes {
    ($($mistake:ident $(or $reading:literal)?: $rule:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Mistake { $($mistake),* }

        static MISTAKES: &[Mistake] = &[$($mistake),*];

        impl Mistake {
            pub fn rule(self) -> &'static str {
                match self { $($mistake => $rule),* }
            }

            /// What `--accept` takes, if the assignment could be read this way.
            pub fn reading(self) -> Option<&'static str> {
                match self { $($mistake => None $(.or(Some($reading)))?),* }
            }
        }
    };
}

const HALVES_UP: &str = "halving rounds up";
const ONLY_ADDS: &str = "a punished roll adds nothing";
const NO_ROLL_ENDS: &str = "no roll ends a round";
const WHOLE_ACCOUNT: &str = "the factor multiplies the whole account, after the points are added";
const FIVE_SIXES: &str = "five or more double sixes multiply by 20";

mistakes! {
    HalfRoundedDown: HALVES_UP,
    HalfToEven: HALVES_UP,
    HalfNotRounded: HALVES_UP,
    HalfPlusOne: "half of an even number needs no rounding",
    SevenIsAdded: "a 7 halves the round's points",
    SevenAddedFirst or "seven-added-first": ONLY_ADDS,
    SevenAddedAfter or "seven-added-after": ONLY_ADDS,
    SevenEndsRound or "seven-ends-round": NO_ROLL_ENDS,
    OneAndSixIsSeven or "one-and-six-is-seven": "a 1 and a 6 is a 1, not a 7",
    OneEndsRound or "one-ends-round": NO_ROLL_ENDS,
    OneAddedAfter or "one-added-after": ONLY_ADDS,
    OneKeepsPoints: "a 1 loses the round's points",
    OneClearsAccount: "only snake eyes lose the account",
    NineSidedOneOnly: "a 1 on either die counts",
    SixSidedOneOnly: "a 1 on either die counts",
    SnakeEyesKeepAccount: "snake eyes lose the account too",
    SnakeEyesKeepPoints: "snake eyes lose the round's points too",
    PointsCarryOver: "each round starts from 0 points",
    Over50: "exactly 50 points earn the factor",
    Over75: "exactly 75 points earn the factor",
    Over100: "exactly 100 points earn the factor",
    OverEachTier: "exactly 50, 75 or 100 points earn the factor",
    NoFactorAt75: "exactly 75 points earn 3, and fall in no gap between the tiers",
    NoFactorAt100: "exactly 100 points earn 4, and fall in no gap between the tiers",
    NoFactorAt75Or100: "exactly 75 and 100 points earn 3 and 4, and fall in no gap between the tiers",
    LowestTierOnly: "75 and 100 points earn 3 and 4",
    TierByAccount: "the tier goes by the round's points",
    TiersStack or "tiers-stack": "only the highest tier counts",
    FactorOnPoints: WHOLE_ACCOUNT,
    TierOnPoints: WHOLE_ACCOUNT,
    FactorBeforeAdding: WHOLE_ACCOUNT,
    NoSixesBonus: FIVE_SIXES,
    SixDoubleSixes: FIVE_SIXES,
    FourDoubleSixes: FIVE_SIXES,
    ExactlyFiveSixes: FIVE_SIXES,
    AnyTwelve: "only a 6 and a 6 is a double six",
    FactorsAdd: "the tier and the sixes bonus multiply",
    LargerFactorOnly or "larger-factor-only": "the tier and the sixes bonus multiply",
    SixesLostOnReset or "sixes-lost-on-reset": "double sixes stay counted through a reset",
    SixesCarryOver or "sixes-carry-over": "double sixes start from 0 in each round",
}

impl Mistake {
    pub fn readings() -> impl Iterator<Item = &'static str> {
        MISTAKES.iter().filter_map(|mistake| mistake.reading())
    }

    pub fn of_reading(name: &str) -> Option<Self> {
        let is_it = |known: &str| known.eq_ignore_ascii_case(name);
        MISTAKES.iter().copied().find(|mistake| mistake.reading().is_some_and(is_it))
    }
}

/// A game as a program with these mistakes keeps it. It may even hold half a point.
#[derive(Default)]
pub struct MistakenScore {
    pub account: f64,
    pub points: f64,
    sixes: u32,
    pub rounds: usize,
}

impl MistakenScore {
    pub fn after(moves: &[TestMove], mistakes: &[Mistake], rounds: usize) -> Self {
        let (mut tally, has) = (Self::default(), |mistake| mistakes.contains(&mistake));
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
    fn roll(&mut self, [nine, six]: [u16; 2], has: &dyn Fn(Mistake) -> bool) -> bool {
        let sum = f64::from(nine + six);
        let added_if = |mistake| if has(mistake) { sum } else { 0.0 };
        let is_a_one = (nine == 1 && !has(SixSidedOneOnly)) || (six == 1 && !has(NineSidedOneOnly));
        self.sixes += u32::from([nine, six] == [6, 6] || (sum == 12.0 && has(AnyTwelve)));
        if is_a_one && !(sum == 7.0 && has(OneAndSixIsSeven)) {
            let (loses_account, keeps_points) = match sum {
                2.0 => (!has(SnakeEyesKeepAccount), has(SnakeEyesKeepPoints)),
                _ => (has(OneClearsAccount), has(OneKeepsPoints)),
            };
            self.account *= f64::from(u8::from(!loses_account));
            self.points = if keeps_points { self.points } else { added_if(OneAddedAfter) };
            self.sixes *= u32::from(!has(SixesLostOnReset));
            return has(OneEndsRound);
        }
        if sum != 7.0 || has(SevenIsAdded) {
            self.points += sum;
            return false;
        }
        let half = (self.points + added_if(SevenAddedFirst)) / 2.0;
        let ways = [
            (HalfRoundedDown, half.floor()),
            (HalfToEven, half.round_ties_even()),
            (HalfNotRounded, half),
            (HalfPlusOne, half.floor() + 1.0),
        ];
        self.points = ways
            .into_iter()
            .find(|&(mistake, _)| has(mistake))
            .map_or(half.ceil(), |(_, half)| half)
            + added_if(SevenAddedAfter);
        has(SevenEndsRound)
    }

    fn bank(&mut self, has: &dyn Fn(Mistake) -> bool) {
        let measure = self.points + if has(TierByAccount) { self.account } else { 0.0 };
        let tiers = [(50.0, 2.0, Over50), (75.0, 3.0, Over75), (100.0, 4.0, Over100)].into_iter();
        let mut reached = tiers
            .filter(|&(edge, _, strict)| {
                measure > edge || (measure == edge && !has(strict) && !has(OverEachTier))
            })
            .map(|(_, factor, _)| factor);
        let is_in_a_gap = [(75.0, NoFactorAt75), (100.0, NoFactorAt100)]
            .into_iter()
            .any(|(edge, gap)| measure == edge && (has(gap) || has(NoFactorAt75Or100)));
        let tier = match () {
            () if is_in_a_gap => 1.0,
            () if has(TiersStack) => reached.product(),
            () if has(LowestTierOnly) => reached.next().unwrap_or(1.0),
            () => reached.next_back().unwrap_or(1.0),
        };
        let least = 5 + u32::from(has(SixDoubleSixes)) - u32::from(has(FourDoubleSixes));
        let is_earned = self.sixes >= least
            && !has(NoSixesBonus)
            && (self.sixes == 5 || !has(ExactlyFiveSixes));
        let bonus: f64 = if is_earned { 20.0 } else { 1.0 };
        let factor = match () {
            () if has(LargerFactorOnly) => bonus.max(tier),
            () if has(FactorsAdd) && is_earned && tier > 1.0 => bonus + tier,
            () => bonus * tier,
        };
        self.account = match () {
            () if has(FactorOnPoints) => self.account + self.points * factor,
            () if has(TierOnPoints) => (self.account + self.points * tier) * bonus,
            () if has(FactorBeforeAdding) => self.account * factor + self.points,
            () => (self.account + self.points) * factor,
        };
        self.points *= f64::from(u8::from(has(PointsCarryOver)));
        self.sixes *= u32::from(has(SixesCarryOver));
        self.rounds += 1;
    }
}

/// The sets of up to three mistakes, the smallest first.
pub fn combinations() -> impl Iterator<Item = Vec<Mistake>> {
    let after = |start: usize| (start..MISTAKES.len()).map(|index| (index + 1, MISTAKES[index]));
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
    use crate::check::multiplier::games::{RULES, right_total, whole_game};

    #[test]
    fn the_games_tell_each_mistake_from_the_rules_and_from_every_other() {
        let games: Vec<Vec<TestMove>> = RULES
            .iter()
            .flat_map(|(_, openings)| *openings)
            .map(|opening| whole_game(opening, 5))
            .collect();
        let totals = |mistakes: &[Mistake]| {
            games
                .iter()
                .map(|game| MistakenScore::after(game, mistakes, 5).account)
                .collect::<Vec<f64>>()
        };
        let mut seen =
            vec![games.iter().map(|game| right_total(game) as f64).collect::<Vec<f64>>()];
        assert_eq!(totals(&[]), seen[0]);
        for &mistake in MISTAKES {
            assert!(!seen.contains(&totals(&[mistake])), "{mistake:?}");
            seen.push(totals(&[mistake]));
        }
    }
}
