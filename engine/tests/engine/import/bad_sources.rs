//! Sources that are damaged, foreign or inconsistent.

use std::io::ErrorKind;

use proptest::prelude::*;

use super::*;
use crate::support::property_config;

#[test]
fn damaged_and_foreign_sources_are_refused() {
    let whole = gzip("<Complex></Complex>");
    for (name, bytes, reason) in [
        ("a.json", b"[{\"model\": \"adv".to_vec(), "cut short"),
        ("a.json", b"{}".to_vec(), "not Eamon Remastered"),
        ("a.json", b"[1]".to_vec(), "no Eamon Remastered adventure"),
        ("ROOMS.DAT", b"text".to_vec(), "not gzip"),
        ("ROOMS.DAT", whole[..15].to_vec(), "cut short"),
        ("ROOMS.DAT", whole, "no records"),
        ("ROOMS.DAT", gzip(&"<a>".repeat(100_000)), "too deeply"),
        ("ROOMS.DAT", gzip(&" ".repeat(33 << 20)), "32 MB"),
    ] {
        let error = import(&MemoryFiles::from_iter([(name, bytes)]), None).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidData);
        has(&error.to_string(), reason);
    }
}

/// A row whose fields are missing, or name records that may not exist.
fn tangled(model: &'static str, keys: &'static str) -> impl Strategy<Value = (&'static str, Json)> {
    let value = prop_oneof![6 => -1..5_i64, 2 => 0..17_i64, 1 => any::<i64>()];
    let values = prop::collection::vec(prop::option::of(value), keys.split(' ').count());
    values.prop_map(move |values| (model, keys.split(' ').zip(values).collect()))
}

proptest! {
    #![proptest_config(property_config(96))]

    #[test]
    fn any_tangle_of_records_loads_with_none_lost(rows in prop::collection::vec(prop_oneof![
        tangled("artifact", "artifact_id type room_id monster_id container_id key_id is_open is_worn dice sides weight value quantity hardiness effect_id guard_id linked_door_id"),
        tangled("monster", "monster_id room_id container_id weapon_id count hardiness agility weapon_dice weapon_sides attack_odds"),
        tangled("effect", "effect_id next next_inline"),
    ], 0..24)) {
        let counts = check(&played(&remastered(&rows)).1.files).counts;
        let given = |model| rows.iter().filter(|row| row.0 == model).count();
        assert_eq!(
            [counts.items - 2, counts.monsters, counts.effects],
            ["artifact", "monster", "effect"].map(given)
        );
    }

    #[test]
    fn text_stays_text(text in "x([\"'\\\\\n\u{1b}#é\\]-]|word | ){0,120}") {
        let (imported, _) = played(&remastered(&[
            ("artifact", json!({ "name": text, "synonyms": text, "data": text })),
            ("monster", json!({ "name": text, "friendliness": text })),
            ("effect", json!({ "text": text })),
        ]));
        assert!(imported.files.iter().all(|file| !file.1.contains('\u{1b}')));
        let effects: toml::Table = file(&imported, "data/effects.toml").parse().unwrap();
        let read = effects["effect"].as_table().unwrap().values().next().unwrap()["text"].as_str();
        let visible = |text: &str| text.replace([' ', '\n', '\u{1b}'], "");
        assert_eq!(visible(read.unwrap()), visible(&text));
    }
}
