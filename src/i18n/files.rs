//! The catalogues' files, embedded in the binary.

#[derive(rust_embed::Embed)]
#[folder = "src/i18n"]
#[include = "*.ftl"]
pub(super) struct CatalogueFiles;

impl CatalogueFiles {
    pub(super) fn text(path: &str) -> Option<String> {
        String::from_utf8(Self::get(path)?.data.into_owned()).ok()
    }
}
