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
    lines.push(format!("  damage {}{factors}, less armor {}", attack.dice, attack.armor));
    lines
}
