//! A matrix as a heat map for a terminal.

use textwrap::core::display_width;
use varn_engine::sim::study::{Cell, Matrix, Rows};

use super::study::{shade, table_lines};
use super::{Screen, printable};

/// The width to fill when the output is no terminal.
const PIPE_COLUMNS: usize = 120;

/// With percentages if they fit, and otherwise with shades alone, under the weapons' numbers.
pub fn heat_map(matrix: &Matrix) -> String {
    let width = Screen::stdout().width().unwrap_or(PIPE_COLUMNS);
    let margin = format!("Each is within {:.0} points, 95 times in 100.", 100.0 * matrix.margin());
    let full = table_lines(&with_percentages(matrix));
    if full.iter().all(|line| display_width(line) <= width) {
        return format!("  Wins. {margin}\n\n{}\n\n", full.join("\n"));
    }
    let names: Vec<String> = matrix.monsters.iter().map(|name| printable(name)).collect();
    let indent = names.iter().map(|name| display_width(name)).max().unwrap_or(0);
    let spare = width.saturating_sub(indent + 4).max(10);
    let cell_width = if 2 * matrix.weapons.len() <= spare { 2 } else { 1 };
    let mut text = format!(
        "  Wins: · under 20%, ░ 20%, ▒ 40%, ▓ 60%, █ 80% and over.\n  {margin}\n  The weapons go across, numbered as in the table below.\n"
    );
    let weapons: Vec<usize> = (0..matrix.weapons.len()).collect();
    for part in weapons.chunks(spare / cell_width) {
        let ruler = part.chunks(5).map(|five| format!("{:<1$}", five[0] + 1, 5 * cell_width));
        text += format!("\n  {:indent$}  {}", "", ruler.collect::<String>()).trim_end();
        text += "\n";
        for (name, cells) in names.iter().zip(&matrix.cells) {
            let shaded = |&weapon: &usize| {
                shade(cells[weapon].win_rate).to_string().replace(' ', "·").repeat(cell_width)
            };
            let padding = " ".repeat(indent - display_width(name));
            text +=
                &format!("  {name}{padding}  {}\n", part.iter().map(shaded).collect::<String>());
        }
    }
    text + "\n"
}

fn with_percentages(matrix: &Matrix) -> Rows {
    let heading =
        std::iter::once(String::new()).chain(matrix.weapons.iter().map(|name| printable(name)));
    let cell = |cell: &Cell| format!("{:.0}% {1}{1}", 100.0 * cell.win_rate, shade(cell.win_rate));
    let rows = matrix.monsters.iter().zip(&matrix.cells).map(|(monster, cells)| {
        std::iter::once(printable(monster)).chain(cells.iter().map(cell)).collect()
    });
    std::iter::once(heading.collect()).chain(rows).collect()
}
