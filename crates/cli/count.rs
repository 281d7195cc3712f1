//! Counts what `export` and `import` move, and puts that into words.

use std::fmt;

#[derive(Clone, Copy)]
pub enum Kind {
    Save,
    Group,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Save => "save",
            Self::Group => "group",
        })
    }
}

/// Written "2 saves", "2 saves and 1 group" or "2 saves, 1 group and 3 feedback messages".
#[derive(Clone, Copy, Default)]
pub struct Count {
    pub saves: usize,
    pub groups: usize,
    pub feedback: usize,
}

impl Count {
    pub fn add(&mut self, kind: Kind) {
        match kind {
            Kind::Save => self.saves += 1,
            Kind::Group => self.groups += 1,
        }
    }

    pub fn documents(self) -> usize {
        self.saves + self.groups
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&so_many(self.saves, "save"))?;
        if self.groups > 0 {
            let joint = if self.feedback > 0 { "," } else { " and" };
            write!(f, "{joint} {}", so_many(self.groups, "group"))?;
        }
        if self.feedback > 0 {
            write!(f, " and {}", so_many(self.feedback, "feedback message"))?;
        }
        Ok(())
    }
}

/// "1 save", "2 saves".
pub fn so_many(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
