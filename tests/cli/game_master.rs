//! Names, parties, danger, encounters, matchups and reports.

use serde_json::Value;

use crate::support::{Ran, Sandbox, project_file};

/// The imp's one blow drops Ada half the time. Bo always kills it in the first round.
const BOOK: &str = r#"
[[combatant]]
name = "Ada"
hit_points = 5
death_saves = true
armor = { type = "coat", armor_class = 0, durability = 2 }
moves = [{ name = "Wave", sure = true, damage = 0 }]

[[combatant]]
name = "Bo"
hit_points = 30
pools = { slots = 3 }
moves = [{ name = "Smite", sure = true, spends = "slots", damage = 10 }, { name = "Jab", to_hit = 5, damage = "1d6" }]

[[combatant]]
name = "Imp"
creature = "Other"
health = 10
target = "weakest"
moves = [{ name = "Sting", save = "con 11", damage = 8 }]

[[combatant]]
name = "Wolf, Grey"
creature = "Other"
health = 4
moves = [{ name = "Bite", to_hit = 3, damage = "1d4" }]
"#;

fn with_book() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("book.toml", BOOK);
    sandbox
}

/// Runs a line as a shell would split it, with `--content book.toml` if there is one.
pub fn run(sandbox: &Sandbox, line: &str) -> Ran {
    let parts = line.split('"').enumerate();
    let mut args = Vec::from_iter(parts.flat_map(|(place, part)| match place % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    }));
    args.extend(
        ["--content", "book.toml"].into_iter().filter(|_| sandbox.path("book.toml").exists()),
    );
    sandbox.run(&args)
}

pub fn json(sandbox: &Sandbox, line: &str) -> Value {
    run(sandbox, &format!("{line} --json")).json_lines().remove(0)
}

pub fn is_near(value: &Value, wanted: f64, within: f64) -> bool {
    (value.as_f64().unwrap() - wanted).abs() <= within
}

