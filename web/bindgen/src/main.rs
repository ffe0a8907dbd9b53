//! Writes the JavaScript glue, the types and the final module for a WebAssembly file.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [module, folder, name] = &arguments[..] else {
        return Err("usage: inarow-bindgen MODULE FOLDER NAME".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .reset_state_function(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
