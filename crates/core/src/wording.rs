//! Every sentence that the engine says to a player.
//!
//! Each names the units that it argues from, so that it can be checked by ear too. The words are a
//! beginner's: a candidate is "a square left", and nothing is called by its technique.

use crate::{Colour, Conflict, Mark, Puzzle, Rule, Square, Technique, Unit};

/// Whether a deduction is about the real board or inside a what-if.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Voice {
    Step,
    Link,
}

/// Words sentences about one puzzle.
pub(crate) struct Wording<'a> {
    pub puzzle: &'a Puzzle,
    colours: Vec<Colour>,
}

impl<'a> Wording<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            colours: puzzle.colours(),
        }
    }

    pub fn ruled_out(&self, cat: Square, units: &[Unit], crosses: &[Square]) -> String {
        let places = units.iter().map(|&unit| kind(unit).to_owned());
        let shares_no_unit = |&square: &Square| {
            self.puzzle
                .units(square)
                .iter()
                .all(|unit| !units.contains(unit))
        };
        let rest = format!("the rest of its {}", list(places, "and"));
        let ruled_out = match (units.is_empty(), crosses.iter().any(shares_no_unit)) {
            (true, _) => "every square it touches, even at a corner".to_owned(),
            (false, true) => format!("every square it touches, and {rest}"),
            (false, false) => rest,
        };
        format!("The cat in {cat} rules out {ruled_out}.")
    }

    /// `whole` says that the square is all there is of its region.
    pub fn single(&self, voice: Voice, unit: &[Unit], square: Square, whole: bool) -> String {
        let has = if whole {
            "is a single square"
        } else {
            "has only one square left"
        };
        let place = match unit[0] {
            Unit::Row(_) => self.name(&[Unit::Column(square.column)]),
            Unit::Column(_) => self.name(&[Unit::Row(square.row)]),
            Unit::Region(_) => square.to_string(),
        };
        voice.say(&format!(
            "{} {has}, so its cat must go in {place}.",
            self.name(unit)
        ))
    }

    pub fn confined(&self, voice: Voice, from: &[Unit], to: &[Unit]) -> String {
        let (inner, outer) = (self.name(from), self.name(to));
        let (count, kind) = (number(to.len()), kind(to[0]));
        let (argument, rest) = match to.len() {
            1 => (
                format!("One of them must hold that {kind}'s only cat"),
                outer.clone(),
            ),
            _ => (
                format!("Their {count} cats will use up those {count} {kind}s"),
                format!("those {kind}s"),
            ),
        };
        let ruled_out = voice.ruled_out(1);
        voice.say(&format!(
            "every square left in {inner} is in {outer}. \
             {argument}, so the rest of {rest} {ruled_out}."
        ))
    }

    pub fn attack(
        &self,
        voice: Voice,
        unit: &[Unit],
        inside: &[Square],
        crosses: &[Square],
    ) -> String {
        let (place, those) = match crosses {
            [only] => (format!("in {only}"), "that square"),
            [first, second] => (format!("in {first} or in {second}"), "those two squares"),
            _ => (
                format!(
                    "on any of the {} highlighted squares",
                    number(crosses.len())
                ),
                "those squares",
            ),
        };
        let clash = self.clash(crosses, inside);
        let every = if inside.len() == 2 {
            "both squares"
        } else {
            "every square"
        };
        let (name, kind) = (self.name(unit), kind(unit[0]));
        let ruled_out = voice.ruled_out(crosses.len());
        voice.say(&format!(
            "a cat {place} would {clash} {every} left in {name}. \
             That {kind} would have no place for its cat, so {those} {ruled_out}."
        ))
    }

    pub fn what_if(
        &self,
        supposed: Square,
        technique: Technique,
        links: usize,
        emptied: &[Unit],
    ) -> String {
        let path = match (technique, links) {
            (Technique::WhatIf, 1) => "That would force one more cat and".to_owned(),
            (Technique::WhatIf, _) => format!("That would force {} more cats and", number(links)),
            (_, 1) => "One step later, that would".to_owned(),
            _ => capital(&format!("{} steps later, that would", number(links))),
        };
        format!(
            "Suppose a cat went in {supposed}. {path} leave {} no place for its cat. \
             So {supposed} can be crossed out.",
            self.name(emptied)
        )
    }

    pub fn assumption(&self, supposed: Square) -> String {
        format!(
            "Suppose a cat goes in {supposed}. \
             It rules out every square it touches, and the rest of its row, column and region."
        )
    }

    pub fn contradiction(&self, supposed: Square, emptied: &[Unit]) -> String {
        format!(
            "Now {} has no square left for its cat. So no cat can go in {supposed}.",
            self.name(emptied)
        )
    }

    pub fn conflict(&self, conflict: &Conflict, unit: &[Unit]) -> String {
        mistake(&match (conflict.rule, &conflict.squares[..]) {
            (Rule::Touching, [first, second]) => {
                format!(": the cats in {first} and in {second} touch")
            }
            (_, cats) => format!(": {} has {} cats", self.name(unit), number(cats.len())),
        })
    }

    pub fn emptied(&self, unit: &[Unit]) -> String {
        mistake(&format!(
            ": {} has no square left for its cat",
            self.name(unit)
        ))
    }

    pub fn hidden_mistake(&self) -> String {
        mistake(", though no rule is broken yet")
    }

    pub fn wrong_mark(&self, square: Square, mark: Mark) -> String {
        match mark {
            Mark::Cat => format!("The cat in {square} is wrong: no cat belongs there."),
            _ => format!("The cross in {square} is wrong: a cat belongs there."),
        }
    }

    /// Units of one kind, as in "row 3", "columns 2 and 5" or "the mint and pink regions".
    fn name(&self, units: &[Unit]) -> String {
        let names = units.iter().map(|&unit| match unit {
            Unit::Row(index) | Unit::Column(index) => (index + 1).to_string(),
            Unit::Region(index) => self.colours[usize::from(index)].name().to_owned(),
        });
        let names = list(names, "and");
        let plural = if units.len() == 1 { "" } else { "s" };
        match units[0] {
            Unit::Region(_) => format!("the {names} region{plural}"),
            line => format!("{}{plural} {names}", kind(line)),
        }
    }

    /// The fewest rules by which each attacker hits each victim, as in "touch or share a row with".
    fn clash(&self, attackers: &[Square], victims: &[Square]) -> String {
        const TOUCH: u8 = 1;
        const SHARED: [(u8, &str); 3] = [(2, "row"), (4, "column"), (8, "region")];
        let rules_between = |attacker: Square, victim: Square| {
            let units = self
                .puzzle
                .units(attacker)
                .into_iter()
                .zip(self.puzzle.units(victim));
            let shared = units
                .zip(SHARED)
                .filter(|((ours, theirs), _)| ours == theirs);
            shared.fold(
                u8::from(attacker.touches(victim)),
                |rules, (_, (rule, _))| rules | rule,
            )
        };
        let suffice = |rules: &u8| {
            attackers
                .iter()
                .all(|&a| victims.iter().all(|&v| rules_between(a, v) & rules != 0))
        };
        let rules = (1..16)
            .filter(suffice)
            .min_by_key(|rules| rules.count_ones())
            .unwrap_or(15);
        let shared = SHARED.iter().filter(|(rule, _)| rules & rule != 0);
        let shared = list(shared.map(|(_, kind)| (*kind).to_owned()), "or");
        match rules {
            TOUCH => "touch".to_owned(),
            _ if rules & TOUCH != 0 => format!("touch or share a {shared} with"),
            _ => format!("share a {shared} with"),
        }
    }
}

impl Voice {
    fn say(self, sentence: &str) -> String {
        match self {
            Self::Step => capital(sentence),
            Self::Link => format!("Then {sentence}"),
        }
    }

    fn ruled_out(self, subjects: usize) -> &'static str {
        match (self, subjects) {
            (Self::Step, _) => "can be crossed out",
            (Self::Link, 1) => "is ruled out",
            (Self::Link, _) => "are ruled out",
        }
    }
}

fn mistake(detail: &str) -> String {
    format!("The board holds a mistake{detail}. Use Undo to step back, or Reset to start again.")
}

fn kind(unit: Unit) -> &'static str {
    match unit {
        Unit::Row(_) => "row",
        Unit::Column(_) => "column",
        Unit::Region(_) => "region",
    }
}

/// Counts are spelt out, so that they are not taken for the number of a row or column.
fn number(count: usize) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    WORDS
        .get(count)
        .map_or_else(|| count.to_string(), |&word| word.to_owned())
}

fn list(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", items.join(", "))
    }
}

fn capital(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(letters)
        .collect()
}
