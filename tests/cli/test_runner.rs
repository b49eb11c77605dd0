use serde_json::json;

use crate::support::Desk;

#[test]
fn every_failure_is_reported_and_the_rest_still_run() {
    let desk = Desk::new();
    desk.write("t/a.fair", "expect seed == \"0\"; x = 1");
    desk.write("t/b.fair", "expect 1 + 1 == 3\nexpect \"<\u{1}>\" == seed\nprint x");
    desk.write("t/_helper.fair", "nonsense");
    desk.run(&["test", "t", "--junit", "report.xml"]).ends(1);
    assert_eq!(
        desk.run(&["test", "--json", "--junit", "report.xml"]).ends(1).each("passed"),
        json!([true, false])
    );
    let report = desk.read("report.xml");
    assert!(
        report.contains(r#"tests="2""#)
            && report.contains(r#"failures="1""#)
            && report.contains("&lt;")
            && !report.contains('\u{1}')
    );
    desk.run(&["test", "--junit", "t/a.fair"]).ends(2);
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn output_is_compared_whatever_its_line_ends_and_can_be_updated() {
    let desk = Desk::new();
    desk.write("a.fair", "print 1; print 2");
    desk.write("a.out", "\u{feff}1\r\n2");
    desk.run(&["test"]).ends(0);
    desk.write("a.fair", "print 1; print 3");
    desk.run(&["test"]).ends(1);
    desk.run(&["test", "--update"]).ends(0);
    assert_eq!(desk.read("a.out"), "1\n3\n");
    desk.write("a.fair", "print 4; expect false");
    desk.run(&["test", "--update"]).ends(1);
    assert_eq!(desk.read("a.out"), "1\n3\n");
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn finding_no_tests_is_a_failure() {
    let desk = Desk::new();
    desk.run(&["test"]).ends(1);
    desk.run(&["test", "nowhere"]).ends(2);
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn a_failure_says_which_seed_and_many_are_folded() {
    let desk = Desk::new();
    desk.write(
        "loop.fair",
        "def check(n)\n  expect n < 3\nend\nquiet for n in 1..9\n  seed n; roll; check(n)\nend",
    );
    desk.write("seeds.fair", "roll\nexpect seed != \"7\"");
    desk.write("seeds.out", "only for seed 0");
    desk.run(&["test", "loop.fair"]).ends(1);
    let ran = desk.run(&["test", "--filter", "SEEDS", "--seeds", "1..9", "--json"]).ends(1);
    assert_eq!([ran.each("failed_seeds"), ran.each("output")], [json!([["7"]]), json!([null])]);
    desk.run(&["test", "seeds.fair", "--seed", "7"]).ends(1);
    assert_eq!(desk.run(&["test", "--fail-fast", "--json"]).ends(1).each("failures"), json!([1]));
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn a_test_that_passes_for_no_reason_gets_a_warning() {
    let mut reports = String::new();
    for (files, is_doubtful) in [
        (&[("a.fair", "expect true; quit\nexpect false")][..], true),
        (&[("a.fair", "source _b.fair\nexpect false"), ("_b.fair", "expect true\nquit")], true),
        (&[("a.fair", "def f()\nexpect false\nend\nexpect true\nquit\nf()")], true),
        (&[("a.fair", "if false; expect false; end\nexpect true\nquit")], false),
        (&[("a.fair", "roll")], true),
        (&[("a.fair", "expect true"), ("b.out", "1")], true),
        (&[("a.fair", "expect error coupons nn")], true),
        (&[("a.fair", "expect error coupons nn\n# why\nexpect last.code == 'value'")], false),
    ] {
        let desk = Desk::new();
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk.run(&["test"]).ends(0);
        reports += &desk.transcript();
        desk.run(&["test", "--strict"]).ends(is_doubtful.into());
    }
    insta::assert_snapshot!(reports);
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_each() {
    let desk = Desk::new();
    desk.write("elsewhere/a.fair", "expect true");
    desk.write("t/b.fair", "expect true");
    for (target, link) in [
        ("../elsewhere", "t/linked"),
        ("../elsewhere", "t/twice"),
        (".", "t/loop"),
        ("b.fair", "t/again.fair"),
    ] {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
    }
    assert_eq!(
        desk.run(&["test", "t", "--json"]).ends(0).each("file"),
        json!(["t/b.fair", "t/linked/a.fair"])
    );
}

#[test]
fn a_recording_becomes_a_test_that_can_fail() {
    let desk = Desk::new();
    let lines = "roll until points > 9; bank; stats; load 1; roll 2d6\ndecode ##;\"\nadventure; 1; craps 9; simulate 9 bank when points > 9";
    desk.write("game.jsonl", desk.recording(&["--seed", "a b"], lines));
    let script = desk.run(&["replay", "game.jsonl", "--as-script"]).ends(0).out;
    desk.write("game.fair", &script);
    desk.run(&["test", "--strict"]).ends(0);
    desk.write("game.fair", script.replace("a b", "another"));
    desk.run(&["test"]).ends(1);
    desk.run(&["-e", "source game.jsonl"]).ends(1);
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn a_junit_report_holds_only_what_xml_and_jenkins_allow() {
    let desk = Desk::new();
    desk.write("a.fair", "expect false as \"\u{ffff}\u{fffe}]]>&\"");
    desk.run(&["test", "--junit", "report.xml"]).ends(1);
    let report = desk.read("report.xml");
    assert!(report.contains("message=\"failed: \u{fffd}\u{fffd}]]&gt;&amp;\""), "{report}");
    assert!(!report.contains(['\u{ffff}', '\u{fffe}']) && !report.contains("assertions"));
}
