//! Every sentence that the engine says to a player, in English and as a phrase.
//!
//! Each names the units that it argues from, so that it can be checked by ear too. The words are a
//! beginner's: a candidate is "a square left", and nothing is called by its technique. A test holds
//! the web client's catalogue to the same English.

use std::borrow::Borrow;

use crate::Argument::{Choice, Number, Squares, Units};
use crate::{Argument, Colour, Conflict, Mark, Phrase, Puzzle, Rule, Square, Technique, Unit};

/// Whether a deduction is about the real board or inside a what-if.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Voice {
    Step,
    /// A step that also crosses out what its cat rules out.
    Sweep,
    Link,
}

/// One sentence, in both its forms.
pub(crate) struct Said {
    pub text: String,
    pub phrase: Phrase,
}

impl Said {
    fn new(key: &str, text: String) -> Self {
        let phrase = Phrase::new(key);
        Self { text, phrase }
    }

    fn with(mut self, name: &str, argument: Argument) -> Self {
        self.phrase = self.phrase.with(name, argument);
        self
    }

    fn choice(self, name: &str, choice: &str) -> Self {
        self.with(name, Choice(choice.to_owned()))
    }

    fn number(self, name: &str, number: usize) -> Self {
        self.with(name, Number(number as u64))
    }

    fn square(self, name: &str, square: Square) -> Self {
        self.with(name, Squares(vec![square]))
    }

    fn units(self, name: &str, units: &[Unit]) -> Self {
        self.with(name, Units(units.to_vec()))
    }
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

    pub fn ruled_out(&self, cat: Square, units: &[Unit], crosses: &[Square]) -> Said {
        let kinds: Vec<_> = units.iter().map(|&unit| kind(unit)).collect();
        let shares_no_unit = |&square: &Square| {
            self.puzzle
                .units(square)
                .iter()
                .all(|unit| !units.contains(unit))
        };
        let rest = format!("the rest of its {}", list(&kinds, "and"));
        let (reach, words) = match (units.is_empty(), crosses.iter().any(shares_no_unit)) {
            (true, _) => (
                "touching",
                "every square it touches, even at a corner".into(),
            ),
            (false, true) => ("both", format!("every square it touches, and {rest}")),
            (false, false) => ("units", rest),
        };
        Said::new(
            "step.ruled-out",
            format!("The cat in {cat} rules out {words}."),
        )
        .square("square", cat)
        .choice("reach", reach)
        .choice("rest", &one_word(&kinds))
    }

    pub fn ruled_out_by_all(&self, cats: usize) -> Said {
        let text = format!(
            "The {} highlighted cats rule out every square they touch, \
             and the rest of their rows, columns and regions.",
            number(cats)
        );
        Said::new("step.ruled-out-all", text).number("count", cats)
    }

    /// `whole` says that the square is all there is of its region.
    pub fn single(&self, voice: Voice, unit: &[Unit], square: Square, whole: bool) -> Said {
        let (size, has) = match whole {
            true => ("whole", "is a single square"),
            false => ("part", "has only one square left"),
        };
        let place = match unit[0] {
            Unit::Row(_) => self.name(&[Unit::Column(square.column)]),
            Unit::Column(_) => self.name(&[Unit::Row(square.row)]),
            Unit::Region(_) => square.to_string(),
        };
        let sentence = format!("{} {has}, so its cat must go in {place}.", self.name(unit));
        voice
            .say("step.single", &sentence)
            .units("unit", unit)
            .choice("size", size)
            .square("square", square)
    }

    pub fn confined(&self, voice: Voice, from: &[Unit], to: &[Unit]) -> Said {
        let (inner, outer) = (self.name(from), self.name(to));
        let (count, kind) = (number(to.len()), kind(to[0]));
        let (key, argument, rest) = match to.len() {
            1 => (
                "step.confinement",
                format!("One of them must hold that {kind}'s only cat"),
                outer.clone(),
            ),
            _ => (
                "step.set",
                format!("Their {count} cats will use up those {count} {kind}s"),
                format!("those {kind}s"),
            ),
        };
        let ruled_out = voice.ruled_out(1);
        let sentence = format!(
            "every square left in {inner} is in {outer}. \
             {argument}, so the rest of {rest} {ruled_out}."
        );
        voice
            .say(key, &sentence)
            .units("from", from)
            .units("to", to)
            .number("count", to.len())
    }

    pub fn attack(
        &self,
        voice: Voice,
        unit: &[Unit],
        inside: &[Square],
        crosses: &[Square],
    ) -> Said {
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
        let (touch, shared) = self.clash(crosses, inside);
        let share = format!("share a {} with", list(&shared, "or"));
        let (clash, verb) = match (touch, shared.is_empty()) {
            (_, true) => ("touch", "touch".to_owned()),
            (true, false) => ("both", format!("touch or {share}")),
            (false, false) => ("share", share),
        };
        let every = if inside.len() == 2 {
            "both squares"
        } else {
            "every square"
        };
        let (name, kind) = (self.name(unit), kind(unit[0]));
        let ruled_out = voice.ruled_out(crosses.len());
        let sentence = format!(
            "a cat {place} would {verb} {every} left in {name}. \
             That {kind} would have no place for its cat, so {those} {ruled_out}."
        );
        let said = voice
            .say("step.common-attack", &sentence)
            .number("count", crosses.len())
            .choice("clash", clash)
            .choice("shared", &one_word(&shared))
            .number("left", inside.len())
            .units("unit", unit);
        let named = ["first", "second"].into_iter().zip(crosses);
        named.fold(said, |said, (name, &cross)| said.square(name, cross))
    }

