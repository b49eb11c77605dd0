//! A student's recordings, step by step.

use super::class::Marked;
use crate::limits::Limit;
use crate::limits::page::MOST_STEPS;
use crate::marking::grade::recordings_of;
use crate::render::words::counted;
use crate::replay::{if_a_recording, replay, show_step};
use crate::web::protocol::LogLine;
use crate::web::teacher::Done;
use crate::web::transcript::lines_of;

impl Marked<'_> {
    pub fn steps(&self, handle: &str) -> Done<Vec<Vec<LogLine>>> {
        let (student, meter) = (self.work_of(handle)?.student, &self.meter.quietly(u64::MAX));
        let (recordings, mut steps) = (recordings_of(student, meter), Vec::new());
        let allowance = || meter.share(Limit::GradedWork.max());
        student.each_file(&mut |name, content| {
            let is_wanted =
                steps.len() < MOST_STEPS && recordings.iter().any(|known| known == name);
            let Some(recording) =
                content.and_then(if_a_recording).ok().flatten().filter(|_| is_wanted)
            else {
                return;
            };
            let replayed = replay(recording, allowance(), &mut |step| {
                steps.extend(
                    (steps.len() < MOST_STEPS).then(|| lines_of(|page| show_step(page, &step))),
                );
            });
            let is_cut_short = steps.len() >= MOST_STEPS;
            steps.push(lines_of(|page| {
                is_cut_short.then(|| {
                    page.warn(format!("only the first {} are shown.", counted(MOST_STEPS, "step")))
                });
                page.say(format!("End of {name}."));
                replayed.show_verdict(page);
            }));
        });
        Ok(steps)
    }
}
