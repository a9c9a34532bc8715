//! `varn table`.

use std::path::PathBuf;

use varn_engine::Table;

use crate::failure::Failure;
use crate::host::target::Target;
use crate::output::columns::{self, Align};
use crate::output::{self, Screen};

#[derive(clap::Args)]
pub struct Args {
    /// Which records to show: weapons, monsters, items, or a kind that the adventure declares
    records: String,
    /// An adventure's folder, a pack, or one TOML file, CSV file or workbook
    #[arg(default_value = ".")]
    path: PathBuf,
    /// How to show them
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// The fields that matter in a fight, lined up
    #[default]
    Human,
    /// Every field, for a spreadsheet
    Csv,
}

const LEGEND: &str = "close, optimal and far give each band's distances, then the average damage of a hit before armour, then its change to the odds.\n";

pub fn run(args: &Args) -> Result<(), Failure> {
    let target = Target::adventure_or_table(&args.path)?;
    let table =
        target.project().records(&args.records).map_err(
            |report| match &report.diagnostics[..] {
                [only] if only.message().starts_with("there is no table") => {
                    Failure::Usage(only.in_words())
                }
                _ => Failure::from_report(&report),
            },
        )?;
    output::eprint(&Screen::stderr().diagnostics(&table.warnings));
    Ok(output::print(&match args.format {
        Format::Human if !table.headings.contains(&"optimal") => format_table(&table),
        Format::Human => format!("{}\n{LEGEND}", format_table(&table)),
        // Without a mark, Excel reads UTF-8 as Windows-1252.
        Format::Csv if !table.csv.is_ascii() => format!("\u{FEFF}{}", table.csv),
        Format::Csv => table.csv,
    })?)
}

fn format_table(table: &Table) -> String {
    let mut rows = vec![table.headings.iter().map(|&heading| heading.into()).collect()];
    rows.extend(table.rows.iter().cloned());
    let mut lines = columns::lay_out(&rows, |_| Align::Left);
    lines[0] = Screen::stdout().paint(anstyle::Style::new().bold(), &lines[0]);
    lines.iter().map(|line| line.replace(['\n', '\t'], " ") + "\n").collect()
}
