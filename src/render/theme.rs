//! The only place that knows about colours.

use colored::Colorize;

/// What a piece of text is, which decides how it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Plain,
    Heading,
    Value,
    /// Faces in square brackets.
    Dice,
    Command,
    Good,
    Bad,
    Warning,
    Faint,
    Picture,
    /// No text. On a page that flows, a paragraph's later lines start here.
    Hang,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    colour: bool,
}

impl Theme {
    pub const PLAIN: Self = Self { colour: false };

    pub fn new(colour: bool) -> Self {
        if colour {
            // The crate's own switch looks only at standard output; each stream has its theme.
            colored::control::set_override(true);
        }
        Self { colour }
    }

    pub fn paint(self, role: Role, text: &str, out: &mut String) {
        let painted = match role {
            _ if !self.colour || text.is_empty() => return out.push_str(text),
            Role::Plain | Role::Hang => return out.push_str(text),
            Role::Heading | Role::Value | Role::Dice => text.bold(),
            Role::Command => text.cyan(),
            Role::Good => text.green(),
            Role::Bad => text.red().bold(),
            Role::Warning => text.yellow(),
            Role::Faint => text.dimmed(),
            Role::Picture => text.magenta(),
        };
        out.push_str(&painted.to_string());
    }

    pub fn painted(self, role: Role, text: &str) -> String {
        let mut out = String::new();
        self.paint(role, text, &mut out);
        out
    }
}
