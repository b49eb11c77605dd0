use super::*;
use crate::work::Meter;

fn built_in(name: &str) -> Problem {
    Problem::built_in(name, &[], &Meter::free()).unwrap().unwrap()
}

/// The worst reading of a program that prints `style`, with `{0}`, `{1}`.. for what `solve` gives.
fn worst(problem: &str, style: &str, solve: impl Fn(&[i64]) -> Vec<i64>) -> Found {
    let problem = built_in(problem);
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

#[derive(serde::Deserialize)]
struct Samples {
    coupons: Vec<String>,
    weight: Vec<String>,
    emilia: Vec<String>,
    craps: Vec<(String, f64, u64)>,
}

fn samples() -> Samples {
    toml::from_str(include_str!("../../../tests/data/outputs.toml")).unwrap()
}

#[test]
fn a_right_coupon_program_passes_in_any_style() {
    for style in &samples().coupons {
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
    for (style, slip) in samples().coupons.iter().flat_map(|style| slips.map(|slip| (style, slip)))
    {
        let found = worst("coupons", style, |n| [slip(n[0]), [n[0] % 10 % 3, n[0] % 10]].concat());
        assert!(
            found == Found::Wrong || (found == Found::Unclear && !style.contains("andy")),
            "{style}: {found:?}"
        );
    }
    let with_leftover = &samples().coupons[0];
    for left in [|n: i64| n % 3, |_| 0] {
        let found = worst("coupons", with_leftover, |n| vec![n[0] / 10, n[0] % 10 / 3, left(n[0])]);
        assert_eq!(found, Found::Wrong);
    }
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
    for style in &samples().weight {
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
    for style in samples().emilia {
        assert_eq!(emilia(&style.replace('N', "34")).found, Found::Right, "{style}");
        assert_eq!(emilia(&style.replace('N', "36")).found, Found::Wrong, "{style}");
    }
    assert_eq!(emilia("6\n24\n30\n990").found, Found::Unclear);
}

#[test]
fn a_craps_result_is_read_in_any_form() {
    for (output, percent, games) in samples().craps {
        let rate = rate::read(&output).unwrap();
        assert!(
            (rate.percent - percent).abs() < 1e-9
                && rate.games.unwrap_or(0) == games
                && rate.is_sure,
            "{output}: {rate:?}"
        );
    }
    assert_eq!(rate::read("Please enter a number from 1 to 10000"), None);
}

fn emilia(output: &str) -> Reading {
    let problem = built_in("emilia");
    read(&problem, &[(&problem.cases[0], output)]).remove(0)
}
