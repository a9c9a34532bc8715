//! `varn map`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use varn_engine::map;

use crate::Failure;
use crate::folder::{Folder, write_atomically};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The adventure's folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// What to write [default: dot if FILE ends in .dot or .gv, else svg]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file, and not to stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A picture laid out by compass direction, which any browser shows
    Svg,
    /// Text for Graphviz
    Dot,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let folder = Folder::open(&args.path)?;
    let file = args.output.as_deref().filter(|&file| file != Path::new("-"));
    let format = match args.format {
        Some(format) => format,
        None => file.map_or(Ok(Format::Svg), format_of)?,
    };
    let drawn = if format == Format::Svg { map::svg(&folder) } else { map::dot(&folder) };
    let drawn = drawn.map_err(|report| crate::check::refusal(&report))?;
    let Some(file) = file else {
        output::print(&drawn)?;
        if format == Format::Svg && io::stdout().is_terminal() {
            output::complain("To see it, add `-o map.svg` and open that file in a browser.\n");
        }
        return Ok(());
    };
    let shown = file.display();
    if file.is_dir() {
        return Err(Failure::Usage(format!("{shown} is a folder; name a file, such as map.svg")));
    }
    // A device, a pipe or a symlink is written through, where a rename would replace it.
    let written = match file.symlink_metadata().is_ok_and(|about| !about.is_file()) {
        true => std::fs::write(file, &drawn),
        false => write_atomically(&std::path::absolute(file)?, drawn.as_bytes()),
    };
    written.map_err(|error| Failure::Other(format!("{shown} could not be written: {error}")))?;
    output::complain(&format!("Wrote {shown}.\n"));
    Ok(())
}

/// Any other ending is refused, since SVG under such a name as map.png would not open.
fn format_of(file: &Path) -> Result<Format, Failure> {
    match file.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        None | Some("svg") => Ok(Format::Svg),
        Some("dot" | "gv") => Ok(Format::Dot),
        Some(_) => Err(Failure::Usage(format!(
            "{} names no format that `varn map` writes; end it in .svg or .dot, or give --format",
            file.display()
        ))),
    }
}
