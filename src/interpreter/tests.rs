use proptest::prelude::*;

use super::{BuiltIn, built_ins};
use crate::language::{MODULES, functions_of};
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

#[test]
fn each_built_in_gives_what_its_example_says() {
    for function in built_ins() {
        let (call, value) = function.example;
        let script = match call.split_once("].") {
            Some((list, call)) if function.changes_a_list() => {
                format!("a = {list}]; a.{call}; print [a]")
            }
            _ => format!("print [{}]", call.replace("input(\"How many? \")", "'25'")),
        };
        assert_eq!(shown(&script), format!("[{value}]"));
    }
}

#[test]
fn each_function_of_a_module_is_built_in() {
    for (module, _) in MODULES {
        for name in functions_of(module) {
            assert!(BuiltIn::named(&format!("{module}.{name}")).is_some(), "{name}");
        }
    }
    for name in built_ins().filter_map(|function| function.name().strip_prefix("math.")) {
        assert!(functions_of("math").any(|known| known == name), "{name}");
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
        let strategy = format!("simulate 1e4 bank when rolls > 9 + account * 0 * ({slow})");
        let in_a_loop = format!("repeat 1e5; x = {slow}; end");
        for script in [strategy, in_a_loop] {
            let outcomes = run(&mut session(0), &script);
            assert!(render::plain(&outcomes[0]).contains("the work is past"), "{script}");
        }
    }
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
            let change = match (column, row) { (0, 0) => format!(" += [{item}]"), (0, 1) => format!(".extend([{item}, 'xy']); rows[1].pop()"), (0, _) => format!(".append({item})"), _ => format!("[{column}] = {item}") };
            run(&mut session, &format!("rows[{row}]{change}"));
        }
        let written: Vec<String> = rows.iter().map(|row| format!("[{}]", row.join(", "))).collect();
        run(&mut session, &format!("written = [{}]", written.join(", ")));
        let values: Vec<_> = session.variables().map(|(_, value)| (value.to_string(), value.bytes())).collect();
        prop_assert_eq!(&values[0], &values[2]);
        prop_assert_eq!(&values[1].0, "[[0, 0, 0], [0, 0, 0], [0, 0, 0]]");
    }
}
