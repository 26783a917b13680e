//! The test app: a folder, a database and settings, on which nodes start, stop and start again.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use organizer::test_support::Controls;
use organizer::{Config, Organizer};
use tempfile::TempDir;

use super::model::MODEL_KEY;
use super::moodle::TOKEN;
use super::{Api, Database, Inbox, Mailbox, Model, Moodle, Run};

pub(crate) const ADMIN_KEY: &str = "admin-key-for-tests";
pub(crate) const WEBHOOK_SECRET: &str = "whsec_c2VjcmV0LWZvci10ZXN0cy1hbmQtbm90aGluZy1lbHNl";

#[derive(Clone)]
pub(crate) struct School {
    pub database: Rc<Database>,
    folder: Rc<TempDir>,
    settings: BTreeMap<&'static str, String>,
}

/// Organizer in this process, with a clock that the test controls. It stands for its admin's API.
pub(crate) struct Node {
    pub organizer: Organizer,
    pub controls: Controls,
    pub school: School,
    api: Api,
}

impl School {
    pub(crate) fn new() -> Self {
        Self::on(Database::chosen)
    }

    pub(crate) fn on(database: impl FnOnce(&Path) -> Database) -> Self {
        // Tests run side by side with hundreds of sockets, more than a desktop allows by default.
        rlimit::increase_nofile_limit(16_384).unwrap();
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let data_dir = folder.path().join("data");
        let database = database(&data_dir);
        let url = database.url().map(String::from).unwrap_or_default();
        Self { database: database.into(), folder: folder.into(), settings: BTreeMap::new() }
            .set("listen", "127.0.0.1:0")
            .set("data_dir", data_dir.to_str().unwrap())
            .set("database_url", &url)
            .set("admin_key", ADMIN_KEY)
    }

    /// The same folder and database, with one setting changed. An empty value unsets it.
    pub(crate) fn set(&self, key: &'static str, value: &str) -> Self {
        let mut school = self.clone();
        school.settings.insert(key, value.to_owned());
        school
    }

    pub(crate) fn with(&self, moodle: &Moodle) -> Self {
        self.set("moodle.url", &moodle.url).set("moodle.token", TOKEN)
    }

    pub(crate) fn taught_by(&self, model: &Model) -> Self {
        self.set("model.provider", model.provider)
            .set("model.url", &model.url)
            .set("model.name", "stand-in")
            .set("model.api_key", MODEL_KEY)
            // Otherwise each start would put twenty control answers to the model.
            .set("model.diagnosis", "trust")
            // Its default is the real OpenAlex.
            .set("literature.url", &model.url)
    }

    /// Writes a file in the school's folder, where its commands run.
    pub(crate) fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path(relative);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path.to_str().unwrap().into()
    }

    pub(crate) fn telling(&self, inbox: &Inbox) -> Self {
        self.set("alerts.webhook_url", &inbox.url)
    }

    pub(crate) fn mailing(&self, mailbox: &Mailbox) -> Self {
        self.set("alerts.smtp_url", &mailbox.url)
            .set("alerts.email_from", "Organizer <organizer@example.invalid>")
            .set("alerts.email_to", "it@example.invalid, head@example.invalid")
    }

    /// With transcripts going to `inbox`.
    pub(crate) fn posting_to(&self, inbox: &Inbox) -> Self {
        self.set("webhook.url", &inbox.url).set("webhook.secret", WEBHOOK_SECRET)
    }

    pub(crate) fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    /// The files in the data folder that hold `words`. Another process reads them: closing a
    /// database's file here would end the locks that a `Node` has on it.
    pub(crate) fn data_files_with(&self, words: &str) -> Vec<PathBuf> {
        let found = Command::new("grep").args(["-rlaF", words]).arg(self.path("data")).output();
        String::from_utf8(found.unwrap().stdout).unwrap().lines().map(PathBuf::from).collect()
    }

    pub(crate) fn config(&self) -> Config {
        let with = |config: Config, (key, value): (&&str, _)| config.with(key, value).unwrap();
        self.settings.iter().fold(Config::default(), with)
    }

    pub(crate) async fn start(&self) -> Node {
        self.start_with(Controls::new()).await
    }

    pub(crate) async fn start_with(&self, controls: Controls) -> Node {
        let builder = Organizer::builder(self.config()).controls(controls.clone());
        let organizer = builder.start().await.unwrap();
        let api = Api::anonymous(organizer.serve_http().unwrap()).holding(ADMIN_KEY);
        Node { organizer, controls, school: self.clone(), api }
    }

    /// The real binary, with these settings as its whole environment.
    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        self.with_settings(Run::new(self.folder.path(), arguments))
    }

    /// The same, with another build of Organizer.
    pub(crate) fn run_build(&self, binary: &std::path::Path, arguments: &[&str]) -> Run {
        self.with_settings(Run::of_build(binary, self.folder.path(), arguments))
    }

    fn with_settings(&self, run: Run) -> Run {
        let set = |run: Run, (key, value): (&&str, _)| {
            run.env(&format!("ORGANIZER_{}", key.to_uppercase().replace('.', "__")), value)
        };
        self.settings.iter().fold(run, set)
    }
}

impl Node {
    pub(crate) async fn stop(self) -> School {
        let Self { organizer, school, api, .. } = self;
        drop(api);
        organizer.shutdown().await;
        school
    }

    pub(crate) async fn restart(self) -> Self {
        let controls = self.controls.clone();
        self.stop().await.start_with(controls).await
    }
}

impl Deref for Node {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}
