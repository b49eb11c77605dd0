//! Building a student's program with the tools on this machine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::java::JavaNames;
use super::process::{self, Ended, Finished, Launch};
use super::workshop::Workshop;
use crate::limits::programs::{COMPILER_FILE_BYTES, COMPILER_MEMORY_BYTES, COMPILER_SECONDS};
use crate::running::{Language, SourceFile, Typing};
use crate::system::platform::{self, Ending, Quota};

const BUILDING: Quota = Quota {
    seconds: COMPILER_SECONDS,
    memory_bytes: COMPILER_MEMORY_BYTES,
    file_bytes: COMPILER_FILE_BYTES,
};
struct Dialect {
    name: &'static str,
    /// The standards to ask for, the newest first.
    newer: &'static [&'static str],
    /// The standard that every compiler has, and any other flags.
    usual: &'static [&'static str],
}

const C: Dialect =
    Dialect { name: "c", newer: &["-std=gnu2x"], usual: &["-std=gnu17", "-fpermissive"] };
const CPP: Dialect = Dialect {
    name: "c++",
    newer: &["-std=gnu++2c", "-std=gnu++2b", "-std=gnu++2a"],
    usual: &["-std=gnu++17"],
};
const JAVA_OPTIONS: [&str; 4] =
    ["-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];

/// C holds back what it prints to a file, and a transcript must see each prompt before its answer.
const UNBUFFERED: &str = r#"
#if defined(__linux__) && !defined(__cplusplus)
struct _IO_FILE;
extern struct _IO_FILE *fairground_out __asm__("stdout");
extern void fairground_unbuffer(struct _IO_FILE *, char *) __asm__("setbuf");
extern char *fairground_setting(const char *) __asm__("getenv");
__attribute__((constructor)) static void fairground_start(void) {
    if (fairground_setting("FAIRGROUND_TRANSCRIPT")) fairground_unbuffer(fairground_out, 0);
}
#endif
"#;

pub enum BuildError {
    /// With what the compiler said.
    DoesNotCompile(String),
    Io(io::Error),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// A program that is ready to run.
pub struct Program<'a> {
    workshop: Workshop<'a>,
    words: Vec<OsString>,
}

fn put(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

impl<'a> Program<'a> {
    /// With `command`, that runs the file, and nothing is built.
    pub fn build(
        workshop: Workshop<'a>,
        main: &SourceFile,
        sources: &[SourceFile],
        command: Option<&[String]>,
    ) -> Result<Self, BuildError> {
        let mut program = Self { workshop, words: Vec::new() };
        let mut helpers: Vec<&SourceFile> = sources.iter().collect();
        helpers.sort_by_key(|helper| &helper.order.uploaded);
        // A helper with an impossible name is missed only if it is needed.
        for helper in &helpers {
            // Canvas calls a second upload of `candy.h` `candy-1.h`, which no `#include` finds.
            let first_name = helper.names().last().unwrap_or_default();
            put(&program.path_of(helper).with_file_name(first_name), helper.bytes()).ok();
        }
        for helper in helpers {
            put(&program.path_of(helper), helper.bytes()).ok();
        }
        let file = program.path_of(main);
        put(&file, main.bytes())?;
        program.words = match (command, main.language) {
            (Some(command), _) => {
                platform::make_executable(&file)?;
                command
                    .iter()
                    .map(|word| word.replace("{}", &file.to_string_lossy()).into())
                    .collect()
            }
            (_, Some(Language::Java)) => program.build_java(main, sources)?,
            (_, Some(Language::C)) => program.build_native(main, sources, &C)?,
            (_, Some(Language::Cpp)) => program.build_native(main, sources, &CPP)?,
            _ => {
                let python = &program.workshop.tool.program;
                let check_syntax = words![python, "-I", "-m", "py_compile", &file];
                program.compile(&check_syntax)?;
                words![python, "-u", file]
            }
        };
        Ok(program)
    }

    fn path_of(&self, source: &SourceFile) -> PathBuf {
        self.workshop.files().join(source.name())
    }

    fn compile(&self, words: &[OsString]) -> Result<(), BuildError> {
        let run = self.execute(words, "", Typing::AtOnce, BUILDING)?;
        match run.ended {
            Ended::Itself(Ending::Success) => Ok(()),
            Ended::Itself(Ending::Failure | Ending::Crash) => {
                Err(BuildError::DoesNotCompile(run.errors + &run.output))
            }
            _ => Err(BuildError::DoesNotCompile("the compiler did not finish".into())),
        }
    }

    /// Another file may be needed, or may be an unrelated draft that does not compile.
    fn compile_alone_or_with(
        &self,
        start: &[OsString],
        helpers: &[OsString],
        libraries: &[OsString],
    ) -> Result<(), BuildError> {
        match self.compile(&[start, libraries].concat()) {
            Err(BuildError::DoesNotCompile(_)) if !helpers.is_empty() => {
                self.compile(&[start, helpers, libraries].concat())
            }
            alone => alone,
        }
    }

    fn build_native(
        &self,
        main: &SourceFile,
        sources: &[SourceFile],
        dialect: &Dialect,
    ) -> Result<Vec<OsString>, BuildError> {
        let binary = self.workshop.path(format!("program{}", std::env::consts::EXE_SUFFIX));
        let header = self.workshop.path("unbuffered.h");
        put(&header, UNBUFFERED.as_bytes())?;
        let compiler = words![&self.workshop.tool.program, "-w", "-x", dialect.name];
        let is_known = |standard: &&str| {
            let probe = [compiler.clone(), words![standard, "-E", &header]].concat();
            self.execute(&probe, "", Typing::AtOnce, BUILDING)
                .is_ok_and(|run| run.ended == Ended::Itself(Ending::Success))
        };
        let newest = dialect.newer.iter().copied().find(is_known).unwrap_or(dialect.usual[0]);
        let start =
            [compiler, words!["-o", &binary, "-include", &header, self.path_of(main)]].concat();
        let helpers = sources.iter().filter(|source| {
            source.language == main.language && source.name() != main.name() && !source.has_main()
        });
        let helpers: Vec<OsString> = helpers.map(|helper| self.path_of(helper).into()).collect();
        let compile = |flags: &[&str]| {
            let start: Vec<OsString> =
                start.iter().cloned().chain(flags.iter().map(OsString::from)).collect();
            self.compile_alone_or_with(&start, &helpers, &["-lm".into()])
        };
        // A new standard also takes words away, such as `bool` in C.
        compile(&[&[newest], &dialect.usual[1..]].concat())
            .or_else(|error| compile(dialect.usual).map_err(|_| error))?;
        // The linker is confined too, and may not do this itself.
        platform::make_executable(&binary)?;
        Ok(words![binary])
    }

    /// Java wants each file under its package and its public class's name, which a download changes.
    fn build_java(
        &self,
        main: &SourceFile,
        sources: &[SourceFile],
    ) -> Result<Vec<OsString>, BuildError> {
        let javac = &self.workshop.tool.program;
        let (tree, classes) = (self.workshop.path("java"), self.workshop.path("classes"));
        let mut helpers = Vec::new();
        for helper in sources
            .iter()
            .filter(|source| source.language == main.language && source.name() != main.name())
        {
            let path = tree.join(JavaNames::of(helper).path());
            if put(&path, helper.bytes()).is_ok() && !helper.has_main() {
                helpers.push(path.into());
            }
        }
        let names = JavaNames::of(main);
        put(&tree.join(names.path()), main.bytes())?;
        let mut start = words![
            javac,
            "-nowarn",
            "-proc:none",
            "-encoding",
            "UTF-8",
            "-sourcepath",
            &tree,
            "-d",
            &classes,
            tree.join(names.path())
        ];
        start.extend(JAVA_OPTIONS.map(|option| format!("-J{option}").into()));
        self.compile_alone_or_with(&start, &helpers, &[])?;
        let mut words = words![javac.with_file_name("java"), "-Duser.language=en"];
        words.extend(JAVA_OPTIONS.map(OsString::from));
        for folder in ["java.io.tmpdir", "user.home"] {
            words.push(format!("-D{folder}={}", self.workshop.files().display()).into());
        }
        words.extend(words!["-cp", classes, names.main_class()]);
        Ok(words)
    }

    fn execute(
        &self,
        words: &[OsString],
        input: &str,
        typing: Typing,
        quota: Quota,
    ) -> io::Result<Finished> {
        let run = process::run(Launch { workshop: &self.workshop, words, quota }, input, typing)?;
        let scratch = |part: &str| {
            format!("{}{}", self.workshop.path(part).display(), std::path::MAIN_SEPARATOR)
        };
        Ok(Finished {
            errors: run.errors.replace(&scratch("files"), "").replace(&scratch("java"), ""),
            ..run
        })
    }

    pub fn run(&self, input: &str, typing: Typing, quota: Quota) -> io::Result<Finished> {
        self.execute(&self.words, input, typing, quota)
    }

    pub fn keeps_asking(&self, input: &str, quota: Quota) -> io::Result<bool> {
        process::keeps_asking(Launch { workshop: &self.workshop, words: &self.words, quota }, input)
    }
}
