use proptest::prelude::*;

use super::script::Errors;
use super::*;
use crate::limits::Limit;
use crate::testing::{seeded, token_soup};

type Faults<'a> = Vec<(SyntaxFault, &'a str)>;

fn faults_of(text: &str, parsed: Result<Vec<Statement>, Errors>) -> Faults<'_> {
    let errors = parsed.err().unwrap_or_default();
    errors.into_iter().map(|error| (error.fault, &text[error.span.range()])).collect()
}

fn in_script(text: &str) -> Faults<'_> {
    faults_of(text, script_statements(text))
}

fn in_python(text: &str) -> Faults<'_> {
    faults_of(text, statements(&crate::text::Source::new("a.py", text)))
}

fn canonical(text: &str) -> String {
    parse_expression(text).unwrap().to_string()
}

/// The first word of each statement, with those of its blocks in brackets.
fn outline(text: &str) -> String {
    fn of<'a>(all: impl IntoIterator<Item = &'a Statement>, text: &str) -> String {
        let one = |statement: &Statement| {
            let word = text[statement.span.range()].split([' ', ':', '(']).next().unwrap();
            match statement.kind.inner() {
                inner if inner.is_empty() => word.to_owned(),
                inner => format!("{word}[{}]", of(inner, text)),
            }
        };
        all.into_iter().map(one).collect::<Vec<_>>().join(" ")
    }
    of(&script_statements(text).unwrap(), text)
}

