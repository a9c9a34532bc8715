//! Loading, checking and exporting declared fields and kinds.

use varn_engine::{MemoryFiles, Project};

use super::{MONSTERS, assert_clean, bestiary, only_finding, text_at};
use crate::support::{MANIFEST, Play, SCRIPT, check_part, files, has};

#[test]
fn values_arrive_with_their_types_defaults_and_inheritance() {
    let rows = "ogre,,hall,9,9,2,COLD,\"Gem; Old Coin\",no,1/4,\"light; iron, cold\"\nchief,ogre,hall,,,3,,,yes,,\nimp,,hall,9,9,1,,,,,\n";
    let files = bestiary("", rows, "");
    assert_clean(&files);
    let mut play = Play::of(files, 1);
    for truth in [
        "world.ogre.tier == 2 and world.ogre.element == 'cold' and world.ogre.boss == false",
        "world.ogre.cr == 0.25 and world.ogre.fears[2] == 'iron, cold' and #world.ogre.fears == 2",
        "world.chief.tier == 3 and world.chief.element == 'cold' and world.chief.boss",
        "world.chief.drops[1] == world.gem and world.chief.drops[2].name == 'Old Coin'",
        "world.imp.element == 'fire' and world.imp.cr == nil and #world.imp.drops == 0",
        "world.gem.chance == 2.5 and world.gem.worth == '2d6' and world.gem.kind == 'loot'",
        "#game.all('loot') == 2 and game.all('loot')[2].chance == 70",
    ] {
        assert_eq!(play.lua(truth), "true", "{truth}");
    }
}

#[test]
fn each_bad_cell_is_one_error_at_that_cell() {
    for (cells, at, code, help) in [
        ("4,,,,,", "4", "out-of-range", "from 1 to 3"),
        ("1.5,,,,,", "1.5", "wrong-type", "whole number"),
        ("1,frie,,,,", "frie", "unknown-code", "did you mean `fire`?"),
        ("1,,gme,,,", "gme", "unknown-id", "`gem`"),
        ("1,,hall,,,", "hall", "wrong-kind", "a loot"),
        ("1,,,perhaps,,", "perhaps", "wrong-type", "true"),
        ("1,,,,4-Jan,", "4-Jan", "csv-cell", "as text"),
        ("1,,,,,ligth", "ligth", "unknown-code", "did you mean `light`?"),
        (",,,,,", "", "missing-field", "How deep it lives."),
    ] {
        let files = bestiary("", &format!("orc,,hall,9,9,{cells}\n"), "");
        let found = only_finding(&files);
        assert_eq!(
            (found.code(), found.file(), text_at(&files, &found).as_str()),
            (code, MONSTERS, at)
        );
        has(found.help(), help);
    }
}

#[test]
fn a_share_where_a_percentage_belongs_is_told_the_percentage() {
    let found = only_finding(&bestiary("[loot.ring]\nchance = 0.7", "", ""));
    has(found.help(), "for 70%, write 70; for 0.7%, write \"0.7%\"");
    let found = only_finding(&files(
        "[room.a]\n[monster.o]\nhardiness = 1\nagility = 1\ntravel_odds = 0.7",
        "",
    ));
    assert_eq!(found.help(), "for 70%, write 70");
}

