//! Whole numbers of any size, behind a type of our own so that the arithmetic library can change.

use crate::base::error::Error;
use dashu_int::UBig;
use std::fmt;
use std::str::FromStr;

/// A whole number of any size: a count, or an index into a listing.
///
/// It is written and parsed in decimal. For arithmetic, pass its bytes to a big-integer library.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Natural(pub(crate) UBig);

impl Natural {
    /// The number with these base-256 digits, least significant first.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Natural(UBig::from_le_bytes(bytes))
    }

    /// Its base-256 digits, least significant first. Zero has none.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl From<u128> for Natural {
    fn from(number: u128) -> Self {
        Natural(number.into())
    }
}

impl FromStr for Natural {
    type Err = Error;

    fn from_str(digits: &str) -> Result<Self, Error> {
        if let Some((at, other)) = digits.chars().enumerate().find(|(_, digit)| !digit.is_ascii_digit()) {
            let place = format!("{other:?} at character {}", at + 1);
            return Err(Error::input(format!("{place} is not a digit; expected a whole number, from 0")));
        }
        digits.parse().map(Natural).map_err(|_| Error::input("expected a whole number, and found no digit"))
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
