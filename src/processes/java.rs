//! The names that Java wants a file to have, read from its source.

use std::path::PathBuf;

use crate::running::SourceFile;

pub struct JavaNames<'a> {
    package: Vec<&'a str>,
    /// The public class, or else the first.
    file: &'a str,
    /// The class that has `main`, after those that it is nested in.
    main: Vec<&'a str>,
}

impl<'a> JavaNames<'a> {
    pub fn of(source: &'a SourceFile) -> Self {
        let (mut package, mut first, mut public) = (Vec::new(), None, None);
        let mut mains: Vec<Vec<&str>> = Vec::new();
        // For each open brace, the class that it opens, if any.
        let mut open: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        for pair in source.tokens().windows(2) {
            match (pair[0], pair[1]) {
                ("{", _) => open.push(declared.take()),
                ("}", _) => _ = open.pop(),
                ("main", "(") => mains.extend(open.iter().copied().collect::<Option<Vec<_>>>()),
                ("package", name) => {
                    package = name.split('.').filter(|part| !part.is_empty()).collect();
                }
                ("public", _) if open.is_empty() => is_public = true,
                ("class" | "interface" | "enum" | "record", name) if is_a_class_name(name) => {
                    declared = Some(name);
                    first = first.or(declared);
                    if std::mem::take(&mut is_public) {
                        public = public.or(declared);
                    }
                }
                _ => {}
            }
        }
        let file = public.or(first).unwrap_or("Main");
        let outermost = mains.into_iter().filter(|main| !main.is_empty()).min_by_key(Vec::len);
        Self { package, file, main: outermost.unwrap_or(vec![file]) }
    }

    pub fn path(&self) -> PathBuf {
        self.package.iter().collect::<PathBuf>().join(format!("{}.java", self.file))
    }

    /// As the `java` command wants it.
    pub fn main_class(&self) -> String {
        [&self.package[..], &[&self.main.join("$")]].concat().join(".")
    }
}

fn is_a_class_name(token: &str) -> bool {
    !token.contains(['.', '{', '}', '('])
}
