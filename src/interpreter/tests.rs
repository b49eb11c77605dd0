use proptest::prelude::*;

use super::BUILT_INS;
use crate::outcome::Outcome;
use crate::render;
use crate::testing::{run, seeded, session};
use crate::work::Meter;

/// What a script shows, with each error as its code.
fn shown(text: &str) -> String {
    let mut session = session(0);
    session.meter = Meter::free();
    let lines = run(&mut session, text).into_iter().map(|outcome| match &*outcome {
        Outcome::Error(refused) => refused.code.to_owned(),
        other => render::plain(other).trim().to_owned(),
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn last_line(text: &str) -> String {
    shown(text).lines().last().unwrap_or_default().to_owned()
}

#[test]
fn each_built_in_gives_what_its_example_says() {
    for function in BUILT_INS {
        let (call, value) = function.example;
        assert_eq!(shown(&format!("print [{call}]")), format!("[{value}]"));
    }
}

#[test]
fn a_function_has_its_own_variables() {
    for (text, printed) in [
        ("n = 1; def f(); n = 2; end; f(); print n", "1"),
        ("n = 1; def f(); n += 1; end; f()", "value"),
        ("def f(); for i in 1..3; end; end; f(); print i", "value"),
        ("def f(xs); xs[0] = 9; return xs; end; a = [1]; print f(a), a", "[9] [1]"),
        ("a = [[1]]; def f(); a[0][0] += 8; a[0].append(2); end; f(); print a", "[[9, 2]]"),
        ("def f(n); if n > 0; kept = n; f(n - 1); end; return kept; end; print f(1)", "value"),
        (
            "def f(); return 1; end; def g(); return f(); end; def f(); return 2; end; print g()",
            "2",
        ),
        ("def range(n); return 'ab'; end; for c in range(9); print c; end", "b"),
        ("def count(n); return n + 1; end; print count(1)", "2"),
        ("max = max(1, 2); print max(max, 0)", "2"),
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
            "[14]",
        ),
        ("a = ['xy']; def g(); a[0] += '!'; return 'z'; end; a[0] += g(); print a[0]", "xyz"),
        ("a = [[1]]; a[0] += [f()]; print a", "[[1, 1]]"),
        ("a = []; expect error a[0] += f(); print seen", "[]"),
    ] {
        assert_eq!(last_line(&format!("{next}; {text}")), printed, "{text}");
    }
}

#[test]
fn what_grows_in_place_is_still_a_value() {
    let push = "def push(xs, x); xs.append(x); return xs; end; def more(xs, x); return xs + x; end";
    for (text, printed) in [
        ("a = [1] * 1; b = a; a = push(a, 2); print a, b", "[1, 2] [1]"),
        ("a = [1] * 1; b = push(a, 2); print a, b", "[1] [1, 2]"),
        ("a = [1] * 1; a = push(a, a); a = more(a, a); print a", "[1, [1], 1, [1]]"),
        ("a = [0] * 1e6; expect error a = push(a, a); print len(a)", "1000000"),
        ("a = 'ab' * 8e6; expect error a = more(a, 'c' * 1e6); print len(a)", "16000000"),
        ("def two(); return 'ab' + 'c'; end; print two(), two()", "abc abc"),
        ("s = 'ab'; t = s; s = s + 'c' + s + '!'; print s, t", "abcab! ab"),
        ("s = 'ab'; expect error s = s + 'c' + 1 + 'd'; print s, 'abc' in last.message", "ab true"),
        ("s = 'ab' * 8e6; expect error s = s + 'c' + 'd' * 1e6; print len(s)", "16000000"),
        ("n = [1]; n = n + [2] + n; x = 1; x = x + 0.5 + x; print n, x", "[1, 2, 1] 2.5"),
    ] {
        assert_eq!(last_line(&format!("{push}; {text}")), printed, "{text}");
    }
}

/// Work is counted for each byte that is copied, so it shows how a loop grows without a clock.
#[test]
fn ten_times_the_passes_take_ten_times_the_work() {
    let functions = "def push(xs, x); if x; xs.append(x); end; return xs; end
        def plus(xs, x); return xs + [x]; end";
    for pass in [
        "a = push(a, i)",
        "a = plus(a, i)",
        "s = s + str(i) + ', '",
        "rows[0] += [abs(i)]",
        "x = text[i] + text[i:i + 2]",
        "x = numbers[i:i + 2]",
    ] {
        let [few, many] = [300, 3_000].map(|passes| {
            let mut session = session(0);
            let start = format!("text = 'é' + 'a' * {passes}; numbers = range({passes})");
            let all = format!("for i in range({passes}); {pass}; end");
            let script = format!("{functions}; a = []; s = ''; rows = [[]]; {start}; {all}");
            assert!(run(&mut session, &script).is_empty(), "{pass}");
            session.meter.spent()
        });
        assert!(many < 20 * few, "{pass} takes {few}, then {many}");
    }
}

#[test]
fn work_that_is_slow_on_small_values_is_charged() {
    for slow in [
        "round(points + 10.0 ** 308, 300)",
        "len(f'{points / 7:.1100e}')",
        "10.0 ** 308 % (points + 0.1)",
    ] {
        let strategy = format!("simulate 1e4 bank when rolls > 9 + account * 0 * {slow}");
        let in_a_loop = format!("repeat 1e5; x = {slow}; end");
        for script in [strategy, in_a_loop] {
            let outcomes = run(&mut session(0), &script);
            assert!(render::plain(&outcomes[0]).contains("the work is past"), "{script}");
        }
    }
}

#[test]
fn a_frame_with_more_registers_than_a_window_gives_the_same() {
    let sets: String = (0..300).map(|n| format!("v{n} = {n} * k; ")).collect();
    let names: Vec<String> = (0..300).map(|n| format!("v{n}")).collect();
    let body =
        format!("{sets} t = 0; for v in [{}]; if v % 2 == 0; t += v; end; end", names.join(", "));
    assert_eq!(shown(&format!("def f(k); {body}; return t; end; print f(3)")), "67050");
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
        ("expect error cupons(1)", "unknown_command"),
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
        "xs = [0]; while true; xs[0] = xs; end",
        "xs = range(10 ** 12)",
        "for n in range(10 ** 12); end",
        "def f(text); f(text + 'a'); end; f('a' * 1e7)",
        "print f'{1:99999999}'",
    ] {
        assert_eq!(shown(text), "limit", "{text}");
    }
    assert_eq!(
        shown("def f(xs, n); if n; f(xs, n - 1); end; end; f([0] * 1e6, 900); print 1"),
        "1"
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_text_that_grows_is_indexed_by_characters(pieces in prop::collection::vec("[abé字🎲]{0,20}", 1..8), from in 0..99usize, length in 0..40usize) {
        let adds: String = pieces.iter().map(|piece| format!("s += '{piece}'; ")).collect();
        let all: Vec<char> = pieces.concat().chars().chain(['.']).collect();
        let (at, part) = (from % all.len(), String::from_iter(all.iter().skip(from).take(length)));
        let script = format!("s = ''; {adds} s += '.'; print s[{at}] + s[{from}:{from} + {length}]");
        prop_assert_eq!(shown(&script), format!("{}{part}", all[at]));
    }

    /// A list's size and depth are kept up to date by each change, and must match a fresh copy's.
    #[test]
    fn a_changed_list_equals_one_that_is_written_out(changes in prop::collection::vec((0..4usize, 0..3usize, 0..3usize), 0..20)) {
        let (mut session, mut rows) = (session(0), vec![vec!["0"; 3]; 3]);
        run(&mut session, "rows = [[0] * 3] * 3; before = rows");
        for (item, row, column) in changes {
            let item = ["7", "\"abc\"", "[[1]]", "null"][item];
            if column == 0 { rows[row].push(item) } else { rows[row][column] = item }
            let change = match (column, row) { (0, 0) => format!(" += [{item}]"), (0, _) => format!(".append({item})"), _ => format!("[{column}] = {item}") };
            run(&mut session, &format!("rows[{row}]{change}"));
        }
        let written: Vec<String> = rows.iter().map(|row| format!("[{}]", row.join(", "))).collect();
        run(&mut session, &format!("written = [{}]", written.join(", ")));
        let values: Vec<_> = session.variables().map(|(_, value)| (value.to_string(), value.bytes())).collect();
        prop_assert_eq!(&values[0], &values[2]);
        prop_assert_eq!(&values[1].0, "[[0, 0, 0], [0, 0, 0], [0, 0, 0]]");
    }
}
