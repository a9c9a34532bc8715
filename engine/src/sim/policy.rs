//! How the simulator plays the player. A policy changes nothing, and returns an action that a
//! player could type.

use smallvec::SmallVec;

use super::adventure::Origin;
use crate::diagnostic::suggest::{self, normalize_name};
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::Switch;
use crate::model::{
    Ap, CAREFUL_POLICY, Coded, Features, Id, Model, PolicyCode, Ruleset, System, Text, TravelCode,
    key, kinds,
};
use crate::rules::{Action, Cx, Verb, can_wield, expected_blow_damage, movement};
use crate::world::{Gait, Reach, World, battlefield, light, sight, things};

const ME: Id = Id::PLAYER;

pub enum Policy {
    BuiltIn(PolicyCode),
    /// As `default`, but it also heals, drinks and casts.
    Careful,
    /// A `tactic.policy` by name. The default policy plays whenever it gives no command.
    Scripted(Text),
}

/// The weapons that the player picks up again after dropping them.
pub struct StartingWeapons(SmallVec<[Id; 4]>);

impl StartingWeapons {
    pub fn of(world: &World, origin: &Origin) -> Self {
        // In a fight taken up halfway, the player may have dropped one already.
        let includes_floor = matches!(origin, Origin::Situation(_)) && world.readied(ME).is_none();
        let floor = if includes_floor { sight::items_in_sight(world) } else { Vec::new() };
        let loose = floor.into_iter().filter(|&item| {
            !world.get(item, key::FIXED) && things::guard_against_taking(world, ME, item).is_none()
        });
        let items = world.items(ME).iter().copied().chain(loose);
        Self(items.filter(|&item| can_wield(world, ME, item)).collect())
    }

    pub fn dropped(&self, world: &World) -> impl Iterator<Item = Id> + Clone {
        self.0.iter().copied().filter(|&item| world.get(item, key::LOCATION) == Some(world.here()))
    }

    fn available(&self, world: &World) -> impl Iterator<Item = Id> + Clone {
        let all = world.items(ME).iter().copied().chain(self.dropped(world));
        all.filter(|&item| can_wield(world, ME, item))
    }
}

impl Policy {
    pub fn named(name: &str, model: &Model) -> Result<Self, Diagnostic> {
        let key = normalize_name(name);
        if let Some(&code) = PolicyCode::ALL.iter().find(|code| code.code().name == key) {
            return Ok(Self::BuiltIn(code));
        }
        if let Some(name) = model.tactics.get(&(System::Policy, key.clone())) {
            return Ok(Self::Scripted(name.clone()));
        }
        if key == CAREFUL_POLICY {
            let message = format!("the policy `{CAREFUL_POLICY}` needs format 2");
            let help = "write format = 2 at the top of adventure.toml; the manual's page on upgrading says what else that changes";
            return match model.format.has(Switch::SensiblePolicies) {
                true => Ok(Self::Careful),
                false => Err(Diagnostic::new(Problem::UnknownTactic, message, help)),
            };
        }
        let scripted = model.tactics.iter().filter(|((system, _), _)| *system == System::Policy);
        let built_in = Self::stock_names(model);
        let help = suggest::or_list(name, built_in.chain(scripted.map(|(_, name)| name.as_str())));
        Err(Diagnostic::new(Problem::UnknownTactic, format!("there is no policy `{name}`"), help))
    }

    /// The stock policies that the adventure has, and has not replaced with its own.
    pub fn stock_names(model: &Model) -> impl Iterator<Item = &str> + Clone {
        let has_careful = model.format.has(Switch::SensiblePolicies)
            && !model.tactics.contains_key(&(System::Policy, CAREFUL_POLICY.into()));
        PolicyCode::CODES.iter().map(|code| code.name).chain(has_careful.then_some(CAREFUL_POLICY))
    }

