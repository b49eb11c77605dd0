use super::*;

/// The worst reading of a program that prints `style`, with `{0}`, `{1}`.. for what `solve` gives.
fn worst(problem: &str, style: &str, solve: impl Fn(&[i64]) -> Vec<i64>) -> Found {
    let problem = Problem::built_in(problem);
    let cases: Vec<Case> = problem.cases.iter().filter(|case| case.is_marked).cloned().collect();
    let outputs: Vec<String> = cases
        .iter()
        .map(|case| {
            let input: Vec<i64> = case.values.iter().map(|value| value.parse().unwrap()).collect();
            let values = [solve(&input), input].concat();
            let fill = |text: String, (index, value): (usize, &i64)| {
                text.replace(&format!("{{{index}}}"), &value.to_string())
            };
            // A line that starts with `?` is left out when it would show a zero.
            let text = values.iter().enumerate().fold(style.to_owned(), fill);
            text.lines()
                .filter(|line| !(line.starts_with('?') && line.contains(" 0")))
                .collect::<Vec<_>>()
                .join("\n")
                .replace("\n?", "\n")
        })
        .collect();
    let runs: Vec<(&Case, &str)> = cases.iter().zip(outputs.iter().map(String::as_str)).collect();
    read(&problem, &runs).into_iter().map(|reading| reading.found).max().unwrap()
}

const COUPON_STYLES: &[&str] = &[
    "Candy bars: {0}\nGumballs: {1}\nCoupons left: {2}",
    "10 coupons buy a candy bar and 3 buy a gumball.\nHow many coupons? You \
         get {0} candy bars and {1} gumballs.",
    "Enter coupons: With {4} coupons you can get {0} candy bar(s) and {1} \
         gumball(s), with {2} coupon(s) left over.",
    "A candy bar costs 10 coupons\nA gumball costs 3 coupons\nCoupons: \
         candyBars={0} gumBalls={1} leftOver={2}",
    "Candy bars: {0} Gumballs: {1} Remaining: {2}",
    "candy {0} gum {1} left {2}",
    "{0} candy bars {1} gumballs {2} left",
    "Candy bar = 10 coupons\nGumball = 3 coupons\n> You have {4} \
         coupons\nThe number of candy bars you can get is {0}.\nThe number of \
         gumballs is {1}.",
    "You can buy {0} candy bars, leaving you with {3} coupons \
         remaining.\nThen {1} gumballs, leaving you with {2} coupons remaining.",
    "Coupons left after candy bars: {3}\nCandy bars: {0}\nGumballs: \
         {1}\nCoupons left after gumballs: {2}",
    "Coupons?\n?You get {0} candy bars\n?You get {1} gumballs\n?You keep {2} spare coupons\nBye",
    "Candy bars:\n{0}\nGumballs:\n{1}",
    "Candy bars (10 coupons each): {0}\nGumballs (3 coupons each): {1}",
    "Enter the number of coupons to trade for candy bars and gumballs: {0} \
         candy bars, {1} gumballs",
    "Your {4} coupons can be redeemed for {0} candy bars and {1} gumballs \
         with {2} remaining coupons",
    "Candy Bars ...... {0}\nGumballs ........ {1}\nLeftover ........ {2}",
    "| Coupons | Candy bars | Gumballs | Left |\n|---|---|---|---|\n| {4} | {0} | {1} | {2} |",
    "Item Cost Qty\nCandy bar 10 {0}\nGumball 3 {1}\nUnused coupons: {2}",
    "Enter coupons (-1 to quit): Candy bars:\n{0}\nGumballs:\n{1}",
    "That buys {0} candy bars and {1} gumballs, and you keep {2} \
         coupons.\nYou need 1{2} more for a prize",
    "{0} {1} {2}",
    "Coupons: {0}\n{1}",
];

#[test]
fn a_right_coupon_program_passes_in_any_style() {
    for style in COUPON_STYLES {
        let found =
            worst("coupons", style, |n| vec![n[0] / 10, n[0] % 10 / 3, n[0] % 10 % 3, n[0] % 10]);
        assert_eq!(found, Found::Right, "{style}");
    }
}

#[test]
fn a_wrong_coupon_program_never_passes() {
    let slips: [fn(i64) -> [i64; 2]; 4] = [
        |n| [n / 10, n / 3],
        |n| [(n - 1).max(0) / 10, n % 10 / 3],
        |n| [n % 10 / 3, n / 10],
        |n| [n / 10, (n % 10 - 1).max(0) / 3],
    ];
    for (style, slip) in COUPON_STYLES.iter().flat_map(|style| slips.map(|slip| (style, slip))) {
        let found = worst("coupons", style, |n| [slip(n[0]), [n[0] % 10 % 3, n[0] % 10]].concat());
        assert!(
            found == Found::Wrong || (found == Found::Unclear && !style.contains("andy")),
            "{style}: {found:?}"
        );
    }
    assert_eq!(
        worst("coupons", COUPON_STYLES[0], |n| vec![n[0] / 10, n[0] % 10 / 3, n[0] % 3]),
        Found::Wrong
    );
    assert_eq!(
        worst("coupons", COUPON_STYLES[0], |n| vec![n[0] / 10, n[0] % 10 / 3, 0]),
        Found::Wrong
    );
}

