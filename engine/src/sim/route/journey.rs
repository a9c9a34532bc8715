//! One game along a route.

use super::recording::Step;
use super::typing::Typist;
use super::{Itinerary, Stops};
use crate::model::exit::{Destination, Exit};
use crate::model::{Id, key, kinds};
use crate::rules::{Action, Cost, Outcome, Verb, action, opening};
use crate::sim::adventure::Encounter;
use crate::sim::fight::{Fight, FightResult, Observer};
use crate::sim::policy::{Policy, StartingWeapons};
use crate::sim::{MOST_ROUNDS, Verdict, careful};
use crate::world::{Ending, exits, light, sight, things};

/// The most cures that `careful` tries after a fight.
const MOST_CURES: usize = 10;

/// The player's stay in one room.
#[derive(Clone, Copy)]
pub struct Visit {
    /// The room's number in the list, or the transcript's line that led here.
    pub place: usize,
    pub room: Id,
    pub rounds: u32,
    /// The player's, on leaving.
    pub health: i32,
    pub was_dark: bool,
    pub end: Option<End>,
}

/// Why a game got no further.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Lost,
    Stalemate,
    /// The command on this line of the transcript did not lead where it had.
    Strayed(usize),
    /// The work was stopped.
    Stopped,
}

pub(super) struct Journey<'a, 'b, S> {
    pub fight: &'a mut Fight<'b, S>,
    encounter: &'a Encounter,
    policy: &'a Policy,
    visit: Visit,
    earlier: Vec<Visit>,
}

/// Plays a new game to the route's end, or as far as it gets. Returns `None` if the observer is
/// stopped first.
#[inline(never)]
pub fn play<S: Observer>(
    fight: &mut Fight<'_, S>,
    encounter: &Encounter,
    itinerary: &Itinerary,
    policy: &Policy,
    openings: &[Id],
) -> Outcome<Option<FightResult>> {
    let visit = Visit::new(0, encounter.room);
    let mut journey = Journey { fight, encounter, policy, visit, earlier: Vec::new() };
    match &itinerary.stops {
        Stops::Rooms(rooms) => journey.go_through(rooms, openings)?,
        Stops::Steps(steps) => journey.follow(steps, openings)?,
    }
    let verdict = match journey.visit.end {
        None => Verdict::Win,
        Some(End::Lost) => Verdict::Loss,
        Some(End::Stalemate | End::Strayed(_)) => Verdict::Stalemate,
        Some(End::Stopped) => return Ok(None),
    };
    journey.begin_visit(0, encounter.room);
    let Journey { fight, earlier: visits, .. } = journey;
    fight.observer.route_ends(fight.cx.world.seed, &visits);
    let rounds = visits.iter().map(|visit| visit.rounds).sum::<u32>();
    Ok(Some(FightResult {
        verdict,
        rounds: rounds.clamp(u32::from(verdict != Verdict::Win), MOST_ROUNDS),
        was_dark_after_first_round: visits.iter().any(|visit| visit.was_dark),
    }))
}

impl Visit {
    fn new(place: usize, room: Id) -> Self {
        Self { place, room, rounds: 0, health: 0, was_dark: false, end: None }
    }
}

