//! The built-in commands, by their lines of HELP. The story verbs have their patterns in `model/verbs.rs`.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::grammar::{Meaning, Meta, Rule, SLOTS};
use crate::format::{Format, since, until};
use crate::model::exit::DIRECTIONS;
use crate::model::{Feature, Verb};

/// One line of HELP, and the patterns behind it. `;` separates patterns, and the first that fits wins.
pub struct Topic {
    pub usage: &'static str,
    pub purpose: &'static str,
    /// From format 2, HELP leaves it out of an adventure that lacks this.
    pub feature: Feature,
    pub since: Format,
    forms: &'static [(Meaning, &'static str, RangeInclusive<Format>)],
}

macro_rules! topics {
    ($($usage:literal $purpose:literal $feature:ident $(since $first:literal)? { $($meaning:expr => $patterns:literal $(since $since:literal)? $(until $until:literal)?,)* })*) => {
        pub const TOPICS: &[Topic] = {
            use Meaning::{Act, ActWith};
            use Meta as M;
            use Verb::*;
            const fn meta(meta: M) -> Meaning { Meaning::Meta(meta) }
            &[$(Topic { usage: $usage, purpose: $purpose, feature: Feature::$feature, since: since!($($first)?), forms: &[$(($meaning, $patterns, since!($($since)?)..=until!($($until)?))),*] }),*]
        };
    };
}

