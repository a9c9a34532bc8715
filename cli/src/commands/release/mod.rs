//! `varn release`.

mod archive;
mod contents;
mod ifiction;
mod page;
mod style;

use std::path::PathBuf;

use varn_engine::text::counted;

use crate::failure::Failure;
use crate::host::disk::{Output, has_extension};
use crate::host::target::Target;
use crate::output::{self, printable};
use contents::Contents;

const PAGE: Output = Output { name: "a page that Varn released", is_own: page::is_own };
const ARCHIVE: Output = Output { name: "a zip that Varn released", is_own: archive::is_own };

#[derive(clap::Args)]
pub struct Args {
    /// An adventure's folder, or a pack
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The file to write: a page such as cave.html, or cave.zip for itch.io and IFComp
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Where the zip's index.html will be, which previews of links need in order to show the cover
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    url: Option<String>,
}

fn address(typed: &str) -> Result<String, &'static str> {
    if !typed.starts_with("https://") && !typed.starts_with("http://") {
        return Err("start it with https://");
    }
    Ok(format!("{}/", typed.trim_end_matches("index.html").trim_end_matches('/')))
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let shown = output::display_path(&args.output);
    let is_zip = has_extension(&args.output, &["zip"]);
    if !is_zip && !has_extension(&args.output, &["html", "htm"]) {
        return Err(Failure::Usage(format!("{shown} must end in .html or .zip")));
    }
    if !is_zip && args.url.is_some() {
        return Err(Failure::Usage("--url is for a .zip, in which the cover is a file".into()));
    }
    let kind = if is_zip { ARCHIVE } else { PAGE };
    let files = Target::adventure(&args.path)?;
    kind.check(&args.output)?;
    let contents = Contents::gather(&files)?;
    let bytes = match is_zip {
        true => archive::write(&contents, args.url.as_deref().unwrap_or_default())?,
        false => page::write(&contents, contents.cover().map(|it| it.data_url()))?.into_bytes(),
    };
    kind.write(&args.output, &bytes)?;
    output::eprint(
        &contents
            .cautions
            .iter()
            .map(|it| format!("note: {}\n", printable(it)))
            .collect::<String>(),
    );

    let mut text = format!(
        "Released {} as {shown} ({}). It holds:\n\n",
        printable(&contents.about.title),
        size(bytes.len())
    );
    for (path, bytes) in &contents.listing {
        text += &format!("  {:>8}  {}\n", size(*bytes), printable(path));
    }
    if contents.left_out > 0 {
        text += &format!(
            "\nPlay does not need the other {}.\n",
            counted(contents.left_out, "file").trim_start_matches("1 ")
        );
    }
    text += match is_zip {
        true => {
            "Upload it as it is. Beside index.html are an iFiction record, a pack and any cover.\n"
        }
        false => "Open it in a browser. It needs no other file, and no network.\n",
    };
    Ok(output::print(&text)?)
}

fn size(bytes: usize) -> String {
    match bytes {
        ..1_000_000 => format!("{} KB", bytes.div_ceil(1000)),
        _ => format!("{:.2} MB", bytes as f64 / 1e6),
    }
}
