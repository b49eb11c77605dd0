//! What scripts give, through the public interface.

use fairground::{Outcome, Session};

/// What a script shows, with each error as its code.
fn shown(text: &str) -> String {
    let line = |outcome: &Outcome| match outcome.kind() {
        "error" => {
            let facts: serde_json::Value = serde_json::from_str(&outcome.json()).unwrap();
            facts["code"].as_str().unwrap().to_owned()
        }
        _ => outcome.text().trim().to_owned(),
    };
    Session::new("0").unwrap().run(text).iter().map(line).collect::<Vec<_>>().join("\n")
}

fn last_line(text: &str) -> String {
    shown(text).lines().last().unwrap_or_default().to_owned()
}

#[test]
fn a_function_has_its_own_variables() {
    for (text, printed) in [
        ("n = 1; def f(); n = 2; end; f(); print n", "1"),
        ("n = 1; def f(); n += 1; end; f()", "value"),
        ("def f(); for i in 1..3; end; end; f(); print i", "value"),
        ("def f(xs); xs[0] = 9; return xs; end; a = [1]; print f(a), a", "[9] [9]"),
        ("a = [[1]]; def f(); a[0][0] += 8; a[0].append(2); end; f(); print a", "[[9, 2]]"),
        ("def f(n); if n > 0; kept = n; f(n - 1); end; return kept; end; print f(1)", "value"),
        (
            "def f(); return 1; end; def g(); return f(); end; def f(); return 2; end; print g()",
            "2",
        ),
        ("def range(n); return 'ab'; end; for c in range(9); print c; end", "b"),
        ("def count(n); return n + 1; end; print count(1)", "2"),
        ("max = max(1, 2); print max(max, 0)", "value"),
    ] {
        assert_eq!(last_line(text), printed, "{text}");
    }
}

#[test]
fn arguments_are_worked_out_before_a_command_takes_its_copy() {
    let text = "def f(); roll 9 6; return 2; end; quiet roll f() 3; print points, rolls";
    assert_eq!(shown(text), "20 2");
}

/// Each result is CPython's.
#[test]
fn a_change_is_worked_out_in_pythons_order() {
    let next = "seen = []; def f(); seen.append(0); return len(seen); end";
    for (text, printed) in [
        ("a = [0, 0, 0]; a[f()] = f(); print a", "[0, 0, 1]"),
        ("a = [0, 0, 0]; a[f()] += f(); print a", "[0, 2, 0]"),
        ("a = [[], [], []]; a[f()].append(f()); print a", "[[], [2], []]"),
        ("a = [1]; def g(); a[0] = 100; return 2; end; a[0] += g(); print a", "[3]"),
        (
            "a = [[[7]]]; def g(); a[0][0] = [0]; return 2; end; a[0][0][0] *= g(); print a[0][0]",
            "[0]",
        ),
        ("a = ['xy']; def g(); a[0] += '!'; return 'z'; end; a[0] += g(); print a[0]", "xyz"),
        ("a = [[1]]; a[0] += [f()]; print a", "[[1, 1]]"),
        ("a = []; expect error a[0] += f(); print seen", "[]"),
    ] {
        assert_eq!(last_line(&format!("{next}; {text}")), printed, "{text}");
    }
}

#[test]
fn a_text_that_grows_in_place_is_still_a_value() {
    for (text, printed) in [
        ("def two(); return 'ab' + 'c'; end; print two(), two()", "abc abc"),
        ("s = 'ab'; t = s; s = s + 'c' + s + '!'; print s, t", "abcab! ab"),
        ("s = 'ab'; expect error s = s + 'c' + 1 + 'd'; print s, 'abc' in last.message", "ab True"),
        ("n = [1]; n = n + [2] + n; x = 1; x = x + 0.5 + x; print n, x", "[1, 2, 1] 2.5"),
    ] {
        assert_eq!(last_line(text), printed, "{text}");
    }
}

