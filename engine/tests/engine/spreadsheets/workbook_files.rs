//! Workbooks that are broken or too big, and small ones made in memory.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::workbooks::{ARMOURY, assert_finds, with};
use crate::support::{Play, has};

fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn ods(sheets: &str) -> Vec<u8> {
    let content = format!("<office:document-content>{sheets}</office:document-content>");
    zip(&[("META-INF/manifest.xml", ""), ("content.xml", &content)])
}

pub fn sheet(name: &str, rows: &str) -> String {
    format!("<table:table table:name=\"{name}\">{rows}</table:table>")
}

/// A row of an `.ods` file. Each cell is text, or else XML.
pub fn row(cells: &[&str]) -> String {
    let cell = |text: &&str| match text.starts_with('<') {
        true => text.to_string(),
        false => format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>"),
    };
    format!("<table:table-row>{}</table:table-row>", cells.iter().map(cell).collect::<String>())
}

/// An `.xlsx` file with one sheet, `items`. Each cell is text, or else XML.
pub fn xlsx(rows: &[&[&str]]) -> Vec<u8> {
    styled_xlsx(rows, "")
}

fn styled_xlsx(rows: &[&[&str]], styles: &str) -> Vec<u8> {
    let cell = |text: &&str| match text.starts_with('<') {
        true => text.to_string(),
        false => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row =
        |cells: &&[&str]| format!("<row>{}</row>", cells.iter().map(cell).collect::<String>());
    let rows: String = rows.iter().map(row).collect();
    let link = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            "<Relationships><Relationship Id='a' Type='{kind}' Target='{target}'/></Relationships>"
        )
    };
    let workbook = "<workbook><sheets><sheet name='items' r:id='a'/></sheets></workbook>";
    zip(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/a.xml")),
        ("xl/workbook.xml", workbook),
        ("xl/styles.xml", &format!("<styleSheet>{styles}</styleSheet>")),
        ("xl/worksheets/a.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

#[test]
fn a_file_that_cannot_be_opened_gets_its_cause_and_nothing_else() {
    let whole = ARMOURY[0].1;
    let mut flipped = whole.to_vec();
    flipped[whole.len() / 2] ^= 0xFF;
    for (bytes, cause) in [
        (&include_bytes!("../../fixtures/workbooks/password.xlsx")[..], "it has a password"),
        (include_bytes!("../../fixtures/workbooks/password.ods"), "it has a password"),
        (include_bytes!("../../fixtures/workbooks/old.xls"), "old .xls format"),
        (b"name,type\nclub,club", "it is not a workbook"),
        (b"", "only partly saved"),
        (&whole[..whole.len() - 30], "only partly saved"),
        (&flipped, "damaged"),
        (&zip(&[("a.txt", "")]), "damaged"),
        (&ods("<table:table table:name='items'>"), "damaged"),
    ] {
        let files = with("data/a.xlsx", bytes);
        files
            .write("data/newt.toml", "[monster.newt]\nhardiness = 3\nagility = 3\nweapon = 'pike'");
        assert_finds(&files, &[cause]);
    }
}

#[test]
fn a_percent_sign_that_is_only_printed_multiplies_nothing() {
    let styles = "<numFmts><numFmt numFmtId='164' formatCode='0&quot;%&quot;'/></numFmts>\
                  <cellXfs><xf numFmtId='164'/><xf numFmtId='9'/></cellXfs>";
    let cells = ["rope", "<c s='0'><v>70</v></c>", "<c s='1'><v>0.7</v></c>"];
    let files = with("data/a.xlsx", styled_xlsx(&[&["name", "data.a", "data.b"], &cells], styles));
    let shown = Play::of(files, 1).send("/lua world.rope.data.a .. '/' .. world.rope.data.b");
    has(&shown, "70/70%");
}

#[test]
fn a_cell_in_the_far_corner_is_just_a_stray_cell() {
    let corner = xlsx(&[&["name"], &["rope"], &["<c r='XFD1048576'><v>1</v></c>"]]);
    let gap = "<table:table-row table:number-rows-repeated='1048573'><table:table-cell \
               table:number-columns-repeated='16384'/></table:table-row>";
    let last = row(&["<table:table-cell table:number-columns-repeated='16383'/>", "1"]);
    let rows = row(&["name"]) + &row(&["rope"]) + gap + &last;
    for bytes in [corner, ods(&sheet("items", &rows))] {
        assert_finds(&with("data/a.xlsx", bytes), &["items!XFD1048576 csv-layout"]);
    }
}

#[test]
fn a_small_file_cannot_ask_for_great_memory() {
    let repeated = |rows: u64, columns: u64, text: &str| {
        let row = format!(
            "<table:table-row table:number-rows-repeated='{rows}'><table:table-cell \
             table:number-columns-repeated='{columns}'><text:p>{text}</text:p></table:table-cell></table:table-row>"
        );
        ods(&sheet("items", &row))
    };
    let diagonal: String = (1..1100)
        .map(|gap| {
            row(&[&format!("<table:table-cell table:number-columns-repeated='{gap}'/>"), "x"])
        })
        .collect();
    let long_format =
        format!("<numFmts><numFmt numFmtId='1' formatCode='{}'/></numFmts>", "0".repeat(100_000));
    let styles = format!("{long_format}<cellXfs>{}</cellXfs>", "<xf numFmtId='1'/>".repeat(2000));
    for (bytes, limit) in [
        (repeated(99_999_999_999, 99_999_999_999, "x"), "1,000,000 cells"),
        (repeated(1000, 100, &"x".repeat(1000)), "32 MB of text"),
        (repeated(100_001, 1, "x"), "100,000 rows"),
        (ods(&sheet("items", &diagonal)), "1,000,000 cells"),
        (ods(&sheet("a", "").repeat(201)), "200 sheets"),
        (styled_xlsx(&[], &styles), "128 MB"),
        (with_declared_size(zip(&[("a", "text")]), 200 << 20), "128 MB"),
        (with_declared_size(ods(&sheet("a", "")), 5), "damaged"),
    ] {
        assert_finds(&with("data/a.ods", bytes), &[limit]);
    }
}

/// Changes the unpacked size that an archive's directory gives for its last entry.
fn with_declared_size(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let entry = zip.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}
