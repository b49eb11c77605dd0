//! The teacher's own command for running programs.

use super::tools::{Tool, Tools};
use crate::render::errors::Explanation;
use crate::render::words::code;

pub struct OwnCommand {
    pub words: Vec<String>,
    pub tool: Tool,
}

/// Splits `--run` into words once, so that no file name ever meets a shell.
pub fn own_command(command: &str, tools: &Tools) -> Result<OwnCommand, Explanation> {
    const HELP: &str = "write it like `--run 'ruby {}'`, with `{}` as a word of its own";
    let mut words = shlex::split(command)
        .ok_or_else(|| Explanation::new("`--run` has a quote that is never closed", HELP))?;
    if !words.iter().any(|word| word.contains("{}")) {
        return Err(Explanation::new("`--run` has no `{}` to stand for the file", HELP));
    }
    if words.iter().any(|word| word.contains("{}") && word.contains(char::is_whitespace)) {
        let help = "a shell would act on a student's file name; pass it as an argument: \
             `sh -c 'ruby \"$0\"' {}`";
        return Err(Explanation::new("`--run` has `{}` inside a quoted command", help));
    }
    let mut tool = Tool::default();
    if !words[0].contains("{}") {
        tool = tools.named(&words[0]).ok_or_else(|| {
            Explanation::new(
                format!("`--run` names {}, which is not installed", code(&words[0])),
                "install it, or give its path",
            )
        })?;
        words[0] = tool.program.to_string_lossy().into_owned();
    }
    // Programs run in a scratch folder, where the teacher's relative paths would lead nowhere.
    for word in words.iter_mut().skip(1) {
        if let Ok(path) = std::path::absolute(&word)
            && path.is_file()
        {
            *word = path.display().to_string();
            tool.readable.push(path);
        }
    }
    Ok(OwnCommand { words, tool })
}