#[test]
fn a_wrong_leftover_does_not_pass_under_another_name() {
    let wrong = |n: &[i64]| vec![n[0] / 10, n[0] % 10 / 3, n[0] % 3];
    assert_eq!(
        worst("coupons", "{0} candy bars, {1} gumballs, and you keep {2} coupons", wrong),
        Found::Wrong
    );
    assert_eq!(
        worst("coupons", "Candy bars: {0}\nGumballs: {1}\nIn your pocket: 4{2}", wrong),
        Found::Unclear
    );
}

#[test]
fn weights_are_read_among_heights_and_banners() {
    for style in [
        "Feet: Inches: {0}.0pounds",
        "110 pounds for the first 5 feet, 5 pounds per inch\nYour ideal weight is {0} lbs.",
        "The ideal weight for a height of {2} feet {3} inches is {0}",
        "At {2}'{3}\" you should weigh {0} pounds ({1} kg)",
        "Ideal weight for {2}'{3}\": {0}",
        "Ideal weight calculator\nEnter feet: Enter inches: {0}",
        "Weight in kg: {1}\nWeight in pounds: {0}",
    ] {
        let solve = |inch: i64| {
            move |height: &[i64]| {
                vec![110 + inch * ((height[0] - 5) * 12 + height[1]), 50 + height[1] * 2]
            }
        };
        assert_eq!(worst("weight", style, solve(5)), Found::Right, "{style}");
        assert_eq!(worst("weight", style, solve(4)), Found::Wrong, "{style}");
    }
}

#[test]
fn the_emilia_count_is_told_from_the_list() {
    for style in [
        "N",
        "There are N Emilia numbers between 1 and 1000.",
        "6\n24\n30\n990\nN",
        "Emilia numbers from 1 to 1,000:\n6 24 30 54 990\nTotal: N",
        "Found N Emilia numbers: [6, 24, 30, 990]",
        "Emilia number 33: 960\nEmilia number 34: 990\nCount = N",
        "510 = 15 x 34\n990 = 9 x 110\nThe number of Emilia numbers is N",
        "Checked: 1000\nEmilia numbers: N\nnon-Emilia numbers: 966\nIt took 0.2 seconds",
        "Count: N\n6, 24, 30, 990",
    ] {
        assert_eq!(emilia(&style.replace('N', "34")).found, Found::Right, "{style}");
        assert_eq!(emilia(&style.replace('N', "36")).found, Found::Wrong, "{style}");
    }
    assert_eq!(emilia("6\n24\n30\n990").found, Found::Unclear);
}

#[test]
fn a_craps_result_is_read_in_any_form() {
    for (output, percent, games) in [
        ("Winning percentage: 49.30%", 49.3, None),
        ("How many games (1-100000)? 0.493", 49.3, None),
        ("Wins: 4930\nLosses: 5070", 49.3, Some(10_000)),
        ("You won 4,930 out of 10,000 games", 49.3, Some(10_000)),
        ("4930 wins, 5070 losses (49%)", 49.3, Some(10_000)),
        ("won 4930 lost 5070", 49.3, Some(10_000)),
        ("Throws won: 5070 (50.7%)\nThrows lost: 4930 (49.3%)", 50.7, None),
        ("Won: 4930\nLost: 5070\nWins and losses together: 10000", 49.3, Some(10_000)),
        (
            "The house won 5070 games and the player won 4930 games.\nHouse edge: 1.4 %",
            49.3,
            Some(10_000),
        ),
        ("Won 4930/10000", 49.3, Some(10_000)),
        ("After 10000 games you won 49.3% and lost 50.7%", 49.3, Some(10_000)),
        ("Win rate: 45.8%\nLoss rate: 54.2%\nTheoretical: 49.29%", 45.8, None),
        (
            "Rolled 7. You win!\nRolled 2. You lose!\nThe probability of winning is 0.493",
            49.3,
            None,
        ),
        ("Games played: 10000\nGames won: 4930\nWin percentage: 0%", 0.0, Some(10_000)),
    ] {
        let rate = rate::read(output).unwrap();
        assert!(
            (rate.percent - percent).abs() < 1e-9 && rate.games == games && rate.is_sure,
            "{output}: {rate:?}"
        );
    }
    assert_eq!(rate::read("Please enter a number from 1 to 10000"), None);
}

fn emilia(output: &str) -> Reading {
    let problem = Problem::built_in("emilia");
    read(&problem, &[(&problem.cases[0], output)]).remove(0)
}
