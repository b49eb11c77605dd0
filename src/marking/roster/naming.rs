//! Finding the student that a teacher names, and giving each their overrides.

use std::collections::{BTreeSet, HashMap};

use super::overrides::{Override, Overrides, Owner};
use super::systems::{Label, NAMES};
use super::{Gradebook, Roster, Seat, Student, spelling};
use crate::homework::Criterion;
use crate::render::errors::Explanation;
use crate::render::words::{code, listed, score};
use crate::text::closest;

/// Each suggestion goes through the whole class.
const MOST_SUGGESTIONS: usize = 20;

#[derive(PartialEq, Eq, Hash)]
enum Handle {
    Key(String),
    Name(String),
    /// The gradebook's row is theirs alone; or they are its group; or it may be theirs.
    OwnRow(usize),
    GroupRow(usize),
    PossibleRow(usize),
}

/// The students by all that they can be named by.
#[derive(Default)]
struct Directory(HashMap<Handle, BTreeSet<usize>>);

impl Directory {
    fn of(students: &[Student]) -> Self {
        let mut directory = Self::default();
        students.iter().enumerate().for_each(|(index, student)| directory.add(index, student));
        directory
    }

    fn add(&mut self, index: usize, student: &Student) {
        // A group's number is no student's.
        let number = Some(&student.key).filter(|_| student.seat.rows().len() < 2);
        let title = student.title();
        let keys = [&student.id, &title, &student.found_as].into_iter().chain(number);
        let rows: Vec<Handle> = match &student.seat {
            Seat::Rows(rows) if rows.len() == 1 => vec![Handle::OwnRow(rows[0])],
            Seat::Rows(rows) => rows.iter().copied().map(Handle::GroupRow).collect(),
            Seat::Unclear(rows) => rows.iter().copied().map(Handle::PossibleRow).collect(),
        };
        let name = Some(spelling::name(&student.name)).filter(|name| !name.is_empty());
        let keys = keys.map(|key| Handle::Key(spelling::key(key)));
        for handle in keys.chain(name.map(Handle::Name)).chain(rows) {
            self.0.entry(handle).or_default().insert(index);
        }
    }

    fn with(&self, handles: impl IntoIterator<Item = Handle>) -> Vec<usize> {
        let found = handles.into_iter().filter_map(|handle| self.0.get(&handle)).flatten();
        found.copied().collect::<BTreeSet<usize>>().into_iter().collect()
    }

    fn named(&self, text: &str, rows: &[usize]) -> Vec<usize> {
        let (key, name) = (spelling::key(text), spelling::name(text));
        if key.is_empty() {
            return Vec::new();
        }
        self.with(
            [Handle::Key(key), Handle::Name(name)]
                .into_iter()
                .chain(rows.iter().copied().map(Handle::OwnRow)),
        )
    }
}

impl Roster {
    /// The students that a teacher's text names, by id, name or title.
    pub fn find(&self, text: &str) -> Vec<usize> {
        Directory::of(&self.students).named(text, &[])
    }

