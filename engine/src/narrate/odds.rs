//! The answer to `/odds` as text.

use super::Line;
use crate::view::{Attack, Odds};

pub fn odds(odds: &Odds) -> Vec<Line> {
    let weapon = odds.weapon.as_deref().unwrap_or("natural weapons");
    let heading = format!("{} → {} with {weapon}", odds.attacker, odds.defender);
    let lines = match (&odds.attack, &odds.refusal) {
        (Some(blow), _) => attack(&heading, blow),
        (None, Some(reason)) => vec![format!("{heading}: no attack. {reason}")],
        (None, None) => Vec::new(),
    };
    lines.into_iter().map(Line::note).collect()
}

fn attack(heading: &str, attack: &Attack) -> Vec<String> {
    let range = attack.distance.map(|distance| format!(", at {distance} ({})", attack.range));
    let mut lines = vec![format!("{heading}{}: {}%", range.unwrap_or_default(), attack.chance)];
    for step in &attack.steps {
        let change =
            if step.name == "start" { String::new() } else { format!("{:+}", step.change) };
        lines.push(format!("  {:<14} {change:>4} {:>4}", step.name, step.odds));
    }
    let factors = attack.multipliers.iter().map(|it| format!(" × {} ({})", it.times, it.name));
    let factors: String = factors.collect();
    let bonus = match attack.damage_bonus {
        0 => String::new(),
        bonus => format!(" {bonus:+} (damage_bonus)"),
    };
    for (index, part) in attack.parts.iter().enumerate() {
        let of_type = part.damage_type.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
        let mut line = match index {
            0 => format!(
                "  damage {}{of_type}{bonus}{factors}, less armor {}",
                attack.dice, attack.armor
            ),
            _ => format!("  and {}{of_type}{factors}", part.dice),
        };
        line.extend(
            part.resistances.iter().map(|it| format!(", then × {} ({})", it.times, it.name)),
        );
        if part.wounds != part.typical {
            line += &format!(", then scripts turn a typical {} into {}", part.typical, part.wounds);
        }
        lines.push(line);
    }
    lines
}
