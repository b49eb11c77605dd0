use crate::support::{Desk, project};

#[test]
fn a_row_that_does_not_hold_is_reported_and_nothing_is_written() {
    let desk = Desk::new();
    let sheet = std::fs::read_to_string(project("src/puzzles/sheet/coupons.toml")).unwrap();
    desk.write(
        "mine.toml",
        sheet
            .replace("gumballs = 3", "gumballs = 2")
            .replace("coupons -1", "coupons 1")
            .replace("coupons 2.5", "cupons 2.5"),
    );
    desk.run(&["sheet", "mine.toml", "-o", "mine.md"]).ends(1);
    assert!(!desk.path("mine.md").exists());
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn an_existing_file_is_kept_without_force() {
    let desk = Desk::new();
    desk.write("sheet.md", "mine");
    desk.run(&["sheet", "weight", "-o", "sheet.md"]).ends(2);
    assert_eq!(desk.read("sheet.md"), "mine");
    desk.run(&["sheet", "weight", "--student", "Zoë", "-o", "sheet.md", "--force"]).ends(0);
    assert!(
        desk.read("sheet.md").contains("| 1.4 | 6 feet, 3 inches | pounds: 185 |")
            && desk.read("sheet.md").contains("Zoë")
    );
    desk.run(&["sheet", "weight", "--blank", "-o", "blank.md"]).ends(0);
    assert!(desk.read("blank.md").contains("| 2.3 |  |") && !desk.read("blank.md").contains("185"));
    insta::assert_snapshot!(desk.transcript());
}

#[cfg(feature = "documents")]
#[test]
fn word_has_headings_tables_and_a_page_for_each_sheet() {
    let desk = Desk::new();
    desk.run(&[
        "sheet",
        "coupons",
        "weight",
        "craps",
        "--student",
        "Zoë <李> & co\u{7}",
        "-o",
        "all.docx",
    ])
    .ends(0);
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(desk.path("all.docx")).unwrap()).unwrap();
    let xml = std::io::read_to_string(zip.by_name("word/document.xml").unwrap()).unwrap();
    assert_eq!(
        ["\"Heading1\"", "\"Heading2\"", "<w:tbl>", "<w:pageBreakBefore"]
            .map(|tag| xml.matches(tag).count()),
        [3, 21, 9, 2]
    );
    assert!(xml.contains("Zoë &lt;李&gt; &amp; co␇") && xml.contains(">    SET left TO"));
}

#[cfg(feature = "documents")]
#[test]
fn a_pdf_is_the_same_each_time_and_never_draws_a_box() {
    let desk = Desk::new();
    let pdf = |name: &str| {
        desk.run(&["sheet", "craps", "--student", "Zoe\u{308} Łukasz", "-o", name]).ends(0);
        std::fs::read(desk.path(name)).unwrap()
    };
    let first = pdf("a.pdf");
    assert!(first.starts_with(b"%PDF-") && first == pdf("b.pdf"));
    desk.run(&["sheet", "craps", "--student", "李", "-o", "c.pdf"]).ends(2);
    assert!(!desk.path("c.pdf").exists());
    insta::assert_snapshot!(desk.transcript());
}

#[cfg(feature = "documents")]
#[test]
fn a_pdf_holds_its_words_in_order() {
    if !crate::support::is_installed("pdftotext") {
        return;
    }
    let desk = Desk::new();
    desk.run(&["sheet", "weight", "coupons", "--student", "Zoë Łukasz", "-o", "both.pdf"]).ends(0);
    let mut reader = std::process::Command::new("pdftotext");
    reader.args(["-raw", "-enc", "UTF-8"]).arg(desk.path("both.pdf")).arg("-");
    let text = crate::support::finish(reader, b"")
        .ends(0)
        .out
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let wanted = [
        "Ideal weight",
        "Zoë Łukasz",
        "110 pounds for the first 5 feet",
        "1.4 6 feet, 3 inches pounds: 185",
        "Zoë Łukasz",
        "SET left TO",
    ];
    wanted.into_iter().fold(&*text, |rest, words| {
        rest.split_once(words).unwrap_or_else(|| panic!("{words:?} is not in: {rest}")).1
    });
}
