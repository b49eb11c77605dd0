use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::*;

use crate::testing::seeded;
use crate::web::protocol::{
    FileSort, Job, Results, Ruling, TeacherReply as Reply, TeacherRequest as Request,
};
use crate::web::teacher::Office;
use crate::web::tests::FakePage;

const WEEK: &str = include_str!("../../../../tests/data/assignment-version-1.toml");

#[test]
fn each_dropped_file_is_sorted_or_refused() {
    let page = Arc::new(FakePage::default());
    let sort = |name: &str, text: &str| {
        Office::new(page.clone())
            .asks(Request::Sort { job: Job::default(), file: page.pick(name, text) })
            .map(|reply| {
                let Reply::Sort { sort, .. } = reply else { panic!() };
                sort
            })
    };
    for (name, text, kind) in [
        ("week.toml.txt", WEEK, FileSort::Assignment),
        ("week.fair", "expect count(roll) > 0", FileSort::Rubric),
        ("mine.fair", "def f(): return 1", FileSort::Submission),
        ("a.csv", include_str!("../../../../scripts/grading/gradebook.csv"), FileSort::Gradebook),
        (
            "b.csv",
            include_str!("../../../../tests/data/overrides-version-1.csv"),
            FileSort::Overrides,
        ),
        (
            "c.csv",
            include_str!("../../../../tests/data/overrides-file-version-1.csv"),
            FileSort::Overrides,
        ),
        ("house.toml", "version = 1\nrounds = 2", FileSort::Rules),
    ] {
        assert_eq!(sort(name, text), Ok(kind), "{name}");
    }
    for (name, text, cause) in [
        ("class.zip", "PK\u{3}\u{4}cut", "download it again"),
        ("book.xlsx", "PK\u{3}\u{4}\0\0", "spreadsheet as CSV"),
        ("marks.csv", "student,name,status,score,max", "marks that Fairground wrote"),
        ("week.rubric", "expect ovre", "did you mean `over`"),
        ("week.toml", &WEEK.replace("hidden = ['", "more_checks = 1 # "), "students' copy"),
    ] {
        assert!(sort(name, text).unwrap_err().contains(cause), "{name}");
    }
}

const HOMEWORK: &str = "version = 2\ntitle = 'Week'\n\
    [[goals]]\ntitle = 'A'\nworth = 10\nfile = 'a.py'\nruns = ['']\nsolution = 'print(1)'\n\
    [[goals]]\ntitle = 'B'\nworth = 5\nfile = 'b.py'\nruns = ['']\nsolution = 'print(2)'\n";
const GRADEBOOK: &str = "Student,ID,SIS Login ID,Week (9)\nPoints Possible,,,100\n\
    \"Diaz, Ana\",101,adiaz,\n\"Okafor, Ben\",102,bokafor,\n\"Tran, Cleo\",103,ctran,\n";
const KEYS: [&str; 3] = ["adiaz", "bokafor", "ctran"];

/// Each file's name, its text, whose it is, and the one goal that it meets.
const FILES: [(&str, &str, usize, usize); 5] = [
    ("diazana_101_9001_a.py", "print(1)", 0, 0),
    ("Ana Diaz - b.py", "print(2)", 0, 1),
    ("okaforben_102_9002_b.py", "print(1 + 1)", 1, 1),
    ("okaforben_102_9003_a.py", "print(2 - 1)", 1, 0),
    ("trancleo_103_9004_a.py", "print(1 * 1)", 2, 0),
];

struct Desk {
    page: Arc<FakePage>,
    office: Office,
    job: Job,
}

impl Desk {
    fn open(overrides: &str) -> Self {
        let (page, mut job) = (Arc::new(FakePage::default()), Job::default());
        job.scheme.assignment = Some(page.pick("week.toml", HOMEWORK));
        job.class.gradebook = Some(page.pick("book.csv", GRADEBOOK));
        job.overrides = super::overrides::read(overrides).ok().unwrap().text();
        Self { office: Office::new(page.clone()), page, job }
    }

    fn drop_file(&mut self, file: usize) {
        self.job.class.files.push(self.page.pick(FILES[file].0, FILES[file].1));
    }

    fn overrule(&mut self, student: &str, change: Ruling) -> Result<(), String> {
        let request = Request::Overrule { job: self.job.clone(), student: student.into(), change };
        let Reply::Overrule { overrides, .. } = self.office.asks(request)? else { panic!() };
        self.job.overrides = overrides;
        Ok(())
    }

    fn set(&mut self, student: &str, score: &str) -> Result<(), String> {
        let (adjust, reason) = (String::new(), String::new());
        self.overrule(student, Ruling::Mark { score: score.into(), adjust, reason })
    }

    fn results(&mut self) -> Results {
        let reply = self.office.asks(Request::Mark { job: self.job.clone() });
        let Reply::Mark { results } = reply.unwrap() else { panic!() };
        results
    }

