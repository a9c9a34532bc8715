//! `--fix`: what is certain is mended, and nothing else is touched.

use varn_engine::{MemoryFiles, Project};

const REST: &str = "[room.hall]\nexits = { out = '@exit' }\n[room.cell_a]\n[monster.goblin]\nhardiness = 5\nagility = 5\n[weapon.short_sword]\ntype = 'sword'\ndamage = 3\n";

/// The file after a run, which a second run must leave alone.
#[track_caller]
fn fixed(path: &str, before: &[u8]) -> Vec<u8> {
    let files = MemoryFiles::from_iter([("adventure.toml", REST.as_bytes()), (path, before)]);
    let mut first = Project::adventure(&files).fix();
    assert!(first.files.iter().all(|(changed, _)| changed == path));
    assert_eq!(first.repairs.is_empty(), first.files.is_empty());
    let after = first.files.pop().map_or(before.to_vec(), |(_, bytes)| bytes);
    files.write(path, after.clone());
    assert_eq!(Project::adventure(&files).fix().repairs, [""; 0]);
    after
}

/// `«wrong→right»` marks each repair.
#[track_caller]
fn mends(path: &str, marked: &str) {
    let side = |side: usize| {
        let piece = |(place, piece): (usize, &str)| {
            if place % 2 == 0 {
                piece.to_owned()
            } else {
                piece.split('→').nth(side).unwrap().into()
            }
        };
        marked.split(['«', '»']).enumerate().map(piece).collect::<String>()
    };
    assert_eq!(String::from_utf8(fixed(path, side(0).as_bytes())).unwrap(), side(1));
}

#[test]
fn slips_in_toml_are_mended_in_place() {
    mends(
        "data/a.toml",
        "# Déjà vu: 🗡 stays.
[«wepon→weapon».bow]   # first
type   =   «bow→\"bow\"»
«damge→damage» = «1d6+1→\"1d6+1\"»  # ouch
far_damage = «0,5→0.5»
magic = «True→true»
«max range→max_range» = «\"70\"→70»
name = «“yew bow”→\"yew bow\"»
location = '«gobiln→goblin»'

[«wepon→weapon».pike]
type = \"«spaer→spear»\"
damage = 4
like = '«Short_Sword→short_sword»'
allow = ['«never-on-stag→never-on-stage»']

[room.yard]
exits = { «nroth→north» = { to = 'hall', «arive→arrive» = 2 } }
",
    );
}

#[test]
fn slips_in_lua_and_csv_are_mended_in_place() {
    mends(
        "main.lua",
        "item 'gem' { «wieght→weight» = 2 }\non('«before_take→before_get»', function(e) -- é\n  «sya→say»(e.«itme→item».name, world.«gobiln→goblin».«helth→health»)\nend)",
    );
    mends(
        "data/weapons.csv",
        "Name;Type;«Dammage→damage»;Like\n\"épée\"; «swrod→sword» ;1d6;\naxe;axe;1d6;«short swrod→short_sword»\n",
    );
}

#[test]
fn it_never_guesses() {
    for doubtful in [
        "[weapon.a]\nlike = 'short_sword'\nman_range = 1",
        "[weapon.a]\nlike = 'short_sword'\ndamage = 3\ndamge = 4",
        "[weapon.a]\nlike = 'short_sword'\ndamge = 3\ndamag = 4",
        "[weapon.a]\nlike = 'short_sword'\nfar_damage = 75",
        "[weapon.a]\ntype = 'bow'\ndamage = 3\nfar_odds = 10",
        "[item.a]\nlocation = 'cell_b'",
        "[item.a]\nlocation = 'wall'",
        "[item.a]\nlocation = 'goblins'",
        "[item.a]\nweight = 3kg",
        "[item.a]\nname = Room #3",
        "[item.a]\ndescription = It goes on\n  for two lines.",
        "[monster.a]\nlike = 'goblin'\nhp = 3",
        "[room.a]\nexits = { north = 'hall', nroth = 'hall' }",
    ] {
        mends("data/a.toml", doubtful);
    }
    mends("data/weapons.csv", "id,type,damage,damge\na,axe,,2\nb,axe,3,4\n");
    mends("main.lua", "on('turn', function() state.rings = state.ring end)");
}

#[test]
fn the_encoding_mark_and_line_endings_are_kept() {
    let sheet =
        |kind: &str| format!("name,type,damage\r\népée,{kind},1d6\r\n\r\nfoil,{kind},1d4\r");
    let encodings: [fn(String) -> Vec<u8>; 4] = [
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.chars().map(|letter| u8::try_from(letter).unwrap()).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        assert_eq!(fixed("data/weapons.csv", &encode(sheet("swrd"))), encode(sheet("sword")));
    }
}