    /// The student that a row names. One who has no submission of their own joins the class.
    fn student_for(
        &mut self,
        text: &str,
        book: Option<&Gradebook>,
        directory: &mut Directory,
    ) -> Result<usize, String> {
        let rows = book.map(|book| book.find_exactly(text)).unwrap_or_default();
        let mut found = directory.named(text, &rows);
        if let ([], &[row]) = (&found[..], &rows[..]) {
            // Naming a namesake's row settles whose work it is, unless two submissions could be theirs.
            found = directory.with([Handle::PossibleRow(row)]);
            found.retain(|&index| matches!(self.students[index].seat, Seat::Unclear(_)));
        }
        let titles = |rows: &[usize]| -> Vec<String> {
            book.iter().flat_map(|book| rows.iter().map(|&row| book.title(row))).collect()
        };
        let several = |names: Vec<String>| {
            Err(format!("could be {}; give the id or the username", listed(names, "or")))
        };
        let may_sit =
            |index: usize, row| self.students[index].seat.only_row().is_none_or(|own| own == row);
        let index = match (&found[..], &rows[..], book) {
            (_, [_, _, ..], _) => return several(titles(&rows)),
            (&[index], [], _) => return Ok(index),
            (&[index], &[row], _) => match &mut self.students[index].seat {
                Seat::Rows(own) if !own.is_empty() && !own.contains(&row) => {
                    return several([titles(own), titles(&rows)].concat());
                }
                Seat::Rows(own) if own.len() > 1 => return Ok(index),
                seat => {
                    *seat = Seat::Rows(rows);
                    index
                }
            },
            (_, &[row], Some(book)) if found.iter().all(|&index| may_sit(index, row)) => {
                let label = Label {
                    name: book.name(row),
                    seat: Seat::Rows(rows),
                    ..Label::new(&book.key(row), "")
                };
                self.students.push(Student::without_files(NAMES, label));
                self.students.len() - 1
            }
            ([], ..) => return Err(self.matches_nobody(text, book)),
            _ => return several(found.iter().map(|&index| self.students[index].title()).collect()),
        };
        directory.add(index, &self.students[index]);
        Ok(index)
    }

    fn matches_nobody(&self, text: &str, book: Option<&Gradebook>) -> String {
        let in_book = book.iter().flat_map(|book| book.students().map(|row| book.name(row)));
        let known = self.students.iter().map(|student| student.name.clone()).chain(in_book);
        let known: Vec<String> =
            known.take_while(|_| self.warnings.len() < MOST_SUGGESTIONS).collect();
        match (closest(text, known.iter().map(String::as_str)), book) {
            (Some(near), _) => format!("matches nobody; did you mean {}?", code(near)),
            (None, Some(_)) => "matches nobody".into(),
            (None, None) => {
                "matches nobody; a student who handed in nothing needs a gradebook".into()
            }
        }
    }

    /// Makes a submission that student's, beside any that they have already.
    fn hand_over(
        &mut self,
        Owner { student: name, file, line }: &Owner,
        book: Option<&Gradebook>,
    ) -> Result<(), String> {
        let directory = Directory::of(&self.students);
        let [stray] = directory.named(file, &[])[..] else {
            return Err(format!("{} is not the name of one submission", code(file)));
        };
        let rows = book.map(|book| book.find_exactly(name)).unwrap_or_default();
        let mut own = directory.named(name, &rows);
        own.retain(|&index| {
            index != stray && !matches!(self.students[index].seat, Seat::Unclear(_))
        });
        let said =
            format!("the teacher says that {} is this student's", self.students[stray].found_as);
        match (&own[..], &rows[..], book) {
            (_, [_, _, ..], _) | ([_, _, ..], ..) => {
                return Err(format!(
                    "{} could be several students; give the id or the username",
                    code(name)
                ));
            }
            ([], [], Some(_)) => {
                return Err(format!("{} {}", code(name), self.matches_nobody(name, book)));
            }
            (&[owner], ..) => {
                let files = std::mem::take(&mut self.students[stray].files);
                self.students[owner].files.extend(files);
                self.students[owner].remarks.push(said);
                self.students[owner].handed_over.push(*line);
                self.students.remove(stray);
            }
            ([], ..) => {
                let row = book.zip(rows.first().copied());
                let student = &mut self.students[stray];
                student.key = row.map_or(name.clone(), |(book, row)| book.key(row));
                student.name = row.map_or(name.clone(), |(book, row)| book.name(row));
                (student.id, student.seat, student.is_nameless) =
                    (student.key.clone(), Seat::Rows(rows), false);
                (student.identified_by, student.objection, student.alerts) = Default::default();
                student.remarks.push(said);
                student.handed_over.push(*line);
            }
        }
        Ok(())
    }

