//! The textbook's ideal weight for a height.

use serde::Serialize;

pub const BASE_FEET: u64 = 5;
pub const BASE_POUNDS: u64 = 110;
pub const POUNDS_PER_INCH: u64 = 5;
pub const INCHES_PER_FOOT: u64 = 12;
/// The first height that is refused.
pub const TOO_MANY_FEET: u64 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Weight {
    pub feet: u64,
    pub inches: u64,
    pub pounds: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeightError {
    FractionalFeet(f64),
    TooShort,
    TooTall { feet: u64 },
    TooManyInches { feet: u64, inches: u64 },
}

impl Weight {
    pub fn extra_inches(&self) -> u64 {
        (self.feet - BASE_FEET) * INCHES_PER_FOOT + self.inches
    }
}

pub fn ideal(feet: u64, inches: u64) -> Result<Weight, HeightError> {
    if feet >= TOO_MANY_FEET {
        Err(HeightError::TooTall { feet })
    } else if inches >= INCHES_PER_FOOT {
        Err(HeightError::TooManyInches { feet, inches })
    } else if feet < BASE_FEET {
        Err(HeightError::TooShort)
    } else {
        let base = Weight { feet, inches, pounds: BASE_POUNDS };
        Ok(Weight { pounds: BASE_POUNDS + POUNDS_PER_INCH * base.extra_inches(), ..base })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_holds_from_five_feet_to_just_under_nine() {
        assert_eq!(ideal(5, 0).unwrap().pounds, 110);
        assert_eq!(ideal(8, 11).unwrap().pounds, 345);
        assert_eq!(ideal(4, 11), Err(HeightError::TooShort));
        assert_eq!(ideal(9, 0), Err(HeightError::TooTall { feet: 9 }));
        assert_eq!(ideal(5, 12), Err(HeightError::TooManyInches { feet: 5, inches: 12 }));
    }
}
