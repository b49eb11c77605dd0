//! Reading what one student handed in, and putting it before the judge.

use std::io::{self, BufRead, Read};

use super::copies;
use super::findings::{Findings, Objection};
use super::judgement::Replayed;
use super::scheme::Scheme;
use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::homework::{Assignment, Fit, Memory, Player, Work, files_of, given_by};
use crate::limits::Limit;
use crate::marking::roster::{Entry, Gradebook, Student};
use crate::outcome::{Cause, FileFault, Status};
use crate::render::Page;
use crate::render::errors::explain;
use crate::render::words::{self, code};
use crate::replay::{self, Replay};
use crate::running::{Language, Launcher, Order, SourceFile};
use crate::session::Session;
use crate::session::recording::{Header, starts_one};
use crate::text::has_extension;
use crate::text::typography::words_in;
use crate::work::{Halt, Meter};

/// A program that runs as a process may read these.
const COMPANIONS: [&str; 3] = ["h", "hpp", "txt"];

#[derive(Default)]
pub struct Submission {
    pub found: Findings,
    /// Each sound recording with its name, and its line for each command.
    sessions: Vec<(String, Session, Vec<usize>)>,
    source_bytes: u64,
}

impl Submission {
    pub fn read(student: &Student, scheme: &Scheme, meter: &Meter) -> Self {
        let mut submission = Self::default();
        student.each_file(&mut |name, content| {
            let holder = student.files.iter().find(|file| name.starts_with(&file.path));
            let uploaded = holder.map_or("", |file| &file.uploaded);
            if let Err(error) =
                content.and_then(|content| submission.take(name, uploaded, content, scheme, meter))
            {
                let is_a_limit = error.kind() == io::ErrorKind::QuotaExceeded;
                let status = if is_a_limit { Status::TooLong } else { Status::Unreadable };
                let why = format!("{name} cannot be opened: {}", words::reason(&error));
                submission.found.unread.push((status, why));
                if !is_a_limit {
                    submission.found.recordings.push(name.to_owned());
                }
            }
        });
        if let ([only], [_]) = (&student.files[..], &submission.found.files[..]) {
            add_helpers(only.neighbours(), &mut submission.found.files);
        }
        submission
    }

    fn take(
        &mut self,
        name: &str,
        uploaded: &str,
        content: &mut dyn BufRead,
        scheme: &Scheme,
        meter: &Meter,
    ) -> io::Result<()> {
        let is_a_companion = COMPANIONS.iter().any(|extension| has_extension(name, extension));
        let is_a_source = match Language::of(name) {
            Some(Language::Python) => scheme.reads_code(),
            language => scheme.runs_processes() && (language.is_some() || is_a_companion),
        };
        if !is_a_source {
            return self.take_recording(name, uploaded, content, scheme, meter);
        }
        let (mut bytes, room) = (Vec::new(), Limit::SubmittedBytes.max() - self.source_bytes);
        content.take(room + 1).read_to_end(&mut bytes)?;
        let is_python = Language::of(name) == Some(Language::Python);
        let fits = Limit::SubmittedBytes.check(self.source_bytes + bytes.len() as u64);
        let fits = fits.and(Limit::CodeBytes.check(if is_python { bytes.len() } else { 0 }));
        let order = Order { recording: None, uploaded: uploaded.to_owned() };
        let length = bytes.len() as u64;
        let file = fits
            .map_err(FileFault::TooLarge)
            .and_then(|()| SourceFile::of_bytes(name, bytes, order).map_err(FileFault::NotText));
        match file {
            Ok(file) if starts_one(file.text()) => {
                return self.take_recording(name, uploaded, &mut file.bytes(), scheme, meter);
            }
            Ok(file) => {
                self.source_bytes += length;
                if file.language.is_none_or(|language| language == Language::Other) {
                    self.found.others.push(name.to_owned());
                }
                self.found.files.push(file);
            }
            // A film or a built program is large, and is no loss.
            Err(_) if Language::of(name).is_none_or(|language| language == Language::Other) => {
                self.found.others.push(name.to_owned());
            }
            Err(fault) => {
                let why = explain(&Cause::from(fault.at(name.as_ref()))).message;
                self.found.unread.push((Status::Unreadable, why));
            }
        }
        Ok(())
    }

    fn take_recording(
        &mut self,
        name: &str,
        uploaded: &str,
        content: &mut dyn BufRead,
        scheme: &Scheme,
        meter: &Meter,
    ) -> io::Result<()> {
        let found = &mut self.found;
        let recording =
            if let Scheme::Problem(_) = scheme { None } else { replay::if_a_recording(content)? };
        let Some(recording) = recording else {
            found.others.push(name.to_owned());
            return Ok(());
        };
        let meter = meter.quietly(found.work_left().min(Limit::GradedWork.max()));
        let mut replay = replay::replay(recording, meter, &mut drop);
        found.work = found.work.saturating_add(replay.work);
        match &replay.finding {
            Some(finding) if finding.may_be_an_essay(name) => {
                found.quotations.push((name.to_owned(), finding.describe()));
            }
            None if replay.session.as_ref().is_some_and(Session::is_empty) => {
                found.empty.push(name.to_owned());
            }
            _ => {
                found.describe(name, &mut replay);
                if let (true, Some(session)) =
                    (found.accepts(name, &replay, scheme), replay.session)
                {
                    found.files.extend(files_of(&session.library, self.sessions.len(), uploaded));
                    self.sessions.push((name.to_owned(), session, replay.summary.lines));
                }
            }
        }
        Ok(())
    }

