//! What the server read in a screenshot.

use meowdoku_core::Square;
use serde::{Deserialize, Serialize};

use super::Marks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReadPicture {
    pub rows: Vec<String>,
    pub marks: Marks,
    pub doubtful: Vec<Square>,
    pub fills: Option<Vec<[u8; 3]>>,
    pub frame: [f32; 4],
}
