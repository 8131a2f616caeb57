//! Writes the JavaScript that loads a WebAssembly module, for `scripts/web`.
//!
//! The `wasm-bindgen` program does the same, but takes minutes to build, and its version is not in our lock file.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name, options @ ..] = arguments.as_slice() else {
        bail!("usage: bind-module MODULE FOLDER NAME [--remove-name-section]");
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(false)
        .omit_default_module_path(true)
        .remove_name_section(options == ["--remove-name-section"])
        .generate(folder)
}
