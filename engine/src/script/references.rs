//! The made things that Lua can still get at, which must not be freed.

use mlua::{AnyUserData, Table, Value as LuaValue};

use super::proxy::{self, Backing};
use super::{Script, coverage, event_object, sandbox};
use crate::model::Id;
use crate::source::Source;
use crate::world::{Reachable, World};

/// Whether a script may come upon any made thing at all, by looping over `world` or by spelling out an id.
pub fn may_reach_anything(script: &Script) -> bool {
    let lists = |source: &Source| {
        let tokens = &source.lua_tokens().code;
        let is_indexed =
            |at: usize| tokens.get(at + 1).is_some_and(|next| next.is(".") || next.is("["));
        (0..tokens.len()).any(|at| tokens[at].is("world") && !is_indexed(at))
            || tokens.iter().any(|token| token.is_string() && may_spell_made_id(&token.text))
    };
    *script
        .host
        .may_reach_anything
        .get_or_init(|| coverage::own_chunks(script).iter().any(|own| lists(own)))
}

/// Adds the made things that Lua's variables lead to, and lets go of the handles of the others.
pub fn add_references(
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
        event_object::event_values(&event)
            .map(|values| values.iter().for_each(|it| reachable.add_value(it)))
    })
}

/// As "key#1", "key#", "%s#%d" and "#" may, and "the #1 fan" may not.
fn may_spell_made_id(text: &str) -> bool {
    text.contains('#') && !text.contains(' ')
}
