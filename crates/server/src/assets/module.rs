//! Takes a script apart so that it can share a file with others: its imports and exports become
//! tables, and every use of a top-level name is marked, to be given a name of its own.

use std::collections::BTreeMap;

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_span::{GetSpan, Span};
use oxc_syntax::{scope::ScopeFlags, symbol::SymbolId};

use super::{
    files::{BadFile, Files, folder, resolve},
    script::parse,
};

/// The variables for an unnamed default export and for `import * as`. No script can declare these.
pub(super) const DEFAULT: &str = "default";
pub(super) const NAMESPACE: &str = "import";

/// What a name stands for.
#[derive(Clone)]
pub(super) enum Binding {
    /// A top-level name of the same module.
    Own(String),
    /// A file, and one of its exports.
    Export(String, String),
    /// All that a file exports, as an object.
    Namespace(String),
}

#[derive(Default)]
pub(super) struct Module {
    pub imported: BTreeMap<String, Binding>,
    pub exported: BTreeMap<String, Binding>,
    /// The files of its `export * from`.
    pub stars: Vec<String>,
    /// The files of its top-level `await import()`.
    pub awaited: Vec<String>,
    /// Where each top-level name is written.
    pub names: Vec<(Span, String)>,
    /// The other changes to its text.
    pub edits: Vec<(Span, String)>,
}

struct Reader<'r> {
    files: &'r Files,
    name: &'r str,
    source: &'r str,
    scoping: &'r Scoping,
    module: Module,
    /// For each scope that is open, whether it is a function.
    functions: Vec<bool>,
    in_export: bool,
    fault: Option<BadFile>,
}

impl Module {
    pub fn read(files: &Files, name: &str, source: &str) -> Result<Self, BadFile> {
        let allocator = Allocator::default();
        let program = allocator.alloc(parse(&allocator, name, source)?.program);
        let semantic = SemanticBuilder::new().build(program).semantic;
        let mut reader = Reader {
            files,
            name,
            source,
            scoping: semantic.scoping(),
            module: Self::default(),
            functions: Vec::new(),
            in_export: false,
            fault: None,
        };
        reader.visit_program(program);
        reader.fault.map_or(Ok(reader.module), Err)
    }
}

impl Reader<'_> {
    fn edit(&mut self, start: u32, end: u32, text: impl Into<String>) {
        self.module.edits.push((Span::new(start, end), text.into()));
    }

    /// Removes a statement that names a file, and gives that file.
    fn remove(&mut self, statement: Span, path: &StringLiteral) -> String {
        self.edit(statement.start, statement.end, ";");
        resolve(self.files, self.name, &path.value).expect("reading the script found its imports")
    }

    fn is_top_level(&self, symbol: SymbolId) -> bool {
        self.scoping.symbol_scope_id(symbol) == self.scoping.root_scope_id()
    }

    /// `{a}` becomes `{a: a}`, so that the variable can be renamed and the property not.
    fn spell_out(&mut self, key: Span) {
        self.edit(key.start, key.start, format!("{}:", &self.source[key]));
    }
}

