//! Adds the stock spells to those that an adventure declares, and lists the ones that can be cast.

use std::sync::Arc;

use super::drafts::Drafts;
use super::node::{Declaration, Declared};
use super::toml_file;
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::limits;
use crate::model::field::Type;
use crate::model::{Field, Kind, Schema, Spell, SpellTarget, key, kinds};
use crate::source::Source;

pub const STOCK_COUNT: usize = 4;

/// Declares the stock spells, and gives creatures a `spells.NAME` for each of the adventure's own.
pub fn declare(declared: &mut Declared, previous: &Schema, found: &mut Vec<Diagnostic>) {
    for stock in stock_spells() {
        match declared.records.iter_mut().find(|own| own.kind == Kind::Spell && own.id == stock.id)
        {
            Some(own) => {
                let names: Vec<String> =
                    own.entries.iter().map(|entry| normalize_name(entry.name())).collect();
                own.entries.extend(
                    stock
                        .entries
                        .into_iter()
                        .filter(|entry| !names.contains(&normalize_name(entry.name()))),
                );
            }
            None => declared.records.push(stock),
        }
    }
    let spells = declared.records.iter().filter(|record| record.kind == Kind::Spell);
    for (count, spell) in spells.enumerate() {
        if count == limits::SPELLS.most {
            let message = format!("`{}` goes past {}", spell.id, limits::SPELLS);
            return found.push(
                Diagnostic::new(Problem::Limit, message, "let creatures share spells")
                    .at(&spell.span),
            );
        }
        let taken = declared.schema.find(Kind::Player, &format!("spells.{}", spell.id));
        match taken.and_then(|field| declared.schema.group(field)) {
            None => {
                let help = "The chance to cast it; 0 is unknown.";
                Arc::make_mut(&mut declared.schema).add_member(
                    ("spells", &spell.id),
                    kinds::CREATURE,
                    Type::Int(0, 100),
                    help,
                    previous,
                );
            }
            Some((_, other)) if other != spell.id => {
                let message = format!("the spell `{}` is spelt too much like `{other}`", spell.id);
                found.push(
                    Diagnostic::new(
                        Problem::DuplicateId,
                        message,
                        format!("write `{other}`, or choose another id"),
                    )
                    .at(&spell.span),
                );
            }
            Some(_) => {}
        }
    }
}

fn stock_spells() -> Vec<Declaration> {
    let source = Source::new("(stock spells)", include_str!("stock_spells.toml"));
    let mut stock = Declared::default();
    let parsed = toml_file::parse(&source, &mut stock, &mut Vec::new());
    toml_file::read(parsed, &mut stock, &mut Vec::new());
    stock.records
}

/// Gives each spell its default target, and returns those that are enabled.
pub fn finish(drafts: &mut Drafts<'_>) -> Vec<Spell> {
    let mut spells = Vec::new();
    for draft in drafts.all.iter_mut().filter(|draft| draft.kind() == Kind::Spell) {
        let has = |field| !draft.value(field).is_nil();
        let target = match () {
            () if has(Field::SPELL_DAMAGE) || has(Field::EXTRA_DAMAGE) => SpellTarget::Enemy,
            () if has(Field::SPELL_HEALS) => SpellTarget::Ally,
            () if has(Field::CONDITION) => SpellTarget::Enemy,
            () => SpellTarget::Caster,
        };
        draft.set_default(Field::SPELL_TARGET, target);
        let ability = draft.schema.find(Kind::Player, &format!("spells.{}", draft.name()));
        let ability = ability.filter(|_| draft.get(key::ENABLED));
        spells.extend(ability.map(|ability| Spell {
            record: draft.id,
            key: Arc::new(draft.name().into()),
            ability,
        }));
    }
    // Each of the stock four is built in, and the rest follow in the order written.
    spells.sort_by_key(|spell| spell.ability.index().min(Field::BUILT_IN.len()));
    spells
}
