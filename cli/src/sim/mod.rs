//! `varn sim`.

use crate::Failure;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<(), Failure> {
    Err(Failure::Other("`varn sim` is not built yet".into()))
}
