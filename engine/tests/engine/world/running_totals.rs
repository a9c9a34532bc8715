//! Carried weight and light are cached. After any change, they must be what a fresh search gives.

use rand::RngExt;
use rand_pcg::Pcg32;

use super::scripted;
use crate::support::{Play, has};

const BOXES: usize = 5;

const RECOUNT: &str = "
local function weight_in(holder)
  local total = 0
  for _, item in ipairs(holder.contents) do total = total + item.weight + weight_in(item) end
  return total
end
local function has_light(holder)
  for _, thing in ipairs(holder.contents) do
    if thing == player then
      if has_light(thing) then return true end
    elseif thing.lit or thing.open and has_light(thing) then
      return true
    end
  end
  return false
end
return { weight_in = weight_in, has_light = has_light }";

/// Each box starts inside the next, and the first holds a lamp.
fn nested_boxes() -> Play {
    let boxes = (0..BOXES).map(|n| {
        let place = if n + 1 == BOXES { "player".into() } else { format!("box{}", n + 1) };
        format!("item.box{n} = {{ container = 'in', open = true, location = '{place}' }}\n")
    });
    let lamp = "item.lamp = { light = true, lit = true, weight = 3, location = 'box0' }";
    scripted(&format!("room.hall.dark = true\n{}{lamp}", String::from_iter(boxes)), "")
}

fn recounted(play: &mut Play, call: &str) -> String {
    play.lua(&format!("(function() {} end)().{call}", RECOUNT.replace('\n', " ")))
}

#[test]
fn weight_and_light_follow_every_change_undo_and_restore() {
    for seed in 0..10 {
        let mut dice = Pcg32::new(seed, 1);
        let mut play = nested_boxes();
        for _ in 0..100 {
            let [one, other] = [(); 2].map(|()| format!("box{}", dice.random_range(0..BOXES)));
            let commands = [
                format!("/lua world.{one}.location = world.{other}"),
                format!("/lua world.{one}.location = player"),
                format!("/lua world.{one}.open = not world.{one}.open"),
                format!("/lua world.{one}.weight = {}", dice.random_range(0..20)),
                format!("/lua world.lamp.location = world.{one}"),
                format!("/lua game.create('lamp', world.{one}).lit = false"),
                format!("/lua game.remove(world.{one})"),
                "/lua world.lamp.lit = not world.lamp.lit".into(),
            ];
            let plain = ["get all", "drop all", "wait", "undo", "save", "restore"];
            let all: Vec<&str> = commands.iter().map(String::as_str).chain(plain).collect();
            // Putting a box inside itself is an error, and its rollback is worth testing too.
            play.game.command(all[dice.random_range(0..all.len())]);

            let weight = recounted(&mut play, "weight_in(player)");
            has(&play.send("inventory"), &format!("Weight {weight} of"));
            let is_lit = play.send("look").starts_with("Hall");
            assert_eq!(is_lit.to_string(), recounted(&mut play, "has_light(world.hall)"));
        }
    }
}

#[test]
fn a_restore_that_turns_two_boxes_inside_out_keeps_their_weight() {
    let mut play = nested_boxes();
    play.lua("world.box3.location = player; world.box4.location = world.box3");
    play.lua("world.box1.location = player; world.box0.location = player");
    play.lua("world.box1.location = world.box0");
    play.send("save");
    play.send("restore");
    has(&play.send("inventory"), "Weight 8 of");
}
