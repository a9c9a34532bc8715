//! `varn completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Command, Failure, output};

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will load it
    shell: Shell,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    // Written straight to a closed pipe, the generator would panic.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Command::command(), "varn", &mut script);
    Ok(output::print(&String::from_utf8_lossy(&script))?)
}
