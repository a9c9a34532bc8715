//! The stock words for blows, from format 2, and the guess at which of them suit a weapon or a creature.

use super::AttackStyle;

/// Which of a style's texts is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Force {
    /// The attack before its result, which begins the sentence for a miss or for several blows.
    Tries,
    Light,
    Solid,
    Heavy,
}

impl Force {
    pub const ALL: [Self; 4] = [Self::Tries, Self::Light, Self::Solid, Self::Heavy];
}

/// The keys of `fight_text`.
pub const FIGHT_TEXTS: [&str; 7] = ["miss", "absorbed", "hit", "light", "heavy", "kill", "death"];

/// The placeholders of every text for a blow.
pub const BLOW_PARAMS: &[&str] =
    &["attacker", "defender", "weapon", "shot", "damage", "distance", "range"];

impl AttackStyle {
    /// None of these has a capital or a full stop, since each may be only a part of its sentence.
    pub fn template(self, force: Force) -> &'static str {
        let texts = match self {
            Self::Slash => [
                "{attacker} {random: {attacker:slash/slashes} at {defender}|{attacker:cut/cuts} at {defender}|{attacker:swing/swings} {weapon} at {defender}}",
                "{attacker} {random: {attacker:nick/nicks} {defender}|{attacker:graze/grazes} {defender} with {weapon}|just {attacker:catch/catches} {defender} with the edge of {weapon}}",
                "{attacker} {random: {attacker:slash/slashes} {defender}|{attacker:cut/cuts} {defender} with {weapon}|{attacker:draw/draws} blood from {defender}}",
                "{attacker} {random: {attacker:lay/lays} {defender} open with {weapon}|{attacker:cut/cuts} deep into {defender}|{attacker:bring/brings} {weapon} down hard on {defender}}",
            ],
            Self::Chop => [
                "{attacker} {random: {attacker:hack/hacks} at {defender}|{attacker:chop/chops} at {defender}|{attacker:swing/swings} {weapon} at {defender}}",
                "{attacker} {random: {attacker:clip/clips} {defender} with {weapon}|{attacker:graze/grazes} {defender}|{attacker:catch/catches} {defender} with the haft of {weapon}}",
                "{attacker} {random: {attacker:hack/hacks} into {defender}|{attacker:chop/chops} {defender} with {weapon}|{attacker:gash/gashes} {defender}}",
                "{attacker} {random: {attacker:bury/buries} {weapon} in {defender}|{attacker:cleave/cleaves} deep into {defender}|{attacker:bring/brings} {weapon} crashing down on {defender}}",
            ],
            Self::Bash => [
                "{attacker} {random: {attacker:swing/swings} at {defender}|{attacker:swipe/swipes} at {defender} with {weapon}|{attacker:aim/aims} {weapon} at {defender}}",
                "{attacker} {random: {attacker:clip/clips} {defender} with {weapon}|{attacker:rap/raps} {defender}|{attacker:catch/catches} {defender} a glancing blow}",
                "{attacker} {random: {attacker:thump/thumps} {defender} with {weapon}|{attacker:land/lands} a solid blow on {defender}|{attacker:crack/cracks} {defender} with {weapon}}",
                "{attacker} {random: {attacker:smash/smashes} {weapon} into {defender}|{attacker:send/sends} {defender} reeling|{attacker:bring/brings} {weapon} down on {defender} with a crunch}",
            ],
            Self::Thrust => [
                "{attacker} {random: {attacker:thrust/thrusts} at {defender}|{attacker:lunge/lunges} at {defender}|{attacker:jab/jabs} at {defender} with {weapon}}",
                "{attacker} {random: {attacker:prick/pricks} {defender} with {weapon}|{attacker:graze/grazes} {defender}|just {attacker:reach/reaches} {defender} with the point of {weapon}}",
                "{attacker} {random: {attacker:stab/stabs} {defender}|{attacker:drive/drives} {weapon} into {defender}|{attacker:lunge/lunges}, and {attacker:pierce/pierces} {defender}}",
                "{attacker} {random: {attacker:run/runs} {defender} through|{attacker:drive/drives} {weapon} deep into {defender}|{attacker:skewer/skewers} {defender} with {weapon}}",
            ],
            Self::Shoot => [
                "{attacker} {random: {attacker:loose/looses} {weapon} at {defender}|{attacker:shoot/shoots} at {defender}|{attacker:let/lets} fly at {defender}}",
                "{attacker} {random: {attacker:loose/looses} {a shot} that grazes {defender}|{attacker:wing/wings} {defender} with {a shot}|{attacker:shoot/shoots}, and just {attacker:clip/clips} {defender}}",
                "{attacker} {random: {attacker:loose/looses} {weapon}, and {attacker:hit/hits} {defender}|{attacker:put/puts} {a shot} into {defender}|{attacker:let/lets} fly, and {shot} finds {defender}}",
                "{attacker} {random: {attacker:loose/looses} {a shot} that takes {defender} squarely|{attacker:send/sends} {a shot} deep into {defender}|{attacker:stagger/staggers} {defender} with {a shot} from {weapon}}",
            ],
            Self::Hurl => [
                "{attacker} {random: {attacker:hurl/hurls} {weapon} at {defender}|{attacker:throw/throws} {weapon} at {defender}}",
                "{attacker} {random: {attacker:throw/throws} {weapon}, and {attacker:graze/grazes} {defender}|{attacker:clip/clips} {defender} with a throw of {weapon}}",
                "{attacker} {random: {attacker:hurl/hurls} {weapon}, and {attacker:hit/hits} {defender}|{attacker:send/sends} {weapon} flying into {defender}}",
                "{attacker} {random: {attacker:hurl/hurls} {weapon} full into {defender}|{attacker:stagger/staggers} {defender} with a throw of {weapon}}",
            ],
            Self::Punch => [
                "{attacker} {random: {attacker:swing/swings} a fist at {defender}|{attacker:jab/jabs} at {defender}|{attacker:lash/lashes} out at {defender}}",
                "{attacker} {random: {attacker:cuff/cuffs} {defender}|{attacker:clip/clips} {defender} with a fist|{attacker:kick/kicks} {defender}}",
                "{attacker} {random: {attacker:punch/punches} {defender}|{attacker:land/lands} a fist on {defender}|{attacker:drive/drives} an elbow into {defender}}",
                "{attacker} {random: {attacker:send/sends} {defender} reeling with a punch|{attacker:hammer/hammers} {defender} with both fists}",
            ],
            Self::Bite => [
                "{attacker} {random: {attacker:snap/snaps} at {defender}|{attacker:try/tries} to bite {defender}|{attacker:lunge/lunges} at {defender} with open jaws}",
                "{attacker} {random: {attacker:nip/nips} {defender}|{attacker:bite/bites} {defender}, though not deeply|{attacker:catch/catches} {defender} with a tooth}",
                "{attacker} {random: {attacker:bite/bites} {defender}|{attacker:sink/sinks} sharp teeth into {defender}|{attacker:get/gets} a good bite at {defender}}",
                "{attacker} {random: {attacker:bite/bites} deep into {defender}|{attacker:savage/savages} {defender}|{attacker:bite/bites} {defender} to the bone}",
            ],
            Self::Claw => [
                "{attacker} {random: {attacker:claw/claws} at {defender}|{attacker:swipe/swipes} at {defender}|{attacker:snatch/snatches} at {defender}}",
                "{attacker} {random: {attacker:scratch/scratches} {defender}|{attacker:catch/catches} {defender} with the tip of a claw}",
                "{attacker} {random: {attacker:claw/claws} {defender}|{attacker:rake/rakes} {defender}|{attacker:get/gets} a claw into {defender}}",
                "{attacker} {random: {attacker:maul/mauls} {defender}|{attacker:tear/tears} into {defender} with both claws}",
            ],
            Self::Sting => [
                "{attacker} {random: {attacker:dart/darts} at {defender}|{attacker:try/tries} to sting {defender}}",
                "{attacker} {random: {attacker:prick/pricks} {defender}|{attacker:brush/brushes} {defender} with a sting}",
                "{attacker} {random: {attacker:sting/stings} {defender}|{attacker:jab/jabs} a sting into {defender}}",
                "{attacker} {random: {attacker:drive/drives} a sting deep into {defender}|{attacker:sting/stings} {defender} cruelly}",
            ],
            Self::Peck => [
                "{attacker} {random: {attacker:peck/pecks} at {defender}|{attacker:dive/dives} at {defender}|{attacker:fly/flies} at {defender}}",
                "{attacker} {random: {attacker:peck/pecks} {defender}|{attacker:buffet/buffets} {defender} with a wing}",
                "{attacker} {random: {attacker:stab/stabs} a beak into {defender}|{attacker:peck/pecks} {defender} hard}",
                "{attacker} {random: {attacker:gouge/gouges} {defender} with beak and claw|{attacker:tear/tears} at {defender} in a storm of feathers}",
            ],
            Self::Slam => [
                "{attacker} {random: {attacker:charge/charges} at {defender}|{attacker:lurch/lurches} at {defender}|{attacker:try/tries} to flatten {defender}}",
                "{attacker} {random: {attacker:jostle/jostles} {defender}|{attacker:catch/catches} {defender} a glancing blow}",
                "{attacker} {random: {attacker:slam/slams} into {defender}|{attacker:batter/batters} {defender}}",
                "{attacker} {random: {attacker:crash/crashes} full into {defender}|{attacker:knock/knocks} {defender} flying}",
            ],
            Self::Strike => [
                "{attacker} {random: {attacker:strike/strikes} at {defender}|{attacker:go/goes} for {defender}|{attacker:lash/lashes} out at {defender}}",
                "{attacker} {random: {attacker:graze/grazes} {defender}|{attacker:catch/catches} {defender} a glancing blow|barely {attacker:touch/touches} {defender}}",
                "{attacker} {random: {attacker:strike/strikes} {defender}|{attacker:hit/hits} {defender} squarely|{attacker:land/lands} a blow on {defender}}",
                "{attacker} {random: {attacker:deal/deals} {defender} a terrible blow|{attacker:send/sends} {defender} reeling|{attacker:strike/strikes} {defender} with full force}",
            ],
        };
        texts[force as usize]
    }

    /// Going by a weapon's name, which may be that of a part of the body.
    pub fn of_weapon_named(name: &str) -> Option<Self> {
        by_head_noun(
            name,
            &[
                (Self::Bite, "bite fang jaw tooth teeth maw"),
                (Self::Claw, "claw talon pincer"),
                (Self::Sting, "sting stinger"),
                (Self::Peck, "beak"),
                (Self::Punch, "fist"),
                (Self::Slam, "tail slam hoof hooves horn tusk tentacle"),
                (Self::Thrust, "dagger knife rapier dirk stiletto"),
            ],
        )
    }

    /// Whether only a beast or a thing would fight so.
    pub fn is_inhuman(self) -> bool {
        matches!(self, Self::Bite | Self::Claw | Self::Sting | Self::Peck | Self::Slam)
    }

    /// Going by a creature's name, for its attack with no weapon.
    pub fn of_creature_named(name: &str) -> Option<Self> {
        by_head_noun(
            name,
            &[
                (
                    Self::Bite,
                    "wolf wolves dog hound rat mouse bat fox jackal hyena snake serpent viper adder cobra spider eel shark pike crocodile alligator lizard dragon drake wyrm worm leech weasel ant beetle vampire mimic",
                ),
                (
                    Self::Claw,
                    "bear cat lion tiger panther leopard lynx crab lobster ghoul harpy griffin badger werewolf troll",
                ),
                (Self::Sting, "wasp bee hornet scorpion jellyfish wyvern"),
                (Self::Peck, "bird gull crow raven rook hawk eagle owl vulture goose hen cockerel"),
                (
                    Self::Slam,
                    "golem statue boar bull ram goat horse ox elephant mammoth ooze slime zombie mummy",
                ),
                (
                    Self::Punch,
                    "man woman boy girl guard thug bandit thief pirate soldier knight monk orc goblin kobold dwarf elf ogre giant archer",
                ),
            ],
        )
    }
}

/// Only the head noun counts, so that a "rat catcher" is no rat.
fn by_head_noun(name: &str, styles: &[(AttackStyle, &str)]) -> Option<AttackStyle> {
    let word = super::noun::head_of(name).to_lowercase();
    let is_it = |known: &str| known == word || word.strip_suffix('s') == Some(known);
    styles.iter().find(|(_, words)| words.split(' ').any(is_it)).map(|style| style.0)
}
