//! Work on `state` and `data` costs what it touches. Were it quadratic, each would meet a limit.

use crate::support::Play;

const N: i64 = 3000;

#[test]
fn loops_over_state_and_data_stay_within_the_limits() {
    for t in ["state", "player.data"] {
        for (code, result) in [
            ("for i = 1, N do T['k' .. i] = i end", "T['k' .. N]"),
            ("for i = 1, N do T.x = T.x or {} T.x[i] = i end", "#T.x"),
            ("for i = 1, N do T.x = T.x or {} T.x[i] = {} end", "#T.x"),
            ("T.x = { n = 0 } for i = 1, N do table.insert(T.x, i) end", "#T.x"),
            ("T.x = {} for i = 1, N do table.insert(T.x, #T.x + 1, i) end", "table.remove(T.x, N)"),
            ("for i = 1, N do T[i] = i end while next(T) ~= N do T[next(T)] = nil end", "T[N]"),
        ] {
            let mut play = Play::new("[room.yard]", "");
            let [code, result] = [code, result].map(|text| text.replace('T', t));
            assert_eq!(play.int(&format!("local N = {N} {code} return {result}")), N, "{code}");
        }
    }
}

#[test]
fn assigning_a_table_does_not_look_through_it() {
    for code in [
        "for i = 1, N do player.data = player.data or {} player.data[i] = i end return #player.data",
        "state.x = {} for i = 1, N do state.x[i] = {} state.y = nil state.y = state.x end return #state.y",
        "local t = {} for i = 1, 10 * N do table.insert(t, i, i) end return #t // 10",
    ] {
        assert_eq!(Play::new("[room.yard]", "").int(&format!("local N = {N} {code}")), N, "{code}");
    }
}

#[test]
fn undo_keeps_only_the_entry_that_each_turn_wrote() {
    // A copy of this for each turn would pass the limit on what is kept for UNDO.
    let script = "on('start', function() player.data.big = ('x'):rep(1e6) end)
        on('turn', function(e) player.data[e.number] = true end)";
    let mut play = Play::new("[room.yard]", script);
    (0..200).for_each(|_| drop(play.send("wait")));
    (0..199).for_each(|_| drop(play.send("undo")));
    assert_eq!((play.game.turn(), play.int("#player.data")), (1, 1));
}
