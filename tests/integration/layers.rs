//! In one crate the compiler does not check the direction of imports, so this does.
//!
//! Every path in the source counts, in a `use`, an expression or a macro. It is followed through
//! re-exports to the file that defines it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A module may import only those before it.
const LAYERS: [&str; 19] = [
    "stderr",
    "signals",
    "words",
    "engine",
    "format",
    "presets",
    "analysis",
    "picture",
    "history",
    "places",
    "search",
    "collection",
    "clips",
    "session",
    "jobs",
    "worker",
    "plugins",
    "app",
    "cli",
];

type ModulePath = Vec<String>;
/// Each file, with the files that it imports.
type Graph = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

#[derive(Default)]
struct File {
    paths: Vec<ModulePath>,
    /// By name, where the items that it brings in with `use` come from.
    uses: BTreeMap<String, ModulePath>,
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

/// The paths of the tree that starts `tokens`, such as `a::{b, c::d}`.
fn paths_in(tokens: &[TokenTree]) -> Vec<ModulePath> {
    match tokens {
        [TokenTree::Ident(name), colon, _, rest @ ..] if is(Some(colon), ":") && is(tokens.get(2), ":") => {
            paths_in(rest).into_iter().map(|rest| [vec![name.to_string()], rest].concat()).collect()
        }
        [TokenTree::Ident(name), ..] if name != "self" => vec![vec![name.to_string()]],
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
            let inner: Vec<_> = group.stream().into_iter().collect();
            inner.split(|token| is(Some(token), ",")).filter(|part| !part.is_empty()).flat_map(paths_in).collect()
        }
        _ => vec![vec![]],
    }
}

fn scan(stream: TokenStream, module: &[String], modules: &BTreeSet<ModulePath>, file: &mut File) {
    let tokens: Vec<_> = stream.into_iter().collect();
    let before = |index: usize, back: usize| index.checked_sub(back).map(|index| &tokens[index]);
    for (index, token) in tokens.iter().enumerate() {
        let continues_path = is(before(index, 1), ":") && is(before(index, 2), ":");
        match token {
            TokenTree::Group(group)
                if is(before(index, 2), "mod") || is(before(index, 3), "mod") && is(before(index, 2), "$") =>
            {
                let name = tokens[index - 1].to_string();
                if name != "tests" {
                    scan(group.stream(), &[module, &[name]].concat(), modules, file);
                }
            }
            // `pub(in path)` imports nothing.
            TokenTree::Group(_) if is(before(index, 1), "pub") => {}
            TokenTree::Group(group) if !continues_path => scan(group.stream(), module, modules, file),
            TokenTree::Ident(_) if !continues_path => {
                for path in paths_in(&tokens[index..]).into_iter().filter(|_| is(tokens.get(index + 2), ":")) {
                    let supers = path.iter().take_while(|name| *name == "super").count();
                    let absolute = match path.first().map(String::as_str) {
                        Some("crate") => path[1..].to_vec(),
                        Some("self") => [module, &path[1..]].concat(),
                        Some("super") => [&module[..module.len() - supers], &path[supers..]].concat(),
                        _ if path.len() > 1 && modules.contains(&[module, &path[..1]].concat()) => {
                            [module, &path].concat()
                        }
                        _ => continue,
                    };
                    if let Some(name) = absolute.last().filter(|_| is(before(index, 1), "use")) {
                        file.uses.insert(name.clone(), absolute.clone());
                    }
                    file.paths.push(absolute);
                }
            }
            _ => {}
        }
    }
}

fn defining_file(path: &[String], files: &BTreeMap<ModulePath, File>) -> ModulePath {
    let length = (0..=path.len()).rfind(|&length| files.contains_key(&path[..length])).unwrap();
    match path.get(length).and_then(|name| files[&path[..length]].uses.get(name)) {
        Some(source) if source != path => defining_file(&[source, &path[length + 1..]].concat(), files),
        _ => path[..length].to_vec(),
    }
}

fn graph(sources: &BTreeMap<ModulePath, String>) -> Graph {
    let modules = sources.keys().cloned().collect();
    let mut files: BTreeMap<ModulePath, File> = BTreeMap::new();
    for (module, text) in sources {
        scan(text.parse().unwrap(), module, &modules, files.entry(module.clone()).or_default());
    }
    let imports = |module: &ModulePath| {
        let paths = files[module].paths.iter();
        paths.map(|path| defining_file(path, &files)).filter(|file| file != module).collect()
    };
    files.keys().map(|module| (module.clone(), imports(module))).collect()
}

