//! Each parser that Varn wrote, with what must hold for any input. `fuzz/run` uses this file too.

#[allow(clippy::duplicate_mod, reason = "the fuzzer has this file without the tests around it")]
#[path = "../import/disk_image.rs"]
mod disk_image;

use std::cell::RefCell;
use std::io::{Cursor, Read, Write};

use disk_image::DiskImage;
use flate2::{Compression, write::GzEncoder};
use varn_engine::editor::{Analysis, Position};
use varn_engine::{
    Character, Files, Game, MemoryFiles, MemorySaves, Project, Reply, Saves, WithCharacter,
};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: [Target; 14] = [
    Target {
        name: "dice",
        run: dice,
        seeds: || texts(&["2d6+1", " 1D6 − 2", "7", "1000d1000000"]),
    },
    Target { name: "csv", run: |bytes| table("weapons.csv", bytes), seeds: || texts(&SHEETS) },
    Target { name: "xlsx", run: |bytes| workbook(XLSX, bytes), seeds: || workbook_seeds(XLSX) },
    Target { name: "ods", run: |bytes| workbook(ODS, bytes), seeds: || workbook_seeds(ODS) },
    Target { name: "toml", run: |bytes| table("a.toml", bytes), seeds: || texts(&[YARD, SLIPS]) },
    Target { name: "lua", run: lua, seeds: || texts(&[SCRIPT]) },
    Target { name: "commands", run: commands, seeds: || texts(&COMMANDS) },
    Target { name: "transcript", run: transcript, seeds: || texts(&[TRANSCRIPT]) },
    Target { name: "save", run: save, seeds: saves },
    Target { name: "pack", run: pack, seeds: || vec![varn_engine::pack(&yard()).unwrap()] },
    Target {
        name: "remastered",
        run: remastered,
        seeds: || texts(&[include_str!("../../fixtures/seeds/remastered.json")]),
    },
    Target {
        name: "eamon-cs",
        run: eamon_cs,
        seeds: || texts(&[include_str!("../../fixtures/seeds/eamon-cs.xml")]),
    },
    Target { name: "disk", run: disk, seeds: disk_seeds },
    Target { name: "character", run: character, seeds: || texts(&[CHARACTER]) },
];

const YARD: &str = "open_space = true
[player]
hardiness = 900
weapon = 'sword'
spells = { blast = 90, heal = 90, speed = 90, power = 90 }
[room.yard]
length = 30
exits = { north = { to = 'keep', door = 'gate' }, 'rope ladder' = 'field' }
[room.keep]
dark = true
exits = { south = 'yard', out = { to = '@exit', confirm = true } }
[room.field]
combat = 'tactical'
exits = { down = 'yard' }
[weapon.sword]
type = 'sword'
damage = '1d8'
[weapon.long_bow]
type = 'bow'
damage = '1d6'
location = 'sack'
[item.sack]
location = 'player'
container = ['in', 'under']
open = false
[item.gate]
key = 'brass_key'
strength = 9
[item.brass_key]
location = 'orc'
light = true
wear = 'shield'
edible = true
[monster.orc]
location = 'yard'
hardiness = 30
agility = 9
courage = 200
[monster.rat]
like = 'orc'
location = 'field'
count = 3
[hint.way_in]
answers = ['Ask the orc.']
";

