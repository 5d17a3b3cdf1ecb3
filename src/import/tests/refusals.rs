//! What is skipped, refused or picked out.

use super::*;

#[test]
fn a_row_that_could_be_misread_is_skipped() {
    for (row, reason) in [
        ("a,15,10-20,", "hit points"),
        ("a,15,1.200,", "hit points"),
        ("a,15,1.000,", "a thousand times"),
        ("a,15,0,", "above 0"),
        ("a,high,10,", "armour class"),
        ("a,15,10,bite +3 (1d6), claw +1 (1d4)", "more cells"),
        ("a,15,10,bite +3 (1d6", "cannot be read"),
        ("a,15,10,bite +3 (1d0)", "0 sides"),
        ("a,15,10,1d4 arms +3 (1d6)", "cannot be rolled"),
        ("a,\"15,10,\nb,15,10,\nc,15,10,", "never closes"),
        (",15,10,", "no name"),
    ] {
        let bestiary = read(&format!("name,ac,hp,melee\n{row}"));
        assert!(bestiary.creatures.is_empty() && bestiary.skipped[0].reason.contains(reason), "{row}: {bestiary:?}");
    }
}

#[test]
fn a_comma_in_a_number_does_not_cut_it_short() {
    for lines in ["AC 17\nhp 1,05 (7d10+14)", "AC 17\nhp 1,05", "AC 1,7, touch 8\nhp 30"] {
        let bestiary = read(&format!("Ogre CR 3\nInit -1\n{lines}\nFort +6, Ref +0, Will +3\nMelee club +7 (2d8+7)"));
        assert!(bestiary.creatures.is_empty() && bestiary.skipped[0].reason.contains("`1,"), "{lines}: {bestiary:?}");
    }
}

#[test]
fn names_stay_text_and_stay_apart() {
    let bestiary = read("Name,AC,HP,Notes\nOrc,1,1\nORC,1,2\nOrc 2,1,3\n\"鬼\n[party.x]\u{1b}\",1,4,\"a\nhp = 9\"");
    let foes = foes(&bestiary);
    assert_eq!(foes.keys().collect::<Vec<_>>(), ["orc", "orc-3", "orc-2", "鬼-party-x"]);
    assert_eq!(foes["鬼-party-x"], table("hp = 4; ac = 1; left_out_minor = ['notes: a hp = 9']"));
}

#[test]
fn only_finds_a_name_in_either_order_or_suggests_one() {
    let mut bestiary = read(SPREADSHEET);
    assert!(bestiary.keep_only(&["fen nite".into()]).unwrap_err().to_string().contains("fen-knight"));
    bestiary.keep_only(&["Bog Toad".into(), "FEN_KNIGHT".into()]).unwrap();
    assert_eq!(foes(&bestiary).keys().collect::<Vec<_>>(), ["toad-bog", "fen-knight"]);
    assert!(bestiary.skipped.is_empty());
}

#[test]
fn other_text_is_refused() {
    for (text, words) in [("", "no stat blocks"), ("eggs,milk\n1,2", "no stat blocks"), ("[{\"name\": ", "line 1")] {
        assert!(Bestiary::read(text, "test", Side::Foes).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn a_layout_that_is_not_read_is_named() {
    for (text, name) in [
        (&*fixture("foundry.json"), "a Foundry actor"),
        (r#"{"monster": [{"name": "Imp", "ac": [13], "action": [{"entries": ["{@atk mw} {@hit 5}"]}]}]}"#, "5etools"),
        ("<?xml version=\"1.0\"?><compendium/>", "XML"),
        ("Mud Imp\nLevel 3 Lurker\nBloodied 17", "4e"),
    ] {
        let error = Bestiary::read(text, "test", Side::Foes).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains("not supported"), "{error}");
    }
    let mixed = read(&format!("{FIFTH}\nMud Imp Creature 2\nPerception +7\nAC 17; Fort +5, Ref +9, Will +7\nHP 28"));
    assert_eq!(mixed.creatures.len(), 1);
    assert!(mixed.skipped[0].reason.contains("second edition"));
}

#[test]
fn a_creature_that_cannot_be_read_is_named() {
    let broken = fixture("obsidian-5e.md").replace("size: Large", "size: [Large");
    let bestiary = read(&format!("{broken}\n{}", fixture("obsidian-pf.md")));
    assert_eq!(bestiary.creatures.len(), 1);
    assert!(bestiary.skipped[0].to_string().starts_with("skipped `Bog Warden` at line 2: its YAML is not valid"));
    let ages = read(&format!("{THIRD}\nMud Dragons by Age\nAge\tSize\tHit Dice (hp)\nYoung\tM\t9d12 (58)"));
    assert_eq!(ages.skipped[0].name, "Mud Dragons by Age");
}

#[test]
fn challenge_ratings_pick_creatures_however_they_are_written() {
    let sheet = "Name,AC,HP,CR\na,1,1,0.125\nb,1,1,½\nc,1,1,3 (700 XP)\nd,1,1,7.0\ne,1,1,8\nf,1,1,5-Mar";
    for (range, wanted) in [("3..7", "c d"), ("..1/2", "a b"), ("1/8", "a"), ("7..", "d e"), ("0.5-3", "b c")] {
        let mut bestiary = read(sheet);
        assert_eq!(bestiary.keep_challenges(range.parse().unwrap()).unwrap(), ["f"]);
        assert_eq!(foes(&bestiary).keys().cloned().collect::<Vec<_>>().join(" "), wanted);
    }
    assert!(read(sheet).keep_challenges("20".parse().unwrap()).unwrap_err().to_string().contains("from 1/8 to 8"));
    assert!(["7..3", "hard", "3..x"].iter().all(|range| range.parse::<Challenges>().is_err()));
}

#[test]
fn a_fraction_that_a_spreadsheet_made_a_date_is_read_back_with_a_note() {
    for (cell, rating) in [
        ("2-Jan", Some("1/2")),
        ("01-Mar", Some("1/3")),
        ("Jan-04", Some("1/4")),
        ("01. Aug", Some("1/8")),
        ("1/2/2024", Some("1/2")),
        ("2024-01-06", Some("1/6")),
        ("1-2", None),
        ("3-Apr", None),
    ] {
        let bestiary = read(&format!("Name,AC,HP,CR\na,1,1,{cell}"));
        assert_eq!(foes(&bestiary)["a"].get("cr").and_then(Value::as_str), rating, "{cell}");
        assert_eq!(bestiary.to_string().contains("assumed (challenge rating)"), rating.is_some(), "{cell}");
    }
}

#[test]
fn a_row_of_totals_is_no_creature() {
    let bestiary = read("Name,AC,HP\nTotal Eclipse,1,1\nTOTAL,1,1\nAverage,1,1");
    assert_eq!(foes(&bestiary).keys().collect::<Vec<_>>(), ["total-eclipse"]);
    assert_eq!(bestiary.skipped.len(), 2);
}
