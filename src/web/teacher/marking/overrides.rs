//! The teacher's last word. The page holds it as the text of the file that `grade` reads.

use super::class::Marked;
use crate::marking::report::Mark;
use crate::marking::roster::{
    Adjustment, Override, Overrides, Owner, Score, Student, fingerprint_of,
};
use crate::render::errors::Explanation;
use crate::render::words::{code, score};
use crate::web::protocol::{Job, Ruling, TeacherReply};
use crate::web::teacher::{Done, Office};

/// How the teacher can say that all of a student's files are another's.
const ALL_FILES: &str = "All of it";

pub fn read(text: &str) -> Result<Overrides, Explanation> {
    if text.is_empty() { Ok(Overrides::default()) } else { Overrides::read(text.to_owned()) }
}

/// What can be given to another student.
pub fn submissions(student: &Student) -> Vec<String> {
    let mut names: Vec<String> = student.files.iter().map(|file| file.found_as.clone()).collect();
    names.dedup();
    if names.len() > 1 {
        names.insert(0, ALL_FILES.to_owned());
    }
    names
}

/// Each of a student's rows that is not for a goal, with its line.
pub fn in_words(student: &Student, text: &str) -> Vec<(usize, String)> {
    let owners = read(text).unwrap_or_default().owners.into_iter();
    let files = owners.filter(|owner| student.handed_over.contains(&owner.line));
    let files = files.map(|owner| (owner.line, format!("{} is theirs", owner.file)));
    let marks = student.overrides.iter().map(|row| {
        let set = row.score.map(|given| format!("set to {}", score(given)));
        let adjusted = row.adjust.map(|by| format!("adjusted by {by}"));
        let reason = Some(row.reason.clone()).filter(|reason| !reason.is_empty());
        let parts: Vec<String> = [set, adjusted, reason].into_iter().flatten().collect();
        (row.line, parts.join(", "))
    });
    files.chain(marks).collect()
}

/// One change to the overrides, for one student. One who handed in nothing has no mark yet.
struct Change<'a> {
    marked: &'a Marked<'a>,
    handle: &'a str,
    mark: Option<&'a Mark<'a>>,
    all: Overrides,
}