const SCRIPT: &str = "local cast = { foe = world.orc }
state.marks = { 1.5, 'two' }
command('tie {held} to {thing}', function(a, b) state.tied = { a, b }; after(2, 'bell', a) end)
command('pray', function() game.create('rat', player.room); ask('Why?', 'bell', { 'a', 'b' }) end)
on('bell', function(e) say(e.answer or 'Dong.'); cast.foe.data.rung = game.turn() end)
on('odds', 'orc', function(e) for i = 1, 2 do e.modifiers['m' .. i] = -e.distance // 9 end end)
item 'gem' { location = 'keep' } -- varn: allow(same-name)
";

const SLIPS: &str = "[wepon.a]\ntype = bow\ndamge = 1d6 # x\nfar_damage = 0,5\nname = “a”\n[weapon.b\nlike = 'A'\nallow = ['outleir']\n";

const SHEETS: [&str; 3] = [
    "id,type,damage,far_damage,magic,synonyms,data.x\nbow,bow,1D6 + 1,75%,yes,\"a, b\",toml: { a = [1] }\n",
    "\u{FEFF}sep=;\r\nArms;;\r\nName;Type;Dammage;Like;# n\r\n\"Épée\";swrod;'1d6;;x\r\nfoil;;2;Épée;\r\n",
    "name\ttype\tdamage\tweight\tclose odds\naxe\taxe\t01-Dec\t1,000\t−5\n",
];

const COMMANDS: [&str; 4] = [
    "open sack. get all from it then ready bow and shoot the second orc with it\nparry 80\nretreat orc 5\nrange\nmap\ng",
    "attack\nblast orc\napproach orc\nget key, sword except bow\nlight key\nunlock gate with key\nn\nout\nno",
    "flee ladder\nadvance ap 2.5\nstrike c1\nturn\nplan\nretreat distance 20m\ndefend\nundo\nset showranges true",
    "tie sword to\norc\npray\n2\nsay \"hello, orc\" to orc\ngive 5 gold to orc\nput sword under sack\nhint 1\nhelp go",
];

const TRANSCRIPT: &str =
    "format 1\nseed 7\n...\n# note\n> open sack\nYou ... sack.\n\\...\n? world.sack.open\n> wait\n";

fn texts(seeds: &[&str]) -> Vec<Vec<u8>> {
    seeds.iter().map(|seed| seed.as_bytes().to_vec()).collect()
}

fn yard() -> MemoryFiles {
    MemoryFiles::from_iter([("adventure.toml", YARD), ("main.lua", SCRIPT)])
}

fn is_printable(text: &str) -> bool {
    !text.contains(|letter: char| letter.is_control() && !"\n\t".contains(letter))
}

fn assert_sound(reply: &Reply) {
    assert!(reply.diagnostics.is_empty(), "{:?}", reply.diagnostics[0].message());
    assert!(is_printable(&reply.text()));
}

/// What is accepted is written in a form that is accepted again, and means the same.
fn dice(bytes: &[u8]) {
    let escaped: String = String::from_utf8_lossy(bytes)
        .chars()
        .map(|letter| format!("\\U{:08X}", u32::from(letter)))
        .collect();
    table("a.toml", format!("[weapon.a]\ntype = 'bow'\ndamage = \"{escaped}\"").as_bytes());
}

fn table(path: &str, bytes: &[u8]) {
    let files = MemoryFiles::from_iter([(path, bytes)]);
    assert_mends_once(Project::table(&files, path), &files);
    if let Ok(first) = Project::table(&files, path).weapons() {
        assert!(is_printable(&first.csv));
        files.write("weapons.csv", first.csv);
        assert_eq!(
            Project::table(&files, "weapons.csv").weapons().map(|again| again.rows.len()).ok(),
            Some(first.rows.len())
        );
    }
}

/// A workbook, and the entries of it that the input replaces.
type Template = (&'static [u8], &'static [&'static str]);

const XLSX: Template = (
    include_bytes!("../../fixtures/workbooks/armoury.xlsx"),
    &["xl/worksheets/sheet2.xml", "xl/sharedStrings.xml", "xl/workbook.xml", "xl/styles.xml"],
);
const ODS: Template = (include_bytes!("../../fixtures/workbooks/armoury.ods"), &["content.xml"]);

fn workbook_seeds((template, entries): Template) -> Vec<Vec<u8>> {
    let mut zip = ZipArchive::new(Cursor::new(template)).unwrap();
    let mut read = |name: &&str| {
        let mut xml = Vec::new();
        zip.by_name(name).unwrap().read_to_end(&mut xml).unwrap();
        xml
    };
    vec![template.into(), entries.iter().map(&mut read).collect::<Vec<_>>().join(&0x0C)]
}

/// The input is a whole file, or else the entries' XML with a form feed between each and the next.
/// A changed archive seldom gets past its checksums.
fn workbook((template, entries): Template, bytes: &[u8]) {
    if bytes.starts_with(b"PK") {
        return table("weapons.xlsx", bytes);
    }
    let replaced: Vec<_> = entries.iter().zip(bytes.split(|&byte| byte == 0x0C)).collect();
    let mut original = ZipArchive::new(Cursor::new(template)).unwrap();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        let entry = original.by_index_raw(index).unwrap();
        match replaced.iter().find(|(name, _)| name.as_bytes() == entry.name_raw()) {
            Some((name, xml)) => {
                let stored =
                    SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
                zip.start_file(name, stored).unwrap();
                zip.write_all(xml).unwrap();
            }
            None => zip.raw_copy_file(entry).unwrap(),
        }
    }
    table("weapons.xlsx", &zip.finish().unwrap().into_inner());
}

fn assert_mends_once(project: Project<'_>, files: &MemoryFiles) {
    let fixed = project.fix();
    for found in &fixed.report.diagnostics {
        assert!(
            !found.help().is_empty() && is_printable(found.message()) && is_printable(found.help()),
            "{found}"
        );
        assert!(found.line() > 0 && found.column() > 0);
    }
    if !fixed.files.is_empty() {
        fixed.files.into_iter().for_each(|(path, contents)| files.write(&path, contents));
        assert_eq!(project.fix().repairs, [""; 0]);
    }
}

fn lua(bytes: &[u8]) {
    let files = yard();
    files.write("main.lua", bytes);
    let at = Position { line: bytes.len() % 4, column: bytes.len() % 53 };
    Analysis::new(Project::adventure(&files)).completions("main.lua", at);
    assert_mends_once(Project::adventure(&files), &files);
}

fn commands(bytes: &[u8]) {
    // Loading costs more than a hundred commands, so one game is wound back and used again.
    thread_local!(static GAME: RefCell<Game> = RefCell::new(Game::new(yard(), 1).unwrap().0));
    GAME.with_borrow_mut(|game| {
        for line in
            String::from_utf8_lossy(bytes).lines().filter(|line| !line.contains('/')).take(40)
        {
            assert_sound(&game.command(line));
        }
        for _ in 0..game.turn() {
            game.command("undo");
        }
        if game.turn() > 0 || game.ending().is_some() {
            *game = Game::new(yard(), 1).unwrap().0;
        }
    });
}

/// Once blessed, a transcript passes.
fn transcript(bytes: &[u8]) {
    let files = yard();
    files.write("t", bytes);
    if let Ok(replayed) = varn_engine::replay_transcript(&files, "t")
        && !replayed.differences.is_empty()
    {
        files.write("t", replayed.blessed);
        let again = varn_engine::replay_transcript(&files, "t").unwrap();
        assert!(again.differences.is_empty(), "{:?}", again.differences[0]);
    }
}

fn saves() -> Vec<Vec<u8>> {
    let body = |lines: &str| {
        let mut game = Game::new(yard(), 1).unwrap().0;
        let saves = MemorySaves::default();
        game.set_saves(saves.clone());
        lines.lines().for_each(|line| drop(game.command(line)));
        game.autosave().unwrap();
        saves.read("autosave").unwrap().splitn(2, |&byte| byte == b'\n').nth(1).unwrap().to_vec()
    };
    COMMANDS.map(body).into()
}

/// The input is the save's second line, under a header that vouches for it.
fn save(bytes: &[u8]) {
    let body = String::from_utf8_lossy(bytes);
    let sum = body.trim().bytes().fold(0xCBF2_9CE4_8422_2325_u64, |sum, byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    });
    let mut saves = MemorySaves::default();
    saves
        .write(
            "a",
            format!(
                "{{\"varn_save\":1,\"adventure\":\"Untitled\",\"checksum\":\"{sum:016x}\"}}\n{body}"
            )
            .as_bytes(),
        )
        .unwrap();
    saves.write("b", bytes).unwrap();
    let mut game = Game::new(yard(), 1).unwrap().0;
    game.set_saves(saves);
    game.command("restore b");
    if game.command("restore a").text().starts_with("Restored") {
        for line in [
            "1", "look", "i", "status", "map", "attack", "get all", "wait", "flee", "heal", "pray",
            "1", "undo", "save",
        ] {
            assert!(is_printable(&game.command(line).text()));
        }
    }
}

fn pack(bytes: &[u8]) {
    for path in varn_engine::unpack(bytes).and_then(|files| files.list()).unwrap_or_default() {
        assert!(
            path.split(['/', '\\'])
                .all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(':')),
            "{path}"
        );
    }
}

