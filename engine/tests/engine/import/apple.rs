//! Importing Apple II disks, in each version of Eamon's files.

use varn_engine::{Imported, MemoryFiles, import, import_keeping_case};

use super::disk_image::DiskImage;
use crate::support::{Play, has, lacks};

fn source(image: Vec<u8>) -> MemoryFiles {
    MemoryFiles::from_iter([("a.dsk", image)])
}

fn imported(disk: &DiskImage) -> Imported {
    import(&source(disk.bytes()), None).unwrap()
}

fn play(disk: &DiskImage) -> Play {
    Play::of(MemoryFiles::from_iter(imported(disk).files), 1)
}

fn file<'a>(imported: &'a Imported, path: &str) -> &'a str {
    &imported.files.iter().find(|file| file.0 == path).unwrap().1
}

#[track_caller]
fn holds(game: &mut Play, conditions: &[&str]) {
    for condition in conditions {
        assert_eq!(game.lua(condition), "true", "{condition}");
    }
}

/// The description that a room gets, in an adventure that also has these monsters' names and texts.
fn converted(text: &str, monsters: &[(&str, &str)]) -> String {
    let (counts, quoted) = (format!("2|0|0|{}", monsters.len()), format!("\"{text}\""));
    let rows: Vec<String> =
        monsters.iter().map(|it| format!("{}|3|12|0|80|0|2|5|1|0|35|1|3", it.0)).collect();
    let mut descriptions = vec![(0, counts.as_str()), (1, &quoted), (2, "\"A PLAIN ROOM.\"")];
    descriptions.extend((301..).zip(monsters.iter().map(|it| it.1)));
    let rows: Vec<_> = (1..).zip(rows.iter().map(String::as_str)).collect();
    let disk = DiskImage::cellar().records("EAMON.DESC", 256, &descriptions).records(
        "EAMON.MONSTERS",
        128,
        &rows,
    );
    play(&disk).lua("say(world.steps.description)")
}

#[test]
fn version_4_gives_every_record_and_can_be_won() {
    let mut game = play(&DiskImage::cellar());
    has(&game.opening, "The Damp Cellar\n");
    has(&game.opening, "On the steps\nYou are on the steps.\nExits");
    holds(
        &mut game,
        &[
            "world.cellar.description == 'You are in the cellar.'",
            "world.old_sword.damage == '1d8' and world.old_sword.type == 'sword' and world.old_sword.complexity == 20",
            "world.old_sword.value == 30 and world.old_sword.weight == 4 and world.old_sword.location == world.cellar",
            "world.rat.hardiness == 3 and world.rat.agility == 12 and world.rat.courage == 80 and world.rat.armor == 1",
            "world.rat.attack_bonus == -15 and world.rat.defense_bonus == 5 and world.rat.natural_damage == '1d3'",
            "world.rat.friendliness == 'enemy' and world.rat.body == world.dead_rat",
            "world.something_drips.text == 'Something drips.'",
        ],
    );
    game.send("up");
    has(&game.send("yes"), "You have won");
}

#[test]
fn early_files_other_record_lengths_and_the_other_sector_order_give_the_same_tables() {
    let tables = |image| {
        let files = import(&source(image), None).unwrap().files;
        files.into_iter().filter(|file| file.0.starts_with("data/")).collect::<Vec<_>>()
    };
    let expected = tables(DiskImage::cellar().bytes());
    let early = DiskImage::cellar()
        .text("EAMON.ARTIFACTS", "2|OLD SWORD|30|2|4|2|10|5|1|8|DEAD RAT|0|1|2|0")
        .text("EAMON.MONSTERS", "1|RAT|3|12|0|80|2|2|5|1|0|35|1|3")
        .records("EAMON.ROOMS", 30, &[(0, "2"), (1, "0|0|0|0|-99|2"), (2, "0|0|0|0|1|0")]);
    has(&imported(&early).report, "early Eamon");
    let mut without_counts = early.clone();
    without_counts.0.iter_mut().find(|file| file.0 == "EAMON.DESC").unwrap().2[..256].fill(0);
    // A utility on the disk may state a length that the file does not have.
    let short = DiskImage::cellar()
        .records("EAMON.ROOM NAMES", 40, &[(1, "ON THE STEPS"), (2, "IN THE CELLAR")])
        .program("OLD EDITOR", &[(1, "PRINT \"OPEN EAMON.ROOM NAMES,L32\"")]);
    let overwritten = DiskImage::cellar().records(
        "EAMON.ARTIFACTS",
        128,
        &[(0, "2|GHOST|1|1|1|1"), (1, "OLD SWORD|30|2|4|2|10|5|1|8"), (2, "DEAD RAT|0|1|2|0")],
    );
    for disk in [early, without_counts, short, overwritten] {
        assert_eq!(tables(disk.bytes()), expected);
    }
    let dos = DiskImage::cellar().bytes();
    let sector = |place: usize| {
        if [0, 15].contains(&(place % 16)) { place } else { place / 16 * 16 + 15 - place % 16 }
    };
    assert_eq!(
        tables((0..560).flat_map(|place| dos[256 * sector(place)..][..256].to_vec()).collect()),
        expected
    );
}

