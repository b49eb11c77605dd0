use proptest::prelude::*;

use super::*;
use crate::limits::Limit;
use crate::testing::{seeded, token_soup};

fn faults(text: &str) -> Vec<(SyntaxFault, &str)> {
    let errors = Script::check(text, &|| true).err().unwrap_or_default();
    errors.into_iter().map(|error| (error.fault, &text[error.span.range()])).collect()
}

fn canonical(text: &str) -> String {
    parse_expression(text).unwrap().to_string()
}

#[test]
fn numbers_are_read_exactly() {
    for (typed, value) in [
        ("10_000", "10000"),
        ("1e4", "10000"),
        ("2.5e3", "2500"),
        ("9e18", "9000000000000000000"),
        ("2.0", "2.0"),
        ("25e-2", "0.25"),
        (".5", "0.5"),
    ] {
        assert_eq!(canonical(typed), value);
    }
    assert!(matches!(parse_expression("1e19").unwrap().kind, ExprKind::TooLarge));
}

#[test]
fn needless_parentheses_go_and_needed_ones_stay() {
    assert_eq!(canonical("(1+(2*3))>=(X)and not(a or b)"), "1 + 2 * 3 >= x and not (a or b)");
    assert_eq!(canonical("1 − (2 – 3)"), "1 - (2 - 3)");
    assert_eq!(canonical("“it’s” in ['a\"b']"), "\"it’s\" in [\"a\\\"b\"]");
}

#[test]
fn each_mistake_is_named_and_placed() {
    let suggestion = Some("roll".to_owned());
    assert_eq!(
        faults("rol 4 3"),
        [(SyntaxFault::UnknownCommand { typed: "rol".into(), suggestion }, "rol")]
    );
    assert_eq!(faults("if points = 5\nend"), [(SyntaxFault::SingleEquals, "=")]);
    assert_eq!(faults("print 6,210"), [(SyntaxFault::ThousandsComma, "6,210")]);
    assert_eq!(faults("print 6,2100, 6, 210"), []);
    assert_eq!(faults("coupons 2+3"), [(SyntaxFault::NeedsParentheses, "+")]);
    assert_eq!(faults("coupons # how many?"), [(SyntaxFault::NoArguments(Wanted::Number), "")]);
    assert_eq!(faults("print (1 + 2"), [(SyntaxFault::Unclosed(')'), "(")]);
    assert_eq!(faults("craps = 5; seed = 5"), [(SyntaxFault::SessionVariable, "seed")]);
    assert_eq!(faults("repeat 2\nroll"), [(SyntaxFault::UnclosedBlock, "repeat 2")]);
    assert_eq!(faults("if 1; else; else; end"), [(SyntaxFault::NoOpenIf, "else")]);
    assert_eq!(faults("expect 1 && 2"), [(SyntaxFault::Foreign("and"), "&&")]);
}

#[test]
fn a_slip_cannot_pass_as_an_expected_error() {
    assert_eq!(faults("expect error coupons 1 2; expect error print (; roll"), []);
    assert!(matches!(faults("expect error cupons -1")[0].0, SyntaxFault::UnknownCommand { .. }));
    assert_eq!(
        faults("expect error coupons 1 as \"x\""),
        [(SyntaxFault::LabelOnExpectError, "as")]
    );
    assert_eq!(
        faults("expect error encode hi worth 2"),
        [(SyntaxFault::LabelOnExpectError, "worth")]
    );
}

#[test]
fn nesting_stops_at_the_limit() {
    let too_deep = SyntaxFault::Limit(Limit::Nesting);
    for (open, middle, close, before) in [
        ("(", "1", ")", "let x = "),
        ("[", "", "]", "let x = "),
        ("not ", "1", "", "let x = "),
        ("if 1\n", "", "end\n", ""),
    ] {
        let nest =
            |depth: usize| format!("{before}{}{middle}{}", open.repeat(depth), close.repeat(depth));
        assert_eq!(faults(&nest(64)), []);
        assert_eq!(faults(&nest(65))[0].0, too_deep);
        assert_eq!(faults(&nest(50_000)).len(), 1);
    }
}

#[test]
fn only_the_first_twenty_errors_are_reported() {
    assert_eq!(faults(&"nonsense\n".repeat(500)).len(), 20);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_parses_or_fails_at_a_real_place(text in prop_oneof![token_soup(), any::<String>()]) {
        for error in Script::check(&text, &|| true).err().unwrap_or_default() {
            prop_assert!(text.get(error.span.range()).is_some());
        }
    }

    #[test]
    fn a_canonical_expression_parses_back_to_itself(text in "([(-]|not )*[1x]([)]?( [-+*<] | // | or | and | in \
         )[(]?[-]?([2y]|1.5|'a'|last.a\\[0]))*[)]?") {
        if let Some(parsed) = parse_expression(&text) {
            prop_assert_eq!(canonical(&parsed.to_string()), parsed.to_string());
        }
    }
}