fn remastered(bytes: &[u8]) {
    assert_imports_whole(&MemoryFiles::from_iter([("a.json", bytes)]));
}

/// The input is the tables' XML, with a form feed between each and the next.
fn eamon_cs(bytes: &[u8]) {
    let file = |(name, xml): (&str, &[u8])| {
        let mut packed = GzEncoder::new(Vec::new(), Compression::none());
        packed.write_all(xml).unwrap();
        (format!("{name}.DAT"), packed.finish().unwrap())
    };
    let tables = ["ROOMS", "MONSTERS", "ARTIFACTS", "EFFECTS", "HINTS", "MODULE"]
        .into_iter()
        .zip(bytes.split(|&byte| byte == 0x0C));
    assert_imports_whole(&tables.map(file).collect());
}

/// The input is a disk's files with a form feed between each and the next, and then changes to the image itself.
/// In a text file, each line is a record's number, a space and its fields.
fn disk(bytes: &[u8]) {
    const TEXT_FILES: [(&str, usize); 6] = [
        ("EAMON.NAME", 0),
        ("EAMON.DESC", 256),
        ("EAMON.ROOMS", 64),
        ("EAMON.ARTIFACTS", 128),
        ("EAMON.MONSTERS", 128),
        ("EAMON.ROOM NAMES", 64),
    ];
    let mut parts = bytes.splitn(TEXT_FILES.len() + 3, |&byte| byte == 0x0C);
    let mut disk = DiskImage::default();
    for ((name, length), part) in
        TEXT_FILES.into_iter().zip(&mut parts).filter(|(_, part)| !part.is_empty())
    {
        let text = String::from_utf8_lossy(part);
        let records = text
            .lines()
            .filter_map(|line| line.split_once(' '))
            .filter_map(|(number, fields)| Some((number.parse::<usize>().ok()? % 700, fields)));
        let length = if text.starts_with('#') { 242 } else { length };
        disk = disk.records(name, length, &records.take(40).collect::<Vec<_>>());
    }
    for (name, part) in ["A", "MAIN PGM"].into_iter().zip(&mut parts) {
        disk = disk.with(name, 2, part.to_vec());
    }
    let mut image = disk.bytes();
    // The catalogue is on track 17, and the files follow it.
    for change in parts.next().unwrap_or_default().chunks_exact(3) {
        image[17 * 4096 + usize::from(u16::from_le_bytes([change[0], change[1]])) % 16_384] =
            change[2];
    }
    assert_imports_whole(&MemoryFiles::from_iter([("a.do", image)]));
}