#[test]
fn a_bad_declaration_is_one_error_however_many_records_use_it() {
    for (declaration, code, said) in [
        ("size = { type = 'int' }", "bad-declaration", "did you mean `integer`?"),
        ("size = 'integer'", "bad-declaration", "{ type = \"integer\" }"),
        ("size = { type = 'integer', mn = 1 }", "bad-declaration", "`min`"),
        ("size = { type = 'integer', min = 5, max = 1 }", "bad-declaration", "lower `min`"),
        ("size = { type = 'text', max = 1 }", "bad-declaration", "remove it"),
        ("size = { one_of = [] }", "bad-declaration", "a list of words"),
        ("size = { type = 'id', kind = 'wepon' }", "unknown-kind", "`weapon`"),
        ("size = { type = 'integer', max = 2, default = 3 }", "out-of-range", "to 2"),
        (
            "size = { type = 'integer', required = true, default = 3 }",
            "bad-declaration",
            "remove `required`",
        ),
        ("size = { type = integer }", "toml-syntax", "quotes"),
        ("size = { type = 'integer' }\nSize = { type = 'text' }", "duplicate-field", "remove one"),
        ("size = { type = 'integer' }\nlike = { type = 'text' }", "bad-declaration", "remove this"),
    ] {
        let toml = format!(
            "[room.a]\n[item.a1]\nsize = 1\n[item.a2]\nsize = 2\n[fields.item]\n{declaration}"
        );
        let found = only_finding(&files(&toml, ""));
        assert_eq!(found.code(), code, "{declaration}");
        assert!(found.line() > 6, "{declaration}");
        has(found.help(), said);
    }
}

#[test]
fn a_misspelt_kind_is_not_taken_for_a_new_one() {
    for heading in ["monsters", "monstre"] {
        let found = only_finding(&files(
            &format!("[room.a]\n[fields.{heading}]\ntier = {{ type = 'integer' }}"),
            "",
        ));
        has(found.help(), "did you mean `monster`?");
    }
}

#[test]
fn the_declaration_offered_for_an_unknown_column_makes_it_load() {
    for (cells, offer) in [
        ("1 3 2 2", "type = \"integer\", min = 1, max = 3"),
        ("1 0.5 1/4 2", "type = \"number\""),
        ("5% 50% 5% 1%", "type = \"percent\""),
        ("yes no no no", "type = \"boolean\""),
        ("1d4 2d6 3 1d8", "type = \"dice\""),
        ("a a a a", "type = \"id\", kind = \"room\""),
        ("red blue red red", "one_of = [\"blue\", \"red\"]"),
        ("red;blue blue red red", "one_of = [\"blue\", \"red\"], list = true"),
        ("w x1 z q", "type = \"text\""),
    ] {
        let rows: String =
            cells.split(' ').enumerate().map(|(n, cell)| format!("i{n},{cell}\n")).collect();
        let files = MemoryFiles::from_iter([
            (MANIFEST, "[room.a]".into()),
            ("data/items.csv", format!("id,My Column\n{rows}")),
        ]);
        let line = format!("my_column = {{ {offer} }}");
        has(only_finding(&files).help(), &format!("[fields.item] in adventure.toml: {line}"));
        files.write(MANIFEST, format!("[room.a]\n[fields.item]\n{line}"));
        assert_clean(&files);
    }
}

#[test]
fn the_authors_field_wins_over_a_built_in_one() {
    let toml = "[room.a]\n[monster.orc]\nlocation = 'a'\nhardiness = 9\nagility = 9\narmor = 'chain'\nroom = 7\n\
                [fields.monster]\narmor = { type = 'text' }\nroom = { type = 'integer' }";
    assert_eq!(only_finding(&files(toml, "")).code(), "shadowed-field");
    assert_eq!(Play::new(toml, "").lua("world.orc.armor .. world.orc.room"), "chain7");
}

#[test]
fn a_library_brings_its_own_fields_and_kinds() {
    let lua = "fields 'faction' { standing = { type = 'integer', max = 5 } }
        fields 'monster' { faction = { type = 'id', kind = 'faction' } }
        record('faction', 'guild', { standing = 1 })";
    let files = files("format = 2\n[room.a]\n[faction.crown]\nstanding = 2", lua);
    files.write("data/factions.csv", "id,standing\nrebels,3\n");
    files.write(MONSTERS, "id,hardiness,agility,faction\norc,9,9,guild\n");
    let mut play = Play::of(files.clone(), 1);
    assert_eq!(
        play.int(
            "world.orc.faction.standing + 10 * world.crown.standing + 100 * world.rebels.standing"
        ),
        321
    );
    files.write(SCRIPT, lua.replace("standing = 1", "standing = 9"));
    let found = only_finding(&files);
    assert_eq!((found.code(), found.file(), found.line()), ("out-of-range", SCRIPT, 3));
}

