//! The ready-made goals. Their hidden checks are drawn afresh each time, and answered by the rules.

use crate::dice::{Seed, Stream};
use crate::games::craps::{ComeOut, come_out};
use crate::games::multiplier::{Rules, Score, ScoreChange};
use crate::interpreter::Data;
use crate::puzzles::{cipher, coupons, emilia, weight};
use crate::work::Meter;

/// Each `<name>` in it stands for something that is drawn.
const TEMPLATE: &str = include_str!("ready-made.toml");
const WORDS: &str = "ABIDE ACORN AGILE ALIEN AMBLE ANGEL APPLE BACON BADGE BAGEL BEACH BENCH BLADE \
    BLANK BLEND BLOCK CABIN CABLE CAMEL CANAL CANOE CEDAR CHAIN CHALK CHIEF CHILD CLIMB COACH COBRA \
    DANCE DELTA DODGE DREAM EAGLE EMBER FABLE FENCE FIELD FLAME FLOCK GECKO GLIDE GLOBE GRAPE HEDGE \
    HIKER IDEAL IGLOO IMAGE KNIFE KOALA LABEL LEMON LILAC LODGE MAGIC MANGO MAPLE MEDAL MELON NOBLE \
    OCEAN PANDA PEACH PEDAL PIANO PLANK RADIO RIDGE";

struct Drawer<'a> {
    dice: Stream,
    meter: &'a Meter,
}

fn each<T>(cases: impl IntoIterator<Item = T>, line: impl FnMut(T) -> String) -> Vec<String> {
    cases.into_iter().map(line).collect()
}

impl Drawer<'_> {
    fn between(&mut self, least: u64, most: u64) -> u64 {
        least + self.dice.below(most - least + 1)
    }

    fn three(&mut self, least: u64, most: u64) -> [u64; 3] {
        [(); 3].map(|()| self.between(least, most))
    }

    fn word(&mut self) -> &'static str {
        let words: Vec<&str> = WORDS.split_whitespace().collect();
        words[self.dice.below(words.len() as u64) as usize]
    }

    fn message(&mut self) -> String {
        cipher::encode(self.word()).unwrap_or_default()
    }

    fn heights(&mut self) -> [(u64, u64); 3] {
        [(); 3].map(|()| (self.between(5, 7), self.between(2, 10)))
    }

    fn is_emilia(&mut self) -> Vec<String> {
        let meter = self.meter;
        let is_one = |number| emilia::examine(number, meter).is_ok_and(|found| found.is_emilia);
        let all: Vec<u64> = (1..=1_000).filter(|&number| is_one(number)).collect();
        let some = self.three(9, 33).map(|at| all.get(at as usize).copied().unwrap_or(6));
        let numbers = [1, 1_000].into_iter().chain(some).chain(self.three(200, 999));
        let mut lines = each(numbers, |number| {
            format!("is_emilia({number}) == {}", Data::Bool(is_one(number)))
        });
        let top = self.between(100, 160);
        let below: Vec<&u64> = all.iter().filter(|&&number| number < top).collect();
        lines.push(format!("[n for n in range(1, {top}) if is_emilia(n)] == {below:?}"));
        lines
    }

    fn read_message(&mut self) -> Vec<String> {
        let edges = ["ab".to_owned(), "=".repeat(26) + "o", "77aAAA7".to_owned()];
        each(edges.into_iter().chain([self.message(), self.message()]), |message| {
            let [text, message] = [&cipher::decode(&message).unwrap_or_default(), &message]
                .map(|text| Data::text(text));
            format!("read_message({message}) == {text}")
        })
    }

    fn redeem(&mut self) -> Vec<String> {
        each([0, 2, 13].into_iter().chain(self.three(26, 2_000)), |number| {
            let got = coupons::redeem(number);
            format!("redeem({number}) == {:?}", [got.candy_bars, got.gumballs, got.left])
        })
    }

    fn ideal_weight(&mut self) -> Vec<String> {
        each([(5, 11), (6, 0)].into_iter().chain(self.heights()), |(feet, inches)| {
            let pounds = weight::ideal(feet, inches).map_or(0, |found| found.pounds);
            format!("ideal_weight({feet}, {inches}) == {pounds}")
        })
    }

    fn after_roll(&mut self) -> Vec<String> {
        let edges = [[1, 6], [6, 1], [1, 1], [2, 5], [5, 2]];
        let drawn = [(); 3].map(|()| [self.between(2, 9) as u16, self.between(2, 6) as u16]);
        let start = self.between(5, 60);
        each(edges.into_iter().chain(drawn).zip(start..), |(dice @ [nine, six], points)| {
            let after = ScoreChange::of(dice).apply(Score { points, ..Score::default() }).points;
            format!("after_roll({points}, {nine}, {six}) == {after}")
        })
    }

    fn after_bank(&mut self) -> Vec<String> {
        let edges = [(49, 4), (50, 0), (74, 0), (75, 0), (99, 0), (100, 6), (0, 5)];
        let drawn = self.three(1, 140).map(|points| (points, points % 7));
        each(edges.into_iter().chain(drawn), |(points, sixes)| {
            let account = self.between(1, 300);
            let after =
                Rules::built_in().factors(points, sixes).apply(account, points).unwrap_or(0);
            format!("after_bank({account}, {points}, {sixes}) == {after}")
        })
    }
}

/// Two dice have few totals, so all are tried.
fn totals() -> Vec<String> {
    each(
        [("win", ComeOut::Win), ("lose", ComeOut::Lose), ("point", ComeOut::Point)],
        |(word, result)| {
            let totals: Vec<u16> = (2..=12).filter(|&total| come_out(total) == result).collect();
            format!("[n for n in range(2, 13) if come_out(n) == '{word}'] == {totals:?}")
        },
    )
}

/// An assignment of them all. Each `random` number gives other hidden checks.
pub fn ready_made(random: u64, meter: &Meter) -> String {
    let mut drawer =
        Drawer { dice: Stream::new(Seed::from_number(random).key("ready-made")), meter };
    let lists = [
        ("<is_emilia>", drawer.is_emilia()),
        ("<read_message>", drawer.read_message()),
        ("<redeem>", drawer.redeem()),
        ("<ideal_weight>", drawer.ideal_weight()),
        ("<come_out>", totals()),
        ("<after_roll>", drawer.after_roll()),
        ("<after_bank>", drawer.after_bank()),
        ("<decode>", vec![drawer.message(), drawer.message()]),
        ("<coupons>", each(drawer.three(26, 400), |number| number.to_string())),
        ("<weight>", each(drawer.heights(), |(feet, inches)| format!("{feet}\n{inches}"))),
    ];
    let text = TEMPLATE.replace("<message>", &drawer.message());
    lists.into_iter().fold(text, |text, (name, lines)| {
        let rows: String = lines.iter().map(|line| format!("  {line:?},\n")).collect();
        text.replace(name, &format!("[\n{rows}]"))
    })
}