fn disk_seeds() -> Vec<Vec<u8>> {
    let programs = DiskImage::default()
        .program(
            "A",
            &[
                (1, "REM A"),
                (2, "REM BY ANON"),
                (5, "HOME : PRINT \"GO, \";N$;\".\": IF A THEN 9"),
                (9, "DATA 1,\"A:B\": END"),
            ],
        )
        .program(
            "MAIN PGM",
            &[
                (45, "PRINT \"READ EAMON.DESC,R\";R + 200"),
                (50, "IF R2 = - 2 THEN R = 1: GOSUB 45:AD%(1,4) = MD%(1,5): GOTO 2000"),
                (1100, "PRINT \"OPEN EAMON.ARTIFACTS,L128\":RO = 2"),
            ],
        );
    let artifacts = "1 AXE|5|2|3|-2|10|1|1|6\n2 GATE|0|8|999|1|2|3|9|1\n3 BOX|1|4|5|301|0|0|1|0\n4 ALE|1|6|1|103|3|2|1|0\n5 CAGE|0|10|999|2|1|0|0|0\n6 NOTE|0|7|1|202|1|1|1|0";
    let text = "1 \"A LONG AND VERY WINDING UNDERGROUND TUN-NEL, SAID BOB'S DOG.\"\n201 \"BOOM.\"";
    let six = [
        "0 A|6|6".into(),
        format!("0 2|6|1|1\n{text}"),
        "1 102|-2|-99|7|0|0|1\n2 0|1|0|0|0|0|0".into(),
        artifacts.into(),
        "1 BOB|3|12|50|80|2|2|5|1|1|35|1|3".into(),
        "1 HALL (N/S)\n2 DEN".into(),
    ];
    let seven = [
        "0 A|6|7.0".into(),
        format!("#\n0 2|6|1|1|64|128|128\n{text}"),
        "1 HALL|502|-2|-99|0|0|0|1\n2 DEN|0|1|0|0|0|0|0".into(),
        artifacts.into(),
        "1 BOB|8|10|3|100|2|70|2|1|1|2|150".into(),
        String::new(),
    ];
    let mut early = six.clone();
    (early[3], early[4]) =
        ("0 1|AXE|5|2|3|1|10|1|1|6".into(), "0 1|BOB|3|12|50|80|2|2|5|1|1|35|1|3".into());
    let joined = |files: [String; 6]| {
        let parts = files
            .into_iter()
            .map(String::into_bytes)
            .chain(programs.0.iter().map(|file| file.2.clone()));
        parts.chain([vec![3, 0, 3]]).collect::<Vec<_>>().join(&0x0C)
    };
    [six, seven, early].map(joined).into()
}

