//! Arcade coupons: candy bars first, then gumballs.

use serde::Serialize;

pub const CANDY_BAR: u64 = 10;
pub const GUMBALL: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Redeemed {
    pub coupons: u64,
    pub candy_bars: u64,
    pub gumballs: u64,
    pub left: u64,
}

pub fn redeem(coupons: u64) -> Redeemed {
    let after_candy = coupons % CANDY_BAR;
    Redeemed {
        coupons,
        candy_bars: coupons / CANDY_BAR,
        gumballs: after_candy / GUMBALL,
        left: after_candy % GUMBALL,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn nothing_is_lost_and_nothing_more_can_be_bought() {
        for coupons in 0..200 {
            let got = super::redeem(coupons);
            assert_eq!(got.candy_bars * 10 + got.gumballs * 3 + got.left, coupons);
            assert!(got.gumballs * 3 + got.left < 10 && got.left < 3);
        }
    }
}
