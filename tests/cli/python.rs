//! Random expressions must have the values that Python gives them.

use std::io::Write;
use std::process::{Command, Stdio};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value as Json;

use crate::support::{PYTHON, is_installed};

/// Prints each expression's value as JSON, `"refused"`, or `"skip"` if it leaves 64 bits on the way.
const ORACLE: &str = r#"
import ast, json, math, sys
def value(node):
    return eval(compile(ast.Expression(node), "", "eval"), {"sqrt": math.sqrt, "math": math})
def is_ours(found):
    if isinstance(found, range): return len(found) < 1000
    if isinstance(found, int): return abs(found) < 2 ** 53
    if isinstance(found, float): return found == 0 or 1e-4 <= abs(found) < 1e15
    return not isinstance(found, complex)
def check(node):
    for part in ast.iter_child_nodes(node):
        check(part)
    if isinstance(node, (ast.BinOp, ast.Call)):
        try: found = value(node)
        except OverflowError: raise
        except Exception: return
        if not is_ours(found): raise OverflowError
for line in sys.stdin.read().splitlines():
    tree = ast.parse(line, mode="eval").body
    try:
        check(tree)
        print(json.dumps([value(tree)]))
    except OverflowError: print('"skip"')
    except Exception: print('"refused"')
"#;

/// Each template's letters stand for a number, a small whole number, a text, a list or anything.
const NUMBERS: &[&str] = &[
    "N + N",
    "N - N",
    "N * N",
    "N / N",
    "N // N",
    "N % N",
    "-N",
    "(N)",
    "(N) ** I",
    "-I ** I",
    "abs(N)",
    "min(N, N)",
    "max(N, N, N)",
    "max(L)",
    "sum(L)",
    "round(N)",
    "round(N, I)",
    "int(N)",
    "float(N)",
    "sqrt(N)",
    "len(T)",
    "len(L)",
    "(L)[I]",
    "ord(T)",
    "int(T)",
    "float(T)",
    "(N or N)",
    "(N and N)",
    "(C) + I",
    "(N if C else N)",
    "(T).count(T)",
    "(T).count(T, I)",
    "(T).find(T)",
    "(T).find(T, I, I)",
    "(T).rfind(T)",
    "(T).index(T)",
    "(L).count(N)",
    "(L).index(N)",
    "(L).index(N, I)",
    "(L).pop()",
    "(L).pop(I)",
    "divmod(N, N)[I]",
    "sum(x * N for x in L if x > I)",
    "len((T).split())",
    "(N, N)[I]",
    "math.floor(N)",
    "math.ceil(N)",
    "math.trunc(N)",
    "math.isqrt(N)",
    "math.gcd(N, N)",
    "math.fabs(N)",
    "math.factorial(I)",
    "math.pow(N, I)",
    "math.sqrt(N)",
    "round(math.log(N), 9)",
    "round(math.log(N, N), 9)",
    "round(math.log2(N) + math.log10(N), 9)",
    "round(math.exp(I) + math.hypot(N, N), 6)",
    "round(math.sin(N) + math.cos(N) + math.tan(I), 9)",
    "round(math.degrees(N) + math.radians(N), 6)",
];
const TEXTS: &[&str] = &[
    "T + T",
    "(T) * I",
    "(T)[I]",
    "(T)[I:I]",
    "(T)[I::I]",
    "(T)[::-1]",
    "str(N)",
    "chr(70 + I)",
    "min(T, T)",
    "max(T)",
    "(T).upper()",
    "(T).lower()",
    "(T).title()",
    "(T).capitalize()",
    "(T).swapcase()",
    "(T).strip()",
    "(T).strip(T)",
    "(T).lstrip()",
    "(T).rstrip(T)",
    "(T).replace(T, T)",
    "(T).replace(T, T, I)",
    "(T).join(T)",
    "(T).join((T).split(T))",
    "(T).join(str(x) for x in L)",
    "(T).zfill(I + 4)",
    "(T).center(I + 5, T)",
    "(T).center(I + 6)",
    "(T).ljust(I + 4)",
    "(T).rjust(I, '.')",
];
const LISTS: &[&str] = &[
    "[N, N]",
    "[N, N, N]",
    "L + L",
    "(L) * I",
    "(L)[I:]",
    "(L)[:I]",
    "(L)[I:I:I]",
    "sorted(L)",
    "sorted(L, reverse=C)",
    "list(reversed(L))",
    "(L).copy()",
    "[x + N for x in L]",
    "[x - y for x in L if C for y in L if y != x]",
    "[x * y for x, y in zip(L, L)]",
    "[x for x, y in enumerate(T, I)]",
];
const CONDITIONS: &[&str] = &[
    "N < N",
    "N <= N < N",
    "N == N",
    "N != N",
    "T < T",
    "T in T",
    "N in L",
    "N not in L",
    "L < L",
    "L == L",
    "not N",
    "C and C",
    "C or C",
    "not C or C and C",
    "T == N",
    "(T).isdigit()",
    "(T).isnumeric()",
    "(T).isalpha()",
    "(T).isalnum()",
    "(T).isspace()",
    "(T).islower()",
    "(T).isupper()",
    "(T).startswith(T)",
    "(T).endswith((T, T))",
    "any(L)",
    "all(L)",
    "bool(T)",
    "N in (N, N)",
    "any(N / x > 1 for x in L)",
    "all(x > N for x in L)",
    "(C) is True",
    "(N) is not False",
    "(T) is None",
];
const WHOLES: &[&str] = &[
    "N",
    "N",
    "T",
    "L",
    "C",
    "sorted(T)",
    "list(T)",
    "(T).split()",
    "(T).split(T)",
    "(T).split(None, I)",
    "(T).split(T, I)",
    "list(zip(T, L))",
    "T + N",
    "T < N",
    "sum(range(I, I * 9, I))",
    "sorted(range(I, I))",
    r#"f"{N:,}|{N:8.2f}|{N:<7}""#,
    r#"f"{N:+012,.1f} {N:.0%} {N:.3e}""#,
    r#"f"{T:*^9}{T:>4}{T:.2}{{{I:03d}}}""#,
    r#"f"{I * 99999:010,} {N:{5 + I}}""#,
];