const CHARACTER: &str = "format = 1
[player]
name = 'Ada'
hardiness = 20
skills = { axe = 30, whip = 9 }
weapon = 'axe'
memory = { debts = [1, 2.5], done = { mill = true } }
[weapon.axe]
type = 'axe'
damage = '2d4'
description = 'A {notched} *edge*.'
[item.bag]
container = 'in'
[item.mail]
wear = 'chain'
location = 'bag'
bonuses = { agility = -1 }
";

/// A character who loads is written in a form that loads, and that a second adventure leaves as it is.
fn character(bytes: &[u8]) {
    let visit = |contents: &[u8]| {
        let files = MemoryFiles::from_iter([(
            "adventure.toml",
            "format = 2\nsell_treasure = false\n[room.a]\nexits.out = '@exit'",
        )]);
        let (mut game, _) =
            Game::new(WithCharacter(files, Some(Character::new("a.toml", contents))), 1).ok()?;
        game.command("out");
        game.surviving_character()
    };
    if let Some(written) = visit(bytes) {
        assert_eq!(visit(written.as_bytes()), Some(written));
    }
}

/// Whatever is not refused loads with no error.
fn assert_imports_whole(source: &MemoryFiles) {
    let Ok(imported) = varn_engine::import(source, None) else { return };
    assert!(is_printable(&imported.report));
    let report = varn_engine::check(&MemoryFiles::from_iter(imported.files));
    let first =
        report.diagnostics.iter().find(|found| found.severity() == varn_engine::Severity::Error);
    assert!(
        first.is_none(),
        "{:?}",
        first.map(|found| (found.file(), found.line(), found.message()))
    );
}
