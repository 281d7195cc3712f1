//! Joins `main.js` and all that it imports into one file. Sent as some fifty small ones, the first
//! board would cost half as much again, and a round trip for each level of imports.
//!
//! The other scripts stay apart and load when asked for. They take a joined module's names from
//! `main.js`, so that there is one copy of its state. For any other form of import, a small file in
//! that module's place passes its exports on.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{
    files::{BadFile, Files},
    module::{Binding, DEFAULT, Module, NAMESPACE},
    script::{NamedImport, Script, edited, minify, named_imports},
};

const ENTRY: &str = "main.js";

/// Has Chromium compile the whole file on another thread as it arrives, not piecemeal as it runs.
const COMPILE_HINT: &str = "//# allFunctionsCalledOnLoad";

type Scripts = BTreeMap<String, Script>;

/// The packed scripts, in place of those in `files` with these `names`.
pub(super) fn pack(files: &Files, names: &[String]) -> Result<Files, BadFile> {
    let read = |name: &String| Ok((name.clone(), Script::read(files, name)?));
    let scripts = names
        .iter()
        .map(read)
        .collect::<Result<Scripts, BadFile>>()?;
    let order = running_order(&scripts, ENTRY);
    let modules = order
        .iter()
        .map(|&name| Ok((name, Module::read(files, name, &scripts[name].source)?)));
    let bundle = Bundle(modules.collect::<Result<_, BadFile>>()?);

    let mut packed = Files::new();
    let mut exports = Exports::default();
    let mut wanted = Vec::new();
    for (name, script) in &scripts {
        wanted.extend(script.late_imports.iter().map(Option::as_deref));
        if order.contains(&name.as_str()) {
            continue;
        }
        let mut direct = named_imports(files, name, &script.source)?;
        direct.retain(|import| order.contains(&import.file.as_str()));
        let mut others = Vec::from_iter(script.imports.iter().map(String::as_str));
        let mut edits = Vec::new();
        for import in &direct {
            if let Some(at) = others.iter().position(|file| *file == import.file) {
                others.remove(at);
            }
            edits.push((import.span, bundle.redirect(name, import, &mut exports)?));
        }
        wanted.extend(others.into_iter().map(Some));
        let text = minify(name, &edited(&script.source, edits))?;
        packed.insert(name.clone(), text.into());
    }
    for &name in &order {
        if name != ENTRY && (wanted.contains(&Some(name)) || wanted.contains(&None)) {
            let pass_on = |(export, variable)| format!("{} as {export}", exports.alias(variable));
            let names = Vec::from_iter(bundle.exports(name).into_iter().map(pass_on)).join(",");
            let text = format!("export{{{names}}}from{}", entry_from(name));
            packed.insert(name.to_owned(), text.into());
        }
    }
    if !order.is_empty() {
        let own = bundle.exports(ENTRY).into_iter();
        let own = own.map(|(export, variable)| format!("{variable} as {export}"));
        let shared = exports.0.iter().enumerate();
        let shared = shared.map(|(at, variable)| format!("{variable} as ${at}"));
        let exports = Vec::from_iter(own.chain(shared));
        let text = format!("{}export{{{}}}", bundle.text(&scripts)?, exports.join(","));
        let text = format!("{COMPILE_HINT}\n{}", minify(ENTRY, &text)?);
        packed.insert(ENTRY.to_owned(), text.into());
    }
    Ok(packed)
}

/// The variables that `main.js` exports for late scripts, each as `$` and its place here.
#[derive(Default)]
struct Exports(Vec<String>);

impl Exports {
    fn alias(&mut self, variable: String) -> String {
        let known = self.0.iter().position(|each| *each == variable);
        let at = known.unwrap_or_else(|| {
            self.0.push(variable);
            self.0.len() - 1
        });
        format!("${at}")
    }
}

/// The path of `main.js` as `file` has to write it.
fn entry_from(file: &str) -> String {
    format!("\"./{}{ENTRY}\"", "../".repeat(file.matches('/').count()))
}

/// A script and all that it imports, each after its own imports.
fn running_order<'a>(scripts: &'a Scripts, first: &str) -> Vec<&'a str> {
    fn visit<'a>(scripts: &'a Scripts, name: &str, seen: &mut BTreeSet<&'a str>) -> Vec<&'a str> {
        let found = scripts.get_key_value(name);
        let Some((name, script)) = found.filter(|(name, _)| seen.insert(name.as_str())) else {
            return Vec::new();
        };
        let before = script
            .imports
            .iter()
            .flat_map(|file| visit(scripts, file, seen));
        before.chain([name.as_str()]).collect()
    }
    visit(scripts, first, &mut BTreeSet::new())
}

/// The joined modules, in the order in which they run.
struct Bundle<'a>(Vec<(&'a str, Module)>);

