//! report.html and the charts, read as XML. .ci/reports reads every kind of them in a browser.

use roxmltree::{Document, Node};

use crate::fixtures::{LEDGE, skirmish};
use crate::support::{Folder, Row, find};

const DUEL: &str = r#"
system = "hero-points"
party.hero = { hp = 20, ac = 15, attacks = ["sword +5 (1d8+2)"] }
foes.orc = { hp = 12, ac = 14, attacks = ["axe +4 (1d8+1)"] }
"#;

fn is(node: &Node, class: &str) -> bool {
    node.attribute("class") == Some(class)
}

fn words(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect()
}

fn numbers(text: &str) -> Vec<f64> {
    let text = text.replace('−', "-");
    text.split(|c: char| !c.is_ascii_digit() && !"-.".contains(c)).filter_map(|part| part.parse().ok()).collect()
}

/// What the page shows, which is also well-formed XML.
fn body(page: &str) -> Document<'_> {
    Document::parse(&page[page.find("<main>").unwrap()..page.find("</body>").unwrap()]).unwrap()
}

fn panel<'a>(document: &'a Document, column: &str) -> Node<'a, 'a> {
    document.descendants().find(|node| node.attribute("data-column") == Some(column)).unwrap()
}

fn hovers(panel: Node) -> Vec<String> {
    panel.descendants().filter(|node| node.has_tag_name("title")).map(words).collect()
}

/// The value at a coordinate, read off the first and last ticks of the axis `x` or `y`.
fn read_off(panel: Node, axis: &str, place: f64) -> f64 {
    let tick = |tick: Node| (numbers(tick.attribute(axis).unwrap())[0], numbers(&words(tick))[0]);
    let ticks: Vec<_> = panel.descendants().filter(|node| is(node, axis)).map(tick).collect();
    let ((from, low), (to, high)) = (ticks[0], ticks[ticks.len() - 1]);
    low + (place - from) / (to - from) * (high - low)
}

#[track_caller]
fn assert_percent(shown: f64, row: &Row, column: &str) {
    let wanted = 100.0 * row.number(column);
    assert!((shown - wanted).abs() < 0.11, "{column} of {} shows as {shown}, not {wanted}", row.text("variant"));
}

#[test]
fn bars_and_whiskers_stand_where_the_csv_says() {
    let folder = Folder::with("a.toml", skirmish());
    folder.ok("compare a.toml --systems hero-points,action-points --no-worth --trials 500 --out out");
    let (rows, page, chart) =
        (folder.rows("out/summary.csv"), folder.read("out/report.html"), folder.read("out/chart-gains.svg"));
    for document in [body(&page), Document::parse(&chart).unwrap()] {
        for column in ["success_gain", "death_change"] {
            let panel = panel(&document, column);
            let bars: Vec<_> = panel.descendants().filter(|node| is(node, "row")).collect();
            assert_eq!(bars.len(), 2);
            for bar in bars {
                let part = |class| bar.children().find(|node| is(node, class)).unwrap();
                let at =
                    |class, index: usize| read_off(panel, "x", numbers(part(class).attribute("d").unwrap())[index]);
                let row = find(&rows, "variant", hovers(bar)[0].split_once(": ").unwrap().0);
                assert_percent(numbers(&words(part("value")))[0], row, column);
                assert_percent(at("bar", 2), row, column);
                assert_percent(at("whisker", 0), row, &format!("{column}_low"));
                assert_percent(at("whisker", 2), row, &format!("{column}_high"));
            }
        }
    }
}

#[test]
fn a_curve_runs_through_the_csv_in_order_of_value() {
    let folder = Folder::with("a.toml", LEDGE);
    let rows = folder.summary("sweep a.toml --vary systems.hero-points.bonus=8,0,4 --trials 500 --out out");
    let chart = folder.read("out/chart-sweep-gains.svg");
    let document = Document::parse(&chart).unwrap();
    let panel = panel(&document, "success_gain");
    let points = numbers(panel.descendants().find(|node| is(node, "line")).unwrap().attribute("points").unwrap());
    assert_eq!(points.len(), 6);
    for (point, bonus) in points.chunks(2).zip([0.0, 4.0, 8.0]) {
        assert!((read_off(panel, "x", point[0]) - bonus).abs() < 0.01);
        assert_percent(
            read_off(panel, "y", point[1]),
            find(&rows, "variant", &format!("bonus={bonus}")),
            "success_gain",
        );
    }
}