#[test]
fn version_6_has_doors_darkness_and_things_that_looking_finds() {
    let disk = DiskImage::cellar()
        .text("EAMON.NAME", "THE VAULT|10|6")
        .records("EAMON.DESC", 256, &[(0, "3|7|1|0"), (201, "\"KEEP OUT.\"")])
        .records(
            "EAMON.ROOMS",
            64,
            &[
                (1, "101|0|0|0|0|0|-3|0|0|0|1"),
                (2, "0|1|0|0|0|0|0|0|0|0|0"),
                (3, "0|0|0|0|0|0|0|0|0|1|1"),
            ],
        )
        .records("EAMON.ROOM NAMES", 64, &[(1, "HALL"), (2, "VAULT"), (3, "NOOK")])
        .records(
            "EAMON.ARTIFACTS",
            128,
            &[
                (1, "GATE|0|8|999|1|2|2|20|8"),
                (2, "IRON KEY|1|9|1|301|5|6|7|8"),
                (3, "CHEST|5|4|20|1|0|0|7|8"),
                (4, "TONIC|9|6|1|103|75|4|2|8"),
                (5, "SIGN|0|7|999|201|1|1|0|8"),
                (6, "LAMP|2|5|1|-1|30|6|7|8"),
                (7, "ODD THING|2|12|1|450|3|0|0|0"),
            ],
        );
    let mut game = play(&disk);
    holds(
        &mut game,
        &[
            "world.vault.dark and not world.hall.dark and world.lamp.fuel == 30 and world.lamp.location == player",
            "world.tonic.location == world.chest and world.tonic.servings == 2 and world.tonic.data.chance == 75",
            "world.sign.embedded and world.gate.strength == 20 and world.odd_thing.data.field5 == 3 and not world.odd_thing.location",
        ],
    );
    lacks(&game.opening, "northeast");
    has(&game.send("read sign"), "Keep out.");
    has(&game.send("open gate"), "locked");
    let looked = game.send("look");
    has(&looked, "You find a secret passage that leads northeast!\nYou find an iron key!");
    lacks(&game.send("look"), "You find");
    has(&game.send("northeast"), "Nook");
    game.send("southwest. get key. open gate. north");
    holds(&mut game, &["player.room == world.vault"]);
    has(&imported(&disk).report, "only its BASIC could end it");
}

#[test]
fn version_7_states_its_lengths_and_has_groups_and_garments() {
    let disk = DiskImage::default()
        .text("EAMON.NAME", "THE TOWER|6|7.0")
        .records(
            "EAMON.DESC",
            242,
            &[
                (0, "2|4|1|2|50|60|70"),
                (2, "\"HIGH UP.\""),
                (202, "\"DENTED.\""),
                (401, "\"BOOM.\""),
                (601, "\"THE GUARDS WAIT.\""),
            ],
        )
        .records(
            "EAMON.ROOMS",
            50,
            &[(1, "\"AT THE FOOT|0|0|0|0|501|0|1"), (2, "\"AT THE TOP|0|0|0|0|0|1|0")],
        )
        .records(
            "EAMON.ARTIFACTS",
            70,
            &[
                (1, "HATCH|0|8|999|201|2|0|0|1"),
                (2, "BREASTPLATE|50|11|9|-999|6|0|0|0"),
                (3, "PIKE|5|2|3|-2|10|4|2|4"),
                (4, "BREW|1|6|1|1|-3|2|1|0"),
            ],
        )
        .records(
            "EAMON.MONSTERS",
            60,
            &[(1, "GUARD|8|10|3|100|2|70|2|3|1|2|1"), (2, "OWL|2|20|1|50|0|1|0|0|1|3|160")],
        );
    let mut game = play(&disk);
    holds(
        &mut game,
        &[
            "world.top.dark and world.top.description == 'High up.' and world.boom.text == 'Boom.'",
            "world.hatch.hidden and world.foot.exits.up.door == world.hatch and world.foot.exits.up.to == world.top",
            "world.breastplate.worn and world.breastplate.wear == 'plate' and not world.leather_armor.worn",
            "world.guard.count == 3 and world.guard.armor == 2 and world.guard.weapon == world.pike and world.pike.complexity == 10",
            "world.owl.natural_damage == '1d3' and world.brew.servings == 2 and dice.max(world.brew.harms) == 3",
        ],
    );
    has(file(&imported(&disk), "data/monsters.toml"), "friendliness = 60");
}

