//! The teacher's compilers and interpreters, and the files that each needs to read.
//!
//! What is on the path may be a stub that only offers to install, or a version manager's script
//! that needs the teacher's home. So each tool is asked once where it really lives.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::running::Language;
use crate::system::platform;

/// What is read of an installation. The folder above may be a home, or hold the class's work.
const PARTS: [&str; 9] =
    ["bin", "conf", "include", "jre", "lib", "lib64", "libexec", "pyvenv.cfg", "release"];
const WHERE_PYTHON_LIVES: &str = "import site, sys
print('Python', sys.version.split()[0])
print(sys.executable, sys.prefix, sys.base_prefix, site.getuserbase(), sep='\\n')";

#[derive(Clone, Debug, Default)]
pub struct Tool {
    pub program: PathBuf,
    /// Its name and version.
    pub title: String,
    pub readable: Vec<PathBuf>,
    pub environment: Vec<(&'static str, OsString)>,
}

/// Each language's tool, looked for when it is first needed.
pub struct Tools {
    /// An empty folder to ask in, where no student's file can pass for a module.
    folder: PathBuf,
    python: OnceLock<Option<Tool>>,
    java: OnceLock<Option<Tool>>,
    c: OnceLock<Option<Tool>>,
    cpp: OnceLock<Option<Tool>>,
}

impl Tools {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            python: OnceLock::new(),
            java: OnceLock::new(),
            c: OnceLock::new(),
            cpp: OnceLock::new(),
        }
    }

    /// The error is the name of what is missing.
    pub fn for_language(&self, language: Option<Language>) -> Result<&Tool, &'static str> {
        type Ask = fn(&Tools, &Path) -> Option<Tool>;
        let (known, names, ask): (_, &[&str], Ask) = match language {
            Some(Language::Java) => (&self.java, &["javac"], Self::ask_javac),
            Some(Language::C) => (&self.c, &["cc", "gcc", "clang"], Self::ask_compiler),
            Some(Language::Cpp) => (&self.cpp, &["c++", "g++", "clang++"], Self::ask_compiler),
            _ => (&self.python, platform::PYTHON, Self::ask_python),
        };
        let first_that_works = || names.iter().find_map(|name| ask(self, &on_path(name)?));
        known.get_or_init(first_that_works).as_ref().ok_or(names[0])
    }

    /// The program that `--run` names.
    pub fn named(&self, name: &str) -> Option<Tool> {
        let path = on_path(name)?;
        if path.file_name()?.to_string_lossy().starts_with("python") {
            return self.ask_python(&path);
        }
        Some(Tool { readable: around(&path), program: path, ..Tool::default() })
    }

    /// All that it prints, if it succeeds.
    fn ask(&self, program: &Path, arguments: &[&str]) -> Option<String> {
        let mut command = Command::new(program);
        let answer =
            command.args(arguments).current_dir(&self.folder).stdin(Stdio::null()).output();
        let answer = answer.ok().filter(|answer| answer.status.success())?;
        Some(String::from_utf8_lossy(&[answer.stdout, answer.stderr].concat()).into_owned())
    }

    fn ask_python(&self, path: &Path) -> Option<Tool> {
        let answer = self.ask(path, &["-E", "-c", WHERE_PYTHON_LIVES])?;
        let [title, program, prefix, base, user_base, ..] = answer.lines().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let mut readable = around(Path::new(program));
        readable.extend([prefix, base].iter().flat_map(|home| parts_of(Path::new(home))));
        readable.push(Path::new(user_base).join("lib"));
        let environment = vec![("PYTHONUSERBASE", user_base.into())];
        Some(Tool { program: program.into(), title: title.to_owned(), readable, environment })
    }

    fn ask_javac(&self, path: &Path) -> Option<Tool> {
        let answer = self.ask(path, &["-J-XshowSettings:properties", "-version"])?;
        let after = |start| answer.lines().find_map(|line| line.trim().strip_prefix(start));
        // Java 8 names the runtime inside its kit.
        let home = Path::new(after("java.home = ")?.trim_end_matches("jre"));
        Some(Tool {
            program: home.join("bin").join("javac"),
            title: format!("javac {}", after("javac ")?),
            readable: [around(path), parts_of(home)].concat(),
            environment: Vec::new(),
        })
    }

    fn ask_compiler(&self, path: &Path) -> Option<Tool> {
        let title = self.ask(path, &["--version"])?.lines().next()?.to_owned();
        let mut readable = around(path);
        // A compiler that brings its own C library keeps it in a folder named for its target.
        let target = self.ask(path, &["-dumpmachine"])?;
        let target = target.lines().next().filter(|target| !target.is_empty())?;
        readable.extend(installation_of(path).map(|home| home.join(target)));
        Some(Tool { program: path.to_owned(), title, readable, environment: Vec::new() })
    }
}

fn on_path(name: &str) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

fn installation_of(program: &Path) -> Option<&Path> {
    program.parent().filter(|folder| folder.file_name() == Some(OsStr::new("bin")))?.parent()
}

fn parts_of(installation: &Path) -> Vec<PathBuf> {
    PARTS.iter().map(|part| installation.join(part)).filter(|part| part.exists()).collect()
}

/// A program with its installation, and that of the file which it links to.
fn around(program: &Path) -> Vec<PathBuf> {
    let real = program.canonicalize().unwrap_or_else(|_| program.to_owned());
    let installations = [program, &real].into_iter().filter_map(installation_of);
    let mut readable: Vec<PathBuf> = installations.flat_map(parts_of).collect();
    readable.push(real);
    readable
}
