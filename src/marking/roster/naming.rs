//! Giving each student their overrides.

use super::directory::{Clue, Directory, matches_nobody};
use super::overrides::{Override, Overrides, on_line};
use super::systems::{Label, NAMES};
use super::{Gradebook, Roster, Seat, Student, spelling};
use crate::homework::Criterion;
use crate::render::errors::Explanation;
use crate::render::words::{code, here, listed, score};
use crate::text::closest;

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
        let rows = book.map(|book| book.whom(text)).unwrap_or_default();
        let mut found = match book.zip(rows.first()) {
            // The gradebook's own key means that row, whatever else is called so.
            Some((book, &row)) if book.key(row) == text => directory.with([Clue::OwnRow(row)]),
            _ => Vec::new(),
        };
        if found.is_empty() {
            found = directory.named(text, &rows);
        }
        if let ([], &[row]) = (&found[..], &rows[..]) {
            // Naming a namesake's row settles whose work it is, unless two submissions could be theirs.
            found = directory.with([Clue::PossibleRow(row)]);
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
            ([], ..) => {
                return Err(matches_nobody(text, &self.students, book, self.warnings.len()));
            }
            _ => return several(found.iter().map(|&index| self.students[index].title()).collect()),
        };
        self.students[index].enrol(book);
        directory.add(index, &self.students[index]);
        Ok(index)
    }

    /// `max` is the maximum that the marks are written out of.
    pub fn apply(
        &mut self,
        overrides: Overrides,
        book: Option<&Gradebook>,
        goals: &[Criterion],
        max: f64,
    ) -> Result<(), Explanation> {
        let mut directory = Directory::of(&self.students);
        for row in overrides.rows {
            let goal = row.goal_among(goals).map_err(on_line(row.line))?;
            let row = row.rescaled(goal.map_or(max, |goal| goals[goal].worth));
            if !goals.is_empty() {
                row.check_is_within(goal.map(|goal| &goals[goal]), max)
                    .map_err(on_line(row.line))?;
            }
            match self.student_for(&row.student, book, &mut directory) {
                Ok(index) => {
                    let own_row = self.students[index].seat.only_row();
                    let group = match directory.with(own_row.map(Clue::GroupRow))[..] {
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
        self.students
            .retain(|student| !student.is_given_away || student.all_overrides().next().is_some());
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
        let exact = goals.iter().position(|goal| goal.name == self.goal);
        let alike = || {
            goals.iter().position(|goal| spelling::plain(&goal.name) == spelling::plain(&self.goal))
        };
        exact.or_else(alike).map(Some).ok_or_else(|| {
            let help = match closest(&self.goal, goals.iter().map(|goal| &*goal.name)) {
                Some(near) => format!("did you mean {}?", code(near)),
                None => "use a goal's title, or the assignment that these overrides are for".into(),
            };
            Explanation::new(format!("there is no goal {}", code(&self.goal)), help)
        })
    }

    /// Whether its score is at most what the goal is worth, or else the maximum.
    pub fn check_is_within(&self, goal: Option<&Criterion>, max: f64) -> Result<(), Explanation> {
        match (self.score, goal) {
            (Some(given), Some(goal)) if given > goal.worth => Err(Explanation::new(
                format!("{} is more than {} is worth", score(given), code(&goal.name)),
                format!("score it out of {}", score(goal.worth)),
            )),
            (Some(given), None) if given > max => Err(Explanation::new(
                format!("{} is above the maximum of {}", score(given), score(max)),
                format!(
                    "score it out of {}, or say what it is out of, as in `80/100`{}",
                    score(max),
                    here("; `--out-of` changes the maximum", "")
                ),
            )),
            _ => Ok(()),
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

    /// Those for the whole mark, and those for one goal.
    pub fn all_overrides(&self) -> impl Iterator<Item = &Override> {
        self.overrides.iter().chain(self.goal_scores.iter().map(|(_, row)| row))
    }

    /// The score that the teacher gave in place of the one that was earned.
    pub fn given_score(&self) -> Option<f64> {
        self.overrides.iter().find_map(|row| row.score)
    }
}
