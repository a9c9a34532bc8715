//! Emphasis, variation and conditions.

use varn_engine::Style;

use super::{check, expect, findings, play};
use crate::support::property_config;

#[test]
fn text_varies_in_turn_and_the_first_time() {
    check(
        r#"
        room.hall = {}
        item.bell = { location = "hall", responses = { ring = "{cycle: Ding|Dong}.{first:  Dust falls.}", push = "{first: One|Two|Many}." } }
        item.gong = { like = "bell", location = "hall" }
        "#,
        "",
        r#"
        > ring bell
        Ding. Dust falls.
        > ring bell
        Dong.
        > ring gong
        Ding. Dust falls.
        > push bell. push bell. save. push bell. push bell
        One.
        Two.
        Saved as "quicksave".
        Many.
        Many.
        > restore
        ...
        > ring bell
        Ding.
        > undo
        ...
        > ring bell
        Ding.
        "#,
    );
}

#[test]
fn conditions_read_fields_state_and_places() {
    check(
        r#"
        room.hall = {}
        item.lamp = { location = "hall", light = true, fuel = 9, data.mood = "shy" }
        item.sign = { location = "hall", text = """{if lamp.lit: lit|dark} {if has lamp and not state.a.b > 1: held|no} \
        {if here orc or lamp.data.mood = shy: {if lamp.fuel <= 8: low|full}} {lamp.fuel} {if orc.dead: x|{{y}""" }
        monster.orc = { hardiness = 1, agility = 1 }
        "#,
        "",
        "
        > read sign
        dark no full 9 {y
        > light lamp
        ...
        > read sign
        lit held low 8 {y
        > /lua state.a = { b = 2 }
        > read sign
        lit no low 7 {y
        ",
    );
}

#[test]
fn what_the_player_typed_stays_plain() {
    check(
        r#"
        room.hall = {}
        item.slate.location = "player"
        messages.said = "You *say* {text}."
        "#,
        r#"
        on("after_say", function(e)
          world.slate.description = e.text
          say(e.text)
          say("{first: Echo:|Again:} {words}", { words = e.text })
        end)
        "#,
        "
        > say *a* {cycle: b|c}
        You say *a* {cycle: b|c}.
        *a* {cycle: b|c}
        Echo: *a* {cycle: b|c}
        > x slate
        *a* {cycle: b|c}
        ",
    );
}

#[test]
fn emphasis_is_a_span_and_other_stars_stay() {
    let mut game = play(
        r#"room.hall.responses.sing = "A *very {cycle: loud}* song: 2*3*4, * * *, {*}so{*}.""#,
        "",
    );
    let line = game.game.command("sing").lines.remove(0);
    assert_eq!(line.text, "A very loud song: 2*3*4, * * *, *so*.");
    let spans: Vec<_> = line.spans.iter().map(|span| (span.text.as_str(), span.style)).collect();
    assert_eq!(
        spans,
        [
            ("A ", Style::Plain),
            ("very loud", Style::Emphasis),
            (" song: 2*3*4, * * *, *so*.", Style::Plain)
        ]
    );
    assert!(game.game.command("wait").lines[0].spans.is_empty());
}

#[test]
fn random_text_uses_every_option_never_twice_running_and_rolls_no_dice() {
    let toml = "room.hall.responses.sing = '{random: a|b|c}'\nmessages.waited = ['a', 'b', 'c']";
    for command in ["sing", "wait"] {
        let mut game = play(toml, "");
        let said: Vec<String> = (0..60).map(|_| game.send(command)).collect();
        assert!(said.windows(2).all(|pair| pair[0] != pair[1]), "{said:?}");
        assert!(["a", "b", "c"].iter().all(|option| said.iter().any(|text| text == option)));
        let roll = play(toml, "").lua("roll '1d1000000'");
        expect(&mut game, &format!("> /lua roll '1d1000000'\n{roll}"));
    }
}

#[test]
fn a_mistake_in_markup_is_an_error_at_its_place() {
    for (text, code, place) in [
        ("a {cycle: b|c", "bad-text", "{cycle:"),
        ("a {cylce: b|c}", "bad-text", "{cylce"),
        ("a {b|c}", "bad-text", "{b|c}"),
        ("a {if lamp.lit b}", "bad-text", "if lamp"),
        ("a {if lamp.lit: b|c|d}", "bad-text", "if lamp"),
        ("a {if lamp is lit: b}", "bad-text", "lamp is"),
        ("a {if lamp: b}", "bad-text", "lamp:"),
        ("a {if lamp.lit = on: b}", "bad-text", "on:"),
        ("a {if lmap.lit: b}", "unknown-id", "lmap"),
        ("a {if has hall: b}", "unknown-id", "hall:"),
        ("a {lamp.feul}", "unknown-field", "lamp.feul"),
        ("a {if lamp.wear = chian: b}", "unknown-code", "chian"),
    ] {
        for field in [
            "room.hall.description",
            "room.hall.responses.sing",
            "room.hall.scenery.mud",
            "messages.no_exit",
            "intro",
        ] {
            let found = findings(&format!(
                "{field} = \"{text}\"\nroom.hall.length = 9\nitem.lamp.location = 'hall'"
            ));
            assert!(
                matches!(&found[..], [(own, rest)] if own == code && rest.starts_with(place)),
                "{field} {text}: {found:?}"
            );
        }
    }
    assert_eq!(findings("room.hall = {}\nquest.a.done_when = 'has crown'")[0].0, "unknown-id");
}

proptest::proptest! {
    #![proptest_config(property_config(200))]

    /// Whatever is written, it is either an error or can be shown.
    #[test]
    fn any_markup_is_refused_or_shown(pieces in proptest::collection::vec(0..12_usize, 0..10)) {
        let words = ["{", "}", "|", "*", "é ", "{cycle:", "{if hall.dark:", "{random: ", "{first:", ":", "{hall.", "name}"];
        let text: String = pieces.into_iter().map(|piece| words[piece]).collect();
        let files = crate::support::files(&format!("format = 2\nroom.hall.description = '{text}'"), "");
        match varn_engine::Game::new(files, 1) {
            Ok((mut game, _)) => assert!(!game.command("look. look").text().contains(['\u{FDD0}', '\u{FDD1}'])),
            Err(report) => assert_eq!(report.diagnostics[0].line(), 2),
        }
    }
}
