//! What goes into a release, and arithmetic that is the same wherever it is played.

use varn_engine::{Files, MemoryFiles, Project, Release, check};

use crate::support::{MANIFEST, Play, files, has, lacks};

#[test]
fn a_release_holds_only_what_play_reads() {
    let files = MemoryFiles::from_iter([
        (MANIFEST, "cover = 'art/cover.png'\n[room.den]\npicture = 'art/den.png'"),
        ("data/items.csv", "name,location\ncup,den"),
        ("main.lua", "require 'story.fire'"),
        ("story/fire.lua", "on('turn', function() world.den.picture = 'art/burnt.png' end)"),
        ("story/draft.lua", ""),
        ("notes.txt", ""),
        ("plans.toml", ""),
        ("cave.html", ""),
        ("tests/win.transcript", ""),
        ("art/cover.png", ""),
        ("art/den.png", ""),
        ("art/burnt.png", ""),
        ("art/sketch.png", ""),
    ]);
    let release = Release::of(&files).unwrap();
    assert_eq!(
        release.sources.list().unwrap(),
        [MANIFEST, "data/items.csv", "main.lua", "story/fire.lua"]
    );
    assert_eq!(release.pictures, ["art/burnt.png", "art/cover.png", "art/den.png"]);

    files.write(MANIFEST, "[room.den]\npicture = 'art/Den.png'");
    let warning =
        check(&files).diagnostics.into_iter().find(|it| it.code() == "missing-picture").unwrap();
    assert_eq!(warning.line(), 2);
    has(warning.help(), "art/den.png");
    assert_eq!(Release::of(&files).unwrap_err().errors(), 1);
}

#[test]
fn the_opening_is_given_as_far_as_the_dice_do_not_change_it() {
    let files = files(
        "title = 'Dice'\nintro = ['Roll.']\n[room.den]",
        "on('start', function() say(tostring(math.random(99))) end)",
    );
    let lines: Vec<_> =
        Release::of(&files).unwrap().opening.into_iter().map(|line| line.text).collect();
    assert_eq!(lines, ["Dice", "", "Roll.", ""]);
}

#[test]
fn a_workbook_goes_without_its_sheets_of_notes() {
    for (path, bytes) in crate::spreadsheets::workbooks::ARMOURY {
        let files = crate::spreadsheets::workbooks::with(path, bytes);
        let sources = Release::of(&files).unwrap().sources;
        assert_ne!(sources.read(path).unwrap(), bytes);
        let tables = |files: &MemoryFiles| {
            let project = Project::adventure(files);
            [project.weapons(), project.monsters()].map(|table| table.unwrap().csv)
        };
        assert_eq!(tables(&sources), tables(&files));
        let mut zip =
            zip::ZipArchive::new(std::io::Cursor::new(sources.read(path).unwrap())).unwrap();
        let book = std::io::read_to_string(zip.by_name("xl/workbook.xml").unwrap()).unwrap();
        lacks(&book.to_lowercase(), "notes");
    }
}

#[test]
fn powers_and_logarithms_are_correctly_rounded_and_keep_their_precedence() {
    let script = "local function show(...) for _, x in ipairs { ... } do say(('%.17g'):format(x)) end end
        command('exact', function() show(2^3^2, -2^2, 2^-1, '3'^2, 2^2*3, (1+1)^#{1,2,3}, math.log(8, 2), math.log(1000, 10)) end)
        command('rounded', function() show(2^0.5, math.exp(1), math.sin(1), math.atan(1) * 4) end)
        command('wrong', function() local n return n^2 end)";
    let mut play = Play::new("room.den = {}", script);
    assert_eq!(play.send("exact").replace('\n', " "), "512 -4 0.5 9 12 8 3 3");
    let rounded: Vec<f64> =
        play.send("rounded").lines().map(|line| line.parse().unwrap()).collect();
    use std::f64::consts::{E, PI, SQRT_2};
    assert_eq!(rounded, [SQRT_2, E, 0.841_470_984_807_896_5, PI]);
    let fault = play.fault("wrong");
    assert_eq!((fault.file(), fault.line()), ("main.lua", 4));

    let own = "local t = setmetatable({}, { __pow = function(_, n) return n + 1 end }) command('own', function() say(tostring(t^2)) end)";
    assert_eq!(Play::new("room.den = {}", own).send("own"), "3");
}
