use secrecy::ExposeSecret;

use super::*;

fn with_variables(toml: &str, variables: &[(&str, &str)]) -> Result<Config> {
    let variables = variables.iter().map(|(name, value)| (name.into(), value.into()));
    let sources = ConfigSources::from_toml(toml, Some("organizer.toml"))?;
    sources.with_variables(variables)?.into_config()
}

fn refusal(toml: &str) -> String {
    with_variables(toml, &[]).unwrap_err().to_string()
}

#[test]
fn the_environment_overrides_the_file() {
    let variables = [
        ("ORGANIZER_LISTEN", "0.0.0.0:81"),
        ("ORGANIZER_MOODLE__TOKEN", "0012e4"),
        ("ORGANIZER_EXPORT__RETRY_DELAYS", r#"["1s", "2m"]"#),
        ("ORGANIZER_ALLOWED_ORIGINS", "https://A.example/, http://b.example:80"),
        ("ORGANIZER_DATABASE_URL", "postgres://specific"),
        ("DATABASE_URL", "postgres://general"),
        ("ORGANIZER_SERVICE_PORT", "tcp://127.0.0.1:80"),
        ("ORGANIZER_LOCALE", ""),
    ];
    let toml = "listen = 'localhost:80'\nlocale = 'PT_br'\nmoodle.url = 'https://m.example'";
    let config = with_variables(toml, &variables).unwrap();

    assert_eq!(config.listen, "0.0.0.0:81");
    assert_eq!(config.locale, Locale::PtBr);
    assert_eq!(config.moodle.token.unwrap().expose_secret(), "0012e4");
    assert_eq!(config.export.retry.delays, [1, 120].map(Duration::from_secs));
    assert_eq!(config.allowed_origins, ["https://a.example", "http://b.example"]);
    assert_eq!(config.database_url.unwrap().masked(), "postgres://specific");
}

#[test]
fn a_moodle_url_is_taken_as_people_paste_it() {
    for (given, root) in [
        ("https://m.example", "https://m.example/"),
        (" https://m.example/moodle// ", "https://m.example/moodle/"),
        ("https://m.example/a/webservice/rest/server.php", "https://m.example/a/"),
    ] {
        let config = Config::default().with("moodle.url", given).unwrap();
        assert_eq!(config.moodle.url.unwrap().as_str(), root);
    }
}

#[test]
fn a_refusal_names_the_setting_and_what_it_takes() {
    for (toml, expected) in [
        ("lisen = 'a:1'", "lisen (organizer.toml) is not a setting. Did you mean listen?"),
        ("[moodle]\nlocale = 'en'", "Did you mean locale?"),
        ("colour = 1", "colour (organizer.toml) is not a setting"),
        ("export.timeout = 30", "export.timeout (organizer.toml) takes a duration"),
        ("export.timeout = '0s'", "takes a duration"),
        ("export.retry_delays = []", "takes a duration"),
        ("sessions.max_turns = 101", "takes a whole number from 1 to 100"),
        ("moodle.user_field = 'name'", "takes one of: id, idnumber, username, email"),
        ("moodle.url = 'moodle.example'", "takes an address that starts with https://"),
        ("moodle.url = 'https://m.example'", "moodle.url is set, so moodle.token must be too"),
        ("model.url = 'http://m.example'", "model.url is set, so model.provider must be too"),
        ("model.provider = 'openai'", "so model.name must be too"),
        ("model.provider = 'anthropic'", "ANTHROPIC_API_KEY"),
        ("model.api_key = 'two words'", "no space"),
        ("budget.tokens_a_month = 0", "takes a whole number from 1 to"),
        ("prices.input = -1", "takes the price of a million tokens"),
        ("prices.input = 3", "prices.input is set, so prices.output must be too"),
        ("prices.cached = 0.3", "prices.cached is set, so prices.input must be too"),
        ("prices.currency = '$'", "three letters"),
        ("listen = 8080", "takes a host and a port"),
        ("timezone = 'Mars/Olympus'", "takes a time zone"),
        ("admin_key = 'short'", "at least 8"),
        ("database_url = 'mysql://db'", "postgres://"),
        ("locale = 'pt-BR'\nadmin_key = 1", "pelo menos 8"),
    ] {
        let message = refusal(toml);
        assert!(message.contains(expected), "{toml}: {message}");
    }
}

#[test]
fn a_retention_period_is_whole_days_and_never_one_that_would_erase_recent_work() {
    for key in ["retention.erase_after", "retention.erase_unfinished_after"] {
        for slip in ["'0s'", "0", "400", "'400m'", "'1y 6m'", "'6d'", "'1.095d'", "'-1d'", "false"]
        {
            assert!(refusal(&format!("{key} = {slip}")).contains("from 7 days"), "{slip}");
        }
        for (given, days) in [("400d", 400), (" 18 months ", 548), ("10y", 3653), ("1 week", 7)] {
            let period = Config::default().with(key, given).unwrap().retention.shortest();
            assert_eq!(period, Some(Duration::from_hours(days * 24)), "{given}");
        }
    }
    assert_eq!(Config::default().retention.shortest(), None);
}

#[test]
fn no_error_or_debug_output_quotes_a_secret() {
    let message = refusal("\n[moodle]\ntoken = hunter2");
    assert!(message.contains("line 3") && !message.contains("hunter2"), "{message}");
    assert!(!refusal("moodle.url = 'https://m.example/?wstoken=hunter2'").contains("hunter2"));

    let toml = "admin_key = 'hunter2-hunter2'\ndatabase_url = 'postgres://u:hunter2@db/o'";
    assert!(!format!("{:?}", Config::from_toml(toml).unwrap()).contains("hunter2"));
}

#[test]
fn a_database_password_is_masked_wherever_it_stands() {
    for (url, masked) in [
        ("postgres://u:p@ss/word@a:1,b:2/o", "postgres://u:***@a:1,b:2/o"),
        ("postgres:///o?host=/run&password=word", "postgres:///o?host=/run&password=***"),
    ] {
        let url = DatabaseUrl::parse(url).unwrap();
        assert_eq!(url.masked(), masked);
    }
    let scrubbed = |url| DatabaseUrl::parse(url).unwrap().scrub("no host \"word\"");
    assert_eq!(scrubbed("postgres://u:p@word@h/o"), "no host \"***\"");
    assert_eq!(scrubbed("postgres://u:word@word/o"), "no host \"word\"");
}

#[test]
fn a_models_url_is_taken_as_people_paste_it() {
    for (provider, given, endpoint) in [
        ("anthropic", "", "https://api.anthropic.com/v1/messages"),
        ("anthropic", "http://m.example/v1/", "http://m.example/v1/messages"),
        ("anthropic", "http://m.example/a/v1/messages", "http://m.example/a/v1/messages"),
        ("openai", "", "https://api.openai.com/v1/chat/completions"),
        ("openai", "http://m.example/v1/", "http://m.example/v1/chat/completions"),
        ("OpenAI", "http://m.example/v1/chat/completions", "http://m.example/v1/chat/completions"),
    ] {
        let toml =
            format!("[model]\nprovider = '{provider}'\nurl = '{given}'\nname = 'm'\napi_key = 'k'");
        let model = Config::from_toml(&toml).unwrap().model.chosen().unwrap();
        assert_eq!((model.endpoint.as_str(), model.is_hosted), (endpoint, given.is_empty()));
    }
}

#[test]
fn anthropics_variable_is_the_key_of_anthropic_alone_and_turns_no_model_on() {
    let key_of = |toml, more: &[_]| {
        let variables = [&[("ANTHROPIC_API_KEY", "theirs")], more].concat();
        let model = with_variables(toml, &variables).unwrap().model.chosen();
        model.map(|model| model.api_key.map(|key| key.expose_secret().to_owned()))
    };
    let anthropic = "model = { provider = 'anthropic', url = 'http://m.example', name = 'm' }";
    assert_eq!(key_of("", &[]), None);
    assert_eq!(key_of(anthropic, &[]), Some(Some("theirs".into())));
    assert_eq!(
        key_of(anthropic, &[("ORGANIZER_MODEL__API_KEY", "ours")]),
        Some(Some("ours".into()))
    );
    assert_eq!(key_of(anthropic, &[("ORGANIZER_MODEL__PROVIDER", "openai")]), Some(None));
}