#[test]
fn a_list_a_file_and_a_saved_party_name_the_same_fight() {
    let sandbox = with_book();
    let listed = json(&sandbox, r#"odds --party "ada,Bo" --foes "2 Wolf, Grey, Imp""#);
    run(&sandbox, r#"party Duo --save "Ada, Bo""#).ok();
    run(&sandbox, "party Duo --save Bo").fails_with("--replace");
    let foes = "foes = [{ use = 'wolf, grey', count = 2 }, { use = 'Imp' }]";
    sandbox.write("day.toml", format!("party = [{{ use = 'Duo' }}]\n{foes}"));
    assert_eq!(json(&sandbox, "odds day.toml"), listed);
    assert_eq!(json(&sandbox, "roster")[0]["members"], "Ada, Bo");
    run(&sandbox, "odds --party Duo --foes Ipm").fails_with("did you mean \"Imp\"");
    assert_eq!(run(&sandbox, "odds day.toml --party Duo --foes Imp").code, Some(2));
}

#[test]
fn other_keys_override_what_is_used_and_the_rest_stays() {
    let sandbox = with_book();
    let party = "party = [{ use = 'Ada', hit_points = 9, armor.durability = 7 }]";
    sandbox.write("day.toml", format!("{party}\nfoes = [{{ use = 'Imp', name = 'Nib' }}]"));
    let cast = &json(&sandbox, "run day.toml --seed 1")["combatants"];
    assert_eq!((&cast[0]["hit_points"], &cast[1]["health"]), (&9.into(), &10.into()));
    assert_eq!(
        (&cast[0]["armor"]["type"], &cast[0]["armor"]["durability"]),
        (&"coat".into(), &7.into())
    );
    assert!(
        run(&sandbox, "run day.toml --seed 1")
            .ok()
            .lines()
            .any(|it| it.contains("Nib") && it.contains("Sting"))
    );
}

#[test]
fn a_balanced_file_that_used_names_opens_on_its_own() {
    let sandbox = with_book();
    run(&sandbox, r#"party Duo --save "Ada, Bo""#).ok();
    sandbox.write(
        "day.toml",
        "# Mine\nfirst = 'foes'\n[[party]]\nuse = 'Duo'\n[[foes]]\nuse = 'Imp'\n",
    );
    let line = "balance day.toml --vary Imp.Sting.save=1..20 --for anyone_drops --target 25";
    let found = json(&sandbox, &format!("{line} --save out.toml"));
    assert_eq!(found["value"], 6);
    let elsewhere = Sandbox::new();
    elsewhere.write("out.toml", sandbox.read("out.toml"));
    assert!(sandbox.read("out.toml").starts_with("# Mine"));
    assert!(is_near(&json(&elsewhere, "odds out.toml")["anyone_drops"], 0.25, 1e-9));
}

#[test]
fn a_sample_goes_on_until_the_chance_that_is_asked_is_precise() {
    let line = r#"matchups --party Duo --foes Imp --first foes --for anyone_drops --method sample"#;
    let sandbox = with_book();
    run(&sandbox, r#"party Duo --save "Ada, Bo""#).ok();
    let cell = &json(&sandbox, &format!("{line} --precision 0.5"))[0];
    assert_eq!(
        (&cell["party"], &cell["foes"], &cell["party_wins"]),
        (&"Duo".into(), &"Imp".into(), &1.0.into())
    );
    assert!(
        is_near(&cell["margin"], 0.0045, 0.0005) && is_near(&cell["anyone_drops"], 0.5, 0.01),
        "{cell}"
    );
}

#[test]
fn danger_says_who_drops_to_what_and_what_is_left() {
    let found =
        json(&with_book(), r#"danger --party "Ada, Bo" --foes Imp --first foes --battles 2000"#);
    let (ada, bo) = (&found["party"][0], &found["party"][1]);
    assert_eq!(
        (&found["verdict"], &bo["drops"], &ada["dies"]),
        (&"risky".into(), &0.0.into(), &0.0.into())
    );
    assert!(is_near(&ada["drops"], 0.5, 0.04), "{ada}");
    assert_eq!(
        ada["dropped_by"],
        serde_json::json!([{"by": "Imp", "with": "Sting", "share": 1.0}])
    );
    assert_eq!(
        found["waves"][0]["party"][1]["left"][1],
        serde_json::json!({"name": "slots", "mean": 2.0, "of": 3})
    );
    assert_eq!(
        [&found["examples"]["lucky"]["dropped"], &found["examples"]["disastrous"]["dropped"]],
        [0, 1]
    );
}

#[test]
fn each_offer_keeps_what_it_must_and_has_the_odds_that_it_claims() {
    let sandbox = with_book();
    let offers = json(&sandbox, r#"encounter --party Bo --target 40 --within 30 --keep "1 Imp""#);
    assert!(offers.as_array().unwrap().len() > 1, "{offers}");
    for offer in offers.as_array().unwrap() {
        let foes = offer["foes"].as_str().unwrap();
        let odds = json(&sandbox, &format!("odds --party Bo --foes \"{foes}\" --precision 1"));
        assert!(foes.contains("Imp") && is_near(&offer["party_wins"], 0.4, 0.3), "{offer}");
        assert!(is_near(&offer["party_wins"], odds["party_wins"].as_f64().unwrap(), 0.03));
    }
}

#[test]
fn names_stay_text_in_a_report_which_replaces_only_a_report() {
    let sandbox = with_book();
    let foe = "{ use = 'Imp', name = '<script>|*```' }";
    sandbox.write("day.toml", format!("party = [{{ use = 'Bo' }}]\nfoes = [{foe}]"));
    for file in ["a.html", "a.html", "a.md"] {
        run(&sandbox, &format!("report day.toml --battles 50 --save {file}")).ok();
    }
    let (page, notes) = (sandbox.read("a.html"), sandbox.read("a.md"));
    assert!(
        page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("http:")
    );
    assert!(
        notes.contains(r"| &lt;script\>\|\*\`\`\` |") && notes.contains("\n````toml\n"),
        "{notes}"
    );
    sandbox.write("mine.md", "My notes");
    run(&sandbox, "report day.toml --battles 50 --save mine.md").fails_with("not a report");
    assert_eq!(sandbox.read("mine.md"), "My notes");
}

#[test]
fn the_manual_leads_from_an_empty_data_folder_to_a_report() {
    let sandbox = Sandbox::new();
    sandbox.write("heron.txt", std::fs::read(project_file("tests/stat-blocks/heron.txt")).unwrap());
    let lines = include_str!("../../docs/game-master.md").lines();
    for line in lines.filter_map(|line| line.strip_prefix("skirmish ")) {
        let haste = match line.split(' ').next() {
            Some("import" | "party") => "",
            Some("matchups" | "balance") => "--battles 20 --method sample",
            Some("encounter") => "--battles 20 --offers 1 --most 1",
            _ => "--battles 10",
        };
        run(&sandbox, &format!("{line} {haste}")).ok();
    }
    assert!(sandbox.read("tonight.html").contains("Gallows Heron"));
}

#[test]
fn a_balanced_count_is_in_the_saved_name() {
    let sandbox = with_book();
    let line = "balance --party Bo --foes Imp --vary Imp.count=4..5 --target 50 --save a.toml";
    let count = json(&sandbox, line)["value"].clone();
    assert!(sandbox.read("a.toml").contains(&format!("Bo against {count} Imp")));
}

#[test]
fn a_party_cannot_take_the_name_of_someone_in_the_roster() {
    let sandbox = Sandbox::new();
    let heron = project_file("tests/stat-blocks/heron.txt");
    sandbox.run(&["import", heron.to_str().unwrap(), "--save"]).ok();
    sandbox.run(&["party", "gallows heron", "--save", "Wayfarers 1"]).fails_with("another name");
}
