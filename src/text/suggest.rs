//! "Did you mean": the known word nearest to a mistyped one.

/// Comparing takes quadratic time, and nothing this long is a slip of the finger.
const LONGEST_WORD: usize = 60;

/// The candidate that `word` most likely stands for, if any is near enough.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_lowercase();
    let allowed = (word.chars().count() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST_WORD)
        .filter_map(|candidate| {
            let lower = candidate.to_lowercase();
            let edits = strsim::osa_distance(&word, &lower);
            let begun = word.len() >= 3 && lower.starts_with(&word);
            let near = edits <= allowed && edits < word.chars().count();
            (near || begun).then_some((edits, candidate))
        })
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn suggests_only_what_is_near() {
        let words = ["roll", "rules", "coupons", "simulate", "n"];
        assert_eq!(closest("rol", words), Some("roll"));
        assert_eq!(closest("COUPNOS", words), Some("coupons"));
        assert_eq!(closest("sim", words), Some("simulate"));
        assert_eq!(closest("x", words), None);
        assert_eq!(closest("banana", words), None);
    }
}
