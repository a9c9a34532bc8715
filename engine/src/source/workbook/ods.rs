//! LibreOffice's format, read as a stream of XML.
//!
//! calamine's reader of it does not tell 70% from 0.7, drops merges, and expands repeated cells
//! into gigabytes before its caller can count them.

use std::collections::BTreeSet;
use std::io::Read;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Result, StoredSheet, StoredValue, Totals, WorkbookError, damaged};
use crate::limits;
use crate::source::Content;
use crate::source::archive::Archive;

const MANIFEST: &str = "META-INF/manifest.xml";

type Xml<'a> = Reader<&'a [u8]>;

pub fn is_open_document(zip: &Archive<'_>) -> bool {
    zip.index_for_name(MANIFEST).is_some()
}

pub fn read(mut zip: Archive<'_>, totals: &mut Totals) -> Result<Vec<StoredSheet>> {
    if entry_text(&mut zip, MANIFEST)?.contains("encryption-data") {
        return Err(WorkbookError::Password);
    }
    let content = entry_text(&mut zip, "content.xml")?;
    let mut xml = Reader::from_str(&content);
    xml.config_mut().expand_empty_elements = true;
    let mut sheets = Vec::new();
    let mut style = None;
    let mut hidden_styles = BTreeSet::new();
    while let Some(tag) = next_tag(&mut xml, "office:document-content")? {
        match tag.name().as_ref() {
            "style:style" => style = attribute(&tag, "style:name")?,
            "style:table-properties"
                if attribute(&tag, "table:display")?.as_deref() == Some("false") =>
            {
                hidden_styles.insert(style.take());
            }
            // A name such as `'file:///b.ods'#items` marks a copy that is kept for formulas which
            // refer to another file.
            "table:table" => match attribute(&tag, "table:name")? {
                Some(name) if !name.contains("'#") => {
                    totals.add_sheet()?;
                    let is_hidden = hidden_styles.contains(&attribute(&tag, "table:style-name")?);
                    let mut sheet = StoredSheet { name, is_hidden, ..StoredSheet::default() };
                    read_rows(&mut xml, &mut sheet, totals)?;
                    sheets.push(sheet);
                }
                _ => skip(&mut xml, &tag)?,
            },
            _ => {}
        }
    }
    Ok(sheets)
}

fn read_rows(xml: &mut Xml<'_>, sheet: &mut StoredSheet, totals: &mut Totals) -> Result<()> {
    let mut next_row = 0_u32;
    while let Some(tag) = next_tag(xml, "table:table")? {
        if tag.name().as_ref() != "table:table-row" {
            continue;
        }
        let rows = next_row..next_row.saturating_add(count(&tag, "table:number-rows-repeated")?);
        next_row = rows.end;
        let mut next_column = 0_u32;
        while let Some(cell) = next_tag(xml, "table:table-row")? {
            let repeats = count(&cell, "table:number-columns-repeated")?;
            let columns = next_column..next_column.saturating_add(repeats);
            next_column = columns.end;
            let value = read_value(xml, &cell)?;
            if value.text.is_empty() || columns.is_empty() {
                continue;
            }
            totals.add_cells(rows.len().saturating_mul(columns.len()), &value.text)?;
            let down = count(&cell, "table:number-rows-spanned")? - 1;
            let across = count(&cell, "table:number-columns-spanned")? - 1;
            for row in rows.clone() {
                for column in columns.clone() {
                    sheet.cells.push(((row, column), value.clone()));
                    if down > 0 || across > 0 {
                        let last = (row.saturating_add(down), column.saturating_add(across));
                        sheet.merges.push(((row, column), last));
                    }
                }
            }
        }
    }
    Ok(())
}

