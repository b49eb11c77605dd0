//! The names of each kind of outcome's facts, for checking a rubric before any game is replayed.

use crate::language::Kind;

pub fn facts_of(kind: Kind) -> impl Iterator<Item = &'static str> {
    let names = match kind {
        Kind::Roll => "dice sum effect points account round seed given",
        Kind::Bank => "round banked multiplier account over seed given",
        Kind::Status | Kind::New => "round points account over rolls sixes",
        Kind::Stats => "rounds sums",
        Kind::Prizes => "account prizes",
        Kind::Buy => "prize count account prizes seed given",
        Kind::Simulate => "games mean std_error percentiles mean_rolls prizes",
        Kind::Emilia => "number is_emilia sum_pair difference_pair",
        Kind::EmiliaRange => "from to count numbers",
        Kind::Decode | Kind::Encode | Kind::Help | Kind::Rules => "text",
        Kind::Coupons => "coupons candy_bars gumballs left",
        Kind::Weight => "feet inches pounds",
        Kind::Craps => "games wins percent throws by_point seed given",
        Kind::Dice => "dice total",
        Kind::Odds => "outcomes",
        Kind::Adventure => {
            "scene choices hp deaths items beaten foe foe_hp foe_move ending seed given"
        }
        Kind::Sheet => {
            "problem title statement assumptions input output positive negative algorithm"
        }
        Kind::Seed => "seed",
        Kind::Load => "faces",
        Kind::Print => "values",
        Kind::Expect => "passed name line",
        Kind::Error => "code line message",
    };
    names.split(' ').chain(["kind"])
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::testing::{LINES, run, session};

    #[test]
    fn the_list_is_what_the_outcomes_have() {
        let (mut session, mut found) = (session(1), BTreeMap::<&str, BTreeSet<String>>::new());
        for outcome in LINES
            .iter()
            .chain(&["rules", "new; repeat 5; roll 9 6; bank; end; buy 1"])
            .flat_map(|line| run(&mut session, line))
        {
            let facts = crate::render::facts(&outcome);
            found
                .entry(outcome.kind().word())
                .or_default()
                .extend(facts.as_object().unwrap().keys().cloned());
        }
        for word in Kind::WORDS {
            let listed = facts_of(Kind::named(word).unwrap()).map(String::from).collect();
            assert_eq!(found.get(word), Some(&listed), "{word}");
        }
    }
}