#[test]
fn an_armed_monster_keeps_the_mean_of_its_own_dice() {
    // Its own 3d6 has a mean of 10.5, and the sword's 1d8 one of 4.5.
    let disk = DiskImage::cellar().records(
        "EAMON.MONSTERS",
        128,
        &[(1, "RAT|3|12|0|80|2|2|5|1|1|35|3|6")],
    );
    holds(
        &mut play(&disk),
        &["world.rat.weapon == world.old_sword and world.rat.damage_bonus == 6"],
    );
}

#[test]
fn text_is_unwrapped_at_each_sort_of_break() {
    let others = [(
        "RAT",
        "A RAT SITS BY THE DOOR AND LOOKS AT THE  WALL. IT DOES NOT LOOK VERY WELL TO YOUOR TO THE CAT THAT SITS THERE ON THE MATAND WASHES ITSELF ALL DAY LONG WITH THEPAW",
    )];
    for (end, start, joined) in [
        ("TO THE  ", "NORTH", "to the north"),
        ("TO THE", "WEST", "to the west"),
        ("A HALL.", "DOORS", "a hall. Doors"),
        ("A TUN-", "NEL", "a tunnel"),
        ("A HALL- ", "WAY", "a hallway"),
        ("A BLOOD-", "RED", "a blood-red"),
        ("THE FLOOR", ". THERE", "the floor. There"),
    ] {
        let text = format!("{:<width$}{end}{start}", "GO", width = 40 - end.len());
        assert_eq!(converted(&text, &others), format!("Go {joined}"));
    }
    assert_eq!(converted(&format!("{:37}FURNISHINGS", "SOME"), &[]), "Some furnishings");
}

#[test]
fn capitals_become_sentence_case_with_names_kept() {
    let monsters = [
        ("ZORBLAT", "ZORBLAT GLARES."),
        ("GRUEHOUND", "A GRUEHOUND HOWLS."),
        ("BILL", "BILL NODS."),
    ];
    let text = "I'M IN A N/S HALL. KING ZORBLAT'S MEN   SAID, 'ASK BILL OR A GRUEHOUND IN 1066. GO TO THE MAIN HALL!'";
    assert_eq!(
        converted(text, &monsters),
        "I'm in a N/S hall. King Zorblat's men said, 'Ask Bill or a gruehound in 1066. Go to the Main Hall!'"
    );
    assert_eq!(
        converted("Mixed case STAYS {so} *too*.", &[]).replace("{{", "{").replace("{*}", "*"),
        "Mixed case STAYS {so} *too*."
    );
    let kept = import_keeping_case(&source(DiskImage::cellar().bytes()), None).unwrap();
    has(file(&kept, "data/rooms.toml"), "description = \"YOU ARE ON THE STEPS.\"");
}

#[test]
fn the_intro_and_the_author_come_from_the_opening_program() {
    let disk = DiskImage::cellar().program("THE DAMP CELLAR", &[
        (1, "REM  THE DAMP CELLAR"),
        (2, "REM  BY ANON WRITER"),
        (5, "ONERR GOTO 900"),
        (10, "PRINT D$;\"OPEN FRESH MEAT\""),
        (20, "HOME : PRINT \"WELL, \";NAME$;\", THE STEPS\": PRINT \"GO DOWN.\": PRINT"),
        (30, "PRINT \"MIND THEM.\": PRINT \"PRESS ANY KEY\""),
        (40, "PRINT D$;\"RUN MAIN PGM\""),
        (900, "PRINT \"AN ERROR THAT IS LONGER THAN THE WHOLE STORY, AND THAT NO PLAYER SHOULD READ, HAS COME UP.\""),
    ]);
    let opening = play(&disk).opening;
    has(&opening, "by Anon Writer");
    has(
        &opening.replace("\n\n", "\n"),
        "Well, adventurer, the steps go down.\nMind them.\nOn the steps",
    );
    has(&play(&DiskImage::cellar().text("INTRO.1", "IT IS RAINING.*")).opening, "It is raining.\n");
}

