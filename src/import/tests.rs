//! Expected values are read off the fixtures, which are this project's own inventions.

use toml::{Table, Value};

use super::*;
use crate::scenario::Source;

const SPREADSHEET: &str = include_str!("../../tests/fixtures/import/bestiary.csv");
const PATHFINDER: &str = include_str!("../../tests/fixtures/import/pathfinder.txt");
const THIRD: &str = include_str!("../../tests/fixtures/import/third-edition.txt");
const FIFTH: &str = include_str!("../../tests/fixtures/import/fifth-edition.txt");
const JSON: &str = include_str!("../../tests/fixtures/import/fifth-edition.json");

fn read(text: &str) -> Bestiary {
    Bestiary::read(text, "test").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The printed tables, once a scenario has shown that it accepts them.
fn foes(bestiary: &Bestiary) -> Table {
    let scenario = format!("[party.hero]\nhp = 9\nac = 9\n{bestiary}");
    let resolved = Source::from_text("imported", &scenario).and_then(|source| source.resolve(None, &[]));
    resolved.unwrap_or_else(|error| panic!("{error}\n{scenario}"));
    scenario.parse::<Table>().unwrap()["foes"].as_table().unwrap().clone()
}

fn table(text: &str) -> Value {
    Value::Table(text.replace("; ", "\n").parse().unwrap())
}

fn notes(creature: &Creature) -> Vec<&str> {
    creature.notes.iter().map(|note| note.text.as_str()).collect()
}

/// The attacks of a creature that has these columns besides a name, AC and hit points.
fn attacks(headings: &str, cells: &str) -> String {
    let bestiary = read(&format!("Name\tAC\tHP\t{headings}\nx\t10\t10\t{cells}").replace(" | ", "\t"));
    assert!(bestiary.skipped.is_empty(), "{:?}", bestiary.skipped);
    foes(&bestiary);
    let show = |strike: &creature::Strike| {
        strike.range.map_or(strike.line.to_string(), |feet| format!("{} at {feet}", strike.line))
    };
    bestiary.creatures[0].attacks.iter().map(show).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_spreadsheet_row_gives_each_figure_and_notes_the_rest() {
    let bestiary = read(SPREADSHEET);
    let foes = foes(&bestiary);
    assert_eq!(foes.keys().collect::<Vec<_>>(), ["toad-bog", "fen-knight", "reed-stalker"]);
    let knight = r#"hp = 52; ac = 20; touch_ac = 10; flat_ac = 20; initiative = 0; speed = 20; dr = "5/+1"
        saves = { fort = 7, ref = 2, will = 4 }; immune = ["cold"]
        attacks = ["+1 glaive +12/+7 (1d10+7/x3 plus 1d6 cold)"]"#;
    assert_eq!(foes["fen-knight"], table(knight));
    let left_out =
        ["fast healing 2", "+2 vs. fear", "sleep", "or gauntlet +11/+6 (1d3+4)", "heavy crossbow +7 (1d10/19-20)"];
    assert_eq!(notes(&bestiary.creatures[1]), left_out);
    assert_eq!(foes["reed-stalker"]["attacks"][0].as_str(), Some("short swords +6/+6 (1d6+2/19-20)"));
    assert!(bestiary.skipped[0].to_string().starts_with("skipped `Marsh Light` at line 8: its hit points, `varies`"));
}

#[test]
fn separators_heading_case_and_column_order_change_nothing() {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(SPREADSHEET.as_bytes());
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    for separator in *b";\t|" {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
        for row in &rows {
            let cell = |cell: &str| {
                if &row[0] == "Name" { format!(" {} ", cell.to_uppercase()) } else { cell.replace('-', "–") }
            };
            writer.write_record(row.iter().rev().map(cell)).unwrap();
        }
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        assert_eq!(foes(&read(&text)), foes(&read(SPREADSHEET)));
    }
}

#[test]
fn pathfinder_blocks_survive_wraps_page_numbers_and_tactics() {
    let foes = foes(&read(PATHFINDER));
    assert_eq!(foes.keys().collect::<Vec<_>>(), ["mire-warden", "cinder-midges", "wall-archer"]);
    let warden = r#"hp = 68; ac = 19; touch_ac = 10; flat_ac = 18; initiative = 5; con = 17; speed = 30; reach = 10
        saves = { fort = 7, ref = 7, will = 6 }; dr = "5/+1"; immune = ["acid", "electricity"]; evasion = true
        sneak = "2d6"; attacks = ["+1 war pick +13/+8 (1d8+7/x4)", "bite +7 (1d8+2 plus 1d6 acid)"]"#;
    assert_eq!(foes["mire-warden"], table(warden));
    assert_eq!(foes["cinder-midges"]["abilities"]["swarm"], table(r#"damage = "1d6"; range = 5"#));
    assert_eq!(foes["wall-archer"]["attacks"][0], table(r#"line = "mwk longbow +6 (1d8/x3)"; range = 100"#));
}

#[test]
fn a_block_reads_the_same_wherever_its_lines_wrap() {
    let block = "Fen Knight CR 5\nInit +2; Senses darkvision 60 ft.; Perception +1\n\
        AC 20, touch 12, flat-footed 18 (+8 armor, +2 Dex)\nhp 1,052 (7d10+14); fast healing 2\n\
        Fort +7, Ref +2, Will -1; +2 vs. fear\nDR 5/magic; Immune cold, sleep, fire; SR 12\nSpeed 20 ft., fly 30 ft.\n\
        Melee +1 glaive +12/+7 melee (1d10+7/x3 plus 1d6 cold), 2 wings +6 melee touch (1d4) or slam +3 (1d3)\n\
        Special Attacks swallow whole (1d4 damage, AC 11, hp 2)\nStr 18, Dex 14, Con 15";
    let whole = foes(&read(block));
    assert_eq!(whole["fen-knight"]["hp"].as_integer(), Some(1052));
    for (at, _) in block.match_indices(' ').skip(3) {
        let wrapped = format!("{}\n{}", &block[..at], &block[at + 1..]);
        assert_eq!(foes(&read(&wrapped)), whole, "{wrapped}");
    }
}

#[test]
fn third_edition_blocks_use_the_full_attack_and_their_qualities() {
    let foes = foes(&read(THIRD));
    let hound = r#"hp = 35; ac = 17; touch_ac = 12; flat_ac = 15; initiative = 2; speed = 40; reach = 5; dr = "5/+1"
        saves = { fort = 1, ref = 3, will = 5 }
        immune = ["cold", "critical", "massive-damage", "poison", "sonic", "stunned"]
        attacks = ["Bite +5 (1d8+3 plus 1d4 cold)", "2 claws +0 (1d4+1)"]"#;
    assert_eq!(foes["barrow-hound"], table(hound));
    assert_eq!(foes["large-salt-elemental"]["attacks"][0].as_str(), Some("2 slams +12 (2d8+7)"));
}

#[test]
fn layouts_mix_in_one_file() {
    let mut apart = Table::new();
    [THIRD, FIFTH, PATHFINDER].iter().for_each(|text| apart.extend(foes(&read(text))));
    for texts in [[THIRD, FIFTH, PATHFINDER], [PATHFINDER, THIRD, FIFTH], [FIFTH, THIRD, PATHFINDER]] {
        assert_eq!(foes(&read(&texts.join("\n"))), apart);
    }
}

#[test]
fn a_block_may_be_one_line_or_a_line_for_each_word() {
    let thug = table(
        r#"hp = 11; ac = 13; initiative = 1; saves = { fort = 4, ref = 1, will = 0 }; reach = 10
        attacks = ["club +3 (1d6+2)"]"#,
    );
    for text in [
        "Thug: CR 1; HD 2d8+2; hp 11; Init +1; AC 13; Atk club +3 melee (1d6+2); Reach 10 ft.; SV Fort +4, Ref +1, Will +0",
        "Thug CR 1 XP 400\nInit +1\nAC 13\nhp 11\nFort +4; Ref +1; Will +0\nMelee club +3 (1d6+2)\nSpace 5 ft., Reach 10 ft.",
        "Thug\nHit Dice:\n2d8+2 (11 hp)\nInitiative:\n+1\nArmor Class:\n\n13\nAttack:\nclub +3 melee (1d6+2)\n\
         Space/Reach:\n5 ft./10 ft.\nSaves:\nFort +4, Ref +1, Will +0",
    ] {
        assert_eq!(foes(&read(&format!("{FIFTH}\n{text}")))["thug"], thug, "{text}");
    }
}

#[test]
fn fifth_edition_scores_read_in_each_printing() {
    for scores in [
        "STR\n8 (-1)\nDEX\n14 (+2)\nCON\n12 (+1)\nINT\n10 (+0)\nWIS\n8 (-1)\nCHA\n8 (-1)\nSaving Throws Wis +1",
        "Str 8 -1 -1 Dex 14 +2 +2 Con 12 +1 +1\nInt 10 +0 +0 Wis 8 -1 +1 Cha 8 -1 -1",
    ] {
        let wanted = table("hp = 7; ac = 15; initiative = 4; saves = { fort = 1, ref = 2, will = 1 }; con = 12");
        assert_eq!(foes(&read(&format!("Imp\nAC 15 Initiative +4 (14)\nHP 7 (2d6)\n{scores}")))["imp"], wanted);
    }
}

#[test]
fn json_numbers_may_be_text_or_decimals() {
    for number in ["\"6\"", "6.0"] {
        assert_eq!(foes(&read(&JSON.replace("\"value\": 6", &format!("\"value\": {number}")))), foes(&read(JSON)));
    }
}

#[test]
fn a_sentence_outranks_a_list_that_miscounts_it() {
    let json = JSON.replace("claws twice, or it spits twice", "can also make a claw attack");
    assert_eq!(foes(&read(&json))["kiln-drake"]["attacks"][1].as_str(), Some("claw +7 (1d6+4)"));
}

#[test]
fn creatures_side_by_side_need_tabs() {
    let text = "\tWolf\tWorg\nHit Dice:\t2d8+4 (13 hp)\t4d10+8 (30 hp)\nArmor Class:\t14\t15\n\
        Full Attack:\tBite +3 melee (1d6+1)\tBite +7 melee (1d6+4)\n";
    assert_eq!(foes(&read(text))["worg"], table(r#"hp = 30; ac = 15; attacks = ["Bite +7 (1d6+4)"]"#));
    assert!(read(&text.replace('\t', " ")).skipped[0].reason.contains("side by side"));
}

#[test]
fn fifth_edition_json_and_text_agree() {
    let drake = r#"hp = 85; ac = 16; initiative = -1; saves = { fort = 6, ref = -1, will = 1 }; con = 17; speed = 30
        reach = 5; immune = ["fire", "prone"]; attacks = ["bite +7 (2d8+4 plus 1d6 fire)", "2 claw +7 (1d6+4)"]"#;
    assert_eq!(foes(&read(FIFTH))["kiln-drake"], table(drake));
    let json = read(JSON);
    assert_eq!(foes(&json)["kiln-drake"], table(drake));
    assert_eq!(foes(&json)["thorn-sprite"]["saves"], table("fort = 0; ref = 6; will = 1"));
    assert_eq!(foes(&json)["thorn-sprite"]["attacks"][0], table(r#"line = "thorn +6 (1)"; range = 40"#));
    assert_eq!(json.skipped[0].to_string(), "skipped `Unfinished Idea` at entry 3: it has no hit points");
    assert_eq!(foes(&read(&format!(r#"{{"count": 3, "results": {JSON}}}"#))), foes(&json));
}

#[test]
fn a_drafted_breath_loads_once_its_mark_is_removed() {
    let text = format!("[party.hero]\nhp = 9\nac = 9\n{}", read(FIFTH)).replace("# abilities.", "abilities.");
    let scenario = Source::from_text("test", &text).unwrap().resolve(None, &[]).unwrap();
    let breath = &scenario.foes[0].abilities[0];
    assert_eq!((breath.save.unwrap().dc, breath.damage.as_ref().unwrap().mean()), (14, 21.0));
}

#[test]
fn attacks_read_from_any_arrangement_of_columns() {
    for (headings, cells, wanted) in [
        ("Attack | To Hit | Damage | Crit", "Axe | 5 | 1d8 + 3 | x3", "Axe +5 (1d8+3/x3)"),
        ("Attacks | Attack Bonus | Damage", "2 | +5 | 7 (1d8+3) slashing", "2 attack +5 (1d8+3)"),
        ("Attack | Damage | Threat", "+9/+4 | 1d8 | 19", "attack +9/+4 (1d8/19-20)"),
        ("Weapon | Atk | Dmg | Damage Type | Range", "Bow | -1 | 1d6 | fire | 80/320", "Bow -1 (1d6 fire) at 80"),
        (
            "Attack 1 | Damage 1 | Attack 2 | Damage 2",
            "bite +5 | 1d6 | 2 claws +3 | 1d4",
            "bite +5 (1d6), 2 claws +3 (1d4)",
        ),
        ("Attack | Damage | Attack | Damage", "axe +5 | 1d6 | longbow +3 | 1d8", "axe +5 (1d6)"),
        (
            "Attacks | Damage",
            "2 claws +7 melee, bite +2 melee | Claw 1d6+4, bite 1d8",
            "2 claws +7 (1d6+4), bite +2 (1d8)",
        ),
        ("Weapon | To Hit | Damage | Multiattack", "Fist | 4 | 1d4 | 3", "3 Fist +4 (1d4)"),
        ("Attack", "Scimitar +4 to hit, 1d6+2 slashing", "Scimitar +4 (1d6+2)"),
        ("Attack", "Bite: +4 to hit, reach 5 ft., 7 (2d4+2) piercing", "Bite +4 (2d4+2)"),
        ("Attack", "club (+4, 1d6+2)", "club +4 (1d6+2)"),
        ("Melee | Ranged", "tongue +3 touch (grab) | spit +2 (2d6 acid)", "spit +2 (2d6 acid) at 30"),
        ("Melee", "ball and chain +3 (1d8+4+1d6 fire) or2 fists +1 (1d3)", "ball and chain +3 (1d8+4 plus 1d6 fire)"),
        ("Melee", "bite +5 (1d6) orspear +4 (1d8), tail +1 (1d4)", "bite +5 (1d6)"),
        ("Melee", "bite +5 (1d6/curse) 2 wings +4 each (1d8)", "bite +5 (1d6), 2 wings +4 (1d8)"),
        ("Atk | Dmg", "4 | 1d8 (19-20/x3)", "attack +4 (1d8/19-20/x3)"),
        ("Melee", "staff +2/+1 (1d6+3/1d6+1)", "staff +2 (1d6+3), staff +1 (1d6+1)"),
        ("Melee", "touch +4 (1d6 Str), bite +1 (1d4 plus 1d6 Con plus 2d6 vs. evil)", "bite +1 (1d4)"),
        ("Ranged", "+2 longbow (+4 Str) +9 (1d8+6/&times;3)", "+2 longbow (+4 Str) +9 (1d8+6/x3) at 100"),
        ("Actions", "Bite. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Piercing damage.", "bite +5 (1d8+3)"),
    ] {
        assert_eq!(attacks(headings, cells), wanted);
    }
}

#[test]
fn a_multiattack_sentence_sets_the_counts() {
    let hit = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 1 piercing damage.";
    for (sentence, wanted) in [
        ("makes two claw attacks", "2 claws +5 (1)"),
        ("makes three attacks: two with its claws and one with its stinger", "2 claws +5 (1), tail stinger +5 (1)"),
        ("makes two attacks with its bite and claws", "bite +5 (1), claws +5 (1)"),
        ("makes two attacks, only one of which can be a bite", "2 claws +5 (1)"),
        ("makes three attacks, either with its claws or its bite", "3 claws +5 (1)"),
        ("makes 1d4 bite attacks", "2 bite +5 (1)"),
    ] {
        let actions = format!("Multiattack. It {sentence}. Bite. {hit} Claws. {hit} Tail Stinger. {hit}");
        assert_eq!(attacks("Actions", &actions), wanted, "{sentence}");
    }
}

#[test]
fn a_row_that_could_be_misread_is_skipped() {
    for (row, reason) in [
        ("a,15,10-20,", "hit points"),
        ("a,15,1.200,", "hit points"),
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
fn names_stay_text_and_stay_apart() {
    let bestiary = read("Name,AC,HP,Notes\nOrc,1,1\nORC,1,2\nOrc 2,1,3\n\"鬼\n[party.x]\u{1b}\",1,4,\"a\nhp = 9\"");
    let foes = foes(&bestiary);
    assert_eq!(foes.keys().collect::<Vec<_>>(), ["orc", "orc-3", "orc-2", "鬼-party-x"]);
    assert_eq!(foes["鬼-party-x"], table("hp = 4; ac = 1"));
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
        assert!(Bestiary::read(text, "test").unwrap_err().to_string().contains(words));
    }
}
