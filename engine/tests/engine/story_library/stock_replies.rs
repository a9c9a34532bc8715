//! Where `varn.talk` and `varn.shop` have nothing to say, the game answers as it would without them.

use super::format_2::town;
use crate::support::{Play, SCRIPT, has};

const IDA: &str = "talk.with('ida', { topics = { { about = 'eels', reply = 'Slippery.' } } }) shop.keeper 'ida'\n";

#[test]
fn everyone_and_everything_else_answers_as_before() {
    let mut with = town(IDA);
    let files = super::format_2::town_files("");
    files.write(SCRIPT, "");
    let mut without = Play::of(files, 1);
    let lines = "talk to bob, hello bob, ask bob about eels, tell bob about eels, ask ida about tax, talk to statue, \
        talk to locket, talk to me, buy statue, buy locket, buy bob, sell locket to bob, \
        north, talk, ask about eels, buy, buy gate, sell sword";
    for line in lines.split(", ") {
        assert_eq!(with.send(line), without.send(line), "{line}");
    }
    with.send("south");
    for (line, response) in [
        ("talk to bob", "Bob grunts."),
        ("ask bob about eels", "Bob shrugs."),
        ("tell bob about eels", "Bob nods."),
        ("talk to statue", "Stony silence."),
        ("buy statue", "It is the town's."),
        ("sell sword to bob", "Bob is broke."),
        ("sell locket", "Never."),
    ] {
        assert_eq!(with.send(line), response);
    }
}

#[test]
fn an_authors_wording_beats_the_stock_reply_but_not_a_response() {
    let mut play = town(&format!(
        "{IDA} talk.message('silent', 'Not a word.') shop.message('not_for_sale', 'Hands off.')"
    ));
    play.lua("world.rat.friendliness = 'neutral' world.rat.location = 'square'");
    has(&play.send("talk to rat"), "Not a word.");
    assert_eq!(play.send("talk to bob"), "Bob grunts.");
    assert_eq!(play.send("buy locket"), "Hands off.");
    assert_eq!(play.send("buy statue"), "It is the town's.");
}