fn upward_imports(graph: &Graph) -> Vec<String> {
    let height = |file: &ModulePath| {
        let height = |layer: &String| LAYERS.iter().position(|known| known == layer).expect(layer);
        file.first().map_or(LAYERS.len(), height)
    };
    let imports = graph.iter().flat_map(|(file, imports)| imports.iter().map(move |import| (file, import)));
    (imports.filter(|(file, import)| height(import) > height(file)))
        .map(|(file, import)| format!("{} imports {}", file.join("/"), import.join("/")))
        .collect()
}

fn files_in_circles(graph: &Graph) -> Vec<String> {
    let reaches_itself = |file: &&ModulePath| {
        let (mut seen, mut pending) = (BTreeSet::new(), Vec::from_iter(&graph[*file]));
        while let Some(next) = pending.pop() {
            pending.extend(graph[next].iter().filter(|_| !seen.contains(next)));
            seen.insert(next);
        }
        seen.contains(file)
    };
    graph.keys().filter(reaches_itself).map(|file| file.join("/")).collect()
}

fn module_of(file: &str) -> ModulePath {
    let names = file.trim_end_matches(".rs").split(['/', '\\']);
    names.filter(|name| !["mod", "lib"].contains(name)).map(String::from).collect()
}

fn sources() -> BTreeMap<ModulePath, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut sources, mut pending) = (BTreeMap::new(), vec![root.clone()]);
    while let Some(path) = pending.pop() {
        let module = module_of(path.strip_prefix(&root).unwrap().to_str().unwrap());
        if module.iter().any(|name| name == "tests") || module == ["testing"] || module == ["main"] {
        } else if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            sources.insert(module, std::fs::read_to_string(&path).unwrap());
        }
    }
    sources
}

#[test]
fn playing_and_editing_use_only_what_a_host_game_has() {
    let sources = sources();
    let within =
        |folder: &'static str| sources.iter().filter(move |(module, _)| module.starts_with(&module_of(folder)));
    let methods = |visibility: &'static str| -> BTreeSet<&str> {
        let declarations = within("plugins").flat_map(|(_, text)| text.split(visibility).skip(1));
        declarations.filter_map(|rest| rest.split(['(', '<']).next()).collect()
    };
    let private = &methods("    pub(crate) fn ") - &methods("    pub fn ");
    assert!(private.contains("has_crashed"));
    for (module, text) in within("app/play").chain(within("app/edit")).chain(within("app/input")) {
        let mut file = File::default();
        scan(text.parse().unwrap(), module, &BTreeSet::new(), &mut file);
        for path in file.paths {
            let is_inner_file = path.len() > 1 && path[0] == "plugins" && sources.contains_key(&path[..2]);
            assert!(!is_inner_file && !["session", "history"].contains(&&*path[0]), "{module:?} imports {path:?}");
        }
        for owner in ["board", "life", "camera", "clock", "editor"] {
            let calls: Vec<_> = private.iter().filter(|name| text.contains(&format!("{owner}.{name}("))).collect();
            assert!(calls.is_empty(), "{module:?} calls {calls:?}");
        }
    }
}

#[test]
fn imports_point_down_the_layers_and_never_in_a_circle() {
    let graph = graph(&sources());
    assert!(graph[&module_of("cli/run")].contains(&module_of("engine/pattern")));
    assert_eq!(upward_imports(&graph), [""; 0]);
    assert_eq!(files_in_circles(&graph), [""; 0]);
}

#[test]
fn every_way_of_naming_another_file_is_seen() {
    for upward in [
        "use crate::cli::Options;",
        "use crate::{engine::Rect, cli::{self}};",
        "use super::super::cli::*;",
        "fn f() { println!(\"{}\", crate::cli::NAME) }",
        "struct S { options: crate::Options }",
        "mod inner { use super::super::super::cli::Options; }",
    ] {
        let sources = [
            ("lib.rs", "pub use cli::Options;"),
            ("engine.rs", ""),
            ("cli.rs", "fn main() { crate::app::run() }"),
            ("app/mod.rs", "pub use self::launch::run;"),
            ("app/launch.rs", upward),
        ];
        let graph = graph(&sources.map(|(file, text)| (module_of(file), text.into())).into());
        assert_eq!(upward_imports(&graph), ["app/launch imports cli"], "{upward}");
        assert_eq!(files_in_circles(&graph), ["app/launch", "cli"], "{upward}");
    }
}