impl Bundle<'_> {
    fn text(&self, scripts: &Scripts) -> Result<String, BadFile> {
        let mut text = self.namespaces();
        for (name, module) in &self.0 {
            let mut edits = module.edits.clone();
            for (span, local) in &module.names {
                let variable = self.variable(name, &Binding::Own(local.clone()), &mut Vec::new());
                edits.push((*span, variable.ok_or_else(|| unexported(name, local))?));
            }
            let body = edited(&scripts[*name].source, edits);
            // A late script runs only once `main.js` has, so nothing in that file may wait for one.
            if *name == ENTRY && module.exported.is_empty() {
                text += &format!("(async()=>{{{body}\n}})();");
                continue;
            }
            let mut awaited = module
                .awaited
                .iter()
                .flat_map(|file| running_order(scripts, file));
            if let Some(joined) = awaited.find(|file| self.find(file).is_some()) {
                let cause =
                    format!("its top-level `await import()` needs {joined}, and would never end");
                return Err(BadFile::new(name, cause));
            }
            text += &format!("{body}\n;");
        }
        Ok(text)
    }

    /// A late script's import of a joined module, rewritten to cost no request.
    fn redirect(
        &self,
        script: &str,
        NamedImport { file, names, .. }: &NamedImport,
        exports: &mut Exports,
    ) -> Result<String, BadFile> {
        let mut taken = Vec::new();
        for (export, local) in names {
            let binding = Binding::Export(file.clone(), export.clone());
            let variable = self.variable(file, &binding, &mut Vec::new());
            let variable = variable.ok_or_else(|| unexported(script, local))?;
            taken.push(format!("{} as {local}", exports.alias(variable)));
        }
        Ok(format!(
            "import{{{}}}from{};",
            taken.join(","),
            entry_from(script)
        ))
    }

    /// Declares the objects that `import * as` gives.
    fn namespaces(&self) -> String {
        let bindings = self
            .0
            .iter()
            .flat_map(|(_, it)| it.imported.values().chain(it.exported.values()));
        let files = bindings.filter_map(|binding| match binding {
            Binding::Namespace(file) => Some((self.find(file)?.0, file)),
            _ => None,
        });
        let declare = |(index, file): (usize, &String)| {
            let getter = |(export, variable)| format!("get {export}(){{return {variable}}},");
            let getters: String = self.exports(file).into_iter().map(getter).collect();
            format!(
                "const {}=Object.freeze({{__proto__:null,{getters}}});",
                unique(NAMESPACE, index)
            )
        };
        BTreeMap::from_iter(files)
            .into_iter()
            .map(declare)
            .collect()
    }

    /// Each export of a file as it is written in code, with the variable that holds it.
    fn exports(&self, file: &str) -> Vec<(String, String)> {
        let names = self.0.iter().flat_map(|(_, module)| module.exported.keys());
        let found = BTreeSet::from_iter(names).into_iter().filter_map(|name| {
            let export = Binding::Export(file.to_owned(), name.clone());
            let written = if oxc_syntax::identifier::is_identifier_name(name) {
                name.clone()
            } else {
                Value::from(name.as_str()).to_string()
            };
            Some((written, self.variable(file, &export, &mut Vec::new())?))
        });
        found.collect()
    }

    /// Follows imports and exports to the variable that a binding in `file` comes to.
    fn variable(
        &self,
        file: &str,
        binding: &Binding,
        seen: &mut Vec<(usize, String)>,
    ) -> Option<String> {
        match binding {
            Binding::Namespace(file) => Some(unique(NAMESPACE, self.find(file)?.0)),
            Binding::Own(name) => {
                let (index, module) = self.find(file)?;
                match module.imported.get(name) {
                    Some(binding) => self.variable(file, binding, seen),
                    None => Some(unique(name, index)),
                }
            }
            Binding::Export(file, name) => {
                let (index, module) = self.find(file)?;
                if seen.contains(&(index, name.clone())) {
                    return None;
                }
                seen.push((index, name.clone()));
                match module.exported.get(name) {
                    Some(binding) => self.variable(file, binding, seen),
                    None if name == DEFAULT => None,
                    None => module.stars.iter().find_map(|star| {
                        self.variable(file, &Binding::Export(star.clone(), name.clone()), seen)
                    }),
                }
            }
        }
    }

    fn find(&self, file: &str) -> Option<(usize, &Module)> {
        let index = self.0.iter().position(|(name, _)| *name == file)?;
        Some((index, &self.0[index].1))
    }
}

fn unexported(file: &str, name: &str) -> BadFile {
    BadFile::new(
        file,
        format!("`{name}` is imported, and nothing exports it"),
    )
}

/// Keeps one module's top-level name apart from all others, until the minifier shortens it.
fn unique(name: &str, module: usize) -> String {
    format!("{name}$module{module}")
}
