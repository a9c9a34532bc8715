-- The world is in data/. Each of these files does one job.

require "story.people"
require "story.conduct"
require "story.pell"
require "story.hazards"
require "story.advice"
require "story.ways"
require "story.puzzles"
require "story.warden"
require "story.endings"
require "story.hints"
require "story.balance"
