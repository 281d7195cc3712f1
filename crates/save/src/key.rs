//! Secrets, and the hashes that are stored in their place.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use subtle::ConstantTimeEq;

/// 128 bits of SHA-256, compared in constant time.
#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
pub struct Digest(#[serde(with = "hex")] [u8; 16]);

impl Digest {
    /// Hashes `bytes` for one `purpose`, so that no hash can stand in for another kind.
    pub fn of(purpose: &str, bytes: &[u8]) -> Self {
        let hash = Sha256::new()
            .chain_update(purpose)
            .chain_update([0])
            .chain_update(bytes)
            .finalize();
        Self(std::array::from_fn(|index| hash[index]))
    }

    /// Its first `N` bytes.
    pub fn prefix<const N: usize>(self) -> [u8; N] {
        std::array::from_fn(|index| self.0[index])
    }
}

impl PartialEq for Digest {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// A secret that gives a role in a save, written `save-id.secret` so that it needs no index.
#[derive(Clone, Copy)]
pub struct Key {
    save: [u8; 16],
    secret: [u8; 16],
}

impl Key {
    /// A key to `save` with a random `secret`.
    pub fn new(save: [u8; 16], secret: [u8; 16]) -> Self {
        Self { save, secret }
    }

    /// The cookie of a new save's first device.
    ///
    /// Nothing is stored until the first command, so the save's id is a hash of the secret: only
    /// this key can create the save, and knowing the id gives nothing.
    pub fn founder(secret: [u8; 16]) -> Self {
        Self {
            save: Digest::of("save", &secret).0,
            secret,
        }
    }

    /// The id of the save that it opens.
    pub fn save(&self) -> [u8; 16] {
        self.save
    }

    pub(crate) fn is_founder(&self) -> bool {
        Digest::of("save", &self.secret) == Digest(self.save)
    }

    /// What is stored in its place.
    pub fn digest(&self) -> Digest {
        Digest::of("grant", &self.secret)
    }

    /// A key that only this key's holder can work out, so that a device can show its link again
    /// although the link is stored only as a hash.
    pub(crate) fn derive(&self, salt: Digest) -> Self {
        Self::new(
            self.save,
            Digest::of("link", &[self.secret, salt.0].concat()).0,
        )
    }

    pub(crate) fn for_save(self, save: [u8; 16]) -> Self {
        Self { save, ..self }
    }

    /// The key in full. There is no `Display`, so that a key cannot slip into a log.
    pub fn expose(&self) -> String {
        format!("{}.{}", hex::encode(self.save), hex::encode(self.secret))
    }
}

/// The text is not of the form `save-id.secret`.
#[derive(Debug, thiserror::Error)]
#[error("not a key")]
pub struct NotAKey;

impl FromStr for Key {
    type Err = NotAKey;

    fn from_str(text: &str) -> Result<Self, NotAKey> {
        let half = |half: &str| hex::FromHex::from_hex(half).map_err(|_| NotAKey);
        let (save, secret) = text.split_once('.').ok_or(NotAKey)?;
        Ok(Self::new(half(save)?, half(secret)?))
    }
}

/// What a viewer showed to get in, hashed once.
#[derive(Clone, Copy)]
pub enum Pass {
    /// A device's cookie.
    Cookie {
        /// The cookie itself, from which the device's links are derived.
        key: Key,
        /// Its hash.
        digest: Digest,
    },
    /// The hash of a watch link or an invitation.
    Link(Digest),
}

impl Pass {
    /// The pass of the device that holds this cookie.
    pub fn cookie(key: Key) -> Self {
        Self::Cookie {
            key,
            digest: key.digest(),
        }
    }

    /// The pass of whoever holds this link.
    pub fn link(key: Key) -> Self {
        Self::Link(key.digest())
    }
}

/// The short form of a pairing link: 40 random bits to type on another device.
#[derive(Clone, Copy)]
pub struct ShortCode([u8; 8]);

impl ShortCode {
    /// Crockford's base 32, which has no two characters that look alike.
    const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

    /// Makes a code from random bytes.
    pub fn new(random: [u8; 8]) -> Self {
        Self(random.map(|byte| Self::ALPHABET[usize::from(byte % 32)]))
    }

    /// Reads a code as people type it: in either case, spaced or not, with O for 0 and I or L for 1.
    pub fn parse(text: &str) -> Option<Self> {
        let letters: Vec<u8> = (text.chars().filter(|letter| letter.is_alphanumeric()))
            .map(|letter| match letter.to_ascii_uppercase() {
                'O' => b'0',
                'I' | 'L' => b'1',
                other => u8::try_from(other).unwrap_or(0),
            })
            .collect();
        let valid = letters.iter().all(|letter| Self::ALPHABET.contains(letter));
        letters.try_into().ok().filter(|_| valid).map(Self)
    }

    /// What is stored in its place.
    pub fn digest(&self) -> Digest {
        Digest::of("code", &self.0)
    }

    /// The code as it is shown.
    pub fn expose(&self) -> String {
        let (left, right) = self.0.split_at(4);
        format!("{}-{}", left.escape_ascii(), right.escape_ascii())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_founders_key_matches_its_save_id() {
        let founder = Key::founder([7; 16]);
        assert!(founder.expose().parse::<Key>().unwrap().is_founder());
        assert!(!Key::new(founder.save(), [8; 16]).is_founder());
        assert!(!Key::new(founder.save(), founder.digest().0).is_founder());
    }

    #[test]
    fn a_short_code_is_read_as_people_type_it() {
        let code = ShortCode::new([0, 1, 10, 31, 33, 20, 9, 17]);
        assert_eq!(code.expose(), "01AZ-1M9H");
        for typed in ["01AZ-1M9H", " oiaz lm9h ", "01az–1m9h"] {
            assert_eq!(
                ShortCode::parse(typed).unwrap().digest(),
                code.digest(),
                "{typed}"
            );
        }
        for typed in ["", "01AZ-1M9", "01AZ-1M9HH", "01AZ-1M9U", "01AZ-1M9é"] {
            assert!(ShortCode::parse(typed).is_none(), "{typed}");
        }
    }
}
