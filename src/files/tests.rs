use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn parse(text: &str) -> Result<Node, InputError> {
    Node::parse(&Origin::memory("a.toml", text))
}

#[track_caller]
fn assert_refused(text: &str, phrases: &[&str]) {
    let message = parse(text).expect_err(text).to_string();
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{phrases:?} are not all in:\n{message}");
}

#[test]
fn every_encoding_gives_the_same_text() {
    let text = "name = \"Éowyn – “fair”\"\nhp = 3\n";
    let windows = text.replace('\n', "\r\n");
    let utf16 =
        |mark: &str, bytes: fn(u16) -> [u8; 2]| format!("{mark}{windows}").encode_utf16().flat_map(bytes).collect();
    let forms: [Vec<u8>; 7] = [
        format!("\u{feff}{windows}").into(),
        text.replace('\n', "\r").into(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        utf16("", u16::to_be_bytes),
        b"name = \"\xc9owyn \x96 \x93fair\x94\"\r\nhp = 3\r\n".into(),
    ];
    for bytes in forms {
        assert_eq!(decode(&bytes), text);
    }
}

#[test]
fn what_is_not_an_ordinary_text_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |name: &str| read_text(&folder.path().join(name)).unwrap_err().to_string();
    std::fs::write(folder.path().join("zip"), b"PK\x03\x04\0\0\0\0").unwrap();
    std::fs::File::create(folder.path().join("huge")).unwrap().set_len(text::MAX_FILE_BYTES + 1).unwrap();
    assert!(refusal("").contains("it is a folder"));
    assert!(refusal("absent").contains("no such file"));
    assert!(refusal("zip").contains("not a text file"));
    assert!(refusal("huge").contains("limit of 16 MB"));
    #[cfg(unix)]
    {
        assert!(std::process::Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
        assert!(refusal("pipe").contains("a pipe or a device"));
    }
}

#[test]
fn forms_that_can_mean_only_one_thing_are_mended() {
    let forms = [
        ("hp\u{a0}=\u{a0}3\u{a0}# note", "hp = 3"),
        ("[foes.Hill Giant]\nflat ac = 1", "[foes.'Hill Giant']\n'flat ac' = 1"),
        ("[party.鬼.abilities.Éclair]", "[party.'鬼'.abilities.'Éclair']"),
        ("[party.D'Artagnan]", "[party.\"D'Artagnan\"]"),
        ("a = { b = −1, c = [–2, .5, TRUE] }", "a = { b = -1, c = [-2, 0.5, true] }"),
        ("trials = 1,000,000 # many", "trials = '1,000,000'"),
        ("run.Trials = 1M", "run.Trials = '1M'"),
        ("é = \"“a” # \\\" \u{a0}\"\nb = '''\nx = “\n'''", "'é' = '“a” # \" \u{a0}'\nb = \"x = “\\n\""),
        ("[Party.a]\n[party.b]\n[Party.c]", "[Party.a]\n[Party.b]\n[Party.c]"),
        ("[[S]]\na = 1\n[[s]]\na = 2\n[[S]]\na = 3", "S = [{ a = 1 }, { a = 2 }, { a = 3 }]"),
    ];
    for (typed, clean) in forms {
        assert_eq!(
            parse(typed).unwrap_or_else(|error| panic!("{error}")).to_string(),
            parse(clean).unwrap().to_string()
        );
    }
}

#[test]
fn other_slips_are_named_with_their_fix() {
    assert_refused(
        "a = “b”\nc = [“d”, \"e”]",
        &["curly quotes", "straight quotes", "a.toml:1:5", "a.toml:2:6", "a.toml:2:13"],
    );
    assert_refused("hp = 2d8+4\nsystem = luck", &["dice need quotes", "\"2d8+4\"", "text needs quotes", "\"luck\""]);
    assert_refused("hp_scale = 1,5", &["a.toml:1:12", "decimal point"]);
    assert_refused("```toml\nhp = 3\n```", &["a.toml:1:1", "Markdown fence"]);
    assert_refused("hp: 3", &["a.toml:1:3", "expected `=`"]);
    assert_refused("hp =\nac = 1", &["a value is missing"]);
    assert_refused("a = [\"b\"\n\"c\"]", &["a.toml:1:9", "comma is missing"]);
    assert_refused("a = [\"b\"\n[c]", &["a.toml:1:5", "never closed"]);
    assert_refused("a = \"b\nc = 1", &["a.toml:1:5", "no closing quote"]);
    assert_refused("a = \"parts\\party.toml\"", &["use `/`"]);
    assert_refused(&format!("a = {}", "[".repeat(100_000)), &["limit of 32"]);
}

#[test]
fn two_spellings_of_one_key_are_an_error() {
    assert_refused("hp = 1\nhp = 2", &["a.toml:2:1", "`hp` is given twice"]);
    assert_refused("flat_ac = 1\nFlat-AC = 2", &["a.toml:2:1", "`flat_ac` is given twice"]);
    assert_refused("[foes.Ogre]\na = 1\n[foes.ogre]\nb = 1", &["a.toml:3:7", "`Ogre` is given twice"]);
}

#[test]
fn an_error_inside_a_string_has_the_column_of_the_file() {
    for (text, place) in [
        ("a = \"1d6+x\"", "a.toml:1:10"),
        ("é é = \"1d6 – x\"", "a.toml:1:14"),
        ("a = \"1d6\\u2013\\tx\"", "a.toml:1:17"),
        ("a = \"\"\"\n1d6 +\\\n  x\"\"\"", "a.toml:3:3"),
    ] {
        let message = parse(text).unwrap().children()[0].node.dice().unwrap_err().to_string();
        assert!(message.contains(&format!("{place}\n")), "{place} is not in:\n{message}");
    }
}

#[test]
fn messages_are_short_and_hold_no_escape_codes() {
    let text = format!("a = \"\\u001b[31m\u{9b}\u{202e}\"\nb = \"{}\"", "界".repeat(50_000));
    for entry in parse(&text).unwrap().children() {
        let message = entry.node.switch().unwrap_err().to_string();
        assert!(message.len() < 3000 && !message.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{message}");
        assert!(message.contains(&entry.node.place.to_string()), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_or_refused_with_a_place(text in "([\\[\\]{}\"'=.,#\n\\\\ “”’é界\u{a0}\u{200b}\u{1b}\t−]|a|1|d6|a = |\"\"\"){0,30}") {
        if let Err(error) = parse(&text) {
            let message = error.to_string();
            prop_assert!(message.starts_with("error") && message.contains("a.toml:"), "{}", message);
        }
    }
}