    pub fn apply(
        &mut self,
        overrides: Overrides,
        book: Option<&Gradebook>,
        goals: &[Criterion],
    ) -> Result<(), Explanation> {
        for owner in overrides.owners {
            if let Err(why) = self.hand_over(&owner, book) {
                self.warnings
                    .push(format!("line {} of the overrides is not used: {why}", owner.line));
            }
        }
        let mut directory = Directory::of(&self.students);
        for row in overrides.rows {
            let goal = row.goal_among(goals)?;
            match self.student_for(&row.student, book, &mut directory) {
                Ok(index) => {
                    let own_row = self.students[index].seat.only_row();
                    let group = match directory.with(own_row.map(Handle::GroupRow))[..] {
                        [group] if self.students[index].found_as.is_empty() => Some(group),
                        _ => None,
                    };
                    self.students[index].group = group.map(|group| self.students[group].title());
                    match goal {
                        // A goal is judged on the group's work.
                        Some(goal) => {
                            self.students[group.unwrap_or(index)].add_goal_score(goal, row)?
                        }
                        None => self.students[index].add_override(row)?,
                    }
                }
                Err(why) => self.warnings.push(format!(
                    "line {} of the overrides is not used: {} {why}",
                    row.line,
                    code(&row.student)
                )),
            }
        }
        if !overrides.blank.is_empty() {
            let lines = listed(overrides.blank, "and");
            self.warnings.push(format!(
                "the overrides give no score on line {lines}, so that changes nothing."
            ));
        }
        self.sort();
        Ok(())
    }
}

impl Override {
    /// The position of the goal that it scores, if it is for one.
    fn goal_among(&self, goals: &[Criterion]) -> Result<Option<usize>, Explanation> {
        if self.goal.is_empty() {
            return Ok(None);
        }
        let (line, title) = (self.line, code(&self.goal));
        let exact = goals.iter().position(|goal| goal.name == self.goal);
        let alike = || {
            goals.iter().position(|goal| spelling::plain(&goal.name) == spelling::plain(&self.goal))
        };
        let Some(position) = exact.or_else(alike) else {
            let near = closest(&self.goal, goals.iter().map(|goal| &*goal.name));
            let help = near.map_or("use a goal's title".into(), |near| {
                format!("did you mean {}?", code(near))
            });
            return Err(Explanation::new(
                format!("on line {line}, there is no goal {title}"),
                help,
            ));
        };
        match (self.score, goals[position].worth) {
            (Some(given), worth) if given > worth => Err(Explanation::new(
                format!("on line {line}, {} is more than {title} is worth", score(given)),
                format!("score it out of {}", score(worth)),
            )),
            _ => Ok(Some(position)),
        }
    }
}

impl Student {
    fn add_goal_score(&mut self, goal: usize, row: Override) -> Result<(), Explanation> {
        match self.goal_scores.iter().find(|(scored, _)| *scored == goal) {
            Some((_, earlier)) if earlier.score != row.score => {
                let (lines, title) =
                    (format!("lines {} and {}", earlier.line, row.line), code(&row.goal));
                let message = format!("{lines} give {} different scores for {title}", self.title());
                return Err(Explanation::new(message, "keep one of them"));
            }
            Some(_) => {}
            None => self.goal_scores.push((goal, row)),
        }
        Ok(())
    }

    /// Adjustments add up, as for an appeal and for lateness. Scores have to agree.
    fn add_override(&mut self, row: Override) -> Result<(), Explanation> {
        for earlier in &self.overrides {
            let what = match (earlier.score.zip(row.score), row.adjust) {
                (Some((one, other)), _) if one != other => "different scores",
                (_, Some(_)) if (earlier.adjust, &earlier.reason) == (row.adjust, &row.reason) => {
                    "the same adjustment for the same reason"
                }
                _ => continue,
            };
            let message =
                format!("lines {} and {} give {} {what}", earlier.line, row.line, self.title());
            return Err(Explanation::new(message, "keep one of them"));
        }
        self.overrides.retain(|earlier| earlier.adjust.is_some() || row.score.is_none());
        self.overrides.push(row);
        Ok(())
    }

    /// The score that the teacher gave in place of the one that was earned.
    pub fn given_score(&self) -> Option<f64> {
        self.overrides.iter().find_map(|row| row.score)
    }
}
