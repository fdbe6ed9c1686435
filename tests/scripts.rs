//! Lists every script test in the repository under its own name, and runs each through the real binary.

use std::process::{Command, ExitCode, Output};

use libtest_mimic::{Arguments, Failed, Trial};

fn sandlot_test(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandlot"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.arg("test").args(arguments).output().expect("the binary starts")
}

fn verdict(output: &Output) -> Result<(), Failed> {
    let said = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if output.status.success() { Ok(()) } else { Err(said.concat().into()) }
}

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for folder in ["scripts", "tests/scripts"] {
        let listing = sandlot_test(&[folder, "--list"]);
        for label in String::from_utf8_lossy(&listing.stdout).lines() {
            let Some((file, name)) = label.split_once("::") else { continue };
            let (file, name) = (file.to_owned(), name.to_owned());
            trials.push(Trial::test(label, move || verdict(&sandlot_test(&[&file, "--exact", "--filter", &name]))));
        }
        trials.push(Trial::test(format!("{folder}::every_script_compiles"), move || verdict(&listing)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