impl<S: Observer> Journey<'_, '_, S> {
    fn go_through(&mut self, rooms: &[(Id, Option<(Id, Exit)>)], openings: &[Id]) -> Outcome {
        self.fight.set_up(self.encounter, openings)?;
        for (place, (room, entrance)) in rooms.iter().enumerate() {
            if place > 0 {
                self.begin_visit(place, *room);
                let here = self.fight.cx.world.here();
                if self.can_go_on() && here != *room {
                    let direct = self.exit_to(&[*room]).map(|exit| (here, exit));
                    self.fight.enter(*room, direct.as_ref().or(entrance.as_ref()))?;
                }
            }
            self.fight_here()?;
            // As in a single fight, a player who is carried off has not won.
            if self.can_go_on() && self.fight.cx.world.here() != *room {
                self.visit.end = Some(End::Lost);
            }
            if place + 1 < rooms.len() && self.can_go_on() {
                self.take_loot()?;
                // Taking something may have started another fight.
                self.fight_here()?;
                self.recover()?;
            }
            self.note_loss();
            if self.visit.end.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn follow(&mut self, steps: &[Step], openings: &[Id]) -> Outcome {
        self.fight.start_game(openings)?;
        self.fight.command(|cx| opening::show_first_room(cx).map(|()| Some(Cost::Free)))?;
        self.visit.room = self.fight.cx.world.here();
        let mut typist = Typist::default();
        for (place, step) in steps.iter().enumerate() {
            if !self.can_go_on() {
                break;
            }
            typist.play(self, step, &steps[place + 1..])?;
            self.note_move(step.line);
            let is_elsewhere = !step.rooms.is_empty() && !step.rooms.contains(&self.visit.room);
            if self.can_go_on() && (is_elsewhere || step.wins) {
                self.visit.end = Some(End::Strayed(step.line));
            }
        }
        self.fight_here()?;
        self.note_loss();
        Ok(())
    }

    pub fn can_go_on(&self) -> bool {
        self.visit.end.is_none() && !self.fight.cx.is_over()
    }

    /// Begins a new visit if the command on this line has taken the player to another room.
    pub fn note_move(&mut self, line: usize) {
        let here = self.fight.cx.world.here();
        if here != self.visit.room && self.visit.end.is_none() {
            self.begin_visit(line, here);
        }
    }

    pub fn exit_to(&self, rooms: &[Id]) -> Option<Exit> {
        let world = &*self.fight.cx.world;
        let leads_there =
            |exit: &Exit| matches!(exit.to, Destination::Room(room) if rooms.contains(&room));
        exits::all(world, world.here()).into_iter().find(leads_there)
    }

    /// Lets the policy fight whoever is here, and picks up any weapon that the player dropped.
    pub fn fight_here(&mut self) -> Outcome {
        let room = self.fight.cx.world.here();
        if !self.can_go_on() || !self.fight.is_under_way(room) {
            return Ok(());
        }
        let weapons = StartingWeapons::of(self.fight.cx.world, &self.encounter.origin);
        let Some(result) = self.fight.play_to_end(room, &self.encounter.origin, self.policy)?
        else {
            self.visit.end = Some(End::Stopped);
            return Ok(());
        };
        self.visit.rounds += result.rounds;
        self.visit.was_dark |= result.was_dark_after_first_round;
        if result.verdict == Verdict::Stalemate {
            self.visit.end = Some(End::Stalemate);
        }
        self.take(weapons.dropped(self.fight.cx.world).collect())
    }

    fn note_loss(&mut self) {
        if self.fight.cx.world.progress.ending == Some(Ending::Lost) {
            self.visit.end = Some(End::Lost);
        }
    }

    fn begin_visit(&mut self, place: usize, room: Id) {
        self.visit.health = self.fight.cx.world.health(Id::PLAYER);
        self.earlier.push(std::mem::replace(&mut self.visit, Visit::new(place, room)));
    }

    /// Takes the weapons and the cures that lie in sight.
    fn take_loot(&mut self) -> Outcome {
        let world = &*self.fight.cx.world;
        let mut loot = sight::items_in_sight(world);
        loot.retain(|&item| {
            light::is_lit(world, world.here())
                && world.holder(item).is_none()
                && !world.get(item, key::FIXED)
                && world.get(item, key::GET_ALL)
                && !things::is_concealed(world, item)
                && (world.is(item, kinds::WEAPON) || careful::mean_cure(world, item) > 0.0)
        });
        self.take(loot)
    }

    /// Takes things in one turn, as GET ALL does.
    fn take(&mut self, items: Vec<Id>) -> Outcome {
        if items.is_empty() || !self.can_go_on() {
            return Ok(());
        }
        let world = &*self.fight.cx.world;
        self.fight.observer.command(|| {
            let names: Vec<&str> = items.iter().map(|&item| world.text(item, key::NAME)).collect();
            format!("get {}", names.join(" and "))
        });
        let done = self.fight.command(|cx| {
            items.iter().try_fold(None, |cost, &item| {
                if cx.is_over() {
                    return Ok(cost);
                }
                let attempt = action::act(cx, Id::PLAYER, &Action::on(Verb::Get, item));
                Ok(cost.max(cx.report_refusal(attempt)?))
            })
        });
        done.map(drop)
    }

    fn recover(&mut self) -> Outcome {
        for _ in 0..MOST_CURES {
            let may_rest = matches!(self.policy, Policy::Careful) && self.can_go_on();
            let cure = may_rest.then(|| careful::between_fights(self.fight.cx.world)).flatten();
            match cure {
                Some(cure) if self.fight.act(&cure, &mut false)? => self.fight_here()?,
                _ => break,
            }
        }
        Ok(())
    }
}
