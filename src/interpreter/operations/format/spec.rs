//! Reads a format: `[[fill]align][sign][z][#][0][width][grouping][.precision][kind]`.

use super::invalid;
use crate::interpreter::trap::Attempt;

#[derive(Clone, Copy)]
pub struct Spec {
    pub fill: char,
    /// One of `<`, `>`, `^` and `=`.
    pub align: char,
    pub sign: Option<char>,
    pub hides_negative_zero: bool,
    pub is_alternate: bool,
    pub width: u64,
    pub grouping: Option<char>,
    pub precision: Option<u64>,
    pub kind: Option<char>,
}

/// What is left to read.
pub struct Reader<'a>(pub &'a str);

impl Reader<'_> {
    pub fn character(&mut self) -> Option<char> {
        let mut characters = self.0.chars();
        let first = characters.next();
        self.0 = characters.as_str();
        first
    }

    pub fn one_of(&mut self, wanted: &str) -> Option<char> {
        if self.0.starts_with(|first| wanted.contains(first)) { self.character() } else { None }
    }

    pub fn number(&mut self) -> Attempt<Option<u64>> {
        let (digits, rest) = self.0.split_at(self.0.bytes().take_while(u8::is_ascii_digit).count());
        self.0 = rest;
        match digits.parse::<i64>() {
            Ok(number) => Ok(Some(number as u64)),
            Err(_) if digits.is_empty() => Ok(None),
            Err(_) => invalid("Too many decimal digits in format string"),
        }
    }
}

impl Spec {
    pub const PLAIN: Self = Self {
        fill: ' ',
        align: '>',
        sign: None,
        hides_negative_zero: false,
        is_alternate: false,
        width: 0,
        grouping: None,
        precision: None,
        kind: None,
    };

    pub fn parse(format: &str, type_name: &str, is_for_text: bool) -> Attempt<Self> {
        const ALIGNMENTS: &str = "<>^=";
        let mut reader = Reader(format);
        let has_fill = format.chars().nth(1).is_some_and(|second| ALIGNMENTS.contains(second));
        let fill = if has_fill { reader.character() } else { None };
        let align = reader.one_of(ALIGNMENTS);
        let sign = reader.one_of("+- ");
        let hides_negative_zero = reader.one_of("z").is_some();
        let is_alternate = reader.one_of("#").is_some();
        let has_zeros = !has_fill && reader.one_of("0").is_some();
        let width = reader.number()?.unwrap_or(0);
        let grouping = reader.one_of(",_");
        if grouping.is_some_and(|sign| reader.0.starts_with(if sign == ',' { '_' } else { ',' })) {
            return invalid("Cannot specify both ',' and '_'.");
        }
        let mut precision = None;
        if reader.one_of(".").is_some() {
            precision = reader.number()?;
            if precision.is_none() {
                return invalid("Format specifier missing precision");
            }
        }
        let kind = reader.character().or(is_for_text.then_some('s'));
        if !reader.0.is_empty() {
            return invalid(format!(
                "Invalid format specifier '{format}' for object of type '{type_name}'"
            ));
        }
        let fill = fill.unwrap_or(if has_zeros { '0' } else { ' ' });
        let align = match align {
            Some(align) => align,
            None if is_for_text => '<',
            None if has_zeros => '=',
            None => '>',
        };
        let spec = Self {
            fill,
            align,
            sign,
            hides_negative_zero,
            is_alternate,
            width,
            grouping,
            precision,
            kind,
        };
        match (grouping, kind) {
            (None, _)
            | (_, None | Some('d' | 'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%'))
            | (Some('_'), Some('b' | 'o' | 'x' | 'X')) => Ok(spec),
            (Some(sign), _) => {
                invalid(format!("Cannot specify '{sign}' with '{}'.", spec.shown_kind()))
            }
        }
    }

    /// As an error names it.
    pub fn shown_kind(&self) -> String {
        self.kind.map(shown_letter).unwrap_or_default()
    }

    pub fn check_for_text(&self) -> Attempt<()> {
        let part = match self {
            Self { sign: Some(' '), .. } => "Space",
            Self { sign: Some(_), .. } => "Sign",
            Self { hides_negative_zero: true, .. } => "Negative zero coercion (z)",
            Self { is_alternate: true, .. } => "Alternate form (#)",
            Self { align: '=', .. } => "'=' alignment",
            _ => return Ok(()),
        };
        invalid(format!("{part} not allowed in string format specifier"))
    }

    pub fn check_for_whole(&self) -> Attempt<()> {
        invalid(match self {
            Self { precision: Some(_), .. } => "Precision not allowed in integer format specifier",
            Self { hides_negative_zero: true, .. } => {
                "Negative zero coercion (z) not allowed in integer format specifier"
            }
            Self { kind: Some('c'), sign: Some(_), .. } => {
                "Sign not allowed with integer format specifier 'c'"
            }
            Self { kind: Some('c'), is_alternate: true, .. } => {
                "Alternate form (#) not allowed with integer format specifier 'c'"
            }
            _ => return Ok(()),
        })
    }
}

pub fn shown_letter(letter: char) -> String {
    if letter.is_ascii_graphic() { letter.into() } else { format!("\\x{:x}", u32::from(letter)) }
}
