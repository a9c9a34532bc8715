//! What an adventure's `format` decides about warnings. The rules that differ are tested with their kin.

use crate::support::{check_part, describe, files, has};

const GUARDED: &str = "
room.hall = {}
monster.dragon = { location = 'hall', hardiness = 9, agility = 9, friendliness = 'neutral' }
item.gem = { location = 'hall', guard = 'dragon' }
messages.can_undo = 'Or undo.'
";

#[test]
fn format_1_is_told_how_to_move_and_is_never_failed_for_it() {
    let report = check_part(&files(GUARDED, ""));
    let found: Vec<_> = report.diagnostics.iter().map(|it| (it.code(), it.line())).collect();
    assert_eq!(found, [("needs-newer-format", 4), ("needs-newer-format", 5)]);
    has(report.diagnostics[0].help(), "`format` to 2");
    assert_eq!((report.warnings(), report.deniable_warnings()), (2, 0));

    let report = check_part(&files(&format!("format = 2{GUARDED}"), ""));
    assert_eq!(describe(&report.diagnostics), "");
}

#[test]
fn a_warning_that_came_with_format_2_is_deniable_there() {
    for (format, deniable) in [(1, 0), (2, 1)] {
        let files = files(&format!("format = {format}\nroom.hall = {{}}"), "");
        files.write("data/items.csv.txt", "name\nkey\n");
        let report = check_part(&files);
        assert_eq!((report.warnings(), report.deniable_warnings()), (1, deniable));
    }
}

#[test]
fn an_ifid_must_be_a_uuid() {
    let report = check_part(&files("ifid = 'cave-1'\nroom.hall = {}", ""));
    has(
        &describe(&report.diagnostics),
        "adventure.toml:1:8 wrong-type: the ifid `cave-1` is not a UUID",
    );
}
