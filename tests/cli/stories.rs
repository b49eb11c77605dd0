//! `fairground story lint`, on stories that each have one fault.

use serde_json::Value;

use crate::support::Desk;

fn lint(body: &str) -> Value {
    let (desk, ending) = (Desk::new(), "[[scene]]\nid='end'\ntext=''\nending=true");
    desk.write("story.toml", format!("version=1\ntitle='t'\nstart='a'\n{body}\n{ending}"));
    desk.run(&["story", "lint", "story.toml", "--json"]).json().remove(0)
}

fn scene(id: &str, choices: &str) -> String {
    format!("[[scene]]\nid='{id}'\ntext=''\nchoice=[{choices}]\n")
}

/// Each finding as its problem, its subject and its path.
fn found(body: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let finding = |found: &Value| {
        let path: Vec<String> = found["path"].as_array().unwrap().iter().map(text).collect();
        format!("{} {}: {}", text(&found["problem"]), text(&found["subject"]), path.join(", "))
    };
    lint(body)["findings"].as_array().unwrap().iter().map(finding).collect()
}

#[test]
fn the_built_in_story_is_clean() {
    Desk::new().run(&["story", "lint"]).ends(0);
}

#[test]
fn a_link_to_nowhere_suggests_a_scene() {
    let body =
        scene("a", "{text='x',to='b'}") + &scene("b", "{text='x',to='edn'},{text='y',to='end'}");
    assert_eq!(found(&body), ["link_to_nowhere edn: a (choose 1), b"]);
    assert!(lint(&body)["findings"][0]["message"].as_str().unwrap().contains("`end`"));
}

#[test]
fn a_locked_door_without_a_key_hides_a_scene_and_an_item() {
    let body = "[[item]]\nid='key'\nname='Key'\n".to_owned()
        + &scene("a", "{text='x',to='vault',needs='key'},{text='y',to='end'}")
        + &scene("vault", "{text='x',to='end',give='key'}");
    let expected = ["unreachable_scene vault: a", "item_never_given key: a"];
    assert_eq!(found(&body), expected);
}

#[test]
fn an_ending_that_nothing_leads_to() {
    let body = scene("a", "{text='x',to='end'}") + "[[scene]]\nid='bliss'\ntext=''\nending=true\n";
    assert_eq!(found(&body), ["unreachable_ending bliss: "]);
}

#[test]
fn a_dead_end_that_depends_on_an_earlier_choice() {
    let body = scene("a", "{text='x',to='b'},{text='y',to='b',set='burnt'}")
        + &scene("b", "{text='x',to='end',unless='burnt'},{text='y',to='b'}");
    assert_eq!(found(&body), ["dead_end b: a (choose 2), b"]);
}

#[test]
fn a_scene_with_no_way_on_is_named_and_not_those_before_it() {
    let body = scene("a", "{text='x',to='b'},{text='y',to='end'}")
        + &scene("b", "{text='x',to='c'}")
        + &scene("c", "");
    assert_eq!(found(&body), ["dead_end c: a (choose 1), b (choose 1), c"]);
}

#[test]
fn a_fight_is_unwinnable_only_if_no_edge_helps() {
    let story = |edge: &str| {
        scene("a", "{text='x',to='pit'},{text='y',to='pit',set='brave'},{text='z',to='end'}")
            + "[[scene]]\nid='pit'\ntext=''\nfight={monster='ogre',win='end',retreat='a'}\n"
            + "[[monster]]\nid='ogre'\nname='Ogre'\nhealth=9\nmove=[{id='club',clue='',kills=true}]\n"
            + edge
    };
    assert_eq!(found(&story("")), ["unwinnable_fight pit: a (choose 1), pit"]);
    assert_eq!(found(&story("edge=[{needs='brave',text='',most_damage=19}]")), [""; 0]);
}

#[test]
fn too_many_states_are_admitted() {
    let switches: Vec<String> =
        (0..20).map(|n| format!("{{text='x',to='a',set='f{n}'}}")).collect();
    let report = lint(&scene("a", &switches.join(",")));
    assert_eq!(
        report,
        serde_json::json!({"kind": "lint", "states": 200_000, "complete": false, "findings": []})
    );
}