    /// A goal is met if any recording meets it, or the files that were handed in by themselves do.
    pub fn judge(
        self,
        scheme: &Scheme,
        (student, book): (&Student, Option<&Gradebook>),
        launcher: Option<&dyn Launcher>,
        meter: &Meter,
    ) -> Result<Findings, Halt> {
        let Self { mut found, sessions, .. } = self;
        let (files, others, mut memory) =
            (found.files.clone(), found.others.clone(), Memory::default());
        let unplayed =
            Session::new(Seed::from_number(0), Rules::built_in(), meter.quietly(u64::MAX));
        let recordings =
            sessions.iter().map(|(name, session, lines)| (Some(name), session, &lines[..]));
        let has_loose_files = files.iter().any(|file| file.order.recording.is_none());
        let needs_no_recording =
            !scheme.criteria().is_empty() && (has_loose_files || sessions.is_empty());
        let alone = Some((None, &unplayed, &[][..])).filter(|_| needs_no_recording);
        for (name, session, lines) in alone.into_iter().chain(recordings) {
            let work = Work {
                session,
                has_a_recording: name.is_some(),
                files: &files,
                others: &others,
                launcher,
            };
            let replayed = Replayed { work, lines };
            let judgements = match scheme {
                Scheme::Rubric { rubric, .. } => replayed.judge_by_rubric(rubric, student, book)?,
                _ => replayed.judge(scheme.criteria(), &given_by(session), &mut memory)?,
            };
            memory.forget_play();
            found.add(name.map(String::as_str), judgements);
        }
        found.is_played = !sessions.is_empty();
        found.programs = copies::programs(&found, scheme);
        if !matches!(scheme, Scheme::Problem(_)) {
            found.account_for_other_files();
        }
        Ok(found)
    }
}

impl Findings {
    fn describe(&mut self, name: &str, replay: &mut Replay) {
        self.recordings.push(name.to_owned());
        self.games.append(&mut replay.summary.games);
        let mut page = Page::default();
        page.say(format!("Recording: {name}"));
        page.indented(|page| replay.show_verdict(page));
        self.verdicts += &page.plain();
        let typed =
            replay.session.as_ref().map(|session| session.library.text()).unwrap_or_default();
        if !typed.is_empty() {
            self.typed += &format!("# in {name}\n{typed}\n");
        }
    }

    /// Whether a recording counts. If not, this notes why.
    fn accepts(&mut self, name: &str, replay: &Replay, scheme: &Scheme) -> bool {
        let header = replay.session.as_ref().map(|session| &session.header);
        let set = scheme.assignment().zip(header);
        let fit = set.map(|(assignment, header)| assignment.fit(header));
        if let Some(Fit::Other(why)) = fit {
            self.misplaced.push((name.to_owned(), why));
            return false;
        }
        let unsigned = || set.and_then(|(assignment, header)| objection_to(header, assignment));
        if let Some((status, reason)) = scheme.objection(replay).or_else(unsigned) {
            let objection = (status, format!("{name}: {reason}"));
            match status {
                Status::Unreadable | Status::TooLong => self.unread.push(objection),
                _ => self.refuse(objection),
            }
            return false;
        }
        if let Some(line) = replay.torn {
            self.remarks.push(format!("{name}: line {line} was cut off, and is skipped"));
        }
        if let Some(Fit::OtherGoals) = fit {
            let remark = "was played with other goals, and is marked by the teacher's present ones";
            self.remarks.push(format!("{name} {remark}"));
        }
        if let Some((_, header)) = set.filter(|(assignment, _)| assignment.assigns_seeds()) {
            if let Some(line) = replay.summary.restarts.get(&header.seed) {
                let again = format!("starts the assigned seed again on line {line}");
                self.alerts.push(format!("{name} {again}, after its dice had been seen"));
            }
            self.other_seeds
                .extend(replay.summary.seeds.iter().filter(|seed| **seed != header.seed).cloned());
        }
        true
    }
}

/// The first line must name a player, and start from that player's seed.
fn objection_to(header: &Header, assignment: &Assignment) -> Option<Objection> {
    let Some(player) = Player::of(header) else {
        return Some((Status::NoPlayer, "it names no player".into()));
    };
    let assigned = assignment.seed_for(&player).filter(|seed| *seed != header.seed)?;
    let [found, assigned, player] =
        [header.seed.as_str(), assigned.as_str(), player.as_str()].map(code);
    let why = format!("line 1 has the seed {found}, but the player {player} gets {assigned}");
    Some((Status::Mismatch, why))
}

/// A file that is checked on its own may need a class, module or header that lies beside it.
fn add_helpers(mut beside: Vec<Entry>, files: &mut Vec<SourceFile>) {
    beside.retain(|file| {
        Language::of(&file.path) == files[0].language || has_extension(&file.path, "h")
    });
    let is_needed = |name: &str, files: &[SourceFile]| {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        files.iter().any(|file| match file.language {
            Some(Language::Java) => words_in(file.text()).any(|word| word == stem),
            Some(Language::Python) => file.imported().any(|word| word == stem),
            _ => file.text().contains(&format!("\"{stem}.h\"")),
        })
    };
    while let Some(index) = beside.iter().position(|file| is_needed(&file.path, files)) {
        let entry = beside.remove(index);
        let bytes = entry.first_bytes(Limit::CodeBytes.max()).ok();
        let helper =
            bytes.and_then(|bytes| SourceFile::of_bytes(&entry.path, bytes, Order::default()).ok());
        // Another program is no helper, and a helper is never the program.
        if let Some(mut helper) = helper.filter(|helper| helper.is_python() || !helper.has_main()) {
            helper.is_borrowed = true;
            files.push(helper);
        }
    }
}
