//! Why a text is refused, as a phrase. The words are in `web-client/text/en/formats.json`.

use super::error::{Cause, FormatError};
use crate::{Argument, Phrase, Puzzle};

impl FormatError {
    /// The cause without its words. Faults in the fields of one format share a phrase.
    pub fn phrase(&self) -> Phrase {
        let (least, most) = Puzzle::SIZES.into_inner();
        let text = |text: &str| Argument::Text(text.to_owned());
        match &self.cause {
            Cause::NoPuzzle => counted("format.no-puzzle", []),
            Cause::DrawnWalls => counted("format.drawn-walls", []),
            Cause::EmptyPage => counted("format.empty-page", []),
            Cause::NotText(_) | Cause::Unreadable(_) => counted("format.not-text", []),
            Cause::TooLong | Cause::Endless => counted("format.too-long", []),
            &(Cause::TooLarge(size) | Cause::TooSmall(size)) => counted(
                "format.size",
                [("size", size), ("least", least), ("most", most)],
            ),
            &Cause::Ragged { row, found, usual } => counted(
                "format.ragged",
                [("row", row), ("found", found), ("usual", usual)],
            ),
            &Cause::NotSquare { rows, columns } => {
                counted("format.not-square", [("rows", rows), ("columns", columns)])
            }
            &Cause::FlatLength(found) => counted("format.flat-length", [("found", found)]),
            &Cause::NoRegion { row, column } => {
                counted("format.no-region", [("row", row), ("column", column)])
            }
            &Cause::TwoRegions { row, column } => {
                counted("format.two-regions", [("row", row), ("column", column)])
            }
            Cause::OnlyMarks { .. } => counted("format.only-marks", []),
            Cause::HiddenRegions { mark, .. } => {
                counted("format.hidden-regions", []).with("mark", text(mark))
            }
            Cause::Regions {
                found,
                size,
                labels,
            } => counted("format.regions", [("found", *found), ("size", *size)])
                .with("labels", text(labels)),
            &Cause::WalledRegions { found, size } => {
                counted("format.walled-regions", [("found", found), ("size", size)])
            }
            Cause::Puzzle(_) => counted("format.not-a-board", []),
            &Cause::StatedSize { stated, size } => {
                counted("format.stated-size", [("stated", stated), ("size", size)])
            }
            &Cause::Stars(stars) => counted("format.stars", [("stars", stars)]),
            Cause::WrongAnswer(_) => counted("format.wrong-answer", []),
            Cause::UnreadableAnswer => counted("format.unreadable-answer", []),
            &Cause::Syntax { line, .. } => counted("format.syntax", [("line", line)]),
            Cause::NoGrid => counted("format.no-grid", []),
            &Cause::JsonRow(row) => counted("format.json-row", [("row", row)]),
            Cause::OtherGenre(genre) => {
                counted("format.other-genre", []).with("genre", text(genre))
            }
            Cause::Field { .. } => counted("format.field", []),
            &Cause::WallLength { found, needed, .. } => {
                counted("format.wall-length", [("found", found), ("needed", needed)])
            }
            &Cause::WallCharacter { found, place, .. } => {
                counted("format.wall-character", [("place", place)])
                    .with("character", Argument::Text(found.into()))
            }
        }
    }
}

fn counted<const N: usize>(key: &str, numbers: [(&str, usize); N]) -> Phrase {
    let add = |phrase: Phrase, (name, number)| phrase.with(name, Argument::Number(number as u64));
    numbers.into_iter().fold(Phrase::new(key), add)
}
