//! Every action. Each has `before_` and `after_` events, and is a key of `responses`.
//!
//! A line gives the action's name and its arguments, as scripts know them. A story verb's goes on with what it
//! needs, its patterns and its stock replies, and that is all there is to a new one. Story verbs are from format 2.

use super::verb::{Needs, Object, Slot, StoryVerb};

macro_rules! verbs {
    ($($verb:ident $name:literal [$($field:ident: $slot:ident),*]
        $($needs:ident $patterns:literal { $($object:ident $reply:literal)* })?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Verb { $($verb),* }

        impl Verb {
            pub const ALL: &[Self] = &[$(Self::$verb),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$verb => $name),* }
            }

            /// Returns the verb's arguments, under the names that scripts know them by.
            pub fn slots(self) -> &'static [(&'static str, Slot)] {
                match self { $(Self::$verb => &[$((stringify!($field), Slot::$slot)),*]),* }
            }

            pub fn story(self) -> Option<&'static StoryVerb> {
                match self {
                    $($(Self::$verb => Some(&StoryVerb {
                        needs: Needs::$needs,
                        patterns: $patterns,
                        replies: &[$((Object::$object, $reply)),*],
                    }),)?)*
                    _ => None,
                }
            }
        }
    };
}

verbs! {
    Go "go" [direction: Word, to: Target];
    Flee "flee" [direction: Word, to: Target];
    Attack "attack" [target: Target, weapon: Item];
    Approach "approach" [target: Target, distance: Amount];
    Retreat "retreat" [target: Target, distance: Amount];
    Parry "parry" [parry: Amount];
    Cast "cast" [spell: Word, target: Target];
    Wait "wait" [];
    Advance "advance" [target: Target, distance: Amount];
    Strike "strike" [target: Target, weapon: Item];
    TurnAround "turn_around" [];
    Defend "defend" [];
    Move "move" [name: Word, target: Target];
    Examine "examine" [target: Target];
    Get "get" [item: Item];
    Drop "drop" [item: Item];
    Put "put" [item: Item, container: Target, placement: Word];
    Ready "ready" [item: Item];
    Wear "wear" [item: Item];
    Remove "remove" [item: Item];
    Open "open" [item: Item];
    Close "close" [item: Item];
    Light "light" [item: Item, target: Target];
    Extinguish "extinguish" [item: Item];
    Eat "eat" [item: Item];
    Drink "drink" [item: Item];
    Read "read" [item: Item];
    Use "use" [item: Item, target: Target];
    Free "free" [item: Item];
    Give "give" [item: Item, target: Target, gold: Amount];
    Request "request" [item: Item, target: Target];
    Say "say" [text: Word, target: Target];
    Smile "smile" [target: Target];

    // The senses
    Search "search" [target: Target] Touch "search|frisk|rummage|investigate {thing}; search|rummage in|inside|through|under|behind {thing}; look|l through {thing}; search {thing} for {text}; search; search room|here|around|area" {
        Alone "You cast about, and find nothing new. It may help to search one thing at a time."
        Thing "You search {target}, and find nothing more."
        Person "{Target} would hardly stand still for that."
        Myself "You pat your pockets. INVENTORY lists what is in them."
    };
    Listen "listen" [target: Target] Nothing "listen|hear; listen to|at {thing}; listen|hear {thing}" {
        Alone "You listen, and hear nothing out of place."
        Thing "No sound of note comes from {target}."
        Myself "Your heart is still going."
    };
    Smell "smell" [target: Target] Nothing "smell|sniff|breathe|inhale; smell|sniff {thing}; sniff at {thing}" {
        Alone "The air tells you nothing new."
        Thing "{Target} {target:smell/smells} much as you would expect."
        Myself "It has been a long day."
    };
    Touch "touch" [target: Target, item: Item] Touch "touch|feel|poke|prod|tap|scratch|tickle {thing}; touch|poke|prod|tap {thing} with {item}; reach for|in|under|behind|through {thing}; reach {thing}" {
        Thing "{Target} {target:feel/feels} much as {target:they look/it looks}."
        Person "{Target} {target:draw/draws} back from your hand."
        Myself "You are all there."
    };
    Taste "taste" [target: Target] Touch "taste|lick {thing}" {
        Thing "You would rather not put your tongue to {target}."
        Myself "Salt, mostly."
    };
    Count "count" [target: Target] Sight "count {thing}" {
        Thing "You make it {a target}."
        Myself "One."
    };
    Find "find" [target: Target] Sight "find|locate|seek {thing}; look|search for {thing}; where is|are {thing}" {
        Thing "{Target} {target:are/is} right here."
        Myself "You are here. LOOK will say where that is."
    };
    Consult "consult" [target: Target, text: Word] Touch "consult {thing} about|on {text}; look up {text} in {thing}; look {text} up in {thing}; read|research about {text} in {thing}; consult {thing}" {
        Thing "You find nothing about that in {target}."
    };

    // Getting on, in and about
    Enter "enter" [target: Target] Touch "enter|board {thing}; get|go|climb|step|hop|crawl|jump in|on|aboard {thing}; get|hop in|on" {
        Alone "There is nothing here to get into."
        Thing "{Target} {target:are/is} not something that you can get into."
    };
    Exit "exit" [target: Target] Nothing "exit|leave|dismount|disembark; get|climb|step|hop out|off|down; exit|leave|dismount {thing}; get|climb|step|hop|jump off {thing}; get|climb|step|hop|jump out|off|down of|from {thing}; leave|exit room|here" {
        Alone "Say which way to go. EXITS lists the ways."
        Thing "You are not in or on {target}."
    };
    Sit "sit" [target: Target] Touch "sit|kneel|crouch; sit|kneel down; sit on|in|at|by|beside {thing}; sit down on|in|at|by|beside {thing}; sit {thing}" {
        Alone "You rest your legs for a moment, and get up again."
        Thing "{Target} would not make much of a seat."
        Person "{Target} would have something to say about that."
    };
    Lie "lie" [target: Target] Touch "lie|recline|repose; lie|lay down; lie|lay|recline on|in {thing}; lie|lay down on|in {thing}" {
        Alone "You stretch out for a moment, and get up again."
        Thing "{Target} would not make much of a bed."
        Person "{Target} would have something to say about that."
    };
    Stand "stand" [target: Target] Touch "stand|rise; stand|get up; stand on|in {thing}" {
        Alone "You are on your feet already."
        Thing "Standing on {target} would get you nowhere."
    };
    Ride "ride" [target: Target] Touch "ride|mount|drive|row|paddle|sail|steer {thing}; ride on|in {thing}; ride|drive|row|paddle|sail" {
        Alone "You have nothing to travel in."
        Thing "{Target} will not take you anywhere."
    };
    Climb "climb" [target: Target, direction: Word] Touch "climb|scale {thing}; climb over {thing}; climb; climb|take|use stairs|stair|steps|staircase|ladder" {
        Alone "There is nothing here that leads up or down."
        Thing "Climbing {target} would get you nowhere."
    };
    Jump "jump" [target: Target] Nothing "jump|leap|hop; jump|leap up|down; jump|leap|hop over|across|from {thing}; jump|leap {thing}" {
        Alone "You jump, and come down where you were."
        Thing "A leap would not help with {target}."
    };
    Swim "swim" [target: Target] Touch "swim|dive|wade|bathe; swim|dive|wade|bathe in|across|through {thing}; swim {thing}" {
        Alone "This is no place for a swim."
        Thing "You cannot swim in {target}."
    };
    Fly "fly" [] Nothing "fly|levitate" {
        Alone "You remain firmly on the ground."
    };
    Hide "hide" [target: Target] Touch "hide|duck; hide|duck in|under|behind {thing}; hide {thing}" {
        Alone "There is no cover here that would fool anyone."
        Thing "There is nothing to gain by hiding, with {target} or without."
    };
    Follow "follow" [target: Target] Sight "follow|chase|pursue {thing}; go after {thing}" {
        Thing "{Target} {target:are/is} not going anywhere just now."
        Myself "You go wherever you go."
    };
    Lean "lean" [target: Target] Touch "lean on|against|over {thing}; lean" {
        Alone "You shift your weight."
        Thing "You lean on {target} for a moment."
        Person "{Target} would have something to say about that."
    };

    // Working things
    SwitchOn "switch_on" [target: Target] Touch "turn|switch|flip|flick on {thing}; turn|switch|flip|flick {thing} on; activate|start {thing}" {
        Thing "{Target} {target:have/has} no switch."
    };
    SwitchOff "switch_off" [target: Target] Touch "turn|switch|flip|flick|shut off {thing}; turn|switch|flip|flick|shut {thing} off; deactivate|stop {thing}" {
        Thing "{Target} {target:have/has} no switch."
    };
    Switch "switch" [target: Target] Touch "switch|flip|flick|toggle {thing}" {
        Thing "{Target} {target:have/has} no switch."
    };
    Lock "lock" [target: Target, item: Item] Touch "lock {thing}; lock {thing} with {item}" {
        Thing "{Target} {target:have/has} no lock."
    };
    Unlock "unlock" [target: Target, item: Item] Touch "unlock {thing}; unlock {thing} with {item}" {
        Thing "{Target} {target:have/has} no lock."
    };
    Push "push" [target: Target, direction: Word] Touch "push|press|shove|move|nudge|slide|roll|click {thing}; push|press on|against {thing}; push|shove|move|slide|roll {thing} {exit}" {
        Thing "You push {target}, and nothing comes of it."
        Person "{Target} would not care to be pushed about."
        Myself "You are doing your best."
    };
    Pull "pull" [target: Target] Touch "pull|tug|yank|drag|haul {thing}; pull|tug|yank|haul on|at {thing}" {
        Thing "You pull at {target}, and nothing comes of it."
        Person "{Target} would not care to be pulled about."
        Myself "You pull yourself together."
    };
    Lift "lift" [target: Target] Touch "lift|raise|hoist|lower {thing}; lift|raise up {thing}" {
        Thing "Shifting {target} shows you nothing new."
        Person "{Target} would rather stay on the ground."
    };
    Turn "turn" [target: Target, item: Item] Touch "turn|twist|rotate|spin|wind|crank|screw|unscrew {thing}; turn|twist|wind|screw|unscrew {thing} with {item}; turn|flip {thing} over|around|round; turn|flip over {thing}" {
        Thing "Turning {target} gets you no further."
        Person "{Target} can face whichever way {target:they like/suits}."
    };
    Set "set" [target: Target, text: Word] Touch "set|turn|adjust|dial|tune {thing} to {text}; adjust|dial|tune {thing}" {
        Thing "There is nothing on {target} to adjust."
    };
    Throw "throw" [item: Item, target: Target] Sight "throw|toss|hurl|fling|chuck {held} at|to|on|in|over|through {thing}; throw|toss|hurl|fling|chuck {held}; throw {held} away; throw away {held}" {};
    Catch "catch" [target: Target] Touch "catch|trap {thing}" {
        Thing "{Target} {target:do/does} not need catching."
        Person "{Target} will not be caught so easily."
    };
    Empty "empty" [item: Item, target: Target] Touch "empty|tip|dump {item}; empty|tip|dump {item} in|on {thing}; empty|tip out {item}; empty|tip {item} out" {
        Thing "There is nothing in {target} to tip out."
    };
    Pour "pour" [item: Item, target: Target] Touch "pour|spill|spray|squirt|sprinkle {item}; pour|spill|spray|squirt|sprinkle {item} in|on|over|at {thing}; pour out {item}; pour {item} out; spray|sprinkle|water|oil {thing} with {item}" {
        Thing "Nothing would come of pouring {target} away."
        Both "Pouring {item} there would do {target} no good."
    };
    Fill "fill" [target: Target, item: Item] Touch "fill|refill {thing}; fill|refill {thing} with|from|at|in {item}" {
        Thing "{Target} {target:have/has} no need of filling just now."
        Both "You cannot fill {target} from {item}."
    };
    Tie "tie" [item: Item, target: Target] Touch "tie|fasten|attach|connect|bind|knot|join|link|hook|plug|stick|tape {item} to|on|in|around|round {thing}; tie|bind|fasten {thing} with {item}; tie up {thing}; tie|bind|knot {thing}; plug in {thing}; fasten|attach|connect|join|link|plug {item} to {thing}; combine|connect|join {item} with {thing}" {
        Thing "There is no need to tie {target}."
        Person "{Target} would not hold still for that."
        Both "Nothing would come of fastening {item} to {target}."
    };
    Untie "untie" [target: Target] Touch "untie|unfasten|detach|disconnect|unplug|unhook|loosen {thing}; untie|unfasten|detach|disconnect|unplug|unhook {thing} from {text}" {
        Thing "There is nothing on {target} to undo."
    };
    Cut "cut" [target: Target, item: Item] Touch "cut|slice|chop|carve|saw|sever|peel {thing}; cut|slice|chop|carve|saw|sever|peel {thing} with {item}; cut|chop down|up|open {thing}; cut|chop {thing} down|up|open; cut|chop {thing} down|up|open with {item}" {
        Thing "Cutting {target} would not help."
        Myself "There are others who will do that for you."
    };
    Break "break" [target: Target, item: Item] Touch "break|smash|destroy|shatter|crush|tear|rip|bash|bend {thing}; break|smash|destroy|shatter|crush|bash {thing} with {item}; break|smash|tear|rip down|open|up {thing}" {
        Thing "{Target} {target:are/is} more use in one piece."
        Myself "There are others who will do that for you."
    };
    Kick "kick" [target: Target] Touch "kick|punch|slap|stamp|stomp {thing}; kick|stamp|stomp on|down|open {thing}" {
        Thing "{Target} {target:come/comes} out of it better than you do."
        Myself "You have had cause."
    };
    Pry "pry" [target: Target, item: Item] Touch "pry|prise|prize|lever|force|wedge {thing}; pry|prise|prize|lever|force|wedge {thing} with {item}; pry|prise|lever|force open|up {thing}; pry|prise|lever|force {thing} open|up; pry|prise|lever|force open|up {thing} with {item}; pry|prise|lever|force {thing} open|up with {item}; pick {thing} with {item}" {
        Thing "You can get no purchase on {target}."
    };
    Burn "burn" [target: Target, item: Item] Touch "burn|ignite|kindle|melt|cook|smoke {thing}; burn|ignite|kindle|melt|cook {thing} with|in|on {item}; set fire to {thing}; set {thing} alight; set {thing} on fire" {
        Thing "Putting a flame to {target} would not help."
        Person "{Target} would not stand for that."
    };
    Dig "dig" [target: Target, item: Item] Touch "dig; dig with {item}; dig hole; dig down|here; dig hole with {item}; dig in|up|under|through|at {thing}; dig {thing}; dig in|up|under|through|at {thing} with {item}; dig {thing} with {item}" {
        Alone "You see no promising place to dig."
        Thing "Digging at {target} would turn up nothing."
    };
    Bury "bury" [target: Target] Touch "bury|plant {thing}; bury|plant {thing} in {text}" {
        Thing "{Target} {target:are/is} better above ground."
    };
    Rub "rub" [target: Target, item: Item] Touch "rub|clean|polish|wipe|scrub|wash|dust|brush|sweep {thing}; rub|clean|polish|wipe|scrub|wash|brush {thing} with {item}; rub|wipe {item} on|against {thing}" {
        Thing "You give {target} a rub, to no great effect."
        Person "{Target} can see to that without you."
        Myself "You are a little more presentable."
    };
    Shake "shake" [target: Target] Touch "shake|rattle|rock|jiggle {thing}" {
        Thing "You shake {target}. Nothing comes loose."
        Person "{Target} would not care to be shaken."
        Myself "You give yourself a shake."
    };
    Squeeze "squeeze" [target: Target] Touch "squeeze|squash|wring|pinch {thing}" {
        Thing "You squeeze {target}, to no effect."
        Person "{Target} {target:draw/draws} back from your hand."
        Myself "You are awake."
    };
    Fold "fold" [target: Target] Touch "fold|unfold|unroll|wrap|unwrap {thing}" {
        Thing "{Target} {target:are/is} well enough as {target:they are/it is}."
    };
    Cover "cover" [target: Target, item: Item] Touch "cover|block|wrap {thing} with|in {item}" {
        Thing "Nothing would come of covering {target}."
    };
    Knock "knock" [target: Target] Touch "knock|rap on|at {thing}; knock|rap {thing}; knock" {
        Alone "You knock. Nobody answers."
        Thing "You knock on {target}. Nobody answers."
        Person "There are politer ways to get the attention of {target}."
        Myself "You are in."
    };
    Blow "blow" [target: Target] Touch "blow|inflate {thing}; blow on|in|up|through {thing}" {
        Thing "You blow, and {target} {target:are/is} none the different."
    };
    Ring "ring" [target: Target] Touch "ring|toll|sound {thing}" {
        Thing "You get no note out of {target}."
    };
    Play "play" [target: Target] Touch "play {thing}; play with|on {thing}; play" {
        Alone "You are playing already."
        Thing "You toy with {target} for a moment."
        Person "{Target} {target:are/is} not in a playful mood."
    };
    Swing "swing" [target: Target] Touch "swing|brandish|flourish|wave {thing}; swing on|from {thing}" {
        Thing "Swinging {target} about would only stir the air."
    };
    Fix "fix" [target: Target, item: Item] Touch "fix|mend|repair|sharpen|oil {thing}; fix|mend|repair|sharpen {thing} with {item}" {
        Thing "You see nothing about {target} that you could put right."
    };
    Make "make" [text: Word] Nothing "make|build|create|craft {text}" {
        Alone "You do not know how to make that."
    };
    Write "write" [target: Target, text: Word] Touch "write|scribble|draw|paint {text} on|in {thing}; write|scribble|draw|paint on|in {thing}; sign|paint {thing}; write|scribble|note|record; write|scribble|note|record {text}" {
        Alone "You will have to trust your memory."
        Thing "{Target} {target:are/is} better without your mark."
    };
    Type "type" [target: Target, text: Word] Touch "type {text} on|in {thing}; type on {thing}; type {text}" {
        Alone "Say what to type that on."
        Thing "{Target} {target:have/has} no keys."
    };

    // People
    Talk "talk" [target: Target] Sight "talk|speak|chat to|with {thing}; talk|greet|hello|hi {thing}; talk|speak|hello|hi|topics" {
        Alone "There is nobody here to talk to."
        Thing "{Target} {target:are/is} a good listener, but no more."
        Person "{Target} {target:have/has} nothing to say just now."
        Myself "You have heard it all before."
    };
    Ask "ask" [target: Target, text: Word] Sight "ask|question {monster} about {text}; talk|speak|chat to|with {monster} about {text}; ask|talk about {text}" {
        Alone "There is nobody here to ask."
        Person "{Target} {target:have/has} nothing to tell you about that."
        Myself "If you knew, you would not be asking."
    };
    Tell "tell" [target: Target, text: Word] Sight "tell|inform|warn {monster} about|of {text}; answer|reply {text} to {monster}; answer|reply|explain {text}" {
        Alone "There is nobody here to tell."
        Person "{Target} {target:hear/hears} you out, and {target:make/makes} no comment."
        Myself "You knew that."
    };
    Order "order" [target: Target, text: Word] Sight "tell|ask|order|command {monster} to {text}" {
        Person "{Target} {target:do/does} not take orders from you."
        Myself "You need only say what to do."
    };
    Show "show" [item: Item, target: Target] Sight "show|present|display {held} to {monster}; show {monster} {held}" {
        Both "{Target} {target:glance/glances} at {item}, and {target:say/says} nothing."
    };
    Buy "buy" [target: Target] Sight "buy|purchase|order {thing}; buy|purchase {thing} from {text}; pay for {thing}; buy|shop|trade|barter|haggle" {
        Alone "Nothing here is for sale."
        Thing "{Target} {target:are/is} not for sale."
    };
    Sell "sell" [item: Item, target: Target] Sight "sell {held}; sell {held} to {monster}" {
        Thing "Nobody here is offering to buy {target}."
        Both "{Target} {target:are/is} not buying."
    };
    Steal "steal" [target: Target] Sight "steal|rob|pickpocket {thing}; steal {thing} from {text}" {
        Person "{Target} would be sure to notice."
    };
    Thank "thank" [target: Target] Sight "thank|thanks; thank you; thank {thing}" {
        Alone "You are welcome."
        Thing "{Target} {target:take/takes} it calmly."
    };
    Kiss "kiss" [target: Target] Touch "kiss {thing}" {
        Thing "You are not that fond of {target}."
        Person "This is hardly the moment, and {target} would agree."
    };
    Hug "hug" [target: Target] Touch "hug|embrace|cuddle|comfort {thing}" {
        Thing "{Target} {target:are/is} not much comfort."
        Person "{Target} {target:keep/keeps} a little distance."
        Myself "It helps a little."
    };
    Pet "pet" [target: Target] Touch "pet|pat|stroke {thing}" {
        Thing "You give {target} a pat."
        Person "{Target} {target:put/puts} up with it."
    };
    Wake "wake" [target: Target] Touch "wake|awaken; wake up; wake|awaken|rouse {thing}; wake up {thing}; wake {thing} up" {
        Alone "This is no dream."
        Thing "{Target} {target:are/is} past waking."
        Person "{Target} {target:need/needs} no waking."
        Myself "This is no dream."
    };
    Wave "wave" [target: Target] Nothing "wave|nod|bow|salute|curtsy; wave|nod|bow at|to {thing}; salute {thing}; wave hand|hands|arms" {
        Alone "You make the gesture. Nothing comes of it."
        Thing "You get no answer from {target}."
    };
    Point "point" [target: Target, item: Item] Sight "point|aim at|to {thing}; point|aim {item} at {thing}" {
        Thing "You point at {target}. Nothing comes of it."
    };
    Shout "shout" [text: Word, target: Target] Nothing "shout|yell|scream|call; shout|yell|scream|call at|to|for {thing}; call {thing}; shout|yell|scream|call {text}" {
        Alone "Your voice dies away."
        Thing "You get no answer from {target}."
        Person "{Target} can hear you perfectly well."
    };
    Curse "curse" [target: Target] Nothing "curse|swear|damn|spit; curse|insult|mock|taunt|threaten {thing}; swear|spit at|on {thing}" {
        Alone "It relieves your feelings, at least."
        Thing "{Target} {target:have/has} heard worse."
    };
    Yes "yes" [] Nothing "yes|y|ok|okay" {
        Alone "Nobody has asked, but it is good to be willing."
    };
    No "no" [] Nothing "no" {
        Alone "Nobody has asked, but it is good to be firm."
    };

    // By oneself
    Think "think" [text: Word] Nothing "think|ponder|remember|recall|concentrate|meditate; think about|of {text}; ponder|remember|recall {text}" {
        Alone "You turn it over in your mind, and are no further on."
    };
    Learn "learn" [text: Word] Nothing "learn|memorize|memorise {text}" {
        Alone "That is not something to be picked up in a moment."
    };
    Sleep "sleep" [target: Target] Nothing "sleep|rest|nap|doze|dream; sleep|rest|nap on|in|by|beside {thing}; go to sleep" {
        Alone "You close your eyes for a moment, but there is too much to do."
    };
    Sing "sing" [] Nothing "sing|hum|whistle|chant; sing|hum|whistle|chant {text}" {
        Alone "You get through a few bars."
    };
    Dance "dance" [target: Target] Nothing "dance; dance with {thing}" {
        Alone "You try a few steps."
        Thing "{Target} {target:sit/sits} this one out."
    };
    Pray "pray" [target: Target] Nothing "pray|worship; pray to|at|before {thing}; pray for|to {text}" {
        Alone "If there is an answer, it is a quiet one."
    };
    Laugh "laugh" [] Nothing "laugh|giggle|clap|applaud|cheer" {
        Alone "It does you good."
    };
    Cry "cry" [] Nothing "cry|weep|sob|sigh" {
        Alone "The feeling passes."
    };
    Xyzzy "xyzzy" [] Nothing "xyzzy|plugh|plover|abracadabra" {
        Alone "That word worked in another cave, long ago."
    };
}