    #[inline]
    pub fn choose(&self, cx: &Cx<'_>, weapons: &StartingWeapons) -> Action {
        let world = &*cx.world;
        let code = if let Self::BuiltIn(code) = *self { code } else { PolicyCode::Default };
        if !light::is_lit(world, world.here()) {
            return make_light(world);
        }
        let features = world.features(ME);
        let Some((target, distance)) = choose_target(world, features) else {
            return Action::new(Verb::Wait);
        };
        let turn = Turn { cx, world, weapons, code, target, distance };
        if !features.has_ranges {
            turn.without_range()
        } else if features.has_battlefield && code == PolicyCode::Default && !turn.has_far_weapon()
        {
            // With no target, ATTACK leaves the whole turn to the planner.
            Action::new(Verb::Attack)
        } else {
            turn.with_range()
        }
    }
}

#[cold]
fn make_light(world: &World) -> Action {
    let burns =
        |&&item: &&Id| world.get(item, key::LIGHT) && world.get(item, key::FUEL).int() != Some(0);
    let light = world.items(ME).iter().find(burns);
    light.map_or(Action::new(Verb::Wait), |&light| Action::on(Verb::Light, light))
}

/// Returns the nearest opponent and its distance. Ties go to the one with least health.
#[inline]
fn choose_target(world: &World, features: Features) -> Option<(Id, i32)> {
    let distance = |other| if features.has_ranges { world.distance(ME, other) } else { 0 };
    let rank = |&(other, distance): &(Id, i32)| (distance, world.health(other));
    let opponents = world.opponents(ME).map(|other| (other, distance(other)));
    opponents.reduce(|best, other| if rank(&other) < rank(&best) { other } else { best })
}

/// What a built-in policy needs to choose one action.
struct Turn<'a> {
    cx: &'a Cx<'a>,
    world: &'a World,
    weapons: &'a StartingWeapons,
    code: PolicyCode,
    target: Id,
    /// To the target, or 0 where ranges do not count.
    distance: i32,
}