#[test]
fn a_heat_map_has_each_variant_in_its_place() {
    let folder = Folder::with("a.toml", DUEL);
    let rows =
        folder.summary("sweep a.toml --vary party.hero.ac=18,10 --vary foes.orc.hp=20,10,30 --trials 200 --out out");
    let chart = folder.read("out/chart-heat-map.svg");
    let document = Document::parse(&chart).unwrap();
    let mut cells: Vec<_> = panel(&document, "success_rate").descendants().filter(|node| is(node, "cell")).collect();
    cells.sort_by_key(|cell| ["y", "x"].map(|axis| numbers(cell.attribute(axis).unwrap())[0] as i64));
    let reading_order = [(18, 10), (18, 20), (18, 30), (10, 10), (10, 20), (10, 30)];
    assert_eq!(cells.len(), reading_order.len());
    for (cell, (ac, hp)) in cells.into_iter().zip(reading_order) {
        let name = format!("ac={ac} hp={hp}");
        let shown = numbers(words(cell).strip_prefix(&name).unwrap())[0];
        assert_percent(shown, find(&rows, "variant", &name), "success_rate");
    }
}

#[test]
fn every_command_opens_with_its_answer_and_gives_the_same_bytes_on_any_threads() {
    let folder = Folder::with("a.toml", format!("scenes = [{{ kind = 'fight', repeat = 2 }}]{DUEL}"));
    for (command, charts) in [
        ("run", "combatants damage gains outcomes scenes spends"),
        ("compare --systems luck,hero-points", "damage gains outcomes scenes spends worth"),
        ("compare --by-spend --no-worth", "damage scenes spends-alone spends-left-out spends"),
        ("sweep --vary foes.orc.hp=10,20", "damage scenes spends sweep-gains sweep"),
        ("sweep --vary system=none,hero-points", "damage gains outcomes scenes spends"),
        ("solve --vary foes.orc.hp=1..90 --target success_rate=0.5", "combatants damage outcomes scenes solve spends"),
        ("rulings", "rulings"),
        ("tune --effort 0.001", "damage gains outcomes scenes spends"),
    ] {
        let run = |threads| {
            let printed =
                folder.ok(&format!("{command} a.toml --trials 200 --threads {threads} --format json --out out"));
            (printed.stdout, folder.files("out"))
        };
        let (answer, files) = run(1);
        assert!(files == run(3).1, "{command}");

        let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
        let page = body(&files["report.html"]);
        let headline = words(page.descendants().find(|node| node.has_tag_name("h1")).unwrap());
        assert_eq!(headline.replace('\u{a0}', " "), answer["findings"][0]);

        let drawn: Vec<_> = files.keys().filter_map(|name| name.strip_prefix("chart-")?.strip_suffix(".svg")).collect();
        assert_eq!(drawn.join(" "), charts, "{command}");
        for name in drawn {
            let chart = Document::parse(&files[&format!("chart-{name}.svg")]).unwrap();
            assert_eq!(chart.root_element().tag_name().namespace(), Some("http://www.w3.org/2000/svg"));
            assert!(!["NaN", "inf"].iter().any(|word| chart.input_text().contains(word)), "{command}: {name}");
        }
        for rule in answer["tuning"]["policies"][0]["rules"].as_array().into_iter().flatten() {
            assert!(words(page.root()).contains(rule.as_str().unwrap()), "{rule}");
        }
    }
}

#[test]
fn names_stay_text() {
    const NAME: &str = "<script>\"&]]>\u{1b}";
    let name = serde_json::Value::from(NAME).to_string();
    let fight = DUEL.replace("party.hero", &format!("party.{name}"));
    let more = format!("scenes = [{{ kind = 'fight', name = {name}, repeat = 2 }}]\n[cases.{name}]\n[cases.b]");
    let folder = Folder::with("a.toml", format!("name = {name}{fight}{more}"));
    for command in ["run --case b", "run", "compare --systems luck,hero-points --no-worth", "rulings"] {
        folder.ok(&format!("{command} a.toml --trials 50 --out out"));
        for (file, text) in folder.files("out") {
            let document = match file.rsplit('.').next() {
                Some("html") => body(&text),
                Some("svg") => Document::parse(&text).unwrap(),
                _ => continue,
            };
            assert!(!text.contains("<script"), "{command}: {file}");
            assert!(words(document.root()).contains(r#"<script>"&]]>\u{1b}"#), "{command}: {file}");
        }
    }
}

#[test]
fn a_huge_question_makes_a_small_report_that_says_what_it_left_out() {
    let folder = Folder::with("a.toml", DUEL);
    for (command, most, admission) in [
        ("sweep --vary party.hero.hp=1..50 --vary foes.orc.hp=1..40", 500_000, "Only some of the values are drawn"),
        ("run --set party.hero.count=100 --set foes.orc.count=100", 60_000, "the first 16 of 200 combatants"),
    ] {
        folder.ok(&format!("{command} a.toml --trials 4 --out out"));
        let page = folder.read("out/report.html");
        assert!(page.len() < most, "{command}: {} bytes", page.len());
        assert!(page.contains(admission), "{command}");
    }
}

#[test]
fn a_chart_of_the_users_own_is_not_overwritten() {
    let folder = Folder::with("a.toml", DUEL);
    folder.write("out/chart-gains.svg", "mine");
    assert_eq!(folder.run("run a.toml --trials 10 --out out").status, 4);
    assert_eq!(folder.files("out").into_values().collect::<Vec<_>>(), ["mine"]);
}