#[test]
fn a_file_keeps_its_kind_in_format_1() {
    let table = |format: i32| {
        let files = files(&format!("format = {format}\n[room.a]\n[fields.loot]"), "");
        files.write("data/monster_loot.csv", "id\ngem\n");
        check_part(&files).counts.monsters
    };
    assert_eq!([table(1), table(2)], [1, 0]);
}

#[test]
fn an_export_has_the_columns_and_reads_back_the_same() {
    let rows = "ogre,,hall,9,9,2,cold,\"gem, old_coin\",yes,0.125,\"light; iron, cold\"\n";
    let files = bestiary("", rows, "");
    let tables = |files: &MemoryFiles| {
        ["monsters", "loot"].map(|kind| Project::adventure(files).records(kind).unwrap())
    };
    let [monsters, loot] = tables(&files);
    assert!(monsters.headings.ends_with(&["tier", "element", "drops", "boss", "cr", "fears"]));
    assert_eq!(loot.rows, [["gem", "Gem", "2.5%", "2d6"], ["old_coin", "Old Coin", "70%", "3"]]);
    files.write(MONSTERS, monsters.csv);
    files.write("data/loot.csv", loot.csv);
    assert_clean(&files);
    assert_eq!(tables(&files).map(|table| table.rows), [monsters.rows, loot.rows]);
}

#[test]
fn a_table_alone_uses_the_declarations_of_its_adventure() {
    let files = bestiary("", "orc,,hall,9,9,4,,gem,,,\n", "");
    let report = Project::table(&files, MONSTERS).check();
    assert_eq!(
        report.diagnostics.iter().map(|found| found.code()).collect::<Vec<_>>(),
        ["out-of-range"]
    );
}

#[test]
fn an_empty_data_cell_means_what_like_gives() {
    let toml = "[room.a]\n[monster.king]\nlike = 'ogre'\ndata.tier = 4";
    for (format, kings) in [(1, "nil"), (2, "0.5")] {
        let files = files(&format!("format = {format}\n{toml}"), "");
        files.write(MONSTERS, "name,like,hardiness,agility,data.tier,data.resist_fire\nogre,,10,10,1,0.5\nchief,ogre,,,3,\n");
        let mut play = Play::of(files, 1);
        assert_eq!(play.lua("world.chief.data.tier + world.chief.data.resist_fire"), "3.5");
        assert_eq!(play.lua("tostring(world.king.data.resist_fire)"), kings);
    }
}

#[test]
fn text_in_a_data_column_that_a_script_would_misread_is_pointed_out_once() {
    for (cells, at, offer) in
        [(["yes", "no", "no"], "no", "boolean"), (["2", "4-Jan", "8-Jan"], "4-Jan", "number")]
    {
        let files = files("[room.a]", "");
        files.write(
            "data/items.csv",
            format!("id,data.x\na1,{}\na2,{}\na3,{}\n", cells[0], cells[1], cells[2]),
        );
        let found = only_finding(&files);
        assert_eq!((found.line(), text_at(&files, &found).as_str()), (3, at));
        has(found.help(), &format!("x = {{ type = \"{offer}\" }}"));
    }
}

#[test]
fn a_catalogue_may_hold_records_that_are_never_placed() {
    let warnings = |setting: &str| {
        let files = files(&format!("{setting}\n[room.a]\nexits.out = '@exit'"), "");
        files.write("data/wild_monsters.csv", "id,hardiness,agility\nrat,3,9\nbat,3,9\n");
        varn_engine::check(&files).diagnostics.iter().map(|found| found.code()).collect::<Vec<_>>()
    };
    assert_eq!(warnings(""), ["never-on-stage"; 2]);
    for name in ["wild_monsters", "wild_monsters.csv", "data/wild_monsters.csv"] {
        assert_eq!(warnings(&format!("catalogues = ['{name}']")), [""; 0]);
    }
    assert_eq!(warnings("catalogues = ['wild_mosnters']")[0], "ignored-field");
}