fn expression(kind: char, depth: u32) -> BoxedStrategy<String> {
    let (leaves, templates): (&[&str], &[&str]) = match kind {
        'N' => (
            &[
                "0", "1", "2", "3", "7", "-5", "10", "255", "12345", "0.5", "2.5", "-1.5", "0.1",
                "2.675",
            ],
            NUMBERS,
        ),
        'I' => (&["0", "1", "2", "3", "-1", "-2", "5"], &[]),
        'T' => (
            &[
                "''",
                "'a'",
                "'héllo'",
                "'12'",
                "' -3 '",
                "'2.5'",
                "'1_0'",
                "'Zebra'",
                "' '",
                "'it is  aB-c '",
                "'²'",
                "'aaa'",
            ],
            TEXTS,
        ),
        'L' => (&["[]", "[1]", "[3, 1, 2]", "[2.5, -1, 7, 7]"], LISTS),
        'C' => (&["True", "False"], CONDITIONS),
        _ => (&[], WHOLES),
    };
    let leaf = || select(leaves).prop_map(str::to_owned);
    if depth == 0 || templates.is_empty() {
        return leaf().boxed();
    }
    let filled = select(templates).prop_flat_map(move |template| {
        // A capital that starts a word, as in `True`, stands for itself.
        let starts_a_word = |at: usize| template[at + 1..].starts_with(['r', 'o']);
        let pieces = template.char_indices().map(|(at, letter)| match letter {
            'N' | 'T' if starts_a_word(at) => Just(letter.to_string()).boxed(),
            'N' | 'I' | 'T' | 'L' | 'C' => expression(letter, depth - 1),
            _ => Just(letter.to_string()).boxed(),
        });
        pieces.collect::<Vec<_>>().prop_map(|pieces| pieces.concat())
    });
    if leaves.is_empty() { filled.boxed() } else { prop_oneof![1 => leaf(), 2 => filled].boxed() }
}

#[test]
fn random_expressions_agree_with_python() {
    let (mut runner, strategy) = (TestRunner::deterministic(), expression('*', 4));
    let lines: Vec<String> =
        (0..9000).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();
    if !is_installed(PYTHON) {
        return;
    }
    let mut oracle = Command::new(PYTHON);
    oracle
        .args(["-X", "utf8", "-W", "ignore", "-c", ORACLE])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut oracle = oracle.spawn().unwrap();
    oracle.stdin.take().unwrap().write_all(lines.join("\n").as_bytes()).unwrap();
    let answers = String::from_utf8(oracle.wait_with_output().unwrap().stdout).unwrap();

    let (mut session, mut compared) = (fairground::Session::new("0").unwrap(), 0);
    for (line, answer) in
        lines.iter().zip(answers.lines()).filter(|(_, answer)| *answer != "\"skip\"")
    {
        let ours: Json =
            serde_json::from_str(&session.run(&format!("print {line}"))[0].json()).unwrap();
        let found = if ours["code"] == "value" { "refused".into() } else { ours["values"].clone() };
        assert_eq!(found, serde_json::from_str::<Json>(answer).unwrap(), "{line}: {ours}");
        compared += usize::from(found.is_array());
    }
    assert!(compared > 2000, "only {compared} expressions had a value");
}