impl Change<'_> {
    fn new_row(&self, goal: Option<usize>, reason: &str) -> Override {
        let scheme = self.marked.scheme;
        let criterion = goal.map(|goal| &scheme.criteria()[goal]);
        let max = self.marked.job.out_of.unwrap_or(scheme.max());
        let (earned, work) = match self.mark {
            Some(mark) => {
                let of_its_file = goal.and_then(|goal| mark.fingerprint_of_file(goal));
                (mark.earned_for(goal), of_its_file.unwrap_or_else(|| mark.student.fingerprint()))
            }
            None => (None, fingerprint_of([])),
        };
        Override {
            student: self.handle.to_owned(),
            goal: criterion.map(|goal| goal.name.clone()).unwrap_or_default(),
            out_of: Some(criterion.map_or(max, |goal| goal.worth)).filter(|&max| max > 0.0),
            reason: reason.trim().to_owned(),
            earned,
            work,
            ..Override::default()
        }
    }

    fn score_goal(&mut self, goal: usize, typed: &str, remark: &str) -> Result<(), Explanation> {
        let Some(criterion) = self.marked.scheme.criteria().get(goal) else { return Ok(()) };
        let earlier = self.mark.iter().flat_map(|mark| &mark.student.goal_scores);
        earlier
            .filter(|(scored, _)| *scored == goal)
            .for_each(|(_, row)| self.all.remove(row.line));
        let Some(given) = Score::read(typed)? else {
            let help = format!("give one from 0 to {}", score(criterion.worth));
            return match remark.trim() {
                "" => Ok(()),
                _ => Err(Explanation::new("a remark needs a score", help)),
            };
        };
        for row in self.new_row(Some(goal), remark).with_score(Some(given)) {
            row.check_is_within(Some(criterion), criterion.worth)?;
            self.all.rows.push(row);
        }
        Ok(())
    }

    /// Says whether it was for an earlier row: the latest, or that adjustment while it has no reason.
    fn add_reason(&mut self, adjust: Option<Adjustment>, reason: &str) -> bool {
        let is_meant =
            |row: &&Override| adjust.is_none() || (row.adjust == adjust && row.reason.is_empty());
        let earlier = self.mark.and_then(|mark| mark.student.overrides.iter().rfind(is_meant));
        let line = earlier.map(|row| row.line).filter(|_| !reason.is_empty());
        let row = self.all.rows.iter_mut().find(|row| Some(row.line) == line);
        row.map(|row| row.reason = reason.to_owned()).is_some()
    }

    fn set_mark(&mut self, typed: &str, adjust: &str, reason: &str) -> Result<(), Explanation> {
        // Most adjustments are for lateness, so a bare number may well be meant as a loss.
        let bare = adjust.trim();
        if bare.starts_with(|first: char| first.is_ascii_digit()) {
            let help = format!("write `-{bare}` to take it off, or `+{bare}` to add it");
            return Err(Explanation::new(format!("{} has no sign", code(bare)), help));
        }
        let (given, adjust) = (Score::read(typed)?, Adjustment::read(adjust)?);
        if given.is_none() && self.add_reason(adjust, reason.trim()) {
            return Ok(());
        }
        if given.is_none() && adjust.is_none() {
            return Err(Explanation::new("a reason needs a mark", "give one, or an adjustment"));
        }
        let row = Override { adjust, ..self.new_row(None, reason) };
        let earlier = self.mark.map_or(&[][..], |mark| &mark.student.overrides);
        if earlier
            .iter()
            .any(|it| adjust.is_some() && (it.adjust, &it.reason) == (adjust, &row.reason))
        {
            let help = "to do it twice, give another reason";
            return Err(Explanation::new("that adjustment is already made", help));
        }
        // The teacher has now seen the work as it is, so what they said before is up to date.
        for known in
            self.all.rows.iter_mut().filter(|it| earlier.iter().any(|own| own.line == it.line))
        {
            known.work.clone_from(&row.work);
            known.score = known.score.filter(|_| given.is_none());
        }
        self.all.rows.retain(Override::has_an_amount);
        for row in row.with_score(given) {
            row.check_is_within(None, row.out_of.unwrap_or(f64::MAX))?;
            self.all.rows.push(row);
        }
        Ok(())
    }

    fn give(&mut self, wanted: &str, owner: &str) {
        let files = self.mark.iter().flat_map(|mark| &mark.student.files);
        for file in files.filter(|file| wanted == ALL_FILES || file.found_as == wanted) {
            let (file, work) = (file.found_as.clone(), file.fingerprint());
            self.all.owners.retain(|known| (&known.file, &known.work) != (&file, &work));
            // It comes first, since an older row may give away the whole of its submission.
            self.all.owners.insert(0, Owner { student: owner.to_owned(), file, work, line: 0 });
        }
    }
}

impl Marked<'_> {
    /// How the overrides name the one student whom the teacher means.
    fn handle_of(&self, typed: &str) -> Result<String, Explanation> {
        let rows = self.book.map(|book| book.whom(typed)).unwrap_or_default();
        let found = self.roster.find(typed);
        match (self.book, &rows[..], &found[..]) {
            (Some(book), &[row], _) => Ok(book.key(row)),
            (_, [], &[only]) if !self.roster.students[only].is_nameless => {
                Ok(self.roster.students[only].handle.clone())
            }
            (None, [], [] | [_]) => Ok(typed.to_owned()),
            _ => Err(Explanation::new(
                format!("{} is not the name of one student", code(typed)),
                "choose one from the list",
            )),
        }
    }

    /// The new overrides, and the student whose row has the change.
    fn overruled(&self, handle: &str, ruling: Ruling) -> Result<(String, String), Explanation> {
        let all = read(&self.job.overrides)?;
        let mut change = Change { marked: self, handle, mark: self.mark_of(handle), all };
        let mut student = handle.to_owned();
        match ruling {
            Ruling::Goal { goal, score, remark } => change.score_goal(goal, &score, &remark)?,
            Ruling::Mark { score, adjust, reason } => change.set_mark(&score, &adjust, &reason)?,
            Ruling::Owner { file, owner } => {
                student = self.handle_of(&owner)?;
                change.give(&file, &student);
            }
            Ruling::Remove { line } => change.all.remove(line),
        }
        Ok((change.all.text(), student))
    }
}

impl Office {
    pub fn overrule(&mut self, job: Job, student: &str, change: Ruling) -> Done<TeacherReply> {
        let (overrides, student) =
            self.with_marks(&job, |marked| Ok(marked.overruled(student, change)?))?;
        let job = Job { overrides, ..job };
        let results = self.with_marks(&job, |marked| Ok(marked.results()))?;
        Ok(TeacherReply::Overrule { overrides: job.overrides, results, student })
    }
}
