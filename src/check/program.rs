//! Building a student's program with the tools on this machine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use super::process::{self, End, Execution, Launch, Typing};
use super::sources::{Language, SourceFile};
use crate::limits::programs::{COMPILER_FILE_BYTES, COMPILER_MEMORY_BYTES, COMPILER_SECONDS};
use crate::system::platform::{self, Quota};

const BUILDING: Quota = Quota {
    seconds: COMPILER_SECONDS,
    memory_bytes: COMPILER_MEMORY_BYTES,
    file_bytes: COMPILER_FILE_BYTES,
};
struct Dialect {
    name: &'static str,
    compilers: &'static [&'static str],
    /// The standards to ask for, the newest first.
    newer: &'static [&'static str],
    /// The standard that every compiler has, and any other flags.
    usual: &'static [&'static str],
}

const C: Dialect = Dialect {
    name: "c",
    compilers: &["cc", "gcc", "clang"],
    newer: &["-std=gnu2x"],
    usual: &["-std=gnu17", "-fpermissive"],
};
const CPP: Dialect = Dialect {
    name: "c++",
    compilers: &["c++", "g++", "clang++"],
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
    /// The teacher's problem, and no failure of the student's.
    NoTool(String),
    /// `tool` is its name and version.
    DoesNotCompile {
        output: String,
        tool: String,
    },
    Io(io::Error),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// A program that is ready to run. Its scratch folder goes when it does.
pub struct Program {
    scratch: TempDir,
    words: Vec<OsString>,
    /// Whether its source calls anything random.
    pub draws_numbers: bool,
}

/// The first of `names` that is installed.
pub fn find_tool(names: &[&str]) -> Result<OsString, BuildError> {
    let found = names.iter().find_map(|name| std::path::absolute(which::which(name).ok()?).ok());
    found.map(OsString::from).ok_or_else(|| BuildError::NoTool(names[0].to_owned()))
}

fn put(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

impl Program {
    /// With `command`, that runs the file, and nothing is built.
    pub fn build(
        main: &SourceFile,
        sources: &[SourceFile],
        command: Option<&[String]>,
    ) -> Result<Self, BuildError> {
        let mut program = Self {
            scratch: tempfile::Builder::new().prefix("fairground").tempdir()?,
            words: Vec::new(),
            draws_numbers: sources.iter().flat_map(|source| source.text().lines()).any(|line| {
                let code = line.split(['#', '"']).next().unwrap_or_default().to_lowercase();
                code.contains("rand") && code.contains('(')
            }),
        };
        for source in sources.iter().filter(|source| source.name != main.name) {
            // A helper with an impossible name is missed only if it is needed.
            put(&program.path_of(source), &source.bytes).ok();
        }
        let file = program.path_of(main);
        put(&file, &main.bytes)?;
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
                let python = find_tool(platform::PYTHON)?;
                let check_syntax = words![&python, "-I", "-m", "py_compile", &file];
                program.compile(&check_syntax)?;
                words![python, "-u", file]
            }
        };
        Ok(program)
    }

    /// An absolute path, so that no name can be taken for an option.
    fn path_of(&self, source: &SourceFile) -> PathBuf {
        self.scratch.path().join("files").join(&source.name)
    }

    fn compile(&self, words: &[OsString]) -> Result<(), BuildError> {
        let run = self.execute(words, "", Typing::AtOnce, BUILDING)?;
        let output = match run.end {
            End::Finished => return Ok(()),
            End::TimedOut => "the compiler did not finish".into(),
            _ => run.errors + &run.output,
        };
        let flag = if Path::new(&words[0]).ends_with("javac") { "-version" } else { "--version" };
        let version =
            self.execute(&[words[0].clone(), flag.into()], "", Typing::AtOnce, BUILDING)?;
        let tool =
            (version.output + &version.errors).lines().next().unwrap_or("the compiler").to_owned();
        Err(BuildError::DoesNotCompile { output, tool })
    }

    /// Another file may be needed, or may be an unrelated draft that does not compile.
    fn compile_alone_or_with(
        &self,
        start: &[OsString],
        helpers: &[OsString],
        libraries: &[OsString],
    ) -> Result<(), BuildError> {
        match self.compile(&[start, libraries].concat()) {
            Err(BuildError::DoesNotCompile { .. }) if !helpers.is_empty() => {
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
        let binary = self.scratch.path().join(format!("program{}", std::env::consts::EXE_SUFFIX));
        let header = self.scratch.path().join("unbuffered.h");
        put(&header, UNBUFFERED.as_bytes())?;
        let compiler = words![find_tool(dialect.compilers)?, "-w", "-x", dialect.name];
        let is_known = |standard: &&str| {
            let probe = [compiler.clone(), words![standard, "-E", &header]].concat();
            self.execute(&probe, "", Typing::AtOnce, BUILDING)
                .is_ok_and(|run| run.end == End::Finished)
        };
        let newest = dialect.newer.iter().copied().find(is_known).unwrap_or(dialect.usual[0]);
        let start =
            [compiler, words!["-o", &binary, "-include", &header, self.path_of(main)]].concat();
        let helpers = sources.iter().filter(|source| {
            source.language == main.language && source.name != main.name && !source.has_main()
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
        Ok(words![binary])
    }

    /// Java wants each file under its package and its public class's name, which a download changes.
    fn build_java(
        &self,
        main: &SourceFile,
        sources: &[SourceFile],
    ) -> Result<Vec<OsString>, BuildError> {
        let (javac, java) = (find_tool(&["javac"])?, find_tool(&["java"])?);
        let (tree, classes) =
            (self.scratch.path().join("java"), self.scratch.path().join("classes"));
        let mut helpers = Vec::new();
        for helper in sources
            .iter()
            .filter(|source| source.language == main.language && source.name != main.name)
        {
            let path = tree.join(JavaNames::of(helper).path());
            helpers.extend(
                put(&path, &helper.bytes)
                    .ok()
                    .filter(|()| !helper.has_main())
                    .map(|()| OsString::from(path)),
            );
        }
        let names = JavaNames::of(main);
        put(&tree.join(names.path()), &main.bytes)?;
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
        let class = names
            .package
            .iter()
            .copied()
            .chain([names.main.unwrap_or(names.file)])
            .collect::<Vec<&str>>()
            .join(".");
        Ok([
            words![java],
            JAVA_OPTIONS.map(OsString::from).into(),
            words!["-Duser.language=en", "-cp", classes, class],
        ]
        .concat())
    }

    fn execute(
        &self,
        words: &[OsString],
        input: &str,
        typing: Typing,
        quota: Quota,
    ) -> io::Result<Execution> {
        let folder = self.folder();
        fs::create_dir_all(&folder)?;
        let run = process::run(&Launch { words, folder: &folder, input, typing, quota })?;
        let scratch = |part: &str| {
            format!("{}{}", self.scratch.path().join(part).display(), std::path::MAIN_SEPARATOR)
        };
        Ok(Execution {
            errors: run.errors.replace(&scratch("files"), "").replace(&scratch("java"), ""),
            ..run
        })
    }

    pub fn folder(&self) -> PathBuf {
        self.scratch.path().join("files")
    }

    /// The command that has a piece of Python run this Python program.
    pub fn under(&self, code: &str) -> Vec<OsString> {
        words![&self.words[0], "-B", "-c", code, &self.words[self.words.len() - 1]]
    }

    pub fn run(&self, input: &str, typing: Typing, quota: Quota) -> io::Result<Execution> {
        self.execute(&self.words, input, typing, quota)
    }
}

struct JavaNames<'a> {
    package: Vec<&'a str>,
    /// The public class, or else the first.
    file: &'a str,
    main: Option<&'a str>,
}

impl<'a> JavaNames<'a> {
    fn of(source: &'a SourceFile) -> Self {
        let tokens = source.tokens();
        let (mut package, mut first, mut public, mut main) = (Vec::new(), None, None, None);
        let (mut depth, mut current, mut is_public) = (0, None, false);
        for pair in tokens.windows(2) {
            match (pair[0], pair[1]) {
                ("{", _) => depth += 1,
                ("}", _) => depth -= 1,
                ("main", "(") => main = main.or(current),
                _ if depth > 0 => {}
                ("package", name) => {
                    package = name.split('.').filter(|part| !part.is_empty()).collect()
                }
                ("public", _) => is_public = true,
                ("class" | "interface" | "enum" | "record", name) if !name.contains('.') => {
                    (current, first) = (Some(name), first.or(Some(name)));
                    public = public.or(current.filter(|_| std::mem::take(&mut is_public)));
                }
                _ => {}
            }
        }
        Self { package, file: public.or(first).unwrap_or("Main"), main }
    }

    fn path(&self) -> PathBuf {
        self.package.iter().collect::<PathBuf>().join(format!("{}.java", self.file))
    }
}