/// Reads to the end of a cell.
fn read_value(xml: &mut Xml<'_>, cell: &BytesStart<'_>) -> Result<StoredValue> {
    let shown = read_paragraphs(xml, cell)?;
    let text = shown.as_deref().unwrap_or_default();
    let get = |name| attribute(cell, name);
    let number = || get("office:value")?.unwrap_or_default().trim().parse().map_err(damaged);
    // LibreOffice marks an error with an attribute of its own.
    let ty = get("calcext:value-type")?.filter(|ty| ty == "error").or(get("office:value-type")?);
    Ok(match ty.as_deref() {
        Some("float" | "currency") => StoredValue::number(number()?),
        Some("percentage") => StoredValue::percent(number()?),
        Some("boolean") => StoredValue::boolean(
            get("office:boolean-value")?
                .is_some_and(|it| it.eq_ignore_ascii_case("true") || it == "1"),
        ),
        Some("date") => {
            StoredValue::new(get("office:date-value")?.as_deref().unwrap_or(text), Content::Date)
        }
        Some("time") => {
            let stored = get("office:time-value")?;
            StoredValue::new(&shown.or(stored).unwrap_or_default(), Content::Date)
        }
        Some("error") => StoredValue::new(text, Content::Error),
        None if shown.is_none() && get("table:formula")?.is_some() => StoredValue::uncalculated(),
        _ => {
            let stored = get("office:string-value")?.filter(|stored| !stored.is_empty());
            StoredValue::new(stored.as_deref().unwrap_or(text), Content::Text)
        }
    })
}

/// The text that a cell shows, if it has a paragraph. Comments and drawings are left out.
fn read_paragraphs(xml: &mut Xml<'_>, cell: &BytesStart<'_>) -> Result<Option<String>> {
    let mut shown: Option<String> = None;
    while let Some(tag) = next_tag(xml, cell.name().as_ref())? {
        if tag.name().as_ref() == "text:p" {
            shown.iter_mut().for_each(|text| text.push('\n'));
            read_paragraph(xml, shown.get_or_insert_default())?;
        } else {
            skip(xml, &tag)?;
        }
    }
    Ok(shown)
}

fn read_paragraph(xml: &mut Xml<'_>, text: &mut String) -> Result<()> {
    const MOST_SPACES: u32 = 1000;
    while text.len() <= limits::CELL_TEXT.most {
        match xml.read_event().map_err(damaged)? {
            Event::Text(part) => *text += &part.xml10_content(),
            Event::CData(part) => *text += &part.xml10_content(),
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(damaged)? {
                Some(letter) => text.push(letter),
                None => *text += resolve_xml_entity(&name).ok_or(WorkbookError::Damaged)?,
            },
            Event::Start(tag) => match tag.name().as_ref() {
                "text:s" => *text += &" ".repeat(count(&tag, "text:c")?.min(MOST_SPACES) as usize),
                "text:tab" => text.push('\t'),
                "text:line-break" => text.push('\n'),
                _ => {}
            },
            Event::End(tag) if tag.name().as_ref() == "text:p" => return Ok(()),
            Event::Eof => return Err(WorkbookError::Damaged),
            _ => {}
        }
    }
    Err(WorkbookError::OverLimit(limits::CELL_TEXT))
}

/// The next element that starts before the end of `parent`, at any depth.
fn next_tag<'a>(xml: &mut Xml<'a>, parent: &str) -> Result<Option<BytesStart<'a>>> {
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => return Ok(Some(tag)),
            Event::End(tag) if tag.name().as_ref() == parent => return Ok(None),
            Event::Eof => return Err(WorkbookError::Damaged),
            _ => {}
        }
    }
}

fn skip(xml: &mut Xml<'_>, tag: &BytesStart<'_>) -> Result<()> {
    xml.read_to_end(tag.name()).map(drop).map_err(damaged)
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Result<Option<String>> {
    let Some(found) = tag.try_get_attribute(name).map_err(damaged)? else { return Ok(None) };
    Ok(Some(found.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?.into_owned()))
}

/// An attribute that says how many, which is 1 or more.
fn count(tag: &BytesStart<'_>, name: &str) -> Result<u32> {
    let Some(text) = attribute(tag, name)? else { return Ok(1) };
    Ok(text.trim().parse::<u64>().map_err(damaged)?.clamp(1, u32::MAX.into()) as u32)
}

fn entry_text(zip: &mut Archive<'_>, name: &str) -> Result<String> {
    let mut text = String::new();
    zip.by_name(name).map_err(damaged)?.read_to_string(&mut text).map_err(damaged)?;
    Ok(text)
}
