//! Makes the web client light without a build step. Sent as some forty small files, the first board
//! would cost half as much again, in headers and in worse compression.

use std::collections::BTreeMap;

/// Each file's bytes, by its path within the client.
pub(super) type Files = BTreeMap<String, Vec<u8>>;

const ENTRY: &str = "main.js";

pub(super) fn pack(files: &mut Files) {
    for (name, bytes) in files.iter_mut() {
        if name.ends_with(".js") || name.ends_with(".css") {
            *bytes = slim(&String::from_utf8_lossy(bytes)).into();
        }
    }
    join_scripts(files);
    let sheets: Vec<_> = files
        .keys()
        .filter(|name| name.ends_with(".css"))
        .cloned()
        .collect();
    for name in sheets {
        let joined = joined_sheet(files, &name);
        files.insert(name, joined.into());
    }
}

/// Drops indentation and whole-line comments, which are over a third of the client's weight.
fn slim(source: &str) -> String {
    let (mut slim, mut in_comment) = (String::with_capacity(source.len()), false);
    for line in source.lines().map(str::trim_start) {
        if in_comment || line.starts_with("/*") {
            let rest = line.split_once("*/").map(|(_, rest)| rest);
            in_comment = rest.is_none();
            slim += rest.unwrap_or_default().trim_start();
        } else if !line.starts_with("//") {
            slim += line;
        }
        if !slim.is_empty() && !slim.ends_with('\n') {
            slim.push('\n');
        }
    }
    slim
}

/// Puts into the entry module all that it imports, so their top-level names must all differ.
/// Each absorbed module re-exports the entry, and so screens that load later share its state.
fn join_scripts(files: &mut Files) {
    let (mut joined, mut absorbed) = (String::new(), Vec::new());
    if absorb(files, ENTRY, &mut joined, &mut absorbed).is_none() {
        return;
    }
    for name in absorbed {
        let up = "../".repeat(name.matches('/').count());
        files.insert(name, format!("export * from \"./{up}{ENTRY}\";\n").into());
    }
    files.insert(ENTRY.to_owned(), joined.into());
}

/// Appends a module after those that it imports. `None` if its meaning depends on its being a file.
fn absorb(
    files: &Files,
    name: &str,
    joined: &mut String,
    absorbed: &mut Vec<String>,
) -> Option<()> {
    absorbed.push(name.to_owned());
    let mut source = str::from_utf8(files.get(name)?).ok()?;
    while source.starts_with("import ") {
        let (statement, rest) = source.split_once("\";\n")?;
        let (names, path) = statement
            .strip_prefix("import {")?
            .split_once("} from \"")?;
        if names.contains(" as ") {
            return None;
        }
        let imported = resolve(name, path)?;
        if !absorbed.contains(&imported) {
            absorb(files, &imported, joined, absorbed)?;
        }
        source = rest;
    }
    let names_other_files = source.lines().any(|line| {
        line.starts_with("import ")
            || line.contains("} from \"")
            || name != ENTRY && (line.contains("import(") || line.contains("import.meta"))
    });
    (!names_other_files).then(|| joined.push_str(source))
}

/// A stylesheet with each `@import` of a file beside it replaced by that file.
fn joined_sheet(files: &Files, name: &str) -> String {
    let imported = |line: &str| {
        let path = line
            .strip_prefix("@import \"")?
            .strip_suffix("\";\n")
            .filter(|path| !path.contains(".."))?;
        str::from_utf8(files.get(&resolve(name, path)?)?).ok()
    };
    String::from_utf8_lossy(&files[name])
        .split_inclusive('\n')
        .map(|line| imported(line).unwrap_or(line))
        .collect()
}

/// The file that the relative `path` names in the file `from`.
fn resolve(from: &str, path: &str) -> Option<String> {
    let mut segments: Vec<_> = from.split('/').collect();
    segments.pop();
    for segment in path.split('/') {
        match segment {
            "." => {}
            ".." => segments.truncate(segments.len().checked_sub(1)?),
            other => segments.push(other),
        }
    }
    Some(segments.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(files: &[(&str, &str)]) -> Vec<String> {
        let mut packed = files
            .iter()
            .map(|&(name, text)| (name.to_owned(), text.into()))
            .collect();
        pack(&mut packed);
        files
            .iter()
            .map(|(name, _)| String::from_utf8(packed[*name].clone()).unwrap())
            .collect()
    }

    #[test]
    fn slimming_keeps_all_code_and_no_whole_line_comment() {
        let source = "// What for.\n/**\n * Why.\n */\nlet a = \"//\";\n  /** @type {B} */ (b).c(); // d\n  * 2;\n";
        assert_eq!(slim(source), "let a = \"//\";\n(b).c(); // d\n* 2;\n");
    }

    #[test]
    fn the_entry_holds_each_import_once_and_before_its_users() {
        let files = [
            (
                "main.js",
                "import {\n  b,\n} from \"./x/b.js\";\nimport { a } from \"./a.js\";\nb(a);\n",
            ),
            (
                "x/b.js",
                "import { a } from \"../a.js\";\nexport let b = a;\n",
            ),
            ("a.js", "export let a;\n"),
            ("late.js", "import { a } from \"./a.js\";\n"),
        ];
        let expected = [
            "export let a;\nexport let b = a;\nb(a);\n",
            "export * from \"./../main.js\";\n",
            "export * from \"./main.js\";\n",
            files[3].1,
        ];
        assert_eq!(packed(&files), expected);
    }

    #[test]
    fn modules_that_cannot_share_a_file_stay_apart() {
        for (main, module) in [
            ("import { a as b } from \"./a.js\";\n", "export let a;\n"),
            ("import a from \"./a.js\";\n", "export default 1;\n"),
            (
                "import { a } from \"./a.js\";\n",
                "export let a = import.meta.url;\n",
            ),
        ] {
            assert_eq!(
                packed(&[("main.js", main), ("a.js", module)]),
                [main, module]
            );
        }
    }

    #[test]
    fn a_stylesheet_holds_its_imports() {
        let files = [
            ("s/page.css", "@import \"./a.css\";\nb {}\n"),
            ("s/a.css", "a {}\n"),
        ];
        assert_eq!(packed(&files), ["a {}\nb {}\n", "a {}\n"]);
    }
}
