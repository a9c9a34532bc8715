//! Writes sheets as a bare workbook, with their values where they were and nothing else.

use std::io;

use html_escape::{encode_double_quoted_attribute, encode_text};

use crate::source::archive;
use crate::source::sheet::{CellAddress, Content, Sheet};

const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const TYPES: &str = "application/vnd.openxmlformats";

/// It is in Excel's format whatever the original's, since a workbook is read by its contents and not its name.
pub fn only_sheets(sheets: &[&Sheet]) -> io::Result<Vec<u8>> {
    let each = |write: &dyn Fn(usize, &Sheet) -> String| -> String {
        (1..).zip(sheets).map(|(number, sheet)| write(number, sheet)).collect()
    };
    let relations = |list: String| {
        format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{list}</Relationships>"#)
    };
    let names = each(&|number, sheet| {
        let name = encode_double_quoted_attribute(&sheet.name);
        format!(r#"<sheet name="{name}" sheetId="{number}" r:id="s{number}"/>"#)
    });
    let links = each(&|number, _| {
        format!(
            r#"<Relationship Id="s{number}" Type="{RELATIONS}/worksheet" Target="worksheets/sheet{number}.xml"/>"#
        )
    });
    let types = format!(
        r#"<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" ContentType="{TYPES}-package.relationships+xml"/><Default Extension="xml" ContentType="{TYPES}-officedocument.spreadsheetml.worksheet+xml"/><Override PartName="/xl/workbook.xml" ContentType="{TYPES}-officedocument.spreadsheetml.sheet.main+xml"/></Types>"#
    );
    let mut parts = vec![
        ("[Content_Types].xml".into(), types),
        (
            "_rels/.rels".into(),
            relations(format!(
                r#"<Relationship Id="book" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>"#
            )),
        ),
        (
            "xl/workbook.xml".into(),
            format!(
                r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>{names}</sheets></workbook>"#
            ),
        ),
        ("xl/_rels/workbook.xml.rels".into(), relations(links)),
    ];
    parts.extend(
        (1..)
            .zip(sheets)
            .map(|(number, sheet)| (format!("xl/worksheets/sheet{number}.xml"), worksheet(sheet))),
    );
    archive::write(
        parts.iter().map(|(path, xml): &(String, String)| (path.as_str(), xml.as_bytes())),
    )
}

fn worksheet(sheet: &Sheet) -> String {
    let name = |row: usize, column: usize| {
        let [row, column] =
            [sheet.row_numbers[row], sheet.column_numbers[column]].map(|it| it as usize + 1);
        CellAddress { sheet, row, column }.cell()
    };
    let (mut rows, mut merges) = (String::new(), String::new());
    for (row, cells) in sheet.rows.iter().enumerate() {
        rows += &format!(r#"<row r="{}">"#, sheet.row_numbers[row] + 1);
        for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            let at = name(row, column);
            rows += &match cell.content == Content::Number && cell.text.parse::<f64>().is_ok() {
                true => format!(r#"<c r="{at}"><v>{}</v></c>"#, cell.text),
                false => format!(
                    r#"<c r="{at}" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>"#,
                    encode_text(&cell.text)
                ),
            };
            let is_joined = |cells: &&Vec<_>| {
                cells.get(column).is_some_and(|it: &crate::source::Cell| it.is_merged_upwards)
            };
            let below = sheet.rows[row + 1..].iter().take_while(is_joined).count();
            if !cell.is_merged_upwards && below + cell.merged_columns as usize > 0 {
                let last = name(row + below, column + cell.merged_columns as usize);
                merges += &format!(r#"<mergeCell ref="{at}:{last}"/>"#);
            }
        }
        rows += "</row>";
    }
    let merges =
        if merges.is_empty() { merges } else { format!("<mergeCells>{merges}</mergeCells>") };
    format!(r#"<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData>{merges}</worksheet>"#)
}