impl<'a> Visit<'a> for Reader<'_> {
    fn enter_scope(
        &mut self,
        flags: ScopeFlags,
        _: &std::cell::Cell<Option<oxc_syntax::scope::ScopeId>>,
    ) {
        self.functions.push(flags.is_function());
    }

    fn leave_scope(&mut self) {
        self.functions.pop();
    }

    fn visit_import_declaration(&mut self, it: &ImportDeclaration<'a>) {
        let file = self.remove(it.span, &it.source);
        for specifier in it.specifiers.iter().flatten() {
            let file = file.clone();
            let binding = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    Binding::Export(file, it.imported.name().to_string())
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => {
                    Binding::Export(file, DEFAULT.into())
                }
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => Binding::Namespace(file),
            };
            self.module
                .imported
                .insert(specifier.local().name.to_string(), binding);
        }
    }

    fn visit_export_named_declaration(&mut self, it: &ExportNamedDeclaration<'a>) {
        self.edit(it.span.start, it.span.end, ";");
        for ExportSpecifier {
            local, exported, ..
        } in &it.specifiers
        {
            let binding = Binding::Own(local.name().to_string());
            self.module
                .exported
                .insert(exported.name().to_string(), binding);
        }
    }

    fn visit_export_from_declaration(&mut self, it: &ExportFromDeclaration<'a>) {
        let file = self.remove(it.span, &it.source);
        for ExportSpecifier {
            local, exported, ..
        } in &it.specifiers
        {
            let binding = Binding::Export(file.clone(), local.name().to_string());
            self.module
                .exported
                .insert(exported.name().to_string(), binding);
        }
    }

    fn visit_export_all_declaration(&mut self, it: &ExportAllDeclaration<'a>) {
        let file = self.remove(it.span, &it.source);
        if let Some(exported) = &it.exported {
            self.module
                .exported
                .insert(exported.name().to_string(), Binding::Namespace(file));
        } else {
            self.module.stars.push(file);
        }
    }

    fn visit_export_declaration(&mut self, it: &ExportDeclaration<'a>) {
        self.edit(it.span.start, it.declaration.span().start, ";");
        self.in_export = true;
        self.visit_declaration(&it.declaration);
        self.in_export = false;
    }

    fn visit_export_default_declaration(&mut self, it: &ExportDefaultDeclaration<'a>) {
        let (start, value) = (it.span.start, it.declaration.span().start);
        let id = match &it.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.id.as_ref(),
            ExportDefaultDeclarationKind::ClassDeclaration(class) => class.id.as_ref(),
            _ => None,
        };
        if id.is_some() {
            self.edit(start, value, ";");
        } else {
            self.edit(start, start, ";const ");
            self.module
                .names
                .push((Span::new(start, value), DEFAULT.into()));
            self.edit(value, value, "=");
            self.edit(it.span.end, it.span.end, ";");
        }
        let own = id.map_or(DEFAULT.into(), |id| id.name.to_string());
        self.module
            .exported
            .insert(DEFAULT.into(), Binding::Own(own));
        self.visit_export_default_declaration_kind(&it.declaration);
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        if self.is_top_level(it.symbol_id()) {
            let name = it.name.to_string();
            if self.in_export {
                self.module
                    .exported
                    .insert(name.clone(), Binding::Own(name.clone()));
            }
            self.module.names.push((it.span, name));
        }
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        let symbol = self.scoping.get_reference(it.reference_id()).symbol_id();
        if symbol.is_some_and(|symbol| self.is_top_level(symbol)) {
            self.module.names.push((it.span, it.name.to_string()));
        }
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        if it.shorthand {
            self.spell_out(it.key.span());
        }
        walk::walk_object_property(self, it);
    }

    fn visit_binding_property(&mut self, it: &BindingProperty<'a>) {
        if it.shorthand {
            self.spell_out(it.key.span());
        }
        walk::walk_binding_property(self, it);
    }

    fn visit_assignment_target_property_identifier(
        &mut self,
        it: &AssignmentTargetPropertyIdentifier<'a>,
    ) {
        self.spell_out(it.binding.span);
        walk::walk_assignment_target_property_identifier(self, it);
    }

    /// The shared file lies in the top folder, so a relative path gains this module's.
    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        let (at, folder) = (it.source.span().start + 1, folder(self.name));
        let text = &self.source[it.source.span()];
        if folder.is_empty() {
        } else if text.starts_with(['"', '\'', '`']) && text[1..].starts_with('.') {
            let here = if text[1..].starts_with("./") { 2 } else { 0 };
            self.edit(at, at + here, format!("./{folder}"));
        } else {
            let cause = format!("the path in `import({text})` must begin with ./ or ../");
            self.fault = Some(BadFile::new(self.name, cause));
        }
        walk::walk_import_expression(self, it);
    }

    fn visit_import_meta(&mut self, it: &ImportMeta) {
        if self.source[it.span.end as usize..].starts_with(".url") {
            let path = serde_json::Value::from(self.name);
            self.edit(
                it.span.start,
                it.span.end + 4,
                format!("new URL({path},import.meta.url).href"),
            );
        } else {
            self.fault = Some(BadFile::new(
                self.name,
                "of import.meta, only `import.meta.url` can be packed",
            ));
        }
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        if !self.functions.contains(&true)
            && let Expression::ImportExpression(import) = &it.argument
            && let Expression::StringLiteral(path) = &import.source
        {
            self.module
                .awaited
                .extend(resolve(self.files, self.name, &path.value));
        }
        walk::walk_await_expression(self, it);
    }
}
