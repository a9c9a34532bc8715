//! What a player sees at a terminal: the status line, paging, colour within a line, and `--plain`.

use std::thread::sleep;

use portable_pty::PtySize;

use crate::support::{Cave, VARN, WEAPONS, has};
use crate::terminal::{GAP, Terminal};
use crate::watching::send_signal;

const SMALL: (u16, u16) = (40, 12);

impl Terminal {
    fn play(cave: &Cave, size: (u16, u16)) -> Self {
        Self::run(&[VARN, "play", "--seed", "1", cave.root.to_str().unwrap()], size, &[])
    }

    fn ends_with(&mut self, text: &str) {
        self.wait(text, |screen| screen.trim_end().ends_with(text));
    }

    /// Waits for an empty prompt under this status line.
    fn shows_status(&mut self, status: &str) {
        self.ends_with(&format!("\n {status} \n>"));
    }

    fn written(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }
}

/// The opening has thirty verses, and so has the answer to SING.
fn long_winded() -> Cave {
    let cave = Cave::new();
    let verses = |word| (1..=30).map(|it| format!("{word} {it}.")).collect::<Vec<_>>().join("\\n");
    cave.edit("adventure.toml", "intro = \"", &format!("intro = \"{}\\n", verses("Verse")));
    let song = format!("responses.sing = \"{}\"\nname = \"Cave mouth\"", verses("Song"));
    cave.edit("data/rooms.toml", "name = \"Cave mouth\"", &song);
    cave
}

fn at_more(cave: &Cave) -> Terminal {
    let mut terminal = Terminal::play(cave, SMALL);
    terminal.ends_with("[more]");
    terminal
}

#[test]
fn the_status_line_follows_play_and_stays_out_of_the_scrollback() {
    let cave = Cave::new();
    cave.edit("data/rooms.toml", "value = 50", "points = 5\nvalue = 50");
    cave.edit("data/monsters.toml", "travel_odds = 40", "travel_odds = 0");
    cave.write("main.lua", "on('before_attack', function() return false end)");
    for environment in [&[][..], &[("NO_COLOR", "1")]] {
        let mut terminal = Terminal::start(&cave.root, 80, environment);
        terminal.shows_status("Cave mouth | Health 24/24 | Score 0");
        terminal.press("north\r/lua player.health = 7; world.goblin.position = 11\r");
        terminal.shows_status("Long gallery | Health 7/24 | Score 0 | Goblin, 11 varns away");
        has(&terminal.text(), ".\n\n> north\nLong gallery");
        assert_eq!(terminal.text().matches("| Health").count(), 1, "{}", terminal.text());
    }
}

#[test]
fn the_status_line_says_only_what_the_player_could_know() {
    let cave = Cave::new();
    cave.edit("adventure.toml", "combat = \"enhanced\"", "combat = \"classic\"");
    let mut terminal = Terminal::start(&cave.root, 80, &[]);
    terminal.press("north\r/lua player.health = 7\r");
    terminal.shows_status("Long gallery | Health 7/24 | Goblin");
    terminal.press("/lua world.gallery.dark = true; world.gallery.dark_name = 'Gloom'\r");
    terminal.shows_status("Gloom | Health 7/24");
}

#[test]
fn the_status_line_follows_a_reload_and_a_resize_and_names_stay_text() {
    let cave = Cave::new();
    let mut terminal = Terminal::start(&cave.root, 80, &[]);
    terminal.press("inv");
    terminal.shows_prompt("inv");
    cave.edit("data/rooms.toml", "Cave mouth", "\\u001B[2J\\n洞窟洞窟洞窟洞窟");
    terminal.ends_with("\n ?[2J 洞窟洞窟洞窟洞窟 | Health 24/24 \n> inv");
    assert_eq!(terminal.text().matches("| Health").count(), 1, "{}", terminal.text());
    terminal.device.resize(PtySize { rows: 400, cols: 27, ..PtySize::default() }).unwrap();
    terminal.ends_with("\n ?[2J 洞窟洞… | HP 24/24 \n> inv");
}

#[test]
fn the_status_line_covers_no_completion() {
    let cave = Cave::new();
    let mut terminal = Terminal::start(&cave.root, 80, &[]);
    terminal.press("rest\t\t");
    terminal.wait("the list", |screen| screen.matches("| Health").count() == 2);
    has(&terminal.text(), "restore");
}

#[test]
fn each_row_of_a_long_opening_is_on_some_page() {
    let cave = long_winded();
    let mut terminal = at_more(&cave);
    let mut seen = terminal.text();
    has(&seen, "Seed 1.");
    for key in [" ", "\r"].iter().cycle() {
        let page = terminal.text();
        if page.trim_end().ends_with('>') {
            break;
        }
        terminal.press(key);
        let top_rows: Vec<_> = page.lines().take(4).collect();
        terminal.wait("the next page", |screen| {
            !screen.starts_with(&top_rows.join("\n"))
                && ["[more]", "\n>"].iter().any(|end| screen.trim_end().ends_with(end))
        });
        assert!(!terminal.text().contains("[more]\n"), "{}", terminal.text());
        seen += &terminal.text();
    }
    (1..=30).for_each(|verse| has(&seen, &format!("Verse {verse}.")));
}

#[test]
fn q_and_escape_show_the_rest_and_each_reply_is_paged_anew() {
    let cave = long_winded();
    for key in ["q", "\u{1B}"] {
        let mut terminal = at_more(&cave);
        terminal.press(key);
        terminal.shows_status("Cave mouth | Health 24/24");
        has(&terminal.written(), "Verse 30.");
        terminal.press("sing\r");
        terminal.ends_with("Song 10.\n[more]");
        has(&terminal.text(), "> sing\nSong 1.");
    }
}

