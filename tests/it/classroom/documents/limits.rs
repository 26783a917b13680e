//! Files that are too large, or built to take the server's memory or time.

use futures_util::future::join_all;
use serde_json::json;

use super::files::{Pdf, packed, paragraph, plain, sample, showing, word};
use super::{text_of, upload};
use crate::support::platform::TEACHER;
use crate::support::{Campus, School, text};

const LARGEST_TEXT: usize = 1536 << 10;

#[actix::test]
async fn a_file_may_have_20_mib_and_its_text_one_and_a_half() {
    let campus = Campus::open().await;
    let teacher = campus.selecting(TEACHER).await;
    let refusal =
        async |file: Vec<u8>| upload(&teacher, file).await.error(413, "PAYLOAD_TOO_LARGE");

    let longest = "é".repeat(LARGEST_TEXT / 2);
    assert_eq!(text_of(&teacher, longest.as_str()).await, longest);
    let third = "a".repeat(LARGEST_TEXT / 3 + 1);
    for file in [
        (longest + "a").into(),
        word(&paragraph(&third).repeat(3), &[]),
        Pdf::of(vec![showing(&third); 3]).into(),
    ] {
        assert!(refusal(file).await.contains("1.5 MB of text"));
    }

    let padded =
        |bytes| Pdf { form: plain(&" ".repeat(bytes)), ..Pdf::of([showing("Short")]) }.bytes();
    let padding = (20 << 20) - (padded(19 << 20).len() - (19 << 20));
    assert_eq!(text_of(&teacher, padded(padding)).await, "Short");
    assert!(refusal(padded(padding + 1)).await.contains("larger than 20 MB"));
}

#[actix::test]
async fn files_that_unpack_or_nest_without_end_are_refused_with_no_child_process() {
    let node = School::new().start().await;
    let spaces = " ".repeat(65 << 20);
    let bomb = packed(&spaces.as_bytes()[..17 << 20]);
    for file in [
        word(&spaces, &[]),
        word(&"<w:sdt>".repeat(100_000), &[]),
        word(&format!("<w:p>{}</w:p>", "<a/>".repeat(1_000_001)), &[]),
        Pdf::of([bomb.clone()]).into(),
        Pdf::of([packed("q ".repeat(1 << 20).as_bytes())]).into(),
        Pdf { character_map: bomb, ..Pdf::of([plain("/Mapped 12 Tf")]) }.into(),
    ] {
        assert!(upload(&node, file).await.error(413, "PAYLOAD_TOO_LARGE").contains("too complex"));
    }

    let form = plain("BT /Plain 12 Tf (Once) Tj ET /Form Do");
    let read = upload(&node, Pdf { form, ..Pdf::of([plain("/Form Do")]) }).await.ok();
    assert_eq!(read["text"], "Once");
    assert!(text(&read["warnings"][0]).contains("page 1 could not be read"));
}

#[cfg(target_os = "linux")]
#[actix::test]
async fn a_file_that_takes_all_memory_or_stack_ends_only_the_servers_child() {
    let school = School::new();
    let server = school.run(&["serve"]).serve().await;
    let before = server.peak_memory().unwrap();
    // pdf-extract makes an entry for each code of the range, and recurses at each bracket.
    let range = "1 beginbfrange\n<00000000> <7FFFFFFF> <00000041>\nendbfrange\n".to_owned();
    for map in [range, "[".repeat(1 << 20)] {
        let pdf = Pdf { character_map: plain(&map), ..Pdf::of([plain("/Mapped 12 Tf")]) };
        assert!(upload(&server, pdf).await.error(413, "PAYLOAD_TOO_LARGE").contains("too complex"));
    }
    assert!(server.peak_memory().unwrap() < before + (50 << 20));
    assert!(text_of(&server, sample("portuguese.docx")).await.contains("estações"));
    upload(&server, sample("locked.pdf")).await.error(400, "VALIDATION_ERROR");
}

#[actix::test]
async fn twenty_files_at_once_take_turns_and_saves_go_on() {
    let school = School::new();
    let server = school.run(&["serve"]).serve().await;
    let id = server.begin(json!({})).await;
    let read = async |n: usize| text_of(&server, Pdf::of([showing(&format!("File {n}"))])).await;
    let (texts, saved) =
        tokio::join!(join_all((0..20).map(read)), server.say(&id, 1, "student", "Hello"));
    assert_eq!(texts, Vec::from_iter((0..20).map(|n| format!("File {n}"))));
    saved.ok();
}