impl Turn<'_> {
    #[inline]
    fn without_range(&self) -> Action {
        match self.better_weapon(|_| 0) {
            Some(weapon) => Action::on(Verb::Ready, weapon),
            None => Action::at(Verb::Attack, self.target),
        }
    }

    /// Whether the player's only weapons lie too far off for the planner to think of them.
    fn has_far_weapon(&self) -> bool {
        self.world.readied(ME).is_none()
            && self
                .weapons
                .available(self.world)
                .map(|weapon| self.distance_to_pick_up(weapon))
                .min()
                > Some(0)
    }

    #[inline(never)]
    fn with_range(&self) -> Action {
        let world = self.world;
        let distance = self.distance;
        let range_penalty = |weapon| match (self.code, world.reach(ME, Some(weapon))) {
            (PolicyCode::Charge, reach) => reach.min.max(1),
            (PolicyCode::Kite, reach) if self.space_behind() > 0 => -reach.max,
            _ if self.can_strike(Some(weapon)) => 0,
            // A weapon that needs a retreat first ranks last.
            (_, reach) if distance < reach.min => i32::MAX,
            (_, reach) => distance - reach.max,
        };
        let wanted = match self.better_weapon(range_penalty) {
            Some(weapon) => match self.distance_to_pick_up(weapon) {
                0 => Action::on(Verb::Ready, weapon),
                varns => self.walk(Verb::Approach, weapon, varns),
            },
            None => self.move_before_attack(distance).unwrap_or_else(|| self.attack_or_wait()),
        };
        self.turn_first_if_needed(wanted)
    }

    /// Returns a weapon that beats the readied one: the nearest, then by least `range_penalty`,
    /// then by expected damage.
    #[inline]
    fn better_weapon(&self, range_penalty: impl Fn(Id) -> i32) -> Option<Id> {
        let world = self.world;
        let readied = self.world.readied(ME);
        let has_no_other = |items: &[Id]| {
            items.iter().all(|&item| Some(item) == readied || !world.is(item, kinds::WEAPON))
        };
        if has_no_other(world.items(ME)) && has_no_other(&self.weapons.0) {
            return None;
        }
        self.compare_weapons(&range_penalty)
    }

    #[inline(never)]
    fn compare_weapons(&self, range_penalty: &dyn Fn(Id) -> i32) -> Option<Id> {
        let world = self.world;
        let readied = self.world.readied(ME);
        let current = readied.filter(|&weapon| world.is_loaded(weapon));
        let rank = |weapon| {
            (
                self.distance_to_pick_up(weapon),
                range_penalty(weapon),
                -expected_blow_damage(world, ME, self.target, Some(weapon)),
            )
        };
        let is_worth_the_walk =
            |&weapon: &Id| current.is_none() || self.distance_to_pick_up(weapon) == 0;
        let others = self.weapons.available(world).filter(|&weapon| Some(weapon) != readied);
        let better = |best, other| if rank(other) < rank(best) { other } else { best };
        let best = others.filter(is_worth_the_walk).reduce(better)?;
        current.is_none_or(|current| rank(best) < rank(current)).then_some(best)
    }

    /// Returns the move that the policy wants before attacking, if any.
    fn move_before_attack(&self, distance: i32) -> Option<Action> {
        let is_in_band = self.world.reach(ME, self.world.readied(ME)).gap(distance) == 0;
        if is_in_band && !matches!(self.code, PolicyCode::Wall | PolicyCode::Kite) {
            return None;
        }
        self.manoeuvre(distance)
    }

    #[inline(never)]
    fn manoeuvre(&self, distance: i32) -> Option<Action> {
        let readied = self.world.readied(ME);
        let reach = self.world.reach(ME, readied);
        let gap = reach.gap(distance);
        let room = self.space_behind();
        let retreat_range = self.retreat_range();
        let retreat = |varns: i32| Some(self.walk(Verb::Retreat, self.target, varns.min(room)));
        let pursuit_range = self.pursuit_range();
        let is_at_an_end = [0, self.world.length_around(ME)].contains(&self.world.position(ME));
        let is_threatened = distance <= self.enemy_reach().max + self.charge_range();
        match self.code {
            PolicyCode::Wall if !is_at_an_end && room > 0 => retreat(room),
            PolicyCode::Wall | PolicyCode::Hold => None,
            _ if gap > 0 => Some(self.walk(Verb::Approach, self.target, gap)),
            PolicyCode::Charge => None,
            _ if self.should_slip_past(reach, room) => {
                Some(self.walk(Verb::Approach, self.target, distance))
            }
            _ if room == 0 || gap < 0 && distance == 0 && self.can_strike(readied) => None,
            PolicyCode::Kite if is_threatened && reach.max > self.enemy_reach().max => {
                retreat((reach.optimal_max - distance + pursuit_range).max(1))
            }
            // Backing off only pays if it gains ground on whoever follows.
            _ if gap < 0 && retreat_range.min(room) > pursuit_range => retreat(pursuit_range - gap),
            _ => None,
        }
    }

    /// Whether the player is cornered too close to shoot, and would gain ground on the target's far
    /// side. The way there is to step up to it, since a retreat from distance 0 heads for the farther wall.
    fn should_slip_past(&self, reach: Reach, space_behind: i32) -> bool {
        let world = self.world;
        if !(1..reach.min).contains(&self.distance)
            || !world.model.format.has(Switch::SensiblePolicies)
            || battlefield::has_action_points(world, ME)
        {
            return false;
        }
        let pursuit_range = self.pursuit_range();
        let there = world.position(self.target);
        let space_beyond = there.max(world.length_around(ME) - there);
        let slowest_pursuit = pursuit_range.min(world.get(self.target, key::MIN_TRAVEL_RANGE));
        space_behind <= pursuit_range
            && self.retreat_range().min(space_beyond) > pursuit_range
            && space_beyond - slowest_pursuit >= reach.min
    }

    fn attack_or_wait(&self) -> Action {
        let verb = if battlefield::has_action_points(self.world, ME) {
            Verb::Strike
        } else {
            Verb::Attack
        };
        let readied = self.world.readied(ME);
        let can_pay = |weapon| {
            verb == Verb::Attack
                || battlefield::strike_cost(self.world, weapon) <= battlefield::ap(self.world, ME)
        };
        match [readied, None].into_iter().find(|&weapon| self.can_strike(weapon)) {
            Some(weapon) if can_pay(weapon) => {
                Action { item: (weapon != readied).then_some(ME), ..Action::at(verb, self.target) }
            }
            _ => Action::new(Verb::Wait),
        }
    }

    #[inline(always)]
    fn can_strike(&self, weapon: Option<Id>) -> bool {
        let allows = self.world.reach(ME, weapon).allows(self.distance);
        weapon.is_none_or(|weapon| self.world.is_loaded(weapon))
            && (allows
                || !movement::has_stepped(self.cx, ME)
                    && movement::can_step_back(self.cx, ME, self.target, weapon))
    }

    /// Replaces a strike or an approach with TURN, if its target is behind the player on a
    /// battlefield.
    #[inline]
    fn turn_first_if_needed(&self, action: Action) -> Action {
        let must_turn = battlefield::has_action_points(self.world, ME)
            && matches!(action.verb, Verb::Strike | Verb::Approach)
            && action.target.is_some_and(|target| battlefield::is_behind(self.world, target, ME));
        if must_turn { Action::new(Verb::TurnAround) } else { action }
    }

    /// Returns a move of up to `varns`, limited to what one command can cover.
    fn walk(&self, verb: Verb, target: Id, varns: i32) -> Action {
        let world = self.world;
        let most = if battlefield::has_action_points(world, ME) {
            let is_forward = verb == Verb::Approach || battlefield::is_behind(world, target, ME);
            let gait = if is_forward { Gait::Advance } else { Gait::Retreat };
            battlefield::pace(world, ME).range(battlefield::ap(world, ME), gait)
        } else {
            world.player_travel()
        };
        match varns.min(most) {
            0 => Action::new(Verb::Wait),
            varns => Action { amount: Some(varns), ..Action::at(verb, target) },
        }
    }

    /// How far the player must go to pick a weapon up.
    fn distance_to_pick_up(&self, weapon: Id) -> i32 {
        let handling_distance = Ruleset::for_turn(self.world, ME).handling_distance();
        if self.world.features(ME).has_ranges {
            (self.world.distance(ME, weapon) - handling_distance).max(0)
        } else {
            0
        }
    }

    fn space_behind(&self) -> i32 {
        let world = self.world;
        let from = self.world.position(ME);
        let to = movement::away_from(world, ME, self.target, world.length_around(ME));
        let (left, right) =
            Ruleset::for_turn(world, ME).movement_bounds(world, ME).unwrap_or((to, to));
        (to.min(right).max(left) - from).abs()
    }

    /// How far the player can back off in a turn.
    fn retreat_range(&self) -> i32 {
        match battlefield::has_action_points(self.world, ME) {
            true => battlefield::pace(self.world, ME).range(Ap::TURN, Gait::Retreat),
            false => self.world.player_travel(),
        }
    }

    fn enemy_reach(&self) -> Reach {
        self.world.reach(self.target, self.world.readied(self.target))
    }

    /// How far the target may come after the player in a turn.
    fn pursuit_range(&self) -> i32 {
        let world = self.world;
        let target = self.target;
        match world.get(target, key::TRAVEL_CODE) {
            Some(TravelCode::None | TravelCode::Open) => 0,
            Some(TravelCode::Maintain) if self.enemy_reach().optimal_min > 1 => 0,
            _ if battlefield::has_action_points(world, ME) => {
                battlefield::pace(world, target).range(Ap::TURN, Gait::Advance)
            }
            _ => world.get(target, key::MAX_TRAVEL_RANGE),
        }
    }

    /// How far the target can come and still strike in the same turn.
    fn charge_range(&self) -> i32 {
        let world = self.world;
        let target = self.target;
        if !battlefield::has_action_points(world, ME) || self.pursuit_range() == 0 {
            return 0;
        }
        battlefield::pace(world, target)
            .range(Ap::TURN - battlefield::strike_cost(world, world.readied(target)), Gait::Advance)
    }
}
