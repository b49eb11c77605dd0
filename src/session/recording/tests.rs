//! What stored recordings depend on, so these figures never change.

use crate::session::recording::entry;
use crate::testing::{run, session};

const VARIABLES: &str = "goal = 20; rate = -0.5; goals = [10, 20, 30, 40, 50]; name = 'Ana \"D\"'";

/// What is typed after `bank when`, what is recorded, and the work that 50 games were charged.
const STRATEGIES: &[(&str, &str, u64)] = &[
    ("points>=goal*2+10", "points >= 50", 67510),
    (
        "(points > 30) or rolls == 9 and account < 50 or sixes >= 1",
        "points > 30 or rolls == 9 and account < 50 or sixes >= 1",
        54946,
    ),
    ("50 <= POINTS", "50 <= points", 872650),
    ("points * 2 + rolls % 1 >= 100", "points * 2 + rolls % 1 >= 100", 2045854),
    ("1 + 2 + points >= goal + 1", "1 + 2 + points >= 21", 356368),
    ("points * rate <= -goal / 2", "points * -0.5 <= -10.0", 430390),
    ("points >= goals[round - 1]", "points >= [10, 20, 30, 40, 50][round - 1]", 1529398),
    ("not (points < goal) or over or bought > 0", "not points < 20 or false or false", 635914),
    ("0 < goal < points - -1", "0 < 20 < points - -1", 393022),
    ("-(points - 1) < -len(name) * (1 + 1)", "-(points - 1) < -14", 308818),
    (
        "str(points) + name != name and abs(points) > 10",
        "str(points) + \"Ana \\\"D\\\"\" != \"Ana \\\"D\\\"\" and abs(points) > 10",
        676414,
    ),
    (
        "points in goals * 10 or rolls not in [1, 2, 1 + 2]",
        "points in [10, 20, 30, 40, 50, 10, 20, 30, 40, 50, 10, 20, 30, 40, 50, 10, 20, 30, 40, 50, 10, 20, 30, 40, 50, 10, 20, 30, 40, 50, 10, 20, 30, 40, 50, 10, 20, 30, 40, 50, 10, 20, 30, 40, 50, 10, 20, 30, 40, 50] or rolls not in [1, 2, 3]",
        9292654,
    ),
    (
        "len(name * 50 + str(points)) > 351",
        "len(\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"Ana \\\"D\\\"\" + str(points)) > 351",
        6496778,
    ),
    ("points > count(roll) + len(seed) and scene == null", "points > 1 and true", 153910),
    ("goal > 5", "true", 37000),
    (
        "points // 2.0 > 1e-7 or [points, goal][1] == 0",
        "points // 2.0 > 0.0000001 or [points, 20][1] == 0",
        375310,
    ),
];

/// The work that each other kind of recorded command was charged.
const COMMANDS: &[(&str, u64)] = &[
    ("roll", 10000),
    ("roll 4 3", 10000),
    ("bank", 10000),
    ("stats", 10000),
    ("load 4 3", 10000),
    ("seed abc", 10000),
    ("coupons 25", 10000),
    ("weight 5 8", 10000),
    ("craps 1000", 61000),
    ("emilia 84", 13818),
    ("emilia 1..1000", 42700),
    ("emilia count 1..1e8", 3030000),
    ("encode hello", 10500),
    ("decode xxx", 10300),
    ("roll 2d6", 10000),
    ("odds 10d6", 112000),
    ("adventure", 10000),
    ("sheet coupons", 285700),
    ("sheet weight", 298000),
    ("sheet craps", 600404),
];

/// A command's recorded `input`, and the work of replaying that.
fn recorded(line: &str) -> (String, u64) {
    let (mut playing, mut replaying) = (session(1), session(1));
    run(&mut playing, VARIABLES);
    let written = entry(&run(&mut playing, line)[0]).unwrap_or_else(|| panic!("{line}"));
    let input = written["input"].as_str().unwrap().to_owned();
    assert_eq!(entry(&run(&mut replaying, &input)[0]).unwrap(), written);
    (input, replaying.meter.spent())
}

#[test]
fn a_strategy_keeps_its_text_and_costs_no_more() {
    for &(typed, canonical, most_work) in STRATEGIES {
        let (input, work) = recorded(&format!("simulate 50 bank when {typed}"));
        assert_eq!(input, format!("simulate 50 bank when {canonical}"));
        assert!(work <= most_work, "{typed}: {work}");
    }
}

#[test]
fn no_command_costs_more() {
    for &(line, most_work) in COMMANDS {
        let (_, work) = recorded(line);
        assert!(work <= most_work, "{line}: {work}");
    }
}
