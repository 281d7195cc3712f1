//! Packs a stylesheet: its `@import`s are written into it, and comments and spaces are dropped.

use cssparser::{ParseError, Parser, Token};

use super::files::{BadFile, Files, folder, resolve};

pub(super) fn pack(files: &Files, name: &str) -> Result<String, BadFile> {
    let mut sheet = Sheet {
        files,
        open: Vec::new(),
        text: String::new(),
    };
    sheet.import(name.to_owned())?;
    Ok(sheet.text)
}

struct Sheet<'a> {
    files: &'a Files,
    /// The file being read, after those that import it.
    open: Vec<String>,
    text: String,
}

impl Sheet<'_> {
    fn import(&mut self, name: String) -> Result<(), BadFile> {
        if self.open.contains(&name) {
            return Err(BadFile::new(&name, "it imports itself"));
        }
        let source = String::from_utf8_lossy(&self.files[&name]);
        self.open.push(name.clone());
        self.copy(
            &name,
            &mut Parser::new(source.trim_start_matches('\u{feff}')),
        )?;
        self.open.pop();
        Ok(())
    }

    /// Copies tokens as they are written, up to the end of the block.
    fn copy(&mut self, name: &str, parser: &mut Parser) -> Result<(), BadFile> {
        let (mut gap, mut before) = ("", Token::Semicolon);
        loop {
            let start = parser.position();
            let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else {
                return Ok(());
            };
            match &token {
                Token::WhiteSpace(_) => gap = " ",
                Token::Comment(_) if gap.is_empty() => gap = "/**/",
                Token::Comment(_) => {}
                Token::AtKeyword(rule) if rule.eq_ignore_ascii_case("import") => {
                    let path = parser.expect_url_or_string().ok();
                    let plain = path.filter(|_| parser.expect_semicolon().is_ok());
                    let path =
                        plain.ok_or_else(|| BadFile::new(name, "write `@import \"FILE\";`"))?;
                    self.import(resolve(self.files, name, &path)?)?;
                }
                _ => {
                    let written = parser.slice_from(start);
                    if written.starts_with("url(") && folder(name) != folder(&self.open[0]) {
                        return Err(BadFile::new(
                            name,
                            "it has a url(), so only a file beside it may import it",
                        ));
                    }
                    if needs_gap(&before, &token) {
                        self.text += gap;
                    }
                    self.text += written;
                    self.copy_block(name, parser, &token)?;
                    (gap, before) = ("", token);
                }
            }
        }
    }

    /// Copies the block that `token` opens, if it opens one.
    fn copy_block(
        &mut self,
        name: &str,
        parser: &mut Parser,
        token: &Token,
    ) -> Result<(), BadFile> {
        let end = match token {
            Token::CurlyBracketBlock => '}',
            Token::SquareBracketBlock => ']',
            Token::ParenthesisBlock | Token::Function(_) => ')',
            _ => return Ok(()),
        };
        let copied =
            parser.parse_nested_block(|block| Ok::<_, ParseError<()>>(self.copy(name, block)));
        copied.map_err(|_| BadFile::new(name, "its blocks are nested too deeply"))??;
        // A block's last semicolon is idle, unless it ends a value that is one space.
        if end == '}' && self.text.ends_with(';') && !self.text.ends_with(" ;") {
            self.text.pop();
        }
        self.text.push(end);
        Ok(())
    }
}

fn needs_gap(before: &Token, after: &Token) -> bool {
    match (before, after) {
        // A custom property's value may be one space.
        (Token::Colon, _) => *after == Token::Semicolon,
        (Token::Semicolon | Token::Comma | Token::CurlyBracketBlock, _) => false,
        _ => *after != Token::CurlyBracketBlock,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(page: &str, other: &str) -> String {
        let files = [("s/page.css", page), ("t/a.css", other)];
        let files = files
            .map(|(name, text)| (name.to_owned(), text.into()))
            .into();
        pack(&files, "s/page.css").unwrap_or_else(|fault| fault.to_string())
    }

    #[test]
    fn a_sheet_holds_its_imports_and_only_the_spaces_that_count() {
        let page = "/* Why. */\n@import \"../t/a.css\";\nb :is(c, d) {\n  top: calc(1px + 2px);\n  --e: ;\n}\n";
        assert_eq!(
            packed(page, "a::after { content: \"/* , */ \"; }"),
            "a::after{content:\"/* , */ \"}b :is(c,d){top:calc(1px + 2px);--e: ;}"
        );
    }

    #[test]
    fn an_import_whose_meaning_would_change_is_refused() {
        for (page, other, cause) in [
            ("@import \"../t/a.css\" print;", "", "s/page.css: write"),
            (
                "@import \"../t/a.css\";",
                "a { mask: url(b.svg) }",
                "t/a.css: it has a url()",
            ),
            (
                "@import \"../t/a.css\";",
                "@import \"a.css\";",
                "t/a.css: it imports itself",
            ),
            ("@import \"b.css\";", "", "s/page.css: \"b.css\" is no file"),
        ] {
            assert!(
                packed(page, other).starts_with(cause),
                "{}",
                packed(page, other)
            );
        }
    }
}
