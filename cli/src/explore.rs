//! `varn explore`.

use crate::Failure;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<(), Failure> {
    Err(Failure::Other("`varn explore` is not built yet".into()))
}