#[test]
fn what_is_typed_or_pasted_ahead_survives_paging() {
    let cave = long_winded();
    for keys in ["sing\rquaff\rlo", "\u{1B}[200~sing\rquaff\rlo\u{1B}[201~"] {
        let mut terminal = at_more(&cave);
        terminal.press(keys);
        terminal.shows_prompt("lo");
        has(&terminal.text(), "Song 30.\n\n> quaff\nQuaff what?");
    }
    let mut terminal = at_more(&cave);
    terminal.press("sing\r\u{1B}[A");
    terminal.shows("Song 30.");
    terminal.shows_prompt("sing");
}

#[test]
fn a_reload_during_more_comes_after_the_text() {
    let cave = long_winded();
    let mut terminal = at_more(&cave);
    cave.edit(WEAPONS, "1d8", "2d6");
    // Nothing shows that the watcher has seen it. If it has not, it looks before the next line.
    sleep(GAP * 4);
    terminal.press("wait\r");
    terminal.shows("You wait.");
    let written = terminal.written();
    assert!(written.find("Verse 30.").unwrap() < written.find("1d8 → 2d6").unwrap());
}

#[test]
fn leaving_at_more_puts_the_terminal_back() {
    let cave = long_winded();
    for (signal, status) in [(None, 0), (Some("TERM"), 143)] {
        let mut terminal = at_more(&cave);
        match signal {
            Some(signal) => send_signal(terminal.child.process_id().unwrap(), signal),
            None => terminal.press("\u{3}"),
        }
        assert_eq!(terminal.child.wait().unwrap().exit_code(), status);
        has(&terminal.modes(), "ICANON");
        has(&terminal.modes(), "ECHO ");
    }
}

#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_and_fg_takes_it_back() {
    let cave = Cave::new();
    let script = "set -m; \"$0\" play \"$1\"; echo In the shell; read line; echo; fg";
    let call = ["/bin/sh", "-c", script, VARN, cave.root.to_str().unwrap()];
    let mut terminal = Terminal::run(&call, (80, 50), &[]);
    terminal.shows_prompt("");
    terminal.press("exa\u{1A}");
    terminal.shows("In the shell");
    has(&terminal.modes(), "ICANON");
    assert!(!terminal.screen.screen().bracketed_paste());
    terminal.press("\r");
    terminal.shows_prompt("exa");
    terminal.press("\t");
    terminal.shows_prompt("examine");
    terminal.press("\u{3}");
    assert!(terminal.child.wait().unwrap().success());
}

#[test]
fn emphasis_keeps_its_colour_across_a_wrap() {
    let cave = Cave::new();
    cave.edit("data/rooms.toml", "lead north into", "*lead north* into");
    let terminal = Terminal::start(&cave.root, 30, &[]);
    let screen = terminal.screen.screen();
    let cells =
        (0..50).flat_map(|row| (0..30).map(move |column| screen.cell(row, column).unwrap()));
    let yellow = cells.filter(|cell| cell.fgcolor() == vt100::Color::Idx(3));
    assert_eq!(yellow.map(vt100::Cell::contents).collect::<String>().trim(), "leadnorth");
    has(&terminal.text(), "footprints lead\nnorth into");
}

#[test]
fn plain_play_is_text_alone() {
    let cave = long_winded();
    cave.edit("data/monsters.toml", "travel_odds = 40", "travel_odds = 0");
    let call = [VARN, "play", "--seed", "1", cave.root.to_str().unwrap(), "--plain"];
    let settings = [
        (&call[..], &[][..]),
        (&call[..5], &[("VARN_PLAIN", "1")]),
        (&call[..5], &[("TERM", "dumb")]),
    ];
    for (call, environment) in settings {
        let mut terminal = Terminal::run(call, SMALL, environment);
        terminal.shows_prompt("");
        terminal.press("north\rmap\r/lua x(\r/lua 6*7\r");
        terminal.shows("42\n");
        let written = terminal.written();
        has(&written, "Small muddy footprints lead north into the hill. The village lies south.");
        has(&written, "You are at 0 of 24.\r\nGoblin: 18 varns away, at 18.");
        for unwanted in ["\u{1B}", "[more]", "| Health", "---", "─"] {
            assert!(!written.contains(unwanted), "{unwanted:?} in:\n{written}");
        }
        terminal.press("\u{4}");
        assert!(terminal.child.wait().unwrap().success());
    }
}

#[test]
fn plain_play_tells_of_a_battlefield_and_of_a_reload() {
    let cave = Cave::new();
    cave.edit("adventure.toml", "combat = \"enhanced\"", "combat = \"tactical\"");
    let mut terminal = Terminal::start(&cave.root, 100, &[("VARN_PLAIN", "1")]);
    terminal.press("north\r");
    terminal.ends_with("[6.0 AP] >");
    has(&terminal.text(), "Goblin (c1): ");
    has(&terminal.text(), " metres ahead, facing you.");
    cave.edit(WEAPONS, "1d8", "2d6");
    terminal.shows("1d8 → 2d6");
    terminal.ends_with("[6.0 AP] >");
}

#[test]
fn plain_changes_nothing_in_a_pipe() {
    let cave = long_winded();
    for format in ["human", "json"] {
        let call = ["play", "--seed", "1", "--format", format, "--plain"];
        let [with, without] = [&call[..], &call[..5]].map(|call| cave.run(call, "map\n").out);
        has(&with, "|---");
        assert_eq!(with, without);
    }
}