#[test]
fn a_script_may_have_any_number_of_variables() {
    let sets: String = (0..300).map(|n| format!("v{n} = {n} * k; ")).collect();
    let names: Vec<String> = (0..300).map(|n| format!("v{n}")).collect();
    let body =
        format!("{sets} t = 0; for v in [{}]; if v % 2 == 0; t += v; end; end", names.join(", "));
    assert_eq!(shown(&format!("k = 3; if true; {body}; end; print t, v299")), "67050 897");
}

#[test]
fn leaving_early_ends_what_it_leaves() {
    for (text, printed) in [
        ("repeat 2; quiet if true; continue; end; end; load 1", "Loaded for the next dice: 1"),
        (
            "def f(); quiet for i in 1..9; return i; end; end; for j in 5..6; print f() + j; end",
            "7",
        ),
        (
            "def f(); for i in 1..9; x = 1 // 0; end; end; for j in 5..6; expect error f(); end; print j",
            "6",
        ),
        ("def f(); expect error return nothing; return 3; end; print f()", "3"),
        ("x = 1; expect error x = x + 1 + 'a'; print x", "1"),
        ("xs = [1]; expect error xs[0] += 'a'; expect error xs[0][0] = 1; print xs", "[1]"),
        ("expect error cupons(1); print 'did you mean `coupons`' in last.message", "True"),
    ] {
        assert_eq!(last_line(text), printed, "{text}");
    }
}

#[test]
fn functions_are_refused_only_where_they_would_do_harm() {
    let functions =
        "def high(n); return n > 9; end; def noisy(); bank; return true; end; quiet roll 9 6";
    for (text, printed) in [
        ("print count(roll where high(sum))", "1"),
        ("expect error print count(roll where noisy()); print round", "1"),
        ("simulate 1 bank when high(points)", "syntax"),
        (
            "def f(goal); quiet simulate 1 bank when rolls == goal; end; f(3); print last.mean_rolls",
            "15.0",
        ),
        ("expect error roll until hihg(points); print rolls", "1"),
    ] {
        assert_eq!(last_line(&format!("{functions}; {text}")), printed, "{text}");
    }
}

#[test]
fn a_failed_expect_shows_what_a_function_returned_the_one_time_it_ran() {
    let text = "calls = []\ndef f(n); calls.append(n); return len(calls); end\nfor i in 4..5; expect f(i) + 10 == 11; end";
    let failure = shown(text);
    assert!(failure.ends_with("  `f(i) + 10` is 12\n  `f(i)` is 2\n  with i = 5"), "{failure}");
}

#[test]
fn what_only_grows_meets_a_limit() {
    for text in [
        "def f(); f(); end; f()",
        "xs = []; while true; xs.append(1); end",
        "xs = [[]]; while true; xs[0] += ['abcd' * 99]; end",
        "xs = list(range(10 ** 12))",
        "for n in range(10 ** 12); end",
        "def f(text); f(text + 'a'); end; f('a' * 10 ** 7)",
        "print f'{1:99999999}'",
    ] {
        assert_eq!(shown(text), "limit", "{text}");
    }
    assert_eq!(
        shown("def f(xs, n); if n; f(xs, n - 1); end; end; f([0] * 10 ** 6, 900); print 1"),
        "1"
    );
}

#[test]
fn a_filter_sees_the_facts_that_json_shows() {
    for fact in "dice sum effect points account round seed given kind".split(' ') {
        let text = format!(
            "roll 9 6; bank; roll 4 5; x = last.{fact}; print count(roll where {fact} == x and sum < 15)"
        );
        assert_eq!(last_line(&text), "1", "{fact}");
    }
}

