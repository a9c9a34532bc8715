//! Gathers what goes into a release.

use std::collections::BTreeSet;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use varn_engine::text::counted;
use varn_engine::{About, Files, Game, Line, Release};

use super::style::{self, STYLE};
use crate::failure::Failure;

/// Every picture is in the page, so past this a phone takes long to open it.
const MUCH_FOR_A_PHONE: usize = 15_000_000;

pub struct Contents {
    pub about: About,
    pub save_folders: Vec<String>,
    pub opening: Vec<Line>,
    /// The tables and scripts, as a pack.
    pub playable: Vec<u8>,
    /// The same with the pictures and the style.
    pub whole_pack: Vec<u8>,
    pub pictures: Vec<Picture>,
    /// The author's style sheet, with the files that it names inside it.
    pub style: String,
    /// The path and size of each of the adventure's files that went in.
    pub listing: Vec<(String, usize)>,
    /// How many did not.
    pub left_out: usize,
    pub cautions: Vec<String>,
}

pub struct Picture {
    pub path: String,
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Picture {
    /// Goes by the contents, since pictures are often renamed from one sort to another.
    fn read(files: &dyn Files, path: &str) -> Result<Self, Failure> {
        use imagesize::ImageType::{Gif, Jpeg, Png, Webp};

        let bytes = read(files, path)?;
        let media_type = match (imagesize::image_type(&bytes), varn_engine::picture_type(path)) {
            (Ok(Png), _) => "image/png",
            (Ok(Jpeg), _) => "image/jpeg",
            (Ok(Gif), _) => "image/gif",
            (Ok(Webp), _) => "image/webp",
            (_, Some(svg @ "image/svg+xml")) => svg,
            _ => {
                return Err(Failure::Other(format!(
                    "{path} is not a picture, whatever its name says; save it again as PNG or JPEG"
                )));
            }
        };
        Ok(Self { path: path.into(), media_type, bytes })
    }

    pub fn data_url(&self) -> String {
        data_url(self.media_type, &self.bytes)
    }
}

pub fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn read(files: &dyn Files, path: &str) -> io::Result<Vec<u8>> {
    files.read(path).map_err(|error| io::Error::other(format!("{path} cannot be read: {error}")))
}

impl Contents {
    pub fn gather(files: &dyn Files) -> Result<Self, Failure> {
        let failure = |report| Failure::from_report(&report);
        let release = Release::of(files).map_err(failure)?;
        let (game, _) = Game::for_players(release.sources.clone(), 0).map_err(failure)?;
        let all = files.list()?;
        let pictures = release.pictures.iter().map(|path| Picture::read(files, path));
        let pictures = pictures.collect::<Result<Vec<_>, _>>()?;
        let has_style = all.iter().any(|path| path == STYLE);
        let style = match has_style {
            true => style::embed(&read(files, STYLE)?, files),
            false => style::Embedded::default(),
        };

        let others = release.pictures.iter().chain(&style.files).map(String::as_str);
        let others = BTreeSet::from_iter(others.chain(has_style.then_some(STYLE))).into_iter();
        let others = others.map(|path| Ok((path.to_owned(), read(files, path)?)));
        let others = others.collect::<io::Result<Vec<_>>>()?;
        let mut listing = Vec::new();
        for path in release.sources.list()? {
            listing.push((path.clone(), release.sources.read(&path)?.len()));
        }
        listing.extend(others.iter().map(|(path, bytes)| (path.clone(), bytes.len())));

        let mut cautions = style.cautions;
        if !release.warnings.is_empty() {
            cautions
                .push(format!("`varn check` has {}.", counted(release.warnings.len(), "warning")));
        }
        if !release.about.states_ifid {
            cautions.push(format!(
                "so that players keep their saves if the title or author changes, add this to adventure.toml: ifid = \"{}\"",
                release.about.ifid
            ));
        }
        if listing.iter().map(|(_, size)| size).sum::<usize>() > MUCH_FOR_A_PHONE {
            cautions.push(
                "the pictures make this slow to open on a phone; 1,200 pixels across is enough."
                    .into(),
            );
        }
        Ok(Self {
            save_folders: game.save_folders(),
            playable: release.pack([]).map_err(failure)?,
            whole_pack: release.pack(others).map_err(failure)?,
            opening: release.opening,
            about: release.about,
            pictures,
            style: style.text,
            left_out: all.len().saturating_sub(listing.len()),
            listing,
            cautions,
        })
    }

    pub fn cover(&self) -> Option<&Picture> {
        self.pictures.iter().find(|picture| Some(&picture.path) == self.about.cover.as_ref())
    }
}
