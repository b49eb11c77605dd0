//! Runs the examples in the README and the manual, so that none goes stale.
//!
//! A `console` block is commands after `$` with their output, in which a line of
//! `...` stands for any lines. A `prompt` block is the same for the prompt. A
//! `fair` block is a script that passes, and any block after `<!-- from FILE -->`
//! is part of that file.

use std::fs;
use std::path::PathBuf;

use crate::support::{Desk, project};

fn pages() -> Vec<PathBuf> {
    fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([project("README.md").into()])
        .collect()
}

fn fits(shown: &[&str], actual: &[&str]) -> bool {
    match (shown, actual) {
        (["...", rest @ ..], _) => (0..=actual.len()).any(|skipped| fits(rest, &actual[skipped..])),
        ([line, rest @ ..], [first, others @ ..]) => line == first && fits(rest, others),
        _ => shown.is_empty() && actual.is_empty(),
    }
}

#[track_caller]
fn assert_fits(shown: &str, actual: &str) {
    let lines = |text| str::lines(text).filter(|line| !line.is_empty()).collect::<Vec<_>>();
    assert!(
        fits(&lines(shown), &lines(actual)),
        "the manual shows:\n{shown}\nbut the program gives:\n{actual}"
    );
}

fn check_block(desk: &Desk, before: &str, language: &str, body: &str) {
    if let Some((_, file)) =
        before.trim_end().strip_suffix(" -->").and_then(|text| text.rsplit_once("<!-- from "))
    {
        return assert!(
            fs::read_to_string(project(file)).unwrap().contains(body),
            "not in {file}:\n{body}"
        );
    }
    match language {
        "fair" => {
            desk.write("example.fair", body);
            desk.run(&["--seed", "0", "example.fair"]).ends(0);
        }
        "console" => {
            for example in format!("\n{body}").split("\n$ fairground").skip(1) {
                let example = example.replace("\\\n", "");
                let (call, shown) = example.split_once('\n').unwrap_or((&example, ""));
                let words = shlex::split(call).unwrap();
                let ran = desk.run(&words.iter().map(String::as_str).collect::<Vec<_>>());
                assert_fits(shown, &(ran.out + &ran.err));
            }
        }
        #[cfg(unix)]
        "prompt" => {
            let seed =
                body.split_once("(seed ").and_then(|(_, rest)| rest.split_once(')')).unwrap().0;
            let typed: Vec<&str> =
                body.lines().filter_map(|line| Some(line.split_once(" > ")?.1)).collect();
            assert_fits(body, &crate::prompt::on_a_dumb_terminal(desk, seed, &typed));
        }
        _ => {}
    }
}

#[test]
fn the_examples_give_what_they_show() {
    let mut blocks = 0;
    for page in pages() {
        let (desk, text) = (Desk::new(), fs::read_to_string(&page).unwrap());
        desk.copy("scripts");
        for pair in text.split("```").collect::<Vec<_>>().chunks_exact(2) {
            let (language, body) = pair[1].split_once('\n').unwrap();
            check_block(&desk, pair[0], language, body);
            blocks += 1;
        }
    }
    assert!(blocks > 20);
}

#[test]
fn the_links_lead_somewhere() {
    for page in pages() {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = link.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_the_heading = || {
                let text = fs::read_to_string(&target)
                    .unwrap()
                    .to_lowercase()
                    .replace([',', '.'], "")
                    .replace(' ', "-");
                text.lines().any(|line| line.ends_with(&format!("#-{anchor}")))
            };
            let leads_there = target.exists() && (anchor.is_empty() || has_the_heading());
            assert!(link.starts_with("https:") || leads_there, "{}: {link}", page.display());
        }
    }
}
