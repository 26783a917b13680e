//! Files for the tests: the samples, and small ones that are built here.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_extract::{Dictionary, Document, Object, Stream, dictionary};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub(super) fn sample(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/classroom/documents/samples");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

pub(super) fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// `others` are its other parts, each by its kind, such as `numbering`.
pub(super) fn word(body: &str, others: &[(&str, &str)]) -> Vec<u8> {
    let link =
        |(kind, _): &(&str, _)| format!(r#"<Relationship Type="a/{kind}" Target="{kind}.xml"/>"#);
    let links =
        format!("<Relationships>{}</Relationships>", String::from_iter(others.iter().map(link)));
    let document = format!("<w:document><w:body>{body}</w:body></w:document>");
    let others = others
        .iter()
        .map(|(kind, xml)| (format!("word/{kind}.xml"), format!("<w:{kind}>{xml}</w:{kind}>")));
    let others = Vec::from_iter(others);
    let mut parts =
        vec![("word/document.xml", &*document), ("word/_rels/document.xml.rels", &links)];
    parts.extend(others.iter().map(|(name, xml)| (name.as_str(), xml.as_str())));
    archive(&parts)
}

pub(super) fn run(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

pub(super) fn paragraph(text: &str) -> String {
    format!("<w:p>{}</w:p>", run("", text))
}

pub(super) fn plain(content: &str) -> Stream {
    Stream::new(Dictionary::new(), content.into())
}

/// A page's content that shows `text`.
pub(super) fn showing(text: &str) -> Stream {
    plain(&format!("BT /Plain 12 Tf 72 700 Td ({text}) Tj ET"))
}

/// Packed twice, so that a few bytes hold very many.
pub(super) fn packed(content: &[u8]) -> Stream {
    let pack = |bytes: &[u8]| {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(bytes).unwrap();
        packer.finish().unwrap()
    };
    let filters = vec![Object::from("FlateDecode"); 2];
    Stream::new(dictionary! { "Filter" => filters }, pack(&pack(content)))
}

/// Its pages may use the fonts `Plain` and `Mapped`, the picture `Picture`, and the form `Form`.
pub(super) struct Pdf {
    pub pages: Vec<Stream>,
    pub form: Stream,
    /// Which characters the font `Mapped` has.
    pub character_map: Stream,
}

impl Pdf {
    pub(super) fn of(pages: impl Into<Vec<Stream>>) -> Self {
        Self { pages: pages.into(), form: plain(""), character_map: plain("") }
    }

    pub(super) fn bytes(self) -> Vec<u8> {
        let mut pdf = Document::with_version("1.4");
        let font =
            dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" };
        let mut mapped = font.clone();
        mapped.set("ToUnicode", pdf.add_object(self.character_map));
        let picture = pdf.add_object(Stream::new(dictionary! { "Subtype" => "Image" }, vec![0]));
        let resources = dictionary! {
            "Font" => dictionary! { "Plain" => font, "Mapped" => mapped },
            "XObject" => dictionary! { "Picture" => picture, "Form" => pdf.add_object(self.form) },
        };
        let (tree, mut kids) = (pdf.new_object_id(), Vec::<Object>::new());
        for content in self.pages {
            let content = pdf.add_object(content);
            let page = dictionary! { "Type" => "Page", "Parent" => tree, "Contents" => content };
            kids.push(pdf.add_object(page).into());
        }
        pdf.set_object(
            tree,
            dictionary! { "Type" => "Pages", "Kids" => kids, "Resources" => resources },
        );
        let catalog = pdf.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
        pdf.trailer.set("Root", catalog);
        let mut bytes = Vec::new();
        pdf.save_to(&mut bytes).unwrap();
        bytes
    }
}

impl From<Pdf> for Vec<u8> {
    fn from(pdf: Pdf) -> Self {
        pdf.bytes()
    }
}