    /// Each person's, in hundredths of the maximum.
    fn percentages(&mut self) -> BTreeMap<String, Option<i64>> {
        let (rows, max) = (self.results().rows, self.job.out_of.unwrap_or(15.0));
        assert_eq!(rows.len(), KEYS.len());
        let percent = |score: f64| (score * 100.0 / max).round() as i64;
        rows.into_iter().map(|row| (row.handle, row.score.map(percent))).collect()
    }
}

#[test]
fn a_copiers_zero_stays_with_the_copier() {
    let mut desk = Desk::open("");
    desk.drop_file(2);
    desk.set("bokafor", "0").unwrap();
    let before = (desk.job.overrides.clone(), desk.percentages());
    desk.overrule("bokafor", Ruling::Owner { file: FILES[2].0.into(), owner: "Ana Diaz".into() })
        .unwrap();
    assert_eq!(Vec::from_iter(desk.percentages().into_values()), [Some(33), Some(0), None]);
    desk.job.overrides = before.0;
    assert_eq!(desk.percentages(), before.1);
}

#[test]
fn a_zero_for_missing_work_is_pointed_out_when_it_arrives_until_it_is_set_again() {
    let mut desk = Desk::open("");
    desk.drop_file(0);
    desk.set("ctran", "0").unwrap();
    let is_pointed_out = |desk: &mut Desk| {
        desk.results().rows.iter().any(|row| row.handle == "ctran" && row.needs_attention)
    };
    assert!(!is_pointed_out(&mut desk));
    desk.drop_file(4);
    assert!(is_pointed_out(&mut desk));
    desk.set("ctran", "12/15").unwrap();
    assert!(!is_pointed_out(&mut desk));
    assert!(desk.set("ctran", "150").unwrap_err().contains("above the maximum of 15"));
    assert!(!desk.set("ctran", "EX").unwrap_err().contains("line"));
}

#[test]
fn a_reason_that_was_forgotten_takes_nothing_more_off() {
    for again in ["", "-10%"] {
        let mut desk = Desk::open("");
        desk.drop_file(0);
        for (adjust, reason) in [("-10%", ""), (again, "a day late")] {
            let [score, adjust, reason] = ["", adjust, reason].map(String::from);
            desk.overrule("adiaz", Ruling::Mark { score, adjust, reason }).unwrap();
        }
        assert_eq!(desk.percentages()["adiaz"], Some(57));
        assert!(desk.job.overrides.contains("a day late"));
    }
}

#[derive(Clone, Debug)]
enum Step {
    Drops(usize),
    Sets(usize, u8),
    Gives(usize, usize),
    Scales(Option<f64>),
    Reopens,
}

fn some_steps() -> impl Strategy<Value = Vec<Step>> {
    let step = prop_oneof![
        3 => (0..FILES.len()).prop_map(Step::Drops),
        2 => (0..KEYS.len(), 0..=100u8).prop_map(|(person, percent)| Step::Sets(person, percent)),
        1 => (0..FILES.len(), 0..KEYS.len()).prop_map(|(file, person)| Step::Gives(file, person)),
        1 => prop::sample::select(vec![None, Some(100.0), Some(7.0)]).prop_map(Step::Scales),
        1 => Just(Step::Reopens),
    ];
    prop::collection::vec(step, 0..16)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_order_of_events_changes_a_mark_unasked(steps in some_steps()) {
        let mut desk = Desk::open("");
        // Who has each file that is here, and the marks that are set.
        let (mut owners, mut set) = (BTreeMap::new(), BTreeMap::new());
        for step in [Step::Drops(0)].into_iter().chain(steps) {
            match step {
                Step::Drops(file) => {
                    desk.drop_file(file);
                    owners.entry(file).or_insert(FILES[file].2);
                }
                Step::Sets(person, percent) => {
                    let points = f64::from(percent) / 100.0 * desk.job.out_of.unwrap_or(15.0);
                    desk.set(KEYS[person], &format!("{points:.2}")).unwrap();
                    set.insert(person, i64::from(percent));
                }
                Step::Gives(file, person) => {
                    let has_such = |(other, owner): (&usize, &usize)| *owner == person && FILES[*other].3 == FILES[file].3;
                    let is_free = (0..FILES.len()).all(|other| !has_such((&other, owners.get(&other).unwrap_or(&FILES[other].2))) || other == file);
                    let Some(&holder) = owners.get(&file).filter(|_| is_free) else { continue };
                    let change = Ruling::Owner { file: FILES[file].0.into(), owner: KEYS[person].into() };
                    desk.overrule(KEYS[holder], change).unwrap();
                    owners.insert(file, person);
                }
                Step::Scales(out_of) => desk.job.out_of = out_of,
                Step::Reopens => {
                    desk = Desk::open(&desk.job.overrides);
                    owners.keys().rev().for_each(|&file| desk.drop_file(file));
                }
            }
            let expected = KEYS.iter().enumerate().map(|(person, key)| {
                let own = owners.iter().filter(|(_, owner)| **owner == person);
                let earned = own.map(|(file, _)| [67, 33][FILES[*file].3]).reduce(|one, other| one + other);
                ((*key).to_owned(), set.get(&person).copied().or(earned))
            });
            prop_assert_eq!(desk.percentages(), expected.collect::<BTreeMap<_, _>>());
        }
    }
}