#[test]
fn each_refusal_has_its_code() {
    for (text, code) in [
        ("rol", "unknown_command"),
        ("coupons 1 2", "syntax"),
        ("coupons -1", "value"),
        ("print [1][1]", "value"),
        ("print nothing(1)", "syntax"),
        ("print len()", "syntax"),
        ("print nothing", "value"),
        ("raise KeyError", "value"),
        ("def f(): f()\nf()", "limit"),
        ("craps (2 ** 70)", "limit"),
        ("craps 1.5", "value"),
        ("print open('x')", "unsupported"),
        ("load 7; craps 1", "value"),
        ("buy 1", "state"),
        ("cover", "state"),
        ("source nothing.fair", "file"),
        ("record game.jsonl", "file"),
    ] {
        assert_eq!(last_line(text), code, "{text}");
    }
}

#[test]
fn limits_hold_just_under_and_refuse_just_over() {
    for (under, value, over) in [
        ("x = 'a' * 160_000_000; print len(x)", "160000000", "x = 'a' * 170_000_000"),
        (
            "n = 0; repeat 2; repeat 49999999; n += 1; end; end; print n",
            "99999998",
            "repeat 2; repeat 51000000; end; end",
        ),
        (
            "def f(n); if n > 1; f(n - 1); end; return n; end; print f(999)",
            "999",
            "def f(n); if n > 1; f(n - 1); end; end; f(1000)",
        ),
        (
            "quiet roll until rolls == 100000; print rolls",
            "100000",
            "quiet roll until rolls == 100001",
        ),
        (
            "simulate 1 bank when rolls == 100000; print last.mean_rolls",
            "500000.0",
            "simulate 1 bank when rolls == 100001",
        ),
        ("roll 1000d1000; print len(last.dice)", "1000", "roll 1001d2"),
        ("load 1000; roll d1000; print last.total", "1000", "roll d1001"),
        ("odds 101d100; print len(last.outcomes)", "10000", "odds 10d1000+d11"),
        ("emilia 9223372036854775807; print last.is_emilia", "False", "emilia 9223372036854775808"),
        (
            "emilia count 1e14..(100000000099999); print last.to - last.from",
            "99999",
            "emilia count 1e14..(100000000100000)",
        ),
    ] {
        assert_eq!(last_line(under), value, "{under}");
        assert_eq!(last_line(over), "limit", "{over}");
    }
    for hopeless in [
        "craps 1000000000001",
        "simulate 100000001 bank when true",
        "emilia 1..1e12",
        "x = 'a'; while true; x = x + x; end",
        "x = [1]; while true; x = [x, x]; end",
    ] {
        assert_eq!(last_line(hopeless), "limit", "{hopeless}");
    }
}

#[test]
fn past_a_million_outcomes_only_count_is_refused() {
    assert_eq!(last_line("quiet repeat 1e6; coupons 1; end; print count(coupons)"), "1000000");
    assert_eq!(last_line("quiet repeat 1000001; coupons 1; end; print count(coupons)"), "limit");
    assert_eq!(
        last_line("quiet repeat 1000001; coupons 1; end; coupons 13; print last.gumballs"),
        "1"
    );
}

#[test]
fn a_mistyped_condition_costs_no_roll() {
    assert_eq!(last_line("expect error roll until pionts > 5; print rolls"), "0");
}

#[test]
fn every_way_to_write_a_strategy_plays_the_same_games() {
    let mean = |condition: &str| {
        last_line(&format!("goal = 20; simulate 3000 bank when {condition}; print last.mean"))
    };
    for (fast, general) in [
        ("points >= goal", "points + 0 >= 20"),
        (
            "points > 30 or rolls == 9 and account < 50 or sixes >= 1",
            "not (points <= 30 and not (rolls == 9 and 50 > account) and sixes < 1)",
        ),
        ("round <= 2 or points >= 10", "round in [1, 2] or 10 <= points"),
        ("points >= 15", "round(points / 10) >= 2"),
        ("points >= 10 * round", "any(round(points + 0.25) >= n * round for n in [10, 11])"),
    ] {
        assert_eq!(mean(fast), mean(general));
        assert!(mean(fast).parse::<f64>().unwrap() > 10.0);
    }
}
