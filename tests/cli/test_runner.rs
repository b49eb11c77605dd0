use serde_json::json;

use crate::support::Desk;

#[test]
fn every_failure_is_reported_and_the_rest_still_run() {
    let desk = Desk::new();
    desk.write("t/a.fair", "expect seed == \"0\"; x = 1");
    desk.write("t/b.fair", "expect 1 + 1 == 3\nexpect \"<\u{1}>\" == seed\nprint x");
    desk.write("t/_helper.fair", "nonsense");
    desk.run(&["test", "t", "--junit", "report.xml"])
        .ends(1)
        .says("`1 + 1` is 2")
        .says("b.fair:2")
        .says("no variable called `x`")
        .says("2 tests: 1 failed");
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
    desk.run(&["test", "--junit", "t/a.fair"]).ends(2).says("already exists");
}

#[test]
fn output_is_compared_whatever_its_line_ends_and_can_be_updated() {
    let desk = Desk::new();
    desk.write("a.fair", "print 1; print 2");
    desk.write("a.out", "\u{feff}1\r\n2");
    desk.run(&["test"]).ends(0).says("output matches");
    desk.write("a.fair", "print 1; print 3");
    desk.run(&["test"]).ends(1).says("@@ -1,2 +1,2 @@ 1 -2 +3");
    desk.run(&["test", "--update"]).ends(0);
    assert_eq!(desk.read("a.out"), "1\n3\n");
    desk.write("a.fair", "print 4; expect false");
    desk.run(&["test", "--update"]).ends(1);
    assert_eq!(desk.read("a.out"), "1\n3\n");
}

#[test]
fn finding_no_tests_is_a_failure() {
    Desk::new().run(&["test"]).ends(1).says("no tests were found");
    Desk::new().run(&["test", "nowhere"]).ends(2);
}
