//! One JavaScript file: what it imports, and its smallest form.

use oxc_allocator::Allocator;
use oxc_ast::ast::{ImportDeclarationSpecifier, Statement};
use oxc_codegen::{Codegen, CodegenOptions};
use oxc_mangler::{MangleOptions, Mangler};
use oxc_parser::{Parser, ParserReturn};
use oxc_span::{SourceType, Span};

use super::files::{BadFile, Files, resolve};

pub(super) struct Script {
    pub source: String,
    /// The scripts that run before it, in order.
    pub imports: Vec<String>,
    /// What it names in `import()`. `None` is a name that is only known when it runs.
    pub late_imports: Vec<Option<String>>,
}

impl Script {
    pub fn read(files: &Files, name: &str) -> Result<Self, BadFile> {
        let (source, allocator) = (String::from_utf8_lossy(&files[name]), Allocator::default());
        let parsed = parse(&allocator, name, &source)?;
        let mut imports = Vec::new();
        for statement in &parsed.program.body {
            let path = match statement {
                Statement::ImportDeclaration(it) => &it.source,
                Statement::ExportFromDeclaration(it) => &it.source,
                Statement::ExportAllDeclaration(it) => &it.source,
                _ => continue,
            };
            let file = resolve(files, name, &path.value)?;
            if !file.ends_with(".js") {
                return Err(BadFile::new(
                    name,
                    format!("it imports {file}, which is no script"),
                ));
            }
            imports.push(file);
        }
        let late_imports = parsed.module_record.dynamic_imports.iter().map(|import| {
            let path: String = serde_json::from_str(&source[import.module_request]).ok()?;
            resolve(files, name, &path).ok()
        });
        Ok(Self {
            late_imports: late_imports.collect(),
            source: source.to_string(),
            imports,
        })
    }
}

/// An `import` statement that takes only single names.
pub(super) struct NamedImport {
    pub span: Span,
    pub file: String,
    /// Each export, with what the importing script calls it.
    pub names: Vec<(String, String)>,
}

pub(super) fn named_imports(
    files: &Files,
    name: &str,
    source: &str,
) -> Result<Vec<NamedImport>, BadFile> {
    let allocator = Allocator::default();
    let mut found = Vec::new();
    for statement in &parse(&allocator, name, source)?.program.body {
        let Statement::ImportDeclaration(it) = statement else {
            continue;
        };
        let names = it.specifiers.iter().flatten().map(|specifier| {
            let export = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => it.imported.name().to_string(),
                _ => return None,
            };
            Some((export, specifier.local().name.to_string()))
        });
        if let Some(names) = names.collect() {
            let (span, file) = (it.span, resolve(files, name, &it.source.value)?);
            found.push(NamedImport { span, file, names });
        }
    }
    Ok(found)
}

pub(super) fn parse<'a>(
    allocator: &'a Allocator,
    name: &str,
    source: &'a str,
) -> Result<ParserReturn<'a>, BadFile> {
    let parsed = Parser::new(allocator, source, SourceType::mjs()).parse();
    let Some(error) = parsed.diagnostics.errors().next() else {
        return Ok(parsed);
    };
    let shown = error.clone().render_with_source_code(source.to_owned());
    Err(BadFile::new(name, shown.trim()))
}

/// Drops comments and spaces, and shortens every name that no other file can see.
pub(super) fn minify(name: &str, source: &str) -> Result<String, BadFile> {
    let allocator = Allocator::default();
    let mut parsed = parse(&allocator, name, source)?;
    // Joining leaves one wherever an import or an export stood.
    let statements = &mut parsed.program.body;
    statements.retain(|it| !matches!(it, Statement::EmptyStatement(_)));
    let options = MangleOptions {
        // Without an import or export it may be a classic script, whose names are global.
        top_level: Some(parsed.module_record.has_module_syntax),
        ..MangleOptions::default()
    };
    let names = Mangler::new().with_options(options).build(&parsed.program);
    let printer = Codegen::new()
        .with_options(CodegenOptions::minify())
        .with_scoping(Some(names.scoping))
        .with_private_member_mappings(Some(names.class_private_mappings));
    Ok(printer.build(&parsed.program).code)
}

/// `source` with each span replaced. The spans do not overlap.
pub(super) fn edited(source: &str, mut edits: Vec<(Span, String)>) -> String {
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut text, mut copied) = (String::with_capacity(source.len()), 0);
    for (span, replacement) in edits {
        text += &source[copied..span.start as usize];
        text += &replacement;
        copied = span.end as usize;
    }
    text + &source[copied..]
}