#[test]
fn a_block_closes_by_its_indents_or_by_end() {
    for (text, expected) in [
        ("if x:\n    roll\nbank", "if[roll] bank"),
        ("if x:\n    roll\nend\nbank", "if[roll] bank"),
        ("if x:\nroll\nbank\nend", "if[roll bank]"),
        ("if x\n    roll\nbank\nend", "if[roll bank]"),
        ("if x: roll; end; bank", "if[roll] bank"),
        ("if x: roll; new\nbank", "if[roll new] bank"),
        ("if x: roll\nend\nbank", "if[roll] bank"),
        ("if x: roll\n    new\nend", "if[roll new]"),
        ("if x: roll\nelse: new\nbank", "if[roll new] bank"),
        ("repeat 2\n  if x:\n    roll\nend\nbank", "repeat[if[roll]] bank"),
        ("def f():\n    repeat 2\nroll\nend\n    bank\nnew", "def[repeat[roll] bank] new"),
        ("for n in 1..2:\n  if n:\n    roll\nelse:\n  bank", "for[if[roll] bank]"),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

#[test]
fn lines_that_arrive_one_at_a_time_make_the_same_statements() {
    let text = "x = [1,\n2]\nif x:\n\n  s = '''\n(\n'''\nelse:\n  roll\ndecode (((\n@f\ndef g(): pass\nbank";
    let (mut lines, mut pending) = (LogicalLines::default(), Pending::new(Mode::Script));
    let whole = text.lines().filter_map(|line| lines.push(line));
    let ready: Vec<String> = whole.flat_map(|line| pending.feed(&line)).collect();
    let outlines: Vec<String> = ready.iter().map(|text| outline(text)).collect();
    assert_eq!(outlines, ["x", "if[s roll]", "decode", "def[pass]", "bank"]);
}

#[test]
fn a_commands_word_is_a_name_where_it_is_used_as_one() {
    let kind = |text| script_statements(text).unwrap().remove(0).kind;
    for text in ["sheet = [1]", "weight, b = 1, 2", "end: int = 3", "prizes [0] = 1", "decode=1"] {
        assert!(matches!(kind(text), StatementKind::Assign(..)), "{text}");
    }
    for text in
        ["coupons (25)", "decode = aa", "weight 5'8\"", "weight 5ft8in", "seed it's", "HELP len"]
    {
        assert!(matches!(kind(text), StatementKind::Command(_)), "{text}");
    }
    assert!(matches!(kind("sheet.append(2)"), StatementKind::Expression(_)));
    assert!(matches!(kind("coupons(25)"), StatementKind::CallOrCommand { .. }));
    assert!(matches!(kind("print [1,100]"), StatementKind::Print(_)));
    assert!(matches!(kind("source ./a.fair"), StatementKind::Source(_)));
}

#[test]
fn a_commands_amount_is_exact() {
    for (typed, value) in
        [("10,000", "10000"), ("2.5e3", "2500"), ("9e18", "9000000000000000000"), ("2.0", "2.0")]
    {
        let statement = script_statements(&format!("craps {typed}")).unwrap().remove(0);
        assert_eq!(statement.kind.expressions()[0].to_string(), value);
    }
    assert_eq!(canonical("1e3 + 0x10 + 1_0 + .5"), "1000.0 + 16 + 10 + 0.5");
}

#[test]
fn needless_parentheses_go_and_needed_ones_stay() {
    assert_eq!(canonical("(1+(2*3))>=(X)and not(a or b)"), "1 + 2 * 3 >= X and not (a or b)");
    assert_eq!(canonical("1 − (2 – 3)"), "1 - (2 - 3)");
    assert_eq!(canonical("“it’s” in ['a\"b']"), "\"it’s\" in [\"a\\\"b\"]");
}

#[test]
fn canonical_text_is_printed_as_it_is_read() {
    for text in [
        "last.from > from or xs[1:null:null] is none and true or --1 > 1e99",
        "any((a > 2 ** (-1) for [a, b] in (rows[0])[1] if b))",
        "f\"{'a'.upper():>{n}}{{\" if (1 if a else 2) else count(roll where sum == 7)",
        "(lambda a, /, b=1, *, c, **d: (e := a))(*f, g=(1,), **{1: 2, **h})",
        "{a: ~b | 1 << 2 for (a, *b) in c[1:2:null, 3,]} != {f\"{ {1}!r}\"}",
    ] {
        assert_eq!(canonical(text), text);
    }
}

#[test]
fn each_mistake_in_a_script_is_named_and_placed() {
    let suggestion = Some("roll".to_owned());
    for (text, fault, place) in [
        ("rol 4 3", SyntaxFault::UnknownCommand { typed: "rol".into(), suggestion }, "rol"),
        ("if points = 5\nend", SyntaxFault::SingleEquals, "="),
        ("coupons 2+3", SyntaxFault::NeedsParentheses, "+"),
        ("coupons # how many?", SyntaxFault::NoArguments(Wanted::Number), ""),
        ("print (1 + 2", SyntaxFault::Unclosed(')'), "("),
        ("craps = 5; seed = 5", SyntaxFault::SessionVariable("seed"), "seed"),
        ("repeat 2\nroll", SyntaxFault::UnclosedBlock, "repeat 2"),
        ("if x:\n  roll\nbank\nend", SyntaxFault::NoOpenBlock, "end"),
        ("IF x\nend", SyntaxFault::KeywordCase("if"), "IF"),
        ("expect a AND b", SyntaxFault::KeywordCase("and"), "AND"),
        ("print(1 + 2) * 3", SyntaxFault::OutsidePrint, "print(1 + 2) * 3"),
        ("x == 4", SyntaxFault::BareExpression, "x == 4"),
        ("d = roll 4 3", SyntaxFault::CommandAsValue("roll"), "roll 4"),
        ("round 1/5 | points 0 > roll", SyntaxFault::OwnPrompt, "round 1/5 | points 0 >"),
    ] {
        assert_eq!(in_script(text), [(fault, place)], "{text}");
    }
}

#[test]
fn each_mistake_in_python_is_named_and_placed() {
    for (text, fault, place) in [
        ("my score = 3", SyntaxFault::SignInName(' '), "my score"),
        ("2nd = 3", SyntaxFault::DigitFirst, "2nd"),
        ("x = 007", SyntaxFault::LeadingZero, "007"),
        ("def f()\n    return 1", SyntaxFault::NoColon, ""),
        ("if a: b\nelse if c: d", SyntaxFault::Foreign("elif"), "else if"),
        ("print 'x'", SyntaxFault::PrintWithoutBrackets, "print 'x'"),
        ("x = [1,\n  2\n  3]", SyntaxFault::MissingComma, "3"),
        ("x = f(1\ny = 2", SyntaxFault::Unclosed(')'), "("),
        ("x++", SyntaxFault::Increment('+'), "++"),
        ("a && b", SyntaxFault::Foreign("and"), "&&"),
        ("class = 1", SyntaxFault::ReservedName, "class"),
        ("x = \u{200e}1", SyntaxFault::Character('\u{200e}'), "\u{200e}"),
        ("f(x) = 1", SyntaxFault::NotATarget, "f(x)"),
        ("f(a=1, 2)", SyntaxFault::ArgumentOrder, "2"),
        ("a\n  b\n  c", SyntaxFault::Indent(Misfit::TooDeep), "b"),
        ("if a:\n\tb\n        c", SyntaxFault::Indent(Misfit::Tabs), "c"),
        ("while a:\n  def f(): break", SyntaxFault::Misplaced("break"), "break"),
        ("try: a\nexcept: b\nexcept E: c", SyntaxFault::Unreachable("except"), "except:"),
        ("def f():\n  a = 1\n  global a", SyntaxFault::DeclaredLate("global"), "global a"),
        ("def f():\n  nonlocal a", SyntaxFault::NoOuterVariable, "nonlocal a"),
    ] {
        assert_eq!(in_python(text), [(fault, place)], "{text}");
    }
}

#[test]
fn a_slip_cannot_pass_as_an_expected_error() {
    assert_eq!(in_script("expect error coupons 1 2; expect error print (; roll"), []);
    assert!(matches!(in_script("expect error cupons -1")[0].0, SyntaxFault::UnknownCommand { .. }));
    for (text, label) in
        [("expect error coupons 1 as \"x\"", "as"), ("expect error encode hi worth 2", "worth")]
    {
        assert_eq!(in_script(text), [(SyntaxFault::LabelOnExpectError, label)]);
    }
}

#[test]
fn a_recorded_function_is_read_in_any_style() {
    for text in [
        "@cache\ndef f(n): return true",
        "def f(n); return n; end",
        "  def f():\n      return 1",
        "def f():\n        return 1\n    end",
        "def f(n):\n    if n\n        return 1\n    return 2",
    ] {
        let declaration = Declaration::read(text).unwrap();
        assert!(matches!(declaration.statement().unwrap().kind, StatementKind::Def(_)), "{text}");
        assert_eq!(declaration.function, Some(Name::new("f")));
    }
    assert!(Declaration::read("def f(((").unwrap().statement().is_err());
    assert_eq!(Declaration::read("roll"), None);
}

#[test]
fn nesting_stops_at_the_limit() {
    for (open, middle, close, before) in [
        ("(", "1", ")", "let x = "),
        ("[", "", "]", "let x = "),
        ("not ", "1", "", "let x = "),
        ("if 1\n", "", "end\n", ""),
    ] {
        let nest =
            |depth: usize| format!("{before}{}{middle}{}", open.repeat(depth), close.repeat(depth));
        assert_eq!(in_script(&nest(64)), []);
        assert_eq!(in_script(&nest(65))[0].0, SyntaxFault::Limit(Limit::Nesting));
        assert_eq!(in_script(&nest(50_000)).len(), 1);
    }
    assert_eq!(
        in_python(&format!("a{}", ".b()".repeat(50_000)))[0].0,
        SyntaxFault::Limit(Limit::Nesting)
    );
    assert_eq!(in_python(&format!("if a: b\n{}", "elif a: b\n".repeat(5_000))), []);
}

#[test]
fn only_the_first_twenty_errors_are_reported() {
    assert_eq!(in_script(&"nonsense\n".repeat(500)).len(), 20);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_parses_or_fails_at_a_real_place(text in prop_oneof![token_soup(), any::<String>()]) {
        in_script(&text);
        in_python(&text);
    }

    #[test]
    fn a_canonical_expression_parses_back_to_itself(text in "([(-]|not )*[1x]([)]?( [-+*<|] | // | or | and | in \
         )[(]?[-]?([2y]|1.5|'a'|last.a\\[0]))*[)]?") {
        if let Some(parsed) = parse_expression(&text) {
            prop_assert_eq!(canonical(&parsed.to_string()), parsed.to_string());
        }
    }
}
