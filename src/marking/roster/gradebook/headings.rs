//! What a gradebook's columns hold, by their headings.

use crate::marking::roster::spelling::{is_number, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// Canvas's own number for the user.
    Id,
    /// Moodle's `Participant 55`.
    Participant,
    Login,
    /// The school's number for the student.
    Number,
    Email,
    Name,
    FirstName,
    LastName,
    Group,
    Status,
    Maximum,
    Scale,
    Changeable,
}

/// Those that tell one student from all others.
pub const KEYS: [Field; 5] =
    [Field::Login, Field::Id, Field::Participant, Field::Number, Field::Email];

/// In English, French, German, Spanish, Italian, Portuguese and Dutch, where they are known.
const HEADINGS: &[(Field, &[&str])] = &[
    (Field::Id, &["id"]),
    (Field::Participant, &["identifier", "identifiant", "identificador", "identificativo"]),
    (
        Field::Login,
        &[
            "sis login id",
            "username",
            "login",
            "nom d'utilisateur",
            "benutzername",
            "anmeldename",
            "nombre de usuario",
            "nome utente",
            "nome do usuário",
            "gebruikersnaam",
        ],
    ),
    (Field::Number, &["sis user id", "student id", "id number", "orgdefinedid", "org defined id"]),
    (
        Field::Email,
        &[
            "email address",
            "email",
            "adresse de courriel",
            "adresse e-mail",
            "e-mail-adresse",
            "dirección de correo",
        ],
    ),
    (
        Field::Name,
        &[
            "student",
            "full name",
            "name",
            "nom complet",
            "vollständiger name",
            "nombre completo",
            "nome completo",
            "volledige naam",
        ],
    ),
    (
        Field::FirstName,
        &["first name", "firstname", "prénom", "vorname", "nombre", "nome", "voornaam"],
    ),
    (
        Field::LastName,
        &[
            "last name",
            "lastname",
            "surname",
            "nom de famille",
            "nom",
            "nachname",
            "apellidos",
            "cognome",
            "sobrenome",
            "achternaam",
        ],
    ),
    (Field::Group, &["group", "groupe", "gruppe", "grupo", "gruppo", "groep"]),
    (Field::Status, &["status"]),
    (
        Field::Maximum,
        &[
            "maximum grade",
            "note maximale",
            "bestwertung",
            "calificación máxima",
            "voto massimo",
            "nota máxima",
            "maximumcijfer",
        ],
    ),
    (Field::Scale, &["scale", "barème", "skala", "escala", "scala", "schaal"]),
    (
        Field::Changeable,
        &[
            "grade can be changed",
            "la note peut être modifiée",
            "bewertung kann geändert werden",
            "la calificación puede ser cambiada",
        ],
    ),
];

impl Field {
    pub fn identifies(self) -> bool {
        KEYS.contains(&self) || matches!(self, Self::Name | Self::FirstName | Self::LastName)
    }
}

/// The word and the number of a cell such as `Participant 55` or `Teilnehmer/in55`.
pub fn participant(cell: &str) -> Option<(&str, &str)> {
    let word = cell.trim_end_matches(|last: char| last.is_ascii_digit());
    Some((word, &cell[word.len()..])).filter(|(_, number)| is_number(number))
}

/// Each field with its column, the preferred headings first. `below` is the first row of students.
pub fn fields(headings: &[String], below: &[String]) -> Vec<(Field, usize)> {
    let headings: Vec<String> = headings.iter().map(|heading| plain(heading)).collect();
    let known =
        HEADINGS.iter().flat_map(|(field, names)| names.iter().map(move |name| (*field, name)));
    let mut fields: Vec<(Field, usize)> = known
        .filter_map(|(field, name)| {
            Some((field, headings.iter().position(|heading| heading == name)?))
        })
        .collect();

    // In any language, Moodle's worksheet starts with the participant and then the name.
    let is_free =
        |column: usize| fields.iter().all(|&(field, found)| found != column || field == Field::Id);
    let is_a_word = |word: &str| word.chars().count() > 5 || !word.is_ascii();
    if below.first().and_then(|cell| participant(cell)).is_some_and(|(word, _)| {
        is_a_word(word) && !word.contains(|found: char| found.is_ascii_digit())
    }) && is_free(0)
    {
        let has_a_name =
            fields.iter().any(|(field, _)| matches!(field, Field::Name | Field::LastName));
        fields
            .extend((is_free(1) && !has_a_name && headings.len() > 2).then_some((Field::Name, 1)));
        fields.push((Field::Participant, 0));
    }
    fields
}