topics! {
    "NORTH (N), UP, IN, GO way" "Walk. Also NE, SW and so on, or a named exit." Always {
        meta(M::GoTo) => "go|walk|run|return|travel to {place}; go back to {place}; visit {place}" since 2,
        Act(Go) => "go|walk|enter|climb {exit}; go|walk to|through|into {exit}",
        ActWith(Go, "in") => "enter",
        Act(Go) => "run|head|crawl|ride|drive|row|sail|swim|fly|step|travel {exit}; cross {exit}; go|walk|climb|crawl up|down|along|across|out|over {exit}" since 2,
        ActWith(Go, "in") => "inside; go inside" since 2,
        ActWith(Go, "out") => "outside; go outside" since 2,
        ActWith(Go, "up") => "ascend|upstairs; go upstairs" since 2,
        ActWith(Go, "down") => "descend|downstairs; go downstairs" since 2,
        ActWith(Climb, "up") => "climb|go|walk up {thing}; ascend {thing}" since 2,
        ActWith(Climb, "down") => "climb|go|walk down {thing}; descend {thing}" since 2,
        Act(Approach) => "go|walk|run|move to|toward|towards {thing}; charge|rush {enemy}; charge|rush|run at {enemy}; close with {enemy}" since 2,
        meta(M::Compass) => "left|right|forward|ahead; go|turn|walk left|right|forward|ahead" since 2,
    }
    "GO TO room, GO BACK, EXITS" "Return to a room that you have seen, or list the ways out." Always since 2 {
        meta(M::GoBack) => "back|return; go back" since 2,
        meta(M::Exits) => "exits|directions; list exits" since 2,
    }
    "LOOK (L), EXAMINE thing (X)" "See the room again, or one thing closely." Always {
        meta(M::Look) => "look|l; look|l around",
        meta(M::Look) => "examine|x|look|l room|here|surroundings; look|l at room|surroundings; where am i" since 2,
        Act(Examine) => "examine|x|ex|search {thing}" until 1,
        Act(Examine) => "examine|x|ex|inspect|check|study|watch|regard|see|scan|view|describe {thing}" since 2,
        Act(Examine) => "look|l at|in|inside|on|under|behind {thing}; look|l {thing}",
        Act(Examine) => "look|l|peer|peek out|over|down|up|around {thing}; look|l out of {thing}; peer|peek at|in|under|behind|through {thing}; who|what is|are {thing}; examine|x under|behind|in {thing}" since 2,
        meta(M::LookThatWay) => "look|l|examine|x {exit}; look|l to {exit}" since 2,
    }
    "GET, DROP things" "Also GET thing FROM container." Always {
        Act(Get) => "get|take|grab {loose}; get|take {contents} from|off {thing}; get|take {contents} from in|inside|on|under|behind {thing}; get|take {contents} out of {thing}; pick up {loose}; pick {loose} up",
        Act(Get) => "pick|hold|carry|seize|gather|collect|loot {loose}" since 2,
        Act(Drop) => "drop {carried}; put down {carried}; put {carried} down",
        Act(Drop) => "discard {carried}; put|drop|place|leave {carried} on floor|ground; set down {carried}; set {carried} down; drop {number} gold|coins|coin; drop {number} gold coins|pieces" since 2,
    }
    "PUT things IN container" "Also ON, UNDER and BEHIND." Containers {
        ActWith(Put, "in") => "put|place {carried} in|into|inside {thing}",
        ActWith(Put, "on") => "put|place {carried} on|onto {thing}",
        ActWith(Put, "under") => "put|place {carried} under|beneath {thing}",
        ActWith(Put, "behind") => "put|place {carried} behind {thing}",
        ActWith(Put, "in") => "insert|drop|stow|stuff|dip|hide {carried} in {thing}" since 2,
        ActWith(Put, "on") => "hang|drop|set|lay {carried} on {thing}; hang up {carried} on {thing}; hang {carried} up on {thing}" since 2,
    }
    "OPEN, CLOSE, READ, USE thing" "A key in hand is used for you." Always {
        Act(Open) => "open|unlock {item}; open|unlock {item} with {thing}" until 1,
        Act(Open) => "open {item}; open {item} with {thing}; open up {item}" since 2,
        Act(Close) => "close|shut {item}",
        Act(Read) => "read {item}",
        Act(Use) => "use {item}; use {item} on|with {thing}",
        Act(Use) => "operate {item}; apply {item} to|on {thing}; use {item} in {thing}" since 2,
    }
    "EAT, DRINK, LIGHT thing" "EXTINGUISH saves fuel." Supplies {
        Act(Eat) => "eat {item}",
        Act(Eat) => "bite|chew|swallow|nibble {item}" since 2,
        Act(Drink) => "drink {item}; drink from {item}",
        Act(Drink) => "sip|quaff {item}" since 2,
        Act(Light) => "light {item}",
        Act(Light) => "light {item} with|from {thing}" since 2,
        Act(Extinguish) => "extinguish|douse {item}; put out {item}; put {item} out",
        Act(Extinguish) => "snuff|unlight {item}; blow|snuff out {item}; blow {item} out" since 2,
    }
    "READY weapon, WEAR, REMOVE" "Change what you fight with, or have on." Gear {
        Act(Ready) => "ready|wield {item}",
        Act(Ready) => "load|equip|draw|unsheathe {item}" since 2,
        Act(Wear) => "wear {item}; put on {item}; put {item} on" until 1,
        Act(Wear) => "wear|don {garments}; put on {garments}; put {garments} on" since 2,
        Act(Remove) => "remove {item}; take off {item}; take {item} off" until 1,
        Act(Remove) => "remove|doff {worn}; take off {worn}; take {worn} off" since 2,
        Act(Remove) => "remove {contents} from {thing}",
    }
    "GIVE thing TO someone" "Also GIVE 50 TO someone, REQUEST thing, and FREE a captive." Monsters {
        Act(Give) => "give|pay {number} to {monster}; give|pay {number} gold|coins to {monster}; give {carried} to {monster}; give|pay {number} gold coins|pieces to {monster}; give|pay {monster} {number}; give|pay {monster} {number} gold|coins; give {monster} {carried}",
        Act(Request) => "request {theirs} from {monster}; request {theirs}; ask {monster} for {theirs}",
        Act(Give) => "offer|feed|hand {carried} to {monster}; offer|feed|hand {monster} {carried}; feed {monster} with {carried}" since 2,
        Act(Free) => "free|release|untie {item}" until 1,
        Act(Free) => "free|release|rescue {item}; let {item} out|go|loose; let out {item}; set {item} free" since 2,
    }
    "SAY words, SMILE" "Speak, or see who is friendly." Monsters {
        Act(Say) => "say|shout {text} to {monster}; say|shout {text}" until 1,
        Act(Say) => "say|whisper {text} to {monster}; say|whisper {text} to {thing}; say|whisper {text}" since 2,
        Act(Smile) => "smile|wave; smile|wave at|to {monster}" until 1,
        Act(Smile) => "smile|grin; smile|grin at|to {monster}" since 2,
    }
    "TALK TO, ASK someone ABOUT" "Also SHOW thing TO someone. A friend takes orders: GUARD, GO NORTH." Monsters since 2 {
        Act(Follow) => "come with {thing}" since 2,
    }
    "SIT ON, ENTER, GET OUT" "Also STAND, LIE ON and RIDE." Seats since 2 {
        ActWith(Sit, "floor") => "sit on floor|ground; sit down on floor|ground" since 2,
        ActWith(Lie, "floor") => "lie on floor|ground; lie down on floor|ground" since 2,
    }
    "TURN ON, TURN OFF thing" "Work a switch." Switches since 2 {
    }
    "ATTACK someone (A)" "Add WITH HANDS to fight unarmed. Some things can be smashed." Monsters {
        Act(Attack) => "attack|a|kill|hit|shoot|fight|smash {enemy}; attack|a|kill|hit|shoot|fight|smash {enemy} with {weapon}; attack|a|kill|hit|shoot|fight with {weapon}; attack|a|kill|hit|shoot|fight" until 1,
        Act(Attack) => "attack|a|kill|hit|shoot|fight|stab|slay|slash|assail|whack|thump|clobber|finish {enemy}; attack|a|kill|hit|shoot|fight|stab|slay|slash|assail|whack|thump|clobber|finish {enemy} with {weapon}; attack|a|kill|hit|shoot|fight with {weapon}; attack|a|kill|hit|shoot|fight|fire; finish off {enemy}; finish {enemy} off; shoot|fire|swing|lunge at {enemy}; shoot|fire|swing {weapon} at {enemy}" since 2,
    }
    "APPROACH, RETREAT target 5" "Move by some varns, or leave the number out." Ranges {
        Act(Approach) => "approach|app {stride}; approach|app {enemy} {stride}; approach|app {enemy}; approach|app",
        Act(Retreat) => "retreat|ret {stride}; retreat|ret {enemy} {stride}; retreat|ret from {enemy} {stride}; retreat|ret from {enemy}; retreat|ret {enemy}; retreat|ret",
    }
    "ADVANCE, RETREAT 20m" "In a tactical fight. Also ADVANCE AP 2.5, or alone for all the way." Battlefield {
        Act(Advance) => "advance|adv {stride}; advance|adv {enemy} {stride}; advance|adv on|to|toward {enemy}; advance|adv {enemy}; advance|adv",
    }
    "STRIKE, TURN, DEFEND, PLAN" "There, ATTACK plans a whole turn, and PLAN only shows it." Battlefield {
        Act(Strike) => "strike {enemy}; strike {enemy} with {weapon}; strike with {weapon}; strike",
        Act(TurnAround) => "turn; turn round|around",
        Act(Defend) => "defend",
        Act(Defend) => "dodge|block" since 2,
        meta(M::Plan) => "plan; plan {enemy}",
    }
    "RANGE, MAP" "How far off everything is." Ranges {
        meta(M::Range) => "range|distance; range|distance {enemy}",
        meta(M::Map) => "map",
    }
    "PARRY 0 to 100" "Trade attack for defence. Alone, or with a name, it only asks." Ranges {
        Act(Parry) => "parry {number}",
        meta(M::Parry) => "parry; parry {monster}",
    }
    "FLEE, FLEE way" "Leave a fight, at the price of a parting blow." Monsters {
        Act(Flee) => "flee|escape; flee|escape {exit}",
        Act(Flee) => "run; run away" since 2,
    }
    "BLAST, HEAL, SPEED, POWER" "Cast a spell that you know." Spells {
        ActWith(Cast, "blast") => "blast {enemy}; blast; cast blast; cast blast at|on {enemy}",
        ActWith(Cast, "heal") => "heal; heal {monster}; cast heal; cast heal on {monster}",
        ActWith(Cast, "speed") => "speed; cast speed",
        ActWith(Cast, "power") => "power; cast power",
    }
    "WAIT (Z), AGAIN (G)" "Pass a turn, or repeat the last command." Always {
        Act(Wait) => "wait|z",
        Act(Wait) => "stay|stop; wait|stay here" since 2,
        meta(M::Again) => "again|g",
    }
    "INVENTORY (I), STATUS" "What you carry, and how you are." Always {
        meta(M::Inventory) => "inventory|i",
        meta(M::Inventory) => "inv|list; take inventory; count|examine|x gold|money|purse" since 2,
        meta(M::Status) => "status",
        meta(M::Status) => "stats|diagnose|health|spells" since 2,
    }
    "SCORE" "How well you have done." Score since 2 {
        meta(M::Score) => "score|fullscore|full|time; full score" since 2,
    }
    "JOURNAL" "What you have set out to do." Quests since 2 {
        meta(M::Journal) => "journal|quests|goals|notes" since 2,
    }
    "OOPS word, VERBOSE, BRIEF" "Correct a slip, or choose whether rooms are described on every visit." Always since 2 {
        meta(M::Oops) => "oops|o; oops|o {text}" since 2,
        meta(M::Verbose) => "verbose" since 2,
        meta(M::Brief) => "brief|superbrief" since 2,
    }
    "HINTS, INFO, HELP, SET" "SET alone lists the settings." Always {
        meta(M::Hints) => "hints|hint; hints|hint {number}",
        meta(M::Info) => "info|about",
        meta(M::Info) => "credits|version|author" since 2,
        meta(M::Help) => "help|h",
        meta(M::Help) => "commands|verbs|instructions" since 2,
        meta(M::Set) => "set|settings; set|settings {text}",
    }
    "SAVE, RESTORE name" "The name is optional. SAVES lists them." Always {
        meta(M::Save) => "save {name}; save",
        meta(M::Restore) => "restore {name}; restore",
        meta(M::Restore) => "load {name}; load" until 1,
        meta(M::Restore) => "load game; load" since 2,
        meta(M::Saves) => "saves",
    }
    "TRANSCRIPT, * comment" "Keep your play as a file for the author, with any comments." Always since 2 {
    }
    "UNDO, RESTART, QUIT" "Take back a turn, begin again, or stop." Always {
        meta(M::Undo) => "undo",
        meta(M::Restart) => "restart",
        meta(M::Quit) => "quit|q",
    }
}

