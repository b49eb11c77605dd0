//! What the page asks and is told. A test writes `page/protocol.ts` from these types.

use crate::render::Role;

/// Makes each type cross as JSON, and lists it for TypeScript.
macro_rules! messages {
    ($($(#[$about:meta])* pub $sort:ident $name:ident $body:tt)*) => {
        $(
            #[derive(serde::Serialize, serde::Deserialize)]
            #[cfg_attr(test, derive(ts_rs::TS))]
            $(#[$about])*
            pub $sort $name $body
        )*

        #[cfg(test)]
        pub(super) fn declarations(config: &ts_rs::Config) -> Vec<String> {
            vec![$(<$name as ts_rs::TS>::decl(config)),*]
        }
    };
}

mod student;
mod teacher;

pub use student::*;
pub use teacher::*;

messages! {
    #[derive(Clone, Default)]
    pub struct LogLine {
        /// Whether the player typed it.
        pub typed: bool,
        pub spans: Vec<(Role, String)>,
    }

    /// A file by its place among those that the user has picked.
    #[derive(Clone, PartialEq)]
    pub struct Picked {
        pub index: usize,
        pub name: String,
        pub size: u64,
    }
}

#[test]
fn the_typescript_is_up_to_date() {
    use ts_rs::TS;

    let config = &ts_rs::Config::new().with_large_int("number");
    let borrowed = vec![Role::decl(config), crate::dialogue::complete::Vocabulary::decl(config)];
    let all = [
        borrowed,
        declarations(config),
        student::declarations(config),
        teacher::declarations(config),
    ];
    let types: String =
        all.iter().flatten().flat_map(|declared| ["\nexport ", declared, "\n"]).collect();
    let lines = types.lines().flat_map(|line| [line.trim_end(), "\n"]);
    let text = "// Written from src/web/protocol by `UPDATE_DOCS=1 cargo test`.\n".to_owned()
        + &lines.collect::<String>();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page/protocol.ts");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
}
