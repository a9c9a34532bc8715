//! No command harms a file of the author's.

use std::fs;

use crate::support::{Cave, has};

const MISSPELT: &str = "[item.ID]\r\nlocation = 'player'\r\nwieght = 2 # kg\r\n";
const STALE: &str = "\u{FEFF}format 1\r\nseed 1\r\n...\r\n> wait\r\n# rest\r\nYou nap.\r\n\r\n";

/// Each command that writes where a flag says, and what Varn 0.1 wrote there.
const WRITERS: [(&[&str], &[u8]); 4] = [
    (&["map", "--format", "svg", "-o"], include_bytes!("released/map.svg")),
    (&["map", "--format", "dot", "-o"], include_bytes!("released/map.dot")),
    (&["sim", "--runs", "1", "--html"], include_bytes!("released/sim.html")),
    (&["pack", "-o"], include_bytes!("../../../../engine/tests/fixtures/format-1.varn")),
];

#[test]
fn fix_says_which_files_it_wrote_and_which_it_did_not() {
    let cave = Cave::new();
    for id in ["a", "b", "c"] {
        cave.write(&format!("data/{id}.toml"), &MISSPELT.replace("ID", id));
    }
    cave.make_read_only("data/b.toml");
    let run = cave.run(&["check", "--fix", "--format", "short"], "");
    assert_eq!(run.status, 1);
    has(&run.err, "data/a.toml:3: change `wieght` to `weight`\ndata/c.toml:3: change");
    has(
        &run.err,
        "Made 2 repairs in 2 files.\nerror: data/b.toml was not changed: it is read-only",
    );
    has(&run.out, "data/b.toml:3:1: error[unknown-field]");
    assert_eq!(cave.read("data/b.toml"), MISSPELT.replace("ID", "b"));
    assert_eq!(cave.read("data/c.toml"), MISSPELT.replace("ID", "c").replace("wieght", "weight"));
}

#[test]
fn bless_changes_only_the_line_and_goes_on_past_a_file_that_it_cannot_write() {
    let cave = Cave::new();
    cave.write("tests/a.transcript", STALE);
    cave.write("tests/b.transcript", STALE);
    cave.make_read_only("tests/a.transcript");
    let run = cave.run(&["test", "--bless"], "");
    assert_eq!(run.status, 1);
    has(&run.out, "FAILED tests/a.transcript\n  It was not blessed: it is read-only");
    has(&run.out, "blessed tests/b.transcript");
    assert_eq!(cave.read("tests/a.transcript"), STALE);
    assert_eq!(cave.read("tests/b.transcript"), STALE.replace("nap", "wait"));
}

#[test]
fn output_replaces_only_an_empty_file_or_earlier_output() {
    let cave = Cave::new();
    for (command, released) in WRITERS {
        let status = || cave.run(&[command, &["../out"]].concat(), "").status;
        for own in [
            "my notes",
            "<!doctype html>\n<title>My page</title>",
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9\"/>",
            "digraph {\n  a -> b\n}",
        ] {
            cave.write("../out", own);
            assert_eq!((status(), cave.read("../out")), (2, own.into()), "{command:?}");
        }
        for earlier in [b"", released] {
            fs::write(cave.path("../out"), earlier).unwrap();
            assert_eq!(status(), 0, "{command:?}");
            assert!(fs::read(cave.path("../out")).unwrap() != earlier);
        }
        assert_eq!(status(), 0, "{command:?} must replace what it has just written");
    }
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn output_follows_a_link_only_to_what_it_may_replace() {
        let cave = Cave::new();
        let script = cave.read("main.lua");
        symlink("cave/main.lua", cave.path("../script")).unwrap();
        symlink("cave/data/new.toml", cave.path("../missing")).unwrap();
        symlink("real", cave.path("../earlier")).unwrap();
        for (command, released) in WRITERS {
            let status = |path| cave.run(&[command, &[path]].concat(), "").status;
            fs::write(cave.path("../real"), released).unwrap();
            assert_eq!(["../script", "../missing", "../earlier"].map(status), [2, 2, 0]);
            assert!(cave.path("../earlier").is_symlink());
            assert!(fs::read(cave.path("../real")).unwrap() != released);
        }
        assert_eq!(cave.read("main.lua"), script);
    }

    #[test]
    fn editor_writes_no_stub_over_what_a_link_leads_to() {
        let cave = Cave::new();
        let script = cave.read("main.lua");
        fs::remove_file(cave.path(".varn/varn.lua")).unwrap();
        symlink("../main.lua", cave.path(".varn/varn.lua")).unwrap();
        let run = cave.run(&["editor"], "");
        assert_eq!((run.status, cave.read("main.lua")), (1, script));
        has(&run.err, ".varn/varn.lua cannot be written");
        has(&run.out, "Wrote .varn/world.lua");
    }

    #[test]
    fn fix_keeps_a_link_and_the_files_permissions() {
        let cave = Cave::new();
        cave.write("real", MISSPELT);
        fs::set_permissions(cave.path("real"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("../real", cave.path("data/a.toml")).unwrap();
        assert_eq!(cave.run(&["check", "--fix"], "").status, 0);
        assert!(cave.path("data/a.toml").is_symlink());
        assert_eq!(cave.read("real"), MISSPELT.replace("wieght", "weight"));
        assert_eq!(cave.path("real").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}