/// The action that a built-in verb stands for in format 1.
pub fn action_of(word: &str) -> Option<Verb> {
    let has_word = |rule: &&Rule| {
        rule.formats.contains(&Format::One) && rule.verbs().iter().any(|verb| verb == word)
    };
    built_in_rules().iter().find(has_word)?.verb()
}

/// The rules of all formats, in the order in which they are tried.
pub fn built_in_rules() -> &'static [Rule] {
    static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
        let walks = DIRECTIONS.into_iter().filter_map(|(long, short)| {
            Rule::read(&format!("{long}|{short}"), Meaning::ActWith(Verb::Go, long), &SLOTS).ok()
        });
        let others = forms().flat_map(|(meaning, patterns, formats, feature)| {
            let rules =
                patterns.split(';').flat_map(move |pattern| Rule::read(pattern, meaning, &SLOTS));
            rules.map(move |rule| Rule { formats: formats.clone(), feature, ..rule })
        });
        let mut rules: Vec<Rule> = walks.chain(others).collect();
        // SET takes any words, and would swallow SET DIAL TO 5.
        rules.sort_by_key(|rule| rule.meaning == Meaning::Meta(Meta::Set));
        rules
    });
    &RULES
}

fn forms() -> impl Iterator<Item = (Meaning, &'static str, RangeInclusive<Format>, Feature)> {
    let listed = TOPICS.iter().flat_map(|topic| {
        topic.forms.iter().map(|(meaning, patterns, formats)| {
            (*meaning, *patterns, formats.clone(), topic.feature)
        })
    });
    let story = Verb::ALL.iter().filter_map(|&verb| {
        Some((
            Meaning::Act(verb),
            verb.story()?.patterns,
            verb.since()..=Format::LATEST,
            Feature::Always,
        ))
    });
    listed.chain(story)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_pattern_is_read() {
        let written: usize = forms().map(|(_, patterns, ..)| patterns.split(';').count()).sum();
        assert_eq!(built_in_rules().len(), written + DIRECTIONS.len());
    }
}
