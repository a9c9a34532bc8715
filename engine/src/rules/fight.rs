//! A fight's beginning and end, under any model, and mustering for a tactical one.

use super::{Cx, Hook, Outcome};
use crate::event::{Event, Stand};
use crate::model::defaults::battlefield_position;
use crate::model::{Ap, Facing, Field, Id, Side, Spot, Value};
use crate::world::World;

impl Cx<'_> {
    #[inline(always)]
    pub(super) fn is_in_fight(&self) -> bool {
        self.world.link(Id::PLAYER, Field::FightingIn) == Some(self.world.here())
    }

    /// Brings the fight into line with who is here. Gives whether one has just begun, by `beginner`'s doing.
    #[inline(always)]
    pub(super) fn track_fight(&mut self, beginner: Side) -> Outcome<bool> {
        if self.is_in_fight()
            && self.world.is_opposed(Id::PLAYER)
            && !self.world.flag(Id::PLAYER, Field::Dead)
        {
            self.muster(None);
            return Ok(false);
        }
        self.end_or_begin_fight(beginner)
    }

    fn end_or_begin_fight(&mut self, beginner: Side) -> Outcome<bool> {
        let is_fighting =
            |cx: &Self| cx.world.is_opposed(Id::PLAYER) && !cx.world.flag(Id::PLAYER, Field::Dead);
        if let Some(room) = self
            .world
            .link(Id::PLAYER, Field::FightingIn)
            .filter(|_| !self.is_in_fight() || !is_fighting(self))
        {
            let is_won = self.is_in_fight() && !self.world.flag(Id::PLAYER, Field::Dead);
            self.world.revert(Id::PLAYER, Field::FightingIn);
            self.world.progress.round = 0;
            for who in self.world.roll_of(room).into_iter().chain([Id::PLAYER]) {
                self.calm(who);
                self.dismiss(who);
            }
            self.raise(Hook::FightEnd, |_| [room.into(), is_won.into()])?;
        }
        let begins = is_fighting(self) && !self.is_in_fight() && !self.is_over();
        if begins {
            self.world.set(Id::PLAYER, Field::FightingIn, self.world.here());
            self.take_starting_places();
        }
        self.muster(begins.then_some(beginner));
        if begins {
            self.raise(Hook::FightStart, |world| [world.here().into()])?;
            self.muster(None);
        }
        Ok(begins)
    }

    /// After an edit, an undo or a change of settings. It is still the player's turn, whatever has changed.
    pub fn resume_fight(&mut self) -> Outcome {
        self.track_fight(Side::Enemy).map(drop)
    }

    fn dismiss(&mut self, who: Id) {
        if self.world.is_on_battlefield(who) {
            self.world.leave_battlefield(who);
        }
    }

    fn combatants(&self) -> Vec<Id> {
        let mut present = self.world.creatures(self.world.here()).to_vec();
        present.retain(|&who| self.world.side(who) != Side::Neutral);
        present.sort_by_key(|&who| who != Id::PLAYER);
        present
    }

    /// Also called before a room is first shown, so that its description has the distances right.
    pub fn take_starting_places(&mut self) {
        if !self.world.is_tactical(Id::PLAYER)
            || !self.world.is_opposed(Id::PLAYER)
            || self.world.is_on_battlefield(Id::PLAYER)
        {
            return;
        }
        let length = self.world.length_around(Id::PLAYER);
        for who in self.combatants() {
            let written = written_place(self.world, who);
            match written {
                _ if self.world.flag(who, Field::KeepsPlace) => {}
                Some(Value::Code(code)) if code == Spot::Random.code() => {}
                Some(_) => self.world.revert(who, Field::Position),
                None => {
                    let is_enemy = self.world.side(who) == Side::Enemy;
                    self.world.pin(who, Field::Position, battlefield_position(is_enemy, length));
                }
            }
        }
    }

    /// A fight that the player picks with someone in the room starts where everyone stands.
    pub(super) fn hold_places(&mut self) {
        if self.world.is_tactical(Id::PLAYER) {
            self.combatants()
                .into_iter()
                .for_each(|who| self.world.set(who, Field::KeepsPlace, true));
        }
    }

    /// Gives a place in the order to whoever lacks one, and takes it from whoever should have none.
    #[inline(always)]
    pub(super) fn muster(&mut self, beginner: Option<Side>) {
        if self.world.is_on_battlefield(Id::PLAYER)
            || self.world.is_tactical(Id::PLAYER) && self.is_in_fight()
        {
            self.call_the_roll(beginner);
        }
    }

    fn call_the_roll(&mut self, beginner: Option<Side>) {
        let is_on = self.is_in_fight() && self.world.is_tactical(Id::PLAYER);
        for who in self.world.roll_of(self.world.here()) {
            if !is_on || self.world.side(who) == Side::Neutral {
                self.dismiss(who);
            }
        }
        let combatants = if is_on { self.combatants() } else { Vec::new() };
        let is_opening = is_on && !self.world.is_on_battlefield(Id::PLAYER);
        self.part_enemies(&combatants);
        for (place, &who) in combatants.iter().enumerate() {
            if !self.world.is_on_battlefield(who) {
                self.enrol(who, beginner);
            }
            // One who changes sides may bring a number that is taken.
            let number = |id| (self.world.side(id), self.world.int(id, Field::LocalNumber));
            if number(who).1 == 0
                || combatants[..place].iter().any(|&other| number(other) == number(who))
            {
                let last = self.world.allies(who).map(|ally| number(ally).1).max().unwrap_or(0);
                self.world.set(who, Field::LocalNumber, last + 1);
            }
        }
        if is_opening && !self.log.is_muted {
            self.log.events.push(Event::Muster(Stand::all(self.world)));
        }
    }

    fn enrol(&mut self, who: Id, beginner: Option<Side>) {
        let world = &mut *self.world;
        // Dice of its own, so that a latecomer or an edit changes no other roll.
        let roll =
            world.opening_dice(who, &format!("initiative in turn {}", world.progress.turn)).die(20);
        let modifier = (world.int(who, Field::Perception) - 10).div_euclid(2);
        world.set(who, Field::Initiative, roll + modifier);
        world.set(who, Field::BeganFight, beginner == Some(world.side(who)));
        world.revert(who, Field::LocalNumber);
        world.set(who, Field::Defending, 0);
        world.set(who, Field::Ap, if who == Id::PLAYER { Ap::TURN } else { Ap::NONE });
        if !world.has(who, Field::Facing) {
            let nearest = world.nearest_opponent(who);
            let is_left = nearest.is_some_and(|other| world.position(other) < world.position(who));
            world.set(who, Field::Facing, if is_left { Facing::Left } else { Facing::Right });
        }
        tell!(self, TraceInitiative, who, roll, modifier);
    }

    /// Opponents keep 1 m apart. Whoever comes later in the list gives way, to the nearest free metre.
    fn part_enemies(&mut self, combatants: &[Id]) {
        for (place, &who) in combatants.iter().enumerate() {
            let world = &*self.world;
            let is_taken = |position, by: &[Id]| {
                by.iter().any(|&other| {
                    world.side(other) != world.side(who) && world.position(other) == position
                })
            };
            let (here, length) = (world.position(who), world.length_around(who));
            if is_taken(here, &combatants[..place]) {
                let nearby = (1..=length)
                    .flat_map(|step| [here + step, here - step])
                    .filter(|position| (0..=length).contains(position));
                let free = nearby
                    .clone()
                    .find(|&position| !is_taken(position, combatants))
                    .or_else(|| {
                        nearby.clone().find(|&position| !is_taken(position, &combatants[..place]))
                    });
                self.world.set(who, Field::Position, Value::from(free.unwrap_or(here)));
            }
        }
    }
}

/// The position that its record gives it, if that is for this room. The player's is for the start only.
fn written_place(world: &World, who: Id) -> Option<Value> {
    let is_home = world.filed(who, Field::Location) == world.get(who, Field::Location)
        && (who != Id::PLAYER || world.progress.turn == 0);
    world
        .model
        .record(world.template(who).unwrap_or(who))?
        .typed(Field::Position)
        .filter(|_| is_home)
        .cloned()
}
