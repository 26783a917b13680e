//! The pages' shells and their files. `tests/browser` has what they do.

use url::Url;

use crate::support::{Api, School};

#[actix::test]
async fn each_page_and_all_that_it_loads_come_from_the_binary() {
    let node = School::new().start().await;
    let visitor = Api::anonymous(node.address).with("accept-language", "pt");
    for (path, may_be_framed) in
        [("/", true), ("/admin/", false), ("/chat", true), ("/class", true), ("/lti/launch", true)]
    {
        let page = visitor.get(path).await;
        let policy = page.header("content-security-policy").unwrap();
        assert!(page.text.contains(r#"lang="pt-BR">"#) && policy.starts_with("default-src 'none'"));
        assert_eq!(!policy.contains("frame-ancestors"), may_be_framed, "{path}");

        let named = |text: &str, at: &Url| -> Vec<Url> {
            let after =
                ["href=\"", "src=\"", "from \""].into_iter().flat_map(|it| text.split(it).skip(1));
            after.map(|rest| at.join(rest.split('"').next().unwrap()).unwrap()).collect()
        };
        let root = format!("http://{}", node.address).parse().unwrap();
        let (mut wanted, mut seen) = (named(&page.text, &root), Vec::new());
        while let Some(url) = wanted.pop() {
            if !seen.contains(&url) {
                let file = visitor.get(url.path()).await;
                assert_eq!((url.origin(), file.status), (root.origin(), 200), "{url}");
                wanted.extend(named(&file.text, &url));
                seen.push(url);
            }
        }
        assert!(seen.iter().any(|url| url.path().ends_with("/main.js")), "{seen:?}");
    }
    visitor.get("/assets/chat/types.d.ts").await.error(404, "NOT_FOUND");
}