#[test]
fn the_basic_is_listed_and_the_report_points_into_it() {
    let disk = DiskImage::cellar()
        .records("EAMON.ROOMS", 64, &[(1, "-2|-999|0|0|0|2"), (2, "0|0|0|0|1|0")])
        .program(
            "MAIN PGM",
            &[
                (45, "PRINT D$;\"READ EAMON.DESC,R\";R + 200: RETURN"),
                (500, "IF ROOM = 2 THEN R = 1: GOSUB 45"),
                (510, "IF AD%(1,4) < > - 1 THEN MD%(1,5) = 0"),
                (1100, "PRINT D$;\"OPEN EAMON.ARTIFACTS,L128\":ROOM = 2"),
                (3070, "IF R2 = - 2 THEN PRINT \"\x07NO.\": GOTO 2000"),
            ],
        );
    let imported = imported(&disk);
    has(file(&imported, "basic/main-pgm.txt"), "510 IF AD%(1,4) <> -1 THEN MD%(1,5) = 0\n");
    has(file(&imported, "basic/main-pgm.txt"), "3070 IF R2 = -2 THEN PRINT \"^GNO.\": GOTO 2000\n");
    has(file(&imported, "adventure.toml"), "start = \"cellar\"");
    for line in [
        "the exit north has the special number -2, which may be a trap, or a secret or locked way to room 2: see basic/main-pgm.txt line 3070",
        "the exit south has the special number -999, and no line was found",
        "only its BASIC could end it (see basic/main-pgm.txt line 3070,",
        "`cellar` (room 2): basic/main-pgm.txt line 500.",
        "`old_sword` (artifact 1): basic/main-pgm.txt line 510.",
        "`something_drips` (effect 1): basic/main-pgm.txt line 500.",
        "`rat` (monster 1): basic/main-pgm.txt line 510.",
    ] {
        has(&imported.report, line);
    }
}

#[test]
fn a_damaged_record_is_skipped_and_reported_but_every_room_stays() {
    let disk = DiskImage::cellar()
        .records("EAMON.DESC", 256, &[(0, "2|3|0|1"), (1, "rY_UpQR^pQ^pUQ}}Y_R~pp]]")])
        .records("EAMON.ROOMS", 64, &[(1, "0|0|0|0|-99|2"), (2, "1|X")])
        .records(
            "EAMON.ARTIFACTS",
            128,
            &[(1, "OLD SWORD|30|TWO|4"), (2, "DEAD RAT|0|1|2|0"), (3, "0|0|0|0|0")],
        )
        .records("EAMON.MONSTERS", 128, &[(1, "RAT|3|12")]);
    let report = imported(&disk).report;
    for line in [
        "2 rooms, 1 item, 0 monsters",
        "Artifact 1 (OLD SWORD) is damaged",
        "Artifact 3 is blank",
        "Monster 1 (RAT) is damaged",
        "only 1 of its 6 exits",
        "(room 1): its name or its description is damaged",
    ] {
        has(&report, line);
    }
    has(&play(&disk).send("down"), "In the cellar");
}

#[test]
fn an_image_that_cannot_be_read_says_why() {
    let mut prodos = vec![0; 143_360];
    for (offset, byte) in [(4, 0xF4), (0x23, 39), (0x24, 13)] {
        prodos[2 * 512 + offset] = byte;
    }
    for (image, cause) in [
        (DiskImage::cellar().bytes()[..100_000].to_vec(), "truncated: it has 100000 bytes"),
        (Vec::new(), "truncated"),
        (vec![7; 143_360], "not a DOS 3.3 disk"),
        (prodos, "ProDOS"),
        (DiskImage::default().text("RECIPES", "SOUP").bytes(), "not an Eamon adventure"),
        (DiskImage::default().program("MAIN PGM", &[(1, "END")]).bytes(), "no data files"),
        (DiskImage::cellar().text("EAMON.DESC", "SOUP").bytes(), "does not start with the numbers"),
    ] {
        has(&import(&source(image), None).unwrap_err().to_string(), cause);
    }
}

#[test]
fn a_rooms_name_loses_its_list_of_exits_and_nothing_else() {
    for (name, expected) in [
        ("IN A HALL (N/S)", "In a hall"),
        ("IN A HALL. (EXITS W/S)", "In a hall"),
        ("IN A HALL (NONE)", "In a hall"),
        ("IN A HALL (VERY LONG)", "In a hall (very long)"),
    ] {
        let disk = DiskImage::cellar().records("EAMON.ROOM NAMES", 64, &[(1, name), (2, "DEN")]);
        assert_eq!(play(&disk).lua("say(player.location.name)"), expected);
    }
}

#[test]
fn a_missing_file_is_named_and_an_overlong_line_ends_a_program() {
    let long = format!("PRINT \"{}\"", "A".repeat(600));
    let mut disk = DiskImage::cellar().program("NOTES", &[(1, "PRINT \"FIRST\""), (2, &long)]);
    disk.0.retain(|file| file.0 != "EAMON.MONSTERS");
    let imported = imported(&disk);
    has(&imported.report, "The disk has no EAMON.MONSTERS.");
    lacks(&imported.report, "is blank");
    assert_eq!(file(&imported, "basic/notes.txt").lines().count(), 1);
}
