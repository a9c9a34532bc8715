//! The editor's open files laid over the disk, and what is known of each adventure among them.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use lsp_types::{PublishDiagnosticsParams, Uri};
use varn_engine::editor::Analysis;
use varn_engine::{Counts, Files, Project};

use super::uri;
use crate::host::disk::has_extension;
use crate::host::folder::{Folder, MANIFEST};
use crate::host::target::{WORKBOOKS, is_table};

#[derive(Default)]
pub struct Workspace {
    open: BTreeMap<PathBuf, Document>,
    analyses: BTreeMap<Scope, Analysis>,
    is_stale: bool,
    /// The diagnostics that the editor has for each URI.
    pub published: BTreeMap<String, PublishDiagnosticsParams>,
}

struct Document {
    /// As the editor spells it.
    uri: Uri,
    text: String,
}

/// An adventure's folder, or a lone table and the folder that it lies in.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scope {
    root: PathBuf,
    table: Option<String>,
}

/// One scope's analysis, with the way back from its paths to URIs.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub analysis: &'a Analysis,
    root: &'a Path,
    open: &'a BTreeMap<PathBuf, Document>,
}

impl View<'_> {
    pub fn uri_of(&self, file: &str) -> Option<Uri> {
        let path = self.root.join(file);
        self.open
            .get(&path)
            .map_or_else(|| uri::from_path(&path), |document| Some(document.uri.clone()))
    }
}

impl Workspace {
    pub fn edit(&mut self, uri: &Uri, text: &str) {
        // An editor that has a workbook open holds its bytes as garbled text.
        if uri::to_path(uri).is_some_and(|path| has_extension(&path, &WORKBOOKS)) {
            return;
        }
        let document = Document { uri: uri.clone(), text: text.into() };
        self.open.extend(uri::to_path(uri).map(|path| (path, document)));
        self.mark_stale();
    }

    pub fn close(&mut self, uri: &Uri) {
        uri::to_path(uri).and_then(|path| self.open.remove(&path));
        self.mark_stale();
    }

    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    pub fn views(&mut self) -> impl Iterator<Item = View<'_>> {
        self.refresh();
        self.analyses.iter().map(|(scope, analysis)| View {
            analysis,
            root: &scope.root,
            open: &self.open,
        })
    }

    /// What is known about a file, and its path inside its adventure.
    pub fn view_of(&mut self, uri: &Uri) -> Option<(View<'_>, String)> {
        let path = uri::to_path(uri)?;
        let scope = Scope::of(&path)?;
        self.refresh();
        if !self.analyses.contains_key(&scope) {
            self.analyses.extend(self.analyse(&scope).map(|analysis| (scope.clone(), analysis)));
        }
        let (scope, analysis) = self.analyses.get_key_value(&scope)?;
        Some((
            View { analysis, root: &scope.root, open: &self.open },
            relative_path(&scope.root, &path)?,
        ))
    }

    fn refresh(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            let scopes: BTreeSet<Scope> =
                self.open.keys().filter_map(|path| Scope::of(path)).collect();
            self.analyses = scopes
                .into_iter()
                .filter_map(|scope| Some((scope.clone(), self.analyse(&scope)?)))
                .collect();
        }
    }

    fn analyse(&self, scope: &Scope) -> Option<Analysis> {
        let files = OverlayFiles { folder: Folder { root: scope.root.clone() }, open: &self.open };
        let project = scope
            .table
            .as_ref()
            .map_or(Project::adventure(&files), |table| Project::table(&files, table));
        // An editor sends every TOML and CSV file, and most have nothing to do with Varn.
        let is_foreign = scope.table.is_some() && project.check().counts == Counts::default();
        (!is_foreign).then(|| Analysis::new(project))
    }
}

impl Scope {
    fn of(file: &Path) -> Option<Self> {
        let mut folders = file.ancestors().skip(1);
        match folders
            .find(|folder| folder.join(MANIFEST).is_file() || folder.join(MANIFEST) == file)
        {
            Some(root) => Some(Self { root: root.into(), table: None }),
            None if is_table(file) => Some(Self {
                root: file.parent()?.into(),
                table: Some(file.file_name()?.to_str()?.into()),
            }),
            None => None,
        }
    }
}

fn relative_path(root: &Path, file: &Path) -> Option<String> {
    Some(file.strip_prefix(root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
}

struct OverlayFiles<'a> {
    folder: Folder,
    open: &'a BTreeMap<PathBuf, Document>,
}

impl Files for OverlayFiles<'_> {
    fn list(&self) -> io::Result<Vec<String>> {
        let open = self.open.keys().filter_map(|file| relative_path(&self.folder.root, file));
        Ok(self
            .folder
            .list()?
            .into_iter()
            .chain(open)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match self.open.get(&self.folder.root.join(path)) {
            Some(document) => Ok(document.text.clone().into()),
            None => self.folder.read(path),
        }
    }
}