    pub fn what_if(
        &self,
        supposed: Square,
        technique: Technique,
        links: usize,
        emptied: &[Unit],
    ) -> Said {
        let (count, plural) = (number(links), if links == 1 { "" } else { "s" });
        let path = match technique {
            Technique::WhatIf => format!("That would force {count} more cat{plural} and"),
            _ => capital(&format!("{count} step{plural} later, that would")),
        };
        let text = format!(
            "Suppose a cat went in {supposed}. {path} leave {} no place for its cat. \
             So {supposed} can be crossed out.",
            self.name(emptied)
        );
        Said::new(&format!("step.{technique}"), text)
            .square("square", supposed)
            .number("count", links)
            .units("unit", emptied)
    }

    pub fn assumption(&self, supposed: Square) -> Said {
        let text = format!(
            "Suppose a cat goes in {supposed}. \
             It rules out every square it touches, and the rest of its row, column and region."
        );
        Said::new("step.assumption", text).square("square", supposed)
    }

    pub fn contradiction(&self, supposed: Square, emptied: &[Unit]) -> Said {
        let text = format!(
            "Now {} has no square left for its cat. So no cat can go in {supposed}.",
            self.name(emptied)
        );
        Said::new("step.contradiction", text)
            .units("unit", emptied)
            .square("square", supposed)
    }

    pub fn conflict(&self, conflict: &Conflict, unit: &[Unit]) -> Said {
        match (conflict.rule, &conflict.squares[..]) {
            (Rule::Touching, &[first, second]) => {
                let detail = format!(": the cats in {first} and in {second} touch");
                mistake("mistake.touching", &detail)
                    .square("first", first)
                    .square("second", second)
            }
            (_, cats) => {
                let detail = format!(": {} has {} cats", self.name(unit), number(cats.len()));
                mistake("mistake.crowded", &detail)
                    .units("unit", unit)
                    .number("count", cats.len())
            }
        }
    }

    pub fn emptied(&self, unit: &[Unit]) -> Said {
        let detail = format!(": {} has no square left for its cat", self.name(unit));
        mistake("mistake.emptied", &detail).units("unit", unit)
    }

    pub fn hidden_mistake(&self) -> Said {
        mistake("mistake.hidden", ", though no rule is broken yet")
    }

    pub fn wrong_mark(&self, square: Square, mark: Mark) -> Said {
        let (mark, belongs) = match mark {
            Mark::Cat => ("cat", "no"),
            _ => ("cross", "a"),
        };
        let text = format!("The {mark} in {square} is wrong: {belongs} cat belongs there.");
        Said::new(&format!("mistake.wrong-{mark}"), text).square("square", square)
    }

    /// Units of one kind, as in "row 3", "columns 2 and 5" or "the mint and pink regions".
    fn name(&self, units: &[Unit]) -> String {
        let names = units.iter().map(|&unit| match unit {
            Unit::Row(index) | Unit::Column(index) => (index + 1).to_string(),
            Unit::Region(index) => self.colours[usize::from(index)].name().to_owned(),
        });
        let names = list(&names.collect::<Vec<_>>(), "and");
        let plural = if units.len() == 1 { "" } else { "s" };
        match units[0] {
            Unit::Region(_) => format!("the {names} region{plural}"),
            line => format!("{}{plural} {names}", kind(line)),
        }
    }

    /// The fewest rules by which each attacker hits each victim: whether by touching, and the kinds
    /// of unit that they share.
    fn clash(&self, attackers: &[Square], victims: &[Square]) -> (bool, Vec<&'static str>) {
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
        (rules & TOUCH != 0, shared.map(|&(_, kind)| kind).collect())
    }
}

impl Voice {
    fn say(self, key: &str, sentence: &str) -> Said {
        let (voice, text) = match self {
            Self::Step => ("step", capital(sentence)),
            Self::Sweep => (
                "sweep",
                capital(sentence) + " Then cross out what it rules out.",
            ),
            Self::Link => ("link", format!("Then {sentence}")),
        };
        Said::new(key, text).choice("voice", voice)
    }

    fn ruled_out(self, subjects: usize) -> &'static str {
        match (self, subjects) {
            (Self::Step | Self::Sweep, _) => "can be crossed out",
            (Self::Link, 1) => "is ruled out",
            (Self::Link, _) => "are ruled out",
        }
    }
}

fn mistake(key: &str, detail: &str) -> Said {
    let advice = "Use Undo to step back, or Reset to start again.";
    Said::new(key, format!("The board holds a mistake{detail}. {advice}"))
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

fn list<S: Borrow<str>>(items: &[S], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {}", most.join(", "), last.borrow())
        }
        _ => items.concat(),
    }
}

/// Kinds of unit as a choice, such as `rowRegion`.
fn one_word(kinds: &[&str]) -> String {
    let join = |word: String, kind: &&str| match word.is_empty() {
        true => (*kind).to_owned(),
        false => word + &capital(kind),
    };
    kinds.iter().fold(String::new(), join)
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
