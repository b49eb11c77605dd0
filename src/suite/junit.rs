//! JUnit XML, with only the attributes that Jenkins's schema has.

use super::TestResult;
use crate::render::Page;
use crate::text::typography::visible;

/// XML has no way at all to write most control characters, U+FFFE or U+FFFF.
fn escaped(text: &str) -> String {
    let each = text.chars().map(|character| match character {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '"' => "&quot;".to_owned(),
        '\n' => character.to_string(),
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.to_string(),
        _ => visible(character).to_string(),
    });
    each.collect()
}

fn case(result: &TestResult) -> String {
    let mut page = Page::default();
    result.details(&mut page);
    let (details, name) = (escaped(&page.plain()), escaped(&result.path.to_string_lossy()));
    let inside = match details.lines().next() {
        None => String::new(),
        Some(_) if result.passed() => format!("<system-err>{details}</system-err>"),
        Some(first) => {
            let message = if first.starts_with("---") { "the output differs" } else { first };
            format!("<failure message=\"{message}\">{details}</failure>")
        }
    };
    format!(
        "    <testcase name=\"{name}\" classname=\"fairground\" time=\"{:.3}\">{inside}</testcase>\n",
        result.time.as_secs_f64()
    )
}

pub fn junit(results: &[TestResult]) -> String {
    let failures = results.iter().filter(|result| !result.passed()).count();
    let time: f64 = results.iter().map(|result| result.time.as_secs_f64()).sum();
    let totals = format!(
        r#"name="fairground" tests="{}" failures="{failures}" errors="0" time="{:.3}""#,
        results.len(),
        time + 0.0
    );
    let cases: String = results.iter().map(case).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  <testsuite {totals}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}
