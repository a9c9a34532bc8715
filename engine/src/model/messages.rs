//! Every stock message. Its key is its name in snake case, and the manual's list comes from here.

use super::verb::Object;
use super::{AttackStyle, BLOW_PARAMS, Coded, Force, Verb, Voice};
use crate::format::{Format, since};

/// A line that ends with `since 2` is a message that format 2 added. One with `then` and a second text is
/// one that format 2 words anew.
macro_rules! messages {
    ($($voice:ident { $($msg:ident($($param:ident),*) $text:literal $(then $later:literal)? $(since $since:literal)?;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Msg {
            $($($msg,)*)*
            /// A story verb's reply.
            Reply(Verb, Object),
            /// The words for a blow.
            Blow(AttackStyle, Force),
        }

        impl Msg {
            const LISTED: &[Self] = &[$($(Self::$msg,)*)*];

            pub const fn params(self) -> &'static [&'static str] {
                match self {
                    $($(Self::$msg => &[$(stringify!($param)),*],)*)*
                    Self::Reply(..) => &["target", "item", "text"],
                    Self::Blow(..) => BLOW_PARAMS,
                }
            }

            pub fn template(self, format: Format) -> &'static str {
                match self {
                    $($($(Self::$msg if format >= Format::Two => $later,)? Self::$msg => $text,)*)*
                    Self::Reply(verb, object) => verb.reply(object).unwrap_or_default(),
                    Self::Blow(style, force) => style.template(force),
                }
            }

            pub fn since(self) -> Format {
                match self {
                    $($(Self::$msg => since!($($since)?),)*)*
                    Self::Reply(..) | Self::Blow(..) => Format::Two,
                }
            }

            pub fn voice(self) -> Voice {
                match self {
                    $($(Self::$msg => Voice::$voice,)*)*
                    Self::Reply(..) | Self::Blow(..) => Voice::Plain,
                }
            }
        }
    };
}

impl Msg {
    pub fn all() -> impl Iterator<Item = Self> {
        let replies = Verb::ALL.iter().flat_map(|&verb| {
            let replies = verb.story().map_or(&[][..], |story| story.replies);
            replies.iter().map(move |reply| Self::Reply(verb, reply.0))
        });
        let blows = AttackStyle::ALL
            .iter()
            .flat_map(|&style| Force::ALL.map(|force| Self::Blow(style, force)));
        Self::LISTED.iter().copied().chain(replies).chain(blows)
    }

    /// The messages that a player reads, which an adventure may replace.
    pub fn stock() -> impl Iterator<Item = Self> {
        Self::all().filter(|msg| msg.voice() != Voice::Trace)
    }

    pub fn key(self) -> String {
        let name = match self {
            Self::Reply(verb, object) => format!("{verb:?}{object:?}"),
            Self::Blow(style, force) => format!("{style:?}{force:?}"),
            _ => format!("{self:?}"),
        };
        let mut key = String::new();
        for letter in name.chars() {
            if letter.is_uppercase() && !key.is_empty() {
                key.push('_');
            }
            key.push(letter.to_ascii_lowercase());
        }
        key
    }

    pub fn param_index(self, param: &str) -> Option<usize> {
        self.params().iter().position(|name| name.eq_ignore_ascii_case(param))
    }
}

messages! {
    Plain {
        // Rooms and looking
        Byline(author) "by {author}";
        Darkness() "Darkness";
        DarkRoom() "You cannot see a thing.";
        YouSee(things) "You see {things}.";
        YouSeeAt(band, things) "{Band}, you see {things}.";
        WithRange(thing, distance) "{a thing} ({distance} {distance:varns/varn})";
        Exits(exits) "Exits: {exits}.";
        FirstSight(thing, description) "{Bare thing}: {description}";
        NothingSpecial(thing) "You see nothing special about {thing}.";
        Discovered(item) "You have found {an item}.";
        Contents(placement, container, things) "{Placement} {container} you see {a things}.";
        Wields(who, weapon) "{Who} {who:wield/wields} {a weapon}.";
        Carries(who, things) "{Who} {who:carry/carries} {a things}.";
        AmmoLeft(count, rounds) "There {count:are/is} {count} {rounds} left.";
        FuelLeft(item, turns) "{Item} {item:have/has} {turns} {turns:turns/turn} of light left.";
        ServingsLeft(count) "There {count:are/is} {count} {count:servings/serving} left.";
        IsOpen(item) "{Item} {item:are/is} open.";
        IsShut(item) "{Item} {item:are/is} closed.";
        IsSwitchedOn(item) "{Item} {item:are/is} switched on." since 2;
        IsSwitchedOff(item) "{Item} {item:are/is} switched off." since 2;
        WentDark() "It is now too dark to see." since 2;
        NoExits() "You see no way out." since 2;
        ExitTo(exit, room) "{exit} ({room})" since 2;
        ThatWayLies(room) "That way lies {room}." since 2;
        ThatWayUnknown() "You would have to go that way to find out." since 2;
        NothingThatWay() "There is no way on in that direction." since 2;
        // Going
        Left(who, direction) "{Who} {who:go/goes} {direction}.";
        Fled(who, direction) "{Who} {who:flee/flees} {direction}.";
        SomeFled(who, count) "{count} of {who} {count:run/runs} off.";
        Arrived(who) "{A who} {who:arrive/arrives}.";
        Followed(who) "{Who} {who:follow/follows} you.";
        NoExit() "You cannot go that way.";
        DoorShut(door) "{Door} {door:are/is} closed.";
        EnemyBlocks() "You cannot walk away from a fight. You could FLEE.";
        NothingToFlee() "There is nothing to flee from.";
        NowhereToFlee() "No way lies open. Name a direction, or stand and fight.";
        ConfirmLeave() "Leave the adventure? (yes or no)";
        ConfirmExit() "Are you sure that you want to go that way? (yes or no)";
        Waited(who) "{Who} {who:wait/waits}.";
        AlreadyInRoom() "You are there already." since 2;
        NoWayKnown(words) "You do not know the way to \"{words}\"." since 2;
        NoOpenWay(room) "You know of no open way to {room} from here." since 2;
        NoWayBack() "You cannot simply go back. EXITS lists the ways." since 2;
        UseCompass() "Go by the compass, such as NORTH or N. EXITS lists the ways." since 2;
        GotIn(placement, item) "You get {if placement = on: onto|into} {item}." since 2;
        SatDown(placement, item) "You sit down {placement} {item}." since 2;
        LayDown(placement, item) "You lie down {placement} {item}." since 2;
        GotOut(placement, item) "You get {if placement = on: off|out of} {item}." since 2;
        IsInside(placement, item) "You are {placement} {item}." since 2;
        AlreadyInside(placement, item) "You are {placement} {item} already." since 2;
        GetOutFirst(placement, item) "You would have to get {if placement = on: off|out of} {item} first." since 2;
        PutDownFirst(item) "You would have to put {item} down first." since 2;
        // Range, movement and stance
        Approached(who, other, varns, distance) "{Who} {who:approach/approaches} {other} by {varns}, to {distance} {distance:varns/varn}." then "{Who} {random: {who:close/closes} on {other}|{who:advance/advances} on {other}|{who:make/makes} for {other}}, to {distance} {distance:varns/varn}.";
        Reached(who, other) "{Who} {who:step/steps} up to {other}." then "{Who} {random: {who:step/steps} up to {other}|{who:close/closes} with {other}}.";
        Retreated(who, other, varns, distance) "{Who} {who:retreat/retreats} from {other} by {varns}, to {distance} {distance:varns/varn}." then "{Who} {random: {who:back/backs} away from {other}|{who:retreat/retreats} from {other}|{who:give/gives} ground before {other}}, to {distance} {distance:varns/varn}.";
        WrappedAround(who, other, distance) "{Who} {who:slip/slips} past {other}, to {distance} {distance:varns/varn} on the far side.";
        SteppedBack(who) "{Who} {who:take/takes} a step back.";
        AlreadyThere(target) "You are already beside {target}.";
        BackToTheWall(who) "{Who} {who:are/is} against the wall. To cross over, approach to 0 and then retreat.";
        NoDistance() "That would move you nowhere.";
        OutOfReach(thing, distance) "{Thing} {thing:are/is} {distance} {distance:varns/varn} away. With enemies here, APPROACH first.";
        NotEnhanced() "Range and parry do not count here. SET ENHANCEDCOMBAT TRUE turns them on.";
        StanceChanged(who, stance, parry) "{Who} {who:shift/shifts} stance to {stance} (parry {parry})." then "{Who} {who:shift/shifts} to {if stance = offensive: an|a} {stance} stance{if numbers:  (parry {parry})}.";
        ParryShown(who, stance, parry) "{Who} {who:are/is} {stance} (parry {parry}).";
        ParryRange() "Parry runs from 0 (all attack) to 100 (all defence).";
        RangeEntry(thing, band, distance) "{Thing} {thing:are/is} {band} at {distance} {distance:varns/varn}.";
        RangeItem(thing, band, distance) "{A thing} {thing:are/is} {band} at {distance} {distance:varns/varn}.";
        AdviseApproach(status, varns) "{status}, approach {varns} {varns:varns/varn}.";
        AdviseRetreat(status, varns) "{status}, retreat {varns} {varns:varns/varn}.";
        NothingInRange() "There is nothing here to measure.";
        MapLegend() "--- Legend ---";
        MapPlayer() "Player";
        MapLeftOut(monsters, items) "Not shown: {monsters} more {monsters:monsters/monster} and {items} more {items:items/item}.";
        // Fighting
        Miss(attacker, defender) "{Attacker} {attacker:miss/misses} {defender}.";
        Absorbed(attacker, defender) "{Attacker} {attacker:hit/hits} {defender}, but the blow does no harm.";
        Hit(attacker, defender, weapon, damage) "{Attacker} {attacker:hit/hits} {defender} with {weapon} for {damage}.";
        HitUnarmed(attacker, defender, damage) "{Attacker} {attacker:hit/hits} {defender} for {damage}.";
        Critical(attacker) "{Attacker} {attacker:find/finds} an opening: a critical hit!" then "{random: {Attacker} {attacker:find/finds} an opening!|{Attacker} {attacker:see/sees} a chance!|{Attacker} {attacker:seize/seizes} the moment!}";
        Fumble(who, weapon) "{Who} {who:fumble/fumbles} with {weapon}!";
        Sparks(weapon) "Sparks fly from {weapon}.";
        WeaponDamaged(weapon) "{Weapon} {weapon:are/is} damaged.";
        WeaponBroke(weapon) "{Weapon} {weapon:break/breaks}!";
        HitSelf(who, damage) "The blow turns on {who}, for {damage}." then "The blow turns on {who}{if numbers:  ({damage})}.";
        Condition(who, condition) "{Who} {who:are/is} {condition}.";
        Died(who) "{Who} {who:are/is} dead." then "{Who} {random: {who:fall/falls} dead|{who:drop/drops}, dead|{who:crumple/crumples}, dead}.";
        NowIs(who, condition) "{if who = player: You are {condition}|{Who} {random: {who:are/is} {condition}|{who:look/looks} {condition}|{who:are/is} {condition} now}}." since 2;
        ActsHurt(condition, sentence) "{Condition}{random: | now}, {sentence}" since 2;
        BlowMisses(blow, attacker) "{blow}{random: , and {attacker:miss/misses}|, but the blow goes wide|, and {attacker:find/finds} only air|, a moment too late}" since 2;
        BodyMisses(blow, attacker) "{blow}{random: , and {attacker:miss/misses}|, but {attacker:fall/falls} short|, and {attacker:get/gets} only air|, a moment too late}" since 2;
        ShotMisses(blow, attacker) "{blow}{random: , and {attacker:miss/misses}|, but the shot flies wide|, and the shot whistles past|, a little too high}" since 2;
        BlowAbsorbed(blow, attacker) "{blow}{random: , and {attacker:connect/connects}, but to no effect|, and {attacker:hit/hits} without doing harm|, but cannot get through}" since 2;
        SeveralMiss(blow, attacker, times) "{blow} {times}{random: , and {attacker:do/does} no harm|, to no effect|, and {attacker:have/has} nothing to show for it}" since 2;
        SeveralHit(blow, attacker, times, hits) "{blow} {times}, and {random: {attacker:hit/hits}|{attacker:get/gets} through|{attacker:strike/strikes} home} {hits}" since 2;
        BlowFromClose(blow) "{random: cramped for room|at awkwardly close quarters|with no room to spare}, {blow}" since 2;
        BlowFromFar(blow, distance) "{if distance > 3: {random: from far off|at long range}|{random: at full stretch|reaching far out}}, {blow}" since 2;
        WithDamage(blow, damage) "{blow} ({damage})" since 2;
        AmmoCountdown(who, weapon, count, rounds) "({Bare weapon}: {count} {rounds} left.)";
        OutOfAmmo(who, weapon, rounds) "{Who} {who:are/is} out of {rounds}, and {who:put/puts} {weapon} away.";
        NoAmmo(weapon) "{Weapon} {weapon:have/has} no ammunition left.";
        TargetTooClose(target, distance, least) "Too close: {target} {target:are/is} at {distance} {distance:varns/varn}, and the attack needs {least}.";
        TargetTooFar(target, distance, most) "Out of range: {target} {target:are/is} at {distance} {distance:varns/varn}, and the attack reaches {most}.";
        NoEnemy() "There is no enemy here.";
        NotYourself() "You cannot do that to yourself.";
        CouldApproach() "You could APPROACH." since 2;
        NotReadied(item) "READY {item} first.";
        NotYetReadied(item) "To fight with {item}, READY {item:them/it}." since 2;
        ConfirmAttack(target) "{Target} {target:are/is} not your enemy. Attack anyway? (yes or no)";
        TurnedNeutral(who) "{Who} no longer {who:trust/trusts} you.";
        Battered(who, thing) "{Who} {who:strike/strikes} {thing}, which {thing:hold/holds}.";
        Smashed(who, thing) "{Who} {who:smash/smashes} {thing} open.";
        Spilt(container, things) "Out of {container} {things:fall/falls} {a things}.";
        NotSmashable(thing) "Attacking {thing} would get you nowhere.";
        // The battlefield and open space
        TurnOrder(order) "Battle is joined. The order of play: {order}.";
        OrderEntry(who, id, initiative) "{who} ({id}) on {initiative}";
        ApLeft(ap, position) "You are at {position}, with {ap} AP left.";
        Advanced(who, metres, cost) "{Who} {who:advance/advances} {metres} m ({cost} AP)." then "{Who} {who:advance/advances} {metres} m{if numbers or who = player:  ({cost} AP)}.";
        FellBack(who, metres, cost) "{Who} {who:retreat/retreats} {metres} m ({cost} AP)." then "{Who} {who:retreat/retreats} {metres} m{if numbers or who = player:  ({cost} AP)}.";
        TurnedAround(who) "{Who} {who:turn/turns} round.";
        Defended(who, ap, points) "{Who} {who:defend/defends} ({ap} AP): {points} off the odds of any blow." then "{Who} {random: {who:stand/stands} on guard|{who:brace/braces} for a blow}{if numbers:  ({ap} AP, {points} off the odds)}.";
        NotEnoughAp(cost, ap) "That costs {cost} AP, and you have {ap}.";
        MoveTooDear(metres, cost, ap, affordable) "Moving {metres} m costs {cost} AP, and {ap} AP buys {affordable} m.";
        NoApLeft() "You have no AP left. DEFEND ends the turn.";
        WayBlocked() "You can go no farther that way.";
        TargetBehind(target) "{Target} {target:are/is} behind you. TURN first.";
        NotTactical() "That is only for a tactical fight.";
        NotAnEnemy(target) "{Target} {target:are/is} not an enemy here.";
        Plan(steps) "Plan: {steps}.";
        PlanAdvance(metres, cost) "advance {metres} m ({cost})";
        PlanRetreat(metres, cost) "retreat {metres} m ({cost})";
        PlanStrike(target, cost) "strike {target} ({cost})";
        PlanReady(weapon, cost) "ready {weapon} ({cost})";
        PlanTurn(cost) "turn ({cost})";
        PlanDefend(cost) "defend ({cost})";
        MoveNotKnown(name) "Neither you nor your weapon can do a {name}.";
        MoveNeedsSpace(name) "There is no room for a {name} beside a wall.";
        MoveRefused(reason) "{reason}";
        StatusMoves(moves) "Moves: {moves}.";
        StatusPace(power, finesse, perception, metres) "Power {power}, finesse {finesse}, perception {perception}. A whole turn covers {metres} m.";
        WallsCost(walls, odds) "{walls} {walls:walls/wall} beside you {walls:cost/costs} you {odds} points of odds.";
        InTheOpen() "You are clear of the walls.";
        Surrounded(odds) "You are flanked: blows on you gain {odds} points.";
        // Spells
        SpellUnknown(spell) "You do not know the spell {Spell}.";
        SpellFailed(spell) "The spell fizzles.";
        Blasted(target, damage) "Your blast strikes {target} for {damage}." then "Your blast strikes {target}{if numbers:  ({damage})}.";
        Casts(actor, spell) "{Actor} {actor:cast/casts} {Spell}.";
        SpellStrikes(spell, target, damage) "{Spell} strikes {target} for {damage}." then "{Spell} strikes {target}{if numbers:  ({damage})}.";
        SpellResisted(target, spell) "{Target} {target:shrug/shrugs} off {Spell}.";
        SpellRecharging(spell) "{Spell} is not ready yet.";
        SpellTooCostly(spell, amount, resource) "{Spell} takes {amount} {resource}, which is more than you have.";
        Hastened(actor) "{Actor} {actor:speed/speeds} up.";
        Immune(target, damage_type) "{Target} {target:are/is} immune to {damage_type}.";
        Resists(target, damage_type) "{Target} {target:resist/resists} {damage_type}.";
        Vulnerable(target, damage_type) "{Target} {target:are/is} vulnerable to {damage_type}.";
        Lands(item, target) "{Item} {item:land/lands} near {target}.";
        NothingToHeal(who) "{Who} {who:have/has} no wounds to heal.";
        CannotHeal(thing) "You cannot heal {thing}.";
        SpeedBegan() "The world around you slows.";
        SpeedEnded() "The world catches up with you.";
        PowerCast() "The air hums, and every hair on your arms stands up.";
        // Handling things
        Took(actor, item) "{Actor} {actor:take/takes} {item}.";
        Dropped(actor, item) "{Actor} {actor:drop/drops} {item}.";
        Readied(actor, item) "{Actor} {actor:ready/readies} {item}.";
        PutOn(actor, item) "{Actor} {actor:put/puts} on {item}.";
        TookOff(actor, item) "{Actor} {actor:take/takes} off {item}.";
        Stowed(actor, item, placement, container) "{Actor} {actor:put/puts} {item} {placement} {container}.";
        Opened(actor, item) "{Actor} {actor:open/opens} {item}.";
        Closed(actor, item) "{Actor} {actor:close/closes} {item}.";
        Unlocked(actor, item, key) "{Actor} {actor:unlock/unlocks} {item} with {key}.";
        Uncovered(cover, things) "Moving {cover} uncovers {a things}.";
        Emerged(who, container) "{A who} {who:come/comes} out of {container}.";
        Lit(actor, item) "{Actor} {actor:light/lights} {item}.";
        WentOut(item) "{Item} {item:go/goes} out.";
        OfferToPutOut(item) "{Item} {item:are/is} lit. Put it out? (yes or no)";
        Ate(who, item) "{Who} {who:eat/eats} some of {item}.";
        AteAll(who, item) "{Who} {who:eat/eats} {item}.";
        Drank(who, item) "{Who} {who:take/takes} a drink of {item}.";
        DrankAll(who, item) "{Who} {who:drink/drinks} the last of {item}.";
        TooDark() "It is too dark for that.";
        CannotAct(who) "{Who} cannot act.";
        NotHere(thing) "{Thing} {thing:are/is} not here.";
        NotAnItem(thing) "You cannot do that with {thing}.";
        HeldByAnother(who, item) "{Who} {who:have/has} {item}.";
        AlreadyHeld(item) "You already have {item}.";
        NotHeld(item) "You do not have {item}.";
        Immovable(item) "You cannot move {item}.";
        TooHeavy(item) "You cannot carry {item} as well.";
        TooHeavyToLift(item) "{Item} {item:are/is} too heavy to lift.";
        NotAWeapon(item) "{Item} {item:are/is} no weapon.";
        AlreadyReadied(item) "{Item} {item:are/is} already in your hand.";
        NeedsBothHands(weapon, shield) "{Weapon} {weapon:need/needs} both hands, which leaves none for {shield}.";
        NotWearable(item) "You cannot wear {item}.";
        AlreadyWorn(item) "You are already wearing {item}.";
        NotWorn(item) "You are not wearing {item}.";
        RemoveFirst(item) "Take off {item} first.";
        NotOpenable(item) "{Item} {item:do/does} not open or close.";
        AlreadyOpen(item) "{Item} {item:are/is} already open.";
        AlreadyShut(item) "{Item} {item:are/is} already closed.";
        OpenItFirst(item) "Open {item} first.";
        NeedsKey(item) "{Item} {item:are/is} locked, and you do not have the key.";
        WrongKey(key, item) "{Key} {key:do/does} not unlock {item}.";
        NeedsForce(item) "{Item} {item:are/is} stuck fast. Force might do it.";
        WillNotOpen(item) "{Item} will not open.";
        TooBroken(item) "{Item} {item:are/is} too broken to close.";
        NotAContainer(placement, container) "You cannot put things {placement} {container}.";
        InsideItself(item) "{Item} cannot hold itself.";
        AlreadyStowed(item, placement, container) "{Item} {item:are/is} already {placement} {container}.";
        NoRoom(item, placement, container) "There is no room for {item} {placement} {container}.";
        NotALight(item) "You cannot light {item}.";
        AlreadyLit(item) "{Item} {item:are/is} already lit.";
        NotLit(item) "{Item} {item:are/is} not lit.";
        NoFuel(item) "{Item} {item:are/is} burnt out.";
        NotEdible(item) "You cannot eat {item}.";
        NotDrinkable(item) "You cannot drink {item}.";
        NoneLeft(item) "There is nothing left of {item}.";
        NothingToRead(item) "There is nothing to read on {item}.";
        NoUse(item) "You cannot think how to use {item}.";
        NothingHappens() "Nothing happens.";
        SwitchedOn(actor, item) "{Actor} {actor:switch/switches} {item} on." since 2;
        SwitchedOff(actor, item) "{Actor} {actor:switch/switches} {item} off." since 2;
        AlreadyOn(item) "{Item} {item:are/is} on already." since 2;
        AlreadyOff(item) "{Item} {item:are/is} off already." since 2;
        Locked(actor, item, key) "{Actor} {actor:lock/locks} {item} with {key}." since 2;
        AlreadyLocked(item) "{Item} {item:are/is} locked already." since 2;
        NotLocked(item) "{Item} {item:are/is} not locked." since 2;
        NoKeyToLock(item) "You have nothing that locks {item}." since 2;
        Threw(actor, item) "{Actor} {actor:toss/tosses} {item} away." since 2;
        ThrewAt(actor, item, target) "{Actor} {actor:throw/throws} {item} at {target}, to no effect. {Item} {item:fall/falls} to the ground." since 2;
        Emptied(actor, item) "{Actor} {actor:empty/empties} {item}." since 2;
        Pocketed(item, gold) "That is {gold} gold for your purse." since 2;
        GoldFalls(coins) "{A coins} {coins:spill/spills} onto the ground." since 2;
        OnlySoMany(things) "You can find only {a things}." since 2;
        OnlyScenery(item) "{Item} {item:are/is} best left where {item:they are/it is}." since 2;
        // People
        Gave(actor, item, who) "{Actor} {actor:give/gives} {item} to {who}.";
        GaveGold(actor, gold, who) "{Actor} {actor:give/gives} {gold} gold to {who}.";
        HandedBack(who, item) "{Who} {who:hand/hands} {item} back.";
        GiftRefused(who) "{Who} {who:want/wants} nothing from you.";
        RequestRefused(who) "{Who} will not part with it.";
        NobodyToGiveTo() "That cannot take a gift.";
        NobodyHasIt(item) "Nobody else has {item}.";
        NotTheirs(who, item) "{Who} {who:do/does} not have {item}.";
        NotEnoughGold(gold) "You have {gold} gold to give.";
        Said(actor, text) "{Actor} {actor:say/says}, \"{text}\"";
        Smiled(actor) "{Actor} {actor:offer/offers} a friendly greeting.";
        FriendResponds(who) "{Who} {who:return/returns} it warmly.";
        NeutralResponds(who) "{Who} {who:take/takes} no notice.";
        EnemyResponds(who) "{Who} {who:glare/glares} at you.";
        Freed(actor, who) "{Actor} {actor:set/sets} {who} free.";
        NotBound(item) "There is nobody to free from {item}.";
        Guarded(guard) "{Guard} will not let you.";
        NeedsKeyToFree(item) "You need a key to free {item}.";
        TooManyWeapons(count) "You can keep {count} weapons. Which will you sell?";
        Sold(item, gold) "{Item} {item:fetch/fetches} {gold} gold.";
        NotTalking(who) "{Who} {who:are/is} in no mood to talk." since 2;
        OrderUnclear(who) "{Who} {who:do/does} not see what you mean." since 2;
        OrderRefused(who) "{Who} will not do that." since 2;
        OrderFailed(who) "{Who} cannot do that just now." since 2;
        WillStay(who) "{Who} will wait here." since 2;
        WillFollow(who) "{Who} will come with you." since 2;
        // The player
        InventoryEmpty() "You are carrying nothing.";
        InventoryTitle() "You are carrying:";
        InventoryLoad(weight, limit, gold) "Weight {weight} of {limit}. Gold {gold}.";
        StatusHealth(health, hardiness, condition) "Health {health} of {hardiness}: {condition}.";
        StatusAbilities(agility, intellect, charisma) "Agility {agility}, intellect {intellect}, charisma {charisma}.";
        StatusArmor(armor, burden, expertise) "Armour {armor}, burden {burden}, expertise {expertise}.";
        StatusWeapon(weapon, damage) "Weapon: {bare weapon}, {damage}.";
        StatusPlace(position, length, travel) "Position {position} of {length}. You move up to {travel} varns a turn.";
        StatusSkills(skills) "Skills: {skills}.";
        StatusSpells(spells) "Spells: {spells}.";
        StatusSpeed(turns) "Speed lasts {turns} more {turns:turns/turn}.";
        SettingShown(name, value) "{name} is {value}.";
        SettingUsage(names) "Type SET, then one of {names}, then TRUE or FALSE.";
        NoHints() "There are no hints just now.";
        HintsTitle() "Type HINT and a number:";
        HintAnswer(number, count, answer) "({number} of {count}) {answer}";
        Score(score, turns) "You have scored {score}, in {turns} {turns:turns/turn}." since 2;
        ScoreOutOf(score, most, turns) "You have scored {score} out of {most}, in {turns} {turns:turns/turn}." since 2;
        NoScore(turns) "This story keeps no score. You have taken {turns} {turns:turns/turn}." since 2;
        Award(points, reason) "  {points} for {reason}" since 2;
        JournalEmpty() "There is nothing in your journal." since 2;
        QuestBegan(quest) "New in your JOURNAL: {quest}." since 2;
        JournalEntry(quest, status) "{Quest}{if status = done:  (done)}{if status = failed:  (failed)}" since 2;
        NowVerbose() "Each room will be described every time that you enter it." since 2;
        NowBrief() "Each room will be described the first time only. LOOK shows it again." since 2;
        HelpTitle() "Commands:";
        HelpFooter() "Shorten any word, join commands with THEN or a full stop, and use IT, THEM, ALL and ALL EXCEPT." then "Many other verbs work, such as PUSH, CLIMB and LISTEN. Join commands with THEN or a full stop, and use IT, THEM, ALL and ALL EXCEPT.";
        // The parser
        SayWhat() "Type a command, or HELP.";
        UnknownVerb(word) "I do not know the verb \"{word}\".";
        AmbiguousVerb(word, verbs) "\"{word}\" could be {verbs}.";
        NotSeen(words) "You see no \"{words}\" here.";
        Unimportant(words) "{cycle: That is there, but it plays no part in this.|You can safely leave that be.|That is only part of the scene.}" since 2;
        NothingToCorrect() "There is no word to correct. After a slip, type OOPS and the right word." since 2;
        NeedsVerb(words) "Say what to do with it, as in EXAMINE {words}." since 2;
        NoSuchWay(words) "There is no way \"{words}\" from here.";
        ExtraWords(words, understood) "I understood \"{understood}\", but not \"{words}\".";
        Incomplete(usage) "Say more: {usage}.";
        AskWhat(command) "{Command} what?";
        AskWhom(command) "{Command} whom?";
        AskWhere(command) "{Command} where?";
        AskHowMany(command) "{Command} how many?";
        DidYouMean(word) "Did you mean \"{word}\"?";
        WhichOne(options) "Which do you mean, {options}?";
        NoPronoun(word) "I am not sure what \"{word}\" stands for.";
        NothingMatches() "There is nothing to do that with.";
        OneAtATime() "That takes one thing at a time.";
        NothingToRepeat() "There is no command to repeat.";
        LineTooLong(limit) "That line is too long. The limit is {limit} characters.";
        ChooseOne(count) "Answer with a number from 1 to {count}.";
        NeverMind() "Very well.";
        // Saves and endings
        Saved(name) "Saved as \"{name}\".";
        Restored(name) "Restored \"{name}\".";
        SavesListed(names) "Saves: {names}.";
        NoSaves() "There are no saves yet.";
        NoSuchSave(name) "There is no save called \"{name}\".";
        BadSaveName(name) "\"{name}\" cannot name a save. Use up to 40 letters, digits, spaces, - and _.";
        Dropping(what) "The adventure has changed since, so this was left out: {what}.";
        RoomGone() "The room that you were in is gone, so you are back at the start.";
        PlaceGone(thing) "The place where {thing} had been left is gone.";
        Undone() "The last turn is undone.";
        CanUndo() "(UNDO goes back to the game that you left.)" since 2;
        BackInGame() "You are back in the game that you left." since 2;
        NothingToUndo() "There is nothing to undo.";
        GameOver() "The game is over. You can UNDO, RESTORE, RESTART or QUIT.";
        CommentNoted() "Noted. TRANSCRIPT gives you a file for the author, with your comments in it." since 2;
        Goodbye() "Goodbye.";
        // Words that other messages use
        You() "you";
        Yourself() "yourself";
        The() "the";
        OneOf(group) "one of {group}";
        Something() "something";
        And() "and";
        Or() "or";
        BareHands() "bare hands";
        Shot() "shot";
        In() "in";
        On() "on";
        Under() "under";
        Behind() "behind";
        TagReadied() "readied";
        TagWorn() "worn";
        TagLit() "lit";
        TagOnTop() "on top";
        TagRounds(count, rounds) "{count} {rounds}";
        Adventurer() "adventurer";
        BandHere() "here";
        BandCloseBy() "close by";
        BandNearby() "nearby";
        BandFarAway() "far away";
        BandVeryFarAway() "very far away";
        RangeTooClose() "Too close";
        RangeClose() "Suboptimal, too close";
        RangeOptimal() "Optimal range";
        RangeFar() "Suboptimal, too far";
        RangeTooFar() "Out of range";
        RangeSuboptimal() "Suboptimal";
        RangeEmpty() "Out of ammunition";
        Frenzied() "frenzied";
        Offensive() "offensive";
        Neutral() "neutral";
        Defensive() "defensive";
        Fortified() "fortified";
        Unhurt() "unhurt";
        Scratched() "scratched";
        Hurt() "hurt";
        Wounded() "wounded";
        BadlyWounded() "badly wounded";
        NearDeath() "near death";
        Once() "once" since 2;
        Twice() "twice" since 2;
        Times(count) "{count} times" since 2;
        BothTimes() "both times" since 2;
        EveryTime() "every time" since 2;
    }
    Good {
        Healed(who, amount, condition) "{Who} {who:regain/regains} {amount} health, and {who:are/is} {condition}." then "{Who} {who:regain/regains} {if numbers: {amount}|some} health, and {who:are/is} {condition}.";
        SkillRose(skill) "Your {skill} skill improves.";
        ExpertiseRose() "Your armour sits more easily on you.";
        SpellRose(spell) "Your grasp of {Spell} improves.";
        TurnedFriend(who) "{Who} {who:are/is} now your friend.";
        SoldAll(total, gold) "The sale brings {total} gold, and you now have {gold}.";
        ScoreRose(points) "Your score goes up by {points}." since 2;
        QuestDone(quest) "Done: {quest}." since 2;
        Won() "*** You have won ***";
    }
    Bad {
        TurnedEnemy(who) "{Who} {who:turn/turns} on you!";
        Unmasked(item, who) "{Item} {item:are/is} really {a who}!";
        SpellLost(spell) "The strain burns {Spell} out of your mind.";
        FuelLow(item, turns) "{Item} {item:are/is} growing dim.";
        BurntOut(item) "{Item} {item:have/has} burnt out.";
        ScoreFell(points) "Your score goes down by {points}." since 2;
        QuestFailed(quest) "Failed: {quest}." since 2;
        SaveFailed(name, reason) "\"{name}\" could not be saved: {reason}.";
        RestoreFailed(name, reason) "\"{name}\" was not restored: {reason}.";
        PlayerDied() "You are dead.";
        Lost() "*** You have lost ***";
    }
    Trace {
        TraceHolds(who, roll, strain, courage) "{who} courage: rolled {roll} + {strain} against {courage}, holds";
        TraceBreaks(who, roll, strain, courage) "{who} courage: rolled {roll} + {strain} against {courage}, breaks";
        TraceCornered(who) "{who} courage: no open exit, so it stays";
        TraceNotDue(who, system, round, turns) "{who} {system}: not due in round {round} ({system}_turns = {turns})";
        TraceFires(who, system, roll, odds) "{who} {system}: rolled {roll} against {odds}, goes ahead";
        TraceSkips(who, system, roll, odds) "{who} {system}: rolled {roll} against {odds}, no change";
        TraceParry(who, code, from, to) "{who} parry: {code} goes from {from} to {to}";
        TraceFocus(who, code, focus) "{who} focus: {code} picks {focus}";
        TraceRearm(who, code, weapon) "{who} rearm: {code} picks {weapon}";
        TraceFetches(who, weapon) "{who} is disarmed, and goes for {weapon}";
        TraceStays(who, code, distance) "{who} travel: {code} stays, at distance {distance}";
        TraceTravel(who, code, travel, from, to) "{who} travel: {code} rolled {travel} varns, from position {from} to {to}";
        TraceTier(who, target, tier) "{who} target: {target}, by tier {tier}";
        TraceIdles(who) "{who} target: nobody is in range, so it idles";
        TraceBlow(who, target, roll, odds) "{who} attacks {target}: rolled {roll} against {odds}";
        TraceInitiative(who, roll, modifier) "{who} initiative: rolled {roll}, with {modifier} for perception";
        TracePlan(who, steps) "{who} plan: {steps}";
        TracePlanStops(who, action, reason) "{who} plan: stops at {action}: {reason}";
        TraceMove(who, name) "{who} move: wants {name}";
        TraceCritical(roll) "critical: rolled {roll}";
        TraceFumble(roll) "fumble: rolled {roll}";
        TraceSpell(spell, roll, ability) "{spell}: rolled {roll} against {ability}";
    }
}
