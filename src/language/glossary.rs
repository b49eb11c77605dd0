//! The words that `help` knows besides the commands and the built-in functions.

/// Words with blanks between them, and what they mean.
pub type Term = (&'static str, &'static str);

#[rustfmt::skip]
pub static GLOSSARY: &[Term] = &[
    ("resume", "At the prompt, `resume` goes on with your last game, and `resume FILE` with a saved one."),
    ("replay", "At the prompt, `replay FILE` shows a saved game, and `replay FILE --step` one command at a time."),
    ("vars", "At the prompt, `vars` lists your variables and functions."),
    ("clear", "At the prompt, `clear` clears the screen."),
    ("and or not", "`a and b` holds if both do, `a or b` if at least one does, and `not a` if `a` does not."),
    ("in", "`7 in dice` asks whether a list has an item, or a text another text. `not in` asks the opposite."),
    ("is", "`x is None` asks whether there is no value. `a is b` asks whether two names share one list or object."),
    ("lambda", "`lambda n: n * 2` is a function without a name, as in `sorted(dice, key=lambda n: -n)`."),
    ("yield", "A function with `yield` gives its values one at a time, to a `for` or to `next`."),
    ("true false", "The two values of a condition. In a sum they count as 1 and 0."),
    ("null none", "`null`, or `None`, stands for no value, as from a function without `return`."),
    ("account points round over rolls sixes bought", "The dice game keeps these up to date: the `account`, this round's `points`, the `round`, whether the game is `over`, this round's `rolls` and double `sixes`, and the prizes `bought`."),
    ("scene hp foe_hp deaths ending", "The adventure keeps these up to date: the `scene`, your `hp`, the `foe_hp`, your `deaths` and the `ending`."),
    ("last", "`last` holds the latest command's facts, such as `last.sum` after a roll. `print last` shows them all."),
    ("where", "`count(roll where sum == 7)` counts the outcomes whose facts meet a condition."),
    ("until", "`roll until points >= 20` rolls at least once, and on until the condition holds."),
    ("when", "`simulate 1000 bank when points >= 50` tries a strategy on many games."),
    ("as worth", "`expect over as \"finished\" worth 2` names a check, and weighs it in a rubric."),
    ("error", "`expect error weight 6.5` checks that a statement is refused."),
    ("random", "`random.randint(1, 6)` and `random.choice(items)` follow the seed, as the dice do."),
];

/// Takes a word in lower case.
pub fn term(word: &str) -> Option<&'static Term> {
    GLOSSARY.iter().find(|(words, _)| words.split(' ').any(|known| known == word))
}
