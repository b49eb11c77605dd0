//! Whose file this is, from the name that Canvas, Moodle or Blackboard gave it.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
    /// A file or a folder that is named after its student.
    Plain,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub system: System,
    /// What tells students apart. For Blackboard it still has the assignment in front.
    pub key: String,
    /// A name for people, where the download has one.
    pub name: String,
    pub late: bool,
    /// Blackboard's time of the attempt, which sorts as text.
    pub attempt: String,
    /// The student's own name for the file. Empty for a receipt.
    pub file: String,
}

impl Label {
    fn new(system: System, key: &str, name: &str, file: &str) -> Self {
        Self {
            system,
            key: key.into(),
            name: name.into(),
            late: false,
            attempt: String::new(),
            file: file.into(),
        }
    }

    pub fn plain(student: &str, file: &str) -> Self {
        Self::new(System::Plain, student, student, file)
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn moodle(part: &str) -> Option<Label> {
    let (person, rest) = part.split_once("_assignsubmission_")?;
    let (name, participant) = person.rsplit_once('_').filter(|(_, number)| is_number(number))?;
    Some(Label::new(
        System::Moodle,
        participant,
        name,
        rest.split_once('_').map_or("", |(_, file)| file),
    ))
}

fn blackboard(part: &str) -> Option<Label> {
    let (person, rest) = part.split_once("_attempt_")?;
    let (time, file) = rest.split_at_checked("2026-12-25-09-30-00".len())?;
    let label =
        Label::new(System::Blackboard, person, "", file.strip_prefix('_').unwrap_or_default());
    time.split('-').all(is_number).then(|| Label { attempt: time.into(), ..label })
}

fn canvas(part: &str) -> Option<Label> {
    let pieces: Vec<&str> = part.split('_').collect();
    let at = pieces.iter().skip(1).position(|piece| is_number(piece))? + 1;
    let file = match pieces[at..] {
        // `game_2026_12_25.jsonl` holds a date, not two ids.
        [year, month, day, ..]
            if year.len() == 4
                && month.len() <= 2
                && day.starts_with(|first: char| first.is_ascii_digit()) =>
        {
            return None;
        }
        [_, attachment, _, ..] if is_number(attachment) => pieces[at + 2..].join("_"),
        [_, typed_in @ ("text.html" | "link.html")] => typed_in.to_owned(),
        _ => return None,
    };
    let late = at > 1 && pieces[at - 1].eq_ignore_ascii_case("late");
    Some(Label {
        late,
        ..Label::new(System::Canvas, pieces[at], &pieces[..at - usize::from(late)].join("_"), &file)
    })
}

/// `path` has `/` between its parts. Its first `shared` parts are folders that all files are in.
pub fn from_a_system(path: &str, shared: usize) -> Option<Label> {
    let parts: Vec<&str> = path.split('/').collect();
    parts.iter().enumerate().find_map(|(depth, part)| {
        // Canvas's pattern is loose, so it does not count inside a student's own folder.
        let label = moodle(part)
            .or_else(|| blackboard(part))
            .or_else(|| canvas(part).filter(|_| depth == shared))?;
        let inside = std::iter::once(label.file.as_str()).chain(parts[depth + 1..].iter().copied());
        Some(Label {
            file: inside.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/"),
            ..label
        })
    })
}

/// `ana/game.jsonl`, `ana.jsonl` and a second download `ana (1).jsonl` are all Ana's.
pub fn from_its_own_name(path: &str) -> Label {
    if let Some((folder, file)) = path.split_once('/') {
        return Label::plain(folder, file);
    }
    let mut stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    stem = stem.strip_suffix(".jsonl").unwrap_or(stem);
    let copy = stem
        .strip_suffix(')')
        .and_then(|stem| stem.rsplit_once(" ("))
        .filter(|(_, number)| is_number(number));
    Label::plain(copy.map_or(stem, |(stem, _)| stem), path)
}

/// Both the assignment and a username may hold `_`, but the assignment is what all of them share.
pub fn strip_assignment(labels: &mut [&mut Label]) {
    let Some(first) = labels.first().map(|label| label.key.clone()) else { return };
    let prefixes = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let shared = prefixes
        .into_iter()
        .find(|prefix| labels.iter().all(|label| label.key.starts_with(prefix)));
    for label in labels {
        let start = shared.map(str::len).or_else(|| Some(label.key.rfind('_')? + 1));
        label.key = label.key[start.unwrap_or(0)..].to_owned();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(path: &str) -> (System, String, String, String) {
        let label = from_a_system(path, 0).unwrap_or_else(|| from_its_own_name(path));
        (label.system, label.key, label.name, label.file)
    }

    #[test]
    fn each_system_names_its_files_its_own_way() {
        for (path, system, key, name, file) in [
            (
                "diazana_LATE_101_9001_my_game_2.jsonl",
                System::Canvas,
                "101",
                "diazana",
                "my_game_2.jsonl",
            ),
            ("diazana_101_text.html", System::Canvas, "101", "diazana", "text.html"),
            (
                "Ana Díaz_55_assignsubmission_file_/a/b.txt",
                System::Moodle,
                "55",
                "Ana Díaz",
                "a/b.txt",
            ),
            ("Ana Díaz_55_assignsubmission_file/b.txt", System::Moodle, "55", "Ana Díaz", "b.txt"),
            (
                "Ana Díaz_55_assignsubmission_file_b_c.txt",
                System::Moodle,
                "55",
                "Ana Díaz",
                "b_c.txt",
            ),
            (
                "Week 3_ad1_attempt_2026-10-01-09-00-00_g.jsonl",
                System::Blackboard,
                "Week 3_ad1",
                "",
                "g.jsonl",
            ),
            (
                "Week 3_ad1_attempt_2026-10-01-09-00-00.txt",
                System::Blackboard,
                "Week 3_ad1",
                "",
                "",
            ),
            (
                "ana_2026_10_01.jsonl",
                System::Plain,
                "ana_2026_10_01",
                "ana_2026_10_01",
                "ana_2026_10_01.jsonl",
            ),
            ("ana/try_1_2_b.jsonl", System::Plain, "ana", "ana", "try_1_2_b.jsonl"),
            ("ana (1).jsonl.txt", System::Plain, "ana", "ana", "ana (1).jsonl.txt"),
        ] {
            assert_eq!(read(path), (system, key.into(), name.into(), file.into()));
        }
    }

    #[test]
    fn a_username_may_hold_an_underscore() {
        let mut labels = ["hw_3_de_la_cruz", "hw_3_ben"].map(|key| Label::plain(key, ""));
        strip_assignment(&mut labels.each_mut());
        assert_eq!(labels.map(|label| label.key), ["de_la_cruz", "ben"]);
    }
}
