//! The text of a teacher's own file.

mod files;
mod limits;
mod pdf;
mod word;

use awc::http::Method;
use serde_json::json;

use crate::support::platform::{Role, TEACHER};
use crate::support::{Api, Campus, Reply, School, text};
use files::{Pdf, archive, plain, sample};

const PATH: &str = "/v1/documents/text";

async fn upload(api: &Api, file: impl Into<Vec<u8>>) -> Reply {
    api.send(Method::POST, PATH, file).await
}

/// Of a file that gives no warning.
async fn text_of(api: &Api, file: impl Into<Vec<u8>>) -> String {
    let read = upload(api, file).await.ok();
    assert_eq!(read["warnings"], json!([]));
    text(&read["text"])
}

#[actix::test]
async fn keys_and_editing_teachers_may_read_a_file_and_assistants_and_students_may_not() {
    let campus = Campus::open().await;
    campus.platform.site().people.enrol(2, Role::Assistant, "");
    let link = campus.add(json!({})).await;
    for api in [&*campus.node, &campus.teacher(link).await.api, &campus.selecting(TEACHER).await] {
        assert_eq!(text_of(api, "An unstored handout").await, "An unstored handout");
    }
    upload(&campus.staff(2, link).await.api, "A").await.error(403, "FORBIDDEN");
    upload(&campus.student(5, link).await.api, "A").await.error(403, "FORBIDDEN");
    upload(&campus.holding("wrong"), "A").await.error(401, "UNAUTHORIZED");
    assert!(campus.node.school.data_files_with("unstored").is_empty());
}

#[actix::test]
async fn text_is_the_same_in_each_form_of_unicode_and_with_any_line_ends() {
    let node = School::new().start().await;
    let wanted = "# Estações\n\n    x² começa com %PDF-\n";
    let windows = format!("\u{FEFF}{}", wanted.replace('\n', "\r\n"));
    let wide = |order: fn(u16) -> [u8; 2]| Vec::from_iter(windows.encode_utf16().flat_map(order));
    let old_mac = wanted.replace('\n', "\r").into();
    for file in [
        wanted.into(),
        old_mac,
        windows.clone().into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ] {
        assert_eq!(text_of(&node, file).await, wanted);
    }
}

#[actix::test]
async fn a_teacher_is_told_why_a_file_cannot_be_read() {
    let campus = Campus::open().await;
    let teacher = campus.selecting(TEACHER).await;
    let cut = |name| sample(name)[..4000].to_vec();
    let mut old_word = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".to_vec();
    old_word.resize(512, 0);
    old_word.extend("WordDocument".encode_utf16().flat_map(u16::to_le_bytes));
    for (file, cause) in [
        (Vec::new(), "has no text in it"),
        (files::word("<w:p/>", &[]), "has no text in it"),
        (Pdf::of([plain("/Picture Do")]).into(), "a scan"),
        (files::word("<w:p><w:r><a:blip/></w:r></w:p>", &[]), "a scan"),
        (sample("locked.pdf"), "password"),
        (sample("locked.docx"), "password"),
        (cut("chromium-columns.pdf"), "damaged"),
        (cut("features.docx"), "damaged"),
        (files::word("<w:p>&unknown;</w:p>", &[]), "damaged"),
        (b"Esta\xE7\xF5es".into(), "not saved as UTF-8"),
        (old_word, "(.doc)"),
        (archive(&[("mimetype", "application/vnd.oasis.opendocument.text")]), ".odt"),
        (br"{\rtf1 A}".into(), ".rtf"),
        (archive(&[("xl/workbook.xml", "<workbook/>")]), "spreadsheet"),
        (archive(&[("mimetype", "application/vnd.oasis.opendocument.presentation")]), "slide show"),
        (b"\x89PNG\r\n".into(), "is a picture"),
        (b"<!DOCTYPE html><p>A".into(), "web page"),
        (archive(&[("notes.txt", "A")]), "Use a PDF"),
        (b"\0\x01\x02".into(), "Use a PDF"),
    ] {
        let said = upload(&teacher, file).await.error(400, "VALIDATION_ERROR");
        assert!(said.contains(cause), "{cause}: {said}");
    }
    let reply = upload(&teacher.with("accept-language", "pt-BR"), sample("locked.pdf")).await;
    assert!(reply.error(400, "VALIDATION_ERROR").contains("senha"));
}
