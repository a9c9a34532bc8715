//! `varn table`.

use std::path::PathBuf;

use varn_engine::Table;

use crate::failure::Failure;
use crate::host::target::Target;
use crate::output::columns::{self, Align};
use crate::output::{self, Screen};

#[derive(clap::Args)]
pub struct Args {
    /// Which records to show
    #[arg(value_enum)]
    records: Records,
    /// An adventure's folder, a pack, or one TOML or CSV table
    #[arg(default_value = ".")]
    path: PathBuf,
    /// How to show them
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Records {
    Weapons,
    Monsters,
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
    let table = match args.records {
        Records::Weapons => target.project().weapons(),
        Records::Monsters => target.project().monsters(),
    };
    let table = table.map_err(|report| Failure::from_report(&report))?;
    output::eprint(&Screen::stderr().diagnostics(&table.warnings));
    Ok(output::print(&match args.format {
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
