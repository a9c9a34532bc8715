//! `varn table`.

use std::path::PathBuf;

use varn_engine::Table;

use crate::failure::Failure;
use crate::host::target::Target;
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
    output::complain(&Screen::stderr().diagnostics(&table.warnings));
    Ok(output::print(&match args.format {
        Format::Human => format!("{}\n{LEGEND}", lined_up(&table)),
        // Without a mark, Excel reads UTF-8 as Windows-1252.
        Format::Csv if !table.csv.is_ascii() => format!("\u{FEFF}{}", table.csv),
        Format::Csv => table.csv,
    })?)
}

fn lined_up(table: &Table) -> String {
    let headings: Vec<String> = table.headings.iter().map(|&heading| heading.into()).collect();
    let width = textwrap::core::display_width;
    let widest = |column: usize| {
        table.rows.iter().chain([&headings]).map(|row| width(&row[column])).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..headings.len()).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, most)| {
            cell.replace(['\n', '\t'], " ") + &" ".repeat(most + 2 - width(cell))
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    let head = Screen::stdout().paint(anstyle::Style::new().bold(), &line(&headings));
    [head].into_iter().chain(table.rows.iter().map(line)).map(|line| line + "\n").collect()
}
