//! Finds the made things that Lua can still reach, which must not be freed.

use mlua::{AnyUserData, Table, Value as LuaValue};

use super::proxy::{self, Backing};
use super::{Script, event_object, sandbox};
use crate::model::Id;
use crate::source::Source;
use crate::world::{Reachable, World};

/// Returns whether a script could reach any made thing at all, by looping over `world` or by
/// spelling out an id.
pub fn may_reach_anything(script: &Script) -> bool {
    let may_reach = |source: &Source| {
        let tokens = &source.lua_tokens().code;
        let is_indexed =
            |at: usize| tokens.get(at + 1).is_some_and(|next| next.is(".") || next.is("["));
        (0..tokens.len()).any(|at| tokens[at].is("world") && !is_indexed(at))
            || tokens.iter().any(|token| token.is_string() && may_spell_made_id(&token.text))
    };
    *script
        .host
        .may_reach_anything
        .get_or_init(|| script.author_sources().iter().any(|own| may_reach(own)))
}

/// Adds the made things that Lua's variables lead to, and drops the handles of the others.
pub fn add_reachable(
    script: &Script,
    world: &World,
    reachable: &mut Reachable<'_>,
) -> mlua::Result<()> {
    let held = sandbox::weak_table(&script.lua, "v")?;
    let made: Vec<Id> = world.directory.ids().filter(|&id| world.template(id).is_some()).collect();
    let mut handles = script.host.handles.take();
    let collected = made
        .iter()
        .try_for_each(|id| match handles.get_mut(id.index()) {
            Some(handle) => held.raw_set(id.index(), handle.as_ref()).map(|()| *handle = None),
            None => Ok(()),
        })
        .and_then(|()| script.host.collector.collect(&script.lua, &script.host.closers.metatables));
    let restored = held.for_each(|index: usize, handle: AnyUserData| {
        reachable.add(Id::at(index));
        handles[index] = Some(handle);
        Ok(())
    });
    script.host.handles.replace(handles);
    collected.and(restored)?;

    script.host.proxies.backings.for_each(|proxy: Table, _: LuaValue| {
        match proxy::backing(script, &proxy)? {
            Some(Backing::State(state_table)) => reachable.add_state_table(&state_table),
            Some(Backing::Field(place)) => reachable.add(place.id),
            _ => {}
        }
        Ok(())
    })?;
    script.host.events_of_made_things.for_each(|event: AnyUserData, _: bool| {
        event_object::field_values(&event)
            .map(|values| values.iter().for_each(|it| reachable.add_value(it)))
    })
}

/// Returns whether a string could be part of a made thing's id. "key#1", "%s#%d" and "#" could, and
/// "the #1 fan" could not.
fn may_spell_made_id(text: &str) -> bool {
    text.contains('#') && !text.contains(' ')
}
