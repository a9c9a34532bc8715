//! `--fix`: what is certain is mended, and nothing else is touched.

use std::io;

use varn_engine::editor::Analysis;
use varn_engine::{Files, MemoryFiles, Project};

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
allow = ['«never-on-stgae→never-on-stage»']

[room.yard]
exits = { «nroth→north» = { to = 'hall', «arive→arrive» = 2 } }
",
    );
}

#[test]
fn slips_in_lua_and_csv_are_mended_in_place() {
    mends(
        "main.lua",
        "item 'gem' { «wieght→weight» = 2 }\non('«befroe_get→before_get»', function(e) -- é\n  «sya→say»(e.«itme→item».name, world.«gobiln→goblin».«helth→health»)\nend)",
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

#[test]
fn a_word_that_may_be_the_authors_own_is_offered_and_never_applied() {
    let monster = |line: &str| format!("[monster.a]\nlike = 'goblin'\n{line}");
    let weapon = |line: &str| format!("[weapon.a]\nlike = 'short_sword'\n{line}");
    let placed = |id: &str, typed: &str| format!("[room.{id}]\n[item.a]\nlocation = '{typed}'");
    let handler = |line: &str| format!("on('turn', function() {line} end)");
    let toml = "data/a.toml";
    for (path, text, offered) in [
        ("data/monsters.csv", "name,hardiness,agility,attack\norc,9,9,12".into(), "attacks"),
        ("data/weapons.csv", "name,type,damage,hit\naxe,axe,3,1".into(), "lit"),
        (toml, weapon("sight = true"), "light"),
        (toml, weapon("height = 3"), "weight"),
        (toml, weapon("wight = 3"), "weight"),
        (toml, weapon("max_rage = 3"), "max_range"),
        (toml, weapon("MaxRage = 3"), "max_range"),
        (toml, weapon("type = 'sear'"), "spear"),
        (toml, weapon("type = 'word'"), "sword"),
        (toml, "[monster.a]\nagility = 1\nhardness = 3".into(), "hardiness"),
        (toml, "[monster.a]\nhardiness = 1\nability = 3".into(), "agility"),
        (toml, monster("focus_code = 'closet'"), "closest"),
        (toml, "[roam.a]".into(), "room"),
        (toml, "[room.a]\nexits = { eats = 'hall' }".into(), "east"),
        (toml, placed("house", "horse"), "house"),
        (toml, placed("brian", "brain"), "brian"),
        (toml, "[item.a.data]\nname = True".into(), "name = \"True\""),
        (toml, placed("trail", "trial"), "trail"),
        (toml, placed("stable", "table"), "stable"),
        (toml, placed("planet", "plant"), "planet"),
        (toml, placed("cave_1_2", "cave_12"), "cave_1_2"),
        ("main.lua", handler("world.goblin.attack = 12"), "attacks"),
        ("main.lua", handler("say(world.goblin.wealth)"), "health"),
        ("main.lua", handler("pay(3)"), "say"),
        ("main.lua", "on('after_kill', function() end)".into(), "after_attack"),
    ] {
        mends(path, &text);
        let files = MemoryFiles::from_iter([("adventure.toml", REST), (path, &text)]);
        let analysis = Analysis::new(Project::adventure(&files));
        let repairs: Vec<_> =
            analysis.findings().flat_map(|(found, _)| analysis.repairs(found)).collect();
        let is_offered = repairs.iter().any(|repair| repair.text == offered && !repair.is_certain);
        assert!(is_offered, "{text}\n{repairs:?}");
    }
}

#[test]
fn a_line_is_only_quoted_when_all_of_it_is_the_text() {
    mends("data/a.toml", "[item.a]\nname = «old rope→\"old rope\"»");
    for line in [
        "name = rope,",
        "name = rope'",
        "name = rope -- frayed",
        "name = nil",
        "synonyms = “rope”, “cord”",
        "[item.a.data]\nfar_damage = 1,000",
    ] {
        mends("data/a.toml", &format!("[item.a]\n{line}"));
    }
}

/// Someone adds a line to the top of each file just after it is read.
struct BusyFiles(MemoryFiles);

impl Files for BusyFiles {
    fn list(&self) -> io::Result<Vec<String>> {
        self.0.list()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let bytes = self.0.read(path)?;
        self.0.write(path, [b"# new\n", &bytes[..]].concat());
        Ok(bytes)
    }
}

#[test]
fn repairs_are_made_to_the_version_that_was_checked_and_name_it() {
    let before = "[item.a]\nwieght = 2\n";
    let files =
        BusyFiles(MemoryFiles::from_iter([("adventure.toml", REST), ("data/a.toml", before)]));
    let fixed = Project::adventure(&files).fix();
    assert_eq!(fixed.files, [("data/a.toml".into(), b"[item.a]\nweight = 2\n".to_vec())]);
    assert_eq!(fixed.originals, [("data/a.toml".into(), before.into())].into());
}

#[test]
fn a_stated_encoding_is_kept_or_the_file_is_left_alone() {
    let fix = |name: &[u8]| {
        let files =
            MemoryFiles::from_iter([("adventure.toml", "encoding = 'shift_jis'\n[room.a]")]);
        files.write("data/items.csv", [b"name,wieght\n", name, b",2"].concat());
        Project::adventure(&files).fix()
    };
    assert_eq!(fix(b"\x93\x81").files[0].1, b"name,weight\n\x93\x81,2");
    // Shift_JIS has two codes for this character, and would give back the other.
    let untouched = fix(b"\xED\x40");
    assert_eq!((untouched.files.len(), untouched.repairs.len()), (0, 0));
    assert_eq!(untouched.report.errors(), 1);
}
