//! `varn map`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use varn_engine::map;

use crate::failure::Failure;
use crate::host::disk::Output;
use crate::host::target::Target;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// An adventure's folder, or a pack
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
    let files = Target::adventure(&args.path)?;
    let file = args.output.as_deref().filter(|&file| file != Path::new("-"));
    let format = match args.format {
        Some(format) => format,
        None => file.map_or(Ok(Format::Svg), format_of)?,
    };
    let drawn = if format == Format::Svg { map::svg(&files) } else { map::dot(&files) };
    let drawn = drawn.map_err(|report| Failure::from_report(&report))?;
    let Some(file) = file else {
        output::print(&drawn)?;
        if format == Format::Svg && io::stdout().is_terminal() {
            output::eprint("To see it, add `-o map.svg` and open that file in a browser.\n");
        }
        return Ok(());
    };
    MAP.write_and_announce(file, &drawn)
}

const MAP: Output = Output { name: "a map that Varn drew", is_own: is_map };

/// Whether Varn drew this map. One that was edited in a drawing program does not count, since that rewrites its
/// start.
fn is_map(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let is_svg = text.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" width=""#)
        && text.contains(".room:target .box{");
    let settings = ["  labelloc=t;", "  node [shape=box];", "  edge [fontsize=10];"];
    is_svg || text.starts_with("digraph {") && text.lines().skip(2).take(3).eq(settings)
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
